package adreno

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The slots that must lie between an ALU result and its reader.
const (
	aluDelay    = 3
	longDelay   = 6
	addendGrace = 2
)

// delayBefore returns the slots that must pass before source k of an instruction reads what the ALU wrote.
func delayBefore(reader *machine.Instr, k int, written machine.Class) int {
	op := chipOp(reader.Op)
	switch {
	case reader.Op == machine.OpEnd:
		return 0
	case !op.IsALU() || written >= address:
		return longDelay
	}
	delay := aluDelay
	if reader.Srcs[k].Class != written {
		delay = longDelay
	}
	if k == 2 && op.Is(isa.LateAddend) {
		delay -= addendGrace
	}
	return delay
}

// The kinds of wait, as indexes.
const (
	ss = iota
	sy
	noWait
)

// waitFor returns the wait that must come before an instruction's result is touched.
func waitFor(in *machine.Instr) int {
	switch op := chipOp(in.Op); {
	case op < isa.Rcp || len(in.Dsts) == 0:
		return noWait
	case op.Category() == isa.CatSpecial || op == isa.LoadLocal || op.Is(isa.Atomic) && !isBufferAtomic(op):
		return ss
	}
	return sy
}

func writeMask(dsts []operand) (mask uint8) {
	for k, dst := range dsts {
		if dst.Kind != machine.None {
			mask |= 1 << k
		}
	}
	return mask
}

// scheduler orders blocks for one issue slot at a time, before and after allocation.
//
// Two clocks run. Only ALU instructions and nops count toward delays, which are
// the List's cycles. Every instruction counts toward the expected end of a wait.
// A wait drains its whole class, so results are best collected in batches.
type scheduler struct {
	f     *machine.Func
	model schedule.Model
	graph *schedule.Graph
	list  schedule.List
	nodes []timing
	order []*machine.Instr

	// origins says, by location, when what it holds can be read in a later block.
	origins []timing
	cycle   int32 // at the start of the block
	slots   int32
	// For each kind of wait: the slot of the last one, and when the next would end.
	waited, arrival [2]int32
	// why explains, by instruction ID, the nops before it.
	why map[int32][]string
}

type timing struct {
	cycle int32
	// issued is the slot, counting from 1, of the last instruction that must be waited for.
	issued [2]int32
}

func newScheduler(f *machine.Func, live *machine.Liveness) *scheduler {
	s := &scheduler{f: f}
	s.model = schedule.Model{Latency: latency, Delay: s.expectedWait}
	s.graph = schedule.NewGraph(f, live, &s.model)
	return s
}

func latency(from, to *machine.Instr, e schedule.Edge) int {
	if e.Kind != schedule.ReadAfterWrite || e.Src < 0 || !chipOp(from.Op).IsALU() {
		return 0
	}
	return 1 + delayBefore(to, int(e.Src), from.Dsts[0].Class)
}

func (s *scheduler) expectedWait(in *machine.Instr) int {
	switch waitFor(in) {
	case ss:
		return isa.SpecialLatency
	case sy:
		return isa.Latency(chipOp(in.Op), bits.Len8(writeMask(in.Dsts)), s.f.Interface.Stage)
	}
	return 0
}

// fillSlots schedules the allocated code, with the copies and spill code that allocation added.
//
//	add.f r0.x ..; nop; nop; nop; mul.f .., r0.x; mul.f r1.x ..   =>   add.f r0.x ..; mul.f r1.x ..; nop; nop; mul.f .., r0.x
func fillSlots(f *machine.Func, c *target.Context) error {
	s := newScheduler(f, nil)
	if c.Explain {
		s.why, s.list.Explain = map[int32][]string{}, true
	}
	defer s.graph.Release()
	c.Carry = &assembly{bound: s.run(0), why: s.why}
	return nil
}

// run schedules every block within a number of units, or any if that is 0. It
// returns a lower bound on the slots outside the preamble.
func (s *scheduler) run(limit int) (bound int) {
	s.list.Limit = int32(limit)
	s.origins = slices.Grow(s.origins[:0], s.f.Locations())[:s.f.Locations()]
	clear(s.origins)
	s.cycle, s.slots, s.waited, s.arrival = 0, 1, [2]int32{}, [2]int32{}
	for b := range s.f.Blocks {
		if instrs := s.f.Blocks[b].Instrs; len(instrs) > 1 {
			waited := s.waited
			s.graph.Build(b)
			s.block(instrs)
			if limit == 0 && b >= firstMainBlock(s.f) {
				bound += blockBound(s.graph)
			} else if b == 1 && hasPreamble(s.f) {
				s.waited = waited // other waves skip it
			}
		}
	}
	return bound + 1
}

func blockBound(g *schedule.Graph) int {
	count := 0
	for _, node := range g.Nodes[:len(g.Nodes)-1] {
		if chipOp(node.Instr.Op) != isa.Nop {
			count++
		}
	}
	return max(count, g.CriticalPath())
}

func (s *scheduler) location(o operand) int32 {
	if o.Kind == machine.Virtual {
		return int32(desc.Units) + o.Index
	}
	return o.Index
}

func (s *scheduler) block(instrs []*machine.Instr) {
	l := &s.list
	l.Start(s.graph)
	s.nodes, s.order = slices.Grow(s.nodes[:0], len(instrs))[:len(instrs)], s.order[:0]
	for n := range s.nodes {
		s.nodes[n] = s.inherited(&l.Nodes[n])
	}
	for !l.Done() {
		s.place(s.choose())
	}
	copy(instrs, s.order)
	last := int32(len(instrs) - 1)
	if instrs[last].Op != machine.OpEnd {
		s.idle(last)
	}
	s.cycle += l.Cycle
}

