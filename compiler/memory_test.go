package compiler_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

const memoryPrelude = `#version 450
layout(local_size_x = 40, local_size_y = 2, local_size_z = 2) in;
struct Item { uvec3 a; uint b; uint c[3]; };
layout(std430, binding = 0) coherent buffer Data { uint d[1024]; int n[160]; Item items[160]; };
layout(std430, binding = 1) readonly buffer Table { uvec4 table[]; };
shared uint s[160];
shared int t[160];
void main() {
	uint l = gl_LocalInvocationIndex, x = d[l] * 2654435761u + l;
`

// The probes' workgroups fit one wave. These span several, and each result is the same in any order of them.
var memoryShaders = map[string]string{
	"shared memory across waves": `s[l] = x; barrier(); d[l] = s[159u - l] + s[(l * 7u) % 160u] * s[3];`,
	"storage across waves":       `d[160u + l] = x; memoryBarrierBuffer(); barrier(); d[l] = d[319u - l];`,
	"a reduction in a loop": `s[l] = x; barrier();
		for (uint half_ = 128u; half_ > table[0].x % 1u; half_ >>= 1) { if (l < half_ && l + half_ < 160u) s[l] += s[l + half_]; barrier(); }
		d[l] = s[0];`,
	"a store that comes round a loop": `for (uint i = 0u; i < 3u + (table[1].y & 1u); i++) {
		memoryBarrierBuffer(); barrier(); x += d[159u - l]; memoryBarrierBuffer(); barrier(); d[l] = x; }`,
	"reads after writes":          `d[l] = x; d[l + 160u] = d[l + 320u] + 1u; if (x > 1000u) d[l + 320u] = 5u; d[l + 480u] = d[l + 320u] + d[(l + 160u) % 320u];`,
	"vectors and structs":         `uvec4 v = table[l & 7u]; items[l].a = v.wzy + items[l].c[l % 3u]; items[l].c[x % 3u] = v.x; d[l] = items[l].a.z;`,
	"a negative part of an index": `int i = int(l) - 200 + int(table[0].x % 1u); d[l] = d[i + 500] + uint(n[i + 200]); s[i + 200] = x; d[i + 900] = s[l];`,
	"every shared atomic": `s[l] = x; t[l] = -int(l);
		uint r = atomicAdd(s[l], 3u); r = r * 3u + atomicMin(s[l], x >> 1); r = r * 3u + atomicMax(s[l], r); r ^= atomicAnd(s[l], r); r += atomicOr(s[l], 9u);
		r += atomicXor(s[l], x); r += atomicExchange(s[l], l & 1u); r += atomicCompSwap(s[l], 1u, x); atomicCompSwap(s[l], 0u, 7u);
		r += uint(atomicMin(t[l], -80) + atomicMax(t[l], -100)); d[l] = r + s[l]; atomicExchange(t[l], t[l] + 1); n[l] = t[l];`,
	"every storage atomic": `uint r = atomicAdd(d[l], 3u); r = r * 3u + atomicMin(d[l], x >> 1); r = r * 3u + atomicMax(d[l], r); r ^= atomicAnd(d[l], r);
		r += atomicOr(d[l], 9u); r += atomicXor(d[l], x); r += atomicExchange(d[l], l & 1u); if (l > 9u) r += atomicCompSwap(d[l], 1u, x);
		atomicCompSwap(d[l], 0u, 7u); r += uint(atomicMin(n[l], -80) + atomicMax(n[l], -100)); d[160u + l] = r; atomicExchange(d[320u + l], r); atomicAdd(d[1000], r);`,
	"many reads at once": `s[l] = x; barrier(); uint v[48]; for (uint i = 0u; i < 48u; i++) v[i] = s[(l + i * i) % 160u];
		for (uint i = 0u; i < 48u; i++) x = x * v[47u - i] + v[i]; d[l] = x;`,
}

func memoryInputs() *render.Inputs {
	var words render.Numbers
	for i := range 4096 {
		words = append(words, render.Number{Value: float64(i * i % 9973)})
	}
	return &render.Inputs{Width: 3, Height: 3, Groups: []int{1, 1, 1}, Buffers: map[string]render.Numbers{"0": words, "1": words[5:69]}}
}

func buffersAfter(t *testing.T, source string, o compiler.Options) map[int][]uint32 {
	t.Helper()
	shader, err := compiler.Load([]byte(source), o)
	require.NoError(t, err)
	result, err := compiler.Run(memoryInputs(), shader)
	require.NoError(t, err)
	return result.Buffers
}

func TestMemoryAgreesWithTheInterpreter(t *testing.T) {
	for name, body := range memoryShaders {
		source := memoryPrelude + body + "}"
		want := buffersAfter(t, source, compiler.Options{Target: compiler.Reference, Stage: "compute"})
		for _, chip := range compiler.Targets() {
			for _, regs := range []int{0, tightCap(chip) * 2 / 3} {
				if !chip.Compute {
					continue
				}
				t.Run(fmt.Sprintf("%s/regs=%d/%s", chip.Name, regs, name), func(t *testing.T) {
					got := buffersAfter(t, source, compiler.Options{Target: chip.Name, Stage: "compute", Regs: regs, Verify: true})
					for i, word := range want[0] {
						require.Equal(t, word, got[0][i], "word %d", i)
					}
				})
			}
		}
	}
}

func TestOnlyLivePixelsWriteStorageOnTeraScale(t *testing.T) {
	const source = `#version 450
layout(std430, binding = 0) buffer Data { uint d[64]; };
out vec4 color;
void main() {
	uint i = uint(gl_FragCoord.y) * 4u + uint(gl_FragCoord.x);
	d[i] = 100u + i;
	if (i == 5u) discard;
	d[16u + i] = atomicAdd(d[32u + i], i) + 1u;
	color = vec4(1.0);
}`
	want := buffersAfter(t, source, compiler.Options{Target: compiler.Reference, Stage: "fragment"})
	for _, name := range []string{"evergreen", "cayman"} {
		assert.Equal(t, want[0][:64], buffersAfter(t, source, compiler.Options{Target: name, Stage: "fragment", Verify: true})[0][:64], name)
	}
	_, err := compiler.Compile([]byte(source), compiler.Options{Target: "r700", Stage: "fragment"})
	assert.ErrorAs(t, err, new(diag.List))
	assert.ErrorContains(t, err, "6:0: r700 has no storage buffers")
}
