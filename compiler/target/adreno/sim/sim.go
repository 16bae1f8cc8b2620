// Package sim runs Adreno 630 machine code. It knows only the decoded
// instructions and the launch header, and nothing of how they were made.
//
// Results arrive at once: package isa's checker proves that no program can tell.
// The simulator checks the rules that depend on run-time values.
package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

const lanes = device.MaxLanes

// garbage fills whatever is undefined: a NaN at either width, and a wild index.
const garbage = 0x7fdb7e5d

// Shader is a device.Shader.
type Shader struct {
	code   []isa.Instr
	header *isa.Header
	iface  *ir.Interface

	consts [isa.ConstWords]uint32
	shared []byte
	waves  []*wave
	// varyings gives the slot and component at each location, and whether there is one.
	varyings [isa.MaxVaryingWords]struct {
		slot, component int
		mapped          bool
	}

	bindings *device.Bindings
	triangle *device.Triangle
	quads    []device.Quad
}

// New prepares a program, which must have passed isa.Check with this header.
func New(code []isa.Instr, header *isa.Header, iface *ir.Interface) (*Shader, error) {
	s := &Shader{code: code, header: header, iface: iface}
	if err := s.checkHeader(); err != nil {
		return nil, fmt.Errorf("launch header: %w", err)
	}
	for _, v := range header.Varyings {
		for k := range v.Width {
			at := &s.varyings[v.Location+k]
			at.slot, at.component, at.mapped = v.Slot, k, true
		}
	}
	return s, nil
}

// maxPrivateBytes bounds the memory that a header can make the simulator take.
const maxPrivateBytes = 4 << 20

func (s *Shader) checkHeader() error {
	h := s.header
	within := func(first, count, limit int) bool {
		return first >= 0 && count >= 0 && count <= limit && first <= limit-count
	}
	badPort := func(slots int) func(isa.Port) bool {
		return func(p isa.Port) bool { return !within(p.Slot, 1, slots) || !within(p.Reg, 1, isa.GeneralRegs) }
	}
	switch {
	case !within(0, h.Registers, isa.GeneralRegs/4), !within(0, h.PrivateBytes, maxPrivateBytes), !within(0, h.SharedBytes, isa.MaxSharedBytes),
		!within(0, h.ConstVectors, isa.ConstWords/4):
		return errors.New("it declares more than the chip has")
	case !within(h.FirstImmediate, len(h.Immediates), 4*h.ConstVectors), slices.ContainsFunc(h.Uploads, func(u isa.Upload) bool {
		return !within(u.Const, u.Words, 4*h.ConstVectors) || !within(u.Buffer, 1, len(s.iface.Buffers))
	}):
		return errors.New("an upload lies outside the const file, or names no buffer")
	case slices.ContainsFunc(h.Attributes, badPort(len(s.iface.Inputs))), slices.ContainsFunc(h.Outputs, badPort(len(s.iface.Outputs))),
		slices.ContainsFunc(h.System, func(p isa.SystemPort) bool { return !within(p.Reg, 1, isa.FirstShared+isa.SharedRegs) }):
		return errors.New("a port names no slot or no register")
	case slices.ContainsFunc(h.Varyings, func(v isa.VaryingMap) bool {
		return !within(v.Location, v.Width, isa.MaxVaryingWords) || v.Width > 4 || v.Slot < isa.PointCoordSlot || v.Slot >= len(s.iface.Inputs)
	}):
		return errors.New("a varying names no slot or no location")
	case slices.ContainsFunc(h.Prefetches, func(p isa.Prefetch) bool { return !within(p.Reg, 1, isa.GeneralRegs) }):
		return errors.New("a prefetch names no register")
	}
	return nil
}

// Interface returns what the shader binds.
func (s *Shader) Interface() *ir.Interface { return s.iface }

