// Package mesa reads Mesa's machine code for the tests, and describes it with our launch header.
package mesa

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// Record is one program, with envydis's listing of it.
type Record struct {
	Name, Stage, Words, Listing, Check string
	grant
	State struct {
		grant
		Const           map[int]string
		Textures        []struct{ Name string }
		Inputs, Outputs []word
	}
}

type grant struct {
	GPRs       int
	LocalBytes int `json:"local_bytes"`
}

type word struct {
	Name, Source, Mode string
	O, R               int
}

// Read returns the "probes", the random "encodings", or the corpus's "programs".
func Read(tb testing.TB, set string) []Record {
	name := "nv50." + set + ".jsonl.gz"
	if set == "programs" {
		return testenv.Records[Record](tb, testenv.Data(tb, "isa", "nv50", name))
	}
	return testenv.Records[Record](tb, filepath.Join(testenv.Root(tb), "compiler", "target", "tesla", "testdata", name))
}

func parseWords(tb testing.TB, text string) (words []uint32) {
	for field := range strings.FieldsSeq(text) {
		w, err := strconv.ParseUint(field, 16, 32)
		require.NoError(tb, err)
		words = append(words, uint32(w))
	}
	return words
}

// Code returns the program's bytes.
func (r *Record) Code(tb testing.TB) []byte {
	code, err := binary.Append(nil, binary.LittleEndian, parseWords(tb, r.Words))
	require.NoError(tb, err)
	return code
}

// Kind returns the program's stage.
func (r *Record) Kind() ir.Stage { return ir.Stage(slices.Index(ir.StageNames, r.Stage)) }

// Header describes a probe's program. Each varying word is a slot of its own,
// whose location is its place in o[], and the constants are literals.
func (r *Record) Header(tb testing.TB) *isa.Header {
	state := &r.State
	h := &isa.Header{Registers: state.GPRs, LocalBytes: state.LocalBytes, Interface: ir.Interface{Stage: r.Kind()}}
	face := &h.Interface
	for bank := range isa.MaxBanks {
		h.Banks = append(h.Banks, isa.Bank{Buffer: isa.Unused})
		for _, w := range parseWords(tb, state.Const[bank]) {
			h.Banks[bank].Gathered = append(h.Banks[bank].Gathered, isa.Gathered{Buffer: isa.Unused, Value: w})
		}
	}
	for i, t := range state.Textures {
		h.Textures = append(h.Textures, i)
		face.Textures = append(face.Textures, ir.Texture{Name: t.Name, Dim: ir.Dim2D, Type: ir.F32, Binding: i})
	}
	for _, w := range state.Inputs {
		h.Inputs = append(h.Inputs, w.describe(&face.Inputs))
	}
	for _, w := range state.Outputs {
		for len(h.Outputs) < w.O+w.R {
			h.Outputs = append(h.Outputs, isa.Word{Slot: isa.Unused})
		}
		h.Outputs = append(h.Outputs, w.describe(&face.Outputs))
	}
	return h
}

func (w word) describe(slots *[]ir.Slot) isa.Word {
	text := w.Name + w.Source
	name, _, _ := strings.Cut(text, ".")
	component := strings.IndexByte("xyzw", text[len(text)-1])
	slot := ir.Slot{Name: name, Type: ir.F32, Width: 4, Location: -1}
	switch name {
	case "window":
		return isa.Word{Slot: int(ir.FragCoord), Component: component, System: true}
	case "position":
	case "gl_Position":
		slot.Role = ir.Position
	case "color0":
		slot.Role, slot.Location = ir.Color, 0
	default:
		slot.Name, slot.Width, slot.Location, component = fmt.Sprint("o", w.O), 1, w.O, 0
		slot.Interp = map[string]ir.Interpolation{"flat": ir.Flat, "linear": ir.NoPerspective}[w.Mode]
	}
	if !slices.Contains(*slots, slot) {
		*slots = append(*slots, slot)
	}
	return isa.Word{Slot: slices.Index(*slots, slot), Component: component}
}
