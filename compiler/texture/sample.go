package texture

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Lookup is one filtered read. Coordinates that the shape lacks are ignored.
type Lookup struct {
	// Coords is a direction for a cube.
	Coords [3]float32
	// InTexels says that Coords, DDX and DDY are not normalised, as for ir.DimRect.
	InTexels bool
	// Layer is rounded to nearest, ties to even, and clamped.
	Layer float32
	// Shadow compares Reference with each texel's red, and gives (r, r, r, 1).
	Shadow    bool
	Reference float32
	// Level is the level of detail, or with Gradients a bias that is added to theirs.
	Level     float32
	Gradients bool
	DDX, DDY  [3]float32
	Offset    [3]int32
}

// Derive gives the four lookups of a quad the gradients of their coordinates.
// Lanes are (x, y), (x+1, y), (x, y+1), (x+1, y+1), and all get those of the first.
func (t *Texture) Derive(quad *[4]Lookup) {
	if t.Dim == ir.DimCube {
		// Chips differ in whether they or the shader scale a direction; this makes both agree.
		for i := range quad {
			c := &quad[i].Coords
			if major := max(abs(c[0]), abs(c[1]), abs(c[2])); major > 0 {
				*c = [3]float32{c[0] / major, c[1] / major, c[2] / major}
			}
		}
	}
	for i := range quad {
		quad[i].Gradients = true
		for axis, origin := range quad[0].Coords {
			quad[i].DDX[axis] = quad[1].Coords[axis] - origin
			quad[i].DDY[axis] = quad[2].Coords[axis] - origin
		}
	}
}

// Lod returns the lookup's level of detail, not yet clamped.
func (t *Texture) Lod(l *Lookup) float32 {
	if !l.Gradients {
		return l.Level
	}
	longest := max(t.footprint(l, l.DDX), t.footprint(l, l.DDY))
	return l.Level + arith.Float(arith.IEEE.Log2(arith.Bits(longest)))/2
}

// footprint returns the squared length of a gradient, in texels of level 0.
func (t *Texture) footprint(l *Lookup, gradient [3]float32) (sum float32) {
	if t.Dim == ir.DimCube {
		gradient = faceGradient(l.Coords, gradient)
	}
	sides := t.Levels[0].sides()
	for axis, d := range gradient[:t.axes()] {
		if !l.InTexels {
			d *= float32(sides[axis])
		}
		sum += float32(d * d)
	}
	return sum
}

func (l *Level) sides() [3]int { return [3]int{l.Width, l.Height, l.Depth} }

// Sample returns the filtered value.
func (t *Texture) Sample(l *Lookup) Texel {
	lod := t.Lod(l)
	if !(lod > 0) {
		return t.filter(l, 0, t.Mag)
	}
	lod = min(lod, float32(len(t.Levels)-1))
	switch lower := int(lod); {
	case t.Mip == BaseLevel:
		return t.filter(l, 0, t.Min)
	case t.Mip == Nearest || t.Integer || float32(lower) == lod:
		return t.filter(l, int(math.Ceil(float64(lod)+0.5))-1, t.Min)
	default:
		return blend(t.filter(l, lower, t.Min), t.filter(l, lower+1, t.Min), lod-float32(lower))
	}
}

// Gather returns one channel of the four texels of level 0 that a linear filter
// would read, in the order (0, 1), (1, 1), (1, 0), (0, 0).
func (t *Texture) Gather(l *Lookup, channel int) Texel {
	if l.Shadow {
		channel = 0
	}
	s := t.locate(l, 0, Linear)
	var result Texel
	for i, step := range [4][3]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		result[i] = s.read(step)[channel]
	}
	return result
}

// site is where a lookup falls in one level.
type site struct {
	*Texture
	lookup *Lookup
	level  *Level
	corner [3]int // the first texel; the last entry is the layer or face unless the texture is 3D
	weight [3]float32
}

