package v3d

import (
	"cmp"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// encode makes the bytes, and reads the uniform stream and the order of the varyings off the final code.
func (c *chip) encode(f *machine.Func, context *target.Context) (*target.Binary, error) {
	l, _ := context.Carry.(*layout)
	code, err := c.version.Encode(l.code)
	if err != nil {
		return nil, err
	}
	h := &isa.Header{
		Stage: f.Interface.Stage, Threads: f.Prop(propThreads), FinalSection: true,
		ScratchBytes: f.FrameBytes * isa.Lanes, Spills: f.Prop(propSpills), Uniforms: make([]isa.Uniform, 0, len(l.code)/2),
	}
	binary := &target.Binary{Code: code, Header: h, Bound: l.bound}
	if context.Explain {
		binary.Origins = map[int]int32{}
	}
	for i := range l.code {
		in, n := &l.code[i], &l.notes[i]
		if in.UniformCount() > 0 {
			h.Uniforms = append(h.Uniforms, n.word)
			h.WritesZ = h.WritesZ || n.word.Kind == isa.TLBConfig && isa.TileConfig(n.word.Value).Type() == isa.TileDepth
		}
		if in.Has(isa.Ldvary) {
			h.Inputs = append(h.Inputs, n.varying)
		}
		h.FinalSection = h.FinalSection && n.switchSlot == 0
		if context.Explain {
			binary.Origins[i*isa.InstrBytes] = cmp.Or(n.lines[:]...)
		}
	}
	if h.Stage == ir.Vertex {
		describeRows(f, h)
	}
	return binary, nil
}

func describeRows(f *machine.Func, h *isa.Header) {
	for _, system := range [...]ir.SystemValue{ir.InstanceID, ir.VertexID} {
		if f.Prop(systemProps[system]) != 0 {
			h.Inputs = append(h.Inputs, isa.Scalar{Index: int(system), System: true})
		}
	}
	for slot := range f.Interface.Inputs {
		for component := range min(f.Prop(attributeProp(slot)), 4) {
			h.Inputs = append(h.Inputs, isa.Scalar{Index: slot, Component: component})
		}
	}
	for slot := range f.Interface.Outputs {
		written := f.Prop(varyingProp(slot))
		for component := range 4 {
			if written>>component&1 != 0 {
				h.Outputs = append(h.Outputs, isa.Scalar{Index: slot, Component: component})
			}
		}
	}
}

func (l *layout) grid(iface *ir.Interface) *target.Grid {
	grid := &target.Grid{Columns: []string{"add", "mul", "signals"}}
	isTarget := make([]bool, len(l.code))
	for i := range l.code {
		if l.code[i].IsBranch {
			isTarget[l.code[i].BranchTarget(i)] = true
		}
	}
	for i := range l.code {
		in, n := &l.code[i], &l.notes[i]
		if isTarget[i] {
			grid.Rows = append(grid.Rows, target.Row{Heading: "label " + strconv.Itoa(i)})
		}
		row := target.Row{Label: strconv.Itoa(i), Cells: l.cells(in, n)}
		switch {
		case in.IsBranch:
			row.Note = "to label " + strconv.Itoa(in.BranchTarget(i))
		case in.UniformCount() > 0:
			row.Note = describeWord(n.word, iface)
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

func (l *layout) cells(in *isa.Instr, n *note) []target.Cell {
	if in.IsBranch {
		return []target.Cell{{Text: l.version.Format(in), Line: n.lines[0], Span: 3}}
	}
	cells := []target.Cell{signalColumn: {Text: l.version.FormatSignals(in)}}
	if in.Signals != 0 {
		cells[signalColumn].Line = n.lines[signalColumn]
	}
	for u := range in.ALU {
		switch {
		case in.ALU[u].Op != isa.Nop:
			cells[u].Text, cells[u].Line = l.version.FormatALU(&in.ALU[u]), n.lines[u]
		case n.why != nil && n.why[u] != nil:
			cells[u].Why = n.why[u]
		default:
			cells[u].Why = []string{"nothing that is left in this block could go here"}
		}
	}
	if in.Signals == 0 && in.ALU[isa.AddUnit].Op == isa.Nop && in.ALU[isa.MulUnit].Op == isa.Nop {
		cells[isa.AddUnit].Text = isa.Nop.String()
	}
	return cells
}
