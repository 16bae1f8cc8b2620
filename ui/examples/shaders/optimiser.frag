#version 330
in vec2 uv;
out vec4 color;

float wave(float x, float frequency) {
    return sin(x * frequency) / frequency;
}

void main() {
    float unused = tan(uv.x) * exp(uv.y);
    float height = 0.0;
    for (int i = 0; i < 3; i++)
        height += wave(uv.x * 6.0, float(2 * i + 1));
    float shade = 0.5 + 0.4 * height * 1.0;
    color = vec4(vec3(step(uv.y, shade)) * shade, 1.0);
}
