package compiler_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
)

var pastableStages = []string{"ir", "optimized", "allocated", "spill-lowered"}

func TestEveryStageCompilesOnToTheSameCode(t *testing.T) {
	files := readShaders(t, filepath.Join(testenv.Root(t), "testdata", "probes", "*"))
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			for _, file := range files {
				if strings.Contains(file.name, "pressure-600") || strings.HasSuffix(file.name, ".comp") && !chip.Compute {
					continue
				}
				first, err := compiler.Compile(file.source, compiler.Options{Target: chip.Name, Name: file.name, Regs: tightCap(chip), Keep: pastableStages})
				require.NoError(t, err, file.name)
				for _, stage := range pastableStages {
					again, err := compiler.Compile([]byte(first.Texts[stage].Text), compiler.Options{Target: chip.Name, Regs: tightCap(chip)})
					if assert.NoError(t, err, "%s from %s", file.name, stage) {
						assert.Equal(t, first.Listing().Text, again.Listing().Text, "%s from %s", file.name, stage)
					}
				}
			}
		})
	}
}
