// Package sim runs decoded V3D machine code, sixteen lanes at a time, with the
// delayed effects of ldvary, branches and thread switches.
//
// Whatever the chip leaves undefined holds noise: registers at entry,
// accumulators after a switch, masked loads, fresh memory, and the inputs of
// lanes that no pixel or vertex fills. Time is not modelled.
package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// Shader is a program with its launch header. It implements device.Shader.
type Shader struct {
	version isa.Version
	program []isa.Instr
	header  *isa.Header
	iface   *ir.Interface

	bindings *device.Bindings
	scratch  []uint32
	shared   []uint32
	// sharedSlot is where the running workgroup's shared memory lies, counted in workgroups.
	sharedSlot uint32
	threads    []thread
}

// New prepares a program to run.
func New(v isa.Version, program []isa.Instr, h *isa.Header, iface *ir.Interface) (*Shader, error) {
	if err := h.Validate(); err != nil {
		return nil, err
	}
	if !fits(h.Inputs, iface.Inputs) || !fits(h.Outputs, iface.Outputs) {
		return nil, errors.New("the launch header names an input or output that the shader lacks")
	}
	for _, u := range h.Uniforms {
		if (u.Kind == isa.BufferWord || u.Kind == isa.BufferAddress) && int(u.Index) >= len(iface.Buffers) {
			return nil, errors.New("the uniform stream names a buffer that the shader lacks")
		}
	}
	return &Shader{version: v, program: program, header: h, iface: iface}, nil
}

func fits(scalars []isa.Scalar, slots []ir.Slot) bool {
	return !slices.ContainsFunc(scalars, func(s isa.Scalar) bool {
		return uint(s.Component) > 3 || !s.System && uint(s.Index) >= uint(len(slots))
	})
}

// Interface returns what the shader binds.
func (s *Shader) Interface() *ir.Interface { return s.iface }

// launch resets so many threads, with scratch memory for each.
func (s *Shader) launch(b *device.Bindings, count int) []thread {
	s.bindings = b
	s.threads = slices.Grow(s.threads[:0], count)[:count]
	s.scratch = fillNoise(s.scratch, count*s.header.ScratchBytes/4)
	for i := range s.threads {
		s.threads[i].reset(s, firstThread+i)
	}
	return s.threads
}

// RunVertices runs a vertex shader, which does the viewport transform itself.
func (s *Shader) RunVertices(b *device.Bindings, vertices []device.Vertex) error {
	for batch := range slices.Chunk(vertices, isa.Lanes) {
		t := &s.launch(b, 1)[0]
		t.sampleMask = 1<<len(batch) - 1
		for range max(len(s.header.Inputs), isa.PositionRows+len(s.header.Outputs)) {
			t.rows = append(t.rows, vpmRow{vector: noise[len(t.rows)%len(noise)]})
		}
		for row, input := range s.header.Inputs {
			for lane := range batch {
				t.rows[row].vector[lane] = attribute(&batch[lane], input)
			}
		}
		if err := t.run(); err != nil {
			return err
		}
		for lane := range batch {
			s.finishVertex(&batch[lane], t.rows, lane)
		}
	}
	return nil
}

func attribute(v *device.Vertex, input isa.Scalar) uint32 {
	switch {
	case !input.System:
		return v.Inputs[input.Index][input.Component]
	case ir.SystemValue(input.Index) == ir.InstanceID:
		return v.Instance
	}
	return v.ID
}

func (s *Shader) finishVertex(v *device.Vertex, rows []vpmRow, lane int) {
	v.Window = &device.Window{
		X: int32(rows[0].vector[lane]), Y: int32(rows[1].vector[lane]), Subpixels: int32(s.version.Subpixels()),
		Z: arith.Float(rows[2].vector[lane]), InvW: arith.Float(rows[3].vector[lane]),
	}
	for k, output := range s.header.Outputs {
		v.Outputs[output.Index][output.Component] = rows[isa.PositionRows+k].vector[lane]
	}
}

// RunQuads runs a fragment shader.
func (s *Shader) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	for batch := range slices.Chunk(quads, isa.Lanes/4) {
		t := &s.launch(b, 1)[0]
		t.triangle = triangle
		for lane := range 4 * len(batch) {
			p := &batch[lane/4].Pixels[lane%4]
			t.pixels = append(t.pixels, p)
			w := arith.IEEE.Rcp(arith.Bits(p.FragCoord[3]))
			t.regs[s.version.PayloadRegister()][lane], t.regs[isa.CentroidW][lane] = w, w
			t.regs[isa.FragmentZ][lane] = arith.Bits(p.FragCoord[2])
			t.sampleMask |= laneIf(p.Covered, lane)
		}
		if err := t.run(); err != nil {
			return err
		}
		for lane, p := range t.pixels {
			p.Discarded = p.Covered && !t.sampleMask.has(lane)
		}
	}
	return nil
}

// RunWorkgroup runs a compute shader. Its threads take turns from barrier to barrier.
func (s *Shader) RunWorkgroup(b *device.Bindings, id, _ [3]uint32) error {
	size := s.iface.LocalSize[0] * s.iface.LocalSize[1] * s.iface.LocalSize[2]
	s.sharedSlot = 1 + id[0]%3
	for _, buffer := range s.iface.Buffers {
		if buffer.Kind == ir.Shared {
			s.shared = fillNoise(s.shared, (buffer.Size+3)/4)
		}
	}
	threads := s.launch(b, (size+isa.Lanes-1)/isa.Lanes)
	for i := range threads {
		t := &threads[i]
		for lane := range isa.Lanes {
			index := i*isa.Lanes + lane
			t.regs[s.version.PayloadRegister()][lane] = id[0] | id[1]<<16
			t.regs[isa.InvocationID][lane] = id[2] | s.sharedSlot<<16 | uint32(index)<<isa.LocalIndexShift(size)
			t.sampleMask |= laneIf(index < size, lane)
		}
	}
	for running := true; running; {
		running = false
		for i := range threads {
			if err := threads[i].run(); err != nil {
				return fmt.Errorf("thread %d: %w", i, err)
			}
			running = running || !threads[i].ended
		}
	}
	return nil
}

// noise differs in every lane and register.
var noise = func() (n [isa.R5 + 1]vector) {
	for r := range n {
		for lane := range n[r] {
			n[r][lane] = noiseWord(r*isa.Lanes + lane)
		}
	}
	return n
}()

func noiseWord(n int) uint32 { return uint32(n+1)*0x9e3779b1 ^ 0x5bd1e995 }

func fillNoise(words []uint32, n int) []uint32 {
	words = slices.Grow(words[:0], n)[:n]
	for i := range words {
		words[i] = noiseWord(i)
	}
	return words
}
