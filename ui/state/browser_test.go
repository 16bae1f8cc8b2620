package state

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/stretchr/testify/require"
)

// fakeBrowser answers calls only when the test says so.
type fakeBrowser struct {
	Browser
	t           *testing.T
	storage     map[string]string
	full        bool
	calls       []fakeCall
	timers      []func()
	interrupted int
	now         time.Time
}

type fakeCall struct {
	method, request string
	done            func(protocol.Reply)
}

func start(t *testing.T, storage map[string]string, address string) (*App, *fakeBrowser) {
	b := &fakeBrowser{t: t, storage: storage, now: time.Now()}
	a := New(b, address, "")
	b.settle()
	return a, b
}

func (b *fakeBrowser) Call(_ int, method, request string, _ []byte, done func(protocol.Reply)) {
	b.calls = append(b.calls, fakeCall{method, request, done})
}
func (b *fakeBrowser) Interrupt(int)                   { b.interrupted++ }
func (b *fakeBrowser) After(_ time.Duration, f func()) { b.timers = append(b.timers, f) }
func (b *fakeBrowser) Forget(key string)               { delete(b.storage, key) }
func (b *fakeBrowser) ClearFragment()                  {}

func (b *fakeBrowser) Now() time.Time {
	b.now = b.now.Add(time.Nanosecond)
	return b.now
}

func (b *fakeBrowser) Stored(prefix string) map[string]string {
	found := map[string]string{}
	for key, value := range b.storage {
		if strings.HasPrefix(key, prefix) {
			found[key] = value
		}
	}
	return found
}

func (b *fakeBrowser) Store(key, value string) error {
	if b.full {
		return errors.New("quota exceeded")
	}
	b.storage[key] = value
	return nil
}

// answer replies to the oldest call. A view's rows are its tab and source, and a source
// that says "wrong" fails.
func (b *fakeBrowser) answer() {
	call := b.calls[0]
	b.calls = b.calls[1:]
	if call.method == "targets" {
		call.done(protocol.Reply{JSON: encode([]protocol.Target{
			{Name: "evergreen", Optional: []string{"fold", "forward"}}, {Name: "nv50", Optional: []string{"fold"}},
		})})
		return
	}
	var request protocol.ViewRequest
	require.NoError(b.t, json.Unmarshal([]byte(call.request), &request))
	view := protocol.View{Language: "glsl", Stage: "fragment"}
	if strings.Contains(request.Source, "wrong") {
		view.Diagnostics = diag.Errorf(1, 1, "wrong")
	}
	call.done(protocol.Reply{JSON: encode(view), Rows: request.Tab + " " + request.Source})
}

func (b *fakeBrowser) settle() {
	for len(b.calls) > 0 {
		b.answer()
	}
}

func (b *fakeBrowser) elapse() {
	timers := b.timers
	b.timers = nil
	for _, f := range timers {
		f()
	}
}
