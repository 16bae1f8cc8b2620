#version 330
// Vertex stage of perspective.frag.
layout(location = 0) in vec4 position;
out vec2 curved;
noperspective out vec2 straight;

void main() {
    float w = 2.0 + 0.9 * position.x + 0.5 * position.y;
    curved = straight = position.xy * vec2(3.0, -2.0) + position.x * position.y;
    gl_Position = position * w;
}
