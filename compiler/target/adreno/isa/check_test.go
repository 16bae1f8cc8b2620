package isa

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func r(n int32) Operand   { return Operand{Kind: Reg, Value: n} }
func hr(n int32) Operand  { return Operand{Kind: Reg, Value: n, Half: true} }
func c(n int32) Operand   { return Operand{Kind: Const, Value: n} }
func imm(n int32) Operand { return Operand{Kind: Imm, Value: n} }
func rel(n int32) Operand { return Operand{Kind: RelReg, Value: n} }

func op(op Op, dst Operand, srcs ...Operand) Instr {
	in := Instr{Op: op, Dst: dst, Type: U32, SrcType: U32, Count: 1, Mask: 1}
	copy(in.Src[:], srcs)
	return in
}

func (in Instr) with(f Flags) Instr    { in.Flags |= f; return in }
func (in Instr) times(n uint8) Instr   { in.Repeat = n - 1; return in }
func (in Instr) offset(n int32) Instr  { in.Offset = n; return in }
func idle(n uint8) Instr               { return Instr{}.times(n) }
func flow(o Op, srcs ...Operand) Instr { return op(o, Operand{}, srcs...) }
func add(dst, src Operand) Instr       { return op(AddF, dst, src, src) }
func code(instrs ...Instr) []Instr     { return append(instrs, Instr{Op: End}) }
func advancing(o Operand) Operand      { o.Advance = true; return o }
func negated(o Operand) Operand        { o.Neg = true; return o }

var (
	sam     = op(Sam, r(0), r(8))
	setP0   = op(CmpU, r(P0), r(8), r(9))
	mova    = Instr{Op: Mov, Type: S16, SrcType: S16, Dst: hr(A0), Src: [4]Operand{hr(16)}}
	stp     = flow(StorePrivate, r(8), r(9))
	bary    = op(Bary, r(4), imm(0), r(0))
	toShare = op(Mov, r(FirstShared), r(8))
)

func preamble(body ...Instr) []Instr {
	n := int32(len(body))
	return code(slices.Concat([]Instr{flow(PreambleStart).offset(n + 3), flow(GetOne).offset(n + 2)}, body,
		[]Instr{flow(PreambleEnd).with(SS | SY), Instr{}.with(JoinPoint)})...)
}

