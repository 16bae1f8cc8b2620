package texture

// faceAxes gives for each face the axes of a direction that become s and t, and their signs.
var faceAxes = [6]struct {
	s, t         int
	sSign, tSign float32
}{{2, 1, -1, -1}, {2, 1, 1, -1}, {0, 2, 1, 1}, {0, 2, 1, -1}, {0, 1, 1, -1}, {0, 1, -1, -1}}

// CubeFace returns the face that a direction points at, and the place on it,
// from 0 to 1. Ties favour z, then y.
func CubeFace(direction [3]float32) (face int, s, t float32) {
	major := 2
	for axis := 1; axis >= 0; axis-- {
		if abs(direction[axis]) > abs(direction[major]) {
			major = axis
		}
	}
	face = 2 * major
	if direction[major] < 0 {
		face++
	}
	a, length := faceAxes[face], abs(direction[major])
	return face, (a.sSign*direction[a.s]/length + 1) / 2, (a.tSign*direction[a.t]/length + 1) / 2
}

// CubeDirection undoes CubeFace, for chips whose shaders select the face themselves.
func CubeDirection(face int, s, t float32) (direction [3]float32) {
	a := faceAxes[face]
	direction[face/2] = float32(1 - 2*(face&1))
	direction[a.s], direction[a.t] = a.sSign*(s+s-1), a.tSign*(t+t-1)
	return direction
}

// faceGradient turns the gradient of a direction into that of s and t, by the quotient rule.
func faceGradient(direction, gradient [3]float32) [3]float32 {
	face, _, _ := CubeFace(direction)
	major, a := face/2, faceAxes[face]
	growth := gradient[major] / direction[major]
	along := func(axis int) float32 {
		return (gradient[axis] - float32(direction[axis]*growth)) / direction[major] / 2
	}
	return [3]float32{along(a.s), along(a.t)}
}

// readCube reads a texel that may lie just off its face. Beyond an edge it comes
// from the next face; beyond a corner it is the mean of the three that meet there.
func (s *site) readCube(x, y, image int) Texel {
	side := s.level.Width
	inside := func(i int) int { return wrap(i, side, ClampToEdge) }
	switch offX, offY := x != inside(x), y != inside(y); {
	case offX && offY && s.Integer:
		x, y = inside(x), inside(y)
	case offX && offY:
		beside := blend(s.readCube(x, inside(y), image), s.readCube(inside(x), y, image), 0.5)
		return blend(beside, s.readCube(inside(x), inside(y), image), 1.0/3)
	case offX || offY:
		centre := func(i int) float32 { return (float32(i) + 0.5) / float32(side) }
		face, u, v := CubeFace(CubeDirection(image%6, centre(x), centre(y)))
		x, y, image = inside(int(u*float32(side))), inside(int(v*float32(side))), image-image%6+face
	}
	return s.compare(s.level.at(x, y, image))
}
