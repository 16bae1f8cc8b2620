package sim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

var floats = arith.Mode{Flush: true}

func widen(half uint32) uint32 { return arith.FromHalf(arith.FlushHalf(half)) }

func narrow(x uint32, round isa.Rounding) uint32 {
	if round == isa.ToEven {
		return arith.FlushHalf(arith.ToHalf(x))
	}
	return arith.FlushHalf(arith.ToHalfTowardZero(x))
}

// indexed returns the number of a relative register, which must lie in its array.
func (w *wave) indexed(o isa.Operand, lane int) int {
	n, first, end := int(o.Value)+int(int16(w.regs[isa.A0][lane])), 0, 4*w.header.Registers
	if o.Kind == isa.RelConst {
		return n
	}
	if o.Half {
		end = min(2*end, isa.GeneralRegs)
	}
	if i, ok := slices.BinarySearchFunc(w.header.Arrays, w.pc, func(a isa.ArrayAccess, at int) int { return a.At - at }); ok {
		first, end = max(w.header.Arrays[i].First, 0), min(w.header.Arrays[i].First+w.header.Arrays[i].Len, end)
	}
	if n < first || n >= end {
		return isa.NoReg // what GLSL leaves undefined: reads give garbage, and writes are lost
	}
	return n
}

// fetch returns a source's bits, without modifiers. A const is narrowed as its reader's type says.
func (w *wave) fetch(o isa.Operand, isFloat bool, lane int) uint32 {
	n := int(o.Value)
	switch o.Kind {
	case isa.Imm:
		return uint32(n)
	case isa.TableImm:
		if o.Half {
			return uint32(isa.FloatTable[n].Half)
		}
		return isa.FloatTable[n].Full
	case isa.RelReg:
		if n = w.indexed(o, lane); n == isa.NoReg {
			return garbage
		}
	case isa.RelConst:
		n = w.indexed(o, lane)
	}
	switch {
	case o.Kind == isa.Reg || o.Kind == isa.RelReg:
		return w.get(n, o.Half, lane)
	case n < 0 || n >= 4*w.header.ConstVectors:
		return garbage
	case o.Half && isFloat:
		return narrow(w.consts[n], isa.ToEven)
	}
	return w.consts[n]
}

// stepped returns the source as repeat number step sees it.
func stepped(o isa.Operand, step int) isa.Operand {
	if o.Advance {
		o.Value += int32(step)
	}
	return o
}

func (w *wave) store(o isa.Operand, add int, values *row) {
	for lane := range w.enabled().each {
		n := int(o.Value) + add
		if o.Kind == isa.RelReg {
			n = w.indexed(o, lane)
		}
		if w.set(n, o.Half, lane, values[lane]); o.IsShared() {
			return
		}
	}
}

func (w *wave) move(in *isa.Instr) {
	var values [4]row
	count := [...]int{1 + int(in.Repeat), 2, 4, 4}[in.Op-isa.Mov]
	for k := range count {
		src := stepped(in.Src[0], k)
		switch in.Op {
		case isa.Swap, isa.Gather:
			src = in.Src[k]
		case isa.Scatter:
			src.Value += int32(k)
		}
		for lane := range w.enabled().each {
			values[k][lane] = w.convert(in, w.fetch(src, in.SrcType.IsFloat(), lane))
		}
	}
	for k := range count {
		if dst := in.Dst; k > 0 && (in.Op == isa.Swap || in.Op == isa.Scatter) {
			dst.Value = int32(in.MoreDsts[k-1])
			w.store(dst, 0, &values[k])
		} else {
			w.store(dst, k, &values[k])
		}
	}
}

var integerRanges = [...][2]int64{
	isa.U16: {0, math.MaxUint16}, isa.U32: {0, math.MaxUint32}, isa.S16: {math.MinInt16, math.MaxInt16}, isa.S32: {math.MinInt32, math.MaxInt32},
}

func (w *wave) convert(in *isa.Instr, x uint32) uint32 {
	from, to := in.SrcType, in.Type
	switch {
	case from == to && !in.Has(isa.Saturate):
		return x
	case from >= isa.U8 || to >= isa.U8 || in.Round > isa.ToEven || in.Has(isa.Saturate):
		w.unsupported("8-bit types, (sat) or directed rounding in a move")
		return 0
	}
	n := int64(x)
	switch from {
	case isa.F16:
		x = widen(x)
	case isa.U16:
		n = int64(uint16(x))
	case isa.S16:
		n = int64(int16(x))
	case isa.S32:
		n = int64(int32(x))
	}
	switch {
	case !from.IsFloat() && !to.IsFloat():
		return uint32(n)
	case !to.IsFloat():
		if in.Round == isa.ToEven {
			x = floats.Round(x)
		}
		return uint32(arith.ToRange(x, integerRanges[to][0], integerRanges[to][1]))
	case !from.IsFloat() && in.Round == isa.ToEven:
		x = arith.Bits(float32(n))
	case !from.IsFloat():
		x = arith.FromIntTowardZero(n)
	}
	if to == isa.F16 {
		return narrow(x, in.Round)
	}
	return x
}

