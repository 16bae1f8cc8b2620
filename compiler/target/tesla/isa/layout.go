package isa

import "math/bits"

// An instruction is a uint64 here, with its second word in the high half.
const hi = 32

// place is one way to encode an operand.
type place struct {
	file         File
	mask, match  uint64 // the bits that select it
	at, width    uint8
	bankAt, bank uint8 // position and width of the bank number
	unit         uint8 // bytes that the field counts in; 0 for the operand's own size
}

func (p place) when(bit uint8, set bool) place {
	p.mask |= 1 << bit
	if set {
		p.match |= 1 << bit
	}
	return p
}

func field(file File, at, width, unit uint8) place {
	return place{file: file, at: at, width: width, unit: unit}
}

func register(at, width uint8) place { return field(Register, at, width, 1) }

func (p place) banked(at, width uint8) place {
	p.bankAt, p.bank = at, width
	return p
}

// The places of operands. The first that matches is the one that is decoded.
var (
	longD = []place{
		register(2, 7).when(hi+3, false),
		{file: None, mask: 127<<2 | 1<<(hi+3), match: 127<<2 | 1<<(hi+3)},
		field(Output, 2, 7, 4).when(hi+3, true),
	}
	longA = []place{
		register(9, 7).when(hi+21, false),
		field(Attribute, 9, 7, 4).when(hi+21, true),
		field(Shared, 9, 5, 0).banked(14, 2).when(hi+21, true),
	}
	longB  = []place{register(16, 7).when(23, false), field(Constant, 16, 7, 0).banked(hi+22, 4).when(23, true)}
	longX  = []place{register(hi+14, 7).when(24, false), field(Constant, hi+14, 7, 0).banked(hi+22, 4).when(24, true)}
	countB = []place{longB[0].when(hi+20, false), longB[1].when(hi+20, false), field(Literal, 16, 7, 1).when(hi+20, true)}
	plainD = []place{register(2, 7)}
	plainA = []place{register(9, 7)}
	plainX = []place{register(hi+14, 7)}
	addrD  = []place{field(Address, 2, 3, 1)}
	localA = []place{field(Local, 9, 16, 1)}
	spaceA = []place{field(Global, 9, 7, 1).banked(16, 4)}

	shortD = []place{register(2, 6)}
	shortA = []place{register(9, 6).when(24, false), field(Attribute, 9, 6, 4).when(24, true)}
	shortB = []place{register(16, 6).when(23, false), field(Constant, 16, 5, 0).banked(21, 1).when(23, true)}
	lowA   = []place{register(9, 6)}

	// These two are split over both words, which spread and gather see to.
	literal = []place{field(Literal, 16, literalWidth, 1)}
	target  = []place{field(Literal, 11, targetWidth, 4)}
)

const (
	literalWidth = 32
	targetWidth  = 22
)

// spread puts a field's value at its place in an instruction.
func (p *place) spread(v uint64) uint64 {
	switch p.width {
	case literalWidth:
		return v&63<<16 | v>>6<<(hi+2)
	case targetWidth:
		return v&0xffff<<11 | v>>16<<(hi+14)
	}
	return v << p.at
}

// gather undoes spread.
func (p *place) gather(code uint64) uint64 {
	switch p.width {
	case literalWidth:
		return code>>16&63 | code>>(hi+2)&(1<<26-1)<<6
	case targetWidth:
		return code>>11&0xffff | code>>(hi+14)&63<<16
	}
	return code >> p.at & (1<<p.width - 1)
}

// option puts adjacent bits of Options at a position.
type option struct {
	field    Options
	at       uint8
	inverted bool
}

func opt(field Options, at uint8) option { return option{field: field, at: at} }

// part returns some bits of a field.
func part(field Options, first, count int) Options {
	return (1<<count - 1) << (bits.TrailingZeros64(uint64(field)) + first)
}

// layout is one encoding of an operation.
type layout struct {
	op      Op
	form    Form
	fixed   uint64 // every bit outside the fields
	slots   [slotCount][]place
	options []option
	implied Options // what the fixed bits stand for

	free      Options // the union of options
	fieldBits uint64  // where those lie
	indexed   bool    // has an $a field
}

