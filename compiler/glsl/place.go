package glsl

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// homeKind is where a variable is kept.
type homeKind uint8

const (
	// valueHome is no storage at all: the name stands for the values last assigned.
	// That serves unless control flow, another function or an index chooses among them.
	valueHome homeKind = iota
	localHome
	looseHome // uniforms outside any block, constant tables and samplers
	bufferHome
	inputHome
	systemHome
)

type home struct {
	kind     homeKind
	variable *variable
	values   []ir.Value
	// leaves are, for each leaf once it is used, a Local, a byte offset among the
	// loose uniforms or a texture; and for a bufferHome the buffer of each block.
	leaves []ir.Value
	// slots and written go by the vectors of an input or output, leaf after leaf.
	slots   []ir.Value
	written [][4]int32 // the line of the last store to each component
	table   *home      // a constant array as uniforms
	layout  *layout
	offset  int // of a shared variable
}

// place is a part of a variable. It keeps its position in the terms of every
// kind of home, as each step costs little.
type place struct {
	home *home
	typ  *dataType

	scalar        int // in the flat value
	leaf, element int
	block, bytes  int
	layout        *layout
	blockIndex    ir.Value // a variable choice among uniform blocks
	volatile      bool
	// index is the variable part of element, or of bytes: in bytes for memory,
	// and in rows of 16 for a uniform block.
	index ir.Value
	scale int // what an element's index has yet to be multiplied by

	components [4]uint8 // of a vector
	lane       ir.Value // a variable choice among the components
}

func (h *home) whole() place {
	return place{home: h, typ: h.variable.typ, layout: h.layout, bytes: h.offset, components: [4]uint8{0, 1, 2, 3}}
}

func (l *lowerer) newHome(kind homeKind, v *variable) *home {
	h := l.homes.new()
	h.kind, h.variable = kind, v
	if kind == localHome || kind == looseHome {
		l.spend(v.typ.leaves)
		h.leaves = l.Vector(v.typ.leaves)
	}
	return h
}

// settle gives an array without a size the one that its indices need.
func (l *lowerer) settle(v *variable) {
	if v.typ.isUnsized() {
		v.typ = l.arrays.of(v.typ.element, max(v.reach, 1))
	}
}

func (l *lowerer) placeOf(v *variable) place {
	if v.home == nil {
		l.settle(v)
		switch {
		case v.storage == constStorage:
			v.home = l.newHome(valueHome, v)
			v.home.values = v.constant
		case v.storage == inputStorage:
			v.home = l.newHome(inputHome, v)
			v.home.slots = l.Vector(v.typ.vectors)
		case v.storage == systemStorage:
			v.home = l.newHome(systemHome, v)
		case v.storage == sharedStorage || v.isBlock:
			v.home = l.newBufferHome(v)
		case v.storage == uniformStorage:
			v.home = l.newHome(looseHome, v)
		default: // a switch jumped past its declaration
			v.home = l.newHome(localHome, v)
		}
	}
	return v.home.whole()
}

func allConstant(x []ir.Value) bool {
	return !slices.ContainsFunc(x, func(v ir.Value) bool { return !v.IsConst() })
}

func zero(t ir.Type) ir.Value { return ir.Const(t, 0) }

// unset makes the value of a variable that nothing has written. WebGL promises zero.
func (l *lowerer) unset() func(ir.Type) ir.Value {
	if l.web {
		return zero
	}
	return ir.Undef
}

func (l *lowerer) filled(t *dataType, with func(ir.Type) ir.Value) []ir.Value {
	l.spend(t.scalars)
	x := l.Vector(t.scalars)
	for i, scalar := range scalarTypes(make([]ir.Type, 0, 16), t) {
		x[i] = with(scalar)
	}
	return x
}

// declare gives a variable its home, and values if it starts with any.
func (l *lowerer) declare(v *variable, values []ir.Value) {
	l.settle(v)
	if values == nil && l.web {
		values = l.filled(v.typ, zero)
	}
	hasSamplers := v.typ.has(samplerKind)
	chosen := v.indexed && (v.assigned || !hasSamplers) || v.outside
	// The optimiser spreads Precise back from a Set or an Output.
	if v.escapes || v.precise && v.storage == privateStorage || chosen && (v.assigned || values == nil || !allConstant(values)) {
		// No function recurses, so its instances can share their Locals.
		if v.home == nil || v.home.kind != localHome {
			v.home = l.newHome(localHome, v)
		}
		if v.home.values = values; values != nil {
			p := v.home.whole()
			l.transfer(&p, values, true)
		}
	} else {
		v.home = l.newHome(valueHome, v)
		if v.home.values = values; values == nil {
			v.home.values = l.filled(v.typ, ir.Undef)
		}
	}
	if v.storage == outputStorage {
		v.home.written = make([][4]int32, v.typ.vectors)
	}
}