// operand returns a source with its modifiers applied, extended to 32 bits.
func (w *wave) operand(op isa.Op, o isa.Operand, lane int) uint32 {
	x := w.fetch(o, op.Is(isa.Float), lane)
	switch {
	case op.Is(isa.Float):
		if o.Half {
			x = widen(x)
		}
		if o.Abs {
			x = arith.Abs(x)
		}
		if o.Neg {
			x = arith.Neg(x)
		}
		return x
	case op.Is(isa.Bitwise) && o.Neg:
		x, o.Neg = ^x, false
	}
	if o.Half && op.Is(isa.Signed) {
		x = arith.SignExtend(x, 16)
	} else if o.Half {
		x &= 0xffff
	}
	if (o.Abs && int32(x) < 0) != o.Neg {
		x = -x
	}
	return x
}

// arithmetic runs categories 2 to 4.
func (w *wave) arithmetic(in *isa.Instr) {
	var results row
	sources := int(isa.Opcodes[in.Op].Sources)
	for step := range 1 + int(in.Repeat) {
		srcs := [3]isa.Operand{stepped(in.Src[0], step), stepped(in.Src[1], step), stepped(in.Src[2], step)}
		for lane := range w.enabled().each {
			var x [3]uint32
			for k := range sources {
				x[k] = w.operand(in.Op, srcs[k], lane)
			}
			switch {
			case in.Op.Is(isa.Varying):
				results[lane] = w.varying(in, x[0], srcs[1], lane)
			case in.Op.Is(isa.Compares):
				results[lane] = arith.Bool(compare(in, x[0], x[1]))
			case in.Op.Is(isa.Float):
				results[lane] = w.float(in, x[0], x[1], x[2])
			default:
				results[lane] = w.integer(in, x[0], x[1], x[2])
			}
		}
		w.store(in.Dst, step, &results)
	}
}

func (w *wave) varying(in *isa.Instr, location uint32, pair isa.Operand, lane int) uint32 {
	if in.Op == isa.Flat {
		return w.interpolate(int(location), 0, 0, true, lane)
	}
	x := w.interpolate(int(location), w.component(pair, 0, lane), w.component(pair, 1, lane), false, lane)
	if in.Dst.Half {
		return narrow(x, isa.TowardZero)
	}
	return x
}

func (w *wave) interpolate(location int, i, j uint32, flat bool, lane int) uint32 {
	if location < 0 || location >= len(w.varyings) || !w.varyings[location].mapped || w.triangle == nil {
		return garbage
	}
	switch v := w.varyings[location]; {
	case v.slot == isa.PointCoordSlot:
		return arith.Bits(w.pixel(lane).PointCoord[v.component&1])
	case flat:
		return w.triangle.Varyings[device.Provoking][v.slot][v.component]
	default:
		return w.triangle.At(v.slot, v.component, arith.Float(i), arith.Float(j))
	}
}

func compare(in *isa.Instr, a, b uint32) bool {
	less, equal, greater := a < b, a == b, a > b
	switch in.Op {
	case isa.CmpF:
		less, equal, greater = floats.Lt(a, b), floats.Eq(a, b), floats.Gt(a, b)
	case isa.CmpS:
		less, greater = int32(a) < int32(b), int32(a) > int32(b)
	}
	return [...]bool{less, less || equal, greater, greater || equal, equal, !equal}[in.Cond]
}

var unaryFloat = [isa.OpCount]func(uint32) uint32{
	isa.SignF: floats.Sign, isa.AbsNegF: floats.Canonical, isa.FloorF: floats.Floor, isa.CeilF: floats.Ceil,
	isa.RoundEvenF: floats.Round, isa.TruncF: floats.Trunc,
	isa.RoundAwayF: func(a uint32) uint32 { return floats.Ceil(arith.Abs(a)) | a&arith.SignBit },
	isa.Rcp:        floats.Rcp, isa.Rsq: floats.Rsq, isa.Log2: floats.Log2, isa.Exp2: floats.Exp2, isa.Sin: floats.Sin,
	isa.Cos: floats.Cos, isa.Sqrt: floats.Sqrt, isa.HalfRsq: floats.Rsq, isa.HalfLog2: floats.Log2, isa.HalfExp2: floats.Exp2,
}

