package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The reach of a memory instruction's offset, and of a relative source's.
const (
	offsetReach   = 4096
	relativeReach = 512
)

// maxBuffers is what an instruction's index field holds.
const maxBuffers = 256

// maxPrivateBytes is the private memory that one lane may have.
const maxPrivateBytes = 1 << 20

// indexKey says what a0.x holds: index << shift + base.
type indexKey struct {
	index       ir.Value
	shift, base int
}

// loadIndex makes a0.x hold a key.
func (s *selector) loadIndex(key indexKey) {
	if s.enterBlock(); s.index == key {
		return
	}
	s.index = key
	value := s.Operand(key.index)
	if key.shift > 0 {
		value = s.binary(isa.ShlB, s.Func.NewReg(half), key.index.Type(), value, imm(key.shift)).Dsts[0]
	}
	if value = s.inRegister(value, ir.I16); key.base != 0 {
		value = s.compute(isa.AddU, ir.I16, value, imm(key.base))
	}
	s.Emit(opMova, []operand{a0}, value)
}

func (s *selector) uniform(i int, in *ir.Instr, args []ir.Value) {
	word, uploaded := s.consts.find(in, len(args) > 0)
	switch {
	case uploaded && len(args) == 0:
		s.Define(i, machine.Mem(constSpace, 0, word))
	case uploaded:
		base := (word + relativeReach) / (2 * relativeReach) * (2 * relativeReach)
		s.loadIndex(indexKey{args[0], 2, base})
		s.Define(i, s.Compute(machine.OpCopy, full, machine.Mem(constSpace, 0, word-base).With(machine.Indexed), a0))
	default:
		row := imm(int(in.Aux / 16))
		if len(args) > 0 {
			row = s.sum(s.Operand(args[0]), int(in.Aux/16))
		} else if row.Index > 255 {
			row = s.inRegister(row, ir.I32)
		}
		s.Define(i, s.load(isa.LoadUniform, full, row, int32(in.Imm), int32(in.Aux/4%4)))
	}
}

// sum returns a register that holds o + n.
func (s *selector) sum(o operand, n int) operand { return s.derived(isa.AddU, o, n) }

// derived returns a register with the result of an operation on o and a
// constant, for which 0 changes nothing. Neighbouring accesses share it.
func (s *selector) derived(op isa.Op, o operand, n int) operand {
	if n == 0 {
		return s.inRegister(o, ir.I32)
	}
	s.enterBlock()
	for _, d := range s.addresses {
		if d.op == op && d.of == o && d.n == n {
			return d.in
		}
	}
	result := s.compute(op, ir.I32, o, imm(n))
	copy(s.addresses[1:], s.addresses[:])
	s.addresses[0] = derivation{op, o, result, n}
	return result
}

type derivation struct {
	op     isa.Op
	of, in operand
	n      int
}

// continues reports whether an access with these attributes would be the next component of an earlier one.
func continues(earlier *machine.Instr, op isa.Op, class machine.Class, address operand, place, detail int32) bool {
	if earlier == nil || earlier.Op != opOf(op) || earlier.Srcs[0] != address {
		return false
	}
	data, next := movedBy(earlier), earlier.Attrs
	if op == isa.LoadUniform {
		next[detailAttr] += int32(len(data))
	} else {
		next[placeAttr] += bytesOf(data)
	}
	return len(data) < 4 && data[0].Class == class && next[placeAttr] == place && next[detailAttr] == detail
}

func (s *selector) load(op isa.Op, class machine.Class, address operand, place, detail int32) operand {
	dst := s.Func.NewReg(class)
	if last := s.Last(); continues(last, op, class, address, place, detail) {
		last.Dsts = append(last.Dsts, dst)
	} else {
		in := s.Emit(opOf(op), []operand{dst}, address)
		in.Attrs[placeAttr], in.Attrs[detailAttr] = place, detail
	}
	s.stored = nil
	return dst
}

// store takes the last store along if this one continues it, and nothing has looked at memory since.
func (s *selector) store(op isa.Op, address, value operand, offset int32) {
	var buffer [5]operand
	srcs := append(buffer[:0], address)
	if s.enterBlock(); continues(s.stored, op, value.Class, address, offset, 0) {
		srcs, offset = append(srcs, s.stored.Srcs[1:]...), s.stored.Attrs[placeAttr]
		erase(s.stored)
	}
	s.stored = s.Emit(opOf(op), nil, append(srcs, value)...)
	s.stored.Attrs[placeAttr] = offset
}

