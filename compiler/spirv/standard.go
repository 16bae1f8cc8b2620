package spirv

import (
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/assembly"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// standardFunctions are those of GLSL.std.450 that treat components alike.
var standardFunctions = map[uint32]lanewise{
	grammar.StdRound:     direct("f", ir.OpFRound),
	grammar.StdRoundEven: direct("f", ir.OpFRound),
	grammar.StdTrunc:     direct("f", ir.OpFTrunc),
	grammar.StdFloor:     direct("f", ir.OpFFloor),
	grammar.StdCeil:      direct("f", ir.OpFCeil),
	grammar.StdFract:     direct("f", ir.OpFFract),
	grammar.StdFAbs:      direct("f", ir.OpFAbs),
	grammar.StdSAbs:      direct("i", ir.OpIAbs),
	grammar.StdFSign:     direct("f", ir.OpFSign),
	grammar.StdSSign:     unary("w", (*builder).ISign),

	grammar.StdRadians: unary("f", (*builder).Radians),
	grammar.StdDegrees: unary("f", (*builder).Degrees),
	grammar.StdSin:     direct("f", ir.OpFSin),
	grammar.StdCos:     direct("f", ir.OpFCos),
	grammar.StdTan:     unary("f", (*builder).Tan),
	grammar.StdAsin:    unary("f", (*builder).Asin),
	grammar.StdAcos:    unary("f", (*builder).Acos),
	grammar.StdAtan:    unary("f", (*builder).Atan),
	grammar.StdAtan2:   binary("ff", (*builder).Atan2),
	grammar.StdSinh:    unary("f", (*builder).Sinh),
	grammar.StdCosh:    unary("f", (*builder).Cosh),
	grammar.StdTanh:    unary("f", (*builder).Tanh),
	grammar.StdAsinh:   unary("f", (*builder).Asinh),
	grammar.StdAcosh:   unary("f", (*builder).Acosh),
	grammar.StdAtanh:   unary("f", (*builder).Atanh),

	grammar.StdPow:         direct("ff", ir.OpFPow),
	grammar.StdExp:         unary("f", (*builder).Exp),
	grammar.StdLog:         unary("f", (*builder).Log),
	grammar.StdExp2:        direct("f", ir.OpFExp2),
	grammar.StdLog2:        direct("f", ir.OpFLog2),
	grammar.StdSqrt:        direct("f", ir.OpFSqrt),
	grammar.StdInverseSqrt: direct("f", ir.OpFRsq),
	grammar.StdLdexp:       binary("sw", (*builder).Ldexp),

	grammar.StdFMin:   direct("ff", ir.OpFMin),
	grammar.StdNMin:   direct("ff", ir.OpFMin),
	grammar.StdUMin:   direct("ii", ir.OpUMin),
	grammar.StdSMin:   direct("ii", ir.OpIMin),
	grammar.StdFMax:   direct("ff", ir.OpFMax),
	grammar.StdNMax:   direct("ff", ir.OpFMax),
	grammar.StdUMax:   direct("ii", ir.OpUMax),
	grammar.StdSMax:   direct("ii", ir.OpIMax),
	grammar.StdFClamp: ternary("fff", (*builder).Clamp),
	grammar.StdNClamp: ternary("fff", (*builder).Clamp),
	grammar.StdUClamp: ternary("iii", (*builder).UClamp),
	grammar.StdSClamp: ternary("iii", (*builder).IClamp),

	grammar.StdFMix:       ternary("fff", (*builder).Mix),
	grammar.StdStep:       binary("ff", (*builder).Step),
	grammar.StdSmoothStep: ternary("fff", (*builder).SmoothStep),
	grammar.StdFma:        direct("fff", ir.OpFMad),
	grammar.StdFindILsb:   direct("w", ir.OpFindLSB),
	grammar.StdFindUMsb:   direct("w", ir.OpFindMSB),
	grammar.StdFindSMsb:   unary("w", (*builder).FindSignedMSB),
}

// firstArgument is the word of OpExtInst after the set and the instruction.
const firstArgument = 2

func (t *translator) extended() {
	set := t.definition(t.arg(0))
	t.require(set.Op == grammar.OpExtInstImport, "it needs an imported set")
	switch name := assembly.Text(set.Args); {
	case name == assembly.StandardSet:
		t.define(t.standard(t.arg(1)))
	case !strings.HasPrefix(name, "NonSemantic.") && !strings.Contains(name, "DebugInfo"):
		t.lacks("the instructions of " + name)
	}
}

func (t *translator) standard(function uint32) []ir.Value {
	b := &t.b
	if f, ok := standardFunctions[function]; ok {
		return b.Map(f.scalar, t.operands(firstArgument, f.signature)...)
	}
	switch function {
	case grammar.StdModf, grammar.StdFrexp:
		return t.splitThroughPointer(function)
	case grammar.StdModfStruct:
		return t.pairs(firstArgument, "f", func(x []ir.Value) (ir.Value, ir.Value) { return b.Modf(x[0]) })
	case grammar.StdFrexpStruct:
		return t.pairs(firstArgument, "s", func(x []ir.Value) (ir.Value, ir.Value) { return b.Frexp(x[0]) })
	case grammar.StdDeterminant, grammar.StdMatrixInverse:
		matrix := t.operandOf(firstArgument, matrixKind)
		t.require(matrix.typ.length == matrix.typ.element.length && matrix.typ.scalar.IsFloat(), "it needs a square matrix")
		if function == grammar.StdDeterminant {
			return b.Vec(b.Determinant(matrix.scalars))
		}
		return b.Inverse(matrix.scalars)
	case grammar.StdPackSnorm4x8:
		return b.Vec(b.PackSnorm(t.numbers(firstArgument, 's', 4)))
	case grammar.StdPackUnorm4x8:
		return b.Vec(b.PackUnorm(t.numbers(firstArgument, 's', 4)))
	case grammar.StdPackSnorm2x16:
		return b.Vec(b.PackSnorm(t.numbers(firstArgument, 's', 2)))
	case grammar.StdPackUnorm2x16:
		return b.Vec(b.PackUnorm(t.numbers(firstArgument, 's', 2)))
	case grammar.StdPackHalf2x16:
		return b.Vec(b.PackHalf(t.numbers(firstArgument, 's', 2)))
	case grammar.StdUnpackSnorm4x8:
		return b.UnpackSnorm(t.numbers(firstArgument, 'w', 1)[0], 4)
	case grammar.StdUnpackUnorm4x8:
		return b.UnpackUnorm(t.numbers(firstArgument, 'w', 1)[0], 4)
	case grammar.StdUnpackSnorm2x16:
		return b.UnpackSnorm(t.numbers(firstArgument, 'w', 1)[0], 2)
	case grammar.StdUnpackUnorm2x16:
		return b.UnpackUnorm(t.numbers(firstArgument, 'w', 1)[0], 2)
	case grammar.StdUnpackHalf2x16:
		return b.UnpackHalf(t.numbers(firstArgument, 'w', 1)[0])
	}
	return t.geometric(function)
}

func (t *translator) geometric(function uint32) []ir.Value {
	switch b := &t.b; function {
	case grammar.StdLength:
		return b.Vec(b.Length(t.operands(firstArgument, "f")[0]))
	case grammar.StdNormalize:
		return b.Normalize(t.operands(firstArgument, "f")[0])
	case grammar.StdDistance:
		x := t.operands(firstArgument, "ff")
		return b.Vec(b.Distance(x[0], x[1]))
	case grammar.StdCross:
		x := t.operands(firstArgument, "ff")
		t.require(len(x[0]) == 3, "Cross needs three components")
		return b.Cross(x[0], x[1])
	case grammar.StdFaceForward:
		x := t.operands(firstArgument, "fff")
		return b.FaceForward(x[0], x[1], x[2])
	case grammar.StdReflect:
		x := t.operands(firstArgument, "ff")
		return b.Reflect(x[0], x[1])
	case grammar.StdRefract:
		x := t.operands(firstArgument, "ffF")
		return b.Refract(x[0], x[1], x[2][0])
	}
	t.fail("%s's %s is not supported", assembly.StandardSet, grammar.ExtendedOp.Name(function))
	return nil
}

// splitThroughPointer is the Struct form of Modf or Frexp, with the second half stored.
func (t *translator) splitThroughPointer(function uint32) []ir.Value {
	to, whole := t.address(firstArgument+1), t.in
	inner := *whole
	inner.Args, t.in = inner.Args[:firstArgument+1], &inner
	halves := t.standard(function + 1)
	t.store(to, halves[len(halves)/2:])
	t.in = whole
	return halves[:len(halves)/2]
}
