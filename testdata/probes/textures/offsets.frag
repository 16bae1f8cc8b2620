#version 330
// Texel offsets with each kind of read.
uniform sampler2D stepped;
uniform sampler2DArray layers;
uniform sampler3D volume;
in vec2 p;
out vec4 color;

void main() {
    color.x = textureOffset(stepped, p * 0.3, ivec2(-3, 2)).x;
    color.y = textureLodOffset(volume, vec3(p, 0.3), 0.0, ivec3(1, -1, 2)).y;
    color.z = texelFetchOffset(stepped, ivec2(p * 2.0 + 3.0), 0, ivec2(2, -1)).z;
    color.w = textureGradOffset(layers, vec3(p * 0.5 + 0.5, 1.0), vec2(0.5, 0.0), vec2(0.0, 0.1), ivec2(1, 0)).w;
}
