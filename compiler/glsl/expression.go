package glsl

import (
	"errors"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// maxHeight bounds the recursion over an expression. One level of parentheses
// can hold a few operators and selections.
const maxHeight = 4 * diag.MaxNesting

// failed stands in for an expression whose error has been reported.
func (p *parser) failed(at pp.Position) *node {
	n := p.newNode(literalNode, at, errorType)
	n.flags = variableFlag
	return n
}

func (p *parser) failf(at pp.Position, format string, args ...any) *node {
	p.errorf(at, format, args...)
	return p.failed(at)
}

// operation makes a node of one or two operands.
func (p *parser) operation(kind nodeKind, at pp.Position, t *dataType, a, b *node) *node {
	n := p.newNode(kind, at, t)
	n.a, n.b = a, b
	if n.absorb(a); kind == binaryNode && a.kind == binaryNode {
		n.height-- // lowering follows a chain of operators in a loop
	}
	if b != nil {
		n.absorb(b)
	}
	return n
}

// absorb takes on what an operand passes to its operation.
func (n *node) absorb(operand *node) {
	n.flags |= operand.flags & spreadingFlags
	n.height = max(n.height, operand.height+1)
	if operand.typ.kind != boolKind {
		n.precision = max(n.precision, operand.precision)
	}
	if n.height > maxHeight {
		refuse(n.at, "the expression is nested more than %d deep", diag.MaxNesting)
	}
}

func (p *parser) literal(at pp.Position, t *dataType, value ir.Value) *node {
	n := p.newNode(literalNode, at, t)
	n.value = value
	return n
}

func (p *parser) expression() *node {
	n := p.assignment()
	for p.kind == pp.Comma {
		at := p.advance().Position
		right := p.assignment()
		if n.typ == errorType || right.typ == errorType {
			n = p.failed(at)
			continue
		}
		n = p.operation(binaryNode, at, right.typ, p.sized(n), p.sized(right))
		if n.op, n.precision = pp.Comma, right.precision; p.has(glsl130) {
			n.flags |= variableFlag
		}
	}
	return n
}

func (p *parser) assignment() *node {
	p.enter()
	n := p.conditional()
	if p.kind >= pp.Assign && p.kind <= pp.OrAssign {
		op := p.advance()
		n = p.assign(op.Kind, op.Position, n, p.assignment())
	}
	p.nesting--
	return n
}

func (p *parser) conditional() *node {
	n := p.unary()
	if p.kind.Precedence() > 0 {
		n = p.operators(n, 1)
	}
	if p.kind != pp.Question {
		return n
	}
	at := p.advance().Position
	outer := p.newRegion()
	yes := p.expression()
	p.expect(pp.Colon)
	no := p.assignment()
	p.region = outer
	return p.choose(at, p.checkCondition(n), yes, no)
}

// operators parses the binary operators after left that bind at least so tightly.
func (p *parser) operators(left *node, least int) *node {
	for p.kind.Precedence() >= least {
		op, outer := p.advance(), p.region
		if op.Kind == pp.AndAnd || op.Kind == pp.OrOr {
			p.newRegion()
		}
		right := p.unary()
		if tighter := op.Kind.Precedence() + 1; p.kind.Precedence() >= tighter {
			right = p.operators(right, tighter)
		}
		p.region = outer
		left = p.binary(op.Kind, op.Position, left, right)
	}
	return left
}

func (p *parser) unary() *node {
	switch p.kind {
	case pp.Plus, pp.Minus, pp.Not, pp.Tilde, pp.Increment, pp.Decrement:
		p.enter()
		op := p.advance()
		n := p.prefix(op.Kind, op.Position, p.unary())
		p.nesting--
		return n
	}
	n := p.primary()
	for {
		switch p.kind {
		case pp.LeftBracket:
			at := p.advance().Position
			index := p.expression()
			p.expect(pp.RightBracket)
			n = p.subscript(at, n, index)
		case pp.Dot:
			p.advance()
			n = p.selection(n, p.identifier())
		case pp.Increment, pp.Decrement:
			op := p.advance()
			n = p.step(postfixNode, op.Kind, op.Position, n)
		default:
			return n
		}
	}
}

func (p *parser) primary() *node {
	switch p.kind {
	case pp.Number:
		return p.number(p.advance())
	case trueKeyword, falseKeyword:
		value := ir.Boolean(p.kind == trueKeyword)
		return p.literal(p.advance().Position, boolType, value)
	case nonuniformKeyword:
		p.advance()
		return p.parenthesized()
	case pp.LeftParen:
		return p.parenthesized()
	case pp.Identifier:
		if p.lookup(p.token.Name).typ == nil {
			name := p.advance()
			if p.kind == pp.LeftParen {
				return p.call(name)
			}
			return p.variableReference(name)
		}
	case typeKeyword, unsignedKeyword:
	default:
		p.unexpected("an expression")
	}
	at := p.token.Position
	t := p.typeSpecifier()
	return p.construct(t, p.argumentList(), at)
}

func (p *parser) number(t pp.Token) *node {
	if value := p.literals[t.Name]; value != ir.None {
		return p.literal(t.Position, floatType, value)
	}
	text := p.Text(t.Name)
	digits, last := text, text[len(text)-1]|0x20
	isHex := len(text) > 1 && text[1]|0x20 == 'x'
	if !isHex && strings.ContainsAny(text, ".eE") {
		if last == 'f' {
			if digits = text[:len(text)-1]; digits[len(digits)-1]|0x20 == 'l' {
				refuse(t.Position, "64-bit types are not supported (%q)", text)
			} else if digits[len(digits)-1]|0x20 == 'h' {
				refuse(t.Position, "8- and 16-bit types are not supported (%q)", text)
			}
			p.require(glsl120|desktop, t.Position, `the suffix "f"`) // drivers let GLSL 1.10 have it
		}
		x, err := strconv.ParseFloat(digits, 32)
		if errors.Is(err, strconv.ErrSyntax) || strings.Contains(digits, "_") {
			return p.failf(t.Position, "%q is not a number", text)
		}
		p.literals[t.Name] = ir.Float(float32(x))
		return p.literal(t.Position, floatType, p.literals[t.Name])
	}
	typ := intType
	if last == 'u' {
		digits, typ = text[:len(text)-1], uintType
		p.require(integers, t.Position, `the suffix "u"`)
	}
	bits, err := pp.ParseInteger(digits)
	switch {
	case err == nil:
		return p.literal(t.Position, typ, ir.Const(ir.I32, bits))
	case errors.Is(err, strconv.ErrRange):
		return p.failf(t.Position, "%s does not fit in 32 bits", text)
	}
	return p.failf(t.Position, "%q is not a number", text)
}

func (p *parser) variableReference(name pp.Token) *node {
	s := p.resolve(name.Name, false)
	v, member := s.variable, int(s.member)
	if s.overloads != nil || s.typ != nil {
		return p.failf(name.Position, "%q is a function or a type, not a variable", p.Text(name.Name))
	}
	if v == nil {
		v = p.builtInVariable(name)
	}
	if v == nil {
		p.reportUnknown(name, "variable", func(s *symbol, w *word) bool {
			return s.variable != nil && s.variable.typ != errorType || len(w.variables) > 0 && p.has(w.variables[0].needs)
		})
		// Once is enough.
		v = p.variables.new()
		v.typ = errorType
		p.bind(name.Name, symbol{variable: v})
	}
	n := p.newNode(variableNode, name.Position, v.typ)
	n.variable, n.precision = v, v.precision
	switch v.storage {
	case constStorage:
		return n
	case bufferStorage, sharedStorage:
		n.flags = costlyFlag
	}
	n.flags |= variableFlag
	if v.global && v.lastUser != p.function {
		v.lastUser, p.function.globals = p.function, append(p.function.globals, v)
	}
	if v.unnamed {
		return p.member(name.Position, n, member)
	}
	return n
}

func (p *parser) member(at pp.Position, n *node, i int) *node {
	f := &n.typ.fields[i]
	n = p.operation(fieldNode, at, f.typ, n, nil)
	if n.number = int32(i); p.es {
		n.precision = f.precision
	}
	if f.qualifiers != nil && n.isMemory(writeonlyKeyword) {
		p.writeOnlyUses = append(p.writeOnlyUses, n)
	}
	return n
}

func (p *parser) subscript(at pp.Position, base, index *node) *node {
	t := base.typ
	switch {
	case t == errorType || index.typ == errorType:
		return p.failed(at)
	case t.element == nil:
		return p.failf(at, "%s cannot be indexed", t)
	case index.typ != intType && index.typ != uintType:
		return p.failf(at, "an index must be an integer, not %s", index.typ)
	}
	n, v := p.operation(indexNode, at, t.element, base, index), base.root()
	n.precision = base.precision
	grows := t.isUnsized() && base.kind == variableNode
	if index.isConstant() {
		i := p.integerValue(index)
		if i < 0 || i >= t.count() && !t.isUnsized() || grows && (i+1)*t.element.scalars > maxVariableScalars {
			return p.failf(at, "index %d is out of range for %s", i, t)
		}
		if base.kind == variableNode {
			v.reach = max(v.reach, i+1)
		}
		return n
	}
	switch {
	case grows:
		return p.failf(at, "%q needs a size before it is indexed by a variable", v.name)
	case v != nil && v.isBlock && base.kind == variableNode && v.storage == uniformStorage:
		p.require(gpuShader5, at, "a variable index into an array of blocks")
		n.flags |= costlyFlag
		return n
	case v != nil && v.isBlock && base.kind == variableNode && v.storage == bufferStorage:
		refuse(at, "variable indices into an array of storage blocks are not supported")
	case t.element.kind == samplerKind && p.has(glsl130):
		p.require(gpuShader5, at, "a variable index into an array of samplers")
	case v != nil && v.storage == outputStorage && p.stage == ir.Fragment && t.kind == arrayKind && p.es && p.version >= 300:
		return p.failf(at, "in GLSL ES an array of outputs needs a constant index")
	}
	if n.flags |= costlyFlag; v != nil && !t.element.isScalar() || v != nil && t.kind == arrayKind {
		v.indexed = true
	}
	return n
}

// selection checks what follows a dot.
func (p *parser) selection(n *node, name pp.Token) *node {
	t, text := n.typ, p.Text(name.Name)
	switch {
	case p.kind == pp.LeftParen:
		if args := p.argumentList(); t == errorType {
			return n
		} else if name.Name != p.length || len(args) > 0 {
			return p.failf(name.Position, "the only method is length(), without arguments")
		}
		return p.lengthOf(n, name.Position)
	case t == errorType:
		return n
	case t.kind == structKind:
		if i := t.fieldIndex(name.Name); i >= 0 {
			return p.member(name.Position, n, i)
		}
		var known []string
		for _, f := range t.fields {
			known = append(known, f.text)
		}
		return p.failf(name.Position, "%s has no member %q%s", t, text, diag.Suggest(text, known))
	case !t.isBasic() || t.isMatrix():
		return p.failf(name.Position, "%s has no member %q", t, text)
	case t.isScalar():
		p.require(glsl420, name.Position, "a swizzle of a scalar")
	}
	var swizzle [4]uint8
	for i := range len(text) {
		code := swizzleCodes[text[i]]
		switch {
		case code == 0 || i == len(swizzle):
			return p.failf(name.Position, "%q is not a swizzle: use up to four of xyzw, rgba or stpq", text)
		case code/4 != swizzleCodes[text[0]]/4:
			return p.failf(name.Position, "the swizzle %q mixes the sets xyzw, rgba and stpq", text)
		case int(code%4) >= t.rows:
			return p.failf(name.Position, "%s has no component %q", t, text[i:i+1])
		}
		swizzle[i] = code % 4
	}
	n = p.operation(swizzleNode, name.Position, vectorOf(t.kind, len(text)), n, nil)
	n.swizzle = swizzle
	return n
}

// swizzleCodes holds 4 * set + component, with the sets counted from 1.
var swizzleCodes = [256]uint8{
	'x': 4, 'y': 5, 'z': 6, 'w': 7, 'r': 8, 'g': 9, 'b': 10, 'a': 11, 's': 12, 't': 13, 'p': 14, 'q': 15,
}

func (p *parser) lengthOf(n *node, at pp.Position) *node {
	n.markUnread()
	switch t := n.typ; {
	case t.element == nil:
		return p.failf(at, "%s has no length()", t)
	case t.isUnsized() && n.kind == fieldNode:
		n = p.operation(lengthNode, at, intType, n, nil)
		n.precision = noPrecision
		return n
	case t.isUnsized():
		return p.failf(at, "the array has no size yet")
	case t.kind == arrayKind:
		p.require(glsl120, at, "length()")
	default:
		p.require(glsl420, at, "length() of a vector or a matrix")
	}
	length := p.literal(at, intType, ir.Int(int32(n.typ.count())))
	if n.flags&effectFlag == 0 {
		return length
	}
	n = p.operation(binaryNode, at, intType, n, length)
	n.op, n.precision = pp.Comma, noPrecision
	return n
}