// temporary makes a place of a value.
func (l *lowerer) temporary(t *dataType, values []ir.Value) place {
	h := l.newHome(valueHome, l.temporaries.new())
	h.variable.typ, h.values = t, values
	return h.whole()
}

// locate evaluates n as far as needed to say where it is, without reading it.
func (l *lowerer) locate(n *node, p *place) {
	switch n.kind {
	case variableNode:
		l.position = n.at
		*p = l.placeOf(n.variable)
	case fieldNode:
		l.locate(n.a, p)
		p.enterField(int(n.number))
	case swizzleNode:
		if l.locate(n.a, p); p.lane == ir.None {
			p.swizzle(n.typ, n.swizzle)
		} else if !n.typ.isScalar() {
			*p = l.temporary(n.a.typ, l.load(*p))
			p.swizzle(n.typ, n.swizzle)
		}
	case indexNode:
		l.locate(n.a, p)
		index := l.scalar(n.b)
		if l.at(n); index.IsInstr() {
			l.enterVariable(p, index)
		} else if p.typ.isUnsized() {
			p.enter(clampIndex(index, maxTypeScalars/p.typ.element.scalars))
		} else {
			p.enter(clampIndex(index, p.typ.count()))
		}
	default:
		*p = l.temporary(n.typ, l.expression(n))
	}
}

// clampIndex tames one that turned out constant and out of range, which GLSL leaves undefined.
func clampIndex(index ir.Value, count int) int { return max(0, min(int(int32(index.Bits())), count-1)) }

func (p *place) enterField(i int) {
	f := &p.typ.fields[i]
	p.typ, p.scalar, p.leaf = f.typ, p.scalar+f.scalar, p.leaf+f.leaf
	if p.layout != nil {
		p.bytes, p.layout = p.bytes+p.layout.offsets[i], p.layout.fields[i]
		p.volatile = p.volatile || f.qualifiers != nil && f.qualifiers.is(volatileKeyword)
	}
}

func (p *place) swizzle(t *dataType, components [4]uint8) {
	for i, c := range components {
		components[i] = p.components[c]
	}
	p.typ, p.components = t, components
}

// enter steps to an element, a column or a component.
func (p *place) enter(i int) {
	t := p.typ
	if t.columns == 1 {
		p.swizzle(t.element, [4]uint8{uint8(i)})
		return
	}
	p.typ, p.scalar = t.element, p.scalar+i*t.element.scalars
	p.element = p.element*t.count() + i
	switch {
	case p.layout == nil:
		p.scale *= t.count()
	case p.layout.isBlocks:
		p.block, p.layout = i, p.layout.element
	default:
		p.bytes, p.layout = p.bytes+i*p.layout.stride, p.layout.element
	}
}

// maxSelectChain is the largest constant array, in scalars, that is cheaper to
// select from than to load from a table.
const maxSelectChain = 3

// enterVariable is enter for an index that is not constant.
func (l *lowerer) enterVariable(p *place, index ir.Value) {
	t, h := p.typ, p.home
	inMemory := h.kind == bufferHome && h.variable.storage != uniformStorage
	if h.kind == valueHome && t.columns != 1 && t.scalars > maxSelectChain && l.becomesTable(h) {
		p.home = h.table
	}
	switch {
	case h.kind == bufferHome && p.layout.isBlocks:
		p.blockIndex = index
		p.enter(0)
	case t.columns == 1 && inMemory && p.components == [4]uint8{0, 1, 2, 3}:
		p.index = l.MulAdd(index, p.layout.stride, p.index)
		p.enter(0)
	case t.columns == 1:
		p.lane = index
	case p.home.kind == valueHome || h.kind == bufferHome && !inMemory && p.layout.stride%16 != 0:
		*p = l.temporary(t.element, l.selectElement(t, l.load(*p), index))
	case h.kind == bufferHome:
		stride := p.layout.stride
		if !inMemory {
			stride /= 16
		}
		p.index = l.MulAdd(index, stride, p.index)
		p.enter(0)
	default:
		p.enter(0)
		p.index, p.scale = l.MulAdd(p.index, p.scale, index), 1
	}
}

// becomesTable makes uniforms of a home that holds only constants, if it can.
func (l *lowerer) becomesTable(h *home) bool {
	if v := h.variable; h.table == nil && !v.assigned && !v.typ.has(samplerKind) && allConstant(h.values) {
		h.table = l.newHome(looseHome, v)
		h.table.values = h.values
	}
	return h.table != nil
}

