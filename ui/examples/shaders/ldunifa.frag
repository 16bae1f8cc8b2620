#version 330
layout(std140) uniform Material {
    vec4 base;
    vec4 glow;
};
in vec2 uv;
out vec4 color;

// base.x and base.w are never read.
void main() {
    vec2 mixed = base.yz * uv + glow.xy;
    color = vec4(uv + mixed, glow.z + 0.5, 1.0);
}
