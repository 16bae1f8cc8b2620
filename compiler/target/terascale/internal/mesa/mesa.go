// Package mesa reads, for tests, the code that Mesa 26.1.6 made for TeraScale.
package mesa

import (
	"encoding/binary"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// Words is a list of hexadecimal words in a string.
type Words []uint32

// UnmarshalText reads the list.
func (w *Words) UnmarshalText(text []byte) error {
	for field := range strings.FieldsSeq(string(text)) {
		word, err := strconv.ParseUint(field, 16, 32)
		if err != nil {
			return err
		}
		*w = append(*w, uint32(word))
	}
	return nil
}

// Bytes returns the words in memory order.
func (w Words) Bytes() (code []byte) {
	for _, word := range w {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

// Shader is one program of Mesa's. Only probes have a State.
type Shader struct {
	Name, Stage, Listing string
	Words                Words
	State                State
}

// State is what the driver had set when the shader ran.
type State struct {
	Scratch   int           `json:"scratch_vec4"`
	Constants map[int]Words `json:"constant_buffers"`
	Textures  []struct {
		Resource int
		Uniform  string
	}
	Position     *int `json:"position_gpr"`
	Face         *int `json:"face_gpr"`
	Barycentrics []struct {
		Kind, Channels string
		GPR            int
	}
	Inputs []struct {
		Semantic   int
		GPR, Param int
		Mode       string
	}
	Params  []struct{ Param, Semantic int }
	Kills   bool
	Block   [3]int
	Shared  int `json:"lds_bytes"`
	Buffers []struct {
		RAT    int
		Read   int `json:"read_resource"`
		Return int `json:"return_resource"`
	}
}

// Header returns the stage, and the sizes that the listing's first line declares.
func (s *Shader) Header(tb testing.TB) *isa.Header {
	tb.Helper()
	title := strings.Fields(s.Listing[:strings.IndexByte(s.Listing, '\n')])
	gprs, err := strconv.Atoi(title[4])
	require.NoError(tb, err)
	stack, err := strconv.Atoi(title[7])
	require.NoError(tb, err)
	h := &isa.Header{
		Stage: ir.Stage(slices.Index(ir.StageNames, s.Stage)), GPRs: gprs, Stack: stack,
		Scratch: s.State.Scratch, Kills: s.State.Kills, LocalSize: s.State.Block, SharedBytes: s.State.Shared,
	}
	for i, b := range s.State.Buffers {
		h.Buffers = append(h.Buffers, isa.BufferBinding{Buffer: i, Resource: b.Read, Stride: 4, Writable: true, RAT: b.RAT, Return: b.Return})
	}
	return h
}

// Probes returns Mesa's code for the probes.
func Probes(tb testing.TB, chip isa.Chip) []Shader {
	tb.Helper()
	return testenv.Records[Shader](tb, filepath.Join(testenv.Root(tb), "compiler", "target", "terascale", "testdata", chip.String()+".probes.jsonl.gz"))
}

// Programs returns Mesa's code for real shaders, or skips the test.
func Programs(tb testing.TB, chip isa.Chip) []Shader {
	tb.Helper()
	return testenv.Records[Shader](tb, testenv.Data(tb, "isa", "r600", chip.String()+".programs.jsonl.gz"))
}
