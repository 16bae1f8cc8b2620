package glsl

import (
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// globalDepth is the scope just inside that of the built-in names.
const globalDepth = 1

// namedType returns the type that the current token names, or nil.
func (p *parser) namedType() *dataType {
	switch p.kind {
	case typeKeyword:
		return p.words[p.token.Name].typ
	case pp.Identifier:
		if s := p.lookup(p.token.Name); s.name != pp.NoName {
			return s.typ
		}
		if w := p.wordOf(p.token.Name); w.keyword == 0 && p.has(vulkan) && p.peek(1) != pp.LeftParen {
			return w.typ
		}
	}
	return nil
}

// startsDeclaration tells a declaration from an expression, which may start with a type too.
func (p *parser) startsDeclaration() bool {
	switch {
	case p.kind == nonuniformKeyword:
		return p.peek(1) != pp.LeftParen
	case p.kind >= constKeyword || p.kind == structKeyword || p.kind == precisionKeyword || p.kind == unsignedKeyword:
		return true
	case p.namedType() == nil:
		// Two names in a row can only be a declaration with an unknown type.
		return p.kind == pp.Identifier && p.peek(1) == pp.Identifier && p.lookup(p.token.Name).variable == nil
	}
	ahead := 1
	for open := 0; p.peek(ahead) == pp.LeftBracket || open > 0; ahead++ {
		switch p.peek(ahead) {
		case pp.LeftBracket:
			open++
		case pp.RightBracket:
			open--
		case pp.Semicolon, pp.End:
			return true
		}
	}
	return p.peek(ahead) != pp.LeftParen
}

// typeSpecifier parses a type with any array sizes that follow it.
func (p *parser) typeSpecifier() *dataType {
	t := p.namedType()
	switch {
	case t != nil:
		p.advance()
	case p.kind == structKeyword:
		t = p.structSpecifier()
	case p.kind == unsignedKeyword && p.has(gpuShader4):
		if p.advance(); p.namedType() != intType {
			p.unexpected(`"int"`)
		}
		p.advance()
		t = uintType
	case p.kind == pp.Identifier:
		name := p.advance()
		p.reportUnknown(name, "type", func(s *symbol, w *word) bool { return s.typ != nil || w.typ != nil && p.has(w.needs) })
		if p.kind != pp.Identifier || p.wordOf(name.Name).keyword > typeKeyword {
			panic(syntaxError{})
		}
		t = errorType
	default:
		p.unexpected("a type")
	}
	if p.kind == pp.LeftBracket {
		p.require(glsl120|precisions, p.token.Position, "an array size after a type")
	}
	return p.arraySizes(t)
}

// arraySizes parses any brackets, and makes t an array for each.
func (p *parser) arraySizes(t *dataType) *dataType {
	at := p.token.Position
	if !p.accept(pp.LeftBracket) {
		return t
	}
	p.enter()
	length := 0
	if p.kind != pp.RightBracket {
		length = p.constantInteger(p.conditional(), "an array's size", 1)
	}
	p.expect(pp.RightBracket)
	t = p.arraySizes(t)
	p.nesting--
	if t.kind == arrayKind {
		p.require(nestedArrays, at, "an array of arrays")
	} else if t == voidType {
		p.errorf(at, "there are no arrays of void")
		return errorType
	}
	return p.checkSize(p.arrays.of(t, length), at)
}

func (p *parser) checkSize(t *dataType, at pp.Position) *dataType {
	if t.scalars > maxTypeScalars || t.leaves > maxLeaves {
		refuse(at, "this type is too large: the limit is %d scalars in %d members", maxTypeScalars, maxLeaves)
	}
	if t.depth > diag.MaxNesting {
		refuse(at, "this type is nested more than %d deep", diag.MaxNesting)
	}
	return t
}

// isOpen reports whether any dimension of t has no size.
func isOpen(t *dataType) bool {
	for ; t.kind == arrayKind; t = t.element {
		if t.length == 0 {
			return true
		}
	}
	return false
}

// constantInteger evaluates n. After an error it gives least.
func (p *parser) constantInteger(n *node, what string, least int) int {
	if n.typ == errorType {
		return least
	}
	if !n.isConstant() || !n.typ.isInteger() || !n.typ.isScalar() {
		p.errorf(n.at, "%s must be a constant integer expression", what)
		return least
	}
	value := p.integerValue(n)
	if value < least {
		p.errorf(n.at, "%s must be at least %d, not %d", what, least, value)
	}
	return max(value, least)
}

func (p *parser) integerValue(n *node) int {
	bits := n.value.Bits()
	if n.kind != literalNode {
		bits = p.lowerer.expression(n)[0].Bits()
	}
	if n.typ == uintType {
		return int(min(bits, 1<<31-1))
	}
	return int(int32(bits))
}

func (p *parser) structSpecifier() *dataType {
	p.advance()
	t := &dataType{kind: structKind, name: "struct"}
	name := p.token
	if p.accept(pp.Identifier) {
		t.name = p.Text(name.Name)
	}
	p.members(t, func(q *qualifiers, f *field, at pp.Position) {
		p.allow(q, precisionBits, 0, "a struct's member")
		if isOpen(f.typ) {
			p.errorf(at, "the array %q needs a size", f.text)
			f.typ = errorType
		}
	})
	if t.has(errorKind) {
		t = errorType
	}
	if name.Kind == pp.Identifier {
		p.define(name, symbol{typ: t})
	}
	return t
}

// members parses the braces of a struct or a block; check sees each member.
func (p *parser) members(t *dataType, check func(*qualifiers, *field, pp.Position)) {
	p.enter()
	p.expect(pp.LeftBrace)
	for first := true; first || !p.accept(pp.RightBrace); first = false {
		q := p.qualifiers()
		if p.kind == structKeyword && p.es {
			p.errorf(p.token.Position, "in GLSL ES a struct cannot be defined within another")
		}
		base := p.typeSpecifier()
		for more := true; more; more = p.accept(pp.Comma) {
			name := p.identifier()
			f := field{name: name.Name, text: p.Text(name.Name), typ: p.arraySizes(base)}
			f.precision = p.precisionOf(f.typ, q.precision, name.Position)
			if len(t.fields) == maxFields {
				refuse(name.Position, "a struct or block may have at most %d members", maxFields)
			}
			if t.fieldIndex(f.name) >= 0 {
				p.errorf(name.Position, "there is already a member %q", f.text)
			}
			if f.typ == voidType {
				p.errorf(name.Position, "%q cannot be void", f.text)
				f.typ = errorType
			}
			check(q, &f, name.Position)
			t.addField(f)
			p.checkSize(t, name.Position)
		}
		p.expect(pp.Semicolon)
	}
	p.nesting--
}

// declaration parses one of any kind, and returns the code that it runs, if any.
func (p *parser) declaration() *node {
	if p.kind == pp.Semicolon {
		if at := p.advance().Position; p.depth == globalDepth && (p.es || p.version < 460) && !p.dialect.shadertoy {
			p.errorf(at, `%s does not allow a ";" on its own outside functions`, p.dialect)
		}
		return nil
	}
	if p.accept(precisionKeyword) {
		p.precisionStatement()
		return nil
	}
	q := p.qualifiers()
	if q.present != 0 {
		next := p.peek(1)
		switch {
		case p.accept(pp.Semicolon):
			p.defaultQualifiers(q)
			return nil
		case p.kind == pp.Identifier && next == pp.LeftBrace:
			p.block(q)
			return nil
		case p.kind == pp.Identifier && p.namedType() == nil && (next == pp.Semicolon || next == pp.Comma) && q.storage == 0:
			p.requalify(q)
			return nil
		}
	}
	base := p.typeSpecifier()
	if at := p.token.Position; p.accept(pp.Semicolon) {
		// It declares no variable, but its qualifiers must still make sense.
		if base.kind == arrayKind {
			p.errorf(at, "expected a name for this array")
		} else if p.depth == globalDepth {
			p.checkGlobal(&variable{name: base.name, at: at, typ: base}, q)
		} else {
			p.allow(q, constBit|precisionBits|preciseBit, 0, "a local variable")
		}
		return nil
	}
	name := p.identifier()
	if p.kind == pp.LeftParen {
		p.functionDeclaration(q, base, name)
		return nil
	}
	var code nodeList
	for {
		code.add(p.declarator(q, base, name))
		if !p.accept(pp.Comma) {
			break
		}
		name = p.identifier()
	}
	p.expect(pp.Semicolon)
	if code.first == code.last {
		return code.first
	}
	block := p.newNode(blockNode, code.first.at, nil)
	block.a = code.first
	return block
}

func (p *parser) precisionStatement() {
	if p.kind < lowpKeyword || p.kind > highpKeyword {
		p.unexpected("lowp, mediump or highp")
	}
	stated := lowPrecision + precision(p.kind-lowpKeyword)
	p.advance()
	at := p.token.Position
	if t := p.typeSpecifier(); t != floatType && t != intType && t.kind != samplerKind {
		p.errorf(at, "a default precision is for float, int or a sampler, not %s", t)
	} else if t.precisionWord != pp.NoName {
		p.bind(t.precisionWord, symbol{precision: stated})
	}
	p.expect(pp.Semicolon)
}

// requalify parses "invariant a, b;" or "precise a;".
func (p *parser) requalify(q *qualifiers) {
	p.allow(q, preciseBit|1<<(invariantKeyword-constKeyword), 0, "a variable that is already declared")
	for more := true; more; more = p.accept(pp.Comma) {
		n := p.variableReference(p.identifier())
		v := n.root()
		if v == nil || n.typ == errorType {
			continue
		}
		if q.is(invariantKeyword) {
			p.checkInvariant(v.storage, n.at)
		}
		v.precise = true
	}
	p.expect(pp.Semicolon)
}

func (p *parser) checkInvariant(s storage, at pp.Position) {
	received := (s == inputStorage || s == systemStorage) && p.stage == ir.Fragment && !(p.es && p.version >= 300)
	if s != outputStorage && !received || p.depth > globalDepth {
		p.errorf(at, "only outputs can be invariant, and only at global scope")
	}
}

// declarator parses the rest of one variable's declaration, from after its name.
func (p *parser) declarator(q *qualifiers, base *dataType, name pp.Token) *node {
	t := p.arraySizes(base)
	if t == voidType {
		p.errorf(name.Position, "%q cannot be void", p.Text(name.Name))
		t = errorType
	}
	var initializer *node
	if at := p.token.Position; p.accept(pp.Assign) {
		if t.has(arrayKind) {
			p.require(glsl120, at, "initialising an array")
		}
		initializer = p.initializer(t, at)
		if isOpen(t) {
			t = initializer.typ
		}
	} else if p.redeclare(q, t, name) {
		return nil
	}

	v := p.variables.new()
	v.name, v.at, v.typ, v.region = p.Text(name.Name), name.Position, t, p.region
	v.precision = p.precisionOf(t, q.precision, name.Position)
	v.precise = q.is(preciseKeyword) || q.is(invariantKeyword)
	// A jump to a later case passes the declaration by.
	v.escapes = p.depth == p.switchScope
	if p.depth == globalDepth {
		p.declareGlobal(v, q)
	} else {
		p.allow(q, constBit|precisionBits|preciseBit, 0, "a local variable")
	}
	switch {
	case t.has(samplerKind) && v.storage != uniformStorage:
		p.errorf(v.at, "%q holds a sampler, so it must be a uniform or a parameter", v.name)
		v.typ = errorType
	case isOpen(t) && (p.es || isOpen(t.element)):
		p.errorf(v.at, "the array %q needs a size", v.name)
		v.typ = errorType
	}
	p.checkVariableSize(v)
	runs := p.initialize(v, q, initializer)
	p.define(name, symbol{variable: v})
	if !runs {
		return nil
	}
	n := p.newNode(declareNode, name.Position, v.typ)
	n.variable, n.a, n.precision, n.flags = v, initializer, v.precision, variableFlag|effectFlag
	return n
}

func (p *parser) checkVariableSize(v *variable) {
	if v.typ.scalars > maxVariableScalars && v.storage != bufferStorage {
		refuse(v.at, "%q is too large: it has %d scalars, and the limit is %d", v.name, v.typ.scalars, maxVariableScalars)
	}
}

// initialize checks a variable's initialiser, and reports whether its declaration is code.
func (p *parser) initialize(v *variable, q *qualifiers, initializer *node) (runs bool) {
	isConst := q.is(constKeyword)
	switch {
	case initializer == nil:
		if isConst {
			p.errorf(v.at, "the constant %q needs an initialiser", v.name)
			v.typ = errorType
		}
		return v.storage == privateStorage && !v.global
	case initializer.typ == errorType || v.typ == errorType:
		if isConst {
			v.typ = errorType
		}
	case v.storage == uniformStorage:
		p.require(desktop120, v.at, "initialising a uniform")
		if !initializer.isConstant() {
			p.errorf(v.at, "the initialiser of the uniform %q must be a constant expression", v.name)
		} else {
			v.constant = p.lowerer.expression(initializer)
		}
	case v.storage != privateStorage:
		p.errorf(v.at, "the %s %q cannot have an initialiser", storageNames[v.storage], v.name)
	case isConst && initializer.isConstant():
		v.storage, v.constant = constStorage, p.lowerer.expression(initializer)
	case isConst && !p.has(glsl420), v.global && p.es && !p.web && !p.has(variableGlobals) && !initializer.isConstant():
		p.errorf(v.at, "the initialiser of %q must be a constant expression", v.name)
		v.typ = errorType
	default:
		v.readOnly, v.initialized = isConst, true
		return true
	}
	return false
}

// initializer parses an expression or a list in braces, as a value of type t.
// Where t leaves sizes open, the value's type has them.
func (p *parser) initializer(t *dataType, at pp.Position) *node {
	if p.kind != pp.LeftBrace {
		n := p.assignment()
		return p.convert(n, fitted(t, n.typ), at, "initialise")
	}
	p.enter()
	at = p.advance().Position
	p.require(glsl420, at, "a list in braces")
	base := len(p.arguments)
	for i := 0; i == 0 || p.accept(pp.Comma) && p.kind != pp.RightBrace; i++ {
		part := t.element
		if i < len(t.fields) {
			part = t.fields[i].typ
		} else if part == nil {
			part = errorType
		}
		n := p.initializer(part, p.token.Position)
		p.arguments = append(p.arguments, n)
	}
	p.expect(pp.RightBrace)
	p.nesting--
	args := p.arguments[base:]
	p.arguments = p.arguments[:base]
	if want := max(t.count(), len(t.fields)); t != errorType && (t.isScalar() || len(args) != want && !t.isUnsized()) {
		return p.failf(at, "a list of %d values does not fit %s", len(args), t)
	}
	return p.construct(t, args, at)
}

// fitted returns given if it is t with the open sizes filled in, and t otherwise.
func fitted(t, given *dataType) *dataType {
	a, b := t, given
	for a.kind == arrayKind && b.kind == arrayKind && (a.length == 0 || a.length == b.length) {
		a, b = a.element, b.element
	}
	if a == b {
		return given
	}
	return t
}

// redeclare handles a declaration that sizes an array or qualifies a built-in
// variable, and reports whether this was one.
func (p *parser) redeclare(q *qualifiers, t *dataType, name pp.Token) bool {
	s := p.lookup(name.Name)
	v := s.variable
	switch {
	case v != nil && s.depth == p.depth && v.typ.isUnsized() && t.kind == arrayKind && t.length > 0:
	case v == nil && p.depth == globalDepth && strings.HasPrefix(p.Text(name.Name), "gl_") && (!p.es || q.uses == depthUse):
		if v = p.builtInVariable(name); v == nil || v.storage == uniformStorage || v.storage == constStorage {
			return false
		}
		p.allow(q, storageBits|varyingBits|precisionBits|preciseBit, depthUse|pixelCenterUse|originUse, "a built-in variable")
		v.qualifiers, v.precise = q, v.precise || q.is(invariantKeyword) || q.is(preciseKeyword)
		p.integerPixelCenter = p.integerPixelCenter || q.uses&pixelCenterUse != 0
		p.upperLeft = p.upperLeft || q.uses&originUse != 0
	default:
		return false
	}
	switch {
	case fitted(t, v.typ) == v.typ:
	case t.kind != arrayKind || v.typ.kind != arrayKind || t.element != v.typ.element || v.builtIn != nil && t.length > v.builtIn.length:
		p.errorf(name.Position, "%q is %s, and cannot be declared again as %s", v.name, v.typ, t)
	case t.length < v.reach:
		p.errorf(name.Position, "%q has already been indexed by %d", v.name, v.reach-1)
	default:
		v.typ = t
		p.checkVariableSize(v)
	}
	return true
}
