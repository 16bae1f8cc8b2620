// Package device is the contract between package render and whatever runs a
// shader: the interpreter, or a chip's simulator.
//
// Render is the driver and the fixed-function hardware. It fills buffers, fetches
// attributes, links stages, rasterises and stores colours. A Shader only runs
// code. All data is named by its place in the shader's ir.Interface, and is
// 32-bit words: the bits of floats, or integers.
package device

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// Shader is a program that is ready to run. Only the method of its stage is
// called, from one goroutine at a time. An error that is no diag.List means that
// the program broke a rule of the chip.
type Shader interface {
	Interface() *ir.Interface
	// RunVertices fills in the outputs of up to MaxLanes vertices.
	RunVertices(b *Bindings, vertices []Vertex) error
	// RunQuads shades up to MaxLanes / 4 quads of one triangle.
	RunQuads(b *Bindings, triangle *Triangle, quads []Quad) error
	// RunWorkgroup runs one workgroup of Interface().LocalSize invocations, out of
	// count. Shared memory is the shader's own, and starts undefined.
	RunWorkgroup(b *Bindings, id, count [3]uint32) error
}

// MaxLanes is the most vertices or pixels in one call. A chip with narrower
// waves runs several.
const MaxLanes = 64

// Vec is the contents of one ir.Slot.
type Vec = [4]uint32

// ColorFormat is the format of the render targets. A shader always hands back
// 32-bit values; render rounds them.
type ColorFormat uint8

// The colour formats.
const (
	RGBA8 ColorFormat = iota
	RGBA32F
)

// ColorFormatNames lists the formats as users write them, by ColorFormat.
var ColorFormatNames = []string{"rgba8", "rgba32f"}

// Viewport maps clip space to the window: clip / w * Scale + Offset.
type Viewport struct{ Scale, Offset [3]float32 }

// Bindings is what one stage of a draw or a dispatch reads and writes.
type Bindings struct {
	// Buffers holds the words of each of Interface().Buffers. Storage is changed
	// in place. The entry of shared memory is nil.
	Buffers [][]uint32
	// Textures holds each of Interface().Textures.
	Textures []*texture.Texture

	// Render sets these three before it runs anything.
	ColorFormat   ColorFormat
	Viewport      Viewport
	Width, Height int

	// Executed counts the issue slots that have run, once for each wave.
	Executed int64
	// Budget is the most steps that one call may take; 0 stands for DefaultBudget.
	Budget int64
	steps  int64
}

// DefaultBudget stops an endless loop within a second or so.
const DefaultBudget = 1 << 20

// Refill starts the step budget afresh. Render does so before each call.
func (b *Bindings) Refill() { b.steps = 0 }

// Step counts one step of one wave (an instruction, a bundle or a jump) that
// takes some issue slots, perhaps none. It fails once the budget is spent.
func (b *Bindings) Step(slots int) error {
	b.Executed += int64(slots)
	b.steps++
	budget := b.Budget
	if budget == 0 {
		budget = DefaultBudget
	}
	if b.steps > budget {
		return diag.Errorf(0, 0, "the shader was stopped after %d steps; does a loop never end?", budget)
	}
	return nil
}

// Word returns a word of a buffer, or 0 beyond its ends, as robust access does.
func (b *Bindings) Word(buffer int, index uint32) uint32 {
	if words := b.Buffers[buffer]; uint64(index) < uint64(len(words)) {
		return words[index]
	}
	return 0
}

// SetWord changes a word of a buffer, and does nothing beyond its ends.
func (b *Bindings) SetWord(buffer int, index, value uint32) {
	if words := b.Buffers[buffer]; uint64(index) < uint64(len(words)) {
		words[index] = value
	}
}
