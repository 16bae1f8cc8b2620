package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

var comparisons = [ir.OpCount]struct {
	op             isa.Op
	cond, opposite isa.Cond
}{
	ir.OpFEq: {isa.CmpF, isa.Equal, isa.NotEqual}, ir.OpFNe: {isa.CmpF, isa.NotEqual, isa.Equal},
	ir.OpFLt: {isa.CmpF, isa.Less, isa.Less}, ir.OpFGe: {isa.CmpF, isa.GreaterEqual, isa.GreaterEqual}, // NaN leaves them no opposite
	ir.OpIEq: {isa.CmpS, isa.Equal, isa.NotEqual}, ir.OpINe: {isa.CmpS, isa.NotEqual, isa.Equal},
	ir.OpILt: {isa.CmpS, isa.Less, isa.GreaterEqual}, ir.OpIGe: {isa.CmpS, isa.GreaterEqual, isa.Less},
	ir.OpULt: {isa.CmpU, isa.Less, isa.GreaterEqual}, ir.OpUGe: {isa.CmpU, isa.GreaterEqual, isa.Less},
}

func (s *selector) compare(dst operand, op ir.Op, args []ir.Value, opposite bool) *machine.Instr {
	c := comparisons[op]
	in := s.binary(c.op, dst, args[0].Type(), s.Operand(args[0]), s.Operand(args[1]))
	if in.Attrs[condAttr] = int32(c.cond); opposite {
		in.Attrs[condAttr] = int32(c.opposite)
	}
	return in
}

// withoutNot returns the condition under any negations, and whether their number is odd.
func (s *selector) withoutNot(v ir.Value) (_ ir.Value, inverted bool) {
	for s.opOf(v) == ir.OpNot {
		v, inverted = s.IR.Arg(v, 0), !inverted
	}
	return v, inverted
}

// canRecompute reports whether computing a condition again, straight into a
// predicate, keeps its operands alive little longer than they are anyway.
func (s *selector) canRecompute(v ir.Value) bool {
	op := s.opOf(v)
	if comparisons[op].op == isa.Nop && op != ir.OpAnd && op != ir.OpOr && op != ir.OpXor {
		return false
	}
	return s.notes[v.Index()].block == int32(s.Block()) ||
		!slices.ContainsFunc(s.IR.Args(v.Index()), func(a ir.Value) bool { return s.Operand(a).IsReg() })
}

// test puts a condition in the predicate p. If mayInvert, it can return p negated.
func (s *selector) test(p operand, condition ir.Value, mayInvert bool) operand {
	v, inverted := s.withoutNot(condition)
	op := s.opOf(v)
	c := comparisons[op]
	mustFlip := inverted && !mayInvert
	switch {
	case !s.canRecompute(v), mustFlip && c.cond == c.opposite:
		in := s.binary(isa.CmpS, p, ir.Bool, s.Operand(v), imm(0))
		if in.Attrs[condAttr] = int32(isa.NotEqual); inverted {
			in.Attrs[condAttr] = int32(isa.Equal)
		}
		return p
	case c.op == isa.Nop:
		s.binary(direct[op], p, ir.Bool, s.Operand(s.IR.Arg(v, 0)), s.Operand(s.IR.Arg(v, 1)))
	case mayInvert && s.testsBits(v):
		masked := s.IR.Arg(v, 0)
		s.binary(isa.AndB, p, masked.Type(), s.Operand(s.IR.Arg(masked, 0)), s.Operand(s.IR.Arg(masked, 1)))
		inverted = inverted != (op == ir.OpIEq)
	default:
		s.compare(p, op, s.IR.Args(v.Index()), mustFlip)
	}
	if inverted && mayInvert {
		return p.Negated()
	}
	return p
}

// testsBits reports whether v compares a & b with zero.
func (s *selector) testsBits(v ir.Value) bool {
	op, right := s.opOf(v), s.IR.Arg(v, 1)
	return (op == ir.OpIEq || op == ir.OpINe) && right.IsConst() && right.Bits() == 0 && s.soleOp(s.IR.Arg(v, 0)) == ir.OpAnd
}

// splits reports whether v is an and or an or that is better tested as two predicates.
func (s *selector) splits(v ir.Value) bool {
	op := s.soleOp(v)
	return (op == ir.OpAnd || op == ir.OpOr) && s.canRecompute(v) && slices.ContainsFunc(s.IR.Args(v.Index()), func(a ir.Value) bool {
		return s.soleOp(a) != ir.OpInvalid && (s.canRecompute(a) || s.opOf(a) == ir.OpNot)
	})
}

// Control gives a control instruction its predicates, or the outputs.
func (s *selector) Control(i int, control *machine.Instr, condition ir.Value) {
	if control.Op == machine.OpEnd {
		control.Srcs = s.outputs()
		return
	}
	if (control.Op == machine.OpIf || control.Op == machine.OpLoop) && !s.divergent[i] {
		control.Flags |= machine.Uniform
	}
	p := s.nextPredicate(control)
	if condition == ir.None {
		return
	}
	if s.notes[i].skipped {
		condition = ir.False
	}
	v, inverted := s.withoutNot(condition)
	if !s.splits(v) {
		control.Srcs = []operand{s.test(p0(p), condition, true)}
		return
	}
	control.Srcs = []operand{s.test(p0(p), s.IR.Arg(v, 0), true), s.test(p0((p+2)%4), s.IR.Arg(v, 1), true)}
	if control.Attrs[testAttr] = testEither; (s.opOf(v) == ir.OpAnd) != inverted {
		control.Attrs[testAttr] = testBoth
	}
	if inverted {
		control.Srcs[0], control.Srcs[1] = control.Srcs[0].Negated(), control.Srcs[1].Negated()
	}
}

// nextPredicate returns the predicate for a branch. The branches in an if's two
// arms take those on either side of its own, so that all three comparisons can run together.
func (s *selector) nextPredicate(control *machine.Instr) int {
	top := len(s.predicates) - 1
	p := s.predicates[top]
	switch control.Op {
	case machine.OpIf:
		s.predicates = append(s.predicates, (p+3)%4)
	case machine.OpElse:
		s.predicates[top] = (s.predicates[top-1] + 1) % 4
	case machine.OpEndIf:
		s.predicates = s.predicates[:top]
	case machine.OpBreak, machine.OpContinue:
		s.predicates[top] = (p + 1) % 4
	}
	return p
}

// discard takes the predicates that the next branch leaves, in turn, so that kills can overlap.
func (s *selector) discard(condition ir.Value) {
	s.kills, s.run = s.kills+1, storageRun{}
	s.Emit(opKill, nil, s.test(p0((s.predicates[len(s.predicates)-1]+1+s.kills%3)%4), condition, false))
}
