package spirv

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// pointer is what is known of a pointer while translating.
type pointer struct {
	variable *variable
	typ      *typ // what it points at

	// Outside buffers, every struct field has storage of its own, and the arrays
	// around it make one run of elements.
	storage            *storage
	element, component int

	// In a buffer.
	buffer, offset int
	layout         layout
	matrixStride   int
	rowMajor       bool
	volatile       bool
}

// address is a pointer with its run-time parts, each None if absent. They add to
// the element and the component; in a buffer they count 16 bytes and single bytes.
type address struct {
	pointer
	coarse, fine ir.Value
}

// layout says where the parts of a type lie in a buffer.
type layout uint8

const (
	notInBuffer layout = iota
	decorated
	packed // a word for each scalar: shared memory
	padded // 16 bytes for each vector: OpenGL's loose uniforms
)

func (t *translator) address(k int) address { return t.addressOf(t.operandOf(k, pointerKind)) }

func (t *translator) addressOf(v value) address {
	if v.pointer.storage == nil && v.pointer.layout == notInBuffer {
		v.pointer = t.allocate(v.pointer.variable)
	}
	return address{v.pointer, v.scalars[0], v.scalars[1]}
}

func (t *translator) defineAddress(a address) {
	t.bind(t.in.Result, value{typ: t.resultType(), pointer: a.pointer, scalars: t.b.Vec(a.coarse, a.fine)})
}

// step returns the address of a part.
func (t *translator) step(a address, index ir.Value) address {
	y, k := a.typ, 0
	if index.IsConst() && (int(index.Bits()) < y.parts() || y.length < 0 && index.Bits() < maxScalars) {
		k, index = int(index.Bits()), ir.None
	}
	t.require(y.parts() != 0 && (y.kind != structKind || index == ir.None), "an index is out of range")
	part, _, _ := y.part(k)
	switch {
	case a.layout != notInBuffer:
		t.stepInBuffer(&a, k, index)
	case y.kind == structKind:
		a.storage = a.storage.fields[k]
	case y.kind == vectorKind:
		a.component, a.fine = k, index
	case a.storage.blocks:
		if index != ir.None {
			t.lacks("arrays of blocks with an index that is not constant")
		}
		if a.element = a.element*y.length + k; part.kind == structKind {
			return address{pointer: t.bindBlock(a.variable, part, a.element)}
		}
	default:
		a.element, a.coarse = a.element*y.length+k, t.b.MulAdd(a.coarse, y.length, index)
	}
	a.typ = part
	return a
}

func (t *translator) stepInBuffer(a *address, k int, index ir.Value) {
	y := a.typ
	if y.kind == structKind {
		a.offset += t.fieldOffset(&a.pointer, k)
		a.matrixStride, _ = y.member(uint32(k)).decoration(grammar.DecorationMatrixStride)
		a.rowMajor = y.member(uint32(k)).has(grammar.DecorationRowMajor)
		a.volatile = a.volatile || y.member(uint32(k)).has(grammar.DecorationVolatile)
		return
	}
	stride := t.stride(&a.pointer)
	if a.offset += k * stride; stride%16 == 0 && t.m.Buffers[a.buffer].Kind <= ir.UniformBlock {
		a.coarse = t.b.MulAdd(index, stride/16, a.coarse)
	} else {
		a.fine = t.b.MulAdd(index, stride, a.fine)
	}
}

const maxOffset = 1 << 30

func (t *translator) checkOffset(n int, found bool) int {
	if !found || n%4 != 0 || n > maxOffset {
		t.fail("a buffer needs Offset, ArrayStride and MatrixStride decorations that are multiples of 4")
	}
	return n
}

func (t *translator) fieldOffset(p *pointer, k int) int {
	_, scalars, vectors := p.typ.part(k)
	switch p.layout {
	case packed:
		return 4 * scalars
	case padded:
		return 16 * vectors
	}
	return t.checkOffset(p.typ.member(uint32(k)).decoration(grammar.DecorationOffset))
}

// stride returns the bytes between the parts of a vector, matrix or array in a buffer.
func (t *translator) stride(p *pointer) int {
	y := p.typ
	switch {
	case p.layout == packed:
		return 4 * y.element.scalars
	case p.layout == padded && y.kind != vectorKind:
		return 16 * y.element.vectors
	case y.kind == arrayKind:
		return t.checkOffset(y.decoration(grammar.DecorationArrayStride))
	case (y.kind == matrixKind) != (p.rowMajor && p.layout == decorated):
		return t.checkOffset(p.matrixStride, p.matrixStride > 0)
	}
	return 4
}

