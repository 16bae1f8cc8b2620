#version 330
// All six faces, filtered across their edges and corners.
uniform samplerCube cube;
in vec2 p;
out vec4 color;

void main() {
    vec3 d = vec3(p.x * 1.7 + 0.07, p.y * 1.9 - 0.11, 1.37 * (p.x - p.y) + 0.21);
    color = textureLod(cube, d, 0.0) + textureLod(cube, -d, 1.0);
}
