package mesadata

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/sim"
)

// Runnable returns a probe's program on the simulator, with the bindings that Mesa gave it.
func (p *Program) Runnable(tb testing.TB) render.Stage {
	tb.Helper()
	s, h := p.State, p.Header()
	iface, bindings := &ir.Interface{Stage: h.Stage, LocalSize: s.LocalSize}, &device.Bindings{}
	slot := func(name string) ir.Slot { return ir.Slot{Name: name, Type: ir.F32, Width: 4, Location: -1} }
	if len(s.Attributes) > 0 {
		iface.Inputs = append(iface.Inputs, slot("position"))
	}
	for _, v := range s.Varyings {
		iface.Inputs = append(iface.Inputs, slot(v.Slot))
	}
	for _, o := range s.Outputs {
		out := slot(o.Slot)
		switch o.Slot {
		case "pos":
			out.Role = ir.Position
		case "data0":
			out.Role, out.Location = ir.Color, 0
		}
		iface.Outputs = append(iface.Outputs, out)
	}
	for i := range 2 {
		iface.Buffers = append(iface.Buffers, ir.Buffer{Kind: ir.UniformBlock})
		bindings.Buffers = append(bindings.Buffers, append([]uint32{}, s.UBOs[i]...))
	}
	code := p.Code(tb)
	if h.Stage == ir.Compute {
		// Mesa numbers its one storage buffer apart from the uniform buffers.
		for i := range code {
			if code[i].Has(isa.Bindless) {
				code[i].Src[2].Value += int32(len(iface.Buffers))
			}
		}
		iface.Buffers, bindings.Buffers = append(iface.Buffers, ir.Buffer{Kind: ir.Storage, Size: 1024}), append(bindings.Buffers, nil)
	}
	for _, t := range s.Textures {
		iface.Textures = append(iface.Textures, make([]ir.Texture, max(t.Index+1-len(iface.Textures), 0))...)
		iface.Textures[t.Index] = ir.Texture{Name: t.Name, Dim: ir.Dim2D, Type: ir.F32}
	}
	shader, err := sim.New(code, h, iface)
	require.NoError(tb, err, p.Name)
	return render.Stage{Shader: shader, Bindings: bindings}
}

// RunProbes runs every variant of every probe, checks
// the results, and calls done with each.
func RunProbes(t *testing.T, done func(p *Program, result *render.Result)) {
	t.Helper()
	programs := Probes(t)
	vertex := map[[2]string]*Program{}
	for i, p := range programs {
		if p.Stage == "vertex" {
			vertex[[2]string{p.Name, p.Variant}] = &programs[i]
		}
	}
	for _, p := range programs {
		if p.Stage == "vertex" {
			continue
		}
		t.Run(p.Name+"/"+p.Variant, func(t *testing.T) {
			if p.Stage == "compute" {
				done(&p, probetest.Dispatch(t, p.Name, p.Runnable(t)))
			} else {
				done(&p, probetest.Draw(t, p.Name, vertex[[2]string{p.Name, p.Variant}].Runnable(t), p.Runnable(t)))
			}
		})
	}
}
