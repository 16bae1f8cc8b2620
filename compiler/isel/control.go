package isel

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

var controlOps = [ir.OpCount]machine.Op{
	ir.OpIf: machine.OpIf, ir.OpElse: machine.OpElse, ir.OpEndIf: machine.OpEndIf,
	ir.OpLoop: machine.OpLoop, ir.OpEndLoop: machine.OpEndLoop,
	ir.OpBreak: machine.OpBreak, ir.OpContinue: machine.OpContinue, ir.OpReturn: machine.OpEnd,
}

// control translates the marker at i with the phis after it, and returns the last index used.
//
// Each phi gets a carrier register that the edges write and that is copied once
// more on arrival. No copy can then overwrite another's source, so no parallel
// copies are needed; coalescing removes nearly all of them.
func (s *Selector) control(i int) int {
	op, condition := s.IR.Code[i].Op, ir.None
	if op == ir.OpIf {
		condition = s.IR.Args(i)[0]
		if s.ConditionalJumps && s.GuardsOnlyAJump(i) {
			s.pass(i + 1)
			s.endBlock(i, controlOps[s.IR.Code[i+1].Op], machine.Conditional, condition)
			return i + 3
		}
	} else if op != ir.OpReturn {
		s.pass(i)
	}
	s.endBlock(i, controlOps[op], 0, condition)
	carriers := s.carriers(i)
	for k, carrier := range carriers {
		s.Line = s.IR.Code[i+1+k].Line
		s.Define(i+1+k, s.Compute(machine.OpCopy, carrier.Class, carrier))
	}
	return i + len(carriers)
}

// GuardsOnlyAJump reports whether the If at i holds a Break or Continue and nothing else.
func (s *Selector) GuardsOnlyAJump(i int) bool {
	code := s.IR.Code
	return (code[i+1].Op == ir.OpBreak || code[i+1].Op == ir.OpContinue) &&
		code[i+3].Op == ir.OpEndIf && s.IR.PhiCount(i+3) == 0
}

// pass writes the arguments of the edge at i to the carriers of its join.
func (s *Selector) pass(i int) {
	args := s.IR.Args(i)
	if len(args) == 0 {
		return
	}
	join := i
	switch s.IR.Code[i].Op {
	case ir.OpElse, ir.OpEndLoop, ir.OpContinue:
		join = int(s.partners[i])
	case ir.OpBreak:
		join = int(s.partners[s.partners[i]])
	}
	for k, carrier := range s.carriers(join) {
		if args[k].IsUndef() {
			s.Emit(machine.OpUndef, []machine.Operand{carrier})
		} else {
			s.rules.Move(carrier, args[k])
		}
	}
}

func (s *Selector) carriers(join int) []machine.Operand {
	carriers := s.joins[join]
	if n := s.IR.PhiCount(join); len(carriers) < n {
		carriers = make([]machine.Operand, n)
		for k := range carriers {
			carriers[k] = s.Func.NewReg(s.rules.Class(s.IR.Value(join + 1 + k)))
		}
		s.joins[join] = carriers
	}
	return carriers
}

func (s *Selector) endBlock(i int, op machine.Op, flags machine.Flags, condition ir.Value) {
	control := s.Func.NewInstr(op, s.Line, nil)
	control.Flags = flags
	s.rules.Control(i, control, condition)
	s.EndBlock(control)
}

// EndBlock completes the block being filled with its control instruction.
func (s *Selector) EndBlock(control *machine.Instr) {
	switch control.Op {
	case machine.OpIf, machine.OpLoop:
		if s.nesting++; s.nesting == 1 {
			s.outermost = len(s.Func.Blocks)
		}
	case machine.OpEndIf, machine.OpEndLoop:
		s.nesting--
	}
	s.block = append(s.block, control)
	n := len(s.block)
	s.Func.Blocks = append(s.Func.Blocks, machine.Block{Instrs: s.block[:n:n]})
	s.block = s.block[n:]
}
