package adreno

import (
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// tiersOf returns the footprints beyond which fewer lanes are in flight.
func tiersOf(h *isa.Header) []int {
	if h.Stage == ir.Vertex || h.Stage == ir.Compute && h.GroupSize <= 64 {
		return []int{12, 13, 16, 19, 24, 32, 48}
	}
	return []int{6, 8, 9, 12, 13, 16, 19, 24, 32, 48}
}

// registerCap returns the most registers that the shader may have: a workgroup
// that meets at a barrier must fit in a core all at once.
func registerCap(f *machine.Func, c *target.Context, h isa.Header) int {
	meets := false
	if h.Stage == ir.Compute {
		for in := range f.All {
			meets = meets || in.Op == opOf(isa.Barrier)
		}
	}
	for h.Registers = c.Regs; meets && h.Registers > 1; h.Registers-- {
		if waves, lanes := isa.Occupancy(&h, false); waves >= isa.GroupWaves(h.GroupSize, lanes) {
			break
		}
	}
	return h.Registers
}

// allocate gives the shader proper its registers, and then the preamble, which
// must leave the inputs where the chip put them.
func allocate(f *machine.Func, c *target.Context) error {
	h := launchShape(f)
	a := allocator{context: c, shape: h, most: registerCap(f, c, h)}
	if !hasPreamble(f) {
		return a.run(f)
	}
	whole, regs := f.Blocks, f.Regs
	f.Blocks = slices.Clone(whole[3:])
	f.Blocks[0].Instrs = slices.Concat(whole[0].Body(), whole[3].Instrs)
	f.Link()
	if err := a.run(f); err != nil {
		return err
	}
	main, entry := f.Blocks, f.Blocks[0].Instrs[0]
	main[0].Instrs = main[0].Instrs[1:]

	keep := f.NewInstr(machine.OpEnd, 0, nil, entry.Dsts...)
	f.Blocks, f.Regs = []machine.Block{{Instrs: slices.Concat([]*machine.Instr{entry}, whole[1].Body(), []*machine.Instr{keep})}}, regs
	f.Link()
	if err := a.run(f); err != nil {
		return err
	}
	whole[0].Instrs = []*machine.Instr{entry, whole[0].Control()}
	whole[1].Instrs = append(f.Blocks[0].Body()[1:], whole[1].Control())
	f.Blocks = append(whole[:3], main...)
	f.Link()
	return nil
}

type allocator struct {
	context *target.Context
	shape   isa.Header
	most    int
}

// scarcity is how much better, in thousandths, a schedule must be to be worth half the lanes in flight.
const scarcity = 70

// weigh scales a schedule's cost by what a footprint takes from the other waves.
func (a *allocator) weigh(cost int32, regs int) int64 {
	h := a.shape
	h.Registers = 1
	mostWaves, mostLanes := isa.Occupancy(&h, false)
	h.Registers = regs
	waves, lanes := isa.Occupancy(&h, false)
	return int64(cost) * int64(1000+scarcity*(mostWaves*mostLanes-waves*lanes)/(waves*lanes))
}

// run takes the tier in which the schedule is best for the waves that it leaves.
func (a *allocator) run(f *machine.Func) error {
	least := (regalloc.Pressure(f)[0] + unitsPerReg - 1) / unitsPerReg
	var buffer [10]int
	tiers := buffer[:0]
	for _, tier := range tiersOf(&a.shape) {
		if tier = min(tier, a.most); tier >= least && !slices.Contains(tiers, tier) {
			tiers = append(tiers, tier)
		}
	}
	given := slices.AppendSeq(make([]*machine.Instr, 0, f.Len()), f.All)
	if len(tiers) > 0 && a.context.Enabled(hideLatencyPass) {
		if done, err := a.scheduleAndAssign(f, tiers, given); done {
			return err
		}
		reorder(f, given)
	}
	for _, tier := range tiers {
		if done, err := a.assign(f, tier, false); done {
			return err
		}
	}
	// The last register is left for the base of the spill code.
	o := regalloc.Options{Limits: []int{a.most*unitsPerReg - 2}, Headroom: min(a.most&^1, headroom), RoundRobin: a.context.Enabled(spreadPass)}
	if o.Headroom == headroom && a.context.Enabled(groupSpillsPass) {
		// With less room, the vectors would find only one place, and wait for each other there.
		o.Spilled, o.InOrder = groupSpills, true
	}
	return a.within(f, regalloc.Allocate(f, o))
}

func reorder(f *machine.Func, order []*machine.Instr) {
	for b := range f.Blocks {
		order = order[copy(f.Blocks[b].Instrs, order):]
	}
}

func (a *allocator) assign(f *machine.Func, tier int, loose bool) (done bool, err error) {
	err = regalloc.Allocate(f, regalloc.Options{
		Limits: []int{tier * unitsPerReg}, NoSpill: true, RoundRobin: a.context.Enabled(spreadPass), Loose: loose,
	})
	return !errors.Is(err, regalloc.ErrTooFewRegisters), a.within(f, err)
}

const (
	// margin is the units that a schedule leaves for the gaps between vectors.
	margin = 2
	// headroom is the most units that spill code gets, to have several accesses under way.
	headroom = 24
)

// scheduleAndAssign tries higher tiers while the limit is what holds the schedule
// back. If the registers then do not pack, it schedules again with more to spare.
func (a *allocator) scheduleAndAssign(f *machine.Func, tiers []int, given []*machine.Instr) (done bool, err error) {
	s := newScheduler(f, f.Liveness(), a.context)
	defer s.graph.Release()
	run := func(tier, spare int) int32 {
		reorder(f, given)
		return s.run(max(tier*unitsPerReg-spare, 1))
	}
	best, bestCost := 0, a.weigh(run(tiers[0], margin), tiers[0])
	var order []*machine.Instr
	floor := nopCost * int32(f.Len())
	for k := 1; k < len(tiers) && s.cramped && a.weigh(floor, tiers[k]) < bestCost && k-best <= 3; k++ {
		if best == k-1 {
			order = slices.AppendSeq(order[:0], f.All)
		}
		if cost := a.weigh(run(tiers[k], margin), tiers[k]); cost < bestCost {
			best, bestCost, order = k, cost, order[:0]
		}
	}
	if len(order) > 0 {
		reorder(f, order)
	}
	for k, tier := range tiers[best:] {
		for try, spare := range [...]int{margin, margin + 4 + tier/2, margin + 8 + tier} {
			if k+try > 0 {
				run(tier, spare)
			}
			if done, err = a.assign(f, tier, true); done {
				return true, err
			}
		}
	}
	return false, nil
}

// within makes sure that the registers which the chip fixes also fit the cap.
func (a *allocator) within(f *machine.Func, err error) error {
	if err == nil && a.most < 2 && regalloc.Footprint(f, 0) > a.most*unitsPerReg {
		return regalloc.ErrTooFewRegisters
	}
	return err
}
