#version 330
// Layers, which are rounded and clamped.
uniform sampler2DArray layers;
in vec2 p;
out vec4 color;

void main() {
    color = texture(layers, vec3(p * 0.6 + 0.5, p.x * 2.3 + 1.0)) + texelFetch(layers, ivec3(p + 1.0, int(p.y * 1.4 + 1.5)), 1);
}
