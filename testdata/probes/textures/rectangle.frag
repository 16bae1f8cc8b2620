#version 330
// Coordinates in texels.
uniform sampler2DRect rect;
in vec2 p;
out vec4 color;

void main() {
    color = texture(rect, p * 2.7 + 2.0) + texelFetch(rect, ivec2(p * vec2(2.0, 1.0) + vec2(2.5, 1.5))) + vec4(textureSize(rect), 0.0, 0.0);
}
