#version 330
// Vertex stage of facing.frag.
layout(location = 0) in vec4 position;
flat out vec2 corner;
flat out int id;

void main() {
    corner = position.xy;
    id = gl_VertexID;
    gl_Position = position * vec4(-1.0, 1.0, 1.0, 1.0);
}
