package randprog_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
)

// breakage is a fault put into the compiler's source on purpose, and where to look for it.
type breakage struct{ name, tests, file, right, wrong string }

const optimiser = "Optimiser"

var breakages = []breakage{
	{"a value is reused outside its arm", optimiser, "opt/number.go", "; r.visible(old) {", "; true {"},
	{"an unrolled loop loses a turn", optimiser, "opt/unroll.go", "turn < p.turns &&", "turn < p.turns-1 &&"},
	{"a flattened if swaps its arms", optimiser, "opt/flatten.go", "condition, passed[0], passed[1]", "condition, passed[1], passed[0]"},
	{"a flattened discard loses its guard", optimiser, "opt/flatten.go", "guard = r.both(outer, guard)", "guard = r.both(outer, ir.True)"},
	{"a store is thought to alias nothing", optimiser, "opt/memory.go", "return !p.local || p.offset&3 == q.offset&3", "return false"},
	{"a bit field's range is too small", optimiser, "opt/range.go", "return maskRange(1<<width.Bits() - 1)", "return maskRange((1<<width.Bits() - 1) >> 1)"},
	{"joined comparisons take the wrong extreme", optimiser, "opt/simplify_logic.go", "if (op == ir.OpOr) != (x.op == ir.OpFLt) {", "if op == ir.OpOr {"},
	{"a regrouped sum loses a sign", optimiser, "opt/reassociate.go", "uint32(first+best)) | sign", "uint32(first+best)) | sign&0"},
	{"a division is not corrected", optimiser, "opt/divide.go", "r.iadd(quotient, word(1)), quotient)", "quotient, quotient)"},
	{"a return does not leave the outer loop", optimiser, "opt/inline.go", "e.returned, 0, ir.True)", "e.returned, 0, ir.False)"},
	{"a loop's result counts as uniform", "Targets/v3d42", "opt/divergence.go", "return apart && (differ || op == ir.OpEndLoop)", "return apart && differ && op != ir.OpEndLoop"},

	{"a write may pass a read", "Targets/a630", "schedule/graph.go", "for at := place.readers; at != 0;", "for at := place.readers; at < 0;"},
	{"a write may pass a write", "Targets/v3d42", "schedule/graph.go", "g.addEdge(n, Edge{Node: place.writer - 1, Kind: afterWrite, Dst: place.dst})", "_ = afterWrite"},
	{"a reload may pass its spill", "Targets/a630", "schedule/graph.go", "g.access(n, g.frameAt+int32(piece), true, stores)", "_ = stores"},
	{"an indexed access touches one element", "Targets/evergreen", "schedule/graph.go", "first, end = 0, int32(o.Len)", "first, end = 0, 1"},
	{"a spill slot is reused while live", "Targets/nv50", "regalloc/spill.go", "free[slot][0], free[slot][1:]", "free[slot][0], free[slot]"},
	{"a value is recomputed from dead operands", "Targets/nv50", "regalloc/spill.go", "f.Desc.Is(in.Op, machine.Cheap) && len(in.Dsts) == 1 && !in.Dsts[0].Partial() &&\n\t\t\t!slices.ContainsFunc(in.Srcs, machine.Operand.IsReg)", "len(in.Dsts) == 1 && !in.Dsts[0].Partial() && len(in.Srcs) == 2"},
	{"phis are written in place", "Targets/nv50", "isel/control.go", "s.Compute(machine.OpCopy, carrier.Class, carrier)", "carrier"},

	{"a bank swizzle is wrong", "Targets/evergreen", "target/terascale/ports.go", "op.swizzle = uint8(swizzle)", "op.swizzle = 0"},
	{"a conversion rounds", "Targets/evergreen", "target/terascale/select_alu.go", "return s.alu(isa.OpTrunc, s.operand(v))", "return s.operand(v)"},
	{"a scratch read does not wait", "Targets/cayman", "target/terascale/assemble_storage.go", "a.add(isa.CF{Op: isa.CFWaitAck}, line)", "_ = line"},
	{"a texture result is not waited for", "Targets/a630", "target/adreno/waits.go", "pad.waits |= isa.SY", "pad.waits |= 0"},
	{"a delay is one slot short", "Targets/a630", "target/adreno/waits.go", "delayBefore(in, k, w.class)-int(w.age)", "delayBefore(in, k, w.class)-int(w.age)-1"},
	{"a masked write reaches the outer lanes", "Targets/v3d42", "target/v3d/select_if.go", "masked[1].values, s.running(buffer[:0])...)", "masked[1].values, append(buffer[:0], own...)...)"},
	{"a thread switch keeps the multiplier's carry", "Targets/v3d71", "target/v3d/machine.go", "[]int32{int32(unitRtop)}", "[]int32{}"},
	{"a negation survives under a magnitude", "Targets/nv50", "target/tesla/modifiers.go", "o = o.Magnitude()", "o.Mods |= machine.Abs"},
}

// TestBreakagesAreCaught builds the compiler with each fault in turn, and
// requires the random programs to find it. It runs if SLOTWISE_BREAK is set.
func TestBreakagesAreCaught(t *testing.T) {
	if os.Getenv("SLOTWISE_BREAK") == "" {
		t.Skip("set SLOTWISE_BREAK to rebuild the compiler once for each deliberate fault")
	}
	for _, b := range breakages {
		t.Run(b.name, func(t *testing.T) {
			file, dir := filepath.Join(testenv.Root(t), "compiler", b.file), t.TempDir()
			source, err := os.ReadFile(file)
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(source), b.right), "%s has changed; update this breakage", b.file)
			broken, overlay := filepath.Join(dir, "broken.go"), filepath.Join(dir, "overlay.json")
			require.NoError(t, os.WriteFile(broken, []byte(strings.Replace(string(source), b.right, b.wrong, 1)), 0o600))
			replacements, err := json.Marshal(map[string]map[string]string{"Replace": {file: broken}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlay, replacements, 0o600))

			search := exec.CommandContext(t.Context(), "go", "test", "-overlay", overlay, "-vet=off", "-short", "-run", b.tests)
			search.Env = append(os.Environ(), "SLOTWISE_SOAK=2000", "SLOTWISE_SEED=0")
			output, err := search.CombinedOutput()
			require.Error(t, err, "the fault was not caught")
			_, finding, caught := strings.Cut(string(output), ": seed ")
			require.True(t, caught, "%s", output)
			seed, _, _ := strings.Cut(finding, ",")
			_, message, _ := strings.Cut(finding, ": ")
			t.Logf("caught by program %s: %.100s", seed, strings.Join(strings.Fields(message), " "))
		})
	}
}
