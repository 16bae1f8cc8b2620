package state

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Output is the last good result, and what has gone wrong since.
type Output struct {
	View    protocol.View
	Request protocol.ViewRequest // which View answers; zero before the first good result
	Rows    string
	Figure  string

	Diagnostics diag.List
	Bug         string

	judged   protocol.Job // which Diagnostics and Bug are about
	asked    protocol.ViewRequest
	askedFor protocol.Job // the document's at the time
	busy     bool
}

// Pick is the cell of a listing that the user chose.
type Pick struct {
	Place string
	Text  string
	Why   string
	Line  int
	Ports [][]string // a table, with its column names first
	Words []Word
}

// Word is an opcode or a register.
type Word struct{ Word, Meaning string }

// Marks is what the editor draws over the text.
type Marks struct {
	Diagnostics diag.List `json:"diagnostics"`
	Costs       []int     `json:"costs"`
}

// SetPick explains a cell; nil closes the explanation.
func (a *App) SetPick(pick *Pick) {
	a.Pick = pick
	if pick == nil {
		return
	}
	var words []Word
	for _, w := range pick.Words {
		if w.Meaning != "" && !slices.Contains(words, w) {
			words = append(words, w)
		}
	}
	pick.Words = words
}

// Busy reports whether a compile is under way.
func (a *App) Busy() bool { return a.Output.busy }

// Failed reports whether the last compile gave no code.
func (a *App) Failed() bool { return len(a.Output.Diagnostics) > 0 || a.Output.Bug != "" }

// HasResult reports whether there is a good result to show, be it stale.
func (a *App) HasResult() bool { return a.Output.Request.Target != "" }

// Stale reports whether the result is of other text or options than the current ones.
func (a *App) Stale() bool { return a.HasResult() && a.Output.Request.Job != a.Doc.Job }

// Showing reports whether a tab is chosen and the result is that tab's.
func (a *App) Showing(tab string) bool { return a.Doc.Tab == tab && a.Output.Request.Tab == tab }

// Marks returns what to draw over the text, and false while that is not yet known.
func (a *App) Marks() (Marks, bool) {
	marks := Marks{Diagnostics: a.Output.Diagnostics}
	if !a.Stale() {
		marks.Costs = a.Output.View.Costs
	}
	return marks, a.Output.judged == a.Doc.Job
}

// Listing returns the rows to show, and an identity that stays while only the text is edited.
func (a *App) Listing() (rows, identity string) {
	r := a.Output.Request
	identity = encode([]any{a.Opened, r.Target, r.Tab, r.Form, a.Output.View.Pass, a.Output.Figure != ""})
	switch {
	case r.Tab != a.Doc.Tab, r.Tab == protocol.Compare && a.Doc.Pinned == nil:
		return "", identity
	case r.Tab == protocol.Run:
		return a.Run.Buffer, identity
	}
	return a.Output.Rows, identity
}

// request says what the chosen tab needs of a job.
func (a *App) request(job protocol.Job) protocol.ViewRequest {
	r := protocol.ViewRequest{Job: job, Tab: a.Doc.Tab}
	switch r.Tab {
	case protocol.Scheduled:
		r.Form = a.Doc.Form
	case protocol.Passes:
		r.Pass = a.Doc.Pass
	case protocol.Run:
		r.Size = a.Doc.Size
	}
	return r
}

// refresh starts whatever work brings the page up to date with the document.
func (a *App) refresh() {
	a.refreshOutput()
	a.refreshBackground()
}

func (a *App) refreshOutput() {
	o := &a.Output
	if strings.TrimSpace(a.Doc.Source) == "" {
		a.foreground.cancel()
		*o, a.Pick = Output{judged: a.Doc.Job}, nil
		return
	}
	job := a.Doc.Job
	if o.judged == job && a.Failed() && a.HasResult() {
		// The other tabs of the last good result can still be opened.
		job = o.Request.Job
	}
	request := a.request(job)
	if request == o.asked && o.askedFor == a.Doc.Job {
		return
	}
	o.asked, o.askedFor, o.busy = request, a.Doc.Job, false
	if request == o.Request && job != a.Doc.Job {
		a.foreground.cancel()
		return
	}
	o.busy = true
	a.foreground.send("view", request, nil, func(reply protocol.Reply) {
		view := decodeView(reply)
		o.busy = false
		if job == a.Doc.Job {
			o.judged, o.Diagnostics, o.Bug = job, view.Diagnostics, view.Bug
		}
		if view.OK() {
			o.View, o.Request, o.Rows, o.Figure = view, request, reply.Rows, reply.Figure
			a.Pick = nil
		}
		a.refresh()
	})
}

// work names what the background lane is doing, so that it starts again only on a change.
type work struct {
	tab         string
	job, pinned protocol.Job
	inputs      string
}

func (a *App) refreshBackground() {
	if a.Targets == nil {
		return
	}
	var w work
	switch {
	case a.Doc.Tab == protocol.Compare && a.Doc.Source != "":
		w = work{tab: a.Doc.Tab, job: a.Doc.Job}
		if a.Doc.Pinned != nil {
			w.pinned = *a.Doc.Pinned
		}
	case a.Showing(protocol.Run):
		w = work{tab: a.Doc.Tab, job: a.Output.Request.Job, inputs: encode([]any{a.Doc.Uniforms, a.Doc.Size})}
	}
	if w == a.backgroundWork {
		return
	}
	a.backgroundWork = w
	a.StopRun()
	switch w.tab {
	case protocol.Compare:
		a.compare()
	case protocol.Run:
		a.StartRun()
	}
}
