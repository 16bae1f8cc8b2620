package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// The QPU has no execution mask: every instruction runs in all lanes, and all
// lanes branch together. So divergent control flow becomes straight code here,
// and the machine IR's branches are all uniform.
//
// Both arms of a divergent if compute in every lane. Only the second value of
// each phi, and what touches memory, is conditional; a branch may skip a long
// arm that no lane needs. A loop that lanes leave apart has a register that says
// which have stopped, and turns while any has not.
//
//	if %c { %a } else { %b } -> %x    =>    %x = %a; test %c; %x = mov.ifna %b
type structure struct {
	open []construct
	// scopes holds the first block of the shader, and of each open arm and loop body of the machine IR.
	scopes []int
	// jumped says that the wave has branched away, so no code can follow in this arm.
	jumped bool
	noLoop construct
}

// construct is an open if or loop.
type construct struct {
	at     int
	isLoop bool
	masked bool

	// An if's open arm ends at the marker edge, and runs where own holds. mask, if
	// set, is zero where own and the conditions of the outer ifs all hold.
	edge  int
	own   term
	mask  machine.Operand
	joins []join
	// branches says that the arm lies behind a branch, with the flags as they were then.
	branches bool
	pushes   int
	held     [2]heldFlag

	// results are the registers of the phis after a loop, and heads those of its own.
	results, heads []machine.Operand
	// stopped is 0 in the lanes that run a masked loop, else why they wait.
	stopped   machine.Operand
	continues bool
	// leaks says that the wave runs on past the first arm of an if, or past a loop's break.
	leaks bool
}

// The reasons why a lane waits.
const (
	broke     = 1
	continued = 2
)

// Control is never called, as the selector implements isel.MaskingRules.
func (s *selector) Control(int, *machine.Instr, ir.Value) {}

func (s *selector) Structure(i int) int {
	switch s.IR.Code[i].Op {
	case ir.OpIf:
		return s.beginIf(i)
	case ir.OpElse:
		s.turnToElse(i)
	case ir.OpEndIf:
		return s.endIf(i)
	case ir.OpLoop:
		return s.beginLoop(i)
	case ir.OpEndLoop:
		return s.endLoop(i)
	case ir.OpReturn:
		s.leave()
		s.branch(machine.OpEnd, isa.VoteAlways)
	default:
		s.jump(i)
	}
	return i
}

func (s *selector) branch(op machine.Op, vote isa.Vote) {
	control := s.Func.NewInstr(op, s.Line, nil)
	if vote != isa.VoteAlways {
		control.Srcs, control.Attrs[attrVote] = []machine.Operand{flags}, int32(vote)
	}
	switch {
	case op == machine.OpIf || op == machine.OpLoop:
		control.Flags = machine.Uniform
	case vote != isa.VoteAlways:
		control.Flags = machine.Conditional
	case op == machine.OpBreak || op == machine.OpContinue:
		s.jumped = true
	}
	s.EndBlock(control)
	if op == machine.OpElse || op == machine.OpEndIf || op == machine.OpEndLoop {
		s.scopes = s.scopes[:len(s.scopes)-1]
	}
	if op == machine.OpIf || op == machine.OpElse || op == machine.OpLoop {
		s.scopes = append(s.scopes, s.Block())
	}
}

// anywhere returns the vote that some lane meets all the terms.
func (s *selector) anywhere(terms ...term) isa.Vote {
	if s.testInA(terms...) {
		return isa.VoteAnyNA
	}
	return isa.VoteAnyA
}

func opposite(v isa.Vote) isa.Vote { return v ^ 1 }

// running appends the terms that hold in just the lanes that run the current instruction.
func (s *selector) running(terms []term) []term {
	covered := false
	for k := len(s.open) - 1; k >= 0; k-- {
		switch c := &s.open[k]; {
		case c.isLoop && c.masked:
			return append(terms, term{zero: c.stopped})
		case !c.masked || covered:
		case c.mask.Kind != machine.None:
			terms, covered = append(terms, term{zero: c.mask}), true
		default:
			terms = append(terms, c.own)
		}
	}
	return terms
}

