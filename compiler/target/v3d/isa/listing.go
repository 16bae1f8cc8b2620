package isa

import (
	"fmt"
	"strconv"
	"strings"
)

// The names of modifiers, by value, as they follow a dot in a listing.
var (
	UnpackNames = []string{"", "abs", "l", "h", "sat", "nsat", "max0", "ff", "ll", "hh", "swp", "ul", "uh", "il", "ih"}
	PackNames   = []string{"", "l", "h"}
	CondNames   = []string{"", "ifa", "ifb", "ifna", "ifnb"}
	FlagNames   = []string{
		"", "pushz", "pushn", "pushc", "andz", "andnz", "nornz", "norz",
		"andn", "andnn", "nornn", "norn", "andc", "andnc", "nornc", "norc",
	}
	VoteNames  = []string{"", "", "a0", "na0", "alla", "anyna", "anya", "allna"}
	VoterNames = []string{"", "p", "q"}
)

var unitNames = [2]string{"add", "mul"}

// Term is a word of a listing and what it means.
type Term struct{ Name, Doc string }

// SignalTerms describes the signals, by bit.
var SignalTerms = []Term{
	{"thrsw", "switches threads after two more instructions; twice in a row marks the last switch, and after that it ends the program"},
	{"ldvary", "takes the next varying; its constant term reaches the load register one instruction late"},
	{"ldtmu", "takes the next word from the TMU's result queue"},
	{"ldtlb", "reads the tile buffer"},
	{"ldtlbu", "reads the tile buffer, with a configuration from the uniform stream"},
	{"ldunif", "takes the next word of the uniform stream into the load register (r5 or rf0)"},
	{"ldunifrf", "takes the next word of the uniform stream into any register"},
	{"ldunifa", "reads the word at the unifa address into the load register, and advances the address"},
	{"ldunifarf", "reads the word at the unifa address into any register, and advances the address"},
	{"wrtmuc", "sends the next word of the uniform stream to the TMU as configuration"},
	{"ucb", "a signal whose meaning is not published"},
	{"rotate", "rotates the lanes of the mul unit's result"},
}

// magicTerms describes the magic addresses, by their distance from R0.
var magicTerms = [64]Term{
	{"r0", "an accumulator: it needs no read port, and is lost at a thread switch"},
	{"r1", "an accumulator"}, {"r2", "an accumulator"}, {"r3", "an accumulator"}, {"r4", "an accumulator"},
	{"r5", "the load register of 4.2, which holds one value for each quad"},
	{"-", "no destination"},
	{"tlb", "the next word for the tile buffer"},
	{"tlbu", "as tlb, after taking a configuration from the uniform stream"},
	{"unifa", "sets the address for ldunifa, from lane 0"},
	{"tmul", "a TMU register that compilers leave unused"},
	{"tmud", "data for a store or an atomic operation"},
	{"tmua", "the address of a memory access, which starts it"},
	{"tmuau", "as tmua, after taking a configuration from the uniform stream"},
	{"vpm", "an older way to write the vertex memory"},
	{"vpmu", "as vpm, with a configuration from the uniform stream"},
	{"sync", "signals a barrier"},
	{"syncu", "signals a barrier, with a configuration from the uniform stream"},
	{"syncb", "joins a barrier, and blocks at the next thread switch"},
	{"recip", ""}, {"rsqrt", ""}, {"exp", ""}, {"log", ""}, {"sin", ""}, {"rsqrt2", ""},
	TMUC - R0: {"tmuc", "sets the TMU's configuration"},
	{"tmus", "the s coordinate, which starts a lookup"},
	{"tmut", "the t coordinate"},
	{"tmur", "the r coordinate"},
	{"tmui", "the array layer"},
	{"tmub", "the level of detail, or its bias"},
	{"tmudref", "the depth to compare with"},
	{"tmuoff", "texel offsets, four bits each"},
	{"tmuscm", "the s coordinate, which starts a cube lookup"},
	{"tmusf", "the integer s coordinate, which starts a texel fetch"},
	{"tmuslod", "the s coordinate, which starts a lookup at the level in tmub"},
	{"tmuhs", "as tmus, with half-float coordinates"},
	{"tmuhscm", "as tmuscm, with half-float coordinates"},
	{"tmuhsf", "as tmusf, with 16-bit coordinates"},
	{"tmuhslod", "as tmuslod, with half-float coordinates"},
	Rep - R0: {"r5rep", "spreads lane 0 over the load register"},
}

