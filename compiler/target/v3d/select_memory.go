package v3d

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// memory is what selection knows about buffers and scratch memory.
type memory struct {
	rows map[rowKey]*row
	// locals holds the word of the frame at which each local array starts.
	locals                  []int
	scratchBase, sharedBase machine.Operand
	lastOffset              struct {
		index  ir.Value
		block  int
		offset machine.Operand
	}
}

// rowKey names sixteen bytes of a uniform buffer.
type rowKey struct {
	buffer, row uint32
	index       ir.Value
}

// row is loaded as a whole when one of its words is first used.
type row struct {
	wanted uint8
	words  [4]machine.Operand
	// The words were loaded in this scope and block, after the instruction with the ID at.
	scope, block, at int
}

// rowLife is how many machine instructions may lie between loading a row and using it.
const rowLife = 250

// laneBytes is the distance between one lane's consecutive words of scratch memory.
const laneBytes = 4 * isa.Lanes

func (s *selector) access(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	switch in.Op {
	case ir.OpUniform:
		if len(args) == 0 && s.Module.Buffers[in.Imm].Kind == ir.LooseUniforms {
			s.Define(i, streamWord(isa.BufferWord, int(in.Imm), in.Aux))
		} else if s.needsTMU(i) {
			s.Define(i, s.blockUniform(i))
		}
	case ir.OpTexture:
		s.lookup(i)
	case ir.OpResult:
		s.Define(i, s.Result(i))
	case ir.OpFence:
		s.Emit(opFence, nil)
	case ir.OpBarrier:
		s.Emit(opBarrier, nil)
	case ir.OpGet, ir.OpLoad:
		a, b := s.address(in, args)
		s.Define(i, s.newReg())
		s.request(opLoad, isa.MemoryPlain, s.IsDivergent(i), []machine.Operand{s.Operand(s.IR.Value(i))}, a, b)
	case ir.OpSet, ir.OpStore:
		a, b := s.address(in, args[1:])
		s.request(opStore, isa.MemoryPlain, true, nil, a, b, s.plain(s.value(args[0])))
	case ir.OpAtomic:
		s.atomic(i)
	default:
		s.Refuse("%s has no instruction for %s", s.context.Target.Name, in.Op)
	}
	if in.Op == ir.OpGet || in.Op == ir.OpSet || in.Op == ir.OpLoad {
		s.reachHelpers(s.Last())
	}
}

// request emits a memory access: in the running lanes if masked, else in all.
func (s *selector) request(op machine.Op, how isa.MemoryOp, masked bool, dsts []machine.Operand, srcs ...machine.Operand) *machine.Instr {
	s.legalise(isa.Add, srcs[:2])
	cond := isa.Always
	if masked {
		cond = s.testRunning()
	}
	in := s.emitIf(cond, op, dsts, srcs...)
	in.Attrs[attrConfig] = int32(isa.NewMemoryConfig(how, max(len(dsts), len(srcs)-2), false))
	return in
}

// reachHelpers extends an access to the lanes that run only for derivatives.
func (s *selector) reachHelpers(in *machine.Instr) {
	config := isa.MemoryConfig(in.Attrs[attrConfig])
	in.Attrs[attrConfig] = int32(isa.NewMemoryConfig(config.Op(), config.Words(), s.Module.Stage == ir.Fragment))
}

var atomicOps = [...]isa.MemoryOp{
	ir.AtomicAdd: isa.MemoryAdd, ir.AtomicIMin: isa.MemorySMin, ir.AtomicIMax: isa.MemorySMax,
	ir.AtomicUMin: isa.MemoryUMin, ir.AtomicUMax: isa.MemoryUMax, ir.AtomicAnd: isa.MemoryAnd, ir.AtomicOr: isa.MemoryOr,
	ir.AtomicXor: isa.MemoryXor, ir.AtomicExchange: isa.MemoryExchange, ir.AtomicCompareSwap: isa.MemoryCompareExchange,
}

