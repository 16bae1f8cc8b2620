package compiler_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// tightCap returns a register cap that makes the larger probes spill.
func tightCap(t *target.Target) int {
	if limit, ok := map[string]int{"v3d42": 24, "v3d71": 24, "nv50": 32}[t.Name]; ok {
		return limit
	}
	return 12
}

func runProbes(t *testing.T, stage ir.Stage, o compiler.Options) {
	o.ColorFormat, o.Verify, o.Language = "rgba32f", true, "glsl"
	probetest.Run(t, stage, func(t *testing.T, source string, stage ir.Stage) render.Stage {
		o := o
		o.Stage = stage.String()
		shader, err := compiler.Load([]byte(source), o)
		require.NoError(t, err)
		return render.Stage{Shader: shader}
	})
}

func TestProbesOnTheReference(t *testing.T) {
	runProbes(t, ir.Fragment, compiler.Options{Target: compiler.Reference})
}

func TestProbes(t *testing.T) {
	for _, chip := range compiler.Targets() {
		for _, regs := range []int{0, tightCap(chip)} {
			t.Run(fmt.Sprintf("%s/regs=%d", chip.Name, regs), func(t *testing.T) {
				t.Parallel()
				runProbes(t, ir.Fragment, compiler.Options{Target: chip.Name, Regs: regs})
				if chip.Compute {
					runProbes(t, ir.Compute, compiler.Options{Target: chip.Name, Regs: regs})
				}
			})
		}
	}
}

func TestProbesWithEveryOptionalPassOff(t *testing.T) {
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			o := compiler.Options{Target: chip.Name}
			for _, pass := range compiler.Passes(chip) {
				if !pass.Required {
					o.Disable = append(o.Disable, pass.Name)
				}
			}
			runProbes(t, ir.Fragment, o)
		})
	}
}
