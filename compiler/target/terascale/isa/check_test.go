package isa_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	. "github.com/slotwise-gpu/slotwise/compiler/target/terascale/internal/sketch"
	. "github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

type ruleCase struct {
	rule int
	says string // empty if the program is legal
	p    *Program
}

func TestRules(t *testing.T) {
	covered := map[int]bool{}
	for i, c := range slices.Concat(groupCases(), clauseCases(), flowCases()) {
		t.Run(fmt.Sprintf("rule %d case %d", c.rule, i), func(t *testing.T) {
			found := Check(c.p, &Header{Stage: ir.Fragment, GPRs: 8, Stack: 3, Outputs: []Output{{Type: ExportPixel}}})
			if c.rule == 41 || c.rule == 44 {
				require.Empty(t, found)
				found = CheckSiblings(c.p)
			}
			if c.says == "" {
				assert.Empty(t, found)
				return
			}
			covered[c.rule] = true
			require.NotEmpty(t, found)
			assert.Equal(t, c.rule, found[0].Rule, found)
			assert.Contains(t, found[0].Message, c.says)
		})
	}
	for rule := 1; rule <= 44; rule++ {
		// Rules 12 and 13 are exemptions from rule 11, and have legal cases instead.
		assert.True(t, covered[rule] || rule == 12 || rule == 13, "no case breaks rule %d", rule)
	}
}

func mov(dst, src Source) ALU { return I(OpMov, dst, src) }

func groupCases() []ruleCase {
	on := func(chip Chip, instrs ...ALU) *Program {
		return Fragment(chip, With(Plain(G(instrs...)), func(cf *CF) { cf.Cache[0].Lines = 1 }))
	}
	each := func(op Op, channels int, sources ...Source) (instrs []ALU) {
		for c := range uint8(channels) {
			instrs = append(instrs, I(op, PV(c), sources...))
		}
		return instrs
	}
	interp := func(c uint8, param Sel) ALU {
		return Swizzled(InterpSwizzle, I(OpInterpX, PV(c), R(0, Y), R(SelParam+param, c)))
	}
	fillX := mov(PV(X), Zero)
	threeConstants := []ALU{I(OpAdd, PV(X), KC(0, 0, X), KC(0, 1, X)), mov(PV(Y), KC(0, 2, X))}
	return []ruleCase{
		{1, "r700 has no BFI_INT", on(R700, I(OpBitInsert, R(1, X), One, One, One))},
		{1, "reads operand 448", on(R700, mov(R(1, X), R(SelParam, X)))},
		{1, "no such instruction", Fragment(R600, CF{Op: CFWaitAck})},
		{1, "no such instruction", Fragment(R700, TEX(F(FetchGather, 1, 0)))},
		{2, "must come before slot y", on(R600, mov(PV(Y), One), fillX)},
		{2, "both need slot t", on(R600, I(OpSin, PV(X), One), I(OpCos, PV(Y), One))},
		{2, "both need slot x", on(Cayman, fillX, fillX)},
		{3, "cannot run in t", on(Evergreen, fillX, I(OpFloatToInt, PV(X), One))},
		{3, "", on(R700, fillX, I(OpFloatToInt, PV(X), One))},
		{4, "must fill 4", on(R600, each(OpDot4, 3, One, One)...)},
		{4, "agree on the output scale", on(R600, append(each(OpDot4, 3, One, One), With(I(OpDot4, PV(W), One, One), func(in *ALU) { in.Clamp = true }))...)},
		{4, "must fill 2", on(Evergreen, interp(X, 0))},
		{5, "needs a DOT or a multiply", on(Evergreen, I(OpDotIEEE, PV(X), One, One), mov(PV(Y), One))},
		{6, "slots x to z", on(Cayman, each(OpSin, 2, One)...)},
		{6, "same operands", on(Cayman, append(each(OpSin, 3, One), I(OpSin, PV(W), Half))...)},
		{6, "slots x to w", on(Cayman, each(OpMulLoInt, 3, One, One)...)},
		{7, "both write R1.x", on(R600, mov(R(1, X), One), mov(R(1, X), Zero))},
		{7, "", on(R600, mov(R(DiscardGPR, X), One), mov(R(DiscardGPR, X), Zero))},
		{8, "no room for abs", on(R600, I(OpMulAdd, R(1, X), Source{Abs: true}, One, One))},
		{8, "reads integers", on(R600, I(OpAddInt, R(1, X), Source{Neg: true}, One))},
		{8, "yields an integer", on(R600, With(I(OpFloatToInt, R(1, X), One), func(in *ALU) { in.Scale = ScaleHalf }))},
		{9, "only one", on(Evergreen, interp(X, 0), interp(Y, 1))},
		{9, "needs bank swizzle 5", on(Evergreen, interp(X, 0), Swizzled(4, interp(Y, 0)))},
		{10, "swizzles 0 to 3", on(R600, Swizzled(4, I(OpSin, PV(X), One)))},
		{11, "R2 and R3 both need it in cycle 0", on(R600, mov(PV(X), R(2, X)), mov(PV(Y), R(3, X)))},
		{11, "", on(R600, mov(PV(X), R(2, X)), Swizzled(2, mov(PV(Y), R(3, X))))},
		{12, "", on(R600, I(OpAdd, PV(X), R(2, X), R(2, X)), Swizzled(2, mov(PV(Y), R(3, X))))},
		{11, "cycle 2", on(R600, I(OpMulAdd, R(1, X), R(2, X), One, R(2, X)), Swizzled(4, mov(PV(Y), R(3, X))))},
		{11, "cycle 1", on(R600, Swizzled(2, mov(PV(X), R(3, X))), I(OpAdd, PV(X), R(2, X), R(2, X)))},
		{13, "", on(R600, mov(PV(X), R(2, X)), mov(PV(Y), KC(0, 3, X)), mov(PV(Z), Literal(0)))},
		{14, "three constant operands", on(R600, fillX, I(OpMulAdd, R(1, X), One, One, Literal(0)))},
		{15, "source 2 in cycle 0", on(R600, fillX, I(OpMulAdd, R(1, X), One, Half, R(2, X)))},
		{15, "", on(R600, fillX, Swizzled(1, I(OpMulAdd, R(1, X), One, Half, R(2, X))))},
		{16, "3 different halves", on(R700, threeConstants...)},
		{16, "", on(R600, threeConstants...)},
		{16, "5 different constants", on(R600, append(threeConstants, I(OpAdd, PV(Z), KC(0, 0, Y), KC(0, 1, Y)))...)},
		{17, "5 literals", on(R600, mov(PV(X), Literal(4)))},
		{26, "2 PRED_SET or KILL", on(R600, Above(One, Zero), I(OpKillE, PV(Y), One, One))},
		{26, "only a PRED_SET", on(R600, With(fillX, func(in *ALU) { in.UpdatePred = true }))},
	}
}