func (l *lowerer) selectElement(t *dataType, x []ir.Value, index ir.Value) []ir.Value {
	size := t.element.scalars
	for i := 1; i < t.count(); i++ {
		chosen := l.Op(ir.OpIEq, index, ir.Int(int32(i)))
		for k := range size {
			x[k] = l.Select(chosen, x[i*size+k], x[k])
		}
	}
	return x[:size]
}

func (l *lowerer) load(p place) []ir.Value {
	l.spend(p.typ.scalars)
	x := l.Vector(p.typ.scalars)
	if l.transfer(&p, x, false); p.lane != ir.None {
		return l.Vec(l.Extract(x, p.lane))
	}
	return x
}

func (l *lowerer) store(p place, x []ir.Value) {
	if lane := p.lane; lane != ir.None {
		p.lane = ir.None
		x = l.Insert(l.load(p), x[0], lane)
	}
	l.transfer(&p, x, true)
}

// transfer moves the scalars at p to or from x, a vector at a time.
func (l *lowerer) transfer(p *place, x []ir.Value, isStore bool) {
	t, h := p.typ, p.home
	switch {
	case t.columns == 1 && isStore:
		l.storeVector(p, x)
	case t.columns == 1:
		l.loadVector(p, x)
	case h.kind == valueHome && !isStore:
		copy(x, h.values[p.scalar:])
	case t.kind == samplerKind:
		if !isStore {
			l.loadSampler(p, x)
		}
	case t.kind == structKind:
		for i := range t.fields {
			whole, f := *p, &t.fields[i]
			p.enterField(i)
			l.transfer(p, x[f.scalar:][:f.typ.scalars], isStore)
			*p = whole
		}
	default:
		for i := range t.count() {
			whole := *p
			p.enter(i)
			l.transfer(p, x[i*t.element.scalars:][:t.element.scalars], isStore)
			*p = whole
		}
	}
}

// withIndex appends the variable part of an element's number, if there is one.
func (l *lowerer) withIndex(p *place, args []ir.Value) []ir.Value {
	if p.index == ir.None {
		return args
	}
	return append(args, l.MulAdd(p.index, p.scale, ir.None))
}

func (l *lowerer) loadVector(p *place, x []ir.Value) {
	h, t := p.home, p.typ.kind.scalar()
	var buffer [1]ir.Value
	switch h.kind {
	case valueHome:
		for i := range x {
			x[i] = h.values[p.scalar+int(p.components[i])]
		}
	case localHome:
		local, args := l.local(p), l.withIndex(p, buffer[:0])
		for i := range x {
			x[i] = l.Emit(ir.OpGet, t, local, uint32(4*p.element)+uint32(p.components[i]), args...)
		}
	case looseHome:
		offset, args := l.looseOffset(p)+16*p.element, l.withIndex(p, buffer[:0])
		for i := range x {
			x[i] = l.readWord(ir.OpUniform, t, l.loose.buffer-1, offset+4*int(p.components[i]), args)
		}
	case bufferHome:
		if p.blockIndex != ir.None {
			l.loadFromBlocks(*p, x)
		} else {
			l.loadFromBuffer(p, x)
		}
	case inputHome:
		for i := range x {
			slot, component := l.inputSlot(p, int(p.components[i]))
			x[i] = l.Emit(ir.OpInput, t, uint32(slot), uint32(component))
		}
	default:
		for i := range x {
			x[i] = l.systemValue(h.variable.builtIn.system, t, int(p.components[i]))
		}
	}
}

func (l *lowerer) storeVector(p *place, x []ir.Value) {
	h := p.home
	if h.written != nil {
		l.noteWritten(p, len(x))
	}
	flags := l.Flags
	if h.variable.precise {
		l.Flags |= ir.Precise
	}
	switch h.kind {
	case valueHome:
		for i, v := range x {
			h.values[p.scalar+int(p.components[i])] = v
		}
	case localHome:
		var buffer [2]ir.Value
		local, args := l.local(p), l.withIndex(p, buffer[:1])
		for i, v := range x {
			args[0] = v
			l.Emit(ir.OpSet, ir.Void, local, uint32(4*p.element)+uint32(p.components[i]), args...)
		}
	default:
		l.storeToBuffer(p, x)
	}
	l.Flags = flags
}

// local returns the Local of p's leaf, declaring it if it is new.
func (l *lowerer) local(p *place) uint32 {
	number := &p.home.leaves[p.leaf]
	if *number == ir.None {
		v := p.home.variable
		leaf := v.typ.leaf(p.leaf)
		*number = ir.Int(int32(len(l.module.Locals)))
		l.module.Locals = append(l.module.Locals, ir.Local{Name: v.name + leaf.fields, Type: leaf.typ.kind.scalar(), Width: leaf.typ.rows, Len: leaf.elements})
	}
	return number.Bits()
}
