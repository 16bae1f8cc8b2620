package ir

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// roundTrip returns the printed form of a text, having checked that it reads back as itself.
func roundTrip(tb testing.TB, source string) string {
	tb.Helper()
	m, err := Parse(source)
	require.NoError(tb, err, source)
	printed := Print(m)
	again, err := Parse(printed)
	require.NoError(tb, err, printed)
	require.Equal(tb, printed, Print(again))
	require.Equal(tb, m.Interface, again.Interface)
	return printed
}

const everything = `ir version 1
stage vertex

input m_1: f32x4 location=3 name="m[1]"
output position: f32x4 position
output position_2: f32x3 noperspective centroid clamped name="position"
output clip: f32x2 clip_distance location=1
texture t_0: cube array shadow binding=4 count=2 name="t[0]"
texture t_1: cube array shadow name="t[1]"
texture ids: 1d i32
uniforms {
  on: bool = true
  bones: f32x4x3[2]
  u: f32x2[4] offset=256
  size: i32x4 texture_size of=2
  table: f32[2] constant = -0.0, f32(0x7fc00001)
}
storage Data binding=1 readonly size=64 {
  turn: f32x2x2 row_major matrix_stride=16
  rest: i32[] stride=8
}
local a: f16x2[3]
local b: bool

func main() {
  %1 = system vertex_id
  %2 = uniform bones[1][2].z + %1
  %3 = uniform u[%1 + 2].y
  %4 = uniform.i32 uniforms@256
  %5 = load turn[1].x
  %6 = load rest[3] + %4
  %7 = load.f32 Data@-4 + %6
  set a[%1 + -1].y, f16(0.5)
  %8 = relaxed get a[i32(1)].x
  set b, bool(undef)
  %9 = texture t_0(%2, %3, %5) layer=1e+10 compare=-inf lod=nan index=%1
  _, _, %10 relaxed = texture.fetch ids(%1) lod=0 offset=-1
  %11 relaxed = loop (%12 precise = i16(-3)) {
    %13 = ilt %12, i16(0)
    if %13 {
      continue i16(1)
    } else {
      break %8
    }
  }
  _, %14 = call pair(0x80000000)
  %15 = precise relaxed fmad %14, %9, %7
  output position.w, %15
}

func pair(%1: i32): i32, f32 {
  if true {
    return %1, 1.5
  } else {
    loop {
    }
  }
}
`

func TestPrintedTextReadsBackUnchanged(t *testing.T) {
	assert.Equal(t, everything, roundTrip(t, everything))
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	untidy := "\ufeff// café\r\n\r\n" + strings.NewReplacer("\n", " ; é\r\n\r\n", "  ", "\t").Replace(everything)
	assert.Equal(t, everything, roundTrip(t, strings.TrimSpace(untidy)))
}

func TestVariablesBecomeSSA(t *testing.T) {
	printed := roundTrip(t, `
		input x: float
		output color: vec2
		func main() {
			%sum = 0.0
			%fixed = x
			loop {
				%big = flt 9, %sum
				if %big { %last = 1.0
					break }
				else if false { continue }
				%sum = fadd %sum, %fixed
			}
			color = %sum, %last
		}`)
	_, code, _ := strings.Cut(printed, "func main() {\n")
	assert.Equal(t, `  %1 = input x
  %2 = loop (%3 = 0.0) {
    %4 = flt 9.0, %3
    if %4 {
      break %3
    } else {
      if false {
        continue %3
      }
    }
    %5 = fadd %3, %1
    yield %5
  }
  output color.x, %2
  output color.y, 1.0
}
`, code)
}

func TestHabitsFromC(t *testing.T) {
	var printed []string
	for _, main := range []string{
		"func main() {\n if front_facing { c = 1.5 } else { c = inf }\n}",
		"func main()\n{\n if (front_facing) // why\n {\n c = 1.5f;\n }\n else\n {\n c = inf;\n }\n}",
	} {
		m, err := Parse("output c: f32\n" + main)
		require.NoError(t, err)
		printed = append(printed, Print(m))
	}
	assert.Equal(t, printed[0], printed[1])
}

func TestInstructionsKeepTheirLines(t *testing.T) {
	m, err := Parse("output c: f32\nfunc main() {\n\n  %x = fneg 1\n  // note\n  c = %x\n}")
	require.NoError(t, err)
	assert.Subset(t, PrintLines(m), []Line{{"  %1 = fneg 1.0", 4}, {"  output c, %1", 6}, {"stage fragment", 0}})
}

