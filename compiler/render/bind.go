package render

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// Bind returns the buffers and textures that the inputs give a shader. Entries
// of ready, which may be nil, are taken as they are.
func (in *Inputs) Bind(shader *ir.Interface, ready *device.Bindings) (*device.Bindings, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	b := newBindings(shader, in.frame())
	if ready != nil {
		copy(b.Buffers, ready.Buffers)
		copy(b.Textures, ready.Textures)
		b.Budget = ready.Budget
	}
	for i := range shader.Textures {
		if b.Textures[i] == nil {
			var err error
			if b.Textures[i], err = in.texture(&shader.Textures[i]); err != nil {
				return nil, err
			}
		}
	}
	if err := checkSizes(shader); err != nil {
		return nil, err
	}
	var filled []int
	for i := range shader.Buffers {
		if buffer := &shader.Buffers[i]; b.Buffers[i] == nil && buffer.Kind != ir.Shared {
			b.Buffers[i], filled = in.words(buffer), append(filled, i)
		}
	}
	for _, i := range filled {
		setDriverValues(b, &shader.Buffers[i], b.Buffers[i], in.groups())
	}
	return b, nil
}

func newBindings(shader *ir.Interface, f frame) *device.Bindings {
	return &device.Bindings{
		Buffers: make([][]uint32, len(shader.Buffers)), Textures: make([]*texture.Texture, len(shader.Textures)),
		ColorFormat: f.format, Viewport: f.viewport(), Width: f.width, Height: f.height,
	}
}

func checkSizes(shader *ir.Interface) error {
	words := 0
	for i := range shader.Buffers {
		words += defaultSize(&shader.Buffers[i]) / 4
	}
	if words > maxWords {
		return diag.Errorf(0, 0, "the shader's buffers are larger than the %d MB that can be bound", maxWords>>18)
	}
	return nil
}

func (in *Inputs) frame() frame {
	const side = 8
	format := device.ColorFormat(max(slices.Index(device.ColorFormatNames, in.ColorFormat), 0))
	return frame{cmp.Or(in.Width, side), cmp.Or(in.Height, side), format}
}

func (in *Inputs) groups() [3]uint32 {
	groups := [3]uint32{1, 1, 1}
	for axis, n := range in.Groups {
		groups[axis] = uint32(n)
	}
	return groups
}

// defaultSize gives an array that is sized at run time 256 elements.
func defaultSize(buffer *ir.Buffer) int {
	size := buffer.Size
	for i := range buffer.Members {
		if m := &buffer.Members[i]; m.Len < 0 {
			size = max(size, buffer.Size+256*m.ArrayStride)
		}
	}
	return size
}

// initialWords returns a buffer of whole rows, zero but for its members' initial values.
func initialWords(buffer *ir.Buffer) []uint32 {
	words := make([]uint32, (defaultSize(buffer)+3)/4)
	if buffer.Kind != ir.Storage {
		words = append(words, make([]uint32, -len(words)&3)...)
	}
	for i := range buffer.Members {
		m := &buffer.Members[i]
		store(words, m, 0, m.Init)
	}
	return words
}

func (in *Inputs) words(buffer *ir.Buffer) []uint32 {
	for _, key := range []string{buffer.Name, strconv.Itoa(buffer.Binding)} {
		if given, ok := in.Buffers[key]; ok && (buffer.Kind == ir.Storage || key == buffer.Name) {
			words := make([]uint32, max(len(given), (buffer.Size+3)/4))
			for k, number := range given {
				words[k] = number.word()
			}
			return words
		}
	}
	words := initialWords(buffer)
	for i := range buffer.Members {
		if m := &buffer.Members[i]; m.Source == ir.FromUser && m.Init == nil && buffer.Kind != ir.Storage {
			storeNumbers(words, m, 0, in.defaultValue(m))
		}
	}
	members := indexMembers(buffer)
	for _, name := range slices.Sorted(maps.Keys(in.Uniforms)) {
		members.set(words, name, in.Uniforms[name])
	}
	return words
}

// word returns a number for a buffer without types: an integer if it is whole and has no point, else a float.
func (n Number) word() uint32 {
	if bits := n.Bits(ir.I32); !n.HasPoint && (float64(bits) == n.Value || float64(int32(bits)) == n.Value) {
		return bits
	}
	return n.Bits(ir.F32)
}

