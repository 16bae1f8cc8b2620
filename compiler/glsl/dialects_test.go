package glsl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

func TestShadertoyHabits(t *testing.T) {
	const body = "o = vec4(p, iTime, 1);"
	for name, source := range map[string]string{
		"a macro":           "#define mainImage(o, p) " + body,
		"main in a comment": "#version 300 es\n// main image\nvoid mainImage(out vec4 o, vec2 p) {" + body + "};",
		"a main of its own": "void mainImage(out vec4 o, vec2 p) {" + body + "} void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
		"WebGL 1":           "void mainImage(out vec4 o, vec2 p) { o = vec4(p, iGlobalTime, texture2D(iChannel0, p).a); }",
	} {
		colors := draw(t, source, render.Inputs{Uniforms: map[string]render.Numbers{"iTime": render.Floats(3), "iGlobalTime": render.Floats(3)}})
		assert.Equal(t, [4]float32{1.5, 0.5, 3, 1}, colors[1], name)
	}
	list := diagnose(t, "// no void main() here\nvoid mainImage(out vec4 o, vec2 p) { o.x = iTime + typo; }", ir.StageUnknown)
	require.Len(t, list, 1)
	assert.Contains(t, list[0].Message, `"typo" is not declared`)
	assert.Contains(t, diagnose(t, "#define mainImage(a)", ir.StageUnknown)[0].Message, "mainImage")
}

func TestPragmaStage(t *testing.T) {
	const source = `#version 450
		const float common_ = 0.5;
		#pragma stage vertex
		layout(location = 0) out vec2 uv;
		void main() { gl_Position = vec4(uv = vec2(common_), 0, 1); }
		#pragma stage fragment
		layout(location = 0) in vec2 uv;
		layout(location = 0) out vec4 color;
		void main() { color = uv.xyxy * common_; }`
	for stage, output := range map[ir.Stage]string{ir.Vertex: "uv", ir.Fragment: "color"} {
		m, err := glsl.Compile(source, glsl.Options{Stage: stage})
		require.NoError(t, err)
		assert.Equal(t, output, m.Outputs[0].Name)
	}
	assert.Contains(t, diagnose(t, source, ir.StageUnknown)[0].Message, "choose vertex or fragment")
}

func TestNoTwoBuffersShareABinding(t *testing.T) {
	for layouts, want := range map[[3]string][]int{
		{"binding = 0", "set = 1, binding = 0", "set = 2, binding = 3"}: {0, 100, 203},
		{"binding = 100", "set = 1, binding = 0", "std430"}:             {100, 1000, 1001},
		{"std430", "std430", "std430"}:                                  {0, 1, 2},
	} {
		m := compile(t, "#version 450\nlayout("+layouts[0]+") buffer A { int a; }; layout("+layouts[1]+") buffer B { int b; }; layout("+
			layouts[2]+") buffer C { int c; }; void main() { gl_Position.x = a + b + c; }")
		assert.Equal(t, want, []int{m.Buffers[0].Binding, m.Buffers[1].Binding, m.Buffers[2].Binding})
	}
}

func TestScalarLayoutAndArraysOfBlocks(t *testing.T) {
	const source = `#version 450
		#extension GL_EXT_scalar_block_layout : require
		layout(scalar) uniform B { vec3 a; vec3 b; float c[2]; mat3 m; int last; } blocks[2];
		uniform int one = 1;
		out vec4 color;
		void main() { color = vec4(blocks[one].b.y, blocks[one - 1].c[one], blocks[one].m[one].z, blocks[one].last); }`
	assert.Equal(t, map[string]int{"B[0].a": 0, "B[0].b": 12, "B[0].c": 24, "B[0].m": 32, "B[0].last": 68}, offsets(compile(t, source).Buffers[1]))
	colors := draw(t, source, render.Inputs{Uniforms: map[string]render.Numbers{
		"B[1].b": render.Floats(1, 2, 3), "B[0].c": render.Floats(4, 5), "B[1].m": render.Floats(0, 0, 0, 0, 0, 6), "B[1].last": render.Floats(7),
	}})
	assert.Equal(t, [4]float32{2, 5, 6, 7}, colors[0])
}

func TestSecondSourceIsTargetOne(t *testing.T) {
	m := compile(t, `#version 330
		layout(location = 0, index = 1) out vec4 weight; layout(location = 0) out vec4 color;
		void main() { weight = color = gl_FragCoord; }`)
	assert.Equal(t, []int{1, 0}, []int{m.Outputs[0].Location, m.Outputs[1].Location})
}

func TestDrawParametersAreUniforms(t *testing.T) {
	m := compile(t, "#version 460\nvoid main() { gl_Position = vec4(gl_DrawID); }")
	assert.Equal(t, map[string]int{"gl_DrawID": 0}, offsets(m.Buffers[0]))
}

func TestFetchesNeedNoSampler(t *testing.T) {
	colors := draw(t, `#version 450
		#extension GL_EXT_samplerless_texture_functions : require
		uniform texture2D image; out vec4 color;
		void main() { color = vec4(textureSize(image, 0), texelFetch(image, ivec2(7, 0), 0).rg); }`, render.Inputs{})
	assert.InDeltaSlice(t, []float32{8, 8, 7.5 / 8, 0.5 / 8}, colors[0][:], 0.07)
}

func TestEachSamplerOfATextureHasItsOwnEntry(t *testing.T) {
	m := compile(t, `#version 450
		uniform texture2D image; uniform sampler sharp, soft[2]; in vec2 uv; out vec4 color;
		#define read(s) texture(sampler2D(image, s), uv)
		vec4 through(sampler s) { return read(s); }
		void main() { color = read(sharp) + read(soft[0]) + read(soft[1]) + read(sharp) + through(soft[1]); }`)
	var entries []uint32
	for _, in := range instructions(m, ir.OpTexture) {
		entries = append(entries, in.Imm)
	}
	assert.Equal(t, []uint32{0, 1, 2, 0, 2}, entries)
}

func TestAWorkgroupOfOneByDefault(t *testing.T) {
	assert.Equal(t, [3]int{1, 1, 1}, compile(t, "#version 450\nbuffer B { uint x; }; void main() { x = gl_WorkGroupID.x; }").LocalSize)
}