func (s *selector) atomic(i int) {
	in, args := s.IR.Code[i], s.IR.Args(i)
	how, dst := atomicOps[in.Aux], s.newReg()
	in.Aux = 0
	a, b := s.address(&in, args[1:])
	srcs := []machine.Operand{a, b}
	if how == isa.MemoryCompareExchange {
		srcs = append(srcs, s.plain(s.value(args[2])))
	}
	s.request(opAtomic, how, true, []machine.Operand{dst}, append(srcs, s.plain(s.value(args[0])))...)
	s.Define(i, dst)
}

// address returns two operands whose sum is where an access goes. The second may be none.
func (s *selector) address(in *ir.Instr, index []ir.Value) (a, b machine.Operand) {
	if in.Op == ir.OpGet || in.Op == ir.OpSet {
		return s.localAddress(in, index)
	}
	a, offset := s.value(index[0]), in.Aux
	if a.Kind == machine.Immediate && a.Mods == 0 {
		a, offset = none, offset+a.Bits()
	}
	if s.Module.Buffers[in.Imm].Kind == ir.Shared {
		if base := s.sharedOffset(int(in.Imm)); a.Kind == machine.None {
			a = base
		} else {
			a = s.op(isa.Add, a, base)
		}
	}
	b = streamWord(isa.BufferAddress, int(in.Imm), offset)
	if a.Kind == machine.None {
		return b, none
	}
	return a, b
}

// sharedOffset returns where this workgroup's part of the shared memory starts.
func (s *selector) sharedOffset(buffer int) machine.Operand {
	if s.sharedBase.Kind == machine.None {
		slot := s.hoistedOp(isa.Shr, s.payload(isa.InvocationID), shiftCount(16))
		slot = s.hoistedOp(isa.And, slot, machine.Imm(1<<(s.localIndexShift()-16)-1))
		s.sharedBase = s.hoistedProduct(slot, machine.Imm(uint32(s.Module.Buffers[buffer].Size+3)&^3))
	}
	return s.sharedBase
}

// localAddress keeps each component of a local as an array of its own, so that an index needs only a shift.
func (s *selector) localAddress(in *ir.Instr, index []ir.Value) (a, b machine.Operand) {
	if s.locals == nil {
		for _, local := range s.Module.Locals {
			s.locals = append(s.locals, s.Func.FrameBytes/4)
			s.Func.FrameBytes += 4 * local.Len * local.Width
		}
		s.scratchBase = s.newReg()
		for _, step := range scratchSetUp(s.Func, s.Line, s.scratchBase, s.newReg()) {
			s.Hoist(step)
		}
	}
	word := s.locals[in.Imm] + int(in.Aux%4)*s.Module.Locals[in.Imm].Len + int(int32(in.Aux)>>2)
	a = s.scratchBase
	if len(index) > 0 {
		a = s.op(isa.Add, a, s.op(isa.Shl, s.value(index[0]), machine.Imm(6)))
	}
	return a, streamWord(isa.ScratchAddress, 0, uint32(word*laneBytes))
}

// scratchSetUp returns the code that puts in base where each lane's scratch memory starts.
func scratchSetUp(f *machine.Func, line int32, base, temporary machine.Operand) []*machine.Instr {
	step := func(dst machine.Operand, op isa.Op, srcs ...machine.Operand) *machine.Instr {
		return f.NewInstr(alu(op), line, []machine.Operand{dst}, srcs...)
	}
	product := step(base, isa.UMul24, base, streamWord(isa.ScratchStride, 0, 0))
	product.Dsts = append(product.Dsts, rtop)
	return []*machine.Instr{
		step(base, isa.Tidx), product,
		step(temporary, isa.Eidx), step(temporary, isa.Shl, temporary, machine.Imm(2)),
		step(base, isa.Add, base, temporary),
	}
}