func TestErrors(t *testing.T) {
	const head = "input uv: f32x2\noutput color: f32x4\nuniform u: f32[4]\ntexture tex: 2d\nfunc main() {\n"
	for body, want := range map[string]string{
		"%a = fmull 1, 2":                       `6:6: unknown operation "fmull"; did you mean "fmul"?`,
		"%alpha = 1.0\n%b = fneg %alpah":        `7:11: unknown value "%alpah"; did you mean "%alpha"?`,
		"%a = add 1, 2":                         `6:6: unknown operation "add"; did you mean "fadd" or "iadd"?`,
		"%a = fgt 1, 2":                         "6:6: there is no fgt; use flt with the operands swapped",
		"colr.x = 1":                            `6:1: unknown name "colr"; did you mean "color"?`,
		"%a = 1.0\n%b = fneg a":                 `7:11: unknown name "a"`,
		"%a = fadd uv.x":                        "6:6: fadd takes 2 operands, not 1",
		"%a = iadd uv.x, uv.y":                  "6:6: operand 1 of iadd must be i32 or i16, not f32",
		"%a = iadd 1.5, 1":                      "6:11: 1.5 is no i32",
		"%a = uv.z":                             "6:9: there is no component z here, only xy",
		"%a = u[4]":                             "6:8: this subscript must be a whole number from 0 to 3",
		"uv.x = 1":                              "6:1: uv cannot be written",
		"color = 1, 2":                          "6:9: this gives 2 values, but the left side takes 4",
		"if true { %a = 1 }\n%b = %a":           "7:6: %a is not set on every path that leads here",
		"%a = 1\nif true { %a = 1.0 }\n%b = %a": "8:6: %a has different types on the paths that lead here",
		"%a = 1\nloop { %a = itof %a }":         "7:21: %a enters the loop as i32, and must keep that type",
		"%a = if true { yield 1 }":              "6:24: expected yield with 1 values here, not 0",
		"break":                                 "6:1: break needs a loop around it",
		"return\ndiscard":                       "7:1: no path leads to this line",
		"call main()":                           "6:1: this call of main is recursive",
		"%a = texture tex(uv.x)":                "6:14: this read needs 2 values for coordinates, not 1",
		"%a = vertex_id":                        "6:6: vertex_id needs a vertex shader",
		"if true {":                             "5:13: this brace is never closed",
		"%a = fnegg 1\n%b = fneg %a\n%c = fadd 1 2": "6:6: unknown operation \"fnegg\"; did you mean \"fneg\"?\n8:6: fadd takes 2 operands, not 1",
	} {
		_, err := Parse(head + body + "\n}")
		var list diag.List
		if assert.ErrorAs(t, err, &list, body) {
			assert.Equal(t, want, list.Error())
		}
	}
	for source, want := range map[string]string{
		"":                                "1:1: there is no entry point",
		"ir version 2":                    "1:12: this is version 2",
		"inptu a: f32":                    `did you mean "input"?`,
		"input fadd: f32":                 "1:7: fadd is a reserved word",
		"input a: f32\nlocal a: f32":      "2:7: a is declared twice",
		"output p: f32x4 position":        "a fragment shader has no position output",
		"uniform a: f32x2 = 1":            "a needs 2 initial values, not 1",
		"uniform a: i32 buffer_size of=3": "of=3 is the number of no declaration",
		"texture t: 2d count=2":           "count=2 needs that many textures",
		"stage compute\nworkgroup 64, 64": "at most 1024 invocations",
	} {
		_, err := Parse(source)
		assert.ErrorContains(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	nest := func(n int) string {
		return "func main() {\n" + strings.Repeat("if true {\n", n) + strings.Repeat("}\n", n+1)
	}
	roundTrip(t, nest(diag.MaxNesting))
	for want, source := range map[string]string{
		"nested more than 200": nest(100_000),
		"nested too deep":      "local a: i32[2]\nfunc main() { %x = " + strings.Repeat("a[", 100_000) + "\n}",
		"larger than 4 MB":     strings.Repeat(" ", diag.MaxSourceBytes+1),
		"too large":            "func main() {\n" + strings.Repeat("discard\n", diag.MaxInstructions+1) + "}",
	} {
		_, err := Parse(source)
		assert.ErrorContains(t, err, want)
	}
}

func TestParseInterfaceStopsAtOtherText(t *testing.T) {
	m, err := Parse(everything)
	require.NoError(t, err)
	declarations := PrintInterface(&m.Interface)
	in, rest, line, err := ParseInterface(declarations+"  r0 <- $1\n", 2)
	require.NoError(t, err)
	assert.Equal(t, &m.Interface, in)
	assert.Equal(t, "  r0 <- $1\n", rest)
	assert.Equal(t, 2+strings.Count(declarations, "\n"), line)
}

func TestOtherLanguagesAreNotTakenForIR(t *testing.T) {
	for _, source := range []string{"", "#version 330\nuniform vec4 u;\nvoid main() {}", "shared float a[4];", "; SPIR-V\nOpCapability Shader\n%1 = OpTypeVoid"} {
		assert.False(t, IsText(source), source)
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range append(examples(f), everything) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := Parse(source); err != nil {
			require.ErrorAs(t, err, new(diag.List))
			return
		}
		roundTrip(t, source)
	})
}

func BenchmarkParseAndPrint(b *testing.B) {
	for _, ifs := range []int{500, 5000} {
		source := "input x: f32\noutput c: f32\nfunc main() {\n%s = x\n" +
			strings.Repeat("%c = flt %s, 1\nif %c { %s = fadd %s, x }\n", ifs) + "c = %s\n}"
		b.Run(strconv.Itoa(ifs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				m, err := Parse(source)
				require.NoError(b, err)
				require.NotEmpty(b, Print(m))
			}
		})
	}
}
