package state

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/ui/examples"
)

// Each draft has a key of its own, and only the user deletes one. Editing an example or a
// link starts a new draft, so neither can overwrite one, in this tab or another.
const (
	draftPrefix  = "slotwise.draft."
	draftVersion = 1
	// browsingKey holds the settings of a visitor who has no draft yet.
	browsingKey = "slotwise.browsing"
)

// Draft is a document that the user has edited.
type Draft struct {
	Key     string    `json:"-"`
	Version int       `json:"version"`
	Saved   time.Time `json:"saved"`
	Doc     Document  `json:"document"`
}

// Title is the draft's file name, or else its first line that says something.
func (d *Draft) Title() string {
	if d.Doc.Name != "" {
		return d.Doc.Name
	}
	for line := range strings.Lines(d.Doc.Source) {
		line = strings.Trim(line, " \t\r\n/*;")
		if line != "" && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "precision ") {
			return line
		}
	}
	return "Empty"
}

func (a *App) stored(prefix string) (drafts []Draft) {
	for key, text := range a.browser.Stored(prefix) {
		draft := Draft{Key: key}
		// What this version cannot read stays where it is, for the version that can.
		if json.Unmarshal([]byte(text), &draft) == nil && draft.Version == draftVersion {
			drafts = append(drafts, draft)
		}
	}
	slices.SortFunc(drafts, func(x, y Draft) int { return cmp.Or(y.Saved.Compare(x.Saved), cmp.Compare(y.Key, x.Key)) })
	return drafts
}

// LoadDrafts reads the drafts again; another tab may have changed them.
func (a *App) LoadDrafts() {
	if !a.Embedded {
		a.Drafts = a.stored(draftPrefix)
	}
}

func (a *App) openLastDraft() {
	a.LoadDrafts()
	if len(a.Drafts) > 0 {
		a.open(a.Drafts[0].Doc, a.Drafts[0].Key)
		return
	}
	if !a.Embedded {
		if last := a.stored(browsingKey); len(last) > 0 {
			a.open(last[0].Doc, "")
			return
		}
	}
	a.OpenExample(examples.First)
}

// OpenDraft goes back to a draft, and makes it the one that a reload opens.
func (a *App) OpenDraft(key string) {
	a.LoadDrafts()
	if i := slices.IndexFunc(a.Drafts, func(d Draft) bool { return d.Key == key }); i >= 0 {
		a.open(a.Drafts[i].Doc, key)
		a.save()
	}
}

// DeleteDraft deletes a draft. If it is open, its text stays until another is opened.
func (a *App) DeleteDraft(key string) {
	a.browser.Forget(key)
	if a.draft == key {
		a.draft = ""
	}
	a.LoadDrafts()
}

// CurrentDraft is the key of the open draft; it is empty for an unedited example or link.
func (a *App) CurrentDraft() string { return a.draft }

// adopt makes the document a draft.
func (a *App) adopt() {
	if a.Embedded {
		return
	}
	a.leaveLink()
	if a.draft == "" {
		a.draft = draftPrefix + strconv.FormatInt(a.browser.Now().UnixNano(), 36)
	}
}

// leaveLink clears the address, or a reload would open the link again.
func (a *App) leaveLink() {
	if a.linked && !a.Embedded {
		a.browser.ClearFragment()
	}
	a.linked = false
}

func (a *App) save() {
	if a.Embedded {
		return
	}
	draft := Draft{Version: draftVersion, Saved: a.browser.Now(), Doc: a.Doc}
	if a.draft == "" {
		if len(a.Drafts) == 0 && !a.linked {
			// No text of the user's is in it, so a failure is not worth a message.
			_ = a.browser.Store(browsingKey, encode(draft))
		}
		return
	}
	if current := a.browser.Stored(a.draft)[a.draft]; current != "" && current != a.saved {
		// Another tab has changed this draft: keep both versions.
		a.draft = ""
		a.adopt()
	}
	text := encode(draft)
	if a.Unsaved = a.browser.Store(a.draft, text) != nil; !a.Unsaved {
		a.saved = text
	}
}
