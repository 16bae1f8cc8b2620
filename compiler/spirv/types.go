package spirv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

type kind uint8

const (
	voidKind kind = iota
	scalarKind
	vectorKind
	matrixKind
	arrayKind
	structKind
	pointerKind
	imageKind
	samplerKind
	sampledImageKind
	functionKind
)

// Bounds on the scalars of a type, and of a value that is handled whole.
const (
	maxScalars      = 1 << 24
	maxValueScalars = 1 << 16
)

type typ struct {
	*object
	kind   kind
	scalar ir.Type // of a scalar, vector or matrix
	// element is what a vector, matrix or array holds, a pointer points at, or a function returns.
	element *typ
	length  int // -1 for an array that is sized at run time
	fields  []*typ
	class   uint32     // of a pointer
	image   ir.Texture // of an image or a sampled image

	// scalars and vectors count the parts of a value; before holds those counts at each field.
	scalars, vectors int
	before           [][2]int
	depth            int
	// lacks names the feature for which any use is refused.
	lacks string
}

func (y *typ) isNumeric() bool {
	return y.kind == scalarKind || y.kind == vectorKind || y.kind == matrixKind
}

// isHandle reports whether values of the type are pointers, images or samplers.
func (y *typ) isHandle() bool { return y.kind >= pointerKind }

// parts returns the number of elements or fields.
func (y *typ) parts() int {
	if y.kind == structKind {
		return len(y.fields)
	}
	return y.length
}

// part returns the type of an element or field, and the scalars and vectors before it.
func (y *typ) part(k int) (part *typ, scalars, vectors int) {
	if y.kind == structKind {
		return y.fields[k], y.before[k][0], y.before[k][1]
	}
	return y.element, k * y.element.scalars, k * y.element.vectors
}

// partName extends the name of a variable to one of its parts.
func (y *typ) partName(name string, k int) string {
	if y.kind != structKind {
		return name + "[" + strconv.Itoa(k) + "]"
	}
	return strings.TrimPrefix(name+"."+cmp.Or(y.member(uint32(k)).name, "member"+strconv.Itoa(k)), ".")
}

// anyType returns a type, even one that may not be used.
func (t *translator) anyType(id uint32) *typ {
	y := t.object(id).typ
	if y == nil {
		if t.definition(id).Op == grammar.OpTypePointer {
			return &typ{object: &object{}, kind: pointerKind, lacks: "physical pointers"}
		}
		t.fail("%s is not a type that has been declared", t.idName(id))
	}
	return y
}

func (t *translator) usable(y *typ) *typ {
	if y.lacks != "" {
		t.lacks(y.lacks)
	}
	return y
}

func (t *translator) resultType() *typ { return t.usable(t.anyType(t.in.Type)) }

func (t *translator) declareType() *typ {
	y := &typ{object: t.object(t.in.Result)}
	switch t.in.Op {
	case grammar.OpTypeVoid:
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		t.declareScalar(y)
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
		y.element, y.length = t.anyType(t.arg(0)), int(t.arg(1))
		y.kind, y.scalar = vectorKind+kind(t.in.Op-grammar.OpTypeVector), y.element.scalar
		t.require(y.element.kind == y.kind-1 && y.length >= 2 && y.length <= 4, "it takes 2 to 4 scalars or columns")
	case grammar.OpTypeArray:
		y.kind, y.element, y.length = arrayKind, t.anyType(t.arg(0)), t.constantInt(t.arg(1))
		t.require(y.length > 0, "the length must be positive")
	case grammar.OpTypeRuntimeArray:
		y.kind, y.element, y.length = arrayKind, t.anyType(t.arg(0)), -1
	case grammar.OpTypeStruct:
		y.kind = structKind
		for _, id := range t.in.Args {
			field := t.anyType(id)
			y.fields, y.before = append(y.fields, field), append(y.before, [2]int{y.scalars, y.vectors})
			y.contain(field, 1)
		}
	case grammar.OpTypePointer:
		y.kind, y.class, y.element = pointerKind, t.arg(0), t.anyType(t.arg(1))
		y.lacks = y.element.lacks
	case grammar.OpTypeFunction:
		y.kind = functionKind
	case grammar.OpTypeImage:
		t.declareImage(y)
	case grammar.OpTypeSampler:
		y.kind = samplerKind
	case grammar.OpTypeSampledImage:
		image := t.anyType(t.arg(0))
		t.require(image.kind == imageKind, "it needs an image type")
		y.kind, y.image, y.lacks = sampledImageKind, image.image, image.lacks
	default:
		y.lacks = "values of " + t.in.Op.String()
	}
	if y.kind >= vectorKind && y.kind <= arrayKind {
		y.contain(y.element, max(y.length, 0))
	}
	if y.kind == vectorKind {
		y.vectors = 1
	}
	if y.depth > diag.MaxNesting || y.scalars > maxScalars || y.length > maxScalars {
		t.fail("a type may hold %d scalars, and nest %d deep", maxScalars, diag.MaxNesting)
	}
	return y
}

