package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// constantTerm returns the operand of a unifa write that can absorb an offset, or nil.
func constantTerm(write *machine.Instr) *machine.Operand {
	if op := isaOp(write); op != isa.Mov && op != isa.Add || flagsOf(write) != isa.NoFlags {
		return nil
	}
	srcs := operands(write)
	if len(srcs) == 2 && isConstant(srcs[0]) && isConstant(srcs[1]) {
		return nil // they must stay equal
	}
	for k := range srcs {
		if kind := uniformOf(srcs[k]).Kind; isConstant(srcs[k]) && (kind == isa.Constant || kind == isa.BufferAddress) {
			return &srcs[k]
		}
	}
	return nil
}

// advanceAddress adds 4 to what the instruction at code[at] writes to unifa. It
// changes a constant in place, and otherwise adds one instruction, which then has one.
func advanceAddress(f *machine.Func, code []*machine.Instr, at int) ([]*machine.Instr, int) {
	write := code[at]
	if term := constantTerm(write); term != nil {
		term.Index += 4
		return code, at
	}
	address := f.NewReg(classFile)
	sum := f.NewInstr(alu(isa.Add), write.Line, write.Dsts[:1], address, machine.Imm(4))
	write.Dsts[0] = address
	return slices.Insert(code, at+1, sum), at + 1
}

// maxSkip is the most words that are cheaper to read past than a unifa write and its delay.
const maxSkip = 3

// linkUnifa drops a unifa write whose address the sequence before has reached, or nearly.
//
//	unifa = mov address0[0];  %a = ldunifa       unifa = mov address0[0];  %a = ldunifa
//	unifa = mov address0[8];  %b = ldunifa   =>  _ = ldunifa;  %b = ldunifa
func linkUnifa(f *machine.Func) {
	var uses []machine.RegUse
	for b := range f.Blocks {
		block := &f.Blocks[b]
		if !slices.ContainsFunc(block.Instrs, func(in *machine.Instr) bool { return in.Op == opLdunifa }) {
			continue
		}
		if uses == nil {
			uses = f.RegUses()
		}
		out := make([]*machine.Instr, 0, len(block.Instrs))
		var now unifaAddress
		for _, in := range block.Instrs {
			if in.Op == opLdunifa {
				now.offset += 4
			} else if magicDest(in) == isa.Unifa {
				before := now
				now = addressOf(in, uses)
				if gap := now.offset - before.offset; now.known && now.base == before.base && before.known && gap <= 4*maxSkip && gap%4 == 0 {
					for range gap / 4 {
						out = append(out, f.NewInstr(opLdunifa, in.Line, []machine.Operand{none}))
					}
					continue
				}
			}
			out = append(out, in)
		}
		block.Instrs = out
	}
}

// unifaAddress is a buffer and a register that never changes, plus an offset.
type unifaAddress struct {
	known  bool
	base   [2]machine.Operand
	offset uint32
}

func addressOf(write *machine.Instr, uses []machine.RegUse) unifaAddress {
	term := constantTerm(write)
	if term == nil {
		return unifaAddress{}
	}
	a := unifaAddress{known: true, offset: term.Bits()}
	for k, src := range operands(write) {
		if isConstant(src) {
			src.Index = 0
		} else if src.Kind != machine.Virtual || uses[src.Index].Defs != 1 {
			return unifaAddress{}
		}
		a.base[k] = src
	}
	return a
}
