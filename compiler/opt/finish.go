package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// finish removes the arrays whose indices have all become constants, and then,
// with the rules off so that they make no more, the dead code.
func finish(r *Rewriter) error {
	for r.prepare(); r.promotable(); {
		r.promote(nil, false)
	}
	r.rules = 0
	for r.dropDead(); r.promotable(); r.dropDead() {
		r.promote(nil, false)
	}
	if f := r.Module.Main(); len(f.Code) > diag.MaxInstructions {
		return errTooLarge(f.Code[diag.MaxInstructions].Line)
	}
	return nil
}

func (r *Rewriter) dropDead() {
	r.analyse()
	for i := range r.src.Code {
		if op := r.src.Code[i].Op; !r.nodes[i].live && op != ir.OpElse && op != ir.OpEndIf && op != ir.OpEndLoop {
			r.sweep(nil)
			return
		}
	}
}
