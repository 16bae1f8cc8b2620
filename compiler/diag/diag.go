// Package diag holds the errors that are the input's fault, and the limits that
// every reader of input enforces.
package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Limits on input, set well above real use.
const (
	MaxSourceBytes  = 4 << 20
	MaxNesting      = 200
	MaxInstructions = 200_000 // after inlining and unrolling
)

// Diagnostic is one message about the input. Lines and columns count from 1,
// columns in characters; 0 means unknown.
type Diagnostic struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// List is an error that the input caused. Any other error is a compiler bug.
type List []Diagnostic

// Errorf returns a List of one message.
func Errorf(line, column int, format string, args ...any) List {
	return List{{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}}
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message)
	}
	return strings.Join(lines, "\n")
}

// Suggest returns `; did you mean "x"?` for the known name nearest to a
// misspelt one, or "" if none is near. The order of known does not matter.
func Suggest(name string, known []string) string {
	best, bestDistance := "", len(name)/3+2
	for _, k := range known {
		if k == name || max(len(k)-len(name), len(name)-len(k)) > bestDistance {
			continue
		}
		d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(k))
		if d < len(name) && (d < bestDistance || d == bestDistance && best != "" && k < best) {
			best, bestDistance = k, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
