package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// guardDiscards makes loops end for discarded lanes, which chips keep running
// for the sake of derivatives. It guards each loop that holds a discard, and
// each that follows one, unless all lanes leave it together.
//
//	loop { ..; discard %c; .. }   =>   loop { if gone { break }; ..; discard %c; gone |= %c; .. }
func guardDiscards(r *Rewriter) {
	r.prepare()
	guarded, last := r.loopsToGuard()
	if guarded == nil {
		return
	}
	gone := addLocal(r.Module, "discarded", ir.Bool)
	started := false
	r.sweep(func(i int) int {
		if !started {
			started = true
			r.Emit(ir.OpSet, ir.Void, gone, 0, ir.False)
		}
		switch op := r.src.Code[i].Op; {
		case op == ir.OpDiscard && i < last:
			r.Emit(ir.OpSet, ir.Void, gone, 0, r.Op(ir.OpOr, r.Emit(ir.OpGet, ir.Bool, gone, 0), r.arg(i, 0)))
		case guarded[i]:
			end := r.end(i)
			return r.arrive(end, r.loop(r.edge(i, i), func(phis []ir.Value) []ir.Value {
				body := r.arrive(i, phis)
				r.Branch(r.Emit(ir.OpGet, ir.Bool, gone, 0), func() []ir.Value {
					r.jump(ir.OpBreak, r.undefinedPhis(end))
					return nil
				}, nothing)
				r.block(body, end)
				return r.edge(end, i)
			}))
		}
		return i
	})
	r.promote(nil, false)
}

// undefinedPhis returns an undefined value for each live phi after marker.
func (r *Rewriter) undefinedPhis(marker int) []ir.Value {
	values := r.values(r.src.PhiCount(marker))
	for k := range values {
		if r.nodes[marker+1+k].live {
			values[k] = ir.Undef(r.src.Code[marker+1+k].Type)
		}
	}
	return values
}

// loopsToGuard returns the loops that need a guard, or nil, and where the last of them ends.
func (r *Rewriter) loopsToGuard() (guarded []bool, last int) {
	if r.loops == 0 {
		return nil, 0
	}
	guard := func(loop int) {
		if guarded == nil {
			guarded = make([]bool, len(r.src.Code))
		}
		guarded[loop], last = true, max(last, r.end(loop))
	}
	var divergent Divergent
	discarded := false
	for i := range r.src.Code {
		switch op := r.src.Code[i].Op; {
		case op == ir.OpDiscard:
			discarded = true
			for p := r.nodes[i].parent; p >= 0; p = r.nodes[p].parent {
				if r.src.Code[p].Op == ir.OpLoop {
					guard(int(p))
				}
			}
		case op == ir.OpLoop && r.nodes[i].live && (discarded || guarded != nil):
			if divergent == nil {
				divergent = r.divergence()
			}
			if !r.hasUniformExit(divergent, i) {
				guard(i)
			}
		}
	}
	return guarded, last
}

// hasUniformExit reports whether a loop has a Break, outside any inner if but
// its own, that all its lanes take together.
func (r *Rewriter) hasUniformExit(d Divergent, loop int) bool {
	for j := r.nodes[loop].jump; j != 0; j = r.nodes[j].jump {
		parent := r.nodes[j].parent
		if r.src.Code[j].Op == ir.OpBreak && !d[j] && (int(parent) == loop || int(r.nodes[parent].parent) == loop) {
			return true
		}
	}
	return false
}
