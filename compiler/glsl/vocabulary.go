package glsl

import (
	"strconv"
	"strings"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// The kinds of keyword. Those from constKeyword on are qualifiers.
const (
	typeKeyword = pp.KindCount + iota
	reservedKeyword
	unsupportedKeyword
	unsignedKeyword
	structKeyword
	precisionKeyword
	trueKeyword
	falseKeyword
	ifKeyword
	elseKeyword
	forKeyword
	whileKeyword
	doKeyword
	switchKeyword
	caseKeyword
	defaultKeyword
	breakKeyword
	continueKeyword
	returnKeyword
	discardKeyword

	constKeyword
	inKeyword
	outKeyword
	inoutKeyword
	attributeKeyword
	varyingKeyword
	uniformKeyword
	bufferKeyword
	sharedKeyword
	smoothKeyword
	flatKeyword
	noperspectiveKeyword
	centroidKeyword
	invariantKeyword
	preciseKeyword
	lowpKeyword
	mediumpKeyword
	highpKeyword
	readonlyKeyword
	writeonlyKeyword
	volatileKeyword
	memoryKeyword
	nonuniformKeyword
	layoutKeyword
)

// word is what the language means by a name.
type word struct {
	keyword     pp.Kind
	needs       feature // to be a keyword rather than an identifier
	typ         *dataType
	unsupported string // the feature that it belongs to
	stage       stages // where only one stage uses the name
	variables   []*predeclared
	// overloads are made at the first call, since most never are.
	overloads func() []*function
	makers    []func() []*function
}

// vocabulary is every name that the language knows. It is built once.
type vocabulary struct {
	names *pp.Names
	words []word

	extensionMacros []pp.Name
	samplers        []*dataType
	types           map[string]*dataType

	main, mainImage, length pp.Name
}

var language = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{names: pp.NewNames(), words: make([]word, 0, 1024), types: map[string]*dataType{"void": voidType}}
	v.addKeywords()
	v.addTypes()
	v.addUnsupported()
	v.addVariables()
	v.addFunctions()
	v.addTextureFunctions()
	for _, e := range extensions {
		v.extensionMacros = append(v.extensionMacros, v.names.Intern(e.name))
	}
	v.main, v.mainImage, v.length = v.names.Intern("main"), v.names.Intern("mainImage"), v.names.Intern("length")
	v.hint(inVertex, "gl_Position gl_PointSize gl_VertexID gl_VertexIndex gl_InstanceID gl_InstanceIndex gl_Vertex ftransform attribute")
	v.hint(inFragment, "gl_FragColor gl_FragData gl_FragCoord gl_FragDepth gl_FrontFacing gl_PointCoord discard dFdx dFdy fwidth")
	v.hint(inCompute, "local_size_x local_size_y local_size_z local_size_x_id gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID")
	return v
})

func (v *vocabulary) word(text string) *word {
	name := v.names.Intern(text)
	for len(v.words) <= int(name) {
		v.words = append(v.words, word{})
	}
	return &v.words[name]
}

func (v *vocabulary) hint(stage stages, names string) {
	for name := range strings.FieldsSeq(names) {
		v.word(name).stage = stage
	}
}

func (v *vocabulary) keywords(needs feature, kind pp.Kind, names string) {
	for name := range strings.FieldsSeq(names) {
		w := v.word(name)
		w.keyword, w.needs = kind, needs
	}
}

