package isa

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// ldsOpcode is the three-operand opcode that all LDS operations share.
const ldsOpcode = 0x11

var errOverflow = errors.New("a value is too large for its field")

// Encode returns the program as the chip fetches it: the CF instructions, then
// their clauses in order. It sets the Address of each clause. It refuses only
// what the bits cannot say; Check knows the hardware's rules.
func Encode(p *Program) ([]byte, error) {
	end := 2 * len(p.CF)
	for i := range p.CF {
		cf := &p.CF[i]
		switch cf.Op.Form() {
		case FormALUClause:
			cf.Address = end
			end += 2 * cf.Units()
		case FormFetchClause:
			cf.Address = (end + 3) &^ 3
			end = cf.Address + 4*len(cf.Fetches)
		default:
		}
	}
	code := make([]byte, 4*end)
	for i := range p.CF {
		if err := p.encodeCF(code, i); err != nil {
			return nil, fmt.Errorf("cannot encode CF %d (%s) for %s: %w", i, p.CF[i].Op, p.Chip, err)
		}
	}
	return code, nil
}

// Units returns the length of an ALU clause in 64-bit units.
func (cf *CF) Units() int {
	units := 0
	for i := range cf.Groups {
		units += cf.Groups[i].Units()
	}
	return units
}

// NeedsExt reports whether an ALU clause must follow an ALU_EXT.
func (cf *CF) NeedsExt() bool {
	return cf.Cache[2].Lines|cf.Cache[3].Lines != 0 || cf.Cache[0].Index|cf.Cache[1].Index != IndexNone
}

// extended returns the instruction that runs the clause which an ALU_EXT at index
// i extends, or nil if none follows.
func (p *Program) extended(i int) *CF {
	if i+1 == len(p.CF) || p.CF[i+1].Op.Form() != FormALUClause {
		return nil
	}
	return &p.CF[i+1]
}

func (p *Program) encodeCF(code []byte, i int) error {
	cf := &p.CF[i]
	form := cf.Op.Form()
	alu := form == FormALUClause || form == FormALUExt
	switch {
	case !cf.Op.On(p.Chip):
		return errors.New("the chip lacks it")
	case cf.EndOfProgram && (alu || p.Chip == Cayman):
		return errors.New("it has no end-of-program bit")
	}
	var c coder
	var err error
	count := 0
	switch form {
	case FormALUExt:
		next := p.extended(i)
		if next == nil {
			return errors.New("no ALU clause follows")
		}
		c.extension(&next.Cache)
	case FormALUClause:
		if cf.NeedsExt() && (i == 0 || p.CF[i-1].Op != CFALUExt) {
			return errors.New("its constant sets need an ALU_EXT before it")
		}
		count, err = encodeGroups(p.Chip, code[4*cf.Address:], cf.Groups)
	case FormFetchClause:
		count, err = len(cf.Fetches), encodeFetches(p.Chip, code[4*cf.Address:], cf.Fetches)
	default:
	}
	if err != nil {
		return err
	}
	opcode, address := int(CFOps[cf.Op].Code[p.Chip]), cf.Address/2
	count--
	c.cfOpcode(p.Chip, alu, &opcode)
	c.cf(p.Chip, cf, &address, &count)
	if c.overflow {
		return errOverflow
	}
	putPair(code[8*i:], c.words[0], c.words[1])
	return nil
}

func putPair(code []byte, low, high uint32) {
	binary.LittleEndian.PutUint64(code, uint64(high)<<32|uint64(low))
}

func encodeFetches(chip Chip, code []byte, fetches []Fetch) error {
	for i := range fetches {
		f := &fetches[i]
		if !f.Op.On(chip) {
			return fmt.Errorf("the chip lacks %s", f.Op)
		}
		c := coder{words: [4]uint32{uint32(FetchOps[f.Op].Code[chip])}}
		if c.fetch(chip, f); c.overflow {
			return fmt.Errorf("%s: %w", f.Op, errOverflow)
		}
		putPair(code[16*i:], c.words[0], c.words[1])
		putPair(code[16*i+8:], c.words[2], 0)
	}
	return nil
}

func encodeGroups(chip Chip, code []byte, groups []Group) (units int, err error) {
	for g := range groups {
		group := &groups[g]
		if len(group.Instrs) == 0 {
			return 0, fmt.Errorf("group %d is empty", g+1)
		}
		for i := range group.Instrs {
			in := &group.Instrs[i]
			if err := encodable(chip, in); err != nil {
				return 0, fmt.Errorf("group %d, %s: %w", g+1, in.Op, err)
			}
			low, high := encodeALU(chip, in)
			putPair(code[8*units:], low|bit(i == len(group.Instrs)-1, 31), high)
			units++
		}
		for i, count := 0, group.LiteralCount(); i < count; i += 2 {
			second := uint32(0)
			if i+1 < count {
				second = group.Literals[i+1]
			}
			putPair(code[8*units:], group.Literals[i], second)
			units++
		}
	}
	return units, nil
}

func encodable(chip Chip, in *ALU) error {
	a, b, c := &in.Src[0], &in.Src[1], &in.Src[2]
	switch {
	case in.Op.Unit(chip) == UnitNone:
		return errors.New("the chip lacks it")
	case in.Op.IsOp3() && in.usesOp2Fields():
		return errors.New("the three-operand encoding has no abs, output scale or update bits")
	case in.Op.Has(LDS) && (a.Neg || b.Neg || c.Neg || in.Clamp || in.DstRel):
		return errors.New("the LDS encoding has no modifiers")
	case in.Dst > 127, (in.Chan | a.Chan | b.Chan | c.Chan | uint8(in.Scale) | uint8(in.Predicate)) > 3,
		(a.Sel | b.Sel | c.Sel) > 511, (in.Swizzle | in.IndexMode) > 7:
		return errOverflow
	}
	return nil
}

func (in *ALU) usesOp2Fields() bool {
	return in.Src[0].Abs || in.Src[1].Abs || in.Src[2].Abs || in.Scale != ScaleNone || in.UpdateExec || in.UpdatePred
}

func encodeSource(s *Source) uint32 {
	return uint32(s.Sel) | bit(s.Rel, 9) | uint32(s.Chan)<<10 | bit(s.Neg, 12)
}

// scaleShift returns where the output scale lies; the opcode follows it.
func scaleShift(chip Chip) uint {
	if chip == R600 {
		return 6
	}
	return 5
}

func encodeALU(chip Chip, in *ALU) (low, high uint32) {
	low = encodeSource(&in.Src[0]) | encodeSource(&in.Src[1])<<13 | uint32(in.IndexMode)<<26 | uint32(in.Predicate)<<29
	high = uint32(in.Swizzle)<<18 | uint32(in.Chan)<<29
	opcode := uint32(Ops[in.Op].Code[chip.era()])
	if in.Op.Has(LDS) {
		return low, high | encodeSource(&in.Src[2]) | ldsOpcode<<13 | opcode<<21
	}
	high |= uint32(in.Dst)<<21 | bit(in.DstRel, 28) | bit(in.Clamp, 31)
	if in.Op.IsOp3() {
		return low, high | encodeSource(&in.Src[2]) | opcode<<13
	}
	high |= bit(in.Src[0].Abs, 0) | bit(in.Src[1].Abs, 1) | bit(in.UpdateExec, 2) | bit(in.UpdatePred, 3) | bit(in.Write, 4)
	return low, high | (uint32(in.Scale)|opcode<<2)<<scaleShift(chip)
}
