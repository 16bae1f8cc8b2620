package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

const (
	maxTextureArgs = 4
	lastLayer      = 511
	allChannels    = 15
)

// isFull reports whether a texture's coordinates, layer and reference leave no argument for a level.
func isFull(t *ir.Texture) bool {
	return t.Shadow && (t.Dim == ir.DimCube || t.Dim == ir.Dim2D && t.Array)
}

// lowerTexture rewrites, in portable IR, the reads that the chip has no instruction for.
func lowerTexture(r *opt.Rewriter, in ir.Instr, operands []ir.Value) ir.Value {
	if in.Op != ir.OpTexture {
		return ir.None
	}
	var one ir.Func
	one.Append(in, operands...)
	texture, form, args := &r.Module.Textures[in.Imm], in.TexForm(), r.Module.TexArgs(&one, 0)
	switch {
	case form.Kind == ir.TexGather && texture.Dim != ir.DimCube:
		return gather(r, int(in.Imm), int(form.Channel), args)
	case !isFull(texture):
		return ir.None
	case form.Kind == ir.TexBias && r.Module.Stage == ir.Fragment:
		// A bias of 1 is the same as gradients twice as long.
		scale := r.Op(ir.OpFExp2, args.Level)
		for _, c := range args.Coords {
			args.DDX = append(args.DDX, r.Op(ir.OpFMul, r.Op(ir.OpDDX, c), scale))
			args.DDY = append(args.DDY, r.Op(ir.OpFMul, r.Op(ir.OpDDY, c), scale))
		}
	case form.Kind == ir.TexLod && args.Level == ir.Float(0):
		args.DDX = slices.Repeat([]ir.Value{args.Level}, len(args.Coords))
		args.DDY = args.DDX
	default:
		return ir.None
	}
	args.Level = ir.None
	return r.Texture(int(in.Imm), ir.TexForm{Kind: ir.TexGrad}, &args)
}

// gather samples the centres of the four texels that a linear filter would blend.
func gather(r *opt.Rewriter, index, channel int, args ir.TexArgs) ir.Value {
	texture := &r.Module.Textures[index]
	var centres [2][2]ir.Value
	for axis := range centres {
		side := ir.Float(1)
		if texture.Dim != ir.DimRect {
			size := r.Texture(index, ir.TexForm{Kind: ir.TexSize}, &ir.TexArgs{Level: ir.Int(0)})
			side = r.Op(ir.OpIToF, r.Result(size, axis, ir.I32))
		}
		first := r.Op(ir.OpFFloor, r.Op(ir.OpFAdd, r.Op(ir.OpFMul, args.Coords[axis], side), ir.Float(-0.5)))
		if len(args.Offset) > 0 {
			first = r.Op(ir.OpFAdd, first, r.Op(ir.OpIToF, args.Offset[axis]))
		}
		for k := range centres[axis] {
			centres[axis][k] = r.Op(ir.OpFMul, r.Op(ir.OpFAdd, first, ir.Float(float32(k)+0.5)), r.Op(ir.OpFRcp, side))
		}
	}
	kind := ir.TexLod
	if args.Offset, args.Level = nil, ir.Float(0); isFull(texture) {
		kind, args.Level, args.DDX = ir.TexGrad, ir.None, []ir.Value{ir.Float(0), ir.Float(0)}
		args.DDY = args.DDX
	}
	if texture.Shadow {
		channel = 0
	}
	var texels [4]ir.Value
	for k, corner := range [4][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		args.Coords = []ir.Value{centres[0][corner[0]], centres[1][corner[1]]}
		texels[k] = r.Result(r.Texture(index, ir.TexForm{Kind: kind}, &args), channel, texture.Type)
	}
	return r.Tuple(texels[:]...)
}

// The registers that texgrad works in: the arguments, the results, and one to scale a cube's direction.
const (
	scratchResults = maxTextureArgs
	scratchScale   = 2 * maxTextureArgs
	scratchCount   = scratchScale + 1
)

// reserveScratch keeps some registers free from start to end if texgrad needs them.
// It writes them in lanes that wait elsewhere, so they can hold nothing else.
func (s *selector) reserveScratch() {
	if len(s.Module.Textures) == 0 || !slices.ContainsFunc(s.IR.Code, func(in ir.Instr) bool { return in.Op == ir.OpTexture && in.TexForm().Kind == ir.TexGrad }) {
		return
	}
	first := min(colorRegisters(&s.Module.Interface), 4*isa.MaxColors)
	if slices.ContainsFunc(s.Module.Outputs, func(out ir.Slot) bool { return out.Role == ir.Depth }) {
		first += 4
	}
	for k := range scratchCount {
		r := machine.Phys(classWord, first+k)
		s.Emit(machine.OpUndef, []machine.Operand{r})
		s.results, s.scratch = append(s.results, r), append(s.scratch, r.With(machine.Keep))
	}
}

// read is a texture instruction in the making.
type read struct {
	op               machine.Op
	texture, offsets int32
	args             []machine.Operand
	results          int
}

