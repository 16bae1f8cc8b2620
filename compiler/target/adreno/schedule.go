package adreno

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// fillSlots schedules the allocated code, with the copies and spill code that allocation added.
//
//	add.f r0.x ..                add.f r0.x ..
//	(rpt2)nop                    mul.f r1.x ..
//	mul.f .., r0.x          =>   (rpt1)nop
//	mul.f r1.x ..                mul.f .., r0.x
func fillSlots(f *machine.Func, c *target.Context) error {
	s := newScheduler(f, nil, c)
	defer s.graph.Release()
	if c.Explain {
		s.why = map[int32][]string{}
	}
	s.run(0)
	c.Carry = &assembly{bound: s.least, why: s.why}
	return nil
}

// scheduler orders blocks for one issue slot at a time, before and after allocation.
//
// Two clocks run. Only ALU instructions, kills and nops count toward delays, which are
// the List's cycles. Every instruction counts toward the expected end of a wait.
// A wait drains its whole class, so results are best collected in batches.
type scheduler struct {
	f           *machine.Func
	lateAddends bool
	model       schedule.Model
	graph       *schedule.Graph
	list        schedule.List

	strategy strategy
	outcome
	best outcome
	// origins says, by location, when what it holds can be read in a later block.
	origins []timing
	// nodes says what each waits for.
	nodes []timing

	// least is a lower bound on the slots outside the preamble.
	least int
	// cramped says that the register limit has cost something.
	cramped bool
	// why explains, by instruction ID, the nops before it.
	why map[int32][]string
}

// outcome is one schedule of a block.
type outcome struct {
	clock
	order []int32
	// values says when each of the graph's can be read.
	values []timing
}

type clock struct {
	cycle int32 // at the start of the block
	slots int32
	// For each kind of wait: the slot of the last one, and when the next would end.
	waited, arrival [2]int32
	// loss is the cost of the nops and waits so far.
	loss int32
}

type timing struct {
	cycle int32
	// issued is the slot, counting from 1, of the last instruction that must be waited for.
	issued [2]int32
}

func (t *timing) waitsFor(other *timing) {
	t.issued = [2]int32{max(t.issued[ss], other.issued[ss]), max(t.issued[sy], other.issued[sy])}
}

func newScheduler(f *machine.Func, live *machine.Liveness, c *target.Context) *scheduler {
	s := &scheduler{f: f, lateAddends: c.Enabled(lateAddendPass)}
	s.model = schedule.Model{Latency: s.latency, Delay: s.expectedWait}
	s.graph = schedule.NewGraph(f, live, &s.model)
	return s
}

func (s *scheduler) delay(reader *machine.Instr, k int, written machine.Class) int32 {
	if s.lateAddends && canAddLate(reader) {
		return int32(delayBefore(reader, k, written) - addendGrace)
	}
	return int32(delayBefore(reader, k, written))
}

