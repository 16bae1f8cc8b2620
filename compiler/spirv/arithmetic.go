package spirv

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

type builder = builtin.Builder

// lanewise is a function of each component. Its signature has a class for each
// operand, as for translator.numbers; a capital stands for an operand that is
// brought to the width of the first, and may be a scalar.
type lanewise struct {
	signature string
	scalar    builtin.Scalar
}

func direct(signature string, op ir.Op) lanewise {
	return lanewise{signature, func(b *builder, x []ir.Value) ir.Value { return b.Op(op, x...) }}
}

func (f lanewise) swapped() lanewise {
	return lanewise{f.signature, func(b *builder, x []ir.Value) ir.Value { return f.scalar(b, b.Vec(x[1], x[0])) }}
}

func (f lanewise) negated() lanewise {
	return lanewise{f.signature, func(b *builder, x []ir.Value) ir.Value { return b.Op(ir.OpNot, f.scalar(b, x)) }}
}

func unary(signature string, f func(*builder, ir.Value) ir.Value) lanewise {
	return lanewise{signature, func(b *builder, x []ir.Value) ir.Value { return f(b, x[0]) }}
}

func binary(signature string, f func(*builder, ir.Value, ir.Value) ir.Value) lanewise {
	return lanewise{signature, func(b *builder, x []ir.Value) ir.Value { return f(b, x[0], x[1]) }}
}

func ternary(signature string, f func(*builder, ir.Value, ir.Value, ir.Value) ir.Value) lanewise {
	return lanewise{signature, func(b *builder, x []ir.Value) ir.Value { return f(b, x[0], x[1], x[2]) }}
}

