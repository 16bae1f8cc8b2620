package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// A bool normally has no register: each use computes it into the flags, unless
// flag A or B still holds it. One that would be costly to compute again is also
// kept in a register, as 0 or 1.
//
//	%c = flt %a, %b; %d = and %c, %e    =>    fcmp.pushn %a, %b; mov.andnz %e
type conditions struct {
	// held is what flags A and B say.
	held [2]heldFlag
	// pushes counts flag writes, which tells whether an arm has changed them.
	pushes int
	bools  []boolUse
}

// term is a condition: a bool of the IR, or else that a register is zero.
type term struct {
	value   ir.Value
	zero    machine.Operand
	negated bool
}

func (t term) not() term { t.negated = !t.negated; return t }

// heldFlag says that a flag is the conjunction of some terms, or its opposite.
type heldFlag struct {
	terms    [maxTerms]term
	count    int
	inverted bool
}

// maxTerms is the most terms in one test.
const maxTerms = 6

type boolUse struct {
	last int32
	// tests counts the uses that do not directly follow another.
	tests, size int32
}

// A bool gets a register if it is used further away than this, or has more comparisons.
const (
	farUse   = 40
	maxChain = 8
)

func (s *selector) surveyBools() {
	s.bools = make([]boolUse, len(s.IR.Code))
	previous := ir.None
	for i := range s.IR.Code {
		for _, arg := range s.IR.Args(i) {
			if arg.Type() != ir.Bool || !arg.IsInstr() {
				continue
			}
			use := &s.bools[arg.Index()]
			use.last = max(use.last, int32(i))
			if s.IR.Code[i].Op == ir.OpIf && s.IsDivergent(i) {
				use.last = max(use.last, int32(s.Partner(s.Partner(i))))
			}
			if arg != previous || use.tests == 0 {
				use.tests++
			}
			previous = arg
		}
	}
}

// condition selects an operation that gives a bool.
func (s *selector) condition(i int) {
	if s.bools == nil {
		s.surveyBools()
	}
	op, args, use := s.IR.Code[i].Op, s.IR.Args(i), &s.bools[i]
	use.size = 1
	switch op {
	case ir.OpCopy, ir.OpNot:
		use.size = s.chainSize(args[0]) + 1
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		if op == ir.OpXor || s.Operand(args[0]).Kind != machine.None && s.Operand(args[1]).Kind != machine.None && use.tests > 1 {
			s.Define(i, s.op(direct[op], s.value(args[0]), s.value(args[1])))
			return
		}
		use.size = s.chainSize(args[0]) + s.chainSize(args[1])
	}
	if use.size > maxChain || use.size > 2 && use.tests > 2 || int(use.last)-i > farUse && s.registersBehind(s.IR.Value(i)) > 1 {
		s.Define(i, s.value(s.IR.Value(i)))
	}
}

// registersBehind returns how many values must stay alive for a bool to be computed again.
func (s *selector) registersBehind(v ir.Value) (count int) {
	switch o := s.Operand(v); {
	case isConstant(o):
	case o.Kind != machine.None || v.Type() != ir.Bool:
		count = 1
	default:
		for _, arg := range s.IR.Args(v.Index()) {
			count += s.registersBehind(arg)
		}
	}
	return count
}

func (s *selector) chainSize(v ir.Value) int32 {
	if s.Operand(v).Kind != machine.None {
		return 1
	}
	return max(s.bools[v.Index()].size, 1)
}

// storeCondition writes a bool as 0 or 1.
func (s *selector) storeCondition(dst machine.Operand, v ir.Value) {
	s.storeTerms(dst, 0, 1, term{value: v})
}

func (s *selector) storeTerms(dst machine.Operand, otherwise, then uint32, terms ...term) {
	cond := s.test(terms...)
	s.move(dst, machine.Imm(otherwise))
	s.writeIf(cond, dst, isa.Mov, machine.Imm(then))
}

// bare looks through negations and copies.
func (s *selector) bare(t term) term {
	for op := s.IR.Op(t.value); (op == ir.OpNot || op == ir.OpCopy) && s.Operand(t.value).Kind == machine.None; op = s.IR.Op(t.value) {
		t.value, t.negated = s.IR.Arg(t.value, 0), t.negated != (op == ir.OpNot)
	}
	return t
}