func (s *selector) texture(i int) {
	in, args := &s.IR.Code[i], s.Module.TexArgs(s.IR, i)
	texture, kind := &s.Module.Textures[in.Imm], in.TexForm().Kind
	if s.Module.Stage != ir.Fragment && (kind == ir.TexLod && args.Level == ir.Float(0) || kind == ir.TexSample) {
		// Without derivatives this reads level 0.
		kind, args.Level = ir.TexSample, ir.None
	}
	ops := [...]machine.Op{ir.TexSample: opTexAuto, ir.TexBias: opTexBias, ir.TexLod: opTexLod, ir.TexGrad: opTexGrad, ir.TexFetch: opTexFetch, ir.TexSize: opTexSize}
	r := read{op: ops[kind], texture: int32(in.Imm), results: 4, args: make([]machine.Operand, 0, maxTextureArgs)}
	if args.Compare != ir.None {
		r.results = 1
	}
	s.textureArgs(&r, texture, &args)
	var results [maxTextureArgs]machine.Operand
	switch {
	case texture.Dim == ir.DimCube && texture.Array:
		s.Refuse("nv50 has no cube array textures")
	case kind == ir.TexGather:
		s.Refuse("nv50 cannot gather from a cube texture")
	case len(r.args) > maxTextureArgs:
		s.Refuse("nv50 has only level 0 of a cube or array shadow texture: a texture instruction takes four arguments")
	case kind == ir.TexGrad:
		results = s.sampleWithGradients(r, &args)
	case kind == ir.TexBias && s.varies(args.Level):
		results = s.sampleWithEachBias(r)
	default:
		results = s.sample(r, kind == ir.TexLod && s.varies(args.Level))
	}
	for channel, reader := range s.Results(i) {
		if reader >= 0 {
			s.Define(reader, results[channel])
		}
	}
}

func (s *selector) textureArgs(r *read, texture *ir.Texture, args *ir.TexArgs) {
	for _, c := range args.Coords {
		r.args = append(r.args, s.register(c))
	}
	for axis, offset := range args.Offset {
		switch n := int32(offset.Bits()); {
		case !offset.IsInstr() && n >= -8 && n <= 7:
			r.offsets |= n & 15 << (4 * axis)
		case r.op == opTexFetch:
			r.args[axis] = s.compute(opIAdd, r.args[axis], s.register(offset))
		default:
			s.Refuse("on nv50 a texel offset must be a constant from -8 to 7")
		}
	}
	if texture.Dim == ir.DimCube && r.op != opTexSize && r.op != opTexGrad {
		major := s.compute(opFMax, s.compute(opFMax, r.args[0].Magnitude(), r.args[1].Magnitude()), r.args[2].Magnitude())
		scale := s.compute(opRcp, major)
		for axis := range r.args {
			r.args[axis] = s.compute(opFMul, r.args[axis], scale)
		}
	}
	if args.Layer != ir.None {
		layer := s.register(args.Layer)
		if r.op != opTexFetch {
			layer = s.compute(opUMin, s.computeAs(opFToU, isa.RoundNearest, layer), s.constant(lastLayer))
		}
		r.args = append(r.args, layer)
	}
	for _, v := range [...]ir.Value{args.Compare, args.Level} {
		if v != ir.None {
			r.args = append(r.args, s.register(v))
		}
	}
}

func (s *selector) emitRead(r read, dsts []machine.Operand) {
	in := s.Emit(r.op, dsts, r.args...)
	in.Attrs[attrMode], in.Attrs[attrTexture], in.Attrs[attrOffsets] = 1<<r.results-1, r.texture, r.offsets
}

// sample emits one read. A flag register among its results asks for the branches
// that let lanes with different levels read one after the other.
func (s *selector) sample(r read, levelVaries bool) (results [maxTextureArgs]machine.Operand) {
	dsts := make([]machine.Operand, 0, maxTextureArgs+1)
	for range max(r.results, len(r.args)) {
		dsts = append(dsts, s.Func.NewReg(classWord))
	}
	copy(results[:], dsts)
	if levelVaries {
		dsts = append(dsts, s.Func.NewReg(classFlags))
	}
	s.emitRead(r, dsts)
	return results
}

// sampleWithEachBias reads four times, as a quad has one bias, and each lane keeps the read with its own.
func (s *selector) sampleWithEachBias(r read) (results [maxTextureArgs]machine.Operand) {
	bias := r.args[len(r.args)-1]
	for lane := range 4 {
		r.args[len(r.args)-1] = s.quadOp(lane, isa.QuadAdd, bias, zero)
		texel := s.sample(r, false)
		for channel := range r.results {
			if lane == 0 {
				results[channel] = s.compute(machine.OpCopy, texel[channel])
			} else {
				s.Emit(opMov, []machine.Operand{results[channel].With(machine.Keep)}, texel[channel]).Attrs[attrMode] = 15 &^ (1 << lane)
			}
		}
	}
	return results
}

// sampleWithGradients emits texgrad, whose sources are the arguments and then both gradients.
func (s *selector) sampleWithGradients(r read, args *ir.TexArgs) (results [maxTextureArgs]machine.Operand) {
	for _, v := range slices.Concat(args.DDX, args.DDY) {
		r.args = append(r.args, s.register(v))
	}
	s.emitRead(r, s.scratch)
	for channel := range r.results {
		results[channel] = s.compute(machine.OpCopy, s.scratch[scratchResults+channel].Bare())
	}
	return results
}
