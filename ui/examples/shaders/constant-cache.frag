#version 330
uniform vec4 table[256];
in vec2 uv;
out vec4 color;

// A line of the constant cache is 16 vectors.
// These six lie far apart.
void main() {
    vec4 sum = table[0] + uv.xyxy;
    sum = sum * table[50] + uv.yxyx;
    sum = sum * table[100] + table[150];
    sum = sum * table[200] + table[250];
    color = sum + vec4(uv, 0.5, 1.0);
}
