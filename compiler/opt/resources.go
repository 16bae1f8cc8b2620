package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// checkSupport refuses the uses of memory and textures that the target lacks.
func (r *Rewriter) checkSupport() error {
	for i := range r.src.Code {
		in := &r.src.Code[i]
		if r.nodes[i].live && r.o.Lacks[in.Op] && !in.Op.Is(ir.Arithmetic) && !r.becomesUniform(in) {
			return diag.Errorf(int(in.Line), 0, "this target has no %s operation", in.Op)
		}
	}
	return nil
}

func (r *Rewriter) becomesUniform(in *ir.Instr) bool {
	return in.Op == ir.OpLoad && r.o.StorageAsUniform && r.Module.Buffers[in.Imm].Kind == ir.Storage && r.Module.Buffers[in.Imm].ReadOnly
}

// lowerResources rewrites the reads of textures and buffers that the target
// asks to have in another form.
func (r *Rewriter) lowerResources() {
	m, o := r.Module, &r.o
	r.rewriteWhere(func(i int) bool {
		in := &r.src.Code[i]
		if in.Op != ir.OpTexture {
			return r.becomesUniform(in)
		}
		form := in.TexForm()
		return form.HasIndex && o.BranchOnSamplerIndex || r.needsDriver(form.Kind)
	}, func(i int) {
		in := &r.src.Code[i]
		if in.Op == ir.OpLoad {
			r.define(i, r.loadAsUniform(in, r.arg(i, 0)))
			return
		}
		// TexArgs slices the old operands, so they are rewritten in place and put back.
		old := r.list(r.src.Args(i))
		copy(r.src.Args(i), r.args(i))
		r.define(i, r.lowerTexture(int(in.Imm), in.TexForm(), m.TexArgs(r.src, i)))
		copy(r.src.Args(i), old)
	})
	for k := range m.Buffers {
		if b := &m.Buffers[k]; o.StorageAsUniform && b.Kind == ir.Storage && b.ReadOnly {
			b.Kind = ir.UniformBlock
		}
	}
}

func (r *Rewriter) needsDriver(kind ir.TexKind) bool {
	return kind == ir.TexGrad && r.o.GradientAsLevel || kind == ir.TexSize && r.o.SizeFromUniforms
}

// loadAsUniform reads by rows of 16 bytes, and picks the word by its address if that is not known.
func (r *Rewriter) loadAsUniform(in *ir.Instr, address ir.Value) ir.Value {
	read := func(offset uint32, row ir.Value) ir.Value { return r.Emit(ir.OpUniform, in.Type, in.Imm, offset, row) }
	if r.Range(address).Bits&15 == 0 {
		return read(in.Aux, r.ushr(address, 4))
	}
	if address.IsConst() {
		return read(address.Bits()&15+in.Aux, word(address.Bits()>>4))
	}
	address = r.iadd(address, word(in.Aux))
	row := r.ushr(address, 4)
	bit := func(mask uint32) ir.Value { return r.Op(ir.OpINe, r.and(address, word(mask)), word(0)) }
	odd := bit(4)
	return r.choose(bit(8), r.choose(odd, read(12, row), read(8, row)), r.choose(odd, read(4, row), read(0, row)))
}

func (r *Rewriter) lowerTexture(texture int, form ir.TexForm, args ir.TexArgs) ir.Value {
	tex := &r.Module.Textures[texture]
	if index := args.Index; index != ir.None {
		args.Index = ir.None
		return r.Tuple(r.branchOnIndex(index, 0, max(tex.Count, 1), func(k int) []ir.Value {
			return r.results(r.lowerTexture(texture+k, form, args), tex, form.Kind)
		})...)
	}
	if form.Kind == ir.TexSize && r.o.SizeFromUniforms {
		return r.sizeFromUniforms(texture, args.Level)
	}
	if form.Kind == ir.TexGrad && r.o.GradientAsLevel {
		form.Kind, args.Level, args.DDX, args.DDY = ir.TexLod, r.levelOfGradients(texture, &args), nil, nil
	}
	return r.Texture(texture, form, &args)
}

