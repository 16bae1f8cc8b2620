#version 330
// Linear filtering under each wrap mode.
uniform sampler2D smooth2D;
uniform sampler2D stepped;
uniform sampler2D bordered;
in vec2 p;
out vec4 color;

void main() {
    color = textureLod(smooth2D, p * 1.3, 0.0) + 2.0 * textureLod(stepped, p * 1.7, 0.0) + 4.0 * texture(bordered, p * 0.8 + 0.5);
}
