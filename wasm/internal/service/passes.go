package service

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// frontEnd heads the list of passes, so that its IR can be seen and sent to the editor.
var frontEnd = compiler.Pass{Name: target.FrontEnd.String(), Doc: "the portable IR, as the front end gives it", Required: true}

func compileKeepingAll(source string, o compiler.Options) (*compiler.Result, error) {
	t, err := compiler.FindTarget(o.Target)
	if err != nil {
		return nil, err
	}
	o.Keep = []string{frontEnd.Name}
	for _, p := range compiler.Passes(t) {
		if !p.Part {
			o.Keep = append(o.Keep, p.Name)
		}
	}
	return compiler.Compile([]byte(source), o)
}

// withoutHeading drops the first line of machine IR, which names the pass that made it.
func withoutHeading(t compiler.Text) compiler.Text {
	if !strings.HasPrefix(t.Text, "machine ") {
		return t
	}
	_, rest, _ := strings.Cut(t.Text, "\n")
	return compiler.Text{Text: rest, Lines: t.Lines[1:]}
}

// pipeline lists the passes, and returns the texts before and after the wanted one, counted
// from 1. If there is no such pass, it chooses the first that changed something.
func pipeline(result *compiler.Result, wanted int) (passes []protocol.Pass, chosen int, before, after compiler.Text) {
	var texts []compiler.Text // after each pass
	var current compiler.Text
	for _, p := range append([]compiler.Pass{frontEnd}, compiler.Passes(result.Target)...) {
		pass := protocol.Pass{Name: p.Name, About: p.Doc, Stage: p.Stage, Optional: !p.Required, Part: p.Part}
		if text, ran := result.Texts[p.Name]; ran {
			pass.Changed = withoutHeading(text).Text != withoutHeading(current).Text
			current = text
		}
		// Pasted machine IR starts further down.
		if current.Text != "" {
			passes, texts = append(passes, pass), append(texts, current)
		}
	}
	if len(passes) == 0 {
		return nil, 0, before, after
	}
	i := wanted - 1
	if i < 0 || i >= len(passes) {
		i = slices.IndexFunc(passes[1:], func(p protocol.Pass) bool { return p.Changed }) + 1
	}
	return passes, i + 1, texts[max(i-1, 0)], texts[i]
}