func clauseCases() []ruleCase {
	on := func(chip Chip, groups ...Group) *Program { return Fragment(chip, Plain(groups...)) }
	work, mova := G(mov(R(1, X), One)), G(I(OpMovaInt, PV(X), R(0, X)))
	dot := G(I(OpDot4, PV(X), One, One), I(OpDot4, PV(Y), One, One), I(OpDot4, PV(Z), One, One), I(OpDot4, PV(W), One, One))
	predicate := G(With(I(OpPredSetE, PV(X), One, One), func(in *ALU) { in.UpdatePred = true }))
	kill, test := G(I(OpKillE, PV(X), One, One)), G(Above(One, Zero))
	read, pop := I(OpLDSReadReturn, PV(X), Zero), G(mov(R(1, X), R(SelQueuePop, X)))
	sample := F(FetchSample, 1, 0)
	indexed := TEX(With(sample, func(f *Fetch) { f.ResourceIndex = Index1 }))
	sets := func(op CFOp, set int) CF { return With(Clause(op, work), func(cf *CF) { cf.Cache[set].Lines = 1 }) }
	gradients := []Fetch{Prepare(FetchSetGradientsH, 2), Prepare(FetchSetGradientsV, 3), F(FetchSampleG, 1, 0)}
	return []ruleCase{
		{18, "has 129", on(R600, slices.Repeat([]Group{work}, 129)...)},
		{18, "", on(R600, slices.Repeat([]Group{work}, 128)...)},
		{19, "KC1[0] is outside", on(R600, G(mov(R(1, X), KC(1, 0, X))))},
		{19, "need an ALU_EXT", Fragment(Evergreen, sets(CFALU, 2))},
		{20, "first group", Fragment(R600, Plain(work), Plain(G(mov(R(1, X), PV(X)))))},
		{20, "left slot t empty", on(R600, work, G(mov(R(1, X), PS)))},
		{20, "only PV.x", on(R600, dot, G(mov(R(1, X), PV(Y))))},
		{20, "another predicate", on(R600, predicate, work, G(When(IfSet, mov(R(1, X), PV(X)))))},
		{21, "T1.y is read before", Fragment(R600, Plain(G(mov(R(125, Y), One))), Plain(G(mov(R(1, X), R(125, Y)))))},
		{21, "clause temporary", Fragment(R600, TEX(F(FetchSample, 124, 0)))},
		{22, "R8 is used", on(R600, G(mov(R(8, X), One)))},
		{22, "R123 is used", on(R600, G(mov(R(1, X), R(DiscardGPR, X))))},
		{22, "R9 is used", Fragment(R600, TEX(F(FetchSample, 1, 9)))},
		{23, "needs a MOVA_INT", Fragment(R600, Plain(mova, work), Plain(G(mov(R(1, X), Rel(2, X)))))},
		{24, "ends its clause", on(R600, mova)},
		{24, "runs only in x", on(R600, G(I(OpMovaInt, PV(Y), One)), work)},
		{24, "shares the group", on(R600, mova, G(mova.Instrs[0], mov(R(1, Y), Rel(2, Y))), work)},
		{25, "CF_INDEX_1 is used", Fragment(Evergreen, Plain(mova, G(I(OpSetCFIndex0, PV(X)))), indexed)},
		{25, "", Fragment(Evergreen, Plain(mova, G(I(OpSetCFIndex1, PV(X)))), indexed)},
		{26, "2 times", on(R600, test, test)},
		{26, "sets the predicate", Fragment(R600, Plain(predicate), Plain(G(When(IfClear, mov(R(1, X), One)))))},
		{27, "last group", on(R600, kill, work)},
		{27, "both kills", on(R600, test, kill)},
		{28, "still queued", on(Evergreen, G(read))},
		{28, "no earlier group", on(Evergreen, G(read), pop, pop)},
		{28, "slot t empty", on(Evergreen, G(read, I(OpSin, PV(X), One)), pop)},
		{29, "9 fetches", Fragment(R600, TEX(slices.Repeat([]Fetch{sample}, 9)...))},
		{29, "multiple of 4", Fragment(R600, With(TEX(sample), func(cf *CF) { cf.Address = 6 }))},
		{30, "R1.x comes from", Fragment(R600, TEX(sample, F(FetchSample, 2, 1)))},
		{31, "VTX clause", Fragment(R700, TEX(BufferRead(R700, 0, 4, 1, XYZW, 0, X)))},
		{31, "TEX clause", Fragment(Evergreen, CF{Op: CFVtx, Fetches: []Fetch{sample}})},
		{32, "SET_GRADIENTS_H", Fragment(R600, TEX(gradients[0]), TEX(gradients[1:]...))},
		{32, "", Fragment(R600, TEX(gradients...))},
		{42, "PUSH and then ALU", Fragment(Evergreen, CF{Op: CFALUExt}, sets(CFALUPushBefore, 3), Flow(CFPop, 3, 1))},
		{43, "just after a relative write", on(R700, mova, G(mov(Rel(2, X), One)), G(mov(R(1, X), Rel(2, X))))},
		{44, "need a group between", on(R600, mova, G(mov(R(2, X), One)), G(mov(R(1, X), Rel(2, X))))},
	}
}

