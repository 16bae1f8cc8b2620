package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// stage is what selection knows about the shader's inputs and outputs.
type stage struct {
	entry *machine.Instr
	// inputs holds each component of each slot, then the point coordinate, once it has been read.
	inputs []machine.Operand
	// inputRows holds the first VPM row of each attribute.
	inputRows []int
	// outputs are the IR's output instructions, which all wait for the end.
	outputs      []int
	firstDiscard int
	readsDepth   bool
}

func (s *selector) enter() {
	s.entry = s.Emit(machine.OpEntry, nil)
	s.inputs = make([]machine.Operand, 4*len(s.Module.Inputs)+2)
	s.firstDiscard = len(s.IR.Code)
	widths := make([]int, len(s.Module.Inputs))
	var systems [ir.WorkgroupID + 1]int
	for i := range s.IR.Code {
		switch in := &s.IR.Code[i]; in.Op {
		case ir.OpDiscard:
			s.firstDiscard = min(s.firstDiscard, i)
		case ir.OpInput:
			widths[in.Imm] = max(widths[in.Imm], int(in.Aux)+1)
		case ir.OpSystem:
			systems[in.Imm] = 1
		}
	}
	if s.Module.Stage != ir.Vertex {
		return
	}
	// The hardware loads the ids that are used, then each attribute up to its last used component.
	row := 0
	for _, system := range [...]ir.SystemValue{ir.InstanceID, ir.VertexID} {
		if systems[system] != 0 {
			s.Func.SetProp(systemProps[system], 1)
			row++
		}
	}
	s.inputRows = widths
	for slot, width := range widths {
		if width > 0 {
			s.Func.SetProp(attributeProp(slot), width)
		}
		s.inputRows[slot], row = row, row+width
	}
}

// payload returns a register that the hardware fills.
func (s *selector) payload(r isa.Reg) machine.Operand {
	for _, dst := range s.entry.Dsts {
		if s.Func.Regs[dst.Index].Unit == int32(r) {
			return dst
		}
	}
	dst := s.Func.AddReg(machine.Reg{Class: classFile, Pinned: true, Unit: int32(r)})
	s.entry.Dsts = append(s.entry.Dsts, dst)
	return dst
}

// hoisted emits an operation outside all branches, where its result serves the rest of the shader.
func (s *selector) hoisted(op machine.Op, srcs ...machine.Operand) *machine.Instr {
	in := s.Func.NewInstr(op, s.Line, []machine.Operand{s.newReg()}, srcs...)
	s.Hoist(in)
	return in
}

func (s *selector) hoistedOp(op isa.Op, srcs ...machine.Operand) machine.Operand {
	return s.hoisted(alu(op), srcs...).Dsts[0]
}

// input emits the read of an attribute, varying or system value.
func (s *selector) input(i int) machine.Operand {
	in, line := &s.IR.Code[i], s.Line
	s.Line = in.Line
	defer func() { s.Line = line }()
	if in.Op == ir.OpSystem {
		return s.system(ir.SystemValue(in.Imm), int(in.Aux))
	}
	read := &s.inputs[4*in.Imm+in.Aux]
	switch slot := &s.Module.Inputs[in.Imm]; {
	case read.Kind != machine.None:
	case s.Module.Stage == ir.Vertex:
		*read = s.hoistedOp(isa.LdVPMVIn, machine.Imm(uint32(s.inputRows[in.Imm])+in.Aux))
	case slot.Interp == ir.Flat:
		*read = s.vary(int(in.Imm), int(in.Aux), modeFlat)
	case slot.Interp == ir.NoPerspective:
		*read = s.vary(int(in.Imm), int(in.Aux), modeLinear)
	case slot.Centroid:
		*read = s.vary(int(in.Imm), int(in.Aux), modeSmooth, s.payload(isa.CentroidW))
	default:
		*read = s.vary(int(in.Imm), int(in.Aux), modeSmooth, s.payload(s.version.PayloadRegister()))
	}
	return *read
}

func (s *selector) vary(slot, component int, mode int32, w ...machine.Operand) machine.Operand {
	in := s.hoisted(opVary, w...)
	in.Attrs[attrSlot], in.Attrs[attrComponent], in.Attrs[attrMode] = int32(slot), int32(component), mode
	return in.Dsts[0]
}

