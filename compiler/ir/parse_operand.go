package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// operand is a value, or with None a literal that waits for its type.
type operand struct {
	value    Value
	token    int
	negative bool
}

// operands reads a list, perhaps empty, up to the end of the line.
func (p *parser) operands() (list []operand) {
	for more := !p.atLineEnd() && !p.sees(')'); more; more = p.accept(',') {
		list = p.operand(list)
	}
	return list
}

func (p *parser) parenthesised() []operand {
	p.expectMark('(')
	list := p.operands()
	p.expectMark(')')
	return list
}

// scalar reads an operand that stands for exactly one value.
func (p *parser) scalar() operand {
	at := p.at
	list := p.operand(nil)
	if len(list) != 1 {
		p.fail(at, "this has %d components; choose one, such as .x", len(list))
	}
	return list[0]
}

// operand appends one operand, or one for each component of a place.
func (p *parser) operand(list []operand) []operand {
	at := p.at
	switch word := p.text(at); {
	case p.accept(tokenValue):
		return append(list, operand{value: p.current(at), token: at})
	case !p.sees(tokenWord) || p.symbols[word].op == OpInvalid && systemNamed(word) < 0 && reserved(word):
		return append(list, p.literal())
	}
	for _, place := range p.places(Void) {
		list = append(list, operand{value: p.read(&place), token: at})
	}
	return list
}

// current returns the value of the variable at a token.
func (p *parser) current(at int) Value {
	switch v := p.variable(at); {
	case v.value != None:
		return v.value
	case v.broken:
		panic(abandon{}) // its error has been reported
	case v.conflict:
		p.fail(at, "%s has different types on the paths that lead here", v.name)
	case slices.ContainsFunc(p.assignments, func(a int) bool { return p.variable(a) == v }):
		p.fail(at, "%s is not set on every path that leads here", v.name)
	}
	var known []string
	for i := range p.all {
		if v := &p.all[i]; v.function == p.variable(at).function && v.value != None {
			known = append(known, v.name)
		}
	}
	p.unknown(at, "value", known)
	return None
}

// literal reads a number or another constant, alone or as in f16(0.5).
func (p *parser) literal() operand {
	t := scalarNamed(p.text(p.at))
	if t != Void {
		p.at++
		p.expectMark('(')
	}
	o := operand{negative: p.accept('-')}
	o.token = p.at
	switch word := p.text(p.at); {
	case !o.negative && (word == "true" || word == "false"):
		o.value = Boolean(word == "true")
	case o.negative && p.sees(tokenValue):
		p.fail(p.at-1, "only a literal takes a sign; negate a value with fneg or ineg")
	case !p.sees(tokenNumber) && word != "inf" && word != "nan" && word != "undef":
		p.unexpected("an operand")
	}
	if p.at++; t != Void {
		o.value = p.typed(o, t)
		p.expectMark(')')
	}
	return o
}

// natural returns the operand where nothing calls for a type: 1 is an i32, 1.0 an f32.
func (p *parser) natural(o operand) Value {
	if o.value != None {
		return o.value
	}
	if text := p.text(o.token); strings.HasPrefix(text, "0x") || strings.Trim(text, "0123456789") == "" {
		return p.typed(o, I32)
	}
	return p.typed(o, F32)
}

// typed returns the operand, which must have or take a type.
func (p *parser) typed(o operand, t Type) Value {
	if o.value != None {
		if o.value.Type() != t {
			p.fail(o.token, "expected %s here, not %s", t, o.value.Type())
		}
		return o.value
	}
	text, width := p.text(o.token), 32
	if t.IsHalf() {
		width = 16
	}
	n, whole := parseInteger(text)
	switch {
	case text == "undef":
		return Undef(t)
	case t.IsFloat() && !strings.HasPrefix(text, "0x"):
		return p.float(o, t)
	case t == Bool || !whole || t.IsFloat() && o.negative:
		p.fail(o.token, "%.40s is no %s", text, t)
	case uint64(n) >= 1<<width || o.negative && n > 1<<(width-1):
		p.fail(o.token, "%s does not fit in an %s", text, t)
	case o.negative:
		n = -n & (1<<width - 1)
	}
	return Const(t, n)
}

