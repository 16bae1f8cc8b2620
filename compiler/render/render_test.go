package render_test

import (
	"encoding/json"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
)

func load(tb testing.TB, source string) device.Shader {
	tb.Helper()
	m, err := ir.Parse(source)
	require.NoError(tb, err)
	shader, err := interp.New(m)
	require.NoError(tb, err)
	return shader
}

func run(t *testing.T, inputs string, sources ...string) (*render.Result, error) {
	t.Helper()
	in, err := render.ParseInputs([]byte(inputs))
	if err != nil {
		return nil, err
	}
	var shaders []device.Shader
	for _, source := range sources {
		shaders = append(shaders, load(t, source))
	}
	return render.Run(in, shaders...)
}

// field runs shaders and returns one field of the result's JSON.
func field(t *testing.T, name, inputs string, sources ...string) string {
	t.Helper()
	result, err := run(t, inputs, sources...)
	require.NoError(t, err)
	text, err := json.Marshal(result)
	require.NoError(t, err)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(text, &fields))
	return string(fields[name])
}

const showUV = "input uv: f32x2\noutput color: f32x4\nfunc main() { color = uv, inf, 1 }"

func TestAFragmentShaderAlone(t *testing.T) {
	assert.JSONEq(t, "[[0.25,0.5,null,1],[0.75,0.5,null,1]]", field(t, "pixels", `{"width": 2, "height": 1, "colorFormat": "rgba32f"}`, showUV))
	assert.JSONEq(t, "[[0.2509804,0,1,1]]", field(t, "pixels", `{"width": 1, "height": 1, "attributes": {"uv": [0.25, -3]}}`, showUV))

	result, err := run(t, `{"width": 1, "height": 2}`, showUV)
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{128, 191, 255, 255}, result.Image().At(0, 0), "the top row comes first")
}

func TestAVertexShaderAlone(t *testing.T) {
	assert.JSONEq(t, `[{"id":[0],"position":[-1,-1,0,1]},{"id":[1],"position":[1,-1,0,1]},{"id":[2],"position":[-1,1,0,1]},{"id":[3],"position":[1,1,0,1]}]`,
		field(t, "vertices", "{}", "stage vertex\ninput normal: f32x3\ninput inPos: f32x4\noutput position: f32x4\noutput id: i32\nfunc main() { position, id = inPos, vertex_id }"))
}

func TestStagesLinkByLocationOrElseByName(t *testing.T) {
	const vertex = `stage vertex
		input p: f32x4
		output position: f32x4
		output a: f32 location=1
		output b: f32 clamped
		func main() { position, a, b = p, 5, 7 }`
	assert.JSONEq(t, "[[5,1,0,1]]", field(t, "pixels", `{"width": 1, "height": 1, "colorFormat": "rgba32f"}`, vertex,
		"input b: f32\ninput other: f32 location=1\ninput unfed: f32x4\noutput color: f32x4\nfunc main() { color = other, b, unfed.zw }"))
	_, err := run(t, "{}", vertex, "input b: i32\nfunc main() {}")
	assert.ErrorContains(t, err, "the vertex shader writes b as f32, but the fragment shader reads i32")
}

func TestEveryPixelOfASkewedQuadIsShadedOnce(t *testing.T) {
	for _, corners := range []string{"[[-1,-1],[1,-1],[-1,1],[1,1]]", "[[-3,-1.5],[1.1,-2],[-1.3,4],[2,1.7]]", "[[1,-1],[-1,-1],[1,1],[-1,1]]"} {
		assert.JSONEq(t, "[225]", field(t, "buffer", `{"width": 15, "height": 15, "attributes": {"p": `+corners+`}}`,
			"stage vertex\ninput p: f32x2\noutput position: f32x4\nfunc main() { position = p, 0, 1 }",
			"storage Data { count: i32 }\nfunc main() { atomic.add count, 1 }"))
	}
}

func TestAFloorThatReachesBehindTheEye(t *testing.T) {
	// The floor is y = -1, and w is the distance, so a pixel at height -h sees the distance 1 / h.
	result, err := run(t, `{"width": 1, "height": 4, "colorFormat": "rgba32f", "attributes": {"p": [[-9,-1,0,-4], [9,-1,0,-4], [-9,-1,0,64], [9,-1,0,64]]}}`,
		"stage vertex\ninput p: f32x4\noutput position: f32x4\noutput far: f32\nfunc main() { position, far = p, p.w }",
		"input far: f32\noutput color: f32\nfunc main() { color = far }")
	require.NoError(t, err)
	for y, want := range []float32{4.0 / 3, 4, 0, 0} {
		assert.InDelta(t, want, arith.Float(result.Pixels[y][0]), 1e-5, "row %d", y)
	}
}

