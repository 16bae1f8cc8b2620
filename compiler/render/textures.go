package render

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// TextureInput is a texture and its sampler. Its shape is the one that the shader declares.
type TextureInput struct {
	Filter    string       `json:"filter,omitempty"`
	MagFilter string       `json:"magFilter,omitempty"`
	MipFilter string       `json:"mipFilter,omitempty"`
	Wrap      string       `json:"wrap,omitempty"`
	Border    Numbers      `json:"border,omitempty"`
	Compare   string       `json:"compare,omitempty"`
	Levels    []LevelInput `json:"levels,omitempty"`
}

// LevelInput is one level. Depth counts slices, layers, or six faces for each layer.
type LevelInput struct {
	Width  int     `json:"width"`
	Height int     `json:"height,omitempty"`
	Depth  int     `json:"depth,omitempty"`
	RGBA   Numbers `json:"rgba"`
}

// The names of a sampler's settings, in the order of their constants.
var (
	filterNames     = []string{"nearest", "linear", "none"}
	wrapNames       = []string{"clamp", "repeat", "mirror", "border"}
	comparisonNames = []string{"lequal", "less", "gequal", "greater", "equal", "notequal", "always", "never"}
)

// texture builds the texture that the inputs give for a declaration.
func (in *Inputs) texture(declared *ir.Texture) (*texture.Texture, error) {
	given := cmp.Or(in.Textures[declared.Name], in.Textures[strconv.Itoa(declared.Binding)], &TextureInput{})
	t := blankTexture(declared)
	if err := given.setSampler(t, declared); err != nil {
		return nil, err
	}
	for n, level := range given.Levels {
		l := texture.Level{Width: level.Width, Height: cmp.Or(level.Height, 1), Depth: cmp.Or(level.Depth, faces(declared))}
		if message := checkLevel(declared, t.Levels, &l, len(level.RGBA)); message != "" {
			return nil, diag.Errorf(0, 0, "level %d of texture %s %s", n, declared.Name, message)
		}
		l.Texels = make([]texture.Texel, len(level.RGBA)/4)
		for k, number := range level.RGBA {
			l.Texels[k/4][k%4] = number.Bits(declared.Type)
		}
		t.Levels = append(t.Levels, l)
	}
	if len(t.Levels) == 0 {
		t.Levels = []texture.Level{defaultLevel(declared)}
	}
	return t, nil
}

func blankTexture(declared *ir.Texture) *texture.Texture {
	return &texture.Texture{Dim: declared.Dim, Array: declared.Array, Integer: declared.Type.IsInt()}
}

func faces(declared *ir.Texture) int {
	if declared.Dim == ir.DimCube {
		return 6
	}
	return 1
}

func (given *TextureInput) setSampler(t *texture.Texture, declared *ir.Texture) error {
	var errs [5]error
	of := " of texture " + declared.Name
	t.Min, errs[0] = choose[texture.Filter]("filter"+of, given.Filter, filterNames[:2])
	t.Mag, errs[1] = choose[texture.Filter]("magFilter"+of, cmp.Or(given.MagFilter, given.Filter), filterNames[:2])
	t.Mip, errs[2] = choose[texture.Filter]("mipFilter"+of, cmp.Or(given.MipFilter, given.Filter), filterNames)
	t.Wrap[0], errs[3] = choose[texture.Wrap]("wrap"+of, given.Wrap, wrapNames)
	t.Compare, errs[4] = choose[texture.Comparison]("compare"+of, given.Compare, comparisonNames)
	t.Wrap[1], t.Wrap[2] = t.Wrap[0], t.Wrap[0]
	for c, number := range given.Border[:min(len(given.Border), 4)] {
		t.Border[c] = number.Bits(declared.Type)
	}
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkLevel(declared *ir.Texture, above []texture.Level, l *texture.Level, numbers int) string {
	switch {
	case min(l.Width, l.Height, l.Depth) < 1 || max(l.Width, l.Height, l.Depth) > 1<<14:
		return "needs sides from 1 to 16384"
	case numbers != 4*l.Width*l.Height*l.Depth:
		return fmt.Sprintf("needs %d numbers in rgba, not %d", 4*l.Width*l.Height*l.Depth, numbers)
	case declared.Dim == ir.DimCube && (l.Width != l.Height || l.Depth%6 != 0):
		return "needs six square faces for each layer"
	case len(above) == 0:
		return ""
	}
	last := above[len(above)-1]
	if declared.Dim == ir.Dim3D {
		last.Depth = max(last.Depth/2, 1)
	}
	if width, height := max(last.Width/2, 1), max(last.Height/2, 1); l.Width != width || l.Height != height || l.Depth != last.Depth {
		return fmt.Sprintf("must be %d x %d x %d", width, height, last.Depth)
	}
	return ""
}

// defaultLevel is 8 texels a side. Red grows along s and green along t; blue is
// a checkerboard. Integer textures hold 255 times those values.
func defaultLevel(declared *ir.Texture) texture.Level {
	const side = 8
	l := texture.Level{Width: side, Height: side, Depth: faces(declared)}
	switch declared.Dim {
	case ir.Dim1D:
		l.Height = 1
	case ir.Dim3D:
		l.Depth = side
	}
	scale := 1.0
	if declared.Type.IsInt() {
		scale = 255
	}
	l.Texels = make([]texture.Texel, l.Width*l.Height*l.Depth)
	for i := range l.Texels {
		x, y, z := i%l.Width, i/l.Width%l.Height, i/l.Width/l.Height
		for c, value := range [4]float64{(float64(x) + 0.5) / side, (float64(y) + 0.5) / side, float64((x + y + z) & 1), 1} {
			l.Texels[i][c] = Number{Value: value * scale}.Bits(declared.Type)
		}
	}
	return l
}
