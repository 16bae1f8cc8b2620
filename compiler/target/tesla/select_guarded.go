package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// A sum with something that is either a value or 0 is an add under a predicate:
//
//	%t = select %c, %a, 0.0          %s = fadd %x, %a
//	%r = fadd %x, %t           =>    %r = select %c, %s, %x
//
// So is a multiply-add with a factor that is 1 or 0, as step makes.

// guard is such an instruction, taken apart.
type guard struct {
	choice       ir.Value // the select
	base, addend ir.Value
	inverted     bool
}

// guardOf matches the instruction at i.
func (s *selector) guardOf(i int) (g guard, ok bool) {
	in := &s.IR.Code[i]
	if in.Op != ir.OpIAdd && (in.Op != ir.OpFAdd && in.Op != ir.OpFMad || in.Flags&ir.Precise != 0) {
		return g, false
	}
	args := s.IR.Args(i)
	isNothing := func(v ir.Value) bool {
		return v.IsConst() && (v.Bits() == 0 || v.Type() == ir.F32 && v.Bits() == arith.SignBit)
	}
	for k, choice := range args[:2] {
		if s.IR.Op(choice) != ir.OpSelect {
			continue
		}
		g = guard{choice, args[1-k], s.IR.Arg(choice, 1), false}
		other := s.IR.Arg(choice, 2)
		if isNothing(g.addend) {
			g.addend, other, g.inverted = other, g.addend, true
		}
		if in.Op == ir.OpFMad && g.addend == ir.Float(1) {
			g.base, g.addend = args[2], args[1-k]
		} else if in.Op == ir.OpFMad {
			continue
		}
		if isNothing(other) && g.base.IsInstr() {
			return g, true
		}
	}
	return g, false
}

// guardedSum selects the instruction at i as a predicated add, if all readers of its select can be.
func (s *selector) guardedSum(i int) (machine.Operand, bool) {
	g, ok := s.guardOf(i)
	if !ok {
		return zero, false
	}
	if s.guardedUses == nil {
		s.guardedUses = make([]int32, len(s.IR.Code))
		for j := range s.IR.Code {
			if g, ok := s.guardOf(j); ok {
				s.guardedUses[g.choice.Index()]++
			}
			// An add in place cannot write a vertex output itself.
			if s.IR.Code[j].Op == ir.OpOutput && s.Module.Stage == ir.Vertex && s.IR.Args(j)[0].IsInstr() {
				if g, ok := s.guardOf(s.IR.Args(j)[0].Index()); ok {
					s.guardedUses[g.choice.Index()]--
				}
			}
		}
	}
	if s.guardedUses[g.choice.Index()] != s.Uses[g.choice.Index()] {
		return zero, false
	}
	add, base := opFAdd, s.register(g.base)
	if s.IR.Code[i].Op == ir.OpIAdd {
		add = opIAdd
	}
	sum, c := s.compute(add, base, s.register(g.addend)), s.test(s.IR.Arg(g.choice, 0))
	if g.inverted {
		c = c.not()
	}
	return s.selectOn(c, sum, base), true
}
