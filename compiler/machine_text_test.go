package compiler_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

var machineStages = []string{"optimized", "allocated", "spill-lowered"}

const handWritten = `// Lines and comments may come first.
machine 1 evergreen optimized
output color: f32x4
uniform gain: f32
code
  %twice = ADD CB0[0].x, CB0[0].x  # naïve
  export %twice, 0, 0, 1.0 {output=0}
  end`

func TestHandWrittenMachineIR(t *testing.T) {
	o := compiler.Options{Target: "evergreen"}
	plain, err := compiler.Compile([]byte(handWritten), o)
	require.NoError(t, err)
	assert.Equal(t, "ir", plain.Language)
	saved, err := compiler.Compile([]byte("\ufeff"+strings.NewReplacer("\n", "\r\n\r\n", "  ", "\t").Replace(handWritten)), o)
	require.NoError(t, err)
	assert.Equal(t, plain.Code, saved.Code)

	for _, c := range []struct{ old, new, says string }{
		{"evergreen", "cayman", "2:1: this is machine IR for cayman"},
		{"machine 1", "machine 2", "2:9: this is version 2"},
		{"optimized", "optimised", `did you mean "optimized"?`},
		{"optimized", "scheduled", "cannot go on from"},
		{"optimized", "allocated", "6:3: %twice is a virtual register"},
		{", CB0[0].x", "", "6:12: ADD: takes"},
	} {
		_, err := compiler.Compile([]byte(strings.Replace(handWritten, c.old, c.new, 1)), o)
		assert.ErrorAs(t, err, new(diag.List))
		assert.ErrorContains(t, err, c.says)
	}
	_, err = compiler.Load([]byte(handWritten), compiler.Options{Target: compiler.Reference})
	assert.ErrorContains(t, err, "this is machine IR")
}

// sampleResults compiles probes that between them show most of a chip's operations.
func sampleResults(tb testing.TB, chip *target.Target) (results []*compiler.Result) {
	for stage, names := range [...][]string{
		ir.Vertex:   {"58-vertex-loop"},
		ir.Fragment: {"43-loop-break", "47-discard", "50-array-write", "51-array-scratch", "55-varying-flat", "62-texture-grad", "69-mediump-arith"},
		ir.Compute:  {"82-compute-atomics"},
	} {
		for _, name := range names {
			if stage := ir.Stage(stage); stage != ir.Compute || chip.Compute {
				result, err := compiler.Compile([]byte(probetest.Source(tb, name, stage)), compiler.Options{Target: chip.Name, Stage: stage.String(), Keep: machineStages})
				require.NoError(tb, err)
				results = append(results, result)
			}
		}
	}
	return results
}

func printedStages(tb testing.TB, chip *target.Target) (texts []string) {
	for _, result := range sampleResults(tb, chip) {
		for _, stage := range machineStages {
			texts = append(texts, result.Texts[stage].Text)
		}
	}
	return texts
}

var (
	editable  = regexp.MustCompile(`[-%$\w.]+`)
	digits    = regexp.MustCompile(`\d+`)
	oddValues = []string{"0", "1", "3", "17", "63", "255", "4096", "70000", "-1"}
	oddNotes  = []string{" {bundled}", " {glued}", " {all_lanes}", " {uniform}", " {conditional}", ", _", ", 1.0"}
	editCount = flag.Int("edits", 150, "random edits to each target's machine IR and machine code")
)

// edit changes one thing, as a user might: a word, a number, or the place of a line.
func edit(random *rand.Rand, text string, desc *machine.Desc) (edited, line string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	replace := func(pattern *regexp.Regexp, line, with string) string {
		if found := pattern.FindAllStringIndex(line, -1); found != nil {
			at := found[random.IntN(len(found))]
			return line[:at[0]] + with + line[at[1]:]
		}
		return line
	}
	lines := strings.Split(text, "\n")
	i, j := 1+random.IntN(len(lines)-1), 1+random.IntN(len(lines)-1)
	switch random.IntN(8) {
	case 0:
		lines[i], lines[j] = lines[j], lines[i]
	case 1:
		lines[i] = pick([]string{"", lines[j]})
	case 2:
		lines[i] += pick(oddNotes)
	case 3, 4:
		lines[i] = replace(digits, lines[i], pick(oddValues))
	case 5:
		lines[i] = replace(editable, lines[i], desc.Info(machine.Op(random.IntN(desc.OpCount()))).Name)
	default:
		lines[i] = replace(editable, lines[i], pick(append(editable.FindAllString(lines[j], -1), "_")))
	}
	return strings.Join(lines, "\n"), lines[i]
}

func TestEditedMachineIRIsNeverTakenForABug(t *testing.T) {
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			texts, random := printedStages(t, chip), rand.New(rand.NewPCG(7, 8))
			for range *editCount {
				text, line := edit(random, texts[random.IntN(len(texts))], chip.Machine)
				if _, err := compiler.Compile([]byte(text), compiler.Options{Target: chip.Name, Explain: true}); err != nil {
					assert.ErrorAs(t, err, new(diag.List), "%s: %s", text[:strings.IndexByte(text, '\n')], line)
				}
			}
		})
	}
}

func FuzzMachineIR(f *testing.F) {
	chips := compiler.Targets()
	for i, chip := range chips {
		for _, text := range printedStages(f, chip)[:3] {
			f.Add(uint8(i), text)
		}
	}
	f.Fuzz(func(t *testing.T, chip uint8, text string) {
		if _, err := compiler.Compile([]byte(text), compiler.Options{Target: chips[int(chip)%len(chips)].Name, Language: "ir"}); err != nil {
			require.ErrorAs(t, err, new(diag.List))
		}
	})
}
