// Package mesadata reads the machine code that Mesa made for the Adreno 630, with
// its launch state, for the tests of the decoder, the checker and the simulator.
package mesadata

import (
	"encoding/binary"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// Words is a string of hex words.
type Words []uint32

// UnmarshalText reads the words.
func (w *Words) UnmarshalText(text []byte) error {
	for _, field := range strings.Fields(string(text)) {
		n, err := strconv.ParseUint(field, 16, 32)
		if err != nil {
			return err
		}
		*w = append(*w, uint32(n))
	}
	return nil
}

// Program is one stage of one shader.
type Program struct {
	Name, Stage, Variant, Listing string
	Words                         Words
	// Probes have a State, other programs the smaller Info.
	Info, State *State
}

// State is Mesa's launch state.
type State struct {
	FullRegs     int    `json:"full_regs"`
	WaveSize     int    `json:"wave_size"`
	MaxWaves     int    `json:"max_waves"`
	BranchStack  int    `json:"branch_stack"`
	PrivateBytes int    `json:"private_bytes"`
	ConstVec4s   int    `json:"const_vec4s"`
	SharedBytes  int    `json:"shared_bytes"`
	LocalSize    [3]int `json:"local_size"`
	Consts       Words
	UBOs         map[int]Words
	SystemValues []struct {
		What string
		isa.Regs
	} `json:"system_values"`
	Attributes []isa.Regs
	Outputs    []struct {
		Slot string
		isa.Regs
	}
	Varyings []struct {
		Slot        string
		Inloc, Mask int
	}
	Prefetches []struct {
		Inloc, Tex int
		isa.Regs
	}
	Textures []struct {
		Index int
		Name  string
	}
}

// Probes returns every variant of every probe.
func Probes(tb testing.TB) []Program {
	tb.Helper()
	return testenv.Records[Program](tb, filepath.Join(testenv.Root(tb), "testdata", "mesa", "a630.probes.jsonl.gz"))
}

// Corpus returns the programs made from the corpus, or skips the test.
func Corpus(tb testing.TB) []Program {
	tb.Helper()
	return testenv.Records[Program](tb, testenv.Data(tb, "isa", "adreno", "a630.programs.jsonl.gz"))
}

// Bytes returns the code without padding.
func (p *Program) Bytes() []byte {
	var bytes []byte
	for _, word := range p.Words {
		bytes = binary.LittleEndian.AppendUint32(bytes, word)
	}
	return bytes
}

// Code returns the decoded instructions.
func (p *Program) Code(tb testing.TB) []isa.Instr {
	tb.Helper()
	code, err := isa.Decode(p.Bytes())
	require.NoError(tb, err, p.Name)
	return code
}

// Launch returns whichever of State and Info there is.
func (p *Program) Launch() *State {
	if p.State != nil {
		return p.State
	}
	return p.Info
}

var systemValues = map[string]isa.System{
	"barycentric_persp_pixel": isa.Perspective, "frag_coord": isa.FragCoord,
	"local_invocation_id": isa.LocalID, "workgroup_id": isa.WorkgroupID,
}

// Header returns the launch state in our form. Slots are numbered in the order of Mesa's lists.
func (p *Program) Header() *isa.Header {
	s := p.Launch()
	h := &isa.Header{
		Stage:     map[string]ir.Stage{"vertex": ir.Vertex, "fragment": ir.Fragment, "compute": ir.Compute}[p.Stage],
		Registers: s.FullRegs, BranchStack: s.BranchStack, PrivateBytes: s.PrivateBytes, SharedBytes: s.SharedBytes,
		ConstVectors: s.ConstVec4s, GroupSize: s.LocalSize[0] * s.LocalSize[1] * s.LocalSize[2], Immediates: s.Consts,
	}
	for _, v := range s.SystemValues {
		h.System = append(h.System, isa.SystemPort{Value: systemValues[v.What], Regs: v.Regs})
	}
	if p.State == nil && len(s.Prefetches) > 0 {
		h.System = append(h.System, isa.SystemPort{Value: isa.Perspective, Regs: isa.Regs{Mask: 3}})
	}
	for i, regs := range s.Attributes {
		h.Attributes = append(h.Attributes, isa.Port{Slot: i, Regs: regs})
	}
	for i, o := range s.Outputs {
		// The data gives no widths: probes write whole vectors, as far as the footprint goes.
		if o.Mask = 1; p.State != nil {
			o.Mask = 15 >> max(o.Reg+4-4*s.FullRegs, 0)
			if o.Half {
				o.Mask = 15
			}
		}
		h.Outputs = append(h.Outputs, isa.Port{Slot: i, Regs: o.Regs})
	}
	for i, v := range s.Varyings {
		h.Varyings = append(h.Varyings, isa.VaryingMap{Slot: i, Location: v.Inloc, Width: len(strconv.FormatInt(int64(v.Mask), 2))})
	}
	for _, f := range s.Prefetches {
		h.Prefetches = append(h.Prefetches, isa.Prefetch{Location: f.Inloc, Texture: f.Tex, Regs: f.Regs})
	}
	return h
}
