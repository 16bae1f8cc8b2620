package glsl

import (
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// typeKind is the kind of a type, or of the components of a vector or matrix.
type typeKind uint8

const (
	boolKind typeKind = iota
	intKind
	uintKind
	floatKind
	samplerKind
	arrayKind
	structKind
	voidKind
	errorKind // of an expression whose fault has been reported
)

func (k typeKind) scalar() ir.Type {
	switch k {
	case boolKind:
		return ir.Bool
	case floatKind:
		return ir.F32
	}
	return ir.I32
}

// dataType is a GLSL type. Equal types are the same pointer.
//
// A value is a flat run of scalars. In storage it is split into leaves: one for
// each vector, matrix or sampler that its type names, so an array has the leaves
// of its element. A leaf's elements are its vectors, in the order of the value.
type dataType struct {
	kind          typeKind
	rows, columns int // of scalars, vectors and matrices
	name          string
	element       *dataType // of an array; the column of a matrix; the component of a vector
	length        int       // of an array; 0 while it has no size
	fields        []field
	sampler       samplerInfo

	scalars, vectors, leaves, depth int
	contains                        uint16  // a bit for each typeKind within it
	precisionWord                   pp.Name // the type that a precision statement names for it
}

type field struct {
	name      pp.Name
	text      string
	typ       *dataType
	precision precision
	// Where it starts within the struct.
	scalar, vector, leaf int
	qualifiers           *qualifiers // of a block's member
}

// samplerInfo describes an opaque type. Its value is two scalars: the number of
// a texture, which is always a constant, and an index to add to that.
type samplerInfo struct {
	dim           ir.Dim
	array, shadow bool
	result        typeKind
	part          samplerPart
}

// samplerPart tells Vulkan's separate textures and samplers from GL's pairs.
type samplerPart uint8

const (
	combined samplerPart = iota
	textureOnly
	stateOnly
)

var (
	voidType  = &dataType{kind: voidKind, name: "void"}
	errorType = &dataType{kind: errorKind, name: "error", contains: 1 << errorKind}

	basicTypes = makeBasicTypes()
	boolType   = vectorOf(boolKind, 1)
	intType    = vectorOf(intKind, 1)
	uintType   = vectorOf(uintKind, 1)
	floatType  = vectorOf(floatKind, 1)
)

func makeBasicTypes() *[floatKind + 1][5][5]dataType {
	var types [floatKind + 1][5][5]dataType
	for kind := range floatKind + 1 {
		for columns := 1; columns <= 4; columns++ {
			for rows := 1; rows <= 4; rows++ {
				t := &types[kind][columns][rows]
				*t = dataType{kind: kind, rows: rows, columns: columns, scalars: rows * columns, vectors: columns, leaves: 1, contains: 1 << kind}
				switch {
				case columns > 1:
					t.name, t.element = "mat"+strconv.Itoa(columns), &types[kind][1][rows]
					if rows != columns {
						t.name += "x" + strconv.Itoa(rows)
					}
				case rows > 1:
					t.name, t.element = [...]string{"bvec", "ivec", "uvec", "vec"}[kind]+strconv.Itoa(rows), &types[kind][1][1]
				default:
					t.name = [...]string{"bool", "int", "uint", "float"}[kind]
				}
			}
		}
	}
	return &types
}

func vectorOf(kind typeKind, size int) *dataType { return &basicTypes[kind][1][size] }

// matrixOf also gives a vector, for a matrix of one row or column.
func matrixOf(columns, rows int) *dataType {
	if rows == 1 {
		return vectorOf(floatKind, columns)
	}
	return &basicTypes[floatKind][columns][rows]
}

func (t *dataType) isBasic() bool   { return t.kind <= floatKind }
func (t *dataType) isNumeric() bool { return t.kind >= intKind && t.kind <= floatKind }
func (t *dataType) isInteger() bool { return t.kind == intKind || t.kind == uintKind }
func (t *dataType) isScalar() bool  { return t.rows == 1 }
func (t *dataType) isMatrix() bool  { return t.columns > 1 }
func (t *dataType) isUnsized() bool { return t.kind == arrayKind && t.length == 0 }

func (t *dataType) has(kind typeKind) bool { return t.contains&(1<<kind) != 0 }

// count returns how many things an index can choose from, or 0.
func (t *dataType) count() int {
	switch {
	case t.kind == arrayKind:
		return t.length
	case t.isMatrix():
		return t.columns
	}
	return t.rows
}

// innermost returns the type without its array dimensions.
func (t *dataType) innermost() *dataType {
	for t.kind == arrayKind {
		t = t.element
	}
	return t
}

func (t *dataType) String() string {
	sizes := ""
	for ; t.kind == arrayKind; t = t.element {
		if t.length == 0 {
			sizes += "[]"
		} else {
			sizes += "[" + strconv.Itoa(t.length) + "]"
		}
	}
	return t.name + sizes
}

func (t *dataType) addField(f field) {
	f.scalar, f.vector, f.leaf = t.scalars, t.vectors, t.leaves
	t.fields = append(t.fields, f)
	t.scalars += f.typ.scalars
	t.vectors += f.typ.vectors
	t.leaves += f.typ.leaves
	t.depth = max(t.depth, f.typ.depth+1)
	t.contains |= f.typ.contains | 1<<structKind
}

func (t *dataType) fieldIndex(name pp.Name) int {
	for i := range t.fields {
		if t.fields[i].name == name {
			return i
		}
	}
	return -1
}

// arrayTypes interns the array types of one shader.
type arrayTypes map[arrayKey]*dataType

type arrayKey struct {
	element *dataType
	length  int
}

func (types arrayTypes) of(element *dataType, length int) *dataType {
	if element == errorType {
		return element
	}
	t := types[arrayKey{element, length}]
	if t == nil {
		t = newArray(element, length)
		types[arrayKey{element, length}] = t
	}
	return t
}

func newArray(element *dataType, length int) *dataType {
	return &dataType{
		kind: arrayKind, element: element, length: length,
		scalars: element.scalars * length, vectors: element.vectors * length, leaves: element.leaves,
		depth: element.depth + 1, contains: element.contains | 1<<arrayKind, precisionWord: element.precisionWord,
	}
}

// precision is ordered so that an operation takes the greatest of its operands'.
type precision uint8

const (
	noPrecision precision = iota
	lowPrecision
	mediumPrecision
	highPrecision
)

func (p precision) flags() ir.Flags {
	if p == lowPrecision || p == mediumPrecision {
		return ir.Relaxed
	}
	return 0
}
