package machine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/toy"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

const everyForm = `  %0@r1, _, r3 = entry
  %2:half = add -|%0|, neg(not(|2.5|)) {round=down precise clamp}
  %3[0 of 4] = undef
  keep(%3[-1+i of 4]) = add c2[3+i].y, u[-2]
  r4[1 of 2] = load -7, 0xff800000, -0.5 {at=0 all_lanes glued}
  loop {uniform}
    if %2
      break -r3 {conditional}
    else
      spill %0, %2 {offset=4}
      h1 = reload {offset=8 bundled}
    endif
  endloop
  end %3[3 of 4]
`

func code(f *machine.Func) string {
	text, _ := machine.Print(f, machine.Heading{Target: "toy", Stage: "optimized"})
	_, text, _ = strings.Cut(text, "\ncode\n")
	return text
}

func TestTextReadsBackUnchanged(t *testing.T) {
	f, err := toy.Parse(everyForm)
	require.NoError(t, err)
	assert.Equal(t, everyForm, code(f))
	assert.Equal(t, []int{16, 42}, []int{f.FrameBytes, f.Prop("answer")})
	assert.EqualValues(t, 6, f.Blocks[0].Instrs[1].Line)
}

func TestNamesAndAnIfWithoutElse(t *testing.T) {
	f, err := toy.Parse("%sum = add 1, 2 // a comment\n%0=add %sum,%sum\nif %0\nendif\nend")
	require.NoError(t, err)
	assert.Equal(t, "  %1 = add 1, 2\n  %0 = add %1, %1\n  if %0\n  else\n  endif\n  end\n", code(f))
}

func TestBrokenTextGetsItsPlace(t *testing.T) {
	for text, says := range map[string]string{
		"%a = addd 1, 2":                            `5:6: unknown operation "addd"; did you mean "add"?`,
		"r9 = add 1, 2":                             `5:1: unknown register "r9"`,
		"%a = add 1":                                "5:6: add: takes one result",
		"%a = add 1, 2 3":                           "5:15: expected the end of the line",
		"%a = add 1, 4294967296":                    "is no 32-bit number",
		"%a = add 1, 2 {round=dwn}":                 `did you mean "down"?`,
		"%a = add 1, 2 {clmp}":                      `did you mean "clamp"?`,
		"%a = add 1, nt(2)":                         "unknown modifier",
		"%a:quarter = add 1, 2":                     "unknown register class",
		"%a = add 1, c0[1].q":                       "expected a channel",
		"%total = add 1, 2\nstore %totl":            `6:1: %totl is read before anything writes it; did you mean "%total"?`,
		"store r2\nr2 = add 1, 2":                   "r2 is read before",
		"%a[0 of 2] = undef\nstore %a":              "has 1 elements here",
		"%a[2 of 2] = undef":                        "has no element 2",
		"r6[0 of 3] = undef":                        "runs past the last register",
		"1 = add 1, 2":                              "cannot be a destination",
		"r0, r2 = entry\nvector r0, r2":             "consecutive registers",
		"r1, r2 = entry\nvector r1, r2":             "multiple of 2",
		"r0 = entry\nr1 = accumulate r0, 1":         "must be the same register",
		"r0 = entry\nh1 = wide r0":                  "must differ",
		"r0 = entry\nspill r0 {offset=16}":          "bytes 16 to 20 of a frame of 16",
		"r0 = entry\nspill r0 {offset=2}":           "multiple of 4",
		"spill 1":                                   "only plain registers",
		"store {bundled}":                           "nothing to be bundled with",
		"break":                                     "outside any loop",
		"loop\nendif":                               "nothing to match",
		"if 1":                                      "the if on line 5 is not closed",
		"end":                                       "nothing may follow end",
		strings.Repeat("loop\n", diag.MaxNesting+1): "nest more than",
	} {
		_, err := toy.Parse(text + "\nend")
		assert.ErrorAs(t, err, new(diag.List), text)
		assert.ErrorContains(t, err, says)
	}
	_, err := toy.Parse("store")
	assert.ErrorContains(t, err, "must finish with")
}

func FuzzParse(f *testing.F) {
	f.Add(everyForm)
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := toy.Parse(text)
		if err != nil {
			require.ErrorAs(t, err, new(diag.List))
			return
		}
		again, err := toy.Parse(code(parsed))
		require.NoError(t, err)
		assert.Equal(t, code(parsed), code(again))
	})
}
