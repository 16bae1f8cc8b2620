package adreno_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The legaliser and the checker were written apart. Taking any one nop or wait
// out of our code must break a rule, or one of the two is wrong.
func TestEveryNopAndWaitIsNeeded(t *testing.T) {
	faults := 0
	for _, name := range []string{
		"17-pow", "35-block-indirect", "39-if-nested", "45-loop-nested", "48-discard-loop", "50-array-write",
		"52-array-scratch-vec4", "62-texture-grad", "66-texture-dependent", "71-mediump-mixed", "75-phong",
	} {
		result := compile(t, probetest.Source(t, name, ir.Fragment), compiler.Options{Stage: "fragment"})
		header, _ := result.Header.(*isa.Header)
		code, err := isa.Decode(result.Code)
		require.NoError(t, err)
		for i, sound := range code {
			for _, fault := range weakened(sound) {
				code[i] = fault
				faults++
				assert.NotEmpty(t, isa.Check(code, header), "%s: instruction %d, %s, could be %s", name, i, &sound, &fault)
			}
			code[i] = sound
		}
	}
	assert.Greater(t, faults, 100)
}

func weakened(in isa.Instr) (faults []isa.Instr) {
	for _, flag := range []isa.Flags{isa.SS, isa.SY, isa.LastRelative} {
		if fault := in; in.Has(flag) {
			fault.Flags &^= flag
			faults = append(faults, fault)
		}
	}
	if in.Nops > 0 {
		in.Nops--
	} else if in.Op == isa.Nop && in.Repeat > 0 {
		in.Repeat--
	} else {
		return faults
	}
	return append(faults, in)
}
