package glsl

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Limits on what a shader binds.
const (
	maxUniformBytes = 1 << 20
	maxTextures     = 1024
)

// looseUniforms lays out the uniforms outside any block, as code first reads them.
type looseUniforms struct {
	buffer int // one more than its number
	// gaps holds, for 1 to 3 words, the offset of a row's unused end of that size.
	gaps   [4][]int
	tables int
	driver []ir.Member
}

func (l *lowerer) looseBuffer() *ir.Buffer {
	if l.loose.buffer == 0 {
		l.module.Buffers = append(l.module.Buffers, ir.Buffer{Name: "uniforms", Kind: ir.LooseUniforms, Members: make([]ir.Member, 0, 4)})
		l.loose.buffer = len(l.module.Buffers)
	}
	return &l.module.Buffers[l.loose.buffer-1]
}

// allocate finds room for vectors of this width. A lone one takes the smallest gap that fits.
func (l *lowerer) allocate(vectors, width int) (offset int) {
	buffer, gaps, room := l.looseBuffer(), &l.loose.gaps, width
	for vectors == 1 && room < 4 && len(gaps[room]) == 0 {
		room++
	}
	if vectors > 1 || room == 4 {
		offset = buffer.Size
		if buffer.Size += 16 * vectors; buffer.Size > maxUniformBytes {
			refuse(l.position, "the uniforms and constant tables take more than %d bytes", maxUniformBytes)
		}
	} else {
		last := len(gaps[room]) - 1
		offset, gaps[room] = gaps[room][last], gaps[room][:last]
	}
	if room > width {
		gaps[room-width] = append(gaps[room-width], offset+4*width)
	}
	return offset
}

// looseOffset returns where p's leaf starts. Its elements are 16 bytes apart, even
// in an array of structs, so members that no code reads take no room.
func (l *lowerer) looseOffset(p *place) int {
	h := p.home
	if h.leaves[p.leaf] != ir.None {
		return int(h.leaves[p.leaf].Bits())
	}
	v := h.variable
	leaf := v.typ.leaf(p.leaf)
	offset := l.allocate(leaf.elements, leaf.typ.rows)
	h.leaves[p.leaf] = ir.Int(int32(offset))

	member := ir.Member{Type: leaf.typ.kind.scalar(), Rows: leaf.typ.rows, Columns: leaf.typ.columns}
	name, init, whole := v.name, v.constant, leaf.typ
	if h.values != nil {
		l.loose.tables++
		name, init, member.Source = "table"+strconv.Itoa(l.loose.tables)+"."+v.name, h.values, ir.FromInit
		if v.name == "" {
			name = name[:len(name)-1]
		}
	}
	if leaf.array != nil {
		whole, member.Len, member.ArrayStride = leaf.array, leaf.array.length, 16*leaf.typ.columns
	}
	if leaf.typ.isMatrix() {
		member.MatrixStride = 16
	}
	buffer := l.looseBuffer()
	for element := 0; element < leaf.elements; element += whole.vectors {
		path, scalar, _ := v.typ.path(p.leaf, element, leaf.elements, whole)
		member.Name, member.Offset = name+path, offset+16*element
		if init != nil {
			member.Init = make([]uint32, whole.scalars)
			for i := range member.Init {
				member.Init[i] = init[scalar+i].Bits()
			}
		}
		buffer.Members = append(buffer.Members, member)
	}
	return offset
}

// keepInitializers lays out, after all others, the unused uniforms that have a
// first value: another stage may declare them without it.
func (l *lowerer) keepInitializers() {
	for _, v := range l.globals {
		if v.storage == uniformStorage && v.constant != nil {
			for p := l.placeOf(v); p.leaf < v.typ.leaves; p.leaf++ {
				l.looseOffset(&p)
			}
		}
	}
}