// inherited returns what a node waits for from earlier blocks.
func (s *scheduler) inherited(node *schedule.Node) (t timing) {
	for k, v := range node.Reads {
		if src := node.Instr.Srcs[k]; v >= 0 && s.graph.Values[v].Def < 0 {
			from := &s.origins[s.location(src)]
			if from.cycle > 0 {
				t.cycle = max(t.cycle, from.cycle+int32(delayBefore(node.Instr, k, src.Class))-s.cycle)
			}
			t.issued = [2]int32{max(t.issued[ss], from.issued[ss]), max(t.issued[sy], from.issued[sy])}
		}
	}
	return t
}

// nopsBefore returns the nops that n would need if it came next.
func (s *scheduler) nopsBefore(n int32) int32 {
	return max(max(s.list.Earliest(n), s.nodes[n].cycle)-s.list.Cycle, 0)
}

// nopCost is how many slots of expected waiting are as bad as one nop. Another
// wave can run during a wait, but not during a nop.
var nopCost int32 = 4

// cost returns what would be lost if n came next.
func (s *scheduler) cost(n int32) int32 {
	nops := s.nopsBefore(n)
	cost := nopCost * nops
	for kind, issued := range s.nodes[n].issued {
		if issued > s.waited[kind] {
			cost += max(s.arrival[kind]-s.slots-nops, 0)
			if kind == ss && nops == 0 && chipOp(s.list.Nodes[n].Instr.Op).Category() >= isa.CatTexture {
				cost++ // it has no (ss) bit of its own
			}
		}
	}
	return cost
}

// choose returns the most urgent of the nodes that lose least.
func (s *scheduler) choose() int32 {
	const window = 48
	l := &s.list
	ready := l.Ready()
	best, bestCost := l.Frontier(), s.cost(l.Frontier())+1
	for _, n := range ready[:min(len(ready), window)] {
		cost := s.cost(n)
		if cost >= bestCost {
			continue
		}
		if !l.Affordable(n) {
			continue
		}
		if best, bestCost = n, cost; cost == 0 {
			break
		}
	}
	return best
}

// idle lets the nops before n pass.
func (s *scheduler) idle(n int32) {
	nops := s.nopsBefore(n)
	if nops > 0 && s.why != nil {
		s.why[s.list.Nodes[n].Instr.ID] = s.explain(n)
	}
	s.list.Cycle += nops
	s.slots += nops
}

func (s *scheduler) explain(chosen int32) []string {
	l := &s.list
	for _, n := range l.Ready() {
		if s.nopsBefore(n) == 0 {
			l.Refuse(n, "would have to wait for a texture, memory or a special function")
		} else if l.Earliest(n) <= l.Cycle {
			l.Refuse(n, "needs a result from the block before")
		}
	}
	reasons := l.Why(func(int32) bool { return true })
	if l.Nodes[chosen].Instr.Op.IsControl() {
		reasons = append([]string{"a branch reads its predicate 6 slots after the comparison"}, reasons...)
	}
	l.Advance()
	l.Cycle--
	return reasons
}

func (s *scheduler) place(n int32) {
	l, node := &s.list, &s.list.Nodes[n]
	in, op := node.Instr, chipOp(node.Instr.Op)
	s.idle(n)
	for kind, issued := range s.nodes[n].issued {
		if issued > s.waited[kind] {
			s.waited[kind], s.arrival[kind] = s.slots, 0
		}
	}
	l.Place(n)
	s.order = append(s.order, in)
	if op != isa.Nop {
		s.slots++
	}
	var result timing
	if op.IsALU() {
		l.Cycle++
		result.cycle = s.cycle + l.Cycle
	} else if kind := waitFor(in); kind != noWait {
		result.issued[kind], s.arrival[kind] = s.slots, s.slots+int32(s.expectedWait(in))
	}
	for k, dst := range in.Dsts {
		if in.Op == machine.OpEntry {
			result = s.atEntry(in, k)
		}
		if dst.IsReg() && dst.Len == 0 {
			s.origins[s.location(dst)] = result
		}
	}
	if op.IsALU() {
		return
	}
	for _, e := range node.Succs {
		issued := &s.nodes[e.Node].issued
		switch {
		case e.Kind == schedule.Ordered:
		case e.Kind == schedule.WriteAfterRead:
			if op >= isa.Rcp {
				issued[ss] = s.slots
			}
		case in.Op == machine.OpEntry:
			issued[sy] = max(issued[sy], s.atEntry(in, int(e.Dst)).issued[sy])
		default:
			*issued = [2]int32{max(issued[ss], result.issued[ss]), max(issued[sy], result.issued[sy])}
		}
	}
}

// atEntry returns the timing of the entry's destination k: a prefetch is still on its way.
func (s *scheduler) atEntry(entry *machine.Instr, k int) (t timing) {
	if k >= 0 && entry.Srcs[k/4].Class == prefetchSpace {
		t.issued[sy] = 1
		s.arrival[sy] = 1 + int32(isa.Latency(isa.Sam, bits.Len8(writeMask(entry.Dsts[k&^3:][:4])), s.f.Interface.Stage))
	}
	return t
}
