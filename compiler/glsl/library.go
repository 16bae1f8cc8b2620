package glsl

import (
	"slices"
	"strings"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// expansion lowers a call of a built-in function. It fills the arguments that are outputs.
type expansion func(l *lowerer, f *function, x [][]ir.Value) []ir.Value

// libraryRow declares the overloads of built-in functions. A signature is written
// "result(parameter,...)". A parameter after ">" is an output and one after "&" is
// in memory. These letters stand for several types, all of one size:
//
//	F I U B  a scalar or vector of floats, ints, uints or bools; f i u b a vector
//	M        a matrix, with T its transpose, C its column and R its row; Q a square one
type libraryRow struct {
	names      string
	signatures string
	needs      feature
	expand     expansion
	traits     functionTraits
}

type functionTraits uint8

const (
	alwaysHigh   functionTraits = 1 << iota // whatever the precision of the arguments
	notConstant                             // even if the arguments are
	hasEffects                              // and so is not constant either
	samplerless                             // takes one of Vulkan's textures as well
	fragmentOnly                            //
	computeOnly                             //
	vertexOnly                              //
)

type builder = builtin.Builder

func operation(op ir.Op) expansion {
	return each(func(b *builder, x []ir.Value) ir.Value { return b.Op(op, x...) })
}

// operator expands to one of four operations, by the kind of the first parameter.
func operator(ops *operations) expansion {
	return func(l *lowerer, f *function, x [][]ir.Value) []ir.Value {
		return l.apply(ops, f.parameters[0].typ.kind, x[0], x[1])
	}
}

func each(f builtin.Scalar) expansion {
	return func(l *lowerer, _ *function, x [][]ir.Value) []ir.Value { return l.Map(f, x...) }
}

func each1(f func(*builder, ir.Value) ir.Value) expansion {
	return each(func(b *builder, x []ir.Value) ir.Value { return f(b, x[0]) })
}

func each2(f func(*builder, ir.Value, ir.Value) ir.Value) expansion {
	return each(func(b *builder, x []ir.Value) ir.Value { return f(b, x[0], x[1]) })
}

func each3(f func(*builder, ir.Value, ir.Value, ir.Value) ir.Value) expansion {
	return each(func(b *builder, x []ir.Value) ir.Value { return f(b, x[0], x[1], x[2]) })
}

// eachPair expands a function whose second result goes to its last argument.
func eachPair(f func(b *builder, x, y ir.Value) (ir.Value, ir.Value)) expansion {
	return func(l *lowerer, _ *function, x [][]ir.Value) []ir.Value {
		result := l.Vector(len(x[0]))
		for i := range result {
			result[i], x[len(x)-1][i] = f(&l.Builder, x[0][i], x[1][i])
		}
		return result
	}
}

func whole(f func(b *builder, x [][]ir.Value) []ir.Value) expansion {
	return func(l *lowerer, _ *function, x [][]ir.Value) []ir.Value { return f(&l.Builder, x) }
}

func toScalar(f func(*builder, []ir.Value) ir.Value) expansion {
	return whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Vec(f(b, x[0])) })
}

func pairToScalar(f func(*builder, []ir.Value, []ir.Value) ir.Value) expansion {
	return whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Vec(f(b, x[0], x[1])) })
}

func unpack(f func(*builder, ir.Value, int) []ir.Value) expansion {
	return func(l *lowerer, fn *function, x [][]ir.Value) []ir.Value {
		return f(&l.Builder, x[0][0], fn.result.rows)
	}
}

func reduce(op ir.Op) expansion {
	return toScalar(func(b *builder, x []ir.Value) ir.Value { return b.Reduce(op, x) })
}

func bitfieldExtract(op ir.Op) expansion {
	return each3(func(b *builder, x, offset, count ir.Value) ir.Value { return b.BitfieldExtract(op, x, offset, count) })
}

func mulExtended(high ir.Op) expansion {
	return whole(func(b *builder, x [][]ir.Value) []ir.Value {
		copy(x[2], b.Binary(high, x[0], x[1]))
		copy(x[3], b.Binary(ir.OpIMul, x[0], x[1]))
		return nil
	})
}

