package tesla_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// mipmaps gives every texel of three levels a value of its own.
func mipmaps(depth int) *render.TextureInput {
	texture := &render.TextureInput{}
	for side := 4; side > 0; side /= 2 {
		level := render.LevelInput{Width: side, Height: side, Depth: depth}
		for k := range 4 * side * side * depth {
			level.RGBA = append(level.RGBA, render.Floats(float64((k*37+side*11)%64)/64)...)
		}
		texture.Levels = append(texture.Levels, level)
	}
	return texture
}

// These reads take several instructions. Each lane of a quad asks for another level, and some wait in the other arm.
func TestReadsThatAQuadMustShare(t *testing.T) {
	const head = `output out: f32x4
texture flat: 2d
texture layers: 2d array shadow
texture cube: cube shadow
func main() {
%u = fmul frag_coord.x, 0.11; %v = fmul frag_coord.y, 0.13; %w = fsub %u, 0.6
%i = ftoi frag_coord.x; %j = ftoi frag_coord.y; %k = iadd %i, %j; %n = urem %k, 3; %level = itof %n
%scale = fexp2 %level; %g = fmul %scale, 0.26; %some = ine %n, 1; %r = %u; %s = %v
`
	inputs := &render.Inputs{ColorFormat: "rgba32f", Textures: map[string]*render.TextureInput{"flat": mipmaps(1), "layers": mipmaps(3), "cube": mipmaps(6)}}
	for name, test := range map[string]struct{ body, mark string }{
		"level":        {`if %some { %r, %s = texture flat(%u, %v) lod=%level }`, "quadop"},
		"bias":         {`%r, _, %s = texture flat(%u, %v) bias=%level`, "(l3) mov"},
		"gather":       {`%r, _, %s = texture.gather flat(%u, %v) channel=1 offset=(%n, -1)`, "texlod"},
		"array":        {`if %some { %r = texture layers(%u, %v) layer=%level compare=0.5 ddx=(%g, 0.0) ddy=(0.0, 0.01) } else { %s = fmul %u, %w }`, "quadon"},
		"array level":  {`%r = texture layers(%u, %v) layer=%level compare=%u lod=0.0`, "quadon"},
		"cube":         {`if %some { %r = texture cube(%w, %v, 3.0) compare=0.5 ddx=(0.0, 0.1, 0.0) ddy=(%g, 0.0, 0.0) }`, "quadon"},
		"cube bias":    {`%b = fadd %level, 2.0; %r = texture cube(%w, %v, 2.0) compare=0.5 bias=%b`, "quadon"},
		"beside these": {`if %some { %r, _, _, %s = texture flat(%u, %v) ddx=(0.0, %g) ddy=(0.01, 0.0) offset=(1, 0) }`, "deriv"},
	} {
		t.Run(name, func(t *testing.T) {
			source := strings.ReplaceAll(head+test.body+"; out = %r, %s, %u, %w\n}", ";", "\n")
			var pixels [][]device.Vec
			for _, target := range []string{compiler.Reference, "nv50"} {
				shader, err := compiler.Load([]byte(source), compiler.Options{Target: target, Verify: true, Disable: []string{"fuse-mad"}})
				require.NoError(t, err)
				result, err := compiler.Run(inputs, shader)
				require.NoError(t, err)
				pixels = append(pixels, result.Pixels)
			}
			assert.Equal(t, pixels[0], pixels[1])
			assert.Contains(t, compile(t, source).Listing().Text, test.mark)
		})
	}
}

func TestVaryingsTakeASharedFactorOrDivisor(t *testing.T) {
	const source = `input in: f32x4
output out: f32x4
func main() {
%u = fdiv in.x, in.w
%v = fdiv in.y, in.w
out = %u, %v, 0.0, 1.0
}`
	assert.Equal(t, 1, strings.Count(compile(t, source).Listing().Text, "rcp"), "w cancels")
	assert.NotContains(t, compile(t, source).Listing().Text, "mul")
	assert.InDeltaSlice(t, []float32{1. / 3, -5. / 9, 0, 1}, new(run(t, source))[0][:], 1e-6)
	assert.Contains(t, compile(t, source, "scale-varyings").Listing().Text, "mul")
}

func TestWorkFillsTheWaitForATexture(t *testing.T) {
	source := fragment(`%a = fmul %x, u[0].y; %b = fmax %a, u[0].z; %c = fmul %b, %b; %d = fmin %c, %a; %t = texture image(%x, %x); %r = fmul %t, %d; out.x = %r`)
	assert.Zero(t, compile(t, source).Stats.Stalls)
	assert.Positive(t, compile(t, source, "hide-latency").Stats.Stalls)
}
