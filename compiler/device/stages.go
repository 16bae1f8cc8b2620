package device

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Vertex is one run of a vertex shader.
type Vertex struct {
	ID, Instance uint32
	// Inputs holds all four components of each input slot.
	Inputs []Vec
	// Outputs has a zeroed entry for each output slot, for the shader to fill in.
	// Render clamps the slots marked Clamped.
	Outputs []Vec
	// Window is set by a chip whose shaders do the viewport transform themselves.
	// Render then ignores the Position output.
	Window *Window
}

// Window is a vertex after the viewport transform.
type Window struct {
	// X and Y count 1 / Subpixels of a pixel from the centre of the viewport.
	X, Y      int32
	Subpixels int32
	Z, InvW   float32
}

// Provoking is the corner of a Triangle that flat varyings come from.
const Provoking = 2

// Triangle is what the quads of one primitive share.
type Triangle struct {
	// Varyings holds for each corner the value of each of the fragment shader's input slots.
	Varyings    [3][]Vec
	InvW        [3]float32
	FrontFacing bool
}

// Quad is 2x2 pixels. Lane i is the pixel (X + i&1, Y + i>>1); rows count up from the bottom.
type Quad struct {
	X, Y   int
	Pixels [4]Pixel
}

// Pixel is one lane of a quad. An uncovered lane is a helper: it has inputs and
// runs for the sake of derivatives, but must not write memory.
type Pixel struct {
	Covered bool
	// FragCoord is the centre's x and y, the depth, and 1 / clip w.
	FragCoord [4]float32
	// PointCoord runs from 0 to 1 over the window, as only triangles are drawn.
	PointCoord [2]float32
	// Perspective and Linear are the weights of the three corners; each sums to 1.
	Perspective, Linear [3]float32

	// Outputs has a zeroed entry for each output slot, for the shader to fill in.
	Outputs   []Vec
	Discarded bool
}

// Interpolate returns a component of an input slot at a pixel.
func (t *Triangle) Interpolate(p *Pixel, slot, component int, mode ir.Interpolation) uint32 {
	switch mode {
	case ir.Flat:
		return t.Varyings[Provoking][slot][component]
	case ir.NoPerspective:
		return t.At(slot, component, p.Linear[1], p.Linear[2])
	}
	return t.At(slot, component, p.Perspective[1], p.Perspective[2])
}

// At returns v0 + i * (v1 - v0) + j * (v2 - v0) for a component of an input slot:
// i and j are the weights of corners 1 and 2.
func (t *Triangle) At(slot, component int, i, j float32) uint32 {
	corner := func(k int) float64 { return float64(arith.Float(t.Varyings[k][slot][component])) }
	v0, v1, v2 := corner(0), corner(1), corner(2)
	if v0 == v1 && v0 == v2 {
		return t.Varyings[0][slot][component] // also for infinities
	}
	sum := v0 + float64(float64(i)*(v1-v0)) + float64(float64(j)*(v2-v0))
	return arith.IEEE.Canonical(arith.Bits(float32(sum)))
}

// The axes of a quad, as the bit in which neighbouring lanes differ.
const (
	AlongX = 1
	AlongY = 2
)

// Neighbours returns the lanes whose difference, second minus first, is a lane's
// derivative along an axis: those of its own row or column.
func Neighbours(lane, axis int) (first, second int) { return lane &^ axis, lane | axis }

// Atomic returns what an atomic operation leaves in a word that held old.
func Atomic(op ir.AtomicOp, old, value, expected uint32) uint32 {
	switch {
	case op < ir.AtomicExchange:
		ops := [...]ir.Op{ir.OpIAdd, ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax, ir.OpAnd, ir.OpOr, ir.OpXor}
		return ir.Eval(ops[op], ir.I32, old, value, 0)
	case op == ir.AtomicCompareSwap && old != expected:
		return old
	}
	return value
}
