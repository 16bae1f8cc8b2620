package verify

import (
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// disturber changes one run of the interpreter as much as a right compiler and
// chip could: it moves results that are rounded, and replaces undefined ones.
// Equal operations on equal operands still give equal results.
type disturber struct {
	*comparison
	run         uint64
	outOfBounds bool
}

// The errors that are tried. They are a few times what GLSL allows, as a
// reordered sum can be further off than any one of its steps.
const (
	roundingError = 0x1p-21
	functionError = 0x1p-19
	halfError     = 0x1p-10
)

const largestHalf = 65504

var arbitrary = [...]float32{0, 1, -3.25, 1e20, 0.4, -1e20}

func (d *disturber) undefined() uint32 {
	if d.run == 0 {
		return unwritten
	}
	return arith.Bits(arbitrary[d.run%uint64(len(arbitrary))])
}

func (d *disturber) watch(in *ir.Instr, x [3]uint32, result uint32) uint32 {
	d.outOfBounds = d.outOfBounds || !d.inBounds(in, x)
	if d.run == 0 {
		return result
	}
	hash := d.run
	for _, part := range [...]uint32{uint32(in.Op), x[0], x[1], x[2], result} {
		hash = (hash ^ hash>>29 ^ uint64(part)) * 0x9e3779b97f4a7c15
	}
	if in.Type == ir.I32 && isUndefinedInteger(in.Op, x) {
		return uint32(hash>>32) >> (hash & 31)
	}
	isTexel := in.Op == ir.OpTexture && d.m.Textures[in.Imm].Type == ir.F32 && in.TexForm().Kind != ir.TexSize
	if in.Type != ir.F32 && !isTexel || in.Op == ir.OpGet || in.Op == ir.OpUniform || in.Op == ir.OpLoad || in.Op == ir.OpCopy || in.Op == ir.OpSelect {
		return result
	}
	value := float64(arith.Float(result))
	if isUndefinedFloat(in.Op, x, result) || d.isHalf(in) && math.Abs(value) > largestHalf {
		// One run carries NaN all the way, as a chip whose clamp keeps it does.
		if d.run == 1 || hash>>32&3 == 0 {
			return unwritten + 1
		}
		return arith.Bits(arbitrary[hash>>40%uint64(len(arbitrary))])
	}
	if d.isHalf(in) && d.run%2 == 0 && (d.run%4 == 2 || hash>>20&7 != 0) {
		// Real rounding makes close values equal, which jitter never does.
		round := arith.ToHalf
		if d.run%8 >= 4 {
			round = arith.ToHalfTowardZero
		}
		return arith.FromHalf(arith.FlushHalf(round(result)))
	}
	// A number in (-1, 1), and far from 0.
	jitter := math.Copysign(0.5+float64(hash>>48)/(1<<17), float64(int32(hash>>8)))
	return arith.Bits(float32(value + float64(jitter*d.errorOf(in, x, value))))
}

// errorOf returns how far from value an operation's result may be.
func (d *disturber) errorOf(in *ir.Instr, x [3]uint32, value float64) float64 {
	a, b, size := float64(arith.Float(x[0])), float64(arith.Float(x[1])), math.Abs(value)
	if d.isHalf(in) && arith.FromHalf(arith.ToHalf(arith.Bits(float32(value)))) != arith.Bits(float32(value)) {
		return max(size*halfError, 0x1p-14)
	}
	switch op := in.Op; {
	case op == ir.OpFAdd || op == ir.OpFSub:
		// Reordering loses nothing on small whole numbers; otherwise the larger operand sets the error.
		if isShort(a) && isShort(b) || a == 0 || b == 0 || size == 0 {
			return 0
		}
		return max(math.Abs(a), math.Abs(b)) * roundingError / 2
	case op == ir.OpFMul && a*b != value, op == ir.OpFMad,
		op == ir.OpFDiv && x[1]<<9 != 0, op == ir.OpFRcp && x[0]<<9 != 0:
		return size * roundingError
	case op == ir.OpInput && d.m.Stage == ir.Fragment && d.m.Inputs[in.Imm].Interp != ir.Flat:
		return max(size, 1) * roundingError
	case op == ir.OpFSin || op == ir.OpFCos:
		return max(math.Abs(a), 1) * functionError
	case op == ir.OpFLog2:
		return max(size, 1) * functionError
	case op == ir.OpFPow && a != 0:
		return size * max(math.Abs(b), 1) * functionError
	case op == ir.OpFSqrt || op == ir.OpFRsq || op == ir.OpFExp2:
		return size * functionError
	}
	return 0
}

// isShort reports whether a float is a small multiple of 1/256.
func isShort(x float64) bool { return math.Abs(x) < 1<<14 && x*256 == math.Floor(x*256) }

func isUndefinedFloat(op ir.Op, x [3]uint32, result uint32) bool {
	if op == ir.OpFPow && (arith.Float(x[0]) < 0 || arith.Float(x[0]) == 0 && arith.Float(x[1]) <= 0) {
		return true
	}
	if (op == ir.OpFSat || op == ir.OpFMin || op == ir.OpFMax) && (arith.IsNaN(x[0]) || arith.IsNaN(x[1])) {
		return true
	}
	return op >= ir.OpFAdd && op <= ir.OpFCos && op != ir.OpFNeg && op != ir.OpFAbs && arith.Abs(result) >= arith.Infinity
}

func isUndefinedInteger(op ir.Op, x [3]uint32) bool {
	switch a := arith.Float(x[0]); op {
	case ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem:
		return x[1] == 0
	case ir.OpFToI:
		return !(a >= -(1<<31) && a < 1<<31)
	case ir.OpFToU:
		return !(a > -1 && a < 1<<32)
	case ir.OpUExtract, ir.OpIExtract:
		return x[1] > 31 || x[2] > 31 || x[1]+x[2] > 32
	}
	return false
}

// inBounds reports whether an indexed access stays inside its array.
func (d *disturber) inBounds(in *ir.Instr, x [3]uint32) bool {
	switch in.Op {
	case ir.OpGet:
		return in.Aux>>2+x[0] < uint32(d.m.Locals[in.Imm].Len)
	case ir.OpSet:
		return in.Aux>>2+x[1] < uint32(d.m.Locals[in.Imm].Len)
	case ir.OpUniform:
		from, to := int(in.Aux), int(in.Aux)+16*int(int32(x[0]))
		return from == to || slices.ContainsFunc(d.m.Buffers[in.Imm].Members, func(m ir.Member) bool {
			end := m.Offset + max(m.Len*m.ArrayStride, max(m.Rows, m.Columns)*m.MatrixStride, 4*m.Rows)
			return to >= m.Offset && to < end && (from >= m.Offset && from < end || m.Len == 0)
		})
	}
	return true
}
