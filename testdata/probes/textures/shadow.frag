#version 330
// Filtered comparisons in 2D, with each way to choose the level.
uniform sampler2DShadow shadow;
in vec2 p;
out vec4 color;

void main() {
    vec3 at = vec3(p * 0.55 + 0.5, 0.47 + p.x * 0.31);
    color = vec4(texture(shadow, at), texture(shadow, at, 1.8), textureLod(shadow, at, 1.0), textureGrad(shadow, at, vec2(0.5, 0.0), vec2(0.0)));
}
