package randprog

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// number is a float that is a multiple of 2^-fraction. Its size is at most
// bound, and so is that of every partial result, in whatever order it is computed.
type number struct {
	v        ir.Value
	bound    float64
	fraction int
}

// fits reports whether a float with this many bits of precision holds it exactly.
func (n number) fits(bits int) bool { return math.Ldexp(n.bound, n.fraction) <= math.Ldexp(1, bits) }

// The bits that floats may use, with some to spare, and the bound on variables.
const (
	floatBits   = 21
	halfBits    = 10
	storedBound = 64
)

// stored describes what variables, uniforms and texels hold.
func stored(v ir.Value) number { return number{v, storedBound, 2} }

func literal(x float64) number {
	n := number{ir.Float(float32(x)), math.Abs(x), 0}
	for ; x != math.Floor(x); x *= 2 {
		n.fraction++
	}
	return n
}

// storable brings a number into the range of variables.
func (g *generator) storable(n number) ir.Value {
	v := n.v
	if n.fraction > 2 {
		v = g.op(ir.OpFMul, g.op(ir.OpFFloor, g.op(ir.OpFMul, v, ir.Float(4))), ir.Float(0.25))
	}
	switch clamp := g.oneIn(3); {
	case n.bound <= storedBound:
		return v
	case clamp:
		return g.op(ir.OpFMin, g.op(ir.OpFMax, v, ir.Float(-storedBound)), ir.Float(storedBound))
	}
	return g.op(ir.OpFMul, g.op(ir.OpFFract, g.op(ir.OpFMul, v, ir.Float(1.0/storedBound))), ir.Float(storedBound))
}

func (g *generator) floatConstant() number {
	if g.manyNumbers && g.oneIn(2) {
		return literal(float64(g.below(129)-64) / 4)
	}
	return literal(pick(g, 0, 0, 1, 1, 1, -1, 2, -2, 0.5, 0.25, 3, 4, -0.5, 1.5, 8))
}

func (g *generator) float(depth int) number {
	n := literal(1)
	g.node(func() {
		if depth == 0 || g.oneIn(8) {
			n = g.floatLeaf()
		} else {
			n = g.floatOperation(depth - 1)
		}
		g.scope.floats = append(g.scope.floats, n)
	})
	return n
}

func (g *generator) floatLeaf() number {
	switch g.below(10) {
	case 0, 1, 2:
		return g.floatConstant()
	case 3, 4, 5:
		return recent(g, g.scope.floats, literal(2))
	case 6:
		return g.floatSource()
	}
	return stored(g.b.Emit(ir.OpGet, ir.F32, pick(g, g.variables[0]...), 0))
}

// exactly emits an operation whose result is as described, as Relaxed if 16 bits would do.
func (g *generator) exactly(result number, op ir.Op, args ...number) number {
	var values []ir.Value
	relaxed := g.halves && result.fits(halfBits)
	for _, a := range args {
		values, relaxed = append(values, a.v), relaxed && a.fits(halfBits)
	}
	if relaxed {
		g.b.Flags = ir.Relaxed
	}
	result.v, g.b.Flags = g.op(op, values...), 0
	return result
}

func (g *generator) sum(op ir.Op, a, b number) number {
	result := number{bound: a.bound + b.bound, fraction: max(a.fraction, b.fraction)}
	if !result.fits(floatBits) {
		return g.sum(op, stored(g.storable(a)), stored(g.storable(b)))
	}
	return g.exactly(result, op, a, b)
}

func (g *generator) product(a, b number) number {
	// A factor of 0 would hide the size of the other.
	result := number{bound: max(a.bound, 1) * max(b.bound, 1), fraction: a.fraction + b.fraction}
	if !result.fits(floatBits) {
		return g.product(stored(g.storable(a)), stored(g.storable(b)))
	}
	return g.exactly(result, ir.OpFMul, a, b)
}

// either describes a value that is one of two.
func (g *generator) either(a, b number) (result, first, second number) {
	if result = (number{bound: max(a.bound, b.bound), fraction: max(a.fraction, b.fraction)}); !result.fits(floatBits) {
		return g.either(stored(g.storable(a)), stored(g.storable(b)))
	}
	return result, a, b
}

