package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// convertIfs runs both arms of a short if and selects between their results.
//
//	if %c { %a = fmul %x, 2.0 } else { discard }; phi   =>   %a = fmul %x, 2.0; discard not %c
func convertIfs(r *Rewriter) {
	r.prepare()
	if r.ifs == 0 {
		return
	}
	flat := r.shortIfs()
	guard := ir.True
	r.rewriteWhere(func(i int) bool {
		return flat[i] || guard != ir.True && r.src.Code[i].Op == ir.OpDiscard
	}, func(i int) {
		if !flat[i] {
			r.Op(ir.OpDiscard, r.both(guard, r.arg(i, 0)))
			return
		}
		outer, condition := guard, r.arg(i, 0)
		var passed [2][]ir.Value
		for k, arm := range [2]int{i, r.partner(i)} {
			if r.discards(arm) {
				guard = condition
				if k == 1 {
					guard = r.not(condition)
				}
				guard = r.both(outer, guard)
			}
			passed[k], guard = r.copyArm(arm), outer
		}
		r.at(i)
		r.arrive(r.end(i), r.selectEach(r.end(i), condition, passed[0], passed[1]))
	})
}

// both emits a and b.
func (r *Rewriter) both(a, b ir.Value) ir.Value {
	switch ir.True {
	case a:
		return b
	case b:
		return a
	}
	return r.and(a, b)
}

// selectEach emits a select in place of each live phi after marker.
func (r *Rewriter) selectEach(marker int, condition ir.Value, then, otherwise []ir.Value) []ir.Value {
	for k := range then {
		if then[k] != otherwise[k] {
			r.Flags = r.src.Code[marker+1+k].Flags
			then[k] = r.choose(condition, then[k], otherwise[k])
		}
	}
	return then
}

func (a *analysis) discards(arm int) bool {
	for i := arm; i < a.partner(arm); i++ {
		if a.src.Code[i].Op == ir.OpDiscard {
			return true
		}
	}
	return false
}

// forbidden is the cost of what must not run unasked.
const forbidden = 1 << 20

// speculationCost returns the cost of running instruction i where it was not meant to.
func (r *Rewriter) speculationCost(i int) int {
	switch op := r.src.Code[i].Op; {
	case !r.nodes[i].live:
		return 0
	case op == ir.OpTexture && r.o.Cost[op] == 0, op == ir.OpUniform && len(r.src.Args(i)) > 0, !op.Is(ir.Pure):
		return forbidden
	}
	return r.cost(i)
}

// shortIfs marks the ifs that are cheap to flatten, with all the ifs in them.
func (r *Rewriter) shortIfs() []bool {
	flat, total, stack := make([]bool, len(r.src.Code)), 0, []int(nil)
	var divergent Divergent
	for i := range r.src.Code {
		switch r.src.Code[i].Op {
		case ir.OpIf:
			stack, total = append(stack, total), 0
		case ir.OpElse, ir.OpPhi:
		case ir.OpDiscard:
			total++
		case ir.OpEndIf:
			for phi := i + 1; r.src.Code[phi].Op == ir.OpPhi; phi++ {
				if r.nodes[phi].live {
					total += max(1, int(r.o.Cost[ir.OpSelect]))
				}
			}
			limit := r.o.FlattenCost
			if total > limit && total <= r.o.DivergentFlattenCost {
				if divergent == nil {
					divergent = r.divergence()
				}
				if divergent[i] {
					limit = r.o.DivergentFlattenCost
				}
			}
			if flat[r.partner(i)] = total <= limit; !flat[r.partner(i)] {
				total = forbidden
			}
			total, stack = min(total+stack[len(stack)-1], forbidden), stack[:len(stack)-1]
		default:
			total = min(total+r.speculationCost(i), forbidden)
		}
	}
	return flat
}
