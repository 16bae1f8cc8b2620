package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// pairReach is how far an instruction may move up to join a lone short one.
const pairReach = 6

// pair marks the instructions that have a 4-byte form, and brings them together:
// they must come in aligned pairs, and layout widens any that stays alone.
//
//	r0 = fmul r0, r1          r0 = fmul r0, r1 {short}
//	r2 = fmax r2, r3     =>   r4 = fadd r4, r5 {short}
//	r4 = fadd r4, r5          r2 = fmax r2, r3
func pair(f *machine.Func) {
	t := newTranslator(f)
	near := constantSet{limit: shortWords}
	var graph *schedule.Graph
	list := lists.Get().(*schedule.List)
	defer lists.Put(list)
	list.Limit = 0
	for b := range f.Blocks {
		body := f.Blocks[b].Body()
		for _, in := range body {
			if t.hasShortForm(in, &near) {
				in.Flags |= flagShort
			}
		}
		if !hasLoners(body) {
			continue
		}
		if graph == nil {
			graph = schedule.NewGraph(f, nil, memoryModel(t.header.Registers))
			defer graph.Release()
		}
		graph.Build(b)
		list.Start(graph)
		for placed := 0; !list.Done(); {
			place := func(n int32) {
				list.Place(n)
				list.Advance()
				body[placed] = graph.Nodes[n].Instr
				placed++
			}
			first := list.Frontier()
			place(first)
			for n := first + 1; isShort(graph.Nodes[first].Instr) && n <= first+pairReach && int(n) < len(body); n++ {
				if list.IsReady(n) && isShort(graph.Nodes[n].Instr) && (n == list.Frontier() || list.Stall(n) == 0) {
					place(n)
					break
				}
			}
		}
	}
}

func isShort(in *machine.Instr) bool { return in.Flags&flagShort != 0 }

// hasLoners reports whether some short instruction has a partner nearby, but not beside it.
func hasLoners(body []*machine.Instr) bool {
	for i := 0; i+1 < len(body); i++ {
		switch {
		case !isShort(body[i]):
		case isShort(body[i+1]):
			i++
		case slices.ContainsFunc(body[i+1:min(i+1+pairReach, len(body))], isShort):
			return true
		}
	}
	return false
}

// hasShortForm also claims one of the few words of c0[] that the short form reaches.
func (t *translator) hasShortForm(in *machine.Instr, near *constantSet) bool {
	if !rows[in.Op].op.HasForm(isa.Short) || isPredicated(in) {
		return false
	}
	code, constant := t.translate(in)
	if constant.Kind == machine.None {
		return code.Fits(isa.Short)
	}
	// A literal stays in the code where it can, rather than make the driver upload it.
	if _, inline := withLiteral(code, constant); inline || !isGathered(&t.f.Interface, constant) {
		return false
	}
	return code.Fits(isa.Short) && near.admit(constant)
}

// carryExit moves an instruction that can carry the exit flag behind a last one
// that cannot, such as a discard, which saves a nop.
//
//	r0 = fmul r0, r1          discard c0 {if=l}
//	discard c0 {if=l}    =>   r0 = fmul r0, r1
func carryExit(f *machine.Func) {
	b := len(f.Blocks) - 1
	body := f.Blocks[b].Body()
	canCarry := func(in *machine.Instr) bool {
		return !isPredicated(in) && in.Op != opDiscard && in.Op != machine.OpUndef && !isTexture(in.Op)
	}
	if len(body) < 2 || canCarry(body[len(body)-1]) || isTexture(body[len(body)-1].Op) {
		return
	}
	graph := schedule.NewGraph(f, nil, &schedule.Model{})
	defer graph.Release()
	graph.Build(b)
	for n, in := range slices.Backward(body) {
		if canCarry(in) && !slices.ContainsFunc(graph.Nodes[n].Succs, func(e schedule.Edge) bool { return int(e.Node) < len(body) }) {
			copy(body[n:], body[n+1:])
			body[len(body)-1] = in
			return
		}
	}
}
