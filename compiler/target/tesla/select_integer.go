package tesla

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

func (s *selector) integer(op ir.Op, a, b ir.Value) machine.Operand {
	switch op {
	case ir.OpIMul:
		return s.multiply(a, b)
	case ir.OpShl:
		return s.shift(opShl, a, b)
	case ir.OpIShr:
		return s.shift(opIShr, a, b)
	case ir.OpUShr:
		return s.shift(opUShr, a, b)
	}
	var minus machine.Mods
	if op == ir.OpISub {
		minus = machine.Neg
	}
	if mad, x, y := s.fusable(b); mad != machine.OpInvalid {
		return s.compute(mad, x.With(minus), y, s.register(a))
	}
	if mad, x, y := s.fusable(a); mad != machine.OpInvalid {
		return s.compute(mad, x, y, s.register(b).With(minus))
	}
	return s.compute(opIAdd, s.register(a), s.register(b).With(minus))
}

// shift masks the count unless it is known to be small: the chip does not wrap it.
func (s *selector) shift(op machine.Op, a, count ir.Value) machine.Operand {
	switch {
	case !count.IsInstr():
		return s.compute(op, s.register(a), machine.Imm(count.Bits()&31))
	case s.ranges.Of(count).Within(0, 31):
		return s.compute(op, s.register(a), s.register(count))
	}
	return s.compute(op, s.register(a), s.compute(opAnd, s.register(count), s.constant(31)))
}

// fusable returns the multiply-add that can take over a product which nothing else reads.
func (s *selector) fusable(v ir.Value) (mad machine.Op, x, y machine.Operand) {
	if s.IR.Op(v) != ir.OpIMul || s.Uses[v.Index()] > 1 {
		return machine.OpInvalid, x, y
	}
	mul, x, y := s.narrowProduct(s.IR.Arg(v, 0), s.IR.Arg(v, 1))
	if mul == machine.OpInvalid {
		return mul, x, y
	}
	return mul + 1, x, y
}

// narrowProduct returns the one multiply that is exact for these factors, if there is one.
func (s *selector) narrowProduct(a, b ir.Value) (mul machine.Op, x, y machine.Operand) {
	both := func(low, high float64) bool {
		return s.ranges.Of(a).Within(low, high) && s.ranges.Of(b).Within(low, high)
	}
	switch {
	case both(0, 1<<16-1) && (s.wholeOf(a) != a || s.wholeOf(b) != b):
		return opMul16, s.half(a), s.half(b)
	case both(0, 1<<24-1):
		return opUMul24, s.register(a), s.register(b)
	case both(-1<<23, 1<<23-1):
		return opIMul24, s.register(a), s.register(b)
	}
	return machine.OpInvalid, x, y
}

// wholeOf returns the word that v is the low or the high half of, or else v.
func (s *selector) wholeOf(v ir.Value) ir.Value {
	if op := s.IR.Op(v); op == ir.OpAnd && s.IR.Arg(v, 1) == ir.Int(0xffff) || op == ir.OpUShr && s.IR.Arg(v, 1) == ir.Int(16) {
		return s.IR.Arg(v, 0)
	}
	return v
}

// half returns the half register that holds the low 16 bits of v.
func (s *selector) half(v ir.Value) machine.Operand {
	whole := s.wholeOf(v)
	if whole != v && s.IR.Op(v) == ir.OpUShr {
		return s.register(whole).With(modHigh)
	}
	return s.register(whole).With(modLow)
}

// multiply builds a 32-bit product, which the chip lacks, from as few narrow ones as the factors allow:
//
//	a * b = ((a.hi * b.lo + a.lo * b.hi) << 16) + a.lo * b.lo
func (s *selector) multiply(a, b ir.Value) machine.Operand {
	if mul, x, y := s.narrowProduct(a, b); mul != machine.OpInvalid {
		return s.compute(mul, x, y)
	}
	if a.IsConst() || s.ranges.Of(a).Within(0, 1<<16-1) {
		a, b = b, a
	}
	x := s.register(a)
	if b.IsConst() {
		if product, ok := s.shiftsAndAdd(x, b.Bits()); ok {
			return product
		}
	}
	y := s.register(b)
	cross := s.compute(opMul16, x.With(modHigh), y.With(modLow))
	if !s.ranges.Of(b).Within(0, 1<<16-1) {
		cross = s.compute(opMad16, x.With(modLow), y.With(modHigh), cross)
	}
	return s.compute(opMad16, x.With(modLow), y.With(modLow), s.compute(opShl, cross, machine.Imm(16)))
}

// shiftsAndAdd multiplies by a power of two, or by one more or less, of either sign.
func (s *selector) shiftsAndAdd(x machine.Operand, factor uint32) (product machine.Operand, ok bool) {
	for _, form := range [...]struct {
		power  uint32
		sign   machine.Mods
		addend machine.Operand
	}{{factor, 0, zero}, {factor - 1, 0, x}, {factor + 1, 0, x.Negated()}, {-factor, machine.Neg, zero}, {1 - factor, machine.Neg, x}} {
		if bits.OnesCount32(form.power) == 1 {
			product = s.compute(opShl, x, machine.Imm(uint32(bits.TrailingZeros32(form.power))))
			if form.power != factor {
				product = s.compute(opIAdd, product.With(form.sign), form.addend)
			}
			return product, true
		}
	}
	return product, false
}
