package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// fetchOps gives the plain and the depth-comparing fetch for each operation.
var fetchOps = [...][2]isa.FetchOp{
	ir.TexSample: {isa.FetchSample, isa.FetchSampleC},
	ir.TexBias:   {isa.FetchSampleLB, isa.FetchSampleCLB},
	ir.TexLod:    {isa.FetchSampleL, isa.FetchSampleCL},
	ir.TexGrad:   {isa.FetchSampleG, isa.FetchSampleCG},
	ir.TexFetch:  {isa.FetchLoad, isa.FetchLoad},
	ir.TexGather: {isa.FetchGather, isa.FetchGatherC},
	ir.TexSize:   {isa.FetchSize, isa.FetchSize},
}

// fetchPreludes returns the fetches that hand an operation its further rows of operands.
func fetchPreludes(op isa.FetchOp) []isa.FetchOp {
	switch op {
	case isa.FetchSampleG, isa.FetchSampleCG:
		return []isa.FetchOp{isa.FetchSetGradientsH, isa.FetchSetGradientsV}
	case isa.FetchGatherO, isa.FetchGatherCO:
		return []isa.FetchOp{isa.FetchSetOffsets}
	}
	return nil
}

func fitsOffset(offset int32) bool { return offset >= -8 && offset <= 7 }

// texture makes one instruction, with a row of four sources for the coordinates
// and one for each prelude.
func (s *selector) texture(i int) {
	in := &s.IR.Code[i]
	tex, form, args := &s.Module.Textures[in.Imm], in.TexForm(), s.Module.TexArgs(s.IR, i)
	op := s.fetchFor(tex, form.Kind, &args)
	var gradients []machine.Operand
	if (op == isa.FetchSampleCL || op == isa.FetchSampleCLB) && (tex.Array || tex.Dim == ir.DimCube) {
		op = isa.FetchSampleCG
	}
	if op == isa.FetchSampleG || op == isa.FetchSampleCG {
		rows := s.gradients(int(in.Imm), form.Kind, &args)
		gradients, args.Level = slices.Concat(rows[0][:], rows[1][:]), ir.None
	}
	var attrs [8]int32
	attrs[attrResource], attrs[attrChannel] = int32(in.Imm), int32(form.Channel)
	coords := s.coordinates(tex, form.Kind, &args)
	if form.Kind == ir.TexGather && tex.Type != ir.F32 && tex.Dim != ir.DimCube {
		s.stepBackHalfATexel(int(in.Imm), coords[:2])
	}
	srcs := slices.Concat(coords[:], gradients)
	switch {
	case form.Kind == ir.TexFetch: // added to the coordinates
	case !slices.ContainsFunc(args.Offset, func(v ir.Value) bool { return v.IsInstr() || !fitsOffset(int32(v.Bits())) }):
		for k, offset := range args.Offset {
			attrs[attrOffset+k] = int32(offset.Bits())
		}
	case form.Kind == ir.TexGather:
		op += isa.FetchGatherO - isa.FetchGather
		offsets := s.row(args.Offset)
		srcs = append(srcs, offsets[:]...)
	default:
		s.Refuse("a texel offset must be a constant from -8 to 7 on %s", s.chip)
	}
	for row := range slices.Chunk(srcs, channels) {
		s.makeSelectable(row)
	}
	if !op.On(s.chip) {
		s.Refuse("%s has no textureGather", s.chip)
	}
	if args.Index != ir.None {
		index := machine.Phys(cfIndex, indexUnit)
		s.Emit(opSetIndex, []machine.Operand{index}, s.register(s.operand(args.Index)))
		srcs = append(srcs, index)
	}
	row := s.newRow()
	s.Emit(fetchOp(op), row[:], srcs...).Attrs = attrs
	if form.Kind == ir.TexSize && tex.Array && tex.Dim == ir.DimCube { // the chip does not know these layers
		buffer, offset := opt.DriverMember(&s.Func.Interface, ir.FromTextureSize, int(in.Imm))
		row[2] = machine.Mem(constantSpace, bankOf(&s.Func.Interface, buffer), offset/4+2)
	}
	for k, result := range s.Results(i) {
		if result >= 0 {
			s.Define(result, row[k])
		}
	}
}

