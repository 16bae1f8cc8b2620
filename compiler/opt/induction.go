package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// reduceStrength gives a multiple of a loop's counter a phi of its own, as an
// integer multiply takes several instructions on every chip. What is added to
// the multiple goes into its first value.
//
//	loop (%i = 0) { use %i * 7 + %base; continue %i + 1 }
//	=>   loop (%i = 0, %j = %base) { use %j; continue %i + 1, %j + 7 }
func reduceStrength(r *Rewriter) {
	r.prepare()
	if r.loops == 0 {
		return
	}
	var replaced []ir.Value
	r.rewriteWhere(func(i int) bool {
		return replaced != nil && replaced[i] != ir.None || r.src.Code[i].Op == ir.OpLoop && r.multiples(i) != nil
	}, func(i int) {
		if r.src.Code[i].Op != ir.OpLoop {
			r.define(i, replaced[i])
			return
		}
		if replaced == nil {
			replaced = make([]ir.Value, len(r.src.Code))
		}
		r.stepMultiples(i, replaced)
	})
}

// multiple is instruction at, whose value is counter * factor + base.
type multiple struct {
	at, product  int
	counter      int // among the loop's phis
	factor, base ir.Value
}

// maxMultiples bounds the registers that one loop spends on them.
const maxMultiples = 3

// multiples finds those that are computed in every turn.
func (r *Rewriter) multiples(loop int) (found []multiple) {
	if !r.falls(r.end(loop)) || r.jumps(loop, ir.OpContinue) != nil {
		return nil
	}
	invariant := func(v ir.Value) bool { return r.isFixed(v) || v.Index() < loop }
	for i := r.past(loop); i < r.end(loop); i = r.next(i) {
		op, args := r.src.Code[i].Op, r.src.Args(i)
		if !r.nodes[i].live || r.src.Code[i].Type != ir.I32 || op != ir.OpIMul && op != ir.OpIAdd {
			continue
		}
		for k, a := range args {
			if !a.IsInstr() || !invariant(args[1-k]) {
				continue
			}
			if op == ir.OpIMul && len(found) < maxMultiples && r.stepOf(loop, a) != ir.None {
				found = append(found, multiple{i, i, a.Index() - loop - 1, args[1-k], word(0)})
			}
			for n := range found {
				if op == ir.OpIAdd && found[n].product == a.Index() && r.nodes[a.Index()].uses == 1 {
					found[n].at, found[n].base = i, args[1-k]
				}
			}
		}
	}
	return found
}

// stepOf returns the constant that each turn adds to v, if v is a counter of the loop; or else None.
func (r *Rewriter) stepOf(loop int, v ir.Value) ir.Value {
	if r.src.Op(v) != ir.OpPhi || r.partner(v.Index()) != loop {
		return ir.None
	}
	next := r.src.Args(r.end(loop))[v.Index()-loop-1]
	if r.src.Op(next) == ir.OpIAdd && r.src.Arg(next, 0) == v && r.src.Arg(next, 1).IsConst() {
		return r.src.Arg(next, 1)
	}
	return ir.None
}

func (r *Rewriter) stepMultiples(loop int, replaced []ir.Value) {
	// A uniform that the loop reads is read before it too.
	before := func(v ir.Value) ir.Value {
		if v.IsInstr() && v.Index() > loop {
			r.copy(v.Index())
		}
		return r.value(v)
	}
	multiples, end, first := r.multiples(loop), r.end(loop), r.edge(loop, loop)
	own, steps := len(first), r.values(len(multiples))
	for n, m := range multiples {
		factor := before(m.factor)
		steps[n] = r.imul(factor, r.stepOf(loop, r.src.Value(loop+1+m.counter)))
		first = r.list(first, r.iadd(r.imul(first[m.counter], factor), before(m.base)))
	}
	r.arrive(end, r.loop(first, func(phis []ir.Value) []ir.Value {
		for n, m := range multiples {
			replaced[m.at] = phis[own+n]
		}
		r.block(r.arrive(loop, phis), end)
		next := r.edge(end, loop)
		for n := 0; n < len(multiples) && !r.dead; n++ {
			r.at(multiples[n].at)
			next = r.list(next, r.iadd(phis[own+n], steps[n]))
		}
		return next
	}))
}
