package compiler_test

import (
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
)

// beyondTheHardware lists the texture probes that a chip must refuse.
var beyondTheHardware = map[string][]string{
	"r600": {"cube-array", "gather", "gather-kinds", "gather-offsets"},
	"r700": {"cube-array", "gather", "gather-kinds", "gather-offsets"},
	"nv50": {"cube-array", "gather-kinds"},
}

func TestTextureProbes(t *testing.T) {
	targets := []string{compiler.Reference}
	for _, chip := range compiler.Targets() {
		targets = append(targets, chip.Name)
	}
	for _, target := range targets {
		for _, name := range probetest.TextureNames(t) {
			t.Run(target+"/"+name, func(t *testing.T) {
				load := func(stage ir.Stage) (render.Stage, error) {
					shader, err := compiler.Load([]byte(probetest.Source(t, name, stage)),
						compiler.Options{Target: target, Stage: stage.String(), ColorFormat: "rgba32f", Verify: true})
					return render.Stage{Shader: shader}, err
				}
				vertex, err := load(ir.Vertex)
				require.NoError(t, err)
				fragment, err := load(ir.Fragment)
				if slices.Contains(beyondTheHardware[target], path.Base(name)) {
					require.ErrorAs(t, err, new(diag.List))
					return
				}
				require.NoError(t, err)
				probetest.Draw(t, name, vertex, fragment)
			})
		}
	}
}
