package glsl_test

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// shader wraps declarations and statements; x is a float and i an int that are not known.
func shader(declarations, statements string) string {
	return "#version 450\nuniform float x; uniform int i; out vec4 c;\n" + declarations + "\nvoid main() {\n" + statements + "\n}"
}

// series repeats a format, in which %[1]d counts from 1 and %[2]d is one less.
func series(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"%.0[3]s", i+1, i, "")
	}
	return text.String()
}

func nested(n int, open, middle, closing string) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(closing, n)
}

// nestings are the ways to nest n deep.
func nestings(n int) map[string]string {
	return map[string]string{
		"parentheses": shader("", "c.x = "+nested(n, "x + x * (", "x", ")")+";"),
		"calls":       shader("", "c.x = "+nested(n, "sin(", "x", ")")+";"),
		"indices":     shader("uniform int a[4];", "c.x = "+nested(n, "a[", "i", "]")+";"),
		"signs":       shader("", "c.x = "+nested(n, "- ", "x", "")+";"),
		"choices":     shader("", "c.x = "+nested(n, "x > 1. ? sin(x) : ", "x", "")+";"),
		"assignments": shader("", nested(n, "c.x = ", "x", "")+";"),
		"blocks":      shader("", nested(n, "{", "c.x = x;", "}")),
		"ifs":         shader("", nested(n, "if (x > 1.) {", "c.x = x;", "}")),
		"else ifs":    shader("", nested(n, "if (x > 1.) c.y = x; else ", "c.x = x;", "")),
		"loops":       shader("", nested(n, "for (int k = 0; k < i; k++) {", "c.x = x;", "}")),
		"switches":    shader("", nested(n, "switch (i) { case 1: ", "c.x = x;", "}")),
		"conditions":  shader(nested(n, "#if 1\n", "", "#endif\n"), "c.x = x;"),
		"#if":         shader("#if "+nested(n, "(", "1", ")")+"\n#endif", "c.x = x;"),
		"macros":      shader("#define F(a) a", "c.x = "+nested(n, "F(", "x", ")")+";"),
		"structs":     shader("struct S0 { float f; };"+series(n-1, "struct S%[1]d { S%[2]d f; };"), "c.x = x;"),
		"arrays":      shader("", "float a"+strings.Repeat("[1]", n)+"; c.x = a"+strings.Repeat("[0]", n)+";"),
	}
}

// smallStack makes the test die if it recurses much further than a browser allows.
func smallStack(t *testing.T) {
	old := debug.SetMaxStack(1 << 20)
	t.Cleanup(func() { debug.SetMaxStack(old) })
}

func TestNesting(t *testing.T) {
	smallStack(t)
	for name, source := range nestings(diag.MaxNesting) {
		t.Run(name, func(t *testing.T) { compile(t, source) })
	}
	for _, depth := range []int{diag.MaxNesting + 10, 20_000} {
		for name, source := range nestings(depth) {
			assert.Regexp(t, "more than 200 deep|expand to more", diagnose(t, source, ir.Fragment)[0].Message, name)
		}
	}
}

// longShaders grow in proportion to n, and are valid.
func longShaders(n int) map[string]string {
	return map[string]string{
		"sum":         shader("", "c.x = x"+strings.Repeat(" + x", n)+";"),
		"conjunction": shader("", "if (x > 0."+strings.Repeat(" && sin(x) > 0.", n/4)+") c.x = x;"),
		"commas":      shader("", "c.x = x"+strings.Repeat(", c.x += x", n)+";"),
		"statements":  shader("", "float v0 = x;"+series(n, "float v%[1]d = v%[2]d * x;\n")+fmt.Sprintf("c.x = v%d;", n)),
		"constants":   shader("const int k0 = 1;"+series(n, "const int k%[1]d = k%[2]d + 1;\n"), fmt.Sprintf("c.x = k%d;", n)),
		"calls":       shader("float f0() { return x; }"+series(n, "float f%[1]d() { return f%[2]d(); }\n"), fmt.Sprintf("c.x = f%d();", n)),
		"macros":      shader("#define M0 x\n"+series(n, "#define M%[1]d M%[2]d\n"), fmt.Sprintf("c.x = M%d;", n)),
		"cases":       shader("", "switch (i) {"+series(n/4, "case %[1]d: c.x = x; break;\n")+"default: c.y = x; }"),
		"uniforms":    shader(series(n, "uniform float u%[1]d;\n"), series(n, "c.x += u%[1]d;")),
		"skipped":     shader("#if 0\n"+strings.Repeat("a # /* b */ ", n)+"\n#endif", "c.x = x;"),
		"splices":     shader("int a"+strings.Repeat("\\\nb", n)+strings.Repeat(" \\\n", n)+";", "c.x = x;"),
	}
}

