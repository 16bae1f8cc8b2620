package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// label is an index into assembler.labels.
type label uint32

// assembler collects the final instructions. It puts join and exit on real
// instructions where it can, and drops what no path reaches.
type assembler struct {
	code []isa.Instr
	// lines and constants run beside code.
	lines     []int32
	constants []machine.Operand
	labels    []labelState
	// here lists the labels of the next instruction, and bound those of the earlier ones.
	here, bound []label
	labelled    []bool

	line               int32
	unreachable, joins bool
	dropBranches       bool
}

type labelState struct{ at, uses int }

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, labelState{})
	return label(len(a.labels) - 1)
}

var nop = isa.Instr{Op: isa.Nop, Pred: isa.Never}

// emit adds an instruction. One that reads c[] names the constant.
func (a *assembler) emit(in isa.Instr, constant machine.Operand) {
	if a.unreachable {
		return
	}
	if a.joins {
		if in.Op.Is(isa.Flow) {
			a.plain(nop)
		} else {
			in.Join, in.Form, a.joins = true, isa.Long, false
		}
	}
	for _, l := range a.here {
		a.labels[l].at = len(a.code)
	}
	a.code, a.lines, a.constants = append(a.code, in), append(a.lines, a.line), append(a.constants, constant)
	a.bound = append(a.bound, a.here...)
	a.labelled, a.here = append(a.labelled, len(a.here) > 0), a.here[:0]
}

func (a *assembler) plain(in isa.Instr) { a.emit(in, machine.Operand{}) }

var always = condition{test: isa.Always}

// control adds a control instruction; the label of one that has no target is ignored.
func (a *assembler) control(op isa.Op, c condition, to label) {
	if a.unreachable {
		return
	}
	in := isa.Instr{Op: op, Form: isa.Control, Pred: c.test, PredReg: flagRegister(c.flags)}
	if op == isa.Branch || op == isa.JoinAt || op == isa.BreakAddr {
		in.Args[isa.A] = isa.Bits(uint32(to))
		a.labels[to].uses++
	}
	a.plain(in)
	a.unreachable = c.test == isa.Always && (op == isa.Branch || op == isa.Break)
}

// branchesTo reports whether the instruction that lies back from the end is a branch to the label.
func (a *assembler) branchesTo(back int, l label) bool {
	i := len(a.code) - back
	return i >= 0 && a.code[i].Op == isa.Branch && label(a.code[i].Args[isa.A].Index) == l
}

// bind makes a label name the next instruction.
func (a *assembler) bind(l label) {
	if a.labels[l].uses > 0 && a.joins {
		a.plain(nop) // those who come by this label have no join to pop
	}
	for last := len(a.code) - 1; a.dropBranches && last >= 0; last-- {
		if len(a.here) == 0 && !a.labelled[last] && a.unreachable && a.code[last].Op == isa.Branch && a.branchesTo(2, l) {
			// A branch over a branch is one with the opposite test.
			a.code[last-1].Pred, a.code[last-1].Args = a.code[last-1].Pred.Not(), a.code[last].Args
		} else if !a.branchesTo(1, l) {
			break
		}
		a.code, a.lines, a.constants, a.labelled = a.code[:last], a.lines[:last], a.constants[:last], a.labelled[:last]
		for n := len(a.bound); n > 0 && a.labels[a.bound[n-1]].at == last; n-- {
			a.here, a.bound = append(a.here, a.bound[n-1]), a.bound[:n-1]
		}
		a.labels[l].uses--
		a.unreachable = false
	}
	if a.labels[l].uses > 0 {
		a.here, a.unreachable = append(a.here, l), false
	}
}

// bindAhead binds a label that only later branches use.
func (a *assembler) bindAhead(l label) {
	if !a.unreachable {
		a.labels[l].uses++
		a.bind(l)
	}
}

// join binds the target of a joinat.
func (a *assembler) join(l label) {
	a.bind(l)
	a.joins = a.labels[l].uses > 0
}

// exit ends the threads that get here.
func (a *assembler) exit() {
	if a.unreachable {
		return
	}
	a.joins = false
	if n := len(a.code); n == 0 || len(a.here) > 0 || !canExit(&a.code[n-1]) {
		a.plain(nop)
	}
	last := &a.code[len(a.code)-1]
	last.Exit, last.Join, last.Form, a.unreachable = true, false, isa.Long, true
}

// canExit lets exit replace a join, unless the instruction looks at other lanes.
func canExit(in *isa.Instr) bool {
	return in.Op == isa.Nop || in.Pred == isa.Always && !in.Op.Is(isa.Flow) && !(in.Join && (in.Op == isa.QuadOp || in.Op.Is(isa.Samples)))
}

// finish widens the short instructions that have no partner, chooses between
// literals and c[], and resolves the labels. It returns each instruction's address.
func (a *assembler) finish(h *isa.Header) (addresses []int, err error) {
	addresses = make([]int, len(a.code)+1)
	reads := make([]constantRead, 0, len(a.code))
	for i := range a.code {
		in := &a.code[i]
		if in.Form == isa.Short && addresses[i]%8 == 0 && (i+1 == len(a.code) || a.code[i+1].Form != isa.Short || a.labelled[i+1]) {
			in.Form = isa.Long
		}
		addresses[i+1] = addresses[i] + in.Form.Size()
		if constant := a.constants[i]; constant.Kind != machine.None {
			if literal, ok := withLiteral(*in, constant); ok {
				*in = literal
			} else {
				reads = append(reads, constantRead{i, constant})
			}
		}
	}
	for i := range a.code {
		if l, ok := a.code[i].Target(); ok {
			a.code[i].Args[isa.A].Index = uint32(addresses[a.labels[l].at])
		}
	}
	return addresses, placeConstants(h, a.code, reads)
}
