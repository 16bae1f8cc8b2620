package v3d_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
)

var chips = []string{"v3d42", "v3d71"}

const declarations = `
stage fragment
input uv: f32x2
output color: f32x4
block B binding=0 {
  b: f32x4[8]
}
texture tex: 2d
frame 16
`

// TestPasses runs machine IR through one pass. A case's name is the target, the
// stage of its input, the pass to print, any passes to turn off, a colon and the point.
func TestPasses(t *testing.T) {
	for _, file := range []string{"deadcode", "passes", "schedule", "invalid"} {
		golden.Run(t, "testdata/"+file+".txtar", func(t *testing.T, name, code string) string {
			setup, _, _ := strings.Cut(name, ":")
			words := strings.Fields(setup)
			source := "machine 1 " + words[0] + " " + words[1] + declarations + "set threads 4\nset registers 32\ncode\n" + code
			result, err := compiler.Compile([]byte(source), compiler.Options{Target: words[0], Keep: words[2:3], Disable: words[3:], Verify: true})
			if file == "invalid" {
				var list diag.List
				require.ErrorAs(t, err, &list)
				return list[0].Message
			}
			require.NoError(t, err)
			if _, text, isMachineIR := strings.Cut(result.Texts[words[2]].Text, "\ncode\n"); isMachineIR {
				return text
			}
			return result.Listing().Text
		})
	}
}

func fragment(declarations, body string) string {
	return "#version 310 es\nprecision highp float;\nuniform vec4 u[16];\nin vec4 v;\nout vec4 color;\n" + declarations + "\nvoid main() {\n" + body + "\n}\n"
}

// pressure keeps so many values alive at once.
func pressure(values int) string {
	var body strings.Builder
	body.WriteString("float sum = 0.0, all = 0.0;\n")
	for k := range values {
		fmt.Fprintf(&body, "float x%d = fract(v.x * %d.25 + sum); sum += x%d;\n", k, k, k)
	}
	for k := range values {
		fmt.Fprintf(&body, "all = all * 0.5 + x%d * sum;\n", k)
	}
	return fragment("", body.String()+"color = vec4(all);")
}

func TestThreadsComeBeforeSpills(t *testing.T) {
	for _, chip := range chips {
		for _, c := range []struct {
			name, source  string
			regs, threads int
			spills        bool
		}{
			{"few values", pressure(24), 0, 4, false},
			{"more than 32", pressure(48), 0, 2, false},
			{"more than 64", pressure(80), 0, 2, true},
			{"a cap that four threads can have", pressure(48), 32, 4, true},
			{"five operands for the TMU", fragment(
				"uniform highp samplerCubeShadow s;", "color = vec4(texture(s, v, v.x));"), 0, 2, false},
		} {
			result, err := compiler.Compile([]byte(c.source), compiler.Options{Target: chip, Stage: "fragment", Regs: c.regs, Verify: true})
			require.NoError(t, err, c.name)
			assert.Equal(t, c.threads, result.Stats.Threads, "%s on %s", c.name, chip)
			assert.Equal(t, c.spills, result.Stats.Spills > 0, "%s on %s", c.name, chip)
		}
	}
}

