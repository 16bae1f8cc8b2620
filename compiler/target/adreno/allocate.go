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
	a := allocator{context: c, tiers: tiersOf(&h), most: registerCap(f, c, h)}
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
	tiers   []int
	most    int
}

// run takes the first tier that the code fits. For each it schedules up to the
// tier's registers, and then again with some left for the gaps between vectors.
func (a *allocator) run(f *machine.Func) error {
	least := (regalloc.Pressure(f)[0] + unitsPerReg - 1) / unitsPerReg
	var s *scheduler
	var order []*machine.Instr
	if a.context.Enabled(hideLatencyPass) {
		s, order = newScheduler(f, f.Liveness()), slices.Collect(f.All)
		defer s.graph.Release()
	}
	restore := func() {
		rest := order
		for b := 0; len(rest) > 0; b++ {
			rest = rest[copy(f.Blocks[b].Instrs, rest):]
		}
	}
	for _, tier := range a.tiers {
		if tier = min(tier, a.most); tier < least {
			continue
		}
		for _, spare := range [...]int{0, tier, tier * unitsPerReg} {
			options := regalloc.Options{Limits: []int{tier * unitsPerReg}, NoSpill: true, RoundRobin: a.context.Enabled(spreadPass)}
			if s != nil {
				restore()
				s.run(max(tier*unitsPerReg-spare, 1))
			}
			if err := regalloc.Allocate(f, options); !errors.Is(err, regalloc.ErrTooFewRegisters) {
				return a.within(f, err)
			}
			if s == nil {
				break
			}
		}
		if tier == a.most {
			break
		}
	}
	restore()
	// The last register is left for the base of the spill code.
	return a.within(f, regalloc.Allocate(f, regalloc.Options{Limits: []int{a.most*unitsPerReg - 2}}))
}

// within makes sure that the registers which the chip fixes also fit the cap.
func (a *allocator) within(f *machine.Func, err error) error {
	if err == nil && a.most < 2 && regalloc.Footprint(f, 0) > a.most*unitsPerReg {
		return regalloc.ErrTooFewRegisters
	}
	return err
}
