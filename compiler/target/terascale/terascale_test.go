package terascale_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
)

var chips = []string{"r600", "r700", "evergreen", "cayman"}

// TestPacking schedules allocated code. A name is the target, any passes to turn off, a colon and the point.
func TestPacking(t *testing.T) {
	golden.Run(t, "testdata/pack.txtar", func(t *testing.T, name, code string) string {
		setup, _, _ := strings.Cut(name, ":")
		words := strings.Fields(setup)
		source := "machine 1 " + words[0] + " allocated\nstage fragment\noutput color: f32x4\nframe 32\ncode\n" + code
		result, err := compiler.Compile([]byte(source), compiler.Options{Target: words[0], Disable: words[1:], Verify: true, Keep: []string{"scheduled"}})
		if err != nil {
			require.ErrorAs(t, err, new(diag.List))
			return err.Error()
		}
		return result.Texts["scheduled"].Text
	})
}

func repeat(count int, line func(i int) string) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = line(i)
	}
	return strings.Join(lines, "\n")
}

const prologue = `#version 400
uniform vec4 u[200];
uniform int n;
uniform sampler2D image, images[3];
uniform isampler2D counts;
uniform samplerCube cube;
uniform samplerCubeShadow cubeShadow;
uniform sampler1DArrayShadow rowShadow;
uniform sampler2DArray layers;
in vec4 v;
flat in int k;
out vec4 color;
void main() {
`

// Each shader must agree with the interpreter on every chip that can run it, and show its technique on one.
func TestTechniques(t *testing.T) {
	for name, c := range map[string]struct {
		body, chip, shows string
		regs              int
		lateOnly          bool
	}{
		"a long clause is split": {
			body: "color = v;\n" + repeat(40, func(i int) string { return fmt.Sprintf("color = fract(color.yzwx * 0.%d3 + 0.1);", i%7+1) }),
			chip: "r700", shows: `(?s)ALU 1[12]\d .*ALU \d+ `,
		},
		"the address register is loaded again in each clause": {
			body: "float a[9];\nfor (int i = 0; i < 9; i++) a[i] = u[i].x;\nint i = k & 7;\na[i] = v.x;\na[i + 1] = texture(image, vec2(a[i / 2])).x;\ncolor = vec4(a[i], a[3], a[8], 0);",
			chip: "evergreen", shows: `(?s)MOVA_INT.*SAMPLE.*MOVA_INT`,
		},
		"four constant sets": {body: "color = u[0] * v + u[50] + u[100] * u[150];", chip: "evergreen", shows: `ALU_EXT`},
		"a branch with three constant sets pushes apart": {
			body: "color = u[0] * v + u[50];\nif (color.x > u[100].x) color = texture(image, v.xy);", chip: "evergreen", shows: `(?s) PUSH @.*ALU_EXT`,
		},
		"a kill ends its clause": {
			body: "if (v.x < -0.9) discard;\ncolor = v;\nif (v.y > 0.5) color = texture(image, v.xy);", chip: "evergreen", shows: `KILLGT`,
		},
		"a loop leaves from its clause": {
			body: "color = v;\nfor (int i = 0; i < (k & 3); i++) color = color.yzwx * 0.5 + 0.25;", chip: "r600", shows: `ALU_BREAK`,
		},
		"nested ifs pop together": {
			body: "color = texture(image, v.zw);\nif (color.x > 0.4) { color += texture(image, v.xy); if (color.y > 0.3) color = textureLod(image, v.zw, 0.0) * 3.0; }",
			chip: "cayman", shows: `ALU_POP2_AFTER`,
		},
		"an else follows from its clause": {
			body: "if (v.x > 0.0) color = textureLod(image, v.xy, 1.0) * 3.0; else color = v * u[0];", chip: "r700", shows: `ALU_ELSE_AFTER`,
		},
		"a write to an array is predicated": {
			body: "float a[12];\nfor (int i = 0; i < 12; i++) a[i] = u[i].x;\nif (v.x > 0.0) a[k & 7] = v.y;\ncolor = vec4(a[n & 7], a[k & 3], 0, 0);",
			chip: "evergreen", shows: `^[^@]*@[^@]*EXPORT_DONE`,
		},
		"spills go to scratch": {
			body: repeat(8, func(i int) string { return fmt.Sprintf("vec4 a%d = v * u[%d];", i, i) }) +
				"\nfor (int i = 0; i < (k & 3); i++) {\n" + repeat(8, func(i int) string { return fmt.Sprintf("a%d = a%d * 0.5 + a%d.yzwx * 0.25;", i, i, (i+1)%8) }) +
				"}\ncolor = a0 + a1 + a2 + a3 + a4 + a5 + a6 + a7;",
			regs: 4, chip: "evergreen", shows: `(?s)MEM_SCRATCH.*WAIT_ACK.*READ_SCRATCH`,
		},
		"cube gradients":           {body: "color = textureGrad(cube, v.xyz, u[0].xyz * 0.1, u[1].xyz * 0.1);", chip: "r600", shows: `(?s)CUBE.*SAMPLE_G`},
		"a biased cube shadow":     {body: "color = vec4(texture(cubeShadow, v, 1.0));", chip: "evergreen", shows: `SAMPLE_C_G`},
		"an array shadow by level": {body: "color = vec4(textureLod(rowShadow, v.xyz, 1.0));", chip: "evergreen", shows: `SAMPLE_C_G`},
		"an array layer":           {body: "color = texture(layers, v.xyz * 2.0);", chip: "cayman", shows: `(?s)RNDNE.*CT:NNUN`},
		"an indexed sampler":       {body: "color = texture(images[n & 1], v.xy);", chip: "evergreen", shows: `SET_CF_IDX0`},
		"gathers": {
			body: "color = textureGatherOffset(image, v.xy, ivec2(k & 1, 1), 2) + vec4(textureGather(counts, v.zw));", lateOnly: true, chip: "evergreen", shows: `GATHER4_O`,
		},
	} {
		for _, chip := range chips {
			t.Run(name+"/"+chip, func(t *testing.T) {
				source := []byte(prologue + c.body + "\n}\n")
				o := compiler.Options{Target: chip, Stage: "fragment", Regs: c.regs, Verify: true}
				result, err := compiler.Compile(source, o)
				if c.lateOnly && (chip == "r600" || chip == "r700") {
					require.ErrorContains(t, err, chip+" has no textureGather")
					return
				}
				require.NoError(t, err)
				assert.NoError(t, verify.Shader(source, o))
				if chip == c.chip {
					assert.Regexp(t, c.shows, result.Listing().Text)
				}
			})
		}
	}
}

