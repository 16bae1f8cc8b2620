package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// fuseMultiplyAdds joins a product with the sums that read it, if nothing else does.
// The simplifier would take them apart again, so it stops here.
//
//	%p = fmul %a, %b
//	%s = fadd %p, %c   =>   %s = fmad %a, %b, %c
func fuseMultiplyAdds(r *Rewriter) {
	if !r.o.FuseMad || !r.has(ir.OpFMad) {
		return
	}
	r.prepare()
	r.rules &^= simplifying
	f := fuser{Rewriter: r, sums: make([]int32, len(r.src.Code))}
	if r.o.Preamble {
		f.perDraw = r.perDraw()
	}
	for i := len(r.src.Code) - 1; i >= 0; i-- {
		if !r.nodes[i].live {
			continue
		}
		readers := int32(0)
		if f.isSum(i) {
			readers = 1
		} else if r.src.Code[i].Op == ir.OpFNeg && f.sums[i] == r.nodes[i].uses {
			readers = 1
		}
		for _, a := range r.src.Args(i) {
			if a.IsInstr() {
				f.sums[a.Index()] += readers
			}
		}
	}
	r.rewriteWhere(func(i int) bool { return f.isSum(i) || f.complement(i) >= 0 }, f.fuse)
}

type fuser struct {
	*Rewriter
	sums    []int32 // how many of each value's readers are sums, or negations that only sums read
	perDraw []bool
}

// perDraw marks the arithmetic that depends only on uniforms.
func (r *Rewriter) perDraw() []bool {
	marks := make([]bool, len(r.src.Code))
	for i := range marks {
		op := r.src.Code[i].Op
		marks[i] = op == ir.OpUniform || op.Is(ir.Arithmetic)
		for _, a := range r.src.Args(i) {
			marks[i] = marks[i] && (!a.IsInstr() || marks[a.Index()])
		}
	}
	return marks
}

func (f *fuser) isSum(i int) bool {
	in := &f.src.Code[i]
	return (in.Op == ir.OpFAdd || in.Op == ir.OpFSub) && in.Flags&ir.Precise == 0 && f.src.Args(i)[0] != f.src.Args(i)[1]
}

// sharedProducts is the most sums that one product is fused into: each keeps both factors alive.
const sharedProducts = 4

// readers returns how many sums the product v would be fused into, or 0 if it should stay.
func (f *fuser) readers(v ir.Value, sum int) int32 {
	n := int32(1)
	if f.src.Op(v) == ir.OpFNeg {
		n, v = f.nodes[v.Index()].uses, f.src.Arg(v, 0)
	}
	if f.src.Op(v) != ir.OpFMul {
		return 0
	}
	p := v.Index()
	n += f.nodes[p].uses - 1
	switch {
	case f.src.Code[p].Flags&ir.Precise != 0, f.sums[p] != f.nodes[p].uses, f.perDraw != nil && f.perDraw[p] && !f.perDraw[sum]:
		return 0
	case f.isFixed(f.src.Arg(v, 0)) || f.isFixed(f.src.Arg(v, 1)):
		return n
	case n > sharedProducts || f.loopOf(p) != f.loopOf(sum):
		return 0
	}
	return n
}

// mayBeInfinite reports whether v comes from a logarithm or a quotient, which
// are infinite in shaders that are right: pow(0, y) and the slabs of a ray test.
// Such a factor is not distributed over a sum, as the terms could cancel to NaN.
func (a *analysis) mayBeInfinite(v ir.Value, depth int) bool {
	switch op := a.src.Op(v); op {
	case ir.OpFLog2, ir.OpFDiv:
		return true
	case ir.OpFRcp:
		return a.src.Op(a.src.Arg(v, 0)) != ir.OpFRsq // that is a square root
	case ir.OpFRsq:
		return depth == 0 // deeper, it normalises a vector
	case ir.OpFNeg, ir.OpFAbs, ir.OpFMul, ir.OpFAdd, ir.OpFSub, ir.OpFMad, ir.OpSelect, ir.OpFNarrow, ir.OpFWiden:
		return depth < treeDepth && slices.ContainsFunc(a.src.Args(v.Index()), func(x ir.Value) bool { return a.mayBeInfinite(x, depth+1) })
	}
	return false
}

// isFixed reports whether a value needs no register.
func (a *analysis) isFixed(v ir.Value) bool {
	return !v.IsInstr() || a.src.Op(v) == ir.OpUniform && len(a.src.Args(v.Index())) == 0
}