// parts returns the two terms of an and, or with disjunction those of an or, that has no register.
func (s *selector) parts(t term) (a, b term, disjunction, ok bool) {
	op := s.IR.Op(t.value)
	if op != ir.OpAnd && op != ir.OpOr || s.Operand(t.value).Kind != machine.None {
		return a, b, false, false
	}
	a = s.bare(term{value: s.IR.Arg(t.value, 0), negated: t.negated})
	b = s.bare(term{value: s.IR.Arg(t.value, 1), negated: t.negated})
	return a, b, (op == ir.OpOr) != t.negated, true
}

// test brings the conjunction of some terms into a flag, and returns the condition that reads it.
func (s *selector) test(terms ...term) isa.Cond {
	if len(terms) == 0 {
		return isa.Always
	}
	if cond := s.heldCondition(terms); cond == isa.IfB || cond == isa.IfNotB {
		return cond
	}
	if s.testInA(terms...) {
		return isa.IfNotA
	}
	return isa.IfA
}

// key returns terms in the form that held has. A lone term counts without its negation.
func (s *selector) key(terms []term) heldFlag {
	key := heldFlag{count: len(terms)}
	for k, t := range terms {
		key.terms[k] = s.bare(t)
	}
	if len(terms) == 1 {
		key.inverted, key.terms[0].negated = key.terms[0].negated, false
	}
	return key
}

func (s *selector) heldCondition(terms []term) isa.Cond {
	key := s.key(terms)
	for flag := range s.held {
		if held := &s.held[flag]; held.count == key.count && held.terms == key.terms {
			if held.inverted != key.inverted {
				return isa.IfNotA + isa.Cond(flag)
			}
			return isa.IfA + isa.Cond(flag)
		}
	}
	return isa.Always
}

// testInA is test for flag A alone. It reports whether the flag is the opposite of the conjunction.
func (s *selector) testInA(terms ...term) (inverted bool) {
	if cond := s.heldCondition(terms); cond == isa.IfA || cond == isa.IfNotA {
		return cond == isa.IfNotA
	}
	key := s.key(terms)
	inverted = s.conjoin(terms)
	key.inverted = key.inverted != inverted
	s.held[0] = key
	return inverted
}

// conjoin pushes one term and folds the rest in by updates. Only the first can
// be a disjunction; any other goes through a register.
func (s *selector) conjoin(terms []term) (inverted bool) {
	var buffer, pendingBuffer [2 * maxChain]term
	simple, pending := buffer[:0], append(pendingBuffer[:0], terms...)
	var first *term
	for len(pending) > 0 {
		t := s.bare(pending[0])
		pending = pending[1:]
		switch a, b, disjunction, compound := s.parts(t); {
		case !compound:
			simple = append(simple, t)
		case !disjunction:
			pending = append(pending, a, b)
		case first == nil:
			first = &t
		default:
			simple = append(simple, term{zero: s.value(t.value), negated: !t.negated})
		}
	}
	// Operands come first: fetching one may change the flags.
	var testBuffer [2 * maxChain]flagTest
	tests := testBuffer[:0]
	for _, t := range simple {
		tests = append(tests, s.comparison(t))
	}
	inA := func(t term) bool { cond := s.heldCondition([]term{t}); return cond == isa.IfA || cond == isa.IfNotA }
	if at := slices.IndexFunc(simple, inA); first != nil {
		a, b, _, _ := s.parts(*first)
		inverted = !s.conjoin([]term{a.not(), b.not()})
	} else if at >= 0 {
		inverted, tests = s.testInA(simple[at]), slices.Delete(tests, at, at+1)
	} else {
		s.setFlags(&tests[0], tests[0].push)
		inverted, tests = tests[0].negated, tests[1:]
	}
	for k := range tests {
		update := 4 * tests[k].push
		if inverted {
			update += isa.NorNZ - isa.AndZ
		}
		if tests[k].negated {
			update++
		}
		s.setFlags(&tests[k], update)
		inverted = false
	}
	return inverted
}