func (g *generator) floatOperation(depth int) number {
	switch kind := g.below(24); {
	case kind < 6:
		return g.sum(pick(g, ir.OpFAdd, ir.OpFAdd, ir.OpFSub), g.float(depth), g.float(depth))
	case kind < 11:
		return g.product(g.float(depth), g.float(depth))
	case kind < 13:
		result, a, b := g.either(g.float(depth), g.float(depth))
		return g.exactly(result, pick(g, ir.OpFMin, ir.OpFMax), a, b)
	case kind < 15:
		condition := g.boolean(depth)
		result, a, b := g.either(g.float(depth), g.float(depth))
		result.v = g.op(ir.OpSelect, condition, a.v, b.v)
		return result
	case kind < 19:
		a := g.float(depth)
		op := pick(g, ir.OpFNeg, ir.OpFNeg, ir.OpFNeg, ir.OpFAbs, ir.OpFSat, ir.OpFSign, ir.OpFFloor, ir.OpFCeil, ir.OpFTrunc, ir.OpFRound, ir.OpFFract, ir.OpCopy)
		a = g.exactly(number{bound: max(math.Ceil(a.bound), 1), fraction: a.fraction}, op, a)
		// Back ends fold these into operands, one upon another.
		for g.oneIn(3) {
			a = g.exactly(a, pick(g, ir.OpFNeg, ir.OpFAbs), a)
		}
		return a
	}
	return g.rareFloat(depth)
}

func (g *generator) rareFloat(depth int) number {
	switch kind := g.below(12); {
	case kind == 0:
		return number{g.op(ir.OpSelect, g.boolean(depth), ir.Float(1), ir.Float(0)), 1, 0}
	case kind == 1:
		a, b, c := g.value(ir.F32, depth), g.value(ir.F32, depth), g.value(ir.F32, depth)
		return number{g.op(ir.OpFMad, a, b, c), storedBound * (storedBound + 1), 4}
	case kind == 2:
		x, y, t := g.float(depth), g.float(depth), g.float(depth)
		return g.sum(ir.OpFAdd, g.product(g.sum(ir.OpFSub, y, x), t), x)
	case kind == 3:
		return number{g.op(ir.OpFDiv, g.value(ir.F32, depth), ir.Float(pick[float32](g, 2, -4))), storedBound, 4}
	case kind <= 5 && g.halves:
		return g.halfOperation(depth)
	case kind == 6 && g.inQuads():
		return number{g.op(pick(g, ir.OpDDX, ir.OpDDY), g.value(ir.F32, depth)), 2 * storedBound, 2}
	case kind <= 8 && g.textures:
		return stored(g.sample(depth))
	case kind <= 10:
		if v := g.getElement(ir.F32); v != ir.None {
			return stored(v)
		}
	}
	if g.oneIn(2) {
		return number{g.op(ir.OpUToF, g.op(ir.OpAnd, g.integer(depth), ir.Int(63))), 63, 0}
	}
	return number{g.op(ir.OpIToF, g.op(ir.OpIShr, g.op(ir.OpShl, g.integer(depth), ir.Int(26)), ir.Int(26))), 32, 0}
}

// inQuads reports whether derivatives are defined here.
func (g *generator) inQuads() bool { return g.m.Stage == ir.Fragment && g.whole && !g.split }

func (g *generator) halfOperation(depth int) number {
	a, b := g.op(ir.OpFNarrow, g.value(ir.F32, depth)), g.op(ir.OpFNarrow, g.value(ir.F32, depth))
	switch op := pick(g, ir.OpFAdd, ir.OpFSub, ir.OpFMin, ir.OpFMax, ir.OpFMul, ir.OpSelect, ir.OpFFloor, ir.OpFSat, ir.OpFFract, ir.OpFSign, ir.OpPackHalf); op {
	case ir.OpFMul:
		a = g.op(ir.OpFAdd, g.op(op, a, g.op(ir.OpFNarrow, ir.Float(pick[float32](g, 2, -2, -1)))), b)
	case ir.OpSelect:
		a = g.op(op, g.op(pick(g, ir.OpFLt, ir.OpFGe, ir.OpFEq), a, g.op(ir.OpFNeg, b)), a, b)
	case ir.OpFFloor, ir.OpFSat, ir.OpFFract, ir.OpFSign:
		a = g.op(op, a)
	case ir.OpPackHalf:
		return stored(g.op(ir.OpUnpackHalf, g.op(ir.OpXor, g.op(op, g.op(ir.OpFWiden, a)), ir.Int(0x58000))))
	default:
		a = g.op(op, a, b)
	}
	return number{g.op(ir.OpFWiden, a), 3 * storedBound, 2}
}