// results reads every result of a texture instruction.
func (r *Rewriter) results(tuple ir.Value, tex *ir.Texture, kind ir.TexKind) []ir.Value {
	count, t := 4, tex.Type
	if kind == ir.TexSize {
		t = ir.I32
	} else if tex.Shadow && kind != ir.TexGather && kind != ir.TexFetch {
		count = 1
	}
	values := r.values(count)
	for k := range values {
		values[k] = r.Result(tuple, k, t)
	}
	return values
}

// branchOnIndex searches for the index among [low, high) by halves.
func (r *Rewriter) branchOnIndex(index ir.Value, low, high int, use func(k int) []ir.Value) []ir.Value {
	if high-low == 1 {
		return use(low)
	}
	middle := (low + high) / 2
	return r.Branch(r.Op(ir.OpILt, index, ir.Int(int32(middle))),
		func() []ir.Value { return r.branchOnIndex(index, low, middle, use) },
		func() []ir.Value { return r.branchOnIndex(index, middle, high, use) })
}

func (r *Rewriter) sizeFromUniforms(texture int, level ir.Value) ir.Value {
	tex := &r.Module.Textures[texture]
	sides := tex.Dim.Coords()
	if tex.Dim == ir.DimCube {
		sides = 2
	}
	var size [4]ir.Value
	for k := range size {
		size[k] = r.DriverValue(ir.FromTextureSize, texture, k)
		if k < sides && level != word(0) {
			size[k] = r.Op(ir.OpIMax, r.Op(ir.OpUShr, size[k], level), word(1))
		}
	}
	if tex.Array {
		size[sides] = r.DriverValue(ir.FromTextureSize, texture, 2)
	}
	return r.Tuple(size[:]...)
}

// levelOfGradients computes log2 of the longer gradient, in texels.
func (r *Rewriter) levelOfGradients(texture int, args *ir.TexArgs) ir.Value {
	dim := r.Module.Textures[texture].Dim
	if dim == ir.DimRect {
		return ir.Float(0)
	}
	size := r.lowerTexture(texture, ir.TexForm{Kind: ir.TexSize}, ir.TexArgs{Level: word(0)})
	squared := func(gradient []ir.Value) (sum ir.Value) {
		if dim == ir.DimCube {
			gradient = r.faceGradient(args.Coords, gradient)
		}
		for k, g := range gradient {
			g = r.fmul(g, r.Op(ir.OpIToF, r.Result(size, k, ir.I32)))
			if g = r.fmul(g, g); k > 0 {
				g = r.fadd(sum, g)
			}
			sum = g
		}
		return sum
	}
	return r.fmul(r.Op(ir.OpFLog2, r.Op(ir.OpFMax, squared(args.DDX), squared(args.DDY))), ir.Float(0.5))
}

// faceGradient turns the gradient of a direction into that of the two
// coordinates on its cube face, up to sign, by the quotient rule.
func (r *Rewriter) faceGradient(direction, gradient []ir.Value) []ir.Value {
	x, y, z := r.Op(ir.OpFAbs, direction[0]), r.Op(ir.OpFAbs, direction[1]), r.Op(ir.OpFAbs, direction[2])
	onZ, onY := r.Op(ir.OpFGe, z, r.Op(ir.OpFMax, x, y)), r.Op(ir.OpFGe, y, x)
	arrange := func(v []ir.Value) (s, t, major ir.Value) {
		return r.choose(r.or(onZ, onY), v[0], v[1]), r.choose(onZ, v[1], v[2]), r.choose(onZ, v[2], r.choose(onY, v[1], v[0]))
	}
	s, t, major := arrange(direction)
	ds, dt, dMajor := arrange(gradient)
	inverse := r.Op(ir.OpFRcp, major)
	ratio, scale := r.fmul(dMajor, inverse), r.fmul(inverse, ir.Float(0.5))
	return r.list(nil, r.fmul(r.fsub(ds, r.fmul(s, ratio)), scale), r.fmul(r.fsub(dt, r.fmul(t, ratio)), scale))
}