func (s *selector) system(value ir.SystemValue, component int) machine.Operand {
	switch value {
	case ir.FragCoord:
		return s.fragCoord(component)
	case ir.PointCoord:
		read := &s.inputs[len(s.inputs)-2+component]
		if read.Kind == machine.None {
			*read = s.vary(0, component, modePoint, s.payload(s.version.PayloadRegister()))
		}
		return *read
	case ir.InstanceID:
		return s.hoistedOp(isa.LdVPMVIn, machine.Imm(0))
	case ir.VertexID:
		return s.hoistedOp(isa.LdVPMVIn, machine.Imm(uint32(s.Func.Prop(systemProps[ir.InstanceID]))))
	case ir.WorkgroupID:
		if component == 1 {
			return s.hoistedOp(isa.Shr, s.payload(s.version.PayloadRegister()), shiftCount(16))
		}
		return s.hoistedOp(isa.And, s.payload([...]isa.Reg{0: s.version.PayloadRegister(), 2: isa.InvocationID}[component]), machine.Imm(0xffff))
	}
	return s.localID(component)
}

func (s *selector) fragCoord(component int) machine.Operand {
	switch component {
	case 0:
		return s.hoistedOp(isa.FXCD)
	case 1:
		return s.hoistedOp(isa.FYCD)
	case 2:
		s.readsDepth = true
		return s.payload(isa.FragmentZ)
	}
	return s.hoistedOp(isa.Recip, s.payload(s.version.PayloadRegister()))
}

func (s *selector) localIndexShift() uint32 {
	size := s.Module.LocalSize
	return uint32(isa.LocalIndexShift(size[0] * size[1] * size[2]))
}

// localID takes the local invocation index apart.
func (s *selector) localID(component int) machine.Operand {
	size := s.Module.LocalSize
	if size[component] == 1 {
		return machine.Imm(0)
	}
	id := s.hoistedOp(isa.Shr, s.payload(isa.InvocationID), shiftCount(s.localIndexShift()))
	for _, side := range size[:component] {
		id = s.quotient(id, uint32(side))
	}
	side := uint32(size[component])
	switch {
	case !slices.ContainsFunc(size[component+1:], func(side int) bool { return side > 1 }):
		return id
	case side&(side-1) == 0:
		return s.hoistedOp(isa.And, id, machine.Imm(side-1))
	}
	return s.hoistedOp(isa.Sub, id, s.hoistedProduct(s.quotient(id, side), machine.Imm(side)))
}

// quotient divides an index by a side of the workgroup. Both are at most 1,024,
// for which 21 bits of the reciprocal are exact.
func (s *selector) quotient(index machine.Operand, side uint32) machine.Operand {
	const precision = 21
	switch {
	case side == 1:
		return index
	case side&(side-1) == 0:
		return s.hoistedOp(isa.Shr, index, shiftCount(arith.FindLSB(side)))
	}
	return s.hoistedOp(isa.Shr, s.hoistedProduct(index, machine.Imm(1<<precision/side+1)), shiftCount(precision))
}

func (s *selector) hoistedProduct(a, b machine.Operand) machine.Operand {
	in := s.hoisted(alu(isa.UMul24), a, b)
	in.Dsts = append(in.Dsts, rtop)
	return in.Dsts[0]
}

// leave writes the outputs. It fetches them all first: a VPM store overwrites an
// input, and no thread switch can follow a tile write.
func (s *selector) leave() {
	written := make([][4]int, len(s.Module.Outputs)) // the output instruction, plus 1
	for _, i := range s.outputs {
		if !s.IR.Args(i)[0].IsUndef() {
			written[s.IR.Code[i].Imm][s.IR.Code[i].Aux] = i + 1
			s.output(i + 1)
		}
	}
	switch s.Module.Stage {
	case ir.Vertex:
		s.writeVertex(written)
	case ir.Fragment:
		s.writeFragment(written)
	}
}

// output returns the value of an output instruction given as its index plus 1.
func (s *selector) output(at int) machine.Operand {
	if at == 0 {
		return machine.Imm(0)
	}
	s.Line = s.IR.Code[at-1].Line
	return s.value(s.IR.Args(at - 1)[0])
}

