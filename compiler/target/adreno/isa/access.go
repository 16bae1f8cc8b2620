package isa

import "slices"

// Timing is tracked in units of 16 bits, so that half and full registers collide.
const unitCount = 512

// access is one register that an instruction reads or writes.
type access struct {
	unit int16
	half bool
	// step is how many slots after the instruction's first the access happens.
	step int8
	// source and part are the operand's number and component; indexed marks an element that a0.x may choose.
	source, part int8
	indexed      bool
	// ofFull marks what is left of a full result after its other half was overwritten.
	ofFull bool
}

func accessOf(o Operand, add, step int) access {
	n := int(o.Value) + add
	a := access{unit: int16(2 * n), half: o.Half, step: int8(step)}
	switch {
	case n < 0 || n > NoReg:
		a.unit, a.half = 2*NoReg, false
	case n >= FirstShared+SharedRegs:
		a.half = false
	case o.Half && n >= FirstShared:
		a.unit = int16(FirstShared + n)
	case o.Half:
		a.unit = int16(n)
	}
	return a
}

func (a access) String() string {
	switch {
	case !a.half:
		return RegName(int(a.unit/2), false)
	case a.unit >= 2*FirstShared:
		return RegName(int(a.unit)-FirstShared, true)
	}
	return RegName(int(a.unit), true)
}

// bits returns the access's units within their word of a unitSet.
func (a access) bits() uint64 {
	if a.half {
		return 1 << (a.unit & 63)
	}
	return 3 << (a.unit & 63)
}

func (a access) overlaps(b access) bool { return a.unit>>6 == b.unit>>6 && a.bits()&b.bits() != 0 }

func (a access) isControl() bool { return a.unit >= 2*A0 }

type unitSet [unitCount / 64]uint64

func (s *unitSet) add(a access)          { s[a.unit>>6] |= a.bits() }
func (s *unitSet) touches(a access) bool { return s[a.unit>>6]&a.bits() != 0 }

func (s *unitSet) addRegs(regs Regs) {
	for _, o := range regs.Components {
		s.add(accessOf(o, 0, 0))
	}
}

// merge adds the units of other, and reports whether any was new.
func (s *unitSet) merge(other *unitSet) bool {
	before := *s
	for i := range s {
		s[i] |= other[i]
	}
	return *s != before
}

// appendArray appends all that a relative register may be. Without the header's
// bounds it knows only the element at the offset.
func (c *checker) appendArray(list []access, o Operand, source int) []access {
	count := 1
	if c.header != nil {
		arrays := c.header.Arrays
		if i, ok := slices.BinarySearchFunc(arrays, c.at, func(a ArrayAccess, at int) int { return a.At - at }); ok {
			o.Value, count = int32(arrays[i].First), min(arrays[i].Len, GeneralRegs)
		}
	}
	for k := range count {
		a := accessOf(o, k, 0)
		a.source, a.indexed = int8(source), true
		list = append(list, a)
	}
	return list
}

func (c *checker) appendReads(list []access, in *Instr) []access {
	add := func(n int32) { list = append(list, accessOf(Operand{Value: n}, 0, 0)) }
	switch {
	case in.UsesA0():
		add(A0)
	case in.Has(AddA1) || in.Op == CopyUniform:
		add(A1)
	case in.Op == PredTrue || in.Op == PredFalse:
		add(P0)
	}
	for k, o := range in.Src {
		if o.Kind == RelReg {
			list = c.appendArray(list, o, k)
		}
		if o.Kind != Reg {
			continue
		}
		for step := range 1 + int(in.Repeat) {
			for part := range in.Span(k) {
				offset, late := part, step
				switch {
				case o.Advance:
					offset += step
				case in.Op == Swap || in.Op == Gather:
					late = k
				case in.Op == Bary && in.Repeat > 0:
					late += part
				}
				a := accessOf(o, offset, late)
				a.source, a.part = int8(k), int8(part)
				list = append(list, a)
			}
		}
	}
	return list
}

func (c *checker) appendWrites(list []access, in *Instr) []access {
	if in.Dst.Kind == RelReg {
		return c.appendArray(list, in.Dst, 0)
	}
	if in.Dst.Value == NoReg {
		return list
	}
	for written, k := in.Written(), 0; written != 0; written, k = written>>1, k+1 {
		for step := 0; written&1 != 0 && step <= int(in.Repeat); step++ {
			list = append(list, accessOf(in.Dst, k+step, step))
		}
	}
	if in.Op == Gather {
		for k := range list[len(list)-4:] {
			list[len(list)-4+k].step = 3
		}
	}
	for k, n := range in.MoreDsts[:in.extraDsts()] {
		list = append(list, accessOf(Operand{Half: in.Dst.Half, Value: int32(n)}, 0, k+1))
	}
	return list
}
