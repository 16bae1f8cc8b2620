package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// mergeIfs makes one if out of two, in three ways.
//
//	if %c { A } else { B }; if %c { C } else { D }   =>   if %c { A; C } else { B; D }
//	if %c { if %d { A } }                            =>   if %c and %d { A }
//	if %c { break }; if %d { break }                 =>   if %c or %d { break }
func mergeIfs(r *Rewriter) {
	r.prepare()
	if r.ifs < 2 {
		return
	}
	merger := func(i int) (merge func(*Rewriter, int, int) int, second int) {
		if r.src.Code[i].Op != ir.OpIf {
			return nil, 0
		}
		if second = r.sameTestAfter(i); second != 0 {
			return (*Rewriter).mergeNeighbours, second
		}
		if second = r.soleInnerIf(i); second != 0 {
			return (*Rewriter).mergeNested, second
		}
		if second = r.sameJumpAfter(i); second != 0 {
			return (*Rewriter).mergeJumps, second
		}
		return nil, 0
	}
	for i := range r.src.Code {
		if merge, _ := merger(i); merge != nil && r.nodes[i].live {
			r.sweep(func(i int) int {
				if merge, second := merger(i); merge != nil {
					return merge(r, i, second)
				}
				return i
			})
			return
		}
	}
}

// skipCheap returns the first instruction from i on that is live and over the
// budget for running unasked.
func (r *Rewriter) skipCheap(i, budget int) int {
	for ; !r.src.Code[i].Op.Is(ir.Control); i++ {
		if budget -= r.speculationCost(i); budget < 0 {
			break
		}
	}
	return i
}

// skipDead returns the first live instruction or marker from i on.
func (r *Rewriter) skipDead(i int) int {
	for !r.nodes[i].live && !r.src.Code[i].Op.Is(ir.Control) {
		i++
	}
	return i
}

func (r *Rewriter) isLiveIf(i int) bool { return r.src.Code[i].Op == ir.OpIf && r.nodes[i].live }

// hasNoElse reports whether the second arm of the if at i is empty.
func (r *Rewriter) hasNoElse(i int) bool { return r.skipDead(r.partner(i)+1) == r.end(i) }

func (r *Rewriter) sameTestAfter(i int) int {
	second := r.skipDead(r.next(i))
	if r.isLiveIf(second) && r.src.Args(second)[0] == r.src.Args(i)[0] {
		return second
	}
	return 0
}

func (r *Rewriter) mergeNeighbours(first, second int) int {
	ifs := []int{first}
	for ; second != 0; second = r.sameTestAfter(second) {
		ifs = append(ifs, second)
	}
	arms := func(second bool) (all []ir.Value) {
		for _, arm := range ifs {
			join := r.end(arm)
			if second {
				arm = r.partner(arm)
			}
			passed := r.copyArm(arm)
			r.arrive(join, passed)
			all = append(all, passed...)
		}
		return all
	}
	all := r.Branch(r.arg(first, 0), func() []ir.Value { return arms(false) }, func() []ir.Value { return arms(true) })
	for k := 0; k < len(ifs) && !r.dead; k++ {
		r.arrive(r.end(ifs[k]), all)
		all = all[r.src.PhiCount(r.end(ifs[k])):]
	}
	return r.next(ifs[len(ifs)-1])
}

// mergeBudget is the most work that may run unasked so that two ifs can be one.
const mergeBudget = 4

// soleInnerIf returns the if that is all but the whole of the if at i, provided
// that skipping either leaves the same values.
func (r *Rewriter) soleInnerIf(i int) int {
	inner, otherwise, join := r.skipCheap(i+1, mergeBudget), r.partner(i), r.end(i)
	if !r.isLiveIf(inner) || !r.hasNoElse(i) || !r.hasNoElse(inner) || r.skipDead(r.next(inner)) != otherwise {
		return 0
	}
	innerJoin, past := r.end(inner), r.next(inner)
	for k, v := range r.src.Args(otherwise) {
		if v.IsInstr() && v.Index() > innerJoin && v.Index() < past {
			v = r.src.Args(innerJoin)[v.Index()-innerJoin-1]
		}
		if r.nodes[join+1+k].live && v != r.src.Args(join)[k] {
			return 0
		}
	}
	return inner
}

func (r *Rewriter) mergeNested(outer, inner int) int {
	join := r.end(outer)
	r.block(outer+1, inner)
	r.at(outer)
	return r.arrive(join, r.Branch(r.and(r.arg(outer, 0), r.arg(inner, 0)), func() []ir.Value {
		r.arrive(r.end(inner), r.copyArm(inner))
		return r.edge(r.partner(outer), join)
	}, func() []ir.Value { return r.edge(join, join) }))
}

// loneJump returns the jump that is all that the if at i holds, or 0.
func (r *Rewriter) loneJump(i int) int {
	if jump := r.skipDead(i + 1); r.src.Code[jump].Op.Is(ir.Jump) && r.hasNoElse(i) && r.src.PhiCount(r.end(i)) == 0 {
		return jump
	}
	return 0
}

func (r *Rewriter) sameJumpAfter(i int) int {
	first := r.loneJump(i)
	if first == 0 {
		return 0
	}
	next := r.skipCheap(r.next(i), mergeBudget)
	if !r.isLiveIf(next) {
		return 0
	}
	second := r.loneJump(next)
	if second == 0 || r.src.Code[second].Op != r.src.Code[first].Op {
		return 0
	}
	selects := 0
	for k, v := range r.src.Args(first) {
		if v != r.src.Args(second)[k] {
			selects++
		}
	}
	if selects > 1 {
		return 0
	}
	return next
}

func (r *Rewriter) mergeJumps(first, second int) int {
	jump := r.loneJump(first)
	op, target := r.src.Code[jump].Op, r.partner(jump)
	if op == ir.OpBreak {
		target = r.end(target)
	}
	r.block(r.next(first), second)
	r.at(first)
	passed := r.selectEach(target, r.arg(first, 0), r.edge(jump, target), r.edge(r.loneJump(second), target))
	r.Branch(r.or(r.arg(first, 0), r.arg(second, 0)), func() []ir.Value {
		r.jump(op, passed)
		return nil
	}, nothing)
	return r.next(second)
}
