#version 450
// Built-in functions that piglit's older tests leave out.
#define check(holds) if (!(holds)) failedLine = __LINE__
int failedLine = 0;
uniform int zero = 0;
uniform float unit = 1.0;
out vec4 result;

bool near(float a, float b) { return abs(a - b) <= 2e-4 * max(1.0, abs(b)); }

void main() {
    uint u = uint(zero), carry, low;
    check(bitfieldExtract(0xf0 + zero, 4, 4) == -1 && bitfieldExtract(0xf0u + u, 4, 4) == 15u);
    check(bitfieldExtract(-5 + zero, 0, 32 + zero) == -5 && bitfieldExtract(-5 + zero, 3, zero) == 0);
    check(bitfieldInsert(0xffffu + u, 0x12u, 4, 8 + zero) == 0xf12fu && bitfieldInsert(1u, 7u + u, 0, 32 + zero) == 7u);
    check(findMSB(-1 + zero) == -1 && findMSB(-256 + zero) == 7 && findMSB(256 + zero) == 8 && findLSB(u) == -1);
    check(uaddCarry(0xffffffffu, 2u + u, carry) == 1u && carry == 1u);
    check(usubBorrow(1u + u, 2u, carry) == 0xffffffffu && carry == 1u);
    umulExtended(0x80000001u + u, 6u, carry, low);
    check(carry == 3u && low == 6u);

    int exponent;
    check(frexp(-24.0 * unit, exponent) == -0.75 && exponent == 5);
    check(frexp(unit - 1.0, exponent) == 0.0 && exponent == 0);
    check(ldexp(0.75 * unit, 5 + zero) == 24.0 && ldexp(unit * 0.25, 129 + zero) == exp2(127.0));
    check(packUnorm4x8(vec4(0, 1, 2, 0.2) * unit) == 0x33ffff00u && packSnorm4x8(vec4(-1, 1, 0, -2) * unit) == 0x81007f81u);
    check(near(unpackSnorm4x8(0x80007f81u + u).w, -1.0) && near(unpackUnorm4x8(0x33000000u + u).w, 0.2));
    check(mix(ivec2(1, 2), ivec2(3, 4), bvec2(zero == 0, zero != 0)) == ivec2(3, 2) && fma(unit, 2.0, 3.0) == 5.0);

    check(near(atan(unit, -unit), 2.3561945) && near(atan(-unit, 0.0), -1.5707963) && near(atan(-30.0 * unit), -1.5374753));
    check(near(asin(-0.3 * unit), -0.3046927) && near(acos(-0.9 * unit), 2.6905658));
    check(tanh(200.0 * unit) == 1.0 && near(tanh(-200.0 * unit), -1.0));
    check(mix(1e20, 0.5, unit) == 0.5 && near(mod(-0.25 * unit, 1.0), 0.75));
    mat4 m = mat4(2, 0, 1, 0, 1, 3, 0, 0, 0, 1, 4, 1, 5, 0, 0, 1) * unit;
    check(near(determinant(m), 40.0) && near((inverse(m) * m)[2][2], 1.0) && near((inverse(m) * m)[3][0], 0.0));
    result = vec4(failedLine, 0, 0, 1);
}