// Vulkan lets a shader assume that there is no NaN, so an equality may ignore whether it is ordered.
var lanewiseOps = map[grammar.Op]lanewise{
	grammar.OpFNegate:           direct("f", ir.OpFNeg),
	grammar.OpFAdd:              direct("ff", ir.OpFAdd),
	grammar.OpFSub:              direct("ff", ir.OpFSub),
	grammar.OpFMul:              direct("ff", ir.OpFMul),
	grammar.OpFDiv:              direct("ff", ir.OpFDiv),
	grammar.OpVectorTimesScalar: direct("fF", ir.OpFMul),
	grammar.OpMatrixTimesScalar: direct("fF", ir.OpFMul),

	grammar.OpSNegate: direct("i", ir.OpINeg),
	grammar.OpIAdd:    direct("ii", ir.OpIAdd),
	grammar.OpISub:    direct("ii", ir.OpISub),
	grammar.OpIMul:    direct("ii", ir.OpIMul),
	grammar.OpUDiv:    direct("ii", ir.OpUDiv),
	grammar.OpSDiv:    direct("ii", ir.OpIDiv),
	grammar.OpUMod:    direct("ii", ir.OpURem),
	grammar.OpSRem:    direct("ii", ir.OpIRem),

	grammar.OpShiftLeftLogical:     direct("iI", ir.OpShl),
	grammar.OpShiftRightLogical:    direct("iI", ir.OpUShr),
	grammar.OpShiftRightArithmetic: direct("iI", ir.OpIShr),
	grammar.OpBitwiseAnd:           direct("ii", ir.OpAnd),
	grammar.OpBitwiseOr:            direct("ii", ir.OpOr),
	grammar.OpBitwiseXor:           direct("ii", ir.OpXor),
	grammar.OpNot:                  direct("i", ir.OpNot),
	grammar.OpBitCount:             direct("w", ir.OpBitCount),
	grammar.OpBitReverse:           direct("w", ir.OpBitReverse),

	grammar.OpLogicalAnd:      direct("bb", ir.OpAnd),
	grammar.OpLogicalOr:       direct("bb", ir.OpOr),
	grammar.OpLogicalNot:      direct("b", ir.OpNot),
	grammar.OpLogicalNotEqual: direct("bb", ir.OpXor),
	grammar.OpLogicalEqual:    direct("bb", ir.OpXor).negated(),

	grammar.OpIEqual:            direct("ii", ir.OpIEq),
	grammar.OpINotEqual:         direct("ii", ir.OpINe),
	grammar.OpSLessThan:         direct("ii", ir.OpILt),
	grammar.OpSGreaterThanEqual: direct("ii", ir.OpIGe),
	grammar.OpSGreaterThan:      direct("ii", ir.OpILt).swapped(),
	grammar.OpSLessThanEqual:    direct("ii", ir.OpIGe).swapped(),
	grammar.OpULessThan:         direct("ii", ir.OpULt),
	grammar.OpUGreaterThanEqual: direct("ii", ir.OpUGe),
	grammar.OpUGreaterThan:      direct("ii", ir.OpULt).swapped(),
	grammar.OpULessThanEqual:    direct("ii", ir.OpUGe).swapped(),

	grammar.OpFOrdEqual:              direct("ff", ir.OpFEq),
	grammar.OpFUnordEqual:            direct("ff", ir.OpFEq),
	grammar.OpFOrdNotEqual:           direct("ff", ir.OpFNe),
	grammar.OpFUnordNotEqual:         direct("ff", ir.OpFNe),
	grammar.OpFOrdLessThan:           direct("ff", ir.OpFLt),
	grammar.OpFOrdGreaterThanEqual:   direct("ff", ir.OpFGe),
	grammar.OpFOrdGreaterThan:        direct("ff", ir.OpFLt).swapped(),
	grammar.OpFOrdLessThanEqual:      direct("ff", ir.OpFGe).swapped(),
	grammar.OpFUnordLessThan:         direct("ff", ir.OpFGe).negated(),
	grammar.OpFUnordGreaterThanEqual: direct("ff", ir.OpFLt).negated(),
	grammar.OpFUnordGreaterThan:      direct("ff", ir.OpFGe).swapped().negated(),
	grammar.OpFUnordLessThanEqual:    direct("ff", ir.OpFLt).swapped().negated(),

	grammar.OpDPdx:       direct("f", ir.OpDDX),
	grammar.OpDPdxFine:   direct("f", ir.OpDDX),
	grammar.OpDPdxCoarse: direct("f", ir.OpDDX),
	grammar.OpDPdy:       direct("f", ir.OpDDY),
	grammar.OpDPdyFine:   direct("f", ir.OpDDY),
	grammar.OpDPdyCoarse: direct("f", ir.OpDDY),

	grammar.OpFwidth:       unary("f", (*builder).Fwidth),
	grammar.OpFwidthFine:   unary("f", (*builder).Fwidth),
	grammar.OpFwidthCoarse: unary("f", (*builder).Fwidth),
	grammar.OpIsNan:        unary("f", (*builder).IsNaN),
	grammar.OpIsInf:        unary("f", (*builder).IsInf),
	grammar.OpFMod:         binary("ff", (*builder).Mod),

	grammar.OpFRem:             binary("ff", floatRemainder),
	grammar.OpSMod:             binary("ii", signedModulus),
	grammar.OpQuantizeToF16:    unary("s", func(b *builder, x ir.Value) ir.Value { return b.Op(ir.OpUnpackHalf, b.Op(ir.OpPackHalf, x)) }),
	grammar.OpBitFieldInsert:   {"wwII", func(b *builder, x []ir.Value) ir.Value { return b.BitfieldInsert(x[0], x[1], x[2], x[3]) }},
	grammar.OpBitFieldUExtract: {"wII", func(b *builder, x []ir.Value) ir.Value { return b.BitfieldExtract(ir.OpUExtract, x[0], x[1], x[2]) }},
	grammar.OpBitFieldSExtract: {"wII", func(b *builder, x []ir.Value) ir.Value { return b.BitfieldExtract(ir.OpIExtract, x[0], x[1], x[2]) }},
}

func floatRemainder(b *builder, x, y ir.Value) ir.Value {
	return b.Op(ir.OpFSub, x, b.Op(ir.OpFMul, y, b.Op(ir.OpFTrunc, b.Op(ir.OpFDiv, x, y))))
}

// signedModulus has the sign of y.
func signedModulus(b *builder, x, y ir.Value) ir.Value {
	rest, zero := b.Op(ir.OpIRem, x, y), ir.Const(x.Type(), 0)
	wrongSign := b.Op(ir.OpAnd, b.Op(ir.OpINe, rest, zero), b.Op(ir.OpILt, b.Op(ir.OpXor, rest, y), zero))
	return b.Select(wrongSign, b.Op(ir.OpIAdd, rest, y), rest)
}

