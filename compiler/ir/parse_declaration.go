package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Bounds on declarations, well above what any chip has.
const (
	MaxDeclarations = 1 << 10 // of inputs, outputs, textures and buffers, each
	MaxInvocations  = 1024    // of a workgroup

	maxLength = 1 << 24 // of an array
	maxBytes  = 1 << 30
)

var declarationWords = append([]string{"stage", "workgroup", "input", "output", "uniform", "texture", "local"}, bufferNames...)

// symbol is what a label names. Its op is the one that reads it, or OpOutput.
type symbol struct {
	op     Op
	index  int
	member int // -1 for a whole buffer
}

func (p *parser) declare(label string, at int, s symbol) {
	if _, taken := p.symbols[label]; taken {
		p.fail(at, "%s is declared twice", label)
	}
	if reserved(label) {
		p.fail(at, "%s is a reserved word; choose another name", label)
	}
	if s.index >= MaxDeclarations && s.op != OpGet {
		p.fail(at, "there are more than %d declarations of this kind", MaxDeclarations)
	}
	p.symbols[label], p.labels, p.declaredAt[s] = s, append(p.labels, label), at
}

// label reads "name:".
func (p *parser) label(s symbol) string {
	label := p.expect(tokenWord, "a name")
	p.declare(label, p.at-1, s)
	p.expectMark(':')
	return label
}

func (p *parser) declaration() {
	keyword := p.expect(tokenWord, "a declaration")
	switch m := p.m; keyword {
	case "stage":
		if len(p.symbols) > 0 || m.LocalSize[0] > 0 {
			p.fail(p.at-1, "the stage must come before all other declarations")
		}
		m.Stage = Stage(1 + p.oneOf("stage", StageNames[1:]))
	case "workgroup":
		p.workgroup()
	case "input":
		m.Inputs = append(m.Inputs, p.slot(OpInput, m.Inputs))
	case "output":
		m.Outputs = append(m.Outputs, p.slot(OpOutput, m.Outputs))
	case "texture":
		p.textureDeclaration()
	case "local":
		name := p.label(symbol{op: OpGet, index: len(m.Locals)})
		at := p.at
		shape := p.shape()
		if shape.Columns > 1 || shape.Len < 0 {
			p.fail(at, "a local is a scalar, a vector, or an array of them with a length")
		}
		m.Locals = append(m.Locals, Local{name, shape.Type, shape.Rows, max(shape.Len, 1)})
	case "uniform":
		n := slices.IndexFunc(m.Buffers, func(b Buffer) bool { return b.Kind == LooseUniforms })
		if n < 0 {
			n = p.addBuffer(Buffer{Kind: LooseUniforms, Size: -1}, "uniforms", p.at-1)
		}
		p.member(n)
	default:
		p.buffer(BufferKind(slices.Index(bufferNames, keyword)))
	}
}

func (p *parser) workgroup() {
	at, size := p.at-1, [3]int{1, 1, 1}
	for axis := 0; axis == 0 || axis < 3 && p.accept(','); axis++ {
		size[axis] = p.integer("a workgroup's side", 1, MaxInvocations)
	}
	if p.m.Stage != Compute {
		p.fail(at, `a workgroup needs the line "stage compute" before it`)
	}
	if size[0]*size[1]*size[2] > MaxInvocations {
		p.fail(at, "a workgroup has at most %d invocations", MaxInvocations)
	}
	p.m.LocalSize = size
}

// shapeAliases lets GLSL's names stand for the start of ours.
var shapeAliases = strings.NewReplacer("float", "f32", "uint", "i32", "int", "i32", "ivec", "i32x", "uvec", "i32x", "bvec", "boolx", "vec", "f32x", "mat", "f32x")

// shape reads a type such as f32, i32x2 or f32x4x4[8], as a member without a place.
func (p *parser) shape() Member {
	word := p.expect(tokenWord, "a type such as f32x4")
	if strings.HasPrefix(word, "mat") && len(word) == len("mat4") {
		word += "x" + word[len("mat"):]
	}
	parts := strings.Split(shapeAliases.Replace(word), "x")
	m := Member{Type: scalarNamed(parts[0]), Rows: 1, Columns: 1}
	for _, side := range parts[1:] {
		m.Columns = m.Rows
		if m.Rows, _ = strconv.Atoi(side); m.Rows < 2 || m.Rows > 4 || len(parts) > 3 {
			m.Type = Void
		}
	}
	if m.Type == Void {
		p.unknown(p.at-1, "type", []string{"f32", "f32x2", "f32x3", "f32x4", "f32x4x4", "i32", "i32x2", "i32x3", "i32x4", "f16", "i16", "bool"})
	}
	if p.accept('[') {
		if m.Len = -1; !p.sees(']') {
			m.Len = p.integer("an array's length", 1, maxLength)
		}
		p.expectMark(']')
	}
	return m
}

