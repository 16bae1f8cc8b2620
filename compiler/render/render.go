// Package render draws and dispatches with any device.Shader. It plays the parts
// of the driver and the fixed-function hardware.
package render

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Stage is a shader to run.
type Stage struct {
	Shader device.Shader
	// Bindings may hold ready-made buffers and textures, and a step budget. The
	// inputs supply whatever is nil.
	Bindings *device.Bindings
	// IgnoresPosition promises that a fragment shader reads neither FragCoord nor
	// PointCoord. Where no varying changes over a triangle, one full wave is then
	// shaded, and if its pixels agree, the rest get the same colour.
	IgnoresPosition bool
}

// Run dispatches a compute shader, or draws with a vertex shader, a fragment shader or both.
func Run(in *Inputs, shaders ...device.Shader) (*Result, error) {
	var stages [ir.Compute + 1]Stage
	for _, shader := range shaders {
		stage := shader.Interface().Stage
		if stages[stage].Shader != nil || stage == ir.Compute && len(shaders) > 1 {
			return nil, diag.Errorf(0, 0, "give one compute shader, or at most one vertex and one fragment shader")
		}
		stages[stage].Shader = shader
	}
	if stages[ir.Compute].Shader != nil {
		return Dispatch(in, stages[ir.Compute])
	}
	return Draw(in, stages[ir.Vertex], stages[ir.Fragment])
}

// Dispatch runs the workgroups of a compute shader, one after another.
func Dispatch(in *Inputs, compute Stage) (*Result, error) {
	if err := in.bindStages(&compute); err != nil {
		return nil, err
	}
	if err := dispatch(compute, in.groups()); err != nil {
		return nil, err
	}
	result := &Result{}
	result.collect(compute)
	return result, nil
}

func dispatch(compute Stage, count [3]uint32) error {
	for n := range count[0] * count[1] * count[2] {
		compute.Bindings.Refill()
		id := [3]uint32{n % count[0], n / count[0] % count[1], n / count[0] / count[1]}
		if err := compute.Shader.RunWorkgroup(compute.Bindings, id, count); err != nil {
			return err
		}
	}
	return nil
}

// bindStages completes the bindings of the stages that have a shader.
func (in *Inputs) bindStages(stages ...*Stage) (err error) {
	for _, stage := range stages {
		if stage.Shader != nil && err == nil {
			stage.Bindings, err = in.Bind(stage.Shader.Interface(), stage.Bindings)
		}
	}
	return err
}

// quadCorners is the triangle strip that covers the window.
var quadCorners = [4][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// Draw draws one quad. Either stage may have no shader: without a fragment
// shader, the result holds only the four vertices.
func Draw(in *Inputs, vertex, fragment Stage) (*Result, error) {
	if vertex.Shader == nil && fragment.Shader == nil {
		return nil, diag.Errorf(0, 0, "there is no shader to run")
	}
	if err := in.bindStages(&vertex, &fragment); err != nil {
		return nil, err
	}
	p, result := &pipeline{frame: in.frame(), vertex: vertex, fragment: fragment, wanted: in.Wanted}, &Result{}
	shaded, err := in.cornerVertices(p, result)
	if err == nil && fragment.Shader != nil {
		result.prepare(p, in.Clear)
		err = p.draw(shaded, strip(len(shaded)))
	}
	if err != nil {
		return nil, err
	}
	result.collect(vertex)
	result.collect(fragment)
	return result, nil
}

func (in *Inputs) cornerVertices(p *pipeline, result *Result) ([]shadedVertex, error) {
	if p.vertex.Shader == nil {
		varyings, err := in.cornerValues(p.fragment.Shader.Interface().Inputs, -1)
		shaded := make([]shadedVertex, len(varyings))
		for i := range shaded {
			shaded[i] = shadedVertex{p.project(point(quadCorners[i][0], quadCorners[i][1])), varyings[i]}
		}
		return shaded, err
	}
	shader := p.vertex.Shader.Interface()
	attributes, err := in.cornerValues(shader.Inputs, positionInput(shader.Inputs))
	if err != nil {
		return nil, err
	}
	result.vertexSlots = shader.Outputs
	if result.Vertices, err = runVertices(p.vertex, attributes); err != nil || p.fragment.Shader == nil {
		return nil, err
	}
	return p.link(result.Vertices)
}

func point(x, y float64) device.Vec { return device.Vec{narrow(x), narrow(y), 0, arith.One} }

// positionInput guesses which attribute is the position, or returns -1.
func positionInput(inputs []ir.Slot) int {
	for _, matches := range []func(ir.Slot) bool{
		func(s ir.Slot) bool {
			return s.Name == "position" || s.Name == "gl_Vertex" || s.Name == "piglit_vertex"
		},
		func(s ir.Slot) bool { return strings.Contains(strings.ToLower(s.Name), "pos") },
		func(s ir.Slot) bool { return s.Location == 0 },
		func(s ir.Slot) bool { return !strings.HasPrefix(s.Name, "gl_") },
	} {
		if i := slices.IndexFunc(inputs, matches); i >= 0 {
			return i
		}
	}
	return -1
}

// cornerValues returns the values of some slots at each corner of the quad.
func (in *Inputs) cornerValues(slots []ir.Slot, position int) ([][]device.Vec, error) {
	values := make([][]device.Vec, len(quadCorners))
	for n, slot := range slots {
		given, ok := in.Attributes[slot.Name]
		if ok && len(given) != slot.Width && len(given) != len(quadCorners)*slot.Width {
			return nil, diag.Errorf(0, 0, "attribute %s needs %d numbers, or %d for the four corners, not %d", slot.Name, slot.Width, 4*slot.Width, len(given))
		}
		for i, xy := range quadCorners {
			numbers := Floats((xy[0]+1)/2, (xy[1]+1)/2)
			switch {
			case ok:
				numbers = given[i*slot.Width%len(given):][:slot.Width]
			case n == position:
				numbers = Floats(xy[:]...)
			case slot.Type != ir.F32 || slot.Interp == ir.Flat:
				numbers = nil
			}
			values[i] = append(values[i], numbers.vec(slot.Type))
		}
	}
	return values, nil
}

func (n Numbers) vec(t ir.Type) device.Vec {
	value := unset(t)
	for c, number := range n[:min(len(n), 4)] {
		value[c] = number.Bits(t)
	}
	return value
}
