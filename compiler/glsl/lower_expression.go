package glsl

import (
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// operations gives the one for each kind of component.
type operations struct {
	boolean, signed, unsigned, float ir.Op
	swapped                          bool
}

var (
	less         = operations{signed: ir.OpILt, unsigned: ir.OpULt, float: ir.OpFLt}
	greater      = operations{signed: ir.OpILt, unsigned: ir.OpULt, float: ir.OpFLt, swapped: true}
	greaterEqual = operations{signed: ir.OpIGe, unsigned: ir.OpUGe, float: ir.OpFGe}
	lessEqual    = operations{signed: ir.OpIGe, unsigned: ir.OpUGe, float: ir.OpFGe, swapped: true}
	equal        = operations{signed: ir.OpIEq, unsigned: ir.OpIEq, float: ir.OpFEq}
	notEqual     = operations{boolean: ir.OpXor, signed: ir.OpINe, unsigned: ir.OpINe, float: ir.OpFNe}

	operators = [pp.KindCount]operations{
		pp.Plus:       {signed: ir.OpIAdd, unsigned: ir.OpIAdd, float: ir.OpFAdd},
		pp.Minus:      {signed: ir.OpISub, unsigned: ir.OpISub, float: ir.OpFSub},
		pp.Star:       {signed: ir.OpIMul, unsigned: ir.OpIMul, float: ir.OpFMul},
		pp.Slash:      {signed: ir.OpIDiv, unsigned: ir.OpUDiv, float: ir.OpFDiv},
		pp.Percent:    {signed: ir.OpIRem, unsigned: ir.OpURem},
		pp.ShiftLeft:  {signed: ir.OpShl, unsigned: ir.OpShl},
		pp.ShiftRight: {signed: ir.OpIShr, unsigned: ir.OpUShr},
		pp.And:        {signed: ir.OpAnd, unsigned: ir.OpAnd},
		pp.Or:         {signed: ir.OpOr, unsigned: ir.OpOr},
		pp.Xor:        {signed: ir.OpXor, unsigned: ir.OpXor},
		pp.AndAnd:     {boolean: ir.OpAnd},
		pp.OrOr:       {boolean: ir.OpOr},
		pp.XorXor:     {boolean: ir.OpXor},
		pp.Less:       less, pp.Greater: greater, pp.LessEqual: lessEqual, pp.GreaterEqual: greaterEqual,
	}
)

func (l *lowerer) apply(ops *operations, kind typeKind, x, y []ir.Value) []ir.Value {
	if ops.swapped {
		x, y = y, x
	}
	op := [...]ir.Op{ops.boolean, ops.signed, ops.unsigned, ops.float}[kind]
	if op == ir.OpInvalid { // the equality of bools
		return l.Unary(ir.OpNot, l.Binary(ir.OpXor, x, y))
	}
	return l.Binary(op, x, y)
}

func (l *lowerer) scalar(n *node) ir.Value {
	if n.kind == literalNode {
		return n.value
	}
	return l.expression(n)[0]
}

// expression returns the scalars of n's value, which the caller may keep and change.
func (l *lowerer) expression(n *node) []ir.Value {
	switch n.kind {
	case literalNode:
		return l.Vec(n.value)
	case variableNode, indexNode, fieldNode, swizzleNode:
		var p place
		l.locate(n, &p)
		l.at(n)
		return l.load(p)
	case lengthNode:
		var p place
		l.locate(n.a, &p)
		l.at(n)
		return l.Vec(l.runTimeLength(&p))
	case unaryNode:
		return l.unary(n)
	case binaryNode:
		return l.chain(n)
	case assignNode, postfixNode:
		return l.assignment(n)
	case conditionalNode:
		return l.conditional(n)
	case constructNode:
		return l.construct(n)
	case callNode:
		return l.call(n)
	}
	l.declaration(n)
	return l.load(l.placeOf(n.variable))
}

func (l *lowerer) unary(n *node) []ir.Value {
	x := l.expression(n.a)
	switch l.at(n); {
	case n.op == pp.Plus:
		return x
	case n.op != pp.Minus:
		return l.Unary(ir.OpNot, x)
	case n.typ.kind == floatKind:
		return l.Unary(ir.OpFNeg, x)
	}
	return l.Unary(ir.OpINeg, x)
}

// chain lowers a + b - c + ..., which leans left and may be very long, in a loop.
func (l *lowerer) chain(n *node) []ir.Value {
	base := len(l.spine)
	for ; n.kind == binaryNode; n = n.a {
		l.spine = append(l.spine, n)
	}
	x := l.expression(n)
	for i := len(l.spine) - 1; i >= base; i-- {
		switch n = l.spine[i]; {
		case n.op == pp.Comma:
			x = l.expression(n.b)
		case n.op == pp.AndAnd || n.op == pp.OrOr:
			x = l.Vec(l.shortCircuit(n, x[0]))
		case n.flags&regroupFlag != 0 && !l.keepsOrder:
			x, i = l.transform(x, i)
		default:
			y := l.expression(n.b)
			l.at(n)
			x = l.binary(n.op, n.a.typ, n.b.typ, x, y)
		}
	}
	l.spine = l.spine[:base]
	return x
}

// transform multiplies from the right, where each product is a vector, not a
// matrix. It starts at spine[i], and returns where it ended.
//
//	A * B * C * v   =>   A * (B * (C * v))
func (l *lowerer) transform(first []ir.Value, i int) (x []ir.Value, last int) {
	base := len(l.operands)
	for x = first; ; i-- {
		l.operands = append(l.operands, x)
		if x = l.expression(l.spine[i].b); l.spine[i].flags&regroupFlag == 0 {
			break
		}
	}
	l.at(l.spine[i])
	l.spend(len(x) * len(x) * (len(l.operands) - base))
	x = l.Transform(l.operands[base:], x, false)
	l.operands = l.operands[:base]
	return x, i
}

func (l *lowerer) binary(op pp.Kind, left, right *dataType, x, y []ir.Value) []ir.Value {
	switch {
	case op == pp.Equal || op == pp.NotEqual:
		return l.Vec(l.compare(op == pp.Equal, x, y))
	case op == pp.Star && !left.isScalar() && !right.isScalar() && (left.isMatrix() || right.isMatrix()):
		return l.MatrixProduct(x, y, right.rows)
	}
	return l.apply(&operators[op], left.kind, x, y)
}

func (l *lowerer) compare(forEquality bool, x, y []ir.Value) ir.Value {
	ops, join := &notEqual, ir.OpOr
	if forEquality {
		ops, join = &equal, ir.OpAnd
	}
	for i, v := range x {
		x[i] = l.apply(ops, kindOfScalar(v.Type()), x[i:i+1], y[i:i+1])[0]
	}
	return l.Reduce(join, x)
}

func kindOfScalar(t ir.Type) typeKind {
	switch t {
	case ir.Bool:
		return boolKind
	case ir.F32:
		return floatKind
	}
	return intKind
}

// isCheap reports whether evaluating n needlessly costs less than a branch round it.
func isCheap(n *node) bool {
	const smallHeight = 4
	return n.isConstant() || n.flags&(effectFlag|costlyFlag) == 0 && n.height <= smallHeight && n.typ.scalars <= 4
}

func (l *lowerer) shortCircuit(n *node, left ir.Value) ir.Value {
	decisive := ir.Boolean(n.op == pp.OrOr)
	switch {
	case left == decisive:
		return left
	case left.IsConst():
		return l.scalar(n.b)
	case isCheap(n.b):
		right := l.scalar(n.b)
		l.at(n)
		return l.Op(operators[n.op].boolean, left, right)
	}
	l.at(n)
	if l.If(left); n.op == pp.OrOr {
		l.Else(decisive)
		l.EndIf(l.scalar(n.b))
	} else {
		l.Else(l.scalar(n.b))
		l.EndIf(decisive)
	}
	return l.Phi(ir.Bool)
}

func (l *lowerer) conditional(n *node) []ir.Value {
	condition := l.scalar(n.a)
	switch {
	case condition == ir.True:
		return l.expression(n.b)
	case condition == ir.False:
		return l.expression(n.c)
	case isCheap(n.b) && isCheap(n.c):
		x, y := l.expression(n.b), l.expression(n.c)
		l.at(n)
		for i := range x {
			x[i] = l.Select(condition, x[i], y[i])
		}
		return x
	}
	l.at(n)
	l.If(condition)
	x := l.expression(n.b)
	l.Else(x...)
	l.EndIf(l.expression(n.c)...)
	l.at(n)
	for i := range x {
		x[i] = l.Phi(x[i].Type())
	}
	return x
}

func (l *lowerer) assignment(n *node) []ir.Value {
	var target place
	l.locate(n.a, &target)
	value := l.expression(n.b)
	l.at(n)
	result := value
	if n.op != pp.Assign {
		old := l.load(target)
		l.Flags = max(n.a.precision, n.b.precision).flags()
		value = l.binary(operatorOf(n.op), n.a.typ, n.b.typ, old, value)
		if result = value; n.kind == postfixNode {
			result = old
		}
		l.at(n)
	}
	l.store(target, value)
	return result
}

// convertScalars changes the kind of each, in place.
func (l *lowerer) convertScalars(x []ir.Value, from, to typeKind) {
	if from.scalar() == to.scalar() {
		return
	}
	for i, v := range x {
		switch {
		case from == boolKind && to == floatKind:
			x[i] = l.Select(v, ir.Float(1), ir.Float(0))
		case from == boolKind:
			x[i] = l.Select(v, ir.Int(1), ir.Int(0))
		case to == floatKind:
			x[i] = l.Op([...]ir.Op{intKind: ir.OpIToF, uintKind: ir.OpUToF}[from], v)
		case to != boolKind:
			x[i] = l.Op([...]ir.Op{intKind: ir.OpFToI, uintKind: ir.OpFToU}[to], v)
		case from == floatKind:
			x[i] = l.Op(ir.OpFNe, v, ir.Float(0))
		default:
			x[i] = l.Op(ir.OpINe, v, ir.Int(0))
		}
	}
}

func (l *lowerer) construct(n *node) []ir.Value {
	t, from := n.typ, n.a.typ
	if t.kind == samplerKind {
		texture, sampler := l.expression(n.a), l.expression(n.a.next)
		l.at(n)
		return l.combineSampler(t, texture, sampler)
	}
	l.spend(t.scalars)
	result := l.Vector(t.scalars)
	if t.isMatrix() && (from.isMatrix() || from.isScalar() && n.a.next == nil) {
		x := l.expression(n.a)
		l.at(n)
		l.convertScalars(x, from.kind, floatKind)
		resizeMatrix(result, t, x, from)
		return result
	}
	count := 0
	for a := n.a; a != nil; a = a.next {
		part := result[count:]
		if a.kind == literalNode {
			part[0], part = a.value, part[:1]
		} else {
			part = part[:copy(part, l.expression(a))]
		}
		if count += len(part); t.isBasic() && a.typ.kind != t.kind {
			l.at(n)
			l.convertScalars(part, a.typ.kind, t.kind)
		}
	}
	for ; count < len(result); count++ {
		result[count] = result[0]
	}
	return result
}

// resizeMatrix puts a scalar on the diagonal, or another matrix over the identity.
func resizeMatrix(result []ir.Value, t *dataType, x []ir.Value, from *dataType) {
	for i := range result {
		switch column, row := i/t.rows, i%t.rows; {
		case from.isMatrix() && column < from.columns && row < from.rows:
			result[i] = x[column*from.rows+row]
		case column != row:
			result[i] = ir.Float(0)
		case from.isMatrix():
			result[i] = ir.Float(1)
		default:
			result[i] = x[0]
		}
	}
}

func (l *lowerer) call(n *node) (result []ir.Value) {
	f, base := n.function, len(l.operands)
	var outputs []place
	for i, a := 0, n.a; a != nil; i, a = i+1, a.next {
		var x []ir.Value
		if way := f.parameters[i].direction; way == inward {
			x = l.expression(a)
		} else {
			var p place
			l.locate(a, &p)
			switch l.at(a); way {
			case inMemory:
				x = l.atomicTarget(&p)
			case bothWays:
				x, outputs = l.load(p), append(outputs, p)
			default:
				x, outputs = l.Vector(a.typ.scalars), append(outputs, p)
			}
		}
		l.operands = append(l.operands, x)
	}
	args := l.operands[base:]
	if l.at(n); f.isBuiltIn() {
		result = f.expand(l, f, args)
	} else {
		result = l.invoke(f, args)
	}
	for i, a := 0, n.a; len(outputs) > 0; i, a = i+1, a.next {
		if p := &f.parameters[i]; p.direction == outward || p.direction == bothWays {
			if l.at(a); p.typ != a.typ {
				l.convertScalars(args[i], p.typ.kind, a.typ.kind)
			}
			l.store(outputs[0], args[i])
			outputs = outputs[1:]
		}
	}
	l.operands = l.operands[:base]
	return result
}
