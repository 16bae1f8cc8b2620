package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// memoryState says where the indexed locals live.
type memoryState struct {
	// scratchAt is each local's first scratch element, or -1 if it is in registers.
	scratchAt []int
	// writes counts the stores to memory, each of which ends the sharing of reads.
	writes uint32
	// laneNumber and storesFrom remember ownWord, and firstStore plus 1.
	laneNumber machine.Operand
	storesFrom int
}

const (
	maxBankBytes       = 1 << 16
	maxScratchElements = 1 << 12
)

func scratchElements(f *machine.Func) int { return (f.FrameBytes + elementBytes - 1) / elementBytes }

// placeLocals keeps arrays in registers while they take at most half of them.
// Each component of an array takes one channel of Len registers.
func (s *selector) placeLocals(regs int) {
	var rows [channels]int
	s.scratchAt = make([]int, len(s.Module.Locals))
	for l, local := range s.Module.Locals {
		with := rows
		for range local.Width {
			least := 0
			for c := range with {
				if with[c] < with[least] {
					least = c
				}
			}
			with[least] += local.Len
		}
		if max(with[0], with[1], with[2], with[3]) <= (regs-len(s.Module.Inputs))/2 {
			rows, s.scratchAt[l] = with, -1
			continue
		}
		s.scratchAt[l] = scratchElements(s.Func)
		s.Func.FrameBytes += local.Len * elementBytes
	}
}

// uniform is an operand, unless its index is known only at run time: then it is a fetch.
func (s *selector) uniform(in *ir.Instr, args []ir.Value) machine.Operand {
	address := int(in.Aux)
	if len(args) > 0 && !args[0].IsInstr() {
		address, args = address+elementBytes*int(int32(args[0].Bits())), nil
	}
	var value machine.Operand
	switch {
	case address < 0 || address >= maxBankBytes:
		value = machine.Imm(0) // outside every buffer
	case len(args) == 0:
		value = machine.Mem(constantSpace, bankOf(&s.Module.Interface, int(in.Imm)), address/4)
	default:
		key := sharedKey{op: ir.OpUniform, operand: args[0], place: in.Imm, offset: in.Aux / elementBytes}
		value = s.once(key, func() [channels]machine.Operand {
			index, row := s.register(s.operand(args[0])), s.newRow()
			fetch := s.Emit(fetchOp(isa.FetchVertex), row[:], index)
			fetch.Attrs[attrResource], fetch.Attrs[attrOffset] = int32(in.Imm), int32(key.offset*elementBytes)
			return row
		})[address/4%channels]
	}
	if in.Type == ir.Bool {
		return s.alu(isa.OpSetNEInt, value, machine.Imm(0))
	}
	return value
}

// index returns the run-time index of a Get or a Set, if it has one.
func (s *selector) index(args []ir.Value) []machine.Operand {
	if len(args) == 0 {
		return nil
	}
	return []machine.Operand{s.register(s.operand(args[0]))}
}

func (s *selector) element(i int, indexed bool) machine.Operand {
	if indexed {
		return s.Array(i, anyChannel).With(machine.Indexed)
	}
	return s.Array(i, anyChannel)
}

func (s *selector) get(i int) machine.Operand {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	if s.scratchAt[in.Imm] < 0 {
		return s.Compute(machine.OpCopy, anyChannel, append([]machine.Operand{s.element(i, len(args) > 0)}, s.index(args)...)...)
	}
	key := sharedKey{op: ir.OpGet, block: s.Block(), place: s.writes, offset: uint32(s.scratchAt[in.Imm]) + in.Aux/channels}
	if len(args) > 0 {
		key.operand = args[0]
	}
	return s.once(key, func() [channels]machine.Operand {
		row := s.newRow()
		s.addressScratch(s.Emit(opScratchRead, row[:], s.index(args)...), in, len(args) > 0)
		return row
	})[in.Aux%channels]
}

func (s *selector) set(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	if s.scratchAt[in.Imm] < 0 {
		s.Emit(machine.OpCopy, []machine.Operand{s.element(i, len(args) > 1)}, append([]machine.Operand{s.operand(args[0])}, s.index(args[1:])...)...)
		return
	}
	var row [channels]machine.Operand
	row[in.Aux%channels] = s.register(s.operand(args[0]))
	s.writes++
	s.addressScratch(s.Emit(opScratchWrite, nil, append(row[:], s.index(args[1:])...)...), in, len(args) > 1)
}

func (s *selector) addressScratch(access *machine.Instr, in *ir.Instr, indexed bool) {
	first, count := int32(s.scratchAt[in.Imm]), int32(s.Module.Locals[in.Imm].Len)
	element := first + int32(in.Aux/channels)
	if !indexed {
		first, count = element, 1
	}
	access.Attrs[attrElement], access.Attrs[attrFirst], access.Attrs[attrCount] = element, first, count
}
