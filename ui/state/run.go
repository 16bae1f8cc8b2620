package state

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Run is what the Run tab shows.
type Run struct {
	protocol.Band // the sum of the bands so far
	Running       bool
	Size, Rows    int    // the picture's side, and the rows drawn
	Pixels        []byte // RGBA
	Buffer        string // a compute shader's, as a listing
	Bands         int    // counts changes of Pixels
}

// Bands grow until one takes bandTime: each has a fixed cost, but the picture should be seen to grow.
const bandTime = 100 * time.Millisecond

// Done reports whether the run reached its end.
func (r *Run) Done() bool { return r.Size > 0 && r.Rows == r.Size }

// SetUniform takes a uniform's values as typed. Without any, it has its defaults.
func (a *App) SetUniform(name, text string) {
	if a.Doc.Uniforms == nil {
		a.Doc.Uniforms = map[string]string{}
	}
	a.Doc.Uniforms[name] = text
	a.changed()
}

// ResetUniforms gives every uniform its defaults.
func (a *App) ResetUniforms() { a.Doc.Uniforms = nil; a.changed() }

// SetSize chooses the picture's side, one of Sizes.
func (a *App) SetSize(size int) { a.Doc.Size = size; a.changed() }

// ParseUniform reads numbers separated by commas or spaces.
func ParseUniform(u protocol.Uniform, text string) ([]float64, error) {
	fields := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(fields) > len(u.Values) {
		return nil, fmt.Errorf("%s holds %d numbers, not %d", u.Name, len(u.Values), len(fields))
	}
	values := append([]float64(nil), u.Values...)
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("%s: %q is not a number", u.Name, field)
		}
		values[i] = value
	}
	return values, nil
}

// StartRun runs the code that is showing, from the top.
func (a *App) StartRun() {
	request := protocol.RunRequest{Job: a.Output.Request.Job, Size: a.Doc.Size, Rows: 4, Uniforms: map[string][]float64{}}
	a.Run = Run{Size: request.Size, Pixels: make([]byte, 4*request.Size*request.Size), Bands: a.Run.Bands + 1}
	for _, u := range a.Output.View.Uniforms {
		text, edited := a.Doc.Uniforms[u.Name]
		if !edited {
			continue
		}
		values, err := ParseUniform(u, text)
		if err != nil {
			a.Run.Problem = err.Error()
			return
		}
		request.Uniforms[u.Name] = values
	}
	a.Run.Running = true
	a.runBand(request)
}

// StopRun keeps what has been drawn, and draws no more.
func (a *App) StopRun() {
	a.background.cancel()
	a.Run.Running = false
}

func (a *App) runBand(request protocol.RunRequest) {
	started := a.browser.Now()
	a.background.send("run", request, nil, func(reply protocol.Reply) {
		var band protocol.Band
		if err := decode(reply, &band); err != nil {
			band.Bug = err.Error()
		}
		r := &a.Run
		r.Running = false
		if r.Problem, r.Bug = band.Problem, band.Bug; r.Problem != "" || r.Bug != "" {
			return
		}
		r.add(band, reply, request.Rows)
		if r.Done() {
			return
		}
		if a.browser.Now().Sub(started) < bandTime {
			request.Rows *= 2
		}
		request.Row, request.Rows = r.Rows, min(request.Rows, r.Size-r.Rows)
		r.Running = true
		a.runBand(request)
	})
}

func (r *Run) add(band protocol.Band, reply protocol.Reply, rows int) {
	copy(r.Pixels[4*r.Size*r.Rows:], reply.Bytes)
	r.Bands++
	r.Rows += rows
	if band.Whole {
		r.Whole, r.Rows, r.Buffer = true, r.Size, reply.Rows
	}
	r.Compared += band.Compared
	r.Unstable += band.Unstable
	r.Mismatches += band.Mismatches
	r.Executed += band.Executed
	if r.First == "" {
		r.First = band.First
	}
}
