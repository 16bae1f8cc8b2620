#version 330
in vec2 uv;
out vec4 color;

void main() {
    // This array takes the frame's first 4,400 bytes.
    float large[1100];
    large[int(uv.x * 1099.0)] = 1.0;
    large[int(uv.y * 1099.0)] = 0.5;

    vec4 a = sin(uv.xyxy * vec4(3, 5, 7, 9));
    vec4 b = cos(uv.yxyx * vec4(2, 4, 6, 8));
    vec4 c = a * b + large[int(uv.x * 1099.0)];
    vec4 d = c * dot(a, b);
    color = abs(a * dot(c, d) + b * c + d) * 0.05;
}
