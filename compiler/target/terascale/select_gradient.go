package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// gradients returns the two rows of gradients of a lookup. A shadow lookup in
// an array or a cube has no place for a level or a bias, so those become gradients too.
func (s *selector) gradients(texture int, kind ir.TexKind, args *ir.TexArgs) (rows [2][channels]machine.Operand) {
	tex, coords := &s.Module.Textures[texture], s.row(args.Coords)
	switch kind {
	case ir.TexLod:
		texels, size := s.alu(isa.OpExp, s.operand(args.Level)), s.sizeOf(texture)
		for axis := range min(len(args.Coords), 2) {
			rows[0][axis], rows[1][axis] = zeroOperand, zeroOperand
			rows[axis][axis] = s.alu(isa.OpMulIEEE, texels, s.alu(isa.OpRecip, s.alu(isa.OpIntToFloat, size[axis])))
		}
		return rows
	case ir.TexBias:
		scale := s.alu(isa.OpExp, s.operand(args.Level))
		if tex.Dim == ir.DimCube { // the chip's own lookups take differences on the cube's surface
			major := s.alu(isa.OpMaxDX10, s.alu(isa.OpMaxDX10, magnitude(coords[0]), magnitude(coords[1])), magnitude(coords[2]))
			inverse := s.alu(isa.OpRecip, major)
			for k := range args.Coords {
				coords[k] = s.alu(isa.OpMulIEEE, coords[k], inverse)
			}
		}
		for k := range args.Coords {
			coords[k] = s.register(coords[k])
		}
		for axis, op := range [...]isa.FetchOp{isa.FetchGradientsH, isa.FetchGradientsV} {
			change := s.newRow()
			s.Emit(fetchOp(op), change[:], coords[:]...).Attrs[attrCoarse] = 1
			for k := range args.Coords {
				rows[axis][k] = s.alu(isa.OpMulIEEE, change[k], scale)
			}
		}
	default:
		rows[0], rows[1] = s.row(args.DDX), s.row(args.DDY)
	}
	if tex.Dim == ir.DimCube {
		s.projectOnFace(coords, &rows)
	}
	return rows
}

// sizeOf returns the size of a texture's first level.
func (s *selector) sizeOf(texture int) [channels]machine.Operand {
	size := s.newRow()
	s.Emit(fetchOp(isa.FetchSize), size[:], zeroOperand, zeroOperand, zeroOperand, zeroOperand).Attrs[attrResource] = int32(texture)
	return size
}

// projectOnFace turns gradients of a direction into gradients on its cube face,
// up to their signs, which do not affect the level.
func (s *selector) projectOnFace(direction [channels]machine.Operand, rows *[2][channels]machine.Operand) {
	x, y, z := magnitude(direction[0]), magnitude(direction[1]), magnitude(direction[2])
	zLeads, yLeads := s.alu(isa.OpAdd, z, negated(s.alu(isa.OpMaxDX10, x, y))), s.alu(isa.OpAdd, y, negated(x))
	// onFace returns a vector's components along the face, and then along the major axis.
	onFace := func(v [channels]machine.Operand) [3]machine.Operand {
		pick := func(forZ, forY, forX int) machine.Operand {
			return s.alu(isa.OpCndGE, zLeads, v[forZ], s.alu(isa.OpCndGE, yLeads, v[forY], v[forX]))
		}
		return [3]machine.Operand{pick(0, 0, 2), pick(1, 2, 1), pick(2, 1, 0)}
	}
	at := onFace(direction)
	inverse := s.alu(isa.OpRecip, at[2])
	half := s.alu(isa.OpMulIEEE, inverse, float(0.5))
	for axis, row := range rows {
		change := onFace(row)
		outward := s.alu(isa.OpMulIEEE, change[2], inverse)
		rows[axis] = [channels]machine.Operand{}
		for k := range 2 {
			rows[axis][k] = s.alu(isa.OpMulIEEE, s.alu(isa.OpMulAddIEEE, at[k].Negated(), outward, change[k]), half)
		}
	}
}
