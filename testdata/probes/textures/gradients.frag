#version 330
// Explicit gradients that differ in each pixel, in 2D and 3D.
uniform sampler2D stepped;
uniform sampler3D volume;
in vec2 p;
out vec4 color;

void main() {
    float g = exp2(floor(p.x * 2.5 - p.y));
    color.xy = textureGrad(stepped, p * 0.45, vec2(0.2, 0.1) * g, vec2(0.02, -0.1)).xy;
    color.zw = textureGrad(volume, vec3(p, p.x * p.y), vec3(0.0, 0.1, 0.0), vec3(0.1, 0.0, 0.25) * g).zw;
}