func (p *parser) scalarType() Type {
	at := p.at
	shape := p.shape()
	if shape.Rows > 1 || shape.Len != 0 {
		p.fail(at, "values are scalars: f32, f16, i32, i16 or bool")
	}
	return shape.Type
}

// attribute is a word that may follow a declaration, and what reading it does.
type attribute struct {
	word string
	read func()
}

func flagAttribute(word string, flag *bool) attribute {
	return attribute{word, func() { *flag = true }}
}

func choiceAttributes[T ~uint8](words []string, choice *T) (attributes []attribute) {
	for i, word := range words {
		attributes = append(attributes, attribute{word, func() { *choice = T(i) }})
	}
	return attributes
}

func (p *parser) numberAttribute(word string, n *int, low, high int) attribute {
	return attribute{word, func() {
		p.expectMark('=')
		*n = p.integer(word, low, high)
	}}
}

func (p *parser) nameAttribute(name *string) attribute {
	return attribute{"name", func() {
		p.expectMark('=')
		*name, _ = strconv.Unquote(p.expect(tokenString, "a name in quotes")) // the scanner has checked it
	}}
}

func (p *parser) attributes(attributes ...attribute) {
	var words []string
	for _, a := range attributes {
		words = append(words, a.word)
	}
	for p.sees(tokenWord) {
		attributes[p.oneOf("attribute", words)].read()
	}
}

func (p *parser) slot(op Op, earlier []Slot) Slot {
	const unstated = -2
	label := p.label(symbol{op: op, index: len(earlier)})
	at := p.at
	shape := p.shape()
	s := Slot{Name: label, Type: shape.Type, Width: shape.Rows, Location: unstated}
	attributes := append(choiceAttributes(interpNames, &s.Interp), flagAttribute("centroid", &s.Centroid),
		flagAttribute("clamped", &s.Clamped), p.numberAttribute("location", &s.Location, -1, math.MaxInt32), p.nameAttribute(&s.Name))
	if op == OpOutput {
		s.Role, attributes = defaultRole(p.m.Stage, label), append(attributes, choiceAttributes(roleNames, &s.Role)...)
	}
	if p.attributes(attributes...); s.Location == unstated {
		s.Location = defaultLocation(earlier, s.Role)
	}
	if op == OpInput && p.m.Stage == Fragment && s.Type == I32 {
		s.Interp = Flat
	}
	switch {
	case p.m.Stage == Compute:
		p.fail(at, "a compute shader has no inputs or outputs; use a storage buffer")
	case !s.Type.isWord() || shape.Columns > 1 || shape.Len != 0:
		p.fail(at, "an %s has one to four components of f32 or i32", op)
	case op == OpOutput:
		p.checkRole(at, &s, earlier)
	}
	return s
}

func (p *parser) checkRole(at int, s *Slot, earlier []Slot) {
	width := [...]int{Position: 4, PointSize: 1, Depth: 1}[s.Role]
	locations := [...]int{ClipDistance: 2, Color: 8, Depth: 0}[s.Role]
	switch role := roleNames[s.Role]; {
	case (s.Role >= Color) != (p.m.Stage == Fragment):
		p.fail(at, "a %s shader has no %s output", p.m.Stage, role)
	case width > 0 && (s.Type != F32 || s.Width != width):
		p.fail(at, "a %s output must be %s", role, shapeText(F32, 1, width, 0))
	case locations > 0 && (s.Location < 0 || s.Location >= locations):
		p.fail(at, "the location of a %s output must be from 0 to %d", role, locations-1)
	case s.Role != Generic && slices.ContainsFunc(earlier, func(o Slot) bool { return o.Role == s.Role && (width > 0 || o.Location == s.Location) }):
		p.fail(at, "this %s output is declared twice", role)
	}
}

func (p *parser) textureDeclaration() {
	n := len(p.m.Textures)
	t := Texture{Name: p.label(symbol{op: OpTexture, index: n}), Type: F32, Binding: n}
	at, integer := p.at, false
	t.Dim = Dim(p.oneOf("texture shape", dimNames))
	p.attributes(flagAttribute("array", &t.Array), flagAttribute("shadow", &t.Shadow), flagAttribute("i32", &integer),
		p.numberAttribute("binding", &t.Binding, -1, math.MaxInt32), p.numberAttribute("count", &t.Count, 0, MaxDeclarations), p.nameAttribute(&t.Name))
	if integer {
		t.Type = I32
	}
	if t.Array && (t.Dim == Dim3D || t.Dim == DimRect) || t.Shadow && (t.Dim == Dim3D || integer) {
		p.fail(at, "there are no arrays of 3d or rect textures, and no 3d or integer shadow textures")
	}
	p.m.Textures = append(p.m.Textures, t)
}

func readOp(kind BufferKind) Op {
	if kind <= UniformBlock {
		return OpUniform
	}
	return OpLoad
}

