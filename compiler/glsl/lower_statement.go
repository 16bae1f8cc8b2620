package glsl

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// jumpTarget is an open IR loop: one of the shader's, or one that runs once so
// that a switch can be left.
type jumpTarget struct {
	node *node
	// continuing is set in a switch whose break stands for a continue of the loop around it.
	continuing *home
}

func (l *lowerer) statements(list *node) {
	for n := list; n != nil; n = n.next {
		l.statement(n)
	}
}

func (l *lowerer) statement(n *node) {
	if n == nil || !l.Reachable() {
		return
	}
	l.spend(1)
	switch n.kind {
	case blockNode:
		l.statements(n.a)
	case declareNode:
		l.declaration(n)
	case ifNode:
		l.branch(n, l.scalar(n.a), func() { l.statement(n.b) }, func() { l.statement(n.c) })
	case loopNode, doNode:
		l.loop(n)
	case switchNode:
		l.switchStatement(n)
	case breakNode:
		l.at(n)
		l.Break()
	case continueNode:
		l.continueLoop(n)
	case returnNode:
		var result []ir.Value
		if n.a != nil {
			result = l.expression(n.a)
		}
		l.at(n)
		l.leave(result)
	case discardNode:
		l.at(n)
		l.Op(ir.OpDiscard, ir.True)
	default:
		l.expression(n)
	}
}

func (l *lowerer) declaration(n *node) {
	if v := n.variable; v.global && !v.used && n.a.flags&effectFlag == 0 {
		return
	}
	var values []ir.Value
	if n.a != nil {
		values = l.expression(n.a)
	}
	l.at(n)
	l.declare(n.variable, values)
}

// branch emits an if, or only the arm that a constant condition takes.
func (l *lowerer) branch(n *node, condition ir.Value, yes, no func()) {
	switch condition {
	case ir.True:
		yes()
	case ir.False:
		no()
	default:
		l.at(n)
		l.If(condition)
		yes()
		l.Else()
		no()
		l.EndIf()
	}
}

func nothing() {}

func (l *lowerer) loop(n *node) {
	l.at(n)
	l.Loop()
	l.targets = append(l.targets, jumpTarget{node: n})
	if n.kind == loopNode {
		l.loopTest(n)
	}
	l.statement(n.b)
	l.endTurn(n)
	l.targets = l.targets[:len(l.targets)-1]
	l.at(n)
	l.EndLoop()
}

func (l *lowerer) loopTest(n *node) {
	if n.a != nil && l.Reachable() {
		holds := l.scalar(n.a)
		l.branch(n.a, l.Op(ir.OpNot, holds), func() { l.Break() }, nothing)
	}
}

// endTurn emits what runs between one turn's body and the top of the next.
func (l *lowerer) endTurn(n *node) {
	if n.kind == doNode {
		l.loopTest(n)
	} else {
		l.statement(n.c)
	}
}

func (l *lowerer) continueLoop(n *node) {
	target := l.targets[len(l.targets)-1]
	if target.node.kind == switchNode {
		l.at(n)
		l.setFlag(target.continuing, ir.True)
		l.Break()
		return
	}
	l.endTurn(target.node)
	l.at(n)
	l.Continue()
}

// maxCaseChain is the most cases that nest as else-if; more follow one another,
// so that the nesting stays shallow.
const maxCaseChain = 16

// switchStatement makes an if of each case. Only a break before a case's end needs a loop.
func (l *lowerer) switchStatement(n *node) {
	selector := l.scalar(n.a)
	l.at(n)
	target := jumpTarget{node: n}
	if n.number > 0 {
		if n.flags&continuesFlag != 0 {
			target.continuing = l.newFlag("continuing")
		}
		l.targets = append(l.targets, target)
		l.Loop()
	}
	count, chains := 0, true
	var otherwise *node
	for c := n.b; c != nil; c = c.next {
		count++
		chains = chains && (c.flags&fallsFlag == 0 || c.next == nil)
		if c.flags&defaultFlag != 0 {
			otherwise = c
		}
	}
	if chains && count <= maxCaseChain {
		l.caseChain(n.b, otherwise, selector)
	} else {
		l.caseRun(n.b, otherwise, selector)
	}
	if n.number > 0 {
		l.at(n)
		l.Break()
		l.EndLoop()
		if l.targets = l.targets[:len(l.targets)-1]; target.continuing != nil {
			l.branch(n, l.flag(target.continuing), func() { l.continueLoop(n) }, nothing)
		}
	}
}

func (l *lowerer) either(a, b ir.Value) ir.Value {
	if a == ir.False {
		return b
	}
	return l.Op(ir.OpOr, a, b)
}

func (l *lowerer) matches(c *node, selector ir.Value) ir.Value {
	match := ir.False
	for label := c.a; label != nil; label = label.next {
		l.at(label)
		match = l.either(match, l.Op(ir.OpIEq, selector, label.value))
	}
	return match
}

func (l *lowerer) caseChain(c, otherwise *node, selector ir.Value) {
	if c != nil && c == otherwise {
		c = c.next
	}
	if c != nil {
		l.branch(c, l.matches(c, selector), func() { l.statements(c.b) }, func() { l.caseChain(c.next, otherwise, selector) })
	} else if otherwise != nil {
		l.statements(otherwise.b)
	}
}

// caseRun enters each case if it matches, or if the one before ran and falls through.
func (l *lowerer) caseRun(cases, otherwise *node, selector ir.Value) {
	falls := ir.False
	for c := cases; c != nil; c = c.next {
		match := ir.False
		if c != otherwise {
			match = l.matches(c, selector)
		} else {
			for other := cases; other != nil; other = other.next {
				if other != c {
					match = l.either(match, l.matches(other, selector))
				}
			}
			match = l.Op(ir.OpNot, match)
		}
		enters := l.either(falls, match)
		l.branch(c, enters, func() { l.statements(c.b) }, nothing)
		if falls = ir.False; c.flags&fallsFlag != 0 {
			falls = enters
		}
	}
}