// operands checks the words from first on against a signature, and returns their scalars.
func (t *translator) operands(first int, signature string) [][]ir.Value {
	t.require(len(t.in.Args) == first+len(signature), "it has the wrong number of operands")
	args := make([][]ir.Value, len(signature))
	for k, class := range []byte(signature) {
		args[k] = t.numbers(first+k, class|32, 0)
		if class < 'a' {
			args[k] = t.resizeAll(args[k], args[0][0].Type(), false)
		}
		alike := len(args[k]) == len(args[0]) || class < 'a' && len(args[k]) == 1
		t.require(alike && (class != signature[0] || args[k][0].Type() == args[0][0].Type()), "the operands' types differ")
	}
	return args
}

// compute returns the result of an instruction that only computes.
func (t *translator) compute() []ir.Value {
	if f, ok := lanewiseOps[t.in.Op]; ok {
		return t.b.Map(f.scalar, t.operands(0, f.signature)...)
	}
	if scalars, handled := t.rearrange(); handled {
		return scalars
	}
	b, to := &t.b, t.resultType().scalar
	switch op := t.in.Op; op {
	case grammar.OpSelect:
		condition, x, y := t.numbers(0, 'b', 0), t.data(1), t.data(2)
		t.require(len(x) > 0 && t.fits(x, t.resultType()) && t.fits(y, t.resultType()) && (len(condition) == 1 || len(condition) == len(x)), "the operands' types differ")
		return b.Map(direct("", ir.OpSelect).scalar, condition, x, y)
	case grammar.OpAny:
		return b.Vec(b.Reduce(ir.OpOr, t.numbers(0, 'b', 0)))
	case grammar.OpAll:
		return b.Vec(b.Reduce(ir.OpAnd, t.numbers(0, 'b', 0)))
	case grammar.OpConvertFToS:
		return t.resizeAll(b.Unary(ir.OpFToI, t.numbers(0, 'f', 0)), to, true)
	case grammar.OpConvertFToU:
		return t.resizeAll(b.Unary(ir.OpFToU, t.numbers(0, 'f', 0)), to, false)
	case grammar.OpConvertSToF:
		return t.resizeAll(b.Unary(ir.OpIToF, t.numbers(0, 'i', 0)), to, true)
	case grammar.OpConvertUToF:
		return t.resizeAll(b.Unary(ir.OpUToF, t.numbers(0, 'i', 0)), to, false)
	case grammar.OpSConvert, grammar.OpUConvert:
		return t.resizeAll(t.numbers(0, 'i', 0), to, op == grammar.OpSConvert)
	case grammar.OpFConvert:
		return t.resizeAll(t.numbers(0, 'f', 0), to, true)
	case grammar.OpBitcast:
		return t.bitcast(to)
	case grammar.OpDot:
		x := t.operands(0, "ff")
		return b.Vec(b.Dot(x[0], x[1]))
	case grammar.OpTranspose:
		matrix := t.operandOf(0, matrixKind)
		return b.Transpose(matrix.scalars, matrix.typ.element.length)
	case grammar.OpVectorTimesMatrix, grammar.OpMatrixTimesVector, grammar.OpMatrixTimesMatrix, grammar.OpOuterProduct:
		return t.product()
	case grammar.OpIAddCarry:
		return t.pairs(0, "ww", func(x []ir.Value) (ir.Value, ir.Value) { return b.AddCarry(x[0], x[1]) })
	case grammar.OpISubBorrow:
		return t.pairs(0, "ww", func(x []ir.Value) (ir.Value, ir.Value) { return b.SubBorrow(x[0], x[1]) })
	case grammar.OpUMulExtended:
		return t.pairs(0, "ii", func(x []ir.Value) (ir.Value, ir.Value) { return b.Op(ir.OpIMul, x...), b.Op(ir.OpUMulHigh, x...) })
	case grammar.OpSMulExtended:
		return t.pairs(0, "ii", func(x []ir.Value) (ir.Value, ir.Value) { return b.Op(ir.OpIMul, x...), b.Op(ir.OpIMulHigh, x...) })
	}
	t.fail("%s is not supported", t.in.Op)
	return nil
}

// pairs applies a function with two results, and returns all first ones before all second ones.
func (t *translator) pairs(first int, signature string, f func(x []ir.Value) (ir.Value, ir.Value)) []ir.Value {
	var seconds []ir.Value
	firsts := t.b.Map(func(_ *builder, x []ir.Value) ir.Value {
		one, other := f(x)
		seconds = append(seconds, other)
		return one
	}, t.operands(first, signature)...)
	return slices.Concat(firsts, seconds)
}

