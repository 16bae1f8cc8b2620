package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// foldModifiers moves negation, absolute value and inversion into the operands
// that read them, and saturation into the instruction that makes the value.
//
//	%n = fcvt -%a
//	%s = fadd %n, %b           =>   %r = fadd -%a, %b {sat}
//	%r = fcvt %s {sat}
func foldModifiers(f *machine.Func) (changed bool) {
	defs := definitions(f.RegUses())
	for in := range f.All {
		if len(rows[in.Op].slots) == 0 {
			continue
		}
		for k := range valuesOf(in) {
			changed = foldSourceModifier(defs, in, k) || changed
		}
		foldIntoProducer(defs, in)
	}
	removeMarked(f)
	return changed
}

// modifierOf returns the source that an instruction only modifies, and as what kind of number.
func modifierOf(in *machine.Instr) (machine.Operand, domain) {
	switch {
	case in.Op == opFCvt && in.Flags&flagSaturate == 0:
		return in.Srcs[0], floats
	case in.Op == opIAdd && in.Srcs[1] == zero:
		return in.Srcs[0], integers
	case in.Op == opMov2:
		return in.Srcs[0], masks
	}
	return machine.Operand{}, noDomain
}

// compose applies outer modifiers to an operand that has its own. A magnitude hides a negation below it.
func compose(outer machine.Mods, o machine.Operand) machine.Operand {
	if outer&machine.Abs != 0 {
		o = o.Magnitude()
	}
	o.Mods ^= outer &^ machine.Abs
	return o
}

func foldSourceModifier(defs definitions, in *machine.Instr, k int) bool {
	outer := in.Srcs[k]
	def := defs.movable(outer)
	if def == nil || outer.Mods&modHalf != 0 {
		return false
	}
	inner, kind := modifierOf(def)
	if kind == noDomain || kind != rows[in.Op].reads || inner.Kind != machine.Virtual {
		return false
	}
	if in.Srcs[k] = compose(outer.Mods, inner); !canRead(in.Op, valuesOf(in)) {
		in.Srcs[k] = outer
		return false
	}
	if defs[outer.Index].Uses--; defs[outer.Index].Uses > 0 {
		defs[inner.Index].Uses++
	}
	return true
}

// foldIntoProducer lets the only source's instruction do this one's work too.
func foldIntoProducer(defs definitions, in *machine.Instr) {
	if len(in.Srcs) != 1 || len(in.Dsts) != 1 || defs.of(in.Dsts[0]) == nil {
		return
	}
	src := in.Srcs[0]
	def := defs.of(src)
	if def == nil || defs[src.Index].Uses != 1 || len(def.Dsts) != 1 || isPredicated(def) {
		return
	}
	saturated := def.Flags&flagSaturate != 0
	switch {
	case in.Op == opFCvt && src.Mods == 0 && rows[def.Op].saturates:
		def.Flags |= in.Flags & flagSaturate
	case in.Op == opFCvt && src.Mods == machine.Neg && def.Op == opFMul && !saturated:
		def.Srcs[0], def.Flags = def.Srcs[0].Negated(), def.Flags|in.Flags&flagSaturate
	case in.Op == opMov2 && src.Mods == modNot && isComparison(def.Op):
		if def.Attrs[attrMode] ^= int32(isa.Always); def.Op != opFSet {
			def.Attrs[attrMode] &^= int32(isa.Unordered)
		}
	case (in.Op == opFToI || in.Op == opFToU) && src.Mods == 0 && def.Op == opRound && !saturated:
		def.Op = in.Op
	default:
		return
	}
	def.Dsts[0], defs[in.Dsts[0].Index].Def, in.Op = in.Dsts[0], def, machine.OpInvalid
}
