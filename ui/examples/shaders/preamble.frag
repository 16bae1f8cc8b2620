#version 330
uniform float angle = 0.6, zoom = 1.5;
in vec2 uv;
out vec4 color;

void main() {
    // The same for every pixel.
    float s = sin(angle) * exp2(zoom);
    float c = cos(angle) * exp2(zoom);

    vec2 p = mat2(c, s, -s, c) * (uv - 0.5);
    color = vec4(fract(p), 0.6, 1.0);
}
