package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

func component(space int, slot, component uint32) machine.Operand {
	return machine.Mem(space, 0, int(4*slot+component))
}

func (s *selector) input(in *ir.Instr) machine.Operand {
	if s.Module.Stage == ir.Vertex {
		return s.compute(machine.OpCopy, component(spaceAttribute, in.Imm, in.Aux))
	}
	slot, word := &s.Module.Inputs[in.Imm], component(spaceVarying, in.Imm, in.Aux)
	if slot.Interp == ir.Flat {
		return s.compute(opInterp, word)
	}
	var dst machine.Operand
	if slot.Interp == ir.Smooth {
		dst = s.compute(opInterp, word, s.perspective(slot.Centroid))
	} else {
		dst = s.compute(opInterp, word)
	}
	if slot.Centroid {
		s.Last().Flags |= flagCentroid
	}
	return dst
}

// perspective returns clip w, by which the plane of a varying must be multiplied.
func (s *selector) perspective(centroid bool) machine.Operand {
	w, flags := &s.clipW[0], machine.Flags(0)
	if centroid {
		w, flags = &s.clipW[1], flagCentroid
	}
	if w.Kind == machine.None {
		inverse := s.Func.NewReg(classWord)
		*w = s.Func.NewReg(classWord)
		read := s.Func.NewInstr(opInterp, s.Line, []machine.Operand{inverse}, component(spaceSystem, uint32(ir.FragCoord), 3))
		read.Flags = flags
		s.Hoist(read)
		s.Hoist(s.Func.NewInstr(opRcp, s.Line, []machine.Operand{*w}, inverse))
	}
	return *w
}

func (s *selector) system(in *ir.Instr) machine.Operand {
	if s.Module.Stage == ir.Vertex {
		return s.compute(machine.OpCopy, component(spaceSystem, in.Imm, 0))
	}
	return s.compute(opInterp, component(spaceSystem, in.Imm, in.Aux))
}

// resultRegister returns where a fragment's output starts: colour n at 4n, and depth after the last colour.
func resultRegister(face *ir.Interface, slot int) int {
	if out := &face.Outputs[slot]; out.Role == ir.Color {
		return 4 * max(out.Location, 0)
	}
	return colorRegisters(face)
}

func colorRegisters(face *ir.Interface) (count int) {
	for _, out := range face.Outputs {
		if out.Role == ir.Color {
			count = max(count, 4*max(out.Location, 0)+4)
		}
	}
	return count
}

func (s *selector) output(in *ir.Instr, v ir.Value) {
	switch {
	case v.IsUndef():
	case s.Module.Stage == ir.Vertex:
		s.Emit(opMov, []machine.Operand{component(spaceOutput, in.Imm, in.Aux)}, s.register(v))
	case colorRegisters(&s.Module.Interface) > 4*isa.MaxColors:
		s.Refuse("nv50 has at most %d colour targets", isa.MaxColors)
	default:
		result := machine.Phys(classWord, resultRegister(&s.Module.Interface, int(in.Imm))+int(in.Aux))
		s.results = append(s.results, result)
		s.Move(result, v)
	}
}

// address puts an index times 2 to the power shift in an address register.
func (s *selector) address(index ir.Value, shift uint32) machine.Operand {
	const maxShift = 15
	if s.IR.Op(index) == ir.OpShl {
		if count := s.IR.Arg(index, 1); count.IsConst() && count.Bits() <= maxShift-shift {
			index, shift = s.IR.Arg(index, 0), shift+count.Bits()
		}
	}
	return s.Compute(opIndex, classAddress, s.register(index), machine.Imm(shift))
}

func (s *selector) uniform(in *ir.Instr, args []ir.Value) machine.Operand {
	buffer := &s.Module.Buffers[in.Imm]
	if buffer.Size > isa.MemoryBytes {
		s.Refuse("%s has %d bytes of uniforms; a constant bank of nv50 holds %d", buffer.Name, buffer.Size, isa.MemoryBytes)
	}
	// Addresses wrap at 16 bits, which also serves for a negative offset.
	offset := int(uint16(in.Aux))
	far := offset &^ (isa.NearConstBytes - 1)
	if len(args) == 0 && (far == 0 || buffer.Kind == ir.LooseUniforms) {
		return s.compute(machine.OpCopy, machine.Mem(spaceUniform, int(in.Imm), offset))
	}
	// Moving the address register within reach lets arithmetic read the word directly.
	var address machine.Operand
	switch {
	case len(args) == 0:
		address = s.Compute(opOffset, classAddress, machine.Imm(uint32(far)))
	case far == 0:
		address = s.address(args[0], 4)
	default:
		address = s.Compute(opOffset, classAddress, machine.Imm(uint32(far)), s.address(args[0], 4))
	}
	return s.compute(opMov, machine.Mem(spaceUniform, int(in.Imm), offset-far).With(machine.Indexed), address)
}

// element returns the operands that name an element of an array in l[], or none if it is outside.
func (s *selector) element(in *ir.Instr, index []ir.Value) (place, address machine.Operand) {
	local := &s.Module.Locals[in.Imm]
	shift := [...]uint32{1: 2, 2: 3, 3: 4, 4: 4}[local.Width]
	if s.arrays[in.Imm] == 0 {
		start := (s.Func.FrameBytes + 1<<shift - 1) >> shift << shift
		s.arrays[in.Imm], s.Func.FrameBytes = start+1, start+local.Len<<shift
		if s.Func.FrameBytes > isa.MemoryBytes {
			s.Refuse("with %s, the arrays that are indexed at run time take more than the %d bytes of local memory of nv50", local.Name, isa.MemoryBytes)
		}
	}
	offset := uint16(uint32(s.arrays[in.Imm]-1) + in.Aux/4<<shift + in.Aux%4*4)
	place = machine.Mem(spaceLocal, int(in.Imm)%(1<<15-1)+1, int(offset))
	switch {
	case len(index) > 0:
		return place.With(machine.Indexed), s.address(index[0], shift)
	case int(in.Aux/4) >= local.Len:
		return machine.Operand{}, address
	}
	return place, address
}

func (s *selector) loadLocal(in *ir.Instr, args []ir.Value) machine.Operand {
	switch place, address := s.element(in, args); {
	case place.Kind == machine.None:
		return s.constant(0)
	case address.Kind == machine.None:
		return s.compute(opLoad, place)
	default:
		return s.compute(opLoad, place, address)
	}
}

func (s *selector) storeLocal(in *ir.Instr, args []ir.Value) {
	switch place, address := s.element(in, args[1:]); {
	case place.Kind == machine.None, args[0].IsUndef():
	case address.Kind == machine.None:
		s.Emit(opStore, nil, place, s.register(args[0]))
	default:
		s.Emit(opStore, nil, place, s.register(args[0]), address)
	}
}
