package isa

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func build(op Op, options Options, args ...Operand) Instr {
	args = append(args, make([]Operand, 4)...)
	return New(op, options, args[0], args[1], args[2], args[3])
}

func (in Instr) but(change func(*Instr)) Instr { change(&in); return in }

func shortened(in *Instr)  { in.Form = Short }
func predicated(in *Instr) { in.Pred = Equal }
func flagging(in *Instr)   { in.SetsFlags = true }
func joining(in *Instr)    { in.Join = true }
func exiting(in *Instr)    { in.Exit = true }

// jump names the instruction at an index of a test's body, in which all are long.
func jump(op Op, index int) Instr {
	return build(op, 0, Operand{}, Bits(uint32(8*(len(prologue)+index))))
}

var (
	nothing    = Operand{}
	r0, r1, r2 = Reg(0), Reg(1), Reg(2)
	constant   = Operand{File: Constant}
	attribute  = Operand{File: Attribute}
	output     = Operand{File: Output}
	varying    = Operand{File: Varying}
	local      = Operand{File: Local}
	nop        = build(Nop, 0)
	move       = build(Mov, 0, r0, r1)
	prologue   = []Instr{build(Mov, 0, r0, Bits(1)), build(Mov, 0, r1, Bits(2)), build(FAdd, 0, nothing, r0, nothing, r1).but(flagging)}
)

func sample(first int, options Options) Instr {
	return build(TexAuto, options, Reg(first), nothing, Operand{File: Texture}, Operand{File: Sampler})
}

// broken returns the rules that a body breaks between the prologue and an exit.
func broken(t *testing.T, stage ir.Stage, body []Instr, change func(*Header)) (rules []int) {
	code, err := Encode(slices.Concat(prologue, body, []Instr{nop.but(exiting)}))
	if err != nil {
		var v Violation
		require.ErrorAs(t, err, &v)
		return []int{v.Rule}
	}
	slot := []ir.Slot{{Width: 1}}
	h := &Header{
		Interface: ir.Interface{Stage: stage, Inputs: slot, Outputs: slot, Textures: make([]ir.Texture, 1)},
		Registers: 8, LocalBytes: 16, Inputs: []Word{{}}, Outputs: []Word{{}}, Banks: []Bank{{Buffer: Unused}}, Textures: []int{0},
	}
	if change != nil {
		change(h)
	}
	for _, v := range Check(Decode(code, stage), stage, h) {
		rules = append(rules, v.Rule)
	}
	return slices.Compact(rules)
}

