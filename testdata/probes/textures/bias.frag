#version 330
// A constant bias, and one that differs in each pixel.
uniform sampler2D stepped;
in vec2 p;
out vec4 color;

void main() {
    color.xy = texture(stepped, p * 0.5, 1.0).xy;
    color.zw = texture(stepped, p * 1.1, floor(p.x * 2.0 + p.y * 3.0) * 0.75).zw;
}
