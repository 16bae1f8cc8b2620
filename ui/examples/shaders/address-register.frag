#version 330
in vec2 uv;
out vec4 color;

void main() {
    float bins[8];
    for (int i = 0; i < 8; i++)
        bins[i] = uv.y * float(i) / 7.0;

    // Only the running shader knows these two indices.
    bins[int(uv.y * 7.9)] = 1.0;
    float picked = bins[int(uv.x * 7.9)];
    color = vec4(picked, picked * uv.x, 0.3, 1.0);
}
