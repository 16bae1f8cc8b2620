package regalloc_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/golden"
	"github.com/slotwise-gpu/slotwise/compiler/internal/toy"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc/check"
)

const unitsPerRegister = 2

// allocate coalesces and allocates, and has the checker prove the result.
func allocate(t *testing.T, code string, registers int) (string, error) {
	t.Helper()
	f, err := toy.Parse(code)
	require.NoError(t, err, code)
	before := f.Clone()
	regalloc.Coalesce(f)
	if err := regalloc.Allocate(f, regalloc.Options{Limits: []int{registers * unitsPerRegister}}); err != nil {
		return "", err
	}
	require.NoError(t, check.Equivalent(before, f), "%s\n=>\n%s", code, toy.Code(f))
	assert.LessOrEqual(t, regalloc.Footprint(f, 0), registers*unitsPerRegister)
	return toy.Code(f), nil
}

func TestAllocation(t *testing.T) {
	golden.Run(t, "testdata/allocate.txtar", func(t *testing.T, name, input string) string {
		var registers int
		_, err := fmt.Sscanf(name, "%d registers:", &registers)
		require.NoError(t, err)
		code, err := allocate(t, input, registers)
		if err != nil {
			return err.Error()
		}
		return code
	})
}

// randomCode writes nested code in which a few variables are written and read at random.
func randomCode(random *rand.Rand) string {
	const variables = 9
	var code strings.Builder
	name := func() string { return fmt.Sprintf("%%v%d", random.IntN(variables)) }
	emit := func(format string, args ...any) { fmt.Fprintf(&code, format+"\n", args...) }
	var block func(depth int)
	block = func(depth int) {
		for range 1 + random.IntN(7) {
			switch kind := random.IntN(10); {
			case kind == 0 && depth < 3:
				emit("if %s", name())
				block(depth + 1)
				emit("else")
				block(depth + 1)
				emit("endif")
			case kind == 1 && depth < 3:
				emit("loop")
				block(depth + 1)
				emit("break %s {conditional}", name())
				block(depth + 1)
				emit("endloop")
			case kind == 2:
				emit("vector %s, %s, %s", name(), name(), name())
			case kind == 3:
				emit("%s = accumulate %s, %s", name(), name(), name())
			case kind == 4:
				emit("%s = wide %s", name(), name())
			case kind == 5:
				emit("switch")
			case kind == 6:
				emit("%%half:half = add %%half, %s", name())
			case kind == 7:
				emit("%s = copy %s", name(), name())
			default:
				emit("%s = add %s, %s", name(), name(), name())
			}
		}
	}
	emit("%%half:half = load")
	for v := range variables {
		emit("%%v%d = load", v)
	}
	block(0)
	block(0)
	emit("store %s, %s, %%half\nend", name(), name())
	return code.String()
}

func TestRandomCodeIsAllocatedUnderEveryCapThatHoldsAVector(t *testing.T) {
	for seed := range uint64(400) {
		code := randomCode(rand.New(rand.NewPCG(seed, 0)))
		_, err := allocate(t, code, 6+int(seed%3))
		require.NoError(t, err, code)
	}
}

func TestUnassignSeparatesValuesThatSharedARegister(t *testing.T) {
	f, err := toy.Parse("h0 = load\nstore h0\nh0 = load\nif 1\nh0 = add h0, 1\nendif\nstore h0\nend")
	require.NoError(t, err)
	require.True(t, regalloc.Unassign(f, 0, 1))
	assert.Len(t, f.Regs, 2)
}

func TestUnassignLeavesAnArrayThatIsAlsoWrittenByName(t *testing.T) {
	f, err := toy.Parse("h0[0 of 2] = undef\nh1 = load\nstore h0[0+i of 2]\nend")
	require.NoError(t, err)
	before := toy.Code(f)
	assert.False(t, regalloc.Unassign(f, 0, 1))
	assert.Equal(t, before, toy.Code(f))
}
