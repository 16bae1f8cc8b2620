#version 430
// Structs, arrays of arrays, variable indices and copies.
#define check(holds) if (!(holds)) failedLine = __LINE__
int failedLine = 0;
uniform int zero = 0, one = 1, two = 2;
struct Inner { vec2 v; float k[3]; };
struct Outer { int id; Inner inner[2]; mat2 m; bool flag; };
uniform Outer given[2] = {
    { 1, { { vec2(1, 2), { 3, 4, 5 } }, { vec2(6, 7), { 8, 9, 10 } } }, mat2(11, 12, 13, 14), false },
    { 2, { { vec2(21, 22), { 23, 24, 25 } }, { vec2(26, 27), { 28, 29, 30 } } }, mat2(31, 32, 33, 34), true },
};
const Inner table[] = Inner[](Inner(vec2(1, 2), float[](3, 4, 5)), Inner(vec2(6, 7), float[](8, 9, 10)));
const int grid[][3] = { { 1, 2, 3 }, { 4, 5, 6 } };
float scaled = 2.0 * float(two);
out vec4 result;

float[3] reversed(float x[3]) { return float[](x[2], x[1], x[0]); }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
float twice() { return 2.0 * scaled; }

void main() {
    check(given[one].inner[zero].k[two] == 25.0 && given[one].inner[1].k[zero] == 28.0 && given[0].inner[one].k[1] == 9.0);
    check(given[one].m[one][zero] == 33.0 && given[one].flag && !given[zero].flag);
    check(table[one].k[two] == 10.0 && table[zero].v.y == 2.0 && table[1].k[one] == 9.0);
    check(grid[one][two] == 6 && grid[1][zero] == 4 && grid[zero][1] == 2 && grid.length() == 2 && grid[0].length() == 3);

    Outer copy[2] = given;
    check(copy == given);
    copy[one].inner[zero].k[one] = -1.0;
    copy[zero].m[one].y += 100.0;
    check(copy != given && copy[1].inner[0].k[1] == -1.0 && copy[0].m[1][1] == 114.0 && copy[1].inner[1] == given[1].inner[1]);
    copy[zero].inner[one] = table[zero];
    check(copy[0].inner[1].v == vec2(1, 2) && copy[0].inner[1].k[2] == 5.0);
    check(reversed(given[one].inner[one].k)[zero] == 30.0);

    vec4 v = vec4(1, 2, 3, 4), before = v;
    v.wzy[one] = 9.0;
    v.yx = v.xy;
    check(v == vec4(2, 1, 9, 4) && before == vec4(1, 2, 3, 4) && v.zyx.yx[one] == 9.0 && v[two].xx == vec2(9));
    int i = zero;
    swap(v[i++], v.w);
    check(v == vec4(4, 1, 9, 2) && i == 1);

    mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6) * float(one);
    check(m * vec3(1, 0, 2) == vec2(11, 14) && vec2(1, 2) * m == vec3(5, 11, 17));
    check(mat3(m) == mat3(1, 2, 0, 3, 4, 0, 5, 6, 1) && (m * transpose(m))[one] == vec2(44, 56));
    check(transpose(m) * mat2(0, 1, 2, 0) * m * vec3(1, 0, 2) + 1.0 == vec3(51, 129, 207));
    check((one == 1 ? table[0] : table[1]).k[2] == 5.0 && twice() == 8.0);
    result = vec4(failedLine, 0, 0, 1);
}
