// Package sim runs Tesla machine code. It knows the bytes and the launch header,
// and nothing of the compiler that made them.
package sim

import (
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

const (
	warpSize         = 32
	ruleWrittenFirst = 28
)

// junk fills what the chip leaves undefined, so that code that relies on it goes wrong.
const junk = 0xdeadbeef

// Shader is a decoded program. It implements device.Shader.
type Shader struct {
	program []isa.Decoded
	header  *isa.Header
	// ClearFlags starts the flag registers at zero rather than with junk.
	ClearFlags bool
	warp       warp
}

// New decodes a program. It must pass the checker, but may read what it never wrote.
func New(code []byte, header *isa.Header) (*Shader, error) {
	stage := header.Interface.Stage
	if stage == ir.Compute {
		return nil, errNoCompute
	}
	program := isa.Decode(code, stage)
	for _, v := range isa.Check(program, stage, header) {
		if v.Rule != ruleWrittenFirst {
			return nil, v
		}
	}
	return &Shader{program: program, header: header}, nil
}

var errNoCompute = diag.Errorf(0, 0, "nv50 has no compute shaders")

// Interface returns what the shader reads and writes.
func (s *Shader) Interface() *ir.Interface { return &s.header.Interface }

// RunWorkgroup refuses: drivers offer no compute on this chip.
func (s *Shader) RunWorkgroup(*device.Bindings, [3]uint32, [3]uint32) error { return errNoCompute }

// RunVertices runs one thread for each vertex.
func (s *Shader) RunVertices(b *device.Bindings, vertices []device.Vertex) error {
	for group := range slices.Chunk(vertices, warpSize) {
		w := s.start(b, len(group))
		w.vertices = group
		if err := w.run(); err != nil {
			return err
		}
	}
	return nil
}

// RunQuads runs four threads for each quad, and takes their results from the first registers.
func (s *Shader) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	for group := range slices.Chunk(quads, warpSize/4) {
		w := s.start(b, 4*len(group))
		w.triangle, w.quads = triangle, group
		if err := w.run(); err != nil {
			return err
		}
		for r, word := range s.header.Outputs {
			for lane := 0; lane < 4*len(group) && word.Slot != isa.Unused; lane++ {
				w.pixel(lane).Outputs[word.Slot][word.Component] = w.registers[r][lane]
			}
		}
	}
	return nil
}

// lanes holds one word for each thread of a warp.
type lanes [warpSize]uint32

// warp is the state of 32 threads that share a program counter.
type warp struct {
	*Shader
	bindings *device.Bindings
	vertices []device.Vertex
	triangle *device.Triangle
	quads    []device.Quad

	control
	registers [isa.MaxRegisters]lanes
	flags     [4][warpSize]uint8
	addresses [8][warpSize]uint16
	local     []lanes
}

func (s *Shader) start(b *device.Bindings, threads int) *warp {
	w := &s.warp
	w.Shader, w.bindings = s, b
	w.control = control{active: laneSet(1<<uint64(threads) - 1), stack: w.stack[:0]}
	if w.local == nil {
		w.local = make([]lanes, s.header.LocalBytes/4)
	}
	for _, memory := range [][]lanes{w.registers[:s.header.Registers], w.local} {
		for i := range memory {
			for lane := range warpSize {
				memory[i][lane] = junk + uint32(i*warpSize+lane)
			}
		}
	}
	for i := range 4 {
		for lane := range warpSize {
			w.addresses[i+1][lane] = junk >> 16
			if w.flags[i][lane] = 0; !s.ClearFlags {
				w.flags[i][lane] = uint8(lane+5*i) & 15
			}
		}
	}
	return w
}

func (w *warp) pixel(lane int) *device.Pixel { return &w.quads[lane/4].Pixels[lane%4] }

// execute runs an instruction that is not about control, in the lanes given.
func (w *warp) execute(in *isa.Instr, enabled laneSet) error {
	enabled &^= laneSet(in.Options.Get(isa.SkipLanes) * 0x11111111)
	switch {
	case in.Op == isa.Nop:
		return nil
	case in.Op.Is(isa.Samples):
		return w.sample(in, enabled)
	case in.Op.Is(isa.Sized):
		return w.accessLocal(in, enabled)
	}
	// A quadop reads other lanes, so no lane writes until all have read.
	var results [warpSize]result
	for lane := range enabled.each {
		results[lane] = w.compute(in, lane)
	}
	for lane := range enabled.each {
		w.write(in, lane, results[lane].value)
		if in.SetsFlags {
			w.flags[in.FlagReg][lane] = results[lane].flags
		}
	}
	return nil
}

func (w *warp) compute(in *isa.Instr, lane int) result {
	switch in.Op {
	case isa.MovFromFlags:
		return result{value: uint32(w.flags[in.PredReg][lane])}
	case isa.MovFromAddress, isa.AddToAddress:
		return result{value: uint32(w.addresses[in.Addr][lane]) + in.Args[isa.B].Index}
	case isa.Interp:
		return result{value: w.interpolate(in, lane)}
	case isa.QuadOp:
		from := [6]int{lane &^ 3, lane&^3 + 1, lane&^3 + 2, lane | 3, lane ^ 1, lane ^ 2}[in.Options.Get(isa.QuadLane)]
		return quadOp(in.Options.Get(isa.QuadOps)>>(lane%4*2)&3, w.read(in, isa.A, from), w.read(in, isa.X, lane))
	}
	carry := w.flags[in.PredReg][lane]&isa.FlagCarry != 0
	return evaluate(in, w.read(in, isa.A, lane), w.read(in, isa.B, lane), w.read(in, isa.X, lane), carry)
}

