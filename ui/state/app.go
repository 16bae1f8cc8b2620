// Package state is the playground without its looks: what is shown, and what each action
// of the user does. It reaches the outside only through Browser, so it is tested natively.
package state

import (
	"net/url"
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Browser is the world around the page. It runs callbacks later, one at a time, and
// renders after each.
type Browser interface {
	// Call runs a method in the worker of a lane.
	Call(lane int, method, request string, data []byte, done func(protocol.Reply))
	// Interrupt fails the lane's running call and replaces its worker.
	Interrupt(lane int)
	After(delay time.Duration, f func())
	Now() time.Time

	Stored(prefix string) map[string]string
	Store(key, value string) error
	Forget(key string)
	ClearFragment()

	Copy(text string, done func(copied bool))
	Download(name string, content []byte)
	ChooseFile()
	Focus(id string)
	Reveal(line, column int)
	PrefersDark() bool
}

// App is the whole state of one playground.
type App struct {
	Doc     Document
	Opened  int    // counts the documents opened, so that the editor knows when to take the text
	RegsBox string // the register cap as typed
	Targets []protocol.Target
	Drafts  []Draft // the newest first
	Unsaved bool    // the browser refused to store the open draft

	Output     Output
	Pick       *Pick
	Comparison Comparison
	Run        Run

	Notice   string
	Theme    string // "light", "dark", or empty for the system's
	Embedded bool
	Sized    bool // the frame follows the page's height
	ReadOnly bool

	browser     Browser
	site        string // the page's URL without query or fragment
	embedScript string
	draft       string // the key that Doc is saved under; empty until it is edited
	saved       string // what this page last knew to be stored under that key
	linked      bool   // the address bar holds a share link
	embedded    string // the text that the embedding element last sent
	notices     int

	foreground, background lane
	backgroundWork         work
}

// New starts a playground at an address. embedScript is the URL of embed.js, if there is one.
func New(browser Browser, address, embedScript string) *App {
	address, fragment, _ := strings.Cut(address, "#")
	site, rawQuery, _ := strings.Cut(address, "?")
	query, _ := url.ParseQuery(rawQuery) // it keeps the parameters that it can read
	a := &App{
		browser:     browser,
		site:        site,
		embedScript: embedScript,
		foreground:  lane{browser: browser, id: 0},
		background:  lane{browser: browser, id: 1},
		Embedded:    query.Has("embed"),
		Sized:       query.Get("embed") == "element",
	}
	a.Doc = Document{}.withDefaults()
	// Not on the background lane, whose worker then starts only if Compare or Run needs it.
	browser.Call(a.foreground.id, "targets", "null", nil, func(reply protocol.Reply) {
		if err := decode(reply, &a.Targets); err != nil {
			a.Output.Bug = err.Error()
		}
		a.refresh()
	})
	if a.Embedded {
		a.Theme, a.ReadOnly = knownTheme(query.Get("theme")), query.Has("readonly")
	} else {
		a.Theme = knownTheme(browser.Stored(themeKey)[themeKey])
	}
	if !a.Sized && !a.OpenLink(fragment) {
		a.openLastDraft()
	}
	return a
}

// Target returns the chosen target's description, which is empty while the page starts.
func (a *App) Target() protocol.Target {
	for _, t := range a.Targets {
		if t.Name == a.Doc.Target {
			return t
		}
	}
	return protocol.Target{}
}

// OnSite reports whether the page has the site's other files beside it, unlike the single file.
func (a *App) OnSite() bool { return a.embedScript != "" }

const themeKey = "slotwise.theme"

func knownTheme(name string) string {
	if name == "light" || name == "dark" {
		return name
	}
	return ""
}

// Dark reports whether the dark theme shows.
func (a *App) Dark() bool {
	return a.Theme == "dark" || a.Theme == "" && a.browser.PrefersDark()
}

// ToggleTheme switches between light and dark, and remembers the choice.
func (a *App) ToggleTheme() {
	if a.Dark() {
		a.Theme = "light"
	} else {
		a.Theme = "dark"
	}
	// Where nothing can be stored, the choice lasts until a reload.
	_ = a.browser.Store(themeKey, a.Theme)
}

// Notify shows a message for a while, longer if there is more to read.
func (a *App) Notify(message string) {
	a.Notice = message
	a.notices++
	current := a.notices
	a.browser.After(2*time.Second+time.Duration(len(message))*80*time.Millisecond, func() {
		if a.notices == current {
			a.Notice = ""
		}
	})
}

// Reveal moves the editor's cursor.
func (a *App) Reveal(line, column int) { a.browser.Reveal(line, column) }

// ChooseFile opens the browser's file dialog.
func (a *App) ChooseFile() { a.browser.ChooseFile() }
