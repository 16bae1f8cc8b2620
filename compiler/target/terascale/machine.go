package terascale

import (
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// A unit is one channel of a GPR: 4 * register + channel.
const (
	channels = 4
	// tempUnits is the size of the four clause temporaries, which follow the GPRs.
	tempUnits = 4 * channels
	gprUnits  = isa.MaxGPRs * channels
	indexUnit = gprUnits + tempUnits
)

// The register classes. A value's channel is left open until its group is packed.
const (
	anyChannel machine.Class = 0
	inChannel  machine.Class = 1 // plus the channel
	// localInChannel holds values that live within one ALU clause, temporaries first.
	localInChannel = inChannel + channels
	cfIndex        = localInChannel + channels
)

// The spaces of Memory operands.
const (
	constantSpace = iota
	paramSpace
	// chipSpace is numbered by isa.Sel. Only the scheduler makes such operands.
	chipSpace
)

const clamp = machine.FirstTargetFlag

// The operations: first the chip's ALU and fetch operations, then those of CF
// instructions and those that take several steps.
const (
	firstALUOp   = machine.FirstTargetOp
	firstFetchOp = firstALUOp + machine.Op(isa.OpCount)
)

const (
	opExport = firstFetchOp + machine.Op(isa.FetchOpCount) + iota
	opScratchWrite
	opScratchRead
	opStorageWrite
	opAwaitWrites
	opSetIndex
	opLaneNumber
	opWaveNumber
)

func aluOp(op isa.Op) machine.Op        { return firstALUOp + machine.Op(op) }
func fetchOp(op isa.FetchOp) machine.Op { return firstFetchOp + machine.Op(op) }

// The places in Instr.Attrs.
const (
	attrScale = 0 // ALU operations
	attrTest  = 0 // control: a PRED_SET, as an isa.Op
	// Fetches.
	attrResource = 0 // the texture or the buffer
	attrOffset   = 1 // three texel offsets, or one in bytes
	attrChannel  = 4
	attrCoarse   = 0 // gradients: one for the whole quad, as lookups take them
	attrFrom     = 2 // of a buffer fetch
	// opStorageWrite, after the buffer: an isa.RATOp.
	attrOperation = 1
	// opExport.
	attrOutput = 0
	// opScratchWrite and opScratchRead: the element, and the run of elements that an index may reach.
	attrElement, attrFirst, attrCount = 0, 1, 2
)

// What a buffer fetch reads.
const (
	fromUniforms = iota
	fromStorage
	fromReturn // the old values of atomic operations
)

// The streams. Kills keep their place among exports and writes to storage.
const (
	exportStream machine.Streams = 1 << iota
	sharedStream
	storageStream
)

// kind says what runs an instruction.
type kind uint8

const (
	kindFree kind = iota // no code
	kindALU
	kindFetch
	kindCF
)

func kindOf(chip isa.Chip, in *machine.Instr) kind {
	switch op := in.Op; {
	case op == machine.OpCopy, op >= opSetIndex, op >= firstALUOp && op < firstFetchOp:
		return kindALU
	case op >= firstFetchOp && op < opExport, op == opScratchRead && chip != isa.R600:
		return kindFetch
	case op >= opExport:
		return kindCF
	case op.IsControl() && len(in.Srcs) > 0:
		return kindALU
	}
	return kindFree
}

// aluOpOf returns the chip's operation for an instruction of kindALU.
func aluOpOf(chip isa.Chip, in *machine.Instr) isa.Op {
	switch {
	case in.Op == machine.OpCopy:
		return isa.OpMov
	case in.Op == opSetIndex && chip == isa.Cayman:
		return isa.OpMovaInt
	case in.Op == opSetIndex:
		return isa.OpSetCFIndex0
	case in.Op == opLaneNumber:
		return isa.OpCountBelowLow
	case in.Op == opWaveNumber:
		return isa.OpMulAddUint24
	case in.Op.IsControl():
		return isa.Op(in.Attrs[attrTest])
	}
	return isa.Op(in.Op - firstALUOp)
}

func unitName(unit int) string {
	switch {
	case unit >= indexUnit:
		return "IDX0"
	case unit >= gprUnits:
		return "T" + strconv.Itoa((unit-gprUnits)/channels) + "." + channelNames[unit%channels]
	}
	return "R" + strconv.Itoa(unit/channels) + "." + channelNames[unit%channels]
}

var channelNames = []string{"x", "y", "z", "w", "t"}

func unitsFrom(first, end, step int) (units []int32) {
	for unit := first; unit < end; unit += step {
		units = append(units, int32(unit))
	}
	return units
}

func classTable() []machine.ClassInfo {
	class := func(name string, regs []int32) machine.ClassInfo {
		return machine.ClassInfo{Name: name, Size: 1, Stride: channels, SpillBytes: 4, Regs: regs, RegName: unitName}
	}
	classes := []machine.ClassInfo{class("gpr", unitsFrom(0, gprUnits, 1))}
	for c := range channels {
		classes = append(classes, class(channelNames[c], unitsFrom(c, gprUnits, channels)))
	}
	for c := range channels {
		local := class("local_"+channelNames[c], append(unitsFrom(gprUnits+c, indexUnit, channels), unitsFrom(c, gprUnits, channels)...))
		local.Late = true
		classes = append(classes, local)
	}
	return append(classes, machine.ClassInfo{Name: "index", File: 2, Size: 1, Regs: []int32{indexUnit}, RegName: unitName})
}

func opTable() (table []machine.OpInfo) {
	attrs := func(names ...string) (list []machine.Attr) {
		for _, name := range names {
			list = append(list, machine.Attr{Name: name})
		}
		return list
	}
	scale := []machine.Attr{{Name: "scale", Values: []string{"1", "times2", "times4", "half"}}}
	for op, info := range isa.Ops {
		row := machine.OpInfo{Name: info.Name, Doc: info.Doc, Attrs: scale}
		switch {
		case isa.Op(op).Has(isa.Kills):
			row.Traits, row.Reads = machine.Effect, exportStream
		case isa.Op(op).Has(isa.Interpolates), isa.Op(op) == isa.OpCube:
			row.Traits = machine.Maskable
		case isa.Op(op) == isa.OpLDSReadReturn:
			row.Reads = sharedStream
		case isa.Op(op).Has(isa.LDS):
			row.Traits, row.Writes = machine.Effect, sharedStream
		case isa.Op(op) == isa.OpGroupBarrier:
			row.Traits, row.Writes = machine.Effect, sharedStream|storageStream
		case isa.Op(op) == isa.OpInterpLoadP0:
			row.Traits = machine.Cheap
		}
		table = append(table, row)
	}
	for op, info := range isa.FetchOps {
		row := machine.OpInfo{Name: info.Name, Doc: info.Doc, Traits: machine.Maskable}
		switch op := isa.FetchOp(op); {
		case op.Form() == isa.FormVertex:
			row.Attrs = append(attrs("buffer", "offset"), machine.Attr{Name: "from", Values: []string{"uniforms", "storage", "return"}})
		case op == isa.FetchGradientsH, op == isa.FetchGradientsV:
			row.Attrs = []machine.Attr{{Name: "coarse", Values: []string{"no", "yes"}}}
		default:
			plain := []string{"0"} // a list of values keeps zeros out of the text
			row.Attrs = []machine.Attr{{Name: "texture"}, {Name: "dx", Values: plain}, {Name: "dy", Values: plain}, {Name: "dz", Values: plain}, {Name: "channel", Values: plain}}
		}
		table = append(table, row)
	}
	scratch := attrs("element", "first", "count")
	return append(table,
		machine.OpInfo{Name: "export", Doc: "sends an output out of the shader", Traits: machine.Effect, Writes: exportStream, Attrs: attrs("output")},
		machine.OpInfo{Name: "scratch_write", Doc: "writes channels of a scratch element; a fifth operand adds to the element", Traits: machine.Effect, Attrs: scratch},
		machine.OpInfo{Name: "scratch_read", Doc: "reads channels of a scratch element; an operand adds to the element", Traits: machine.Maskable, Attrs: scratch},
		machine.OpInfo{
			Name: "storage_write", Doc: "stores x, or combines it atomically, at the word that the fifth operand numbers",
			Traits: machine.Effect, Writes: storageStream | exportStream, Attrs: append(attrs("buffer"), machine.Attr{Name: "operation", Values: ratNames()}),
		},
		machine.OpInfo{Name: "await_writes", Doc: "waits until the writes to storage have arrived", Traits: machine.Effect, Writes: storageStream | sharedStream},
		machine.OpInfo{Name: "set_index", Doc: "loads the register that is added to a texture's number"},
		machine.OpInfo{Name: "lane_number", Doc: "the lane's place in its wave"},
		machine.OpInfo{Name: "wave_number", Doc: "the wave's place among all that the chip holds"},
	)
}

func ratNames() (names []string) {
	for op := range 2 * isa.RATReturn {
		names = append(names, op.String())
	}
	return names
}

func readsStorage(in *machine.Instr) bool {
	return in.Op == fetchOp(isa.FetchVertex) && in.Attrs[attrFrom] != fromUniforms
}

func streamsOf(in *machine.Instr) (reads, writes machine.Streams) {
	if readsStorage(in) {
		return storageStream, 0
	}
	return 0, 0
}

func describeMachine(chip isa.Chip) *machine.Desc {
	tests := make([]string, isa.OpCount)
	for op := range tests {
		tests[op] = isa.Op(op).String()
	}
	return machine.NewDesc(machine.Desc{
		Ops:          opTable(),
		ControlAttrs: []machine.Attr{{Name: "test", Values: tests}},
		Files: []machine.File{
			{Name: "GPR", Units: gprUnits},
			{Name: "clause temporary", First: gprUnits, Units: tempUnits},
			{Name: "CF index", First: indexUnit, Units: 1},
		},
		Classes: classTable(),
		Spaces:  []machine.Space{{Name: "CB", Banked: true, Vec4: true}, {Name: "Param", Vec4: true}},
		Flags:   []string{"clamp"},
		Constraints: func(list []machine.Constraint, in *machine.Instr) []machine.Constraint {
			return constraints(chip, list, in)
		},
		Streams:  streamsOf,
		Frame:    frameAccess,
		Validate: func(f *machine.Func, in *machine.Instr) error { return validate(chip, f, in) },
	})
}

const elementBytes = 4 * channels

func frameAccess(in *machine.Instr) (from, to int32, writes bool) {
	if in.Op != opScratchWrite && in.Op != opScratchRead {
		return 0, 0, false
	}
	from = in.Attrs[attrFirst] * elementBytes
	return from, from + in.Attrs[attrCount]*elementBytes, in.Op == opScratchWrite
}

// constraints says which operands share a GPR, and which are bound to a channel.
func constraints(chip isa.Chip, list []machine.Constraint, in *machine.Instr) []machine.Constraint {
	if in.Op == machine.OpCopy || in.Op.IsControl() {
		return list
	}
	rows := func(dst bool, count int) {
		for first := 0; first < count; first += channels {
			list = append(list, machine.Constraint{Kind: machine.SameRow, Dst: dst, First: first, Count: min(channels, count-first), Align: channels})
		}
	}
	bind := func(dst bool, first, count, channel int) {
		for k := range count {
			list = append(list, machine.Constraint{Kind: machine.Within, Dst: dst, First: first + k, Count: 1, Class: localInChannel + machine.Class(channel+k)})
		}
	}
	switch in.Op {
	case machine.OpEntry:
		rows(true, len(in.Dsts))
	case aluOp(isa.OpInterpXY), aluOp(isa.OpCube):
		bind(true, 0, len(in.Dsts), 0)
	case aluOp(isa.OpInterpZW):
		bind(true, 0, len(in.Dsts), 2)
	case machine.OpSpill:
		bind(false, 0, 1, spillChannel(in))
	case machine.OpReload:
		if chip == isa.R600 {
			bind(true, 0, 1, spillChannel(in))
		}
	case opLaneNumber:
		bind(true, 0, 1, 0)
	case opScratchWrite, opStorageWrite:
		rows(false, channels)
		bind(false, 0, channels, 0)
		bind(false, channels, len(in.Srcs)-channels, 0)
	case opScratchRead:
		if rows(true, channels); chip == isa.R600 {
			bind(true, 0, channels, 0)
			bind(false, 0, len(in.Srcs), 0)
		}
	default:
		if kindOf(chip, in) >= kindFetch {
			rows(true, len(in.Dsts))
			rows(false, len(in.Srcs))
		}
	}
	if in.Op == aluOp(isa.OpInterpXY) || in.Op == aluOp(isa.OpInterpZW) {
		rows(false, 2) // i and j are read in the same cycle, so they need two channels
	}
	return list
}