func TestLongChainsDoNotRecurse(t *testing.T) {
	smallStack(t)
	for name, source := range longShaders(20_000) {
		t.Run(name, func(t *testing.T) { compile(t, source) })
	}
}

type excess struct{ name, source, message string }

func excesses() []excess {
	return []excess{
		{"source", shader("", strings.Repeat(" ", diag.MaxSourceBytes)), "larger than 4 MB"},
		{"doubling macros", shader("#define M0 x,\n"+series(60, "#define M%[1]d M%[2]d M%[2]d\n"), "M60"), "more than 2000000 tokens"},
		{"empty macros", shader("#define M0\n"+series(60, "#define M%[1]d M%[2]d M%[2]d\n"), "M60"), "more than 2000000 tokens"},
		{"doubling arguments", shader("#define F(a) a a", nested(60, "F(", "x", ")")), "more than 2000000 tokens"},
		{"doubling pastes", shader("#define P(a) a ## a\n#define F(a) P(a)", nested(60, "F(", "x", ")")), "more than 2000000 tokens"},
		{"recursion", shader("void f() { f(); }", "f();"), "recursion"},
		{"array", shader("", "float a[1000000];"), "too large"},
		{"array of arrays", shader("", "float a[60000][60000][60000][60000];"), "too large"},
		{"implied size", shader("float a[];", "a[2000000000] = x;"), "out of range"},
		{"doubling structs", shader("struct S0 { float f; };"+series(60, "struct S%[1]d { S%[2]d a, b; };"), ""), "too large"},
		{"copies", shader("", "float a[60000], b[60000];"+strings.Repeat("a = b;", 10_000)), "too large"},
		{"instructions", shader("", "mat4 m = mat4(x); c = (m"+strings.Repeat(" * m", 10_000)+")[0];"), "200000 instructions"},
		{"selections", shader("", "c = c"+strings.Repeat(".xyzw", 100_000)+";"), "more than 200 deep"},
		{"sampler instances", shader("uniform sampler2D s, t;\nvoid f0("+series(30, "sampler2D p%[1]d, ")+"int k) {}\n"+
			series(30, "void f%[1]d("+series(30, "sampler2D p%[1]d, ")+"int k) { f%[2]d("+series(29, "p%[1]d, ")[4:]+"p30, s, k); f%[2]d("+series(29, "p%[1]d, ")[4:]+"p30, t, k); }\n"),
			"f30("+strings.Repeat("s, ", 30)+"i);"), "too large"},
		{"repeated errors", shader("#define M0 unknown();\n"+series(18, "#define M%[1]d M%[2]d M%[2]d\n"), "M18"), "unknown function"},
		{"repeated steps", shader("", "for (;; 1"+strings.Repeat("+1", 50_000)+") {"+strings.Repeat("if (x > 0.) continue;", 10_000)+"}"), "too large"},
		{"uniforms", shader(series(9, "uniform float u%[1]d[60000];"), series(9, "c.x += u%[1]d[i];")), "more than 1048576 bytes"},
	}
}

func TestExcessIsRefused(t *testing.T) {
	smallStack(t)
	for _, e := range excesses() {
		assert.Contains(t, diagnose(t, e.source, ir.Fragment)[0].Message, e.message, e.name)
	}
}

// BenchmarkExcess shows what each refusal costs.
func BenchmarkExcess(b *testing.B) {
	for _, e := range excesses() {
		benchmark(b, e.name, e.source)
	}
}

// BenchmarkGrowth shows that ten times the text costs about ten times as much.
func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		for name, source := range longShaders(n) {
			benchmark(b, fmt.Sprint(name, "/", n), source)
		}
	}
}

func benchmark(b *testing.B, name, source string) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, _ = glsl.Compile(source, glsl.Options{Stage: ir.Fragment})
		}
	})
}

// FuzzCompile wants valid IR or a list of errors, whatever the text.
func FuzzCompile(f *testing.F) {
	for _, pattern := range []string{"testdata/*/*.*", "../../testdata/probes/[4-6]5*.frag"} {
		for _, seed := range readFiles(f, pattern) {
			f.Add(seed.text, uint8(seed.stage))
		}
	}
	f.Add("void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p); }", uint8(0))
	f.Fuzz(func(t *testing.T, source string, stage uint8) {
		m, err := glsl.Compile(source, glsl.Options{Stage: ir.Stage(stage % 4)})
		if list := (diag.List{}); errors.As(err, &list) {
			require.NotEmpty(t, list[0].Message)
			return
		}
		require.NoError(t, err)
		require.NoError(t, ir.Verify(m))
	})
}
