package isa

import (
	"encoding/binary"
	"slices"
)

// Encode returns the code of a program as the chip fetches it.
func (v Version) Encode(program []Instr) ([]byte, error) {
	code := make([]byte, 0, InstrBytes*len(program))
	for i := range program {
		word, violation := v.encodeInstr(&program[i])
		if violation != nil {
			violation.Index = i
			return nil, violation
		}
		code = binary.LittleEndian.AppendUint64(code, word)
	}
	return code, nil
}

func (v Version) encodeInstr(in *Instr) (uint64, *Violation) {
	if in.IsBranch {
		return encodeBranch(&in.Branch), nil
	}
	e := encoder{version: v, signals: in.Signals, ports: [2]Reg{Null, Null}}
	if v == V42 && !e.assignPorts(in) {
		return 0, violationf(3, "the operands need more than the two read ports")
	}
	for u := range in.ALU {
		if violation := e.unit(Unit(u), in.ALU[u]); violation != nil {
			return 0, violation
		}
	}
	code := slices.Index(v.signalCodes(), e.signals)
	if code < 0 {
		return 0, violationf(3, "no signal code gives these signals and immediates together")
	}
	add, mul := &in.ALU[AddUnit], &in.ALU[MulUnit]
	conds := condField{[2]Cond{add.Cond, mul.Cond}, [2]FlagWrite{add.Flags, mul.Flags}}
	bits := conds.encode()
	switch {
	case decodeCondField(bits) != conds:
		return 0, violationf(4, "these conditions and flag writes cannot share an instruction")
	case in.Has(WithDest) && bits != 0:
		return 0, violationf(4, "a signal's destination leaves no room for a condition or flag write")
	case in.Has(WithDest):
		bits = int(in.SignalDest)
	}
	return e.word | signalField.put(code) | condBits.put(bits), nil
}

type encoder struct {
	version Version
	word    uint64
	signals Signals
	ports   [2]Reg
}

// assignPorts gives each file register and immediate a read port, starting with
// those that only port B can serve.
func (e *encoder) assignPorts(in *Instr) bool {
	for _, pinned := range [...]bool{true, false} {
		for u := range in.ALU {
			for _, src := range in.ALU[u].Sources() {
				if src.Reg.IsAccumulator() || pinned != (src.PortB || src.Reg.IsImmediate()) {
					continue
				}
				port := 0
				if pinned || e.ports[0] != Null && e.ports[0] != src.Reg {
					port = 1
				}
				if e.ports[port] != Null && e.ports[port] != src.Reg {
					return false
				}
				e.ports[port] = src.Reg
				e.word |= portField[port].put(int(src.Reg))
			}
		}
	}
	if e.ports[1].IsImmediate() {
		e.signals |= immediatePortB
	}
	return true
}

func (e *encoder) operandField(src Operand) int {
	switch {
	case e.version == V71:
		return int(src.Reg & 63)
	case src.Reg.IsAccumulator():
		return int(src.Reg - R0)
	case !src.PortB && e.ports[0] == src.Reg:
		return selectorPortA
	}
	return selectorPortB
}

func (e *encoder) unit(u Unit, alu ALU) *Violation {
	space := e.version.space(u)
	variant := space.variant[alu.Op]
	if alu.Op == FAdd || alu.Op == FAddNF || alu.Op == FMin || alu.Op == FMax {
		a, b := alu.Src[0], alu.Src[1]
		keyA, keyB := e.version.orderKey(a, e.operandField(a)), e.version.orderKey(b, e.operandField(b))
		if variant == 1 && keyA == keyB {
			return violationf(1, "%s cannot read one operand twice", alu.Op)
		}
		if (keyA > keyB) != (variant == 1) {
			alu.Src = [2]Operand{b, a}
		}
	}
	at := space.find(&alu)
	if at == nil {
		return violationf(1, "the %s unit has no %s with these modifiers", unitNames[u], alu.Op)
	}
	operands := [2]int{at.a, at.b}
	for k, src := range alu.Sources() {
		if !src.Reg.IsFile() && !src.Reg.IsImmediate() && (e.version == V71 || !src.Reg.IsAccumulator()) {
			return violationf(1, "%s cannot be read", e.version.RegName(src.Reg))
		}
		operands[k] = e.operandField(src)
		if e.version == V71 && src.Reg.IsImmediate() {
			e.signals |= immediateAddA << (2*int(u) + k)
		}
	}
	dest := alu.Target()
	switch {
	case alu.Op.Is(WritesVPM):
		dest = Reg(variant)
	case alu.Op.Is(ReadsVPM) && !dest.IsFile():
		return violationf(7, "%s must write the register file", alu.Op)
	case alu.Op.Is(ReadsVPM):
		dest += R0 * Reg(variant)
	}
	fields := e.version.operandFields(u)
	e.word |= opcodeField[u].put(at.opcode) | destField[u].put(int(dest)) | magicField[u].put(int(dest/R0)) |
		fields[0].put(operands[0]) | fields[1].put(operands[1])
	return nil
}

func encodeBranch(b *Branch) uint64 {
	word := branchMark.put(isBranch) | branchLowOffset.put(int(b.Offset>>3)) | branchTopOffset.put(int(b.Offset>>24)) |
		branchVote.put(int(b.Vote)) | branchVoters.put(int(b.Voters)) | branchCode.put(int(b.Code)) | branchReg.put(int(b.Reg))
	if b.Link {
		word |= branchLink.put(1)
	}
	if b.MovesStream {
		word |= branchMoves.put(1) | branchStream.put(int(b.Stream))
	}
	return word
}
