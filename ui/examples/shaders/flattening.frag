#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 color;

void main() {
    vec4 paint = vec4(uv, 0.2, 1.0);
    if (uv.x < uv.y)
        paint = textureLod(image, uv, 0.0);
    color = paint;
}
