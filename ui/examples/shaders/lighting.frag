#version 330
// A lit ball. Change anything: it compiles as you type.
uniform vec3 light = vec3(-0.48, 0.6, 0.64);
uniform vec3 paint = vec3(0.9, 0.3, 0.2);
uniform vec3 sky = vec3(0.3, 0.4, 0.6);
uniform float gloss = 24.0;

in vec2 uv;
out vec4 color;

void main() {
    vec2 p = uv * 2.4 - 1.2;
    float inside = 1.0 - dot(p, p);
    vec3 normal = vec3(p, sqrt(max(inside, 0.0)));

    float diffuse = max(dot(normal, light), 0.0);
    vec3 halfway = normalize(light + vec3(0, 0, 1));
    float facing = max(dot(normal, halfway), 0.0);
    float shine = pow(facing, gloss);

    vec3 ball = paint * (0.15 + diffuse) + 0.5 * shine;
    color = vec4(inside > 0.0 ? ball : sky * uv.y, 1.0);
}
