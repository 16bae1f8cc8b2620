package glsl

import (
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// predeclared is a built-in variable. A shader gets its own copy at its first use.
type predeclared struct {
	names     string // several, if they are alike
	typeName  string
	length    int
	storage   storage
	stages    stages
	needs     feature
	precision precision // high, if none
	role      ir.Role
	clamped   bool
	slotName  string // if it is not the variable's
	system    systemValue
	values    []int32 // of a constant
}

// systemValue extends ir.SystemValue by those that are computed from it.
type systemValue uint8

const (
	globalInvocationID systemValue = 64 + iota
	localInvocationIndex
	workgroupCount
	workgroupSize
)

const (
	drawBuffers   = 8
	textureCoords = 8
	clipPlanes    = 8
	lights        = 8
)

func systemVariable(names, typeName string, in stages, needs feature, value ir.SystemValue) predeclared {
	return predeclared{names: names, typeName: typeName, storage: systemStorage, stages: in, needs: needs, system: systemValue(value)}
}

func stateVariable(names, typeName string, length int, needs feature) predeclared {
	return predeclared{names: names, typeName: typeName, length: length, storage: uniformStorage, stages: anywhere, needs: needs}
}

func limit(names string, value int32, needs feature) predeclared {
	return predeclared{names: names, typeName: "int", storage: constStorage, stages: anywhere, needs: needs, values: []int32{value}, precision: mediumPrecision}
}

func limits(name string, x, y, z int32) predeclared {
	return predeclared{names: name, typeName: "ivec3", storage: constStorage, stages: anywhere, needs: computeShaders, values: []int32{x, y, z}}
}

func matrixNames(names ...string) (all string) {
	for _, name := range names {
		all += name + " " + name + "Inverse " + name + "Transpose " + name + "InverseTranspose "
	}
	return all
}

func numberedNames(name string, count int) (all string) {
	for i := range count {
		all += name + strconv.Itoa(i) + " "
	}
	return all
}

func predeclaredVariables() []predeclared {
	const in, out = inputStorage, outputStorage
	return []predeclared{
		{names: "gl_Position", typeName: "vec4", storage: out, stages: inVertex, needs: always, role: ir.Position},
		{names: "gl_PointSize", typeName: "float", storage: out, stages: inVertex, needs: always, role: ir.PointSize},
		{names: "gl_ClipDistance", typeName: "float", length: clipPlanes, storage: out, stages: inVertex, needs: desktop130, role: ir.ClipDistance},
		{names: "gl_ClipDistance", typeName: "float", length: clipPlanes, storage: in, stages: inFragment, needs: desktop130, role: ir.ClipDistance},
		{names: "gl_FragColor", typeName: "vec4", storage: out, stages: inFragment, needs: deprecated | shadertoy, role: ir.Color, precision: mediumPrecision},
		{names: "gl_FragData", typeName: "vec4", length: drawBuffers, storage: out, stages: inFragment, needs: deprecated, role: ir.Color, precision: mediumPrecision},
		{names: "gl_FragDepth", typeName: "float", storage: out, stages: inFragment, needs: desktop | glsl130, role: ir.Depth},
		{names: "gl_FragDepthEXT", typeName: "float", storage: out, stages: inFragment, needs: depthEXT, role: ir.Depth},

		systemVariable("gl_FragCoord", "vec4", inFragment, always, ir.FragCoord),
		systemVariable("gl_FrontFacing", "bool", inFragment, always, ir.FrontFacing),
		systemVariable("gl_PointCoord", "vec2", inFragment, always, ir.PointCoord),
		systemVariable("gl_VertexID", "int", inVertex, integers, ir.VertexID),
		systemVariable("gl_VertexIndex", "int", inVertex, vulkan, ir.VertexID),
		systemVariable("gl_InstanceID", "int", inVertex, instancing, ir.InstanceID),
		systemVariable("gl_InstanceIDARB", "int", inVertex, instancingARB, ir.InstanceID),
		systemVariable("gl_InstanceIndex", "int", inVertex, vulkan, ir.InstanceID),
		{names: "gl_BaseVertex gl_BaseInstance gl_DrawID gl_BaseVertexARB gl_BaseInstanceARB gl_DrawIDARB",
			typeName: "int", storage: uniformStorage, stages: inVertex, needs: drawParameters},
		systemVariable("gl_LocalInvocationID", "uvec3", inCompute, always, ir.LocalInvocationID),
		systemVariable("gl_WorkGroupID", "uvec3", inCompute, always, ir.WorkgroupID),
		systemVariable("gl_GlobalInvocationID", "uvec3", inCompute, always, ir.SystemValue(globalInvocationID)),
		systemVariable("gl_LocalInvocationIndex", "uint", inCompute, always, ir.SystemValue(localInvocationIndex)),
		systemVariable("gl_NumWorkGroups", "uvec3", inCompute, always, ir.SystemValue(workgroupCount)),
		{names: "gl_WorkGroupSize", typeName: "uvec3", storage: constStorage, stages: inCompute, needs: always, system: workgroupSize},

		{names: "gl_Vertex gl_Color gl_SecondaryColor " + numberedNames("gl_MultiTexCoord", textureCoords), typeName: "vec4", storage: in, stages: inVertex, needs: compatibility},
		{names: "gl_Normal", typeName: "vec3", storage: in, stages: inVertex, needs: compatibility},
		{names: "gl_FogCoord", typeName: "float", storage: in, stages: inVertex, needs: compatibility},
		{names: "gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor", typeName: "vec4", storage: out, stages: inVertex, needs: compatibility, clamped: true},
		{names: "gl_ClipVertex", typeName: "vec4", storage: out, stages: inVertex, needs: compatibility},
		{names: "gl_TexCoord", typeName: "vec4", length: textureCoords, storage: out, stages: inVertex, needs: compatibility},
		{names: "gl_FogFragCoord", typeName: "float", storage: out, stages: inVertex, needs: compatibility},
		// Stages link by name, so these two take the names of the outputs that feed them.
		{names: "gl_Color", typeName: "vec4", storage: in, stages: inFragment, needs: compatibility, slotName: "gl_FrontColor"},
		{names: "gl_SecondaryColor", typeName: "vec4", storage: in, stages: inFragment, needs: compatibility, slotName: "gl_FrontSecondaryColor"},
		{names: "gl_TexCoord", typeName: "vec4", length: textureCoords, storage: in, stages: inFragment, needs: compatibility},
		{names: "gl_FogFragCoord", typeName: "float", storage: in, stages: inFragment, needs: compatibility},

		stateVariable("gl_DepthRange", "gl_DepthRangeParameters", 0, always),
		stateVariable(matrixNames("gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix"), "mat4", 0, compatibility),
		stateVariable(matrixNames("gl_TextureMatrix"), "mat4", textureCoords, compatibility),
		stateVariable("gl_NormalMatrix", "mat3", 0, compatibility),
		stateVariable("gl_NormalScale", "float", 0, compatibility),
		stateVariable("gl_ClipPlane", "vec4", clipPlanes, compatibility),
		stateVariable(`gl_TextureEnvColor gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ
			gl_ObjectPlaneS gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ`, "vec4", textureCoords, compatibility),
		stateVariable("gl_Point", "gl_PointParameters", 0, compatibility),
		stateVariable("gl_FrontMaterial gl_BackMaterial", "gl_MaterialParameters", 0, compatibility),
		stateVariable("gl_LightSource", "gl_LightSourceParameters", lights, compatibility),
		stateVariable("gl_LightModel", "gl_LightModelParameters", 0, compatibility),
		stateVariable("gl_FrontLightModelProduct gl_BackLightModelProduct", "gl_LightModelProducts", 0, compatibility),
		stateVariable("gl_FrontLightProduct gl_BackLightProduct", "gl_LightProducts", lights, compatibility),
		stateVariable("gl_Fog", "gl_FogParameters", 0, compatibility),

		stateVariable("iResolution", "vec3", 0, shadertoy),
		stateVariable("iTime iGlobalTime iTimeDelta iFrameRate iSampleRate", "float", 0, shadertoy),
		stateVariable("iFrame", "int", 0, shadertoy),
		stateVariable("iMouse iDate", "vec4", 0, shadertoy),
		stateVariable("iChannelTime", "float", 4, shadertoy),
		stateVariable("iChannelResolution", "vec3", 4, shadertoy),
		stateVariable(numberedNames("iChannel", 4), "sampler2D", 0, shadertoy),

		limit("gl_MaxDrawBuffers", drawBuffers, always),
		limit("gl_MaxVertexAttribs gl_MaxVertexTextureImageUnits gl_MaxTextureImageUnits", 16, always),
		limit("gl_MaxCombinedTextureImageUnits", 48, always),
		limit("gl_MaxVaryingVectors gl_MaxVertexOutputVectors gl_MaxFragmentInputVectors", 16, always),
		limit("gl_MaxVertexUniformVectors gl_MaxFragmentUniformVectors", 256, always),
		limit("gl_MaxVaryingFloats gl_MaxVaryingComponents gl_MaxVertexOutputComponents gl_MaxFragmentInputComponents", 64, desktop),
		limit("gl_MaxVertexUniformComponents gl_MaxFragmentUniformComponents", 1024, desktop),
		limit("gl_MaxLights", lights, compatibility),
		limit("gl_MaxTextureUnits gl_MaxTextureCoords", textureCoords, compatibility),
		limit("gl_MaxClipPlanes gl_MaxClipDistances", clipPlanes, desktop),
		limit("gl_MinProgramTexelOffset", minTexelOffset, integers),
		limit("gl_MaxProgramTexelOffset", maxTexelOffset, integers),
		limit("gl_MaxComputeTextureImageUnits", 16, computeShaders),
		limit("gl_MaxComputeUniformComponents", 1024, computeShaders),
		limits("gl_MaxComputeWorkGroupCount", 65535, 65535, 65535),
		limits("gl_MaxComputeWorkGroupSize", maxInvocations, maxInvocations, 64),
	}
}

// predeclaredStructs gives each one's name, then types, each followed by its fields.
var predeclaredStructs = []string{
	"gl_DepthRangeParameters float near far diff",
	`gl_PointParameters float size sizeMin sizeMax fadeThresholdSize
		distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation`,
	"gl_MaterialParameters vec4 emission ambient diffuse specular float shininess",
	`gl_LightSourceParameters vec4 ambient diffuse specular position halfVector vec3 spotDirection
		float spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation`,
	"gl_LightModelParameters vec4 ambient",
	"gl_LightModelProducts vec4 sceneColor",
	"gl_LightProducts vec4 ambient diffuse specular",
	"gl_FogParameters vec4 color float density start end scale",
}

func (v *vocabulary) addVariables() {
	for _, text := range predeclaredStructs {
		words := strings.Fields(text)
		t := &dataType{kind: structKind, name: words[0]}
		var fieldType *dataType
		for _, w := range words[1:] {
			if v.types[w] != nil {
				fieldType = v.types[w]
			} else {
				t.addField(field{name: v.names.Intern(w), text: w, typ: fieldType, precision: highPrecision})
			}
		}
		v.addType(t.name, t, always)
	}
	rows := predeclaredVariables()
	for i := range rows {
		for name := range strings.FieldsSeq(rows[i].names) {
			w := v.word(name)
			w.variables = append(w.variables, &rows[i])
		}
	}
}