// Default returns the first values of a uniform that the inputs do not name; the rest are 0.
func (in *Inputs) Default(m *ir.Member) Numbers {
	if m.Init == nil {
		return in.defaultValue(m)
	}
	numbers := make(Numbers, len(m.Init))
	for k, bits := range m.Init {
		switch {
		case m.Type.IsFloat():
			numbers[k].Value = float64(arith.Float(bits))
		case m.Type == ir.Bool:
			numbers[k].Value = float64(bits & 1)
		default:
			numbers[k].Value = float64(int32(bits))
		}
	}
	return numbers
}

// defaultValue makes matrices the identity, and resolutions the window's size.
func (in *Inputs) defaultValue(m *ir.Member) Numbers {
	if m.Columns > 1 {
		return identity(m)
	}
	if f := in.frame(); m.Len == 0 && strings.HasSuffix(strings.ToLower(m.Name), "resolution") {
		return Floats(float64(f.width), float64(f.height), 1)
	}
	return nil
}

func identity(m *ir.Member) Numbers {
	numbers := make(Numbers, min(max(m.Len, 1), maxWords/16)*m.Columns*m.Rows)
	for k := range numbers {
		if k%m.Rows == k/m.Rows%m.Columns {
			numbers[k].Value = 1
		}
	}
	return numbers
}

// memberIndex finds the members that users may set, by each name they go by.
type memberIndex map[string]*ir.Member

func indexMembers(buffer *ir.Buffer) memberIndex {
	index := memberIndex{}
	for i := range buffer.Members {
		if m := &buffer.Members[i]; m.Source == ir.FromUser {
			name := strings.TrimPrefix(m.Name, buffer.Name+".")
			index[name], index[buffer.Name+"."+name] = m, m
		}
	}
	return index
}

// set stores the values of "name", or from element k on of "name[k]", if there is such a member.
func (index memberIndex) set(words []uint32, name string, values Numbers) {
	if m := index[name]; m != nil {
		storeNumbers(words, m, 0, values)
	} else if open := strings.LastIndexByte(name, '['); open > 0 && index[name[:open]] != nil {
		if element, err := strconv.ParseUint(strings.TrimSuffix(name[open+1:], "]"), 10, 24); err == nil {
			storeNumbers(words, index[name[:open]], int(element), values)
		}
	}
}

func storeNumbers(words []uint32, m *ir.Member, element int, numbers Numbers) {
	values := make([]uint32, len(numbers))
	for k, number := range numbers {
		values[k] = number.Bits(m.Type)
	}
	store(words, m, element, values)
}

// store spreads unpadded values over a member, and drops those that do not fit.
func store(words []uint32, m *ir.Member, first int, values []uint32) {
	rows, columns := max(m.Rows, 1), max(m.Columns, 1)
	for k, value := range values {
		element, across, along := first+k/(rows*columns), k/rows%columns, k%rows
		if m.Len >= 0 && element >= max(m.Len, 1) {
			return
		}
		if m.RowMajor && columns > 1 {
			across, along = along, across
		}
		if at := (m.Offset+element*m.ArrayStride+across*m.MatrixStride)/4 + along; at < len(words) {
			words[at] = value
		}
	}
}

// setDriverValues fills the members of a buffer that describe the rest of the bindings.
func setDriverValues(b *device.Bindings, buffer *ir.Buffer, words []uint32, groups [3]uint32) {
	bits := arith.Bits
	for i := range buffer.Members {
		var values []uint32
		m := &buffer.Members[i]
		switch m.Source {
		case ir.FromYFlip:
			values = []uint32{bits(1 / float32(max(m.Of, 1))), 0, bits(-1), bits(float32(b.Height))}
		case ir.FromWindowHeight:
			values = []uint32{bits(float32(b.Height))}
		case ir.FromViewport:
			v, subpixels := &b.Viewport, float32(max(m.Of, 1))
			values = []uint32{bits(v.Scale[0] * subpixels), bits(v.Scale[1] * subpixels), bits(v.Scale[2]), bits(v.Offset[2])}
		case ir.FromTextureSize:
			t := b.Textures[m.Of]
			size := t.Size(0)
			if t.Array && t.Dim == ir.Dim1D {
				size[1], size[2] = 1, size[1]
			}
			values = size[:]
		case ir.FromBufferSize:
			values = []uint32{uint32(4 * len(b.Buffers[m.Of]))}
		case ir.FromWorkgroupCount:
			values = groups[:]
		}
		store(words, m, 0, values)
	}
}
