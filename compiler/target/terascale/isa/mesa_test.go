package isa_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/internal/mesa"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

func TestMesasProbes(t *testing.T) { testMesasCode(t, mesa.Probes) }

func TestMesasPrograms(t *testing.T) { testMesasCode(t, mesa.Programs) }

func testMesasCode(t *testing.T, load func(testing.TB, isa.Chip) []mesa.Shader) {
	for chip := range isa.ChipCount {
		t.Run(chip.String(), func(t *testing.T) {
			shaders := load(t, chip)
			require.NotEmpty(t, shaders)
			for _, s := range shaders {
				p, err := isa.Decode(chip, s.Words.Bytes())
				require.NoError(t, err, s.Name)
				header := s.Header(t)

				want, got := strings.Split(s.Listing, "\n"), strings.Split(isa.Listing(p, header), "\n")
				for i := range min(len(want), len(got)) {
					require.Equal(t, want[i], got[i], s.Name)
				}
				require.Len(t, got, len(want), s.Name)

				assert.Empty(t, isa.Check(p, header), s.Name)
				assert.Empty(t, isa.Check(p, nil), s.Name)
				if s.Stage != "vertex" || header.Stack > 1 {
					assert.Equal(t, header.Stack, p.StackSize(), s.Name)
				}

				code, err := isa.Encode(p)
				require.NoError(t, err, s.Name)
				require.Equal(t, s.Words.Bytes(), code, s.Name)
			}
		})
	}
}

func FuzzDecode(f *testing.F) {
	for chip := range isa.ChipCount {
		for _, s := range mesa.Probes(f, chip) {
			if len(s.Words) > 8 && len(s.Words) < 120 {
				f.Add(uint8(chip), s.Words.Bytes())
			}
		}
	}
	f.Fuzz(func(t *testing.T, number uint8, code []byte) {
		chip := isa.Chip(number) % isa.ChipCount
		p, err := isa.Decode(chip, code)
		if err != nil {
			return
		}
		assert.NotEmpty(t, isa.Listing(p, nil))
		isa.Check(p, &isa.Header{GPRs: 4})
		if isa.Check(p, nil) != nil {
			return
		}
		isa.CheckSiblings(p)
		encoded, err := isa.Encode(p)
		require.NoError(t, err)
		again, err := isa.Decode(chip, encoded)
		require.NoError(t, err)
		assert.Equal(t, p.CF, again.CF)
	})
}

func BenchmarkEncode(b *testing.B) {
	benchmarkProbes(b, func(p *isa.Program) {
		if _, err := isa.Encode(p); err != nil {
			b.Fatal(err)
		}
	})
}

func BenchmarkCheck(b *testing.B) { benchmarkProbes(b, func(p *isa.Program) { isa.Check(p, nil) }) }

func benchmarkProbes(b *testing.B, work func(*isa.Program)) {
	var programs []*isa.Program
	slots := 0
	for _, s := range mesa.Probes(b, isa.Evergreen) {
		p, err := isa.Decode(isa.Evergreen, s.Words.Bytes())
		require.NoError(b, err)
		programs, slots = append(programs, p), slots+p.Stats().Slots
	}
	for b.Loop() {
		for _, p := range programs {
			work(p)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*slots), "ns/instruction")
}