func (w *warp) address(in *isa.Instr, o isa.Operand, lane int) uint32 {
	return uint32(w.addresses[in.Addr][lane] + uint16(o.Index))
}

func (w *warp) read(in *isa.Instr, slot, lane int) uint32 {
	switch o := in.Args[slot]; o.File {
	case isa.Register:
		return w.registers[o.Index][lane]
	case isa.Half:
		return w.registers[o.Index/2][lane] >> (o.Index % 2 * 16) & 0xffff
	case isa.Attribute:
		if in.Op == isa.LoadAttribute {
			return w.attribute(w.address(in, o, lane)/4, lane)
		}
		return w.attribute(o.Index/4, lane)
	case isa.Constant:
		address := w.address(in, o, lane)
		return w.constant(&w.header.Banks[o.Bank], address/4) >> (address % 4 * 8)
	default:
		return o.Index
	}
}

func (w *warp) attribute(index uint32, lane int) uint32 {
	if lane >= len(w.vertices) || int(index) >= len(w.header.Inputs) {
		return junk
	}
	switch word, vertex := w.header.Inputs[index], &w.vertices[lane]; {
	case !word.System:
		return vertex.Inputs[word.Slot][word.Component]
	case ir.SystemValue(word.Slot) == ir.VertexID:
		return vertex.ID
	default:
		return vertex.Instance
	}
}

func (w *warp) constant(bank *isa.Bank, index uint32) uint32 {
	switch {
	case bank.Buffer != isa.Unused:
		return w.bindings.Word(bank.Buffer, index)
	case int(index) >= len(bank.Gathered):
		return 0
	}
	word := bank.Gathered[index]
	if word.Buffer == isa.Unused {
		return word.Value
	}
	return w.bindings.Word(word.Buffer, word.Value/4)
}

func (w *warp) write(in *isa.Instr, lane int, value uint32) {
	switch o := in.Args[isa.D]; o.File {
	case isa.Register:
		w.registers[o.Index][lane] = value
	case isa.Half:
		r, shift := &w.registers[o.Index/2][lane], o.Index%2*16
		*r = *r&^(0xffff<<shift) | value&0xffff<<shift
	case isa.Address:
		w.addresses[o.Index][lane] = uint16(value)
	case isa.Output:
		if in.Op == isa.StoreOutput {
			o.Index = w.address(in, o, lane)
		}
		if index := int(o.Index / 4); index < len(w.header.Outputs) && lane < len(w.vertices) {
			if word := w.header.Outputs[index]; word.Slot != isa.Unused {
				w.vertices[lane].Outputs[word.Slot][word.Component] = value
			}
		}
	}
}

func (w *warp) accessLocal(in *isa.Instr, enabled laneSet) error {
	for lane := range enabled.each {
		address := int(w.address(in, in.Args[isa.A], lane))
		if address%in.AccessBytes() != 0 {
			return fmt.Errorf("l[%#x] is not aligned", address)
		}
		for k := range in.Span() {
			r, word := &w.registers[int(in.Args[isa.D].Index)+k][lane], address/4+k
			switch inside := word < len(w.local); {
			case in.Op == isa.StoreLocal && inside:
				w.local[word][lane] = *r
			case inside:
				*r = w.local[word][lane]
			case in.Op == isa.LoadLocal:
				*r = 0
			}
		}
	}
	return nil
}

// interpolate evaluates a word's plane, which for a perspective varying is value / w.
func (w *warp) interpolate(in *isa.Instr, lane int) uint32 {
	index := int(w.address(in, in.Args[isa.B], lane) / 4)
	if index == isa.FacingWord {
		return arith.Mask(w.triangle.FrontFacing)
	}
	if index >= len(w.header.Inputs) {
		return junk
	}
	word, pixel := w.header.Inputs[index], w.pixel(lane)
	var plane float64
	switch mode := w.header.Interpolation(word); {
	case word.System && ir.SystemValue(word.Slot) == ir.PointCoord:
		plane = float64(pixel.PointCoord[word.Component%2])
	case word.System:
		plane = float64(pixel.FragCoord[word.Component])
	case mode == ir.Flat:
		return w.triangle.Interpolate(pixel, word.Slot, word.Component, mode)
	default:
		plane = float64(arith.Float(w.triangle.Interpolate(pixel, word.Slot, word.Component, mode)))
		if mode == ir.Smooth {
			plane *= float64(pixel.FragCoord[3])
		}
	}
	if in.Args[isa.A].File != isa.None {
		plane *= float64(arith.Float(modify(w.read(in, isa.A, lane), in.Options, isa.NegA, 0)))
	}
	return isa.Floats.Canonical(arith.Bits(float32(plane)))
}