func (y *typ) contain(part *typ, count int) {
	y.scalars, y.vectors = y.scalars+count*part.scalars, y.vectors+count*part.vectors
	y.depth, y.lacks = max(y.depth, part.depth+1), cmp.Or(y.lacks, part.lacks)
	for y.kind == structKind && part.kind == arrayKind {
		part = part.element
	}
	if y.lacks == "" && (part.kind == voidKind || part.kind == pointerKind || part.kind == functionKind || part.isHandle() && y.kind == structKind) {
		y.lacks = "composites of pointers, and structs of images or samplers,"
	}
}

func (t *translator) declareScalar(y *typ) {
	y.kind, y.scalars, y.vectors, y.scalar = scalarKind, 1, 1, ir.Bool
	if t.in.Op == grammar.OpTypeBool {
		return
	}
	types := [2]ir.Type{ir.I32, ir.I16}
	if t.in.Op == grammar.OpTypeFloat {
		types = [2]ir.Type{ir.F32, ir.F16}
	}
	switch width := t.arg(0); {
	case t.in.Op == grammar.OpTypeFloat && len(t.in.Args) > 1:
		y.lacks = "floats of other encodings than IEEE 754"
	case width == 32 || width == 16:
		y.scalar = types[(32-width)/16]
	default:
		y.lacks = strconv.Itoa(int(width)) + "-bit types"
	}
}

func (t *translator) declareImage(y *typ) {
	const storage = 2
	texel, dim := t.anyType(t.arg(0)), t.arg(1)
	y.kind, y.lacks = imageKind, texel.lacks
	y.image = ir.Texture{Dim: ir.Dim(dim), Array: t.arg(3) != 0, Type: wordType(texel.scalar)}
	switch {
	case dim == grammar.DimSubpassData:
		y.lacks = "subpass inputs"
	case t.arg(5) == storage:
		y.lacks = "storage images"
	case t.arg(4) != 0:
		y.lacks = "multisampled textures"
	case dim > grammar.DimRect:
		y.lacks = strings.ToLower(grammar.Dim.Name(dim)) + " textures"
	case y.image.Array && (y.image.Dim == ir.Dim3D || y.image.Dim == ir.DimRect):
		y.lacks = "arrays of 3D or rectangle textures"
	}
}

// wordType is the type in which a scalar crosses the shader's interface.
func wordType(t ir.Type) ir.Type {
	if t.IsFloat() {
		return ir.F32
	}
	return ir.I32
}

// leaves returns the type of each scalar of a value.
func (t *translator) leaves(y *typ, list []ir.Type) []ir.Type {
	t.require(!y.isHandle() && y.length >= 0, "a value cannot have this type")
	if y.scalars > maxValueScalars {
		t.fail("a value that is handled whole may have at most %d scalars", maxValueScalars)
	}
	if t.spend(1); y.isNumeric() {
		t.spend(y.scalars)
		return append(list, slices.Repeat([]ir.Type{y.scalar}, y.scalars)...)
	}
	for k := range y.parts() {
		part, _, _ := y.part(k)
		list = t.leaves(part, list)
	}
	return list
}
