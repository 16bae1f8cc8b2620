// Package probetest runs the probes of testdata/probes on any device.Shader, and
// compares the results with those of Mesa's software renderer.
package probetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

func directory(tb testing.TB) string { return filepath.Join(testenv.Root(tb), "testdata", "probes") }

// read returns the first of the files that exists.
func read(tb testing.TB, names ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(directory(tb), names[0]))
	if errors.Is(err, fs.ErrNotExist) && len(names) > 1 {
		return read(tb, names[1:]...)
	}
	require.NoError(tb, err)
	return data
}

var extensions = [...]string{ir.Vertex: ".vert", ir.Fragment: ".frag", ir.Compute: ".comp"}

// Names lists the probes of ir.Fragment or ir.Compute, such as "01-constant".
func Names(tb testing.TB, stage ir.Stage) []string {
	tb.Helper()
	return list(tb, "*", stage)
}

// TextureNames lists the fragment probes of textures and perspective, such as
// "textures/cube". Some need features that the older chips lack.
func TextureNames(tb testing.TB) []string {
	tb.Helper()
	return list(tb, "textures/*", ir.Fragment)
}

func list(tb testing.TB, pattern string, stage ir.Stage) []string {
	tb.Helper()
	names, err := fs.Glob(os.DirFS(directory(tb)), pattern+extensions[stage])
	require.NoError(tb, err)
	require.NotEmpty(tb, names)
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], extensions[stage])
	}
	return names
}

// Source returns the GLSL of one stage of a probe.
func Source(tb testing.TB, name string, stage ir.Stage) string {
	tb.Helper()
	return string(read(tb, name+extensions[stage], path.Join(path.Dir(name), "default"+extensions[stage])))
}

// Inputs returns the inputs of a probe.
func Inputs(tb testing.TB, name string) *render.Inputs {
	tb.Helper()
	in, err := render.ParseInputs(read(tb, path.Join(path.Dir(name), "inputs.json")))
	require.NoError(tb, err)
	return in
}

// Draw runs a fragment probe, and fails the test unless it gives the expected pixels.
func Draw(tb testing.TB, name string, vertex, fragment render.Stage) *render.Result {
	tb.Helper()
	result, err := render.Draw(Inputs(tb, name), vertex, fragment)
	require.NoError(tb, err, name)
	require.NoError(tb, Compare(tb, name, result), name)
	return result
}

// Dispatch runs a compute probe, and fails the test unless it gives the expected buffer.
func Dispatch(tb testing.TB, name string, compute render.Stage) *render.Result {
	tb.Helper()
	result, err := render.Dispatch(Inputs(tb, name), compute)
	require.NoError(tb, err, name)
	require.NoError(tb, Compare(tb, name, result), name)
	return result
}

// Run compiles every probe of ir.Fragment or ir.Compute in a subtest, and checks its result.
func Run(t *testing.T, stage ir.Stage, compile func(t *testing.T, source string, stage ir.Stage) render.Stage) {
	t.Helper()
	for _, name := range Names(t, stage) {
		t.Run(name, func(t *testing.T) {
			shader := compile(t, Source(t, name, stage), stage)
			if stage == ir.Compute {
				Dispatch(t, name, shader)
			} else {
				Draw(t, name, compile(t, Source(t, name, ir.Vertex), ir.Vertex), shader)
			}
		})
	}
}

// Compare returns how a result differs from the expected one, or nil.
func Compare(tb testing.TB, name string, got *render.Result) error {
	tb.Helper()
	var want struct {
		Tolerance float64
		Pixels    [][4]float64
		Buffer    []uint32
	}
	require.NoError(tb, json.Unmarshal(read(tb, name+".expected.json"), &want))
	buffer := got.Buffer()
	if len(got.Pixels) != len(want.Pixels) || len(buffer) != len(want.Buffer) {
		return fmt.Errorf("got %d pixels and %d words, want %d and %d", len(got.Pixels), len(buffer), len(want.Pixels), len(want.Buffer))
	}
	var wrong []string
	for i, word := range want.Buffer {
		if buffer[i] != word {
			wrong = append(wrong, fmt.Sprintf("word %d is %d, want %d", i, buffer[i], word))
		}
	}
	for i, pixel := range want.Pixels {
		var values [4]float32
		ok := true
		for c, x := range pixel {
			values[c] = arith.Float(got.Pixels[i][c])
			ok = ok && math.Abs(float64(values[c])-x) <= want.Tolerance*max(1, math.Abs(x))
		}
		if !ok {
			wrong = append(wrong, fmt.Sprintf("pixel (%d, %d) is %v, want %v", i%got.Width, i/got.Width, values, pixel))
		}
	}
	if len(wrong) > 0 {
		return fmt.Errorf("%d wrong: %s", len(wrong), strings.Join(wrong[:min(len(wrong), 4)], "; "))
	}
	return nil
}