// Each case is a program that breaks a rule, beside the nearest one that does not.
// Rules 1, 9 and 17 only say how others count, so those report them.
var ruleCases = []struct {
	rule, reportedAs int
	bad, good        []Instr
	header           func(*Header)
}{
	{1, 2, code(add(r(0), r(8)), op(Rcp, r(4), r(9)), idle(2), add(r(1), r(0))), code(add(r(0), r(8)), add(r(4), r(9)), idle(2), add(r(1), r(0))), nil},
	{2, 2, code(add(r(0), r(8)), idle(2), add(r(1), r(0))), code(add(r(0), r(8)), idle(3), add(r(1), r(0))), nil},
	{2, 2, code(add(r(0), r(0)), flow(Br, r(P0)).offset(-1)), code(add(r(0), r(0)), idle(3), flow(Br, r(P0)).offset(-2)), nil},
	{3, 3, code(add(r(8), r(1)), idle(5), sam), code(add(r(8), r(1)), idle(6), sam), nil},
	{4, 4, code(add(r(0), r(8)), idle(5), add(hr(9), hr(1))), code(add(r(0), r(8)), idle(6), add(hr(9), hr(1))), nil},
	{5, 5, code(add(r(0), r(8)), op(MadF32, r(1), r(8), r(8), r(0))), code(add(r(0), r(8)), idle(1), op(MadF32, r(1), r(8), r(8), r(0))), nil},
	{6, 6, code(add(r(1), advancing(r(0))).times(2)), code(add(r(0), advancing(r(0))).times(2)), nil},
	{6, 6, code(add(r(1), r(8)), idle(1), add(r(4), advancing(r(0))).times(2)), code(add(r(1), r(8)), idle(2), add(r(4), advancing(r(0))).times(2)), nil},
	{7, 7, code(add(r(1), r(8)), idle(1), bary.times(2)), code(add(r(1), r(8)), idle(2), bary.times(2)), nil},
	{8, 8, code(setP0, idle(5), flow(Kill, r(P0))), code(setP0, idle(6), flow(Kill, r(P0))), nil},
	{8, 8, code(mova, idle(5), op(Mov, r(9), rel(0)).with(LastRelative)), code(mova, idle(6), op(Mov, r(9), rel(0)).with(LastRelative)), nil},
	{9, 2, code(add(r(0), r(9)), op(Rcp, r(1), r(8)), add(r(2), r(0)).with(SS)), code(add(r(0), r(9)), op(Rcp, r(0), r(8)), add(r(2), r(0)).with(SS)), nil},
	{10, 10, code(op(Rcp, r(0), r(8)), add(hr(1), hr(20))), code(op(Rcp, r(0), r(8)), add(hr(1), hr(20)).with(SS)), nil},
	{10, 10, code(toShare, op(Mov, r(0), r(FirstShared))), code(toShare, op(Mov, r(0), r(FirstShared)).with(SS)), nil},
	{11, 11, code(sam, add(r(1), r(0)).with(SS)), code(sam, add(r(1), r(0)).with(SY)), nil},
	{11, 11, code(bary, add(r(5), r(2))), code(bary, add(r(5), r(2)).with(SY)), prefetching(1)},
	{12, 12, code(sam, add(r(9), r(1))), code(sam, add(r(9), r(1)).with(SS)), nil},
	{13, 13, code(stp, add(r(9), r(1)).with(SY)), code(sam, add(r(9), r(1)).with(SY)), nil},
	{14, 14, code(sam.with(SS)), code(Instr{}.with(SS), sam), nil},
	{15, 15, code(sam), []Instr{sam, flow(End).with(SY)}, func(h *Header) { h.Outputs = []Port{{Regs: Regs{Mask: 1}}} }},
	{16, 16, code(flow(Barrier), add(r(0), r(8)).with(SS)), code(flow(Barrier), Instr{}.with(SY), add(r(0), r(8)).with(SS)), nil},
	{16, 16, preamble(flow(StoreConst, r(8)), op(Mov, r(9), c(0))), preamble(flow(StoreConst, r(8)), op(Mov, r(9), c(0)).with(SS)), nil},
	{
		17, 11, code(flow(PredTrue), sam, flow(PredFalse), flow(PredEnd), add(r(0), r(1))),
		code(flow(PredTrue), sam, flow(PredFalse), add(r(0), r(1)), flow(PredEnd)), nil,
	},
	{18, 18, code(mova, idle(6), op(Mov, rel(0), rel(1)).with(LastRelative)), code(mova, idle(6), op(Mov, rel(0), r(9)).with(LastRelative)), nil},
	{19, 19, code(op(AddU, r(0), c(0), c(1))), code(op(AddU, r(0), c(0), imm(1))), nil},
	{20, 20, code(op(AddU, r(0), r(0), imm(512))), code(op(AddU, r(0), r(0), imm(511))), nil},
	{21, 21, code(op(MadF32, r(0), r(8), c(0), r(8))), code(op(MadF32, r(0), c(1), r(8), c(0))), nil},
	{22, 22, code(op(Rcp, r(0), r(8)).times(2)), code(op(Rsq, r(0), r(8)).times(2)), nil},
	{23, 23, code(op(Sam, r(0), r(FirstShared))), code(sam), nil},
	{24, 24, code(op(AddU, r(0), negated(r(8)), r(8))), code(op(AddF, r(0), negated(r(8)), r(8))), nil},
	{25, 25, code(op(AddF, r(0), hr(8), r(8))), code(op(AddF, r(0), hr(8), hr(8))), nil},
	{26, 26, code(idle(7)), code(idle(6)), nil},
	{27, 27, code(op(AddU, r(P0), r(8), r(8))), code(op(AndB, r(P0), r(8), r(8))), nil},
	{28, 28, code(mova, idle(6), op(Mov, r(9), rel(0))), code(mova, idle(6), op(Mov, r(9), rel(0)).with(LastRelative)), nil},
	{
		29, 29, code(mova, idle(6), add(r(3), r(9)), op(Mov, r(9), rel(0)).with(LastRelative)),
		code(mova, idle(6), add(r(4), r(9)), op(Mov, r(9), rel(0)).with(LastRelative)),
		func(h *Header) { h.Arrays = []ArrayAccess{{At: 3, First: 0, Len: 4}} },
	},
	{30, 30, code(add(r(16), r(0))), code(add(r(15), r(0))), nil},
	{30, 30, code(op(Mov, r(0), c(16))), code(op(Mov, r(0), c(15))), nil},
	{31, 31, code(Instr{Op: Mov, Type: F32, SrcType: U32, Dst: r(FirstShared), Src: [4]Operand{r(0)}}), code(toShare), nil},
	{32, 32, code(stp.offset(4096)), code(stp.offset(4092)), nil},
	{32, 32, code(stp.offset(2)), code(stp.offset(4)), nil},
	{33, 33, code(flow(StoreConst, r(8))), preamble(flow(StoreConst, r(8))), nil},
	{33, 33, preamble(add(r(1), r(8))), preamble(add(r(2), r(8))), func(h *Header) { h.System = []SystemPort{{Perspective, Regs{Mask: 3}}} }},
	{34, 34, code(bary.with(EndInput), bary), code(bary, bary.with(EndInput)), nil},
	{35, 35, code(), code(bary), prefetching(1)},
	{36, 36, code(flow(GetOne).offset(1), Instr{}), code(flow(GetOne).offset(1), Instr{}.with(JoinPoint)), nil},
	{37, 37, code(flow(PredTrue), flow(Kill, r(P0)), flow(PredEnd)), code(flow(PredTrue), flow(PredEnd), flow(Kill, r(P0))), nil},
	{37, 37, code(flow(PredTrue), setP0, idle(6), flow(PredFalse), flow(PredEnd)), code(flow(PredTrue), flow(PredFalse), setP0, flow(PredEnd)), nil},
	{38, 38, code(Instr{}.with(EndQuad), add(r(8), r(1)), idle(6), sam), code(add(r(8), r(1)), idle(6).with(EndQuad), sam), nil},
	{
		39, 39, code(op(SamGrad, r(0), r(4))),
		code(op(SamGrad0, r(0), r(4)), op(SamGrad1, r(0), r(4)), op(SamGrad2, r(0), r(4)).with(SY), op(SamGrad3, r(0), r(4)).with(SY)),
		func(h *Header) { h.Stage = ir.Vertex },
	},
	{40, 40, code(flow(Jump).offset(2)), code(flow(Jump).offset(1)), nil},
}