func TestBindFillsEveryKindOfMember(t *testing.T) {
	in, err := render.ParseInputs([]byte("\ufeff" + `{"width": 6, "height": 4, "groups": [3, 2], "buffers": {"Data": [1, -1, 0.5, "0x10"]},
		"uniforms": {"list": [1, 2], "list[2]": 3, "on": 7, "Block.turn": [[1, 2], [3, 4]], "bits": "0x7f800000", "absent": 1}}`))
	require.NoError(t, err)
	shader := load(t, `
		texture lines: 1d array
		uniform list: i32[3] stride=4
		uniform on: bool offset=12
		uniform bits: f32
		uniform first: i32 = 9
		uniform iResolution: i32x2
		uniform flip: f32x2 y_flip
		uniform bytes: i32 buffer_size of=2
		uniform viewport: f32x4 viewport of=256
		uniform size: i32x4 texture_size
		uniform groups: i32x3 workgroup_count
		block Block {
			turn: i32x2x2 row_major
			model: i32x2x2
		}
		storage Data { words: i32[] }
		func main() {}`)
	b, err := in.Bind(shader.Interface(), nil)
	require.NoError(t, err)
	f := arith.Bits
	assert.Equal(t, [][]uint32{
		{1, 2, 3, 1, arith.Infinity, 9, 6, 4, f(1), 0, 16, 0, f(768), f(512), f(0.5), f(0.5), 8, 1, 1, 1, 3, 2, 1, 0},
		{1, 3, 0, 0, 2, 4, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},
		{1, 0xffffffff, f(0.5), 16},
	}, b.Buffers)

	b, err = in.Bind(shader.Interface(), &device.Bindings{Buffers: [][]uint32{{42}}})
	require.NoError(t, err)
	assert.Equal(t, []uint32{42}, b.Buffers[0], "ready-made words stay")
}

const usesEverything = `input uv: f32x2
	output color: f32x4
	uniform u: f32x4[2]
	storage Data { d: i32[] }
	texture tex0: 2d
	texture tex1: cube array
	func main() {
		color = texture tex0(uv) bias=u[1].x
		%r = texture tex1(uv, 1) layer=u[0].y
		d[1] = ftoi %r
	}`

func TestFaultyInputs(t *testing.T) {
	for inputs, want := range map[string]string{
		"{\n  \"width\": 8,\n}":        "3:1: invalid character '}'",
		"{\n \"widht\": 8}":            `2:2: unknown field "widht"`,
		`{"width": "8"}`:               `1:13: "width" cannot be this string`,
		`{"uniforms": {"u": ["one"]}}`: `1:21: "one" is not a number`,
		`{"width": 8`:                  "the inputs end too early",
		`{} {}`:                        "1:4: text follows the inputs",
		`{"width": 99999}`:             "from 1 to 2048",
		`{"groups": [999, 999]}`:       "a product of at most 65536",
		`{"colorFormat": "rgb"}`:       "must be one of rgba8, rgba32f",
		`{"attributes": {"uv": [1]}}`:  "attribute uv needs 2 numbers, or 8",

		`{"textures": {"tex0": {"wrap": "edge"}}}`:                                                              `wrap of texture tex0 is "edge"`,
		`{"textures": {"tex0": {"levels": [{"width": 2, "rgba": [1]}]}}}`:                                       "level 0 of texture tex0 needs 8 numbers in rgba, not 1",
		`{"textures": {"tex1": {"levels": [{"width": 1, "depth": 1, "rgba": [1,1,1,1]}]}}}`:                     "six square faces",
		`{"textures": {"0": {"levels": [{"width":1,"rgba":[1,1,1,1]}, {"width":2,"rgba":[1,1,1,1,1,1,1,1]}]}}}`: "level 1 of texture tex0 must be 1 x 1 x 1",
	} {
		_, err := run(t, inputs, usesEverything)
		assert.ErrorAs(t, err, new(diag.List), inputs)
		assert.ErrorContains(t, err, want, inputs)
	}
}

func TestAProbeFailsOnOtherPixels(t *testing.T) {
	result, err := render.Run(probetest.Inputs(t, "01-constant"), load(t, showUV))
	require.NoError(t, err)
	assert.ErrorContains(t, probetest.Compare(t, "01-constant", result), "64 wrong")
}

func TestTheManualsExampleIsValid(t *testing.T) {
	manual, err := os.ReadFile("../../docs/running.md")
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(manual), "```json")
	example, _, _ = strings.Cut(example, "```")
	result, err := run(t, example, "texture albedo: 2d\noutput color: f32x4\nfunc main() { color = texture albedo(0, 0) }")
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{128, 0, 128, 255}, result.Image().At(63, 63))
}

func FuzzInputs(f *testing.F) {
	f.Add(`{"width": 3, "clear": [1, 2, 3, 4], "uniforms": {"u[1]": [true, "inf"]}, "attributes": {"uv": [1, 2]}, "groups": [1], "buffers": {"0": [1, 2]},
		"textures": {"tex0": {"filter": "linear", "wrap": "border", "border": [1], "levels": [{"width": 1, "height": 1, "depth": 1, "rgba": [1, 2, 3, 4]}]}}}`)
	shader := load(f, usesEverything)
	f.Fuzz(func(t *testing.T, text string) {
		in, err := render.ParseInputs([]byte(text))
		if err == nil {
			in.Width, in.Height = min(in.Width, 4), min(in.Height, 4)
			_, err = render.Run(in, shader)
		}
		if err != nil {
			require.ErrorAs(t, err, new(diag.List))
		}
	})
}