// postIncrements reports whether bit 25 has its usual meaning.
func (l *layout) postIncrements() bool { return l.indexed && (l.op != Interp || l.form != Short) }

type slots = [slotCount][]place

func long(op Op, code, sub uint64, s slots, options ...option) layout {
	return layout{op: op, form: Long, fixed: 1 | code<<28 | sub<<(hi+29), slots: s, options: options}
}

func short(op Op, code uint64, s slots, options ...option) layout {
	return layout{op: op, form: Short, fixed: code << 28, slots: s, options: options}
}

func immediate(op Op, code uint64, s slots, options ...option) layout {
	return layout{op: op, form: Immediate, fixed: 1 | 3<<hi | code<<28, slots: s, options: options}
}

func control(op Op, code uint64, a []place) layout {
	return layout{op: op, form: Control, fixed: 3 | code<<28, slots: slots{A: a}}
}

func (l layout) with(fixed uint64, implied Options) layout {
	l.fixed |= fixed
	l.implied |= implied
	return l
}

// The modifier bits, under the letters that the layouts below know them by.
const (
	bitP = 8
	bitQ = 15
	bitR = 22
	bitM = hi + 26
	bitN = hi + 27
)

func longLayouts() []layout {
	wide := option{Narrow, bitM, true}
	lanes := option{SkipLanes, hi + 14, true}
	signed, size := opt(Signed, bitN), opt(Type, hi+21)
	negA, absA, negB, absB := opt(NegA, bitM), opt(AbsA, hi+20), opt(NegB, bitN), opt(AbsB, hi+19)
	cvtNeg, rounding := opt(NegA, hi+29), opt(Round, hi+17)
	intType, floatType := opt(Type, hi+14), option{FromHalf, hi + 14, true}
	da, dab := slots{longD, longA}, slots{longD, longA, longB}
	dax, dabx := slots{D: longD, A: longA, X: longX}, slots{longD, longA, longB, longX}
	special := slots{longD, plainA}
	constType := opt(part(Type, 0, 2), hi+14)
	list := []layout{
		long(LoadAttribute, 0, 0, slots{longD, longA[1:2]}, lanes).with(1<<bitM, 0),
		long(MovFromFlags, 0, 1, slots{plainD}),
		long(MovFromAddress, 0, 2, slots{plainD}),
		long(StoreOutput, 0, 4, slots{D: {field(Output, 9, 14, 4)}, X: plainX}).with(3<<(hi+22), 0),
		long(MovToFlags, 0, 5, slots{A: longA}),
		long(ShlToAddress, 0, 6, slots{addrD, longA, {field(Literal, 16, 4, 1)}}),
		long(Mov, 1, 0, da, wide, lanes),
		long(LoadConst, 1, 1, slots{longD, {field(Constant, 9, 16, 0).banked(hi+22, 4)}}, wide, constType),
		long(IAdd, 2, 0, dax, wide, opt(Saturate, bitN), opt(part(Kind, 0, 1), 22), opt(part(Kind, 1, 1), 28)),
		long(ISet, 3, 3, dab, wide, signed, opt(part(Compare, 0, 3), hi+14)),
		long(IMax, 3, 4, dab, wide, signed),
		long(IMin, 3, 5, dab, wide, signed),
		long(Shl, 3, 6, slots{longD, longA, countB}, wide),
		long(Shr, 3, 7, slots{longD, longA, countB}, wide, signed),
		long(IMul16, 4, 0, dab, opt(Signed, hi+15), opt(SignedB, hi+14)),
		long(IMul24, 4, 0, dab, opt(Signed, hi+15), opt(High, hi+14)).with(1<<(hi+16), 0),
		long(Sad, 5, 0, dabx, wide, signed),
		long(Interp, 8, 0, slots{plainD, {plainA[0].when(hi+17, true), place{}.when(hi+17, false)}, {field(Varying, 16, 8, 4)}},
			negA, opt(Centroid, hi+16), opt(Flat, hi+18)),
		long(Rcp, 9, 0, special, negA, absA),
		long(Rsqrt, 9, 2, special, negA, absA),
		long(Lg2, 9, 3, special, negA, absA),
		long(Sin, 9, 4, special),
		long(Cos, 9, 5, special),
		long(Ex2, 9, 6, special, opt(Saturate, bitN)),
		long(CvtIntToInt, 10, 0, da, wide, cvtNeg, absA, intType, signed, opt(ToByte, hi+19)),
		long(CvtIntToFloat, 10, 2, da, wide, cvtNeg, absA, intType, rounding, opt(Saturate, hi+19)),
		long(CvtFloatToInt, 10, 4, da, wide, cvtNeg, absA, floatType, rounding, signed),
		long(CvtFloatToFloat, 10, 6, da, wide, cvtNeg, absA, floatType, rounding, opt(Whole, bitN), opt(Saturate, hi+19)),
		long(FAdd, 11, 0, dax, opt(Saturate, hi+29), negA, opt(NegX, bitN), opt(Round, 16)),
		long(FSet, 11, 3, dab, negA, absA, negB, absB, opt(Compare, hi+14)),
		long(FMax, 11, 4, dab, negA, absA, negB, absB),
		long(FMin, 11, 5, dab, negA, absA, negB, absB),
		long(PreSin, 11, 6, da, negA, absA),
		long(PreEx2, 11, 6, da, negA, absA).with(1<<(hi+14), 0),
		long(FMul, 12, 0, dab, negA, negB, opt(Saturate, hi+20), opt(Round, hi+14)),
		long(Select, 12, 2, dabx, opt(NegX, hi+29)),
		long(QuadOp, 12, 4, slots{D: longD, A: plainA, X: plainX}, opt(QuadLane, 16), opt(part(QuadOps, 0, 2), hi+26),
			opt(part(QuadOps, 2, 2), hi+24), opt(part(QuadOps, 4, 2), hi+22), opt(part(QuadOps, 6, 2), 20)),
		long(AddToAddress, 13, 1, slots{D: addrD, B: {field(Literal, 9, 16, 1)}}),
		long(LoadLocal, 13, 2, slots{plainD, localA}, size),
		long(StoreLocal, 13, 3, slots{plainD, localA}, size),
		long(FMad, 14, 0, dabx, opt(Saturate, hi+29), negA, opt(NegX, bitN)),
		long(Nop, 15, 7, slots{}),

		long(LoadShared, 1, 2, slots{plainD, {field(Shared, 9, 14, 0)}}, wide, constType, opt(Lock, hi+23)),
		long(StoreShared, 0, 7, slots{A: {field(Shared, 9, 14, 0)}, X: plainX}, opt(Lock, hi+23)).with(1<<bitM|1<<(hi+21), Type.Of(ConstB32)),
		long(LoadGlobal, 13, 4, slots{plainD, spaceA}, size),
		long(StoreGlobal, 13, 5, slots{plainD, spaceA}, size),
		long(Reduce, 13, 6, slots{plainD, spaceA}, size, opt(Atomic, hi+2)),
		long(AtomicGlobal, 13, 7, slots{plainD, {field(Global, 9, 7, 1).banked(23, 4)}, {register(16, 7)}, plainX}, size, opt(Atomic, hi+2)),
	}
	for k, op := range []Op{And, Or, Xor, Mov2} {
		list = append(list, long(op, 13, 0, dab, wide, opt(NotA, hi+16), opt(NotB, hi+17)).with(uint64(k)<<(hi+14), 0))
	}
	for k, implied := range []Options{0, Signed, Signed | Saturate, 0, Signed, Signed | Saturate, High, High | Signed, High | Signed | Saturate} {
		list = append(list, long(madOp(k), 6+uint64(k/8), uint64(k%8), dabx, opt(Kind, bitM)).with(0, implied))
	}
	for k, op := range []Op{TexAuto, TexBias, TexLod, TexSize, TexFetch} {
		list = append(list, long(op, 15, uint64(k%4), slots{D: plainD, B: {field(Texture, 9, 8, 1)}, X: {field(Sampler, 17, 5, 1)}},
			opt(LastArg, 22), opt(part(Mask, 0, 2), 25), opt(part(Mask, 2, 2), hi+14), opt(Cube, 27), opt(Live, hi+2), opt(Deriv, hi+3),
			opt(part(Offsets, 0, 4), hi+24), opt(part(Offsets, 4, 4), hi+20), opt(part(Offsets, 8, 4), hi+16)).with(uint64(k/4)<<24, 0))
	}
	return list
}

