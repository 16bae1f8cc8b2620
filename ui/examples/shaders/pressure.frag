#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 color;

#define TAP(x, y) texture(image, uv + 0.02 * vec2(x, y))
#define PULL(tap) mix(tap, mean, abs(tap - mean))

// Blurs, pulling each tap towards the mean. So all
// nine must stay alive until the mean is known.
void main() {
    vec4 a = TAP(-1, -1), b = TAP(0, -1), c = TAP(1, -1);
    vec4 d = TAP(-1,  0), e = TAP(0,  0), f = TAP(1,  0);
    vec4 g = TAP(-1,  1), h = TAP(0,  1), i = TAP(1,  1);

    vec4 mean = (a + b + c + d + e + f + g + h + i) / 9.0;

    vec4 sum = PULL(a) + PULL(b) + PULL(c);
    sum += PULL(d) + PULL(e) + PULL(f);
    sum += PULL(g) + PULL(h) + PULL(i);
    color = sum / 9.0;
}