func TestEachRuleCanBeBroken(t *testing.T) {
	var deep []Instr
	for range 65 {
		deep = append(deep, jump(BreakAddr, 65))
	}
	branchIfEqual := func(index int) Instr { return jump(Branch, index).but(predicated) }
	tests := []struct {
		rule   int
		vertex bool
		body   []Instr
		header func(*Header)
	}{
		{rule: 1, body: []Instr{move.but(shortened), move, move.but(shortened)}},
		{rule: 2, body: []Instr{branchIfEqual(9)}},
		{rule: 2, body: []Instr{build(Branch, 0, nothing, Bits(36)).but(predicated), move.but(shortened), move.but(shortened)}},
		{rule: 3, body: []Instr{move.but(func(in *Instr) { in.Pred = 20 })}},
		{rule: 4, body: []Instr{build(FMax, 0, r0, r0, r1).but(shortened)}},
		{rule: 5, body: []Instr{build(Mov, 0, r0, Bits(1)).but(predicated)}},
		{rule: 5, vertex: true, body: []Instr{build(Mov, 0, output, Bits(1))}},
		{rule: 6, body: []Instr{build(FMul, 0, r0, Reg(64), Bits(1))}},
		{rule: 7, body: []Instr{build(FMad, 0, r0, r0, Bits(1), r1)}},
		{rule: 8, body: []Instr{build(FMax, 0, r0, r0, Bits(1))}},
		{rule: 8, vertex: true, body: []Instr{build(FMul, 0, r0, attribute, Bits(1))}},
		{rule: 9, vertex: true, body: []Instr{build(FMul, 0, r0, r0, attribute)}},
		{rule: 9, body: []Instr{build(FMul, 0, r0, attribute, r0)}},
		{rule: 10, body: []Instr{build(FMad, 0, r0, r0, constant, constant)}},
		{rule: 10, body: []Instr{build(Mov, 0, r0, constant)}},
		{rule: 11, body: []Instr{build(FMul, 0, r0, r0, Operand{File: Constant, Index: 512})}},
		{rule: 12, vertex: true, body: []Instr{build(Rcp, 0, r0, attribute)}},
		{rule: 13, body: []Instr{build(FMul, AbsA, r0, r0, r1)}},
		{rule: 14, body: []Instr{move.but(flagging)}},
		{rule: 14, body: []Instr{build(FMul, Round.Of(RoundUp), r0, r0, r1)}},
		{rule: 15, body: []Instr{build(Mov, 0, output, r0)}},
		{rule: 15, vertex: true, body: []Instr{build(Mov, 0, Operand{File: Output, Index: 4}, r0)}},
		{rule: 15, vertex: true, body: []Instr{build(LoadLocal, Type.Of(MemoryB32), output, local)}},
		{rule: 16, body: []Instr{build(Mov, 0, Reg(8), r0)}},
		{rule: 16, body: []Instr{build(StoreLocal, Type.Of(MemoryB32), Reg(63), local)}},
		{rule: 16, header: func(h *Header) { h.Registers = 129 }},
		{rule: 17, body: []Instr{build(Mov, 0, r0, Reg(62))}},
		{rule: 17, body: []Instr{build(Mov, Narrow, Operand{File: Half}, Operand{File: Half, Index: 63})}},
		{rule: 18, body: []Instr{build(IMul16, 0, r0, Operand{File: Half, Index: 128}, Operand{File: Half})}},
		{rule: 19, body: []Instr{build(ShlToAddress, 0, Operand{File: Address, Index: 5}, r0, Bits(2))}},
		{rule: 20, body: []Instr{build(LoadLocal, Type.Of(MemoryB64), r1, local)}},
		{rule: 20, body: []Instr{build(LoadLocal, Type.Of(MemoryU16), r1, local)}},
		{rule: 20, body: []Instr{build(LoadLocal, Type.Of(MemoryB32), r1, Operand{File: Local, Index: 16})}},
		{rule: 21, vertex: true, body: []Instr{build(Discard, 0)}},
		{rule: 21, body: []Instr{build(Interp, Flat, r0, nothing, varying)}},
		{rule: 22, body: []Instr{sample(1, Mask.Of(3))}},
		{rule: 22, body: []Instr{sample(0, 0)}},
		{rule: 22, body: []Instr{sample(0, Mask|Cube|Offsets.Of(1))}},
		{rule: 23, body: []Instr{build(Mov, 0, r0, Bits(1)).but(exiting)}},
		{rule: 23, body: []Instr{nop.but(exiting).but(joining)}},
		{rule: 24, body: []Instr{move.but(predicated).but(exiting)}},
		{rule: 25, body: []Instr{nop.but(joining)}},
		{rule: 25, body: []Instr{build(Break, 0)}},
		{rule: 25, body: []Instr{jump(JoinAt, 1), nop}},
		{rule: 25, body: []Instr{branchIfEqual(2), jump(BreakAddr, 3), nop}},
		{rule: 26, body: deep},
		{rule: 27, body: []Instr{jump(JoinAt, 1).but(predicated)}},
		{rule: 27, body: []Instr{build(QuadOn, 0), build(Discard, 0)}},
		{rule: 27, body: []Instr{jump(JoinAt, 5), branchIfEqual(5), build(QuadOn, 0), move, build(QuadPop, 0), nop.but(joining)}},
		{rule: 28, body: []Instr{move.but(func(in *Instr) { in.Pred, in.PredReg = Equal, 1 })}},
		{rule: 28, body: []Instr{build(Rcp, 0, r0, r2)}},
		{rule: 28, body: []Instr{move.but(func(in *Instr) { in.Pred = Carry })}},
		{rule: 28, body: []Instr{branchIfEqual(2), build(ShlToAddress, 0, Operand{File: Address, Index: 1}, r0, Bits(2)), build(LoadConst, 0, r0, constant).but(func(in *Instr) { in.Addr = 1 })}},
		{rule: 29, body: []Instr{build(PreEx2, 0, r0, r0), build(Sin, 0, r0, r0)}},
		{rule: 29, body: []Instr{branchIfEqual(2), build(PreEx2, 0, r0, r0), build(Ex2, 0, r0, r0)}},
		{rule: 30, header: func(h *Header) { h.Inputs = make([]Word, 61) }},
		{rule: 30, header: func(h *Header) { h.Textures[0] = 1 }},
	}
	seen := map[int]bool{}
	for i, test := range tests {
		t.Run(fmt.Sprint(i, "-rule-", test.rule), func(t *testing.T) {
			stage := ir.Fragment
			if test.vertex {
				stage = ir.Vertex
			}
			assert.Equal(t, []int{test.rule}, broken(t, stage, test.body, test.header))
		})
		seen[test.rule] = true
	}
	assert.Len(t, seen, len(Rules)-1)
	assert.Empty(t, broken(t, ir.Fragment, []Instr{build(PreSin, 0, r1, r0), move, build(Cos, 0, r0, r0)}, nil))
}

func TestBrokenBytes(t *testing.T) {
	code, err := Encode(prologue)
	require.NoError(t, err)
	rule := func(code []byte) int { return Check(Decode(code, ir.Fragment), ir.Fragment, nil)[0].Rule }
	assert.Equal(t, 24, rule(code), "it runs off the end")
	assert.Equal(t, 24, rule(nil))
	assert.Equal(t, 3, rule(code[:5]))
	code[3] |= 1
	assert.Equal(t, 3, rule(code), "a bit without a meaning")
}

func TestStallsFallWithMoreWarps(t *testing.T) {
	code, err := Encode([]Instr{sample(0, Mask), move})
	require.NoError(t, err)
	program := Decode(code, ir.Fragment)
	assert.Equal(t, Stats{Instructions: 2, Bytes: 16, Stalls: 400 - 32*4}, Measure(program, 16))
	assert.Equal(t, 400-8*4, Measure(program, 64).Stalls)
}
