package service

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/ui/examples"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func call[Answer any](t *testing.T, method string, request any) (answer Answer, reply protocol.Reply) {
	t.Helper()
	text, err := json.Marshal(request)
	require.NoError(t, err)
	reply = new(Service).Answer(method, string(text), nil)
	require.Empty(t, reply.Error)
	require.NoError(t, json.Unmarshal([]byte(reply.JSON), &answer))
	return answer, reply
}

func view(t *testing.T, job protocol.Job, tab, form string) (protocol.View, protocol.Reply) {
	t.Helper()
	v, reply := call[protocol.View](t, "view", protocol.ViewRequest{Job: job, Tab: tab, Form: form})
	require.True(t, v.OK(), "%v %s", v.Diagnostics, v.Bug)
	return v, reply
}

func TestEveryViewOnEveryTarget(t *testing.T) {
	example, _ := examples.Find("pressure.frag")
	for _, target := range compiler.Targets() {
		t.Run(target.Name, func(t *testing.T) {
			job := protocol.Job{Source: example.Source(), Target: target.Name}
			for _, form := range []string{protocol.Grid, protocol.Listing, protocol.Hex} {
				v, reply := view(t, job, protocol.Scheduled, form)
				assert.Positive(t, v.Costs[16], "the cost of a line")
				assert.Positive(t, strings.Count(reply.Rows, `data-line="16"`), form)
				assert.Positive(t, strings.Count(reply.Rows, "<span class=op>"), "%s has tooltips on opcodes", form)
				assert.Positive(t, strings.Count(reply.Rows, "<span class=reg>"), "%s has tooltips on registers", form)
			}

			v, reply := view(t, job, protocol.Allocated, "")
			assert.InDelta(t, v.Pressure.Uncapped, v.Pressure.Peak, float64(v.Pressure.Uncapped)/2)
			assert.NotEmpty(t, v.Pressure.PeakLines)
			assert.Positive(t, strings.Count(reply.Figure, `data-line="`))

			v, _ = view(t, job, protocol.SpillLowered, "")
			require.Positive(t, v.Spills.Cap)
			job.Regs = v.Spills.Cap
			v, reply = view(t, job, protocol.SpillLowered, "")
			assert.Positive(t, v.Spills.Stores)
			assert.Equal(t, v.Spills.Stores, strings.Count(reply.Rows, ">spill</span> "))
			assert.Equal(t, v.Spills.Loads, strings.Count(reply.Rows, ">reload</span>"))

			v, reply = view(t, job, protocol.Passes, "")
			assert.True(t, v.Passes[v.Pass-1].Changed)
			assert.Positive(t, strings.Count(reply.Rows, `class="removed"`))
		})
	}
}

// reddened is a miscompile of the pixels right of the middle.
type reddened struct{ device.Shader }

func (r reddened) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	err := r.Shader.RunQuads(b, triangle, quads)
	for i := range 4 * len(quads) {
		if quad := &quads[i/4]; quad.X >= 8 {
			quad.Pixels[i%4].Outputs[0][0] = 0x3f800000
		}
	}
	return err
}

func TestVerdict(t *testing.T) {
	judge := func(red string) (band protocol.Band) {
		source := "varying vec2 uv; void main() { gl_FragColor = vec4(" + red + ", uv, 1.0); }"
		request := protocol.RunRequest{Job: protocol.Job{Source: source, Target: "evergreen"}, Size: 16, Row: 2, Rows: 4}
		loaded, err := load(request.Job)
		require.NoError(t, err)
		loaded.machine = reddened{loaded.machine}
		_, err = runBand(request, loaded, &band)
		require.NoError(t, err)
		return band
	}
	band := judge("0.5 * uv.x")
	assert.Equal(t, []int{64, 32, 0}, []int{band.Compared, band.Mismatches, band.Unstable})
	assert.Contains(t, band.First, "pixel (8, 10)")

	band = judge("fract(sin(dot(uv, vec2(12.9898, 78.233))) * 43758.5453)")
	assert.GreaterOrEqual(t, band.Unstable, 28, "rounding decides this hash nearly everywhere")
}

func TestAnEndlessLoopIsTheInputsFault(t *testing.T) {
	source := "uniform float x; void main() { float y = 0.0; while (y <= x) y *= 2.0; gl_FragColor = vec4(y); }"
	band, _ := call[protocol.Band](t, "run", protocol.RunRequest{Job: protocol.Job{Source: source, Target: "evergreen"}, Size: 2, Rows: 2})
	assert.NotEmpty(t, band.Problem)
	assert.Empty(t, band.Bug)
}
