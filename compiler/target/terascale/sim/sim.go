// Package sim runs TeraScale machine code, one wavefront of 64 lanes at a time.
//
// Whatever the chip leaves undefined reads as Poison: registers and memory at the
// start, clause temporaries, PV and PS in a new clause, and results outside an
// operation's range. Code that leans on such a value then draws the wrong picture.
package sim

import (
	"errors"
	"fmt"
	"iter"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// Poison is a NaN, and an integer that no index or count is likely to equal.
const Poison uint32 = 0x7fdead5a

// Shader is a device.Shader.
type Shader struct {
	program    *isa.Program
	header     *isa.Header
	shader     *ir.Interface
	operations *operations
	waves      []*wave

	// What the waves of one call share.
	bindings *device.Bindings
	vertices []device.Vertex
	triangle *device.Triangle
	quads    []device.Quad
	shared   []uint32
	returned map[returnPlace]uint32
}

// New decodes a program. It does not check the hardware's rules: see isa.Check.
func New(chip isa.Chip, code []byte, header *isa.Header, shader *ir.Interface) (*Shader, error) {
	program, err := isa.Decode(chip, code)
	if err != nil {
		return nil, err
	}
	if err := headerFits(header, shader); err != nil {
		return nil, fmt.Errorf("the launch header %w", err)
	}
	return &Shader{program: program, header: header, shader: shader, operations: &operationsOf[chip]}, nil
}

func headerFits(h *isa.Header, shader *ir.Interface) error {
	const maxScratch, maxShared = 4096, 32 << 10
	ok := true
	within := func(n, low, end int) { ok = ok && n >= low && n < end }
	within(h.GPRs, 0, isa.MaxGPRs+1)
	within(h.Scratch, 0, maxScratch+1)
	within(h.SharedBytes, 0, maxShared+1)
	if !ok {
		return errors.New("asks for more registers, scratch or shared memory than the chip has")
	}
	for _, p := range h.Preloads {
		within(p.GPR, 0, h.GPRs)
		within(p.Chan, 0, 3)
	}
	for _, in := range h.Inputs {
		within(in.Slot, isa.PointCoordSlot*int(arith.Bool(h.Stage == ir.Fragment)), len(shader.Inputs))
		within(in.At, 0, isa.MaxGPRs)
	}
	for _, out := range h.Outputs {
		within(out.Slot, 0, len(shader.Outputs))
	}
	for _, b := range h.Buffers {
		within(b.Buffer, 0, len(shader.Buffers))
	}
	for _, t := range h.Textures {
		within(t.Texture, 0, len(shader.Textures))
	}
	if !ok || h.Stage != shader.Stage {
		return errors.New("names a stage, register, slot, buffer or texture that the shader lacks")
	}
	return nil
}

// Interface returns what New was given.
func (s *Shader) Interface() *ir.Interface { return s.shader }

// launch returns wave number id, reset, with its first count lanes active.
func (s *Shader) launch(b *device.Bindings, id, count int) *wave {
	s.bindings = b
	if id == len(s.waves) {
		s.waves = append(s.waves, &wave{Shader: s, id: id, registers: make([]register, s.header.GPRs), scratch: make([]register, s.header.Scratch)})
	}
	s.waves[id].reset(count)
	return s.waves[id]
}

// RunVertices implements device.Shader.
func (s *Shader) RunVertices(b *device.Bindings, vertices []device.Vertex) error {
	s.vertices = vertices
	w := s.launch(b, 0, len(vertices))
	for lane, v := range vertices {
		w.preload(0, 0, lane, v.ID)
		w.preload(0, 3, lane, v.Instance)
		s.poisonOutputs(v.Outputs)
	}
	return w.run()
}

func (w *wave) fetchAttributes() {
	for _, in := range w.header.Inputs {
		for lane, v := range w.vertices {
			w.preload(in.At, 0, lane, v.Inputs[in.Slot][:]...)
		}
	}
}

// RunQuads implements device.Shader.
func (s *Shader) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	s.triangle, s.quads = triangle, quads
	w := s.launch(b, 0, 4*len(quads))
	for lane := range w.active.lanes() {
		if !s.pixel(lane).Covered {
			w.valid &^= 1 << lane
		}
		w.preloadPixel(lane)
		s.poisonOutputs(s.pixel(lane).Outputs)
	}
	return w.run()
}

func (s *Shader) pixel(lane int) *device.Pixel { return &s.quads[lane/4].Pixels[lane%4] }

