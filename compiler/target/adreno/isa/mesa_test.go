package isa_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/internal/mesadata"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

func TestMesasProbes(t *testing.T) { agreeWithMesa(t, mesadata.Probes(t)) }

func TestMesasCorpus(t *testing.T) { agreeWithMesa(t, mesadata.Corpus(t)) }

func agreeWithMesa(t *testing.T, programs []mesadata.Program) {
	require.NotEmpty(t, programs)
	for _, p := range programs {
		name := p.Name + " " + p.Stage + " " + p.Variant
		code := p.Code(t)
		want := strings.Split(strings.TrimSuffix(p.Listing, "\n"), "\n")
		require.Len(t, code, len(want), name)
		for i := range code {
			if got := code[i].String(); got != want[i] {
				require.Equal(t, want[i], got, "%s: instruction %d", name, i)
			}
		}
		bytes, err := isa.Encode(code)
		require.NoError(t, err, name)
		require.Equal(t, p.Bytes(), bytes[:len(p.Words)*4], name)
		assert.Empty(t, isa.CheckPadding(code, len(bytes)), name)

		header := p.Header()
		assert.Empty(t, isa.Check(code, header), name)
		assert.Empty(t, isa.Check(code, nil), name)
		stats := isa.Measure(code, header)
		assert.Equal(t, [2]int{p.Launch().MaxWaves, p.Launch().WaveSize}, [2]int{stats.Waves, stats.WaveSize}, name)
	}
}
