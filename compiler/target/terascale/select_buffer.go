package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// Shared memory is reached from ALU clauses, by byte. A storage buffer is read by
// fetches and written by CF instructions, both by word. The sequences are those of
// Mesa's sfn_instr_mem.cpp and sfn_instr_lds.cpp.

const waveLanes = 64

// sharedAtomics holds the form that returns nothing, and the one that queues the old value.
var sharedAtomics = [...][2]isa.Op{
	ir.AtomicAdd:         {isa.OpLDSAdd, isa.OpLDSAddReturn},
	ir.AtomicIMin:        {isa.OpLDSMinInt, isa.OpLDSMinIntReturn},
	ir.AtomicIMax:        {isa.OpLDSMaxInt, isa.OpLDSMaxIntReturn},
	ir.AtomicUMin:        {isa.OpLDSMinUint, isa.OpLDSMinUintReturn},
	ir.AtomicUMax:        {isa.OpLDSMaxUint, isa.OpLDSMaxUintReturn},
	ir.AtomicAnd:         {isa.OpLDSAnd, isa.OpLDSAndReturn},
	ir.AtomicOr:          {isa.OpLDSOr, isa.OpLDSOrReturn},
	ir.AtomicXor:         {isa.OpLDSXor, isa.OpLDSXorReturn},
	ir.AtomicExchange:    {isa.OpLDSWrite, isa.OpLDSExchangeReturn},
	ir.AtomicCompareSwap: {isa.OpLDSCompareStore, isa.OpLDSCompareExchangeReturn},
}

var storageAtomics = [...]isa.RATOp{
	ir.AtomicAdd: isa.RATAdd, ir.AtomicIMin: isa.RATMinInt, ir.AtomicIMax: isa.RATMaxInt, ir.AtomicUMin: isa.RATMinUint,
	ir.AtomicUMax: isa.RATMaxUint, ir.AtomicAnd: isa.RATAnd, ir.AtomicOr: isa.RATOr, ir.AtomicXor: isa.RATXor,
	ir.AtomicExchange: isa.RATExchange, ir.AtomicCompareSwap: isa.RATCompareExchange,
}

// access translates a load, a store or an atomic operation.
func (s *selector) access(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	var result machine.Operand
	switch {
	case s.Module.Buffers[in.Imm].Kind == ir.Shared:
		result = s.accessShared(i)
	case s.chip < isa.Evergreen:
		s.Refuse("%s has no storage buffers; it can only read one as a uniform block", s.chip)
		result = zeroOperand
	case in.Op == ir.OpLoad:
		result = s.readStorage(in, args[0])
	case s.Module.Stage == ir.Vertex:
		s.Refuse("%s cannot write a storage buffer in a vertex shader", s.chip)
		result = zeroOperand
	default:
		result = s.writeStorage(i)
	}
	if in.Op != ir.OpLoad {
		s.writes++
	}
	if result.Kind != machine.None {
		s.Define(i, result)
	}
}

// sum returns v, shifted down, plus a constant.
func (s *selector) sum(v ir.Value, shift, constant uint32) machine.Operand {
	if !v.IsInstr() {
		return machine.Imm(v.Bits()>>shift + constant)
	}
	return s.once(sharedKey{op: ir.OpIAdd, operand: v, place: shift, offset: constant}, func() (row [channels]machine.Operand) {
		switch {
		case constant != 0:
			row[0] = s.alu(isa.OpAddInt, s.sum(v, shift, 0), machine.Imm(constant))
		case shift != 0:
			row[0] = s.wordIndex(v)
		default:
			row[0] = s.operand(v)
		}
		return row
	})[0]
}

const wordShift = 2

// isScaled reports whether an address is plainly built from multiples of a word, within a few steps.
func (s *selector) isScaled(address ir.Value, steps int) bool {
	if !address.IsInstr() {
		return address.Bits()%4 == 0
	}
	switch op, args := s.IR.Op(address), s.IR.Args(address.Index()); op {
	case ir.OpShl:
		return args[1].IsConst() && args[1].Bits()%32 >= wordShift
	case ir.OpIMul:
		return args[1].IsConst() && args[1].Bits()%4 == 0
	case ir.OpIAdd:
		return steps > 0 && s.isScaled(args[0], steps-1) && s.isScaled(args[1], steps-1)
	}
	return false
}

// wordIndex turns a byte address into a word's number, by undoing its scaling where it can.
func (s *selector) wordIndex(address ir.Value) machine.Operand {
	const steps = 3
	op, args := s.IR.Op(address), s.IR.Args(address.Index())
	quarter := func(v ir.Value) machine.Operand {
		if v.IsInstr() {
			return s.sum(v, wordShift, 0)
		}
		return machine.Imm(uint32(int32(v.Bits()) >> wordShift))
	}
	switch {
	case !s.isScaled(address, steps):
		return s.alu(isa.OpLshr, s.operand(address), machine.Imm(wordShift))
	case op == ir.OpIAdd:
		return s.alu(isa.OpAddInt, quarter(args[0]), quarter(args[1]))
	case op == ir.OpIMul:
		return s.alu(isa.OpMulLoInt, s.operand(args[0]), quarter(args[1]))
	case args[1].Bits()%32 == wordShift:
		return s.operand(args[0])
	}
	return s.alu(isa.OpLshl, s.operand(args[0]), machine.Imm(args[1].Bits()%32-wordShift))
}

