#version 330
// 3D textures, magnified, minified and fetched.
uniform sampler3D volume;
in vec2 p;
out vec4 color;

void main() {
    color.xy = texture(volume, vec3(p * 0.4, p.x * 0.3 - p.y * 0.2)).xy;
    color.z = texture(volume, vec3(0.2, 0.6, p.x * 2.1)).z;
    color.w = texelFetch(volume, ivec3(p.x * 2.0 + 2.0, p.y + 1.0, p.y * 2.0 + 2.0), 0).w;
}
