package adreno

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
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

// canAddLate reports whether an add could be 1.0 * a + b, with either source as the late b.
func canAddLate(in *machine.Instr) bool {
	return in.Op == opOf(isa.AddF) && isGeneral(in.Srcs[0]) && isGeneral(in.Srcs[1]) && (in.Srcs[0].Mods|in.Srcs[1].Mods)&machine.Abs == 0
}

// location returns a register's first location, as machine.Liveness numbers them.
func location(o operand) int32 {
	if o.Kind == machine.Virtual {
		return firstPred + 4 + o.Index
	}
	return o.Index
}
