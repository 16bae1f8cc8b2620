package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// node is what a sweep knows about one instruction of the function it reads.
type node struct {
	// partner links markers as ir.Func.Partners does, and a phi to the marker it follows.
	partner int32
	parent  int32 // the If or Loop around it, or -1
	jump    int32 // a Loop's last Break or Continue, or the previous jump, or Set of the same Local; 0 ends the list
	uses    int32 // by live instructions
	live    bool
}

// analyse links the structure of the function and finds its live code: what an
// effect depends on, through operands and through control flow. Sweeps skip the rest.
//
//	loop (%n = 0) { .. continue %n + 1 }   =>   loop { .. }     if nothing else reads %n
func (r *Rewriter) analyse() {
	if r.analysed {
		return
	}
	r.src, r.analysed = r.Module.Main(), true
	r.nodes = reuse.Zeroed(r.nodes, len(r.src.Code))
	r.link()
	for i := len(r.src.Code) - 1; i >= 0; i-- {
		if r.nodes[i].live {
			r.markInputs(int32(i), int32(i))
		}
		for len(r.work) > 0 {
			late := r.work[len(r.work)-1]
			r.work = r.work[:len(r.work)-1]
			r.markInputs(late, int32(i))
		}
	}
}

// link fills in the structure, and marks the roots of liveness.
func (r *Rewriter) link() {
	code, nodes := r.src.Code, r.nodes
	open, marker := int32(-1), int32(0)
	r.ifs, r.loops, r.unmarked = 0, 0, reuse.Zeroed(r.unmarked, len(r.Module.Locals))
	for i := range code {
		n, at := &nodes[i], int32(i)
		n.parent = open
		switch op := code[i].Op; op {
		case ir.OpIf:
			open = at
			r.ifs++
		case ir.OpElse:
			nodes[open].partner = at
		case ir.OpEndIf:
			nodes[nodes[open].partner].partner, n.partner = at, open
			open, marker = nodes[open].parent, at
		case ir.OpLoop:
			open, marker = at, at
			n.live = true // an endless loop stays
			r.work = append(r.work, at)
			r.loops++
		case ir.OpEndLoop:
			nodes[open].partner, n.partner = at, open
			open, marker = nodes[open].parent, at
			r.work = r.work[:len(r.work)-1]
		case ir.OpBreak, ir.OpContinue:
			n.partner = r.work[len(r.work)-1]
			loop := &nodes[n.partner]
			n.jump, loop.jump = loop.jump, at
			loop.live = loop.live && op != ir.OpBreak
		case ir.OpPhi:
			n.partner = marker
		case ir.OpSet:
			// It is live once a Get of its Local is. At place 0 it cannot be listed.
			n.jump, r.unmarked[code[i].Imm], n.live = r.unmarked[code[i].Imm], at, i == 0
		default:
			n.live = op.Is(ir.Effect | ir.Jump)
		}
	}
}

// markInputs marks what the live instruction i needs. The backward scan, now at
// scan, will reach earlier instructions by itself; later ones are queued.
func (r *Rewriter) markInputs(i, scan int32) {
	mark := func(k int32) {
		if n := &r.nodes[k]; !n.live {
			n.live = true
			if k >= scan {
				r.work = append(r.work, k)
			}
		}
	}
	use := func(v ir.Value) {
		if v.IsInstr() {
			r.nodes[v.Index()].uses++
			mark(int32(v.Index()))
		}
	}
	n := &r.nodes[i]
	if n.parent >= 0 {
		mark(n.parent)
	}
	switch r.src.Code[i].Op {
	case ir.OpLoop:
		for j := n.jump; j != 0; j = r.nodes[j].jump {
			mark(j)
		}
	case ir.OpBreak, ir.OpContinue:
	case ir.OpPhi:
		if r.src.Code[n.partner].Op != ir.OpLoop {
			mark(r.nodes[n.partner].partner)
		}
		for edge := range r.edgesTo(int(n.partner)) {
			use(r.src.Args(edge)[i-n.partner-1])
		}
	case ir.OpGet:
		for sets := &r.unmarked[r.src.Code[i].Imm]; *sets != 0; *sets = r.nodes[*sets].jump {
			mark(*sets)
		}
		fallthrough
	default:
		for _, a := range r.src.Args(int(i)) {
			use(a)
		}
	}
}

// edgesTo yields the markers and jumps whose operands go to the phis after marker.
func (a *analysis) edgesTo(marker int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		code, other := a.src.Code, a.partner(marker)
		falls := func(i int) bool { return code[i].Flags&ir.Unreachable != 0 || yield(i) }
		loop, jump := other, ir.OpBreak
		switch code[marker].Op {
		case ir.OpEndIf:
			_ = falls(a.partner(other)) && falls(marker)
			return
		case ir.OpLoop:
			if !yield(marker) || !falls(other) {
				return
			}
			loop, jump = marker, ir.OpContinue
		}
		for j := a.nodes[loop].jump; j != 0; j = a.nodes[j].jump {
			if code[j].Op == jump && !yield(int(j)) {
				return
			}
		}
	}
}

// analysis is the function that a sweep reads, with its structure.
type analysis struct {
	src        *ir.Func
	nodes      []node
	ifs, loops int
}

func (a *analysis) partner(i int) int { return int(a.nodes[i].partner) }

// end returns the EndIf or EndLoop of the construct that opens at i.
func (a *analysis) end(i int) int {
	if a.src.Code[i].Op == ir.OpIf {
		i = a.partner(i)
	}
	return a.partner(i)
}

// past returns the first instruction after a marker and its phis.
func (a *analysis) past(marker int) int { return marker + 1 + a.src.PhiCount(marker) }

// next returns the instruction after i in the same arm, stepping over an if or loop.
func (a *analysis) next(i int) int {
	if op := a.src.Code[i].Op; op == ir.OpIf || op == ir.OpLoop {
		return a.past(a.end(i))
	}
	return i + 1
}

// falls reports whether some path falls into the marker at i.
func (a *analysis) falls(i int) bool { return a.src.Code[i].Flags&ir.Unreachable == 0 }
