package state

import (
	"strings"
	"testing"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/ui/examples"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const site = "https://example.org/play/"

func rows(a *App) string {
	rows, _ := a.Listing()
	return rows
}

func TestKeysDuringACompileCauseOneMore(t *testing.T) {
	a, b := start(t, map[string]string{}, site)
	for _, text := range []string{"a", "ab", "abc"} {
		a.Edit(text)
	}
	require.Len(t, b.calls, 1)
	b.answer()
	assert.True(t, a.Stale())
	b.answer()
	assert.Empty(t, b.calls)
	assert.False(t, a.Stale())
	assert.Equal(t, "scheduled abc", rows(a))
	b.elapse()
	assert.Zero(t, b.interrupted)
}

func TestOnlyAnUnwantedCompileIsInterrupted(t *testing.T) {
	a, b := start(t, map[string]string{}, site)
	a.Edit("slow")
	b.elapse()
	assert.Zero(t, b.interrupted)
	a.Edit("quick")
	b.elapse()
	assert.Equal(t, 1, b.interrupted)
}

func TestTheLastGoodResultStaysInEveryTab(t *testing.T) {
	a, b := start(t, map[string]string{}, site)
	a.Edit("good")
	b.settle()
	a.Edit("wrong")
	b.settle()
	a.SetTab(protocol.Allocated)
	assert.Empty(t, rows(a), "another tab's rows")
	b.settle()
	assert.Equal(t, "allocated good", rows(a))
	assert.True(t, a.Stale() && a.Failed())

	a.Edit("good")
	b.settle()
	assert.False(t, a.Stale() || a.Failed(), "after an undo")
}

func TestNothingDestroysADraft(t *testing.T) {
	storage := map[string]string{draftPrefix + "future": `{"version":2}`}
	a, _ := start(t, storage, site)
	a.Edit("mine")
	a.OpenExample(examples.First)
	a.Edit("edited example")
	require.True(t, a.OpenLink(EncodeLink(Document{Job: protocol.Job{Source: "linked"}})))
	a.Edit("edited link")
	a.OpenFile("a.frag", []byte("\ufefffile\r\n"))

	// A second tab opens the same draft, and both go on with it.
	other, _ := start(t, storage, site)
	other.Edit("file\nthere")
	a.Edit("file\nhere")

	a.LoadDrafts()
	var sources []string
	for _, d := range a.Drafts {
		sources = append(sources, d.Doc.Source)
	}
	assert.ElementsMatch(t, []string{"mine", "edited example", "edited link", "file\nthere", "file\nhere"}, sources)
	assert.Contains(t, storage, draftPrefix+"future")
}

func TestAFullStorageIsReported(t *testing.T) {
	a, b := start(t, map[string]string{}, site)
	b.full = true
	a.Edit("text")
	assert.True(t, a.Unsaved)
}

func TestAnEmbedTouchesNoStorage(t *testing.T) {
	a, _ := start(t, nil, site+"?embed=element") // storing in a nil map panics
	a.Embed(Embedding{Source: "text", Stage: "Allocated"})
	a.Edit("edited")
	a.Embed(Embedding{Source: "text", Target: "nv50", Tab: "allocated"})
	assert.Equal(t, protocol.Job{Source: "edited", Target: "nv50"}, a.Doc.Job)
}

func TestAnotherTargetKeepsOnlyThePassesItHas(t *testing.T) {
	a, _ := start(t, map[string]string{}, site)
	a.TogglePass("forward")
	a.TogglePass("fold")
	a.SetTarget("nv50")
	assert.Equal(t, "fold", a.Doc.Disabled)
}

func TestCommandQuotesWhatALinkBrings(t *testing.T) {
	a, _ := start(t, map[string]string{}, site+"#"+EncodeLink(Document{Job: protocol.Job{Source: "x", Target: "a; rm 'x' b"}}))
	assert.Equal(t, `slotwise compile --target 'a; rm '\''x'\'' b' --emit scheduled shader.frag`, a.Command())
}

var everything = Document{
	Job:  protocol.Job{Source: "größe <b>\n", Language: "ir", Stage: "vertex", Target: "nv50", Regs: 7, Disabled: "fold"},
	Name: "a.ir", Tab: protocol.Run, Form: protocol.Hex, Pass: 3, Size: 64,
	Pinned: &protocol.Job{Source: "before", Target: "a630"}, Uniforms: map[string]string{"gain": "1, 2"},
}

func TestLinkHoldsEverything(t *testing.T) {
	doc, err := DecodeLink(EncodeLink(everything))
	require.NoError(t, err)
	assert.Equal(t, everything, doc)
}

func TestBadLinksAreRefused(t *testing.T) {
	link := EncodeLink(everything)
	for fragment, want := range map[string]error{
		"section":          errDamagedLink,
		link[:len(link)/2]: errDamagedLink,
		"v2" + link[2:]:    errNewerLink,
		EncodeLink(Document{Name: strings.Repeat(" ", maxLinkBytes)}):                               errLargeLink,
		EncodeLink(Document{Job: protocol.Job{Source: strings.Repeat(" ", diag.MaxSourceBytes+1)}}): errLargeLink,
	} {
		_, err := DecodeLink(fragment)
		assert.ErrorIs(t, err, want)
	}
}

func FuzzDecodeLink(f *testing.F) {
	f.Add(EncodeLink(everything))
	f.Fuzz(func(t *testing.T, fragment string) {
		if doc, err := DecodeLink(fragment); err == nil {
			assert.Equal(t, doc.withDefaults(), doc)
		}
	})
}
