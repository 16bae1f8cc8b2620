package sim

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/internal/mesa"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

func TestDrawsTheProbesFromMesasCode(t *testing.T) {
	var vertex render.Stage
	drawn, executed := 0, map[string]int64{}
	for _, r := range mesa.Read(t, "probes") {
		shader, err := New(r.Code(t), r.Header(t))
		if r.Kind() == ir.Compute {
			assert.ErrorContains(t, err, "no compute")
			continue
		}
		require.NoError(t, err, r.Name)
		if r.Kind() == ir.Vertex {
			vertex = render.Stage{Shader: shader}
			continue
		}
		draw := func() error {
			result, err := render.Draw(probetest.Inputs(t, r.Name), vertex, render.Stage{Shader: shader})
			require.NoError(t, err, r.Name)
			executed[r.Name] = result.Executed
			return probetest.Compare(t, r.Name, result)
		}
		if r.Check != "pass" {
			assert.Error(t, draw(), "%s has a known fault", r.Name)
			shader.ClearFlags = true
		}
		if r.Check != "mesa_wrong" {
			assert.NoError(t, draw(), r.Name)
			drawn++
		}
	}
	assert.Equal(t, 76, drawn)
	probetest.MesaExecuted(t, "nv50", executed)
}

func TestArithmetic(t *testing.T) {
	f := arith.Bits
	const nan, minInt, z, s, c, o = 0x7fffffff, 0x80000000, isa.FlagZero, isa.FlagSign, isa.FlagCarry, isa.FlagOverflow
	word := isa.Type.Of(isa.IntWord + isa.IntSigned)
	tests := []struct {
		name    string
		op      isa.Op
		options isa.Options
		a, b, x uint32
		want    result
	}{
		{"preex2 of 1", isa.PreEx2, 0, f(1), 0, 0, result{0x00800000, 0}},
		{"preex2 of -2.5", isa.PreEx2, 0, f(-2.5), 0, 0, result{0x81400000, 0}},
		{"preex2 of 128", isa.PreEx2, 0, f(128), 0, 0, result{0x40800000, 0}},
		{"presin of 1", isa.PreSin, 0, f(1), 0, 0, result{0x00517cc1, 0}},
		{"presin of -2.5", isa.PreSin, 0, f(-2.5), 0, 0, result{0x80cbb7e3, 0}},
		{"denormals flush", isa.FAdd, 0, 1, 0, 1, result{0, z}},
		{"saturation keeps NaN", isa.FMul, isa.Saturate, arith.Infinity, 0, 0, result{nan, z | s}},
		{"add toward zero", isa.FAdd, isa.Round.Of(isa.RoundZero), f(1), 0, f(-1e-30), result{f(1) - 1, 0}},
		{"no borrow sets carry", isa.IAdd, isa.Kind.Of(isa.KindSub), 5, 0, 5, result{0, z | c}},
		{"overflow", isa.IAdd, 0, math.MaxInt32, 0, 1, result{minInt, s | o}},
		{"signed saturation", isa.IAdd, isa.Saturate, math.MaxInt32, 0, 1, result{math.MaxInt32, o}},
		{"shifts do not wrap", isa.Shl, 0, 1, 32, 0, result{0, z}},
		{"a long signed shift", isa.Shr, isa.Signed, minInt, 99, 0, result{math.MaxUint32, s}},
		{"the bit shifted out", isa.Shl, 0, minInt | 1, 1, 0, result{2, c | o}},
		{"high is bits 16 to 47", isa.IMul24, isa.High, 0xff800000, 0x400, 0, result{0x20000, 0}},
		{"cvt clamps a negation", isa.CvtIntToInt, word | isa.Signed | isa.NegA, minInt, 0, 0, result{math.MaxInt32, 0}},
		{"negative to unsigned", isa.CvtFloatToInt, 0, f(-3), 0, 0, result{0, z}},
		{"NaN to integer", isa.CvtFloatToInt, isa.Signed, nan, 0, 0, result{0, z}},
		{"to a half", isa.CvtFloatToFloat, isa.Narrow, f(1.5), 0, 0, result{0x3e00, 0}},
		{"slct of NaN", isa.Select, 0, 1, 2, nan, result{2, 0}},
		{"slct of -0", isa.Select, 0, 1, 2, minInt, result{1, 0}},
	}
	for _, test := range tests {
		assert.Equal(t, test.want, evaluate(&isa.Instr{Op: test.op, Options: test.options}, test.a, test.b, test.x, false), test.name)
	}
}
