package sim_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/internal/recorded"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/sim"
)

func TestMesasCodeGivesTheExpectedResults(t *testing.T) {
	for _, v := range []isa.Version{isa.V42, isa.V71} {
		probes := recorded.Stages(t, v)
		require.Len(t, probes, 83)
		executed := map[string]int64{}
		for name, stages := range probes {
			t.Run(fmt.Sprint(v, "/", name), func(t *testing.T) {
				if compute := stages[ir.Compute]; compute.Shader != nil {
					executed[name] = probetest.Dispatch(t, name, compute).Executed
				} else {
					executed[name] = probetest.Draw(t, name, stages[ir.Vertex], stages[ir.Fragment]).Executed
				}
			})
		}
		probetest.MesaExecuted(t, fmt.Sprint("v3d", v), executed)
	}
}

// runForWord runs a one-lane program that leaves its answer in rf4.
func runForWord(t *testing.T, listing string) (uint32, error) {
	t.Helper()
	program, err := isa.V42.Assemble(listing + "\nnop; mov tmud, rf4; ldunif\nnop; mov tmua, r5\nthrsw\nnop\nnop")
	require.NoError(t, err)
	header := &isa.Header{Threads: 4, Uniforms: []isa.Uniform{{Kind: isa.BufferAddress}}}
	header.FinalSection = !program[1].Has(isa.Thrsw)
	shader, err := sim.New(isa.V42, program, header, &ir.Interface{LocalSize: [3]int{1, 1, 1}, Buffers: []ir.Buffer{{Kind: ir.Storage}}})
	require.NoError(t, err)
	bindings := &device.Bindings{Buffers: [][]uint32{{0}}}
	err = shader.RunWorkgroup(bindings, [3]uint32{}, [3]uint32{1, 1, 1})
	return bindings.Buffers[0][0], err
}

func TestTiming(t *testing.T) {
	for name, c := range map[string]struct {
		listing string
		want    uint32
	}{
		"units read before either writes":  {"nop; mov r0, 3\nadd r0, r0, r0; mov rf4, r0", 3},
		"delay slots run":                  {"nop; mov rf4, 1\nb 8\nnop\nnop\nadd rf4, rf4, 2\nadd rf4, rf4, 4", 3},
		"a push moves A to B":              {"nop; mov.pushz -, 0\nor rf4, 1, 1; mov.pushz -, 1\nnop; mov.ifb rf4, 2\nnop; mov.ifa rf4, 3", 2},
		"accumulators last through slot 2": {"nop; mov r0, 7\nthrsw\nthrsw\nnop; mov rf4, r0", 7},
		"multop completes umul24":          {"nop; multop -, -3, -3\nnop; umul24 rf4, -3, -3", 9},
	} {
		got, err := runForWord(t, c.listing)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
	got, err := runForWord(t, "nop; mov r0, 7\nthrsw\nthrsw\nnop\nnop; mov rf4, r0")
	require.NoError(t, err)
	assert.NotEqual(t, uint32(7), got, "a switch destroys the accumulators")

	_, err = runForWord(t, "b -32\nnop\nnop\nnop")
	assert.ErrorContains(t, err, "does a loop never end?")
}
