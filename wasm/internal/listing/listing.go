// Package listing writes what public/src/page/listing.ts shows: a header in JSON, and then
// one line of HTML for each row. All text is escaped here.
package listing

import (
	"encoding/json"
	"html"
	"slices"
	"strconv"
	"strings"
)

// Vocabulary explains an opcode or a register in a line, and returns "" for other words.
type Vocabulary func(word string) string

type header struct {
	Label     string            `json:"label"`
	Head      string            `json:"head"`
	Columns   []int             `json:"columns"`
	RowHeight int               `json:"rowHeight"`
	Start     int               `json:"start"`
	Glossary  map[string]string `json:"glossary"`
}

// Writer collects the rows of one listing.
type Writer struct {
	header     header
	out        strings.Builder
	rows       int
	vocabulary Vocabulary
	// classes caches each word's class, "" for none.
	classes map[string]string
}

// New starts a listing that assistive technology calls by the label.
func New(label string, vocabulary Vocabulary) *Writer {
	return &Writer{
		header:     header{Label: label, RowHeight: 20, Glossary: map[string]string{}},
		vocabulary: vocabulary,
		classes:    map[string]string{},
	}
}

func (w *Writer) String() string {
	first, _ := json.Marshal(w.header) // strings and numbers cannot fail
	return string(first) + w.out.String()
}

func (w *Writer) write(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
}

func escape(text string) string {
	return strings.ReplaceAll(html.EscapeString(text), "\n", "&#10;")
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + escape(value) + `"`
}

func (w *Writer) openRow(attributes string) {
	w.rows++
	w.write("\n<div role=row aria-rowindex=", strconv.Itoa(w.rows), attributes, ">")
}

func (w *Writer) cell(text string, line int32, class, attributes string) {
	w.write("<div role=gridcell", attribute("class", class), attributes)
	if line > 0 {
		w.write(` data-line="`, strconv.Itoa(int(line)), `"`)
	}
	w.write(">")
	if class == plain || class == "remark" {
		w.write(escape(text))
	} else {
		w.colour(text)
	}
	w.write("</div>")
}

// Line adds a row of text that came from a source line, or from none if that is 0.
func (w *Writer) Line(text string, line int32, class string) {
	w.openRow("")
	w.cell(text, line, class, "")
	w.write("</div>")
}

// Pair adds a row of two texts, the first in a column of the given width in characters.
func (w *Writer) Pair(left, right string, width int, line int32, class string) {
	w.openRow(` class=pair style="--first:calc(` + strconv.Itoa(width) + `ch + 24px)"`)
	w.cell(left, line, class, "")
	w.cell(right, line, class, "")
	w.write("</div>")
}

// Lines splits text, which ends in a newline, into its lines.
func Lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Text adds a row for each line of a text; lines gives their source lines.
func (w *Writer) Text(text string, lines []int32) {
	all := Lines(text)
	w.header.Start = declarations(all)
	for i, line := range all {
		w.Line(line, sourceLine(lines, i), plainIf(i < w.header.Start))
	}
}

// declarations counts the lines of machine IR that come before its code.
func declarations(lines []string) int { return slices.Index(lines, "code") + 1 }

// plain is the class of text that is not code, and gets no colours.
const plain = "comment"

func plainIf(condition bool) string {
	if condition {
		return plain
	}
	return ""
}

func sourceLine(lines []int32, i int) int32 {
	if i < len(lines) {
		return lines[i]
	}
	return 0
}

func inWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '.' || c == '%' || c == '$' || c >= 0x80
}

// colour writes text with a span around each word that is an opcode, a register or a number.
func (w *Writer) colour(text string) {
	for text != "" {
		if strings.HasPrefix(text, "//") {
			w.write("<span class=comment>", escape(text), "</span>")
			return
		}
		isWord, end := inWord(text[0]), 1
		for end < len(text) && inWord(text[end]) == isWord && text[end] != '/' {
			end++
		}
		switch part := text[:end]; {
		case !isWord:
			w.write(escape(part))
		case w.class(part) != "":
			w.write("<span class=", w.class(part), ">", part, "</span>")
		default:
			w.write(part)
		}
		text = text[end:]
	}
}

func (w *Writer) class(word string) string {
	switch {
	case word[0] == '%':
		return "reg"
	case IsHexColumn(word):
		return plain
	case word[0] >= '0' && word[0] <= '9':
		return "num"
	}
	class, known := w.classes[word]
	if known {
		return class
	}
	if meaning := w.meaning(word); meaning != "" {
		w.header.Glossary[word], class = meaning, "op"
		if looksLikeRegister(word) {
			class = "reg"
		}
	}
	w.classes[word] = class
	return class
}

// IsHexColumn reports whether a word is an address or a piece of code, as listings start with.
func IsHexColumn(word string) bool {
	word = strings.TrimSuffix(word, ":")
	return (len(word) >= 8 || len(word) == 4 && word[0] == '0') && strings.Trim(word, "0123456789abcdefABCDEF_") == ""
}

// meaning drops suffixes, such as a channel or a rounding mode, until the word is known.
func (w *Writer) meaning(word string) string {
	for w.vocabulary != nil && word != "" {
		if meaning := w.vocabulary(word); meaning != "" {
			return meaning
		}
		word = word[:max(strings.LastIndexByte(word, '.'), 0)]
	}
	return ""
}

// looksLikeRegister is true of one or two letters before any number, as in R3.x, rf12 and PV.
// It decides only a colour.
func looksLikeRegister(word string) bool {
	name, _, hasChannel := strings.Cut(word, ".")
	letters := strings.TrimRight(name, "0123456789")
	return word[0] == '$' || len(letters) <= 2 && (letters != name || hasChannel || name == "PS")
}
