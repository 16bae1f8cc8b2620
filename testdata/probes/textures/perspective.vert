#version 330
// Vertex stage of perspective.frag.
layout(location = 0) in vec4 position;
out vec2 curved;
noperspective out vec2 straight;

void main() {
    // Powers of two keep the corners exact on chips that round window positions down.
    float w = (position.x > 0.0 ? 4.0 : 1.0) * (position.y > 0.0 ? 1.0 : 0.5);
    curved = straight = position.xy * vec2(3.0, -2.0) + position.x * position.y;
    gl_Position = position * w;
}