// reach splits a byte offset between the address register and the instruction.
func (s *selector) reach(address operand, offset int) (operand, int32) {
	far := offset / offsetReach * offsetReach
	if address.Kind == machine.Immediate {
		return s.inRegister(imm(int(address.Index)+far), ir.I32), int32(offset - far)
	}
	return s.sum(address, far), int32(offset - far)
}

// localHome says where an array lives: in registers, or at an offset in private memory.
type localHome struct {
	inRegisters bool
	offset      int
}

// planLocals keeps an array in registers if it leaves most of them for other values.
func (s *selector) planLocals() {
	const mostWords = 64
	s.locals = make([]localHome, len(s.Module.Locals))
	for k, l := range s.Module.Locals {
		if l.Len*l.Width <= min(mostWords, 2*s.context.Regs-2) {
			s.locals[k].inRegisters = true
			continue
		}
		s.locals[k].offset = s.Func.FrameBytes
		s.Func.FrameBytes += (l.Len*l.Width*bytesPer(classOf(l.Type)) + 3) &^ 3
	}
}

func (s *selector) local(i int, in *ir.Instr, args []ir.Value) {
	l, index := &s.Module.Locals[in.Imm], args
	class := classOf(l.Type)
	if in.Op == ir.OpSet {
		index = args[1:]
	}
	if !s.locals[in.Imm].inRegisters {
		s.privateLocal(i, in, index)
		return
	}
	dst, src := s.Func.NewReg(class), s.Array(i, class)
	element := &src
	if in.Op == ir.OpSet {
		dst, src, element = src, s.plain(args[0]), &dst
	}
	if len(index) == 0 {
		s.Emit(machine.OpCopy, []operand{dst}, src)
	} else {
		s.loadIndex(indexKey{index: index[0]})
		element.Mods |= machine.Indexed
		s.Emit(machine.OpCopy, []operand{dst}, src, a0)
	}
	s.Define(i, dst)
}

func (s *selector) privateLocal(i int, in *ir.Instr, index []ir.Value) {
	if s.Func.FrameBytes > maxPrivateBytes {
		s.Refuse("the arrays take %d bytes for each invocation, but a630 has %d", s.Func.FrameBytes, maxPrivateBytes)
	}
	l := &s.Module.Locals[in.Imm]
	class := classOf(l.Type)
	size, base := bytesPer(class), imm(0)
	if len(index) > 0 {
		base = s.derived(isa.MulS24, s.Operand(index[0]), size*l.Width)
	}
	base, offset := s.reach(base, s.locals[in.Imm].offset+size*(int(in.Aux/4)*l.Width+int(in.Aux%4)))
	if in.Op == ir.OpGet {
		s.Define(i, s.load(isa.LoadPrivate, class, base, offset, 0))
	} else {
		s.store(isa.StorePrivate, base, s.component(s.IR.Args(i)[0], class), offset)
	}
}

var atomicOps = [...]isa.Op{
	ir.AtomicAdd: isa.LocalAdd, ir.AtomicIMin: isa.LocalMin, ir.AtomicIMax: isa.LocalMax, ir.AtomicUMin: isa.LocalMin,
	ir.AtomicUMax: isa.LocalMax, ir.AtomicAnd: isa.LocalAnd, ir.AtomicOr: isa.LocalOr, ir.AtomicXor: isa.LocalXor,
	ir.AtomicExchange: isa.LocalExchange, ir.AtomicCompareSwap: isa.LocalCompareSwap,
}

func (s *selector) memory(i int, in *ir.Instr, args []ir.Value) {
	buffer := &s.Module.Buffers[in.Imm]
	address, bytes := s.splitAddress(args[min(1, len(args)-1)])
	bytes += int(in.Aux)
	shared := buffer.Kind == ir.Shared
	if shared && buffer.Size > isa.MaxSharedBytes {
		s.Refuse("the shared variables take %d bytes, but a630 has %d", buffer.Size, isa.MaxSharedBytes)
	}
	switch {
	case in.Op == ir.OpAtomic:
		s.atomic(i, in, args, shared)
	case shared && in.Op == ir.OpLoad:
		base, offset := s.reach(s.Operand(address), bytes)
		s.Define(i, s.load(isa.LoadLocal, full, base, offset, 0))
	case shared:
		base, offset := s.reach(s.Operand(address), bytes)
		s.store(isa.StoreLocal, base, s.component(args[0], full), offset)
	default:
		s.storage(i, in, args, address, bytes)
	}
}

