package tesla

import (
	"errors"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

func allocate(f *machine.Func, c *target.Context) error {
	o := regalloc.Options{Limits: []int{c.Regs}, NoSpill: true}
	err := allocateAndProve(f, c, o)
	if o.NoSpill = false; errors.Is(err, regalloc.ErrTooFewRegisters) {
		// Dead code that is left is not worth a spill.
		machine.RemoveDeadCode(f)
		err = allocateAndProve(f, c, o)
	}
	// A fragment's results have fixed registers, and the chip grants four at least.
	if err == nil && max(regalloc.Footprint(f, 0), isa.MinRegisters) > c.Regs {
		return regalloc.ErrTooFewRegisters
	}
	return err
}

func allocateAndProve(f *machine.Func, c *target.Context, o regalloc.Options) error {
	if c.Prove == nil {
		return regalloc.Allocate(f, o)
	}
	before := f.Clone()
	if err := regalloc.Allocate(f, o); err != nil {
		return err
	}
	return c.Prove(before, f)
}
