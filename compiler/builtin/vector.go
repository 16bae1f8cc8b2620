package builtin

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// Dot is the sum of the products, from left to right.
func (b *Builder) Dot(x, y []ir.Value) ir.Value { return b.stridedDot(x, 1, y) }

func (b *Builder) stridedDot(x []ir.Value, stride int, y []ir.Value) ir.Value {
	sum := b.mul(x[0], y[0])
	for i := 1; i < len(y); i++ {
		sum = b.add(sum, b.mul(x[i*stride], y[i]))
	}
	return sum
}

// Scale multiplies each component by a scalar.
func (b *Builder) Scale(x []ir.Value, factor ir.Value) []ir.Value {
	return b.Binary(ir.OpFMul, x, []ir.Value{factor})
}

// Length is the Euclidean length.
func (b *Builder) Length(x []ir.Value) ir.Value {
	if len(x) == 1 {
		return b.Op(ir.OpFAbs, x[0])
	}
	return b.Op(ir.OpFSqrt, b.Dot(x, x))
}

// Distance is the length of the difference.
func (b *Builder) Distance(x, y []ir.Value) ir.Value { return b.Length(b.Binary(ir.OpFSub, x, y)) }

// Normalize scales to length 1.
func (b *Builder) Normalize(x []ir.Value) []ir.Value {
	if len(x) == 1 {
		return b.Unary(ir.OpFSign, x)
	}
	return b.Scale(x, b.Op(ir.OpFRsq, b.Dot(x, x)))
}

// minor is the determinant of the 2x2 matrix (p q; r s).
func (b *Builder) minor(p, q, r, s ir.Value) ir.Value { return b.sub(b.mul(p, s), b.mul(q, r)) }

// Cross is the cross product.
func (b *Builder) Cross(x, y []ir.Value) []ir.Value {
	return b.Vec(b.minor(x[1], x[2], y[1], y[2]), b.minor(x[2], x[0], y[2], y[0]), b.minor(x[0], x[1], y[0], y[1]))
}

// FaceForward gives normal where reference faces against incident, else its negation.
func (b *Builder) FaceForward(normal, incident, reference []ir.Value) []ir.Value {
	facing, result := b.isNegative(b.Dot(reference, incident)), b.Vector(len(normal))
	for i, n := range normal {
		result[i] = b.Select(facing, n, b.Op(ir.OpFNeg, n))
	}
	return result
}

// Reflect mirrors incident in the plane with this normal.
func (b *Builder) Reflect(incident, normal []ir.Value) []ir.Value {
	return b.Binary(ir.OpFAdd, b.Scale(normal, b.times(b.Dot(normal, incident), -2)), incident)
}

// Refract bends incident by the ratio eta, and gives zero on total reflection.
func (b *Builder) Refract(incident, normal []ir.Value, eta ir.Value) []ir.Value {
	cosine := b.Dot(normal, incident)
	k := b.from(1, b.mul(b.mul(eta, eta), b.from(1, b.mul(cosine, cosine))))
	bend := b.add(b.mul(eta, cosine), b.Op(ir.OpFSqrt, k))
	reflected, result := b.isNegative(k), b.Vector(len(normal))
	for i := range result {
		result[i] = b.Select(reflected, like(k, 0), b.minor(eta, bend, normal[i], incident[i]))
	}
	return result
}

// MatrixProduct multiplies x, which has inner columns, by y, which has inner
// rows. A vector is a row on the left and a column on the right; with inner 1
// this is the outer product.
func (b *Builder) MatrixProduct(x, y []ir.Value, inner int) []ir.Value {
	rows, columns := len(x)/inner, len(y)/inner
	result := b.Vector(rows * columns)
	for c := range columns {
		for r := range rows {
			result[c*rows+r] = b.stridedDot(x[r:], rows, y[c*inner:][:inner])
		}
	}
	return result
}

// Transform gives m[0] * m[1] * ... * v, or if v is a row, v * m[0] * m[1] * ...
// It starts beside v, so that each product is a vector and not a matrix.
func (b *Builder) Transform(m [][]ir.Value, v []ir.Value, isRow bool) []ir.Value {
	for k := range m {
		if isRow {
			v = b.MatrixProduct(v, m[k], len(v))
		} else {
			v = b.MatrixProduct(m[len(m)-1-k], v, len(v))
		}
	}
	return v
}

// Transpose mirrors a matrix that has this many rows.
func (b *Builder) Transpose(m []ir.Value, rows int) []ir.Value {
	result, columns := b.Vector(len(m)), len(m)/rows
	for i, v := range m {
		result[i%rows*columns+i/rows] = v
	}
	return result
}

// Determinant takes a square matrix.
func (b *Builder) Determinant(m []ir.Value) ir.Value {
	switch len(m) {
	case 4:
		return b.minor(m[0], m[1], m[2], m[3])
	case 9:
		return b.Dot(m[:3], b.Cross(m[3:6], m[6:]))
	}
	return b.Dot(m[:4], b.cofactors(m[4:8], b.pairMinors(m[8:12], m[12:])))
}

// Inverse takes a square matrix.
func (b *Builder) Inverse(m []ir.Value) []ir.Value {
	var cofactors []ir.Value
	n := 4
	switch len(m) {
	case 4:
		n, cofactors = 2, b.Vec(m[3], b.Op(ir.OpFNeg, m[2]), b.Op(ir.OpFNeg, m[1]), m[0])
	case 9:
		n, cofactors = 3, b.Vector(9)
		for c := range 3 {
			copy(cofactors[3*c:], b.Cross(m[(c+1)%3*3:], m[(c+2)%3*3:]))
		}
	default:
		cofactors = b.Vector(16)
		left, right := b.pairMinors(m[:4], m[4:8]), b.pairMinors(m[8:12], m[12:])
		copy(cofactors, b.cofactors(m[4:8], right))
		copy(cofactors[4:], b.Unary(ir.OpFNeg, b.cofactors(m[:4], right)))
		copy(cofactors[8:], b.cofactors(m[12:], left))
		copy(cofactors[12:], b.Unary(ir.OpFNeg, b.cofactors(m[8:12], left)))
	}
	return b.Scale(b.Transpose(cofactors, n), b.Op(ir.OpFRcp, b.Dot(m[:n], cofactors[:n])))
}

// pairMinors gives the minor of two columns for each pair of rows i < j.
func (b *Builder) pairMinors(x, y []ir.Value) *[4][4]ir.Value {
	var minors [4][4]ir.Value
	for i := range 4 {
		for j := i + 1; j < 4; j++ {
			minors[i][j] = b.minor(x[i], x[j], y[i], y[j])
		}
	}
	return &minors
}

// cofactors gives those of the first column of a 4x4 matrix whose second is x
// and whose last two have these minors.
func (b *Builder) cofactors(x []ir.Value, minors *[4][4]ir.Value) []ir.Value {
	result := b.Vector(4)
	for row, others := range [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}} {
		i, j, k := others[0], others[1], others[2]
		result[row] = b.add(b.minor(x[i], x[j], minors[i][k], minors[j][k]), b.mul(x[k], minors[i][j]))
		if row%2 == 1 {
			result[row] = b.Op(ir.OpFNeg, result[row])
		}
	}
	return result
}
