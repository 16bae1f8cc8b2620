#version 330
in vec2 uv;
out vec4 color;

void main() {
    // This array takes the frame's first 4,400 bytes.
    float large[1100];
    int index = int(uv.x * 1099.0);
    large[index] = uv.y;

    vec4 a = sin(uv.xyxy * vec4(3, 5, 7, 9));
    vec4 b = cos(uv.yxyx * vec4(2, 4, 6, 8));
    vec4 c = fract(a * b + large[int(uv.x * 1099.0 + 0.0 * a.x)]);
    vec4 d = fract(c * dot(a, b));
    float all = dot(c, d);
    color = abs(a * all + b * c + d) * 0.4;
}
