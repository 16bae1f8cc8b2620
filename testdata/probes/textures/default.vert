#version 330
// Passes the quad through, with p running from -1 to 1 across it.
layout(location = 0) in vec4 position;
out vec2 p;

void main() {
    p = position.xy;
    gl_Position = position;
}
