package isa

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// InstrBytes is the size of every instruction.
const InstrBytes = 8

// Encode returns the code as the chip fetches it: the instructions, then at
// least four nops, up to a multiple of 16 instructions.
func Encode(code []Instr) ([]byte, error) {
	out := make([]byte, (len(code)+4+15)/16*16*InstrBytes)
	for i := range code {
		word, err := code[i].Encode()
		if err != nil {
			return nil, fmt.Errorf("instruction %d (%s): %w", i, &code[i], err)
		}
		binary.LittleEndian.PutUint64(out[i*InstrBytes:], word)
	}
	return out, nil
}

// Decode reads machine code, without the padding after its last end.
func Decode(bytes []byte) ([]Instr, error) {
	if len(bytes)%InstrBytes != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of 8-byte instructions", len(bytes))
	}
	code := make([]Instr, len(bytes)/InstrBytes)
	used := 0
	for i := range code {
		word := binary.LittleEndian.Uint64(bytes[i*InstrBytes:])
		if word == 0 {
			continue
		}
		if err := code[i].Decode(word); err != nil {
			return nil, fmt.Errorf("instruction %d (%016x): %w", i, word, err)
		}
		used = i + 1
	}
	if used > 0 && code[used-1].Op == End {
		code = code[:used]
	}
	return code, nil
}

// Encode returns the instruction's bits, or says which part does not fit them.
func (in *Instr) Encode() (uint64, error) {
	c := codec{word: patterns[in.Op].bits}
	c.fields(in)
	return c.word, c.err
}

// Decode sets the instruction from its bits. It refuses any bit that it cannot
// account for, so that Encode gives the same word back.
func (in *Instr) Decode(word uint64) error {
	for _, op := range candidates[bucket(word)] {
		if p := patterns[op]; word&p.mask == p.bits {
			*in = Instr{Op: op}
			c := codec{word: word, seen: p.mask, decoding: true}
			c.fields(in)
			if unknown := word &^ c.seen; c.err == nil && unknown != 0 {
				return fmt.Errorf("%s has unknown bits %016x", op, unknown)
			}
			return c.err
		}
	}
	return fmt.Errorf("unknown opcode in category %d", word>>61)
}

// pattern is the bits that identify an operation.
type pattern struct{ mask, bits uint64 }

func (p pattern) with(low, width uint, value uint8) pattern {
	mask := uint64(1)<<width - 1
	return pattern{p.mask | mask<<low, p.bits | uint64(value)&mask<<low}
}

func (p pattern) withBit(at uint, set bool) pattern {
	if set {
		return p.with(at, 1, 1)
	}
	return p.with(at, 1, 0)
}

func patternOf(op Op) pattern {
	code := Opcodes[op].code
	p := pattern{}.with(61, 3, uint8(op.Category()))
	switch layout := Opcodes[op].layout; layout {
	case flowLayout:
		return p.with(55, 4, code).with(49, 1, code>>4)
	case branchLayout:
		return p.with(55, 4, 1).with(49, 1, 0).with(37, 3, code)
	case moveLayout:
		return p.with(57, 2, 0)
	case multiMoveLayout:
		return p.with(57, 2, 2).with(40, 2, code)
	case binaryLayout, specialLayout:
		if op.Is(Varying) {
			p = p.withBit(50, op == Flat)
		}
		return p.with(53, 6, code)
	case ternaryLayout, shiftLogicLayout:
		return p.with(55, 4, code).withBit(13, layout == shiftLogicLayout)
	case loadLayout, localAtomicLayout:
		return p.with(54, 5, code).with(0, 1, 1).withBit(23, layout == loadLayout)
	case storeLayout:
		return p.with(54, 5, code).with(23, 1, 1).with(40, 1, 1)
	case storeConstLayout:
		return p.with(54, 5, code).with(23, 1, 1)
	case uniformLayout, bufferLayout:
		p = p.with(53, 6, 1).with(14, 6, code).with(22, 1, 1).withBit(21, layout == bufferLayout)
		return p.withBit(52, op == CopyUniform || op.Is(Atomic))
	case barrierLayout:
		return p.with(55, 4, code).with(49, 1, 1)
	}
	return p.with(54, 5, code)
}

// bucket sorts words by the category and the two opcode bits that every layout has.
func bucket(word uint64) uint64 { return word>>61<<2 | word>>57&3 }

var patterns, candidates = func() (patterns [OpCount]pattern, candidates [32][]Op) {
	for op := range OpCount {
		patterns[op] = patternOf(op)
		b := bucket(patterns[op].bits)
		candidates[b] = append(candidates[b], op)
	}
	return patterns, candidates
}()

// codec moves fields between an Instr and its word in either direction, so that
// each layout is written down once.
type codec struct {
	word, seen uint64
	decoding   bool
	err        error
}

var (
	errOperand  = errors.New("an operand is of a kind that its field cannot hold")
	errReserved = errors.New("a field has a reserved value")
)

func (c *codec) require(ok bool, err error) {
	if !ok && c.err == nil {
		c.err = err
	}
}

// bits moves an unsigned field: it takes the value to encode and returns the value that the word holds.
func (c *codec) bits(value uint32, low, width uint) uint32 {
	mask := uint64(1)<<width - 1
	if c.decoding {
		c.seen |= mask << low
		return uint32(c.word >> low & mask)
	}
	if uint64(value) > mask {
		c.overflow(int64(value), width)
	}
	c.word |= uint64(value) & mask << low
	return value
}

func (c *codec) overflow(value int64, width uint) {
	c.require(false, fmt.Errorf("%d does not fit in %d bits", value, width))
}

func field[T ~uint8 | ~uint16 | ~int32](c *codec, v *T, low, width uint) {
	*v = T(c.bits(uint32(*v), low, width))
}

func (c *codec) signed(v *int32, low, width uint) {
	shift := 32 - width
	if *v<<shift>>shift != *v {
		c.overflow(int64(*v), width)
	}
	*v = int32(c.bits(uint32(*v)<<shift>>shift, low, width)) << shift >> shift
}

func (c *codec) bit(set bool, at uint) bool {
	if c.decoding {
		c.seen |= 1 << at
		return c.word>>at&1 != 0
	}
	if set {
		c.word |= 1 << at
	}
	return set
}

func (c *codec) flag(in *Instr, f Flags, at uint) {
	if c.bit(in.Has(f), at) {
		in.Flags |= f
	}
}

// is moves a field that selects an operand's kind: it reports whether the operand
// has that kind, which the field shows by holding this value.
func (c *codec) is(o *Operand, kind Kind, value uint32, low, width uint) bool {
	if c.decoding && uint32(c.word>>low)&(1<<width-1) == value {
		o.Kind = kind
	} else if c.decoding || o.Kind != kind {
		return false
	}
	c.bits(value, low, width)
	return true
}

// register moves an 8-bit field that can only name a register.
func (c *codec) register(o *Operand, low uint, half bool) {
	if c.decoding {
		o.Kind, o.Half = Reg, half
	}
	c.require(o.Kind == Reg && o.Half == half, errOperand)
	field(c, &o.Value, low, 8)
}
