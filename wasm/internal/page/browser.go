//go:build js && wasm

package page

import (
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/slotwise-gpu/slotwise/wasm/internal/bridge"
)

// browser implements state.Browser. Go runs only while JavaScript waits for it, so the
// callbacks need no lock.
type browser struct{ *page }

func (b browser) callback(f func(bridge.Value)) bridge.Value {
	return bridge.Once(func(args bridge.Args) {
		f(args.At(0))
		b.invalidate()
	})
}

func (b browser) Call(lane int, method, request string, data []byte, done func(protocol.Reply)) {
	must(b.host.Call("call", lane, method, request, data, bridge.Once(func(args bridge.Args) {
		reply, waiting := args.At(0), b.app.Busy()
		done(protocol.Reply{
			Error: reply.Get("error").Text(), JSON: reply.Get("json").Text(),
			Rows: reply.Get("rows").Text(), Figure: reply.Get("figure").Text(), Bytes: reply.Get("bytes").Bytes(),
		})
		if waiting && !b.app.Busy() {
			// The result that the user waits for uses the time until the next frame.
			b.render()
		} else {
			b.invalidate()
		}
	})).Err)
}

func (b browser) Interrupt(lane int) { must(b.host.Call("interrupt", lane).Err) }

func (b browser) After(delay time.Duration, f func()) {
	must(bridge.Global().Call("setTimeout", b.callback(func(bridge.Value) { f() }), delay.Milliseconds()).Err)
}

func (browser) Now() time.Time { return time.Now() }

// storage carries an error where the browser forbids storing, as in a sandboxed frame.
func storage() bridge.Value { return bridge.Global().Get("localStorage") }

func (browser) Stored(prefix string) map[string]string {
	found, all := map[string]string{}, storage()
	for i := range all.Get("length").Int() {
		if key := all.Call("key", i).Text(); strings.HasPrefix(key, prefix) {
			found[key] = all.Call("getItem", key).Text()
		}
	}
	return found
}

func (browser) Store(key, value string) error { return storage().Call("setItem", key, value).Err }

func (browser) Forget(key string) { storage().Call("removeItem", key) }

func (browser) ClearFragment() {
	address, _, _ := strings.Cut(bridge.Global().Get("location").Get("href").Text(), "#")
	bridge.Global().Get("history").Call("replaceState", nil, "", address)
}

func (b browser) Copy(text string, done func(copied bool)) {
	must(b.host.Call("copy", text, b.callback(func(copied bridge.Value) { done(copied.Truthy()) })).Err)
}

func (b browser) Download(name string, content []byte) {
	must(b.host.Call("download", name, content).Err)
}

func (b browser) ChooseFile() { must(b.host.Call("chooseFile").Err) }

func (b browser) Focus(id string) { must(b.host.Call("focus", id).Err) }

func (b browser) Reveal(line, column int) { must(b.host.Call("reveal", line, column).Err) }

func (browser) PrefersDark() bool {
	return bridge.Global().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Truthy()
}
