package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// interfaceState is where the inputs are, and what the outputs hold so far.
type interfaceState struct {
	// inputs has an entry for each slot and one more for the point coordinate.
	inputs   []inputState
	preloads [len(preloadKinds)][]machine.Operand
	// ids are the first two registers of a vertex or compute shader.
	ids     [2][]machine.Operand
	outputs []outputState
}

type inputState struct {
	used   bool
	param  int
	values [channels]machine.Operand
}

type outputState struct {
	line   int32
	values [channels]machine.Operand
}

// preloadKinds is in the order that the chip fills registers: pairs of barycentrics first.
var preloadKinds = [...]isa.PreloadKind{
	isa.PreloadPerspective, isa.PreloadPerspectiveCentroid, isa.PreloadLinear, isa.PreloadLinearCentroid,
	isa.PreloadPosition, isa.PreloadFace,
}

const (
	preloadPosition = 4
	preloadFace     = 5
	maxAttributes   = 16
)

func (s *selector) slot(input int) ir.Slot {
	if input == len(s.Module.Inputs) {
		return ir.Slot{} // the point coordinate
	}
	return s.Module.Inputs[input]
}

func barycentricsOf(slot ir.Slot) (kind int) {
	if slot.Interp == ir.NoPerspective {
		kind = 2
	}
	if slot.Centroid {
		kind++
	}
	return kind
}

// enter lays out the registers that arrive filled, and records the layout for the launch header.
func (s *selector) enter() {
	wanted := s.findInputs()
	var row []machine.Operand
	preload := func(count int) []machine.Operand {
		for range count {
			row = append(row, s.Func.AddReg(machine.Reg{Pinned: true, Unit: int32(len(row))}))
		}
		return row[len(row)-count:]
	}
	interpolates := s.Module.Stage == ir.Fragment && s.chip >= isa.Evergreen
	switch s.Module.Stage {
	case ir.Vertex:
		s.ids[0] = preload(channels)
	case ir.Compute:
		s.ids[0], s.ids[1] = preload(channels), preload(channels)
	}
	count := 0
	for input := range s.inputs {
		if state := &s.inputs[input]; state.used {
			if state.param, count = count, count+1; !interpolates {
				state.param = len(row) / channels
				copy(state.values[:], preload(channels))
			} else if s.slot(input).Interp != ir.Flat {
				wanted[barycentricsOf(s.slot(input))] = true
			}
			s.Func.SetProp(inputProp(input), state.param+1)
		}
	}
	for kind, isWanted := range wanted {
		if kind >= preloadPosition {
			row = append(row, make([]machine.Operand, -len(row)&(channels-1))...)
		}
		if isWanted {
			s.Func.SetProp(string(preloadKinds[kind]), len(row)+1)
			s.preloads[kind] = preload([...]int{2, 2, 2, 2, channels, 1}[kind])
		}
	}
	s.Emit(machine.OpEntry, row)
	if count > 0 || s.Module.Stage == ir.Fragment {
		s.Func.SetProp(gprsProp, (len(row)+channels-1)/channels)
	}
	s.outputs = make([]outputState, len(s.Module.Outputs))
	s.checkLimits(count)
}

func (s *selector) findInputs() (wanted [len(preloadKinds)]bool) {
	s.inputs = make([]inputState, len(s.Module.Inputs)+1)
	for i := range s.IR.Code {
		switch in := &s.IR.Code[i]; {
		case in.Op == ir.OpInput:
			s.inputs[in.Imm].used = true
		case in.Op != ir.OpSystem:
		case ir.SystemValue(in.Imm) == ir.PointCoord:
			s.inputs[len(s.Module.Inputs)].used = true
		case ir.SystemValue(in.Imm) == ir.FragCoord:
			wanted[preloadPosition] = true
		case ir.SystemValue(in.Imm) == ir.FrontFacing:
			wanted[preloadFace] = true
		}
	}
	return wanted
}

func (s *selector) checkLimits(inputs int) {
	limit := isa.MaxParams
	if s.Module.Stage == ir.Vertex {
		limit = maxAttributes
	}
	if inputs > limit {
		s.Refuse("the shader reads %d inputs, but %s has %d", inputs, s.chip, limit)
	}
	if err := checkInterface(s.chip, &s.Module.Interface); err != nil {
		s.Refuse("%s", err)
	}
}

// input interpolates on Evergreen and Cayman. That makes two components at once,
// so it is done outside all control flow, where both can be shared.
func (s *selector) input(input, component int) machine.Operand {
	state := &s.inputs[input]
	if state.values[component].Kind != machine.None {
		return state.values[component]
	}
	if slot := s.slot(input); slot.Interp == ir.Flat {
		return s.Compute(aluOp(isa.OpInterpLoadP0), anyChannel, machine.Mem(paramSpace, 0, channels*state.param+component))
	}
	first, op := component&^1, isa.OpInterpXY
	if first != 0 {
		op = isa.OpInterpZW
	}
	pair, ij := state.values[first:first+2], s.preloads[barycentricsOf(s.slot(input))]
	pair[0], pair[1] = s.Func.NewReg(anyChannel), s.Func.NewReg(anyChannel)
	s.Hoist(s.Func.NewInstr(aluOp(op), s.Line, pair, ij[0], ij[1], machine.Mem(paramSpace, 0, channels*state.param+first)))
	return state.values[component]
}

func (s *selector) system(value ir.SystemValue, component int) machine.Operand {
	switch value {
	case ir.FragCoord:
		if component == 3 {
			return s.alu(isa.OpRecip, s.preloads[preloadPosition][component])
		}
		return s.preloads[preloadPosition][component]
	case ir.FrontFacing:
		return s.alu(isa.OpSetGTDX10, s.preloads[preloadFace][0], float(0))
	case ir.PointCoord:
		return s.input(len(s.Module.Inputs), component)
	case ir.VertexID:
		return s.ids[0][0]
	case ir.InstanceID:
		return s.ids[0][3]
	case ir.LocalInvocationID:
		return s.ids[0][component]
	}
	return s.ids[1][component]
}

func (s *selector) output(slot, component int, v ir.Value) {
	if !v.IsUndef() {
		s.outputs[slot].line, s.outputs[slot].values[component] = s.Line, s.operand(v)
	}
}

func (s *selector) export() {
	for slot, state := range s.outputs {
		if state.values != [channels]machine.Operand{} {
			s.Line = state.line
			s.makeSelectable(state.values[:])
			s.Emit(opExport, nil, state.values[:]...).Attrs[attrOutput] = int32(slot)
		}
	}
}
