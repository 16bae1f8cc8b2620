package sim

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// result is a value and the flags that it would set.
type result struct {
	value uint32
	flags uint8
}

func flag(set bool, bit uint8) uint8 { return uint8(arith.Bool(set)) * bit }

func floatResult(value uint32, o isa.Options) result {
	if o.Has(isa.Saturate) {
		value = isa.Floats.Sat(value)
	}
	return result{value, flag(!isa.Floats.Gt(arith.Abs(value), 0), isa.FlagZero) | flag(!isa.Floats.Ge(value, 0), isa.FlagSign)}
}

// width is the size of an integer operation, in bits.
type width uint32

func (w width) cut(value uint32) uint32 { return value & (1<<uint64(w) - 1) }

func (w width) top(value uint32) bool { return value>>(w-1)&1 != 0 }

// number returns the low bits of a value as the integer that they stand for.
func (w width) number(value uint32, signed bool) int64 {
	if signed && w.top(value) {
		return int64(w.cut(value)) - 1<<w
	}
	return int64(w.cut(value))
}

func (w width) limits(signed bool) (low, high int64) {
	if signed {
		return -1 << (w - 1), 1<<(w-1) - 1
	}
	return 0, 1<<w - 1
}

func (w width) result(value uint32) result {
	return result{w.cut(value), flag(w.cut(value) == 0, isa.FlagZero) | flag(w.top(value), isa.FlagSign)}
}

func widthOf(o isa.Options) width { return 32 >> arith.Bool(o.Has(isa.Narrow)) }

func modify(value uint32, o, neg, abs isa.Options) uint32 {
	if o.Has(abs) {
		value = arith.Abs(value)
	}
	if o.Has(neg) {
		value = arith.Neg(value)
	}
	return value
}

// evaluate computes an operation that depends on nothing but its sources.
func evaluate(in *isa.Instr, a, b, x uint32, carry bool) result {
	o := in.Options
	switch {
	case in.Op >= isa.IAdd && in.Op <= isa.Mov2:
		return integer(in.Op, o, a, b, x, carry)
	case in.Op == isa.Select:
		if !isa.Floats.Ge(modify(x, o, isa.NegX, 0), 0) {
			a = b
		}
		return width(32).result(a)
	case in.Op >= isa.FAdd && in.Op <= isa.Ex2:
		return float(in.Op, o, modify(a, o, isa.NegA, isa.AbsA), modify(b, o, isa.NegB, isa.AbsB), modify(x, o, isa.NegX, 0))
	case in.Op >= isa.CvtIntToInt && in.Op <= isa.CvtFloatToFloat:
		return convert(in.Op, o, a)
	case in.Op == isa.MovToFlags:
		return result{flags: uint8(a & 15)}
	case in.Op == isa.ShlToAddress:
		return result{value: a << b}
	case in.Op == isa.StoreOutput:
		return result{value: x}
	case in.Op == isa.LoadConst:
		kind := o.Get(isa.Type)
		return result{value: uint32([4]width{8, 16, 16, 32}[kind].number(a, kind == isa.ConstS16))}
	}
	return result{value: a}
}

func integer(op isa.Op, o isa.Options, a, b, x uint32, carry bool) result {
	w, signed := widthOf(o), o.Has(isa.Signed)
	a, b = a^arith.Mask(o.Has(isa.NotA)), b^arith.Mask(o.Has(isa.NotB))
	left, right := w.number(a, signed), w.number(b, signed)
	switch op {
	case isa.IAdd:
		return add(w, o, a, x, carry)
	case isa.IMul16, isa.IMul24:
		return w.result(product(op, o, a, b))
	case isa.IMad16, isa.IMad24:
		return add(w, o, product(op, o, a, b), x, carry)
	case isa.Sad:
		return add(32, 0, uint32(max(left-right, right-left)), x, false)
	case isa.ISet:
		return w.result(compare(o, left < right, left == right, left > right))
	case isa.IMax:
		return w.result(uint32(max(left, right)))
	case isa.IMin:
		return w.result(uint32(min(left, right)))
	case isa.Shl, isa.Shr:
		return shift(w, op, left, w.cut(b))
	case isa.And:
		return w.result(a & b)
	case isa.Or:
		return w.result(a | b)
	case isa.Xor:
		return w.result(a ^ b)
	}
	return w.result(b)
}

