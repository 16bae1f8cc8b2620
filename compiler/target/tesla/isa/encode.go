package isa

import (
	"encoding/binary"
	"fmt"
)

// Violation is a broken hardware rule.
type Violation struct {
	Rule    int    `json:"rule"`
	Address int    `json:"address"`
	Message string `json:"message"`
}

func (v Violation) Error() string {
	return fmt.Sprintf("%08x: %s (rule %d)", v.Address, v.Message, v.Rule)
}

// fault is why an instruction has no encoding. The zero fault is none.
type fault struct {
	rule int
	why  string
}

// Encode returns the machine code of a program, or the first Violation that
// keeps an instruction from being encoded.
func Encode(program []Instr) ([]byte, error) {
	code := make([]byte, 0, 8*len(program))
	for i := range program {
		in := &program[i]
		word, f := in.encode(in.Form)
		if f.rule != 0 {
			return nil, Violation{f.rule, len(code), in.String() + ": " + f.why}
		}
		code = binary.LittleEndian.AppendUint64(code, word)[:len(code)+in.Form.Size()]
	}
	return code, nil
}

// Fits reports whether the instruction has an encoding in the form.
func (in *Instr) Fits(form Form) bool {
	_, f := in.encode(form)
	return f.rule == 0
}

func (in *Instr) encode(form Form) (uint64, fault) {
	if !in.Op.HasForm(form) {
		return 0, fault{4, "the operation has no such form"}
	}
	var l *layout
	for _, candidate := range layoutsOf[in.Op][form] {
		if in.Options&^candidate.free == candidate.implied {
			l = candidate
		}
	}
	switch {
	case l == nil && form != Long && in.Options.Has(SkipLanes|Round):
		return 0, fault{5, "only the long form has a lane mask or a rounding mode"}
	case l == nil:
		return 0, fault{13, "the operation has no such modifier"}
	}
	word, f := in.encodeCommon(l)
	if f.rule != 0 {
		return 0, f
	}
	for _, o := range l.options {
		value := in.Options
		if o.inverted {
			value = ^value
		}
		word |= uint64(value.Get(o.field)) << o.at
	}
	for slot := range slotCount {
		operand, f := in.encodeOperand(l, slot)
		if f.rule != 0 {
			return 0, f
		}
		word |= operand
	}
	return word, in.checkOperandMix(l)
}

