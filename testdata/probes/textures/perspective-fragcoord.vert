#version 330
// Vertex stage of perspective-fragcoord.frag.
layout(location = 0) in vec4 position;

void main() {
    // Powers of two keep the corners exact on chips that round window positions down.
    float w = (position.x > 0.0 ? 4.0 : 1.0) * (position.y > 0.0 ? 1.0 : 0.5);
    gl_Position = vec4(position.xy * w, 0.4 * position.x - 0.1, w);
}
