package opt_test

import (
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// themes are small sets of operations, so that the pairs and triples that rules look for come up often.
var themes = [][]ir.Op{
	{ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFNeg},
	{ir.OpFAdd, ir.OpFMul, ir.OpFNeg, ir.OpSelect, ir.OpFLt, ir.OpFMad},
	{ir.OpFMin, ir.OpFMax, ir.OpFSat, ir.OpFAbs, ir.OpFNeg, ir.OpFMul, ir.OpFAdd},
	{ir.OpFFloor, ir.OpFFract, ir.OpFTrunc, ir.OpFCeil, ir.OpFSub, ir.OpFAbs, ir.OpFSign, ir.OpFMul, ir.OpFToI, ir.OpIToF},
	{ir.OpFLt, ir.OpFGe, ir.OpFEq, ir.OpFNe, ir.OpSelect, ir.OpFNeg, ir.OpFAbs, ir.OpFSat, ir.OpFSub, ir.OpFSign},
	{ir.OpFLt, ir.OpFGe, ir.OpAnd, ir.OpOr, ir.OpNot, ir.OpXor, ir.OpSelect},
	{ir.OpFRcp, ir.OpFSqrt, ir.OpFMul, ir.OpFNeg, ir.OpFAbs, ir.OpFLt, ir.OpFExp2, ir.OpFLog2},
	{ir.OpIAdd, ir.OpISub, ir.OpIMul, ir.OpINeg, ir.OpShl, ir.OpIAbs},
	{ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot, ir.OpShl, ir.OpUShr, ir.OpIShr, ir.OpIAdd},
	{ir.OpAnd, ir.OpUShr, ir.OpIEq, ir.OpINe, ir.OpSelect, ir.OpOr, ir.OpIAdd, ir.OpISub, ir.OpXor},
	{ir.OpILt, ir.OpIGe, ir.OpULt, ir.OpUGe, ir.OpSelect, ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax, ir.OpAnd, ir.OpIShr},
	{ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem, ir.OpAnd, ir.OpIShr, ir.OpIMul, ir.OpILt, ir.OpSelect, ir.OpIToF, ir.OpFToI},
}

var (
	someFloats = []float32{0, 0, 1, 1, -1, 2, 0.5, -0.5, 0.25, 4, 3, -2}
	someInts   = []int32{0, 0, 1, 1, -1, 2, 3, 4, 7, 8, 16, 24, 31, 255, -256, 0xffff, math.MinInt32, math.MaxInt32, 0x12345678}
)

func oneOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// expression makes a few operations on two float and two integer inputs.
func expression(random *rand.Rand) *ir.Module {
	b := ir.Builder{Func: &ir.Func{Name: "main"}}
	values, theme := map[ir.Type][]ir.Value{}, oneOf(random, themes)
	for k, t := range []ir.Type{ir.F32, ir.F32, ir.I32, ir.I32} {
		values[t] = append(values[t], b.Emit(ir.OpInput, t, uint32(k/2), uint32(k)))
	}
	values[ir.Bool] = []ir.Value{b.Op(ir.OpILt, values[ir.I32][0], values[ir.I32][1])}
	main := ir.I32
	if theme[0] <= ir.OpFGe {
		main = ir.F32
	}
	operand := func(t ir.Type) ir.Value {
		switch have := values[t]; {
		case random.IntN(3) > 0 || t == ir.Bool:
			return have[max(len(have)-1-random.IntN(1+random.IntN(4)), 0)]
		case t == ir.F32:
			return ir.Float(oneOf(random, someFloats))
		}
		return ir.Int(oneOf(random, someInts))
	}
	for range 2 + random.IntN(7) {
		op, logic := oneOf(random, theme), ir.I32
		if main == ir.F32 || len(values[ir.Bool]) > 2 && random.IntN(2) == 0 {
			logic = ir.Bool
		}
		letters, _, _ := strings.Cut(op.Info().Signature, ":")
		var args []ir.Value
		for _, letter := range letters {
			args = append(args, operand(map[rune]ir.Type{'f': ir.F32, 'i': ir.I32, 'b': ir.Bool, 'l': logic, 'a': main}[letter]))
		}
		v := b.Op(op, args...)
		values[v.Type()] = append(values[v.Type()], v)
	}
	last := func(t ir.Type) ir.Value { return values[t][len(values[t])-1] }
	result := last(main)
	if len(values[ir.Bool]) > 1 {
		result = b.Op(ir.OpSelect, last(ir.Bool), result, operand(main))
	}
	b.Emit(ir.OpOutput, ir.Void, 0, 0, result)
	b.Finish()
	return &ir.Module{Funcs: []*ir.Func{b.Func}, Interface: ir.Interface{
		Stage:   ir.Vertex,
		Inputs:  []ir.Slot{{Name: "v", Type: ir.F32, Width: 4}, {Name: "n", Type: ir.I32, Width: 4}},
		Outputs: []ir.Slot{{Name: "o", Type: main, Width: 1}},
	}}
}

// isExact reports whether the last run rounded nothing and did nothing undefined.
func (s *straight) isExact() bool {
	for i, in := range s.f.Code {
		x, last := float64(arith.Float(s.values[i])), uint32(1)
		if args := s.f.Args(i); len(args) > 0 {
			if last = args[len(args)-1].Bits(); args[len(args)-1].IsInstr() {
				last = s.values[args[len(args)-1].Index()]
			}
		}
		if in.Type == ir.F32 && !(math.Abs(x) <= 128 && x*64 == math.Floor(x*64)) || in.Op >= ir.OpIDiv && in.Op <= ir.OpURem && last == 0 ||
			in.Op == ir.OpFExp2 && x == 0 {
			return false
		}
	}
	return true
}

func TestRulesAndRangesOnSmallExpressions(t *testing.T) {
	count, _ := strconv.Atoi(os.Getenv("SLOTWISE_SOAK"))
	for seed := range uint64(max(50*count, 20_000)) {
		build := func() *ir.Module { return expression(rand.New(rand.NewPCG(seed, 0))) }
		random, m := rand.New(rand.NewPCG(seed, 1)), build()
		o := &opt.Options{FuseMad: seed&1 != 0, FreeNegate: seed&2 != 0}
		if seed&12 == 0 {
			o.Lacks = opt.Ops(opttest.Expandable...)
		}
		require.NoError(t, opt.Run(m, o, nil, nil))
		before, after, ranges := newStraight(build().Main()), newStraight(m.Main()), opt.Ranges(m)
		for range 12 {
			inputs := []uint32{arith.Bits(oneOf(random, someFloats)), arith.Bits(oneOf(random, someFloats)), uint32(oneOf(random, someInts)), uint32(oneOf(random, someInts))}
			want := before.run(inputs...)
			if !before.isExact() {
				continue
			}
			if got := after.run(inputs...); got != want && (m.Outputs[0].Type != ir.F32 || arith.Float(got) != arith.Float(want)) {
				t.Fatalf("seed %d, inputs %#x: %#x, not %#x\n%s\nbecame\n%s", seed, inputs, got, want, code(build()), code(m))
			}
			for i, bits := range after.values {
				if v := m.Main().Value(i); (v.Type() == ir.F32 || v.Type() == ir.I32) && !holds(ranges.Of(v), v.Type(), bits) {
					t.Fatalf("seed %d, inputs %#x: instruction %d is %#x, outside %+v\n%s", seed, inputs, i+1, bits, ranges.Of(v), code(m))
				}
			}
		}
	}
}

func holds(known opt.Range, t ir.Type, bits uint32) bool {
	if t == ir.I32 {
		return float64(int32(bits)) >= known.Min && float64(int32(bits)) <= known.Max && bits&^known.Bits == 0
	}
	x := float64(arith.Float(bits))
	return math.IsNaN(x) || x >= known.Min && x <= known.Max && (!known.Whole || x == math.Floor(x))
}
