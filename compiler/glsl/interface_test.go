package glsl_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func offsets(buffer ir.Buffer) map[string]int {
	byName := map[string]int{}
	for _, m := range buffer.Members {
		byName[m.Name] = m.Offset
	}
	return byName
}

// instructions returns those of one operation, in all functions.
func instructions(m *ir.Module, op ir.Op) (found []ir.Instr) {
	for _, f := range m.Funcs {
		for _, in := range f.Code {
			if in.Op == op {
				found = append(found, in)
			}
		}
	}
	return found
}

func TestOnlyWhatIsUsedIsDeclared(t *testing.T) {
	m := compile(t, `
		uniform vec3 a, b, unused;
		uniform float c;
		uniform sampler2D idle, image;
		varying vec2 ignored;
		vec3 dead() { return unused + texture2D(idle, ignored).xyz; }
		void main() { gl_FragData[2].xz = (a + b * c + gl_LightSource[1].diffuse.xyz).xy + texture2D(image, gl_TexCoord[3].xy).x; }`)
	assert.Len(t, m.Funcs, 1)
	assert.Empty(t, m.Locals)
	assert.Equal(t, []ir.Texture{{Name: "image", Dim: ir.Dim2D, Type: ir.F32}}, m.Textures)
	assert.Equal(t, []ir.Slot{{Name: "gl_TexCoord[3]", Type: ir.F32, Width: 4, Location: -1}}, m.Inputs)
	assert.Equal(t, []ir.Slot{{Name: "gl_FragData[2]", Type: ir.F32, Width: 4, Location: 2, Role: ir.Color}}, m.Outputs)
	assert.Len(t, instructions(m, ir.OpOutput), 2)
	assert.Len(t, m.Buffers[0].Members, 3+8)
	assert.Subset(t, offsets(m.Buffers[0]), map[string]int{"a": 0, "b": 16, "c": 28, "gl_LightSource[1].diffuse": 48})
}

// The block and its std140 offsets are the example of GL_ARB_uniform_buffer_object.
func TestBlockLayouts(t *testing.T) {
	const members = `{ float a; vec2 b; vec3 c; F f; float g; float h[2]; mat2x3 i; O o[2]; };`
	shader := func(block string) *ir.Module {
		return compile(t, `#version 430
			struct F { int d; bvec2 e; };
			struct O { uvec3 j; vec2 k; float l[2]; vec2 m; mat3 n[2]; };
			`+block+members+` void main() { gl_Position = vec4(a); }`)
	}
	assert.Subset(t, offsets(shader("layout(std140) uniform B").Buffers[0]), map[string]int{
		"a": 0, "b": 8, "c": 16, "f.d": 32, "f.e": 40, "g": 48, "h": 64, "i": 96,
		"o[0].j": 128, "o[0].k": 144, "o[0].l": 160, "o[0].m": 192, "o[0].n": 208, "o[1].j": 304, "o[1].n": 384,
	})
	storage := shader("layout(std430) buffer B").Buffers[0]
	assert.True(t, storage.ReadOnly)
	assert.Subset(t, offsets(storage), map[string]int{"h": 52, "i": 64, "o[0].j": 96, "o[0].l": 120, "o[0].m": 128, "o[0].n": 144, "o[1].j": 240})
}

func TestVulkanStyle(t *testing.T) {
	m := compile(t, `#version 450
		layout(set = 0, binding = 1) uniform texture2D albedo;
		layout(set = 0, binding = 2) uniform sampler linear;
		layout(set = 1, binding = 3) uniform Scene { mat4 view; } scene[2];
		layout(push_constant) uniform Push { layout(offset = 16) float weights[3]; } push;
		layout(constant_id = 0) const int TAPS = 3;
		layout(location = 1) in Varyings { vec2 uv; layout(location = 5) flat int layer; } given;
		layout(location = 0) out vec4 color;
		vec4 read(texture2D t, sampler s) { return texture(sampler2D(t, s), given.uv); }
		void main() {
			color = scene[1].view[0] * textureSize(albedo, 0).x;
			[[unroll]] for (int i = 0; i < TAPS; i++) color += read(albedo, linear) * push.weights[i + given.layer];
		}`)
	assert.Equal(t, ir.Fragment, m.Stage)
	assert.Equal(t, []ir.Texture{{Name: "albedo", Dim: ir.Dim2D, Type: ir.F32, Binding: 1}}, m.Textures)
	assert.Equal(t, []ir.Slot{
		{Name: "Varyings.layer", Type: ir.I32, Width: 1, Location: 5, Interp: ir.Flat},
		{Name: "Varyings.uv", Type: ir.F32, Width: 2, Location: 1},
	}, m.Inputs)
	assert.Equal(t, 104, m.Buffers[0].Binding)
	assert.Equal(t, []ir.Member{{Name: "Push.weights", Type: ir.F32, Offset: 16, Rows: 1, Columns: 1, Len: 3, ArrayStride: 4}}, m.Buffers[1].Members)
}

func TestFunctionsAreSpecialisedBySampler(t *testing.T) {
	m := compile(t, `#version 400
		uniform sampler2D one, many[3];
		uniform int i;
		out vec4 color;
		vec4 read(sampler2D s) { return texture(s, vec2(0.5)); }
		void main() { color = read(one) + read(many[2]) + read(one) + read(many[i]); }`)
	reads := instructions(m, ir.OpTexture)
	require.Len(t, reads, 3)
	assert.Equal(t, []uint32{0, 3, 1}, []uint32{reads[0].Imm, reads[1].Imm, reads[2].Imm})
	assert.True(t, reads[2].TexForm().HasIndex)
	assert.Equal(t, 3, m.Textures[1].Count)
}

