package ir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
)

// This file holds what the printer and the parser of the text form share.
// docs/ir.md describes the form.

// TextVersion is the version of the text form, which its first line names.
const TextVersion = 1

// The words for each enumeration, by value.
var (
	roleNames   = []string{"varying", "position", "point_size", "clip_distance", "color", "depth"}
	interpNames = []string{"smooth", "flat", "noperspective"}
	bufferNames = []string{"uniforms", "block", "storage", "shared"}
	sourceNames = []string{"user", "constant", "y_flip", "viewport", "texture_size", "buffer_size", "workgroup_count", "window_height"}
	dimNames    = []string{"1d", "2d", "3d", "cube", "rect"}
	atomicNames = []string{"add", "imin", "imax", "umin", "umax", "and", "or", "xor", "exchange", "compare_swap"}
	flagNames   = []string{"precise", "relaxed"} // by bit
	// texKindNames starts at TexFetch; the kinds before it are told by their operands.
	texKindNames = []string{"fetch", "gather", "size"}
)

const componentNames = "xyzw"

// implicit reports whether the text form says this operation by its structure, not by name.
func (op Op) implicit() bool {
	return op == OpInvalid || op == OpEndIf || op == OpEndLoop || op == OpPhi || op == OpParam || op == OpResult
}

// OpNamed returns the operation with this name in the text form, or OpInvalid.
func OpNamed(name string) Op {
	for op := range OpCount {
		if opTable[op].Name == name && !op.implicit() {
			return op
		}
	}
	return OpInvalid
}

func scalarNamed(name string) Type {
	for t := Bool; t < Tuple; t++ {
		if t.String() == name {
			return t
		}
	}
	return Void
}

func systemNamed(name string) int {
	for s := range systemValues {
		if systemValues[s].name == name {
			return s
		}
	}
	return -1
}

// reserved reports whether a declaration may not have this name.
func reserved(name string) bool {
	return OpNamed(name) != OpInvalid || scalarNamed(name) != Void || systemNamed(name) >= 0 ||
		slices.Contains([]string{"_", "yield", "precise", "relaxed", "true", "false", "inf", "nan", "undef"}, name)
}

// defaultRole is the role of an output that names none.
func defaultRole(stage Stage, label string) Role {
	switch {
	case stage == Fragment:
		return Color
	case label == "position":
		return Position
	}
	return Generic
}

// defaultLocation numbers colours and clip distances in order, and gives other slots none.
func defaultLocation(earlier []Slot, role Role) int {
	if role != Color && role != ClipDistance {
		return -1
	}
	n := 0
	for i := range earlier {
		n += int(arith.Bool(earlier[i].Role == role))
	}
	return n
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// PlaceAfter lays a member out at or after an offset: by std140 in a buffer of
// uniforms, else by std430. It sets the offset and the strides.
func (m *Member) PlaceAfter(offset int, kind BufferKind) {
	vectors, length := m.vectors()
	align := [...]int{4, 4, 8, 16, 16}[length]
	if kind <= UniformBlock && (m.Len != 0 || m.Columns > 1) {
		align = 16
	}
	m.Offset, m.MatrixStride, m.ArrayStride = roundUp(offset, align), 0, 0
	if m.Columns > 1 {
		m.MatrixStride = align
	}
	if m.Len != 0 {
		m.ArrayStride = vectors * align
	}
}

// vectors returns how many vectors an element is stored as, and their length.
func (m *Member) vectors() (count, length int) {
	if m.RowMajor && m.Columns > 1 {
		return m.Rows, m.Columns
	}
	return max(m.Columns, 1), m.Rows
}

// End returns the offset after the member and its padding, or that of an array
// which is sized at run time.
func (m *Member) End() int {
	vectors, length := m.vectors()
	switch {
	case m.Len != 0:
		return m.Offset + max(m.Len, 0)*m.ArrayStride
	case vectors > 1:
		return m.Offset + vectors*m.MatrixStride
	}
	return m.Offset + 4*length
}

// strides returns the bytes from one column to the next, and from one row to the next.
func (m *Member) strides() (column, row int) {
	if m.RowMajor && m.Columns > 1 {
		return 4, m.MatrixStride
	}
	return m.MatrixStride, 4
}

// wordType is the type that reading the member gives.
func (m *Member) wordType() Type {
	if m.Type.IsFloat() {
		return F32
	}
	return I32
}

// naturalSize is the size of a buffer that states none.
func (b *Buffer) naturalSize() (size int) {
	for i := range b.Members {
		size = max(size, b.Members[i].End())
	}
	if b.Kind <= UniformBlock {
		return roundUp(size, 16)
	}
	return size
}

// Literal returns a constant or an undefined value as the text form writes it.
func (v Value) Literal() string {
	t, bits := v.Type(), v.Bits()
	var text string
	switch {
	case v.IsUndef():
		return t.String() + "(undef)"
	case t == Bool:
		return strconv.FormatBool(bits != 0)
	case t == I16:
		text = strconv.Itoa(int(int16(bits)))
	case t == I32 && (int32(bits) >= 1<<20 || int32(bits) < -1<<20):
		text = "0x" + strconv.FormatUint(uint64(bits), 16)
	case t == I32:
		text = strconv.Itoa(int(int32(bits)))
	case t == F16 && bits&0x7fff > 0x7c00, t == F32 && arith.IsNaN(bits) && bits != arith.QuietNaN:
		return t.String() + "(0x" + strconv.FormatUint(uint64(bits), 16) + ")"
	case t == F16:
		text = floatLiteral(arith.FromHalf(bits))
	default:
		text = floatLiteral(bits)
	}
	if t.IsHalf() {
		return t.String() + "(" + text + ")"
	}
	return text
}

func floatLiteral(bits uint32) string {
	text := strings.ToLower(strconv.FormatFloat(float64(arith.Float(bits)), 'g', -1, 32))
	if !strings.ContainsAny(text, ".en") {
		return text + ".0"
	}
	return strings.TrimPrefix(text, "+")
}
