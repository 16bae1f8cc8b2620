package glsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// feature is a set of parts of the language. A shader has those of its version
// and extensions; a word or a rule needs any one of its own.
type feature uint64

const (
	always feature = 1 << iota
	desktop
	glsl120
	desktop120
	glsl130
	desktop130
	glsl400
	glsl420
	conversions
	unsignedConversion
	precisions
	integers
	uniformBlocks
	stageBlocks
	layouts
	locations
	varyingLocations
	bindings
	freeQualifiers
	nestedArrays
	inverses
	determinants
	bitCasts
	bitFields
	gpuShader4
	gpuShader5
	packing2x16
	packingUnorm
	packing4x8
	integerMix
	derivatives
	derivativeControl
	computeShaders
	storageBuffers
	images
	instancing
	instancingARB
	vulkan
	textures3D
	shadowTextures
	rectangles
	arrayTextures
	arrayTexturesEXT
	cubeArrays
	externalTextures
	gathers
	gathersAMD
	levelQueries
	lodARB
	lodEXT
	shadowEXT
	depthEXT
	sizedTypes
	scalarLayout
	drawParameters
	otherDiscards
	nonuniform
	linearVaryings
	variableGlobals

	// These also depend on the profile, the stage or the dialect.
	compatibility // fixed-function state
	deprecated    // attribute, varying, gl_FragColor, texture2D
	deprecatedLod
	deprecatedDesktop
	shadertoy
)

// introductions gives the first desktop and ES version of each feature; 0 is never.
var introductions = []struct {
	features    feature
	desktop, es int
}{
	{always, 110, 100},
	{desktop | rectangles, 110, 0},
	{derivatives | textures3D | shadowTextures, 110, 300},
	{glsl120, 120, 300},
	{desktop120 | conversions, 120, 0},
	{precisions, 130, 100},
	{glsl130 | integers | arrayTextures, 130, 300},
	{desktop130, 130, 0},
	{uniformBlocks | layouts | inverses | instancing, 140, 300},
	{vulkan, 140, 310},
	{determinants, 150, 300},
	{stageBlocks, 150, 320},
	{locations | bitCasts, 330, 300},
	{glsl400 | unsignedConversion, 400, 0},
	{packingUnorm, 400, 300},
	{bitFields | packing4x8 | gathers, 400, 310},
	{gpuShader5 | cubeArrays, 400, 320},
	{varyingLocations, 410, 310},
	{glsl420, 420, 0},
	{packing2x16, 420, 300},
	{bindings | freeQualifiers | images, 420, 310},
	{nestedArrays | computeShaders | storageBuffers, 430, 310},
	{levelQueries, 430, 0},
	{integerMix, 450, 310},
	{derivativeControl, 450, 0},
	{drawParameters, 460, 0},
}

// extension is one that shaders may enable.
type extension struct {
	name     string
	features feature
	in       audience
}

// audience says which shaders see an extension's macro.
type audience uint8

const (
	onDesktop audience = 1 << iota
	onES
	perTarget // only where Options.Extensions names it
	noMacro   // accepted, though some of what it brings may be refused by name
)

