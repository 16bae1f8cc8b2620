// Package builtin expands the built-in functions of shading languages into
// portable IR, once for every front end.
//
// A vector is a slice of scalars, and a matrix a slice of its columns, end to
// end. Functions that treat components alike take one; Map spreads them over
// vectors. Floats may be F32 or F16 unless a function says otherwise.
package builtin

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Builder is an ir.Builder that folds constants. A constant expression adds no
// instruction, so a Builder also evaluates them.
type Builder struct {
	ir.Builder

	block []ir.Value // vectors are cut from its spare capacity
}

const blockSize = 4096

// Vector returns n values of None.
func (b *Builder) Vector(n int) []ir.Value {
	at := len(b.block)
	if n > cap(b.block)-at {
		if n > blockSize/4 {
			return make([]ir.Value, n)
		}
		b.block, at = make([]ir.Value, 0, blockSize), 0
	}
	b.block = b.block[:at+n]
	return b.block[at : at+n : at+n]
}

// Vec returns a vector of these values.
func (b *Builder) Vec(values ...ir.Value) []ir.Value {
	v := b.Vector(len(values))
	copy(v, values)
	return v
}

// Recycle lets the memory of every vector so far be used again.
func (b *Builder) Recycle() {
	clear(b.block)
	b.block = b.block[:0]
}

// Op adds an operation that has a Signature, unless its result is known.
func (b *Builder) Op(op ir.Op, args ...ir.Value) ir.Value {
	if op == ir.OpSelect {
		return b.Select(args[0], args[1], args[2])
	}
	var bits [3]uint32
	for i, a := range args {
		if !a.IsConst() {
			return b.Builder.Op(op, args...)
		}
		bits[i] = a.Bits()
	}
	t := op.ResultType(args)
	switch {
	case op == ir.OpDDX || op == ir.OpDDY:
		return ir.Const(t, 0)
	case !op.Is(ir.Arithmetic):
		return b.Builder.Op(op, args...)
	}
	return ir.Const(t, ir.Eval(op, args[len(args)-1].Type(), bits[0], bits[1], bits[2]))
}

// Select gives x where the condition holds, else y.
func (b *Builder) Select(condition, x, y ir.Value) ir.Value {
	switch {
	case condition == ir.True || x == y:
		return x
	case condition == ir.False:
		return y
	}
	return b.Builder.Op(ir.OpSelect, condition, x, y)
}

// Scalar is a function of one component of each of its arguments.
type Scalar func(b *Builder, x []ir.Value) ir.Value

// Map applies f to each component. An argument of one component serves for all.
func (b *Builder) Map(f Scalar, args ...[]ir.Value) []ir.Value {
	n := 0
	for _, a := range args {
		n = max(n, len(a))
	}
	result, x := b.Vector(n), b.Vector(len(args))
	for i := range result {
		for k, a := range args {
			x[k] = a[min(i, len(a)-1)]
		}
		result[i] = f(b, x)
	}
	return result
}

// Unary applies op to each component.
func (b *Builder) Unary(op ir.Op, x []ir.Value) []ir.Value {
	result := b.Vector(len(x))
	for i := range result {
		result[i] = b.Op(op, x[i])
	}
	return result
}

// Binary applies op to each pair of components; either side may be a scalar.
func (b *Builder) Binary(op ir.Op, x, y []ir.Value) []ir.Value {
	result := b.Vector(max(len(x), len(y)))
	for i := range result {
		result[i] = b.Op(op, x[min(i, len(x)-1)], y[min(i, len(y)-1)])
	}
	return result
}

// Reduce joins the components with op, from left to right.
func (b *Builder) Reduce(op ir.Op, x []ir.Value) ir.Value {
	result := x[0]
	for _, v := range x[1:] {
		result = b.Op(op, result, v)
	}
	return result
}

// Extract gives x[index] for an index that may not be constant. One that is out
// of range gives the first component.
func (b *Builder) Extract(x []ir.Value, index ir.Value) ir.Value {
	result := x[0]
	for i := 1; i < len(x); i++ {
		result = b.Select(b.Op(ir.OpIEq, index, ir.Const(index.Type(), uint32(i))), x[i], result)
	}
	return result
}

// Insert gives x with value in place of x[index].
func (b *Builder) Insert(x []ir.Value, value, index ir.Value) []ir.Value {
	result := b.Vector(len(x))
	for i := range x {
		result[i] = b.Select(b.Op(ir.OpIEq, index, ir.Const(index.Type(), uint32(i))), value, x[i])
	}
	return result
}

// like returns c as a float of the same width as x.
func like(x ir.Value, c float32) ir.Value {
	if x.Type() == ir.F16 {
		return ir.Const(ir.F16, ir.Eval(ir.OpFNarrow, ir.F32, math.Float32bits(c), 0, 0))
	}
	return ir.Float(c)
}

// number returns the value of an F32 constant.
func number(x ir.Value) (float64, bool) {
	return float64(math.Float32frombits(x.Bits())), x.IsConst() && x.Type() == ir.F32
}

func (b *Builder) add(x, y ir.Value) ir.Value { return b.Op(ir.OpFAdd, x, y) }
func (b *Builder) sub(x, y ir.Value) ir.Value { return b.Op(ir.OpFSub, x, y) }
func (b *Builder) mul(x, y ir.Value) ir.Value { return b.Op(ir.OpFMul, x, y) }

func (b *Builder) times(x ir.Value, c float32) ir.Value { return b.mul(x, like(x, c)) }
func (b *Builder) plus(x ir.Value, c float32) ir.Value  { return b.add(x, like(x, c)) }
func (b *Builder) from(c float32, x ir.Value) ir.Value  { return b.sub(like(x, c), x) }
func (b *Builder) isNegative(x ir.Value) ir.Value       { return b.Op(ir.OpFLt, x, like(x, 0)) }
