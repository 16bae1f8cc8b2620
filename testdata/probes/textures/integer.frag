#version 330
// Integer texels.
uniform isampler2D integers;
in vec2 p;
out vec4 color;

void main() {
    color = vec4(texture(integers, p * 0.7 + 0.01) + 64 * texelFetch(integers, ivec2(p + 1.0), 1));
}
