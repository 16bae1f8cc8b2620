// Package ir is the portable intermediate representation: scalar SSA with
// structured control flow.
//
// A function is one flat slice of instructions in program order, and a value is
// named by its place in that slice. There are no use lists and no pointers. A
// pass reads one function and builds the next, so side tables are plain slices.
//
// Control flow is a nesting of markers. Values cross a join as the arguments of
// the edges that lead to it, and arrive in the run of OpPhi that follows it:
//
//	If(c) .. Else(a..) .. EndIf(b..) Phi..       a and b go to the phis
//	Loop(a..) Phi.. .. EndLoop(b..) Phi..        a, b and each Continue go to the
//	                                             first run, each Break to the second
//
// A value is visible from its definition to the end of the arm or loop body
// that holds it. A jump (Break, Continue, Return) is the last instruction of
// its arm. An Else or EndIf or EndLoop that no path falls into has the flag
// Unreachable and no arguments. Every function ends with Return.
package ir

import "slices"

// Flags qualify one instruction.
type Flags uint8

// The flags.
const (
	// Precise forbids every rewrite that could change the result's bits.
	Precise Flags = 1 << iota
	// Relaxed allows 16 bits of precision (mediump and lowp).
	Relaxed
	// Unreachable marks an Else, EndIf, EndLoop or final Return that no path falls into.
	Unreachable
)

// Instr is one instruction. The Op says what Imm and Aux mean.
type Instr struct {
	Op    Op
	Type  Type
	Flags Flags
	Imm   uint32
	Aux   uint32
	Line  int32

	firstArg, argCount uint32
}

// Func is a function. Recursion is not allowed.
type Func struct {
	Name    string
	Params  []Type
	Results []Type
	Code    []Instr

	args []Value
}

// Args returns the operands of instruction i. Writing to the slice changes them.
func (f *Func) Args(i int) []Value {
	in := &f.Code[i]
	end := in.firstArg + in.argCount
	return f.args[in.firstArg:end:end]
}

// Value returns the result of instruction i.
func (f *Func) Value(i int) Value { return instrTag | Value(f.Code[i].Type)<<typeShift | Value(i) }

// Op returns the operation that defines v, or OpInvalid if v is no instruction.
func (f *Func) Op(v Value) Op {
	if !v.IsInstr() {
		return OpInvalid
	}
	return f.Code[v.Index()].Op
}

// Arg returns operand k of the instruction that defines v.
func (f *Func) Arg(v Value, k int) Value { return f.args[int(f.Code[v.Index()].firstArg)+k] }

// PhiCount returns the length of the run of phis after instruction i.
func (f *Func) PhiCount(i int) int {
	n := 0
	for i+1+n < len(f.Code) && f.Code[i+1+n].Op == OpPhi {
		n++
	}
	return n
}

// Append adds an instruction as it is and returns its result.
func (f *Func) Append(in Instr, args ...Value) Value {
	in.firstArg, in.argCount = uint32(len(f.args)), uint32(len(args))
	f.args = append(f.args, args...)
	f.Code = append(f.Code, in)
	return f.Value(len(f.Code) - 1)
}

// SetArgs replaces the operands of instruction i, whatever their number.
func (f *Func) SetArgs(i int, args ...Value) {
	in := &f.Code[i]
	if len(args) > int(in.argCount) {
		in.firstArg = uint32(len(f.args))
		f.args = append(f.args, args...)
	}
	in.argCount = uint32(len(args))
	copy(f.Args(i), args)
}

// Reset empties the code and keeps its memory.
func (f *Func) Reset() { f.Code, f.args = f.Code[:0], f.args[:0] }

// CopyCode replaces f's code by a copy of another function's, with no spare room.
func (f *Func) CopyCode(from *Func) {
	f.Code, f.args = slices.Clone(from.Code), slices.Clone(from.args)
}

// UseCounts returns how many operands read each instruction.
func (f *Func) UseCounts() []int32 {
	uses := make([]int32, len(f.Code))
	for i := range f.Code {
		for _, a := range f.Args(i) {
			if a.IsInstr() {
				uses[a.Index()]++
			}
		}
	}
	return uses
}

// Partners links the control markers by index: If to its Else, Else to its
// EndIf, EndIf to its If; Loop and EndLoop to each other; Break and Continue to
// their Loop.
func (f *Func) Partners() []int32 {
	partner := make([]int32, len(f.Code))
	var ifs, loops []int32
	for i := range f.Code {
		at := int32(i)
		switch f.Code[i].Op {
		case OpIf:
			ifs = append(ifs, at)
		case OpElse:
			partner[ifs[len(ifs)-1]] = at
		case OpEndIf:
			open := ifs[len(ifs)-1]
			partner[partner[open]], partner[i], ifs = at, open, ifs[:len(ifs)-1]
		case OpLoop:
			loops = append(loops, at)
		case OpBreak, OpContinue:
			partner[i] = loops[len(loops)-1]
		case OpEndLoop:
			open := loops[len(loops)-1]
			partner[open], partner[i], loops = at, open, loops[:len(loops)-1]
		}
	}
	return partner
}
