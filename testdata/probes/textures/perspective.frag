#version 330
// Varyings with and without perspective, where w differs at each corner.
in vec2 curved;
noperspective in vec2 straight;
out vec4 color;

void main() {
    color = vec4(curved, straight);
}
