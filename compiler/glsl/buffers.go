package glsl

import (
	"cmp"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Limits on blocks.
const (
	maxBufferBytes = 1 << 30
	maxMembers     = 1 << 16 // once its structs are flattened
	maxBuffers     = 256
)

// layout places a type in a buffer, by the rules of std140 or std430.
type layout struct {
	size, align int
	stride      int // between elements, columns or components
	element     *layout
	fields      []*layout
	offsets     []int
	rowMajor    bool
	isBlocks    bool // an array of blocks, each a buffer of its own
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// alignment is that of a vector.
func (p packing) alignment(width int) int {
	if p == scalarPacking {
		return 4
	}
	return [...]int{1: 4, 2: 8, 3: 16, 4: 16}[width]
}

// layOut takes the packing, the order of matrices and any alignment from q.
func (l *lowerer) layOut(t *dataType, q qualifiers) *layout {
	l.spend(1)
	least := 16
	if q.packing >= std430 {
		least = 4
	}
	switch {
	case t.kind == structKind:
		return l.layOutStruct(t, q, least)
	case t.kind == arrayKind:
		element := l.layOut(t.element, q)
		align := max(element.align, least)
		stride := roundUp(element.size, align)
		return &layout{size: stride * t.length, align: align, stride: stride, element: element}
	case t.isMatrix() && q.order == rowMajor:
		align := max(q.packing.alignment(t.columns), least)
		stride := roundUp(4*t.columns, align)
		return &layout{size: stride * t.rows, align: align, stride: 4, element: &layout{stride: stride}, rowMajor: true}
	case t.isMatrix():
		align := max(q.packing.alignment(t.rows), least)
		stride := roundUp(4*t.rows, align)
		return &layout{size: stride * t.columns, align: align, stride: stride, element: &layout{stride: 4}}
	}
	return &layout{size: 4 * t.rows, align: q.packing.alignment(t.rows), stride: 4}
}

func (l *lowerer) layOutStruct(t *dataType, q qualifiers, least int) *layout {
	s := &layout{align: least, fields: make([]*layout, len(t.fields)), offsets: make([]int, len(t.fields))}
	for i, f := range t.fields {
		own, inner := cmp.Or(f.qualifiers, &noQualifiers), qualifiers{packing: q.packing, order: q.order}
		inner.inherit(*own, true)
		s.fields[i] = l.layOut(f.typ, inner)
		align := s.fields[i].align
		if own.offset >= 0 {
			if own.offset < s.size || own.offset%align != 0 {
				refuse(own.at, "the offset of %q must be a multiple of %d, and at least %d", f.text, align, s.size)
			}
			s.size = own.offset
		}
		if own.align > 0 {
			align = max(align, own.align)
		} else {
			align = max(align, q.align)
		}
		s.offsets[i] = roundUp(s.size, align)
		s.size, s.align = s.offsets[i]+s.fields[i].size, max(s.align, s.fields[i].align)
	}
	if !t.fields[len(t.fields)-1].typ.isUnsized() {
		s.size = roundUp(s.size, s.align)
	}
	return s
}

// newBufferHome lays out a block or a shared variable.
func (l *lowerer) newBufferHome(v *variable) *home {
	h := l.newHome(bufferHome, v)
	if v.storage == sharedStorage {
		if l.shared == 0 {
			l.shared = l.addBuffer(ir.Buffer{Name: "shared", Kind: ir.Shared}) + 1
		}
		buffer := &l.module.Buffers[l.shared-1]
		h.layout, h.leaves = l.layOut(v.typ, qualifiers{packing: std430}), l.Vec(ir.Int(int32(l.shared-1)))
		h.offset = roundUp(buffer.Size, h.layout.align)
		buffer.Size = h.offset + h.layout.size
		l.addMembers(buffer, v.name, v.typ, h.layout, h.offset)
		return h
	}
	h.layout, h.leaves = l.layOut(v.typ.innermost(), *v.qualifiers), l.Vector(min(max(v.typ.length, 1), maxBuffers))
	if h.layout.size > maxBufferBytes || v.typ.length > maxBuffers {
		refuse(v.at, "%q is too large: the limit is %d blocks of %d bytes", v.name, maxBuffers, maxBufferBytes)
	}
	if v.typ.kind == arrayKind {
		h.layout = &layout{element: h.layout, isBlocks: true}
	}
	return h
}

func (l *lowerer) addBuffer(buffer ir.Buffer) int {
	if len(l.module.Buffers) >= maxBuffers {
		refuse(l.position, "the shader uses more than %d buffers", maxBuffers)
	}
	l.module.Buffers = append(l.module.Buffers, buffer)
	return len(l.module.Buffers) - 1
}

// binding numbers a block. Storage blocks that state no binding take, in order
// of declaration, those after all that are stated, so that no two are one buffer.
func (l *lowerer) binding(v *variable) int {
	if q := v.qualifiers; q.binding >= 0 || v.storage != bufferStorage {
		return l.highestBinding.Number(q.set, max(q.binding, 0))
	}
	first, before, reached := 0, 0, false
	for _, other := range l.globals {
		switch count := max(other.typ.length, 1); {
		case other.storage != bufferStorage:
		case other.qualifiers.binding >= 0:
			first = max(first, l.binding(other)+count)
		case other == v:
			reached = true
		case !reached:
			before += count
		}
	}
	return first + before
}

// buffer returns the number of p's, declaring it if it is new.
func (l *lowerer) buffer(p *place) int {
	h := p.home
	if h.leaves[p.block] != ir.None {
		return int(h.leaves[p.block].Bits())
	}
	v, at := h.variable, h.layout
	buffer := ir.Buffer{Name: v.name, Kind: ir.UniformBlock, Binding: l.binding(v) + p.block}
	if at.isBlocks {
		buffer.Name, at = v.name+"["+strconv.Itoa(p.block)+"]", at.element
	}
	if buffer.Size = at.size; v.storage == bufferStorage {
		buffer.Kind, buffer.ReadOnly = ir.Storage, true
	} else {
		buffer.Size = roundUp(at.size, 16)
	}
	// As in OpenGL, members go by the block's name only if it has an instance name.
	prefix := buffer.Name + "."
	if v.unnamed {
		prefix = ""
	}
	fields := v.typ.innermost().fields
	buffer.Members = make([]ir.Member, 0, len(fields))
	for i, f := range fields {
		l.addMembers(&buffer, prefix+f.text, f.typ, at.fields[i], at.offsets[i])
	}
	h.leaves[p.block] = ir.Int(int32(l.addBuffer(buffer)))
	return len(l.module.Buffers) - 1
}

// maxListedElements is how many elements of an array of structs in memory are
// named in Members; code reaches the rest by their addresses all the same.
const maxListedElements = 64

func (l *lowerer) addMembers(buffer *ir.Buffer, name string, t *dataType, at *layout, offset int) {
	switch {
	case t.kind == structKind:
		for i, f := range t.fields {
			l.addMembers(buffer, name+"."+f.text, f.typ, at.fields[i], offset+at.offsets[i])
		}
		return
	case t.kind == arrayKind && !t.element.isBasic():
		count := max(t.length, 1)
		if buffer.Kind != ir.UniformBlock {
			count = min(count, maxListedElements)
		}
		for i := range count {
			l.addMembers(buffer, name+"["+strconv.Itoa(i)+"]", t.element, at.element, offset+i*at.stride)
		}
		return
	}
	if l.members++; l.members > maxMembers {
		refuse(l.position, "the shader's blocks have more than %d members", maxMembers)
	}
	member := ir.Member{Name: name, Offset: offset}
	if t.kind == arrayKind {
		member.Len, member.ArrayStride, t, at = cmp.Or(t.length, -1), at.stride, t.element, at.element
	}
	if member.Type, member.Rows, member.Columns = t.kind.scalar(), t.rows, t.columns; t.isMatrix() {
		member.MatrixStride, member.RowMajor = max(at.stride, at.element.stride), at.rowMajor
	}
	buffer.Members = append(buffer.Members, member)
}

func (p *place) byteOf(component int) int {
	return p.bytes + int(p.components[component])*p.layout.stride
}

// loadFromBlocks reads every block of an array, and keeps the one that an index chooses.
func (l *lowerer) loadFromBlocks(p place, x []ir.Value) {
	other := l.Vector(len(x))
	l.loadFromBuffer(&p, x)
	for p.block = 1; p.block < len(p.home.leaves); p.block++ {
		l.spend(len(x) * len(p.home.leaves))
		l.loadFromBuffer(&p, other)
		chosen := l.Op(ir.OpIEq, p.blockIndex, ir.Int(int32(p.block)))
		for i := range x {
			x[i] = l.Select(chosen, other[i], x[i])
		}
	}
}

// fenceIfVolatile keeps an access apart from all those before it.
func (l *lowerer) fenceIfVolatile(p *place) {
	if p.volatile || p.home.variable.qualifiers.is(volatileKeyword) {
		l.Fence()
	}
}

func (l *lowerer) loadFromBuffer(p *place, x []ir.Value) {
	l.fenceIfVolatile(p)
	op, args := ir.OpLoad, []ir.Value{cmp.Or(p.index, ir.Int(0))}
	if p.home.variable.storage == uniformStorage {
		if op = ir.OpUniform; p.index == ir.None {
			args = nil
		}
	}
	buffer := l.buffer(p)
	for i := range x {
		x[i] = l.readWord(op, p.typ.kind.scalar(), buffer, p.byteOf(i), args)
	}
}

func (l *lowerer) writableBuffer(p *place) uint32 {
	buffer := l.buffer(p)
	l.module.Buffers[buffer].ReadOnly = false
	return uint32(buffer)
}

func (l *lowerer) storeToBuffer(p *place, x []ir.Value) {
	l.fenceIfVolatile(p)
	buffer := l.writableBuffer(p)
	for i, v := range x {
		if v.Type() == ir.Bool {
			v = l.Select(v, ir.Int(1), ir.Int(0))
		}
		l.Emit(ir.OpStore, ir.Void, buffer, uint32(p.byteOf(i)), v, cmp.Or(p.index, ir.Int(0)))
	}
}

// atomicTarget gives the buffer and the address of a word.
func (l *lowerer) atomicTarget(p *place) []ir.Value {
	offset := ir.Int(int32(p.byteOf(0)))
	if p.lane != ir.None {
		offsets := l.Vector(p.typ.rows)
		for i := range offsets {
			offsets[i] = ir.Int(int32(p.byteOf(i)))
		}
		offset = l.Extract(offsets, p.lane)
	}
	return l.Vec(ir.Const(ir.I32, l.writableBuffer(p)), l.MulAdd(p.index, 1, offset))
}

func (l *lowerer) runTimeLength(p *place) ir.Value {
	buffer := l.buffer(p)
	size := l.driverValue(ir.Member{Name: l.module.Buffers[buffer].Name + ".size", Type: ir.I32, Rows: 1, Source: ir.FromBufferSize, Of: buffer}, 0)
	return l.ArrayLength(size, p.bytes, p.layout.stride)
}
