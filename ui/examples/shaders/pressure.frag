#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 color;

vec4 tap(float x, float y) { return texture(image, uv + 0.02 * vec2(x, y)); }

// Blurs, but keeps edges: a tap counts for less the further it is from the mean.
// So all nine must stay alive until the mean is known.
void main() {
    vec4 a = tap(-1.0, -1.0), b = tap(0.0, -1.0), c = tap(1.0, -1.0);
    vec4 d = tap(-1.0,  0.0), e = tap(0.0,  0.0), f = tap(1.0,  0.0);
    vec4 g = tap(-1.0,  1.0), h = tap(0.0,  1.0), i = tap(1.0,  1.0);
    vec4 mean = (a + b + c + d + e + f + g + h + i) / 9.0;

    vec4 sum = mix(a, mean, abs(a - mean)) + mix(b, mean, abs(b - mean));
    sum += mix(c, mean, abs(c - mean)) + mix(d, mean, abs(d - mean));
    sum += mix(e, mean, abs(e - mean)) + mix(f, mean, abs(f - mean));
    sum += mix(g, mean, abs(g - mean)) + mix(h, mean, abs(h - mean));
    color = (sum + mix(i, mean, abs(i - mean))) / 9.0;
}
