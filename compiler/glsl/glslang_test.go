package glsl_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

var (
	editCount = flag.Int("edits", 1000, "how many edited shaders TestRefusesWhatGlslangRefuses makes")
	editSeed  = flag.Uint64("edit-seed", 1, "the seed of those edits")

	// lexeme matches comments and directives too, so that edits can leave them alone.
	lexeme       = regexp.MustCompile(`(?s:/\*.*?\*/)|//.*|#.*|[\d.]*\d[\w.]*|\w+|[-+*/<>=!&|]=|&&|\|\||\+\+|--|\S`)
	glslangError = regexp.MustCompile(`^ERROR: \d+:(\d+): .*`)

	// interchangeable are the sets within which an edit swaps one word for another.
	interchangeable = [][]string{
		strings.Fields("void bool int uint float vec2 vec3 vec4 ivec2 ivec4 bvec3 mat2 mat3 mat4 mat3x4 sampler2D samplerCube"),
		strings.Fields("const in out inout uniform varying attribute flat centroid invariant highp mediump precision struct"),
		strings.Fields("+ - * / % < >= == != && || ^^ & << = += *= ++ ! ~ ? : , . ;"),
		strings.Fields("( ) [ ] { }"),
		strings.Fields("if else for while do switch case break continue return discard"),
		strings.Fields("x y z w xy zw rgb xyzw xx xg"),
		strings.Fields("0 1 4 -1 2u 0.0 1.0 0.5 2.0 true"),
		strings.Fields("dot cross mix min clamp normalize length texture texture2D textureLod dFdx pow round inverse"),
	}
)

// edit makes one small change to a shader.
func edit(random *rand.Rand, text string) string {
	var spans [][]int
	for _, span := range lexeme.FindAllStringIndex(text, -1) {
		if word := text[span[0]:span[1]]; word[0] != '#' && !strings.HasPrefix(word, "//") && !strings.HasPrefix(word, "/*") {
			spans = append(spans, span)
		}
	}
	span, other := spans[random.IntN(len(spans))], spans[random.IntN(len(spans))]
	word := text[span[0]:span[1]]
	set := interchangeable[random.IntN(len(interchangeable))]
	switch random.IntN(8) {
	case 0:
		word = ""
	case 1:
		word = set[random.IntN(len(set))] + " " + word
	case 2, 3:
		word = text[other[0]:other[1]]
	default:
		for _, own := range interchangeable {
			if strings.Contains(" "+strings.Join(own, " ")+" ", " "+word+" ") {
				return text[:span[0]] + " " + own[random.IntN(len(own))] + " " + text[span[1]:]
			}
		}
		word = text[other[0]:other[1]]
	}
	return text[:span[0]] + " " + word + " " + text[span[1]:]
}

// glslang returns the first error in each file that it refuses, with its line.
func glslang(t *testing.T, paths []string) map[string]diag.Diagnostic {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "glslangValidator", paths...).Output()
	if exit := (*exec.ExitError)(nil); !errors.As(err, &exit) {
		require.NoError(t, err)
	}
	refused, path := map[string]diag.Diagnostic{}, ""
	for line := range strings.SplitSeq(string(output), "\n") {
		if filepath.IsAbs(line) {
			path = line
		} else if match := glslangError.FindStringSubmatch(line); match != nil && refused[path].Message == "" {
			number, _ := strconv.Atoi(match[1])
			refused[path] = diag.Diagnostic{Line: number, Message: match[0]}
		}
	}
	return refused
}

func TestRefusesWhatGlslangRefuses(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	var originals []file
	for _, f := range corpus(t, "glsl") {
		// #line would number the errors differently.
		if len(f.text) < 4000 && !strings.Contains(f.text, "#line") {
			originals = append(originals, f)
		}
	}
	for _, pattern := range []string{"testdata/probes/*.frag", "testdata/probes/*.vert", "testdata/probes/*.comp", "compiler/glsl/testdata/run/*"} {
		originals = append(originals, readFiles(t, filepath.Join(testenv.Root(t), pattern))...)
	}

	random, dir := rand.New(rand.NewPCG(*editSeed, 0)), t.TempDir()
	edited, paths := make([]file, *editCount), make([]string, *editCount)
	for i := range edited {
		f := originals[random.IntN(len(originals))]
		f.text, paths[i] = edit(random, f.text), filepath.Join(dir, fmt.Sprint(i, filepath.Ext(f.path)))
		edited[i] = f
		require.NoError(t, os.WriteFile(paths[i], []byte(f.text), 0o600))
	}

	refused, sameLine, stricter := glslang(t, paths), 0, 0
	for i, f := range edited {
		m, err := glsl.Compile(f.text, glsl.Options{Stage: f.stage})
		theirs, invalid := refused[paths[i]]
		lines := append([]string{""}, strings.Split(f.text+"\n", "\n")...)
		var ours diag.List
		switch {
		case !errors.As(err, &ours):
			assert.NoError(t, ir.Verify(m), f.text)
			assert.False(t, invalid, "accepted an edit of %s: %s\n%s", f.path, theirs.Message, lines[theirs.Line])
		case !invalid:
			stricter++
			t.Logf("only we refuse an edit of %s: %v\n%s", f.path, ours[:1], lines[ours[0].Line])
		case ours[0].Line == theirs.Line:
			sameLine++
		}
	}
	t.Logf("glslang refuses %d of %d edits; we name the same line in %d, and refuse %d more", len(refused), len(edited), sameLine, stricter)
	assert.GreaterOrEqual(t, len(refused), 300)
	assert.GreaterOrEqual(t, 10*sameLine, 9*len(refused))
	assert.LessOrEqual(t, 50*stricter, len(edited))
}
