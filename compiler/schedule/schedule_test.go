package schedule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/internal/toy"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc/check"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
)

func TestOrderForPressure(t *testing.T) {
	golden.Run(t, "testdata/order.txtar", func(t *testing.T, _, input string) string {
		f, err := toy.Parse(input)
		require.NoError(t, err)
		before := f.Clone()
		schedule.OrderForPressure(f, 0)
		require.NoError(t, check.Equivalent(before, f))
		return toy.Code(f)
	})
}

// TestList schedules for two slots, where a load takes two bundles, and says why a slot stays empty.
func TestList(t *testing.T) {
	golden.Run(t, "testdata/list.txtar", func(t *testing.T, name, input string) string {
		f, err := toy.Parse(input)
		require.NoError(t, err)
		graph := schedule.NewGraph(f, f.Liveness(), &schedule.Model{Latency: func(from, _ *machine.Instr, e schedule.Edge) int {
			switch {
			case e.Kind == schedule.WriteAfterRead:
				return 0
			case e.Kind == schedule.ReadAfterWrite && f.Desc.Info(from.Op).Name == "load":
				return 2
			}
			return 1
		}})
		graph.Build(0)
		list := schedule.List{Explain: true}
		if list.Start(graph); strings.Contains(name, "limit") {
			list.Limit = 1
		}
		var out strings.Builder
		for ; !list.Done(); list.Advance() {
			var bundle []string
			list.Fill(func(n int32) schedule.Reason {
				if len(bundle) == 2 {
					return "has no slot"
				}
				bundle = append(bundle, f.Text(graph.Nodes[n].Instr))
				return schedule.Fits
			})
			if len(bundle) < 2 {
				bundle = append(bundle, "("+list.Why(func(int32) bool { return true })[0]+")")
			}
			fmt.Fprintln(&out, strings.Join(bundle, " | "))
		}
		return out.String()
	})
}