func TestAnEmptySlotSaysWhy(t *testing.T) {
	source := prologue + "color = v * vec4(1.1, 1.2, 1.3, 1.4) + vec4(2.1, 2.2, 2.3, 2.4);\n}\n"
	result, err := compiler.Compile([]byte(source), compiler.Options{Target: "r700", Stage: "fragment", Explain: true})
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(result.Grid.Rows), "MULADD_IEEE of line 14 would need a fifth literal")
}

func TestALayerFarBeyondACubeArrayKeepsItsFace(t *testing.T) {
	const source = `#version 450
uniform samplerCubeArray cubes;
uniform float layer;
out vec4 color;
void main() { color = textureLod(cubes, vec4(0.1, -1.0, 0.2, layer), 0.0); }`
	inputs, err := render.ParseInputs([]byte(`{"width": 1, "height": 1, "colorFormat": "rgba32f", "uniforms": {"layer": 1e9}, "textures": {"cubes":
		{"levels": [{"width": 1, "height": 1, "depth": 6, "rgba": [0,0,0,0, 1,1,1,1, 2,2,2,2, 3,3,3,3, 4,4,4,4, 5,5,5,5]}]}}}`))
	require.NoError(t, err)
	shader, err := compiler.Load([]byte(source), compiler.Options{Target: "evergreen", Stage: "fragment"})
	require.NoError(t, err)
	result, err := compiler.Run(inputs, shader)
	require.NoError(t, err)
	assert.Equal(t, float32(3), math.Float32frombits(result.Pixels[0][0]))
}
