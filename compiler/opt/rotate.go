package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// rotateLoops moves the test at the top of a loop to its end, where one branch
// both tests and repeats. A copy guards the first turn, unless that is sure to run.
//
//	loop (%i = %a) { if %i >= %n { break }; X; continue %j }
//	=>   if %a < %n { loop (%i = %a) { X; if %j >= %n { break }; continue %j } }
func rotateLoops(r *Rewriter) {
	if !r.o.RotateLoops {
		return
	}
	r.prepare()
	if r.loops > 0 {
		r.rewriteWhere(func(i int) bool { return r.src.Code[i].Op == ir.OpLoop && r.headTest(i) != 0 }, r.rotate)
	}
}

// headTest returns the lone Break at the top of a loop that can be rotated, or 0.
func (r *Rewriter) headTest(loop int) int {
	test, end := r.skipCheap(r.past(loop), mergeBudget), r.end(loop)
	if !r.isLiveIf(test) || !r.falls(end) || r.jumps(loop, ir.OpContinue) != nil || !r.hasRoomToNest(loop, ir.OpContinue) {
		return 0
	}
	jump := r.loneJump(test)
	// A test at the end already, as after an earlier run, is where it should be.
	if last := end - 1; jump == 0 || r.src.Code[last].Op == ir.OpEndIf && r.loneJump(r.partner(last)) != 0 {
		return 0
	}
	return jump
}

func (r *Rewriter) rotate(loop int) {
	jump, end, first := r.headTest(loop), r.end(loop), r.edge(loop, loop)
	test := int(r.nodes[jump].parent)
	head := func(values []ir.Value) (leave ir.Value) {
		r.block(r.arrive(loop, values), test)
		r.at(test)
		return r.arg(test, 0)
	}
	enter, skipped := r.not(head(first)), r.edge(jump, end)
	r.arrive(end, r.Branch(enter, func() []ir.Value {
		r.at(loop)
		return r.loop(first, func(phis []ir.Value) []ir.Value {
			r.assume(head(phis), ir.False, 0)
			r.block(r.next(test), end)
			next := r.edge(end, loop)
			if !r.dead {
				r.Branch(head(next), func() []ir.Value { return r.copyArm(test) }, nothing)
			}
			return next
		})
	}, func() []ir.Value { return skipped }))
}
