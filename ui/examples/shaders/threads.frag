#version 300 es
precision highp float;

// Four threads have 32 registers each, and two have 64. Every tap is needed
// again once their mean is known, so all are alive at once. Try 24, 40 and 64.
#define TAPS 24
#define EACH(body) for (int i = 0; i < TAPS / 2; i++) { int k = 2 * i; body; k++; body; }

out vec4 color;

void main() {
    vec2 p = gl_FragCoord.xy * 0.01;
    float tap[TAPS];
    float mean = 0.0;
    EACH(tap[k] = fract(p.x * float(k + 1) + p.y + mean); mean += tap[k] / float(TAPS))
    float spread = 0.0;
    EACH(spread += abs(tap[k] - mean))
    color = vec4(mean, spread * 3.0 / float(TAPS), 0.5, 1.0);
}
