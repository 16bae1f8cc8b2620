package isa

import (
	"encoding/binary"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Decoded is an instruction and where it was found.
type Decoded struct {
	Instr
	Address int
	// Code is the instruction's bits, with the second word in the high half.
	Code uint64
}

// Decode reads any bytes as a program. What is no instruction, or has a bit set
// that means nothing, becomes the operation Invalid.
func Decode(code []byte, stage ir.Stage) []Decoded {
	program := make([]Decoded, 0, len(code)/6+1)
	for at := 0; at < len(code); {
		var padded [8]byte
		copy(padded[:], code[at:])
		d := Decoded{Address: at, Code: binary.LittleEndian.Uint64(padded[:])}
		form := formOf(d.Code)
		if form == Short {
			d.Code = uint64(uint32(d.Code))
		}
		at += form.Size()
		if at > len(code) || !d.decode(d.Code, form, stage) {
			d.Instr = Instr{Form: form, Pred: Always}
		}
		program = append(program, d)
	}
	return program
}

func formOf(word uint64) Form {
	switch {
	case word&1 == 0:
		return Short
	case word&2 != 0:
		return Control
	case word>>hi&3 == 3:
		return Immediate
	}
	return Long
}

// decode tries each layout that shares the opcode. The right one leaves only its fixed bits over.
func (in *Instr) decode(word uint64, form Form, stage ir.Stage) bool {
	const subOpcode = 7 << (hi + 29)
	for _, l := range layoutsAt[form][word>>28&15] {
		if (word^l.fixed)&subOpcode&^l.fieldBits == 0 && in.decodeAs(l, word, stage) == l.fixed {
			return true
		}
	}
	return false
}

// decodeAs returns the bits that no field accounts for.
func (in *Instr) decodeAs(l *layout, word uint64, stage ir.Stage) uint64 {
	*in = Instr{Op: l.op, Form: l.form, Options: l.implied, Pred: Always}
	for _, o := range l.options {
		value := word
		if o.inverted {
			value = ^value
		}
		in.Options |= o.field.Of(uint32(value >> o.at))
	}
	used := l.fieldBits
	for slot := range slotCount {
		bits, ok := in.decodeOperand(l, slot, word, stage)
		if !ok {
			return ^l.fixed
		}
		used |= bits
	}
	take := func(at, width uint) uint8 {
		mask := uint64(1<<width-1) << at
		used |= mask
		return uint8(word & mask >> at)
	}
	if l.indexed {
		in.Addr, in.PostIncrement = take(26, 2), l.postIncrements() && take(25, 1) != 0
		if l.form == Long {
			in.Addr |= take(hi+2, 1) << 2
		}
	}
	if l.form == Long || l.form == Control && !l.op.Is(Unconditional) {
		in.Pred, in.PredReg = Cond(take(hi+7, 5)), take(hi+12, 2)
	}
	if l.form == Long {
		in.Exit, in.Join = take(hi, 1) != 0, take(hi+1, 1) != 0
		if l.op.Is(WritesFlags) && take(hi+6, 1) != 0 {
			in.SetsFlags, in.FlagReg = true, take(hi+4, 2)
		}
	}
	return word &^ used
}

func (in *Instr) decodeOperand(l *layout, slot int, word uint64, stage ir.Stage) (used uint64, ok bool) {
	for i := range l.slots[slot] {
		p := &l.slots[slot][i]
		// One bit selects a[] in the graphics stages and s[] in compute.
		if word&p.mask != p.match || p.file == Attribute && stage == ir.Compute {
			continue
		}
		if p.file == None {
			return p.mask, true
		}
		bankMask := uint64(1<<p.bank-1) << p.bankAt
		bank := uint8(word & bankMask >> p.bankAt)
		in.Args[slot] = Operand{in.fileIn(p, slot), bank, uint32(p.gather(word)) * in.unit(p, slot, bank)}
		return p.mask | bankMask | p.spread(1<<p.width-1), true
	}
	return 0, len(l.slots[slot]) == 0
}
