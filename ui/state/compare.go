package state

import (
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Comparison is what the Compare tab shows.
type Comparison struct {
	Targets    []Outcome // as App.Targets; shorter while compiling
	Pinned     *Outcome
	PinnedRows string

	pinned protocol.Job
}

// Outcome is a job's statistics, or why it has none.
type Outcome struct {
	Stats   []protocol.Stat
	Problem string
}

func outcome(reply protocol.Reply) Outcome {
	view := decodeView(reply)
	switch {
	case view.Bug != "":
		return Outcome{Problem: "compiler bug: " + view.Bug}
	case len(view.Diagnostics) > 0:
		return Outcome{Problem: view.Diagnostics[0].Message}
	}
	return Outcome{Stats: view.Stats}
}

// Pin keeps the result that is showing, to compare later ones with.
func (a *App) Pin() {
	a.Doc.Pinned = new(a.Output.Request.Job)
	a.changed()
}

// Unpin drops the pinned result.
func (a *App) Unpin() { a.Doc.Pinned = nil; a.changed() }

// compare compiles the pinned job and then each target, one call at a time, so that the
// table fills as it goes and an edit waits for one compile at most.
func (a *App) compare() {
	c := &a.Comparison
	c.Targets = nil
	if a.Doc.Pinned == nil || *a.Doc.Pinned != c.pinned {
		*c = Comparison{}
	}
	if a.Doc.Pinned == nil || c.Pinned != nil {
		a.compareNextTarget()
		return
	}
	request := protocol.ViewRequest{Job: *a.Doc.Pinned, Tab: protocol.Compare}
	a.background.send("view", request, nil, func(reply protocol.Reply) {
		c.Pinned, c.PinnedRows, c.pinned = new(outcome(reply)), reply.Rows, request.Job
		a.compareNextTarget()
	})
}

func (a *App) compareNextTarget() {
	c := &a.Comparison
	if len(c.Targets) == len(a.Targets) {
		return
	}
	job := a.jobFor(a.Targets[len(c.Targets)])
	a.background.send("view", protocol.ViewRequest{Job: job}, nil, func(reply protocol.Reply) {
		c.Targets = append(c.Targets, outcome(reply))
		a.compareNextTarget()
	})
}

// Describe says what sets a job apart from another.
func Describe(job, other protocol.Job) string {
	parts := []string{job.Target}
	if job.Regs > 0 {
		parts = append(parts, "cap "+strconv.Itoa(job.Regs))
	}
	if job.Disabled != "" {
		parts = append(parts, "without "+strings.ReplaceAll(job.Disabled, ",", ", "))
	}
	if job.Source != other.Source {
		parts = append(parts, "earlier text")
	}
	return strings.Join(parts, " · ")
}
