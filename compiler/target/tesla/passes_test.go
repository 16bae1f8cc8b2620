package tesla_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla"
)

// Each optional pass must leave its mark on the listing, and the results as they were.
func TestEachPassDoesItsJob(t *testing.T) {
	const countedLoop = `%r = %x; loop (%k = 0) { %done = ige %k, n.w; if %done { break }; %r = fmul %r, %x; %k = iadd %k, 1 }; out.x = %r`
	const longArm = `%r = fmul %r, %x; %r = fmax %r, u[0].y; %r = fadd %r, %x;`
	tests := map[string]struct{ source, mark string }{
		"common-subexpressions": {fragment(`%s = fsin %x; %c = fcos %x; out.xy = %s, %c`), `(?s)presin.*\bsin.*\bcos|presin.*\bcos.*\bsin`},
		"repeated-loads":        {fragment(`%a = fmad %x, 3.0, 5.0; %b = fmad %a, 7.0, 5.0; out.x = %b`), `mov b32 \$r\d 0x40a00000`},
		"forward-loads":         {fragment(`list[%i] = %x; %a = list[%i]; out.x = %a`), `st b32 l\[\$a1\]`},
		"redundant-stores":      {fragment(`list[%i] = 1.0; list[%i] = %x; %a = list[n.x]; out.x = %a`), `st b32 l\[`},
		"merge-accesses":        {fragment(`list[0] = %x; list[1] = 1.0; list[2] = 2.0; list[3] = 3.0; %a = list[%i]; out.x = %a`), `st b128 l\[0x0\] \$r\dq`},
		"fold-modifiers":        {fragment(`%n = fneg %x; %s = fadd %n, u[0].x; %r = fsat %s; out.x = %r`), `add sat .*neg \$r`},
		"fold-loads":            {vertex(`%c = flt u[0].x, in.x; %r = select %c, 1.0, 0.0; out.x = %r`), `set \$r\d g f32 a\[0x0\] c0\[`},
		"dead-instructions":     {fragment(`%r = fmul %x, u[0].y; out.x = %r`), `mul.* c0\[`},
		"producer-flags":        {fragment(`%d = fmul %x, u[0].y; %c = flt %d, 0.0; discard %c; out.x = %d`), `mul rn f32 \$c0 .*\n(.*\n)*.*\(l \$c0\) discard`},
		"trim-textures":         {fragment(`_, %g, _, %a = texture image(%x, %x); out.xy = %g, %a`), `#:\$r0:#:\$r1`},
		"predicate-producers":   {fragment(`%c = flt %x, u[0].x; %t = fmul %x, u[0].y; %r = select %c, %t, %x; out.x = %r`), `\$c\d\) mul`},
		"coalesce":              {fragment(countedLoop), `mul`},
		"fold-stores":           {vertex(`%r = fmul in.x, u[0].y; out.x = %r`), `mul rn f32 o\[0x10\] a\[0x0\] c0\[`},
		"predicate-ifs":         {fragment(`%c = flt %x, u[0].x; %r = %x; if %c { %r = fmul %x, %x } else { %r = fadd %x, 1.0 }; %s = fmul %r, %x; out.x = %s`), `\(lg \$c0\) mul.*\n.*\(eu \$c0\) add`},
		"pair":                  {fragment(`%a = fmul %x, %x; %b = fmax %x, u[0].x; %c = fadd %x, %x; %d = fmin %x, u[0].y; out = %a, %b, %c, %d`), ` {14}mul.*\n.* {14}add`},
		"drop-branches":         {fragment(`%c = flt %x, u[0].x; %r = %x; if %c { ` + strings.Repeat(longArm, 6) + ` }; %s = fmul %r, %r; %t = fmax %s, 2.0; %v = fmul %t, %t; out.x = %v`), `B join`},
		"early-exit":            {vertex(`%c = flt %x, u[0].x; %r = %x; if %c { ` + strings.Repeat(longArm, 6) + ` %s = fmul %r, %r } else { %s = fadd %x, %x }; out.x = %s`), `(?s)exit.*exit`},
		"carry-exit":            {fragment(`%r = fmul %x, %x; %c = flt %r, u[0].x; %s = select %c, %x, %r; %t = fmul %x, u[0].y; out.xy = %t, %s; discard %c`), `exit (mul|mov)`},
		"test-last":             {fragment(countedLoop), `\$c\d\) bra 0x\w+\n.*exit`},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			without := append(sharedPasses(), name)
			on, off := compile(t, test.source, sharedPasses()...), compile(t, test.source, without...)
			assert.Regexp(t, test.mark, on.Listing().Text)
			assert.NotEqual(t, off.Code, on.Code, on.Listing().Text)
			assert.LessOrEqual(t, on.Stats.Issue, off.Stats.Issue)
			assert.LessOrEqual(t, on.Stats.Bytes, off.Stats.Bytes)
			assert.Equal(t, run(t, test.source, without...), run(t, test.source, sharedPasses()...))
		})
	}
}

func TestNoOpMovesGo(t *testing.T) {
	const source = "machine 1 nv50 allocated\nstage fragment\noutput c: f32x4\ncode\nr0 = copy 1.0\nr0 = copy r0\nr1 = copy r0\nr0 = copy r1\nend r0, r1\n"
	assert.Equal(t, 2, compile(t, source).Stats.Issue)
	assert.Equal(t, 4, compile(t, source, "no-ops").Stats.Issue)
}

