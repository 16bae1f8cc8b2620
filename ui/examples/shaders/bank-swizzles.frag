#version 330
in vec4 a, b, c, d;
out vec4 color;

// Twelve operands a line, from twelve read ports:
// one register for each channel in each of three cycles.
void main() {
    vec4 first = a * b.yzwx + c.xxyy;
    vec4 second = d.xxxx * a.xyxy + b.xxzz;
    vec4 third = c.wzyx * d + a.wwww;
    color = first * second + third;
}
