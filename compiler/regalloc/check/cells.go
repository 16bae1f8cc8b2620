package check

import "github.com/slotwise-gpu/slotwise/compiler/machine"

// A cell holds one symbol. The physical units come first, then the units of
// each virtual register, then the granules of the frame.
type cell int32

// side is one version of the function.
type side struct {
	*machine.Func
	firstOf    []cell // by virtual register
	firstFrame cell
	cells      int
	// granule is the smallest piece of the frame that a unit takes, in bytes.
	granule int
}

func newSide(f *machine.Func) *side {
	s := &side{Func: f, firstOf: make([]cell, len(f.Regs)), cells: f.Desc.Units, granule: 4}
	for v := range f.Regs {
		s.firstOf[v] = cell(s.cells)
		s.cells += f.Desc.Weight(f.Reg(int32(v)))
	}
	for _, class := range f.Desc.Classes {
		if class.SpillBytes > 0 {
			s.granule = min(s.granule, max(class.SpillBytes/class.Size, 1))
		}
	}
	s.firstFrame = cell(s.cells)
	s.cells += (f.FrameBytes + s.granule - 1) / s.granule
	return s
}

// cellsOf returns the cells of a register operand: of one element of an array,
// unless it is indexed or whole is set.
func (s *side) cellsOf(o machine.Operand, whole bool) (cells []cell) {
	if !o.IsReg() {
		return nil
	}
	class := &s.Desc.Classes[o.Class]
	first, stride := cell(o.Index), class.Stride
	if o.Kind == machine.Virtual {
		first, stride = s.firstOf[o.Index], class.Size
	}
	from, to := 0, max(int(o.Len), 1)
	// An element outside its array may be anywhere in it.
	if o.Len > 0 && !whole && o.Mods&machine.Indexed == 0 && o.Offset >= 0 && o.Offset < o.Len {
		from, to = int(o.Offset), int(o.Offset)+1
	}
	for element := from; element < to; element++ {
		for unit := range class.Size {
			cells = append(cells, first+cell(element*stride+unit))
		}
	}
	return cells
}

// frameCells returns the granules that a spill or a reload touches.
func (s *side) frameCells(in *machine.Instr) (cells []cell) {
	from, to := s.Desc.FrameSpan(in)
	for at := int(from); at < int(to); at += s.granule {
		cells = append(cells, s.firstFrame+cell(at/s.granule))
	}
	return cells
}

// transfer says that the cells to get what all the cells from hold.
type transfer struct{ to, from []cell }

// isTransfer reports whether the instruction moves values without changing them.
func (s *side) isTransfer(in *machine.Instr) bool {
	if in.Op != machine.OpCopy {
		return in.Op == machine.OpSpill || in.Op == machine.OpReload
	}
	if in.Flags >= machine.FirstTargetFlag || len(in.Dsts) != 1 || len(in.Srcs) != 1 {
		return false
	}
	dst, src := in.Dsts[0], in.Srcs[0]
	return dst.IsReg() && src.IsReg() && dst.Mods|src.Mods == 0 && len(s.cellsOf(dst, false)) == len(s.cellsOf(src, false))
}

// transfers splits a copy, a spill or a reload into units.
func (s *side) transfers(in *machine.Instr) (list []transfer) {
	if in.Op == machine.OpCopy {
		to, from := s.cellsOf(in.Dsts[0], false), s.cellsOf(in.Srcs[0], false)
		for i := range to {
			list = append(list, transfer{to[i : i+1], from[i : i+1]})
		}
		return list
	}
	frame := s.frameCells(in)
	for o := range in.Operands {
		class := &s.Desc.Classes[o.Class]
		granules := class.SpillBytes / class.Size / s.granule
		for _, c := range s.cellsOf(*o, true) {
			t := transfer{frame[:granules], []cell{c}}
			if in.Op == machine.OpReload {
				t.to, t.from = t.from, t.to
			}
			list, frame = append(list, t), frame[granules:]
		}
	}
	return list
}

// isConstant reports whether the instruction gives the same value wherever it runs.
func (s *side) isConstant(in *machine.Instr) bool {
	if reads, writes := s.Desc.StreamsOf(in); reads|writes != 0 || in.Op == machine.OpUndef || !s.Desc.Is(in.Op, machine.Cheap) {
		return false
	}
	for _, src := range in.Srcs {
		if src.IsReg() {
			return false
		}
	}
	return len(in.Dsts) == 1 && in.Dsts[0].Mods&(machine.Keep|machine.Indexed) == 0
}

// isFixed reports whether both versions must have the instruction.
func (s *side) isFixed(in *machine.Instr) bool {
	return in.Op != machine.OpUndef && !s.isTransfer(in) && !s.isConstant(in)
}

// consulted returns the operands whose values an instruction depends on: its
// sources, and the destinations of which it may leave a part.
func consulted(in *machine.Instr) []machine.Operand {
	operands := in.Srcs[:len(in.Srcs):len(in.Srcs)]
	for _, dst := range in.Dsts {
		if dst.Mods&(machine.Keep|machine.Indexed) != 0 {
			operands = append(operands, dst)
		}
	}
	return operands
}
