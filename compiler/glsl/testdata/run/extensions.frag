#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
// Qualifiers that move inputs and outputs, in a window of 2 x 2.
#define check(holds) if (!(holds)) failedLine = __LINE__
int failedLine = 0;
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
layout(location = 0) in float u;
layout(location = 0, component = 1) in vec3 rest;
layout(location = 0) out vec3 result;
layout(location = 0, component = 3) out float alpha;

void main() {
    check(gl_FragCoord.x == floor(2.0 * u) && gl_FragCoord.y == 1.0 - floor(2.0 * rest.x));
    check(abs(rest.y) < 0.01 && rest.z > 0.99);
    nonuniformEXT int level = nonuniformEXT(0);
    check(level == 0 && 2.0.xx == vec2(2));
    if (u > 2.0) demote;
    result = vec3(failedLine, 0, 0);
    alpha = 1.0;
}
