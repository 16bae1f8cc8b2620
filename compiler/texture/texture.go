// Package texture is the one sampler of the interpreter and the simulators. It
// follows the OpenGL specification's equations, with no chip's shortcuts.
//
// As in package arith, a product is converted before it is added, so that no
// host fuses the two.
package texture

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// Texel is red, green, blue and alpha: the bits of floats, or integers.
type Texel = [4]uint32

// Level is one image of a mipmap chain. No side is below 1.
type Level struct {
	Width, Height int
	// Depth counts slices, layers or faces. A cube has the faces +x, -x, +y, -y,
	// +z, -z for each layer. The layers of a 1D array count here too.
	Depth int
	// Texels go row by row from t = 0, then slice by slice.
	Texels []Texel
}

func (l *Level) at(x, y, z int) Texel { return l.Texels[(z*l.Height+y)*l.Width+x] }

// Filter says how neighbouring texels or levels are combined.
type Filter uint8

// The filters. BaseLevel is for Sampler.Mip only, and turns mipmaps off.
const (
	Nearest Filter = iota
	Linear
	BaseLevel
)

// Wrap says what lies beyond an edge.
type Wrap uint8

// The wrap modes. Cubes ignore them, and filter across the edges of their faces.
const (
	ClampToEdge Wrap = iota
	Repeat
	MirroredRepeat
	ClampToBorder
)

// Comparison is the test of a shadow lookup: reference against texel.
type Comparison uint8

// The comparisons.
const (
	LessEqual Comparison = iota
	Less
	GreaterEqual
	Greater
	Equal
	NotEqual
	Always
	Never
)

// Sampler is how a texture is read. The zero value takes the nearest texel of
// the nearest level, clamped to the edge.
type Sampler struct {
	Mag, Min, Mip Filter
	Wrap          [3]Wrap
	Border        Texel
	Compare       Comparison
}

// Texture is a chain of at least one level, with its sampler.
type Texture struct {
	Dim   ir.Dim
	Array bool
	// Integer texels are never blended.
	Integer bool
	Levels  []Level
	Sampler
}

// Layers returns the number of array layers, which is 1 if it is no array.
func (t *Texture) Layers() int {
	switch {
	case !t.Array:
		return 1
	case t.Dim == ir.DimCube:
		return t.Levels[0].Depth / 6
	}
	return t.Levels[0].Depth
}

// Size answers ir.TexSize: width, height, depth or layers, as many as the shape
// has, then zeros, and last the number of levels. A level that does not exist has size 0.
func (t *Texture) Size(level int32) [4]uint32 {
	size := [4]uint32{3: uint32(len(t.Levels))}
	if level < 0 || int(level) >= len(t.Levels) {
		return size
	}
	l := &t.Levels[level]
	sides := []uint32{uint32(l.Width), uint32(l.Height), uint32(l.Depth)}
	n := copy(size[:t.axes()], sides)
	if t.Array {
		size[n] = uint32(t.Layers())
	}
	return size
}

// axes returns how many axes an image is filtered along.
func (t *Texture) axes() int {
	if t.Dim == ir.DimCube {
		return 2
	}
	return t.Dim.Coords()
}

// Fetch returns one texel, or zeros outside the texture. Coordinates that the
// shape lacks are ignored. The caller adds any offset.
func (t *Texture) Fetch(coords [3]int32, layer, level int32) Texel {
	if level < 0 || int(level) >= len(t.Levels) {
		return Texel{}
	}
	clear(coords[t.axes():])
	if t.Array {
		coords[2] = layer
	}
	l := &t.Levels[level]
	for axis, side := range [3]int{l.Width, l.Height, l.Depth} {
		if coords[axis] < 0 || int(coords[axis]) >= side {
			return Texel{}
		}
	}
	return l.at(int(coords[0]), int(coords[1]), int(coords[2]))
}
