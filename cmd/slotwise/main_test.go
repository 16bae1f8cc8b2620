package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const shader = `#version 330
#ifndef GAIN
#define GAIN 1.0
#endif
uniform float u;
out vec4 color;
void main() { color = vec4(u * GAIN, 0.0, 0.0, 1.0); }
`

const broken = "void main() {\r\n\t/* é */ gl_FragColor = nothing;\r\n}"

func shaderTest(red string) string {
	return "[require]\nGLSL >= 1.10\n[vertex shader passthrough]\n[fragment shader]\nvoid main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }\n" +
		"[test]\ndraw rect -1 -1 2 2\nprobe all rgba " + red + " 1 0 1\n"
}

// inFolder moves to a new folder that holds some shaders.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.frag": shader, "set/a.frag": shader, "set/deep/=b.frag": broken, "set/notes.txt": "",
		"tests/good.shader_test": shaderTest("0"), "tests/bad.shader_test": shaderTest("1"),
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		save(t, name, text)
	}
}

func save(t *testing.T, name, text string) {
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}

// call runs a command line with the shader on standard input, and checks its exit status.
func call(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	require.Equal(t, status, execute(strings.Fields(line), strings.NewReader(shader), &out, &errs), "%s\n%s", line, &errs)
	return out.String(), errs.String()
}

func TestEveryFormLeadsBackToTheListing(t *testing.T) {
	inFolder(t)
	listing, _ := call(t, 0, "compile --target evergreen a.frag")
	require.Contains(t, listing, "EXPORT_DONE")
	piped, _ := call(t, 0, "compile -t evergreen --stage fragment -")
	assert.Equal(t, listing, piped)
	for _, form := range []string{"ir", "optimized", "allocated", "spill-lowered"} {
		call(t, 0, "compile -t evergreen -o a.ir a.frag --emit "+form)
		again, _ := call(t, 0, "compile -t evergreen a.ir")
		assert.Equal(t, listing, again, form)
	}
	call(t, 1, "compile -t evergreen a.ir --emit optimized")
	for _, form := range []string{"json", "bin"} {
		call(t, 0, "compile -t evergreen a.frag -o a."+form+" --emit "+form)
		again, _ := call(t, 0, "disasm -t evergreen a."+form)
		assert.Equal(t, strings.Split(listing, "\n")[1:], strings.Split(again, "\n")[1:], form)
	}
	stdout, stderr := call(t, 0, "compile -t evergreen --print-after select a.frag")
	assert.Equal(t, listing, stdout)
	assert.Contains(t, stderr, "machine 1 evergreen select")
}

func TestDisasmNamesBrokenRules(t *testing.T) {
	inFolder(t)
	save(t, "a.hex", "C0000000 94E00688") // an export that is not EXPORT_DONE
	stdout, stderr := call(t, 1, "disasm -t evergreen a.hex")
	assert.Contains(t, stdout, "PIXEL 0")
	assert.Contains(t, stderr, "must be EXPORT_DONE")
}

func TestDiagnosticHasACaret(t *testing.T) {
	inFolder(t)
	_, stderr := call(t, 1, "compile -t evergreen -o out set/deep/=b.frag")
	lines := strings.Split(stderr, "\n")
	assert.True(t, strings.HasPrefix(lines[0], filepath.FromSlash("set/deep/=b.frag:2:25: ")), lines[0])
	assert.Equal(t, []string{"\t/* é */ gl_FragColor = nothing;", "\t" + strings.Repeat(" ", 23) + "^"}, lines[1:3])
	assert.NoFileExists(t, "out")
}

func TestExitStatuses(t *testing.T) {
	inFolder(t)
	for line, says := range map[string]string{
		"compil":                                      "compile",
		"compile a.frag":                              `"target" not set`,
		"compile -t evergreen":                        "1 arg",
		"compile -t evergren a.frag":                  `did you mean "evergreen"?`,
		"compile -t reference a.frag":                 "unknown target",
		"compile -t evergreen --emit exe a.frag":      "choose from",
		"compile -t evergreen --regs 0 a.frag":        "at least 1",
		"stats -t evergreen --disable allocate set":   "is required",
		"stats -t evergreen --lang cobol set":         "unknown language",
		"stats -t evergreen --fail-on-hurt set":       "needs --baseline",
		"run -t reference --print-after fold a.frag":  "no passes",
		"test -t evergreen --color-format rgb5 tests": "unknown colour format",
	} {
		stdout, stderr := call(t, 2, line)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, says)
	}
	for _, line := range []string{"compile -t evergreen absent.frag", "stats -t evergreen absent", "test -t evergreen set", "run -t r600 --inputs {] a.frag"} {
		_, stderr := call(t, 1, line)
		assert.NotEmpty(t, stderr)
	}
	assert.Equal(t, 3, statusOf(inFile("a.frag", nil, errors.New("a pass went wrong"))))
}

