#version 300 es
precision mediump float;

// mediump values take half registers, two to a full one. A 3D gradient lookup
// needs ten consecutive full registers, so it is placed first, and the halves
// fill the gaps. Change mediump to highp above and compare.
uniform mediump sampler3D volume;
uniform vec3 tint;
in highp vec3 position;
in vec3 normal;
out vec4 color;

void main() {
    highp vec3 across = vec3(0.02, 0.0, 0.0) * position.z;
    highp vec3 down = vec3(0.0, 0.02, 0.0) * position.z;
    vec3 density = textureGrad(volume, position, across, down).rgb;
    float light = max(normal.z * inversesqrt(dot(normal, normal) + 0.01), 0.0);
    color = vec4(density * tint * (0.2 + 0.8 * light), 1.0);
}
