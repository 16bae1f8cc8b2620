// Package recorded reads Mesa's machine code for tests: the probes in testdata,
// and the corpus programs of the reference data.
package recorded

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/sim"
)

// Program is one shader as Mesa compiled it.
type Program struct {
	Name, Stage    string
	Threads        int
	FinalSection   bool `json:"final_section"`
	Words, Listing string
	// Errata corrects the lines that Mesa's disassembler gets wrong.
	Errata       map[int]string
	UniformCount int `json:"uniform_count"`
	State        *State
}

// State is what the driver set up for a probe.
type State struct {
	Uniforms []struct{ Word, Kind, Means string }
	Memory   []struct {
		Name, Words       string
		Address, Size     uint32
		BytesPerWorkgroup int `json:"bytes_per_workgroup"`
		BytesPerThread    int `json:"bytes_per_thread"`
	}
	Textures []struct {
		Name           string
		TextureAddress uint32 `json:"texture_address"`
		SamplerAddress uint32 `json:"sampler_address"`
	}
	VPM      struct{ Inputs, Outputs []string }
	Varyings []struct {
		Row  int `json:"vpm_row"`
		Mode string
	}
	TLB struct {
		EarlyLock bool `json:"scoreboard_on_first_switch"`
	}
	Dispatch struct {
		LocalSize [3]int `json:"local_size"`
	}
}

// Probes returns Mesa's code for the probes.
func Probes(tb testing.TB, v isa.Version) []Program {
	tb.Helper()
	name := fmt.Sprintf("v3d%d.probes.jsonl.gz", v)
	return testenv.Records[Program](tb, filepath.Join(testenv.Root(tb), "compiler", "target", "v3d", "testdata", name))
}

// Corpus returns Mesa's code for corpus shaders, and skips the test without it.
func Corpus(tb testing.TB, v isa.Version) []Program {
	tb.Helper()
	return testenv.Records[Program](tb, testenv.Data(tb, "isa", "v3d", fmt.Sprintf("v3d%d.programs.jsonl.gz", v)))
}

// Stages returns Mesa's code for each probe on the simulator, by name and stage.
func Stages(tb testing.TB, v isa.Version) map[string][ir.Compute + 1]render.Stage {
	tb.Helper()
	probes := map[string][ir.Compute + 1]render.Stage{}
	for _, p := range Probes(tb, v) {
		program, violations := v.Decode(p.Code(tb))
		require.Empty(tb, violations)
		launch := p.Launch(tb)
		shader, err := sim.New(v, program, &launch.Header, &launch.Interface)
		require.NoError(tb, err)
		stages := probes[p.Name]
		stages[launch.Header.Stage] = render.Stage{Shader: shader, Bindings: &device.Bindings{Buffers: launch.Buffers}}
		probes[p.Name] = stages
	}
	return probes
}

func hexWords(tb testing.TB, text string) (words []uint32) {
	tb.Helper()
	for field := range strings.FieldsSeq(text) {
		word, err := strconv.ParseUint(field, 16, 32)
		require.NoError(tb, err)
		words = append(words, uint32(word))
	}
	return words
}

