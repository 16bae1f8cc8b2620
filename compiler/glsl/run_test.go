package glsl_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// TestSelfChecks runs shaders that report the line of a check that failed, on
// the interpreter and on every chip.
func TestSelfChecks(t *testing.T) {
	targets := []string{compiler.Reference}
	for _, chip := range compiler.Targets() {
		targets = append(targets, chip.Name)
	}
	for _, f := range readFiles(t, "testdata/run/*") {
		require.NoError(t, ir.Verify(compile(t, f.text)), f.path)
		for i, target := range targets {
			if f.stage == ir.Compute && i > 0 && !compiler.Targets()[i-1].Compute {
				continue
			}
			t.Run(filepath.Base(f.path)+"/"+target, func(t *testing.T) {
				shader, err := compiler.Load([]byte(f.text), compiler.Options{Name: f.path, Target: target, ColorFormat: "rgba32f"})
				require.NoError(t, err)
				const dataWords = (112 + 4*32) / 4
				in := &render.Inputs{Width: 2, Height: 2, ColorFormat: "rgba32f", Groups: []int{1}, Buffers: map[string]render.Numbers{"0": make(render.Numbers, dataWords)}}
				result, err := render.Run(in, shader)
				require.NoError(t, err)
				if f.stage == ir.Compute {
					assert.Equal(t, []uint32{0, 5}, result.Buffers[0][:2], "the line that failed, and the total")
				} else {
					assert.Equal(t, [4]float32{0, 0, 0, 1}, floats(result.Pixels[0]), "red is the line that failed")
				}
			})
		}
	}
}

func floats(pixel [4]uint32) (color [4]float32) {
	for i, bits := range pixel {
		color[i] = math.Float32frombits(bits)
	}
	return color
}

func compile(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := glsl.Compile(source, glsl.Options{})
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	return m
}

// draw returns the colours of a 2 x 2 window.
func draw(t *testing.T, source string, in render.Inputs) (colors [4][4]float32) {
	t.Helper()
	shader, err := interp.New(compile(t, source))
	require.NoError(t, err)
	shader.Undefined = 0x7fc00000
	in.Width, in.Height, in.ColorFormat = 2, 2, "rgba32f"
	result, err := render.Run(&in, shader)
	require.NoError(t, err)
	for i := range colors {
		colors[i] = floats(result.Pixels[i])
	}
	return colors
}

func TestShadertoy(t *testing.T) {
	colors := draw(t, `
		float late = iTime + 1.;
		void mainImage(out vec4 o, in vec2 p) {
			float sum; // WebGL starts it at zero
			for (int i; i < 3; i++) sum += late;
			o.xyz += vec3(p / iResolution.xy, sum + iMouse.x);
		}`, render.Inputs{Uniforms: map[string]render.Numbers{
		"iResolution": render.Floats(2, 2, 1), "iTime": render.Floats(2), "iMouse": render.Floats(100, 0, 0, 0),
	}})
	assert.Equal(t, [4]float32{0.75, 0.25, 109, 0}, colors[1])
}

func TestShadertoyChannelsTakeTheirShapeFromUse(t *testing.T) {
	const source = `vec4 volume(sampler3D s) { return texture(s, iDate.xyz); }
		void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p) + texture(iChannel1, p.xyx) + volume(iChannel2); }`
	for _, version := range []string{"", "#version 300 es\n"} {
		m := compile(t, version+source)
		require.Len(t, m.Textures, 3)
		assert.Equal(t, []ir.Dim{ir.Dim2D, ir.DimCube, ir.Dim3D}, []ir.Dim{m.Textures[0].Dim, m.Textures[1].Dim, m.Textures[2].Dim})
	}
}

func TestDiscardEndsALoop(t *testing.T) {
	colors := draw(t, `#version 130
		void stop(int i) { if (i > 3) discard; }
		void main() {
			int i = 0;
			while (gl_FragCoord.x > 1.0) stop(i++);
			gl_FragColor = vec4(1.0);
		}`, render.Inputs{})
	assert.Equal(t, [4][4]float32{{1, 1, 1, 1}, {}, {1, 1, 1, 1}, {}}, colors)
}

func TestBlocksAreReadWhereTheyAreLaidOut(t *testing.T) {
	count := func(n int) (numbers render.Numbers) {
		for i := range n {
			numbers = append(numbers, render.Floats(float64(i))...)
		}
		return numbers
	}
	colors := draw(t, `#version 330
		struct S { float f; vec2 v[2]; };
		layout(std140) uniform Block { layout(row_major) mat3x2 rows[2]; mat2x3 columns[2]; S s[2]; } block;
		uniform int one = 1;
		out vec4 color;
		void main() { color = vec4(block.rows[one][one + 1].y, block.columns[one][one].z, block.s[one].v[one]); }`,
		render.Inputs{Uniforms: map[string]render.Numbers{"rows": count(12), "columns": count(12), "s[1].v": count(4)}})
	assert.Equal(t, [4]float32{11, 11, 2, 3}, colors[0])
}
