#version 330
// A cube's level from the quad, from a bias and from gradients.
uniform samplerCube cube;
in vec2 p;
out vec4 color;

void main() {
    color.x = texture(cube, vec3(p * 0.9, 1.0)).x;
    color.y = texture(cube, vec3(-3.0, p * 2.7), 2.1).y;
    color.zw = textureGrad(cube, vec3(p.x, 2.0, p.y), vec3(exp2(floor(p.x * 2.0) + 1.0), 0.0, 0.0), vec3(0.0, 0.0, 0.1)).zw;
}