func (s *selector) testRunning(terms ...term) isa.Cond {
	var buffer [maxTerms]term
	return s.test(s.running(append(buffer[:0], terms...))...)
}

func (s *selector) newRegs(n int) []machine.Operand {
	regs := make([]machine.Operand, n)
	for k := range regs {
		regs[k] = s.newReg()
	}
	return regs
}

// arrive defines the phis after the marker at i, and returns the last.
func (s *selector) arrive(i int, carriers ...machine.Operand) int {
	for k, carrier := range carriers {
		s.Line = s.IR.Code[i+1+k].Line
		s.Define(i+1+k, s.Compute(machine.OpCopy, classFile, carrier))
	}
	return i + len(carriers)
}

func (s *selector) moveAll(dsts []machine.Operand, values []ir.Value) {
	for k, v := range values {
		s.Move(dsts[k], v)
	}
}

// pass gives values to the phis after a marker, in the lanes where the terms hold.
// A phi that all lanes agree on is written in all, so that any lane may vote on it.
func (s *selector) pass(marker int, carriers []machine.Operand, values []ir.Value, terms []term) {
	var dsts []machine.Operand
	var masked []ir.Value
	for k, v := range values {
		switch {
		case v.IsUndef() && len(terms) > 0:
		case len(terms) == 0 || !s.IsDivergent(marker+1+k):
			s.Move(carriers[k], v)
		default:
			dsts, masked = append(dsts, carriers[k]), append(masked, v)
		}
	}
	s.moveIf(dsts, masked, terms...)
}

// innermostLoop returns an empty construct outside loops.
func (s *selector) innermostLoop() *construct {
	for k := len(s.open) - 1; k >= 0; k-- {
		if s.open[k].isLoop {
			return &s.open[k]
		}
	}
	return &s.noLoop
}

func (s *selector) beginLoop(i int) int {
	var buffer [maxTerms]term
	end, outer := s.Partner(i), s.running(buffer[:0])
	// A loop that no lane may be running, as after a discard, must ask the lanes in order to end.
	c := construct{at: i, isLoop: true, masked: s.IsDivergent(i) || len(outer) > 0 || s.firstDiscard < end}
	c.heads, c.results = s.newRegs(s.IR.PhiCount(i)), s.newRegs(s.IR.PhiCount(end))
	s.moveAll(c.heads, s.IR.Args(i))
	if c.masked {
		s.planMaskedLoop(&c, end)
		if c.stopped = s.newReg(); len(outer) > 0 {
			s.storeTerms(c.stopped, broke, 0, outer...)
		} else {
			s.move(c.stopped, machine.Imm(0))
		}
	}
	s.open = append(s.open, c)
	s.branch(machine.OpLoop, isa.VoteAlways)
	s.held = [2]heldFlag{}
	s.pushes++
	return s.arrive(i, c.heads...)
}

// planMaskedLoop lets a result share the register of the loop's own phi that a
// break passes to it: a lane that stops then keeps its value without a move.
func (s *selector) planMaskedLoop(c *construct, end int) {
	for j := c.at + 1; j < end; j++ {
		switch s.IR.Code[j].Op {
		case ir.OpLoop:
			j = s.Partner(j)
		case ir.OpContinue:
			c.continues = c.continues || s.IsDivergent(j)
		case ir.OpBreak:
			for k, v := range s.IR.Args(j) {
				if head := v.Index() - c.at - 1; v.IsInstr() && head >= 0 && head < len(c.heads) && s.IsDivergent(v.Index()) &&
					s.IsDivergent(end+1+k) && !slices.Contains(c.results, c.heads[head]) {
					c.results[k] = c.heads[head]
				}
			}
		}
	}
	for _, result := range c.results {
		if !slices.Contains(c.heads, result) {
			s.undefine(result)
		}
	}
}

