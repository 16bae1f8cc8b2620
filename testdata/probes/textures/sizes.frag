#version 330
// The sizes of levels of each shape.
uniform sampler1D line;
uniform sampler1DArray lines;
uniform sampler2D smooth2D;
uniform sampler2DArray layers;
uniform sampler3D volume;
uniform samplerCube cube;
in vec2 p;
out vec4 color;

void main() {
    int level = int(p.x + 1.0);
    color.x = float(textureSize(line, level) + 16 * textureSize(lines, 0).y);
    color.y = dot(vec2(textureSize(smooth2D, level)), vec2(1.0, 16.0)) + float(textureSize(cube, level).y) / 8.0;
    color.z = dot(vec3(textureSize(volume, level)), vec3(1.0, 8.0, 64.0));
    color.w = dot(vec3(textureSize(layers, level)), vec3(1.0, 8.0, 64.0));
}