func (s *selector) rowKey(i int) rowKey {
	key := rowKey{buffer: s.IR.Code[i].Imm, row: s.IR.Code[i].Aux / 16}
	if args := s.IR.Args(i); len(args) > 0 {
		key.index = args[0]
	}
	return key
}

// needsTMU reports whether a uniform's index rules out unifa. That takes its address
// from lane 0, whose spilled values are lost once its quad is discarded.
func (s *selector) needsTMU(i int) bool {
	index := s.rowKey(i).index
	return index.IsInstr() && (s.firstDiscard < len(s.IR.Code) || s.IsDivergent(index.Index()))
}

// blockUniform returns a word of a uniform block, or of an array that is indexed at
// run time. One from unifa is cheap to load again, so it is not kept for long.
func (s *selector) blockUniform(i int) machine.Operand {
	if s.rows == nil {
		s.surveyRows()
	}
	key, viaTMU := s.rowKey(i), s.needsTMU(i)
	r := s.rows[key]
	if r.at == 0 || viaTMU && !slices.Contains(s.scopes, r.scope) || !viaTMU && (r.block != s.Block() || s.Func.MaxID()-r.at > rowLife) {
		if viaTMU {
			s.loadRow(key, r)
		} else {
			s.streamRow(key, r)
		}
		r.scope, r.block, r.at = s.scopes[len(s.scopes)-1], s.Block(), s.Func.MaxID()
	}
	return r.words[s.IR.Code[i].Aux/4%4]
}

func (s *selector) surveyRows() {
	s.rows = map[rowKey]*row{}
	for i := range s.IR.Code {
		if in := &s.IR.Code[i]; in.Op == ir.OpUniform && (len(s.IR.Args(i)) > 0 || s.Module.Buffers[in.Imm].Kind != ir.LooseUniforms) {
			key := s.rowKey(i)
			if s.rows[key] == nil {
				s.rows[key] = &row{}
			}
			s.rows[key].wanted |= 1 << (in.Aux / 4 % 4)
		}
	}
}

// span gives registers to the row's words from the first that is wanted to the last, and returns their address.
func (s *selector) span(key rowKey, r *row, wanted uint8) (words []machine.Operand, address machine.Operand) {
	first := bits.TrailingZeros8(wanted)
	words = r.words[first:bits.Len8(wanted)]
	for k := range words {
		words[k] = s.newReg()
	}
	return words, streamWord(isa.BufferAddress, int(key.buffer), 16*key.row+4*uint32(first))
}

func (s *selector) rowOffset(index ir.Value) machine.Operand {
	if last := &s.lastOffset; last.index != index || last.block != s.Block() {
		offset := s.op(isa.Shl, s.value(index), machine.Imm(4))
		last.index, last.block, last.offset = index, s.Block(), offset
	}
	return s.lastOffset.offset
}

// streamRow loads all four words. Which of them this block needs is only known later, to removeDeadCode.
func (s *selector) streamRow(key rowKey, r *row) {
	words, address := s.span(key, r, 0b1111)
	if key.index == ir.None {
		s.write(physical(isa.Unifa), isa.Mov, address)
	} else {
		s.write(physical(isa.Unifa), isa.Add, s.rowOffset(key.index), address)
	}
	for k := range words {
		s.Emit(opLdunifa, words[k:k+1])
	}
}

func (s *selector) loadRow(key rowKey, r *row) {
	offset := s.rowOffset(key.index)
	words, address := s.span(key, r, r.wanted)
	s.reachHelpers(s.request(opLoad, isa.MemoryPlain, false, words, offset, address))
}

