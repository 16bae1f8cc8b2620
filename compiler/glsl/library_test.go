package glsl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// TestEveryOverloadLowers calls each built-in function with unknown arguments.
func TestEveryOverloadLowers(t *testing.T) {
	desktopHeader := "#version 460 compatibility\n"
	for _, name := range []string{"GL_EXT_gpu_shader4", "GL_ARB_shader_texture_lod", "GL_AMD_texture_texture4"} {
		desktopHeader += "#extension " + name + " : require\n"
	}
	esHeader := "#version 300 es\n"
	for _, name := range []string{"GL_EXT_shader_texture_lod", "GL_EXT_shadow_samplers", "GL_OES_EGL_image_external"} {
		esHeader += "#extension " + name + " : require\n"
	}
	count := 0
	for _, w := range language().words {
		if w.overloads == nil {
			continue
		}
		for _, f := range w.overloads() {
			source, stage := desktopHeader, ir.Fragment
			if f.needs&(lodEXT|shadowEXT) != 0 || strings.Contains(f.String(), "External") {
				if source = esHeader; f.needs&(glsl130|lodEXT|shadowEXT|externalTextures) == 0 {
					continue // no version has both
				}
			}
			if f.stages() == inVertex {
				stage = ir.Vertex
			} else if f.traits&hasEffects != 0 {
				source, stage = source+"layout(local_size_x = 1) in;", ir.Compute
			}
			m, err := Compile(source+callOf(f), Options{Stage: stage})
			if assert.NoError(t, err, f.String()) {
				assert.NoError(t, ir.Verify(m), f.String())
			}
			count++
		}
	}
	assert.Greater(t, count, 1500)
}

func callOf(f *function) string {
	var declarations, args []string
	for i, p := range f.parameters {
		name, storage := fmt.Sprint("p", i), [...]string{"uniform", "", "", "shared"}[p.direction]
		if !p.typ.has(boolKind) {
			storage += " highp"
		}
		if p.typ == fourOffsets {
			name = "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))"
		} else if p.limits != nil {
			name = p.typ.name + "(1)"
		} else {
			declarations = append(declarations, fmt.Sprintf("%s %s %s;", storage, p.typ, name))
		}
		args = append(args, name)
	}
	return strings.Join(declarations, "") + "void main() {" + f.name + "(" + strings.Join(args, ",") + ");}"
}

func TestTextureArgumentsReachTheirOperands(t *testing.T) {
	floats := func(numbers ...float32) (x []ir.Value) {
		for _, n := range numbers {
			x = append(x, ir.Float(n))
		}
		return x
	}
	offset := []ir.Value{ir.Int(-1), ir.Int(2)}
	for call, want := range map[string]ir.TexArgs{
		"sampler1DShadow: textureLod(s, vec3(1, 2, 3), 4.)":                   {Coords: floats(1), Compare: ir.Float(3), Level: ir.Float(4)},
		"sampler1DArrayShadow: texture(s, vec3(1, 2, 3), 4.)":                 {Coords: floats(1), Layer: ir.Float(2), Compare: ir.Float(3), Level: ir.Float(4)},
		"sampler2D: textureProjOffset(s, vec4(2, 4, 9, 2), ivec2(-1, 2), 5.)": {Coords: floats(1, 2), Level: ir.Float(5), Offset: offset},
		"sampler2DShadow: textureProjGrad(s, vec4(2, 4, 6, 2), vec2(4, 5), vec2(6, 7))": {
			Coords: floats(1, 2), Compare: ir.Float(3), DDX: floats(4, 5), DDY: floats(6, 7),
		},
		"samplerCubeArrayShadow: texture(s, vec4(1, 2, 3, 4), 5.)":              {Coords: floats(1, 2, 3), Layer: ir.Float(4), Compare: ir.Float(5)},
		"sampler2DShadow: textureGatherOffset(s, vec2(1, 2), 3., ivec2(-1, 2))": {Coords: floats(1, 2), Compare: ir.Float(3), Offset: offset},
		"isampler2DRect: texelFetchOffset(s, ivec2(-1, 2), ivec2(-1, 2))":       {Coords: offset, Level: ir.Int(0), Offset: offset},
	} {
		sampler, expression, _ := strings.Cut(call, ": ")
		m, err := Compile("#version 450\nuniform "+sampler+" s; void main() {"+expression+";}", Options{Stage: ir.Fragment})
		require.NoError(t, err, call)
		assert.Equal(t, want, m.TexArgs(m.Main(), 0), call)
	}
}