func madOp(variant int) Op {
	if variant < 3 {
		return IMad16
	}
	return IMad24
}

// compactLayouts lists the short and immediate forms, which differ in their sources alone.
func compactLayouts() []layout {
	wide, saturate := option{Narrow, bitQ, true}, opt(Saturate, bitP)
	kindLow, kindHigh := opt(part(Kind, 0, 1), bitR), opt(part(Kind, 1, 1), 28)
	list := []layout{
		short(Mov, 1, slots{shortD, shortA}, wide),
		immediate(Mov, 1, slots{plainD, literal}, wide),
		short(Interp, 8, slots{shortD, {lowA[0].when(25, true), place{}.when(25, false)}, {field(Varying, 16, 8, 4)}}, opt(Centroid, 24), opt(Flat, bitP)),
		short(Rcp, 9, slots{shortD, lowA}, opt(AbsA, bitQ), opt(NegA, bitR)),
	}
	for _, form := range []struct {
		row  func(Op, uint64, slots, ...option) layout
		a, b []place
	}{{short, shortA, shortB}, {immediate, lowA, literal}} {
		dab, dax, dabd := slots{shortD, form.a, form.b}, slots{D: shortD, A: form.a, X: form.b}, slots{shortD, form.a, form.b, shortD}
		list = append(list,
			form.row(IAdd, 2, dax, saturate, wide, kindLow, kindHigh),
			form.row(IMul16, 4, dab, opt(SignedB, bitP), opt(Signed, bitQ)),
			form.row(IMul24, 4, dab, opt(High, bitP), opt(Signed, bitQ)).with(1<<bitR, 0),
			form.row(FAdd, 11, dax, saturate, opt(NegA, bitQ), opt(NegX, bitR)),
			form.row(FMul, 12, dab, saturate, opt(NegA, bitQ), opt(NegB, bitR)),
			form.row(FMad, 14, dabd, saturate, opt(NegA, bitQ), opt(NegX, bitR)),
		)
		for k, implied := range []Options{0, Signed, Signed | Saturate, 0} {
			list = append(list, form.row(madOp(k), 6, dabd, kindLow, kindHigh).with(twoBits(k), implied))
		}
	}
	for k, op := range []Op{And, Or, Xor, Mov2} {
		list = append(list, immediate(op, 13, slots{shortD, lowA, literal}, opt(NotA, bitR)).with(twoBits(k), 0))
	}
	return list
}

