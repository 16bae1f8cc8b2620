package isa

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// aluOpcodes finds an operation, plus one, by chip and then by opcode: those of
// two operands first, then those of three, then the LDS ones.
var aluOpcodes = func() (table [ChipCount][ldsOpcodes + 64]Op) {
	for chip := range ChipCount {
		for op := range OpCount {
			code := int(Ops[op].Code[chip.era()])
			switch {
			case op.Unit(chip) == UnitNone:
				continue
			case op.Has(LDS):
				code += ldsOpcodes
			case op.IsOp3():
				code += op3Opcodes
			}
			table[chip][code] = op + 1
		}
	}
	return table
}()

const op3Opcodes, ldsOpcodes = 256, 256 + 32

// Decode reads a program, up to its end marker or, in a fetch shader, its RET.
func Decode(chip Chip, code []byte) (*Program, error) {
	if len(code)%8 != 0 {
		return nil, fmt.Errorf("the code has %d bytes, but instructions take 8 each", len(code))
	}
	p := &Program{Chip: chip, Words: make([]uint32, len(code)/4)}
	for i := range p.Words {
		p.Words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	d := decoder{Program: p, firstClause: len(p.Words), unclaimed: len(p.Words)}
	d.instrs = make([]ALU, 0, len(code)/8)
	for {
		at := 2 * len(p.CF)
		if at >= d.firstClause {
			return nil, fmt.Errorf("word %d: the control flow has no end: it needs %s (rule 34)", at, endMarker(chip))
		}
		p.CF = append(p.CF, CF{})
		cf := &p.CF[len(p.CF)-1]
		if err := d.cf(cf, at); err != nil {
			return nil, fmt.Errorf("word %d: %w", at, err)
		}
		if cf.EndOfProgram || cf.Op == CFEnd || cf.Op == CFReturn {
			return p, nil
		}
	}
}

func endMarker(chip Chip) string {
	if chip == Cayman {
		return "a CF_END"
	}
	return "an end-of-program bit"
}

type decoder struct {
	*Program
	firstClause int
	// unclaimed bounds the work on code whose clauses overlap.
	unclaimed int
	instrs    []ALU
	groups    []Group
}

func (d *decoder) unknown(kind string, code int) error {
	return fmt.Errorf("%s opcode %#x does not exist on %s, or is one that slotwise does not read (rule 1)", kind, code, d.Chip)
}

func (d *decoder) coderAt(at, words int) coder {
	c := coder{decoding: true}
	copy(c.words[:], d.Words[at:at+words])
	return c
}

func (d *decoder) cf(cf *CF, at int) error {
	c := d.coderAt(at, 2)
	alu := c.words[1]>>29&1 != 0
	var code, address, count int
	c.cfOpcode(d.Chip, alu, &code)
	op := slices.IndexFunc(CFOps[:], func(info Info) bool {
		return int(info.Code[d.Chip]) == code && alu == (info.Form == FormALUClause || info.Form == FormALUExt)
	})
	if op < 0 {
		return d.unknown("CF", code)
	}
	cf.Op = CFOp(op)
	c.cf(d.Chip, cf, &address, &count)
	cf.Address = 2 * address
	switch cf.Op.Form() {
	case FormALUClause:
		if at > 0 && d.CF[at/2-1].Op == CFALUExt {
			extension := d.coderAt(at-2, 2)
			extension.extension(&cf.Cache)
		}
		return d.aluClause(cf, 2*(count+1))
	case FormFetchClause:
		return d.fetchClause(cf, count+1)
	default:
	}
	if cf.Op == CFRAT && cf.RATOp.String() == "" {
		return d.unknown("RAT", int(cf.RATOp))
	}
	return nil
}

func (d *decoder) claim(cf *CF, words int) error {
	d.firstClause = min(d.firstClause, cf.Address)
	d.unclaimed -= words
	switch {
	case cf.Address+words > len(d.Words):
		return fmt.Errorf("the %s clause ends at word %d, but the code has only %d", cf.Op, cf.Address+words, len(d.Words))
	case d.unclaimed < 0, cf.Address < 2*len(d.CF):
		return fmt.Errorf("the %s clause at word %d overlaps other code", cf.Op, cf.Address)
	}
	return nil
}

func (d *decoder) fetchClause(cf *CF, count int) error {
	if err := d.claim(cf, 4*count); err != nil {
		return err
	}
	cf.Fetches = make([]Fetch, count)
	for i := range cf.Fetches {
		c := d.coderAt(cf.Address+4*i, 4)
		code := int(c.words[0] & 31)
		if code == int(FetchOps[FetchScratch].Code[d.Chip]) {
			code |= int(c.words[0] & 0x700) // other kinds of memory
		}
		op := slices.IndexFunc(FetchOps[:], func(info Info) bool { return int(info.Code[d.Chip]) == code })
		if op < 0 {
			return d.unknown("fetch", code)
		}
		cf.Fetches[i].Op = FetchOp(op)
		c.fetch(d.Chip, &cf.Fetches[i])
	}
	return nil
}

func (d *decoder) aluClause(cf *CF, length int) error {
	if err := d.claim(cf, length); err != nil {
		return err
	}
	words, firstGroup := d.Words[cf.Address:cf.Address+length], len(d.groups)
	for len(words) > 0 {
		first := len(d.instrs)
		for last := false; !last; words = words[2:] {
			if len(words) == 0 {
				return errors.New("the ALU clause ends inside a group (rule 18)")
			}
			if len(d.instrs)-first > SlotT {
				return errors.New("a group has more than five instructions: set LAST on its final one (rule 2)")
			}
			in, err := d.alu(words[0], words[1])
			if err != nil {
				return err
			}
			d.instrs, last = append(d.instrs, in), words[0]>>31 != 0
		}
		group := Group{Instrs: slices.Clip(d.instrs[first:])}
		count := group.LiteralCount()
		if count > len(words) {
			return errors.New("the ALU clause ends before its last group's literals: count them in its length (rule 17)")
		}
		copy(group.Literals[:count], words)
		words = words[(count+1)&^1:]
		d.groups = append(d.groups, group)
	}
	cf.Groups = slices.Clip(d.groups[firstGroup:])
	return nil
}

func decodeSource(bits uint32) Source {
	return Source{Sel: Sel(bits & 511), Rel: bits>>9&1 != 0, Chan: uint8(bits >> 10 & 3), Neg: bits>>12&1 != 0}
}

func (d *decoder) alu(low, high uint32) (ALU, error) {
	in := ALU{
		Src: [3]Source{decodeSource(low), decodeSource(low >> 13)}, IndexMode: uint8(low >> 26 & 7), Predicate: Predicate(low >> 29 & 3),
		Swizzle: uint8(high >> 18 & 7), Dst: uint8(high >> 21 & 127), DstRel: high>>28&1 != 0, Chan: uint8(high >> 29 & 3), Clamp: high>>31 != 0,
	}
	table, code := 0, int(high>>13&31)
	switch {
	case high>>15&7 == 0:
		in.Src[0].Abs, in.Src[1].Abs = high&1 != 0, high&2 != 0
		in.UpdateExec, in.UpdatePred, in.Write = high&4 != 0, high&8 != 0, high&16 != 0
		rest := high & (1<<18 - 1) >> scaleShift(d.Chip)
		in.Scale, code = Scale(rest&3), int(rest>>2)
	case code == ldsOpcode && d.Chip >= Evergreen:
		in.Src[2] = decodeSource(high)
		if in.Dst > 63 || in.DstRel || in.Clamp || in.Src[0].Neg || in.Src[1].Neg || in.Src[2].Neg {
			return in, errors.New("an LDS instruction has an offset, which slotwise does not read")
		}
		table, code, in.Dst = ldsOpcodes, int(in.Dst), 0
	default:
		table, in.Src[2], in.Write = op3Opcodes, decodeSource(high), true
	}
	op := aluOpcodes[d.Chip][table+code]
	if op == 0 {
		return in, d.unknown("ALU", code)
	}
	in.Op = op - 1
	return in, nil
}
