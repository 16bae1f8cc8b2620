package listing

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// Grid adds a schedule, in the chip's own columns.
func (w *Writer) Grid(g *target.Grid) {
	w.header.Columns, w.header.RowHeight = widths(g), 23
	head := `<div role=row aria-rowindex=1><div role=columnheader>#</div>`
	for _, name := range g.Columns {
		head += "<div role=columnheader>" + escape(name) + "</div>"
	}
	w.header.Head, w.rows = head+"</div>", 1

	for i := range g.Rows {
		row := &g.Rows[i]
		if row.Heading != "" {
			w.openRow("")
			w.cell(row.Heading, row.Line, "heading", span(len(g.Columns)+1))
			w.write("</div>")
		}
		if len(row.Cells) > 0 {
			w.bundle(g.Columns, row)
		}
	}
}

// widths gives each column the length of its longest text, within bounds past which it wraps.
func widths(g *target.Grid) []int {
	const least, most = 8, 30
	widths := slices.Repeat([]int{least}, len(g.Columns))
	for i := range g.Rows {
		column := 0
		for _, c := range g.Rows[i].Cells {
			if c.Span < 2 {
				widths[column] = min(max(widths[column], len(c.Text)), most)
			}
			column += max(c.Span, 1)
		}
	}
	return widths
}

func span(columns int) string {
	if columns < 2 {
		return ""
	}
	return " aria-colspan=" + strconv.Itoa(columns)
}

func (w *Writer) bundle(columns []string, row *target.Row) {
	var ports []byte
	if len(row.Detail) > 0 {
		ports, _ = json.Marshal(row.Detail) // strings cannot fail
	}
	w.openRow(attribute("data-ports", string(ports)))
	w.write("<div role=rowheader>", escape(row.Label), "</div>")
	column := 0
	for _, c := range row.Cells {
		place, class := "Row "+row.Label, ""
		if c.Span < len(columns) && column < len(columns) {
			place += ", " + columns[column]
		}
		attributes := attribute("data-place", place) + attribute("title", strings.Join(c.Why, "\n")) + span(c.Span)
		if c.Span > 1 {
			attributes += ` style="grid-column:span ` + strconv.Itoa(c.Span) + `"`
		}
		switch {
		case c.Text == "":
			class, attributes = "empty", attributes+` aria-label="empty"`
		case len(c.Why) > 0:
			class = "idle"
		}
		w.cell(c.Text, c.Line, class, attributes)
		column += max(c.Span, 1)
	}
	if row.Note != "" {
		w.cell(row.Note, 0, "remark", attribute("data-place", "Row "+row.Label))
	}
	w.write("</div>")
}
