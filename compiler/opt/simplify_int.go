package opt

import (
	"math"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

func isDivision(op ir.Op) bool { return op >= ir.OpIDiv && op <= ir.OpURem }

// simplifyInt simplifies 32-bit integer arithmetic. All its rules are exact.
func (r *Rewriter) simplifyInt(op ir.Op, a, b, c ir.Value) ir.Value {
	x := r.def(a)
	switch op {
	case ir.OpIAdd, ir.OpIMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax:
		if x.op == op && x.b.IsConst() && b.IsConst() {
			return r.Op(op, x.a, fold(op, x.b, b, ir.None))
		}
	}
	switch op {
	case ir.OpIAdd:
		return r.simplifyIntSum(a, b)
	case ir.OpISub:
		return r.simplifyIntDifference(a, b)
	case ir.OpIMul:
		return r.simplifyIntProduct(a, b)
	case ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem:
		if (op == ir.OpIDiv || op == ir.OpIRem) && r.Range(a).Min >= 0 && r.Range(b).Min >= 0 {
			return r.Op(op+ir.OpUDiv-ir.OpIDiv, a, b)
		}
		if b.IsConst() {
			return r.divideByConstant(op, a, b.Bits())
		}
	case ir.OpINeg, ir.OpNot:
		if x.op == op {
			return x.a
		}
		if op == ir.OpINeg && x.op == ir.OpISub && r.once(a) {
			return r.isub(x.b, x.a)
		}
	case ir.OpIAbs:
		if r.Range(a).Min >= 0 {
			return a
		}
		if x.op == ir.OpINeg || x.op == op {
			return r.Op(op, x.a)
		}
	case ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax:
		return r.simplifyIntExtreme(op, a, b)
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return r.simplifyBitwise(op, a, b)
	case ir.OpShl, ir.OpIShr, ir.OpUShr:
		return r.simplifyShift(op, a, b)
	case ir.OpUExtract, ir.OpIExtract:
		return r.simplifyExtract(op, a, b, c)
	}
	return ir.None
}

func (r *Rewriter) simplifyIntSum(a, b ir.Value) ir.Value {
	x, y := r.def(a), r.def(b)
	switch {
	case b == word(0):
		return a
	case y.op == ir.OpINeg:
		return r.isub(a, y.a)
	case x.op == ir.OpINeg:
		return r.isub(b, x.a)
	case x.op == ir.OpISub && x.b == b:
		return x.a
	case y.op == ir.OpISub && y.b == a:
		return y.a
	case x.op == ir.OpISub && x.a.IsConst() && b.IsConst():
		return r.isub(word(x.a.Bits()+b.Bits()), x.b)
	// Constants move outward, where they meet each other and become offsets of addresses.
	case x.op == ir.OpIAdd && x.b.IsConst() && r.once(a) && b.IsInstr():
		return r.iadd(r.iadd(x.a, b), x.b)
	case y.op == ir.OpIAdd && y.b.IsConst() && r.once(b):
		return r.iadd(r.iadd(a, y.a), y.b)
	case x.op == ir.OpIMul && y.op == ir.OpIMul && r.once(a) && r.once(b):
		if common, p, q := shared(x, y); common != ir.None {
			return r.imul(r.iadd(p, q), common)
		}
	}
	return ir.None
}

func (r *Rewriter) simplifyIntDifference(a, b ir.Value) ir.Value {
	x, y := r.def(a), r.def(b)
	switch {
	case a == b:
		return word(0)
	case b.IsConst():
		return r.iadd(a, word(-b.Bits()))
	case y.op == ir.OpINeg:
		return r.iadd(a, y.a)
	case x.op == ir.OpIAdd && x.other(b) != ir.None:
		return x.other(b)
	case y.op == ir.OpISub && y.a == a:
		return y.b
	case y.op == ir.OpAnd && y.a == a && y.b.IsConst():
		return r.and(a, word(^y.b.Bits()))
	case y.op == ir.OpIAdd && a.IsConst() && y.b.IsConst():
		return r.isub(word(a.Bits()-y.b.Bits()), y.a)
	case y.op == ir.OpISub && a == word(0) && r.once(b):
		return r.isub(y.b, y.a)
	}
	return ir.None
}

func (r *Rewriter) simplifyIntProduct(a, b ir.Value) ir.Value {
	x, k := r.def(a), b.Bits()
	switch {
	case !b.IsConst():
		for _, pair := range [2][2]ir.Value{{a, b}, {b, a}} {
			if s := r.def(pair[0]); s.op == ir.OpSelect && s.b == word(1) && s.c == word(0) {
				return r.choose(s.a, pair[1], s.c)
			}
		}
	case k == 0:
		return b
	case k == math.MaxUint32:
		return r.Op(ir.OpINeg, a)
	case k&(k-1) == 0:
		return r.shl(a, uint32(bits.TrailingZeros32(k)))
	case x.op == ir.OpShl && x.b.IsConst() && r.once(a):
		return r.imul(x.a, word(k<<(x.b.Bits()&31)))
	case x.op == ir.OpIAdd && x.b.IsConst() && r.once(a):
		return r.iadd(r.imul(x.a, b), word(x.b.Bits()*k))
	}
	return ir.None
}

func (r *Rewriter) simplifyIntExtreme(op ir.Op, a, b ir.Value) ir.Value {
	p, q := r.Range(a), r.Range(b)
	smaller := op == ir.OpIMin || op == ir.OpUMin
	switch {
	case a == b:
		return a
	case (op == ir.OpUMin || op == ir.OpUMax) && (p.Min < 0 || q.Min < 0):
	case p.Max <= q.Min && smaller, p.Min >= q.Max && !smaller:
		return a
	case p.Max <= q.Min, p.Min >= q.Max:
		return b
	}
	return ir.None
}

func (r *Rewriter) simplifyBitwise(op ir.Op, a, b ir.Value) ir.Value {
	x, y, k := r.def(a), r.def(b), b.Bits()
	switch {
	case a == b && op == ir.OpXor:
		return word(0)
	case a == b, b == word(0) && op != ir.OpAnd:
		return a
	case op == ir.OpXor && x.op == op && x.other(b) != ir.None:
		return x.other(b)
	case op == ir.OpXor && y.op == op && y.other(a) != ir.None:
		return y.other(a)
	case x.op == ir.OpAnd && y.op == ir.OpAnd && r.once(a) && r.once(b):
		if common, p, q := shared(x, y); common != ir.None {
			return r.and(r.Op(op, p, q), common)
		}
	case !b.IsConst():
	case op == ir.OpAnd:
		return r.simplifyMask(a, k)
	case op == ir.OpOr && r.Range(a).Bits&^k == 0:
		return b
	case op == ir.OpXor && k == math.MaxUint32 && r.has(ir.OpNot):
		return r.Op(ir.OpNot, a)
	}
	return ir.None
}

func (r *Rewriter) simplifyMask(a ir.Value, mask uint32) ir.Value {
	x, possible := r.def(a), r.Range(a).Bits
	switch low := mask&(mask+1) == 0; {
	case possible&mask == 0:
		return word(0)
	case possible&^mask == 0:
		return a
	case (x.op == ir.OpOr || x.op == ir.OpXor || x.op == ir.OpIAdd && low) && r.Range(x.b).Bits&mask == 0:
		return r.and(x.a, word(mask))
	case (x.op == ir.OpOr || x.op == ir.OpXor || x.op == ir.OpIAdd && low) && r.Range(x.a).Bits&mask == 0:
		return r.and(x.b, word(mask))
	case low && x.op == ir.OpUExtract && x.b.IsConst() && x.c.IsConst():
		return r.Op(x.op, x.a, x.b, word(min(x.c.Bits(), uint32(bits.Len32(mask)))))
	case low && (x.op == ir.OpUShr || x.op == ir.OpIShr) && x.b.IsConst() && r.once(a) && r.has(ir.OpUExtract):
		if width := uint32(bits.Len32(mask)); x.b.Bits()&31+width <= 32 {
			return r.Op(ir.OpUExtract, x.a, word(x.b.Bits()&31), word(width))
		}
	}
	return ir.None
}

func (r *Rewriter) simplifyShift(op ir.Op, a, b ir.Value) ir.Value {
	if y := r.def(b); y.op == ir.OpAnd && y.b.IsConst() && y.b.Bits()&31 == 31 {
		return r.Op(op, a, y.a)
	}
	if a == word(0) {
		return a
	}
	if !b.IsConst() {
		return ir.None
	}
	x, n := r.def(a), b.Bits()&31
	m, chained := x.b.Bits()&31, x.b.IsConst()
	switch {
	case n == 0:
		return a
	case op == ir.OpIShr && r.Range(a).Min >= 0:
		return r.ushr(a, n)
	case shiftRange(op, r.Range(a), b).Bits == 0:
		return word(0)
	case !chained:
	case x.op == op && (m+n < 32 || op == ir.OpIShr):
		return r.Op(op, x.a, word(min(m+n, 31)))
	case op == ir.OpUShr && x.op == ir.OpShl && m == n:
		return r.and(x.a, word(math.MaxUint32>>n))
	case op == ir.OpShl && (x.op == ir.OpUShr || x.op == ir.OpIShr) && m == n:
		return r.and(x.a, word(math.MaxUint32<<n&math.MaxUint32))
	case !r.once(a):
	case op == ir.OpShl && x.op == ir.OpIAdd:
		return r.iadd(r.shl(x.a, n), word(x.b.Bits()<<n))
	case op == ir.OpShl && x.op == ir.OpIMul && x.b.Bits()<<n < 1<<16:
		return r.imul(x.a, word(x.b.Bits()<<n))
	case op == ir.OpUShr && x.op == ir.OpAnd:
		return r.and(r.ushr(x.a, n), word(x.b.Bits()>>n))
	}
	return ir.None
}

func (r *Rewriter) simplifyExtract(op ir.Op, a, offset, width ir.Value) ir.Value {
	from, size := offset.Bits(), width.Bits()
	switch {
	case !offset.IsConst() || !width.IsConst() || from > 31 || size > 31 || from+size > 32:
	case size == 0:
		return word(0)
	case from+size == 32 && op == ir.OpIExtract:
		return r.ishr(a, from)
	case op == ir.OpIExtract && r.has(op):
	case op == ir.OpUExtract && r.Range(a).Bits>>from>>size == 0:
		return r.ushr(a, from)
	case op == ir.OpUExtract && from == 0:
		return r.and(a, word(1<<size-1))
	case !r.has(op):
		return r.expandBits(op, a, offset, width)
	}
	return ir.None
}

func (r *Rewriter) simplifyIntTest(op ir.Op, a, b ir.Value) ir.Value {
	p, q := r.Range(a), r.Range(b)
	unsigned, equality := op == ir.OpULt || op == ir.OpUGe, op == ir.OpIEq || op == ir.OpINe
	if a == b {
		return fold(op, word(0), word(0), ir.None)
	}
	if !unsigned || p.Min >= 0 && q.Min >= 0 {
		if v := decideTest(op, p, q); v != ir.None {
			return v
		}
	}
	x := r.def(a)
	switch {
	case unsigned && b == word(0):
		return ir.Boolean(op == ir.OpUGe)
	case op == ir.OpULt && a == word(0):
		return r.Op(ir.OpINe, b, a)
	case op == ir.OpUGe && a == word(0):
		return r.Op(ir.OpIEq, b, a)
	case !equality || !b.IsConst():
	case b.Bits()&^p.Bits != 0:
		return ir.Boolean(op == ir.OpINe)
	case b.Bits() == p.Bits && p.Bits&(p.Bits-1) == 0 && p.Bits != 0:
		return r.Op(inverseTests[op], a, word(0))
	case !r.once(a):
	case x.op == ir.OpIAdd && x.b.IsConst():
		return r.Op(op, x.a, word(b.Bits()-x.b.Bits()))
	case (x.op == ir.OpISub || x.op == ir.OpXor) && b == word(0):
		return r.Op(op, x.a, x.b)
	case x.op == ir.OpAnd && x.b.IsConst() && r.once(x.a):
		// A field is tested where it lies.
		if y := r.def(x.a); y.op == ir.OpUShr && y.b.IsConst() {
			n := y.b.Bits() & 31
			return r.Op(op, r.and(y.a, word(x.b.Bits()<<n)), word(b.Bits()<<n))
		}
	}
	return ir.None
}
