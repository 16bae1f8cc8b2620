#version 330
uniform int turns = 24;
in vec2 uv;
out vec4 color;

void main() {
    vec2 c = uv * 2.6 - vec2(2.0, 1.3);
    vec2 z = c;
    int i = 0;
    for (; i < turns; i++) {
        if (dot(z, z) > 4.0)
            break;
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    float t = i == turns ? 0.0 : float(i) / float(turns);
    color = vec4(sqrt(t), t, t * t + 0.2, 1.0);
}