func atomic(signed, unsigned ir.AtomicOp) expansion {
	return func(l *lowerer, f *function, x [][]ir.Value) []ir.Value {
		op := signed
		if f.result == uintType {
			op = unsigned
		}
		buffer, address := x[0][0].Bits(), x[0][1]
		if op == ir.AtomicCompareSwap {
			return l.Vec(l.Emit(ir.OpAtomic, ir.I32, buffer, uint32(op), x[2][0], address, x[1][0]))
		}
		return l.Vec(l.Emit(ir.OpAtomic, ir.I32, buffer, uint32(op), x[1][0], address))
	}
}

func libraryRows() []libraryRow {
	const (
		unary, binary = "F(F)", "F(F,F) F(F,float)"
		intBinary     = "I(I,I) I(I,int) U(U,U) U(U,uint)"
		ordering      = "b(f,f) b(i,i) b(u,u)"
		atomics       = "int(&int,int) uint(&uint,uint)"
		memory        = storageBuffers | computeShaders
	)
	choose := each3(func(b *builder, x, y, a ir.Value) ir.Value { return b.Select(a, y, x) })
	minimum := operator(&operations{ir.OpInvalid, ir.OpIMin, ir.OpUMin, ir.OpFMin, false})
	maximum := operator(&operations{ir.OpInvalid, ir.OpIMax, ir.OpUMax, ir.OpFMax, false})
	// Every current driver gives 0, and GLSL 4.40 made that the definition.
	noise := func(l *lowerer, f *function, _ [][]ir.Value) []ir.Value { return l.filled(f.result, zero) }
	return []libraryRow{
		{"radians", unary, always, each1((*builder).Radians), 0},
		{"degrees", unary, always, each1((*builder).Degrees), 0},
		{"sin", unary, always, operation(ir.OpFSin), 0},
		{"cos", unary, always, operation(ir.OpFCos), 0},
		{"tan", unary, always, each1((*builder).Tan), 0},
		{"asin", unary, always, each1((*builder).Asin), 0},
		{"acos", unary, always, each1((*builder).Acos), 0},
		{"atan", unary, always, each1((*builder).Atan), 0},
		{"atan", "F(F,F)", always, each2((*builder).Atan2), 0},
		{"sinh", unary, glsl130, each1((*builder).Sinh), 0},
		{"cosh", unary, glsl130, each1((*builder).Cosh), 0},
		{"tanh", unary, glsl130, each1((*builder).Tanh), 0},
		{"asinh", unary, glsl130, each1((*builder).Asinh), 0},
		{"acosh", unary, glsl130, each1((*builder).Acosh), 0},
		{"atanh", unary, glsl130, each1((*builder).Atanh), 0},
		{"pow", "F(F,F)", always, operation(ir.OpFPow), 0},
		{"exp", unary, always, each1((*builder).Exp), 0},
		{"log", unary, always, each1((*builder).Log), 0},
		{"exp2", unary, always, operation(ir.OpFExp2), 0},
		{"log2", unary, always, operation(ir.OpFLog2), 0},
		{"sqrt", unary, always, operation(ir.OpFSqrt), 0},
		{"inversesqrt", unary, always, operation(ir.OpFRsq), 0},

		// Mesa has always had the integer forms on the desktop, and shaders rely on it.
		{"abs", unary, always, operation(ir.OpFAbs), 0},
		{"abs", "I(I)", integers | desktop, operation(ir.OpIAbs), 0},
		{"sign", unary, always, operation(ir.OpFSign), 0},
		{"sign", "I(I)", integers | desktop, each1((*builder).ISign), 0},
		{"floor", unary, always, operation(ir.OpFFloor), 0},
		{"ceil", unary, always, operation(ir.OpFCeil), 0},
		{"fract", unary, always, operation(ir.OpFFract), 0},
		{"trunc", unary, glsl130, operation(ir.OpFTrunc), 0},
		{"truncate", unary, gpuShader4, operation(ir.OpFTrunc), 0},
		{"round roundEven", unary, integers, operation(ir.OpFRound), 0},
		{"mod", binary, always, each2((*builder).Mod), 0},
		{"modf", "F(F,>F)", glsl130, eachPair(func(b *builder, x, _ ir.Value) (ir.Value, ir.Value) { return b.Modf(x) }), 0},
		{"min", binary, always, minimum, 0},
		{"min", intBinary, integers | desktop, minimum, 0},
		{"max", binary, always, maximum, 0},
		{"max", intBinary, integers | desktop, maximum, 0},
		{"clamp", "F(F,F,F) F(F,float,float)", always, each3((*builder).Clamp), 0},
		{"clamp", "I(I,I,I) I(I,int,int)", integers | desktop, each3((*builder).IClamp), 0},
		{"clamp", "U(U,U,U) U(U,uint,uint)", integers, each3((*builder).UClamp), 0},
		{"mix", "F(F,F,F) F(F,F,float)", always, each3((*builder).Mix), 0},
		{"mix", "F(F,F,B)", glsl130, choose, 0},
		{"mix", "I(I,I,B) U(U,U,B) B(B,B,B)", integerMix, choose, 0},
		{"step", "F(F,F) F(float,F)", always, each2((*builder).Step), 0},
		{"smoothstep", "F(F,F,F) F(float,float,F)", always, each3((*builder).SmoothStep), 0},
		{"isnan", "B(F)", glsl130, each1((*builder).IsNaN), 0},
		{"isinf", "B(F)", glsl130, each1((*builder).IsInf), 0},
		{"fma", "F(F,F,F)", gpuShader5, operation(ir.OpFMad), 0},
		{"frexp", "F(F,>I)", bitFields, eachPair(func(b *builder, x, _ ir.Value) (ir.Value, ir.Value) { return b.Frexp(x) }), alwaysHigh},
		{"ldexp", "F(F,I)", bitFields, each2((*builder).Ldexp), alwaysHigh},
		{"floatBitsToInt", "I(F)", bitCasts, operation(ir.OpFloatBits), alwaysHigh},
		{"floatBitsToUint", "U(F)", bitCasts, operation(ir.OpFloatBits), alwaysHigh},
		{"intBitsToFloat", "F(I)", bitCasts, operation(ir.OpBitsFloat), alwaysHigh},
		{"uintBitsToFloat", "F(U)", bitCasts, operation(ir.OpBitsFloat), alwaysHigh},

		{"packUnorm2x16", "uint(vec2)", packingUnorm, toScalar((*builder).PackUnorm), alwaysHigh},
		{"packSnorm2x16", "uint(vec2)", packing2x16, toScalar((*builder).PackSnorm), alwaysHigh},
		{"packHalf2x16", "uint(vec2)", packing2x16, toScalar((*builder).PackHalf), alwaysHigh},
		{"packUnorm4x8", "uint(vec4)", packing4x8, toScalar((*builder).PackUnorm), alwaysHigh},
		{"packSnorm4x8", "uint(vec4)", packing4x8, toScalar((*builder).PackSnorm), alwaysHigh},
		{"unpackUnorm2x16", "vec2(uint)", packingUnorm, unpack((*builder).UnpackUnorm), alwaysHigh},
		{"unpackSnorm2x16", "vec2(uint)", packing2x16, unpack((*builder).UnpackSnorm), alwaysHigh},
		{"unpackHalf2x16", "vec2(uint)", packing2x16, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.UnpackHalf(x[0][0]) }), alwaysHigh},
		{"unpackUnorm4x8", "vec4(uint)", packing4x8, unpack((*builder).UnpackUnorm), alwaysHigh},
		{"unpackSnorm4x8", "vec4(uint)", packing4x8, unpack((*builder).UnpackSnorm), alwaysHigh},

		{"length", "float(F)", always, toScalar((*builder).Length), 0},
		{"distance", "float(F,F)", always, pairToScalar((*builder).Distance), 0},
		{"dot", "float(F,F)", always, pairToScalar((*builder).Dot), 0},
		{"cross", "vec3(vec3,vec3)", always, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Cross(x[0], x[1]) }), 0},
		{"normalize", unary, always, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Normalize(x[0]) }), 0},
		{"faceforward", "F(F,F,F)", always, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.FaceForward(x[0], x[1], x[2]) }), 0},
		{"reflect", "F(F,F)", always, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Reflect(x[0], x[1]) }), 0},
		{"refract", "F(F,F,float)", always, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Refract(x[0], x[1], x[2][0]) }), 0},
		{"ftransform", "vec4()", compatibility, nil, vertexOnly}, // the parser writes it out

		{"matrixCompMult", "M(M,M)", always, operation(ir.OpFMul), 0},
		{"outerProduct", "M(C,R)", glsl120, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.MatrixProduct(x[0], x[1], 1) }), 0},
		{"transpose", "T(M)", glsl120, func(l *lowerer, f *function, x [][]ir.Value) []ir.Value { return l.Transpose(x[0], f.result.columns) }, 0},
		{"determinant", "float(Q)", determinants, toScalar((*builder).Determinant), 0},
		{"inverse", "Q(Q)", inverses, whole(func(b *builder, x [][]ir.Value) []ir.Value { return b.Inverse(x[0]) }), 0},

		{"lessThan", ordering, always, operator(&less), 0},
		{"lessThanEqual", ordering, always, operator(&lessEqual), 0},
		{"greaterThan", ordering, always, operator(&greater), 0},
		{"greaterThanEqual", ordering, always, operator(&greaterEqual), 0},
		{"equal", ordering + " b(b,b)", always, operator(&equal), 0},
		{"notEqual", ordering + " b(b,b)", always, operator(&notEqual), 0},
		{"any", "bool(b)", always, reduce(ir.OpOr), 0},
		{"all", "bool(b)", always, reduce(ir.OpAnd), 0},
		{"not", "b(b)", always, operation(ir.OpNot), 0},

		{"uaddCarry", "U(U,U,>U)", bitFields, eachPair((*builder).AddCarry), alwaysHigh},
		{"usubBorrow", "U(U,U,>U)", bitFields, eachPair((*builder).SubBorrow), alwaysHigh},
		{"umulExtended", "void(U,U,>U,>U)", bitFields, mulExtended(ir.OpUMulHigh), alwaysHigh},
		{"imulExtended", "void(I,I,>I,>I)", bitFields, mulExtended(ir.OpIMulHigh), alwaysHigh},
		{"bitfieldExtract", "I(I,int,int)", bitFields, bitfieldExtract(ir.OpIExtract), alwaysHigh},
		{"bitfieldExtract", "U(U,int,int)", bitFields, bitfieldExtract(ir.OpUExtract), alwaysHigh},
		{"bitfieldInsert", "I(I,I,int,int) U(U,U,int,int)", bitFields,
			each(func(b *builder, x []ir.Value) ir.Value { return b.BitfieldInsert(x[0], x[1], x[2], x[3]) }), alwaysHigh},
		{"bitfieldReverse", "I(I) U(U)", bitFields, operation(ir.OpBitReverse), alwaysHigh},
		{"bitCount", "I(I) I(U)", bitFields, operation(ir.OpBitCount), alwaysHigh},
		{"findLSB", "I(I) I(U)", bitFields, operation(ir.OpFindLSB), alwaysHigh},
		{"findMSB", "I(I)", bitFields, each1((*builder).FindSignedMSB), alwaysHigh},
		{"findMSB", "I(U)", bitFields, operation(ir.OpFindMSB), alwaysHigh},

		{"dFdx", unary, derivatives, operation(ir.OpDDX), fragmentOnly},
		{"dFdy", unary, derivatives, operation(ir.OpDDY), fragmentOnly},
		{"fwidth", unary, derivatives, each1((*builder).Fwidth), fragmentOnly},
		{"dFdxFine dFdxCoarse", unary, derivativeControl, operation(ir.OpDDX), fragmentOnly},
		{"dFdyFine dFdyCoarse", unary, derivativeControl, operation(ir.OpDDY), fragmentOnly},
		{"fwidthFine fwidthCoarse", unary, derivativeControl, each1((*builder).Fwidth), fragmentOnly},
		{"noise1", "float(F)", desktop, noise, notConstant},
		{"noise2", "vec2(F)", desktop, noise, notConstant},
		{"noise3", "vec3(F)", desktop, noise, notConstant},
		{"noise4", "vec4(F)", desktop, noise, notConstant},

		{"atomicAdd", atomics, memory, atomic(ir.AtomicAdd, ir.AtomicAdd), alwaysHigh | hasEffects},
		{"atomicMin", atomics, memory, atomic(ir.AtomicIMin, ir.AtomicUMin), alwaysHigh | hasEffects},
		{"atomicMax", atomics, memory, atomic(ir.AtomicIMax, ir.AtomicUMax), alwaysHigh | hasEffects},
		{"atomicAnd", atomics, memory, atomic(ir.AtomicAnd, ir.AtomicAnd), alwaysHigh | hasEffects},
		{"atomicOr", atomics, memory, atomic(ir.AtomicOr, ir.AtomicOr), alwaysHigh | hasEffects},
		{"atomicXor", atomics, memory, atomic(ir.AtomicXor, ir.AtomicXor), alwaysHigh | hasEffects},
		{"atomicExchange", atomics, memory, atomic(ir.AtomicExchange, ir.AtomicExchange), alwaysHigh | hasEffects},
		{"atomicCompSwap", "int(&int,int,int) uint(&uint,uint,uint)", memory, atomic(ir.AtomicCompareSwap, ir.AtomicCompareSwap), alwaysHigh | hasEffects},
		{"barrier", "void()", computeShaders, whole(func(b *builder, _ [][]ir.Value) []ir.Value {
			b.Barrier()
			return nil
		}), computeOnly | hasEffects},
		{"memoryBarrier memoryBarrierBuffer memoryBarrierImage memoryBarrierAtomicCounter", "void()", memory | images, memoryBarrier, hasEffects},
		{"memoryBarrierShared groupMemoryBarrier", "void()", computeShaders, memoryBarrier, computeOnly | hasEffects},
	}
}