// jumpIf makes the jump at i which all the running lanes of its loop take together.
func (s *selector) jumpIf(i int, terms ...term) {
	loop, op, vote := s.innermostLoop(), machine.OpContinue, isa.VoteAlways
	carriers := loop.heads
	if s.IR.Code[i].Op == ir.OpBreak {
		op, carriers = machine.OpBreak, loop.results
	}
	if loop.masked {
		var buffer [maxTerms]term
		s.passResults(loop, s.IR.Args(i), s.running(append(buffer[:0], terms...)))
	} else {
		s.moveAll(carriers, s.IR.Args(i))
	}
	if len(terms) > 0 {
		vote = s.anywhere(terms...)
	}
	s.branch(op, vote)
}

func (s *selector) jump(i int) {
	loop := s.innermostLoop()
	if !loop.masked || s.IR.Code[i].Op == ir.OpBreak && !s.IsDivergent(i) {
		s.jumpIf(i)
		return
	}
	var buffer [maxTerms]term
	terms, isBreak := s.running(buffer[:0]), s.IR.Code[i].Op == ir.OpBreak
	before := s.Last()
	if isBreak {
		s.passResults(loop, s.IR.Args(i), terms)
	} else {
		s.passHeads(loop, s.IR.Args(i), terms)
	}
	switch {
	case !s.IsDivergent(i):
		s.breakIfAllStopped(loop)
		s.branch(machine.OpContinue, isa.VoteAlways)
		return
	case !loop.continues && s.Last() == before && len(terms) > 1:
		terms = terms[:len(terms)-1] // stopping a lane twice does no harm
	}
	reason := uint32(continued)
	if isBreak {
		reason, loop.leaks = broke, true
	}
	s.writeIf(s.test(terms...), loop.stopped, isa.Mov, machine.Imm(reason))
	s.forget(loop.stopped)
}

func (s *selector) passResults(loop *construct, values []ir.Value, terms []term) {
	values = slices.Clone(values)
	for k, result := range loop.results {
		if head := slices.Index(loop.heads, result); head >= 0 && values[k] == s.IR.Value(loop.at+1+head) {
			values[k] = ir.Undef(values[k].Type())
		}
	}
	s.pass(s.Partner(loop.at), loop.results, values, terms)
}

func (s *selector) passHeads(loop *construct, values []ir.Value, terms []term) {
	values = slices.Clone(values)
	for k, v := range values {
		if v == s.IR.Value(loop.at+1+k) {
			values[k] = ir.Undef(v.Type())
		} else if !loop.continues && !v.IsUndef() && !slices.Contains(loop.results, loop.heads[k]) {
			s.Move(loop.heads[k], v) // the lanes that have stopped will never read it
			values[k] = ir.Undef(v.Type())
		}
	}
	s.pass(loop.at, loop.heads, values, terms)
}

func (s *selector) breakIfAllStopped(loop *construct) {
	s.branch(machine.OpBreak, opposite(s.anywhere(term{zero: loop.stopped})))
}

func (s *selector) endLoop(i int) int {
	c := s.open[len(s.open)-1]
	switch {
	case s.jumped:
	case !c.masked:
		s.moveAll(c.heads, s.IR.Args(i))
	default:
		s.passHeads(&c, s.IR.Args(i), []term{{zero: c.stopped}})
		if c.continues {
			s.write(c.stopped, isa.And, c.stopped, machine.Imm(broke))
			s.forget(c.stopped)
		}
		s.breakIfAllStopped(&c)
	}
	s.open = s.open[:len(s.open)-1]
	s.branch(machine.OpEndLoop, isa.VoteAlways)
	s.held, s.jumped = [2]heldFlag{}, false
	s.pushes++
	return s.arrive(i, c.results...)
}

func (s *selector) discard(condition ir.Value) {
	if condition == ir.True {
		s.writeIf(s.testRunning(), none, isa.SetMsf, machine.Imm(0))
	} else {
		s.writeIf(s.testRunning(term{value: condition}), none, isa.SetMsf, machine.Imm(0))
	}
}
