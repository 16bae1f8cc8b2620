package tesla_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// The declarations of the tests' shaders. In a fragment shader %x is -1.5, -0.5, 0.5 and 1.5
// across a row, and %i is 0 to 3. In a vertex shader the four corners differ in the same way.
const (
	declarations = `
uniform u: f32x4[4] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
uniform n: i32x4 = 0, 1, 2, 3
texture image: 2d
local list: f32[40]
`
	fragmentHead = "stage fragment\noutput out: f32x4" + declarations + "func main() {\n%x = fsub frag_coord.x, 2.0\n%i = ftoi frag_coord.x\n"
	vertexHead   = "stage vertex\ninput in: f32x4\noutput out: f32x4\noutput position: f32x4" + declarations + "func main() {\n%i = vertex_id\n%j = itof %i\n%x = fsub %j, 1.5\n"
)

func fragment(body string) string { return fragmentHead + strings.ReplaceAll(body, ";", "\n") + "\n}" }

func vertex(body string) string { return vertexHead + strings.ReplaceAll(body, ";", "\n") + "\n}" }

// sharedPasses names the optimiser's optional passes. Without them, the back end's own meet each pattern as it is written.
func sharedPasses() (names []string) {
	for _, p := range opt.Passes {
		if !p.Required {
			names = append(names, p.Name)
		}
	}
	return names
}

func compile(t *testing.T, source string, disable ...string) *compiler.Result {
	t.Helper()
	result, err := compiler.Compile([]byte(source), compiler.Options{Target: "nv50", Disable: disable, Verify: true})
	require.NoError(t, err)
	return result
}

// outputs returns the first output of four pixels or vertices.
func outputs(t *testing.T, shader device.Shader) (values [4][4]float32) {
	t.Helper()
	inputs := &render.Inputs{Width: 4, Height: 2, ColorFormat: "rgba32f", Attributes: map[string]render.Numbers{"in": render.Floats(-3, 5, 7, -9)}}
	result, err := compiler.Run(inputs, shader)
	require.NoError(t, err)
	for lane := range values {
		for k := range 4 {
			if shader.Interface().Outputs[0].Location < 0 {
				values[lane][k] = arith.Float(result.Vertices[lane].Outputs[0][k])
			} else {
				values[lane][k] = arith.Float(result.Pixels[lane][k])
			}
		}
	}
	return values
}

func run(t *testing.T, source string, disable ...string) [4][4]float32 {
	t.Helper()
	shader, err := compile(t, source, disable...).Simulator()
	require.NoError(t, err)
	return outputs(t, shader)
}

func interpret(t *testing.T, source string) [4][4]float32 {
	t.Helper()
	shader, err := compiler.Load([]byte(source), compiler.Options{Target: compiler.Reference})
	require.NoError(t, err)
	return outputs(t, shader)
}

func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || arith.IsNaN(arith.Bits(a)) && arith.IsNaN(arith.Bits(b))
}

// requireValue checks the first lane against a value worked out by hand, and all
// lanes against the interpreter, with and without the shared optimiser.
func requireValue(t *testing.T, source string, want ...float32) {
	t.Helper()
	reference := interpret(t, source)
	for _, disable := range [][]string{nil, sharedPasses()} {
		got := run(t, source, disable...)
		listing := compile(t, source, disable...).Listing().Text
		require.True(t, slices.EqualFunc(want, got[0][:len(want)], sameBits), "want %v, got %v from\n%.3000s", want, got[0], listing)
		for lane := range got {
			require.True(t, slices.EqualFunc(reference[lane][:len(want)], got[lane][:len(want)], sameBits), "want %v, got %v from\n%.3000s", reference, got, listing)
		}
	}
}
