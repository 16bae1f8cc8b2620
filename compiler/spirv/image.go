package spirv

import (
	"cmp"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// combination is an image variable with a sampler, which is what the IR calls a
// texture. An array of images takes a texture for each element, and so does an
// array of samplers that is indexed at run time.
type combination struct {
	image        *variable
	sampler      samplerChoice
	first, count int
	// sampled is false as long as only fetches and queries have used it.
	sampled bool
}

// samplerChoice is a run of elements of a sampler variable, which is nil for an image's own.
type samplerChoice struct {
	variable     *variable
	first, count int
}

// elements returns how many images or samplers a variable holds.
func (v *variable) elements() int {
	count := 1
	for y := v.typ; y.kind == arrayKind; y = y.element {
		count = min(count*y.length, ir.MaxDeclarations+1)
	}
	return count
}

// texture returns the number of the texture that an image stands for, and what to add to it at run time.
func (t *translator) texture(image value, sampled, shadow bool) (texture int, index ir.Value) {
	sampler, imageIndex, samplerIndex := samplerChoice{image.sampler.variable, image.sampler.element, 1}, image.scalars[0], image.scalars[1]
	if samplerIndex != ir.None && sampled {
		sampler.count = sampler.variable.elements() - sampler.first
	} else {
		samplerIndex = ir.None
	}
	c := t.combine(image, sampler, sampled, shadow)
	if sampled && !c.sampled {
		c.sampled, c.sampler = true, sampler
		for k := range c.count {
			t.m.Textures[c.first+k].Shadow = shadow
		}
	}
	fixed := image.pointer.element * c.sampler.count
	if index = t.b.MulAdd(imageIndex, c.sampler.count, samplerIndex); index == ir.None {
		return c.first + fixed, ir.None
	}
	return c.first, t.b.MulAdd(index, 1, ir.Int(int32(fixed)))
}

func (t *translator) combine(image value, sampler samplerChoice, sampled, shadow bool) *combination {
	v := image.pointer.variable
	for _, c := range t.textures {
		same := c.sampler == sampler && t.m.Textures[c.first].Shadow == shadow
		if t.spend(1); c.image == v && (!sampled || same || !c.sampled && c.sampler.count == sampler.count) {
			return c
		}
	}
	c := &combination{image: v, sampler: sampler, first: len(t.m.Textures), count: v.elements() * sampler.count}
	for k := range c.count {
		texture, element := image.typ.image, k/sampler.count
		texture.Name, texture.Binding = cmp.Or(v.name, "texture"+strconv.Itoa(t.binding(v))), t.binding(v)+element
		if v.typ.kind == arrayKind {
			texture.Name = v.typ.partName(texture.Name, element)
		}
		t.m.Textures = append(t.m.Textures, texture)
		t.checkResources()
	}
	t.m.Textures[c.first].Count, t.textures = c.count, append(t.textures, c)
	if c.count == 1 && v.typ.kind != arrayKind && image.scalars[1] == ir.None {
		t.m.Textures[c.first].Count = 0
	}
	return c
}

// imageRead describes an instruction that reads texels.
type imageRead struct {
	kind              ir.TexKind
	shadow, projected bool
}

var imageReads = map[grammar.Op]imageRead{
	grammar.OpImageSampleImplicitLod:         {ir.TexSample, false, false},
	grammar.OpImageSampleExplicitLod:         {ir.TexLod, false, false},
	grammar.OpImageSampleDrefImplicitLod:     {ir.TexSample, true, false},
	grammar.OpImageSampleDrefExplicitLod:     {ir.TexLod, true, false},
	grammar.OpImageSampleProjImplicitLod:     {ir.TexSample, false, true},
	grammar.OpImageSampleProjExplicitLod:     {ir.TexLod, false, true},
	grammar.OpImageSampleProjDrefImplicitLod: {ir.TexSample, true, true},
	grammar.OpImageSampleProjDrefExplicitLod: {ir.TexLod, true, true},
	grammar.OpImageFetch:                     {ir.TexFetch, false, false},
	grammar.OpImageGather:                    {ir.TexGather, false, false},
	grammar.OpImageDrefGather:                {ir.TexGather, true, false},
}

func (t *translator) imageInstruction() {
	if read, ok := imageReads[t.in.Op]; ok {
		t.define(t.resizeAll(t.readImage(read), t.resultType().scalar, true))
		return
	}
	switch t.in.Op {
	case grammar.OpSampledImage:
		image, sampler := t.operandOf(0, imageKind), t.operandOf(1, samplerKind)
		image.sampler, image.scalars = sampler.pointer, t.b.Vec(image.scalars[0], sampler.scalars[0])
		t.retype(image, sampledImageKind)
	case grammar.OpImage:
		t.retype(t.operandOf(0, sampledImageKind), imageKind)
	case grammar.OpImageQuerySizeLod, grammar.OpImageQuerySize, grammar.OpImageQueryLevels:
		t.define(t.resizeAll(t.queryImage(), t.resultType().scalar, false))
	default:
		t.operand(0) // a storage image is refused by that name
		t.fail("%s is not supported", t.in.Op)
	}
}

func (t *translator) retype(image value, to kind) {
	y := t.resultType()
	t.require(y.kind == to && y.image == image.typ.image, "the result type does not match the image")
	image.typ = y
	t.bind(t.in.Result, image)
}

// emitTexture returns results first up to last of a texture instruction.
func (t *translator) emitTexture(image value, form ir.TexForm, args ir.TexArgs, first, last int) (results []ir.Value) {
	var texture int
	texture, args.Index = t.texture(image, form.Kind != ir.TexFetch && form.Kind != ir.TexSize, args.Compare != ir.None)
	tuple, scalar := t.b.Texture(texture, form, &args), image.typ.image.Type
	if form.Kind == ir.TexSize {
		scalar = ir.I32
	}
	for k := first; k <= last; k++ {
		results = append(results, t.b.Result(tuple, k, scalar))
	}
	return results
}

func (t *translator) queryImage() []ir.Value {
	image, args := t.operandOf(0, imageKind), ir.TexArgs{Level: ir.Int(0)}
	first, last := 0, min(image.typ.image.Dim.Coords(), 2)-1
	if image.typ.image.Array || image.typ.image.Dim == ir.Dim3D {
		last++
	}
	if t.in.Op == grammar.OpImageQueryLevels {
		first, last = 3, 3
	} else if t.in.Op == grammar.OpImageQuerySizeLod {
		args.Level = t.index32(1)
	}
	return t.emitTexture(image, ir.TexForm{Kind: ir.TexSize}, args, first, last)
}

// words returns an operand of at least count numbers of a class, 32 bits wide.
func (t *translator) words(k int, class byte, count int) []ir.Value {
	scalars := t.numbers(k, class, 0)
	t.require(len(scalars) >= count, t.idName(t.arg(k))+" has too few components")
	return t.resizeAll(scalars[:count], wordType(scalars[0].Type()), true)
}

func (t *translator) readImage(read imageRead) []ir.Value {
	wanted, class := sampledImageKind, byte('f')
	if read.kind == ir.TexFetch {
		wanted, class = imageKind, 'i'
	}
	image := t.operandOf(0, wanted)
	shape, form, next := image.typ.image, ir.TexForm{Kind: read.kind}, 2
	n := shape.Dim.Coords()
	t.require(!read.projected || !shape.Array, "an array cannot be projected")
	t.require(!read.shadow || shape.Type == ir.F32 && shape.Dim != ir.Dim3D, "this image cannot be compared")
	args := ir.TexArgs{Coords: t.words(1, class, n)}
	if shape.Array {
		args.Layer = t.words(1, class, n+1)[n]
	}
	if read.shadow {
		args.Compare, next = t.words(2, 'f', 1)[0], 3
	} else if read.kind == ir.TexGather {
		form.Channel, next = uint8(min(t.constantInt(t.arg(2)), 4)), 3
	}
	if read.projected {
		scale := t.b.Op(ir.OpFRcp, t.words(1, class, n+1)[n])
		if args.Coords = t.b.Scale(args.Coords, scale); read.shadow {
			args.Compare = t.b.Op(ir.OpFMul, args.Compare, scale)
		}
	}
	offsets := t.imageOperands(next, class, n, &form, &args)
	last := 3
	if read.shadow && read.kind != ir.TexGather {
		last = 0
	}
	if offsets == nil {
		return t.emitTexture(image, form, args, 0, last)
	}
	// Each of the four offsets picks the texel that a gather lists last.
	var results []ir.Value
	for k := range 4 {
		args.Offset = offsets[2*k:][:2]
		results = append(results, t.emitTexture(image, form, args, 3, 3)...)
	}
	return results
}

// imageOperands reads the optional operands from word k on, and returns the ConstOffsets if there are any.
func (t *translator) imageOperands(k int, class byte, n int, form *ir.TexForm, args *ir.TexArgs) (offsets []ir.Value) {
	var mask uint32
	if k < len(t.in.Args) {
		mask = t.arg(k)
	}
	if form.Kind == ir.TexFetch {
		args.Level = ir.Int(0)
	}
	for ; mask != 0; mask &= mask - 1 {
		switch bit := mask & -mask; {
		case bit == grammar.ImageOperandsBias && form.Kind == ir.TexSample:
			form.Kind, args.Level = ir.TexBias, t.words(k+1, 'f', 1)[0]
		case bit == grammar.ImageOperandsLod && (form.Kind == ir.TexLod || form.Kind == ir.TexFetch):
			args.Level = t.words(k+1, class, 1)[0]
		case bit == grammar.ImageOperandsGrad && form.Kind == ir.TexLod:
			form.Kind, args.DDX, args.DDY = ir.TexGrad, t.words(k+1, 'f', n), t.words(k+2, 'f', n)
			k++
		case bit == grammar.ImageOperandsConstOffset || bit == grammar.ImageOperandsOffset:
			args.Offset = t.words(k+1, 'i', n)
		case bit == grammar.ImageOperandsConstOffsets && form.Kind == ir.TexGather:
			offsets = t.resizeAll(t.data(k+1), ir.I32, true)
			t.require(len(offsets) == 8, "ConstOffsets needs four pairs")
		case bit >= grammar.ImageOperandsNonPrivateTexel && bit <= grammar.ImageOperandsNontemporal:
			continue // hints without operands
		default:
			t.fail("the image operand %s is not supported here", grammar.ImageOperands.Name(bit))
		}
		k++
	}
	return offsets
}
