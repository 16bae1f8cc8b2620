package spirv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/assembly"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// variable is an OpVariable. It gets its storage when it is first used, so that
// what only other entry points use stays out of the interface.
type variable struct {
	*object
	class  uint32
	typ    *typ
	root   *pointer
	blocks map[int]pointer // the elements of an array of blocks
}

// storage is where the scalars or vectors of one struct field are kept, or for a struct, its fields'.
type storage struct {
	fields        []*storage
	local         uint32
	width, length int
	// read stands in for the local of an input.
	read func(element, component int) ir.Value
	// slots holds for each element of an input or output its slot and first component.
	slots [][2]int
	// builtIn is that of an input or output, or -1; written is the first instruction that stores here.
	builtIn           int
	written           *instruction
	isOutput, precise bool
	// blocks marks an array of buffers.
	blocks bool
}

func (t *translator) declareVariable() {
	y := t.resultType()
	t.require(y.kind == pointerKind && y.class == t.arg(0), "its type must be a pointer of its storage class")
	v := &variable{object: t.object(t.in.Result), class: y.class, typ: y.element}
	t.defineAddress(address{pointer: pointer{variable: v}})
	switch {
	case len(t.in.Args) < 2:
	case v.class == grammar.StorageClassOutput: // it may be another entry point's; see bindInterface
	case v.class == grammar.StorageClassWorkgroup && t.m.Stage != ir.Compute:
	case v.class == grammar.StorageClassWorkgroup:
		t.store(address{pointer: t.allocate(v)}, t.data(1))
		t.b.Emit(ir.OpBarrier, ir.Void, 0, 0)
	case v.class == grammar.StorageClassUniformConstant:
		t.initialiseUniform(v, t.data(1))
	default:
		t.store(address{pointer: t.allocate(v)}, t.data(1))
	}
}

// initialiseUniform deals a value out to the members that a loose uniform adds.
func (t *translator) initialiseUniform(v *variable, scalars []ir.Value) {
	t.require(t.fits(scalars, v.typ), "the initial value has the wrong type")
	buffer := t.singleBuffer(ir.LooseUniforms)
	first := len(t.m.Buffers[buffer].Members)
	t.allocate(v)
	for k := first; k < len(t.m.Buffers[buffer].Members); k++ {
		m := &t.m.Buffers[buffer].Members[k]
		if strings.Contains(m.Name, "[]") {
			t.lacks("initial values of long arrays of structs")
		}
		for range max(m.Len, 1) * m.Columns * m.Rows {
			m.Init, scalars = append(m.Init, scalars[0].Bits()), scalars[1:]
		}
	}
}

// bindInterface gives the entry point's inputs and outputs their slots in the order of declaration.
func (t *translator) bindInterface(entry *instruction) {
	listed := map[uint32]bool{}
	for _, id := range entry.Args[min(3+len(assembly.Text(entry.Args[2:]))/4, len(entry.Args)):] {
		listed[id] = true
	}
	for i := 0; i < len(t.code) && t.code[i].Op != grammar.OpFunction; i++ {
		if in := &t.code[i]; in.Op == grammar.OpVariable && listed[in.Result] && (in.Args[0] == grammar.StorageClassInput || in.Args[0] == grammar.StorageClassOutput) {
			t.move(in)
			if a := t.addressOf(t.value(in.Result)); len(in.Args) > 1 {
				t.store(a, t.data(1))
			}
		}
	}
}

func (t *translator) allocate(v *variable) pointer {
	if v.root != nil {
		return *v.root
	}
	innermost := v.typ
	for ; innermost.kind == arrayKind; innermost = innermost.element {
		if innermost.length < 0 {
			t.lacks("arrays of resources without a length")
		}
	}
	p := pointer{variable: v, typ: v.typ, storage: &storage{}}
	switch v.class {
	case grammar.StorageClassFunction, grammar.StorageClassPrivate:
		if innermost.isHandle() {
			t.lacks("variables that hold pointers, images or samplers")
		}
		p.storage = t.newStorage(v.name, v.typ, 1, true)
	case grammar.StorageClassInput, grammar.StorageClassOutput:
		p.storage = t.newStorage(v.name, v.typ, 1, v.class == grammar.StorageClassOutput)
		t.connect(v, p.storage)
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer:
		t.require(innermost.kind == structKind, "a buffer must be a struct")
		if p.storage.blocks = true; v.typ.kind == structKind {
			p = t.bindBlock(v, v.typ, 0)
		}
	case grammar.StorageClassPushConstant:
		p = t.place(p, t.singleBuffer(ir.LooseUniforms), decorated, "")
	case grammar.StorageClassWorkgroup:
		t.require(t.m.Stage == ir.Compute, "shared memory needs a compute shader")
		p = t.place(p, t.singleBuffer(ir.Shared), packed, cmp.Or(v.name, "shared"))
	case grammar.StorageClassUniformConstant:
		if !innermost.isHandle() {
			location, _ := v.decoration(grammar.DecorationLocation)
			p = t.place(p, t.singleBuffer(ir.LooseUniforms), padded, cmp.Or(v.name, "uniform"+strconv.Itoa(location)))
		}
	default:
		t.lacks("variables of the class " + grammar.StorageClass.Name(v.class))
	}
	v.root = &p
	return p
}

