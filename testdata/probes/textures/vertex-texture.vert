#version 330
// Vertex stage of vertex-texture.frag.
layout(location = 0) in vec4 position;
uniform sampler2D stepped;
uniform samplerCube cube;
out vec4 read;

void main() {
    read = texture(stepped, position.xy * 0.3) + textureLod(cube, vec3(position.xy, 1.5), 1.0) + texelFetch(stepped, ivec2(position.xy + 1.0), 1);
    gl_Position = position;
}