// fetchFor picks the operation, and drops a level that it implies.
func (s *selector) fetchFor(tex *ir.Texture, kind ir.TexKind, args *ir.TexArgs) isa.FetchOp {
	ops := fetchOps[kind]
	if kind == ir.TexLod && args.Level == ir.Float(0) || kind == ir.TexSample && s.Module.Stage != ir.Fragment {
		ops, args.Level = [2]isa.FetchOp{isa.FetchSampleLZ, isa.FetchSampleCLZ}, ir.None
	}
	if tex.Shadow {
		return ops[1]
	}
	return ops[0]
}

// stepBackHalfATexel makes up for a gather from an integer texture, which starts at the nearest texel.
func (s *selector) stepBackHalfATexel(texture int, coords []machine.Operand) {
	size := s.sizeOf(texture)
	for k := range coords {
		texel := oneOperand
		if s.Module.Textures[texture].Dim != ir.DimRect {
			texel = s.alu(isa.OpRecip, s.alu(isa.OpIntToFloat, size[k]))
		}
		coords[k] = s.alu(isa.OpMulAddIEEE, texel, float(-0.5), coords[k])
	}
}

func (s *selector) row(values []ir.Value) (row [channels]machine.Operand) {
	for k, v := range values {
		row[k] = s.operand(v)
	}
	return row
}

func (s *selector) coordinates(tex *ir.Texture, kind ir.TexKind, args *ir.TexArgs) (row [channels]machine.Operand) {
	if kind == ir.TexSize {
		level := s.operand(args.Level)
		return [channels]machine.Operand{level, level, level, level}
	}
	for k, v := range args.Coords {
		if row[k] = s.operand(v); kind == ir.TexFetch && len(args.Offset) > 0 && args.Offset[k] != ir.Int(0) {
			row[k] = s.alu(isa.OpAddInt, row[k], s.operand(args.Offset[k]))
		}
	}
	layer := s.operand(args.Layer)
	if tex.Array && kind != ir.TexFetch {
		layer = s.alu(isa.OpRoundEven, layer)
	}
	if tex.Dim == ir.DimCube {
		row = s.cubeFace(row[:3])
		if tex.Array {
			if s.chip < isa.Evergreen {
				s.Refuse("%s has no cube arrays", s.chip)
			}
			// The face shares a float with the layer, and would be lost beside a huge one.
			const lastLayer = 1<<13 - 1
			layer = s.alu(isa.OpMinDX10, s.alu(isa.OpMaxDX10, layer, float(0)), float(lastLayer))
			row[2] = s.alu(isa.OpMulAddIEEE, layer, float(8), row[2])
		}
	} else if tex.Array {
		row[2] = layer
	}
	// The level has the first claim on w; a depth to compare with then takes z.
	free := 3
	if args.Level != ir.None {
		row[3], free = s.operand(args.Level), 2
	}
	if args.Compare != ir.None {
		row[free] = s.operand(args.Compare)
	}
	return row
}

// cubeFace turns a direction into a place on a face, from 1 to 2, and the face's number.
func (s *selector) cubeFace(direction []machine.Operand) [channels]machine.Operand {
	s.legalize(isa.OpCube, direction)
	cube := s.newRow()
	s.Emit(aluOp(isa.OpCube), cube[:], direction...)
	scale := s.alu(isa.OpRecip, cube[2].Magnitude())
	return [channels]machine.Operand{
		s.alu(isa.OpMulAddIEEE, cube[1], scale, float(1.5)), s.alu(isa.OpMulAddIEEE, cube[0], scale, float(1.5)), cube[3],
	}
}

// derivatives takes up to four at once, from those that follow closely and whose operands are ready.
func (s *selector) derivatives(i int) {
	const lookAhead = 24
	if s.Operand(s.IR.Value(i)).Kind != machine.None {
		return
	}
	code := s.IR.Code
	var srcs [channels]machine.Operand
	row, count := s.newRow(), 0
	for j := i; j < min(i+lookAhead, len(code)) && count < channels && !code[j].Op.Is(ir.Control); j++ {
		if code[j].Op != code[i].Op || s.Operand(s.IR.Value(j)).Kind != machine.None {
			continue
		}
		if src := s.operand(s.IR.Args(j)[0]); src.Kind != machine.None {
			srcs[count] = s.register(src)
			s.Define(j, row[count])
			count++
		}
	}
	op := isa.FetchGradientsH
	if code[i].Op == ir.OpDDY {
		op = isa.FetchGradientsV
	}
	s.Emit(fetchOp(op), row[:], srcs[:]...)
}
