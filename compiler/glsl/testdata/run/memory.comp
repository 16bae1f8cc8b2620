#version 430
// Storage and shared memory: structs, matrices and arrays that are sized at run time.
#define check(holds) if (!(holds)) atomicMax(failedLine, __LINE__)
layout(local_size_x = 2, local_size_y = 2) in;
struct Item { vec3 position; bool alive; ivec2 cell; };
layout(std430, binding = 0) buffer Data {
    int failedLine;
    uint total;
    layout(row_major) mat2x3 m[4];
    Item items[];
};
shared Item staged[4];
shared uvec2 pair;
shared volatile uint own[4];

void main() {
    uint i = gl_LocalInvocationIndex;
    check(i == gl_LocalInvocationID.y * gl_WorkGroupSize.x + gl_LocalInvocationID.x && gl_NumWorkGroups == uvec3(1));
    check(items.length() == 4);
    staged[i] = Item(vec3(i, 2u * i, 7), i % 2u == 1u, ivec2(i, -1));
    if (i == 0u) pair = uvec2(0);
    own[i] = 7u;
    own[i] += i;
    memoryBarrier();
    check(own[i] == 7u + i);
    m[i] = mat2x3(1, 2, 3, 4, 5, 6);
    m[i][i & 1u][2] = 9.0;
    barrier();
    items[i] = staged[3u - i];
    atomicAdd(pair[i & 1u], i);
    atomicCompSwap(total, 0u, 5u);
    barrier();
    check(items[i].position == vec3(3u - i, 6u - 2u * i, 7) && items[i].alive == (i % 2u == 0u) && items[i].cell.y == -1);
    check(pair == uvec2(2, 4) && total == 5u);
    check(m[i][i & 1u].z == 9.0 && m[i][1].xy == vec2(4, 5));
}