// launch does the driver's part, and starts enough waves for some lanes. Each
// call counts as a draw of its own, so its first wave runs the preamble.
func (s *Shader) launch(b *device.Bindings, count int) []*wave {
	h := s.header
	s.bindings = b
	fill(s.consts[:4*h.ConstVectors], garbage)
	for _, u := range h.Uploads {
		for k := range u.Words {
			s.consts[u.Const+k] = b.Word(u.Buffer, uint32(u.Word+k))
		}
	}
	copy(s.consts[h.FirstImmediate:], h.Immediates)
	for len(s.waves)*lanes < count {
		s.waves = append(s.waves, &wave{Shader: s, private: make([]byte, lanes*h.PrivateBytes)})
	}
	waves := s.waves[:(count+lanes-1)/lanes]
	for i, w := range waves {
		w.start(min(count-i*lanes, lanes), i == 0)
	}
	return waves
}

func fill[T any](s []T, v T) {
	for i := range s {
		s[i] = v
	}
}

// RunVertices runs one wave of a vertex shader.
func (s *Shader) RunVertices(b *device.Bindings, vertices []device.Vertex) error {
	for _, w := range s.launch(b, len(vertices)) {
		for lane := range vertices {
			v := &vertices[lane]
			for _, port := range s.header.Attributes {
				w.preload(port.Regs, lane, v.Inputs[port.Slot])
			}
			for _, port := range s.header.System {
				id := v.ID
				if port.Value == isa.InstanceID {
					id = v.Instance
				}
				w.preload(port.Regs, lane, device.Vec{id})
			}
		}
		if err := w.finish(); err != nil {
			return err
		}
		for lane := range vertices {
			w.export(lane, vertices[lane].Outputs)
		}
	}
	return nil
}

// RunQuads runs one wave of a fragment shader.
func (s *Shader) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	s.triangle, s.quads = triangle, quads
	for _, w := range s.launch(b, 4*len(quads)) {
		for lane := range 4 * len(quads) {
			p := s.pixel(lane)
			if !p.Covered {
				w.helpers |= 1 << lane
			}
			for _, port := range s.header.System {
				w.preload(port.Regs, lane, s.pixelValue(port.Value, p))
			}
		}
		for _, p := range s.header.Prefetches {
			w.prefetch(p)
		}
		if err := w.finish(); err != nil {
			return err
		}
		for lane := range 4 * len(quads) {
			p := s.pixel(lane)
			p.Discarded = w.killed>>lane&1 != 0
			w.export(lane, p.Outputs)
		}
	}
	return nil
}

func (s *Shader) pixel(lane int) *device.Pixel { return &s.quads[lane/4].Pixels[lane%4] }

func (s *Shader) pixelValue(value isa.System, p *device.Pixel) device.Vec {
	switch value {
	case isa.FragCoord:
		c := p.FragCoord
		return device.Vec{uint32(16 * c[0]), uint32(16 * c[1]), arith.Bits(c[2]), arith.Bits(c[3])}
	case isa.Face:
		return device.Vec{arith.Mask(!s.triangle.FrontFacing)}
	case isa.Linear, isa.LinearCenter:
		return device.Vec{arith.Bits(p.Linear[1]), arith.Bits(p.Linear[2])}
	}
	return device.Vec{arith.Bits(p.Perspective[1]), arith.Bits(p.Perspective[2])}
}

// RunWorkgroup runs the waves of a workgroup in turn, each up to its next barrier.
func (s *Shader) RunWorkgroup(b *device.Bindings, id, _ [3]uint32) error {
	size := s.iface.LocalSize
	waves := s.launch(b, size[0]*size[1]*size[2])
	s.shared = slices.Grow(s.shared[:0], s.header.SharedBytes)[:s.header.SharedBytes]
	fill(s.shared, garbage&0xff)
	for i := range size[0] * size[1] * size[2] {
		for _, port := range s.header.System {
			value := device.Vec{id[0], id[1], id[2]}
			if port.Value == isa.LocalID {
				value = device.Vec{uint32(i % size[0]), uint32(i / size[0] % size[1]), uint32(i / size[0] / size[1])}
			}
			waves[i/lanes].preload(port.Regs, i%lanes, value)
		}
	}
	for slices.ContainsFunc(waves, func(w *wave) bool { return !w.done }) {
		for _, w := range waves {
			if err := w.run(); err != nil {
				return err
			}
		}
	}
	return nil
}