// writeVertex stores the window position and the varyings.
func (s *selector) writeVertex(written [][4]int) {
	var position [4]int
	if slot := slices.IndexFunc(s.Module.Outputs, func(o ir.Slot) bool { return o.Role == ir.Position }); slot >= 0 {
		position, written[slot] = written[slot], [4]int{}
	}
	row := uint32(0)
	store := func(value machine.Operand) {
		s.write(none, isa.StVPMV, machine.Imm(row), value)
		row++
	}
	s.transformPosition(position, store)
	for slot, components := range written {
		mask := 0
		for component, at := range components {
			if at != 0 {
				store(s.output(at))
				mask |= 1 << component
			}
		}
		if mask != 0 {
			s.Func.SetProp(varyingProp(slot), mask)
		}
	}
	if s.version == isa.V42 {
		s.write(none, isa.VPMWait)
	}
}

func (s *selector) transformPosition(position [4]int, store func(machine.Operand)) {
	viewport := func(k uint32) machine.Operand { return streamWord(isa.Viewport, 0, k) }
	inverseW := s.output(position[3])
	if inverseW == machine.Imm(inverseW.Bits()) {
		inverseW = machine.Imm(arith.IEEE.Rcp(inverseW.Bits()))
	} else {
		inverseW = s.op(isa.Recip, inverseW)
	}
	project := func(axis uint32) machine.Operand {
		scaled := viewport(axis)
		if value := s.output(position[axis]); value != float(1) {
			scaled = s.op(isa.FMul, value, scaled)
		}
		if inverseW == float(1) {
			return scaled
		}
		return s.op(isa.FMul, scaled, inverseW)
	}
	for axis := range uint32(2) {
		if s.version == isa.V42 {
			store(s.op(isa.FToIZ, s.op(isa.FFloor, project(axis))))
		} else {
			store(s.op(isa.FToIN, project(axis)))
		}
	}
	if s.output(position[2]) == machine.Imm(0) {
		store(viewport(3))
	} else {
		store(s.op(isa.FAdd, project(2), viewport(3)))
	}
	store(inverseW)
}

// tileWrite is a depth or a colour, with the output instructions of its components.
type tileWrite struct {
	config     isa.TileConfig
	components [4]int
}

func (s *selector) tileWrites(written [][4]int) []tileWrite {
	var colours []tileWrite
	depth := tileWrite{config: isa.TileKeepDepth}
	for slot, output := range s.Module.Outputs {
		kind := isa.TileHalf
		switch {
		case written[slot] == [4]int{}:
			continue
		case output.Role == ir.Depth:
			depth = tileWrite{isa.TileWriteDepth, written[slot]}
			continue
		case output.Type != ir.F32:
			kind = isa.TileInt
		case s.context.ColorFormat == device.RGBA32F:
			kind = isa.TileFloat
		}
		colours = append(colours, tileWrite{isa.NewTileConfig(kind, max(output.Location, 0), 4), written[slot]})
	}
	// Without an early depth test the shader must pass the depth on, and it must write something.
	lateTest := s.readsDepth || slices.ContainsFunc(s.Module.Buffers, func(b ir.Buffer) bool { return b.Kind == ir.Storage })
	if depth.config == isa.TileWriteDepth || lateTest || len(colours) == 0 {
		return slices.Insert(colours, 0, depth)
	}
	return colours
}

// writeFragment writes the tile buffer. One configuration word serves four writes.
func (s *selector) writeFragment(written [][4]int) {
	for group := range slices.Chunk(s.tileWrites(written), 4) {
		config := uint32(isa.DefaultConfig)
		for _, w := range slices.Backward(group) {
			config = config<<8 | uint32(w.config)
		}
		if len(group) == 1 && config != isa.DefaultConfig {
			config &= 0xff
		}
		for _, w := range group {
			for word := range w.config.Words() {
				in := s.writeTileWord(&w, word)
				if config != isa.DefaultConfig {
					in.Dsts[0], in.Attrs[attrConfig], config = physical(isa.TLBU), int32(config), isa.DefaultConfig
				}
			}
		}
	}
}

func (s *selector) writeTileWord(w *tileWrite, word int) *machine.Instr {
	tile := physical(isa.TLB)
	switch {
	case w.config == isa.TileKeepDepth:
		return s.write(tile, isa.Eidx) // any value will do, and this one needs no operand
	case w.config.Type() == isa.TileHalf:
		low, high := s.output(w.components[2*word]), s.output(w.components[2*word+1])
		if pair, ok := alreadyPacked(low, high); ok {
			return s.write(tile, isa.Mov, pair)
		}
		return s.write(tile, isa.VFPack, low, high)
	}
	value := s.output(w.components[word])
	if value.Mods != 0 {
		return s.write(tile, isa.FMov, value)
	}
	return s.write(tile, isa.Mov, value)
}
