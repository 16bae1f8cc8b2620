package randprog

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// The layout that all programs share.
const (
	uniformRows   = 8
	intUniforms   = 16 * uniformRows // a byte offset; floats come first
	storageBuffer = 2
	sharedBuffer  = 3
	lanes         = 24
	laneBytes     = 48
	roughOutput   = 2

	textureSide      = 4
	mipmappedTexture = 0
	arrayOfTextures  = 8
)

var textures = []ir.Texture{
	{Name: "mipmapped", Dim: ir.Dim2D}, {Name: "plain", Dim: ir.Dim2D}, {Name: "line", Dim: ir.Dim1D},
	{Name: "volume", Dim: ir.Dim3D}, {Name: "cube", Dim: ir.DimCube}, {Name: "rect", Dim: ir.DimRect},
	{Name: "layers", Dim: ir.Dim2D, Array: true}, {Name: "depth", Dim: ir.Dim2D, Shadow: true},
	{Name: "pair[0]", Dim: ir.Dim2D, Count: 2}, {Name: "pair[1]", Dim: ir.Dim2D},
}

func declarations(stage ir.Stage) ir.Interface {
	shader := ir.Interface{Stage: stage}
	for k, name := range []string{"", "Block"} {
		shader.Buffers = append(shader.Buffers, ir.Buffer{Name: name, Kind: ir.BufferKind(k), Size: 2 * intUniforms, Members: []ir.Member{
			{Name: "floats" + name, Type: ir.F32, Rows: 4, Columns: 1, Len: uniformRows, ArrayStride: 16},
			{Name: "ints" + name, Type: ir.I32, Offset: intUniforms, Rows: 4, Columns: 1, Len: uniformRows, ArrayStride: 16},
		}})
	}
	if stage == ir.Compute {
		shader.LocalSize = [3]int{lanes, 1, 1}
		shader.Buffers = append(shader.Buffers,
			ir.Buffer{Name: "Results", Kind: ir.Storage, Size: lanes*laneBytes + 4}, ir.Buffer{Kind: ir.Shared, Size: 4 * lanes})
		return shader
	}
	for k, t := range textures {
		t.Type, t.Binding = ir.F32, k
		shader.Textures = append(shader.Textures, t)
	}
	slot := func(name string, t ir.Type, width, location int) ir.Slot {
		return ir.Slot{Name: name, Type: t, Width: width, Location: location}
	}
	shader.Outputs = []ir.Slot{slot("sums", ir.F32, 4, 0), slot("hashes", ir.F32, 4, 1), slot("rough", ir.F32, 1, 2)}
	shader.Inputs = []ir.Slot{slot("position", ir.F32, 4, 0), slot("quarters", ir.F32, 4, 1), slot("words", ir.I32, 2, 2)}
	if stage == ir.Vertex {
		shader.Outputs = append(shader.Outputs, ir.Slot{Name: "gl_Position", Type: ir.F32, Width: 4, Location: -1, Role: ir.Position})
		return shader
	}
	shader.Inputs[0].Name, shader.Inputs[1].Interp, shader.Inputs[2].Interp = "ramps", ir.Flat, ir.Flat
	for k := range shader.Outputs {
		shader.Outputs[k].Role = ir.Color
	}
	return shader
}

func (g *generator) intUniform() ir.Value {
	return g.b.Emit(ir.OpUniform, ir.I32, uint32(g.below(2)), uint32(intUniforms+4*g.below(4*uniformRows)))
}

// intSource reads an integer from outside.
func (g *generator) intSource() ir.Value {
	switch kind, stage := g.below(4), g.m.Stage; {
	case kind == 0:
		return g.intUniform()
	case stage == ir.Compute:
		return g.b.Emit(ir.OpSystem, ir.I32, uint32(ir.LocalInvocationID), 0)
	case kind == 1:
		return g.b.Emit(ir.OpInput, ir.I32, 2, uint32(g.below(2)))
	case stage == ir.Vertex:
		return g.b.Emit(ir.OpSystem, ir.I32, uint32(ir.VertexID), 0)
	case kind == 2:
		return g.op(ir.OpFToI, g.b.Emit(ir.OpInput, ir.F32, 0, uint32(g.below(4))))
	}
	return g.op(ir.OpFToI, g.b.Emit(ir.OpSystem, ir.F32, uint32(ir.FragCoord), uint32(g.below(2))))
}

// floatSource reads a float from outside.
func (g *generator) floatSource() number {
	switch kind, stage := g.below(4), g.m.Stage; {
	case kind == 0:
		return stored(g.b.Emit(ir.OpUniform, ir.F32, uint32(g.below(2)), uint32(4*g.below(4*uniformRows))))
	case stage == ir.Compute:
		return number{g.op(ir.OpIToF, g.b.Emit(ir.OpSystem, ir.I32, uint32(ir.LocalInvocationID), 0)), lanes, 0}
	case kind == 1 || stage == ir.Vertex:
		return stored(g.b.Emit(ir.OpInput, ir.F32, 1, uint32(g.below(4))))
	case kind == 2:
		// Interpolation rounds, but a ramp is half way between two integers at every pixel.
		return number{g.op(ir.OpFFloor, g.b.Emit(ir.OpInput, ir.F32, 0, uint32(g.below(4)))), storedBound, 0}
	}
	return number{g.b.Emit(ir.OpSystem, ir.F32, uint32(ir.FragCoord), uint32(g.below(2))), 8, 1}
}