// splitAddress takes a constant number of whole words out of a byte address.
func (s *selector) splitAddress(address ir.Value) (rest ir.Value, bytes int) {
	if s.opOf(address) == ir.OpIAdd {
		if n := s.IR.Arg(address, 1); n.IsConst() && n.Bits()%4 == 0 {
			return s.IR.Arg(address, 0), int(int32(n.Bits()))
		}
	}
	return address, 0
}

// storageRun is the latest access to a storage buffer: bytes from..to-1 after an address.
type storageRun struct {
	instr    *machine.Instr
	address  ir.Value
	from, to int
}

// storage accesses a storage buffer. There is no offset field, so the words of a
// vector are matched by the value that their addresses come from. A load joins
// the one before it; a store takes the one before it along.
func (s *selector) storage(i int, in *ir.Instr, args []ir.Value, address ir.Value, bytes int) {
	op := isa.LoadBuffer
	if in.Op == ir.OpStore {
		op = isa.StoreBuffer
	}
	s.enterBlock()
	run := s.run
	joins := run.instr != nil && run.instr.Op == opOf(op) && run.instr.Attrs[placeAttr] == int32(in.Imm) && run.address == address && run.to-run.from < 16
	var data []operand
	switch {
	case op == isa.LoadBuffer:
		dst := s.Func.NewReg(full)
		if s.Define(i, dst); joins && bytes == run.to {
			run.instr.Dsts, s.run.to = append(run.instr.Dsts, dst), bytes+4
			return
		}
		data = []operand{dst}
	case joins && bytes == run.to:
		data, bytes = append(slices.Clone(run.instr.Srcs[1:]), s.component(args[0], full)), run.from
		erase(run.instr)
	case joins && bytes+4 == run.from:
		data = append([]operand{s.component(args[0], full)}, run.instr.Srcs[1:]...)
		erase(run.instr)
	default:
		data = []operand{s.component(args[0], full)}
	}
	access := s.Emit(opOf(op), nil, s.wordAddress(address, bytes))
	if access.Attrs[placeAttr] = int32(in.Imm); op == isa.LoadBuffer {
		access.Dsts = data
	} else {
		access.Srcs = append(access.Srcs, data...)
	}
	s.run = storageRun{access, address, bytes, bytes + 4*len(data)}
}

// erase turns an instruction into dead code.
func erase(in *machine.Instr) { *in = machine.Instr{Op: machine.OpUndef, ID: in.ID} }

// wordAddress returns a register with a byte address in words.
func (s *selector) wordAddress(bytes ir.Value, offset int) operand {
	if !bytes.IsInstr() {
		return s.inRegister(imm(int(int32(bytes.Bits())>>2)+offset/4), ir.I32)
	}
	if s.opOf(bytes) == ir.OpShl {
		if by := s.IR.Arg(bytes, 1); by.IsConst() && by.Bits() >= 2 && by.Bits() < 32 {
			return s.sum(s.derived(isa.ShlB, s.Operand(s.IR.Arg(bytes, 0)), int(by.Bits())-2), offset/4)
		}
	}
	return s.sum(s.derived(isa.AshrB, s.Operand(bytes), 2), offset/4)
}

func (s *selector) atomic(i int, in *ir.Instr, args []ir.Value, shared bool) {
	kind := ir.AtomicOp(in.Aux)
	s.stored, s.run = nil, storageRun{}
	op, srcs := atomicOps[kind], make([]operand, 0, 4)
	if shared {
		srcs = append(srcs, s.register(args[1]))
	} else {
		op += isa.BufferAdd - isa.LocalAdd
		srcs = append(srcs, s.wordAddress(s.splitAddress(args[1])), s.component(ir.Undef(ir.I32), full))
	}
	if srcs = append(srcs, s.component(args[0], full)); kind == ir.AtomicCompareSwap {
		srcs = append(srcs, s.component(args[2], full))
	}
	atomic := s.emit(op, s.Func.NewReg(full), false, srcs...)
	if !shared {
		atomic.Attrs[placeAttr] = int32(in.Imm)
	}
	if kind == ir.AtomicIMin || kind == ir.AtomicIMax {
		atomic.Attrs[detailAttr] = 1
	}
	s.Define(i, atomic.Dsts[0])
}

func (s *selector) fence() {
	s.stored, s.run = nil, storageRun{}
	writable := slices.ContainsFunc(s.Module.Buffers, func(b ir.Buffer) bool { return b.Kind == ir.Storage && !b.ReadOnly })
	s.Emit(opOf(isa.Fence), nil).Flags |= flagIf(writable, globalScope)
}

func (s *selector) barrier() {
	s.fence()
	s.Emit(opOf(isa.Barrier), nil).Flags |= globalScope
}