func compare(o isa.Options, less, equal, greater bool) uint32 {
	outcome := flag(less, uint8(isa.Less)) | flag(equal, uint8(isa.Equal)) | flag(greater, uint8(isa.Greater))
	if outcome == 0 {
		outcome = uint8(isa.Unordered)
	}
	return arith.Mask(o.Get(isa.Compare)&uint32(outcome) != 0)
}

func add(w width, o isa.Options, a, x uint32, carry bool) result {
	switch o.Get(isa.Kind) {
	case isa.KindAdd:
		carry = false
	case isa.KindSub:
		x, carry = ^x, true
	case isa.KindSubReverse:
		a, carry = ^a, true
	}
	in := int64(arith.Bool(carry))
	exact := w.number(a, true) + w.number(x, true) + in
	low, high := w.limits(true)
	overflow := exact < low || exact > high
	if o.Has(isa.Saturate) {
		exact = min(max(exact, low), high)
	}
	r := w.result(uint32(exact))
	r.flags |= flag((w.number(a, false)+w.number(x, false)+in)>>w != 0, isa.FlagCarry) | flag(overflow, isa.FlagOverflow)
	return r
}

func product(op isa.Op, o isa.Options, a, b uint32) uint32 {
	w, signedB := width(24), o.Has(isa.Signed)
	switch op {
	case isa.IMul16:
		w, signedB = 16, o.Has(isa.SignedB)
	case isa.IMad16:
		w = 16
	}
	return uint32(w.number(a, o.Has(isa.Signed)) * w.number(b, signedB) >> (16 * o.Get(isa.High)))
}

func shift(w width, op isa.Op, value int64, count uint32) result {
	inside := count > 0 && count < uint32(w)
	count = min(count, uint32(w))
	r, carry := w.result(uint32(value>>count)), inside && value>>(count-1)&1 != 0
	if op == isa.Shl {
		r, carry = w.result(uint32(value<<count)), inside && value<<count>>w&1 != 0
	}
	r.flags |= flag(carry, isa.FlagCarry) | flag(count == 1 && w.top(r.value) != w.top(uint32(value)), isa.FlagOverflow)
	return r
}

func float(op isa.Op, o isa.Options, a, b, x uint32) result {
	m := isa.Floats
	var value uint32
	switch op {
	case isa.FAdd:
		if value = m.Add(a, x); o.Has(isa.Round) {
			value = sumTowardZero(value, exact(a), exact(x))
		}
	case isa.FMul:
		if value = m.Mul(a, b); o.Has(isa.Round) {
			value = round(value, exact(a)*exact(b), isa.RoundZero)
		}
	case isa.FMad:
		value = m.Mad(a, b, x)
	case isa.FSet:
		return width(32).result(compare(o, m.Lt(a, b), m.Eq(a, b), m.Gt(a, b)))
	case isa.FMax:
		value = m.Max(a, b)
	case isa.FMin:
		value = m.Min(a, b)
	case isa.Rcp:
		value = m.Rcp(a)
	case isa.Rsqrt:
		value = m.Rsq(a)
	case isa.Lg2:
		value = m.Log2(a)
	case isa.PreSin, isa.PreEx2:
		return result{value: toFixed(op, a)}
	case isa.Sin:
		value = m.SinTurns(m.Mul(fromFixed(a), arith.Bits(0.25)))
	case isa.Cos:
		value = m.CosTurns(m.Mul(fromFixed(a), arith.Bits(0.25)))
	case isa.Ex2:
		value = m.Exp2(fromFixed(a))
	}
	return floatResult(value, o)
}

func exact(a uint32) float64 { return float64(arith.Float(isa.Floats.Canonical(a))) }

