package state

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Copy puts text on the clipboard, and says so.
func (a *App) Copy(what, text string) {
	a.browser.Copy(text, func(copied bool) {
		if copied {
			a.Notify("Copied the " + what + ".")
		} else {
			a.Notify("The browser did not let the page copy the " + what + ".")
		}
	})
}

// CopyOutput copies the text of the tab that is showing.
func (a *App) CopyOutput() {
	a.errand("text", a.Output.Request, nil, "The text cannot be made", func(text []byte) { a.Copy("output", string(text)) })
}

// DownloadOutput saves the text of the tab that is showing.
func (a *App) DownloadOutput() {
	r := a.Output.Request
	name := "shader." + r.Target + "." + emit(r) + ".ir"
	switch {
	case r.Form == protocol.Hex:
		name = "shader." + r.Target + ".hex"
	case emit(r) == "asm" && r.Tab != protocol.Passes:
		name = "shader." + r.Target + ".asm"
	case r.Tab == protocol.Passes:
		name = "shader." + r.Target + ".pass.ir"
	}
	a.errand("text", r, nil, "The text cannot be made", func(text []byte) { a.browser.Download(name, text) })
}

// DownloadBinary saves the machine code.
func (a *App) DownloadBinary() {
	r := a.Output.Request
	a.errand("binary", r, nil, "The binary cannot be made", func(code []byte) { a.browser.Download("shader."+r.Target+".bin", code) })
}

// DownloadSource saves the editor's text under the name that Command uses.
func (a *App) DownloadSource() { a.browser.Download(a.fileName(), []byte(a.Doc.Source)) }

// DownloadStats saves StatsCSV.
func (a *App) DownloadStats() {
	a.browser.Download("shader."+a.Output.Request.Target+".csv", []byte(a.StatsCSV()))
}

// StatsCSV returns the statistics as a header and one row. None of the user's text is in it.
func (a *App) StatsCSV() string {
	names, values := []string{"target", "stage"}, []string{a.Output.Request.Target, a.Output.View.Stage}
	for _, s := range a.Output.View.Stats {
		names, values = append(names, s.Name), append(values, strconv.Itoa(s.Value))
	}
	return strings.Join(names, ",") + "\n" + strings.Join(values, ",") + "\n"
}

// emit names what a request shows, as `slotwise compile --emit` does.
func emit(r protocol.ViewRequest) string {
	if r.Tab == protocol.Compare {
		return protocol.Scheduled
	}
	if Label(Tabs[:stageTabs], r.Tab) == "" || r.Tab == protocol.Scheduled && r.Form != protocol.Grid {
		return "asm"
	}
	return r.Tab
}

func (a *App) fileName() string {
	switch view := a.Output.View; {
	case view.Language == "spirv":
		return "shader.spvasm"
	case view.Language != "glsl" && view.Language != "":
		return "shader." + view.Language
	case view.Stage != "":
		return "shader." + view.Stage[:4]
	}
	return "shader.glsl"
}

// Command returns the command line that prints what the page shows.
func (a *App) Command() string {
	words := []string{"slotwise", "compile", "--target", a.Doc.Target}
	option := func(name, value string) {
		if value != "" && value != "0" && value != "asm" {
			words = append(words, name, value)
		}
	}
	option("--stage", a.Doc.Stage)
	option("--regs", strconv.Itoa(a.Doc.Regs))
	option("--disable", a.Doc.Disabled)
	option("--emit", emit(a.request(a.Doc.Job)))
	if view := a.Output.View; a.Showing(protocol.Passes) && view.Pass > 0 {
		option("--print-after", view.Passes[view.Pass-1].Name)
	}
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(append(words, a.fileName()), " ")
}

func shellQuote(word string) string {
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-_,") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// EmbedCode returns HTML that shows the document in another page.
func (a *App) EmbedCode() string {
	if !a.OnSite() {
		return a.FrameCode()
	}
	var attributes strings.Builder
	for _, pair := range [][2]string{
		{"target", a.Doc.Target}, {"language", a.Doc.Language}, {"stage", a.Doc.Stage},
		{"tab", a.Doc.Tab}, {"regs", strconv.Itoa(a.Doc.Regs)},
	} {
		if pair[1] != "" && pair[1] != "0" {
			fmt.Fprintf(&attributes, ` %s="%s"`, pair[0], html.EscapeString(pair[1]))
		}
	}
	return fmt.Sprintf("<script src=\"%s\" defer></script>\n<slotwise-playground%s><pre>\n%s\n</pre></slotwise-playground>\n",
		html.EscapeString(a.embedScript), &attributes, html.EscapeString(strings.TrimRight(a.Doc.Source, "\n")))
}

// FrameCode returns a plain iframe that shows the document.
func (a *App) FrameCode() string {
	return fmt.Sprintf("<iframe src=\"%s?embed#%s\" title=\"slotwise playground\" width=\"100%%\" height=\"520\" loading=\"lazy\"></iframe>\n",
		html.EscapeString(a.site), EncodeLink(a.Doc))
}
