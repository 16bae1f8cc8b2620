package ui

import (
	"strconv"
	"strings"

	"github.com/vugu/vugu"
)

// longestText keeps a message, which may quote the user's text, well below the 16 KB at
// which Vugu's render fails.
const longestText = 1000

func clip(s string) string {
	if len(s) <= longestText {
		return s
	}
	return strings.ToValidUTF8(s[:longestText], "") + "…"
}

// setText is what vg-content becomes; see internal/tidy. So no string is ever read as HTML.
func setText(element *vugu.VGNode, text string) {
	element.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: clip(text)})
}

func number[T int | int64](n T) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// aria spells out a state; Vugu takes a bool to mean that the attribute is there or not.
func aria(on bool) string { return strconv.FormatBool(on) }

func when(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func value(event vugu.DOMEvent) string { return event.PropString("target", "value") }

func intValue(event vugu.DOMEvent) int {
	n, _ := strconv.Atoi(value(event))
	return n
}