// twoBits spreads a number below 4 over the bits p and q.
func twoBits(k int) uint64 { return uint64(k&1)<<bitP | uint64(k>>1)<<bitQ }

func controlLayouts() []layout {
	return []layout{
		control(Discard, 0, nil), control(Branch, 1, target), control(Call, 2, target), control(Return, 3, nil),
		control(BreakAddr, 4, target), control(Break, 5, nil), control(QuadOn, 6, nil), control(QuadPop, 7, nil),
		control(Barrier, 8, nil).with(3<<25|1<<(hi+14), 0), control(JoinAt, 10, target),
	}
}

// The layouts, by operation for the encoder and by opcode for the decoder.
var layoutsOf, layoutsAt = indexLayouts(longLayouts(), compactLayouts(), controlLayouts())

func indexLayouts(lists ...[]layout) (byOp [OpCount][formCount][]*layout, byCode [formCount][16][]*layout) {
	for _, list := range lists {
		for i := range list {
			l := &list[i]
			for _, o := range l.options {
				l.free |= o.field
				l.fieldBits |= uint64(o.field.Get(o.field)) << o.at
			}
			l.indexed = l.op == MovFromAddress || l.op == AddToAddress
			for _, slot := range l.slots {
				for _, p := range slot {
					l.indexed = l.indexed || p.file >= Attribute
				}
			}
			byOp[l.op][l.form] = append(byOp[l.op][l.form], l)
			code := l.fixed >> 28 & 15
			byCode[l.form][code] = append(byCode[l.form][code], l)
			if l.fieldBits&(1<<28) != 0 {
				byCode[l.form][code|1] = append(byCode[l.form][code|1], l)
			}
		}
	}
	return byOp, byCode
}
