package render

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// pipeline joins two stages through the rasteriser.
type pipeline struct {
	frame
	vertex, fragment Stage
	// wanted says whether to shade the quad at (x, y); nil wants all.
	wanted func(x, y int) bool
	// write receives the outputs of the pixels from left up to right in row y.
	write func(left, right, y int, outputs []device.Vec)

	quads   []device.Quad
	outputs []device.Vec
}

// shadedVertex is a vertex with the values of the fragment shader's inputs.
type shadedVertex struct {
	corner   corner
	varyings []device.Vec
}

// unset is what an input holds if nothing feeds it.
func unset(t ir.Type) device.Vec { return device.Vec{3: Number{Value: 1}.Bits(t)} }

// runVertices runs the vertex shader on the values of its input slots.
func runVertices(stage Stage, inputs [][]device.Vec) ([]device.Vertex, error) {
	slots := stage.Shader.Interface().Outputs
	vertices := make([]device.Vertex, len(inputs))
	for i := range vertices {
		vertices[i] = device.Vertex{ID: uint32(i), Inputs: inputs[i], Outputs: make([]device.Vec, len(slots))}
	}
	for batch := range slices.Chunk(vertices, device.MaxLanes) {
		stage.Bindings.Refill()
		if err := stage.Shader.RunVertices(stage.Bindings, batch); err != nil {
			return nil, err
		}
	}
	for _, v := range vertices {
		for n, slot := range slots {
			for c := 0; slot.Clamped && c < slot.Width; c++ {
				v.Outputs[n][c] = arith.IEEE.Sat(v.Outputs[n][c])
			}
		}
	}
	return vertices, nil
}

// legacyColors names the outputs that feed the compatibility profile's colour inputs.
var legacyColors = map[string]string{"gl_Color": "gl_FrontColor", "gl_SecondaryColor": "gl_FrontSecondaryColor"}

// source returns the vertex output that feeds a fragment input, or -1.
func source(outputs []ir.Slot, in *ir.Slot) int {
	return slices.IndexFunc(outputs, func(out ir.Slot) bool {
		if out.Location >= 0 && in.Location >= 0 && out.Role == ir.Generic {
			return out.Location == in.Location
		}
		return out.Name != "" && (out.Name == in.Name || out.Name == legacyColors[in.Name])
	})
}

// link places vertices in the window, and routes their outputs to the fragment shader's inputs.
func (p *pipeline) link(vertices []device.Vertex) ([]shadedVertex, error) {
	outputs, inputs := p.vertex.Shader.Interface().Outputs, p.fragment.Shader.Interface().Inputs
	position := slices.IndexFunc(outputs, func(s ir.Slot) bool { return s.Role == ir.Position })
	shaded := make([]shadedVertex, len(vertices))
	for i, v := range vertices {
		if v.Window != nil {
			shaded[i].corner = p.place(v.Window)
		} else if position >= 0 {
			shaded[i].corner = p.project(v.Outputs[position])
		}
	}
	for _, in := range inputs {
		from := source(outputs, &in)
		if from >= 0 && outputs[from].Type != in.Type {
			return nil, diag.Errorf(0, 0, "the vertex shader writes %s as %s, but the fragment shader reads %s", in.Name, outputs[from].Type, in.Type)
		}
		for i, v := range vertices {
			value := unset(in.Type)
			if from >= 0 {
				copy(value[:outputs[from].Width], v.Outputs[from][:])
			}
			shaded[i].varyings = append(shaded[i].varyings, value)
		}
	}
	return shaded, nil
}

// strip lists the corners of the triangles of a strip, each ending in its provoking vertex.
func strip(count int) (triangles [][3]int) {
	for i := 0; i+2 < count; i++ {
		triangles = append(triangles, [3]int{i + i&1, i + 1 - i&1, i + 2})
	}
	return triangles
}

