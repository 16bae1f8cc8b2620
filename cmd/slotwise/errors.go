package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

// The exit statuses.
const (
	statusOK = iota
	statusInput
	statusUsage
	statusBug
)

// reported ends a command that has already said what went wrong.
type reported int

func (r reported) Error() string { return fmt.Sprintf("exit status %d", int(r)) }

// fileError is an error with the file that its lines refer to.
type fileError struct {
	name   string
	source []byte
	err    error
}

func (e *fileError) Error() string { return e.name + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }

func inFile(name string, source []byte, err error) error {
	if err == nil {
		return nil
	}
	return &fileError{name, source, err}
}

func usagef(format string, args ...any) error {
	return &compiler.UsageError{Message: fmt.Sprintf(format, args...)}
}

func is[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

func statusOf(err error) int {
	switch status, done := errors.AsType[reported](err); {
	case err == nil || done:
		return int(status)
	case is[*compiler.UsageError](err):
		return statusUsage
	case is[diag.List](err), is[*fs.PathError](err):
		return statusInput
	}
	return statusBug
}

func describe(w io.Writer, err error) {
	file, ok := errors.AsType[*fileError](err)
	if !ok || statusOf(err) == statusUsage {
		file = &fileError{name: "slotwise"}
	}
	if ok {
		err = file.err
	}
	name := measure.Printable(file.name)
	switch list, isList := errors.AsType[diag.List](err); {
	case isList:
		for _, d := range list {
			diagnose(w, name, file.source, d)
		}
	case is[reported](err):
	case statusOf(err) == statusBug:
		fmt.Fprintf(w, "%s: this is a bug in slotwise; please report it with the shader: %v\n", name, err)
	default:
		fmt.Fprintf(w, "%s: %v\n", name, err)
	}
}

// diagnose prints file:line:column: message, and then the line with a caret.
func diagnose(w io.Writer, name string, source []byte, d diag.Diagnostic) {
	message := measure.Printable(d.Message)
	if d.Line == 0 {
		fmt.Fprintf(w, "%s: %s\n", name, message)
		return
	}
	text, ok := sourceLine(source, d.Line)
	if d.Column == 0 {
		d.Column = max(strings.IndexFunc(text, func(r rune) bool { return !unicode.IsSpace(r) }), 0) + 1
	}
	fmt.Fprintf(w, "%s:%d:%d: %s\n", name, d.Line, d.Column, message)
	if !ok {
		return
	}
	// Of a very long line, show the part around the caret.
	const margin = 100
	runes := []rune(measure.Printable(text))
	at := min(d.Column-1, len(runes))
	from, to := max(at-margin, 0), min(at+margin, len(runes))
	indent := strings.Split(string(runes[from:at]), "\t")
	for i, part := range indent {
		indent[i] = strings.Repeat(" ", uniseg.StringWidth(part))
	}
	fmt.Fprintf(w, "%s\n%s^\n", string(runes[from:to]), strings.Join(indent, "\t"))
}

func sourceLine(source []byte, number int) (text string, ok bool) {
	if source = diag.Text(source); bytes.IndexByte(source, 0) >= 0 {
		return "", false // a binary, whose lines are those of its own source
	}
	for line := range bytes.Lines(source) {
		if number--; number == 0 {
			return string(bytes.TrimRight(line, "\r\n")), true
		}
	}
	return "", false
}
