// Package compiler is slotwise's Go API: it compiles a shader for a GPU, shows
// every stage on the way, disassembles machine code and runs it on a simulator.
// All of it is safe to call from many goroutines.
//
// An error is a diag.List if the input is at fault, a *UsageError if the options
// are, and otherwise a bug in the compiler.
package compiler

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// Options say how to compile. Only Target is needed.
type Options struct {
	Target string `json:"target"`
	// Name is the file's name, whose ending may tell the language and the stage.
	Name string `json:"name,omitempty"`
	// Language is one of Languages, and Stage one of ir.StageNames. Empty means: tell from the name and the text.
	Language string `json:"language,omitempty"`
	Stage    string `json:"stage,omitempty"`
	// Entry picks one of a SPIR-V module's entry points.
	Entry   string            `json:"entry,omitempty"`
	Defines map[string]string `json:"defines,omitempty"`

	// Regs caps the registers, in the unit of Stats.Regs; 0 allows all.
	Regs int `json:"regs,omitempty"`
	// Disable names optional passes to leave out.
	Disable []string `json:"disable,omitempty"`
	// ColorFormat is "rgba8", the default, or "rgba32f".
	ColorFormat string `json:"colorFormat,omitempty"`

	// Keep names the stages and passes whose text goes in Result.Texts.
	Keep []string `json:"keep,omitempty"`
	// Explain fills in Result.Grid, Allocated and SpillLowered, and the listing's source lines.
	Explain bool `json:"explain,omitempty"`
	// Verify runs the IR verifier and the allocation checker between passes.
	Verify bool `json:"verify,omitempty"`
	// BytesOnly stops once the code is encoded, without decoding it again to check the
	// hardware's rules. Result.Program and Stats stay empty. It is for timing.
	BytesOnly bool `json:"-"`
}

// Text is a stage or a listing, with the source line that each of its lines came from, or 0.
type Text struct {
	Text  string  `json:"text"`
	Lines []int32 `json:"lines"`
}

// Stats are the static counts of a program.
type Stats = target.Stats

// Result is a compiled shader.
type Result struct {
	Target    *target.Target
	Language  string
	Interface ir.Interface
	// Code is as the chip fetches it, and Header what a driver needs to launch it.
	Code   []byte
	Header any
	// Program is Code, decoded again.
	Program target.Program
	Stats   Stats

	// Texts holds what Options.Keep asked for. Stages that lie before pasted
	// machine IR are absent, as are passes that did not run.
	Texts map[string]Text

	Grid                    *target.Grid
	Allocated, SpillLowered *machine.Func

	origins map[int]int32
}

// Listing returns the disassembly of the code.
func (r *Result) Listing() Text {
	var listing Text
	var text []byte
	for _, line := range r.Program.Listing() {
		text = append(append(text, line.Text...), '\n')
		source := int32(0)
		if line.Size > 0 {
			source = r.origins[line.Address]
		}
		listing.Lines = append(listing.Lines, source)
	}
	listing.Text = string(text)
	return listing
}

// Simulator returns the chip's simulator, loaded with the code, for package render to drive.
func (r *Result) Simulator() (device.Shader, error) { return r.Program.Simulator(&r.Interface) }

// UsageError says that an option is wrong.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usageErrorf(format string, args ...any) error {
	return &UsageError{fmt.Sprintf(format, args...)}
}

// choose returns the place of an option's value among those that it may have.
func choose(what, value string, values []string) (int, error) {
	if i := slices.Index(values, value); i >= 0 {
		return i, nil
	}
	hint := diag.Suggest(value, values)
	if hint == "" {
		hint = fmt.Sprintf("; choose from %v", slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" }))
	}
	return 0, usageErrorf("unknown %s %q%s", what, value, hint)
}

// catchBug turns a panic into an error, so that one bad compile does not end a page or a batch.
func catchBug(err *error) {
	if r := recover(); r != nil {
		*err = &panicError{value: r, stack: debug.Stack()}
	}
}

type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("internal error: %v\n%s", e.value, e.stack) }

// CheckOptions returns the *UsageError that Compile would give for any source, or nil.
func CheckOptions(o Options) error {
	t, err := FindTarget(o.Target)
	if err != nil {
		return err
	}
	if _, err := choose("language", o.Language, append(Languages(), "")); err != nil {
		return err
	}
	if _, err := choose("stage", o.Stage, ir.StageNames); err != nil {
		return err
	}
	return checkOptions(t, &o)
}
