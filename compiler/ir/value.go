package ir

import "math"

// Type is the type of a scalar value. Integers have no sign; operations do.
type Type uint8

// The types. Void marks an instruction without a result; Tuple one whose
// results are read through OpResult.
const (
	Void Type = iota
	Bool
	I32
	I16
	F32
	F16
	Tuple
)

func (t Type) String() string {
	return [...]string{"void", "bool", "i32", "i16", "f32", "f16", "tuple"}[t]
}

// IsFloat reports whether t is F32 or F16.
func (t Type) IsFloat() bool { return t == F32 || t == F16 }

// IsInt reports whether t is I32 or I16.
func (t Type) IsInt() bool { return t == I32 || t == I16 }

// IsHalf reports whether t is 16 bits wide.
func (t Type) IsHalf() bool { return t == I16 || t == F16 }

// Value is an operand: the result of an instruction, a constant, or undefined.
// It carries its type, and a constant its bits, so equal constants compare
// equal and need no instruction. The zero Value is "no operand".
type Value uint64

// None is the absent operand.
const None Value = 0

const (
	typeShift       = 32
	instrTag  Value = 1 << 40
	constTag  Value = 1 << 41
	undefTag  Value = 1 << 42
)

// Const returns the constant with these bits. A Bool is 0 or 1; 16-bit values
// lie in the low half, with the high half zero.
func Const(t Type, bits uint32) Value { return constTag | Value(t)<<typeShift | Value(bits) }

// Undef returns a value of which any bits will do.
func Undef(t Type) Value { return undefTag | Value(t)<<typeShift }

// Float returns an F32 constant.
func Float(x float32) Value { return Const(F32, math.Float32bits(x)) }

// Int returns an I32 constant.
func Int(x int32) Value { return Const(I32, uint32(x)) }

// The Bool constants.
const (
	False = constTag | Value(Bool)<<typeShift
	True  = False | 1
)

// Boolean returns True or False.
func Boolean(b bool) Value {
	if b {
		return True
	}
	return False
}

// Type returns the value's type.
func (v Value) Type() Type { return Type(v >> typeShift) }

// IsInstr reports whether v is the result of an instruction.
func (v Value) IsInstr() bool { return v&instrTag != 0 }

// IsConst reports whether v is a constant.
func (v Value) IsConst() bool { return v&constTag != 0 }

// IsUndef reports whether v is undefined.
func (v Value) IsUndef() bool { return v&undefTag != 0 }

// Index returns the place in Func.Code of the instruction that defines v.
func (v Value) Index() int { return int(uint32(v)) }

// Bits returns a constant's bits, and 0 for an undefined value.
func (v Value) Bits() uint32 { return uint32(v) }