// withoutSuffix drops the f of 1.0f, but not that of inf.
func withoutSuffix(number string) string {
	if strings.Contains(number, ".") {
		return strings.TrimSuffix(number, "f")
	}
	return number
}

func (p *parser) float(o operand, t Type) Value {
	x, err := strconv.ParseFloat(withoutSuffix(p.text(o.token)), 32)
	if err != nil {
		p.fail(o.token, "%.40s is no %s", p.text(o.token), t)
	}
	bits := arith.IEEE.Canonical(arith.Bits(float32(x)))
	if o.negative {
		bits = arith.Neg(bits)
	}
	if t == F16 {
		bits = arith.ToHalf(bits)
	}
	return Const(t, bits)
}

func (p *parser) typedAll(at int, what string, operands []operand, types []Type) []Value {
	if len(operands) != len(types) {
		p.fail(at, "%s takes %d values, not %d", what, len(types), len(operands))
	}
	values := make([]Value, len(types))
	for k, t := range types {
		values[k] = p.typed(operands[k], t)
	}
	return values
}

// place is one scalar of something declared.
type place struct {
	op       Op // that reads it, or OpOutput
	typ      Type
	imm, aux uint32
	index    Value
	token    int
}

var writeOps = [OpCount]Op{OpOutput: OpOutput, OpGet: OpSet, OpLoad: OpStore}

func (p *parser) symbol() symbol {
	name := p.expect(tokenWord, "a name")
	s, ok := p.symbols[name]
	if n := systemNamed(name); n >= 0 {
		return symbol{op: OpSystem, index: n}
	} else if !ok {
		known := slices.Clone(p.labels)
		for _, row := range systemValues {
			known = append(known, row.name)
		}
		if p.b.Func != nil && slices.ContainsFunc(p.all, func(v variable) bool { return v.name[1:] == name }) {
			known = []string{"%" + name}
		}
		p.unknown(p.at-1, "name", known)
	}
	return s
}

// places reads a name with its subscripts, and returns a place for each component
// chosen. A type other than Void is the one that it must have.
func (p *parser) places(t Type) []place {
	at := p.at
	s := p.symbol()
	base, width, step := place{op: s.op, imm: uint32(s.index), token: at}, 1, 1
	switch s.op {
	case OpInput:
		base.typ, width = p.m.Inputs[s.index].Type, p.m.Inputs[s.index].Width
	case OpOutput:
		base.typ, width = p.m.Outputs[s.index].Type, p.m.Outputs[s.index].Width
	case OpSystem:
		_, base.typ, width = SystemValue(s.index).Shape()
	case OpGet:
		local := &p.m.Locals[s.index]
		if base.typ, width = local.Type, local.Width; local.Len > 1 || p.sees('[') {
			var element int
			element, base.index = p.subscript(local.Len)
			base.aux = uint32(4 * element)
		}
	case OpTexture:
		p.fail(at, "read a texture as in: %%r, %%g, %%b, %%a = texture %s(%%u, %%v)", p.text(at))
	default:
		width, step = p.inBuffer(&base, s, t)
	}
	if t != Void && t != base.typ {
		p.fail(at, "%s holds %s, not %s", p.text(at), base.typ, t)
	}
	components := p.components(width)
	if (s.op == OpUniform || s.op == OpLoad) && p.accept('+') {
		base.index = p.sum(at, base.index, p.typed(p.nested(), I32))
	}
	places := slices.Repeat([]place{base}, len(components))
	for k, c := range components {
		places[k].aux += uint32(c * step)
	}
	return places
}

