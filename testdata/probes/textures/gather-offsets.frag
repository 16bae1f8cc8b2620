#version 400
// Gathers with constant and run-time offsets.
uniform sampler2D smooth2D;
uniform sampler2D stepped;
in vec2 p;
out vec4 color;

void main() {
    color = textureGatherOffset(smooth2D, p * 0.83 + 0.013, ivec2(-2, 1), 1) + 2.0 * textureGatherOffset(stepped, vec2(0.4, 0.3), ivec2(p * 3.0), 3);
}
