package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// Divergent tells, for each instruction of an optimised function, whether the
// lanes of a wave that run it together may disagree:
//   - on a value, that they may hold different results;
//   - on an If, Else or EndIf, that they may take different arms;
//   - on a Break or Continue, that only some of the loop's lanes may take it;
//   - on a Loop or EndLoop, that it has such a Break or Continue.
//
// A value that is not divergent may still be computed where only some lanes run.
type Divergent []bool

// Value reports whether lanes may hold different results for v.
func (d Divergent) Value(v ir.Value) bool { return v.IsInstr() && d[v.Index()] }

// Divergence is the uniformity analysis of a module with one function.
func Divergence(m *ir.Module) Divergent {
	r := rewriters.Get().(*Rewriter)
	r.Module, r.analysed = m, false
	r.analyse()
	d := r.divergence()
	r.Module, r.src = nil, nil
	rewriters.Put(r)
	return d
}

// divergence spreads from the values that differ by nature until nothing changes.
// A scan follows one trip round each loop, so values that pass through many
// loop phis in turn could take many; after a few, all loop phis count as divergent.
func (r *Rewriter) divergence() Divergent {
	const patience = 8
	d := make(Divergent, len(r.src.Code))
	for scans := 0; r.spreadDivergence(d, scans >= patience) && r.loops > 0; {
		scans++
	}
	return d
}

func (r *Rewriter) spreadDivergence(d Divergent, giveUp bool) (changed bool) {
	for i := range r.src.Code {
		if !d[i] && (r.diverges(d, i) || giveUp && r.src.Code[i].Op == ir.OpPhi && r.src.Code[r.partner(i)].Op == ir.OpLoop) {
			d[i], changed = true, true
		}
	}
	return changed
}

func (r *Rewriter) diverges(d Divergent, i int) bool {
	in, n := &r.src.Code[i], &r.nodes[i]
	switch in.Op {
	case ir.OpInput, ir.OpAtomic, ir.OpGet:
		return true
	case ir.OpSystem:
		return ir.SystemValue(in.Imm) != ir.WorkgroupID
	case ir.OpLoad:
		if !r.Module.Buffers[in.Imm].ReadOnly {
			return true
		}
	case ir.OpElse, ir.OpEndIf, ir.OpEndLoop:
		return d[n.parent]
	case ir.OpLoop:
		return r.jumpsApart(d, i, ir.OpBreak) || r.jumpsApart(d, i, ir.OpContinue)
	case ir.OpBreak, ir.OpContinue:
		for p := n.parent; p != n.partner; p = r.nodes[p].parent {
			if d[p] {
				return true
			}
		}
		// Lanes that took a Continue miss the jumps after it.
		return n.jump != 0 && r.followsDivergentContinue(d, int(n.jump))
	case ir.OpPhi:
		return r.phiDiverges(d, i)
	}
	for _, a := range r.src.Args(i) {
		if d.Value(a) {
			return true
		}
	}
	return false
}

// followsDivergentContinue looks at a jump and those before it. Divergence
// passes on from a Continue to every later jump, so a uniform one ends the search.
func (r *Rewriter) followsDivergentContinue(d Divergent, jump int) bool {
	for ; jump != 0 && d[jump]; jump = int(r.nodes[jump].jump) {
		if r.src.Code[jump].Op == ir.OpContinue {
			return true
		}
	}
	return false
}

func (r *Rewriter) jumpsApart(d Divergent, loop int, op ir.Op) bool {
	for j := r.nodes[loop].jump; j != 0; j = r.nodes[j].jump {
		if d[j] && r.src.Code[j].Op == op {
			return true
		}
	}
	return false
}

func (r *Rewriter) phiDiverges(d Divergent, i int) bool {
	marker := r.partner(i)
	op := r.src.Code[marker].Op
	edges, apart, differ, first := 0, false, false, ir.None
	for edge := range r.edgesTo(marker) {
		v := r.src.Args(edge)[i-marker-1]
		if d.Value(v) {
			return true
		}
		if edge == marker && op == ir.OpLoop {
			continue
		}
		if edges++; edges == 1 {
			first = v
		}
		differ = differ || v != first
		apart = apart || d[edge] && r.src.Code[edge].Op != ir.OpEndLoop
	}
	// Lanes may leave a loop in different turns, even by the same Break.
	return apart && (differ || op == ir.OpEndLoop)
}