// Code returns the program's bytes.
func (p *Program) Code(tb testing.TB) (code []byte) {
	tb.Helper()
	for _, word := range hexWords(tb, p.Words) {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

// Launch is the driver's state in our terms. Each varying is a slot of its own,
// linked by its VPM row.
type Launch struct {
	Header    isa.Header
	Interface ir.Interface
	// Buffers holds the contents of the uniform blocks.
	Buffers [][]uint32
}

// Launch translates the recorded state. A corpus program has no more than its threads.
func (p *Program) Launch(tb testing.TB) *Launch {
	tb.Helper()
	stage := ir.Stage(slices.Index(ir.StageNames, p.Stage))
	l := &Launch{Header: isa.Header{Stage: stage, Threads: p.Threads, FinalSection: p.FinalSection}, Interface: ir.Interface{Stage: stage}}
	if p.State != nil {
		l.Header.EarlyLock, l.Interface.LocalSize = p.State.TLB.EarlyLock, p.State.Dispatch.LocalSize
		l.addSlots(p.State)
		l.addResources(tb, p.State)
	}
	return l
}

func (l *Launch) addSlots(s *State) {
	h, iface := &l.Header, &l.Interface
	switch iface.Stage {
	case ir.Vertex:
		iface.Inputs = []ir.Slot{{Name: "position", Type: ir.F32, Width: 4}}
		for _, name := range s.VPM.Inputs {
			h.Inputs = append(h.Inputs, isa.Scalar{Component: strings.IndexByte("xyzw", name[len(name)-1])})
		}
		for row := isa.PositionRows; row < len(s.VPM.Outputs); row++ {
			h.Outputs = append(h.Outputs, isa.Scalar{Index: len(iface.Outputs)})
			iface.Outputs = append(iface.Outputs, ir.Slot{Name: s.VPM.Outputs[row], Type: ir.F32, Width: 1, Location: row})
		}
		iface.Outputs = append(iface.Outputs, ir.Slot{Name: "gl_Position", Type: ir.F32, Width: 4, Location: -1, Role: ir.Position})
	case ir.Fragment:
		iface.Outputs = []ir.Slot{{Name: "color", Type: ir.F32, Width: 4, Role: ir.Color}}
		for k, varying := range s.Varyings {
			slot := ir.Slot{Name: strconv.Itoa(k), Type: ir.F32, Width: 1, Location: varying.Row}
			if varying.Mode == "flat" {
				slot.Interp = ir.Flat
			}
			h.Inputs, iface.Inputs = append(h.Inputs, isa.Scalar{Index: k}), append(iface.Inputs, slot)
		}
	}
}

func (l *Launch) addResources(tb testing.TB, s *State) {
	tb.Helper()
	for _, region := range s.Memory {
		buffer, words := ir.Buffer{Name: region.Name, Kind: ir.UniformBlock, Size: int(region.Size)}, hexWords(tb, region.Words)
		switch {
		case region.Name == "shared":
			buffer.Kind, buffer.Size = ir.Shared, region.BytesPerWorkgroup
		case region.Name == "scratch":
			l.Header.ScratchBytes, buffer.Size = region.BytesPerThread, 0
		case strings.HasPrefix(region.Name, "storage"):
			buffer.Kind, words = ir.Storage, nil
		}
		l.Interface.Buffers, l.Buffers = append(l.Interface.Buffers, buffer), append(l.Buffers, words)
	}
	for _, tex := range s.Textures {
		l.Interface.Textures = append(l.Interface.Textures, ir.Texture{Name: tex.Name, Dim: ir.Dim2D, Type: ir.F32})
	}
	l.Header.Uniforms = []isa.Uniform{}
	for _, u := range s.Uniforms {
		l.Header.Uniforms = append(l.Header.Uniforms, s.relocate(u.Kind, hexWords(tb, u.Word)[0]))
	}
}

// relocate turns an address of the recording into a name for it.
func (s *State) relocate(kind string, word uint32) isa.Uniform {
	for k, region := range s.Memory {
		if offset := word - region.Address; kind == "address" && offset < region.Size {
			if region.Name == "scratch" {
				return isa.Uniform{Kind: isa.ScratchAddress, Value: offset}
			}
			return isa.Uniform{Kind: isa.BufferAddress, Index: uint16(k), Value: offset}
		}
	}
	for k, tex := range s.Textures {
		switch {
		case kind != "texture_config":
		case word&^isa.P0ResultMask == tex.TextureAddress:
			return isa.Uniform{Kind: isa.TextureConfig, Index: uint16(k), Value: word & isa.P0ResultMask}
		case word&^isa.P1Flags == tex.SamplerAddress:
			return isa.Uniform{Kind: isa.SamplerConfig, Index: uint16(k), Value: word & isa.P1Flags}
		}
	}
	return isa.Uniform{Value: word}
}