func (t *translator) product() []ir.Value {
	x, y := t.operand(0), t.operand(1)
	t.require(x.typ.scalar.IsFloat() && x.typ.scalar == y.typ.scalar, "it needs floats of one width")
	inner, rows := x.typ.length, y.typ.length
	if y.typ.kind == matrixKind {
		rows = y.typ.element.length
	}
	if t.in.Op == grammar.OpOuterProduct {
		inner, rows = 1, 1
	}
	t.require(inner > 0 && inner == rows, "the sizes do not match")
	switch {
	case t.in.Op == grammar.OpMatrixTimesVector && x.typ.kind == matrixKind && y.typ.kind == vectorKind:
		return t.b.Transform(t.factors(t.arg(0)), y.scalars, false)
	case t.in.Op == grammar.OpVectorTimesMatrix && x.typ.kind == vectorKind && y.typ.kind == matrixKind:
		return t.b.Transform(t.factors(t.arg(1)), x.scalars, true)
	}
	return t.b.MatrixProduct(x.scalars, y.scalars, inner)
}

// factors lists the matrices whose product a value is, from the left. A product
// that something else reads has to be computed anyway, so it stays whole.
func (t *translator) factors(id uint32) (matrices [][]ir.Value) {
	for stack := []uint32{id}; len(stack) > 0; {
		id, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if in := t.definition(id); t.isRegrouped(in) {
			stack = append(stack, in.Args[1], in.Args[0])
		} else {
			matrices = append(matrices, t.value(id).scalars)
		}
	}
	return matrices
}

func (t *translator) isRegrouped(in *instruction) bool {
	if in.Op != grammar.OpMatrixTimesMatrix || t.keepsOrder || t.matrixUses[in.Result] != 1 ||
		t.object(in.Result).has(grammar.DecorationRelaxedPrecision) != (t.b.Flags&ir.Relaxed != 0) {
		return false
	}
	left, right, product := t.object(in.Args[0]).value.typ, t.object(in.Args[1]).value.typ, t.object(in.Result).value.typ
	return left.kind == matrixKind && right.kind == matrixKind && product.kind == matrixKind && product.length == right.length
}

// countMatrixUses notes the operands of the current instruction that may be products of matrices.
func (t *translator) countMatrixUses() {
	args := t.in.Args
	switch t.in.Op {
	case grammar.OpMatrixTimesMatrix, grammar.OpMatrixTimesVector, grammar.OpVectorTimesMatrix, grammar.OpMatrixTimesScalar,
		grammar.OpTranspose, grammar.OpCompositeConstruct, grammar.OpCopyObject, grammar.OpFunctionCall, grammar.OpReturnValue, grammar.OpPhi:
	case grammar.OpStore, grammar.OpCompositeInsert:
		args = args[:2]
	case grammar.OpCompositeExtract:
		args = args[:1]
	case grammar.OpExtInst:
		args = args[firstArgument:]
	default:
		return
	}
	for _, id := range args {
		if o := t.objects[id]; o != nil && o.at >= 0 && t.code[o.at].Op == grammar.OpMatrixTimesMatrix {
			t.matrixUses[id]++
		}
	}
}

// bitcast goes through 32-bit integers, which hold one scalar each.
func (t *translator) bitcast(to ir.Type) (result []ir.Value) {
	b, from := &t.b, t.operand(0)
	t.require(from.typ.scalar > ir.Bool && to > ir.Bool, "it needs numbers")
	if from.typ.scalar == to {
		return from.scalars
	}
	words := from.scalars
	if from.typ.scalar == ir.F16 {
		words = b.Unary(ir.OpPackHalf, t.resizeAll(words, ir.F32, false))
	} else if from.typ.scalar == ir.F32 {
		words = b.Unary(ir.OpFloatBits, words)
	}
	words = t.resizeAll(words, ir.I32, false)
	for k, word := range words {
		switch {
		case from.typ.scalar.IsHalf() == to.IsHalf():
			result = append(result, word)
		case to.IsHalf():
			result = append(result, word, b.Op(ir.OpUShr, word, ir.Int(16)))
		case k%2 == 1:
			result = append(result, b.Op(ir.OpOr, words[k-1], b.Op(ir.OpShl, word, ir.Int(16))))
		}
	}
	if to == ir.F16 {
		result = b.Unary(ir.OpUnpackHalf, result)
	} else if to == ir.F32 {
		result = b.Unary(ir.OpBitsFloat, result)
	}
	return t.resizeAll(result, to, false)
}