// encodeCommon encodes the fields that do not depend on the operation.
func (in *Instr) encodeCommon(l *layout) (uint64, fault) {
	word, compact := l.fixed, l.form == Short || l.form == Immediate
	switch {
	case in.Exit && in.Join, (in.Exit || in.Join) && l.form != Long:
		return 0, fault{23, "only the long form carries exit or join, and never both"}
	case compact && (in.Pred != Always || in.SetsFlags):
		return 0, fault{5, "only the long form has a predicate or a flag output"}
	case compact && in.PredReg != 0:
		return 0, fault{7, "this form takes its carry from $c0"}
	case in.SetsFlags && !in.Op.Is(WritesFlags):
		return 0, fault{14, "the operation cannot write flags"}
	case in.Op.Is(Unconditional) && in.Pred != Always:
		return 0, fault{27, "the operation cannot be predicated"}
	case in.Pred > NoOverflow || in.PredReg > 3 || in.FlagReg > 3:
		return 0, fault{3, "there is no such predicate or flag register"}
	case in.Addr > 7, in.Addr != 0 && !l.indexed, in.PostIncrement && !l.postIncrements():
		return 0, fault{19, "the instruction cannot name this address register"}
	case in.Addr > 3 && l.form != Long:
		return 0, fault{11, "the short form reaches only $a0 to $a3"}
	}
	word |= uint64(in.Addr&3)<<26 | uint64(in.Addr>>2)<<(hi+2) | bit(in.PostIncrement)<<25
	if !compact && !in.Op.Is(Unconditional) {
		word |= uint64(in.Pred)<<(hi+7) | uint64(in.PredReg)<<(hi+12)
	}
	if in.SetsFlags {
		word |= 1<<(hi+6) | uint64(in.FlagReg)<<(hi+4)
	}
	return word | bit(in.Exit)<<hi | bit(in.Join)<<(hi+1), fault{}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// unit returns the bytes that a place's field counts in.
func (in *Instr) unit(p *place, slot int, bank uint8) uint32 {
	sizes := [4]uint32{1, 2, 2, 4}
	switch {
	case p.unit != 0:
		return uint32(p.unit)
	case in.Op == LoadConst || in.Op == LoadShared || in.Op == StoreShared:
		return sizes[in.Options.Get(Type)&3]
	case p.file == Shared:
		return sizes[bank&3]
	case in.narrow(slot):
		return 2
	}
	return 4
}

// fileIn returns what a place holds in a slot: a register field may name a half.
func (in *Instr) fileIn(p *place, slot int) File {
	if p.file == Register && in.narrow(slot) {
		return Half
	}
	return p.file
}

func (in *Instr) encodeOperand(l *layout, slot int) (uint64, fault) {
	o := in.Args[slot]
	for i := range l.slots[slot] {
		p := &l.slots[slot][i]
		switch {
		case in.fileIn(p, slot) != o.File:
			continue
		case o.File == None:
			return p.match, fault{}
		}
		unit := in.unit(p, slot, o.Bank)
		value := uint64(o.Index / unit)
		word := p.spread(value) | uint64(o.Bank)<<p.bankAt
		if o.Index%unit != 0 || value>>p.width != 0 || o.Bank>>p.bank != 0 || o.File == Output && p.width == 7 && value == 127 {
			return 0, rangeFault(o.File, l.form)
		}
		return word | p.match, fault{}
	}
	if o.File == None && len(l.slots[slot]) == 0 {
		return 0, fault{}
	}
	return 0, in.fileFault(slot, l.form)
}

func rangeFault(file File, form Form) fault {
	switch {
	case file == Constant:
		return fault{11, "the c[] operand is misaligned or out of this form's reach"}
	case file == Output:
		return fault{15, "the o[] word is out of reach"}
	case file == Local:
		return fault{20, "the l[] offset is out of reach"}
	case (file == Register || file == Half) && form != Long:
		return fault{6, "this form reaches only $r0 to $r63, or the halves of $r0 to $r31"}
	case file == Half:
		return fault{18, "only $r0 to $r63 have halves"}
	case file == Register:
		return fault{16, "the last register is $r127"}
	}
	return fault{3, "an operand does not fit its field"}
}

func (in *Instr) fileFault(slot int, form Form) fault {
	file := in.Args[slot].File
	switch {
	case slot == D && form != Long && (file == None || file == Output):
		return fault{5, "only the long form can write o[] or nothing"}
	case file == Output:
		return fault{15, "o[] cannot be read, nor written by this operation"}
	case file == Address:
		return fault{19, "only shl and add write an address register"}
	case slot != D && file > Half && (in.Op.Is(Transcendental|Samples|Stores) || in.Op == QuadOp || in.Op == Interp || in.Op == StoreOutput):
		return fault{12, "the operation reads only registers"}
	case file == Literal, form == Immediate && file >= Attribute:
		return fault{8, "a constant is the second source of an immediate form, beside a register"}
	case file == Attribute:
		return fault{9, "a[] can only be the first source"}
	case file == Constant:
		return fault{10, "c[] can only be the second or third source"}
	}
	return fault{3, "an operand is missing, or of the wrong kind or size"}
}

// checkOperandMix finds operands that each fit, but not together.
func (in *Instr) checkOperandMix(l *layout) fault {
	a, b, x := in.Args[A].File, in.Args[B].File, in.Args[X].File
	switch {
	case l.form != Long && b != None && x != None && in.Args[X] != in.Args[D]:
		return fault{7, "this form adds to its own destination"}
	case b == Constant && x == Constant:
		return fault{10, "only one source can be c[]"}
	case l.form == Short && a == Attribute && (b == Constant || x == Constant):
		return fault{10, "the short form cannot read both a[] and c[]"}
	case a == Attribute && in.narrow(A):
		return fault{9, "a[] holds only 32-bit operands"}
	}
	return fault{}
}
