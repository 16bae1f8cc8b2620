// Package interp is the reference interpreter of the portable IR.
//
// All lanes of a call (vertices, the pixels of quads, or a whole workgroup) run
// together, each with its own place in the code. The lanes that are furthest
// behind go next. In structured code that brings them together again at every
// join, so derivatives see their neighbours and a barrier has nothing to do.
package interp

import (
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// maxWords bounds the memory of all lanes' values and locals, at 256 MB.
const maxWords = 64 << 20

// Shader runs a module. It implements device.Shader.
type Shader struct {
	// Undefined gives the bits of whatever the IR leaves undefined: such values,
	// fresh locals and shared memory, unwritten outputs, and reads beyond a local
	// or an array of textures.
	// If two runs that differ in it disagree, the shader relies on one of those.
	Undefined uint32
	// Coarse gives a whole quad the derivatives of its first lane, as GLSL allows and some chips do.
	Coarse bool
	// Watch, if set, sees one lane of each operation but calls, and each word of a texel,
	// after it has run, and returns the result to go on with.
	Watch func(in *ir.Instr, operands [3]uint32, result uint32) uint32

	module    *ir.Module
	width     int // the most lanes
	functions []function
	locals    [][]uint32 // each [element][component][lane]
	shared    []uint32
	constants [3][]uint32
	moved     []uint32

	bindings  *device.Bindings
	lanes     []lane
	triangle  *device.Triangle
	workgroup [3]uint32
}

type lane struct {
	vertex  *device.Vertex
	pixel   *device.Pixel
	outputs []device.Vec
	stopped bool
}

// function is the state of one function. Nothing recurses, so one copy is enough.
type function struct {
	*ir.Func
	partner []int32
	firstOf []int32  // the first row of each instruction's results
	rows    []uint32 // [row][lane]; the parameters come first, then the results
	place   []int    // by lane
	active  []int
}

// New verifies a module and prepares to run it.
func New(m *ir.Module) (*Shader, error) {
	if err := ir.Verify(m); err != nil {
		return nil, err
	}
	s := &Shader{module: m, width: device.MaxLanes, functions: make([]function, len(m.Funcs))}
	if m.Stage == ir.Compute {
		s.width = m.LocalSize[0] * m.LocalSize[1] * m.LocalSize[2]
	}
	room := maxWords / s.width
	allocate := func(rows int) []uint32 {
		if room -= rows; room < 0 {
			return nil
		}
		return make([]uint32, rows*s.width)
	}
	for n, f := range m.Funcs {
		firstOf, rows := layOut(m, f)
		s.functions[n] = function{Func: f, partner: f.Partners(), firstOf: firstOf, rows: allocate(rows), place: make([]int, s.width)}
		room -= 4
	}
	for _, l := range m.Locals {
		s.locals = append(s.locals, allocate(l.Len*l.Width))
	}
	for k := range s.constants {
		s.constants[k] = allocate(1)
	}
	if room < 0 {
		return nil, diag.Errorf(0, 0, "the shader's values and arrays need more than the interpreter's %d MB", maxWords>>18)
	}
	for _, b := range m.Buffers {
		if b.Kind == ir.Shared {
			s.shared = make([]uint32, (b.Size+3)/4)
		}
	}
	return s, nil
}

func layOut(m *ir.Module, f *ir.Func) (firstOf []int32, rows int) {
	firstOf, rows = make([]int32, len(f.Code)), len(f.Params)+len(f.Results)
	for i := range f.Code {
		firstOf[i] = int32(rows)
		switch in := &f.Code[i]; {
		case in.Op == ir.OpParam:
			firstOf[i] = int32(in.Imm)
		case in.Op == ir.OpCall:
			rows += len(m.Funcs[in.Imm].Results)
		case in.Op == ir.OpTexture:
			rows += 4
		case in.Type != ir.Void:
			rows++
		}
	}
	return firstOf, rows
}

// Interface returns the module's interface.
func (s *Shader) Interface() *ir.Interface { return &s.module.Interface }

// RunVertices runs a vertex shader.
func (s *Shader) RunVertices(b *device.Bindings, vertices []device.Vertex) error {
	s.lanes = s.lanes[:0]
	for i := range vertices {
		s.lanes = append(s.lanes, lane{vertex: &vertices[i], outputs: vertices[i].Outputs})
	}
	return s.start(b)
}

// RunQuads runs a fragment shader.
func (s *Shader) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	s.lanes, s.triangle = s.lanes[:0], triangle
	for i := range 4 * len(quads) {
		p := &quads[i/4].Pixels[i%4]
		s.lanes = append(s.lanes, lane{pixel: p, outputs: p.Outputs})
	}
	return s.start(b)
}

// RunWorkgroup runs a compute shader.
func (s *Shader) RunWorkgroup(b *device.Bindings, id, _ [3]uint32) error {
	s.lanes, s.workgroup = append(s.lanes[:0], make([]lane, s.width)...), id
	fill(s.shared, s.Undefined)
	return s.start(b)
}

func (s *Shader) start(b *device.Bindings) error {
	s.bindings = b
	for n, local := range s.locals {
		fill(local, s.undefined(s.module.Locals[n].Type))
	}
	all := make([]int, len(s.lanes))
	for l := range all {
		all[l] = l
		for n, slot := range s.module.Outputs {
			fill(s.lanes[l].outputs[n][:slot.Width], s.Undefined)
		}
	}
	return s.run(&s.functions[0], all, 0)
}

func (s *Shader) undefined(t ir.Type) uint32 {
	switch {
	case t == ir.Bool:
		return s.Undefined & 1
	case t.IsHalf():
		return s.Undefined >> 16
	}
	return s.Undefined
}

func fill(words []uint32, value uint32) {
	for i := range words {
		words[i] = value
	}
}

func (s *Shader) row(f *function, row int) []uint32 { return f.rows[row*s.width:][:s.width] }

// result returns the lanes of result k of instruction i.
func (s *Shader) result(f *function, i, k int) []uint32 { return s.row(f, int(f.firstOf[i])+k) }

// read returns one lane of a value. An absent operand is 0.
func (s *Shader) read(f *function, v ir.Value, lane int) uint32 {
	switch {
	case v.IsInstr():
		return f.rows[int(f.firstOf[v.Index()])*s.width+lane]
	case v.IsUndef():
		return s.undefined(v.Type())
	}
	return v.Bits()
}

// operand returns all lanes of args[k], for k below 3. Past the last they are 0.
func (s *Shader) operand(f *function, args []ir.Value, k int) []uint32 {
	switch {
	case k >= len(args):
		clear(s.constants[k])
	case args[k].IsInstr():
		return s.result(f, args[k].Index(), 0)
	default:
		fill(s.constants[k][:len(s.lanes)], s.read(f, args[k], 0))
	}
	return s.constants[k]
}
