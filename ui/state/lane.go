package state

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// patience is how long an unwanted call may go on. A new worker starts cold, so waiting
// is often the quicker way.
const patience = 700 * time.Millisecond

// lane is a worker for which only the latest call counts. That does the job of a debounce
// without its delay: keys pressed during a compile cause one more compile.
type lane struct {
	browser Browser
	id      int
	running *call
	next    *call
}

type call struct {
	method  string
	request any
	data    []byte
	done    func(protocol.Reply) // nil once unwanted
}

// send makes a call. Earlier calls that have not been answered never will be.
func (l *lane) send(method string, request any, data []byte, done func(protocol.Reply)) {
	l.cancel()
	l.next = &call{method, request, data, done}
	l.startNext()
}

func (l *lane) cancel() {
	l.next = nil
	unwanted := l.running
	if unwanted == nil || unwanted.done == nil {
		return
	}
	unwanted.done = nil
	l.browser.After(patience, func() {
		if l.running == unwanted {
			l.browser.Interrupt(l.id)
		}
	})
}

func (l *lane) startNext() {
	c := l.next
	if l.running != nil || c == nil {
		return
	}
	l.running, l.next = c, nil
	l.browser.Call(l.id, c.method, encode(c.request), c.data, func(reply protocol.Reply) {
		l.running = nil
		if c.done != nil {
			c.done(reply)
		}
		l.startNext()
	})
}

// encode is for our own types, which hold nothing that JSON cannot.
func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func decode(reply protocol.Reply, into any) error {
	if reply.Error != "" {
		return errors.New(reply.Error)
	}
	return json.Unmarshal([]byte(reply.JSON), into)
}

// decodeView counts a worker's failure as a compiler bug.
func decodeView(reply protocol.Reply) (view protocol.View) {
	if err := decode(reply, &view); err != nil {
		view.Bug = err.Error()
	}
	return view
}
