package v3d

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// The machine IR has every operation of the two units, in the order of isa.Op, and these.
//
// An operation's first destination is its result: a register, a magic address
// or none. The flags and rtop follow its destinations and sources where it
// writes or reads them. One source may be a constant or a word of the uniform
// stream; the scheduler decides how that reaches the unit.
const (
	opVary machine.Op = machine.FirstTargetOp + machine.Op(isa.OpCount) + iota
	opLookup
	opLoad
	opStore
	opAtomic
	opBarrier
	opFence
	opThrsw
	opWrtmuc
	opLdtmu
	opLdtlb
	opLdunifa
	opLdunif
	opLdvary
)

func alu(op isa.Op) machine.Op { return machine.FirstTargetOp + machine.Op(op) }

func isALU(in *machine.Instr) bool {
	return in.Op == machine.OpCopy || in.Op >= machine.FirstTargetOp && in.Op < opVary
}

// isaOp returns the unit's operation, or Nop for any other instruction.
func isaOp(in *machine.Instr) isa.Op {
	switch {
	case in.Op == machine.OpCopy:
		return isa.Mov
	case isALU(in):
		return isa.Op(in.Op - machine.FirstTargetOp)
	}
	return isa.Nop
}

// The attributes of operations, and of load, store and atomic.
const (
	attrCond = iota
	attrFlags
	attrConfig // the stream word of a write to tmuau or tlbu, or its low byte if the rest is the default
)

// The attributes of vary, lookup, thrsw and control instructions.
const (
	attrSlot, attrComponent, attrMode           = 3, 4, 5
	attrTexture, attrStart, attrP1, attrP2      = 3, 4, 5, 6
	attrLast                                    = 3
	attrVote                                    = 0
	modeSmooth, modeFlat, modeLinear, modePoint = 0, 1, 2, 3
)

// lookupRegisters says where each source of a lookup goes. The first is written
// last, to the register that attrStart names.
var (
	lookupRegisters = [...]isa.Reg{isa.TMUS, isa.TMUT, isa.TMUR, isa.TMUI, isa.TMUB, isa.TMUDref, isa.TMUOff}
	lookupStarts    = []isa.Reg{isa.TMUS, isa.TMUSCM, isa.TMUSF, isa.TMUSLod}
)

// Units are numbered as isa.Reg is, with the two hidden registers at the end.
const (
	unitFlags = int(isa.Rep) + 1 + iota
	unitRtop
	unitCount
)

const (
	classFile machine.Class = iota
	classSpecial
)

// The operand modifiers beside machine.Abs.
const (
	modLow machine.Mods = machine.FirstTargetMod << iota
	modHigh
	modSat
	modMax0
)

// The memory spaces are the kinds of stream word.
func streamWord(kind isa.UniformKind, index int, value uint32) machine.Operand {
	return machine.Mem(int(kind), index, int(int32(value)))
}

func uniformOf(o machine.Operand) isa.Uniform {
	if o.Kind == machine.Immediate {
		return isa.Uniform{Value: o.Bits()}
	}
	return isa.Uniform{Kind: isa.UniformKind(o.Class), Index: uint16(o.Offset), Value: o.Bits()}
}

func isConstant(o machine.Operand) bool {
	return o.Kind == machine.Immediate || o.Kind == machine.Memory
}

var (
	flags = machine.Phys(classSpecial, unitFlags)
	rtop  = machine.Phys(classSpecial, unitRtop)
	none  machine.Operand
)

func physical(r isa.Reg) machine.Operand {
	if r.IsFile() {
		return machine.Phys(classFile, int(r))
	}
	return machine.Phys(classSpecial, int(r))
}

func is(o, special machine.Operand) bool {
	return o.Kind == machine.Physical && o.Index == special.Index
}

// magicDest returns the address outside the registers that an instruction writes, or Null.
func magicDest(in *machine.Instr) isa.Reg {
	if len(in.Dsts) > 0 && in.Dsts[0].Kind == machine.Physical && in.Dsts[0].Index > int32(isa.Null) {
		return isa.Reg(in.Dsts[0].Index)
	}
	return isa.Null
}

