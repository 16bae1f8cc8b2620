package compiler_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// Another invocation may look or write at a fence, so no access across one is redundant.
func TestFencesKeepAccesses(t *testing.T) {
	for body, want := range map[string][3]int{ // loads, stores and fences
		"plain = int(gl_WorkGroupID.x); plain = plain + 1;": {0, 1, 0},
		"plain = 1; memoryBarrier(); plain = plain + 1;":    {1, 2, 1},
		"plain = 1; memoryBarrierBuffer(); barrier();":      {0, 1, 0},
		"changing = 1; changing = changing + changing;":     {2, 2, 4},
		"while (changing == 0) {} plain = 1;":               {1, 1, 1},
	} {
		source := []byte("#version 450\nlayout(local_size_x = 4) in; coherent buffer B { int plain; volatile int changing; }; void main() {" + body + "}")
		m, err := compiler.Parse(source, compiler.Options{})
		require.NoError(t, err)
		require.NoError(t, opt.Run(m, &opt.Options{}, func(string) bool { return true }, func(string) {}))
		text := ir.Print(m)
		assert.Equal(t, want, [3]int{strings.Count(text, "= load"), strings.Count(text, "store "), strings.Count(text, "fence")}, text)
		for _, chip := range compiler.Targets() {
			if chip.Compute {
				_, err := compiler.Compile(source, compiler.Options{Target: chip.Name, Verify: true})
				require.NoError(t, err, chip.Name)
			}
		}
	}
}
