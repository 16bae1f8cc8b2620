package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/ui/examples"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/slotwise-gpu/slotwise/ui/state"
	"github.com/vugu/vugu"
)

// mostItems bounds the lists whose length the user's text decides, as rendering is not cheap.
const mostItems = 40

func first[T any](list []T) []T { return list[:min(len(list), mostItems)] }

func (c *Root) class() string {
	return "app" + when(c.App.Embedded, " embedded", "") + when(c.App.Sized, " sized", "")
}

func (c *SourcePane) note() string {
	example, _ := examples.Find(c.App.Doc.Example)
	return example.Note
}

func (c *SourcePane) automatic(choices []state.Choice, chosen, found string) string {
	if label := state.Label(choices, found); chosen == "" && label != "" {
		return label + " (auto)"
	}
	return "Automatic"
}

func place(d diag.Diagnostic) string {
	return when(d.Line > 0, "Line "+strconv.Itoa(d.Line)+when(d.Column > 0, ":"+strconv.Itoa(d.Column), ""), "Error")
}

func (c *OutputPane) tabKey(event vugu.DOMEvent) {
	if !event.PropBool("altKey") && c.App.TabKey(event.PropString("key")) {
		event.PreventDefault()
	}
}

// status says why the output is not that of the text, if it is not.
func (c *OutputPane) status() string {
	switch a := c.App; {
	case a.Stale() && a.Failed():
		return "Stale: the last good result"
	case a.Stale():
		return "Stale: compiling…"
	case a.HasResult():
		return ""
	case a.Busy():
		return "Compiling…"
	case a.Failed():
		return "No output: see the error"
	}
	return "Nothing to compile yet"
}

func (c *OutputPane) comparing() bool {
	return c.App.Doc.Tab == protocol.Compare && c.App.Doc.Pinned != nil
}

func (c *OutputPane) hasText() bool {
	return c.App.Showing(c.App.Doc.Tab) && c.App.Doc.Tab != protocol.Run
}

// canSend reports whether the compiler can read back what is showing.
func (c *OutputPane) canSend() bool {
	a := c.App
	if view := a.Output.View; a.Showing(protocol.Passes) && view.Pass > 0 {
		return view.Passes[view.Pass-1].Stage != protocol.Scheduled
	}
	return a.Showing(protocol.Optimized) || a.Showing(protocol.Allocated) || a.Showing(protocol.SpillLowered)
}

// sliderEnd is the position that stands for no cap.
func (c *StagePanel) sliderEnd() int { return c.App.Output.View.Pressure.Uncapped + 1 }

func (c *StagePanel) sliderValue() string {
	if regs := c.App.Doc.Regs; regs > 0 {
		return strconv.Itoa(min(regs, c.sliderEnd()))
	}
	return strconv.Itoa(c.sliderEnd())
}

func (c *StagePanel) slide(event vugu.DOMEvent) {
	c.App.SetRegs(when(intValue(event) < c.sliderEnd(), value(event), ""))
}

func (c *StagePanel) capText() string {
	return when(c.App.Doc.Regs > 0, "cap "+strconv.Itoa(c.App.Doc.Regs), "no cap")
}

func (c *StagePanel) peak() string {
	p := c.App.Output.View.Pressure
	return "Peak: " + strconv.FormatFloat(p.Peak, 'f', -1, 64) + when(p.Peak == 1, " register", " registers") + " live" +
		when(p.PeakLine > 0, " at line "+strconv.Itoa(p.PeakLine), "") + when(len(p.PeakLines) > 0, ", with values from", "")
}

func (c *StagePanel) spills() string {
	s := c.App.Output.View.Spills
	if s.Stores == 0 {
		return "No spills: every value fits in a register, so this stage has none to lower."
	}
	return fmt.Sprintf("%s and %s, in a frame of %s for each lane.", count(s.Stores, "spill"), count(s.Loads, "reload"), count(s.FrameBytes, "byte"))
}

func (c *StagePanel) pass() protocol.Pass {
	view := &c.App.Output.View
	return view.Passes[view.Pass-1]
}

func (c *PassList) off(p protocol.Pass) bool { return slices.Contains(c.App.DisabledPasses(), p.Name) }

func (c *PassList) class(p protocol.Pass) string {
	return when(p.Part, "part", when(p.Changed, "changed", "unchanged")) + when(c.off(p), " off", "")
}

// outcome is the result for the i-th target, so far.
func (c *ComparePanel) outcome(i int) state.Outcome {
	if done := c.App.Comparison.Targets; i < len(done) {
		return done[i]
	}
	return state.Outcome{Problem: "…"}
}

func (c *ComparePanel) pinned() state.Outcome {
	if outcome := c.App.Comparison.Pinned; outcome != nil {
		return *outcome
	}
	return state.Outcome{Problem: "…"}
}

func (c *ComparePanel) change(s statistic) string {
	description, _ := s.change(c.pinned().Stats, c.App.Output.View.Stats)
	return description
}

func (c *ComparePanel) changeClass(s statistic) string {
	_, class := s.change(c.pinned().Stats, c.App.Output.View.Stats)
	return class
}

func (c *RunPanel) buggy() bool { return c.App.Run.Bug != "" || c.App.Run.Mismatches > 0 }

func (c *RunPanel) class() string {
	r := &c.App.Run
	return "verdict " + when(c.buggy() || r.Problem != "", "bad", when(r.Done(), "good", ""))
}

func (c *RunPanel) unit() string { return when(c.App.Run.Whole, "value", "pixel") }

func (c *RunPanel) verdict() string {
	switch r := &c.App.Run; {
	case r.Problem != "":
		return "Cannot run: " + r.Problem
	case r.Bug != "":
		return "Compiler bug: " + r.Bug
	case r.Mismatches > 0:
		return "Compiler bug: the machine code and the reference interpreter differ in " + count(r.Mismatches, c.unit()) + ". The first is " + r.First + "."
	case r.Running:
		return "Running…"
	case !r.Done():
		return fmt.Sprintf("Stopped after %d of %d rows.", r.Rows, r.Size)
	case r.Compared == 0:
		return "No verdict: the reference interpreter gives nothing to compare with."
	}
	return "The machine code agrees with the reference interpreter."
}

func (c *RunPanel) account() string {
	r := &c.App.Run
	account := count(r.Compared, c.unit()) + " compared; " + number(r.Executed) + " issue slots ran on the simulator."
	if r.Unstable > 0 {
		account += " " + number(r.Unstable) + " more were left out, as they hang on rounding or on undefined values."
	}
	return account
}

func (c *RunPanel) uniformText(u protocol.Uniform) string {
	if typed, ok := c.App.Doc.Uniforms[u.Name]; ok {
		return clip(typed)
	}
	var numbers []string
	for _, x := range first(u.Values) {
		numbers = append(numbers, strconv.FormatFloat(x, 'g', -1, 32))
	}
	return strings.Join(numbers, ", ")
}

func (c *RunPanel) invalid(u protocol.Uniform) bool {
	_, err := state.ParseUniform(u, c.App.Doc.Uniforms[u.Name])
	return err != nil
}

func (c *Explanation) title() string {
	pick := c.App.Pick
	return when(pick.Place != "", pick.Place+": ", "") + when(pick.Text != "", strings.TrimSpace(pick.Text), "empty")
}

func (c *Explanation) reasons() []string {
	if pick := c.App.Pick; pick.Text == "" && pick.Why == "" && pick.Place != "" {
		return []string{"this row's instruction went to another unit"}
	}
	return strings.FieldsFunc(c.App.Pick.Why, func(r rune) bool { return r == '\n' })
}