func TestFlagsAndLines(t *testing.T) {
	m := compile(t, `#version 300 es
		in mediump float m;
		in float h;
		invariant gl_Position;
		void main() {
			float a = m * 2.0;
			float b = m + h;
			gl_Position.x = a - b;
		}`)
	assert.Equal(t, ir.Relaxed, instructions(m, ir.OpFMul)[0].Flags)
	assert.Zero(t, instructions(m, ir.OpFAdd)[0].Flags)
	assert.Zero(t, instructions(m, ir.OpFSub)[0].Flags)
	output := instructions(m, ir.OpOutput)[0]
	assert.Equal(t, ir.Precise, output.Flags)
	assert.Equal(t, []int32{6, 7, 8}, []int32{instructions(m, ir.OpFMul)[0].Line, instructions(m, ir.OpFAdd)[0].Line, output.Line})
}

func TestMatrixProductsAreRegroupedUnlessPrecise(t *testing.T) {
	const source = "uniform mat4 a, b, c; in vec4 v; void main() { gl_Position = a * b * c * v; }"
	assert.Len(t, instructions(compile(t, "#version 400\n"+source), ir.OpFMul), 3*16)
	assert.Len(t, instructions(compile(t, "#version 400\nprecise gl_Position;"+source), ir.OpFMul), 2*64+16)
}

func TestStageIsRecognised(t *testing.T) {
	for _, f := range corpus(t, "glsl") {
		m, err := glsl.Compile(f.text, glsl.Options{})
		if err == nil {
			assert.Equal(t, f.stage, m.Stage, f.path)
			continue
		}
		assert.ErrorContains(t, err, "cannot tell which stage", f.path)
		if m, err = glsl.Compile(f.text, glsl.Options{Stage: f.stage}); assert.NoError(t, err) {
			assert.Empty(t, m.Outputs, "only a shader that writes nothing gives no sign: %s", f.path)
		}
	}
}

func TestDialectsWithoutVersion(t *testing.T) {
	webGL := compile(t, "precision mediump float; varying float x; void main() { gl_FragColor = vec4(fwidth(x)); }")
	assert.Equal(t, ir.Relaxed, instructions(webGL, ir.OpDDX)[0].Flags)
	assert.Equal(t, ir.Vertex, compile(t, "// no precision here\nvoid main() { gl_Position = ftransform(); }").Stage)
	assert.Equal(t, ir.Compute, compile(t, "#version 310 es\nlayout(local_size_y = 4) in; void main() {}").Stage)
	assert.Contains(t, diagnose(t, "void main() {}", ir.StageUnknown)[0].Message, "choose vertex, fragment or compute")

	_, err := glsl.Compile("out uint x; void main() { x = 1u; }", glsl.Options{DefaultVersion: 130})
	assert.NoError(t, err)
}

func TestFileWithBothStages(t *testing.T) {
	const source = `
		#if defined(VERTEX)
		attribute vec4 corner;
		void main() { gl_Position = corner; }
		#elif defined(FRAGMENT)
		#ifdef GL_ES
		precision mediump float;
		#endif
		void main() { gl_FragColor = vec4(1.0); }
		#else
		#error no stage
		#endif`
	for _, stage := range []ir.Stage{ir.Vertex, ir.Fragment} {
		for _, o := range []glsl.Options{{Stage: stage}, {Defines: map[string]string{strings.ToUpper(stage.String()): ""}}} {
			m, err := glsl.Compile(source, o)
			require.NoError(t, err)
			assert.Equal(t, stage, m.Stage)
			assert.Len(t, m.Outputs, 1)
		}
	}
	assert.Contains(t, diagnose(t, source, ir.StageUnknown)[0].Message, "two stages; choose vertex or fragment")
}

func TestExtensionMacrosFollowTheTarget(t *testing.T) {
	const source = "#version 130\n#if !defined GL_ARB_texture_gather || !GL_EXT_gpu_shader4\n#error none\n#endif\nvoid main() {}"
	_, err := glsl.Compile(source, glsl.Options{Stage: ir.Vertex, Extensions: []string{"GL_ARB_texture_gather"}})
	assert.NoError(t, err)
	assert.Equal(t, "#error none", diagnose(t, source, ir.Vertex)[0].Message)
}

// TestSavedFormsAgree also compiles from many goroutines at once.
func TestSavedFormsAgree(t *testing.T) {
	variants := map[string]func(string) string{
		"CRLF":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"BOM":         func(s string) string { return "\uFEFF" + s },
		"tabs":        func(s string) string { return strings.ReplaceAll(s, " ", "\t") },
		"blank lines": func(s string) string { return "\n\n" + strings.ReplaceAll(s, ";\n", ";\n\n") },
		"no last end": func(s string) string { return strings.TrimRight(s, "\n") },
		"comments": func(s string) string {
			return "/* 日本語 */ // é\n" + strings.ReplaceAll(s, ";\n", "; // naïve \xff\n")
		},
	}
	var group sync.WaitGroup
	for _, f := range append(readFiles(t, "testdata/run/*"), readFiles(t, "../../testdata/probes/7*.frag")...) {
		source := strings.ReplaceAll(f.text, "__LINE__", "1")
		want := ir.Print(compile(t, source))
		for name, variant := range variants {
			group.Go(func() {
				if m, err := glsl.Compile(variant(source), glsl.Options{}); assert.NoError(t, err, name) {
					assert.Equal(t, want, ir.Print(m), name)
				}
			})
		}
	}
	group.Wait()
}
