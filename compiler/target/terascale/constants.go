package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// constantPorts is what a group reads from the constant cache: two halves (xy or
// zw) of vectors, or on r600 any four components.
type constantPorts struct {
	keys  [4]int32
	count uint8
}

func (p *constantPorts) add(chip isa.Chip, o machine.Operand) bool {
	key, limit := int32(o.Offset)<<16|o.Index, uint8(4)
	if chip != isa.R600 {
		key, limit = key&^1, 2
	}
	if !slices.Contains(p.keys[:p.count], key) {
		if p.count == limit {
			return false
		}
		p.keys[p.count], p.count = key, p.count+1
	}
	return true
}

// literalPool is the literal words that follow a group.
type literalPool struct {
	words [isa.MaxLiterals]uint32
	count uint8
}

// source returns the operand for an immediate, and adds a literal if it needs a
// new one. A float may be the negation of an inline constant or of another literal.
func (p *literalPool) source(o machine.Operand, op isa.Op) (isa.Source, bool) {
	bits := o.Bits()
	if o.Mods&machine.Abs != 0 {
		bits &^= signBit
	}
	if o.Mods&machine.Neg != 0 {
		bits ^= signBit
	}
	if src, ok := p.find(bits); ok {
		return src, true
	}
	// Only an ordinary number is sure to pass through a modifier unchanged.
	if exponent := bits >> 23 & 0xff; !op.Has(isa.IntOperands) && exponent != 0 && exponent != 0xff {
		if src, ok := p.find(bits ^ signBit); ok {
			src.Neg = true
			return src, true
		}
	}
	if p.count == isa.MaxLiterals {
		return isa.Source{}, false
	}
	p.words[p.count], p.count = bits, p.count+1
	return isa.Source{Sel: isa.SelLiteral, Chan: p.count - 1}, true
}

func (p *literalPool) find(bits uint32) (isa.Source, bool) {
	for sel := isa.SelZero; sel <= isa.SelHalf; sel++ {
		if inline, _ := sel.Inline(); inline == bits {
			return isa.Source{Sel: sel}, true
		}
	}
	i := slices.Index(p.words[:p.count], bits)
	return isa.Source{Sel: isa.SelLiteral, Chan: uint8(i)}, i >= 0
}

// cacheLines is the lines that an ALU clause reads, sorted. They are shared out
// among the sets only when the clause is complete, so each new line may regroup them.
type cacheLines struct {
	lines [8]uint16 // bank << 9 | line, so that no two banks' lines are neighbours
	count uint8
}

func lineOf(o machine.Operand) uint16 {
	return uint16(o.Offset)<<9 | uint16(o.Index/(channels*isa.CacheLine))
}

func (c *cacheLines) add(chip isa.Chip, o machine.Operand) bool { return c.addLine(chip, lineOf(o)) }

func (c *cacheLines) addLine(chip isa.Chip, line uint16) bool {
	i, found := slices.BinarySearch(c.lines[:c.count], line)
	if found || int(c.count) == len(c.lines) {
		return found
	}
	copy(c.lines[i+1:], c.lines[i:])
	c.lines[i], c.count = line, c.count+1
	_, sets := c.sets()
	return sets <= chip.CacheSets()
}

// sets covers the lines with the fewest sets of one or two neighbours.
func (c *cacheLines) sets() (sets [4]isa.CacheSet, count int) {
	for i := uint8(0); i < c.count; count++ {
		set := isa.CacheSet{Bank: uint8(c.lines[i] >> 9), Line: uint8(c.lines[i]), Lines: 1}
		if i+1 < c.count && c.lines[i+1] == c.lines[i]+1 {
			set.Lines = 2
		}
		if i += set.Lines; count < len(sets) {
			sets[count] = set
		}
	}
	return sets, count
}

// cacheSource returns the operand for a constant in one of the sets.
func cacheSource(sets *[4]isa.CacheSet, o machine.Operand) isa.Source {
	vector := int(o.Index / channels)
	i := slices.IndexFunc(sets[:], func(set isa.CacheSet) bool {
		k := vector - int(set.Line)*isa.CacheLine
		return int16(set.Bank) == o.Offset && k >= 0 && k < int(set.Lines)*isa.CacheLine
	})
	return isa.Source{Sel: isa.CacheSel(i, vector-int(sets[i].Line)*isa.CacheLine), Chan: uint8(o.Index % channels)}
}
