package compiler_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
)

// Damaged machine code and inputs must get a message or a result, never a panic.

func assertNoBug(t *testing.T, err error, about ...any) {
	t.Helper()
	if err != nil {
		assert.ErrorAs(t, err, new(diag.List), about...)
	}
}

func disassemble(t *testing.T, data []byte, o compiler.Options) {
	result, err := compiler.Disassemble(data, o)
	if assertNoBug(t, err, o.Target); err == nil {
		assert.NotPanics(t, func() {
			result.Listing()
			result.Program.Check()
		}, "%s: %x", o.Target, result.Code)
	}
}

// damageNumber replaces one of a text's numbers.
func damageNumber(random *rand.Rand, pattern *regexp.Regexp, text []byte, values []string) []byte {
	found := pattern.FindAllSubmatchIndex(text, -1)
	at := found[random.IntN(len(found))]
	return slices.Concat(text[:at[2]], []byte(values[random.IntN(len(values))]), text[at[3]:])
}

var jsonNumber = regexp.MustCompile(`(?:": ?|\n +)(-?[\d.]+)`)

func TestDamagedCodeIsNeverTakenForABug(t *testing.T) {
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			results, random := sampleResults(t, chip), rand.New(rand.NewPCG(3, 4))
			for range *editCount {
				result := results[random.IntN(len(results))]
				code := slices.Clone(result.Code)
				for range 1 + random.IntN(3) {
					code[random.IntN(len(code))] ^= byte(1 + random.IntN(255))
				}
				if random.IntN(8) == 0 {
					code = code[:random.IntN(len(code))&^3]
				}
				disassemble(t, code, compiler.Options{Target: chip.Name, Name: "a.bin", Stage: ir.StageNames[random.IntN(len(ir.StageNames))]})

				damaged := *result
				if random.IntN(2) == 0 {
					damaged.Code = code
				}
				document, err := damaged.JSON()
				require.NoError(t, err)
				disassemble(t, damageNumber(random, jsonNumber, document, append(oddValues, "2000000000")), compiler.Options{Target: chip.Name})
			}
		})
	}
}

func FuzzDisassemble(f *testing.F) {
	chips := compiler.Targets()
	for i, chip := range chips {
		result := sampleResults(f, chip)[0]
		document, err := result.JSON()
		require.NoError(f, err)
		f.Add(uint8(i), result.Code)
		f.Add(uint8(i), document)
	}
	f.Fuzz(func(t *testing.T, chip uint8, data []byte) {
		disassemble(t, data, compiler.Options{Target: chips[int(chip)%len(chips)].Name})
	})
}

const sampleInputs = `{"width": 2, "height": 2, "clear": [0, 0, 0, 1], "groups": [1, 1, 1],
"uniforms": {"u": [[1, 2], [3, 4]], "n": 1}, "attributes": {"uv": [0.5, 0.25]}, "buffers": {"0": [1, 2, 3]},
"textures": {
 "flat_": {"filter": "linear", "mipFilter": "linear", "levels": [{"width": 2, "height": 1, "rgba": [1, 1, 1, 1, 0, 0, 0, 0]}, {"width": 1, "height": 1, "depth": 1, "rgba": [1, 1, 1, 1]}]},
 "layers": {"wrap": "repeat", "border": [1, 1, 1, 1], "levels": [{"width": 1, "height": 1, "depth": 2, "rgba": [1, 1, 1, 1, 0, 0, 0, 0]}]}}}`

func inputReaders(tb testing.TB) (shaders []device.Shader) {
	for stage, source := range map[string]string{
		"fragment": `#version 330
uniform vec2 u[2]; uniform int n; uniform sampler2D flat_; uniform sampler2DArray layers; uniform samplerCube cube;
in vec2 uv; out vec4 color;
void main() { color = texture(flat_, uv * u[n], u[0].x) + texture(layers, vec3(u[1], n)) + texelFetch(flat_, ivec2(n), n) + texture(cube, u[0].xyx); }`,
		"compute": probetest.Source(tb, "79-compute-load-store", ir.Compute),
	} {
		shader, err := compiler.Load([]byte(source), compiler.Options{Target: compiler.Reference, Stage: stage})
		require.NoError(tb, err)
		shaders = append(shaders, shader)
	}
	return shaders
}

// runWith returns how many of the shaders ran.
func runWith(t *testing.T, text []byte, shaders []device.Shader) (ran int) {
	inputs, err := render.ParseInputs(text)
	if assertNoBug(t, err, "%s", text); err != nil || inputs.Width*inputs.Height > 1<<10 || slices.ContainsFunc(inputs.Groups, func(n int) bool { return n > 8 && n < 1<<16 }) {
		return 0 // large runs are only slow
	}
	for _, shader := range shaders {
		result, err := compiler.Run(inputs, shader)
		if assertNoBug(t, err, "%s", text); err == nil {
			_, err = json.Marshal(result)
			assert.NoError(t, err)
			ran++
		}
	}
	return ran
}

func TestDamagedInputsAreNeverTakenForABug(t *testing.T) {
	shaders, random, number := inputReaders(t), rand.New(rand.NewPCG(5, 6)), regexp.MustCompile(`[ \[](-?[\d.]+)`)
	require.Equal(t, len(shaders), runWith(t, []byte(sampleInputs), shaders))
	values := append([]string{"0.5", "1e30", "4294967296", "9223372036854775807", `"nan"`, `"-inf"`, `"0xffffffff"`, "null", "true", "[]", "{}"}, oddValues...)
	for range 4 * *editCount {
		text := []byte(sampleInputs)
		for range 1 + random.IntN(2) {
			text = damageNumber(random, number, text, values)
		}
		runWith(t, text, shaders)
	}
}

func FuzzInputs(f *testing.F) {
	shaders := inputReaders(f)
	f.Add([]byte(sampleInputs))
	f.Add([]byte(`{"textures": {"cube": null, "flat_": {"levels": []}}, "uniforms": {"u[1]": null}}`))
	f.Fuzz(func(t *testing.T, text []byte) { runWith(t, text, shaders) })
}
