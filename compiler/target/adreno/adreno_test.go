package adreno_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

func compile(t *testing.T, source string, o compiler.Options) *compiler.Result {
	t.Helper()
	o.Target, o.Verify = "a630", true
	result, err := compiler.Compile([]byte(source), o)
	require.NoError(t, err)
	return result
}

func codeOf(r *compiler.Result, after string) string {
	_, code, _ := strings.Cut(r.Texts[after].Text, "\ncode\n")
	return code
}

// draw returns the first pixel that a fragment shader gives.
func draw(t *testing.T, source, inputs string, o compiler.Options) (color [4]float32) {
	t.Helper()
	o.Target, o.ColorFormat = "a630", "rgba32f"
	shader, err := compiler.Load([]byte(source), o)
	require.NoError(t, err)
	in, err := render.ParseInputs([]byte(`{"width": 2, "height": 2, "colorFormat": "rgba32f"` + inputs + "}"))
	require.NoError(t, err)
	result, err := compiler.Run(in, shader)
	require.NoError(t, err)
	for k, bits := range result.Pixels[0] {
		color[k] = arith.Float(bits)
	}
	return color
}

func TestSpillLowering(t *testing.T) {
	golden.Run(t, "testdata/spills.txtar", func(t *testing.T, _, input string) string {
		var want [4]float32
		_, err := fmt.Sscanf(input, "// draws %f %f %f %f", &want[0], &want[1], &want[2], &want[3])
		require.NoError(t, err)
		assert.Equal(t, want, draw(t, input, "", compiler.Options{}))
		assert.Equal(t, want, draw(t, input, "", compiler.Options{Disable: []string{"merge-spills", "fill-slots"}}))
		result := compile(t, input, compiler.Options{Keep: []string{"spill-lowered"}})
		return codeOf(result, "spill-lowered") + "\n" + result.Listing().Text
	})
}

func TestPasses(t *testing.T) {
	golden.Run(t, "testdata/passes.txtar", func(t *testing.T, name, input string) string {
		pass, _, _ := strings.Cut(name, ":")
		if pass == "listing" {
			return compile(t, input, compiler.Options{Stage: "fragment"}).Listing().Text
		}
		return codeOf(compile(t, input, compiler.Options{Stage: "fragment", Keep: []string{pass}}), pass)
	})
}

// More different constants than the const file has words: the rest go through moves.
func TestImmediatesBeyondTheConstFile(t *testing.T) {
	const count = 2500
	var source strings.Builder
	source.WriteString("#version 330\nuniform uint seed;\nout vec4 color;\nvoid main() {\nuint x = seed + uint(gl_FragCoord.x);\n")
	want := uint32(5)
	for k := range uint32(count) {
		fmt.Fprintf(&source, "x = (x ^ %du) + (x >> 3);\n", 1000+7*k)
		want = (want ^ (1000 + 7*k)) + want>>3
	}
	source.WriteString("color = vec4(x & 65535u, x >> 16, 0, 1);\n}")
	got := draw(t, source.String(), `, "uniforms": {"seed": 5}`, compiler.Options{Stage: "fragment"})
	assert.Equal(t, [4]float32{float32(want & 65535), float32(want >> 16), 0, 1}, got)
}

// An array reaches the const file's far end through a0.x, and beyond the file is read with ldc.
func TestLargeUniformArrays(t *testing.T) {
	for length, instruction := range map[int]string{100: "c<a0.x", 400: "c<a0.x", 1000: "ldc."} {
		source := fmt.Sprintf(`#version 330
			uniform vec4 table[%d]; out vec4 color;
			void main() { int i = int(gl_FragCoord.x); color = table[i + %d] + table[i + 1]; }`, length, length-2)
		values := make([]string, 4*length)
		for i := range values {
			values[i] = fmt.Sprint(i)
		}
		o := compiler.Options{Stage: "fragment"}
		sum := float32(4*(length-2) + 4)
		assert.Equal(t, [4]float32{sum, sum + 2, sum + 4, sum + 6}, draw(t, source, `, "uniforms": {"table": [`+strings.Join(values, ",")+"]}", o))
		assert.Contains(t, compile(t, source, o).Listing().Text, instruction)
	}
}

func TestSamplersBeyondSixteenGoThroughRegisters(t *testing.T) {
	source := "#version 330\nuniform sampler2D t[18]; in vec2 uv; out vec4 color;\nvoid main() { color = vec4(0);\n"
	for k := range 18 {
		source += fmt.Sprintf("color += texture(t[%d], uv);\n", k)
	}
	assert.Equal(t, 2, strings.Count(compile(t, source+"}", compiler.Options{Stage: "fragment"}).Listing().Text, "s2en.uniform"))
}

func TestAWorkgroupWithABarrierFitsAtOnce(t *testing.T) {
	result := compile(t, `#version 430
		layout(local_size_x = 1024) in;
		layout(std430, binding = 0) buffer B { vec4 d[]; };
		void main() {
			vec4 held[20];
			for (int i = 0; i < 20; i++) held[i] = d[gl_LocalInvocationID.x + i];
			barrier();
			for (int i = 0; i < 20; i++) d[gl_LocalInvocationID.x + 2 * i] = held[i];
		}`, compiler.Options{Stage: "compute"})
	assert.LessOrEqual(t, result.Stats.Regs, 12)
	assert.Positive(t, result.Stats.Spills)
}

