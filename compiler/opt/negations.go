package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// placeNegations moves negations to where they are free. On a chip with a
// negate modifier that is an operand of float arithmetic; on one without, it is
// a subtraction. The simplifier would move them back, so it stops here.
//
//	%n = fneg (fmul %a, %b); output %n   =>   output (fmul (fneg %a), %b)
//	fadd %a, (fneg %b)                   =>   fsub %a, %b
func placeNegations(r *Rewriter) {
	r.prepare()
	r.rules &^= simplifying
	subtracts := !r.o.FreeNegate && r.has(ir.OpFSub)
	var costly []bool
	for i := range r.src.Code {
		op := r.src.Code[i].Op
		if !r.nodes[i].live && !op.Is(ir.Control) || op == ir.OpFAdd || op == ir.OpFSub || r.o.FreeNegate && op > ir.OpFAdd && op <= ir.OpFGe && op != ir.OpFSat {
			continue
		}
		for _, a := range r.src.Args(i) {
			if r.src.Op(a) == ir.OpFNeg {
				if costly == nil {
					costly = make([]bool, len(r.src.Code))
				}
				costly[a.Index()] = true
			}
		}
	}
	r.rewriteWhere(func(i int) bool {
		if args := r.src.Args(i); subtracts && r.src.Code[i].Op == ir.OpFAdd {
			return r.src.Op(args[0]) == ir.OpFNeg || r.src.Op(args[1]) == ir.OpFNeg
		}
		return costly != nil && costly[i]
	}, func(i int) {
		if r.src.Code[i].Op == ir.OpFAdd {
			r.define(i, r.difference(r.arg(i, 0), r.arg(i, 1)))
		} else if a := r.arg(i, 0); r.takesNegation(a, 0) {
			r.define(i, r.pushNegation(a, 0))
		} else {
			r.copy(i)
		}
	})
}

// difference emits a + b, as a subtraction if the chip needs that to negate.
func (r *Rewriter) difference(a, b ir.Value) ir.Value {
	switch {
	case r.o.FreeNegate || !r.has(ir.OpFSub):
	case r.negated(b) != ir.None:
		return r.fsub(a, r.negated(b))
	case r.negated(a) != ir.None:
		return r.fsub(b, r.negated(a))
	}
	return r.fadd(a, b)
}

// takesNegation reports whether -v can be had for the price of v.
func (r *Rewriter) takesNegation(v ir.Value, depth int) bool {
	if v.IsConst() || r.negated(v) != ir.None || depth > 0 && r.o.FreeNegate {
		return true
	}
	x := r.sole(v)
	if depth == treeDepth || x.op == ir.OpInvalid || r.facts[v.Index()].scope != r.scope {
		return false
	}
	takes := func(v ir.Value) bool { return r.takesNegation(v, depth+1) }
	switch x.op {
	case ir.OpFSub:
		return true
	case ir.OpFMul:
		return takes(x.b) || takes(x.a)
	case ir.OpFAdd:
		return r.o.FreeNegate || r.has(ir.OpFSub) && (takes(x.b) || takes(x.a))
	case ir.OpFMad, ir.OpFMin, ir.OpFMax, ir.OpFRcp:
		return r.o.FreeNegate
	}
	return false
}

func (r *Rewriter) pushNegation(v ir.Value, depth int) ir.Value {
	if v.IsConst() || r.negated(v) != ir.None || depth > 0 && r.o.FreeNegate {
		return r.negate(v)
	}
	x := r.def(v)
	if x.op.Is(ir.Commutative) && !r.o.FreeNegate && !r.takesNegation(x.b, depth+1) {
		x.a, x.b = x.b, x.a
	}
	switch {
	case x.op == ir.OpFSub:
		return r.fsub(x.b, x.a)
	case x.op == ir.OpFRcp:
		return r.Op(x.op, r.negate(x.a))
	case x.op == ir.OpFMin, x.op == ir.OpFMax:
		return r.Op(ir.OpFMin+ir.OpFMax-x.op, r.negate(x.a), r.negate(x.b))
	case x.op == ir.OpFAdd:
		return r.difference(r.pushNegation(x.b, depth+1), r.negate(x.a))
	case x.op == ir.OpFMul && !r.o.FreeNegate:
		return r.fmul(x.a, r.pushNegation(x.b, depth+1))
	}
	a, b := r.negateFactor(x.a, x.b)
	if x.op == ir.OpFMul {
		return r.fmul(a, b)
	}
	return r.Op(ir.OpFMad, a, b, r.negate(x.c))
}
