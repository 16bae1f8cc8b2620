package opt_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
)

// declarations go before every case that names no stage.
const declarations = `
input v: f32x4
input n: i32x4
uniform u: f32x4
uniform k: i32x4
output o: f32x4
output w: i32x4
texture image: 2d
`

// parse takes a whole module, or declarations and functions, or just the body of main.
func parse(t *testing.T, source string) *ir.Module {
	t.Helper()
	if !strings.Contains(source, "func main") {
		source = "func main() {\n" + source + "\n}"
	}
	if !strings.Contains(source, "stage ") {
		source = declarations + source
	}
	m, err := ir.Parse(source)
	require.NoError(t, err)
	return m
}

// code returns the body of main.
func code(m *ir.Module) string {
	_, body, _ := strings.Cut(ir.Print(m), "func main() {\n")
	return strings.ReplaceAll("\n"+strings.TrimSuffix(body, "}\n"), "\n  ", "\n")[1:]
}

// settings reads a list of passes to run, fields of Options to set, and "-op" for operations to lack.
func settings(t *testing.T, words []string) (o *opt.Options, off []string) {
	t.Helper()
	o, off = &opt.Options{}, opttest.Optional()
	for _, word := range words {
		if op := slices.IndexFunc(opttest.Expandable, func(op ir.Op) bool { return word == "-"+op.String() }); op >= 0 {
			o.Lacks[opttest.Expandable[op]] = true
		} else if field := reflect.ValueOf(o).Elem().FieldByName(word); field.IsValid() {
			field.SetBool(true)
		} else {
			require.True(t, slices.ContainsFunc(opt.Passes, func(p opt.Pass) bool { return p.Name == word }), "no such setting: %s", word)
			off = slices.DeleteFunc(off, func(name string) bool { return name == word })
		}
	}
	return o, off
}

// Each pass has a file of cases. Only that pass runs, with the settings on a
// first line "// with". The result must mean the same as the input, and differ
// from what the pass's absence gives unless the title starts with "keeps".
func TestPasses(t *testing.T) {
	for _, pass := range opt.Passes {
		t.Run(pass.Name, func(t *testing.T) {
			golden.Run(t, filepath.Join("testdata", pass.Name+".txtar"), func(t *testing.T, title, input string) string {
				var words []string
				if first, _, _ := strings.Cut(input, "\n"); strings.HasPrefix(first, "// with ") {
					words = strings.Fields(first)[2:]
				}
				return runCase(t, pass, title, input, words)
			})
		})
	}
}

func runCase(t *testing.T, pass opt.Pass, title, input string, words []string) string {
	t.Helper()
	m := parse(t, input)
	o, off := settings(t, append(words, pass.Name))
	require.NoError(t, opttest.RunChecked(m, o, off))
	optimised, err := interp.New(m)
	require.NoError(t, err)
	assert.NoError(t, verify.Against(parse(t, input), optimised, verify.Precision{ColorFormat: "rgba32f", Mediump: o.Mediump}))
	if !pass.Required {
		without := parse(t, input)
		require.NoError(t, opttest.RunChecked(without, o, append(off, pass.Name)))
		assert.Equal(t, strings.HasPrefix(title, "keeps"), code(without) == code(m), "with the pass off:\n%s", code(without))
	}
	return code(m)
}