func (w *wave) preloadPixel(lane int) {
	p, bits := w.pixel(lane), arith.Bits
	for _, preload := range w.header.Preloads {
		var values []uint32
		switch preload.Kind {
		case isa.PreloadPosition:
			values = []uint32{bits(p.FragCoord[0]), bits(p.FragCoord[1]), bits(p.FragCoord[2]), bits(1 / p.FragCoord[3])}
		case isa.PreloadFace:
			values = []uint32{arith.One | arith.SignBit&arith.Mask(!w.triangle.FrontFacing)}
		case isa.PreloadPerspective, isa.PreloadPerspectiveCentroid:
			values = []uint32{bits(p.Perspective[1]), bits(p.Perspective[2])}
		case isa.PreloadLinear, isa.PreloadLinearCentroid:
			values = []uint32{bits(p.Linear[1]), bits(p.Linear[2])}
		}
		w.preload(preload.GPR, preload.Chan, lane, values...)
	}
	if !w.header.InputsInRegisters(w.program.Chip) {
		return
	}
	for _, in := range w.header.Inputs {
		if in.Slot == isa.PointCoordSlot {
			w.preload(in.At, 0, lane, bits(p.PointCoord[0]), bits(p.PointCoord[1]))
			continue
		}
		slot := &w.shader.Inputs[in.Slot]
		for c := range slot.Width {
			w.preload(in.At, c, lane, w.triangle.Interpolate(p, in.Slot, c, slot.Interp))
		}
	}
}

// interpolate returns a component of a parameter at the weights i and j.
func (w *wave) interpolate(param isa.Sel, component, lane int, i, j uint32) uint32 {
	if w.header.Stage != ir.Fragment {
		return Poison
	}
	for _, in := range w.header.Inputs {
		switch {
		case in.At != int(param)-int(isa.SelParam):
		case in.Slot == isa.PointCoordSlot && component < 2:
			return arith.Bits(w.pixel(lane).PointCoord[component])
		case in.Slot == isa.PointCoordSlot, component >= w.shader.Inputs[in.Slot].Width:
		case w.shader.Inputs[in.Slot].Interp == ir.Flat:
			return w.triangle.Varyings[device.Provoking][in.Slot][component]
		default:
			return w.triangle.At(in.Slot, component, arith.Float(i), arith.Float(j))
		}
	}
	return Poison
}

func (s *Shader) poisonOutputs(outputs []device.Vec) {
	for _, out := range s.header.Outputs {
		copy(outputs[out.Slot][:s.shader.Outputs[out.Slot].Width], poisoned[:])
	}
}

func (w *wave) export(cf *isa.CF) {
	for _, out := range w.header.Outputs {
		k := out.Base - int(cf.Base)
		if out.Type != cf.Type || k < 0 || k > int(cf.Burst) {
			continue
		}
		for lane := range w.active.lanes() {
			var outputs []device.Vec
			if w.header.Stage == ir.Vertex {
				outputs = w.vertices[lane].Outputs
			} else {
				outputs = w.pixel(lane).Outputs
			}
			value := w.gather(int(cf.GPR)+k, cf.Swizzle, lane)
			copy(outputs[out.Slot][:w.shader.Outputs[out.Slot].Width], value[:])
		}
	}
}

// RunWorkgroup implements device.Shader. Each wave runs alone as far as the next
// barrier, so a missing barrier shows.
func (s *Shader) RunWorkgroup(b *device.Bindings, id, _ [3]uint32) error {
	s.shared = s.shared[:0]
	for range (s.header.SharedBytes + 3) / 4 {
		s.shared = append(s.shared, Poison)
	}
	clear(s.returned)
	size := s.header.LocalSize
	total := size[0] * size[1] * size[2]
	var running []func() (struct{}, bool)
	var failure error
	for first := 0; first < total; first += device.MaxLanes {
		w := s.launch(b, first/device.MaxLanes, min(total-first, device.MaxLanes))
		for lane := range w.active.lanes() {
			n := first + lane
			w.preload(0, 0, lane, uint32(n%size[0]), uint32(n/size[0]%size[1]), uint32(n/size[0]/size[1]))
			w.preload(1, 0, lane, id[:]...)
		}
		next, stop := iter.Pull(func(yield func(struct{}) bool) {
			w.wait = func() bool { return yield(struct{}{}) }
			if err := w.run(); failure == nil {
				failure = err
			}
		})
		defer stop()
		running = append(running, next)
	}
	for waiting := true; waiting && failure == nil; {
		waiting = false
		for _, next := range running {
			_, more := next()
			waiting = waiting || more
		}
	}
	return failure
}
