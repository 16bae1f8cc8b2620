#version 300 es
precision highp float;
uniform mediump sampler2D image;
in vec2 uv;
out mediump vec4 color;

void main() {
    // Coordinates need 32 bits, in neighbouring registers.
    vec2 warped = uv + 0.05 * sin(uv.yx * 12.0);

    // Colours make do with 16.
    mediump vec3 texel = texture(image, warped).rgb;
    mediump float grey = dot(texel, vec3(0.3, 0.6, 0.1));
    color = vec4(mix(texel, vec3(grey), 0.5), 1.0);
}