func prefetching(n int) func(*Header) {
	return func(h *Header) {
		h.System = []SystemPort{{Perspective, Regs{Mask: 3}}}
		h.Prefetches = slices.Repeat([]Prefetch{{Regs: Regs{Reg: 2, Mask: 1}}}, n)
	}
}

func TestEveryRuleCanBeBroken(t *testing.T) {
	covered := map[int]bool{}
	for _, test := range ruleCases {
		h := &Header{Stage: ir.Fragment, Registers: 4, ConstVectors: 4, PrivateBytes: 512}
		if test.header != nil {
			test.header(h)
		}
		broken := Check(test.bad, h)
		require.NotEmpty(t, broken, "rule %d:\n%s", test.rule, Listing(test.bad))
		for _, v := range broken {
			assert.Equal(t, test.reportedAs, v.Rule, "rule %d: %v", test.rule, v)
		}
		assert.Empty(t, Check(test.good, h), "rule %d:\n%s", test.rule, Listing(test.good))
		covered[test.rule] = true
	}
	assert.Len(t, covered, 40)
}

func TestLaunchRules(t *testing.T) {
	h := &Header{Registers: 4}
	prefetching(5)(h)
	assert.EqualError(t, Check(code(bary), h)[0], "launch header: at most 4 textures are prefetched (rule 35)")
	assert.NotEmpty(t, CheckPadding(make([]Instr, 13), 16*InstrBytes))
	assert.Empty(t, CheckPadding(make([]Instr, 12), 16*InstrBytes))
}

func TestEncodeRefusesWhatDoesNotFit(t *testing.T) {
	for _, in := range []Instr{op(AddU, r(0), r(0), imm(1024)), op(MadF32, r(0), r(0), c(0), r(0)), sam.with(SS), stp.offset(4096)} {
		_, err := in.Encode()
		assert.Error(t, err, in.String())
	}
}

func roundTrip(t *testing.T, bytes []byte) {
	instrs, err := Decode(bytes)
	if err != nil {
		return
	}
	again, err := Encode(instrs)
	require.NoError(t, err)
	require.Equal(t, bytes[:len(instrs)*InstrBytes], again[:len(instrs)*InstrBytes])
	Listing(instrs)
	h := &Header{Registers: 8}
	Check(instrs, h)
	Measure(instrs, h)
}

// Flipping bits of each opcode's pattern reaches the fields that Mesa's programs leave alone.
func TestWhatDecodesEncodesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for op := range OpCount {
		for range 200 {
			word := patterns[op].bits | random.Uint64()&random.Uint64()&random.Uint64()&^patterns[op].mask
			roundTrip(t, binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, word), patterns[End].bits))
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range ruleCases {
		if bytes, err := Encode(test.good); err == nil {
			f.Add(bytes)
		}
	}
	f.Fuzz(roundTrip)
}