// agreeing holds the shapes that masking could get wrong, and the features that no probe has.
var agreeing = map[string]string{
	"a uniform loop that no lane enters": fragment("uniform int n;", `
		color = v;
		if (v.x > 1e30) { for (int i = 0; i != n * 2 + 1; i += 2) color += u[i & 15]; }`),
	"a uniform continue after a divergent break": fragment("uniform int n;", `
		color = v;
		for (int i = 0; i < 40 + n; i++) { if (color.x > 3.0) break; color.x += abs(v.y) + 0.5; if ((i & 1) == (n & 1)) continue; color.y += 1.0; }`),
	"a divergent continue before a break": fragment("uniform int n;", `
		color = v;
		for (int i = 0; i < 5 + (n & 3); i++) { if (fract(v.x * float(i)) < 0.5) continue; if (i == 3) break; color += u[i]; }`),
	"a nest of ifs with one result": fragment("uniform sampler2D s;", `
		color = v;
		for (int i = 0; i < 8; i++) { if (float(i) > 8.0 * fract(v.x)) break; color += textureLod(s, v.xy * float(i), 0.0); }`),
	"a derivative after a divergent loop": fragment("", `
		float x = gl_FragCoord.x;
		for (int i = 0; i < int(gl_FragCoord.x); i++) x += 2.0;
		color = vec4(dFdx(x));`),
	"an indexed block after a discard": fragment("uniform int n; layout(std140) uniform B { vec4 b[16]; };", `
		if (gl_FragCoord.x < 2.0) discard;
		color = b[n & 15] + b[int(gl_FragCoord.y) & 15];`),
	"two disjunctions": fragment("", `
		color = (v.x < u[0].x || v.y < u[0].y) && (v.z < u[0].z || v.w != u[0].w) ? v : u[1];`),
	"the second word of a block's second member": `#version 310 es
		layout(local_size_x = 1) in;
		layout(std140, binding = 0) uniform In { uvec2 a; uvec2 b; };
		layout(std430, binding = 1) buffer Out { uint o[4]; };
		void main() { uvec2 t = b; o[0] = t.y; }`,
	"every kind of varying and system value": `#version 400
		noperspective in vec2 a; centroid in vec2 b; flat in ivec2 c; out vec4 color;
		void main() {
			color = vec4(a, b) + vec4(c & 7, gl_PointCoord) + gl_FragCoord.zwzw;
			if (gl_FrontFacing) color.x += 1.0;
			gl_FragDepth = fract(a.x);
		}`,
	"more colour targets than one configuration word holds": `#version 330
		in vec4 v;
		layout(location = 0) out vec4 a; layout(location = 2) out ivec4 b; layout(location = 3) out vec2 c;
		layout(location = 4) out float d; layout(location = 7) out vec4 e;
		void main() { a = v; b = ivec4(gl_FragCoord.xyxy); c = abs(v.zw); d = v.x * v.y; e = vec4(0.5, 2.0, v.xy); }`,
	"gathers with offsets": `#version 400
		uniform sampler2D s; uniform sampler2DShadow shadow; in vec3 v; out vec4 color;
		void main() {
			color = textureGather(s, v.xy, 2) + textureGatherOffset(s, abs(v.yz), ivec2(gl_FragCoord.xy) % 4 - 2, 1).wzyx;
			color += textureGatherOffset(shadow, v.xy, v.z, ivec2(-8, 7));
		}`,
	"half packing": fragment("", `
		vec2 halves = unpackHalf2x16(packHalf2x16(floor(v.xy * 8.0)) + 0x10001u);
		color = vec4(halves, int(roundEven(gl_FragCoord.x)), max(0.0, v.z));`),
	"ids and textures in a vertex shader": `#version 330
		uniform sampler2D s; uniform samplerCube cube; in vec3 unused; in vec4 p; out vec4 a, b; flat out int id;
		void main() { gl_Position = vec4(p.xy, 0.0, 1.0); a = texture(s, p.zw); b = texture(cube, p.xyz); id = gl_VertexID + 9 * gl_InstanceID; }`,
	"barriers in a loop": `#version 310 es
		layout(local_size_x = 8, local_size_y = 4, local_size_z = 2) in;
		layout(std430, binding = 0) buffer Out { uint o[64]; };
		shared uint s[64], first;
		void main() {
			uint i = gl_LocalInvocationIndex, x = o[i] + gl_WorkGroupID.x + gl_WorkGroupID.y + gl_WorkGroupID.z;
			for (uint k = 1u; k < 40u + gl_NumWorkGroups.x; k++) {
				s[i] = x;
				if (i == 0u) first = x;
				barrier();
				x += s[(i + k) % 64u] ^ first;
				barrier();
			}
			o[i] = x;
		}`,
	"a workgroup with odd sides": `#version 310 es
		layout(local_size_x = 3, local_size_y = 5, local_size_z = 7) in;
		layout(std430, binding = 0) buffer Out { uvec4 o[105]; };
		void main() { o[gl_LocalInvocationIndex] = uvec4(gl_LocalInvocationID, 1); }`,
}

func TestAgreesWithTheInterpreter(t *testing.T) {
	for name, source := range agreeing {
		for _, chip := range chips {
			for _, regs := range []int{0, 8} {
				t.Run(fmt.Sprint(name, "/", chip, "/", regs), func(t *testing.T) {
					require.NoError(t, verify.Shader([]byte(source), compiler.Options{Target: chip, Regs: regs, Verify: true}))
				})
			}
		}
	}
}

func TestHalfFloatFormats(t *testing.T) {
	source := fragment("uniform sampler2D s;", "vec4 t = texture(s, v.xy); color = vec4(t.zw, texture(s, t.yx).y, 0.25);")
	for _, chip := range chips {
		require.NoError(t, verify.Shader([]byte(source), compiler.Options{Target: chip, ColorFormat: "rgba8", Verify: true}))
	}
}

func TestAnOffsetBeyondFourBitsIsRefused(t *testing.T) {
	source := "input v: f32x2\ntexture t: 2d\noutput o: f32x4\nfunc main() {\n%r = texture t(v) offset=(8, 0)\no.x = %r\n}\n"
	_, err := compiler.Compile([]byte(source), compiler.Options{Target: "v3d42"})
	assert.Equal(t, diag.Errorf(5, 0, "a texel offset on v3d42 must lie between -8 and 7"), err)
}

func TestListingShowsTheUniformStream(t *testing.T) {
	result, err := compiler.Compile([]byte(fragment("", "color = v * u[1].y + 0.3;")), compiler.Options{Target: "v3d42", Stage: "fragment", Explain: true})
	require.NoError(t, err)
	assert.Contains(t, result.Listing().Text, "(0x3e99999a = 0.3)")
	grid, _ := result.Grid.Text()
	assert.Contains(t, grid, "u, byte 20")
	for _, row := range result.Grid.Rows {
		for _, cell := range row.Cells[:2] {
			assert.True(t, cell.Line > 0 || len(cell.Why) > 0, "row %s has a slot with neither a source line nor a reason", row.Label)
		}
	}
}

func TestEveryWordOfAListingIsExplained(t *testing.T) {
	for _, chip := range chips {
		result, err := compiler.Compile([]byte(agreeing["a nest of ifs with one result"]), compiler.Options{Target: chip})
		require.NoError(t, err)
		for line := range strings.Lines(result.Listing().Text) {
			line, _, _ = strings.Cut(line, "(")
			for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,;\n", r) }) {
				if word[0] >= 'a' && word != "r:unif" {
					assert.NotEmpty(t, result.Target.Describe(word), word)
				}
			}
		}
	}
}