// Whichever of the two spills, the other may use every register under the cap.
func TestPreambleAndShaderHaveTheirOwnSpillBase(t *testing.T) {
	source := func(inPreamble, inShader int) string {
		return fmt.Sprintf(`#version 430
			uniform float k, most; out vec4 color;
			#define SUM(name, n) float name(float x) { float held[n], sum = 0.0; \
				for (int i = 0; i < n; i++) { held[i] = min(x + float(i), most); x = held[i] - float(i); } \
				for (int i = n - 1; i >= 0; i--) sum = min(sum * x, most) + held[i]; \
				return sum; }
			SUM(once, %d)
			SUM(each, %d)
			void main() { color = vec4(once(k), each(k + floor(gl_FragCoord.x)), 0, 1); }`, inPreamble, inShader)
	}
	for _, sizes := range [][2]int{{30, 22}, {22, 30}} {
		text, o := source(sizes[0], sizes[1]), compiler.Options{Stage: "fragment", Regs: 6}
		stats := compile(t, text, o).Stats
		assert.Positive(t, stats.Preamble)
		assert.Positive(t, stats.Spills)
		assert.LessOrEqual(t, stats.Regs, 6)
		triangle := func(n int) float32 { return float32(n * (n + 1) / 2) }
		assert.Equal(t, [4]float32{triangle(sizes[0]), triangle(sizes[1]), 0, 1}, draw(t, text, `, "uniforms": {"k": 1, "most": 1000}`, o))
	}
}

func TestEveryNopHasAReason(t *testing.T) {
	result := compile(t, "#version 330\nin float x; out float color;\nvoid main() { color = sqrt(floor(x) * x); }",
		compiler.Options{Stage: "fragment", Explain: true})
	explained := 0
	for _, row := range result.Grid.Rows {
		for _, cell := range row.Cells {
			if strings.Contains(cell.Text, "nop") {
				explained++
				require.NotEmpty(t, cell.Why, cell.Text)
				assert.Contains(t, cell.Why[0], "needs the result of line 3")
			}
		}
	}
	assert.Equal(t, 3, explained)
	assert.Equal(t, result.Stats.Issue, result.Stats.Bound, "one chain leaves no choice")
}

func TestPastedFaultsAreTheInputs(t *testing.T) {
	for code, message := range map[string]string{
		"r1.x = mad.f32 r0.x, c[0].x, r0.x":              "the second source must be a general register",
		"r1.x = add.f c[0].x, c[0].y":                    "at most one source is a const",
		"r1.x = add.f r0.x":                              "it takes 1 destination and 2 sources",
		"r1.x = add.f r0.x, hr0.x":                       "the sources differ in width",
		"r1.x = rcp 2.0":                                 "reads only a general register",
		"r1.x = sam r0.x, r0.y {texture=3}":              "no texture 3",
		"_, _, r0.y = sam r0.x, r0.y {texture=0}":        "a vector needs",
		"r1.x = copy c[0+i].x":                           "a0.x as its last source",
		"r1.x = copy c[0+i].x, a0.x":                     "a0.x",
		"r1.x = copy c[200].x":                           "beyond the",
		"r1.x = ldp r0.x {offset=0}":                     "frame",
		"stc r0.x {word=0}":                              "preamble",
		"r1.x = bary.f r0.x, r0.y {slot=4 component=0}":  "no such varying",
		"r1.x = swz r0.x, r0.y":                          "no form",
		"if r0.x\nelse\nendif":                           "it needs 1 predicates",
		"r1.x = copy 0\nif {test=preamble}\nelse\nendif": "straight after entry",
	} {
		_, err := compiler.Compile([]byte(`machine 1 a630 spill-lowered
			stage fragment
			output color: f32x4 color
			texture t: 2d
			set preamble_words 16
			code
			r0.x, r0.y, _, _ = entry perspective[0]
			`+code+"\nend r0.x, _, _, _"), compiler.Options{Target: "a630"})
		var list diag.List
		require.ErrorAs(t, err, &list, code)
		assert.Contains(t, list[0].Message, message, code)
		assert.Positive(t, list[0].Line, code)
	}
}

func TestDescribe(t *testing.T) {
	for word, want := range map[string]string{
		"cmps.f.lt": isa.Opcodes[isa.CmpF].Doc, "sam.3d.a": isa.Opcodes[isa.Sam].Doc, "cov.f32f16": "Converts", "(ss)": "special functions",
		"rpt3": "Repeats", "nop2": "Idle", "hr3.x": "16-bit", "r48.x": "high register", "r47.w": "32-bit", "c12.y": "const file", "p0.x": "predicate",
	} {
		assert.Contains(t, adreno.A630.Describe(word), want, word)
	}
	assert.Empty(t, adreno.A630.Describe("..nothing"))
}
