package isa

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Floats is the chip's arithmetic, for the simulator and for constant folding.
var Floats = arith.Mode{Flush: true, MadRounding: arith.MadTruncated, NaN: 0x7fffffff, SatKeepsNaN: true}

// The chip's limits.
const (
	MinRegisters    = 4
	MaxRegisters    = 128
	MaxHalves       = 64 // registers that have halves, and that the short forms reach
	MaxAttributes   = 16
	MaxOutputWords  = 64
	MaxVaryingWords = 60
	MaxColors       = 8
	MaxBanks        = 14
	MaxTextures     = 16
	MaxStackEntries = 64
	MemoryBytes     = 1 << 16 // of l[], and of each constant bank
	// NearConstBytes is how much of a bank an arithmetic operand reaches without $a.
	NearConstBytes = 512
	// FacingWord is the v[] word that is all ones on a front face.
	FacingWord = 255
)

// Header is what a driver needs beside the code to launch it.
type Header struct {
	Interface ir.Interface `json:"interface"`
	// Registers is the number granted. The rest read as 0.
	Registers  int `json:"registers"`
	LocalBytes int `json:"localBytes"`
	// Inputs describes the words of a[] or v[].
	Inputs []Word `json:"inputs"`
	// Outputs describes the words of o[], or the registers that hold a fragment's results.
	Outputs []Word `json:"outputs"`
	// Banks describes c0[] and up.
	Banks []Bank `json:"banks"`
	// Textures gives the place in Interface.Textures of each $t, and of the $s of that number.
	Textures []int `json:"textures"`
}

// Word is one component of a slot of the interface, or of a system value.
type Word struct {
	// Slot is Unused, or with System an ir.SystemValue.
	Slot      int  `json:"slot"`
	Component int  `json:"component"`
	System    bool `json:"system,omitempty"`
}

// Unused is the Slot of a gap between outputs, and the Buffer of what has none.
const Unused = -1

// Bank is a buffer of the interface, or else a list of words that the driver gathers.
type Bank struct {
	Buffer   int        `json:"buffer"`
	Gathered []Gathered `json:"gathered,omitempty"`
}

// Gathered is the word of a buffer at byte Value or, without a buffer, Value itself.
type Gathered struct {
	Buffer int    `json:"buffer"`
	Value  uint32 `json:"value"`
}

// Interpolation returns how a v[] word that Inputs describes changes over a triangle.
func (h *Header) Interpolation(w Word) ir.Interpolation {
	if w.System {
		return ir.NoPerspective
	}
	return h.Interface.Inputs[w.Slot].Interp
}

// ZeroRegister returns the register that code reads for 0, given how many are granted.
func ZeroRegister(granted int) int {
	if granted < MaxHalves {
		return MaxHalves - 1
	}
	return MaxRegisters - 1
}

// The bits of a flag register.
const (
	FlagZero = 1 << iota
	FlagSign
	FlagCarry
	FlagOverflow
)

// Holds reports whether the test passes on a flag register's bits.
func (c Cond) Holds(flags uint8) bool {
	z, s, carry, o := flags&FlagZero != 0, flags&FlagSign != 0, flags&FlagCarry != 0, flags&FlagOverflow != 0
	if c&8 != 0 {
		return !c.Not().Holds(flags)
	}
	switch c {
	case Less:
		return (s && !z) != o
	case Equal:
		return z && !s
	case Less | Equal:
		return s != (z || o)
	case Greater:
		return !z && s == o
	case Less | Greater:
		return !z
	case Greater | Equal:
		return s == o
	case Less | Equal | Greater:
		return !z || !s
	case Overflow:
		return o
	case Carry:
		return carry
	case Above:
		return carry && !z
	case Sign:
		return s
	}
	return false
}
