package state

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/ui/examples"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// open shows another document. draft is its key, if it is one.
func (a *App) open(doc Document, draft string) {
	a.leaveLink()
	// The editor ends its lines with \n alone, and lines are counted as it counts them.
	doc.Source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(doc.Source, "\ufeff"))
	a.Doc, a.draft, a.Unsaved = doc.withDefaults(), draft, false
	if draft != "" {
		a.saved = a.browser.Stored(draft)[draft]
	}
	a.RegsBox = ""
	if a.Doc.Regs > 0 {
		a.RegsBox = strconv.Itoa(a.Doc.Regs)
	}
	a.Opened++
	a.Output, a.Pick = Output{}, nil
	a.LoadDrafts()
	a.refresh()
}

// OpenExample shows an example, set up so that its point can be seen.
func (a *App) OpenExample(name string) {
	if e, ok := examples.Find(name); ok {
		job := protocol.Job{Source: e.Source(), Target: e.Target, Regs: e.Regs}
		a.open(Document{Job: job, Example: name, Tab: e.Tab, Form: e.Form, Pinned: a.Doc.Pinned}, "")
		a.save()
	}
}

// openOwn shows text of the user's as a new draft, with the chip and the tab as they are.
func (a *App) openOwn(job protocol.Job, name string) {
	a.open(Document{Job: job, Name: name, Tab: a.Doc.Tab, Form: a.Doc.Form, Pinned: a.Doc.Pinned}, "")
	a.adopt()
	a.save()
}

var extensions = map[string]protocol.Job{
	".frag": {Stage: "fragment"}, ".fs": {Stage: "fragment"},
	".vert": {Stage: "vertex"}, ".vs": {Stage: "vertex"},
	".comp": {Stage: "compute"},
}

// OpenFile shows a file. A binary one is SPIR-V, which the compiler turns into text.
func (a *App) OpenFile(name string, content []byte) {
	job := extensions[strings.ToLower(path.Ext(name))]
	job.Target = a.Doc.Target
	switch {
	case len(content) > diag.MaxSourceBytes:
		a.Notify(name + " is larger than the limit of " + strconv.Itoa(diag.MaxSourceBytes>>20) + " MB.")
	case bytes.IndexByte(content, 0) < 0:
		job.Source = strings.ToValidUTF8(string(content), "\ufffd")
		a.openOwn(job, name)
	default:
		a.errand("import", nil, content, name+" cannot be opened", func(text []byte) {
			a.openOwn(protocol.Job{Source: string(text), Target: a.Doc.Target}, name)
		})
	}
}

// SendToEditor opens the text of the stage or pass that is showing, to be compiled on from there.
func (a *App) SendToEditor() {
	request := a.Output.Request
	a.errand("text", request, nil, "The text cannot be made", func(text []byte) {
		a.openOwn(protocol.Job{Source: string(text), Target: request.Target, Regs: request.Regs, Disabled: request.Disabled}, "")
	})
}

// errand makes a call that the user asked for by name, and which no later call cancels.
func (a *App) errand(method string, request any, data []byte, failure string, done func([]byte)) {
	a.browser.Call(a.foreground.id, method, encode(request), data, func(reply protocol.Reply) {
		if reply.Error != "" {
			a.Notify(failure + ": " + reply.Error)
			return
		}
		done(reply.Bytes)
	})
}

// Embedding is the text and the attributes of a <slotwise-playground>.
type Embedding struct {
	Source, Target, Language, Stage, Tab, Regs, Theme string

	ReadOnly *string
}

// Embed shows what an element holds. Its text is replaced only when the element's changes.
func (a *App) Embed(e Embedding) {
	regs, _ := strconv.Atoi(e.Regs)
	stage, tab := strings.ToLower(e.Stage), strings.ToLower(e.Tab)
	if Label(Tabs, stage) != "" {
		// The tabs are called stages too.
		tab = stage
	}
	doc := Document{Tab: tab, Job: protocol.Job{
		Source: e.Source, Target: e.Target, Language: strings.ToLower(e.Language), Stage: stage, Regs: regs,
	}}
	if e.Source == a.embedded && a.Opened > 0 {
		doc.Source = a.Doc.Source
	}
	a.Theme, a.ReadOnly, a.embedded = knownTheme(e.Theme), e.ReadOnly != nil, e.Source
	a.open(doc, "")
}
