package listing

import (
	"slices"
	"strconv"
	"strings"

	diff "github.com/sergi/go-diff/diffmatchpatch"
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

// renaming maps the names of the earlier text to those of the later.
type renaming map[string]string

// holds reports whether two lines name the same values, and learns the names that are new.
func (r renaming) holds(before, after []string) bool {
	same := true
	for i, name := range before {
		if known, ok := r[name]; !ok {
			r[name] = after[i]
		} else if known != after[i] {
			same = false
		}
	}
	return same
}

type change struct {
	mark, text string
	line       int32
}

var markClasses = map[string]string{"- ": "removed", "+ ": "added"}

// edits returns what becomes of each line. The library compares characters, so each shape gets one.
func edits(before, after []shape) (list []diff.Operation) {
	const firstAstral = 0x10000 // no surrogates lie above it
	letters := map[shape]rune{}
	spell := func(shapes []shape) (word []rune) {
		for _, s := range shapes {
			if letters[s] == 0 {
				letters[s] = firstAstral + rune(len(letters))
			}
			word = append(word, letters[s])
		}
		return word
	}
	for _, run := range diff.New().DiffMainRunes(spell(before), spell(after), false) {
		for range run.Text {
			list = append(list, run.Type)
		}
	}
	return list
}

func changes(before, after compiler.Text) (list []change) {
	x, y, names := split(before), split(after), renaming{}
	i, k := 0, 0
	for _, edit := range edits(x.shapes, y.shapes) {
		if edit == diff.DiffEqual && names.holds(x.names[i], y.names[k]) {
			list = append(list, change{"  ", y.texts[k], y.shapes[k].line})
			i, k = i+1, k+1
			continue
		}
		if edit != diff.DiffInsert {
			list = append(list, change{"- ", x.texts[i], x.shapes[i].line})
			if edit == diff.DiffDelete && len(x.names[i]) > 0 {
				if _, known := names[x.names[i][0]]; !known && !redefines(y, k, x.names[i][0]) {
					names[x.names[i][0]] = "" // its readers now read something else
				}
			}
			i++
		}
		if edit != diff.DiffDelete {
			list = append(list, change{"+ ", y.texts[k], y.shapes[k].line})
			k++
		}
	}
	return list
}

// redefines reports whether one of the next few lines starts with a name.
func redefines(s side, from int, name string) bool {
	return slices.ContainsFunc(s.names[from:min(from+8, len(s.names))], func(names []string) bool {
		return len(names) > 0 && names[0] == name
	})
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
