package glsl

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
)

// argumentList parses parentheses. The result is valid until more is parsed.
func (p *parser) argumentList() []*node {
	p.expect(pp.LeftParen)
	if p.kind == typeKeyword && p.namedType() == voidType && p.peek(1) == pp.RightParen {
		p.advance()
	}
	base := len(p.arguments)
	for more := p.kind != pp.RightParen; more; more = p.accept(pp.Comma) {
		n := p.sized(p.assignment())
		p.arguments = append(p.arguments, n)
	}
	p.expect(pp.RightParen)
	args := p.arguments[base:]
	p.arguments = p.arguments[:base]
	return args
}

func hasFailed(n *node) bool { return n.typ == errorType }

// withArguments makes a call or a constructor.
func (p *parser) withArguments(kind nodeKind, at pp.Position, t *dataType, args []*node) *node {
	n := p.newNode(kind, at, t)
	var list nodeList
	for _, a := range args {
		list.add(a)
		n.absorb(a)
	}
	n.a = list.first
	return n
}

func (p *parser) available(f *function) bool {
	return !f.isBuiltIn() || p.has(f.needs) && f.stages().has(p.stage)
}

func (f *function) stages() stages {
	switch {
	case f.traits&fragmentOnly != 0:
		return inFragment
	case f.traits&computeOnly != 0:
		return inCompute
	case f.traits&vertexOnly != 0:
		return inVertex
	}
	return anywhere
}

func (p *parser) call(name pp.Token) *node {
	args, at := p.argumentList(), name.Position
	s := p.resolve(name.Name, true)
	if s.variable != nil {
		if s.variable.typ == errorType {
			return p.failed(at)
		}
		return p.failf(at, "%q is a variable here, not a function", p.Text(name.Name))
	}
	candidates := [2][]*function{s.overloads}
	// Before GLSL 1.30 the shader's own functions hide the built-in ones.
	hides := !p.has(glsl130) && slices.ContainsFunc(s.overloads, func(f *function) bool { return p.accepts(f, args) })
	if w := p.wordOf(name.Name); w.overloads != nil && !hides {
		candidates[1] = w.overloads()
	}
	if p.dialect.shadertoy {
		p.shapeChannels(candidates, args)
	}
	f := p.exactOverload(candidates, args)
	if f == nil {
		f = p.nearestOverload(name, candidates, args)
	}
	if f == nil {
		return p.failed(at)
	}
	if f.isBuiltIn() && f.expand == nil {
		return p.fixedTransform(at)
	}

	writes := false
	for i := range f.parameters {
		parameter := &f.parameters[i]
		writes = writes || parameter.direction != inward
		args[i] = p.checkArgument(parameter, args[i])
	}
	n := p.withArguments(callNode, at, f.result, args)
	n.function = f
	switch {
	case !f.isBuiltIn():
		n.precision, writes = f.precision, true
		if f.lastCaller != p.function {
			f.lastCaller, p.function.calls = p.function, append(p.function.calls, n)
		}
	case f.traits&alwaysHigh != 0:
		n.precision = highPrecision
	case len(args) > 0 && args[0].typ.kind == samplerKind:
		n.precision = args[0].precision
	}
	if n.flags |= costlyFlag; writes || f.traits&hasEffects != 0 {
		n.flags |= variableFlag | effectFlag
	} else if f.traits&notConstant != 0 {
		n.flags |= variableFlag
	}
	return n
}

// fixedTransform writes out ftransform().
func (p *parser) fixedTransform(at pp.Position) *node {
	variable := func(name string) *node { return p.variableReference(pp.Token{Name: p.Intern(name), Position: at}) }
	return p.binary(pp.Star, at, variable("gl_ModelViewProjectionMatrix"), variable("gl_Vertex"))
}

func (p *parser) checkArgument(parameter *parameter, arg *node) *node {
	switch parameter.direction {
	case inMemory:
		if v := arg.root(); v == nil || v.storage != bufferStorage && v.storage != sharedStorage {
			p.errorf(arg.at, "an atomic function needs a buffer's member or a shared variable")
			return arg
		}
		fallthrough
	case outward, bothWays:
		if p.checkTarget(arg, arg.at); parameter.direction == outward {
			arg.markUnread()
		}
		return arg
	}
	if limits := parameter.limits; limits != nil && arg.isConstant() {
		for _, v := range p.lowerer.expression(arg) {
			if x := int32(v.Bits()); x < limits[0] || x > limits[1] {
				p.errorf(arg.at, "this argument must be from %d to %d, not %d", limits[0], limits[1], x)
			}
		}
	} else if limits != nil && !p.has(parameter.variableWith) {
		p.errorf(arg.at, "this argument must be a constant expression")
	}
	if !parameter.typ.isBasic() {
		return arg
	}
	return p.cast(arg, parameter.typ)
}

func (p *parser) exactOverload(candidates [2][]*function, args []*node) *function {
	for _, overloads := range candidates {
	next:
		for _, f := range overloads {
			if len(f.parameters) != len(args) {
				continue
			}
			for i, a := range args {
				if a.typ != f.parameters[i].typ {
					continue next
				}
			}
			if p.available(f) {
				return f
			}
		}
	}
	return nil
}

func (p *parser) accepts(f *function, args []*node) bool {
	return slices.EqualFunc(f.parameters, args, func(parameter parameter, a *node) bool {
		switch t := parameter.typ; {
		case t == a.typ:
			return true
		case t == fourOffsets:
			return a.typ == p.arrays.of(t.element, t.length)
		case t.kind == samplerKind && a.typ.kind == samplerKind && f.traits&samplerless != 0:
			s := a.typ.sampler
			s.part--
			return a.typ.sampler.part == textureOnly && s == t.sampler && p.has(p.wordOf(t.precisionWord).needs)
		case parameter.direction == outward:
			return p.converts(t, a.typ)
		}
		return parameter.direction == inward && p.converts(a.typ, parameter.typ)
	})
}