// loopOf returns the innermost loop around instruction i, or -1.
func (a *analysis) loopOf(i int) int32 {
	p := a.nodes[i].parent
	for p >= 0 && a.src.Code[p].Op != ir.OpLoop {
		p = a.nodes[p].parent
	}
	return p
}

// complement returns which factor of a product that stays unfused is x + 1 or
// x - 1 and has no other reader; or -1. Then (x + 1) * y can be x * y + y.
func (f *fuser) complement(i int) int {
	if in := &f.src.Code[i]; in.Op != ir.OpFMul || in.Flags&ir.Precise != 0 || f.sums[i] == f.nodes[i].uses {
		return -1
	}
	for k, a := range f.src.Args(i) {
		if f.src.Op(a) == ir.OpFAdd && f.isSum(a.Index()) && f.nodes[a.Index()].uses == 1 && f.readers(f.src.Arg(a, 0), a.Index()) == 0 {
			if one := floatOf(f.src.Arg(a, 1)); (one == 1 || one == -1 && f.o.FreeNegate) && !f.mayBeInfinite(f.src.Args(i)[1-k], 0) {
				return k
			}
		}
	}
	return -1
}

func (f *fuser) fuse(i int) {
	args := f.src.Args(i)
	if k := f.complement(i); k >= 0 {
		y := f.value(args[1-k])
		addend := y
		if floatOf(f.src.Arg(args[k], 1)) < 0 {
			addend = f.negate(y)
		}
		f.Flags &= f.src.Code[args[k].Index()].Flags
		f.define(i, f.arith(ir.OpFMad, f.value(f.src.Arg(args[k], 0)), y, addend))
		return
	}
	a, b := f.value(args[0]), f.value(args[1])
	if f.src.Code[i].Op == ir.OpFSub {
		b = f.negate(b)
	}
	first, second := f.readers(args[0], i), f.readers(args[1], i)
	// Of two products, the later one is fused, as the earlier is ready first.
	if second != 0 && (first == 0 || second < first || second == first && b > a) {
		a, b, first = b, a, second
	}
	v := ir.None
	if first != 0 {
		v = f.multiplyAdd(a, b)
	}
	if v == ir.None {
		v = f.extendChain(a, b, 0)
	}
	if v == ir.None {
		v = f.extendChain(b, a, 0)
	}
	if v == ir.None {
		v = f.fadd(a, b)
	}
	f.define(i, v)
}

// negate emits -v without leaving two negations.
func (r *Rewriter) negate(v ir.Value) ir.Value {
	if minus := r.negated(v); minus != ir.None {
		return minus
	}
	return r.fneg(v)
}

// negateFactor negates one of two factors: a constant or a negation, if there is one.
func (r *Rewriter) negateFactor(a, b ir.Value) (ir.Value, ir.Value) {
	if b.IsConst() || r.negated(b) != ir.None {
		return a, r.negate(b)
	}
	return r.negate(a), b
}

// multiplyAdd emits product + c, or returns None if product is none after all.
func (f *fuser) multiplyAdd(product, c ir.Value) ir.Value {
	x := f.def(product)
	if x.op == ir.OpFNeg {
		if x = f.def(x.a); x.op == ir.OpFMul {
			x.a, x.b = f.negateFactor(x.a, x.b)
		}
	}
	if x.op != ir.OpFMul {
		return ir.None
	}
	return f.arith(ir.OpFMad, x.a, x.b, c)
}

// chainLength bounds the multiply-adds that are rebuilt for one sum.
const chainLength = 4

// extendChain adds c at the start of a chain of multiply-adds, where a plain
// product stands; or returns None.
//
//	fmad(%a, %b, fmul(%c, %d)) + %e   =>   fmad(%a, %b, fmad(%c, %d, %e))
func (f *fuser) extendChain(chain, c ir.Value, depth int) ir.Value {
	switch x := f.sole(chain); {
	case depth > chainLength || x.op == ir.OpInvalid || f.facts[chain.Index()].scope != f.scope:
	case x.op == ir.OpFMul && depth > 0:
		return f.multiplyAdd(chain, c)
	case x.op == ir.OpFMad:
		if start := f.extendChain(x.c, c, depth+1); start != ir.None {
			return f.arith(ir.OpFMad, x.a, x.b, start)
		}
	case x.op == ir.OpFNeg && f.o.FreeNegate:
		if v := f.extendChain(x.a, f.negate(c), depth+1); v != ir.None {
			return f.negate(v)
		}
	}
	return ir.None
}