// flagTest is an operation whose flag is a term, or its opposite.
type flagTest struct {
	op      isa.Op
	srcs    [2]machine.Operand
	push    isa.FlagWrite
	negated bool
	line    int32
}

func (s *selector) setFlags(t *flagTest, write isa.FlagWrite) {
	srcs, dst := t.srcs[:t.op.Info().Sources], flags
	if write.IsPush() {
		s.held[1] = s.held[0]
	} else {
		dst = flags.With(machine.Keep)
	}
	s.held[0] = heldFlag{}
	s.pushes++
	s.legalise(t.op, srcs)
	in := s.Emit(alu(t.op), []machine.Operand{none, dst}, srcs...)
	in.Attrs[attrFlags], in.Line = int32(write), t.line
}

// alsoHolds notes that flag A, if it says that all the terms hold, says so of one term that stands for them.
func (s *selector) alsoHolds(summary term, terms []term) {
	if cond := s.heldCondition(terms); (cond == isa.IfA || cond == isa.IfNotA) && !s.innermostLoop().masked {
		s.held[0] = heldFlag{terms: [maxTerms]term{summary}, count: 1, inverted: cond == isa.IfNotA}
	}
}

// forget drops what the flags say about a register that is about to change.
func (s *selector) forget(reg machine.Operand) {
	for flag := range s.held {
		if held := &s.held[flag]; slices.ContainsFunc(held.terms[:held.count], func(t term) bool { return t.zero == reg }) {
			*held = heldFlag{}
		}
	}
}

var comparisons = [ir.OpCount]struct {
	op               isa.Op
	push             isa.FlagWrite
	swapped, negated bool
}{
	ir.OpFEq: {isa.FCmp, isa.PushZ, false, false},
	ir.OpFNe: {isa.FCmp, isa.PushZ, false, true},
	ir.OpFLt: {isa.FCmp, isa.PushN, false, false},
	ir.OpFGe: {isa.FCmp, isa.PushC, true, false},
	ir.OpIEq: {isa.Sub, isa.PushZ, false, false},
	ir.OpINe: {isa.Sub, isa.PushZ, false, true},
	ir.OpILt: {isa.Min, isa.PushC, true, false},
	ir.OpIGe: {isa.Min, isa.PushC, true, true},
	ir.OpULt: {isa.Sub, isa.PushC, false, false},
	ir.OpUGe: {isa.Sub, isa.PushC, false, true},
}

func (s *selector) comparison(t term) flagTest {
	test := flagTest{op: isa.Mov, srcs: [2]machine.Operand{t.zero}, push: isa.PushZ, negated: t.negated, line: s.Line}
	switch op := s.IR.Op(t.value); {
	case t.value == ir.None:
		return test
	case s.Operand(t.value).Kind != machine.None:
		test.srcs[0], test.negated = s.Operand(t.value), !t.negated
		return test
	case op == ir.OpSystem:
		test.op = isa.Revf
		return test
	}
	c := comparisons[s.IR.Op(t.value)]
	a, b := s.IR.Arg(t.value, 0), s.IR.Arg(t.value, 1)
	test = flagTest{c.op, [2]machine.Operand{s.value(a), s.value(b)}, c.push, t.negated != c.negated, s.IR.Code[t.value.Index()].Line}
	// A move tests for zero or for the sign on either unit, and needs no immediate.
	withZero := test.srcs[1] == machine.Imm(0)
	switch def := s.soleProducer(a); {
	case withZero && c.op == isa.FCmp && c.push != isa.PushC:
		test.op = isa.FMov
	case withZero && c.op == isa.Min:
		test.op, test.push = isa.Mov, isa.PushN
	case withZero && c.push == isa.PushZ && def != nil && (isaOp(def) == isa.And || isaOp(def) == isa.Xor):
		test.op, test.srcs = isaOp(def), [2]machine.Operand(def.Srcs)
	case withZero && c.push == isa.PushZ:
		test.op = isa.Mov
	case c.swapped:
		test.srcs[0], test.srcs[1] = test.srcs[1], test.srcs[0]
	}
	return test
}