func (t *translator) newStorage(name string, y *typ, length int, withLocals bool) *storage {
	for ; y.kind == arrayKind || y.kind == matrixKind; y = y.element {
		length *= y.length
		t.require(length > 0 && length <= 1<<20, "an array in a variable has from 1 to 1048576 elements")
	}
	t.spend(1)
	s := &storage{width: y.scalars, length: length, builtIn: -1}
	t.require(y.kind == structKind || y.isNumeric(), "a variable cannot have this type")
	for k, field := range y.fields {
		s.fields = append(s.fields, t.newStorage(y.partName(name, k), field, length, withLocals))
	}
	if y.kind != structKind && withLocals {
		s.local = t.addLocal(name, y.scalar, s.width, length)
	}
	return s
}

func (t *translator) binding(v *variable) int {
	set, _ := v.decoration(grammar.DecorationDescriptorSet)
	binding, _ := v.decoration(grammar.DecorationBinding)
	return t.highestBinding.Number(set, binding)
}

func (t *translator) checkResources() {
	if max(len(t.m.Buffers), len(t.m.Textures), len(t.m.Inputs), len(t.m.Outputs)) > ir.MaxDeclarations {
		t.fail("there are more than %d inputs, outputs, buffers or textures", ir.MaxDeclarations)
	}
}

// bindBlock returns the buffer of a block, or of one element of an array of them.
func (t *translator) bindBlock(v *variable, y *typ, element int) pointer {
	if p, ok := v.blocks[element]; ok {
		return p
	}
	b := ir.Buffer{Name: cmp.Or(v.name, y.name, "buffer"+strconv.Itoa(t.binding(v))), Kind: ir.UniformBlock, Binding: t.binding(v) + element}
	if v.typ != y {
		b.Name = v.typ.partName(b.Name, element)
	}
	if v.class == grammar.StorageClassStorageBuffer || y.has(grammar.DecorationBufferBlock) {
		b.Kind, b.ReadOnly = ir.Storage, true // until something writes it
	}
	t.m.Buffers = append(t.m.Buffers, b)
	t.checkResources()
	if v.blocks == nil {
		v.blocks = map[int]pointer{}
	}
	v.blocks[element] = t.place(pointer{variable: v, typ: y}, len(t.m.Buffers)-1, decorated, "")
	return v.blocks[element]
}

func (t *translator) singleBuffer(kind ir.BufferKind) int {
	n := slices.IndexFunc(t.m.Buffers, func(b ir.Buffer) bool { return b.Kind == kind })
	if n < 0 {
		n, t.m.Buffers = len(t.m.Buffers), append(t.m.Buffers, ir.Buffer{Kind: kind})
	}
	return n
}

// place puts what a pointer points at after all that a buffer holds so far.
func (t *translator) place(p pointer, buffer int, l layout, name string) pointer {
	b := &t.m.Buffers[buffer]
	p.storage, p.buffer, p.layout, p.offset = nil, buffer, l, b.Size
	b.Size = t.describe(address{pointer: p}, name, ir.Member{})
	if b.Kind <= ir.UniformBlock {
		b.Size = (b.Size + 15) &^ 15
	}
	t.require(b.Size <= maxOffset, "the buffer is too large")
	return p
}

// describe lists the members at an address, and returns the offset after them. The
// elements of an array of structs are listed one by one if they are few; otherwise
// each field is listed as an array, whose length and stride m holds.
func (t *translator) describe(a address, name string, m ir.Member) (end int) {
	const mostListed = 64
	t.spend(1)
	y, b := a.typ, &t.m.Buffers[a.buffer]
	if y.kind == arrayKind && m.Len == 0 && (y.element.isNumeric() || y.length < 0 || y.length > mostListed) {
		t.require(y.length > 0 || b.Kind == ir.Storage, "only a storage buffer may end in an array without a length")
		m.Len, m.ArrayStride = y.length, t.stride(&a.pointer)
		if !y.element.isNumeric() {
			name += "[]"
		}
		end = t.describe(t.step(a, ir.Int(0)), name, m)
		if y.length < 0 {
			return a.offset
		}
		return max(end+(y.length-1)*m.ArrayStride, a.offset+y.length*m.ArrayStride)
	}
	if !y.isNumeric() {
		t.require(y.kind != voidKind && !y.isHandle() && y.length >= 0, "a buffer cannot hold this type")
		end = a.offset
		for k := range y.parts() {
			end = max(end, t.describe(t.step(a, ir.Int(int32(k))), y.partName(name, k), m))
		}
		return end
	}
	if y.scalar.IsHalf() && a.layout != packed {
		t.lacks("16-bit types in buffers")
	}
	m.Name, m.Type, m.Offset, m.Rows, m.Columns = name, wordType(y.scalar), a.offset, y.scalars, 1
	if y.scalar == ir.Bool {
		m.Type = ir.Bool
	}
	if y.kind == matrixKind {
		m.Columns, m.Rows, m.RowMajor = y.length, y.element.length, a.rowMajor && a.layout == decorated
		column := t.step(a, ir.Int(0))
		m.MatrixStride = max(t.stride(&a.pointer), t.stride(&column.pointer))
	}
	b.Members = append(b.Members, m)
	m.Len = 0
	return m.End()
}

// driverValue reads a component of an integer uniform that stands for a built-in.
func (t *translator) driverValue(m ir.Member, component int) ir.Value {
	n := t.singleBuffer(ir.LooseUniforms)
	b := &t.m.Buffers[n]
	if m.Source == ir.FromBufferSize {
		m.Name += strconv.Itoa(m.Of)
	}
	offset, ok := t.uniforms[m.Name]
	if !ok {
		m.Type, m.Columns, m.Offset = ir.I32, 1, b.Size
		offset, t.uniforms[m.Name] = b.Size, b.Size
		b.Members, b.Size = append(b.Members, m), b.Size+16
	}
	return t.b.Emit(ir.OpUniform, ir.I32, uint32(n), uint32(offset+4*component))
}
