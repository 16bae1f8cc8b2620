package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// takeProducersFlags drops comparisons with zero: the instruction that makes a
// value can set flags from it.
//
//	%d = fadd %a, -%b
//	%m = fset %d, 0 {is=l}           =>   %d, %c = fadd %a, -%b
//	_, %c = uset %m, 0 {is=lg}            if %c {if=l}
//	if %c {if=lg}
func takeProducersFlags(f *machine.Func) (changed bool) {
	if !hasSmallRegisters(f) {
		return false
	}
	t := flagTaker{f: f, defs: f.RegUses(), blocks: blocksByID(f)}
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			// A condition is a test of a boolean, which may itself be a comparison with zero.
			for step := 0; step < 2 && isPredicated(in); step++ {
				setCondition(in, t.lookThrough(conditionOf(in), int32(b)))
			}
		}
	}
	return true
}

type flagTaker struct {
	f      *machine.Func
	defs   definitions
	blocks []int32
}

// lookThrough returns the same condition on the flags of the compared value's producer, or else c.
func (t *flagTaker) lookThrough(c condition, block int32) condition {
	set := t.defs.of(c.flags)
	if set == nil || !isComparison(set.Op) || isPredicated(set) || c.test != nonZero && c.test != nonZero.Not() {
		return c
	}
	value, other, compare := set.Srcs[0], set.Srcs[1], isa.Cond(set.Attrs[attrMode])
	if isZero(value) {
		value, other, compare = other, value, compare.Mirror()
	}
	producer := t.defs.movable(value)
	if !isZero(other) || producer == nil || !rows[producer.Op].op.Is(isa.WritesFlags) || !t.worthTaking(producer, value, block) {
		return c
	}
	test, ok := testOfResult(set.Op, compare, value.Mods, rows[producer.Op].makes)
	if !ok {
		return c
	}
	if flagsResult(producer).Kind == machine.None {
		producer.Dsts = []machine.Operand{producer.Dsts[0], t.f.NewReg(classFlags)}
		t.defs = append(t.defs, machine.RegUse{Def: producer, Defs: 1})
	}
	if c.test != nonZero {
		test = test.Not()
	}
	return condition{flagsResult(producer), test}
}

// worthTaking is false where the producer would run again in a later block, and keep more alive until then.
func (t *flagTaker) worthTaking(producer *machine.Instr, value machine.Operand, block int32) bool {
	if t.blocks[producer.ID] == block {
		return true
	}
	registers := 0
	for _, src := range producer.Srcs {
		if src.IsReg() {
			registers++
		}
	}
	return isComparison(producer.Op) && (registers < 2 || t.defs[value.Index].Uses == 1 && t.f.Blocks[t.blocks[producer.ID]].LoopDepth == t.f.Blocks[block].LoopDepth)
}

// testOfResult returns the test of a result's flags that equals comparing it with zero.
func testOfResult(set machine.Op, compare isa.Cond, mods machine.Mods, makes domain) (isa.Cond, bool) {
	switch {
	case set == opFSet:
		if mods&machine.Neg != 0 {
			compare = compare.Mirror()
		}
		return compare, makes == floats && mods&machine.Abs == 0 && compare != isa.Always && compare != isa.Never
	case makes != integers:
		return 0, false
	// An integer add can overflow, so only the tests that ignore that flag will do.
	case compare == nonZero:
		return nonZero, true
	case compare == isa.Equal:
		return nonZero.Not(), true
	case set == opISet && compare == isa.Less:
		return isa.Sign, true
	}
	return isa.NoSign, set == opISet && compare == isa.Greater|isa.Equal
}