func (v *vocabulary) addKeywords() {
	for _, row := range []struct {
		names string
		kind  pp.Kind
		needs feature
	}{
		{"struct", structKeyword, always}, {"true", trueKeyword, always}, {"false", falseKeyword, always},
		{"if", ifKeyword, always}, {"else", elseKeyword, always}, {"for", forKeyword, always},
		{"while", whileKeyword, always}, {"do", doKeyword, always}, {"switch", switchKeyword, always},
		{"case", caseKeyword, glsl130}, {"default", defaultKeyword, always}, {"break", breakKeyword, always},
		{"continue", continueKeyword, always}, {"return", returnKeyword, always}, {"discard", discardKeyword, always},
		{"demote terminateInvocation", discardKeyword, otherDiscards},
		{"const", constKeyword, always}, {"in", inKeyword, always}, {"out", outKeyword, always},
		{"inout", inoutKeyword, always}, {"attribute", attributeKeyword, always}, {"varying", varyingKeyword, always},
		{"uniform", uniformKeyword, always}, {"buffer", bufferKeyword, storageBuffers}, {"shared", sharedKeyword, computeShaders},
		{"smooth", smoothKeyword, glsl130}, {"flat", flatKeyword, integers},
		{"noperspective", noperspectiveKeyword, desktop130 | gpuShader4 | linearVaryings}, {"centroid", centroidKeyword, glsl120 | gpuShader4},
		{"invariant", invariantKeyword, glsl120 | precisions}, {"precise", preciseKeyword, gpuShader5},
		{"precision", precisionKeyword, precisions}, {"lowp", lowpKeyword, precisions},
		{"mediump", mediumpKeyword, precisions}, {"highp", highpKeyword, precisions},
		{"readonly", readonlyKeyword, images | storageBuffers}, {"writeonly", writeonlyKeyword, images | storageBuffers},
		{"volatile", volatileKeyword, images | storageBuffers}, {"nonuniformEXT", nonuniformKeyword, nonuniform},
		{"coherent restrict", memoryKeyword, images | storageBuffers}, {"layout", layoutKeyword, layouts},
		{"unsigned", unsignedKeyword, always},
		{`asm class union enum typedef template this goto inline noinline public static extern external interface
			long short half fixed input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast namespace using`,
			reservedKeyword, always},
		{"common partition active filter superp", reservedKeyword, glsl130},
	} {
		v.keywords(row.needs, row.kind, row.names)
	}
}

func (v *vocabulary) addType(name string, t *dataType, needs feature) {
	v.keywords(needs, typeKeyword, name)
	v.word(name).typ, v.types[name] = t, t
}

// samplerShapes are the endings of the sampler types' names.
var samplerShapes = []struct {
	name          string
	dim           ir.Dim
	array         bool
	needs, shadow feature
}{
	{"1D", ir.Dim1D, false, desktop, desktop},
	{"2D", ir.Dim2D, false, always, shadowTextures},
	{"3D", ir.Dim3D, false, textures3D, 0},
	{"Cube", ir.DimCube, false, always, integers},
	{"2DRect", ir.DimRect, false, rectangles, rectangles},
	{"1DArray", ir.Dim1D, true, desktop130 | arrayTexturesEXT, desktop130 | arrayTexturesEXT},
	{"2DArray", ir.Dim2D, true, arrayTextures, arrayTextures},
	{"CubeArray", ir.DimCube, true, cubeArrays, cubeArrays},
}

func (v *vocabulary) addTypes() {
	v.addType("void", voidType, always)
	for size := 1; size <= 4; size++ {
		for kind, needs := range []feature{always, always, integers, always} {
			t := vectorOf(typeKind(kind), size)
			v.addType(t.name, t, needs)
			if t.isNumeric() {
				t.precisionWord = v.names.Intern([...]string{"", "int", "int", "float"}[kind])
			}
		}
	}
	for columns := 2; columns <= 4; columns++ {
		for rows := 2; rows <= 4; rows++ {
			matrixOf(columns, rows).precisionWord = floatType.precisionWord
			v.addType("mat"+strconv.Itoa(columns)+"x"+strconv.Itoa(rows), matrixOf(columns, rows), glsl120)
		}
		v.addType("mat"+strconv.Itoa(columns), matrixOf(columns, columns), always)
	}

	opaque := func(name string, info samplerInfo, needs feature) {
		t := &dataType{kind: samplerKind, name: name, sampler: info, scalars: 2, leaves: 1, contains: 1 << samplerKind}
		if info.part != combined {
			// Outside Vulkan these are ordinary names, so the parser decides by what follows.
			v.word(name).typ = t
			return
		}
		t.precisionWord = v.names.Intern(name)
		v.addType(name, t, needs)
		v.samplers = append(v.samplers, t)
	}
	for _, shape := range samplerShapes {
		for i, prefix := range []string{"i", "u", ""} {
			info, needs := samplerInfo{dim: shape.dim, array: shape.array, result: intKind + typeKind(i)}, shape.needs
			switch {
			case prefix == "" || needs == cubeArrays:
			case shape.dim == ir.Dim1D || shape.dim == ir.DimRect:
				needs = desktop130 | gpuShader4
			default:
				needs = integers
			}
			opaque(prefix+"sampler"+shape.name, info, needs)
			info.part = textureOnly
			opaque(prefix+"texture"+shape.name, info, 0)
		}
		if shape.shadow != 0 {
			opaque("sampler"+shape.name+"Shadow", samplerInfo{dim: shape.dim, array: shape.array, shadow: true, result: floatKind}, shape.shadow)
		}
	}
	opaque("samplerExternalOES", samplerInfo{dim: ir.Dim2D, result: floatKind}, externalTextures)
	opaque("sampler", samplerInfo{part: stateOnly}, 0)
	opaque("samplerShadow", samplerInfo{part: stateOnly, shadow: true}, 0)
}

