#version 400
// An array of cubes, and its size.
uniform samplerCubeArray cubes;
in vec2 p;
out vec4 color;

void main() {
    vec3 d = vec3(p.x * 1.7 + 0.07, p.y * 1.9 - 0.11, 1.37 * (p.x - p.y) + 0.21);
    color = textureLod(cubes, vec4(d, p.y > 0.7 ? 5e6 : p.y * 1.5 + 0.4), 0.0) + vec4(textureSize(cubes, 0), 0.0);
}
