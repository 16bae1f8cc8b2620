package listing

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"github.com/slotwise-gpu/slotwise/compiler"
)

// context is how many unchanged lines show on each side of a change.
const context = 3

// shape is a line without the names of its values, which passes renumber freely.
type shape struct {
	text string
	line int32
}

// side is one of the two texts that are compared.
type side struct {
	texts  []string
	shapes []shape
	names  [][]string
}

func split(text compiler.Text) (s side) {
	s.texts = Lines(text.Text)
	for i, line := range s.texts {
		var names []string
		parts := strings.Split(line, "%")
		for k := 1; k < len(parts); k++ {
			end := 0
			for end < len(parts[k]) && inWord(parts[k][end]) {
				end++
			}
			names, parts[k] = append(names, parts[k][:end]), parts[k][end:]
		}
		s.shapes = append(s.shapes, shape{strings.Join(parts, "%"), sourceLine(text.Lines, i)})
		s.names = append(s.names, names)
	}
	return s
}

// renaming pairs the names of the earlier text with those of the later.
type renaming struct{ forward, backward map[string]string }

// holds reports whether two lines name the same values, and pairs the names that are new to both.
func (r renaming) holds(before, after []string) bool {
	same := true
	for i, name := range before {
		if r.forward[name] == "" && r.backward[after[i]] == "" {
			r.forward[name], r.backward[after[i]] = after[i], name
		}
		same = same && r.forward[name] == after[i]
	}
	return same
}

type change struct {
	mark, text string
	line       int32
}

var markClasses = map[string]string{"- ": "removed", "+ ": "added"}

type edit uint8

const (
	keep edit = iota
	remove
	insert
)

// edits returns what becomes of each line.
func edits(before, after []shape) (list []edit) {
	keys := func(shapes []shape) (keys []string) {
		for _, s := range shapes {
			keys = append(keys, strconv.Itoa(int(s.line))+" "+s.text)
		}
		return keys
	}
	for _, run := range difflib.NewMatcherWithJunk(keys(before), keys(after), false, nil).GetOpCodes() {
		if run.Tag == 'e' {
			list = append(list, slices.Repeat([]edit{keep}, run.I2-run.I1)...)
			continue
		}
		list = append(list, slices.Repeat([]edit{remove}, run.I2-run.I1)...)
		list = append(list, slices.Repeat([]edit{insert}, run.J2-run.J1)...)
	}
	return list
}

func changes(before, after compiler.Text) (list []change) {
	x, y, names := split(before), split(after), renaming{map[string]string{}, map[string]string{}}
	i, k := 0, 0
	for _, edit := range edits(x.shapes, y.shapes) {
		if edit == keep && names.holds(x.names[i], y.names[k]) {
			list = append(list, change{"  ", y.texts[k], y.shapes[k].line})
			i, k = i+1, k+1
			continue
		}
		if edit != insert {
			list = append(list, change{"- ", x.texts[i], x.shapes[i].line})
			i++
		}
		if edit != remove {
			list = append(list, change{"+ ", y.texts[k], y.shapes[k].line})
			k++
		}
	}
	return list
}

// Diff adds the lines that differ between two texts, with some around them. Where the two
// differ in nothing but numbering, it adds all of the later one.
func (w *Writer) Diff(before, after compiler.Text) {
	list := changes(before, after)
	shown := make([]bool, len(list))
	for i, c := range list {
		for k := max(i-context, 0); c.mark != "  " && k <= min(i+context, len(list)-1); k++ {
			shown[k] = true
		}
	}
	for i := 0; i < len(list); {
		hidden := 0
		for i+hidden < len(list) && !shown[i+hidden] {
			hidden++
		}
		if hidden > 2 && hidden < len(list) {
			w.Line("  // "+strconv.Itoa(hidden)+" unchanged lines", 0, "skipped")
			i += hidden
			continue
		}
		for _, c := range list[i : i+max(hidden, 1)] {
			w.Line(c.mark+c.text, c.line, markClasses[c.mark])
		}
		i += max(hidden, 1)
	}
}
