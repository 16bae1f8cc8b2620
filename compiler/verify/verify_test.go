package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
)

const declarations = `#version 330
uniform vec4 u; uniform int n; uniform float list[4]; uniform sampler2D image;
in vec4 v; out vec4 color;
`

func source(body string) []byte { return []byte(declarations + "void main() {" + body + "}") }

// against verifies one shader as if a compiler had made the other of it.
func against(t *testing.T, stage, original, compiled string) error {
	t.Helper()
	m, err := compiler.Parse(source(original), compiler.Options{Stage: stage})
	require.NoError(t, err)
	other, err := compiler.Parse(source(compiled), compiler.Options{Stage: stage})
	require.NoError(t, err)
	shader, err := interp.New(other)
	require.NoError(t, err)
	return verify.Against(m, shader, verify.Precision{ColorFormat: "rgba32f"})
}

func TestWrongCodeIsAMismatch(t *testing.T) {
	for name, pair := range map[string][2]string{
		"slightly off":         {"color = v * u;", "color = v * u * 1.002;"},
		"a swizzle":            {"color = texture(image, v.xy);", "color = texture(image, v.yx);"},
		"one arm":              {"color = n > 1 ? v : u;", "color = n > 1 ? v : u.yxzw;"},
		"a lost discard":       {"if (v.x < 0.3) discard; color = v;", "color = v;"},
		"beside noisy pixels":  {"color = v.x < 0.4 ? fract(v * 1e7) : v;", "color = v.x < 0.4 ? fract(v * 1e7) : u;"},
		"with an unset output": {"color.xyz = v.xyz;", "color.xyz = v.xzy;"},
		"only at zero":         {"color = pow(abs(u), abs(u) + 1.0);", "vec4 l = log2(abs(u)); color = exp2(abs(u) * l + l);"},
		"not finite":           {"color = v;", "color = v / (u - u);"},
	} {
		var mismatch *verify.Mismatch
		if assert.ErrorAs(t, against(t, "fragment", pair[0], pair[1]), &mismatch, name) {
			assert.NotNil(t, mismatch.Inputs)
		}
	}
	assert.ErrorContains(t, against(t, "vertex", "gl_Position = v; color = u;", "gl_Position = v; color = u.wzyx;"), "vertex 0: color.x is")
}

func TestWhatGLSLLeavesOpenIsNoMismatch(t *testing.T) {
	for name, pair := range map[string][2]string{
		"another order":      {"color = floor((v + u) * 10.0 - u * 10.0);", "color = floor(v * 10.0);"},
		"outside the domain": {"color = clamp(sqrt(v), 0.0, 1.0);", "color = clamp(sqrt(abs(v)), 0.0, 1.0);"},
		"an unset output":    {"color.xy = v.xy;", "color = v;"},
		"past an array":      {"color = vec4(list[n]);", "color = vec4(list[n & 3]);"},
	} {
		assert.NoError(t, against(t, "fragment", pair[0], pair[1]), name)
	}
}

func TestAShaderThatShowsNothingIsUnverified(t *testing.T) {
	for name, body := range map[string]string{
		"noise":     "color = fract(sin(v * 1000.0) * 43758.5453);",
		"discarded": "color = v; discard;",
		"not set":   "vec4 x; color = x + v;",
		"infinite":  "color = v / (u - u);",
	} {
		assert.ErrorIs(t, against(t, "fragment", body, body), verify.ErrUnverified, name)
	}
}

func TestShaderPassesOnErrorsOfTheInput(t *testing.T) {
	assert.ErrorAs(t, verify.Shader(source("color = nothing;"), compiler.Options{Target: "nv50", Stage: "fragment"}), new(diag.List))
}

func TestEveryStageAndFormatOnEveryTarget(t *testing.T) {
	const compute = `#version 430
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Data { vec2 scale; int counts[8]; float values[]; };
void main() { uint i = gl_LocalInvocationID.x; values[i] = sqrt(abs(values[i + 8u])) * scale.x; counts[i] *= 3; }`
	for _, chip := range compiler.Targets() {
		assert.NoError(t, verify.Shader(source("gl_Position = v * u + 1.0; color = v;"), compiler.Options{Target: chip.Name, Stage: "vertex"}), chip.Name)
		for _, format := range []string{"rgba8", "rgba32f"} {
			o := compiler.Options{Target: chip.Name, Stage: "fragment", ColorFormat: format}
			assert.NoError(t, verify.Shader(source("color = fract(texture(image, v.xy) * 3.0) * u + dFdx(v * v);"), o), chip.Name)
		}
		if chip.Compute {
			assert.NoError(t, verify.Shader([]byte(compute), compiler.Options{Target: chip.Name, Stage: "compute"}), chip.Name)
		}
	}
}
