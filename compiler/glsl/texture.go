package glsl

import (
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

const minTexelOffset, maxTexelOffset = -8, 7

// lookup is the form of a texture function.
type lookup struct {
	kind        ir.TexKind
	project     bool
	offset      bool
	fourOffsets bool
	levels      bool // a TexSize that asks for the number of levels
	vectorDepth bool // a comparison gives (r, r, r, 1), as before GLSL 1.30
}

var lookups = []struct {
	ending string
	lookup
}{
	{"", lookup{kind: ir.TexSample}},
	{"Lod", lookup{kind: ir.TexLod}},
	{"Grad", lookup{kind: ir.TexGrad}},
	{"Offset", lookup{kind: ir.TexSample, offset: true}},
	{"LodOffset", lookup{kind: ir.TexLod, offset: true}},
	{"GradOffset", lookup{kind: ir.TexGrad, offset: true}},
	{"Proj", lookup{kind: ir.TexSample, project: true}},
	{"ProjLod", lookup{kind: ir.TexLod, project: true}},
	{"ProjGrad", lookup{kind: ir.TexGrad, project: true}},
	{"ProjOffset", lookup{kind: ir.TexSample, project: true, offset: true}},
	{"ProjLodOffset", lookup{kind: ir.TexLod, project: true, offset: true}},
	{"ProjGradOffset", lookup{kind: ir.TexGrad, project: true, offset: true}},
}

func (v *vocabulary) addTextureFunctions() {
	add := func(name string, form lookup, needs feature, samplers ...*dataType) {
		if len(samplers) == 1 && !form.suits(samplers[0].sampler) {
			return
		}
		v.addOverloads(name, func() (all []*function) {
			for _, t := range samplers {
				all = append(all, form.overloads(name, t, needs)...)
			}
			return all
		})
	}
	for _, row := range lookups {
		add("texture"+row.ending, row.lookup, glsl130, v.samplers...)
	}
	add("texelFetch", lookup{kind: ir.TexFetch}, glsl130, v.samplers...)
	add("texelFetchOffset", lookup{kind: ir.TexFetch, offset: true}, glsl130, v.samplers...)
	add("textureSize", lookup{kind: ir.TexSize}, glsl130, v.samplers...)
	add("textureQueryLevels", lookup{kind: ir.TexSize, levels: true}, levelQueries, v.samplers...)
	add("textureGather", lookup{kind: ir.TexGather}, gathers, v.samplers...)
	add("textureGatherOffset", lookup{kind: ir.TexGather, offset: true}, gathers, v.samplers...)
	add("textureGatherOffsets", lookup{kind: ir.TexGather, offset: true, fourOffsets: true}, gpuShader5, v.samplers...)
	add("texture4", lookup{kind: ir.TexGather}, gathersAMD, v.types["sampler2D"])
	add("texture2D", lookup{}, externalTextures, v.types["samplerExternalOES"])
	add("texture2DProj", lookup{project: true}, externalTextures, v.types["samplerExternalOES"])
	add("shadow2DEXT", lookup{}, shadowEXT, v.types["sampler2DShadow"])
	add("shadow2DProjEXT", lookup{project: true}, shadowEXT, v.types["sampler2DShadow"])

	// The older names spell out the sampler's shape.
	for _, shape := range samplerShapes[:len(samplerShapes)-1] {
		plain, shadow := v.types["sampler"+shape.name], v.types["sampler"+shape.name+"Shadow"]
		all := []*dataType{plain, v.types["isampler"+shape.name], v.types["usampler"+shape.name]}
		add("texelFetch"+shape.name, lookup{kind: ir.TexFetch}, gpuShader4, all...)
		add("texelFetch"+shape.name+"Offset", lookup{kind: ir.TexFetch, offset: true}, gpuShader4, all...)
		add("textureSize"+shape.name, lookup{kind: ir.TexSize}, gpuShader4, all...)
		for _, row := range lookups {
			form, needs, shadowNeeds := row.lookup, deprecated, deprecatedDesktop
			form.vectorDepth = true
			switch {
			case !form.suits(plain.sampler):
				continue
			case form.offset || form.kind == ir.TexGrad:
				needs, shadowNeeds = gpuShader4, gpuShader4
			case shape.array:
				needs, shadowNeeds = arrayTexturesEXT, arrayTexturesEXT
			case form.kind == ir.TexLod:
				needs, shadowNeeds = deprecatedLod, deprecatedLod
			}
			name := shape.name + row.ending
			add("texture"+name, form, needs, plain)
			add("texture"+name, form, gpuShader4, all[1:]...)
			if shadow != nil {
				add("shadow"+name, form, shadowNeeds, shadow)
			}
			if strings.HasSuffix(name, "Grad") && !shape.array {
				add("texture"+name+"ARB", form, lodARB, plain)
				if shadow != nil {
					add("shadow"+name+"ARB", form, lodARB, shadow)
				}
			}
			if form.kind != ir.TexSample && !form.offset && (shape.name == "2D" || shape.name == "Cube") {
				add("texture"+name+"EXT", form, lodEXT, plain)
			}
		}
	}
}

// suits reports whether GLSL has this function for such a sampler.
func (form lookup) suits(s samplerInfo) bool {
	cube, rect := s.dim == ir.DimCube, s.dim == ir.DimRect
	if form.project && (cube || s.array) || form.offset && cube {
		return false
	}
	switch form.kind {
	case ir.TexBias:
		return !rect && !(s.shadow && s.array && s.dim != ir.Dim1D)
	case ir.TexLod:
		return !rect && !(s.shadow && (cube || s.array && s.dim != ir.Dim1D))
	case ir.TexGrad:
		return !(s.shadow && cube && s.array)
	case ir.TexFetch:
		return !cube && !s.shadow
	case ir.TexGather:
		return s.dim != ir.Dim1D && s.dim != ir.Dim3D
	}
	return !(form.levels && rect)
}

// position returns how many components place a lookup, counting the layer.
func (s samplerInfo) position() int {
	if s.array {
		return s.dim.Coords() + 1
	}
	return s.dim.Coords()
}

// separateReference reports whether the value to compare with is an argument of its own.
func (form lookup) separateReference(s samplerInfo) bool {
	return s.shadow && (form.kind == ir.TexGather || s.position() == 4)
}

// fourOffsets stands for ivec2[4], which each shader interns for itself.
var fourOffsets = newArray(vectorOf(intKind, 2), 4)

func (form lookup) overloads(name string, t *dataType, needs feature) (all []*function) {
	s := t.sampler
	if !form.suits(s) {
		return nil
	}
	add := func(form lookup, result *dataType, traits functionTraits, parameters ...parameter) {
		if form.kind == ir.TexFetch {
			traits |= samplerless
		}
		f := &function{name: name, result: result, needs: needs, traits: traits | notConstant, expand: form.expand}
		f.parameters = append([]parameter{{typ: t}}, parameters...)
		all = append(all, f)
	}
	var level []parameter
	if s.dim != ir.DimRect && !form.levels {
		level = []parameter{{typ: intType}}
	}
	if form.kind == ir.TexSize {
		size := s.position()
		if form.levels {
			size = 1
		} else if s.dim == ir.DimCube {
			size--
		}
		add(form, vectorOf(intKind, size), alwaysHigh|samplerless, level...)
		return all
	}

	result, coordinate, sizes := vectorOf(s.result, 4), floatKind, []int{s.position()}
	if s.shadow && form.kind != ir.TexGather && !form.vectorDepth {
		result = floatType
	}
	var rest []parameter
	switch {
	case form.separateReference(s):
		rest = append(rest, parameter{typ: floatType})
	case form.project && (s.shadow || s.dim == ir.Dim3D):
		sizes = []int{4}
	case form.project:
		sizes = []int{s.position() + 1, 4}
	case s.shadow:
		sizes = []int{max(s.position()+1, 3)}
	}
	switch gradient := (parameter{typ: vectorOf(floatKind, s.dim.Coords())}); form.kind {
	case ir.TexLod:
		rest = append(rest, parameter{typ: floatType})
	case ir.TexGrad:
		rest = append(rest, gradient, gradient)
	case ir.TexFetch:
		coordinate, rest = intKind, append(rest, level...)
	}
	switch offset := vectorOf(intKind, s.dim.Coords()); {
	case form.fourOffsets:
		rest = append(rest, parameter{typ: fourOffsets, limits: &[2]int32{-32, 31}})
	case form.offset && form.kind == ir.TexGather:
		rest = append(rest, parameter{typ: offset, limits: &[2]int32{-32, 31}, variableWith: gpuShader5})
	case form.offset:
		rest = append(rest, parameter{typ: offset, limits: &[2]int32{minTexelOffset, maxTexelOffset}})
	}
	biased := form
	biased.kind = ir.TexBias
	for _, size := range sizes {
		parameters := append([]parameter{{typ: vectorOf(coordinate, size)}}, rest...)
		add(form, result, 0, parameters...)
		if form.kind == ir.TexSample && biased.suits(s) {
			add(biased, result, fragmentOnly, append(parameters, parameter{typ: floatType})...)
		} else if form.kind == ir.TexGather && !s.shadow {
			add(form, result, 0, append(parameters, parameter{typ: intType, limits: &[2]int32{0, 3}})...)
		}
	}
	return all
}

// expand lowers a call, whose arguments come in the order that overloads gives them.
func (form lookup) expand(l *lowerer, f *function, x [][]ir.Value) []ir.Value {
	s, next := f.parameters[0].typ.sampler, 1
	take := func() []ir.Value {
		next++
		return x[next-1]
	}
	var args ir.TexArgs
	texture := int(x[0][0].Bits())
	if index := x[0][1]; index.IsInstr() {
		args.Index = index
	} else {
		texture += clampIndex(index, l.module.Textures[texture].Count)
	}
	if form.kind != ir.TexSize {
		form.place(l, s, &args, take())
		if form.separateReference(s) {
			args.Compare = take()[0]
		}
	}
	switch form.kind {
	case ir.TexLod, ir.TexFetch, ir.TexSize:
		if args.Level = ir.Int(0); s.dim != ir.DimRect && !form.levels {
			args.Level = take()[0]
		}
	case ir.TexGrad:
		args.DDX, args.DDY = take(), take()
	}
	if form.offset {
		args.Offset = take()
	}
	instruction := ir.TexForm{Kind: form.kind}
	if form.kind == ir.TexBias {
		args.Level = take()[0]
	} else if next < len(x) {
		instruction.Channel = uint8(take()[0].Bits())
	}

	result, t := l.Vector(f.result.rows), f.result.kind.scalar()
	if offsets := args.Offset; form.fourOffsets {
		// Each offset picks the texel that a gather puts last.
		for i := range result {
			args.Offset = offsets[2*i : 2*i+2]
			result[i] = l.Result(l.Texture(texture, instruction, &args), 3, t)
		}
		return result
	}
	if isZero(args.Offset) {
		args.Offset = nil
	}
	switch tuple := l.Texture(texture, instruction, &args); {
	case form.levels:
		result[0] = l.Result(tuple, 3, t)
	case s.shadow && form.vectorDepth:
		r := l.Result(tuple, 0, t)
		result = l.Vec(r, r, r, ir.Float(1))
	default:
		for i := range result {
			result[i] = l.Result(tuple, i, t)
		}
	}
	return result
}

// place splits the coordinate argument, and does the projective divide.
func (form lookup) place(l *lowerer, s samplerInfo, args *ir.TexArgs, p []ir.Value) {
	args.Coords = p[:s.dim.Coords()]
	if s.array {
		args.Layer = p[s.dim.Coords()]
	}
	if s.shadow && !form.separateReference(s) {
		args.Compare = p[max(s.position(), 2)]
	}
	if !form.project {
		return
	}
	saved := l.Flags
	l.Flags = 0 // the sampler's precision is the result's alone
	scale := l.Op(ir.OpFRcp, p[len(p)-1])
	if args.Coords = l.Scale(args.Coords, scale); s.shadow {
		args.Compare = l.Op(ir.OpFMul, args.Compare, scale)
	}
	l.Flags = saved
}

func isZero(x []ir.Value) bool {
	for _, v := range x {
		if v != ir.Int(0) {
			return false
		}
	}
	return true
}
