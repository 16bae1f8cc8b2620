package glsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func diagnose(t *testing.T, source string, stage ir.Stage) diag.List {
	t.Helper()
	m, err := glsl.Compile(source, glsl.Options{Stage: stage})
	require.Nil(t, m, "compiled:\n%.300s", source)
	var list diag.List
	require.ErrorAs(t, err, &list)
	return list
}

// TestErrors compiles files in which "//! text" marks each line with an error,
// and part of its message. One run must report them all, and no others.
func TestErrors(t *testing.T) {
	for _, f := range readFiles(t, "testdata/errors/*") {
		t.Run(f.path, func(t *testing.T) {
			got := map[int]string{}
			for _, d := range diagnose(t, f.text, f.stage) {
				got[d.Line] += d.Message
			}
			for i, line := range strings.Split(f.text, "\n") {
				if _, want, marked := strings.Cut(line, "//! "); marked {
					assert.Contains(t, got[i+1], want, "line %d", i+1)
				} else {
					assert.Empty(t, got[i+1], "line %d", i+1)
				}
			}
		})
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	list := diagnose(t, "\uFEFF#version 330\r\n#define M(x) x\r\nvoid main() {\r\n/* é */\tfloat a = M(b);\r\n}", ir.Fragment)
	assert.Equal(t, diag.List{{Line: 4, Column: 21, Message: `"b" is not declared`}}, list)
}

func TestRefusalsNameTheFeature(t *testing.T) {
	for text, feature := range map[string]string{
		"uniform image2D picture;":                            "storage images",
		"layout(rgba8) uniform image2D picture;":              "storage images",
		"layout(input_attachment_index = 0) uniform float x;": "subpass inputs",
		"uniform subpassInput previous;":                      "subpass inputs",
		"uniform sampler2DMS samples;":                        "multisampled textures",
		"uniform samplerBuffer texels;":                       "buffer textures",
		"uniform atomic_uint counter;":                        "atomic counters",
		"layout(triangle_strip, max_vertices = 3) out;":       "geometry shaders",
		"void f() { EmitVertex(); }":                          "geometry shaders",
		"layout(vertices = 3) out;":                           "tessellation shaders",
		"patch in vec4 p;":                                    "tessellation shaders",
		"dvec2 wide;":                                         "64-bit types",
		"float x = float(1.0lf);":                             "64-bit types",
		"int f() { return gl_SampleID; }":                     "per-sample inputs",
		"float x = float(1.0hf);":                             "16-bit types",
		"float x = subgroupAdd(1.0);":                         "subgroup operations",
		"#extension GL_EXT_ray_query : require":               "GL_EXT_ray_query",
		"#include \"common.glsl\"":                            "#include",
		"buffer B { int x; } b[2]; int i; int y = b[i].x;":    "array of storage blocks",
	} {
		list := diagnose(t, "#version 450\n"+text+"\nvoid main() {}", ir.Fragment)
		require.Len(t, list, 1, text)
		assert.Equal(t, 2, list[0].Line, text)
		assert.Contains(t, list[0].Message, feature)
		assert.Contains(t, list[0].Message, "not supported")
	}
	for text, language := range map[string]string{
		"\n@fragment fn main() -> @location(0) vec4f { return vec4f(1); }": "WGSL text",
		"\nfloat4 main(float2 uv : TEXCOORD) : SV_Target { return 1; }":    "HLSL text",
	} {
		list := diagnose(t, text, ir.StageUnknown)
		assert.Equal(t, 2, list[0].Line)
		assert.Contains(t, list[0].Message, language)
	}
}

func TestVersions(t *testing.T) {
	for text, message := range map[string]string{
		"#version 200":               "there is no GLSL version 200",
		"#version 300":               `"#version 300 es"`,
		"#version 330 es":            `no profile "es"`,
		"#version":                   "needs a number",
		"int x;\n#version 330":       "must come first",
		"#version 330":               "no main function",
		"#version 330\n/* open":      "never ends",
		"#version 330\nvoid main(){": "the shader ends here",
	} {
		assert.Contains(t, diagnose(t, text, ir.Vertex)[0].Message, message, text)
	}
}
