package isa

import "encoding/binary"

// Decode reads machine code. A word that means nothing becomes a nop, and a
// violation with its index.
func (v Version) Decode(code []byte) ([]Instr, []Violation) {
	program := make([]Instr, len(code)/InstrBytes)
	var violations []Violation
	for i := range program {
		if violation := v.decodeInstr(binary.LittleEndian.Uint64(code[InstrBytes*i:]), &program[i]); violation != nil {
			program[i], violation.Index = Instr{}, i
			violations = append(violations, *violation)
		}
	}
	if len(code)%InstrBytes != 0 {
		violations = append(violations, Violation{1, len(program), "the code ends inside a 64-bit instruction"})
	}
	return program, violations
}

func (v Version) decodeInstr(word uint64, in *Instr) *Violation {
	if branchMark.get(word) == isBranch {
		return decodeBranch(word, in)
	}
	signals := v.signalCodes()[signalField.get(word)]
	if signals == reserved {
		return violationf(1, "signal %d is reserved", signalField.get(word))
	}
	in.Signals = signals &^ anyImmediate
	for u := range in.ALU {
		if violation := v.decodeUnit(word, Unit(u), signals, &in.ALU[u]); violation != nil {
			return violation
		}
	}
	bits := condBits.get(word)
	switch {
	case in.Has(WithDest):
		in.SignalDest = Reg(bits)
		return v.checkAddress(in.SignalDest)
	case bits == reservedCondField:
		return violationf(1, "condition field %d is reserved", bits)
	}
	conds := decodeCondField(bits)
	for u := range in.ALU {
		in.ALU[u].Cond, in.ALU[u].Flags = conds.cond[u], conds.flags[u]
	}
	return nil
}

func (v Version) decodeUnit(word uint64, u Unit, signals Signals, alu *ALU) *Violation {
	fields := v.operandFields(u)
	at := place{opcodeField[u].get(word), fields[1].get(word), fields[0].get(word)}
	found := v.formAt(u, at)
	if found == nil {
		return violationf(1, "opcode %d of the %s unit means nothing with these operand fields", at.opcode, unitNames[u])
	}
	alu.Op, alu.Pack = found.op, found.pack
	for k, value := range [...]int{at.a, at.b} {
		immediate := v == V71 && signals&(immediateAddA<<(2*int(u)+k)) != 0
		if k >= len(alu.Sources()) {
			if immediate {
				return violationf(3, "the immediate belongs to an operand that %s does not have", alu.Op)
			}
			continue
		}
		src := Operand{Reg: Reg(value), Unpack: found.unpack[k]}
		switch {
		case v == V42 && value < selectorPortA:
			src.Reg += R0
		case v == V42:
			src.Reg, src.PortB = Reg(portField[value-selectorPortA].get(word)), value == selectorPortB
			immediate = src.PortB && signals&immediatePortB != 0
		}
		if immediate {
			if src.Reg >= immediateCount {
				return violationf(1, "small immediate %d is reserved", src.Reg)
			}
			src.Reg, src.PortB = src.Reg+firstImmediate, false
		}
		alu.Src[k] = src
	}

	dest, magic := destField[u].get(word), magicField[u].get(word)
	switch choices := variants[alu.Op]; {
	case alu.Op.Is(WritesVPM):
		if dest >= len(choices) {
			return violationf(1, "VPM store %d is reserved", dest)
		}
		alu.Op = choices[dest]
	case choices != nil && alu.Op.Is(ReadsVPM):
		alu.Op, magic = choices[magic], 0
	case choices != nil && v.orderKey(alu.Src[0], at.a) > v.orderKey(alu.Src[1], at.b):
		alu.Op = choices[1]
	}
	if alu.Op.Is(NoResult) {
		return nil
	}
	alu.Dest = Reg(dest) + R0*Reg(magic)
	return v.checkAddress(alu.Dest)
}

func (v Version) formAt(u Unit, at place) *form {
	forms := v.space(u).byOpcode[at.opcode]
	for i := range forms {
		sources := forms[i].op.Info().Sources
		if sources == 2 || forms[i].b == at.b && (sources == 1 || v == V71 || forms[i].a == at.a) {
			return &forms[i].form
		}
	}
	return nil
}

func (v Version) checkAddress(r Reg) *Violation {
	if !r.IsFile() && v.magicName(r) == "" {
		return violationf(1, "magic address %d is reserved", r-R0)
	}
	return nil
}

func decodeBranch(word uint64, in *Instr) *Violation {
	b := Branch{
		Offset:      int32(branchLowOffset.get(word))<<3 | int32(branchTopOffset.get(word))<<24,
		Vote:        Vote(branchVote.get(word)),
		Voters:      Voters(branchVoters.get(word)),
		Code:        Addressing(branchCode.get(word)),
		MovesStream: branchMoves.get(word) == 1,
		Link:        branchLink.get(word) == 1,
		Reg:         Reg(branchReg.get(word)),
	}
	if b.MovesStream {
		b.Stream = Addressing(branchStream.get(word))
	}
	if b.Vote == 1 || b.Voters > LiveQuads || b.Stream > FromRegister {
		return violationf(1, "the branch has a reserved condition or addressing mode")
	}
	in.IsBranch, in.Branch = true, b
	return nil
}
