package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/toy"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc/check"
)

// parse reads instructions separated by semicolons. Apart from copies and spill
// code, they are numbered in order, or as order says, so that two texts match.
func parse(t *testing.T, code string, order ...int32) *machine.Func {
	t.Helper()
	f, err := toy.Parse(strings.ReplaceAll(code, ";", "\n") + "\nend")
	require.NoError(t, err, code)
	next, spare := int32(0), int32(f.MaxID())
	for in := range f.All {
		if in.Op == machine.OpCopy || in.Op == machine.OpSpill || in.Op == machine.OpReload || in.Op == machine.OpUndef {
			in.ID, spare = spare, spare-1
			continue
		}
		if next++; int(next) <= len(order) {
			in.ID = order[next-1]
		} else {
			in.ID = next
		}
	}
	return f
}

// Each case has an allocation that is right, and a slip that makes it wrong.
func TestRightAllocationsPassAndSlipsFail(t *testing.T) {
	const lost = "does not hold the value"
	for name, c := range map[string]struct{ before, after, right, wrong, says string }{
		"overlap":      {"%a = load; %b = load; store %a, %b", "r0 = load; r1 = load; store r0, r1", "r1", "r0", lost},
		"half in full": {"%a = load; %b:half = load; store %a, %b", "r0 = load; h2 = load; store r0, h2", "h2", "h1", lost},
		"coalesced": {
			"%a = load; %b = copy %a; if %a; %b = add %b, 1; endif; store %b, %a",
			"r0 = load; r1 = copy r0; if r0; r1 = add r1, 1; endif; store r1, r0", "r1", "r0", lost,
		},
		"one register for two names": {
			"%a = load; %b = copy %a; loop; store %a, %b; %c = load; break %c {conditional}; endloop",
			"r0 = load; loop; store r0, r0; r1 = load; break r1 {conditional}; endloop", "r1", "r0", lost,
		},
		"a swap round a loop": {
			"%a, %b = load; loop; store %a; %t = copy %a; %a = copy %b; %b = copy %t; endloop",
			"r0, r1 = load; loop; store r0; r0 = copy r1; r1 = copy r0 {bundled}; endloop", " {bundled}", "", lost,
		},
		"spills": {
			"%a = load; %b = load; if 1; store %a; endif; store %b",
			"r0 = load; spill r0; r0 = load; spill r0 {offset=4}; if 1; r0 = reload; store r0; endif; r0 = reload {offset=4}; store r0", "offset=4", "offset=0", lost,
		},
		"a half spilled over a word": {
			"%a, %h:half = load; store %a", "r0, h2 = load; spill r0; spill h2 {offset=4}; r0 = reload; store r0", "offset=4", "offset=2", lost,
		},
		"a spill on one path": {
			"%a = load; if 1; endif; store %a", "r0 = load; spill r0; if 1; endif; r1 = reload; store r1", "spill r0; if 1", "if 1; spill r0", lost,
		},
		"recomputed": {"%k = copy 2.0; if 1; store %k; endif", "if 1; r0 = copy 2.0; store r0; endif", "2.0", "3.0", lost},
		"not a constant on every path": {
			"%k = copy 1; if 1; %k = copy 2; endif; store %k", "r0 = copy 1; if 1; r0 = copy 2; endif; store r0", "endif;", "endif; r0 = copy 1;", lost,
		},
		"undefined on one path": {
			"%a = undef; %b = load; if %b; %a = load; endif; store %a", "r1 = load; if r1; r0 = load; endif; store r0", "store r0", "store r1", lost,
		},
		"kept bits": {"%a = load; %b = load; keep(%a) = load; store %a", "r0 = load; r1 = load; keep(r0) = load; store r0", "r1 =", "r0 =", lost},
		"arrays": {
			"%a[0 of 2] = undef; %a[1 of 2] = load; %i = load; store %a[0+i of 2], %i",
			"r0[1 of 2] = load; r2 = load; store r0[0+i of 2], r2", "r2", "r1", lost,
		},
		"clobbers": {"%a = load; switch; store %a", "r6 = load; switch; store r6", "r6", "r7", lost},
		"lanes that wait in the other arm": {
			"%a = load; if 1; %t = load {all_lanes}; store %t; else; store %a; endif",
			"r0 = load; if 1; r1 = load {all_lanes}; store r1; else; store r0; endif", "r1", "r0", lost,
		},
		"lanes that have left the loop": {
			"loop; %t = load {all_lanes}; %a = add %t, 1; break %a {conditional}; endloop; store %a",
			"loop; r1 = load {all_lanes}; r0 = add r1, 1; break r0 {conditional}; endloop; store r0", "r1", "r0", lost,
		},
		"a uniform branch": {
			"%a = load; if 1 {uniform}; %t = load {all_lanes}; store %t; else; store %a; endif",
			"r0 = load; if 1 {uniform}; r0 = load {all_lanes}; store r0; else; store r0; endif", " {uniform}", "", "more than its registers",
		},
		"pins":      {"%a@r2 = entry; store %a", "r2 = entry; store r2", "r2", "r3", "has moved"},
		"modifiers": {"%a = load; store -%a", "r0 = load; store -r0", "-", "", "more than its registers"},
	} {
		t.Run(name, func(t *testing.T) {
			before := parse(t, c.before)
			require.NoError(t, check.Equivalent(before, before))
			after := parse(t, c.after)
			require.NoError(t, check.Equivalent(before, after))
			slip := parse(t, strings.ReplaceAll(c.after, c.right, c.wrong))
			assert.ErrorContains(t, check.Equivalent(before, slip), c.says)
			assert.ErrorContains(t, check.Equivalent(after, slip), c.says, "from physical registers")
		})
	}
}

func TestOrder(t *testing.T) {
	before := parse(t, "%a = load; %b = load; store %a; %c = add %b, 1")
	require.NoError(t, check.Equivalent(before, parse(t, "r1 = load; r2 = add r1, 1; r1 = load; store r1", 2, 4, 1, 3)))
	assert.ErrorContains(t, check.Equivalent(before, parse(t, "r0 = load; store r0; r1 = load; r2 = add r1, 1", 1, 3, 2, 4)), "changed places")
	assert.ErrorContains(t, check.Equivalent(before, parse(t, "r0 = load; r1 = load; store r0", 1, 2, 3, 5)), "`%2 = add %1, 1` is gone")
}

func TestConstraintsAreChecked(t *testing.T) {
	before, after := parse(t, "%a, %b = load; vector %a, %b"), parse(t, "r0, r1 = load; vector r0, r1")
	require.NoError(t, check.Equivalent(before, after))
	instrs := after.Blocks[0].Instrs
	instrs[0].Dsts[1].Index, instrs[1].Srcs[1].Index = 4, 4
	assert.ErrorContains(t, check.Equivalent(before, after), "consecutive")
}