// eachScalar visits the scalars at an address, in the order of a value.
func (t *translator) eachScalar(a address, visit func(address)) {
	if t.spend(1); a.typ.kind == scalarKind {
		visit(a)
		return
	}
	for k := range a.typ.parts() {
		t.eachScalar(t.step(a, ir.Int(int32(k))), visit)
	}
}

func (t *translator) load(a address) []ir.Value {
	scalars := t.b.Vector(len(t.leaves(a.typ, nil)))[:0]
	t.eachScalar(a, func(a address) { scalars = append(scalars, t.loadScalar(a)) })
	return scalars
}

func (t *translator) store(a address, scalars []ir.Value) {
	t.require(t.fits(scalars, a.typ), "the value does not have the pointer's type")
	t.eachScalar(a, func(a address) {
		t.storeScalar(a, scalars[0])
		scalars = scalars[1:]
	})
}

func present(values ...ir.Value) []ir.Value {
	if values[len(values)-1] == ir.None {
		return values[:len(values)-1]
	}
	return values
}

// components reads the whole vector of which an address picks one component at run time.
func (t *translator) components(a address) []ir.Value {
	vector := t.b.Vector(a.storage.width)
	a.fine = ir.None
	for a.component = range vector {
		vector[a.component] = t.loadScalar(a)
	}
	return vector
}

func (t *translator) loadScalar(a address) ir.Value {
	switch s := a.storage; {
	case a.layout != notInBuffer:
		t.fenceIfVolatile(a)
		return t.fromWord(t.loadWord(a), a.typ.scalar)
	case a.fine != ir.None:
		return t.b.Extract(t.components(a), a.fine)
	case s.read == nil:
		return t.b.Emit(ir.OpGet, a.typ.scalar, s.local, uint32(4*a.element+a.component), present(a.coarse)...)
	case a.coarse == ir.None:
		return t.fromWord(s.read(a.element, a.component), a.typ.scalar)
	}
	choices := t.b.Vector(a.storage.length - a.element)
	for k := range choices {
		choices[k] = a.storage.read(a.element+k, a.component)
	}
	return t.fromWord(t.b.Extract(choices, a.coarse), a.typ.scalar)
}

func (t *translator) loadWord(a address) ir.Value {
	b, scalar, buffer := &t.b, wordType(a.typ.scalar), uint32(a.buffer)
	switch {
	case t.m.Buffers[buffer].Kind > ir.UniformBlock:
		return b.Emit(ir.OpLoad, scalar, buffer, uint32(a.offset), orZero(a.fine))
	case a.fine == ir.None:
		return b.Emit(ir.OpUniform, scalar, buffer, uint32(a.offset), present(a.coarse)...)
	}
	// Uniforms are indexed by rows of 16 bytes, so read the row and choose a word.
	b.Flags &^= ir.Relaxed
	bytes := b.MulAdd(a.fine, 1, ir.Int(int32(a.offset%16)))
	row, words := b.MulAdd(b.Op(ir.OpUShr, bytes, ir.Int(4)), 1, a.coarse), b.Vector(4)
	for k := range words {
		words[k] = b.Emit(ir.OpUniform, scalar, buffer, uint32(a.offset&^15+4*k), row)
	}
	return b.Extract(words, b.Op(ir.OpAnd, b.Op(ir.OpUShr, bytes, ir.Int(2)), ir.Int(3)))
}

// fenceIfVolatile keeps an access apart from all those before it.
func (t *translator) fenceIfVolatile(a address) {
	const volatile = 1 // among the memory operands
	mask := 1
	if t.in.Op == grammar.OpStore || t.in.Op == grammar.OpCopyMemory {
		mask = 2
	}
	isMarked := t.in.Op != grammar.OpExtInst && t.in.Op != grammar.OpVariable && mask < len(t.in.Args) && t.arg(mask)&volatile != 0
	if isMarked || a.volatile || a.variable.has(grammar.DecorationVolatile) {
		t.b.Fence()
	}
}

func orZero(v ir.Value) ir.Value {
	if v == ir.None {
		return ir.Int(0)
	}
	return v
}

// writableBuffer returns the number of the buffer that an address lies in.
func (t *translator) writableBuffer(a address) uint32 {
	t.require(a.layout != notInBuffer && t.m.Buffers[a.buffer].Kind > ir.UniformBlock, "it needs storage or shared memory")
	t.m.Buffers[a.buffer].ReadOnly = false
	return uint32(a.buffer)
}

