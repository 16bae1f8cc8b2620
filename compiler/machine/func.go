// Package machine is the machine IR that all back ends share.
//
// A function is a list of blocks, each ended by one structured control
// instruction. Registers are virtual until allocation and physical after it;
// physical ones (flags, an address register, fixed outputs) may also appear
// earlier. Virtual registers are written once, but for those that carry a value
// across a join and those that coalescing has merged.
package machine

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Flags qualify an instruction. A target names the bits from FirstTargetFlag up in Desc.Flags.
type Flags uint32

// The flags that shared code knows.
const (
	// AllLanes: the writes reach inactive lanes too, or a register that the wave shares.
	AllLanes Flags = 1 << iota
	// Glued: no spill code comes between this instruction and the one before, and
	// ordering before allocation keeps them together.
	Glued
	// Bundled: issues with the instruction before; the bundle reads before it writes.
	Bundled
	// Uniform, on If: all lanes agree. On Loop: all lanes leave and continue together.
	Uniform
	// Conditional, on Break and Continue: lanes that fail the condition fall through.
	Conditional
	// Precise forbids rewrites that change the result's bits.
	Precise
	FirstTargetFlag
)

// Instr is one instruction.
type Instr struct {
	Op    Op
	Flags Flags
	// Line is the source line. ID is unique in the function and survives every pass.
	Line, ID   int32
	Dsts, Srcs []Operand
	// Attrs are small integers that the Op's row names. Spill and Reload have the
	// byte offset in the frame first.
	Attrs [8]int32
}

// IsMove reports whether the instruction copies one scalar register to another unchanged.
func (in *Instr) IsMove() bool {
	return in.Op == OpCopy && in.Flags < FirstTargetFlag && len(in.Srcs) == 1 && len(in.Dsts) == 1 &&
		in.Dsts[0].IsPlainReg() && in.Srcs[0].IsPlainReg()
}

// Block is straight-line code. Its last instruction, and no other, is a control instruction.
type Block struct {
	Instrs []*Instr

	// The rest is derived by Func.Link.

	// Succs and Preds are the paths of one lane.
	Succs, Preds []int32
	// Waiting lists the blocks at whose start other lanes of the wave may be
	// parked while this one runs.
	Waiting []int32
	// Partner links control instructions by block, as ir.Func.Partners does.
	Partner   int32
	LoopDepth int32
	Reachable bool
}

// Control returns the instruction that ends the block.
func (b *Block) Control() *Instr { return b.Instrs[len(b.Instrs)-1] }

// Body returns the instructions before the control instruction.
func (b *Block) Body() []*Instr { return b.Instrs[:len(b.Instrs)-1] }

// Reg describes a virtual register.
type Reg struct {
	Class Class
	// Len is the length of an array, and 0 for a scalar. An array's life starts at an OpUndef.
	Len int16
	// Pinned values are precoloured to Unit.
	Pinned bool
	Unit   int32
}

// Prop is a fact that a target carries from pass to pass, through the text form too.
type Prop struct {
	Name  string
	Value int
}

// Func is a shader in machine IR.
type Func struct {
	Desc      *Desc
	Interface ir.Interface
	Blocks    []Block
	Regs      []Reg
	// FrameBytes is the size of each lane's private memory: arrays first, then spills.
	FrameBytes int
	Props      []Prop

	nextID   int32
	instrs   []Instr
	operands []Operand
}

// Prop returns a property, or 0 if it was never set.
func (f *Func) Prop(name string) int {
	for _, p := range f.Props {
		if p.Name == name {
			return p.Value
		}
	}
	return 0
}

// SetProp sets a property.
func (f *Func) SetProp(name string, value int) {
	for i := range f.Props {
		if f.Props[i].Name == name {
			f.Props[i].Value = value
			return
		}
	}
	f.Props = append(f.Props, Prop{name, value})
}

// NewReg returns a new scalar virtual register.
func (f *Func) NewReg(class Class) Operand { return f.AddReg(Reg{Class: class}) }

// AddReg returns a new virtual register of any description.
func (f *Func) AddReg(r Reg) Operand {
	f.Regs = append(f.Regs, r)
	return f.Reg(int32(len(f.Regs) - 1))
}

// Reg returns virtual register v as an operand.
func (f *Func) Reg(v int32) Operand {
	return Operand{Kind: Virtual, Class: f.Regs[v].Class, Index: v, Len: f.Regs[v].Len}
}

