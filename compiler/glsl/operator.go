package glsl

import (
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// promotes reports whether components of one kind turn into another by themselves.
func (p *parser) promotes(from, to typeKind) bool {
	return to == floatKind && (from == intKind || from == uintKind) && p.has(conversions) ||
		to == uintKind && from == intKind && p.has(unsignedConversion)
}

func (p *parser) converts(from, to *dataType) bool {
	return from == to || from.rows == to.rows && from.columns == to.columns && p.promotes(from.kind, to.kind)
}

func (p *parser) cast(n *node, to *dataType) *node {
	if n.typ == to {
		return n
	}
	return p.operation(constructNode, n.at, to, n, nil)
}

// sized refuses an array without a size as a whole value.
func (p *parser) sized(n *node) *node {
	if n.typ.isUnsized() || n.typ.kind == structKind && n.typ.fields[len(n.typ.fields)-1].typ.isUnsized() {
		return p.failf(n.at, "an array without a size can only be indexed")
	}
	return n
}

// convert gives n the type that a use of it demands.
func (p *parser) convert(n *node, to *dataType, at pp.Position, verb string) *node {
	switch n = p.sized(n); {
	case n.typ == errorType || to == errorType:
		return p.failed(at)
	case p.converts(n.typ, to):
		return p.cast(n, to)
	}
	hint := p.conversionHint(n.typ, to)
	switch verb {
	case "initialise":
		return p.failf(at, "cannot initialise %s with %s%s", to, n.typ, hint)
	case "return":
		return p.failf(at, "cannot return %s from a function that returns %s%s", n.typ, to, hint)
	}
	return p.failf(at, "cannot %s %s to %s%s", verb, n.typ, to, hint)
}

func (p *parser) conversionHint(from, to *dataType) string {
	if from.isInteger() && to.kind == floatKind && !p.has(conversions) {
		return "; " + p.dialect.String() + " does not turn integers into floats, so write 1.0 for 1, or float(i)"
	}
	return ""
}

// balance promotes one operand to the other's kind of component, if it can.
func (p *parser) balance(a, b *node) (*node, *node) {
	switch {
	case a.typ.kind == b.typ.kind:
	case p.promotes(a.typ.kind, b.typ.kind):
		a = p.cast(a, vectorOf(b.typ.kind, a.typ.rows))
	case p.promotes(b.typ.kind, a.typ.kind):
		b = p.cast(b, vectorOf(a.typ.kind, b.typ.rows))
	}
	return a, b
}

// resultType returns the type of "a op b" for balanced operands, or nil.
func resultType(op pp.Kind, a, b *dataType) *dataType {
	switch op {
	case pp.AndAnd, pp.OrOr, pp.XorXor:
		if a == boolType && b == boolType {
			return a
		}
		return nil
	case pp.Equal, pp.NotEqual:
		if a == b && a != voidType && !a.has(samplerKind) {
			return boolType
		}
		return nil
	case pp.Less, pp.Greater, pp.LessEqual, pp.GreaterEqual:
		if a == b && a.isNumeric() && a.isScalar() {
			return boolType
		}
		return nil
	case pp.ShiftLeft, pp.ShiftRight:
		if a.isInteger() && b.isInteger() && (b.isScalar() || a.rows == b.rows) {
			return a
		}
		return nil
	}
	switch {
	case a.kind != b.kind || !a.isNumeric() || needsIntegers(op) && !a.isInteger():
	case a.isScalar():
		return b
	case b.isScalar():
		return a
	case op == pp.Star && a.isMatrix():
		if a.columns == b.rows {
			return matrixOf(b.columns, a.rows)
		}
	case op == pp.Star && b.isMatrix():
		if a.rows == b.rows {
			return vectorOf(floatKind, b.columns)
		}
	case a == b:
		return a
	}
	return nil
}

func needsIntegers(op pp.Kind) bool { return op == pp.Percent || op >= pp.ShiftLeft && op <= pp.Or }

func isShift(op pp.Kind) bool { return op == pp.ShiftLeft || op == pp.ShiftRight }

func (p *parser) binary(op pp.Kind, at pp.Position, left, right *node) *node {
	if left.typ == errorType || right.typ == errorType {
		return p.failed(at)
	}
	a, b := left, right
	if !isShift(op) {
		a, b = p.balance(a, b)
	}
	t := resultType(op, a.typ, b.typ)
	switch {
	case t == nil:
		return p.mismatch(op, at, left.typ, right.typ)
	case needsIntegers(op) && !p.has(integers):
		p.require(integers, at, `"`+op.String()+`"`)
	case a.typ.has(arrayKind):
		p.require(glsl120, at, "comparing arrays")
		p.sized(a)
	}
	n := p.operation(binaryNode, at, t, a, b)
	if n.op = op; isShift(op) {
		n.precision = a.precision
	}
	if op == pp.Star && a.typ.isMatrix() && !b.typ.isScalar() && !b.typ.isMatrix() {
		for ; a.kind == binaryNode && a.op == pp.Star && a.a.typ.isMatrix() && a.b.typ.isMatrix() && !a.isConstant(); a = a.a {
			a.flags |= regroupFlag
		}
	}
	if op == pp.Slash || op == pp.Percent || n.a.typ.scalars > 4 {
		n.flags |= costlyFlag
	}
	return n
}

func (p *parser) mismatch(op pp.Kind, at pp.Position, a, b *dataType) *node {
	hint := p.conversionHint(a, b) + p.conversionHint(b, a)
	switch {
	case (op == pp.Percent || op == pp.PercentAssign) && (a.kind == floatKind || b.kind == floatKind):
		hint = "; use mod() for floats"
	case op >= pp.Less && op <= pp.GreaterEqual && a == b && a.isNumeric() && !a.isMatrix():
		hint = "; use lessThan() and its relatives for vectors"
	}
	return p.failf(at, "%q cannot take %s and %s%s", op.String(), a, b, hint)
}

func (p *parser) prefix(op pp.Kind, at pp.Position, operand *node) *node {
	t := operand.typ
	switch {
	case t == errorType:
		return operand
	case op == pp.Increment || op == pp.Decrement:
		return p.step(assignNode, op, at, operand)
	case op == pp.Not && t != boolType, op == pp.Tilde && !t.isInteger(), op != pp.Not && !t.isNumeric():
		return p.failf(at, "%q cannot take %s", op.String(), t)
	case op == pp.Tilde:
		p.require(integers, at, `"~"`)
	}
	n := p.operation(unaryNode, at, t, operand, nil)
	n.op = op
	return n
}

// step checks ++ or --, which become += 1 or -= 1.
func (p *parser) step(kind nodeKind, op pp.Kind, at pp.Position, operand *node) *node {
	if operand.typ == errorType {
		return operand
	}
	if !operand.typ.isNumeric() {
		return p.failf(at, "%q cannot take %s", op.String(), operand.typ)
	}
	one := p.literal(at, vectorOf(operand.typ.kind, 1), ir.Int(1))
	if one.typ == floatType {
		one.value = ir.Float(1)
	}
	n := p.assign(pp.PlusAssign+op-pp.Increment, at, operand, one)
	if n.typ != errorType {
		n.kind = kind
	}
	return n
}

// operatorOf returns the operator within a compound assignment.
func operatorOf(assignment pp.Kind) pp.Kind { return assignment - pp.StarAssign + pp.Star }

func (p *parser) assign(op pp.Kind, at pp.Position, target, value *node) *node {
	t := target.typ
	if t == errorType || value.typ == errorType || !p.checkTarget(target, at) {
		return p.failed(at)
	}
	if op == pp.Assign {
		target.markUnread()
		if t.has(arrayKind) {
			p.require(glsl120, at, "assigning an array")
		}
		if value = p.convert(value, t, at, "assign"); value.typ == errorType {
			return value
		}
	} else {
		given, operator := value.typ, operatorOf(op)
		if !isShift(operator) && p.promotes(given.kind, t.kind) {
			value = p.cast(value, vectorOf(t.kind, given.rows))
		}
		if resultType(operator, t, value.typ) != t {
			return p.mismatch(op, at, t, given)
		}
		if needsIntegers(operator) {
			p.require(integers, at, op.String())
		}
	}
	n := p.operation(assignNode, at, t, target, value)
	n.op, n.precision = op, target.precision
	n.flags |= variableFlag | effectFlag
	return n
}

// checkTarget reports whether n can be written, and notes that it is.
func (p *parser) checkTarget(n *node, at pp.Position) bool {
	v := n.root()
	switch {
	case v == nil:
		p.errorf(at, "only a variable, or a part of one, can be assigned to")
		return false
	case v.readOnly:
		p.errorf(at, "cannot assign to %q, which is const", v.name)
		return false
	case v.storage != privateStorage && v.storage != outputStorage && v.storage != bufferStorage && v.storage != sharedStorage:
		p.errorf(at, "cannot assign to the %s %q", storageNames[v.storage], v.name)
		return false
	case n.typ.has(samplerKind):
		p.errorf(at, "cannot assign to a sampler")
		return false
	}
	for ; n.kind != variableNode; n = n.a {
		if n.kind == swizzleNode && repeats(n.swizzle[:n.typ.rows]) {
			p.errorf(at, "cannot assign to a swizzle that repeats a component")
			return false
		}
		if v.storage == bufferStorage && n.kind == fieldNode && n.isMemory(readonlyKeyword) {
			p.errorf(at, "cannot assign to %q, which is readonly", n.a.typ.fields[n.number].text)
			return false
		}
	}
	v.assigned, v.escapes = true, v.escapes || v.region != p.region
	return true
}

// isMemory reports whether a fieldNode, or the block that it is in, has a qualifier.
func (n *node) isMemory(keyword pp.Kind) bool {
	v, q := n.root(), n.a.typ.fields[n.number].qualifiers
	return v != nil && v.isBlock && (v.qualifiers.is(keyword) || q != nil && q.is(keyword))
}

// markUnread notes that a part of a variable is only written or measured.
func (n *node) markUnread() {
	for ; n.kind == indexNode || n.kind == fieldNode || n.kind == swizzleNode; n = n.a {
		n.op = pp.Assign
	}
}

func (p *parser) checkWriteOnly() {
	for _, n := range p.writeOnlyUses {
		if n.op != pp.Assign {
			p.errorf(n.at, "cannot read %q, which is writeonly", n.a.typ.fields[n.number].text)
		}
	}
}

func repeats(components []uint8) bool {
	seen := 0
	for _, c := range components {
		if seen&(1<<c) != 0 {
			return true
		}
		seen |= 1 << c
	}
	return false
}

// choose checks "condition ? yes : no".
func (p *parser) choose(at pp.Position, condition, yes, no *node) *node {
	if condition.typ == errorType || yes.typ == errorType || no.typ == errorType {
		return p.failed(at)
	}
	a, b := p.balance(p.sized(yes), no)
	switch {
	case a.typ != b.typ:
		return p.failf(at, `the two results of "?:" differ: %s and %s%s`, yes.typ, no.typ,
			p.conversionHint(yes.typ, no.typ)+p.conversionHint(no.typ, yes.typ))
	case a.typ.has(samplerKind):
		return p.failf(at, `"?:" cannot choose between samplers`)
	case a.typ.kind == arrayKind:
		p.require(glsl120, at, "choosing between arrays")
	}
	n := p.operation(conditionalNode, at, a.typ, condition, a)
	n.c = b
	n.absorb(b)
	return n
}