func (s *selector) lookup(i int) {
	in := &s.IR.Code[i]
	tex, form, args := &s.Module.Textures[in.Imm], in.TexForm(), s.Module.TexArgs(s.IR, i)
	if form.Kind == ir.TexGrad || form.Kind == ir.TexSize || form.HasIndex {
		s.Refuse("%s has no instruction for this form of texture read", s.context.Target.Name)
		return
	}
	var srcs [len(lookupRegisters)]machine.Operand
	values := [len(srcs)]ir.Value{3: args.Layer, 4: args.Level, 5: args.Compare}
	copy(values[:], args.Coords)
	for k, v := range values {
		if v != ir.None {
			srcs[k] = s.value(v)
		}
	}
	start, p2 := s.lookupMode(tex, form)
	if start == isa.TMUSLod && srcs[4].Kind == machine.None || p2 == isa.P2NoAutoLod && srcs[4].Kind == machine.None {
		srcs[4] = machine.Imm(0)
	}
	offsets, register := s.offsets(args.Offset)
	srcs[6], p2 = register, p2|offsets

	p1 := int32(0)
	if s.context.ColorFormat == device.RGBA32F || tex.Type != ir.F32 {
		p1 |= isa.P1Wide
	}
	if tex.Dim == ir.DimRect {
		p1 |= isa.P1Unnormalised
	}
	if s.Module.Stage != ir.Fragment {
		p1 |= isa.P1PerPixel
	}
	dsts := s.lookupResults(i, form.Kind == ir.TexGather, p1&isa.P1Wide != 0)
	lookup := s.Emit(opLookup, dsts, srcs[:]...)
	lookup.Attrs[attrTexture], lookup.Attrs[attrStart] = int32(in.Imm), int32(slices.Index(lookupStarts, start))
	lookup.Attrs[attrP1], lookup.Attrs[attrP2] = p1, p2
}

// lookupMode returns the register that starts a lookup, and how P2 differs from its default.
func (s *selector) lookupMode(tex *ir.Texture, form ir.TexForm) (start isa.Reg, p2 int32) {
	explicit := form.Kind == ir.TexLod || s.Module.Stage != ir.Fragment
	if start = isa.TMUS; tex.Dim == ir.DimCube {
		start = isa.TMUSCM
	}
	switch {
	case form.Kind == ir.TexFetch:
		return isa.TMUSF, 0
	case form.Kind == ir.TexGather:
		return start, isa.P2NoAutoLod | isa.P2Gather | int32(form.Channel)<<isa.P2ChannelShift
	case explicit && tex.Dim == ir.DimCube:
		return start, isa.P2NoAutoLod
	case explicit:
		return isa.TMUSLod, 0
	}
	return start, 0
}

// offsets returns constant texel offsets as bits of P2, and any others as a value for tmuoff.
func (s *selector) offsets(offset []ir.Value) (p2 int32, register machine.Operand) {
	if slices.ContainsFunc(offset, ir.Value.IsInstr) {
		if len(offset) > 2 {
			s.Refuse("%s needs the texel offset of a 3D texture to be constant", s.context.Target.Name)
		}
		register = s.op(isa.And, s.value(offset[0]), machine.Imm(15))
		if len(offset) > 1 {
			register = s.op(isa.Or, register, s.op(isa.Shl, s.op(isa.And, s.value(offset[1]), machine.Imm(15)), machine.Imm(4)))
		}
		return 0, register
	}
	for k, v := range offset {
		if v.Bits()+8 > 15 {
			s.Refuse("a texel offset on %s must lie between -8 and 7", s.context.Target.Name)
		}
		p2 |= int32(v.Bits()&15) << (isa.P2OffsetShift + 4*k)
	}
	return p2, none
}

// lookupResults defines the channels that are read, and returns the words that hold them.
func (s *selector) lookupResults(i int, gather, wide bool) []machine.Operand {
	words := make([]machine.Operand, 4)
	for channel, reader := range s.Results(i) {
		if gather {
			channel = isa.GatherOrder[channel]
		}
		word, half := channel, machine.Mods(0)
		if !wide {
			word, half = channel/2, modLow<<(channel%2)
		}
		if reader >= 0 {
			if words[word].Kind == machine.None {
				words[word] = s.newReg()
			}
			s.Define(reader, words[word].With(half))
		}
	}
	if !wide {
		return words[:2]
	}
	return words
}