var extensions = []extension{
	{"GL_AMD_gpu_shader_half_float", sizedTypes, noMacro},
	{"GL_AMD_texture_texture4", gathersAMD, onDesktop | perTarget},
	{"GL_ARB_arrays_of_arrays", nestedArrays, onDesktop},
	{"GL_ARB_compatibility", compatibility, noMacro},
	{"GL_ARB_compute_shader", computeShaders, onDesktop | perTarget},
	{"GL_ARB_conservative_depth", layouts, onDesktop},
	{"GL_ARB_derivative_control", derivativeControl, onDesktop},
	{"GL_ARB_draw_buffers", 0, onDesktop},
	{"GL_ARB_draw_instanced", instancing | instancingARB, onDesktop},
	{"GL_ARB_enhanced_layouts", 0, onDesktop},
	{"GL_ARB_explicit_attrib_location", layouts | locations, onDesktop},
	{"GL_ARB_explicit_uniform_location", layouts | locations, onDesktop},
	{"GL_ARB_fragment_coord_conventions", layouts, onDesktop},
	{"GL_ARB_gpu_shader5", gpuShader5 | unsignedConversion | bitCasts | bitFields | gathers | packingUnorm | packing4x8, onDesktop | perTarget},
	{"GL_ARB_gpu_shader_fp64", sizedTypes, noMacro},
	{"GL_ARB_gpu_shader_int64", sizedTypes, noMacro},
	{"GL_ARB_sample_shading", 0, noMacro},
	{"GL_ARB_separate_shader_objects", layouts | locations | varyingLocations, onDesktop},
	{"GL_ARB_shader_atomic_counters", layouts | bindings | images, noMacro},
	{"GL_ARB_shader_bit_encoding", bitCasts, onDesktop},
	{"GL_ARB_shader_draw_parameters", drawParameters, onDesktop},
	{"GL_ARB_shader_image_load_store", layouts | images, noMacro},
	{"GL_ARB_shader_precision", 0, onDesktop},
	{"GL_ARB_shader_storage_buffer_object", layouts | bindings | storageBuffers, onDesktop | perTarget},
	{"GL_ARB_shader_texture_lod", lodARB, onDesktop},
	{"GL_ARB_shading_language_420pack", layouts | glsl420 | bindings | freeQualifiers, onDesktop},
	{"GL_ARB_shading_language_packing", packing2x16 | packingUnorm | packing4x8, onDesktop},
	{"GL_ARB_texture_cube_map_array", cubeArrays, onDesktop | perTarget},
	{"GL_ARB_texture_gather", gathers, onDesktop | perTarget},
	{"GL_ARB_texture_multisample", 0, noMacro},
	{"GL_ARB_texture_query_levels", levelQueries, onDesktop},
	{"GL_ARB_texture_query_lod", 0, noMacro},
	{"GL_ARB_texture_rectangle", 0, onDesktop},
	{"GL_ARB_uniform_buffer_object", layouts | uniformBlocks, onDesktop},
	{"GL_EXT_conservative_depth", depthEXT, onES},
	{"GL_EXT_control_flow_attributes", 0, noMacro},
	{"GL_EXT_debug_printf", 0, noMacro},
	{"GL_EXT_demote_to_helper_invocation", otherDiscards, noMacro},
	{"GL_EXT_draw_buffers", 0, onES},
	{"GL_EXT_frag_depth", depthEXT, onES},
	{"GL_EXT_gpu_shader4", gpuShader4 | integers | instancing | arrayTextures | arrayTexturesEXT, onDesktop},
	{"GL_EXT_gpu_shader5", gpuShader5, onES | perTarget},
	{"GL_EXT_multiview", 0, noMacro},
	{"GL_EXT_nonuniform_qualifier", nonuniform, noMacro},
	{"GL_EXT_samplerless_texture_functions", 0, noMacro},
	{"GL_EXT_scalar_block_layout", scalarLayout, noMacro},
	{"GL_EXT_separate_shader_objects", locations | varyingLocations, onES},
	{"GL_EXT_shader_16bit_storage", sizedTypes, noMacro},
	{"GL_EXT_shader_8bit_storage", sizedTypes, noMacro},
	{"GL_EXT_shader_explicit_arithmetic_types", sizedTypes, noMacro},
	{"GL_EXT_shader_explicit_arithmetic_types_float16", sizedTypes, noMacro},
	{"GL_EXT_shader_explicit_arithmetic_types_int16", sizedTypes, noMacro},
	{"GL_EXT_shader_explicit_arithmetic_types_int64", sizedTypes, noMacro},
	{"GL_EXT_shader_explicit_arithmetic_types_int8", sizedTypes, noMacro},
	{"GL_EXT_shader_implicit_conversions", conversions | unsignedConversion, onES},
	{"GL_EXT_shader_integer_mix", integerMix, onDesktop | onES},
	{"GL_EXT_shader_io_blocks", stageBlocks, onES},
	{"GL_EXT_shader_non_constant_global_initializers", variableGlobals, onES},
	{"GL_EXT_shader_texture_lod", lodEXT, onES},
	{"GL_EXT_shadow_samplers", shadowTextures | shadowEXT, onES},
	{"GL_EXT_terminate_invocation", otherDiscards, noMacro},
	{"GL_EXT_texture_array", arrayTextures | arrayTexturesEXT, onDesktop},
	{"GL_EXT_texture_cube_map_array", cubeArrays, onES | perTarget},
	{"GL_GOOGLE_cpp_style_line_directive", 0, noMacro},
	{"GL_GOOGLE_include_directive", 0, noMacro},
	{"GL_KHR_shader_subgroup_basic", 0, noMacro},
	{"GL_KHR_vulkan_glsl", 0, noMacro},
	{"GL_NV_shader_noperspective_interpolation", linearVaryings, onES},
	{"GL_OES_EGL_image_external", externalTextures, onES},
	{"GL_OES_EGL_image_external_essl3", externalTextures, onES},
	{"GL_OES_gpu_shader5", gpuShader5, onES | perTarget},
	{"GL_OES_sample_variables", 0, noMacro},
	{"GL_OES_shader_io_blocks", stageBlocks, onES},
	{"GL_OES_standard_derivatives", derivatives, onES},
	{"GL_OES_texture_3D", textures3D, onES},
	{"GL_OES_texture_cube_map_array", cubeArrays, onES | perTarget},
}