func (w *wave) float(in *isa.Instr, a, b, c uint32) (x uint32) {
	switch in.Op {
	case isa.AddF:
		x = floats.Add(a, b)
	case isa.MulF:
		x = floats.Mul(a, b)
	case isa.MinF:
		x = floats.Min(a, b)
	case isa.MaxF:
		x = floats.Max(a, b)
	case isa.MadF32:
		x = floats.Mad(a, b, c)
	case isa.MadF16:
		x = floats.Add(widen(narrow(floats.Mul(a, b), isa.ToEven)), c)
	case isa.SelF16, isa.SelF32:
		w.unsupported(in.Op.String())
	default:
		x = unaryFloat[in.Op](a)
	}
	if in.Has(isa.Saturate) {
		x = floats.Sat(x)
	}
	// The operation runs at its sources' width, and is then converted as cov would.
	switch half := in.Src[0].Half; {
	case half && in.Dst.Half:
		return narrow(x, isa.ToEven)
	case half:
		return widen(narrow(x, isa.ToEven))
	case in.Dst.Half:
		return narrow(x, isa.TowardZero)
	}
	return x
}

// integer takes sources that are extended as the operation's signedness says.
func (w *wave) integer(in *isa.Instr, a, b, c uint32) (x uint32) {
	width := uint32(32)
	if in.Src[0].Half {
		width = 16
	}
	switch in.Op {
	case isa.AddU, isa.AddS, isa.SubU, isa.SubS:
		x = addOrSubtract(in, a, b, width)
	case isa.MinU:
		x = min(a, b)
	case isa.MaxU:
		x = max(a, b)
	case isa.MinS:
		x = uint32(min(int32(a), int32(b)))
	case isa.MaxS:
		x = uint32(max(int32(a), int32(b)))
	case isa.AbsNegS:
		x = a
	case isa.MulU24, isa.MadU24:
		return (a&0xffffff)*(b&0xffffff) + c
	case isa.MulS24, isa.MadS24:
		return arith.SignExtend(a, 24)*arith.SignExtend(b, 24) + c
	case isa.MulLow:
		return (a & 0xffff) * (b & 0xffff)
	case isa.MadU16, isa.MadS16:
		x = a*b + c
	case isa.MadShM16:
		x = (a&0xffff)*(b>>16)<<16 + c
	case isa.SadS16, isa.SadS32:
		x = a + b + c
	case isa.SelB16, isa.SelB32:
		if x = c; b != 0 {
			x = a
		}
	case isa.MadShU16, isa.SelS16, isa.SelS32:
		w.unsupported(in.Op.String())
	default:
		x = logic(in.Op, a, b, c, width)
	}
	if in.Op.Is(isa.Signed) && !in.Op.Is(isa.Bitwise) {
		return arith.SignExtend(x, width)
	}
	return x << (32 - width) >> (32 - width)
}

func addOrSubtract(in *isa.Instr, a, b, width uint32) uint32 {
	x, y, low, high := int64(a), int64(b), int64(0), int64(1)<<width-1
	if in.Op.Is(isa.Signed) {
		x, y, low, high = int64(int32(a)), int64(int32(b)), -1<<(width-1), high>>1
	}
	if in.Op == isa.SubU || in.Op == isa.SubS {
		y = -y
	}
	switch {
	case in.Has(isa.EndInput):
		return uint32((x + y) >> 1)
	case in.Has(isa.Saturate):
		return uint32(min(max(x+y, low), high))
	}
	return uint32(x + y)
}

func logic(op isa.Op, a, b, c, width uint32) uint32 {
	count := b & (width - 1)
	switch op {
	case isa.AndB:
		return a & b
	case isa.OrB:
		return a | b
	case isa.XorB:
		return a ^ b
	case isa.NotB:
		return ^a
	case isa.ShlB:
		return a << count
	case isa.ShrB:
		return a >> count
	case isa.AshrB:
		return uint32(int32(a) >> count)
	case isa.GetBit:
		return a >> count & 1
	case isa.ReverseB:
		return bits.Reverse32(a) >> (32 - width)
	case isa.CountBits:
		return uint32(bits.OnesCount32(a))
	case isa.ClzS:
		a ^= uint32(int32(a) >> 31)
		fallthrough
	case isa.ClzB:
		return (width - uint32(bits.Len32(a))) | arith.Mask(a == 0)
	case isa.ShrMask:
		return b >> (a & (width - 1)) & c
	case isa.ShlMask:
		return b << (a & (width - 1)) & c
	case isa.ShrOr:
		return b>>(a&(width-1)) | c
	case isa.ShlOr:
		return b<<(a&(width-1)) | c
	}
	return a&b | c
}
