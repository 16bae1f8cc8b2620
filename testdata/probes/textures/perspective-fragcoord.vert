#version 330
// Vertex stage of perspective-fragcoord.frag.
layout(location = 0) in vec4 position;

void main() {
    float w = 2.0 + 0.9 * position.x + 0.5 * position.y;
    gl_Position = vec4(position.xy * w, 0.4 * position.x - 0.1, w);
}
