#version 330
uniform sampler2D image;
uniform vec3 tint = vec3(1.0, 0.8, 0.6);
in vec2 uv;
out vec4 color;

void main() {
    vec2 shift = texture(image, uv).rg * 0.1;

    // This read must wait for the one above.
    vec3 texel = texture(image, uv + shift).rgb;
    color = vec4(texel * tint + 0.1 * uv.xyx, 1.0);
}
