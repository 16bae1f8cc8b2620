package isa_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/internal/mesa"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

func TestDecodesAsEnvydisAndEncodesBack(t *testing.T) {
	for _, set := range []string{"encodings", "probes", "programs"} {
		t.Run(set, func(t *testing.T) {
			for _, r := range mesa.Read(t, set) {
				code := r.Code(t)
				program := isa.Decode(code, r.Kind())
				want, got := strings.Split(r.Listing, "\n"), strings.Split(isa.Listing(program), "\n")
				require.Len(t, got, len(want), r.Name)
				for i := range want {
					if !assert.Equal(t, want[i], got[i], r.Name) {
						break
					}
				}
				again, err := isa.Encode(instrsOf(program))
				require.NoError(t, err, r.Name)
				assert.True(t, slices.Equal(code, again), r.Name)
			}
		})
	}
}

func instrsOf(program []isa.Decoded) (instrs []isa.Instr) {
	for _, d := range program {
		instrs = append(instrs, d.Instr)
	}
	return instrs
}

func rulesOf(violations []isa.Violation) (rules []int) {
	for _, v := range violations {
		rules = append(rules, v.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func TestCheckerAcceptsMesasProbes(t *testing.T) {
	for _, r := range mesa.Read(t, "probes") {
		var want []int
		if r.Name == "25-int-div-const" && r.Kind() == ir.Fragment {
			want = []int{28} // it tests a carry that nothing wrote
		}
		found := isa.Check(isa.Decode(r.Code(t), r.Kind()), r.Kind(), r.Header(t))
		assert.Equal(t, want, rulesOf(found), "%s: %v", r.Name, found)
	}
}

func TestCheckerAcceptsMesasCorpus(t *testing.T) {
	for _, r := range mesa.Read(t, "programs") {
		var want []int
		switch {
		case strings.HasPrefix(r.Name, "dolphin/") && strings.Contains(r.Listing, "ld u16"):
			want = []int{20}
		case r.Name == "raylib/mandelbrot_set-330.frag":
			want = []int{28}
		}
		// These records give the grant but no interface, so leave out what is about bindings.
		header := &isa.Header{Registers: r.GPRs, LocalBytes: r.LocalBytes}
		program := isa.Decode(r.Code(t), r.Kind())
		found := isa.Check(program, r.Kind(), nil)
		for _, v := range isa.Check(program, r.Kind(), header) {
			if v.Rule == 16 || v.Rule == 17 || v.Rule == 20 {
				found = append(found, v)
			}
		}
		assert.Equal(t, want, rulesOf(found), "%s: %v", r.Name, found[:min(len(found), 3)])
	}
}

func FuzzDecode(f *testing.F) {
	for _, r := range mesa.Read(f, "probes")[:40] {
		f.Add(r.Code(f), uint8(r.Kind()))
	}
	f.Fuzz(func(t *testing.T, code []byte, kind uint8) {
		stage := ir.Stage(kind % 4)
		program := isa.Decode(code, stage)
		assert.Equal(t, len(program), strings.Count(isa.Listing(program), "\n"))
		isa.Measure(program, 4)
		if len(isa.Check(program, stage, nil)) == 0 {
			again, err := isa.Encode(instrsOf(program))
			require.NoError(t, err)
			assert.Equal(t, code, again)
		}
	})
}
