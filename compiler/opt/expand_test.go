package opt_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// straight is a function of up to four input components, without control flow, that writes one output.
type straight struct {
	f      *ir.Func
	values []uint32
	// skew is added to the bits of every reciprocal, and chop makes conversions round toward zero, as on some chips.
	skew int32
	chop bool
}

func compileStraight(t *testing.T, body string, lacks ...ir.Op) *straight {
	t.Helper()
	m := parse(t, body)
	require.NoError(t, opttest.RunChecked(m, &opt.Options{Lacks: opt.Ops(lacks...)}, nil))
	return newStraight(m.Main())
}

func newStraight(f *ir.Func) *straight { return &straight{f: f, values: make([]uint32, len(f.Code))} }

func (s *straight) run(inputs ...uint32) uint32 {
	for i := range s.f.Code {
		var x [3]uint32
		in, last := &s.f.Code[i], ir.None
		for k, a := range s.f.Args(i) {
			if x[k], last = a.Bits(), a; a.IsInstr() {
				x[k] = s.values[a.Index()]
			}
		}
		switch {
		case in.Op == ir.OpOutput:
			return x[0]
		case in.Op == ir.OpInput:
			s.values[i] = inputs[in.Aux]
		case in.Op == ir.OpUToF && s.chop:
			s.values[i] = arith.FromIntTowardZero(int64(x[0]))
		case in.Op == ir.OpFRcp:
			s.values[i] = ir.Eval(in.Op, ir.F32, x[0], 0, 0) + uint32(s.skew)
		default:
			s.values[i] = ir.Eval(in.Op, last.Type(), x[0], x[1], x[2])
		}
	}
	panic("no output")
}

// awkward returns the words next to powers of two, their negations, and random ones of every length.
func awkward(random int) (words []uint32) {
	for shift := range 32 {
		words = append(words, 1<<shift-1, 1<<shift, 1<<shift+1, -(1 << shift), -(1<<shift)-1)
	}
	source := rand.New(rand.NewPCG(3, 4))
	for k := range random {
		words = append(words, source.Uint32()>>(k%32))
	}
	return words
}

var divisions = []ir.Op{ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem}

func TestIntegerExpansionsAreExact(t *testing.T) {
	for _, op := range append(divisions, ir.OpIMulHigh, ir.OpUMulHigh, ir.OpIMin, ir.OpUMax) {
		for _, mask := range []uint32{math.MaxUint32, 1<<20 - 1} {
			s := compileStraight(t, fmt.Sprintf("%%a = and n.x, %#x\nw.x = %s %%a, n.y", mask, op), opttest.Expandable...)
			words := awkward(64)
			for k, b := range words {
				s.skew, s.chop = int32(k%5-2), k%2 == 0
				for _, a := range words {
					// Multiples of the divisor, and the word before each, are where an estimate goes wrong.
					for _, a := range [...]uint32{a, a / max(b, 1) * b, a/max(b, 1)*b - 1} {
						if want := ir.Eval(op, ir.I32, a&mask, b, 0); b != 0 && s.run(a, b) != want {
							require.Equal(t, want, s.run(a, b), "%s %#x, %#x with skew %d", op, a&mask, b, s.skew)
						}
					}
				}
			}
		}
	}
}

func TestDivisionByConstantsIsExact(t *testing.T) {
	words := awkward(40)
	for k, d := range append(awkward(30), 6, 10, 11, 12, 14, 19, 25, 100, 641, 1000, 0xfffffffd, 0xfffffff6) {
		for _, op := range divisions {
			shift := [...]uint32{0, 0, 12, 16, 24}[k%5]
			narrowing := [...]ir.Op{ir.OpIShr, ir.OpUShr}[k/5%2]
			s := compileStraight(t, fmt.Sprintf("%%a = %s n.x, %d\nw.x = %s %%a, %#x", narrowing, shift, op, d), opttest.Expandable[:k%2*len(opttest.Expandable)]...)
			for _, n := range words {
				for _, n := range [...]uint32{n, n / max(d, 1) * d, (n>>shift/max(d, 1)*d - 1) << shift} {
					a := ir.Eval(narrowing, ir.I32, n, shift, 0)
					if want := ir.Eval(op, ir.I32, a, d, 0); d != 0 && s.run(n) != want {
						require.Equal(t, want, s.run(n), "%s %#x, %#x", op, a, d)
					}
				}
			}
		}
	}
}

func TestBitExpansionsAreExact(t *testing.T) {
	for _, op := range []ir.Op{ir.OpBitCount, ir.OpBitReverse, ir.OpFindLSB, ir.OpFindMSB, ir.OpIAbs, ir.OpNot} {
		s := compileStraight(t, "w.x = "+op.String()+" n.x", opttest.Expandable...)
		for k, a := range awkward(1000) {
			s.chop = k%2 == 0
			require.Equal(t, ir.Eval(op, ir.I32, a, 0, 0), s.run(a), "%s %#x", op, a)
		}
	}
}

func TestHalfPackingIsExact(t *testing.T) {
	pack := compileStraight(t, "%x = bitsfloat n.x\nw.x = packhalf %x", opttest.Expandable...)
	unpack := compileStraight(t, "o.x = unpackhalf n.x", opttest.Expandable...)
	for half := range uint32(1 << 16) {
		float := arith.FromHalf(half)
		if got := unpack.run(half | 0xabcd0000); got != float && !(arith.IsNaN(got) && arith.IsNaN(float)) {
			require.Equal(t, float, got, "unpacking %#x", half)
		}
		// The tie with the next half, and the floats on either side of it.
		tie := arith.Bits((arith.Float(float) + arith.Float(arith.FromHalf(half+1))) / 2)
		for _, x := range [...]uint32{float, tie - 1, tie, tie + 1, half << 16, half<<16 | 0xf000} {
			got, want := pack.run(x), arith.ToHalf(x)
			if got != want && !(arith.IsNaN(x) && arith.IsNaN(arith.FromHalf(got))) {
				require.Equal(t, want, got, "packing %#x", x)
			}
		}
	}
}
