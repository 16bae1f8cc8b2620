package ir

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sound = `
input x: f32
output color: f32x2
uniform u: f32
storage Data readonly { d: i32 }
texture tex: 1d
local a: f32[2]
func main() {
  %c = flt x, u
  %r = if %c {
    %n = fneg 1.0
    yield %n
  } else { yield 0.0 }
  %s = loop (%i = 0) {
    if %c { break %r }
    yield d
  }
  %t = texture tex(%s)
  a[1] = %t
  color.y = call twice(%t)
}
func twice(%v: f32): f32 { return %v }`

func TestVerifyFindsEachKindOfFault(t *testing.T) {
	var m *Module
	var f *Func
	at := func(op Op) int { return slices.IndexFunc(f.Code, func(in Instr) bool { return in.Op == op }) }
	in := func(op Op) *Instr { return &f.Code[at(op)] }
	for want, damage := range map[string]func(){
		"used before it is defined":      func() { f.SetArgs(at(OpFLt), f.Value(at(OpFNeg)), Float(0)) },
		"outside the arm or loop":        func() { f.SetArgs(at(OpSet), f.Value(at(OpFNeg))) },
		"not that of its definition":     func() { f.SetArgs(at(OpElse), f.Value(at(OpFNeg))^Value(F32^I32)<<typeShift) },
		"more bits than its type":        func() { f.SetArgs(at(OpIf), Const(Bool, 2)) },
		"missing or of the wrong kind":   func() { f.SetArgs(at(OpFNeg), None) },
		"operands of one type":           func() { f.SetArgs(at(OpFLt), Float(0), Const(F16, 0)) },
		"the result has the wrong type":  func() { in(OpFNeg).Type = I32 },
		"must be one bool":               func() { f.SetArgs(at(OpIf), Int(1)) },
		"(else, line 13): the values":    func() { f.SetArgs(at(OpElse)) },
		"(break, line 15): the values":   func() { f.SetArgs(at(OpBreak), Int(0)) },
		"(endloop, line 17): the values": func() { f.SetArgs(at(OpEndLoop), Float(0)) },
		"Unreachable flag":               func() { in(OpEndLoop).Flags = Unreachable },
		"no path leads here":             func() { f.Code[0] = Instr{Op: OpReturn} },
		"follows no open else":           func() { in(OpElse).Op = OpEndIf },
		"must end with a return":         func() { f.Code = f.Code[:len(f.Code)-1] },
		"no loop around it":              func() { f.Code[0] = Instr{Op: OpContinue} },
		"straight after a join":          func() { in(OpUniform).Op = OpPhi },
		"only 2 components":              func() { in(OpOutput).Aux = 2 },
		"not declared":                   func() { in(OpInput).Imm = 1 },
		"a has 2 elements":               func() { in(OpSet).Aux = 8 },
		"multiple of 4":                  func() { in(OpUniform).Aux = 2 },
		"this kind of buffer":            func() { in(OpUniform).Imm = 1 },
		"Data is read-only":              func() { in(OpSet).Op = OpStore; in(OpStore).Imm = 1 },
		"must have the types [f32 f32]":  func() { m.Textures[0].Dim = Dim2D },
		"no such result":                 func() { in(OpResult).Imm = 4 },
		"the function's parameters":      func() { f.SetArgs(at(OpCall)) },
		"the function's results":         func() { m.Funcs[1].SetArgs(1) },
		"has no stage":                   func() { m.Stage = StageUnknown },
	} {
		var err error
		m, err = Parse(sound)
		require.NoError(t, err)
		f = m.Main()
		damage()
		assert.ErrorContains(t, Verify(m), want)
	}
}
