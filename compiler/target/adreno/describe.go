package adreno

import (
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// wordDocs explains the listing's words other than opcodes, without their digits.
var wordDocs = map[string]string{
	"ss":     "First wait for all special functions and workgroup loads, and until earlier instructions have read their registers.",
	"sy":     "First wait for all texture lookups and memory loads.",
	"jp":     "A join point: lanes that a branch parked resume here.",
	"ei":     "The last read of a varying, which frees their storage.",
	"eq":     "Stops the lanes that only served derivatives.",
	"ul":     "The last use of the index in a0.x.",
	"rpt":    "Repeats the instruction, on the next destination register each time.",
	"sat":    "Clamps the result to [0, 1].",
	"neg":    "Negates the source.",
	"abs":    "Takes the source's magnitude.",
	"absneg": "Takes the source's magnitude, and negates it.",
	"even":   "Rounds to nearest, ties to even, instead of toward zero.",
	"cov":    "Converts a value from the first type to the second.",
	"mova":   "Loads an address register, which can be used 6 slots later.",
	"r":      "A 32-bit register. The fewer a shader has, the more waves run. As (r): the source moves on with each repeat.",
	"hr":     "A 16-bit register: half register n is a half of full register n/2.",
	"c":      "A word of the const file: a uniform, an immediate, or a result of the preamble.",
	"hc":     "A word of the const file, narrowed to 16 bits as it is read.",
	"a":      "An address register: a0.x is each lane's index for relative operands.",
	"p":      "A predicate, which a branch or kill can read 6 slots after it is written. As p[..]: the lane's private memory.",
	"l":      "The workgroup's shared memory.",
	"s#":     "A sampler.",
	"t#":     "A texture.",
}

// describe explains an opcode with any suffixes, a flag or a register.
func describe(word string) string {
	word = strings.Trim(word, "()!,")
	for name := word; ; name = name[:strings.LastIndexByte(name, '.')] {
		for i := range isa.Opcodes {
			if isa.Opcodes[i].Name == name {
				return isa.Opcodes[i].Doc
			}
		}
		if !strings.Contains(name, ".") {
			if n, err := strconv.Atoi(strings.TrimPrefix(name, "r")); err == nil && name[0] == 'r' && n >= maxRegs && n < maxRegs+isa.SharedRegs/4 {
				return "A high register, which has one value for the whole wave and is outside the footprint."
			}
			if stem := strings.TrimRight(name, "0123456789"); stem != "nop" {
				return wordDocs[stem]
			}
			return "Idle slots after the instruction."
		}
	}
}
