package listing

import (
	"testing"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/stretchr/testify/assert"
)

func TestTextStaysText(t *testing.T) {
	const markup = "\"><img src=x>\né"
	w := New("Code", func(string) string { return "" })
	w.Line(markup+" // "+markup, 1, "")
	w.Grid(&target.Grid{Columns: []string{markup}, Rows: []target.Row{{
		Heading: markup, Label: markup, Note: markup, Detail: [][]string{{markup}},
		Cells: []target.Cell{{Text: markup, Why: []string{markup}}},
	}}})
	assert.NotContains(t, w.String(), "<img")
	assert.Len(t, Lines(w.String()), 4, "a header and three rows")
}

func TestDiffSeesThroughRenumbering(t *testing.T) {
	before := compiler.Text{Text: "%1 = load a\n%2 = copy %1\n%3 = neg %2\n%4 = abs %3\n"}
	after := compiler.Text{Text: "%1 = load a\n%2 = neg %1\n%3 = abs %2\n"}
	var lines []string
	for _, c := range changes(before, after) {
		lines = append(lines, c.mark+c.text)
	}
	assert.Equal(t, []string{"  %1 = load a", "- %2 = copy %1", "- %3 = neg %2", "+ %2 = neg %1", "  %3 = abs %2"}, lines)
}