func TestStats(t *testing.T) {
	inFolder(t)
	stdout, _ := call(t, 0, "stats -t evergreen --repeat 1 set a.frag")
	assert.True(t, strings.HasPrefix(stdout, "file,target,ok,issue,regs,threads,spills,bytes,loops,preamble,compile_us,raw,"))
	rows, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 4)
	assert.Equal(t, []string{"a.frag", "evergreen", "1"}, rows[1][:3])
	microseconds, err := strconv.Atoi(rows[1][10])
	require.NoError(t, err)
	assert.Positive(t, microseconds)
	assert.Equal(t, []string{"deep/=b.frag", "evergreen", "0", ""}, rows[2][:4])
	assert.Contains(t, rows[2][11], "nothing")

	t.Chdir("set/deep")
	stdout, _ = call(t, 0, "stats -t evergreen --repeat 0 .")
	assert.Contains(t, stdout, "\n'=b.frag,", "a spreadsheet must not take the name for a formula")
}

func TestBaseline(t *testing.T) {
	inFolder(t)
	call(t, 0, "stats -t evergreen --repeat 0 -o old.csv set")
	const compare = "stats -t evergreen --baseline old.csv set"
	same, _ := call(t, 0, compare+" --fail-on-hurt")
	assert.Contains(t, same, "helped: 0\nHURT: 0\n")

	worse, _ := call(t, 0, compare+" -D GAIN=sin(u)")
	assert.Contains(t, worse, "issue HURT:   a.frag: ")
	call(t, 1, compare+" -D GAIN=sin(u) --fail-on-hurt")
	call(t, 0, compare+" -D GAIN=sin(u) --fail-on-hurt=spills")
	lost, _ := call(t, 1, compare+" -D GAIN=) --fail-on-hurt=spills")
	assert.Contains(t, lost, "LOST:   a.frag")

	call(t, 0, "stats -t evergreen --repeat 0 -o old.csv -D GAIN=sin(u) set")
	better, _ := call(t, 0, compare+" --fail-on-hurt")
	assert.Contains(t, better, "issue helped: a.frag: ")

	call(t, 1, "stats -t cayman --baseline old.csv set")
	call(t, 1, "stats -t evergreen --baseline old.csv tests")
	save(t, "old.csv", "file,ok,issue\r\na.frag,1,many\r\n")
	_, stderr := call(t, 1, compare)
	assert.Contains(t, stderr, "old.csv:2:10: issue must be a number")
}

func TestRun(t *testing.T) {
	inFolder(t)
	const inputs = `{"width":2,"height":1,"uniforms":{"u":1.5}}`
	save(t, "inputs.json", inputs)
	for line, red := range map[string]float64{
		"-t reference --inputs inputs.json --color-format rgba32f -DGAIN=2.0": 3,
		"-t cayman --color-format rgba32f --inputs " + inputs:                 1.5,
		"-t cayman --inputs inputs.json":                                      1,
	} {
		stdout, _ := call(t, 0, "run a.frag --png a.png "+line)
		var result struct {
			Pixels   [][4]float64
			Executed int
		}
		require.NoError(t, json.Unmarshal([]byte(stdout), &result))
		assert.Equal(t, [][4]float64{{red, 0, 0, 1}, {red, 0, 0, 1}}, result.Pixels, line)
		assert.Positive(t, result.Executed)
	}
	picture, err := os.ReadFile("a.png")
	require.NoError(t, err)
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	require.NoError(t, err)
	assert.Equal(t, 2, size.Width)
}

func TestTest(t *testing.T) {
	inFolder(t)
	stdout, stderr := call(t, 1, "test -t r700 tests")
	assert.Equal(t, "FAIL "+filepath.FromSlash("tests/bad.shader_test")+"\n1 passed, 1 failed\n", stdout)
	assert.Contains(t, stderr, "bad.shader_test:8:1: ")
	stdout, _ = call(t, 0, "test -t reference tests/good.shader_test")
	assert.Equal(t, "1 passed, 0 failed\n", stdout)
}

func TestLists(t *testing.T) {
	targets, _ := call(t, 0, "targets")
	assert.Regexp(t, `(?m)^evergreen +AMD`, targets)
	passes, _ := call(t, 0, "passes -t evergreen")
	assert.Regexp(t, `(?m)^allocate +allocated +required +\w`, passes)
}