// magicName returns "" for an address that this version lacks.
func (v Version) magicName(r Reg) string {
	switch {
	case v == V42:
	case r == R5:
		return "quad"
	case r == Rep:
		return "rep"
	case r.IsAccumulator() || r.IsSFU():
		return ""
	}
	return magicTerms[r-R0].Name
}

// RegName returns the name of a register, address or immediate in a listing.
func (v Version) RegName(r Reg) string {
	switch {
	case r.IsFile():
		return "rf" + strconv.Itoa(int(r))
	case r >= firstImmediate+32:
		return fmt.Sprintf("0x%08x", r.Bits())
	case r.IsImmediate():
		return strconv.Itoa(int(int32(r.Bits())))
	}
	return v.magicName(r)
}

// Terms explains the operations, signals and addresses of this version.
func (v Version) Terms() []Term {
	terms := []Term{{"bu", "branches after three more instructions, and moves the uniform stream along"}}
	for op := range OpCount {
		if v.Runs(AddUnit, op) || v.Runs(MulUnit, op) {
			terms = append(terms, Term{op.String(), op.Info().Doc})
		}
	}
	for k, term := range magicTerms {
		if name := v.magicName(R0 + Reg(k)); name != "" && term.Doc != "" {
			terms = append(terms, Term{name, term.Doc})
		}
	}
	return append(terms, SignalTerms...)
}

// columnWidth is the width of each unit's column in Mesa's listings.
const columnWidth = 30

// Format returns an instruction's line in a listing, in Mesa's syntax.
func (v Version) Format(in *Instr) string {
	if in.IsBranch {
		return v.formatBranch(&in.Branch)
	}
	line := fmt.Sprintf("%-*s; %s", columnWidth, v.FormatALU(&in.ALU[AddUnit]), v.FormatALU(&in.ALU[MulUnit]))
	if in.Signals == 0 {
		return line
	}
	return fmt.Sprintf("%-*s; %s", 2*columnWidth, line, v.FormatSignals(in))
}

// FormatSignals returns an instruction's signals as a listing shows them.
func (v Version) FormatSignals(in *Instr) string {
	var names []string
	for bit, term := range SignalTerms {
		switch signal := Signals(1) << bit; {
		case in.Has(signal & WithDest):
			names = append(names, term.Name+"."+v.RegName(in.SignalDest))
		case in.Has(signal):
			names = append(names, term.Name)
		}
	}
	return strings.Join(names, "; ")
}

// FormatALU returns one unit's operation as a listing shows it.
func (v Version) FormatALU(alu *ALU) string {
	var operands []string
	if !alu.Op.Is(NoResult) {
		operands = append(operands, v.RegName(alu.Dest)+dotted(PackNames[alu.Pack]))
	}
	for _, src := range alu.Sources() {
		operands = append(operands, v.RegName(src.Reg)+dotted(UnpackNames[src.Unpack]))
	}
	name := alu.Op.String() + dotted(CondNames[alu.Cond]) + dotted(FlagNames[alu.Flags])
	return strings.TrimSpace(name + " " + strings.Join(operands, ", "))
}

func (v Version) formatBranch(b *Branch) string {
	name, stream := "b", ""
	if b.MovesStream {
		name, stream = "bu", ", "+[...]string{"a:unif", "r:unif", "lri", v.RegName(b.Reg)}[b.Stream]
	}
	if b.Link {
		stream += ", link"
	}
	code := [...]string{fmt.Sprintf("zero_addr+0x%08x", uint32(b.Offset)), strconv.Itoa(int(b.Offset)), "lri", v.RegName(b.Reg)}
	return name + dotted(VoteNames[b.Vote]) + VoterNames[b.Voters] + "  " + code[b.Code] + stream
}

func dotted(name string) string {
	if name == "" {
		return ""
	}
	return "." + name
}