func (v *vocabulary) addUnsupported() {
	// A word that needs nothing here is refused only where the shader has not declared it.
	refuse := func(what string, needs feature, prefixes []string, names string) {
		for name := range strings.FieldsSeq(names) {
			for _, prefix := range prefixes {
				w := v.word(prefix + name)
				w.unsupported, w.keyword, w.needs = what, unsupportedKeyword, needs
			}
		}
	}
	plain, typed := []string{""}, []string{"", "i", "u"}
	refuse("64-bit types", always, plain, "double dvec2 dvec3 dvec4")
	refuse("64-bit types", glsl400|sizedTypes, []string{"dmat"}, "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4")
	refuse("64-bit types", sizedTypes, plain, "int64_t uint64_t float64_t i64vec2 i64vec3 i64vec4 u64vec2 u64vec3 u64vec4")
	refuse("8- and 16-bit types", sizedTypes, plain, `float16_t f16vec2 f16vec3 f16vec4 f16mat2 f16mat3 f16mat4 int16_t uint16_t int8_t uint8_t
		i16vec2 i16vec3 i16vec4 u16vec2 u16vec3 u16vec4 i8vec2 i8vec3 i8vec4 u8vec2 u8vec3 u8vec4`)
	refuse("storage images", images, typed, `image1D image2D image3D imageCube image2DRect image1DArray image2DArray
		imageCubeArray imageBuffer image2DMS image2DMSArray`)
	refuse("storage images", 0, plain, "imageLoad imageStore imageSize")
	refuse("atomic counters", images, plain, "atomic_uint")
	refuse("multisampled textures", vulkan, typed, "sampler2DMS sampler2DMSArray texture2DMS texture2DMSArray")
	refuse("buffer textures", vulkan|gpuShader4, typed, "samplerBuffer")
	refuse("buffer textures", 0, typed, "textureBuffer")
	refuse("subpass inputs", 0, typed, "subpassInput subpassInputMS")
	refuse("subroutines", glsl400, plain, "subroutine")
	refuse("geometry shaders", 0, plain, "EmitVertex EndPrimitive EmitStreamVertex gl_PrimitiveIDIn")
	refuse("geometry and tessellation shaders", 0, plain, "gl_in gl_InvocationID")
	refuse("tessellation shaders", 0, plain, "patch gl_out gl_TessCoord gl_TessLevelInner gl_TessLevelOuter gl_PatchVerticesIn")
	refuse("per-sample inputs and outputs", 0, plain, "sample gl_SampleID gl_SamplePosition gl_SampleMask gl_SampleMaskIn gl_NumSamples")
	refuse("interpolation functions", 0, plain, "interpolateAtCentroid interpolateAtSample interpolateAtOffset")
	refuse("level-of-detail queries", 0, plain, "textureQueryLod textureQueryLOD")
	refuse("layered and multi-view rendering", 0, plain, "gl_Layer gl_ViewportIndex gl_ViewIndex gl_ViewID_OVR")
	refuse("primitive numbers", 0, plain, "gl_PrimitiveID")
	refuse("cull distances", 0, plain, "gl_CullDistance")
	refuse("helper invocation queries", 0, plain, "gl_HelperInvocation helperInvocationEXT")
	refuse("subgroup operations", 0, plain, "gl_NumSubgroups anyInvocation allInvocations allInvocationsEqual")
	refuse("debug prints", 0, plain, "debugPrintfEXT")
}

// unsupportedFamilies are names that go on with a capital, and that the shader has not declared.
var unsupportedFamilies = []struct{ what, prefix string }{
	{"subgroup operations", "subgroup"}, {"subgroup operations", "gl_Subgroup"}, {"storage images", "imageAtomic"}, {"atomic counters", "atomicCounter"},
}
