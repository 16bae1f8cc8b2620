package ir

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// labeller gives each declaration a name that is one word and unlike all others.
type labeller map[string]int

func (taken labeller) label(name, fallback string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r > 127 || !isWordByte(byte(r)) })
	base := cmp.Or(strings.Join(words, "_"), fallback)
	if isDigit(base[0]) {
		base = fallback + base
	}
	if reserved(base) {
		base += "_"
	}
	label := base
	for taken[label] > 0 {
		taken[base]++
		label = base + "_" + strconv.Itoa(taken[base])
	}
	taken[label] = 1
	return label
}

// declarationPrinter writes an Interface, and keeps the labels that it gave.
type declarationPrinter struct {
	strings.Builder
	labeller
	inputs, outputs, buffers, textures []string
	members                            [][]string
}

// PrintInterface returns the stage line and the declarations of the text form.
func PrintInterface(in *Interface) string { return printDeclarations(in).String() }

func printDeclarations(in *Interface) *declarationPrinter {
	p := &declarationPrinter{labeller: labeller{}}
	p.printf("stage %s\n", in.Stage)
	if in.Stage == Compute {
		p.printf("workgroup %d, %d, %d\n", in.LocalSize[0], in.LocalSize[1], in.LocalSize[2])
	}
	if len(in.Inputs)+len(in.Outputs)+len(in.Buffers)+len(in.Textures) > 0 {
		p.printf("\n")
	}
	for i := range in.Inputs {
		p.inputs = append(p.inputs, p.slot("input", in.Stage, in.Inputs[:i+1]))
	}
	for i := range in.Outputs {
		p.outputs = append(p.outputs, p.slot("output", in.Stage, in.Outputs[:i+1]))
	}
	for i := range in.Textures {
		p.texture(&in.Textures[i])
	}
	for i := range in.Buffers {
		p.buffer(&in.Buffers[i])
	}
	return p
}

func (p *declarationPrinter) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *declarationPrinter) word(present bool, word string) {
	if present {
		p.printf(" %s", word)
	}
}

func (p *declarationPrinter) number(key string, value, usual int) {
	if value != usual {
		p.printf(" %s=%d", key, value)
	}
}

func (p *declarationPrinter) name(name, usual string) {
	if name != usual {
		p.printf(" name=%q", name)
	}
}

func shapeText(t Type, columns, rows, length int) string {
	text := t.String()
	if columns > 1 {
		text += "x" + strconv.Itoa(columns)
	}
	if rows > 1 || columns > 1 {
		text += "x" + strconv.Itoa(rows)
	}
	switch {
	case length < 0:
		return text + "[]"
	case length > 0:
		return text + "[" + strconv.Itoa(length) + "]"
	}
	return text
}

// slot writes the last of the slots.
func (p *declarationPrinter) slot(keyword string, stage Stage, slots []Slot) string {
	s, earlier := &slots[len(slots)-1], slots[:len(slots)-1]
	label := p.label(s.Name, keyword[:len(keyword)-3])
	p.printf("%s %s: %s", keyword, label, shapeText(s.Type, 1, s.Width, 0))
	p.word(s.Role != Generic || keyword == "output" && defaultRole(stage, label) != Generic, roleNames[s.Role])
	p.word(s.Interp != Smooth, interpNames[s.Interp])
	p.word(s.Centroid, "centroid")
	p.word(s.Clamped, "clamped")
	p.number("location", s.Location, defaultLocation(earlier, s.Role))
	p.name(s.Name, label)
	p.printf("\n")
	return label
}

func (p *declarationPrinter) texture(t *Texture) {
	label := p.label(t.Name, "tex")
	p.printf("texture %s: %s", label, dimNames[t.Dim])
	p.word(t.Array, "array")
	p.word(t.Shadow, "shadow")
	p.word(t.Type == I32, "i32")
	p.number("binding", t.Binding, len(p.textures))
	p.number("count", t.Count, 0)
	p.name(t.Name, label)
	p.printf("\n")
	p.textures = append(p.textures, label)
}

func (p *declarationPrinter) buffer(b *Buffer) {
	keyword := bufferNames[b.Kind]
	label := p.label(b.Name, keyword)
	p.printf("%s", keyword)
	p.word(b.Name != "" || label != keyword, label)
	if b.Kind == UniformBlock || b.Kind == Storage || b.Binding != 0 {
		p.printf(" binding=%d", b.Binding)
	}
	p.word(b.ReadOnly, "readonly")
	p.number("size", b.Size, b.naturalSize())
	if b.Name != "" || label != keyword {
		p.name(b.Name, label)
	}
	p.printf(" {\n")
	labels, offset := make([]string, len(b.Members)), 0
	for i := range b.Members {
		labels[i], offset = p.member(&b.Members[i], offset, b.Kind), b.Members[i].End()
	}
	p.printf("}\n")
	p.buffers, p.members = append(p.buffers, label), append(p.members, labels)
}

func (p *declarationPrinter) member(m *Member, after int, kind BufferKind) string {
	label, usual := p.label(m.Name, "member"), *m
	usual.PlaceAfter(after, kind)
	p.printf("  %s: %s", label, shapeText(m.Type, m.Columns, m.Rows, m.Len))
	p.word(m.RowMajor, "row_major")
	p.number("offset", m.Offset, usual.Offset)
	p.number("stride", m.ArrayStride, usual.ArrayStride)
	p.number("matrix_stride", m.MatrixStride, usual.MatrixStride)
	p.word(m.Source != FromUser, sourceNames[m.Source])
	p.number("of", m.Of, 0)
	p.name(m.Name, label)
	for k, bits := range m.Init {
		separator := ", "
		if k == 0 {
			separator = " = "
		} else if k%8 == 0 {
			separator = ",\n    "
		}
		p.printf("%s%s", separator, Const(m.Type, bits).Literal())
	}
	p.printf("\n")
	return label
}
