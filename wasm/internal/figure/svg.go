// Package figure draws the SVG pictures of the Allocated and Spill-lowered tabs. Time runs
// from left to right, one step an instruction. public/style/listing.css gives the colours.
package figure

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
)

const (
	// Labels hang in the padding on the left.
	leftPadding = 44
	titleHeight = 28
	labelHeight = 14
)

type drawing struct {
	strings.Builder
	height int
}

func (d *drawing) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *drawing) finish(description string) string {
	return fmt.Sprintf(`<svg role="img" aria-label="%s" height="%d">%s</svg>`, html.EscapeString(description), d.height, d.String())
}

func (d *drawing) title(title, remark string) {
	d.height += titleHeight
	d.printf(`<text x="%d" y="%d"><tspan class="title">%s</tspan><tspan dx="8">%s</tspan></text>`, -leftPadding, d.height-10, title, html.EscapeString(remark))
}

func (d *drawing) label(y float64, text, class string) {
	d.printf(`<text class="%s" x="-5" y="%.1f" dy="4" text-anchor="end">%s</text>`, class, y, html.EscapeString(text))
}

// plot stretches what draw adds, in steps by rows, over a band of the given height.
func (d *drawing) plot(height, steps, rows int, draw func()) {
	d.printf(`<svg y="%d" width="100%%" height="%d" viewBox="0 0 %d %d" preserveAspectRatio="none">`,
		d.height, height, steps, rows)
	d.printf(`<rect class="ground" width="%d" height="%d"/>`, steps, rows)
	draw()
	d.WriteString("</svg>")
	d.height += height
}

// bar says that some rows hold a value for some steps.
type bar struct {
	row, rows, from, to int
	line                int32 // where the value comes from
}

// bars draws one path for each source line, which keeps the elements few.
func (d *drawing) bars(bars []bar, steps, rows, rowHeight int, name func(row int) string) {
	top, height := d.height, min(max(rows*rowHeight, 28), 132)
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(a.line, b.line) })
	d.plot(height, steps, rows, func() {
		for i, paths := 0, 0; i < len(bars); paths++ {
			line, link, title := bars[i].line, "", "Set up before the first line"
			if line > 0 {
				link, title = fmt.Sprintf(` data-line="%d"`, line), fmt.Sprintf("From line %d", line)
			}
			d.printf(`<path class="range%s"%s d="`, []string{"", " odd"}[paths%2], link)
			for ; i < len(bars) && bars[i].line == line; i++ {
				b := bars[i]
				length := strconv.Itoa(max(b.to-b.from, 1)-1) + ".8"
				d.WriteString("M" + strconv.Itoa(b.from) + ".6 " + strconv.Itoa(b.row) + ".1h" + length + "v" + strconv.Itoa(b.rows-1) + ".8h-" + length + "z")
			}
			d.printf(`"><title>%s</title></path>`, title)
		}
	})
	every := 1
	for every*height < labelHeight*rows {
		every *= 2
	}
	for row := 0; row < rows; row += every {
		d.label(float64(top)+(float64(row)+0.5)*float64(height)/float64(rows), name(row), "")
	}
}
