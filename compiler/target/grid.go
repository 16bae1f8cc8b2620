package target

import (
	"strings"
	"unicode/utf8"
)

// Grid is a schedule laid out in the chip's own columns.
type Grid struct {
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// Row is a bundle, or else a Heading such as a label or the start of a clause.
type Row struct {
	Heading string `json:"heading,omitempty"`
	// Line is the source line of a heading.
	Line  int32  `json:"line,omitempty"`
	Label string `json:"label,omitempty"`
	Cells []Cell `json:"cells,omitempty"`
	// Note holds what belongs to the whole bundle, such as literals.
	Note string `json:"note,omitempty"`
	// Detail is a small table that the row opens to, with its column heads first.
	Detail [][]string `json:"detail,omitempty"`
}

// Cell is a slot of a bundle.
type Cell struct {
	Text string `json:"text,omitempty"`
	Line int32  `json:"line,omitempty"`
	// Span is the number of columns, if more than one.
	Span int `json:"span,omitempty"`
	// Why says, for an empty slot or a nop, what the scheduler found when it tried to fill it.
	Why []string `json:"why,omitempty"`
}

// Text returns the schedule with a line for each filled slot, and each line's source line.
func (g *Grid) Text() (text string, lines []int32) {
	const labelWidth = 6
	width := 0
	for _, name := range g.Columns {
		width = max(width, utf8.RuneCountInString(name)+2)
	}
	var out strings.Builder
	pad := func(s string, n int) string { return s + strings.Repeat(" ", max(n-utf8.RuneCountInString(s), 1)) }
	add := func(line string, source int32) {
		out.WriteString(line + "\n")
		lines = append(lines, source)
	}
	for _, row := range g.Rows {
		if row.Heading != "" {
			add(row.Heading, row.Line)
		}
		label, column := "  "+row.Label, 0
		for _, cell := range row.Cells {
			name := g.Columns[column] + ":"
			if cell.Span == len(g.Columns) {
				name = ""
			}
			if cell.Text != "" {
				add(pad(label, labelWidth+2)+pad(name, width)+cell.Text, cell.Line)
				label = ""
			}
			column += max(cell.Span, 1)
		}
		if row.Note != "" {
			add(pad(label, labelWidth+2)+"; "+row.Note, 0)
		}
	}
	return out.String(), lines
}
