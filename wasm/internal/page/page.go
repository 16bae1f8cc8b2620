//go:build js && wasm

// Package page is the playground's page: it renders package ui with Vugu, and joins
// package state to the browser. public/src/page/start.ts starts it.
package page

import (
	"encoding/json"
	"runtime/debug"

	"github.com/slotwise-gpu/slotwise/ui"
	"github.com/slotwise-gpu/slotwise/ui/state"
	"github.com/slotwise-gpu/slotwise/wasm/internal/bridge"
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"
)

type page struct {
	host     bridge.Value // public/src/page/host.ts
	app      *state.App
	root     *ui.Root
	builder  *vugu.BuildEnv
	renderer *domrender.JSRenderer
	islands  islands
	dirty    bool
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Run shows the page, for ever.
func Run(host bridge.Value) {
	debug.SetGCPercent(400)
	p := &page{host: host}
	var err error
	p.renderer, err = domrender.New("#app")
	must(err)
	p.builder, err = vugu.NewBuildEnv(p.renderer.EventEnv())
	must(err)

	address := bridge.Global().Get("location").Get("href").Text()
	p.app = state.New(browser{p}, address, p.host.Get("embedScript").Text())
	p.root = &ui.Root{App: p.app}

	p.renderShell()
	must(p.host.Call("attach", bridge.Func(p.event)).Err)
	p.islands.show(p.host, p.app)
	for p.renderer.EventWait() {
		p.invalidate()
	}
}

func (p *page) renderShell() { must(p.renderer.Render(p.builder.RunBuild(p.root))) }

func (p *page) render() {
	p.dirty = false
	p.renderShell()
	p.islands.show(p.host, p.app)
}

// invalidate renders before the next frame is painted.
func (p *page) invalidate() {
	if p.dirty {
		return
	}
	p.dirty = true
	must(bridge.Global().Call("requestAnimationFrame", bridge.Once(func(bridge.Args) {
		if p.dirty {
			p.render()
		}
	})).Err)
}

// edit gives the compiler a moment before it shows the output as stale. Most results arrive
// within it, and then take one render instead of two.
func (p *page) edit(text string) {
	const moment = 50 // milliseconds
	// Until the next frame, the editor may still hold a document that has been left.
	if p.islands.opened == p.app.Opened {
		p.app.Edit(text)
	}
	if !p.app.Busy() {
		p.invalidate()
		return
	}
	must(p.host.Call("showBusy").Err)
	must(bridge.Global().Call("setTimeout", bridge.Once(func(bridge.Args) {
		if p.app.Busy() {
			p.invalidate()
		}
	}), moment).Err)
}

// event takes what happens in the islands and the window.
func (p *page) event(args bridge.Args) bridge.Value {
	switch text := args.At(1).Text(); args.At(0).Text() {
	case "edit":
		p.edit(text)
		return bridge.Value{}
	case "file":
		p.app.OpenFile(text, args.At(2).Bytes())
	case "unreadable":
		p.app.Notify(text + " cannot be read.")
	case "link":
		p.app.OpenLink(text)
	case "pick":
		pick := new(state.Pick)
		must(json.Unmarshal([]byte(text), pick))
		p.app.SetPick(pick)
	case "embed":
		// This comes from the page around us, so it may be anything.
		var embedding state.Embedding
		if json.Unmarshal([]byte(text), &embedding) == nil {
			p.app.Embed(embedding)
		}
	}
	p.invalidate()
	return bridge.Value{}
}