// nested reads an operand within another.
func (p *parser) nested() operand {
	if p.depth++; p.depth > 2*diag.MaxNesting {
		p.depth--
		p.fail(p.at, "subscripts are nested too deep")
	}
	defer func() { p.depth-- }()
	return p.scalar()
}

func (p *parser) components(width int) (components []int) {
	letters := componentNames[:width]
	if p.accept('.') {
		letters = p.expect(tokenWord, "components such as .x or .rgb")
	}
	for _, letter := range []byte(letters) {
		c := strings.IndexByte(componentNames+"rgba", letter) % 4
		if c < 0 || c >= width {
			p.fail(p.at-1, "there is no component %c here, only %s", letter, componentNames[:width])
		}
		components = append(components, c)
	}
	return components
}

// subscript reads [3], [%i] or [%i + 3].
func (p *parser) subscript(length int) (element int, index Value) {
	if !p.accept('[') {
		p.unexpected("a subscript such as [0]")
	}
	if p.sees(tokenNumber) || p.sees('-') {
		element = p.integer("this subscript", 0, length-1)
	} else if index = p.typed(p.nested(), I32); p.accept('+') || p.sees('-') {
		element = p.integer("what is added", -1<<29, 1<<29)
	}
	p.expectMark(']')
	return element, index
}

// inBuffer reads the subscripts of a member, or the @offset of a whole buffer.
// It returns the number of components and the bytes between them.
func (p *parser) inBuffer(base *place, s symbol, t Type) (width, step int) {
	if s.member < 0 {
		if base.typ = t; t == Void || !p.accept('@') {
			p.fail(base.token, "name a member of this buffer, or a type and an offset as in %s.f32 %s@16", s.op, p.text(base.token))
		}
		base.aux = uint32(p.integer("the offset", math.MinInt32, math.MaxInt32))
		return 1, 0
	}
	m := &p.m.Buffers[s.index].Members[s.member]
	base.typ, base.aux = m.wordType(), uint32(m.Offset)
	columnStride, rowStride := m.strides()
	if m.Len < 0 {
		p.advance(base, maxLength, m.ArrayStride)
	} else if m.Len > 0 {
		p.advance(base, m.Len, m.ArrayStride)
	}
	if m.Columns > 1 {
		p.advance(base, m.Columns, columnStride)
	}
	return m.Rows, rowStride
}

// advance moves a place by a subscript times a stride.
func (p *parser) advance(base *place, length, stride int) {
	at := p.at
	element, index := p.subscript(length)
	if base.aux += uint32(element * stride); index == None {
		return
	}
	if base.op == OpUniform {
		if stride%16 != 0 {
			p.fail(at, "this subscript must be constant: uniforms are indexed in steps of 16 bytes")
		}
		stride /= 16
	}
	if stride != 1 {
		index = p.emit(at, OpIMul, I32, 0, 0, index, Int(int32(stride)))
	}
	base.index = p.sum(at, base.index, index)
}

// sum adds two integers, of which the first may be absent.
func (p *parser) sum(at int, a, b Value) Value {
	if a == None {
		return b
	}
	return p.emit(at, OpIAdd, I32, 0, 0, a, b)
}

// address returns the operand that says where a place is, if it has one.
func (place *place) address() []Value {
	switch {
	case place.index != None:
		return []Value{place.index}
	case place.op == OpLoad:
		return []Value{Int(0)}
	}
	return nil
}

func (p *parser) read(place *place) Value {
	if place.op == OpOutput {
		p.fail(place.token, "an output cannot be read; keep its value in a variable")
	}
	return p.emit(place.token, place.op, place.typ, place.imm, place.aux, place.address()...)
}

func (p *parser) write(place *place, o operand) {
	if writeOps[place.op] == OpInvalid {
		p.fail(place.token, "%s cannot be written", p.text(place.token))
	}
	p.emit(place.token, writeOps[place.op], Void, place.imm, place.aux, append([]Value{p.typed(o, place.typ)}, place.address()...)...)
}
