package glsl

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
)

// functionDeclaration parses a prototype or a definition, from after its name.
func (p *parser) functionDeclaration(q *qualifiers, result *dataType, name pp.Token) {
	p.allow(q, precisionBits|preciseBit, 0, "a function")
	f := p.userFunctions.new()
	f.name, f.at, f.result, f.precise = p.Text(name.Name), name.Position, result, q.is(preciseKeyword)
	f.precision = p.precisionOf(result, q.precision, name.Position)
	if result.kind == arrayKind {
		p.require(glsl120, f.at, "returning an array")
	}
	if isOpen(result) || result.has(samplerKind) || result.scalars > maxVariableScalars {
		p.errorf(f.at, "a function cannot return %s", result)
		f.result = errorType
	}
	var buffer [8]pp.Token
	names := p.parameters(f, buffer[:0])
	isDefinition := p.kind == pp.LeftBrace
	if p.depth > globalDepth && (isDefinition || p.version != 110) {
		p.errorf(f.at, "a function cannot be declared within another")
		panic(syntaxError{})
	}
	f = p.declareFunction(f, name, isDefinition)
	if !isDefinition {
		p.expect(pp.Semicolon)
		return
	}

	p.function = f
	// The entry point shares its region with the initialisers of the globals.
	if f != p.shader.main {
		p.newRegion()
	}
	p.openScope()
	for i, name := range names {
		v := f.parameters[i].variable
		if v.region = p.region; name.Name != pp.NoName {
			p.define(name, symbol{variable: v})
		}
	}
	f.body = p.compound(p.es && p.version == 100)
	p.closeScope()
	if f.returns == 0 && f.result != voidType && !p.recovered {
		p.errorf(f.at, "%q must return %s, but has no return statement", f.name, f.result)
	}
	p.function, p.region = &p.prologue, 0
}

// parameters parses them, and appends their names.
func (p *parser) parameters(f *function, names []pp.Token) []pp.Token {
	p.expect(pp.LeftParen)
	if p.namedType() == voidType && p.peek(1) == pp.RightParen {
		p.advance()
	}
	for more := p.kind != pp.RightParen; more; more = p.accept(pp.Comma) {
		q := p.qualifiers()
		at := p.token.Position
		const directions = 1<<(inKeyword-constKeyword) | 1<<(outKeyword-constKeyword) | 1<<(inoutKeyword-constKeyword)
		p.allow(q, directions|constBit|precisionBits|preciseBit|memoryBits, 0, "a parameter")
		v, name := p.variables.new(), pp.Token{}
		v.typ, v.at, v.readOnly, v.precise = p.typeSpecifier(), at, q.is(constKeyword), q.is(preciseKeyword)
		if p.kind == pp.Identifier {
			name = p.advance()
			v.name, v.at, v.typ = p.Text(name.Name), name.Position, p.arraySizes(v.typ)
		}
		v.precision = p.precisionOf(v.typ, q.precision, at)
		p.checkVariableSize(v)
		way := inward
		if q.storage == outKeyword || q.storage == inoutKeyword {
			way = outward + direction(q.storage-outKeyword)
		}
		switch {
		case v.typ == voidType || isOpen(v.typ):
			p.errorf(v.at, "a parameter cannot be %s", v.typ)
			v.typ = errorType
		case way != inward && (v.readOnly || v.typ.has(samplerKind)):
			p.errorf(v.at, "a constant or a sampler cannot be an output parameter")
		case len(names) == maxParameters:
			refuse(v.at, "a function may have at most %d parameters", maxParameters)
		}
		p.allParameters, names = append(p.allParameters, parameter{typ: v.typ, direction: way, variable: v}), append(names, name)
	}
	f.parameters = p.allParameters[len(p.allParameters)-len(names):]
	p.expect(pp.RightParen)
	return names
}

// declareFunction puts f in scope, and returns it or its earlier prototype.
func (p *parser) declareFunction(f *function, name pp.Token, isDefinition bool) *function {
	if w := p.wordOf(name.Name); p.es && w.overloads != nil && slices.ContainsFunc(w.overloads(), func(g *function) bool {
		return p.available(g) && g.needs != vulkan && (p.version >= 300 || g.sameParameters(f))
	}) {
		p.errorf(f.at, "%s does not allow redefining the built-in function %q", p.dialect, f.name)
	}
	// A prototype within a function (GLSL 1.10) joins the global ones.
	s := p.resolve(name.Name, true)
	if i := slices.IndexFunc(s.overloads, f.sameParameters); i >= 0 {
		old := s.overloads[i]
		switch {
		case old.result != f.result:
			p.errorf(f.at, "%q was declared to return %s, on line %d", f.name, old.result, old.at.Line)
		case isDefinition && old.body != nil:
			p.errorf(f.at, "%q is already defined, on line %d", f.name, old.at.Line)
		case !slices.EqualFunc(old.parameters, f.parameters, func(a, b parameter) bool { return a.direction == b.direction }):
			p.errorf(f.at, "the parameters of %q had other qualifiers on line %d", f.name, old.at.Line)
		case isDefinition:
			old.parameters, old.at = f.parameters, f.at
			return old
		}
		return f
	}
	if p.version == 110 {
		if i := slices.IndexFunc(p.nestedPrototypes, func(g *function) bool { return g.name == f.name && g.sameParameters(f) && g.result == f.result }); i >= 0 {
			p.nestedPrototypes[i].parameters, f = f.parameters, p.nestedPrototypes[i]
		} else if p.depth > globalDepth && len(p.nestedPrototypes) < maxOverloads {
			p.nestedPrototypes = append(p.nestedPrototypes, f)
		}
	}
	switch {
	case len(s.overloads) == maxOverloads:
		refuse(f.at, "%q has more than %d overloads", f.name, maxOverloads)
	case s.overloads != nil:
		s.overloads = append(s.overloads, f)
	default:
		p.define(name, symbol{overloads: []*function{f}})
	}
	if name.Name == p.vocabulary.main {
		if p.shader.main = f; f.result != voidType || len(f.parameters) > 0 {
			p.errorf(f.at, `main must be declared "void main()"`)
		}
	}
	p.functions = append(p.functions, f)
	return f
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	reachable // from the entry point
	unreachable
)

// checkCalls refuses recursion, and marks the functions that the shader can reach.
func (p *parser) checkCalls() {
	p.walkCalls(&p.prologue, reachable)
	if p.shader.main != nil {
		p.walkCalls(p.shader.main, reachable)
	}
	for _, f := range p.functions {
		p.walkCalls(f, unreachable)
	}
}

// walkCalls is a depth-first search with its own stack, as chains of calls may be long.
func (p *parser) walkCalls(root *function, mark visit) {
	type frame struct {
		f    *function
		next int
	}
	if root.visit != unvisited {
		return
	}
	root.visit = visiting
	for stack := append(make([]frame, 0, 16), frame{f: root}); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.f.calls) {
			top.f.visit, stack = mark, stack[:len(stack)-1]
			continue
		}
		call := top.f.calls[top.next]
		top.next++
		switch callee := call.function; {
		case callee.visit == visiting:
			p.errorf(call.at, "GLSL does not allow recursion, and this call leads back to %q", top.f.name)
		case callee.visit == unvisited:
			callee.visit, stack = visiting, append(stack, frame{f: callee})
		}
	}
}

func (f *function) String() string {
	types := make([]string, len(f.parameters))
	for i, p := range f.parameters {
		types[i] = p.typ.String()
	}
	return f.name + "(" + strings.Join(types, ", ") + ")"
}
