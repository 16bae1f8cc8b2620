package isa_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// In these programs "|" separates instructions, and the capitals stand for common runs.
var shorthand = strings.NewReplacer(
	"END", "thrsw\nnop\nnop",
	"SWITCH", "thrsw\nnop\nnop",
	"LAST", "thrsw\nthrsw\nnop",
	"LOAD", "nop; mov tmua, rf4",
	"COLOUR", "nop; mov tlb, rf4\nnop; mov tlb, rf4",
	"SLOTS", "nop\nnop\nnop",
	"|", "\n",
)

type ruleCase struct {
	rule    int
	version isa.Version // 0 for both
	// broken breaks the rule, and legal is the nearest program that breaks none.
	broken, legal string
	stream        []uint32
	varyings      int
}

var ruleCases = []ruleCase{
	{rule: 1, broken: "fmax rf1, rf2, rf2|END", legal: "fmin rf1, rf2, rf2|END"},
	{rule: 1, broken: "ffloor rf1, rf2.abs|END", legal: "ffloor rf1, rf2.l|END"},
	{rule: 2, broken: "add rf32, rf1, rf1|END", legal: "add rf31, rf1, rf1|END"},
	{rule: 3, version: isa.V42, broken: "add r0, rf1, rf2; mov r1, rf3|END", legal: "add r0, rf1, rf2; mov r1, rf2|END"},
	{rule: 3, version: isa.V42, broken: "add r0, rf1, 1; mov r1, 2|END", legal: "add r0, rf1, 1; mov r1, 1|END"},
	{rule: 3, version: isa.V71, broken: "add rf0, rf1, 1; mov rf2, 1|END", legal: "add rf0, rf1, 1; mov rf2, rf3|END"},
	{rule: 3, broken: "add rf4, rf1, 1; nop; ldunif|END", legal: "add rf4, rf1, rf1; nop; ldunif|END", stream: []uint32{0}},
	{rule: 4, broken: "add.ifa rf4, rf1, rf1; nop; ldunifrf.rf5|END", legal: "add.ifa rf4, rf1, rf1; nop; ldunif|END", stream: []uint32{0}},
	{rule: 4, broken: "add.pushz -, rf1, rf1; mov.pushz -, rf1|END", legal: "add.pushz -, rf1, rf1; mov.ifa rf2, rf1|END"},
	{rule: 4, broken: "add.ifa rf2, rf1, rf1; mov.andz -, rf1|END", legal: "add.andz -, rf1, rf1; mov.ifa rf2, rf1|END"},
	{rule: 5, broken: "not rf1, rf2; mov rf1, rf2|END", legal: "not rf1, rf2; mov rf3, rf2|END"},
	{rule: 5, version: isa.V71, broken: "not rf0, rf2; nop; ldunif|END", legal: "not rf1, rf2; nop; ldunif|END", stream: []uint32{0}},
	{rule: 6, broken: "nop; mov tmuau, rf1; ldunif|ldtmu.rf1|END", legal: "nop; mov tmuau, rf1|ldtmu.rf1|ldunif|END", stream: []uint32{0xff, 0xff}},
	{rule: 7, broken: "recip -, rf1|END", legal: "recip rf4, rf1|END"},
	{rule: 7, version: isa.V42, broken: "ldvpmv_in r0, 0|END", legal: "ldvpmv_in rf0, 0|END"},
	{rule: 8, version: isa.V42, broken: "not r5, rf1|END", legal: "not r4, rf1|END"},
	{rule: 8, version: isa.V71, broken: "ldvary.rf0|LAST|COLOUR|END", legal: "ldvary.rf1|LAST|COLOUR|END", varyings: 1},
	{rule: 9, version: isa.V42, broken: "LOAD|recip rf1, rf2; nop; ldtmu.r0|END", legal: "LOAD|ldvpmv_in rf1, rf2; nop; ldtmu.r0|END"},
	{rule: 10, version: isa.V71, broken: "recip rf1, rf2; mov tmua, rf4|ldtmu.rf1|END", legal: "LOAD|recip rf1, rf2; nop; ldtmu.rf4|END"},
	{rule: 11, broken: "ldvary.rf4|ldunif|LAST|COLOUR|END", legal: "ldvary.rf4|nop|ldunif|LAST|COLOUR|END", stream: []uint32{0}, varyings: 1},
	{rule: 12, broken: "nop; mov unifa, rf1|nop|nop|ldunifa|END", legal: "nop; mov unifa, rf1|SLOTS|ldunifa|END"},
	{rule: 12, broken: "nop; mov unifa, 2|SLOTS|ldunifa|END", legal: "nop; mov unifa, 4|SLOTS|ldunifa|END"},
	{rule: 12, broken: "b.anya 32|SLOTS|nop; mov unifa, rf1|SLOTS|ldunifa|END", legal: "nop; mov unifa, rf1|SLOTS|b.anya 0|SLOTS|ldunifa|END"},
	{rule: 13, version: isa.V42, broken: "nop; mov recip, r0|not r1, r4|END", legal: "nop; mov recip, r0|nop|not r1, r4|END"},
	{rule: 14, broken: "setmsf -, 0|b.anyap 0|SLOTS|END", legal: "setmsf -, 0|b.anya 0|SLOTS|END"},
	{rule: 15, broken: "LOAD|b 0|SWITCH|ldtmu.rf1|LAST|END", legal: "LOAD|b 0|SLOTS|SWITCH|ldtmu.rf1|LAST|END"},
	{rule: 16, broken: "b 0|ldunif|nop|nop|END", legal: "b 0|SLOTS|ldunif|END", stream: []uint32{0}},
	{rule: 17, broken: "b.anya 64|SLOTS|END", legal: "b.anya 0|SLOTS|END"},
	{rule: 17, broken: "b.anya 8|SLOTS|ldunif|END", legal: "bu.anya 8|SLOTS|ldunif|END", stream: []uint32{4, 0}},
	{rule: 18, broken: "LOAD|thrsw|nop|b 0|SLOTS|ldtmu.rf1|LAST|END", legal: "LOAD|SWITCH|b 0|SLOTS|ldtmu.rf1|LAST|END"},
	{rule: 19, broken: "thrsw|thrsw|nop; mov unifa, rf4|END", legal: "LAST|nop; mov unifa, rf4|END"},
	{rule: 20, version: isa.V42, broken: "thrsw|thrsw; ldvary.rf4|nop|COLOUR|END", legal: "thrsw; ldvary.rf4|thrsw|nop|COLOUR|END", varyings: 1},
	{rule: 20, version: isa.V71, broken: "thrsw|thrsw|ldvary.rf4|COLOUR|END", legal: "thrsw|thrsw; ldvary.rf4|nop|COLOUR|END", varyings: 1},
	{rule: 21, version: isa.V71, broken: "thrsw|thrsw|recip rf4, rf4|END", legal: "recip rf4, rf4; nop; thrsw|thrsw|nop|END"},
	{rule: 22, version: isa.V42, broken: "not r0, rf4|LAST|not rf4, r0|END", legal: "not r0, rf4|thrsw|thrsw|not rf4, r0|END"},
	{rule: 22, version: isa.V42, broken: "LAST|b.anya 8|SLOTS|not r0, rf4|not rf4, r0|END", legal: "LAST|b.anya 8|nop|nop|not r0, rf4|nop|not rf4, r0|END"},
	{rule: 23, broken: "nop; multop -, rf4, rf4|LAST|nop; umul24 rf4, rf4, rf4|END", legal: "nop; multop -, rf4, rf4|thrsw|thrsw|nop; umul24 rf4, rf4, rf4|END"},
	{
		rule: 24, version: isa.V71, stream: []uint32{0},
		broken: "LOAD|LOAD|ldtmu.rf4; ldunif|thrsw|thrsw|ldtmu.rf5|not rf4, rf0|END",
		legal:  "LOAD|LOAD|ldtmu.rf4|ldunif|thrsw|thrsw|ldtmu.rf5|not rf4, rf0|END",
	},
	{rule: 25, broken: "SWITCH|LAST|END", legal: "barrierid syncb|SWITCH|LAST|END"},
	{rule: 26, broken: "LAST|LAST|END", legal: "LAST|END"},
	{rule: 26, broken: "b.anya 24|SLOTS|LAST|END", legal: "b.anya 0|SLOTS|LAST|END"},
	{rule: 27, broken: "nop; mov tmud, rf4|LAST|LOAD|END", legal: "nop; mov tmud, rf4|LOAD|LAST|END"},
	{rule: 27, broken: "wrtmuc|LOAD|ldtmu.rf4|END", legal: "wrtmuc|nop; mov tmus, rf4|ldtmu.rf4|END", stream: []uint32{1}},
	{
		rule: 28, stream: []uint32{0xfffffffc},
		broken: "nop; mov tmuau, rf4|LOAD|ldtmu.rf4|ldtmu.rf4|ldtmu.rf4|ldtmu.rf4|ldtmu.rf4|END",
		legal:  "nop; mov tmuau, rf4|ldtmu.rf4|LOAD|ldtmu.rf4|ldtmu.rf4|ldtmu.rf4|ldtmu.rf4|END",
	},
	{
		rule: 29, stream: []uint32{0xfffffffb},
		broken: "nop; mov tmud, 0|nop; mov tmud, 0|nop; mov tmud, 0|nop; mov tmud, 0|nop; mov tmuau, rf4|END",
		legal:  "nop; mov tmud, 0|nop; mov tmud, 0|nop; mov tmud, 0|nop; mov tmuau, rf4|END",
	},
	{rule: 30, broken: "ldtmu.rf4|END", legal: "LOAD|ldtmu.rf4|END"},
	{rule: 30, broken: "LOAD|END", legal: "nop; mov tmud, 0|LOAD|END"},
	{rule: 30, broken: "nop; mov tmud, 0|nop; mov tmud, 0|LOAD|END", legal: "nop; mov tmud, 0|LOAD|END"},
	{rule: 31, broken: "thrsw|thrsw|COLOUR|END", legal: "LAST|COLOUR|END"},
	{rule: 32, broken: "LAST|nop; mov tlbu, 0|setmsf -, 0|COLOUR|END", legal: "LAST|setmsf -, 0|nop; mov tlbu, 0|COLOUR|END", stream: []uint32{0xffffff84}},
	{rule: 33, broken: "LAST|COLOUR|nop; mov tlb, 0|END", legal: "LAST|COLOUR|END"},
	{rule: 33, broken: "LAST|COLOUR|END", legal: "ldvary.-|LAST|COLOUR|END", varyings: 1},
	{rule: 34, broken: "ldunifrf.rf5|stvpmv rf5, rf4|ldvpmv_in rf4, 3|vpmwt -|END", legal: "ldunifrf.rf5|stvpmv rf5, rf4|ldvpmv_in rf4, 2|vpmwt -|END", stream: []uint32{3}},
	{rule: 34, version: isa.V42, broken: "stvpmv 0, rf4|END", legal: "stvpmv 0, rf4|vpmwt -|END"},
	{rule: 35, broken: "thrsw|nop", legal: "END"},
	{rule: 36, broken: "thrsw|ldunif|nop", legal: "thrsw; ldunif|nop|nop", stream: []uint32{0}},
	{rule: 37, version: isa.V42, broken: "thrsw|not r0, rf2|nop", legal: "thrsw|not r0, rf3|nop"},
	{rule: 37, version: isa.V42, broken: "thrsw|nop|tmuwt -", legal: "thrsw|tmuwt -|nop"},
	{rule: 38, version: isa.V71, broken: "not rf4, rf4; nop; thrsw|nop|nop", legal: "thrsw|not rf4, rf4|nop"},
	{rule: 38, version: isa.V71, broken: "thrsw|nop|not rf4, rf3", legal: "thrsw|nop|not rf4, rf1"},
}