// nearestOverload picks the one that converts only arguments that all others
// convert too, or reports why there is none.
func (p *parser) nearestOverload(name pp.Token, candidates [2][]*function, args []*node) *function {
	noWorse := func(f, g *function) bool {
		for i, a := range args {
			if f.parameters[i].typ != a.typ && g.parameters[i].typ == a.typ {
				return false
			}
		}
		return true
	}
	fits := make([]*function, 0, 8)
	for _, overloads := range candidates {
		for _, f := range overloads {
			if p.available(f) && p.accepts(f, args) && !slices.ContainsFunc(fits, f.sameParameters) {
				fits = append(fits, f)
			}
		}
	}
	for _, f := range fits {
		if !slices.ContainsFunc(fits, func(g *function) bool { return g != f && (!noWorse(f, g) || noWorse(g, f)) }) {
			return f
		}
	}
	if len(fits) > 1 {
		p.errorf(name.Position, "the call is ambiguous: it could be %s or %s", fits[0], fits[1])
	} else {
		p.reportNoOverload(name, slices.Concat(candidates[:]...), args)
	}
	return nil
}

func (p *parser) reportNoOverload(name pp.Token, all []*function, args []*node) {
	given := &function{name: p.Text(name.Name)}
	for _, a := range args {
		given.parameters = append(given.parameters, parameter{typ: a.typ})
	}
	var near []string
	known := false
	for _, f := range all {
		known = known || !f.isBuiltIn() || p.has(f.needs)
		if slices.ContainsFunc(f.parameters, func(q parameter) bool { return q.typ == errorType }) {
			return
		}
		if p.available(f) && (!f.isBuiltIn() || len(args) > 0 && len(f.parameters) > 0 && f.parameters[0].typ == args[0].typ) && len(near) < 3 {
			near = append(near, f.String())
		}
	}
	switch i := slices.IndexFunc(all, given.sameParameters); {
	case !known:
		p.reportUnknown(name, "function", func(s *symbol, w *word) bool {
			return s.overloads != nil || w.typ != nil && p.has(w.needs) || w.overloads != nil && slices.ContainsFunc(w.overloads(), p.available)
		})
	case slices.ContainsFunc(args, hasFailed):
	case i >= 0 && p.has(all[i].needs):
		p.errorf(name.Position, "%s does not exist in a %s shader", given, p.stage)
	case i >= 0:
		p.require(all[i].needs, name.Position, given.String())
	case len(near) > 0:
		p.errorf(name.Position, "there is no %s; there is %s", given, strings.Join(near, ", "))
	default:
		p.errorf(name.Position, "there is no %s", given)
	}
}

// construct checks a constructor.
func (p *parser) construct(t *dataType, args []*node, at pp.Position) *node {
	switch {
	case t == errorType || slices.ContainsFunc(args, hasFailed):
		return p.failed(at)
	case t.kind == samplerKind && p.has(vulkan):
		return p.combineSampler(t, args, at)
	case t == voidType || t.has(samplerKind):
		return p.failf(at, "%s has no constructor", t)
	case len(args) == 0:
		return p.failf(at, "the constructor of %s needs arguments", t)
	case t.isBasic():
		return p.constructBasic(t, args, at)
	case t.kind == arrayKind:
		p.require(glsl120, at, "an array constructor")
		length := t.length
		if length == 0 {
			length = len(args)
		}
		t = p.checkSize(p.arrays.of(fitted(t.element, args[0].typ), length), at)
	}
	if want := max(t.length, len(t.fields)); len(args) != want {
		return p.failf(at, "the constructor of %s takes %d arguments, not %d", t, want, len(args))
	}
	for i, a := range args {
		part := t.element
		if part == nil {
			part = t.fields[i].typ
		}
		if args[i] = p.convert(a, part, a.at, "convert"); hasFailed(args[i]) {
			return args[i]
		}
	}
	return p.withArguments(constructNode, at, t, args)
}

func (p *parser) constructBasic(t *dataType, args []*node, at pp.Position) *node {
	count := 0
	for _, a := range args {
		switch {
		case !a.typ.isBasic():
			return p.failf(a.at, "cannot make %s from %s", t, a.typ)
		case count >= t.scalars:
			return p.failf(a.at, "too many arguments for %s", t)
		case t.isMatrix() && a.typ.isMatrix():
			if len(args) > 1 {
				return p.failf(a.at, "a matrix made from a matrix takes no other argument")
			}
			p.require(glsl120|precisions, at, "making a matrix from a matrix")
			count = t.scalars
		}
		count += a.typ.scalars
	}
	if count < t.scalars && count != 1 {
		return p.failf(at, "%s needs %d components, but is given %d", t, t.scalars, count)
	}
	return p.withArguments(constructNode, at, t, args)
}

// combineSampler checks Vulkan's sampler2D(texture, sampler).
func (p *parser) combineSampler(t *dataType, args []*node, at pp.Position) *node {
	want := t.sampler
	want.shadow, want.part = false, textureOnly
	if len(args) != 2 || args[0].typ.sampler != want || args[1].typ.sampler.part != stateOnly {
		return p.failf(at, "%s is made from a texture of its shape and a sampler", t)
	}
	return p.withArguments(constructNode, at, t, args)
}
