package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// hoist computes before a loop what is the same in every turn, as long as few
// values must then stay alive across it. It leaves the arms of ifs alone, as
// they may seldom run.
//
//	loop { %k = frcp %u; .. }   =>   %k = frcp %u; loop { .. }
func hoist(r *Rewriter) {
	r.prepare()
	if r.loops == 0 {
		return
	}
	h := hoister{Rewriter: r, before: make([]int32, len(r.src.Code)), readers: make([]int32, len(r.src.Code))}
	found := false
	for i := range r.src.Code {
		if r.src.Code[i].Op == ir.OpLoop && r.nodes[i].live && r.repeats(i) {
			found = h.choose(i) || found
		}
	}
	if found {
		r.sweep(h.visit)
	}
}

type hoister struct {
	*Rewriter
	before  []int32 // the loop that an instruction moves out of, plus 1
	readers []int32 // of a moved value, those that have not moved
}

func (h *hoister) choose(loop int) (found bool) {
	alive := 0
	for i := loop + 1; i < h.end(loop); i++ {
		op := h.src.Code[i].Op
		if op == ir.OpIf {
			i = h.end(i)
		}
		if h.before[i] != 0 || !h.movable(i) || h.cost(i) == 0 || !h.invariant(i, loop, 0) {
			continue
		}
		if freed := h.release(i, loop, 1, 0); alive+1-freed > h.o.HoistValues {
			h.release(i, loop, -1, 0)
		} else {
			alive += 1 - freed
			h.before[i], h.readers[i], found = int32(loop+1), h.nodes[i].uses, true
		}
	}
	return found
}

// movable reports whether instruction i gives the same result wherever it runs.
func (a *analysis) movable(i int) bool {
	op := a.src.Code[i].Op
	return a.nodes[i].live && op.Is(ir.Pure) && !op.Is(ir.Quad) && op != ir.OpResult
}

// freeDepth is how many operations without a cost, such as -|u|, go with one that moves.
const freeDepth = 3

// stays reports whether v is computed inside the loop.
func (h *hoister) stays(v ir.Value, loop int) bool {
	return v.IsInstr() && v.Index() > loop && (h.before[v.Index()] == 0 || int(h.before[v.Index()]) > loop+1)
}

func (h *hoister) invariant(i, loop, depth int) bool {
	if h.src.Code[i].Op == ir.OpUniform && len(h.src.Args(i)) > 0 {
		return false // its index may be valid only if the loop runs
	}
	for _, a := range h.src.Args(i) {
		if k := a.Index(); h.stays(a, loop) && (depth == freeDepth || !h.movable(k) || h.cost(k) > 0 || !h.invariant(k, loop, depth+1)) {
			return false
		}
	}
	return true
}

// release counts instruction i off the readers of its moved operands, and
// returns how many of them the loop then no longer reads.
func (h *hoister) release(i, loop int, step int32, depth int) (freed int) {
	for _, a := range h.src.Args(i) {
		k := a.Index()
		switch {
		case h.stays(a, loop) && h.nodes[k].uses == 1 && depth < freeDepth:
			freed += h.release(k, loop, step, depth+1)
		case a.IsInstr() && int(h.before[k]) == loop+1:
			if h.readers[k] -= step; h.readers[k] == 0 {
				freed++
			}
		}
	}
	return freed
}

func (h *hoister) visit(i int) int {
	if h.before[i] != 0 {
		return i + 1
	}
	if h.src.Code[i].Op == ir.OpLoop {
		for k := i + 1; k < h.end(i); k++ {
			if int(h.before[k]) == i+1 {
				h.move(k, i)
			}
		}
		h.at(i)
	}
	return i
}

func (h *hoister) move(i, loop int) {
	for _, a := range h.src.Args(i) {
		if h.stays(a, loop) {
			h.move(a.Index(), loop)
		}
	}
	h.at(i)
	h.copy(i)
}
