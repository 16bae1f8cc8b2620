#version 330
// A mirrored quad: back faces, and flat varyings from the last corner of each triangle.
flat in vec2 corner;
flat in int id;
out vec4 color;

void main() {
    color = vec4(corner, float(id), gl_FrontFacing ? 1.0 : -1.0);
}
