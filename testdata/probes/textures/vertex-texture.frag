#version 330
// Texture reads in the vertex stage.
in vec4 read;
out vec4 color;

void main() {
    color = read;
}
