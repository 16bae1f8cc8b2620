// Package grammar holds SPIR-V's instructions and enumerations, generated from
// Khronos's machine-readable grammar.
package grammar

import (
	"cmp"
	"slices"
	"strconv"
)

// The directory is include/spirv/unified1 of Khronos's SPIRV-Headers.
//go:generate go run ./generate $SPIRV_GRAMMAR

// Op is an opcode.
type Op uint16

// Kind is the kind of an operand: one of these, or an enumeration.
type Kind uint8

// The kinds that are no enumeration.
const (
	ResultType Kind = iota
	Result
	ID
	Integer
	Text
	Number      // of the result's type
	ExtendedOp  // an instruction of an imported set
	SpecifiedOp // an opcode, followed by its operands
	Case        // a literal and an id
	IDInteger
	IDPair
	firstEnumeration
)

// Instruction is one row of the grammar.
type Instruction struct {
	Op   Op
	Name string
	// Operands has one Kind in each byte. The first Required must be present.
	Operands string
	Required uint8
	// Repeats says that the last operand may come any number of times.
	Repeats bool
}

// Enumerant is a named value, with the kinds of the operands that it brings.
type Enumerant struct {
	Name       string
	Value      uint32
	Parameters string
}

// Enumeration is a kind of operand that takes named values.
type Enumeration struct {
	Name       string
	IsMask     bool
	Enumerants []Enumerant
}

// Instruction returns the opcode's row, or nil.
func (op Op) Instruction() *Instruction {
	i, found := slices.BinarySearchFunc(Instructions, op, func(in Instruction, op Op) int { return cmp.Compare(in.Op, op) })
	if !found {
		return nil
	}
	return &Instructions[i]
}

func (op Op) String() string {
	if in := op.Instruction(); in != nil {
		return in.Name
	}
	return "opcode " + strconv.Itoa(int(op))
}

// Enumeration returns the named values of a kind from ExtendedOp, which has
// those of GLSL.std.450, or of an enumeration.
func (k Kind) Enumeration() *Enumeration {
	if k == ExtendedOp {
		return &standardFunctions
	}
	return &enumerations[k-firstEnumeration]
}

// Name returns the name of a value of an enumeration, or its number.
func (k Kind) Name(value uint32) string {
	for _, e := range k.Enumeration().Enumerants {
		if e.Value == value {
			return e.Name
		}
	}
	return strconv.FormatUint(uint64(value), 10)
}
