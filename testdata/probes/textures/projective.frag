#version 330
// The projective divide, which reaches a shadow reference too.
uniform sampler2D bordered;
uniform sampler2DShadow shadow;
in vec2 p;
out vec4 color;

void main() {
    color.xyz = textureProj(bordered, vec3(p + 1.0, 2.2 + p.x * 0.4)).xyz;
    color.w = textureProjLod(shadow, vec4(p + 1.0, 0.93, 2.0 + p.y * 0.3), 0.0);
}