func (s *scheduler) latency(from, to *machine.Instr, e schedule.Edge) int {
	if e.Kind != schedule.ReadAfterWrite || e.Src < 0 || !chipOp(from.Op).IsALU() {
		return 0
	}
	return 1 + int(s.delay(to, int(e.Src), from.Dsts[0].Class))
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

// run schedules every block within a number of units, or any if that is 0, and
// returns the cost: each slot at nopCost, and each slot of expected waiting at 1.
func (s *scheduler) run(limit int) int32 {
	s.list.Limit, s.origins = int32(limit), reuse.Zeroed(s.origins, s.f.Locations())
	s.clock, s.least, s.cramped = clock{slots: 1}, 1, false
	first := firstMainBlock(s.f)
	for b := range s.f.Blocks {
		instrs := s.f.Blocks[b].Instrs
		if len(instrs) == 1 && len(instrs[0].Srcs) == 0 {
			continue
		}
		waited := s.waited
		s.graph.Build(b)
		if limit == 0 && b >= first {
			s.least += s.blockBound()
		}
		if s.block(instrs); b == 1 && first > 0 {
			s.waited = waited // other waves skip the preamble
		}
	}
	return s.loss + nopCost*int32(s.f.Len())
}

// bound returns a lower bound on the slots outside the preamble, without scheduling.
func (s *scheduler) bound() int {
	defer s.graph.Release()
	for b := firstMainBlock(s.f); b < len(s.f.Blocks); b++ {
		s.graph.Build(b)
		s.least += s.blockBound()
	}
	return s.least + 1
}

func (s *scheduler) blockBound() int {
	count := 0
	for n := range s.graph.Nodes[:len(s.graph.Nodes)-1] {
		if chipOp(s.graph.Nodes[n].Instr.Op) != isa.Nop {
			count++
		}
	}
	return max(count, s.graph.CriticalPath())
}

// strategy is one way to rank a block's instructions.
type strategy struct {
	// byDeadline keeps to the given order, but starts each chain just soon enough,
	// which wastes no register on work that could come later. Otherwise the longest chains go first.
	byDeadline bool
	// waits is how much of an expected wait counts toward a chain, in quarters.
	waits int32
	// nopCost is what a nop is taken to cost when choosing.
	nopCost int32
}

var strategies = [...]strategy{
	{waits: 4, nopCost: 8},
	{waits: 0, nopCost: 32}, // fewest nops
	{byDeadline: true, waits: 4, nopCost: 8},
	{waits: 4, nopCost: 1}, // least waiting
}

// block keeps the best of a few schedules.
func (s *scheduler) block(instrs []*machine.Instr) {
	start, best, chosen := s.clock, &s.best, 0
	for k := range strategies {
		s.clock = start
		if s.attempt(k); k == 0 || s.loss < best.loss {
			s.outcome, *best, chosen = *best, s.outcome, k
		}
		if best.loss == start.loss || len(instrs) <= 3 {
			break
		}
	}
	if s.why != nil {
		s.clock, s.list.Explain = start, true
		s.attempt(chosen)
		s.list.Explain = false
	}
	s.clock = best.clock
	for i, n := range best.order {
		node := &s.graph.Nodes[n]
		instrs[i] = node.Instr
		for k, v := range node.Writes {
			if v >= 0 {
				s.origins[location(node.Instr.Dsts[k])] = best.values[v]
			}
		}
	}
}

func (s *scheduler) attempt(k int) {
	s.strategy = strategies[k]
	l := &s.list
	l.Start(s.graph)
	s.nodes, s.values, s.order = reuse.Zeroed(s.nodes, len(l.Nodes)), reuse.Zeroed(s.values, len(l.Values)), slices.Grow(s.order[:0], len(l.Nodes))
	for n := range s.nodes {
		s.inherit(n)
	}
	s.prioritise()
	for !l.Done() {
		s.place(s.choose())
	}
	last := int32(len(l.Nodes) - 1)
	s.idle(last)
	s.wait(last)
	s.cycle += l.Cycle
}

func (s *scheduler) prioritise() {
	l := &s.list
	for n := len(l.Nodes) - 1; n >= 0; n-- {
		priority, wait := int32(0), int32(s.expectedWait(l.Nodes[n].Instr))*s.strategy.waits/4
		if s.strategy.byDeadline {
			priority = -int32(n)
		}
		for _, e := range l.Nodes[n].Succs {
			lead := int32(e.Latency)
			if e.Kind == schedule.ReadAfterWrite {
				lead = max(lead, wait)
			}
			priority = max(priority, l.Priority[e.Node]+lead)
		}
		l.Priority[n] = priority
	}
}

// inherit notes what a node waits for from earlier blocks.
func (s *scheduler) inherit(n int) {
	node, t := &s.graph.Nodes[n], &s.nodes[n]
	for k, v := range node.Reads {
		if v >= 0 && s.graph.Values[v].Def < 0 {
			src := node.Instr.Srcs[k]
			s.values[v] = s.origins[location(src)]
			if from := &s.values[v]; from.cycle > 0 {
				t.cycle = max(t.cycle, from.cycle+s.delay(node.Instr, k, src.Class)-s.cycle)
			}
			t.waitsFor(&s.values[v])
		}
	}
}

// nopsBefore returns the nops that n would need if it came next.
func (s *scheduler) nopsBefore(n int32) int32 {
	node, cycle := &s.list.Nodes[n], max(s.list.Earliest(n), s.nodes[n].cycle)
	if s.lateAddends && canAddLate(node.Instr) {
		// Only one of the two can be read late.
		if first := min(s.values[node.Reads[0]].cycle, s.values[node.Reads[1]].cycle); first > 0 {
			cycle = max(cycle, first+aluDelay-s.cycle)
		}
	}
	return max(cycle-s.list.Cycle, 0)
}

// nopCost is how many slots of expected waiting are as bad as one nop. Another
// wave can run during a wait, but not during a nop.
const nopCost = 6

// cost returns what would be lost if n came next.
func (s *scheduler) cost(n int32) int32 {
	nops := s.nopsBefore(n)
	cost := s.strategy.nopCost * nops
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
	best, bestCost, refusedCost := l.Frontier(), s.cost(l.Frontier())+1, int32(never)
	for _, n := range ready[:min(len(ready), window)] {
		switch cost := s.cost(n); {
		case cost >= bestCost:
		case !l.Affordable(n):
			refusedCost = min(refusedCost, cost)
		case cost == 0:
			return n
		default:
			best, bestCost = n, cost
		}
	}
	s.cramped = s.cramped || refusedCost < bestCost
	return best
}

// idle lets the nops before n pass.
func (s *scheduler) idle(n int32) {
	nops := s.nopsBefore(n)
	if nops > 0 && s.list.Explain {
		s.why[s.list.Nodes[n].Instr.ID] = s.explain(n)
	}
	s.list.Cycle += nops
	s.slots += nops
	s.loss += nopCost * nops
}

func (s *scheduler) wait(n int32) {
	for kind, issued := range s.nodes[n].issued {
		if issued > s.waited[kind] {
			s.loss += max(s.arrival[kind]-s.slots, 0)
			s.waited[kind], s.arrival[kind] = s.slots, 0
		}
	}
}

func (s *scheduler) explain(chosen int32) []string {
	l := &s.list
	for _, n := range l.Ready() {
		if s.nopsBefore(n) == 0 {
			l.Refuse(n, "would have to wait for a texture, memory or a special function")
		} else if l.Earliest(n) <= l.Cycle {
			l.Refuse(n, "needs a result that is still on its way")
		}
	}
	reasons := l.Why(func(int32) bool { return true })
	if l.Nodes[chosen].Instr.Op.IsControl() {
		reasons = append([]string{"a branch reads its predicate 6 slots after the comparison"}, reasons...)
	}
	// Advancing forgets the refusals.
	l.Advance()
	l.Cycle--
	return reasons
}

func (s *scheduler) place(n int32) {
	l, node := &s.list, &s.list.Nodes[n]
	in, op := node.Instr, chipOp(node.Instr.Op)
	s.idle(n)
	s.wait(n)
	l.Place(n)
	if s.order = append(s.order, n); op != isa.Nop {
		s.slots++
	}
	var result timing
	if op.IsALU() || op == isa.Kill {
		l.Cycle++
		result.cycle = s.cycle + l.Cycle
	} else if kind := waitFor(in); kind != noWait {
		result.issued[kind], s.arrival[kind] = s.slots, s.slots+int32(s.expectedWait(in))
	}
	for k, v := range node.Writes {
		if v >= 0 && in.Op == machine.OpEntry {
			s.values[v] = s.atEntry(in, k)
		} else if v >= 0 {
			s.values[v] = result
		}
	}
	if op.IsALU() {
		return
	}
	for _, e := range node.Succs {
		switch t := &s.nodes[e.Node]; {
		case e.Kind == schedule.Ordered:
		case e.Kind == schedule.WriteAfterRead:
			if op >= isa.Rcp {
				t.issued[ss] = s.slots
			}
		case e.Dst >= 0 && node.Writes[e.Dst] >= 0:
			t.waitsFor(&s.values[node.Writes[e.Dst]])
		}
	}
}

// atEntry returns the timing of the entry's destination k: a prefetch is still on its way.
func (s *scheduler) atEntry(entry *machine.Instr, k int) (t timing) {
	if entry.Srcs[k/4].Class == prefetchSpace {
		t.issued[sy] = 1
		s.arrival[sy] = 1 + int32(isa.Latency(isa.Sam, bits.Len8(writeMask(entry.Dsts[k&^3:][:4])), s.f.Interface.Stage))
	}
	return t
}
