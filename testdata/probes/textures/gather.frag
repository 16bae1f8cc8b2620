#version 400
// Gathers of one channel, in 2D and from an array.
uniform sampler2D stepped;
uniform sampler2DArray layers;
in vec2 p;
out vec4 color;

void main() {
    color = textureGather(stepped, p * 0.83 + 0.013) + 2.0 * textureGather(layers, vec3(p * 0.43 + 0.5, 2.0), 2);
}