func flowCases() []ruleCase {
	groups := []Group{G(mov(R(1, X), One))}
	work, popAfter, pop2 := Plain(groups...), Clause(CFALUPopAfter, groups...), Clause(CFALUPop2After, groups...)
	test := Clause(CFALUPushBefore, G(Above(One, Zero)))
	write, read := ScratchWrite(Evergreen, 1, 15, 0, 1), TEX(ScratchRead(1, XYZW, 0, 1))
	color := Export(ExportPixel, 0, 1, XYZW)
	nested := func(chip Chip, depth int, body ...CF) *Program {
		code := body
		for level := depth - 1; level >= 0; level-- {
			code = slices.Concat([]CF{Flow(CFLoopStart, level+len(code)+2, 0)}, code, []CF{Flow(CFLoopEnd, level+1, 0)})
		}
		return Fragment(chip, code...)
	}
	return []ruleCase{
		{33, "WAIT_ACK", Fragment(Evergreen, write, read)},
		{33, "WAIT_ACK", nested(Evergreen, 1, read, write)},
		{33, "WAIT_ACK", Fragment(Evergreen, write, test, Flow(CFJump, 5, 1), CF{Op: CFWaitAck}, popAfter, read)},
		{33, "", nested(Evergreen, 1, CF{Op: CFWaitAck}, read, write)},
		{34, "CF_END", &Program{Chip: Cayman, CF: []CF{Done(ExportPixel, 0, 1)}}},
		{34, "add a NOP", &Program{CF: []CF{{Op: CFCallFetchShader, EndOfProgram: true}}}},
		{35, "never closed", Fragment(R600, test)},
		{35, "pops more", Fragment(R600, popAfter)},
		{35, "closes no loop", nested(R600, 1, test)},
		{35, "outside any loop", Fragment(R600, Flow(CFLoopBreak, 1, 0))},
		{35, "must be @4", nested(R600, 1, Flow(CFLoopContinue, 3, 0))},
		{35, "stack is not as", Fragment(R600, test, Flow(CFJump, 3, 0), popAfter)},
		{35, "just after the pop", Fragment(R600, test, Flow(CFJump, 4, 1), popAfter, work)},
		{35, "skips the else", Fragment(R600, test, Flow(CFJump, 3, 0), Flow(CFElse, 4, 1), popAfter)},
		{35, "some lanes must run", Fragment(R600, test, Flow(CFJump, 4, 1), Flow(CFElse, 4, 1), popAfter)},
		{35, "some lanes must run", Fragment(R600, test, test, Flow(CFJump, 5, 2), popAfter, popAfter)},
		{35, "", Fragment(R600, test, Flow(CFJump, 5, 1), test, Flow(CFJump, 5, 2), pop2)},
		{35, "between an ALU_EXT", Fragment(Evergreen, test, Flow(CFJump, 3, 0), CF{Op: CFALUExt}, popAfter)},
		{36, "needs 4 stack entries", nested(R600, 3, test, popAfter)},
		{37, "needs a pixel export", Ended(Evergreen, work)},
		{37, "and no other", Ended(R600, color)},
		{37, "inside a branch", Fragment(R600, test, color, popAfter)},
		{38, "no pixel export 8", Fragment(R600, With(color, func(cf *CF) { cf.Base, cf.Burst = 6, 2 }))},
		{38, "can hang", Ended(R700, Done(ExportPixel, 1, 1))},
		{39, "barrier bit", Fragment(R600, work, With(color, func(cf *CF) { cf.NoBarrier = true }))},
		{39, "", Fragment(R600, work, With(color, func(cf *CF) { cf.GPR, cf.NoBarrier = 2, true }))},
		{40, "nested loops", nested(Cayman, 2, test, popAfter)},
		{41, "at this stack depth", Fragment(Evergreen, test, test, test, pop2, popAfter)},
		{41, "", Fragment(Evergreen, test, test, pop2)},
	}
}

