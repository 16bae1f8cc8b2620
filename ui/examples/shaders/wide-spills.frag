#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 color;

void main() {
    float row[10], column[10];
    for (int i = 0; i < 10; i++)
        row[i] = uv.x * float(i + 1);
    row[int(uv.x * 9.9)] = 0.0;

    // While this array is in use, the other one waits.
    for (int i = 0; i < 10; i++)
        column[i] = uv.y * float(i + 1);
    column[int(uv.y * 9.9)] = 0.0;
    float g = column[int(uv.x * 9.9)];

    float r = row[int(g * 0.99)];
    color = vec4(r, g, 5.0, 10.0) * 0.1;
}