func condOf(in *machine.Instr) isa.Cond       { return isa.Cond(in.Attrs[attrCond]) }
func flagsOf(in *machine.Instr) isa.FlagWrite { return isa.FlagWrite(in.Attrs[attrFlags]) }

func configOf(in *machine.Instr) uint32 {
	if config := uint32(in.Attrs[attrConfig]); config > 0xff {
		return config
	}
	return isa.MemoryConfig(in.Attrs[attrConfig]).Word()
}

// operands returns the sources that an operation's unit reads.
func operands(in *machine.Instr) []machine.Operand { return in.Srcs[:isaOp(in).Info().Sources] }

// The streams keep the order of what registers do not show.
const (
	streamRequests machine.Streams = 1 << iota
	streamConfig
	streamResults
	streamMemory
	streamUnifa
	streamTile
	streamMask
	firstRowStream

	rowStreams = 25
	streamRows = ^(firstRowStream - 1)
	streamTMU  = streamRequests | streamConfig | streamResults
	// beforeTile keeps a request ahead of the last thread switch, and on its side of a discard.
	beforeTile = streamMask | streamTile
)

func streams(in *machine.Instr) (reads, writes machine.Streams) {
	switch dest := magicDest(in); {
	case dest == isa.Null:
	case dest.StartsAccess(), dest.IsSync():
		reads, writes = streamResults|streamMask, streamRequests|streamConfig
	case dest.IsTMU():
		reads = streamRequests // an access takes its other operands in any order
	case dest.IsTLB():
		reads, writes = streamMask, streamTile
	case dest == isa.Unifa:
		writes = streamUnifa
	}
	switch op := isaOp(in); {
	case op.Is(isa.ReadsVPM):
		reads |= rowStream(in.Srcs[0])
	case op.Is(isa.WritesVPM):
		writes |= rowStream(in.Srcs[0])
	case in.Op == opThrsw && in.Attrs[attrLast] != 0:
		writes |= streamTile
	}
	return reads, writes
}

func rowStream(row machine.Operand) machine.Streams {
	if row.Kind != machine.Immediate {
		return streamRows
	}
	return firstRowStream << (row.Bits() % rowStreams)
}

var switchClobbers = []int32{int32(unitRtop)}

func clobbers(in *machine.Instr) []int32 {
	if in.Op == opThrsw {
		return switchClobbers
	}
	return nil
}

