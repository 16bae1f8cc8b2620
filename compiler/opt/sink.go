package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// sink moves a value into the innermost arm that holds all its readers, so that
// it is computed only if that arm runs. It moves nothing into a loop, nor into
// an arm that a branch could otherwise do without.
//
//	%a = fexp2 %x; if %c { use %a }   =>   if %c { %a = fexp2 %x; use %a }
func sink(r *Rewriter) {
	r.prepare()
	if r.ifs == 0 {
		return
	}
	// An arm is named by the marker that opens it, plus 1; 0 is the whole function.
	const unread = -1
	wanted, first, following := make([]int32, len(r.src.Code)), make([]int32, len(r.src.Code)+1), make([]int32, len(r.src.Code))
	for i := range wanted {
		wanted[i] = unread
	}
	moved, found := make([]bool, len(r.src.Code)), false
	for i := len(r.src.Code) - 1; i >= 0; i-- {
		arm := r.armOf(i)
		if !r.nodes[i].live && !r.src.Code[i].Op.Is(ir.Control) {
			continue
		}
		if wanted[i] != unread && r.movable(i) {
			if to := r.sinkTarget(wanted[i], arm); to != arm {
				arm, moved[i], found = to, true, found || r.cost(i) > 0
				following[i], first[arm] = first[arm], int32(i+1)
			}
		}
		for _, a := range r.src.Args(i) {
			if k := a.Index(); a.IsInstr() && r.takesDerivatives(i) {
				// Shaders count on coordinates from outside an arm being right in the lanes that skip it.
				wanted[k] = r.armOf(k)
			} else if a.IsInstr() && wanted[k] == unread {
				wanted[k] = arm
			} else if a.IsInstr() {
				wanted[k] = r.commonArm(wanted[k], arm)
			}
		}
	}
	if !found {
		return
	}
	r.sweep(func(i int) int {
		arm := r.armOf(i)
		for k := first[arm]; k != 0; k = following[k-1] {
			r.at(int(k - 1))
			r.copy(int(k - 1))
		}
		first[arm] = 0
		r.at(i)
		if moved[i] {
			return i + 1
		}
		return i
	})
}

func (r *Rewriter) takesDerivatives(i int) bool {
	in := &r.src.Code[i]
	return in.Op.Is(ir.Quad) && r.Module.Stage == ir.Fragment && (in.Op != ir.OpTexture || in.TexForm().Kind <= ir.TexBias)
}

// armOf returns the arm that holds instruction i. A closing marker belongs to the arm it closes.
func (a *analysis) armOf(i int) int32 {
	p := a.nodes[i].parent
	if p >= 0 && a.src.Code[p].Op == ir.OpIf && i > a.partner(int(p)) {
		p = a.nodes[p].partner
	}
	return p + 1
}

func (a *analysis) outerArm(arm int32) int32 {
	marker := int(arm - 1)
	if a.src.Code[marker].Op == ir.OpElse {
		marker = int(a.nodes[marker].parent)
	}
	return a.armOf(marker)
}

// commonArm returns the innermost arm that holds both. An inner arm opens after its outer one.
func (a *analysis) commonArm(x, y int32) int32 {
	for x != y {
		x, y = a.outerArm(max(x, y)), min(x, y)
	}
	return x
}

// sinkTarget returns the innermost arm from wanted out to home that may take a value.
func (r *Rewriter) sinkTarget(wanted, home int32) int32 {
	target := wanted
	for arm := wanted; arm != home; arm = r.outerArm(arm) {
		start := r.skipDead(int(arm))
		op := r.src.Code[start].Op
		empty := op.Is(ir.Control) && (!r.nodes[start].live || op.Is(ir.Jump))
		if r.src.Code[arm-1].Op == ir.OpLoop || arm == target && empty {
			target = r.outerArm(arm)
		}
	}
	return target
}
