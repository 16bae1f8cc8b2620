package isa_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/internal/recorded"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

var versions = []isa.Version{isa.V42, isa.V71}

func TestMesasCode(t *testing.T) {
	for _, v := range versions {
		t.Run(fmt.Sprint(v, "/probes"), func(t *testing.T) { compareWithMesa(t, v, recorded.Probes(t, v)) })
		t.Run(fmt.Sprint(v, "/corpus"), func(t *testing.T) { compareWithMesa(t, v, recorded.Corpus(t, v)) })
	}
}

func compareWithMesa(t *testing.T, v isa.Version, programs []recorded.Program) {
	t.Helper()
	require.NotEmpty(t, programs)
	for _, p := range programs {
		code := p.Code(t)
		program, violations := v.Decode(code)
		require.Empty(t, violations, p.Name)

		want := strings.Split(strings.TrimSuffix(p.Listing, "\n"), "\n")
		for i, line := range p.Errata {
			want[i] = line
		}
		require.Len(t, program, len(want), p.Name)
		for i := range program {
			if got := v.Format(&program[i]); got != want[i] {
				require.Equal(t, want[i], got, "%s, instruction %d", p.Name, i)
			}
		}

		again, err := v.Encode(program)
		require.NoError(t, err, p.Name)
		for at := 0; at < len(code); at += isa.InstrBytes {
			if string(code[at:at+8]) != string(again[at:at+8]) {
				require.Equal(t, code[at:at+8], again[at:at+8], "%s: %s", p.Name, want[at/8])
			}
		}

		header := &p.Launch(t).Header
		assert.Empty(t, v.Check(program, header), p.Name)
		assert.Empty(t, v.Check(program, nil), "%s without a header", p.Name)
		assert.Equal(t, p.UniformCount+len(header.Uniforms), v.Measure(program).Uniforms, p.Name)
	}
}

// Whatever decodes must encode to a word that means the same, and read back from its listing.
func TestRandomWords(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, v := range versions {
		code := make([]byte, 3000*isa.InstrBytes)
		_, _ = random.Read(code)
		program, invalid := v.Decode(code)
		assert.Less(t, len(invalid), len(program)*9/10)
		for i := range program {
			text := v.Format(&program[i])
			word, err := v.Encode(program[i : i+1])
			require.NoError(t, err, text)
			again, _ := v.Decode(word)
			require.Equal(t, text, v.Format(&again[0]))
			if !program[i].IsBranch {
				again, err = v.Assemble(text)
				require.NoError(t, err)
				require.Equal(t, text, v.Format(&again[0]))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\x00\x00\x80\xbb\x86\x31\x20\x3c\x00\xd0\x00\x00\x07\x01\x00\x02"))
	f.Fuzz(func(t *testing.T, code []byte) {
		for _, v := range versions {
			program, _ := v.Decode(code)
			require.Len(t, program, len(code)/isa.InstrBytes)
			for i := range program {
				require.NotEmpty(t, v.Format(&program[i]))
			}
			v.Check(program, nil)
			v.Check(program, &isa.Header{Threads: 4, Uniforms: make([]isa.Uniform, 4)})
			v.Measure(program)
		}
	})
}
