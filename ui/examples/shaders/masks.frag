#version 330
uniform int stripes = 6;
in vec2 uv;
out vec4 color;

void main() {
    vec3 paint = vec3(uv, 0.5);
    for (int i = 0; i < stripes; i++) {
        if (uv.x * 6.0 < float(i))
            break;
        if (uv.y > 0.5)
            paint = sqrt(paint.yzx) * 0.8;
    }
    color = vec4(paint, 1.0);
}
