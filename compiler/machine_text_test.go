package compiler_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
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

// FuzzMachineIR checks that no edit to a printed stage is taken for a bug in the compiler.
func FuzzMachineIR(f *testing.F) {
	chips := compiler.Targets()
	for i, chip := range chips {
		for _, name := range []string{"36-if-short", "43-loop-break", "50-array-write", "51-array-scratch", "62-texture-grad"} {
			result, err := compiler.Compile([]byte(probetest.Source(f, name, ir.Fragment)), compiler.Options{Target: chip.Name, Stage: "fragment", Keep: machineStages})
			require.NoError(f, err)
			for _, stage := range machineStages {
				f.Add(uint8(i), result.Texts[stage].Text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, chip uint8, text string) {
		if _, err := compiler.Compile([]byte(text), compiler.Options{Target: chips[int(chip)%len(chips)].Name, Language: "ir"}); err != nil {
			require.ErrorAs(t, err, new(diag.List))
		}
	})
}