// round turns the nearest float to an exact value into the one that the mode asks for.
func round(nearest uint32, value float64, mode uint32) uint32 {
	negative, excess := value < 0, math.Abs(exact(nearest))-math.Abs(value)
	outward := mode == isa.RoundUp && !negative || mode == isa.RoundDown && negative
	switch {
	case mode != isa.RoundNearest && !outward && excess > 0:
		nearest--
	case outward && excess < 0:
		nearest++
	}
	return isa.Floats.Canonical(nearest)
}

// sumTowardZero also notices an addend too small to show in a 64-bit sum.
func sumTowardZero(nearest uint32, a, b float64) uint32 {
	sum := a + b
	if a*b < 0 && (sum == a || sum == b) {
		sum = math.Nextafter(sum, 0)
	}
	return round(nearest, sum, isa.RoundZero)
}

// The fixed-point numbers of presin and preex2 are a sign and a magnitude with 23 fraction bits.
const (
	fixedOne      = 1 << 23
	fixedNaN      = 0x40000000
	fixedInfinity = 0x40800000
	twoOverPi     = 0xa2f983 / float64(1<<24)
)

func toFixed(op isa.Op, a uint32) uint32 {
	sign, magnitude := a&arith.SignBit, math.Abs(exact(a))
	switch {
	case arith.IsNaN(a):
		return sign | fixedNaN
	case math.IsInf(magnitude, 0), op == isa.PreEx2 && magnitude >= 128:
		return sign | fixedInfinity
	case op == isa.PreSin:
		magnitude = math.Mod(magnitude*twoOverPi, 4)
	}
	return sign | uint32(magnitude*fixedOne)
}

func fromFixed(a uint32) uint32 {
	switch magnitude := arith.Abs(a); {
	case magnitude >= fixedInfinity:
		return a&arith.SignBit | arith.Infinity
	case magnitude >= fixedNaN:
		return isa.Floats.NaN
	default:
		return a&arith.SignBit | arith.Bits(float32(magnitude)/fixedOne)
	}
}

func quadOp(kind, source, own uint32) result {
	m := isa.Floats
	return floatResult([4]uint32{m.Add(source, own), m.Sub(own, source), m.Sub(source, own), m.Add(own, 0)}[kind], 0)
}

func convert(op isa.Op, o isa.Options, a uint32) result {
	m, w, mode := isa.Floats, widthOf(o), o.Get(isa.Round)
	low, high := (w >> (o.Get(isa.ToByte) * uint32(w/16))).limits(o.Has(isa.Signed))
	if op == isa.CvtIntToInt || op == isa.CvtIntToFloat {
		kind := o.Get(isa.Type)
		n := [4]width{16, 32, 8, 8}[kind%4].number(a, kind >= isa.IntSigned)
		if o.Has(isa.AbsA) {
			n = max(n, -n)
		}
		if o.Has(isa.NegA) {
			n = -n
		}
		if op == isa.CvtIntToInt {
			return w.result(uint32(min(max(n, low), high)))
		}
		a = round(arith.Bits(float32(float64(n))), float64(n), mode)
	} else {
		if o.Has(isa.FromHalf) {
			a = arith.FromHalf(a & 0xffff)
		}
		a = m.Canonical(modify(a, o, isa.NegA, isa.AbsA))
	}
	if op == isa.CvtFloatToInt || o.Has(isa.Whole) {
		a = [4]func(uint32) uint32{m.Round, m.Floor, m.Ceil, m.Trunc}[mode](a)
	}
	if op == isa.CvtFloatToInt {
		return w.result(uint32(arith.ToRange(a, low, high)))
	}
	r := floatResult(a, o)
	if o.Has(isa.Narrow) {
		r.value = toHalf(r.value, mode)
	}
	return r
}

func toHalf(a, mode uint32) uint32 {
	if mode == isa.RoundNearest {
		return arith.ToHalf(a)
	}
	half := arith.ToHalfTowardZero(a)
	if outward := mode != isa.RoundZero && (mode == isa.RoundDown) == (a&arith.SignBit != 0); outward && !arith.IsNaN(a) && arith.FromHalf(half) != a {
		half++
	}
	return half
}