func (t *translator) storeScalar(a address, v ir.Value) {
	if a.layout != notInBuffer {
		t.fenceIfVolatile(a)
		t.b.Emit(ir.OpStore, ir.Void, t.writableBuffer(a), uint32(a.offset), t.toWord(v), orZero(a.fine))
		return
	}
	t.require(a.storage.read == nil, "an input cannot be written")
	if a.storage.written == nil {
		a.storage.written = t.in
	}
	vector := t.b.Vec(v)
	if a.fine != ir.None {
		vector = t.b.Insert(t.components(a), v, a.fine)
	}
	for k, v := range vector {
		t.b.Emit(ir.OpSet, ir.Void, a.storage.local, uint32(4*a.element+a.component+k), present(v, a.coarse)...)
	}
}

// memoryInstruction reports whether the current instruction is one on pointers or memory.
func (t *translator) memoryInstruction() bool {
	switch op := t.in.Op; op {
	case grammar.OpVariable:
		t.require(t.arg(0) == grammar.StorageClassFunction, "within a function its class must be Function")
		t.declareVariable()
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		a := t.address(0)
		for k := 1; k < len(t.in.Args); k++ {
			a = t.step(a, t.index32(k))
		}
		t.require(t.resultType().kind == pointerKind && t.resultType().element == a.typ, "the result type does not match the indices")
		t.defineAddress(a)
	case grammar.OpLoad:
		a := t.address(0)
		if t.require(a.typ == t.resultType(), "the result does not have the pointer's type"); a.typ.isHandle() {
			t.defineAddress(a)
		} else {
			t.define(t.load(a))
		}
	case grammar.OpStore:
		t.store(t.address(0), t.data(1))
	case grammar.OpCopyMemory:
		t.store(t.address(0), t.load(t.address(1)))
	case grammar.OpArrayLength:
		a := t.step(t.address(0), ir.Const(ir.I32, t.arg(1)))
		t.require(a.layout == decorated && a.typ.length < 0 && t.stride(&a.pointer) > 0, "it needs an array that is sized at run time")
		size := t.driverValue(ir.Member{Name: "gl_BufferSize", Rows: 1, Source: ir.FromBufferSize, Of: a.buffer}, 0)
		t.define(t.b.Vec(t.b.ArrayLength(size, a.offset, t.stride(&a.pointer))))
	case grammar.OpControlBarrier:
		t.b.Barrier()
	case grammar.OpMemoryBarrier:
		t.b.Fence()
	default:
		if op < grammar.OpAtomicLoad || op > grammar.OpAtomicXor {
			return false
		}
		t.atomic()
	}
	return true
}

var atomics = map[grammar.Op]ir.AtomicOp{
	grammar.OpAtomicStore: ir.AtomicExchange, grammar.OpAtomicExchange: ir.AtomicExchange,
	grammar.OpAtomicCompareExchange: ir.AtomicCompareSwap, grammar.OpAtomicCompareExchangeWeak: ir.AtomicCompareSwap,
	grammar.OpAtomicSMin: ir.AtomicIMin, grammar.OpAtomicUMin: ir.AtomicUMin, grammar.OpAtomicSMax: ir.AtomicIMax, grammar.OpAtomicUMax: ir.AtomicUMax,
	grammar.OpAtomicAnd: ir.AtomicAnd, grammar.OpAtomicOr: ir.AtomicOr, grammar.OpAtomicXor: ir.AtomicXor,
}

// atomic makes an addition of every operation that the table lacks.
func (t *translator) atomic() {
	a := t.address(0)
	if a.typ.kind != scalarKind || a.typ.scalar != ir.I32 {
		t.lacks("atomic operations on other types than 32-bit integers")
	}
	word := func(k int) ir.Value { return t.numbers(k, 'w', 1)[0] }
	operand, expected := ir.Int(0), ir.None
	switch t.in.Op {
	case grammar.OpAtomicLoad:
	case grammar.OpAtomicIIncrement:
		operand = ir.Int(1)
	case grammar.OpAtomicIDecrement:
		operand = ir.Int(-1)
	case grammar.OpAtomicISub:
		operand = t.b.Op(ir.OpINeg, word(3))
	case grammar.OpAtomicCompareExchange, grammar.OpAtomicCompareExchangeWeak:
		operand, expected = word(4), word(5)
	default:
		operand = word(3)
	}
	buffer, where := t.writableBuffer(a), t.b.MulAdd(a.fine, 1, ir.Int(int32(a.offset)))
	const acquire, release = 0x2 | 0x8 | 0x10, 0x4 | 0x8 | 0x10 // the semantics that include each
	semantics := t.constantInt(t.arg(2))
	if semantics&release != 0 {
		t.b.Fence()
	}
	old := t.b.Emit(ir.OpAtomic, ir.I32, buffer, uint32(atomics[t.in.Op]), present(operand, where, expected)...)
	if semantics&acquire != 0 {
		t.b.Fence()
	}
	if t.in.Op != grammar.OpAtomicStore {
		t.define(t.b.Vec(old))
	}
}