// brokenRules encodes a program, decodes it and checks it.
func (c *ruleCase) brokenRules(t *testing.T, v isa.Version, text string) (rules []int) {
	t.Helper()
	text = shorthand.Replace(text)
	program, err := v.Assemble(text)
	require.NoError(t, err)
	code, err := v.Encode(program)
	if violation, ok := errors.AsType[*isa.Violation](err); ok {
		return []int{violation.Rule}
	}
	program, invalid := v.Decode(code)
	require.Empty(t, invalid)
	h := &isa.Header{
		Stage: ir.Compute, Threads: 4, FinalSection: !strings.Contains(text, "thrsw\nthrsw") && c.varyings == 0,
		Uniforms: []isa.Uniform{}, Inputs: make([]isa.Scalar, c.varyings),
	}
	if strings.Contains(text, "tlb") {
		h.Stage = ir.Fragment
	}
	for _, word := range c.stream {
		h.Uniforms = append(h.Uniforms, isa.Uniform{Value: word})
	}
	for _, violation := range v.Check(program, h) {
		rules = append(rules, violation.Rule)
	}
	return rules
}

func TestEachRuleCanBeBroken(t *testing.T) {
	for _, c := range ruleCases {
		for _, v := range versions {
			if c.version == 0 || c.version == v {
				t.Run(fmt.Sprintf("rule %d on %d", c.rule, v), func(t *testing.T) {
					assert.Contains(t, c.brokenRules(t, v, c.broken), c.rule, c.broken)
					assert.Empty(t, c.brokenRules(t, v, c.legal), c.legal)
				})
			}
		}
	}
	for rule := 1; rule <= 38; rule++ {
		assert.True(t, slices.ContainsFunc(ruleCases, func(c ruleCase) bool { return c.rule == rule }), "rule %d has no test", rule)
	}
}

func TestReservedFieldsDoNotDecode(t *testing.T) {
	nop, err := isa.V71.Encode(make([]isa.Instr, 1))
	require.NoError(t, err)
	require.Equal(t, []byte{0, 0xf0, 3, 0xbb, 0x86, 0x31, 0, 0x38}, nop)
	for name, code := range map[string][]byte{
		"signal 28":          {0, 0xf0, 3, 0xbb, 0x86, 0x31, 0x80, 0x3b},
		"condition 16":       {0, 0xf0, 3, 0xbb, 0x86, 0x31, 4, 0x38},
		"an accumulator":     {1, 0xf0, 3, 0xbb, 0x80, 0x31, 0, 0x38},
		"branch condition 1": {0, 0xd0, 0, 0, 1, 0, 0, 2},
		"half a word":        nop[:4],
	} {
		_, violations := isa.V71.Decode(code)
		require.Len(t, violations, 1, name)
		assert.Equal(t, 1, violations[0].Rule, name)
	}
}