// driverValue reads a component of a uniform that the driver fills.
func (l *lowerer) driverValue(member ir.Member, component int) ir.Value {
	i := slices.IndexFunc(l.loose.driver, func(m ir.Member) bool { return m.Source == member.Source && m.Of == member.Of })
	if i < 0 {
		member.Columns, member.Offset = 1, l.allocate(1, member.Rows)
		buffer := l.looseBuffer()
		i, l.loose.driver, buffer.Members = len(l.loose.driver), append(l.loose.driver, member), append(buffer.Members, member)
	}
	return l.readWord(ir.OpUniform, member.Type, l.loose.buffer-1, l.loose.driver[i].Offset+4*component, nil)
}

// readWord loads one scalar from a buffer, where a bool is an integer.
func (l *lowerer) readWord(op ir.Op, t ir.Type, buffer, offset int, args []ir.Value) ir.Value {
	if t == ir.Bool {
		return l.Op(ir.OpINe, l.Emit(op, ir.I32, uint32(buffer), uint32(offset), args...), ir.Int(0))
	}
	return l.Emit(op, t, uint32(buffer), uint32(offset), args...)
}

// loadSampler gives the number of a texture and an index, declaring the texture if it is new.
func (l *lowerer) loadSampler(p *place, x []ir.Value) {
	h, info := p.home, p.typ.sampler
	switch {
	case h.kind == localHome && p.index != ir.None:
		refuse(l.position, "variable indices into the samplers of a parameter that is also assigned to are not supported")
	case h.kind == localHome:
		copy(x, h.values[p.scalar:])
		return
	case h.leaves[p.leaf] == ir.None && info.part == stateOnly:
		h.leaves[p.leaf] = ir.Int(l.samplerStates)
		l.samplerStates++
	case h.leaves[p.leaf] == ir.None:
		v := h.variable
		leaf := v.typ.leaf(p.leaf)
		h.leaves[p.leaf] = ir.Int(int32(len(l.module.Textures)))
		for element := range leaf.elements {
			path, _, _ := v.typ.path(p.leaf, element, leaf.elements, nil)
			texture := ir.Texture{Name: v.name + path, Dim: info.dim, Array: info.array, Shadow: info.shadow, Type: info.result.scalar()}
			if v.qualifiers.binding >= 0 {
				texture.Binding = l.highestBinding.Number(v.qualifiers.set, v.qualifiers.binding) + element
			}
			if element == 0 && leaf.elements > 1 {
				texture.Count = leaf.elements
			}
			l.addTexture(texture)
		}
	}
	x[0], x[1] = h.leaves[p.leaf], l.MulAdd(p.index, p.scale, ir.Int(int32(p.element)))
}

func (l *lowerer) addTexture(texture ir.Texture) {
	if len(l.module.Textures) == maxTextures {
		refuse(l.position, "the shader uses more than %d textures", maxTextures)
	}
	l.module.Textures = append(l.module.Textures, texture)
}

// pairing is a Vulkan texture with one sampler, which is what ir.Texture describes.
type pairing struct {
	texture, entry int
	sampler        [2]ir.Value
	shadow         bool
}

// combineSampler gives a texture's own entry to its first plain sampler, and a copy to each other one.
func (l *lowerer) combineSampler(t *dataType, texture, sampler []ir.Value) []ir.Value {
	if !sampler[1].IsConst() {
		refuse(l.position, "variable indices into an array of separate samplers are not supported")
	}
	first := int(texture[0].Bits())
	pair, taken := pairing{first, first, [2]ir.Value(sampler), t.sampler.shadow}, t.sampler.shadow
	for _, other := range l.pairings {
		if l.spend(1); other.texture == first && other.sampler == pair.sampler && other.shadow == pair.shadow {
			return l.Vec(ir.Int(int32(other.entry)), texture[1])
		}
		taken = taken || other.entry == first
	}
	if taken {
		pair.entry = len(l.module.Textures)
		for _, entry := range l.module.Textures[first:][:max(l.module.Textures[first].Count, 1)] {
			entry.Shadow = pair.shadow
			l.addTexture(entry)
		}
	}
	l.pairings = append(l.pairings, pair)
	return l.Vec(ir.Int(int32(pair.entry)), texture[1])
}
