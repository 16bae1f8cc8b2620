package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// simplify returns a cheaper form of an Arithmetic operation, or None. The rules
// for each kind of operation have a file of their own. They keep to one form,
// so that they meet each other: constants last, a - b as a + -b, negations
// outside products.
//
//	%a = fmax %x, 0.0
//	%b = fmin %a, 1.0   =>   %b = fsat %x
func (r *Rewriter) simplify(op ir.Op, a, b, c ir.Value) ir.Value {
	if op == ir.OpSelect {
		return r.simplifySelect(a, b, c)
	}
	if v := r.throughSelect(op, a, b, c); v != ir.None {
		return v
	}
	if v := r.testedBefore(op, a, b); v != ir.None {
		return v
	}
	switch t := a.Type(); {
	case op == ir.OpFAdd:
		return r.simplifySum(a, b)
	case op == ir.OpFMul:
		return r.simplifyProduct(a, b)
	case op >= ir.OpFEq && op <= ir.OpFGe:
		return r.simplifyFloatTest(op, a, b)
	case op >= ir.OpFToI:
		return r.simplifyConversion(op, a)
	case t.IsFloat():
		return r.simplifyFloat(op, a, b, c)
	case t == ir.Bool:
		return r.simplifyLogic(op, a, b)
	case t == ir.I32 && op >= ir.OpIEq:
		return r.simplifyIntTest(op, a, b)
	case t == ir.I32:
		return r.simplifyInt(op, a, b, c)
	}
	return ir.None
}

// term is an emitted Arithmetic instruction, taken apart.
type term struct {
	op      ir.Op
	a, b, c ir.Value
}

// def returns the operation that defines v; its op is OpInvalid for anything but arithmetic.
func (r *Rewriter) def(v ir.Value) (t term) {
	if !v.IsInstr() {
		return t
	}
	in := &r.dst.Code[v.Index()]
	if !in.Op.Is(ir.Arithmetic) {
		return t
	}
	if in.Type.IsFloat() {
		// What replaces two operations may be no less exact than either.
		r.Flags &= in.Flags | ^ir.Relaxed
	}
	args := r.dst.Args(v.Index())
	t.op, t.a = in.Op, args[0]
	if len(args) > 1 {
		if t.b = args[1]; len(args) > 2 {
			t.c = args[2]
		}
	}
	return t
}

// loose is def for rules that may change a float's bits: it sees nothing Precise.
func (r *Rewriter) loose(v ir.Value) term {
	if !v.IsInstr() || (r.Flags|r.dst.Code[v.Index()].Flags)&ir.Precise != 0 {
		return term{}
	}
	return r.def(v)
}

// sole is loose for rules that pay only if the operand has no other reader.
func (r *Rewriter) sole(v ir.Value) term {
	if !r.once(v) {
		return term{}
	}
	return r.loose(v)
}

func (r *Rewriter) precise() bool { return r.Flags&ir.Precise != 0 }

// other returns the operand of a binary term that is not v, or None if neither is v.
func (t term) other(v ir.Value) ir.Value {
	switch v {
	case t.a:
		return t.b
	case t.b:
		return t.a
	}
	return ir.None
}

// shared finds an operand of two commutative terms, and returns it with the other two.
func shared(x, y term) (common, restX, restY ir.Value) {
	if rest := y.other(x.b); rest != ir.None {
		return x.b, x.a, rest
	}
	if rest := y.other(x.a); rest != ir.None {
		return x.a, x.b, rest
	}
	return ir.None, ir.None, ir.None
}

// throughSelect computes an operation on a choice of two constants for each of them.
//
//	fmul (select %c, 1.0, 0.0), 3.0   =>   select %c, 3.0, 0.0
func (r *Rewriter) throughSelect(op ir.Op, a, b, c ir.Value) ir.Value {
	chosen, rest := a, b
	if !a.IsInstr() {
		chosen, rest = b, a
	}
	if r.dst.Op(chosen) != ir.OpSelect || c != ir.None || !r.on(folding) {
		return ir.None
	}
	s := r.def(chosen)
	if s.b.IsInstr() || s.c.IsInstr() {
		return ir.None
	}
	restThen, restElse := rest, rest
	if rest.IsInstr() {
		t := r.def(rest)
		if t.op != ir.OpSelect || t.a != s.a || t.b.IsInstr() || t.c.IsInstr() {
			return ir.None
		}
		restThen, restElse = t.b, t.c
	}
	if chosen != a {
		return r.choose(s.a, fold(op, restThen, s.b, c), fold(op, restElse, s.c, c))
	}
	if (op == ir.OpFNeg || op == ir.OpFAbs) && !r.once(a) {
		return ir.None
	}
	return r.choose(s.a, fold(op, s.b, restThen, c), fold(op, s.c, restElse, c))
}

func (r *Rewriter) simplifyConversion(op ir.Op, a ir.Value) ir.Value {
	x := r.def(a)
	const exactInts = 1 << 24
	switch {
	case op == ir.OpFNarrow && x.op == ir.OpFWiden,
		op == ir.OpINarrow && (x.op == ir.OpIWiden || x.op == ir.OpUWiden),
		op == ir.OpFloatBits && x.op == ir.OpBitsFloat,
		op == ir.OpBitsFloat && x.op == ir.OpFloatBits:
		return x.a
	case op == ir.OpPackHalf && x.op == ir.OpUnpackHalf && !r.precise():
		return r.and(x.a, word(0xffff))
	case op == ir.OpUnpackHalf && x.op == ir.OpAnd && x.b.IsConst() && x.b.Bits()&0xffff == 0xffff:
		return r.Op(op, x.a)
	case op == ir.OpFToI || op == ir.OpFToU:
		switch {
		case x.op == ir.OpFTrunc, x.op == ir.OpFFloor && r.Range(x.a).Min >= 0:
			return r.Op(op, x.a)
		case (x.op == ir.OpIToF || x.op == ir.OpUToF) && x.a.Type() == ir.I32 && r.Range(x.a).Within(0, exactInts),
			x.op == ir.OpIToF && op == ir.OpFToI && x.a.Type() == ir.I32 && r.Range(x.a).Within(-exactInts, exactInts):
			return x.a
		}
	case op == ir.OpIToF && x.op == ir.OpFToI && x.a.Type() == ir.F32 && !r.precise() && r.has(ir.OpFTrunc):
		return r.Op(ir.OpFTrunc, x.a)
	}
	return ir.None
}
