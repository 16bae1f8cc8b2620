package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Document is what a share link and a draft hold.
type Document struct {
	protocol.Job
	Name     string            `json:"name,omitempty"`    // of the file that it came from
	Example  string            `json:"example,omitempty"` // whose note is shown
	Tab      string            `json:"tab,omitempty"`
	Form     string            `json:"form,omitempty"`
	Pass     int               `json:"pass,omitempty"`
	Pinned   *protocol.Job     `json:"pinned,omitempty"`
	Uniforms map[string]string `json:"uniforms,omitempty"` // as typed
	Size     int               `json:"size,omitempty"`     // of the Run tab's picture
}

// Choice is a value and what the page calls it.
type Choice struct{ Value, Label string }

// The values that a Document's fields can take. The first four tabs are the stages.
var (
	Tabs = []Choice{
		{protocol.Optimized, "Optimized"}, {protocol.Allocated, "Allocated"},
		{protocol.SpillLowered, "Spill-lowered"}, {protocol.Scheduled, "Scheduled"},
		{protocol.Passes, "Passes"}, {protocol.Compare, "Compare"}, {protocol.Run, "Run"},
	}
	Forms     = []Choice{{protocol.Grid, "Grid"}, {protocol.Listing, "Listing"}, {protocol.Hex, "Hex"}}
	Languages = []Choice{{"glsl", "GLSL"}, {"ir", "IR"}, {"spirv", "SPIR-V"}, {"shader_test", "shader_test"}}
	Stages    = []Choice{{"fragment", "Fragment"}, {"vertex", "Vertex"}, {"compute", "Compute"}}
	Sizes     = []int{16, 64, 128, 256}
)

const (
	defaultTarget = "evergreen"
	defaultSize   = 128
	stageTabs     = 4
)

// Label returns what the page calls a value, or "" if it is none of the choices.
func Label(choices []Choice, value string) string {
	for _, c := range choices {
		if c.Value == value {
			return c.Label
		}
	}
	return ""
}

func oneOf(choices []Choice, value, otherwise string) string {
	if Label(choices, value) == "" {
		return otherwise
	}
	return value
}

// withDefaults replaces what is missing or unknown; links and attributes can hold anything.
// An unknown target stays, so that the compiler can say that it is unknown.
func (d Document) withDefaults() Document {
	d.Job = withJobDefaults(d.Job)
	d.Tab = oneOf(Tabs, d.Tab, protocol.Scheduled)
	d.Form = oneOf(Forms, d.Form, protocol.Grid)
	if d.Pinned != nil {
		d.Pinned = new(withJobDefaults(*d.Pinned))
	}
	if !slices.Contains(Sizes, d.Size) {
		d.Size = defaultSize
	}
	return d
}

func withJobDefaults(job protocol.Job) protocol.Job {
	if job.Target == "" {
		job.Target = defaultTarget
	}
	job.Language = oneOf(Languages, job.Language, "")
	job.Stage = oneOf(Stages, job.Stage, "")
	job.Regs = max(job.Regs, 0)
	return job
}

// Edit takes the editor's text, which makes the document a draft.
func (a *App) Edit(source string) {
	if source == a.Doc.Source {
		return
	}
	if replaced(a.Doc.Source, source) {
		if a.Doc.Name != "" {
			a.Doc.Stage = "" // it came from the file's name
		}
		a.Doc.Example, a.Doc.Name = "", ""
	}
	a.Doc.Source = source
	a.adopt()
	a.changed()
}

// replaced tells pasting over everything from editing: little of the old text's ends is left.
func replaced(before, after string) bool {
	most := min(len(before), len(after))
	head, tail := 0, 0
	for head < most && before[head] == after[head] {
		head++
	}
	for head+tail < most && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	return head+tail < len(before)/3
}

// SetLanguage chooses the language; "" has it recognised from the text.
func (a *App) SetLanguage(language string) { a.Doc.Language = language; a.changed() }

// SetStage chooses the shader stage; "" has it recognised from the text.
func (a *App) SetStage(stage string) { a.Doc.Stage = stage; a.changed() }

// SetTarget chooses the chip.
func (a *App) SetTarget(name string) {
	a.Doc.Target, a.Doc.Pass = name, 0
	a.Doc.Job = a.jobFor(a.Target())
	a.changed()
}

// jobFor returns the job for another chip, leaving out the passes that it does not have.
func (a *App) jobFor(target protocol.Target) protocol.Job {
	job := a.Doc.Job
	known := slices.DeleteFunc(a.DisabledPasses(), func(name string) bool { return !slices.Contains(target.Optional, name) })
	job.Target, job.Disabled = target.Name, strings.Join(known, ",")
	return job
}

// SetRegs takes the register cap as typed; anything but a positive number is no cap.
func (a *App) SetRegs(text string) {
	regs, _ := strconv.Atoi(text)
	a.RegsBox, a.Doc.Regs = text, max(regs, 0)
	a.changed()
}

// SetTab chooses what the output shows.
func (a *App) SetTab(tab string) { a.Doc.Tab = tab; a.changed() }

// VisibleTabs are only the stages in an embed, unless its author chose another tab.
func (a *App) VisibleTabs() []Choice {
	if a.Embedded && Label(Tabs[:stageTabs], a.Doc.Tab) != "" {
		return Tabs[:stageTabs]
	}
	return Tabs
}

// TabKey moves along the tabs, and reports whether the key was one for that.
func (a *App) TabKey(key string) bool {
	tabs := a.VisibleTabs()
	at := slices.IndexFunc(tabs, func(t Choice) bool { return t.Value == a.Doc.Tab })
	to, ok := map[string]int{"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}[key]
	if ok {
		a.SetTab(tabs[(to+len(tabs))%len(tabs)].Value)
		a.browser.Focus("tab-" + a.Doc.Tab)
	}
	return ok
}

// SetForm chooses the form of the Scheduled tab.
func (a *App) SetForm(form string) { a.Doc.Form = form; a.changed() }

// SetPass chooses the pass whose changes show, from 1.
func (a *App) SetPass(number int) { a.Doc.Pass = number; a.changed() }

// DisabledPasses lists the passes that are switched off.
func (a *App) DisabledPasses() []string {
	return strings.FieldsFunc(a.Doc.Disabled, func(r rune) bool { return r == ',' })
}

// TogglePass switches an optional pass off or on.
func (a *App) TogglePass(name string) {
	names := a.DisabledPasses()
	if i := slices.Index(names, name); i >= 0 {
		names = slices.Delete(names, i, i+1)
	} else {
		names = append(names, name)
	}
	a.Doc.Disabled = strings.Join(names, ",")
	a.changed()
}

// EnableAllPasses switches every pass on.
func (a *App) EnableAllPasses() { a.Doc.Disabled = ""; a.changed() }

// CloseNote hides the example's note.
func (a *App) CloseNote() { a.Doc.Example = ""; a.changed() }

func (a *App) changed() {
	a.refresh()
	a.save()
}
