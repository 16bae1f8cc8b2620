// Package isel walks optimised portable IR and builds machine IR. It handles
// blocks, phis and arrays; a target's Rules turn each operation into instructions.
//
// Rules fold freely (a negation into a modifier, a comparison into a branch) and
// leave what becomes unused to machine.RemoveDeadCode.
package isel

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// Rules is a target's instruction selection.
type Rules interface {
	// Class returns the register class for a value that crosses a join.
	Class(v ir.Value) machine.Class
	// Select translates instruction i, which is neither control nor a phi, and
	// calls Define if it has a result.
	Select(i int)
	// Move emits code that puts v in the register dst.
	Move(dst machine.Operand, v ir.Value)
	// Control completes the control instruction made for instruction i, before it
	// is added: it may emit code, and set operands, attributes and Uniform. The
	// condition is None but for an If and a Conditional jump, where i is the If.
	Control(i int, control *machine.Instr, condition ir.Value)
}

// MaskingRules is for a chip without an execution mask, whose branches are not
// those of the IR. Rules that implement it are never asked for Control.
type MaskingRules interface {
	// Structure translates the control marker at i and its phis, ending blocks
	// through EndBlock, and returns the last index that it used.
	Structure(i int) int
}

// Selector is the state that Rules work with.
type Selector struct {
	Module *ir.Module
	IR     *ir.Func
	Func   *machine.Func
	// Uses counts the readers of each IR instruction.
	Uses []int32
	// Line and Flags go on every instruction that is emitted.
	Line  int32
	Flags machine.Flags
	// ConditionalJumps asks for "if c { break }" as one instruction.
	ConditionalJumps bool
	// KeepDeadCode leaves unused instructions to a pass of the target's own.
	KeepDeadCode bool

	rules     Rules
	values    []machine.Operand
	partners  []int32
	divergent opt.Divergent
	// joins holds, by the index of the marker before them, the registers that carry phis.
	joins   map[int][]machine.Operand
	arrays  []machine.Operand
	block   []*machine.Instr
	nesting int
	// outermost is the block that ends with the open top-level If or Loop.
	outermost int
	err       error
}

// New prepares to select m. Emit the target's prologue, then call Run.
func New(m *ir.Module, desc *machine.Desc) *Selector {
	code := m.Main()
	return &Selector{
		Module: m, IR: code, Uses: code.UseCounts(),
		Func:   &machine.Func{Desc: desc, Interface: m.Interface, Regs: make([]machine.Reg, 0, len(code.Code)+8)},
		values: make([]machine.Operand, len(code.Code)),
		arrays: make([]machine.Operand, 4*len(m.Locals)),
		block:  make([]*machine.Instr, 0, len(code.Code)+8),
	}
}

// Run translates the function, links its blocks and removes dead code.
func (s *Selector) Run(rules Rules) (*machine.Func, error) {
	s.rules, s.partners, s.joins = rules, s.IR.Partners(), map[int][]machine.Operand{}
	structure := s.control
	if masking, ok := rules.(MaskingRules); ok {
		structure = masking.Structure
	}
	for i := 0; i < len(s.IR.Code) && s.err == nil; i++ {
		in := &s.IR.Code[i]
		s.Line, s.Flags = in.Line, 0
		if in.Flags&ir.Precise != 0 {
			s.Flags = machine.Precise
		}
		if in.Op.Is(ir.Control) {
			i = structure(i)
		} else {
			rules.Select(i)
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	s.Func.Link()
	if !s.KeepDeadCode {
		machine.RemoveDeadCode(s.Func)
	}
	return s.Func, nil
}

// IsDivergent reports whether lanes may disagree on instruction i. The analysis runs when first asked.
func (s *Selector) IsDivergent(i int) bool {
	if s.divergent == nil {
		s.divergent = opt.Divergence(s.Module)
	}
	return s.divergent[i]
}

// Refuse ends selection with an error at the current line.
func (s *Selector) Refuse(format string, args ...any) {
	if s.err == nil {
		s.err = diag.Errorf(int(s.Line), 0, format, args...)
	}
}

// Define records the operand that stands for IR instruction i. It may be a
// constant, or carry modifiers; a register must not be written again.
func (s *Selector) Define(i int, o machine.Operand) { s.values[i] = o }

// Operand returns what stands for v. Constants and undefined values are
// immediates with the IR's bits, so true is 1.
func (s *Selector) Operand(v ir.Value) machine.Operand {
	if v.IsInstr() {
		return s.values[v.Index()]
	}
	return machine.Imm(v.Bits())
}

// Emit adds an instruction with any number of destinations.
func (s *Selector) Emit(op machine.Op, dsts []machine.Operand, srcs ...machine.Operand) *machine.Instr {
	in := s.Func.NewInstr(op, s.Line, dsts, srcs...)
	in.Flags = s.Flags
	s.block = append(s.block, in)
	return in
}

// Compute adds an instruction that writes one new register, and returns that.
func (s *Selector) Compute(op machine.Op, class machine.Class, srcs ...machine.Operand) machine.Operand {
	dst := s.Func.NewReg(class)
	s.Emit(op, []machine.Operand{dst}, srcs...)
	return dst
}

// Last returns the instruction that was added last, or nil at the start of a block.
func (s *Selector) Last() *machine.Instr {
	if len(s.block) == 0 {
		return nil
	}
	return s.block[len(s.block)-1]
}

// Partner returns what ir.Func.Partners gives for the control marker at i.
func (s *Selector) Partner(i int) int { return int(s.partners[i]) }

// Block returns the number of the block being filled.
func (s *Selector) Block() int { return len(s.Func.Blocks) }

// Array returns the element that the Get or Set at i names, without its run-time
// index. Each component of a local is an array of registers of its own.
func (s *Selector) Array(i int, class machine.Class) machine.Operand {
	in := &s.IR.Code[i]
	array := &s.arrays[4*in.Imm+in.Aux%4]
	if array.Kind == machine.None {
		*array = s.Func.AddReg(machine.Reg{Class: class, Len: int16(s.Module.Locals[in.Imm].Len)})
		s.Hoist(s.Func.NewInstr(machine.OpUndef, s.Line, []machine.Operand{*array}))
	}
	return array.Element(int(in.Aux / 4))
}

// Hoist adds an instruction at the latest point outside all control flow.
func (s *Selector) Hoist(in *machine.Instr) {
	if s.nesting == 0 {
		s.block = append(s.block, in)
		return
	}
	b := &s.Func.Blocks[s.outermost]
	control := b.Control()
	b.Instrs = append(b.Body(), in, control)
}

// Results returns, for the texture instruction at i, the IR instruction that reads each result, or -1.
func (s *Selector) Results(i int) [4]int {
	results := [4]int{-1, -1, -1, -1}
	tuple := s.IR.Value(i)
	for j, left := i+1, s.Uses[i]; left > 0; j++ {
		if s.IR.Code[j].Op == ir.OpResult && s.IR.Args(j)[0] == tuple {
			left--
			if k := s.IR.Code[j].Imm; results[k] < 0 {
				results[k] = j
			}
		}
	}
	return results
}

// Result returns what was defined for the first OpResult that reads the same
// result as the one at i. There can be several when value numbering is off.
func (s *Selector) Result(i int) machine.Operand {
	if s.values[i].Kind != machine.None {
		return s.values[i]
	}
	return s.values[s.Results(s.IR.Args(i)[0].Index())[s.IR.Code[i].Imm]]
}