func TestConditionsOutnumberTheFlagRegisters(t *testing.T) {
	body := "%r = 0.0;"
	for k := range 6 {
		body += fmt.Sprintf("%%c%d = flt %%x, %d.25; %%j%d = iadd %%i, %d; %%k%[1]d = and %%j%[1]d, 3;", k, k-3, k, k)
	}
	for k := range 12 {
		body += fmt.Sprintf("%%t = fadd %%r, u[%%k%d].x; %%r = select %%c%[1]d, %%t, %%r;", k%6)
	}
	requireValue(t, fragment(body+"out.x = %r"), 2*(9+13+1+5))
}

func TestConstantsOutnumberABank(t *testing.T) {
	body := "%r = %x;"
	for k := range 2000 {
		body += fmt.Sprintf("%%t = fmax %%x, %d.0; %%r = fadd %%r, %%t;", k)
	}
	requireValue(t, fragment(body+"out.x = %r"), 1999*1000-1.5)
}

func TestDeepDivergence(t *testing.T) {
	const depth = 60
	body := "%r = %x;"
	for k := range depth {
		body += fmt.Sprintf("%%c = flt %%x, %g; if %%c { %%r = fadd %%r, 1.0;", 2-float64(k)/16+0.001)
	}
	requireValue(t, fragment(body+strings.Repeat("%r = fadd %r, 1.0; };", depth)+"out.x = %r"), -1.5+2*57)
}

func TestRefusesWhatTheChipLacks(t *testing.T) {
	inputs, sum := "", ""
	for k := range 16 {
		inputs += fmt.Sprintf("input v%d: f32x4\n", k)
		sum += fmt.Sprintf("%%r = fmad %%r, v%d.x, v%[1]d.y\n%%r = fmad %%r, v%[1]d.z, v%[1]d.w\n", k)
	}
	shader := func(declarations, body string) string {
		return "output out: f32x4\n" + declarations + "\nfunc main() {\n%x = frag_coord.x\n%i = ftoi %x\n%r = %x\n" + body + "\nout.x = %r\n}"
	}
	loops := strings.Repeat("loop {\n%c = flt 9.0, %r\nif %c { break }\n%r = fadd %r, 1.0\n", 40) + strings.Repeat("}\n", 40)
	for want, source := range map[string]string{
		"no cube array":          shader("texture t: cube array", "%r = texture t(%x, %x, %x) layer=%x"),
		"gather from a cube":     shader("texture t: cube", "%r = texture.gather t(%x, %x, %x)"),
		"only level 0":           shader("texture t: cube shadow", "%r = texture t(%x, %x, %x) compare=%x lod=%x"),
		"from -8 to 7":           shader("texture t: 2d", "%r = texture t(%x, %x) offset=(9, 0)"),
		"64 varying components":  shader(inputs, sum),
		"bytes of local memory":  shader("local a: f32x4[5000]", "a[%i].x = %x\n%j = iadd %i, 1\n%k = and %j, 3\n%r = a[%k].x"),
		"nested too deep":        shader("", loops),
		"has no compute shaders": "stage compute\nworkgroup 1\nfunc main() {\n}",
	} {
		_, err := compiler.Compile([]byte(source), compiler.Options{Target: "nv50"})
		require.ErrorAs(t, err, new(diag.List), want)
		assert.ErrorContains(t, err, want)
	}
	_, err := compiler.Compile([]byte(fragment("out.x = %x")), compiler.Options{Target: "nv50", Regs: 3})
	assert.ErrorContains(t, err, "the smallest that works is 4")
}

func TestRefusesPastedCodeThatTheChipCannotRun(t *testing.T) {
	for want, line := range map[string]string{
		"cannot read these operands": "r0 = fmul |r0|, r0",
		"wrong number of sources":    "r0 = fmul r0",
		"no such memory operand":     "r0 = copy u3[0]",
		"needs":                      "r0 = fmul r0, r0, c0 {if=l}",
		"cannot write flags":         "r0, c0 = rcp r0",
		"outside the frame":          "r0 = ld l0[0]",
		"no such texture":            "r0 = texauto r0 {mask=1 texture=0}",
	} {
		source := "machine 1 nv50 allocated\nstage fragment\noutput c: f32x4\ncode\nr0 = copy 1.0\n" + line + "\nend r0\n"
		_, err := compiler.Compile([]byte(source), compiler.Options{Target: "nv50"})
		require.ErrorAs(t, err, new(diag.List), want)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "6:")
	}
}

func TestDescribesEveryWordThatNamesAnOperation(t *testing.T) {
	for _, word := range []string{"add", "texauto", "joinat", "exit", "$r12", "$c0", "c0[0x4]", "v[0x8]"} {
		assert.NotEmpty(t, tesla.NV50.Describe(word), word)
	}
	assert.Empty(t, tesla.NV50.Describe("cat"))
	result, err := compiler.Compile([]byte(fragment("%r = fmul %x, %x; out.x = %r")), compiler.Options{Target: "nv50", Explain: true})
	require.NoError(t, err)
	assert.Len(t, result.Grid.Rows, result.Stats.Bytes/8)
	assert.True(t, slices.Contains(result.Listing().Lines, 10), "the multiply's line")
}