func TestDecodeSaysWhatIsWrong(t *testing.T) {
	good, err := Encode(Fragment(R700, Plain(GL(7, mov(R(1, X), Literal(0))))))
	require.NoError(t, err)
	for says, change := range map[string]func(code []byte) []byte{
		"instructions take 8 each": func(code []byte) []byte { return code[:13] },
		"has only 8":               func(code []byte) []byte { return code[:32] },
		"overlaps":                 func(code []byte) []byte { code[0] = 0; return code },
		"rule 17":                  func(code []byte) []byte { code[6] &^= 4; return code },
		"rule 18":                  func(code []byte) []byte { code[6] &^= 4; code[27] &^= 0x80; return code },
		"rule 34":                  func(code []byte) []byte { code[22] &^= 0x20; return code },
		"ALU opcode 0xff":          func(code []byte) []byte { code[28] |= 0x80; code[29] = 0x7f; return code },
	} {
		_, err := Decode(R700, change(slices.Clone(good)))
		assert.ErrorContains(t, err, says)
	}
}

func TestEncodeRefusesWhatTheBitsCannotSay(t *testing.T) {
	for says, p := range map[string]*Program{
		"lacks it":       Fragment(Cayman, CF{Op: CFVtx}),
		"no abs":         Fragment(R600, Plain(G(I(OpMulAdd, R(1, X), Source{Abs: true}, One, One)))),
		"too large":      Fragment(R600, TEX(With(F(FetchSample, 1, 0), func(f *Fetch) { f.Offset[1] = 16 }))),
		"its field":      Fragment(R700, TEX(slices.Repeat([]Fetch{F(FetchSample, 1, 0)}, 17)...)),
		"ALU_EXT":        Fragment(Evergreen, With(Plain(G(mov(R(1, X), One))), func(cf *CF) { cf.Cache[3].Lines = 1 })),
		"end-of-program": Fragment(R600, With(Plain(G(mov(R(1, X), One))), func(cf *CF) { cf.EndOfProgram = true })),
	} {
		_, err := Encode(p)
		assert.ErrorContains(t, err, says)
	}
}

func TestEveryOperationSurvivesEncoding(t *testing.T) {
	for chip := range ChipCount {
		for op := range OpCount {
			if op.Unit(chip) == UnitNone {
				continue
			}
			code, err := Encode(Fragment(chip, Plain(G(I(op, PV(X))))))
			require.NoError(t, err)
			p, err := Decode(chip, code)
			require.NoError(t, err)
			assert.Equal(t, op, p.CF[0].Groups[0].Instrs[0].Op, chip)
		}
	}
}

func TestStats(t *testing.T) {
	stats := Fragment(R600, Flow(CFLoopStart, 5, 0), Plain(GL(1, mov(R(1, X), Literal(0)), mov(R(1, Y), One))),
		ScratchWrite(R600, 1, 1, 0, 1), ScratchReadR600(1, 1, 0, 1), Flow(CFLoopEnd, 1, 0), TEX(F(FetchSample, 1, 0))).Stats()
	assert.Equal(t, Stats{CF: 8, Groups: 1, Fetches: 1, Slots: 2, Spills: 1, Loops: 1}, stats)
	assert.Equal(t, 10, stats.Issue())
}
