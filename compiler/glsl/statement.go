package glsl

import (
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// compound parses statements in braces.
func (p *parser) compound(newScope bool) *node {
	n := p.newNode(blockNode, p.token.Position, nil)
	p.expect(pp.LeftBrace)
	if newScope {
		p.openScope()
	}
	var list nodeList
	for p.kind != pp.RightBrace && p.kind != pp.End {
		list.add(p.recovering((*parser).statement))
	}
	n.a, n.number = list.first, p.token.Line
	p.expect(pp.RightBrace)
	if newScope {
		p.closeScope()
	}
	return n
}

// statement returns nil for one that runs nothing.
func (p *parser) statement() (n *node) {
	p.enter()
	switch p.skipAttributes(); p.kind {
	case pp.LeftBrace:
		n = p.compound(true)
	case ifKeyword:
		n = p.ifStatement()
	case forKeyword, whileKeyword, doKeyword:
		n = p.loop()
	case switchKeyword:
		n = p.switchStatement()
	case breakKeyword, continueKeyword, returnKeyword, discardKeyword:
		n = p.jump()
	case caseKeyword, defaultKeyword:
		p.errorf(p.token.Position, "%q must be directly within a switch", p.Spelling(p.token))
		panic(syntaxError{})
	default:
		n = p.simpleStatement()
	}
	p.nesting--
	return n
}

// skipAttributes passes over hints such as [[unroll]].
func (p *parser) skipAttributes() {
	if p.kind == pp.LeftBracket && p.peek(1) == pp.LeftBracket && p.has(vulkan) {
		for p.kind != pp.RightBracket && p.kind != pp.Semicolon && p.kind != pp.End {
			p.advance()
		}
		p.expect(pp.RightBracket)
		p.expect(pp.RightBracket)
	}
}

func (p *parser) simpleStatement() *node {
	if p.kind == pp.Semicolon || p.startsDeclaration() {
		return p.declaration()
	}
	n := p.expression()
	p.expect(pp.Semicolon)
	return n
}

// body parses an arm or the body of a loop, which is a region of its own.
func (p *parser) body(newScope bool) (n *node) {
	outer := p.newRegion()
	if newScope {
		p.openScope()
	}
	if p.kind == pp.LeftBrace {
		n = p.compound(false)
	} else {
		n = p.statement()
	}
	if newScope {
		p.closeScope()
	}
	p.region = outer
	return n
}

func (p *parser) checkCondition(n *node) *node {
	if n.typ != boolType && n.typ != errorType {
		return p.failf(n.at, "a condition must be bool, not %s", n.typ)
	}
	return n
}

func (p *parser) parenthesized() *node {
	p.expect(pp.LeftParen)
	n := p.expression()
	p.expect(pp.RightParen)
	return n
}

func (p *parser) ifStatement() *node {
	n := p.newNode(ifNode, p.advance().Position, nil)
	n.a = p.checkCondition(p.parenthesized())
	n.b = p.body(true)
	if p.accept(elseKeyword) {
		n.c = p.body(true)
	}
	return n
}

// loopCondition may also declare a variable.
func (p *parser) loopCondition() *node {
	if !p.startsDeclaration() {
		return p.checkCondition(p.expression())
	}
	q := p.qualifiers()
	t, name := p.typeSpecifier(), p.identifier()
	if p.kind != pp.Assign {
		p.unexpected(`"="`)
	}
	n := p.declarator(q, t, name)
	if n == nil {
		n = p.variableReference(name)
	}
	return p.checkCondition(n)
}

func (p *parser) loop() *node {
	keyword := p.kind
	n := p.newNode(loopNode, p.advance().Position, nil)
	var list nodeList
	p.openScope()
	if keyword != doKeyword {
		p.expect(pp.LeftParen)
	}
	if keyword == forKeyword {
		list.add(p.simpleStatement())
	}
	list.add(n)

	outer, breakable := p.newRegion(), p.breakable
	p.breakable = n
	p.loops++
	switch keyword {
	case doKeyword:
		n.kind, n.b = doNode, p.body(true)
		if !p.accept(whileKeyword) {
			p.unexpected(`"while"`)
		}
		n.a = p.checkCondition(p.parenthesized())
		p.expect(pp.Semicolon)
	case whileKeyword:
		n.a = p.loopCondition()
	default:
		if p.kind != pp.Semicolon {
			n.a = p.loopCondition()
		}
		if p.expect(pp.Semicolon); p.kind != pp.RightParen {
			p.newRegion()
			n.c = p.expression()
		}
	}
	if keyword != doKeyword {
		p.expect(pp.RightParen)
		n.b = p.body(false)
	}
	p.region, p.breakable = outer, breakable
	p.loops--
	p.closeScope()

	block := p.newNode(blockNode, n.at, nil)
	block.a = list.first
	return block
}

func (p *parser) switchStatement() *node {
	n := p.newNode(switchNode, p.advance().Position, nil)
	p.require(glsl130, n.at, "switch")
	if n.a = p.parenthesized(); n.a.typ != intType && n.a.typ != uintType && n.a.typ != errorType {
		n.a = p.failf(n.a.at, "a switch needs an int or a uint, not %s", n.a.typ)
	}
	p.expect(pp.LeftBrace)
	p.openScope()
	outer, breakable, switchScope := p.region, p.breakable, p.switchScope
	p.breakable, p.switchScope = n, p.depth

	var cases nodeList
	seen := map[ir.Value]bool{}
	for p.kind != pp.RightBrace {
		c := p.newNode(caseNode, p.token.Position, nil)
		if p.kind != caseKeyword && p.kind != defaultKeyword {
			p.unexpected(`"case" or "default"`)
		}
		p.caseLabels(c, n.a.typ, seen)
		p.newRegion()
		var list nodeList
		for p.kind != caseKeyword && p.kind != defaultKeyword && p.kind != pp.RightBrace && p.kind != pp.End {
			list.add(p.recovering((*parser).statement))
		}
		c.b = list.first
		if end := lastStatement(list.last); end == nil || end.kind < breakNode || end.kind == discardNode {
			c.flags |= fallsFlag
		} else if end.kind == breakNode {
			end.kind = blockNode
			n.number--
		}
		cases.add(c)
	}
	p.advance()
	p.closeScope()
	p.region, p.breakable, p.switchScope = outer, breakable, switchScope
	if n.b = cases.first; breakable != nil {
		breakable.flags |= n.flags & continuesFlag
	}
	return n
}

// lastStatement looks into the blocks that n ends with.
func lastStatement(n *node) *node {
	for n != nil && n.kind == blockNode {
		for n = n.a; n != nil && n.next != nil; {
			n = n.next
		}
	}
	return n
}

// caseLabels parses a run of labels. In seen, None stands for default.
func (p *parser) caseLabels(c *node, selector *dataType, seen map[ir.Value]bool) {
	var labels nodeList
	for p.kind == caseKeyword || p.kind == defaultKeyword {
		value, valid := ir.None, true
		at := p.token.Position
		if p.accept(defaultKeyword) {
			c.flags |= defaultFlag
		} else {
			p.advance()
			label := p.expression()
			value = ir.Int(0)
			valid = label.isConstant() && (label.typ == selector || p.has(unsignedConversion) && label.typ.isInteger() && label.typ.isScalar())
			if valid && label.typ != errorType {
				value = p.lowerer.expression(label)[0]
				labels.add(p.literal(at, label.typ, value))
			} else if label.typ != errorType && selector != errorType {
				p.errorf(at, "a case label here must be a constant %s", selector)
			}
		}
		if valid && seen[value] {
			p.errorf(at, "the switch already has this label")
		}
		seen[value] = seen[value] || valid
		p.expect(pp.Colon)
	}
	c.a = labels.first
	if p.kind == pp.RightBrace && p.es && p.version == 300 {
		p.errorf(p.token.Position, "the last label of a switch needs a statement")
	}
}

func (p *parser) jump() *node {
	kind := breakNode + nodeKind(p.kind-breakKeyword)
	n := p.newNode(kind, p.advance().Position, nil)
	switch f := p.function; {
	case kind == breakNode && p.breakable == nil:
		p.errorf(n.at, `"break" must be within a loop or a switch`)
	case kind == breakNode:
		p.breakable.number++
	case kind == continueNode && p.loops == 0:
		p.errorf(n.at, `"continue" must be within a loop`)
	case kind == continueNode:
		p.breakable.flags |= continuesFlag
	case kind == discardNode:
		if p.stage != ir.Fragment {
			p.errorf(n.at, `"discard" is only for fragment shaders`)
		}
	case p.kind == pp.Semicolon:
		if f.returns++; f.result != voidType && f.result != errorType {
			p.errorf(n.at, "%q must return %s", f.name, f.result)
		}
	default:
		f.returns++
		if n.a = p.expression(); f.result == voidType && n.a.typ != errorType {
			p.errorf(n.at, "%q is void, and cannot return a value", f.name)
		} else {
			n.a = p.convert(n.a, f.result, n.at, "return")
		}
	}
	p.expect(pp.Semicolon)
	return n
}
