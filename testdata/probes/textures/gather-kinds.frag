#version 400
// Gathers of comparisons, of integers and from a cube.
uniform samplerCube cube;
uniform isampler2D integers;
uniform sampler2DShadow shadow;
in vec2 p;
out vec4 color;

void main() {
    color = textureGather(shadow, p * 0.43 + 0.5, 0.51) + vec4(textureGather(integers, p * 0.83 + 0.013, 1)) / 16.0 + textureGather(cube, vec3(p * 0.7, -1.0));
}
