package verify

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// side is the width and height of the window, and textureSide that of textures.
const side, textureSide = 8, 4

// maxGenerated bounds the numbers that one uniform array is given; the rest are 0.
const maxGenerated = 1 << 14

// generator makes the inputs of one set. Sets differ in the size and sign of
// their numbers, as each shader has its own idea of sensible ones.
type generator struct {
	*rand.Rand
	low, high float64
	intBits   int
	// round makes many floats exactly 0 or 1, as real uniforms and texels are.
	round bool
}

func generate(m *ir.Module, set int, colorFormat string) *render.Inputs {
	spans := [...][2]float64{{0.1, 1}, {-1, 1}, {0.25, 3}, {0, 0.5}, {-0.5, 2}, {0.6, 1}, {1, 8}}
	span := spans[set%len(spans)]
	g := generator{rand.New(rand.NewPCG(uint64(set), 0)), span[0], span[1], [...]int{2, 1, 8, 32, 3}[set%5], set%4 == 3}
	in := &render.Inputs{
		Width: side, Height: side, ColorFormat: colorFormat,
		Uniforms: map[string]render.Numbers{}, Attributes: map[string]render.Numbers{}, Textures: map[string]*render.TextureInput{},
	}
	for _, buffer := range m.Buffers {
		for _, member := range buffer.Members {
			if member.Source == ir.FromUser && buffer.Kind != ir.Shared {
				elements := max(member.Len, 1)
				if member.Len < 0 {
					elements = 256
				}
				in.Uniforms[member.Name] = g.numbers(member.Type, min(elements*max(member.Columns, 1)*member.Rows, maxGenerated))
				if numbers := in.Uniforms[member.Name]; set%2 == 1 && member.Type == ir.F32 && len(numbers) == member.Len {
					// A list of floats may be thresholds that are searched in order.
					slices.SortFunc(numbers, func(a, b render.Number) int { return cmp.Compare(a.Value, b.Value) })
					numbers[0].Value = -100
				}
			}
		}
	}
	for _, slot := range m.Inputs {
		in.Attributes[slot.Name] = g.numbers(slot.Type, 4*slot.Width)
	}
	// Where lanes can part, a level that comes from derivatives may be undefined, so there is only one.
	mipmapped := m.Stage != ir.Fragment || !uses(m, func(in *ir.Instr) bool { return in.Op == ir.OpIf || in.Op == ir.OpDiscard })
	for k := range m.Textures {
		in.Textures[m.Textures[k].Name] = g.texture(&m.Textures[k], mipmapped && m.Textures[k].Dim != ir.DimRect)
	}
	return in
}

func (g generator) numbers(t ir.Type, count int) render.Numbers {
	numbers := make(render.Numbers, count)
	for k := range numbers {
		switch t {
		case ir.F32:
			numbers[k].Value = float64(float32(g.low + float64(g.Float64()*(g.high-g.low))))
			if g.round && g.IntN(2) == 0 {
				numbers[k].Value = float64(g.IntN(2))
			}
		case ir.Bool:
			numbers[k].Value = float64(g.IntN(2))
		default:
			numbers[k].Value = float64(int32(g.Uint32() >> (32 - g.intBits)))
		}
	}
	return numbers
}

// texture is filtered, so that a small error in a coordinate is a small one in the colour.
func (g generator) texture(declared *ir.Texture, mipmapped bool) *render.TextureInput {
	given := &render.TextureInput{Filter: "linear", Wrap: "mirror"}
	if declared.Type != ir.F32 {
		given.Filter = "nearest"
	}
	if declared.Dim == ir.DimRect {
		given.Wrap = "clamp"
	}
	g.low, g.high, g.intBits = 0, 1, min(g.intBits, 8)
	level := render.LevelInput{Width: textureSide, Height: textureSide, Depth: 1}
	switch {
	case declared.Dim == ir.DimCube:
		level.Depth = 6
	case declared.Dim == ir.Dim3D || declared.Array:
		level.Depth = textureSide
	}
	if declared.Dim == ir.Dim1D {
		level.Height = 1
	}
	for ; level.Width == textureSide || mipmapped && level.Width > 0; level.Width, level.Height = level.Width/2, max(level.Height/2, 1) {
		level.RGBA = g.numbers(declared.Type, 4*level.Width*level.Height*level.Depth)
		given.Levels = append(given.Levels, level)
		if declared.Dim == ir.Dim3D {
			level.Depth /= 2
		}
	}
	return given
}
