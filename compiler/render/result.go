package render

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Result is what a draw or a dispatch left behind.
type Result struct {
	Width, Height int
	// Pixels is the first render target, bottom row first.
	Pixels []device.Vec
	// Outputs holds for each pixel the fragment shader's output slots as it wrote
	// them, or nil if the pixel was discarded or not covered.
	Outputs [][]device.Vec
	// Vertices holds what the vertex shader gave.
	Vertices []device.Vertex
	// Buffers holds the storage buffers, by binding.
	Buffers map[int][]uint32
	// Executed counts the issue slots that ran, in all stages.
	Executed int64

	pixelType   ir.Type
	vertexSlots []ir.Slot
}

// prepare clears the window and makes the pipeline write to it.
func (r *Result) prepare(p *pipeline, clearColor [4]float32) {
	shader := p.fragment.Shader.Interface()
	slot := colorSlot(shader)
	r.Width, r.Height, r.pixelType = p.width, p.height, ir.F32
	if slot >= 0 {
		r.pixelType = shader.Outputs[slot].Type
	}
	var background device.Vec
	for c, x := range clearColor {
		background[c] = Number{Value: float64(x)}.Bits(r.pixelType)
	}
	background = p.color(&ir.Slot{Type: r.pixelType, Width: 4}, background)
	r.Pixels, r.Outputs = slices.Repeat([]device.Vec{background}, p.width*p.height), make([][]device.Vec, p.width*p.height)
	p.write = func(left, right, y int, outputs []device.Vec) {
		kept := append([]device.Vec{}, outputs...)
		for i := y*p.width + left; i < y*p.width+right; i++ {
			if r.Outputs[i] = kept; slot >= 0 {
				r.Pixels[i] = p.color(&shader.Outputs[slot], outputs[slot])
			}
		}
	}
}

func (r *Result) collect(stage Stage) {
	if stage.Shader == nil {
		return
	}
	r.Executed += stage.Bindings.Executed
	for i, buffer := range stage.Shader.Interface().Buffers {
		if buffer.Kind == ir.Storage {
			if r.Buffers == nil {
				r.Buffers = map[int][]uint32{}
			}
			r.Buffers[buffer.Binding] = stage.Bindings.Buffers[i]
		}
	}
}

// Buffer returns the storage buffer with the lowest binding, or nil.
func (r *Result) Buffer() []uint32 {
	lowest := math.MaxInt
	for binding := range r.Buffers {
		lowest = min(lowest, binding)
	}
	return r.Buffers[lowest]
}

// typedWords prints as a JSON array, with null for a float that is not finite.
type typedWords struct {
	t     ir.Type
	words []uint32
}

func (w typedWords) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for i, bits := range w.words {
		if i > 0 {
			text = append(text, ',')
		}
		switch {
		case w.t != ir.F32:
			text = strconv.AppendInt(text, int64(int32(bits)), 10)
		case arith.Abs(bits) >= arith.Infinity:
			text = append(text, "null"...)
		default:
			text = strconv.AppendFloat(text, float64(arith.Float(bits)), 'g', -1, 32)
		}
	}
	return append(text, ']'), nil
}

// MarshalJSON writes the form that docs/running.md describes.
func (r *Result) MarshalJSON() ([]byte, error) {
	form := struct {
		Width    int                     `json:"width,omitempty"`
		Height   int                     `json:"height,omitempty"`
		Pixels   []typedWords            `json:"pixels,omitempty"`
		Vertices []map[string]typedWords `json:"vertices,omitempty"`
		Buffer   []uint32                `json:"buffer,omitempty"`
		Buffers  map[int][]uint32        `json:"buffers,omitempty"`
		Executed int64                   `json:"executed"`
	}{Width: r.Width, Height: r.Height, Buffer: r.Buffer(), Executed: r.Executed}
	if len(r.Buffers) > 1 {
		form.Buffers = r.Buffers
	}
	for i := range r.Pixels {
		form.Pixels = append(form.Pixels, typedWords{r.pixelType, r.Pixels[i][:]})
	}
	for i := 0; r.Pixels == nil && i < len(r.Vertices); i++ {
		outputs := map[string]typedWords{}
		for n, slot := range r.vertexSlots {
			outputs[slot.Name] = typedWords{slot.Type, r.Vertices[i].Outputs[n][:slot.Width]}
		}
		form.Vertices = append(form.Vertices, outputs)
	}
	return json.Marshal(form)
}

// Image returns the pixels, clamped to 8 bits, with the top row first.
func (r *Result) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, r.Width, r.Height))
	for i, pixel := range r.Pixels {
		var bytes [4]uint8
		for c, bits := range pixel {
			if bytes[c] = toByte(bits); r.pixelType != ir.F32 {
				bytes[c] = uint8(min(max(int32(bits), 0), 255))
			}
		}
		picture.SetNRGBA(i%r.Width, r.Height-1-i/r.Width, color.NRGBA{bytes[0], bytes[1], bytes[2], bytes[3]})
	}
	return picture
}
