package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// promotionRounds bounds how often one array's becoming values lets another follow.
const promotionRounds = 8

// finish removes the arrays whose indices have all become constants, and then,
// with the rules off so that they make no more, the dead code.
func finish(r *Rewriter) error {
	r.prepare()
	r.promoteWhatIsLeft()
	r.rules = 0
	r.promoteWhatIsLeft()
	r.analyse()
	dead, passed := false, 0
	for i := range r.src.Code {
		op := r.src.Code[i].Op
		dead = dead || !r.nodes[i].live && op != ir.OpElse && op != ir.OpEndIf && op != ir.OpEndLoop
		if op.Is(ir.Control) {
			// Each value that crosses a join may become a copy.
			if passed += len(r.src.Args(i)); passed > 2*diag.MaxInstructions {
				return errTooLarge(r.src.Code[i].Line)
			}
		}
	}
	if dead {
		r.sweep(nil)
	}
	if f := r.Module.Main(); len(f.Code) > diag.MaxInstructions {
		return errTooLarge(f.Code[diag.MaxInstructions].Line)
	}
	return nil
}

func (r *Rewriter) promoteWhatIsLeft() {
	for round := 0; round < promotionRounds && r.promotable(); round++ {
		r.promote(nil, false)
	}
}
