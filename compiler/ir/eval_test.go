package ir

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each line is an instruction of the text form, and its result.
const evaluations = `
copy 7 => 7
select false, 1.0, 2.0 => 2.0
fadd 0.1, 0.2 => 0.3
fadd f16(2048), f16(1) => f16(2048.0)
fsub inf, inf => nan
fmul 1e-30, 1e-10 => 0.0
fdiv -1, 0 => -inf
fmad 4097, 4099, -16793600 => 4.0
fmad f16(45), f16(47), f16(-2112) => f16(4.0)
fneg f16(0) => f16(-0.0)
fabs -2 => 2.0
fsat nan => 0.0
fsign -3 => -1.0
fmin nan, 1 => 1.0
fmax -2, -1 => -1.0
ffloor -0.5 => -1.0
fceil -0.5 => -0.0
ftrunc -1.5 => -1.0
fround 2.5 => 2.0
ffract -0.25 => 0.75
frcp 4 => 0.25
fsqrt 9 => 3.0
frsq 0 => inf
fexp2 -2 => 0.25
flog2 8 => 3.0
fpow 2, 10 => 1024.0
fsin 0.5 => 0.47942555
fcos 0.5 => 0.87758255
feq 0.0, -0.0 => true
fne nan, nan => true
flt f16(-1), f16(1) => true
fge nan, 0 => false
iadd i16(32767), i16(1) => i16(-32768)
isub 1, 3 => -2
imul 65536, 65537 => 65536
imulhigh -1, 5 => -1
imulhigh i16(-256), i16(512) => i16(-2)
umulhigh -1, 5 => 4
umulhigh i16(-1), i16(5) => i16(4)
idiv -7, 2 => -3
idiv 0x80000000, -1 => 0x80000000
idiv i16(-8), i16(2) => i16(-4)
udiv 1, 0 => -1
udiv i16(-8), i16(2) => i16(32764)
irem -7, 2 => -1
urem 7, 0 => 7
ineg i16(1) => i16(-1)
iabs i16(-5) => i16(5)
imin i16(-1), i16(1) => i16(-1)
imax -1, 1 => 1
umin -1, 1 => 1
umax -1, 1 => -1
and 6, 3 => 2
or true, false => true
xor 6, 3 => 5
not true => false
shl 1, 33 => 2
shl i16(1), i16(17) => i16(2)
ishr i16(-8), i16(1) => i16(-4)
ushr -1, 28 => 15
uextract 0xabcd, 4, 8 => 188
iextract 0xabcd, 4, 8 => -68
bitcount -1 => 32
bitreverse 1 => 0x80000000
findlsb 12 => 2
findmsb 0 => -1
ieq 1, 1 => true
ine 1, 1 => false
ilt i16(-1), i16(0) => true
ige -1, 0 => false
ult -1, 0 => false
uge i16(-1), i16(0) => true
ftoi -1.9 => -1
ftoi f16(-300) => -300
ftou 5e9 => -1
itof i16(-3) => -3.0
utof i16(-1) => 65535.0
fnarrow 1e5 => f16(inf)
fwiden f16(0.1) => 0.099975586
inarrow 65537 => i16(1)
iwiden i16(-1) => -1
uwiden i16(-1) => 65535
floatbits 1.0 => 0x3f800000
bitsfloat 0x40000000 => 2.0
packhalf 1.0 => 15360
unpackhalf 0x1234c000 => -2.0`

func TestEval(t *testing.T) {
	var covered [OpCount]bool
	for line := range strings.Lines(strings.TrimSpace(evaluations)) {
		instruction, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		m, err := Parse("func main() { %r = " + instruction + " }")
		require.NoError(t, err, instruction)
		in, args := m.Main().Code[0], m.Main().Args(0)
		bits := Eval(in.Op, args[len(args)-1].Type(), args[0].Bits(), optional(args, 1).Bits(), optional(args, 2).Bits())
		assert.Equal(t, want, Const(in.Type, bits).Literal(), instruction)
		assert.False(t, in.Type.IsHalf() && bits > 0xffff, instruction)
		covered[in.Op] = true
	}
	for op := range OpCount {
		assert.Equal(t, op.Is(Arithmetic), covered[op], "%s", op)
	}
}
