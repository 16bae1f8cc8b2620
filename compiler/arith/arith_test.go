package arith

import (
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTranscendentalsAreWithinOneUlp(t *testing.T) {
	for name, f := range map[string]struct {
		ours      func(uint32) uint32
		theirs    func(float64) float64
		low, high float64
	}{
		"exp2":      {IEEE.Exp2, math.Exp2, -160, 140},
		"log2":      {IEEE.Log2, math.Log2, 0, 4},
		"sin":       {IEEE.Sin, math.Sin, -1000, 1000},
		"cos":       {IEEE.Cos, math.Cos, -1000, 1000},
		"sin turns": {IEEE.SinTurns, func(x float64) float64 { return math.Sin(2 * math.Pi * x) }, -1, 1},
		"cos turns": {IEEE.CosTurns, func(x float64) float64 { return math.Cos(2 * math.Pi * x) }, -1, 1},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 5000 {
			x := float32(f.low + random.Float64()*(f.high-f.low))
			require.InDelta(t, Bits(float32(f.theirs(float64(x)))), f.ours(Bits(x)), 1, "%s(%v)", name, x)
		}
	}
}

// The digest must be the same on every host, WebAssembly included.
func TestTranscendentalsKeepTheirBits(t *testing.T) {
	digest := fnv.New32a()
	for a := uint32(0); a < 0xfff00000; a += 0x10003 {
		for _, r := range []uint32{IEEE.Exp2(a), IEEE.Log2(a), IEEE.Sin(a), IEEE.Cos(a), IEEE.Pow(a, Bits(2.2))} {
			digest.Write([]byte{byte(r), byte(r >> 8), byte(r >> 16), byte(r >> 24)})
		}
	}
	assert.Equal(t, uint32(0xc00987d5), digest.Sum32())
}

func TestFusedMadRoundsOnce(t *testing.T) {
	exact := func(a uint32) *big.Float { return big.NewFloat(float64(Float(a))).SetPrec(400) }
	check := func(a, b, c uint32) {
		sum := exact(a)
		want, _ := sum.Mul(sum, exact(b)).Add(sum, exact(c)).Float32()
		require.Equal(t, Bits(want), Mode{MadRounding: MadFused}.Mad(a, b, c))
	}
	// A product that lies on a tie, and an addend that 53 bits cannot hold beside it.
	check(Bits(4097), Bits(4097), Bits(1e-30))
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		check(Bits(random.Float32()), Bits(random.Float32()), Bits(-random.Float32()))
	}
}

func TestEdgeCases(t *testing.T) {
	tesla := Mode{Flush: true, MadRounding: MadTruncated, NaN: 0x7fffffff, SatKeepsNaN: true}
	for name, c := range map[string][2]uint32{
		"denormals stay":          {IEEE.Add(1, 1), 2},
		"denormals flush":         {tesla.Mul(SignBit|5, One), SignBit},
		"one NaN":                 {IEEE.Sub(Infinity, Infinity), QuietNaN},
		"the chip's NaN":          {tesla.Sqrt(Bits(-1)), 0x7fffffff},
		"sat of NaN":              {IEEE.Sat(QuietNaN), 0},
		"sat keeps NaN":           {tesla.Sat(QuietNaN), 0x7fffffff},
		"min skips NaN":           {IEEE.Min(QuietNaN, One), One},
		"max of negatives":        {IEEE.Max(Bits(-2), Bits(-1)), Bits(-1)},
		"min of zeros":            {IEEE.Min(0, SignBit), SignBit},
		"zero wins":               {IEEE.MulZeroWins(0, Infinity), 0},
		"mad rounds the product":  {IEEE.Mad(Bits(4097), Bits(4099), Bits(-16793600)), Bits(4)},
		"mad cuts the product":    {tesla.Mad(Bits(4097), Bits(4099), Bits(-16793600)), Bits(2)},
		"whole powers":            {IEEE.Pow(Bits(3), Bits(4)), Bits(81)},
		"power of zero":           {IEEE.Pow(0, Bits(2)), 0},
		"half a turn":             {IEEE.SinTurns(Bits(0.5)), 0},
		"int clamps":              {ToInt(Bits(3e9)), math.MaxInt32},
		"uint clamps":             {ToUint(Bits(-1)), 0},
		"NaN to int":              {ToInt(QuietNaN), 0},
		"int toward zero":         {FromIntTowardZero(math.MaxInt32), Bits(2147483520)},
		"half overflows":          {ToHalf(Bits(1e6)), 0x7c00},
		"half toward zero":        {ToHalfTowardZero(Bits(-1e6)), 0xfbff},
		"signed field":            {IExtract(0xf0, 4, 4), math.MaxUint32},
		"empty field":             {IExtract(0xff, 4, 0), 0},
		"no lowest bit":           {FindLSB(0), math.MaxUint32},
		"signed high product":     {MulHigh(SignBit, 2), math.MaxUint32},
		"denormal halves flushed": {FlushHalf(0x8001), 0x8000},
	} {
		assert.Equal(t, c[1], c[0], name)
	}
}
