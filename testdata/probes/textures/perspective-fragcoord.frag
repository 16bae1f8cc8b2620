#version 330
// The window position, depth and 1 / w under perspective.
out vec4 color;

void main() {
    color = gl_FragCoord;
}