// wordAt returns a register with the number of the word at an address plus an offset, both in bytes.
func (s *selector) wordAt(address ir.Value, offset uint32) machine.Operand {
	return s.once(sharedKey{op: ir.OpShl, operand: address, offset: offset}, func() [channels]machine.Operand {
		return [channels]machine.Operand{s.register(s.sum(address, wordShift, uint32(int32(offset)>>wordShift)))}
	})[0]
}

func (s *selector) accessShared(i int) machine.Operand {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	if in.Op == ir.OpLoad {
		return s.alu(isa.OpLDSReadReturn, s.sum(args[0], 0, in.Aux))
	}
	forms, offset := sharedAtomics[ir.AtomicExchange], in.Aux
	if in.Op == ir.OpAtomic {
		forms, offset = sharedAtomics[in.Aux], 0
	}
	srcs := []machine.Operand{s.sum(args[1], 0, offset), s.operand(args[0])}
	if len(args) > 2 {
		srcs = slices.Insert(srcs, 1, s.operand(args[2]))
	}
	if s.Uses[i] > 0 {
		return s.alu(forms[1], srcs...)
	}
	s.legalize(forms[0], srcs)
	s.Emit(aluOp(forms[0]), nil, srcs...)
	return machine.Operand{}
}

// readStorage fetches four words at once, of which the unused ones are masked later.
func (s *selector) readStorage(in *ir.Instr, address ir.Value) machine.Operand {
	offset := in.Aux
	if !address.IsInstr() {
		address, offset = ir.Const(ir.I32, 0), offset+address.Bits()
	}
	first := offset &^ (elementBytes - 1)
	key := sharedKey{op: ir.OpLoad, block: s.Block(), operand: address, place: s.writes*uint32(len(s.Module.Buffers)) + in.Imm, offset: first}
	return s.once(key, func() [channels]machine.Operand {
		row := s.newRow()
		s.fetchWords(row, s.wordAt(address, first&^(maxBankBytes-1)), in.Imm, fromStorage).Attrs[attrOffset] = int32(first % maxBankBytes)
		return row
	})[offset/4%channels]
}

func (s *selector) fetchWords(row [channels]machine.Operand, index machine.Operand, buffer uint32, from int32) *machine.Instr {
	fetch := s.Emit(fetchOp(isa.FetchVertex), row[:], index)
	fetch.Attrs[attrResource], fetch.Attrs[attrFrom] = int32(buffer), from
	return fetch
}

// writeStorage returns the old value of an atomic operation, if anything reads it.
// That comes back through a second buffer, in which each lane has a word of its own.
func (s *selector) writeStorage(i int) (old machine.Operand) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	op, offset := isa.RATStore, in.Aux
	if in.Op == ir.OpAtomic {
		op, offset = storageAtomics[in.Aux], 0
	}
	data := [channels]machine.Operand{s.register(s.operand(args[0]))}
	if len(args) > 2 {
		data[expectedChannel(s.chip)] = s.register(s.operand(args[2]))
	}
	if s.Uses[i] > 0 {
		op, data[1] = op|isa.RATReturn, s.ownWord()
	} else if op == isa.RATExchange {
		op = isa.RATStore
	}
	write := s.Emit(opStorageWrite, nil, append(data[:], s.wordAt(args[1], offset))...)
	write.Attrs[attrResource], write.Attrs[attrOperation] = int32(in.Imm), int32(op)
	if s.Uses[i] > 0 {
		old = s.Func.NewReg(anyChannel)
		s.fetchWords([channels]machine.Operand{old}, data[1], in.Imm, fromReturn)
	}
	return old
}

func expectedChannel(chip isa.Chip) int {
	if chip == isa.Cayman {
		return 2
	}
	return 3
}

// ownWord numbers the lane among all that the chip can hold. That is done once, outside all control flow.
func (s *selector) ownWord() machine.Operand {
	if s.laneNumber.Kind == machine.None {
		hoist := func(op machine.Op, srcs ...machine.Operand) machine.Operand {
			result := s.Func.NewReg(anyChannel)
			s.Hoist(s.Func.NewInstr(op, s.Line, []machine.Operand{result}, srcs...))
			return result
		}
		s.laneNumber = hoist(aluOp(isa.OpMulAddUint24), hoist(opWaveNumber), machine.Imm(waveLanes), hoist(opLaneNumber))
	}
	return s.laneNumber
}

func workgroupWaves(iface *ir.Interface) int {
	size := iface.LocalSize
	return max((size[0]*size[1]*size[2]+waveLanes-1)/waveLanes, 1)
}

// barrier needs no code for a workgroup of one wave, whose accesses stay in order anyway.
func (s *selector) barrier(i int) {
	s.writes++
	if workgroupWaves(&s.Module.Interface) == 1 {
		return
	}
	if i > s.firstStore() {
		s.Emit(opAwaitWrites, nil)
	}
	s.Emit(aluOp(isa.OpGroupBarrier), nil)
}

// firstStore returns the instruction from which on a write to storage may be under way.
// In a loop, one can come round to what lies before it.
func (s *selector) firstStore() int {
	if s.storesFrom > 0 {
		return s.storesFrom - 1
	}
	first, depth := 0, 0
	for i, in := range s.IR.Code {
		if depth == 0 {
			first = i
		}
		switch {
		case in.Op == ir.OpLoop:
			depth++
		case in.Op == ir.OpEndLoop:
			depth--
		case (in.Op == ir.OpStore || in.Op == ir.OpAtomic) && s.Module.Buffers[in.Imm].Kind == ir.Storage:
			s.storesFrom = first + 1
			return first
		}
	}
	s.storesFrom = len(s.IR.Code) + 1
	return len(s.IR.Code)
}
