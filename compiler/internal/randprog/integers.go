package randprog

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func (g *generator) intConstant() ir.Value {
	if g.manyNumbers && g.oneIn(2) {
		return ir.Int(int32(g.random.Uint32()) >> g.below(32))
	}
	return ir.Int(pick[int32](g, 0, 0, 1, 1, -1, 2, 3, 4, 5, 7, 8, 10, 16, 24, 31, 32, 255, 256, 0xffff, -2, -7, math.MinInt32, math.MaxInt32))
}

func (g *generator) integer(depth int) ir.Value {
	v := ir.Int(1)
	g.node(func() {
		if depth == 0 || g.oneIn(8) {
			v = g.intLeaf()
		} else {
			v = g.intOperation(depth - 1)
		}
		g.scope.ints = append(g.scope.ints, v)
	})
	return v
}

func (g *generator) intLeaf() ir.Value {
	switch g.below(10) {
	case 0, 1:
		return g.intConstant()
	case 2, 3, 4:
		return recent(g, g.scope.ints, ir.Int(2))
	case 5, 6:
		return g.intSource()
	}
	return g.b.Emit(ir.OpGet, ir.I32, pick(g, g.variables[1]...), 0)
}

var binaryInts = []ir.Op{
	ir.OpIAdd, ir.OpIAdd, ir.OpIAdd, ir.OpISub, ir.OpISub, ir.OpIMul, ir.OpAnd, ir.OpAnd, ir.OpAnd, ir.OpOr, ir.OpXor,
	ir.OpShl, ir.OpShl, ir.OpIShr, ir.OpUShr, ir.OpUShr, ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax,
}

var intTests = []ir.Op{ir.OpIEq, ir.OpINe, ir.OpILt, ir.OpIGe, ir.OpULt, ir.OpUGe}

// operand is a second operand, which in real code is often a constant.
func (g *generator) operand(depth int) ir.Value {
	if g.oneIn(2) {
		return g.intConstant()
	}
	return g.integer(depth)
}

func (g *generator) intOperation(depth int) ir.Value {
	switch kind := g.below(24); {
	case kind < 14:
		return g.op(pick(g, binaryInts...), g.integer(depth), g.operand(depth))
	case kind < 16:
		return g.op(ir.OpSelect, g.boolean(depth), g.operand(depth), g.operand(depth))
	case kind < 18:
		return g.op(pick(g, ir.OpINeg, ir.OpINeg, ir.OpNot, ir.OpNot, ir.OpIAbs, ir.OpIAbs, ir.OpBitCount, ir.OpBitReverse, ir.OpFindLSB, ir.OpFindMSB), g.integer(depth))
	case kind < 19:
		return g.op(ir.OpFToI, g.float(depth).v)
	}
	return g.rareInt(depth)
}

func (g *generator) rareInt(depth int) ir.Value {
	switch kind := g.below(12); {
	case kind < 2:
		// Shifting out the sign keeps the divisor from -1, by which the least integer does not divide.
		a, b := g.integer(depth), g.operand(depth)
		if b.IsInstr() || b.Bits()+1 < 2 {
			b = g.op(ir.OpOr, g.op(ir.OpShl, b, ir.Int(1)), ir.Int(2))
		}
		return g.op(pick(g, ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem), a, b)
	case kind == 2:
		return g.op(pick(g, ir.OpIMulHigh, ir.OpUMulHigh), g.integer(depth), g.operand(depth))
	case kind == 3:
		return g.op(pick(g, ir.OpUExtract, ir.OpIExtract), g.integer(depth), g.op(ir.OpAnd, g.operand(0), ir.Int(15)), g.op(ir.OpAnd, g.operand(0), ir.Int(15)))
	case kind == 4:
		return g.op(ir.OpFToU, g.op(ir.OpFAbs, g.float(depth).v))
	case kind == 5:
		// Never zero, whose sign the optimiser may change.
		return g.op(pick(g, ir.OpFloatBits, ir.OpPackHalf), g.op(ir.OpFAdd, g.value(ir.F32, depth), ir.Float(0.125)))
	case kind <= 7 && g.halves:
		return g.shortOperation(depth)
	case kind == 8 && g.textures:
		form, args := ir.TexForm{Kind: ir.TexSize}, ir.TexArgs{Level: g.op(ir.OpAnd, g.intUniform(), ir.Int(1))}
		return g.b.Result(g.b.Texture(mipmappedTexture, form, &args), g.below(2), ir.I32)
	case kind <= 9 && g.m.Stage == ir.Compute:
		aux, address := g.ownWord()
		return g.b.Emit(ir.OpLoad, ir.I32, storageBuffer, aux, address)
	}
	if v := g.getElement(ir.I32); v != ir.None {
		return v
	}
	return g.b.Emit(ir.OpUniform, ir.I32, uint32(g.below(2)), uint32(intUniforms+4*g.below(4)), g.op(ir.OpAnd, g.integer(depth), ir.Int(uniformRows-1)))
}

func (g *generator) shortOperation(depth int) ir.Value {
	a, b := g.op(ir.OpINarrow, g.integer(depth)), g.op(ir.OpINarrow, g.operand(depth))
	v := g.op(pick(g, binaryInts...), a, b)
	switch g.below(4) {
	case 0:
		v = g.op(ir.OpSelect, g.op(pick(g, intTests...), a, b), v, b)
	case 1:
		v = g.op(pick(g, ir.OpINeg, ir.OpNot, ir.OpIAbs), v)
	}
	return g.op(pick(g, ir.OpIWiden, ir.OpUWiden), v)
}

func (g *generator) boolean(depth int) ir.Value {
	v := ir.False
	g.node(func() {
		switch kind := g.below(16); {
		case kind == 0 && g.m.Stage == ir.Fragment && g.oneIn(3):
			v = g.b.Emit(ir.OpSystem, ir.Bool, uint32(ir.FrontFacing), 0)
		case kind < 2:
			v = g.b.Emit(ir.OpGet, ir.Bool, pick(g, g.variables[2]...), 0)
		case kind < 5 || depth == 0:
			v = recent(g, g.scope.bools, g.op(ir.OpINe, g.op(ir.OpAnd, g.intSource(), ir.Int(1<<g.below(2))), ir.Int(0)))
		case kind < 9:
			v = g.op(pick(g, ir.OpFLt, ir.OpFLt, ir.OpFGe, ir.OpFGe, ir.OpFEq, ir.OpFNe), g.float(depth-1).v, g.float(g.below(depth)).v)
		case kind < 12:
			v = g.op(pick(g, intTests...), g.integer(depth-1), g.operand(depth-1))
		case kind < 14:
			v = g.op(pick(g, ir.OpAnd, ir.OpAnd, ir.OpOr, ir.OpOr, ir.OpXor), g.boolean(depth-g.below(2)), g.boolean(depth-1))
		case kind < 15:
			v = g.op(ir.OpNot, g.boolean(depth))
		default:
			v = g.op(ir.OpSelect, g.boolean(depth-1), g.boolean(depth-1), g.boolean(depth-1))
		}
		g.scope.bools = append(g.scope.bools, v)
	})
	return v
}