func memoryBarrier(l *lowerer, _ *function, _ [][]ir.Value) []ir.Value {
	l.Fence()
	return nil
}

func (v *vocabulary) addFunctions() {
	for _, row := range libraryRows() {
		for name := range strings.FieldsSeq(row.names) {
			v.addOverloads(name, func() []*function { return v.instantiate(name, &row) })
		}
	}
}

func (v *vocabulary) addOverloads(name string, maker func() []*function) {
	w := v.word(name)
	makers := append(w.makers, maker)
	w.makers, w.overloads = makers, sync.OnceValue(func() (all []*function) {
		for _, maker := range makers {
			all = append(all, maker()...)
		}
		return all
	})
}

// instantiate makes a row's signatures for every size.
func (v *vocabulary) instantiate(name string, row *libraryRow) (overloads []*function) {
	for signature := range strings.FieldsSeq(row.signatures) {
		words := strings.FieldsFunc(signature, func(r rune) bool { return r == '(' || r == ',' || r == ')' })
	sizes:
		for size := range 16 {
			f := &function{name: name, needs: row.needs, expand: row.expand, traits: row.traits}
			for i, text := range words {
				p := parameter{typ: v.genericType(strings.TrimLeft(text, ">&"), size%4+1, size/4+1)}
				switch {
				case p.typ == nil:
					continue sizes
				case i == 0:
					f.result = p.typ
					continue
				case text[0] == '>':
					p.direction = outward
				case text[0] == '&':
					p.direction = inMemory
				}
				f.parameters = append(f.parameters, p)
			}
			if !slices.ContainsFunc(overloads, f.sameParameters) {
				overloads = append(overloads, f)
			}
		}
	}
	return overloads
}

// genericType returns what a word of a signature means at this size, or nil.
func (v *vocabulary) genericType(text string, rows, columns int) *dataType {
	if len(text) > 1 {
		return v.types[text]
	}
	if kind := strings.Index("BIUFbiuf", text); kind >= 0 && (kind < 4 || rows > 1) {
		return vectorOf(typeKind(kind%4), rows)
	}
	if rows == 1 || columns == 1 || text == "Q" && rows != columns {
		return nil
	}
	switch text {
	case "T":
		return matrixOf(rows, columns)
	case "C":
		return vectorOf(floatKind, rows)
	case "R":
		return vectorOf(floatKind, columns)
	}
	return matrixOf(columns, rows)
}
