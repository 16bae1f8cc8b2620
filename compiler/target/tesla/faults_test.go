package tesla_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
)

// Mesa's optimiser of 2010, whose passes these follow, had 22 faults. Each case
// here is a program that would show one. The values are those of the first lane, where %x is -1.5.
func TestFaultsOfTheOriginalOptimiser(t *testing.T) {
	nan, minusZero := float32(math.NaN()), arith.Float(arith.SignBit)
	tests := []struct {
		name, source string
		want         []float32
	}{
		{"01 each constant keeps its own modifier", fragment(`%n = fneg 3.0; %r = fadd 2.0, %n; out.x = %r`), []float32{-1}},
		{"02 a float difference is no integer one", fragment(`%f = fsub 2.5, 1.0; %d = isub 7, 9; %g = itof %d; out.xy = %f, %g`), []float32{1.5, -2}},
		{"03 a folded constant has no modifier left", fragment(`%n = fneg 2.0; %p = fmul %n, 3.0; %r = fadd %p, %x; out.xy = %p, %r`), []float32{-6, -7.5}},
		// Case 4, folding with the host's arithmetic, is TestConstantsFoldAsTheChipComputes.
		{"05 a float times 0 need not be 0", fragment(`%z = fsub u[0].x, 1.0; %inf = frcp %z; %a = precise fmul %inf, 0.0; %b = precise fmul %x, 0.0; out.xy = %a, %b`),
			[]float32{nan, minusZero}},
		{"06 times 1 and plus 0 keep a modifier once", fragment(`%n = fneg %x; %a = fmul %n, 1.0; %b = fadd %n, 0.0; %z = precise fmul %x, 0.0; %c = precise fadd %z, 0.0; out.xyz = %a, %b, %c`),
			[]float32{1.5, 1.5, 0}},
		{"07 only an attribute takes the attribute's slot", vertex(`%a = fmul u[1].x, in.x; %b = fmul %x, in.y; %c = fmul in.z, in.w; out.xyz = %a, %b, %c`), []float32{-15, -7.5, -63}},
		{"08 swapping mirrors unordered comparisons too", fragment(`%z = fsub u[0].x, 1.0; %inf = frcp %z; %nan = precise fsub %inf, %inf
			%a = precise flt u[0].y, %nan; %na = not %a; %b = flt u[0].y, %x; %nb = not %b; %c = fge 0.5, %x
			%p = select %na, 1.0, 2.0; %q = select %nb, 1.0, 2.0; %r = select %c, 1.0, 2.0; out.xyz = %p, %q, %r`), []float32{1, 1, 1}},
		{"09 two negations cancel", fragment(`%n = fneg %x; %m = fneg %n; %r = fmax %m, -9.0; out.xy = %m, %r`), []float32{-1.5, -1.5}},
		{"10 modifiers do not combine by xor", fragment(`%a = fabs %x; %aa = fabs %a; %n = fneg %x; %an = fabs %n; %p = fmin %aa, 9.0; %q = fmin %an, 9.0
			%bits = floatbits %x; %minus = ineg %bits; %f = bitsfloat %minus; %r = fadd %f, 0.5; out.xyz = %p, %q, %r`), []float32{1.5, 1.5, 3.5}},
		{"11 a modifier goes only where the chip has it", fragment(`%a = fabs %x; %n = fneg %a; %p = fmul %a, u[0].y; %q = fadd %n, u[0].y; out.xy = %p, %q`), []float32{3, 0.5}},
		{"12 a saturate spares the other readers of a mad", fragment(`%m = fmad %x, u[0].y, u[0].x; %s = fsat %m; out.xy = %s, %m`), []float32{0, -2}},
		{"13 a modifier drags no load into the wrong slot", vertex(`%n = fneg u[0].y; %a = fmul %n, u[0].z; %m = fneg in.x; %b = fmul in.y, %m; %c = frcp %n; out.xyz = %a, %b, %c`),
			[]float32{-6, 15, -0.5}},
		{"14 not every product and sum is a mad", fragment(`%k = fadd u[0].x, 0.000244140625; %p = precise fmul %k, %k; %a = precise fadd %p, -1.0
			%q = fmul %x, u[0].y; %s = fsat %q; %b = fadd %s, 1.0; %t = fmul %x, u[0].z; %m = fabs %t; %c = fadd %m, 1.0
			%v = imul n.w, 20000000; %w = iadd %v, %i; %low = and %w, 0xffff; %d = itof %low; out = %a, %b, %c, %d`), []float32{0x1p-11, 1, 5.5, 60000000 & 0xffff}},
		{"15 a store ends what a load knew", fragment(`list[%i] = 1.0; %a = list[%i]; list[n.x] = 2.0; %b = list[%i]; out.xy = %a, %b`), []float32{1, 2}},
		{"16 loads at one offset from different bases differ", fragment(`%j = isub 3, %i; %a = u[%i].y; %b = u[%j].y; %c = u[0].y; out.xyz = %a, %b, %c`), []float32{2, 14, 2}},
		{"17 pairing keeps writes, flags and texture registers in order", fragment(`%a = fmul %x, %x; %r, %g = texture image(%a, %x) lod=0.0; %b = fadd %r, %g; %z = fsub %b, %b
			%c = flt %x, %z; %d = select %c, %a, %x; %e = fadd %d, %d; %f = fmax %e, %x; %h = fmul %f, %x; out.xy = %e, %h`), []float32{4.5, -6.75}},
		{"18 a block of one short instruction", fragment(`%c = flt %x, 0.0; %r = %x; if %c { %r = fmul %x, %x } else { %d = fge %x, 1.0; if %d { %r = fadd %x, %x } }; out.x = %r`), []float32{2.25}},
		{"19 an output keeps its condition, and no texture writes it", vertex(`%t = texture image(0.5, 0.5); %z = fsub %t, %t; %p = fmul in.x, in.y; out.xy = 1.0, %z
			%c = fge %x, 0.0; if %c { out.x = %p; out.y = %t }`), []float32{1, 0}},
		{"20 an instruction has one address register", fragment(`%j = isub 3, %i; %r = fmad u[%i].y, u[%j].x, u[n.y].x; out.x = %r`), []float32{31}},
		{"21 common subexpressions agree in every field", fragment(`%y = fmul %x, u[0].z; %l = flt %x, %y; %g = fge %x, %y; %a = select %l, 1.0, 2.0; %b = select %g, 1.0, 2.0
			%down = ffloor %y; %up = fceil %y; %c = fsub %down, %up; %s = fadd %x, %y; %t = fadd %x, %y; %v = fsat %t; %d = fadd %s, %v; out = %a, %b, %c, %d`), []float32{2, 1, -1, -6}},
		{"22 flattening spares the predicate and an outer join", fragment(`%r = 1.0; %c = flt %x, 1.0
			if %c { %d = flt %x, -1.0; %r = select %d, 2.0, 3.0; %e = flt %x, 0.0; if %e { %r = fmul %r, 4.0 } } else { %r = 5.0 }
			%dx = ddx %r; loop { %f = flt %r, 9.0; if %f { %r = fadd %r, 0.5; break } else { %r = 0.0; break } }; out.xy = %r, %dx`), []float32{8.5, 4}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { requireValue(t, test.source, test.want...) })
	}
}

func TestConstantsFoldAsTheChipComputes(t *testing.T) {
	source := fragment(`%tiny = precise fmul 1e-30, 1e-10; %back = precise fmul %tiny, 1e30; %mad = precise fmad 1.1, 1.3, -1.43
		%wide = imul 0x10001, 0x10003; %bits = bitsfloat %wide; out = %back, %mad, %bits, 0.0`)
	unfolded := run(t, source, sharedPasses()...)
	assert.Equal(t, unfolded, run(t, source))
	assert.Zero(t, unfolded[0][0], "the denormal is flushed")
	assert.Equal(t, uint32(0x40003), arith.Bits(unfolded[0][2]))
}
