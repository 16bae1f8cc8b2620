#version 330
// Vertex stage of perspective-texture.frag.
layout(location = 0) in vec4 position;
out vec2 p;

void main() {
    p = position.xy * 0.5;
    float w = 1.125 + 0.875 * position.y;
    gl_Position = vec4(position.x * 1.5, position.y * 1.5 + 0.75, 1.1 * w - 1.2, w);
}
