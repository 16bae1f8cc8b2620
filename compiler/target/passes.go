package target

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
)

// Simple adapts a pass that needs no options and cannot fail.
func Simple(run func(*machine.Func)) func(*machine.Func, *Context) error {
	return func(f *machine.Func, _ *Context) error { run(f); return nil }
}

// The passes that any family may list.
var (
	CoalescePass = Pass{
		Name: "coalesce", Doc: "gives both sides of a copy one register", Stage: Allocated,
		Run: Simple(regalloc.Coalesce), OnlyMoves: true,
	}
	OrderPass = Pass{
		Name: "order", Doc: "reorders each block so that fewer values are live at once", Stage: Allocated,
		Run: Simple(func(f *machine.Func) { schedule.OrderForPressure(f, 0) }), OnlyMoves: true,
	}
	AllocatePass = Pass{
		Name: "allocate", Doc: "gives every value a register, and spills what does not fit", Stage: Allocated, Required: true,
		Run: func(f *machine.Func, c *Context) error {
			return regalloc.Allocate(f, regalloc.Options{Limits: []int{c.Regs * c.Target.UnitsPerReg}})
		}, OnlyMoves: true,
	}
)
