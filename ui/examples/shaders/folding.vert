#version 330
uniform vec4 scale = vec4(0.5, 0.5, 1.0, 1.0);
uniform vec4 shift = vec4(0.1, 0.2, 0.0, 0.0);
in vec4 position;
in vec2 weight;
out float fade;

void main() {
    gl_Position = position * scale + shift;
    fade = clamp(-weight.x * 0.25 - weight.y, 0.0, 1.0);
}