func machineOps() []machine.OpInfo {
	optional := func(name string) machine.Attr { return machine.Attr{Name: name, Values: []string{"0"}} }
	common := []machine.Attr{{Name: "cond", Values: isa.CondNames}, {Name: "flags", Values: isa.FlagNames}, optional("config")}
	with := func(more ...machine.Attr) []machine.Attr { return slices.Concat(common, more) }
	var ops []machine.OpInfo
	for op := range isa.OpCount {
		info := machine.OpInfo{Name: op.String(), Doc: op.Info().Doc, Attrs: common}
		switch {
		case op == isa.SetMsf:
			info.Traits, info.Writes = machine.Effect, streamMask
		case op == isa.TMUWait:
			info.Traits, info.Writes = machine.Effect, streamRequests
		case op == isa.VPMWait:
			info.Traits, info.Writes = machine.Effect, streamRows
		case op.Is(isa.ReadsVPM | isa.WritesVPM):
			info.Traits = machine.Effect
		case op == isa.FXCD || op == isa.FYCD || op == isa.Revf:
			info.Traits = machine.Cheap
		}
		ops = append(ops, info)
	}
	const pops = machine.Effect | machine.Maskable
	signal := func(bit int) string { return isa.SignalTerms[bit].Doc }
	return append(ops, []machine.OpInfo{
		{
			Name: "vary", Doc: "reads a varying: ldvary, a multiply by W and an add", Traits: pops | machine.EarlyClobber,
			Attrs: with(machine.Attr{Name: "slot"}, machine.Attr{Name: "component"},
				machine.Attr{Name: "mode", Values: []string{"smooth", "flat", "noperspective", "point"}}),
		},
		{
			Name: "lookup", Doc: "reads a texture at s, t, r, layer, level, depth and offset", Traits: machine.Maskable, Reads: beforeTile,
			Attrs: with(machine.Attr{Name: "texture"}, machine.Attr{Name: "start", Values: []string{"tmus", "tmuscm", "tmusf", "tmuslod"}},
				optional("p1"), optional("p2")),
		},
		{Name: "load", Doc: "reads words at the sum of its operands", Traits: machine.Maskable, Reads: streamMemory | beforeTile, Attrs: common},
		{Name: "store", Doc: "writes the third operand at the sum of the first two", Traits: machine.Effect, Reads: beforeTile, Writes: streamMemory, Attrs: common},
		{Name: "atomic", Doc: "changes the word at the sum of its first two operands", Traits: pops, Reads: beforeTile, Writes: streamMemory, Attrs: common},
		{Name: "barrier", Doc: "waits for the workgroup", Traits: machine.Effect, Writes: streamMemory},
		{Name: "fence", Doc: "waits for earlier accesses to memory", Traits: machine.Effect, Writes: streamMemory},
		{Name: "thrsw", Doc: "switches to another thread", Traits: machine.Effect, Writes: streamTMU, Attrs: with(optional("last"))},
		{Name: "wrtmuc", Doc: signal(9), Traits: machine.Effect, Writes: streamConfig},
		{Name: "ldtmu", Doc: signal(2), Traits: pops, Writes: streamResults},
		{Name: "ldtlb", Doc: signal(3), Traits: pops, Writes: streamTile},
		{Name: "ldunifa", Doc: signal(7), Traits: pops, Writes: streamUnifa},
		{Name: "ldunif", Doc: signal(5)},
		{Name: "ldvary", Doc: signal(1), Traits: machine.Effect},
	}...)
}

func (c *chip) describeMachine() *machine.Desc {
	// The payload registers come last, as the program's end may not touch them.
	var file, special []int32
	for r := range int32(64) {
		if r := (r + 4) % 64; isa.Reg(r) != c.version.LoadRegister() {
			file = append(file, r)
		}
	}
	for unit := int32(isa.R0); unit < int32(unitCount); unit++ {
		if unit >= int32(unitFlags) || c.version.RegName(isa.Reg(unit)) != "" {
			special = append(special, unit)
		}
	}
	name := func(unit int) string {
		switch {
		case unit >= unitFlags:
			return [...]string{"flags", "rtop"}[unit-unitFlags]
		case unit == int(isa.Null):
			return "null"
		case c.version.RegName(isa.Reg(unit)) == "":
			return "reserved" + strconv.Itoa(unit)
		}
		return c.version.RegName(isa.Reg(unit))
	}
	spaces := make([]machine.Space, len(isa.UniformKindNames))
	for kind, name := range isa.UniformKindNames {
		banked := []isa.UniformKind{isa.BufferWord, isa.BufferAddress, isa.TextureConfig, isa.SamplerConfig}
		spaces[kind] = machine.Space{Name: name, Banked: slices.Contains(banked, isa.UniformKind(kind))}
	}
	return machine.NewDesc(machine.Desc{
		Ops:          machineOps(),
		ControlAttrs: []machine.Attr{{Name: "vote", Values: isa.VoteNames}},
		Files:        []machine.File{{Name: "register file", Units: 64}, {Name: "special", First: 64, Units: unitCount - 64}},
		Classes: []machine.ClassInfo{
			classFile:    {Name: "rf", Size: 1, Regs: file, SpillBytes: 4, RegName: name},
			classSpecial: {Name: "special", File: 1, Size: 1, Regs: special, RegName: name},
		},
		Spaces:   spaces,
		Mods:     []string{"low", "high", "sat", "max0"},
		Clobbers: clobbers,
		Streams:  streams,
		Validate: c.validate,
	})
}
