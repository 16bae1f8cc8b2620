package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// directSamplers is how many samplers an instruction can name without a register.
const directSamplers = 16

var textureOps = [...]isa.Op{
	ir.TexSample: isa.Sam, ir.TexBias: isa.SamBias, ir.TexLod: isa.SamLod, ir.TexGrad: isa.SamGrad,
	ir.TexFetch: isa.FetchLod, ir.TexGather: isa.GatherR, ir.TexSize: isa.GetSize,
}

// newResults returns four registers for a lookup: halves if that is all that its readers want.
func (s *selector) newResults(i int) (results [4]operand) {
	class, readers, used := half, s.Results(i), 0
	for _, j := range readers {
		if j >= 0 {
			used++
		}
	}
	for _, j := range readers {
		if j >= 0 && !s.IR.Code[j].Type.IsHalf() && (s.notes[j].halfUses < s.Uses[j] || s.notes[j].inPreamble || s.Uses[i] > int32(used)) {
			class = full
		}
	}
	for k := range results {
		results[k] = s.Func.NewReg(class)
	}
	return results
}

func (s *selector) defineTuple(i int, results [4]operand) {
	s.Define(i, imm(len(s.tuples)))
	s.tuples = append(s.tuples, results)
}

func (s *selector) result(i int, in *ir.Instr, tuple ir.Value) {
	o := s.tuples[s.Operand(tuple).Index][in.Imm]
	switch {
	case !o.IsReg() || o.Class == classOf(in.Type), in.Type == ir.F32: // narrowings alone read a half
	case in.Type == ir.F16:
		o = s.convert(s.Func.NewReg(half), o, isa.F32, isa.F16, isa.ToEven).Dsts[0]
	default:
		o = s.inRegister(o, in.Type)
	}
	s.Define(i, o)
}

func (s *selector) texture(i int, in *ir.Instr) {
	t, form, args := &s.Module.Textures[in.Imm], in.TexForm(), s.Module.TexArgs(s.IR, i)
	op := textureOps[form.Kind] + isa.Op(form.Channel)
	switch {
	case (s.Module.Stage != ir.Fragment || s.inPreamble) && op.Is(isa.Quad):
		if op = isa.SamLod; args.Level == ir.None {
			args.Level = ir.Float(0)
		}
	case op == isa.FetchLod && args.Level == ir.Int(0) && len(s.IR.Args(i)) == 3 && t.Dim == ir.Dim2D:
		op, args.Level = isa.Fetch, ir.None
	}
	var buffer [20]operand
	srcs := s.lookupSources(buffer[:0], op, &args)
	flags := flagIf(t.Dim.Coords() == 3, tex3D) | flagIf(t.Array, texArray) | flagIf(args.Compare != ir.None, texShadow) | flagIf(form.HasOffset, texOffset)
	index, indexFlags := s.textureIndex(in, args.Index)
	emit := func(op isa.Op, srcs []operand) [4]operand {
		results := s.newResults(i)
		lookup := s.Emit(opOf(op), results[:], append(srcs, index...)...)
		lookup.Flags |= flags | indexFlags
		if len(index) == 0 {
			lookup.Attrs[textureAttr] = int32(in.Imm)
		}
		if form.Kind == ir.TexSize || t.Type == ir.I32 {
			lookup.Attrs[integerAttr] = 1
		}
		return results
	}
	results := emit(op, srcs)
	if op == isa.GetSize {
		sides := t.Dim.Coords()
		if t.Dim == ir.DimCube {
			sides = 2
		}
		layers := results[3]
		for k := sides; k < 3; k++ {
			results[k] = imm(0)
		}
		if t.Array {
			results[sides] = layers
		}
		flags = 0
		results[3] = emit(isa.GetInfo, nil)[2]
	}
	s.defineTuple(i, results)
}

func flagIf(condition bool, flag machine.Flags) machine.Flags {
	if condition {
		return flag
	}
	return 0
}

// lookupSources appends the coordinates, and then the offsets and the level. The
// chip has no 1D textures: it reads the middle of a 2D texture's one row.
func (s *selector) lookupSources(srcs []operand, op isa.Op, args *ir.TexArgs) []operand {
	add := func(v ir.Value) {
		switch {
		case v == ir.None:
		case s.isElsewhere(v, args):
			srcs = append(srcs, s.again(v))
		default:
			srcs = append(srcs, s.apartFrom(srcs, v))
		}
	}
	addVector := func(vector []ir.Value, second ir.Value) {
		for _, v := range vector {
			add(v)
		}
		if len(vector) == 1 {
			add(second)
		}
	}
	fetches := op == isa.Fetch || op == isa.FetchLod
	if fetches {
		addVector(args.Coords, ir.Int(0))
	} else {
		addVector(args.Coords, ir.Float(0.5))
	}
	add(args.Compare)
	if layer := args.Layer; layer != ir.None && !fetches && !s.ranges.Of(layer).Whole {
		// The chip cuts off the layer's fraction, where GLSL rounds.
		t := layer.Type()
		srcs = append(srcs, s.emit(isa.RoundEvenF, s.Func.NewReg(full), t.IsHalf(), s.pooled(isa.RoundEvenF, s.Operand(layer), t)).Dsts[0])
	} else {
		add(layer)
	}
	for op == isa.SamGrad && len(srcs) < 4 {
		add(ir.Float(0))
	}
	addVector(args.DDX, ir.Float(0))
	addVector(args.DDY, ir.Float(0))
	addVector(args.Offset, ir.Int(0))
	add(args.Level)
	return srcs
}

// isElsewhere reports whether v is a coordinate that an earlier lookup of the block has
// beside other ones. Sharing its register would make the two lookups take turns.
func (s *selector) isElsewhere(v ir.Value, args *ir.TexArgs) bool {
	if !v.IsInstr() || len(args.Coords) < 2 || !slices.Contains(args.Coords, v) || !isGeneral(s.Operand(v)) {
		return false
	}
	n := &s.notes[v.Index()]
	if !s.canRepeat(n) {
		return false
	}
	if n.coords == nil {
		n.coords = (*[2]ir.Value)(args.Coords)
	}
	return *n.coords != [2]ir.Value(args.Coords)
}

// textureIndex returns the pair of halves that names a texture and its sampler,
// unless the instruction can hold the number.
func (s *selector) textureIndex(in *ir.Instr, index ir.Value) ([]operand, machine.Flags) {
	if index == ir.None && in.Imm < directSamplers {
		return nil, 0
	}
	offset, flags := imm(0), texIndexed
	if index != ir.None {
		if s.divergent == nil {
			s.divergent = opt.Divergence(s.Module)
		}
		flags |= flagIf(s.divergent.Value(index), nonUniform)
		offset = s.Operand(index)
		// An index beyond the array would reach a descriptor that is not there.
		last := len(s.Module.Textures) - 1 - int(in.Imm)
		if !s.ranges.Of(index).Within(0, float64(last)) {
			offset = s.compute(isa.MinU, ir.I32, offset, imm(last))
		}
	}
	pair := slices.Grow([]operand(nil), 2)
	for range 2 {
		pair = append(pair, s.binary(isa.AddU, s.Func.NewReg(half), ir.I32, offset, imm(int(in.Imm))).Dsts[0])
	}
	return pair, flags
}