func (p *pipeline) draw(vertices []shadedVertex, triangles [][3]int) error {
	for _, indices := range triangles {
		var t triangle
		for k, i := range indices {
			t.corners[k], t.Varyings[k] = vertices[i].corner, vertices[i].varyings
		}
		if t.setUp() {
			if err := p.rasterise(&t); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pipeline) rasterise(t *triangle) error {
	repeats := p.fragment.IgnoresPosition && t.uniform() && !slices.ContainsFunc(p.fragment.Shader.Interface().Buffers,
		func(b ir.Buffer) bool { return b.Kind == ir.Storage && !b.ReadOnly })
	for y := 0; y < p.height; y += 2 {
		var left, right [2]int
		for row := range min(2, p.height-y) {
			left[row], right[row] = t.span(y+row, p.width)
		}
		for x := min(left[0], left[1]) &^ 1; x < max(right[0], right[1]); x += 2 {
			if p.wanted == nil || p.wanted(x, y) {
				p.addQuad(t, x, y, left, right)
			}
			if len(p.quads) < device.MaxLanes/4 {
				continue
			}
			if sample, err := p.shade(t); err != nil {
				return err
			} else if repeats && sample != nil {
				p.fill(t, sample)
				return nil
			}
		}
	}
	_, err := p.shade(t)
	return err
}

func (p *pipeline) addQuad(t *triangle, x, y int, left, right [2]int) {
	quad, covered := device.Quad{X: x, Y: y}, false
	for lane := range quad.Pixels {
		pixel, column, row := &quad.Pixels[lane], x+lane&1, lane>>1
		pixel.Covered = t.interpolate(pixel, column, y+row, p.frame) && column >= left[row] && column < right[row]
		covered = covered || pixel.Covered
	}
	if covered {
		p.quads = append(p.quads, quad)
	}
}

// shade runs the waiting quads and writes their pixels. If all of those got the
// same outputs, it returns them.
func (p *pipeline) shade(t *triangle) (common []device.Vec, err error) {
	quads, slots := p.quads, len(p.fragment.Shader.Interface().Outputs)
	if len(quads) == 0 {
		return nil, nil
	}
	p.quads, p.outputs = p.quads[:0], append(p.outputs[:0], make([]device.Vec, 4*len(quads)*slots)...)
	for i := range 4 * len(quads) {
		quads[i/4].Pixels[i%4].Outputs = p.outputs[i*slots:][:slots:slots]
	}
	p.fragment.Bindings.Refill()
	if err := p.fragment.Shader.RunQuads(p.fragment.Bindings, &t.Triangle, quads); err != nil {
		return nil, err
	}
	agree := true
	for i := range 4 * len(quads) {
		quad, lane := &quads[i/4], i%4
		pixel := &quad.Pixels[lane]
		if !pixel.Covered {
			continue
		}
		agree = agree && !pixel.Discarded && (common == nil || slices.Equal(common, pixel.Outputs))
		if common = pixel.Outputs; !pixel.Discarded {
			p.write(quad.X+lane&1, quad.X+lane&1+1, quad.Y+lane>>1, pixel.Outputs)
		}
	}
	if !agree {
		return nil, nil
	}
	return common, nil
}

// fill writes the same outputs to every pixel of a triangle.
func (p *pipeline) fill(t *triangle, outputs []device.Vec) {
	for y := range p.height {
		if left, right := t.span(y, p.width); left < right {
			p.write(left, right, y, outputs)
		}
	}
}

// colorSlot returns the output that goes to the first render target, or -1.
func colorSlot(shader *ir.Interface) int {
	return slices.IndexFunc(shader.Outputs, func(s ir.Slot) bool { return s.Role == ir.Color && s.Location <= 0 })
}

// color returns what the render target keeps of an output.
func (f frame) color(slot *ir.Slot, value device.Vec) device.Vec {
	color := unset(slot.Type)
	copy(color[:slot.Width], value[:])
	if f.format == device.RGBA8 && slot.Type == ir.F32 {
		for c := range color {
			color[c] = arith.Bits(float32(toByte(color[c])) / 255)
		}
	}
	return color
}

func toByte(a uint32) uint8 {
	m := arith.IEEE
	return uint8(arith.ToUint(m.Round(m.Mul(m.Sat(a), arith.Bits(255)))))
}
