package adreno

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// compact makes the code smaller, with the same timing.
//
//	mul.f r1.x, r0.x, c0.x
//	mul.f r1.y, r0.x, c0.y   =>   (rpt1)mul.f r1.x, r0.x, (r)c0.x
//	add.f r2.x, ..                (nop2) add.f r2.x, ..
//	(rpt1)nop
func compact(_ *machine.Func, c *target.Context) error {
	a, _ := c.Carry.(*assembly)
	out := a.steps[:1]
	for i := 1; i < len(a.steps); i++ {
		if s, last := &a.steps[i], &out[len(out)-1]; s.isLabel || last.isLabel || !takeNops(&last.Instr, &s.Instr) && !takeRepeat(&last.Instr, &s.Instr) {
			out = append(out, *s)
		}
	}
	if a.steps = out; c.Explain {
		c.Grid = a.grid()
	}
	return nil
}

// takeNops folds a nop into the instruction before, and reports whether it could.
func takeNops(last, nop *isa.Instr) bool {
	cat := last.Op.Category()
	if nop.Op != isa.Nop || nop.Flags != 0 || nop.Repeat > 2 || last.Repeat+last.Nops > 0 || cat != isa.CatBinary && cat != isa.CatTernary {
		return false
	}
	last.Nops = nop.Repeat + 1
	return true
}

// takeRepeat makes next one more repeat of last, and reports whether it could.
func takeRepeat(last, next *isa.Instr) bool {
	const leading = isa.SS | isa.SY | isa.JoinPoint
	count := int32(last.Repeat) + 1
	if next.Op != last.Op || next.Op < isa.Mov || next.Op.Category() > isa.CatSpecial || next.Op == isa.Rcp || count == 4 || last.Nops > 0 ||
		next.Flags&^isa.EndInput != last.Flags&^leading || next.UsesA0() || last.UsesA0() || next.Dst.Value >= isa.GeneralRegs {
		return false
	}
	merged, expected := *last, *last
	expected.Flags, expected.Repeat = next.Flags, 0
	expected.Dst.Value += count
	for k := range merged.Src {
		src, moved := &merged.Src[k], next.Src[k].Value-last.Src[k].Value
		if count == 1 && moved == 1 && (src.Kind == isa.Reg && next.Op != isa.Bary || src.Kind == isa.Const || src.Kind == isa.Imm && next.Op.Is(isa.Varying)) {
			src.Advance = true
		}
		if expected.Src[k].Advance = false; src.Advance {
			expected.Src[k].Value += count
		}
	}
	if expected != *next || readsEarlierRepeat(last, next) {
		return false
	}
	merged.Repeat, merged.Flags = merged.Repeat+1, merged.Flags|next.Flags
	*last = merged
	return true
}

func readsEarlierRepeat(last, next *isa.Instr) bool {
	units := func(o isa.Operand, count int) span {
		if o.Half {
			return span{int16(o.Value), int16(int(o.Value) + count)}
		}
		return span{int16(2 * o.Value), int16(2 * (int(o.Value) + count))}
	}
	for k, src := range next.Src {
		if src.Kind == isa.Reg && units(src, next.Span(k)).overlaps(units(last.Dst, int(last.Repeat)+1)) {
			return true
		}
	}
	return false
}