func (p *parser) addBuffer(b Buffer, label string, at int) int {
	p.declare(label, at, symbol{readOp(b.Kind), len(p.m.Buffers), -1})
	p.m.Buffers = append(p.m.Buffers, b)
	return len(p.m.Buffers) - 1
}

func (p *parser) buffer(kind BufferKind) {
	b, label, at := Buffer{Kind: kind, Size: -1}, bufferNames[kind], p.at-1
	for i := range p.m.Buffers {
		if p.m.Buffers[i].Kind == kind {
			b.Binding++
		}
	}
	if b.Binding > 0 && (kind == LooseUniforms || kind == Shared) {
		p.fail(at, "there can be only one %s buffer", label)
	}
	if kind == Shared && p.m.Stage != Compute {
		p.fail(at, "shared memory needs a compute shader")
	}
	if p.sees(tokenWord) && p.kind(p.at+1) != '=' && p.text(p.at) != "readonly" {
		at, b.Name, label = p.at, p.text(p.at), p.text(p.at)
		p.at++
	}
	p.attributes(p.numberAttribute("binding", &b.Binding, -1, math.MaxInt32), p.numberAttribute("size", &b.Size, 0, maxBytes),
		flagAttribute("readonly", &b.ReadOnly), p.nameAttribute(&b.Name))
	n := p.addBuffer(b, label, at)
	p.braces(func() { p.line(func() { p.member(n) }) })
}

func (p *parser) member(buffer int) {
	b := &p.m.Buffers[buffer]
	name := p.label(symbol{readOp(b.Kind), buffer, len(b.Members)})
	at := p.at
	m, after, stated := p.shape(), 0, [3]int{-1, -1, -1}
	m.Name = name
	p.attributes(append(choiceAttributes(sourceNames, &m.Source), flagAttribute("row_major", &m.RowMajor), p.nameAttribute(&m.Name),
		p.numberAttribute("offset", &stated[0], 0, maxBytes), p.numberAttribute("stride", &stated[1], 0, maxBytes),
		p.numberAttribute("matrix_stride", &stated[2], 0, maxLength), p.numberAttribute("of", &m.Of, 0, maxLength))...)
	if len(b.Members) > 0 {
		after = b.Members[len(b.Members)-1].End()
	}
	m.PlaceAfter(after, b.Kind)
	for k, field := range []*int{&m.Offset, &m.ArrayStride, &m.MatrixStride} {
		if stated[k] >= 0 {
			*field = stated[k]
		}
	}
	for more := p.accept('='); more; more = p.accept(',') {
		m.Init = append(m.Init, p.typed(p.literal(), m.Type).Bits())
	}
	switch {
	case m.Type.IsHalf():
		p.fail(at, "buffers hold f32, i32 and bool")
	case m.Len < 0 && b.Kind != Storage:
		p.fail(at, "only an array in a storage buffer may omit its length")
	case (m.Offset|m.ArrayStride|m.MatrixStride)%4 != 0:
		p.fail(at, "offsets and strides are multiples of 4 bytes")
	case m.End() > maxBytes:
		p.fail(at, "the buffer is larger than %d MB", maxBytes>>20)
	case (m.Init != nil || m.Source == FromInit) && len(m.Init) != max(m.Len, 1)*m.Columns*m.Rows:
		p.fail(at, "%s needs %d initial values, not %d", name, max(m.Len, 1)*m.Columns*m.Rows, len(m.Init))
	}
	b.Members = append(b.Members, m)
}

// finishDeclarations fills in what was left unsaid, and checks what refers to other declarations.
func (p *parser) finishDeclarations() {
	m := p.m
	if m.Stage == Compute && m.LocalSize[0] == 0 {
		m.LocalSize = [3]int{1, 1, 1}
	}
	for n := range m.Buffers {
		b := &m.Buffers[n]
		if b.Size < 0 {
			b.Size = b.naturalSize()
		}
		for k, member := range b.Members {
			if member.Source == FromTextureSize && member.Of >= len(m.Textures) || member.Source == FromBufferSize && member.Of >= len(m.Buffers) {
				p.report(p.declaredAt[symbol{readOp(b.Kind), n, k}], "of=%d is the number of no declaration", member.Of)
			}
			if member.Len >= 0 && member.Offset+max(member.Len-1, 0)*member.ArrayStride+4 > b.Size {
				p.report(p.declaredAt[symbol{readOp(b.Kind), n, k}], "this member reaches beyond the buffer's %d bytes", b.Size)
			}
		}
	}
	for n, t := range m.Textures {
		unlike := func(o Texture) bool {
			return o.Dim != t.Dim || o.Array != t.Array || o.Shadow != t.Shadow || o.Type != t.Type
		}
		if n+t.Count > len(m.Textures) || slices.ContainsFunc(m.Textures[n:n+t.Count], unlike) {
			p.report(p.declaredAt[symbol{op: OpTexture, index: n}], "count=%d needs that many textures of one kind in a row", t.Count)
		}
	}
}
