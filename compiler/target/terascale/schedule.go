package terascale

import (
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// strategy is one way to pack a shader.
type strategy struct {
	// headroom is how many units the pressure may rise above what the shader needs anyway.
	headroom int32
	// scarceBonus raises the priority of t-only and multi-slot operations, in quarters of a group.
	scarceBonus int32
	// fusedPriority counts a chain of multiply-adds as one group of the critical path.
	fusedPriority bool
	// alignExports binds outputs to their own channels, so that exports can share a burst.
	alignExports bool
	dots         dotPolicy
}

// strategies are tried in order, as far as the budget allows.
var strategies = []strategy{
	{headroom: 8, scarceBonus: 6, alignExports: true},
	{headroom: 8, scarceBonus: 2, alignExports: true, dots: noDots},
	{headroom: 0, scarceBonus: 2, fusedPriority: true, dots: eagerDots},
}

// searchBudget is how many instructions may be packed in all attempts together.
const searchBudget = 600

// schedulePass packs the allocated code into clauses and groups.
//
// Allocation had to fix channels before it knew the groups, so the scheduler
// first takes the registers away again. It merges copies, chooses each channel
// as it fills the slots, and has the allocator colour the result, with clause
// temporaries first. If that exceeds the cap, it packs the code as allocated.
func schedulePass(chip isa.Chip, f *machine.Func, c *target.Context) error {
	s := scheduler{chip: chip, context: c}
	if c.Enabled("rename") {
		if err := s.renameAndPack(f.Clone()); err != nil {
			return err
		}
	}
	if s.best == nil {
		packed := f.Clone()
		if c.Enabled("batch-fetches") {
			batchFetches(chip, packed, c.Regs)
		}
		if err := s.attempt(f, packed, packed.Liveness(), nil, strategies[0]); err != nil {
			return err
		}
	}
	*f, c.Carry = *s.best.f, s.best
	if c.Explain {
		return s.best.explain(c)
	}
	return nil
}

type scheduler struct {
	chip    isa.Chip
	context *target.Context
	best    *assembly
}

func (s *scheduler) renameAndPack(f *machine.Func) error {
	var original *machine.Func
	if s.context.Prove != nil {
		original = f.Clone()
	}
	if !regalloc.Unassign(f, 0, anyChannel) {
		return nil
	}
	regalloc.Coalesce(f)
	mates := regalloc.Constrain(f)
	if s.context.Enabled("batch-fetches") {
		batchFetches(s.chip, f, s.context.Regs)
	}
	live := f.Liveness()
	attempts := strategies[:min(max(searchBudget/f.Len(), 1), len(strategies))]
	for i, way := range attempts {
		packed := f
		if i < len(attempts)-1 {
			packed = f.Clone()
		}
		if err := s.attempt(original, packed, live, mates, way); err != nil && !errors.Is(err, regalloc.ErrTooFewRegisters) {
			return err
		}
	}
	return nil
}

// attempt packs f, and keeps the result if it is the best so far.
func (s *scheduler) attempt(original, f *machine.Func, live *machine.Liveness, mates [][]int32, way strategy) error {
	c := s.context
	p := &packer{
		features: features{c.Enabled("forward"), c.Enabled("dot-products"), c.Enabled("short-flow"), c.Explain},
		chip:     s.chip, strategy: way, f: f, live: live, channels: newChannelChooser(f, mates, way.alignExports),
		ceiling: int32(c.Regs*channels*3/4 + tempUnits), peak: int32(preloadedGPRs(f)*channels + tempUnits),
	}
	if err := p.packFunc(); err != nil {
		return err
	}
	if c.Prove != nil {
		if err := c.Prove(original, p.inPlacedOrder()); err != nil {
			return err
		}
	}
	p.bundle()
	if f.Regs != nil {
		if err := p.recolour(c); err != nil {
			return err
		}
	}
	a := assemble(p)
	if s.best == nil || a.cost() < s.best.cost() {
		s.best = a
	}
	return nil
}

// inPlacedOrder returns the function as packed, before forwarding hides who reads what.
func (p *packer) inPlacedOrder() *machine.Func {
	f := *p.f
	f.Blocks = slices.Clone(f.Blocks)
	for b, order := range p.order {
		f.Blocks[b].Instrs = nil
		for _, at := range order {
			if at.instr.Op != aluOp(isa.OpMovaInt) {
				f.Blocks[b].Instrs = append(f.Blocks[b].Instrs, at.instr)
			}
		}
	}
	return f.Clone()
}

// bundle rewrites the function as packed: groups are bundles, and forwarded values are in no register.
func (p *packer) bundle() {
	for _, o := range p.unused {
		*o = machine.Operand{}
	}
	for b, order := range p.order {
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
	for b, order := range p.order {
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
