package builtin

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// IClamp limits a signed integer.
func (b *Builder) IClamp(x, low, high ir.Value) ir.Value {
	return b.Op(ir.OpIMin, b.Op(ir.OpIMax, x, low), high)
}

// UClamp limits an unsigned integer.
func (b *Builder) UClamp(x, low, high ir.Value) ir.Value {
	return b.Op(ir.OpUMin, b.Op(ir.OpUMax, x, low), high)
}

// The functions below take I32 and F32 only.

// ISign is -1, 0 or 1.
func (b *Builder) ISign(x ir.Value) ir.Value { return b.IClamp(x, ir.Int(-1), ir.Int(1)) }

// FindSignedMSB is the number of the highest bit that differs from the sign, or -1.
func (b *Builder) FindSignedMSB(x ir.Value) ir.Value {
	return b.Op(ir.OpFindMSB, b.Op(ir.OpXor, x, b.Op(ir.OpIShr, x, ir.Int(31))))
}

// BitfieldExtract is OpUExtract or OpIExtract, but also for a field of all 32 bits.
func (b *Builder) BitfieldExtract(op ir.Op, x, offset, count ir.Value) ir.Value {
	whole := b.Op(ir.OpUGe, count, ir.Int(32))
	if whole == ir.True {
		return x
	}
	return b.Select(whole, x, b.Op(op, x, offset, count))
}

// BitfieldInsert replaces count bits of base, from offset up, by the low bits of insert.
func (b *Builder) BitfieldInsert(base, insert, offset, count ir.Value) ir.Value {
	ones := b.Op(ir.OpIAdd, b.Op(ir.OpShl, ir.Int(1), count), ir.Int(-1))
	mask := b.Op(ir.OpShl, b.Select(b.Op(ir.OpUGe, count, ir.Int(32)), ir.Int(-1), ones), offset)
	return b.Op(ir.OpOr, b.Op(ir.OpAnd, base, b.Op(ir.OpNot, mask)), b.Op(ir.OpAnd, b.Op(ir.OpShl, insert, offset), mask))
}

// AddCarry gives the wrapped sum, and 1 if it wrapped.
func (b *Builder) AddCarry(x, y ir.Value) (sum, carry ir.Value) {
	sum = b.Op(ir.OpIAdd, x, y)
	return sum, b.Select(b.Op(ir.OpULt, sum, x), ir.Int(1), ir.Int(0))
}

// SubBorrow gives the wrapped difference, and 1 if it wrapped.
func (b *Builder) SubBorrow(x, y ir.Value) (difference, borrow ir.Value) {
	return b.Op(ir.OpISub, x, y), b.Select(b.Op(ir.OpULt, x, y), ir.Int(1), ir.Int(0))
}

// PackUnorm packs two or four floats in [0, 1] into a word, the first lowest.
func (b *Builder) PackUnorm(x []ir.Value) ir.Value {
	fields, largest := b.Vector(len(x)), float32(int32(1)<<(32/len(x))-1)
	for i, v := range x {
		fields[i] = b.Op(ir.OpFToU, b.Op(ir.OpFRound, b.times(b.Op(ir.OpFSat, v), largest)))
	}
	return b.join(fields)
}

// PackSnorm packs two or four floats in [-1, 1].
func (b *Builder) PackSnorm(x []ir.Value) ir.Value {
	fields, mask := b.Vector(len(x)), int32(1)<<(32/len(x))-1
	for i, v := range x {
		v = b.Clamp(v, ir.Float(-1), ir.Float(1))
		fields[i] = b.Op(ir.OpFToI, b.Op(ir.OpFRound, b.times(v, float32(mask/2))))
		if i < len(x)-1 {
			fields[i] = b.Op(ir.OpAnd, fields[i], ir.Int(mask))
		}
	}
	return b.join(fields)
}

// PackHalf packs two floats as halves.
func (b *Builder) PackHalf(x []ir.Value) ir.Value { return b.join(b.Unary(ir.OpPackHalf, x)) }

func (b *Builder) join(fields []ir.Value) ir.Value {
	word := fields[0]
	for i := 1; i < len(fields); i++ {
		word = b.Op(ir.OpOr, word, b.Op(ir.OpShl, fields[i], ir.Int(int32(i*32/len(fields)))))
	}
	return word
}

// UnpackUnorm is the inverse of PackUnorm, for n floats.
func (b *Builder) UnpackUnorm(word ir.Value, n int) []ir.Value {
	x, width := b.Vector(n), int32(32/n)
	for i := range x {
		field := b.Op(ir.OpUExtract, word, ir.Int(int32(i)*width), ir.Int(width))
		x[i] = b.Op(ir.OpFDiv, b.Op(ir.OpUToF, field), ir.Float(float32(int32(1)<<width-1)))
	}
	return x
}

// UnpackSnorm is the inverse of PackSnorm, for n floats.
func (b *Builder) UnpackSnorm(word ir.Value, n int) []ir.Value {
	x, width := b.Vector(n), int32(32/n)
	for i := range x {
		field := b.Op(ir.OpIExtract, word, ir.Int(int32(i)*width), ir.Int(width))
		scaled := b.Op(ir.OpFDiv, b.Op(ir.OpIToF, field), ir.Float(float32(int32(1)<<(width-1)-1)))
		x[i] = b.Op(ir.OpFMax, scaled, ir.Float(-1))
	}
	return x
}

// UnpackHalf is the inverse of PackHalf.
func (b *Builder) UnpackHalf(word ir.Value) []ir.Value {
	return b.Vec(b.Op(ir.OpUnpackHalf, word), b.Op(ir.OpUnpackHalf, b.Op(ir.OpUShr, word, ir.Int(16))))
}
