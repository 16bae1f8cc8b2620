#version 330
// Blending two levels, by a level that differs in each pixel.
uniform sampler2D smooth2D;
in vec2 p;
out vec4 color;

void main() {
    color = textureLod(smooth2D, p * 0.7 + 0.1, p.x * 1.5 + p.y + 1.4);
}
