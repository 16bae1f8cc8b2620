package glsl

import (
	"sort"
	"strconv"
)

// leaf describes one leaf of a type. For "S s[4]" with "struct S { mat2 m[3]; }"
// it has the type mat2, the fields ".m", 24 elements, and is the array mat2[3].
type leaf struct {
	typ      *dataType
	fields   string
	elements int
	array    *dataType // the array that directly holds typ, or nil
	before   int       // the elements of all earlier leaves
	member   *qualifiers
}

func (t *dataType) fieldOfLeaf(number int) *field {
	return &t.fields[sort.Search(len(t.fields), func(i int) bool { return t.fields[i].leaf > number })-1]
}

func (t *dataType) leaf(number int) leaf {
	l := leaf{elements: 1}
	for t.kind == arrayKind || t.kind == structKind {
		if t.kind == arrayKind {
			l.elements, l.array, t = l.elements*t.length, t, t.element
			continue
		}
		f := t.fieldOfLeaf(number)
		if f.qualifiers != nil {
			l.member = f.qualifiers
		}
		l.fields, l.before, l.array = l.fields+"."+f.text, l.before+f.vector*l.elements, nil
		number, t = number-f.leaf, f.typ
	}
	l.typ, l.elements = t, l.elements*max(t.columns, 1)
	return l
}

// path finds an element of a leaf within the whole value. It gives the
// selections that lead to it, such as "[1].m[2][0]", but none within stop; and
// the scalars and the vectors that come before.
func (t *dataType) path(number, element, elements int, stop *dataType) (path string, scalar, vector int) {
	for t != stop && t.columns != 1 && t.kind != samplerKind {
		if t.kind == structKind {
			f := t.fieldOfLeaf(number)
			path, scalar, vector = path+"."+f.text, scalar+f.scalar, vector+f.vector
			number, t = number-f.leaf, f.typ
			continue
		}
		elements /= t.count()
		i := element / elements
		element, t = element%elements, t.element
		path, scalar, vector = path+"["+strconv.Itoa(i)+"]", scalar+i*t.scalars, vector+i*t.vectors
	}
	return path, scalar, vector
}
