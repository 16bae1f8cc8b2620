#version 330
// Comparisons in arrays and cubes.
uniform sampler2DArrayShadow shadowLayers;
uniform samplerCubeShadow shadowCube;
in vec2 p;
out vec4 color;

void main() {
    vec3 d = vec3(p.x * 1.7 + 0.07, p.y * 1.9 - 0.11, 1.37 * (p.x - p.y) + 0.21);
    color = vec4(texture(shadowLayers, vec4(p * 0.4 + 0.5, p.y + 0.5, 0.41)), texture(shadowCube, vec4(d, 0.53 + p.x * 0.2)), 0.0, 1.0);
}
