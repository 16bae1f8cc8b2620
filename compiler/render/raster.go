package render

import (
	"math"
	"sort"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
)

// The rasteriser works in homogeneous coordinates, after Olano and Greer, so a
// triangle that reaches behind the eye needs no clipping. As in package arith, a
// product is converted before it is added, so that no host fuses the two.

// frame is the window.
type frame struct {
	width, height int
	format        device.ColorFormat
}

func (f frame) viewport() device.Viewport {
	half := [3]float32{float32(f.width) / 2, float32(f.height) / 2, 0.5}
	return device.Viewport{Scale: half, Offset: half}
}

type vector [3]float64

func cross(a, b vector) vector {
	return vector{
		float64(a[1]*b[2]) - float64(a[2]*b[1]),
		float64(a[2]*b[0]) - float64(a[0]*b[2]),
		float64(a[0]*b[1]) - float64(a[1]*b[0]),
	}
}

func dot(a, b vector) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

// corner is a vertex in the window: at is (x, y, 1) times w * scale, and z is depth times w.
type corner struct {
	at       vector
	scale, z float64
}

// project applies the viewport, and snaps to 1/256 pixel as hardware does.
func (f frame) project(position device.Vec) corner {
	var clip [4]float64
	for c, bits := range position {
		clip[c] = float64(arith.Float(bits))
	}
	w, halfWidth, halfHeight := clip[3], float64(f.width)/2, float64(f.height)/2
	z := (clip[2] + w) / 2
	if w == 0 {
		return corner{vector{clip[0] * halfWidth, clip[1] * halfHeight, 0}, 1, z}
	}
	snap := func(x, half float64) float64 { return math.RoundToEven((x/w+1)*half*256) / 256 }
	return newCorner(snap(clip[0], halfWidth), snap(clip[1], halfHeight), z, 1/w)
}

func (f frame) place(v *device.Window) corner {
	centre := func(offset int32, side int) float64 {
		return float64(offset)/float64(v.Subpixels) + float64(float64(side)/2)
	}
	return newCorner(centre(v.X, f.width), centre(v.Y, f.height), float64(v.Z)/float64(v.InvW), float64(v.InvW))
}

func newCorner(x, y, z, invW float64) corner {
	sign := math.Copysign(1, invW)
	return corner{vector{sign * x, sign * y, sign}, sign * invW, z}
}

// triangle is ready to be rasterised.
type triangle struct {
	device.Triangle
	corners [3]corner
	edges   [3]vector // positive inside, and 0 on the edge opposite each corner
	area    float64
}

// setUp reports whether the triangle has any area.
func (t *triangle) setUp() bool {
	c := &t.corners
	t.area = dot(c[0].at, cross(c[1].at, c[2].at))
	if t.area == 0 || math.IsNaN(t.area) || math.IsInf(t.area, 0) {
		return false
	}
	t.FrontFacing = t.area > 0
	for k := range c {
		a, b := c[(k+1)%3].at, c[(k+2)%3].at
		if !t.FrontFacing {
			a, b = b, a
		}
		t.edges[k], t.InvW[k] = cross(a, b), float32(c[k].scale*c[k].at[2])
	}
	t.area = math.Abs(t.area)
	return true
}

func centre(x, y int) vector { return vector{float64(x) + 0.5, float64(y) + 0.5, 1} }

// span returns the pixels of a row that the triangle covers, from left up to right.
// A centre on an edge belongs to the triangle on its right, or else above it.
func (t *triangle) span(y, width int) (left, right int) {
	right = width
	for _, e := range t.edges {
		ownsTies := e[0] > 0 || e[0] == 0 && e[1] > 0
		inside := func(x int) bool { d := dot(e, centre(x, y)); return d > 0 || d == 0 && ownsTies }
		if e[0] > 0 {
			left = max(left, sort.Search(width, inside))
		} else {
			right = min(right, sort.Search(width, func(x int) bool { return !inside(x) }))
		}
	}
	return left, right
}

// interpolate sets a pixel's inputs, and reports whether it lies between the near and far planes.
func (t *triangle) interpolate(p *device.Pixel, x, y int, f frame) bool {
	var weights vector
	var invW, z float64
	at := centre(x, y)
	for k, c := range t.corners {
		linear := dot(t.edges[k], at) / t.area
		weights[k] = float64(linear * c.scale)
		invW, z = invW+weights[k], z+float64(weights[k]*c.z)
		p.Linear[k] = float32(linear * c.at[2])
	}
	for k, weight := range weights {
		p.Perspective[k] = float32(weight / invW)
	}
	p.FragCoord = [4]float32{float32(at[0]), float32(at[1]), float32(z), float32(invW)}
	p.PointCoord = [2]float32{float32(at[0]) / float32(f.width), float32(at[1]) / float32(f.height)}
	return z > -depthSlack && z < 1+depthSlack
}

// depthSlack keeps rounding from cutting holes in a triangle that lies on the near or far plane.
const depthSlack = 1e-6

// uniform reports whether every pixel has the same varyings, and none is cut by depth.
func (t *triangle) uniform() bool {
	for _, c := range t.corners {
		if z := c.z * c.scale; c.at[2] <= 0 || z < 0 || z > 1 {
			return false
		}
	}
	for slot, v := range t.Varyings[0] {
		if v != t.Varyings[1][slot] || v != t.Varyings[2][slot] {
			return false
		}
	}
	return true
}
