package compiler_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

var onReference = compiler.Options{Target: compiler.Reference}

const drawingTest = `Text before the first section is a comment.
[require]
GLSL >= 1.30
SIZE 20 20

[vertex shader]
in vec4 piglit_vertex;
in vec2 extra;
out vec2 uv;
void main() {
	gl_Position = gl_ModelViewProjectionMatrix * piglit_vertex;
	uv = gl_Position.xy * 0.5 + 0.5 + extra;
}

[fragment shader]
uniform sampler2D tex;
uniform int mode;
uniform struct { mat2x3 m[2]; } s;
in vec2 uv;
void main() {
	gl_FragColor = mode == 0 ? texture(tex, uv) : vec4(s.m[1][1], 1.0);
}

[vertex data]
piglit_vertex/float/2 extra/float/vec2
-1 -1  0.5 0
 1 -1  0.5 0
 1  1  0.5 0
-1  1  0.5 0

[test]
clear color 0.0 0.0 0.5 1.0
clear
texture rgbw 3 (8, 8)
uniform int tex 3;
draw rect -1 -1 2 1   # the lower half
probe rgba 0 0 1 0 0 1
relative probe rgb (1.0, 0.4) (0, 1, 0)
probe rect rgba (0, 10, 20, 10) (0, 0, 0.5, 1)
draw arrays GL_TRIANGLE_FAN 0 4
probe rgb 0 19 1 1 1
uniform int mode 1
uniform mat2x3 s.m[1] 0 0 0 0.25 0x3f000000 inf
ortho
draw rect 0 0 20 20
probe all rgb 0.25 0.5 1.0
`

const computeTest = `[require]
GLSL >= 4.30
[compute shader]
layout(local_size_x = 2) in;
layout(binding = 1) buffer Data { int d[]; };
void main() { d[gl_GlobalInvocationID.x] += d.length(); }
[test]
ssbo 1 20
ssbo 1 subdata int 4 10
compute 2 1 1
probe ssbo int 1 0 == 5 15 5 5 0
`

func TestShaderTestsPass(t *testing.T) {
	untidy := "\ufeff" + strings.NewReplacer("\n", "\r\n\r\n", "# the", "\t# é").Replace(strings.TrimSpace(drawingTest[strings.Index(drawingTest, "["):]))
	for _, source := range []string{drawingTest, untidy, computeTest} {
		assert.NoError(t, compiler.RunTest([]byte(source), onReference))
	}
}

func TestShaderTestsFailAtTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{"probe rgba 0 0 1 0 0 1", "probe rgba 0 0 1 0 0 0.98", "37:1: pixel (0, 0) is [1 0 0 1], but the probe expects [1 0 0 0.98]"},
		{"draw rect 0 0 20 20", "draw rect 0 0 20 19", "46:1: pixel (0, 19)"},
		{"probe rgb 0 19", "probe rgb 0 20", "41:1: the probe reads no pixels, or some outside"},
		{"ortho", "fb tex 2d 0", `44:1: the command "fb tex 2d 0" is not supported`},
		{"draw rect 0 0 20 20", "draw rect 0 0", "45:1: expected: draw rect X Y W H"},
		{"FAN 0 4", "FAN 1 4", "40:1: there are only 4 vertices"},
		{"texture(tex, uv)", "texture(tex, vu)", "21:"},
		{"[vertex data]", "[geometry shader]", "24:1: the section [geometry shader] is not supported"},
		{"[test]", "[tests]", `31:1: unknown section [tests]; did you mean "test"?`},
		{"== 5 15", "== 5 16", "11:1: value 2 is 15, but the probe expects 16"},
	} {
		source := drawingTest
		if !strings.Contains(source, c[0]) {
			source = computeTest
		}
		err := compiler.RunTest([]byte(strings.Replace(source, c[0], c[1], 1)), onReference)
		assert.ErrorAs(t, err, new(diag.List), c[1])
		assert.ErrorContains(t, err, c[2])
	}
}

func TestOneOddPixelFailsAProbeOfAll(t *testing.T) {
	err := compiler.RunTest([]byte(`[vertex shader passthrough]
[fragment shader]
void main() { gl_FragColor = vec4(gl_FragCoord.xy == vec2(200.5, 100.5)); }
[test]
draw rect -1 -1 2 2
probe all rgb 0 0 0`), onReference)
	assert.ErrorContains(t, err, "6:1: pixel (200, 100)")
}

func TestCompilingOneStageOfAShaderTest(t *testing.T) {
	_, err := compiler.Parse([]byte(drawingTest), compiler.Options{})
	assert.ErrorContains(t, err, "choose the stage vertex or fragment")
	m, err := compiler.Parse([]byte(drawingTest), compiler.Options{Stage: "vertex"})
	require.NoError(t, err)
	assert.Equal(t, ir.Vertex, m.Stage)
	m, err = compiler.Parse([]byte(computeTest), compiler.Options{})
	require.NoError(t, err)
	assert.Equal(t, ir.Compute, m.Stage)
}

func TestSPIRVCorpusOnEveryTarget(t *testing.T) {
	files := readShaders(t, filepath.Join(testenv.Data(t, "corpus", "spirv"), "*", "*"))
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			for _, file := range files {
				if _, err := compiler.Compile(file.source, compiler.Options{Target: chip.Name, Verify: true}); err != nil {
					assert.Regexp(t, "storage images|subpass inputs|multisampled textures|^.*(r600|r700|nv50) has no (compute|cube array)", err.Error(), file.name)
				}
			}
		})
	}
}

func FuzzShaderTest(f *testing.F) {
	f.Add(drawingTest)
	f.Add(computeTest)
	f.Fuzz(func(t *testing.T, source string) {
		if err := compiler.RunTest([]byte(source), onReference); err != nil {
			require.ErrorAs(t, err, new(diag.List))
		}
	})
}
