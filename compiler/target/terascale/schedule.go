package terascale

import (
	"errors"
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// schedulePass packs the allocated code into clauses and groups.
//
// Allocation had to fix channels before it knew the groups, so the scheduler
// first takes the registers away again. It merges copies, chooses each channel
// as it fills the slots, and has the allocator colour the result, with clause
// temporaries first. If that exceeds the cap, it packs the code as allocated.
func schedulePass(chip isa.Chip, f *machine.Func, c *target.Context) error {
	// Pasted code can start here.
	if err := checkInterface(chip, &f.Interface); err != nil {
		return diag.Errorf(0, 0, "%s", err)
	}
	if err := checkScratch(f); err != nil {
		return err
	}
	fitWorkgroup(&f.Interface, c)
	var a *assembly
	err := regalloc.ErrTooFewRegisters
	if renamed := f.Clone(); c.Enabled("rename") && regalloc.Unassign(renamed, 0, anyChannel) {
		regalloc.Coalesce(renamed)
		a, err = packAndAssemble(chip, f, renamed, regalloc.Constrain(renamed), c)
	}
	if errors.Is(err, regalloc.ErrTooFewRegisters) {
		a, err = packAndAssemble(chip, f, f.Clone(), nil, c)
	}
	if err != nil {
		return err
	}
	*f, c.Carry = *a.f, a
	if c.Explain {
		return a.explain(c)
	}
	return nil
}

// packers keeps a packer's buffers from one shader to the next.
var packers = sync.Pool{New: func() any { return new(packer) }}

// packAndAssemble schedules f, a copy of the allocated code that may have been renamed.
func packAndAssemble(chip isa.Chip, allocated, f *machine.Func, mates [][]int32, c *target.Context) (*assembly, error) {
	if c.Enabled("batch-fetches") {
		batchFetches(chip, f, c.Regs)
	}
	p, _ := packers.Get().(*packer)
	*p = packer{
		features: features{c.Enabled("forward"), c.Enabled("dot-products"), c.Enabled("short-flow"), c.Explain},
		chip:     chip, f: f, live: f.Liveness(), channels: newChannelChooser(f, mates),
		ceiling: int32(c.Regs*channels*3/4 + tempUnits), peak: int32(preloadedGPRs(f)*channels + tempUnits),
		list: p.list, nodes: p.nodes, values: p.values, opPool: p.opPool[:0],
	}
	if !c.Explain { // the explanation reads the packed groups later
		defer packers.Put(p)
	}
	if err := p.packFunc(); err != nil {
		return nil, err
	}
	if c.Prove != nil {
		if err := c.Prove(allocated, p.inPlacedOrder()); err != nil {
			return nil, err
		}
	}
	p.bundle()
	if len(f.Regs) > 0 {
		if err := p.recolour(c); err != nil {
			return nil, err
		}
	}
	if c.Enabled("predicate") {
		p.predicateShortIfs()
	}
	return assemble(p), nil
}

// inPlacedOrder returns the function as packed, before forwarding hides who reads what.
func (p *packer) inPlacedOrder() *machine.Func {
	f := *p.f
	f.Blocks = slices.Clone(f.Blocks)
	for b := range p.blocks {
		order := p.blocks[b].placed
		f.Blocks[b].Instrs = nil
		for _, at := range order {
			if !isFirstStep(at.instr) {
				f.Blocks[b].Instrs = append(f.Blocks[b].Instrs, at.instr)
			}
		}
	}
	return f.Clone()
}

// bundle rewrites the function as packed: groups are bundles, and forwarded values are in no register.
func (p *packer) bundle() {
	for b := range p.blocks {
		for _, o := range p.blocks[b].unused {
			*o = machine.Operand{}
		}
		order := p.blocks[b].placed
		instrs := p.f.Blocks[b].Instrs[:0]
		for i, at := range order {
			// An undef among a group's instructions is part of the bundle too.
			if i > 0 && at.step == 0 && at.instr.Op == machine.OpUndef && order[i-1].step != 0 {
				order[i].step = order[i-1].step
			}
			if i > 0 && order[i].step != 0 && order[i].step == order[i-1].step {
				at.instr.Flags |= machine.Bundled
			}
			instrs = append(instrs, at.instr)
		}
		p.f.Blocks[b].Instrs = instrs
	}
}

// recolour gives registers to the packed code. A value that lives within one ALU clause may take a temporary.
func (p *packer) recolour(c *target.Context) error {
	f := p.f
	const several = -1
	home, count := make([]int64, len(f.Regs)), f.Len()
	for b := range p.blocks {
		order := p.blocks[b].placed
		for _, location := range p.live.In[b] {
			if v := location - int32(f.Desc.Units); v >= 0 {
				home[v] = several
			}
		}
		for _, at := range order {
			for o := range at.instr.Operands {
				if clause := int64(b)<<32 | int64(at.clause); o.Kind != machine.Virtual {
					continue
				} else if at.clause != 0 && (home[o.Index] == 0 || home[o.Index] == clause) {
					home[o.Index] = clause
				} else {
					home[o.Index] = several
				}
			}
		}
	}
	for v := range f.Regs {
		r := &f.Regs[v]
		if r.Class = inChannel; home[v] > 0 && !r.Pinned && len(p.channels.mates[v]) <= 1 && c.Enabled("clause-temporaries") {
			r.Class = localInChannel
		}
		r.Class += machine.Class(max(p.channels.chosen[v], 1) - 1)
	}
	for in := range f.All {
		for o := range in.Operands {
			if o.Kind == machine.Virtual {
				o.Class = f.Regs[o.Index].Class
			}
		}
	}
	var before *machine.Func
	if c.Prove != nil {
		before = f.Clone()
	}
	if err := regalloc.Allocate(f, regalloc.Options{Limits: []int{c.Regs * channels}, NoSpill: true, KeepCopies: true}); err != nil {
		return err
	}
	if f.Len() != count {
		return errors.New("recolouring needed a copy that is in no group")
	}
	if before != nil {
		return c.Prove(before, f)
	}
	return nil
}
