// Package toy describes a small imaginary chip, for tests of the shared machine layer.
package toy

import (
	"errors"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// The operations.
const (
	opAdd = machine.FirstTargetOp + iota
	_     // load
	_     // store
	opVector
	opAccumulate
	_ // wide
	opSwitch
)

const memory machine.Streams = 1

// Desc has eight registers r0 to r7, whose halves are h0 to h15. Its vector takes
// aligned consecutive sources, accumulate writes its first source, wide clobbers
// early, and switch destroys r7.
var Desc = machine.NewDesc(machine.Desc{
	Ops: []machine.OpInfo{
		{Name: "add", Attrs: []machine.Attr{{Name: "round", Values: []string{"nearest", "down"}}}},
		{Name: "load", Reads: memory, Attrs: []machine.Attr{{Name: "at"}}},
		{Name: "store", Traits: machine.Effect, Writes: memory},
		{Name: "vector", Traits: machine.Effect},
		{Name: "accumulate"},
		{Name: "wide", Traits: machine.EarlyClobber},
		{Name: "switch", Traits: machine.Effect},
	},
	Files:   []machine.File{{Name: "general", Units: 16}},
	Classes: []machine.ClassInfo{class("full", "r", 2), class("half", "h", 1)},
	Spaces:  []machine.Space{{Name: "c", Banked: true, Vec4: true}, {Name: "u"}},
	Flags:   []string{"clamp"},
	Mods:    []string{"not"},
	Constraints: func(list []machine.Constraint, in *machine.Instr) []machine.Constraint {
		switch in.Op {
		case opVector:
			return append(list, machine.Constraint{Kind: machine.Contiguous, Count: len(in.Srcs), Align: 4})
		case opAccumulate:
			return append(list, machine.Constraint{Kind: machine.Tied})
		}
		return list
	},
	Clobbers: func(in *machine.Instr) []int32 {
		if in.Op == opSwitch {
			return []int32{14, 15}
		}
		return nil
	},
	Validate: func(_ *machine.Func, in *machine.Instr) error {
		if (in.Op == opAdd || in.Op == opAccumulate) && (len(in.Dsts) != 1 || len(in.Srcs) != 2) {
			return errors.New("takes one result and two operands")
		}
		return nil
	},
})

func class(name, prefix string, size int) machine.ClassInfo {
	c := machine.ClassInfo{Name: name, Size: size, SpillBytes: 2 * size, RegName: func(unit int) string { return prefix + strconv.Itoa(unit/size) }}
	for unit := 0; unit < 16; unit += size {
		c.Regs = append(c.Regs, int32(unit))
	}
	return c
}

// Preamble is what Parse puts before the code. It takes four lines.
const Preamble = "machine 1 toy optimized\nframe 16\nset answer 42\ncode\n"

// Parse reads instructions in the text form.
func Parse(code string) (*machine.Func, error) {
	text, err := machine.ReadHeading(Preamble + code)
	if err != nil {
		return nil, err
	}
	return text.Parse(Desc, machine.Promise{})
}

// Code returns the instructions in the text form.
func Code(f *machine.Func) string {
	text, _ := machine.Print(f, machine.Heading{})
	_, code, _ := strings.Cut(text, "\ncode\n")
	return code
}