// sample reads the centre of a texel.
func (g *generator) sample(depth int) ir.Value {
	texture := g.below(arrayOfTextures + 1)
	tex := &g.m.Textures[texture]
	texel := func() ir.Value { return g.op(ir.OpAnd, g.integer(depth), ir.Int(textureSide-1)) }
	scaled := func(v ir.Value, scale, offset float32) ir.Value {
		return g.op(ir.OpFAdd, g.op(ir.OpFMul, g.op(ir.OpIToF, v), ir.Float(scale)), ir.Float(offset))
	}
	form, args := ir.TexForm{Kind: g.textureKind(texture)}, ir.TexArgs{}
	for k := range tex.Dim.Coords() {
		switch {
		case form.Kind == ir.TexFetch:
			args.Coords = append(args.Coords, texel())
		case tex.Dim == ir.DimRect:
			args.Coords = append(args.Coords, scaled(texel(), 1, 0.5))
		case tex.Dim == ir.DimCube && k == 0:
			args.Coords = append(args.Coords, g.op(ir.OpSelect, g.boolean(0), ir.Float(2), ir.Float(-2)))
		case tex.Dim == ir.DimCube:
			args.Coords = append(args.Coords, scaled(texel(), 1, -1.5))
		default:
			args.Coords = append(args.Coords, scaled(texel(), 1.0/textureSide, 0.5/textureSide))
		}
	}
	if tex.Dim == ir.DimCube {
		major := g.below(3)
		args.Coords[0], args.Coords[major] = args.Coords[major], args.Coords[0]
	} else if g.oneIn(4) && form.Kind != ir.TexFetch && form.Kind != ir.TexGrad {
		for range args.Coords {
			args.Offset = append(args.Offset, ir.Int(int32(g.below(5)-2)))
		}
	}
	switch form.Kind {
	case ir.TexFetch:
		args.Level = ir.Int(0)
	case ir.TexLod, ir.TexBias:
		args.Level = g.op(ir.OpIToF, g.op(ir.OpAnd, g.integer(0), ir.Int(1)))
	case ir.TexGrad:
		// Along one axis, by one texel or two: level 0 or 1.
		args.DDX, args.DDY = []ir.Value{scaled(g.op(ir.OpAnd, g.integer(0), ir.Int(1)), 1.0/textureSide, 1.0/textureSide), ir.Float(0)}, []ir.Value{ir.Float(0), ir.Float(0.125)}
	}
	component := g.below(4)
	switch {
	case tex.Array && form.Kind == ir.TexFetch:
		args.Layer = texel()
	case tex.Array:
		args.Layer = scaled(texel(), 1, 0.25)
	case tex.Shadow:
		args.Compare, component = scaled(texel(), 0.25, 0.125), 0
	case tex.Count > 0:
		args.Index = g.op(ir.OpAnd, g.intUniform(), ir.Int(int32(tex.Count-1)))
	}
	tuple := g.b.Texture(texture, form, &args)
	for k := 0; k < 4 && !tex.Shadow && g.oneIn(2); k++ {
		g.scope.floats = append(g.scope.floats, stored(g.b.Result(tuple, (component+1+k)%4, ir.F32)))
	}
	return g.b.Result(tuple, component, ir.F32)
}

func (g *generator) textureKind(texture int) ir.TexKind {
	tex, implicit := &g.m.Textures[texture], g.inQuads()
	switch kind := pick(g, ir.TexSample, ir.TexSample, ir.TexBias, ir.TexLod, ir.TexFetch, ir.TexGrad); {
	case texture == mipmappedTexture && kind == ir.TexGrad,
		texture != mipmappedTexture && implicit && (kind == ir.TexSample || kind == ir.TexBias && tex.Dim != ir.DimRect),
		kind == ir.TexFetch && tex.Dim != ir.DimCube && !tex.Shadow:
		return kind
	}
	return ir.TexLod
}
