// Package assembly reads SPIR-V's binary and text forms into instructions.
package assembly

import (
	"encoding/binary"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// Instruction is one instruction, with at least the operands that the grammar requires.
type Instruction struct {
	Op grammar.Op
	// Type and Result are ids, or 0 if it has none; Args are the words after them.
	Type, Result uint32
	Args         []uint32
	// Line and Column are its place in the text. For a binary module, Line is where
	// spirv-dis prints it.
	Line, Column int
}

const (
	magic       = 0x07230203
	headerWords = 5 // spirv-dis prints as many lines for the header
)

func byteOrder(source []byte) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(source) >= 4 && order.Uint32(source) == magic {
			return order
		}
	}
	return nil
}

// IsBinary reports whether source starts with SPIR-V's magic number, in either byte order.
func IsBinary(source []byte) bool { return byteOrder(source) != nil }

// Decode reads a module for which IsBinary holds.
func Decode(source []byte) ([]Instruction, error) {
	if len(source)%4 != 0 || len(source) < 4*headerWords {
		return nil, diag.Errorf(1, 0, "the SPIR-V module is cut short: it has %d bytes", len(source))
	}
	order, words := byteOrder(source), make([]uint32, len(source)/4)
	for i := range words {
		words[i] = order.Uint32(source[4*i:])
	}
	if major, minor := words[1]>>16, words[1]>>8&0xff; major != 1 || minor > 6 {
		return nil, diag.Errorf(2, 0, "SPIR-V %d.%d is not supported; versions 1.0 to 1.6 are", major, minor)
	}
	var code []Instruction
	for rest, line := words[headerWords:], headerWords+1; len(rest) > 0; line++ {
		count := int(rest[0] >> 16)
		if count == 0 || count > len(rest) {
			return nil, diag.Errorf(line, 0, "the SPIR-V module is cut short or damaged: an instruction claims %d words, and %d are left", count, len(rest))
		}
		in := Instruction{Op: grammar.Op(rest[0]), Args: rest[1:count], Line: line}
		if err := in.splitResult(words[3]); err != nil {
			return nil, err
		}
		if in.Op == grammar.OpSource && len(in.Args) > 3 {
			line += strings.Count(Text(in.Args[3:]), "\n")
		} else if in.Op == grammar.OpSourceContinued || in.Op == grammar.OpString {
			line += strings.Count(Text(in.Args), "\n")
		}
		code, rest = append(code, in), rest[count:]
	}
	return code, nil
}

// splitResult moves the type and the result out of Args.
func (in *Instruction) splitResult(bound uint32) error {
	row := in.Op.Instruction()
	if row == nil {
		return diag.Errorf(in.Line, 0, "%s is not a SPIR-V instruction that slotwise knows", in.Op)
	}
	if len(in.Args) < int(row.Required) {
		return diag.Errorf(in.Line, 0, "%s needs at least %d operands", in.Op, row.Required)
	}
	for _, kind := range []byte(row.Operands[:min(2, len(row.Operands))]) {
		if grammar.Kind(kind) > grammar.Result {
			break
		}
		if in.Args[0] == 0 || in.Args[0] >= bound {
			return diag.Errorf(in.Line, 0, "%%%d is outside the module's bound on ids", in.Args[0])
		}
		if grammar.Kind(kind) == grammar.Result {
			in.Result = in.Args[0]
		} else {
			in.Type = in.Args[0]
		}
		in.Args = in.Args[1:]
	}
	return nil
}

// Text returns the string at the start of some words. It takes len(text)/4 + 1 of them.
func Text(words []uint32) string {
	var text []byte
	for i := range 4 * len(words) {
		c := byte(words[i/4] >> (i % 4 * 8))
		if c == 0 {
			break
		}
		text = append(text, c)
	}
	return string(text)
}
