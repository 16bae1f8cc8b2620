package machine

// Kind says what an operand names.
type Kind uint8

// The kinds of operand.
const (
	None      Kind = iota // an unused place, such as a masked-out texture channel
	Virtual               // Index is a virtual register
	Physical              // Index is the register's first unit
	Immediate             // Index holds the bits
	Memory                // Index is an address in bank Offset of the space Class
)

// Mods modify an operand. A target names the bits from FirstTargetMod up in Desc.Mods.
type Mods uint16

// The modifiers that shared code knows. Abs applies before Neg.
const (
	Neg Mods = 1 << iota
	Abs
	// Indexed adds a run-time index to an array element or a Memory address. The
	// index is another operand of the instruction.
	Indexed
	// Keep marks a write that may leave the old value, in some lanes or some bits.
	Keep
	FirstTargetMod
)

// Operand is a source or a destination. Every register operand is a scalar or
// an array element: a vector is several operands under a Constraint, so there
// is nothing to split or collect.
type Operand struct {
	Kind  Kind
	Class Class
	Mods  Mods
	Index int32
	// Offset is the element of an array, or the bank of a Memory operand.
	Offset int16
	// Len is the length of an array, and 0 for a scalar.
	Len int16
}

// Imm returns an immediate.
func Imm(bits uint32) Operand { return Operand{Kind: Immediate, Index: int32(bits)} }

// Phys returns the physical register of a class that starts at a unit.
func Phys(class Class, unit int) Operand {
	return Operand{Kind: Physical, Class: class, Index: int32(unit)}
}

// Mem returns an operand in one of the target's Spaces.
func Mem(space, bank, address int) Operand {
	return Operand{Kind: Memory, Class: Class(space), Offset: int16(bank), Index: int32(address)}
}

// Bits returns an immediate's bits.
func (o Operand) Bits() uint32 { return uint32(o.Index) }

// IsReg reports whether the operand is a register, virtual or physical.
func (o Operand) IsReg() bool { return o.Kind == Virtual || o.Kind == Physical }

// IsPlainReg reports whether the operand is a scalar register without modifiers.
func (o Operand) IsPlainReg() bool { return o.IsReg() && o.Mods == 0 && o.Len == 0 }

// Partial reports whether writing the operand leaves some of its register as it was.
func (o Operand) Partial() bool { return o.Mods&Keep != 0 || o.Len > 0 }

// With returns the operand with more modifiers.
func (o Operand) With(m Mods) Operand { o.Mods |= m; return o }

// Bare returns the operand without modifiers.
func (o Operand) Bare() Operand { o.Mods = 0; return o }

// Negated returns the operand with its sign flipped.
func (o Operand) Negated() Operand { o.Mods ^= Neg; return o }

// Magnitude returns the operand's absolute value.
func (o Operand) Magnitude() Operand { o.Mods = o.Mods&^Neg | Abs; return o }

// Element returns element i of an array.
func (o Operand) Element(i int) Operand { o.Offset = int16(i); return o }

// Rename makes the operand name another register and keeps its modifiers and element.
func (o *Operand) Rename(to Operand) { o.Kind, o.Class, o.Index = to.Kind, to.Class, to.Index }