// dialect is the variety of GLSL that a text is read as.
type dialect struct {
	version       int
	es            bool
	compatibility bool
	assumed       bool // the text has no #version
	web           bool // WebGL: variables start at zero
	shadertoy     bool
}

func (d dialect) String() string {
	name := "GLSL "
	if d.es {
		name = "GLSL ES "
	}
	return fmt.Sprintf("%s%d.%02d", name, d.version/100, d.version%100)
}

var (
	desktopVersions = []int{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}
	esVersions      = []int{100, 300, 310, 320}
)

// dialectOf reads a #version line; problem is empty if it is valid.
func dialectOf(v pp.Version) (d dialect, problem string) {
	d = dialect{version: v.Number, es: slices.Contains(esVersions, v.Number), compatibility: v.Profile == "compatibility"}
	switch {
	case !d.es && !slices.Contains(desktopVersions, v.Number):
		problem = fmt.Sprintf("there is no GLSL version %d; there are 110 to 150, 330 to 460, 100, and 300 es to 320 es", v.Number)
	case d.es && v.Number >= 300:
		if v.Profile != "es" {
			problem = fmt.Sprintf(`version %d must be written "#version %[1]d es"`, v.Number)
		}
	case v.Profile != "" && (v.Number < 150 || v.Profile != "core" && v.Profile != "compatibility"):
		problem = fmt.Sprintf("version %d has no profile %q", v.Number, v.Profile)
	}
	return d, problem
}

// features returns those of the dialect, with the ones that extensions enable.
func (d dialect) features(enabled feature, stage ir.Stage) feature {
	f := enabled
	for _, row := range introductions {
		since := row.desktop
		if d.es {
			since = row.es
		}
		if since != 0 && d.version >= since {
			f |= row.features
		}
	}
	if !d.es && (d.version <= 140 || d.compatibility) {
		f |= compatibility
	}
	if !d.es && (d.version < 420 || d.compatibility) {
		f |= deprecated | deprecatedDesktop
	}
	if d.es && (d.version == 100 || d.compatibility) {
		f |= deprecated
	}
	if f&deprecated != 0 && (stage == ir.Vertex || f&(desktop130|lodARB|gpuShader4) != 0) {
		f |= deprecatedLod
	}
	if d.shadertoy {
		f |= shadertoy
	}
	if d.shadertoy && d.compatibility {
		f |= lodEXT
	}
	return f
}

// requirement says how a shader in this dialect could get one of the features.
func (d dialect) requirement(f feature) string {
	var ways []string
	audience := onDesktop
	if d.es {
		audience = onES
	}
	for _, row := range introductions {
		since := dialect{version: row.desktop}
		if d.es {
			since = dialect{version: row.es, es: true}
		}
		if row.features&f != 0 && since.version != 0 && len(ways) == 0 {
			ways = append(ways, since.String())
		}
	}
	if i := slices.IndexFunc(extensions, func(e extension) bool {
		return e.features&f != 0 && (e.in&audience != 0 || e.in == noMacro && e.features == f)
	}); i >= 0 {
		ways = append(ways, "#extension "+extensions[i].name)
	}
	if len(ways) == 0 {
		return "is not part of " + d.String()
	}
	if d.assumed {
		return "needs " + strings.Join(ways, " or ") + ", and without a #version line this shader is " + d.String()
	}
	return "needs " + strings.Join(ways, " or ") + ", and this shader is " + d.String()
}

// stages is a set of them.
type stages uint8

const (
	inVertex   stages = 1 << ir.Vertex
	inFragment stages = 1 << ir.Fragment
	inCompute  stages = 1 << ir.Compute
	anywhere          = inVertex | inFragment | inCompute
)

func (s stages) has(stage ir.Stage) bool { return s&(1<<stage) != 0 }
