package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// cleanControlFlow switches on the Rewriter's handling of decided conditions and
// lone jumps, and turns continues, and loops that never repeat, into ifs.
//
//	loop { A; if %c { break %x }; B; break %y }   =>   A; if %c { %x } else { B; %y }
func cleanControlFlow(r *Rewriter) {
	r.rules |= straightening
	r.pending = true
	r.removeSingleTurns()
	if r.loops > 0 {
		r.removeContinues()
	}
}

// removeContinues makes the rest of a turn the other arm of the if that skips it.
func (r *Rewriter) removeContinues() {
	r.rewriteWhere(func(i int) bool {
		return r.src.Code[i].Op == ir.OpLoop && r.jumps(i, ir.OpContinue) != nil && r.hasRoomToNest(i, ir.OpContinue)
	}, func(i int) {
		r.arrive(r.end(i), r.loop(r.edge(i, i), func(phis []ir.Value) []ir.Value {
			return r.withoutJumps(i, r.arrive(i, phis), ir.OpContinue)
		}))
	})
}

func (r *Rewriter) removeSingleTurns() {
	r.prepare()
	if r.loops == 0 {
		return
	}
	r.rewriteWhere(func(i int) bool {
		return r.src.Code[i].Op == ir.OpLoop && !r.repeats(i) && r.hasRoomToNest(i, ir.OpBreak)
	}, func(i int) {
		end := r.end(i)
		r.arrive(end, r.withoutJumps(i, r.arrive(i, r.edge(i, i)), ir.OpBreak))
	})
}

// repeats reports whether a loop has a way back to its start.
func (a *analysis) repeats(loop int) bool {
	for edge := range a.edgesTo(loop) {
		if edge != loop {
			return true
		}
	}
	return false
}

// jumps returns the places of a loop's Breaks or Continues, in order.
func (a *analysis) jumps(loop int, op ir.Op) (places []int) {
	for j := a.nodes[loop].jump; j != 0; j = a.nodes[j].jump {
		if a.src.Code[j].Op == op {
			places = append(places, int(j))
		}
	}
	slices.Reverse(places)
	return places
}

// hasRoomToNest reports whether a loop's body stays well within the limit on
// nesting if each of these jumps adds a level.
func (r *Rewriter) hasRoomToNest(loop int, op ir.Op) bool {
	depth, deepest := 0, 0
	for i := loop; i < r.end(loop); i++ {
		switch r.src.Code[i].Op {
		case ir.OpIf, ir.OpLoop:
			depth++
			deepest = max(deepest, depth)
		case ir.OpEndIf, ir.OpEndLoop:
			depth--
		}
	}
	return r.nesting+deepest+len(r.jumps(loop, op)) <= diag.MaxNesting/2
}

// jumpRemover rewrites a loop's body without its Breaks, or without its
// Continues. Each part of the body yields a state: whether it jumped, what the
// jump carried, and then what it passes on if it did not.
type jumpRemover struct {
	*Rewriter
	places []int
	target int // the marker whose phis the jumps feed
}

// withoutJumps emits the body of a loop from start, and returns the values that
// the jumps of one kind, and for Continue the body's end, would have carried.
func (r *Rewriter) withoutJumps(loop, start int, op ir.Op) []ir.Value {
	end := r.end(loop)
	j := jumpRemover{r, r.jumps(loop, op), end}
	if op == ir.OpContinue {
		j.target = loop
	}
	state := j.walk(start, end, nil, func() []ir.Value { return j.state(ir.True, r.edge(end, loop), nil) })
	if r.dead {
		return nil
	}
	return state[1:]
}

func (j *jumpRemover) state(jumped ir.Value, carried, passed []ir.Value) []ir.Value {
	s := j.values(1 + len(carried) + len(passed))
	s[0] = jumped
	copy(s[1+copy(s[1:], carried):], passed)
	return s
}

// walk emits the code from i to end and then what rest emits. A path that jumps
// passes on unused instead.
func (j *jumpRemover) walk(i, end int, unused []ir.Value, rest func() []ir.Value) []ir.Value {
	k, _ := slices.BinarySearch(j.places, i)
	at := end
	if k < len(j.places) && j.places[k] < end {
		// Find what holds the next jump in this arm.
		for at = j.places[k]; int(j.nodes[at].parent) >= i; {
			at = int(j.nodes[at].parent)
		}
	}
	j.block(i, at)
	switch {
	case j.dead:
		return nil
	case at == end:
		return rest()
	case j.src.Code[at].Op != ir.OpIf:
		return j.state(ir.True, j.edge(at, j.target), unused)
	}
	j.at(at)
	otherwise, join := j.partner(at), j.end(at)
	if !j.falls(otherwise) || !j.falls(join) {
		// At most one arm goes on, so all that follows can move into it.
		return j.arms(at, unused, func(passed []ir.Value) []ir.Value { return j.walk(j.arrive(join, passed), end, unused, rest) })
	}
	nothingCarried := j.undefinedPhis(j.target)
	state := j.arms(at, j.undefinedPhis(join), func(passed []ir.Value) []ir.Value { return j.state(ir.False, nothingCarried, passed) })
	if j.dead {
		return nil
	}
	carried, passed := state[1:][:len(nothingCarried)], state[1+len(nothingCarried):]
	return j.Branch(state[0],
		func() []ir.Value { return j.state(ir.True, carried, unused) },
		func() []ir.Value { return j.walk(j.arrive(join, passed), end, unused, rest) })
}

// arms emits the if at i; rest follows each arm that falls through.
func (j *jumpRemover) arms(i int, unused []ir.Value, rest func(passed []ir.Value) []ir.Value) []ir.Value {
	arm := func(start int) func() []ir.Value {
		return func() []ir.Value {
			end := j.partner(start)
			return j.walk(start+1, end, unused, func() []ir.Value { return rest(j.edge(end, j.end(i))) })
		}
	}
	return j.Branch(j.arg(i, 0), arm(i), arm(j.partner(i)))
}
