package texture

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// The probes in testdata/probes/textures compare every shape with llvmpipe. These
// tests cover what they cannot: ties, and coordinates that are out of range.

// numbered returns a level whose texels count up from first.
func numbered(width, height, depth, first int) Level {
	l := Level{Width: width, Height: height, Depth: depth}
	for i := range width * height * depth {
		l.Texels = append(l.Texels, Texel{arith.Bits(float32(first + i))})
	}
	return l
}

func red(t *Texture, l Lookup) float32 { return arith.Float(t.Sample(&l)[0]) }

func TestWrapModes(t *testing.T) {
	for mode, want := range map[Wrap][]float32{
		ClampToEdge:    {1, 1, 1, 2, 3, 3, 3, 3, 3},
		Repeat:         {2, 3, 1, 2, 3, 1, 2, 3, 1},
		MirroredRepeat: {2, 1, 1, 2, 3, 3, 2, 1, 1},
		ClampToBorder:  {0, 0, 1, 2, 3, 0, 0, 0, 0},
	} {
		line := &Texture{Dim: ir.Dim1D, Levels: []Level{numbered(3, 1, 1, 1)}, Sampler: Sampler{Wrap: [3]Wrap{mode}}}
		for i, value := range want {
			assert.Equal(t, value, red(line, Lookup{Coords: [3]float32{float32(i) - 1.5}, InTexels: true}), "mode %d, texel %d", mode, i-2)
		}
	}
}

func TestTheNearestLevelRoundsHalvesDown(t *testing.T) {
	chain := &Texture{Dim: ir.Dim2D, Levels: []Level{numbered(4, 4, 1, 0), numbered(2, 2, 1, 100), numbered(1, 1, 1, 200)}}
	for level, want := range map[float32]float32{-3: 0, 0.5: 0, 0.51: 100, 1.5: 100, 9: 200} {
		assert.Equal(t, want, red(chain, Lookup{Level: level}), "level %v", level)
	}
	chain.Mip = BaseLevel
	assert.Zero(t, red(chain, Lookup{Level: 2}))
}

func TestWildCoordinatesStayWithinTheTexture(t *testing.T) {
	wild := []float32{0, 1e30, -1e30, float32(math.Inf(1)), float32(math.NaN())}
	for dim := ir.Dim1D; dim <= ir.DimRect; dim++ {
		for mode := ClampToEdge; mode < ClampToBorder; mode++ {
			tex := &Texture{Dim: dim, Array: dim != ir.Dim3D, Levels: []Level{numbered(2, 2, 12, 1)}}
			tex.Sampler = Sampler{Mag: Linear, Min: Linear, Mip: Linear, Wrap: [3]Wrap{mode, mode, mode}}
			for _, x := range wild {
				for _, y := range wild {
					got := red(tex, Lookup{Coords: [3]float32{x, y, x}, Layer: y, Level: x, Gradients: true, DDX: [3]float32{y}})
					assert.True(t, got >= 1 && got <= 48, "shape %d at %v, %v gives %v", dim, x, y, got)
				}
			}
		}
	}
}

func TestFetchAndSizeBeyondTheTexture(t *testing.T) {
	array := &Texture{Dim: ir.Dim1D, Array: true, Levels: []Level{numbered(2, 1, 3, 1)}}
	assert.Equal(t, arith.Bits(6), array.Fetch([3]int32{1, 9, 9}, 2, 0)[0])
	assert.Zero(t, array.Fetch([3]int32{2}, 0, 0))
	assert.Zero(t, array.Fetch([3]int32{}, -1, 0))
	assert.Zero(t, array.Fetch([3]int32{}, 0, 1))
	assert.Equal(t, [4]uint32{2, 3, 0, 1}, array.Size(0))
	assert.Equal(t, [4]uint32{0, 0, 0, 1}, array.Size(1))
}

func TestCubeDirectionUndoesCubeFace(t *testing.T) {
	for face := range 6 {
		got, s, u := CubeFace(CubeDirection(face, 0.25, 0.875))
		assert.Equal(t, []any{face, float32(0.25), float32(0.875)}, []any{got, s, u})
	}
	face, _, _ := CubeFace([3]float32{1, 1, -1})
	assert.Equal(t, 5, face, "a tie goes to z")
}