func (t *Texture) locate(l *Lookup, level int, filter Filter) site {
	s := site{Texture: t, lookup: l, level: &t.Levels[level]}
	if t.Array {
		s.corner[2] = int(arith.ToRange(arith.IEEE.Round(arith.Bits(l.Layer)), 0, int64(t.Layers()-1)))
	}
	coords := l.Coords
	if t.Dim == ir.DimCube {
		var face int
		face, coords[0], coords[1] = CubeFace(coords)
		s.corner[2] = 6*s.corner[2] + face
	}
	sides := s.level.sides()
	for axis, u := range coords[:t.axes()] {
		if !l.InTexels {
			u = float32(u * float32(sides[axis]))
		}
		if filter == Linear {
			u -= 0.5
		}
		floor := arith.IEEE.Floor(arith.Bits(u))
		s.corner[axis] = int(arith.ToRange(floor, -1<<30, 1<<30))
		s.weight[axis] = arith.Float(arith.IEEE.Sat(arith.Bits(u - arith.Float(floor))))
		switch {
		case t.Dim != ir.DimCube:
			s.corner[axis] += int(l.Offset[axis])
		case filter == Nearest:
			s.corner[axis] = wrap(s.corner[axis], sides[axis], ClampToEdge)
		}
	}
	return s
}

func (t *Texture) filter(l *Lookup, level int, filter Filter) Texel {
	if filter == Nearest || t.Integer {
		s := t.locate(l, level, Nearest)
		return s.read([3]int{})
	}
	s := t.locate(l, level, Linear)
	return s.interpolate(t.axes(), [3]int{})
}

// interpolate blends along the first few axes.
func (s *site) interpolate(axes int, step [3]int) Texel {
	if axes == 0 {
		return s.read(step)
	}
	first := s.interpolate(axes-1, step)
	step[axes-1] = 1
	return blend(first, s.interpolate(axes-1, step), s.weight[axes-1])
}

// read returns the texel a step from the corner, wrapped and compared.
func (s *site) read(step [3]int) Texel {
	at := [3]int{s.corner[0] + step[0], s.corner[1] + step[1], s.corner[2] + step[2]}
	if s.Dim == ir.DimCube {
		return s.readCube(at[0], at[1], at[2])
	}
	sides := s.level.sides()
	for axis := range s.axes() {
		if at[axis] = wrap(at[axis], sides[axis], s.Wrap[axis]); at[axis] < 0 {
			return s.compare(s.Border)
		}
	}
	return s.compare(s.level.at(at[0], at[1], at[2]))
}

// wrap returns a place within the side, or -1 for the border.
func wrap(i, side int, mode Wrap) int {
	switch {
	case i >= 0 && i < side:
		return i
	case mode == Repeat:
		return (i%side + side) % side
	case mode == MirroredRepeat:
		i = wrap(i, 2*side, Repeat)
		return min(i, 2*side-1-i)
	case mode == ClampToBorder:
		return -1
	}
	return min(max(i, 0), side-1)
}

func (s *site) compare(texel Texel) Texel {
	if !s.lookup.Shadow {
		return texel
	}
	r, d := s.lookup.Reference, arith.Float(texel[0])
	passes := [...]bool{
		LessEqual: r <= d, Less: r < d, GreaterEqual: r >= d, Greater: r > d,
		Equal: r == d, NotEqual: r != d, Always: true, Never: false,
	}
	lit := arith.One * arith.Bool(passes[s.Compare])
	return Texel{lit, lit, lit, arith.One}
}

func blend(a, b Texel, weight float32) Texel {
	if weight == 0 {
		return a
	}
	for c := range a {
		a[c] = arith.IEEE.Mad(arith.IEEE.Sub(b[c], a[c]), arith.Bits(weight), a[c])
	}
	return a
}

func abs(x float32) float32 { return arith.Float(arith.Abs(arith.Bits(x))) }
