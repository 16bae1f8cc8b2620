package builtin

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// evaluate expands f on an unknown operand, as for a running shader, and then
// computes the instructions.
func evaluate(f func(*Builder, ir.Value) ir.Value, t ir.Type, x float64) float64 {
	b := &Builder{Builder: ir.Builder{Func: &ir.Func{}}}
	operand := b.Emit(ir.OpCopy, ir.F32, 0, 0, ir.Float(float32(x)))
	if t == ir.F16 {
		b.Op(ir.OpFWiden, f(b, b.Op(ir.OpFNarrow, operand)))
	} else {
		f(b, operand)
	}
	results := make([]uint32, len(b.Func.Code))
	for i, in := range b.Func.Code {
		var bits [3]uint32
		args := b.Func.Args(i)
		for k, a := range args {
			if bits[k] = a.Bits(); a.IsInstr() {
				bits[k] = results[a.Index()]
			}
		}
		results[i] = ir.Eval(in.Op, args[len(args)-1].Type(), bits[0], bits[1], bits[2])
	}
	return float64(math.Float32frombits(results[len(results)-1]))
}

func TestApproximations(t *testing.T) {
	angle := func(b *Builder, x ir.Value) ir.Value { return b.Atan2(b.Op(ir.OpFSin, x), b.Op(ir.OpFCos, x)) }
	for name, c := range map[string]struct {
		expand           func(*Builder, ir.Value) ir.Value
		want             func(float64) float64
		low, high, bound float64
	}{
		"asin":  {(*Builder).Asin, math.Asin, -1, 1, 5e-5},
		"acos":  {(*Builder).Acos, math.Acos, -1, 1, 5e-5},
		"atan":  {(*Builder).Atan, math.Atan, -16, 16, 1.2e-5},
		"atan2": {angle, func(x float64) float64 { return x }, -3.125, 3.125, 1.2e-5},
		"tan":   {(*Builder).Tan, math.Tan, -1, 1, 1e-6},
		"sinh":  {(*Builder).Sinh, math.Sinh, -2, 2, 1e-6},
		"cosh":  {(*Builder).Cosh, math.Cosh, -2, 2, 1e-6},
		"tanh":  {(*Builder).Tanh, math.Tanh, -128, 128, 1e-6},
		"asinh": {(*Builder).Asinh, math.Asinh, -64, 64, 1e-6},
		"acosh": {(*Builder).Acosh, math.Acosh, 1, 65, 1e-6},
		"atanh": {(*Builder).Atanh, math.Atanh, -0.875, 0.875, 1e-6},
	} {
		const steps = 512
		for i := range steps + 1 {
			x := c.low + (c.high-c.low)*float64(i)/steps
			if !assert.InDelta(t, c.want(x), evaluate(c.expand, ir.F32, x), c.bound, "%s(%v)", name, x) ||
				!assert.InDelta(t, c.want(x), evaluate(c.expand, ir.F16, x), 0.02, "half %s(%v)", name, x) {
				break
			}
		}
	}
}

func TestConstantsFoldExactly(t *testing.T) {
	var b Builder // without a function, so an instruction would panic
	assert.Equal(t, ir.Float(math.Pi), b.Acos(ir.Float(-1)))
	assert.Equal(t, ir.Float(math.Pi/4), b.Atan(ir.Float(1)))
	assert.Equal(t, ir.Float(5), b.Length(b.Vec(ir.Float(3), ir.Float(4))))
	assert.Zero(t, evaluate(func(b *Builder, x ir.Value) ir.Value { return b.Atan2(x, x) }, ir.F32, 0))
}

func TestInverse(t *testing.T) {
	for n := 2; n <= 4; n++ {
		var b Builder
		m := b.Vector(n * n)
		for i := range m {
			m[i] = ir.Float(float32((i*i*i + 3*i + 1) % 11))
		}
		for i, v := range b.MatrixProduct(b.Inverse(m), m, n) {
			got, _ := number(v)
			assert.InDelta(t, float64(max(0, 1-i%(n+1))), got, 1e-5, "size %d, component %d", n, i)
		}
	}
}
