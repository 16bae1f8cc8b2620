package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/internal/mesadata"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/sim"
)

func TestMesasCodeGivesTheExpectedResults(t *testing.T) {
	runs, executed := 0, map[string]int64{}
	mesadata.RunProbes(t, func(p *mesadata.Program, result *render.Result) {
		if runs++; p.Variant == "default" {
			executed[p.Name] = result.Executed
		}
	})
	probetest.MesaExecuted(t, "a630", executed)
	assert.Equal(t, 290+16, runs, "fragment and compute variants")
}

func TestRulesThatNeedValues(t *testing.T) {
	reg := func(n int32) isa.Operand { return isa.Operand{Kind: isa.Reg, Value: n} }
	split := func(join isa.Flags) []isa.Instr {
		return []isa.Instr{
			{Op: isa.CmpU, Cond: isa.Equal, Dst: reg(isa.P0), Src: [4]isa.Operand{reg(0), {Kind: isa.Imm}}},
			{Op: isa.Br, Offset: 2, Src: [4]isa.Operand{reg(isa.P0)}}, {}, {Op: isa.End, Flags: join},
		}
	}
	for name, c := range map[string]struct {
		code  []isa.Instr
		stack int
		want  string
	}{
		"sound":       {split(isa.JoinPoint), 1, ""},
		"no (jp)":     {split(0), 1, "has no (jp) (rule 36)"},
		"small stack": {split(isa.JoinPoint), 0, "the branch stack holds 0 (rule 36)"},
		"unaligned":   {[]isa.Instr{{Op: isa.LoadPrivate, Type: isa.U32, Count: 1, Dst: reg(1), Src: [4]isa.Operand{reg(0)}}, {Op: isa.End}}, 0, "rule 32"},
		"endless":     {[]isa.Instr{{Op: isa.Jump}, {Op: isa.End}}, 0, "does a loop never end"},
	} {
		header := &isa.Header{
			Stage: ir.Vertex, Registers: 1, BranchStack: c.stack, PrivateBytes: 512,
			System: []isa.SystemPort{{Value: isa.VertexID, Regs: isa.Regs{Mask: 1}}},
		}
		shader, err := sim.New(c.code, header, &ir.Interface{Stage: ir.Vertex})
		require.NoError(t, err)
		err = shader.RunVertices(&device.Bindings{Budget: 100}, []device.Vertex{{ID: 0}, {ID: 1}})
		if c.want == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, c.want, name)
		}
	}
}

func TestHeaderThatNamesNoSlotIsRefused(t *testing.T) {
	_, err := sim.New([]isa.Instr{{Op: isa.End}}, &isa.Header{Outputs: []isa.Port{{Slot: 2}}}, &ir.Interface{})
	assert.ErrorContains(t, err, "names no slot")
}
