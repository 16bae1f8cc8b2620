package terascale

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// listing returns the program's lines as decoded from its bytes.
func (a *assembly) listing() ([]isa.Line, error) {
	code, err := isa.Encode(&a.program)
	if err != nil {
		return nil, err
	}
	decoded, err := isa.Decode(a.program.Chip, code)
	if err != nil {
		return nil, fmt.Errorf("the generated code does not decode: %s", err.Error())
	}
	return isa.Lines(decoded), nil
}

// sourceLine returns the source line that a line of the listing came from.
func (a *assembly) sourceLine(line isa.Line) int32 {
	switch note := &a.notes[line.CF]; {
	case line.Group >= 0 && line.Index >= 0:
		return note.groups[line.Group].ops[line.Index].instr.Line
	case line.Index >= 0:
		return note.fetchLines[line.Index]
	case line.Group < 0:
		return note.line
	}
	return 0
}

// from returns the text from a word on, with runs of spaces closed up.
func from(word, text string) string {
	return strings.Join(strings.Fields(text[max(strings.Index(text, " "+word), 0):]), " ")
}

// explain lays the schedule out by slot.
func (a *assembly) explain(c *target.Context) error {
	lines, err := a.listing()
	if err != nil {
		return err
	}
	grid := &target.Grid{Columns: channelNames}
	if a.program.Chip == isa.Cayman {
		grid.Columns = channelNames[:channels]
	}
	groups := 0
	for _, line := range lines {
		cf, source := &a.program.CF[line.CF], a.sourceLine(line)
		switch {
		case line.Group < 0 && line.Index < 0:
			grid.Rows = append(grid.Rows, target.Row{Heading: from(cf.Op.String(), line.Text), Line: source})
		case line.Group < 0:
			cell := target.Cell{Text: from(cf.Fetches[line.Index].Op.String(), line.Text), Line: source, Span: len(grid.Columns)}
			grid.Rows = append(grid.Rows, target.Row{Cells: []target.Cell{cell}})
		case line.Index >= 0:
			group := &a.notes[line.CF].groups[line.Group]
			if line.Index == 0 {
				groups++
				grid.Rows = append(grid.Rows, groupRow(group, groups, len(grid.Columns)))
			}
			op := &group.ops[line.Index]
			cell := &grid.Rows[len(grid.Rows)-1].Cells[op.slot]
			cell.Text, cell.Line = shortLiterals(from(op.op.String(), line.Text)), source
		}
	}
	c.Grid = grid
	return nil
}

// shortLiterals writes the listing's [0x4019999A 2.400000] as [2.4], to fit a cell.
func shortLiterals(text string) string {
	parts := strings.Split(text, "[0x")
	for i, part := range parts[1:] {
		literal, rest, _ := strings.Cut(part, "]")
		digits, _, _ := strings.Cut(literal, " ")
		bits, _ := strconv.ParseUint(digits, 16, 32)
		parts[i+1] = machine.ImmediateText(uint32(bits)) + "]" + rest
	}
	return strings.Join(parts, "[")
}

func groupRow(g *packedGroup, number, columns int) target.Row {
	row := target.Row{Label: strconv.Itoa(number), Cells: make([]target.Cell, columns)}
	for slot := range row.Cells {
		row.Cells[slot].Why = g.why[slot]
	}
	if g.literals.count > 0 {
		row.Note = fmt.Sprintf("%d of %d literals", g.literals.count, isa.MaxLiterals)
	}
	row.Detail = [][]string{{"read ports", "x", "y", "z", "w"}}
	for cycle := range 3 {
		row.Detail = append(row.Detail, []string{"cycle " + strconv.Itoa(cycle), "", "", "", ""})
	}
	for i := range g.ops {
		op, cycles := &g.ops[i], vectorCycles
		if op.slot == isa.SlotT {
			cycles = transCycles
		}
		for k, src := range op.sources() {
			if op.needsPort(k, op.slot == isa.SlotT) {
				row.Detail[1+cycles[op.swizzle][k]][1+src.channel] = unitName(channels*int(gprOf(*src.operand)) + int(src.channel))
			}
		}
	}
	return row
}