// NewInstr makes an instruction that is in no block yet. It copies the operands.
func (f *Func) NewInstr(op Op, line int32, dsts []Operand, srcs ...Operand) *Instr {
	if len(f.instrs) == 0 {
		f.instrs = make([]Instr, min(16+f.nextID/2, 512))
	}
	in := &f.instrs[0]
	f.instrs = f.instrs[1:]
	f.nextID++
	in.Op, in.Line, in.ID, in.Dsts, in.Srcs = op, line, f.nextID, f.keep(dsts), f.keep(srcs)
	return in
}

// NewCopy makes a copy that is in no block yet.
func (f *Func) NewCopy(line int32, dst, src Operand) *Instr {
	return f.NewInstr(OpCopy, line, []Operand{dst}, src)
}

// Duplicate makes an instruction like in, with an ID of its own.
func (f *Func) Duplicate(in *Instr) *Instr {
	twin := f.NewInstr(in.Op, in.Line, in.Dsts, in.Srcs...)
	twin.Flags, twin.Attrs = in.Flags, in.Attrs
	return twin
}

// Len returns the number of instructions.
func (f *Func) Len() (count int) {
	for b := range f.Blocks {
		count += len(f.Blocks[b].Instrs)
	}
	return count
}

// Renumber drops the virtual registers that nothing names, and numbers the rest
// in order of appearance. Ties in later passes then fall the same way for
// pasted text as for the function that it was printed from.
func (f *Func) Renumber() {
	numbers, regs := make([]int32, len(f.Regs)), make([]Reg, 0, len(f.Regs))
	for in := range f.All {
		for o := range in.Operands {
			if o.Kind == Virtual {
				if numbers[o.Index] == 0 {
					regs = append(regs, f.Regs[o.Index])
					numbers[o.Index] = int32(len(regs))
				}
				o.Index = numbers[o.Index] - 1
			}
		}
	}
	f.Regs = regs
}

// MaxID returns the highest instruction ID, for sizing side tables.
func (f *Func) MaxID() int { return int(f.nextID) }

func (f *Func) keep(operands []Operand) []Operand {
	n := len(operands)
	if n > len(f.operands) {
		f.operands = make([]Operand, n+int(min(48+2*f.nextID, 2048)))
	}
	kept := f.operands[:n:n]
	f.operands = f.operands[n:]
	copy(kept, operands)
	return kept
}

// Clone returns a copy that shares no instruction with f and keeps their IDs.
func (f *Func) Clone() *Func {
	c := *f
	c.Blocks, c.Regs, c.Props = slices.Clone(f.Blocks), slices.Clone(f.Regs), slices.Clone(f.Props)
	count, operands := 0, 0
	for in := range f.All {
		count++
		operands += len(in.Dsts) + len(in.Srcs)
	}
	instrs, pointers := make([]Instr, count), make([]*Instr, count)
	c.instrs, c.operands = nil, make([]Operand, operands)
	for b := range c.Blocks {
		n := len(c.Blocks[b].Instrs)
		for i, in := range c.Blocks[b].Instrs {
			instrs[i] = *in
			instrs[i].Dsts, instrs[i].Srcs = c.keep(in.Dsts), c.keep(in.Srcs)
			pointers[i] = &instrs[i]
		}
		c.Blocks[b].Instrs, instrs, pointers = pointers[:n:n], instrs[n:], pointers[n:]
	}
	return &c
}

// All visits every instruction in order: for in := range f.All.
func (f *Func) All(yield func(*Instr) bool) {
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			if !yield(in) {
				return
			}
		}
	}
}

// Operands visits the destinations and then the sources: for o := range in.Operands.
func (in *Instr) Operands(yield func(*Operand) bool) {
	for _, list := range [2][]Operand{in.Dsts, in.Srcs} {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// Remove deletes the instructions for which drop is true.
func (f *Func) Remove(drop func(*Instr) bool) {
	for b := range f.Blocks {
		f.Blocks[b].Instrs = slices.DeleteFunc(f.Blocks[b].Instrs, drop)
	}
}

// Expand replaces each instruction by what expand appends to out.
func (f *Func) Expand(expand func(out []*Instr, in *Instr) []*Instr) {
	for b := range f.Blocks {
		out := make([]*Instr, 0, len(f.Blocks[b].Instrs)+4)
		for _, in := range f.Blocks[b].Instrs {
			out = expand(out, in)
		}
		f.Blocks[b].Instrs = out
	}
}