// Inputs returns what every program runs on. Callers must not change it.
var Inputs = sync.OnceValue(func() *render.Inputs {
	random := rand.New(rand.NewPCG(1, 2))
	fill := func(n int, value func() float64) render.Numbers {
		numbers := make(render.Numbers, n)
		for k := range numbers {
			numbers[k].Value = value()
		}
		return numbers
	}
	quarter := func() float64 { return float64(random.IntN(65)-32) / 4 }
	integer := func() float64 { return float64(int32(random.Uint32()) >> (random.IntN(4) * 9)) }
	in := &render.Inputs{
		ColorFormat: "rgba32f",
		Uniforms:    map[string]render.Numbers{},
		Attributes:  map[string]render.Numbers{"quarters": fill(16, quarter), "words": fill(8, integer)},
		Textures:    map[string]*render.TextureInput{},
	}
	for _, name := range []string{"", "Block"} {
		in.Uniforms["floats"+name], in.Uniforms["ints"+name] = fill(4*uniformRows, quarter), fill(4*uniformRows, integer)
	}
	for corner := range 4 {
		x, y := float64(corner&1*8), float64(corner>>1*8)
		in.Attributes["ramps"] = append(in.Attributes["ramps"], render.Floats(x+2*y, 3*y-2*x+20, y, 3*x+4*y-11)...)
	}
	for k, t := range textures {
		level, value := render.LevelInput{Width: textureSide, Height: textureSide, Depth: 1}, quarter
		switch {
		case t.Dim == ir.Dim1D:
			level.Height = 1
		case t.Dim == ir.DimCube:
			level.Depth = 6
		case t.Dim == ir.Dim3D || t.Array:
			level.Depth = textureSide
		case t.Shadow:
			value = func() float64 { return float64(random.IntN(5)) / 4 }
		}
		given := &render.TextureInput{}
		for ; level.Width == textureSide || level.Width > 0 && k == mipmappedTexture; level.Width, level.Height = level.Width/2, level.Height/2 {
			level.RGBA = fill(4*level.Width*level.Height*level.Depth, value)
			given.Levels = append(given.Levels, level)
		}
		in.Textures[t.Name] = given
	}
	return in
})

// roughTolerance is that of the probes.
const roughTolerance = 0.001

// Compare runs a shader, and the interpreter on the module that it was made
// from, and describes the first difference. Derivatives may be all fine or all coarse.
func Compare(m *ir.Module, shader device.Shader) error {
	reference, err := interp.New(m)
	if err != nil {
		return err
	}
	reference.Undefined = unwritten
	got, err := render.Run(Inputs(), shader)
	if err != nil {
		return err
	}
	err = compareWith(reference, got)
	if reference.Coarse = true; err != nil && compareWith(reference, got) == nil {
		return nil
	}
	return err
}

func compareWith(reference device.Shader, got *render.Result) error {
	want, err := render.Run(Inputs(), reference)
	if err != nil {
		return fmt.Errorf("the reference does not run: %w", err)
	}
	for k, word := range want.Buffer() {
		if got.Buffer()[k] != word {
			return fmt.Errorf("word %d of lane %d is %#x, not %#x", k%(laneBytes/4), k/(laneBytes/4), got.Buffer()[k], word)
		}
	}
	gotLanes := outputs(got)
	for lane, slots := range outputs(want) {
		if (slots == nil) != (gotLanes[lane] == nil) {
			return fmt.Errorf("pixel %d: discarded is %t, not %t", lane, slots != nil, slots == nil)
		}
		for slot, declared := range reference.Interface().Outputs[:min(len(slots), roughOutput+1)] {
			for c, bits := range slots[slot][:declared.Width] {
				x, y, slack := float64(arith.Float(gotLanes[lane][slot][c])), float64(arith.Float(bits)), 0.0
				if slot == roughOutput {
					slack = roughTolerance * max(1, math.Abs(y))
				}
				if bits != unwritten && !(math.Abs(x-y) <= slack) {
					return fmt.Errorf("lane %d: %s.%c is %v, not %v", lane, declared.Name, "xyzw"[c], x, y)
				}
			}
		}
	}
	return nil
}

// unwritten marks the outputs that may be anything: a NaN that arithmetic does not make.
const unwritten = 0x7fa5a5a5

func outputs(result *render.Result) [][]device.Vec {
	lanes := slices.Clone(result.Outputs)
	for _, v := range result.Vertices {
		lanes = append(lanes, v.Outputs)
	}
	return lanes
}
