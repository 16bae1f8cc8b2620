#version 330
// 1D textures and arrays of them.
uniform sampler1D line;
uniform sampler1DArray lines;
in vec2 p;
out vec4 color;

void main() {
    color.xy = texture(line, p.x * 0.4 + 0.03).xy + textureLod(line, p.y, 1.0).zw;
    color.zw = texture(lines, vec2(p.x * 0.6 + 0.5, p.y * 2.1 + 1.0)).xw;
}
