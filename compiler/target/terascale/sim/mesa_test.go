package sim_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/internal/mesa"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/sim"
)

func TestMesasCodeGivesTheExpectedResults(t *testing.T) {
	// Mesa cannot compile the largest probes, and has no compute before Evergreen.
	for chip, count := range map[isa.Chip]int{isa.R600: 75, isa.R700: 75, isa.Evergreen: 81, isa.Cayman: 82} {
		probes := map[string]map[ir.Stage]render.Stage{}
		for _, s := range mesa.Probes(t, chip) {
			if probes[s.Name] == nil {
				probes[s.Name] = map[ir.Stage]render.Stage{}
			}
			stage := stageOf(t, chip, &s)
			probes[s.Name][stage.Shader.Interface().Stage] = stage
		}
		require.Len(t, probes, count)
		executed := map[string]int64{}
		for name, stages := range probes {
			t.Run(chip.String()+"/"+name, func(t *testing.T) {
				if compute, ok := stages[ir.Compute]; ok {
					executed[name] = probetest.Dispatch(t, name, compute).Executed
				} else {
					executed[name] = probetest.Draw(t, name, stages[ir.Vertex], stages[ir.Fragment]).Executed
				}
			})
		}
		probetest.MesaExecuted(t, chip.String(), executed)
	}
}

// stageOf restates the driver's state as a launch header and an interface.
func stageOf(t *testing.T, chip isa.Chip, s *mesa.Shader) render.Stage {
	h, state := s.Header(t), &s.State
	shader := &ir.Interface{Stage: h.Stage, LocalSize: h.LocalSize}
	bindings := &device.Bindings{}
	for i := range h.Buffers {
		shader.Buffers = append(shader.Buffers, ir.Buffer{Kind: ir.Storage, Binding: i})
		bindings.Buffers = append(bindings.Buffers, nil)
	}
	for _, bank := range slices.Sorted(maps.Keys(state.Constants)) {
		h.Buffers = append(h.Buffers, isa.BufferBinding{Buffer: len(shader.Buffers), Resource: bank, Stride: 16})
		shader.Buffers = append(shader.Buffers, ir.Buffer{Kind: ir.UniformBlock})
		bindings.Buffers = append(bindings.Buffers, state.Constants[bank])
	}
	for i, texture := range state.Textures {
		h.Textures = append(h.Textures, isa.TextureBinding{Texture: i, Resource: texture.Resource, Sampler: texture.Resource - isa.FirstTextureResource})
		shader.Textures = append(shader.Textures, ir.Texture{Name: texture.Uniform, Dim: ir.Dim2D, Type: ir.F32})
	}
	slot := func(name any, role ir.Role) ir.Slot {
		return ir.Slot{Name: fmt.Sprint(name), Type: ir.F32, Width: 4, Location: -1, Role: role}
	}
	output := func(s ir.Slot, exportType uint8, base int) {
		h.Outputs = append(h.Outputs, isa.Output{Slot: len(shader.Outputs), Type: exportType, Base: base})
		shader.Outputs = append(shader.Outputs, s)
	}
	switch h.Stage {
	case ir.Vertex:
		h.Inputs, shader.Inputs = []isa.Input{{At: 1}}, []ir.Slot{slot("position", ir.Generic)}
		output(slot("gl_Position", ir.Position), isa.ExportPosition, isa.BasePosition)
	case ir.Fragment:
		color := slot("color", ir.Color)
		color.Location = 0
		output(color, isa.ExportPixel, 0)
	default:
	}
	for _, param := range state.Params {
		output(slot(param.Semantic, ir.Generic), isa.ExportParam, param.Param)
	}
	for i, in := range state.Inputs {
		h.Inputs = append(h.Inputs, isa.Input{Slot: i, At: max(in.GPR, in.Param)})
		shader.Inputs = append(shader.Inputs, slot(in.Semantic, ir.Generic))
		shader.Inputs[i].Interp = map[string]ir.Interpolation{"flat": ir.Flat, "linear": ir.NoPerspective}[in.Mode]
	}
	for kind, gpr := range map[isa.PreloadKind]*int{isa.PreloadPosition: state.Position, isa.PreloadFace: state.Face} {
		if gpr != nil {
			h.Preloads = append(h.Preloads, isa.Preload{Kind: kind, GPR: *gpr})
		}
	}
	for _, pair := range state.Barycentrics {
		kind := isa.PreloadKind(strings.TrimSuffix(pair.Kind, "_center"))
		h.Preloads = append(h.Preloads, isa.Preload{Kind: kind, GPR: pair.GPR, Chan: strings.Index("xyzw", pair.Channels)})
	}
	simulated, err := sim.New(chip, s.Words.Bytes(), h, shader)
	require.NoError(t, err, s.Name)
	return render.Stage{Shader: simulated, Bindings: bindings}
}
