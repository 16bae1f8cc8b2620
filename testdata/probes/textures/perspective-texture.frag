#version 330
// A texture on a floor that recedes, and is cut by the near plane.
uniform sampler2D smooth2D;
in vec2 p;
out vec4 color;

void main() {
    color = textureLod(smooth2D, p, 0.0);
}
