#version 430
layout(local_size_x = 16) in;
layout(std430, binding = 0) buffer Result { uint sums[16]; };
shared uint partial[16];

// Each lane ends with 1 + 2 + ... up to its own number.
void main() {
    uint lane = gl_LocalInvocationID.x;
    uint sum = lane + 1u;
    for (uint step = 1u; step < 16u; step *= 2u) {
        partial[lane] = sum;
        barrier();
        if (lane >= step)
            sum += partial[lane - step];
        barrier();
    }
    sums[lane] = sum;
}
