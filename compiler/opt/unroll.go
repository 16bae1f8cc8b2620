package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// unrollRounds bounds the levels of nested loops that are unrolled.
const unrollRounds = 6

// unroll repeats the body of each loop whose turns can be counted, inner loops
// first. The copies go into a loop of one turn, so other breaks keep working
// until the control-flow pass removes it. Arrays that the counter indexed then
// become values.
//
//	loop (%i = 0) { if %i >= 2 { break }; X(%i); continue %i + 1 }   =>   X(0); X(1)
func unroll(r *Rewriter) {
	// Unrolling may not push a shader that fits the limit over it.
	room := diag.MaxInstructions / 2
	for range unrollRounds {
		r.prepare()
		plans := r.planUnrolling(room - len(r.src.Code))
		if plans == nil {
			return
		}
		r.rewriteWhere(func(i int) bool { return plans[i].exit != 0 }, func(i int) { r.unrollLoop(i, plans[i]) })
		if r.on(straightening) {
			r.removeSingleTurns()
		}
		if r.promotable() {
			r.promote(nil, false)
		}
	}
}

// plan says that after some whole turns, a loop is sure to enter an arm that leaves it.
type plan struct {
	turns int32
	exit  int32 // the If or Else that opens the arm
}

func (r *Rewriter) planUnrolling(room int) (plans []plan) {
	if r.loops == 0 {
		return nil
	}
	r.to = reuse.Zeroed(r.to, len(r.src.Code))
	lastPlanned := -1
	for end := range r.src.Code {
		if r.src.Code[end].Op != ir.OpEndLoop {
			continue
		}
		loop := r.partner(end)
		if !r.nodes[loop].live || lastPlanned > loop || !r.repeats(loop) || !r.hasRoomToNest(loop, ir.OpContinue) {
			continue
		}
		if p := r.countTurns(loop); p.exit != 0 && int(p.turns)*(end-loop) <= room {
			if plans == nil {
				plans = make([]plan, len(r.src.Code))
			}
			plans[loop], lastPlanned = p, loop
			room -= int(p.turns) * (end - loop)
		}
	}
	return plans
}

func (r *Rewriter) unrollLoop(loop int, p plan) {
	values, arm := r.edge(loop, loop), int(p.exit)
	r.arrive(r.end(loop), r.loop(nil, func([]ir.Value) []ir.Value {
		for turn := int32(0); turn < p.turns && !r.dead; turn++ {
			values = r.withoutJumps(loop, r.arrive(loop, values), ir.OpContinue)
		}
		r.block(r.arrive(loop, values), int(r.nodes[r.partner(arm)].parent))
		r.copyArm(arm)
		return nil
	}))
}

// rehearsal runs a loop on what is known at compile time. It keeps the values
// in Rewriter.to; None is unknown.
type rehearsal struct {
	*Rewriter
	start     int
	next      []ir.Value // for the next turn, as far as all ways there agree
	continued bool
	exit      int
	work      int // the cost of what could not be computed
	learnt    bool
}

// countTurns returns how to unroll a loop, or the zero plan.
func (r *Rewriter) countTurns(loop int) plan {
	h := rehearsal{Rewriter: r, start: loop, next: make([]ir.Value, r.src.PhiCount(loop))}
	h.pass(loop)
	for turn := 0; turn <= r.o.UnrollTurns && h.continued; turn++ {
		copy(r.to[loop+1:], h.next)
		h.continued, h.learnt = false, false
		if h.run(r.past(loop), r.end(loop)) {
			h.pass(r.end(loop))
		}
		if h.work > r.o.UnrollCost && turn > 1 || !h.learnt {
			break
		}
		if h.exit != 0 {
			return plan{int32(turn), int32(h.exit)}
		}
	}
	return plan{}
}

func (h *rehearsal) known(v ir.Value) ir.Value {
	switch {
	case v.IsConst():
		return v
	case v.IsInstr() && v.Index() > h.start:
		return h.to[v.Index()]
	}
	return ir.None
}

// pass takes an edge to the loop's header.
func (h *rehearsal) pass(edge int) {
	for k, a := range h.src.Args(edge) {
		if v := h.known(a); !h.continued {
			h.next[k] = v
		} else if v != h.next[k] {
			h.next[k] = ir.None
		}
	}
	h.continued = true
}

// run goes through the code from i to end, and reports whether it may get there.
func (h *rehearsal) run(i, end int) bool {
	for ; i < end; i = h.Rewriter.next(i) {
		switch op := h.src.Code[i].Op; op {
		case ir.OpContinue:
			h.pass(i)
			return false
		case ir.OpBreak:
			return false
		case ir.OpIf:
			if !h.branch(i) {
				return false
			}
		case ir.OpLoop:
			for k, past := i, h.Rewriter.next(i); k < past; k++ {
				h.to[k] = ir.None
				h.work += h.cost(k)
			}
		default:
			if h.to[i] = h.evaluate(op, h.src.Args(i)); h.to[i] == ir.None {
				h.work += h.cost(i)
			}
			h.learnt = h.learnt || h.to[i].Type() == ir.Bool
		}
	}
	return true
}

func (h *rehearsal) evaluate(op ir.Op, args []ir.Value) ir.Value {
	if !op.Is(ir.Arithmetic) {
		return ir.None
	}
	var x [3]ir.Value
	complete := true
	for k, a := range args {
		x[k] = h.known(a)
		complete = complete && x[k] != ir.None
	}
	switch decisive := ir.Boolean(op == ir.OpOr); {
	case complete:
		return fold(op, x[0], x[1], x[2])
	case (op == ir.OpAnd || op == ir.OpOr) && (x[0] == decisive || x[1] == decisive):
		return decisive
	}
	return ir.None
}

func (h *rehearsal) branch(i int) (falls bool) {
	condition, join := h.known(h.src.Args(i)[0]), h.end(i)
	if condition == ir.None {
		h.work += 2
	}
	for _, arm := range [2]int{i, h.partner(i)} {
		end := h.partner(arm)
		if condition == ir.Boolean(arm != i) {
			continue
		}
		if condition != ir.None && int(h.nodes[i].parent) == h.start && !h.falls(end) && !h.continuesBefore(end) {
			h.exit = arm
		}
		if !h.run(arm+1, end) || !h.falls(end) {
			continue
		}
		for k, a := range h.src.Args(end) {
			if v := h.known(a); !falls {
				h.to[join+1+k] = v
			} else if v != h.to[join+1+k] {
				h.to[join+1+k] = ir.None
			}
		}
		falls = true
	}
	return falls
}

func (h *rehearsal) continuesBefore(i int) bool {
	places := h.jumps(h.start, ir.OpContinue)
	return len(places) > 0 && places[0] < i
}
