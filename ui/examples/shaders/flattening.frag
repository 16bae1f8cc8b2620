#version 330
in vec2 uv;
out vec4 color;

void main() {
    if (uv.x < uv.y)
        color = vec4(uv * uv, 0.2, 1.0);
    else
        color = vec4(0.9, uv.yx + uv.x, 1.0);
    if (dot(uv, uv) > 1.5)
        discard;
}
