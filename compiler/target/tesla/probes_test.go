package tesla_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/internal/mesa"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/sim"
)

func loader(o compiler.Options) func(*testing.T, string, ir.Stage) render.Stage {
	return func(t *testing.T, source string, stage ir.Stage) render.Stage {
		o.Target, o.Language, o.Stage, o.Verify = "nv50", "glsl", stage.String(), true
		shader, err := compiler.Load([]byte(source), o)
		require.NoError(t, err)
		return render.Stage{Shader: shader}
	}
}

func TestProbes(t *testing.T) {
	var optional []string
	for _, p := range compiler.Passes(tesla.NV50) {
		if !p.Required {
			optional = append(optional, p.Name)
		}
	}
	for name, o := range map[string]compiler.Options{"default": {}, "32 registers": {Regs: 32}, "no optional passes": {Disable: optional}} {
		t.Run(name, func(t *testing.T) { probetest.Run(t, ir.Fragment, loader(o)) })
	}
}

func TestProbesExecuteFewerInstructionsThanMesas(t *testing.T) {
	load := loader(compiler.Options{})
	var stages [ir.Compute]render.Stage
	sum, count, report := 0.0, 0.0, ""
	for _, r := range mesa.Read(t, "probes") {
		if r.Kind() == ir.Compute {
			continue
		}
		shader, err := sim.New(r.Code(t), r.Header(t))
		require.NoError(t, err)
		if stages[r.Kind()] = (render.Stage{Shader: shader}); r.Kind() == ir.Vertex {
			continue
		}
		theirs, err := render.Draw(probetest.Inputs(t, r.Name), stages[ir.Vertex], stages[ir.Fragment])
		require.NoError(t, err)
		ours := probetest.Draw(t, r.Name, load(t, probetest.Source(t, r.Name, ir.Vertex), ir.Vertex), load(t, probetest.Source(t, r.Name, ir.Fragment), ir.Fragment))
		sum, count = sum+math.Log(float64(ours.Executed)/float64(theirs.Executed)), count+1
		report += fmt.Sprintf("%s %d/%d, ", r.Name, ours.Executed, theirs.Executed)
	}
	t.Logf("%s geometric mean %.3f", report, math.Exp(sum/count))
	assert.LessOrEqual(t, math.Exp(sum/count), 0.85)
}
