package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The register classes. A unit is 16 bits, so half register n is unit n and
// overlaps full register n/2. A vector of any length is that many operands under
// a Contiguous constraint, and an array one operand with a length.
const (
	full machine.Class = iota
	half
	high
	address
	predicate
)

const (
	unitsPerReg  = 8 // of a vec4 register
	maxRegs      = isa.GeneralRegs / 4
	generalUnits = 2 * isa.GeneralRegs
	highUnits    = 2 * isa.SharedRegs
	addressUnit  = generalUnits + highUnits
	firstPred    = addressUnit + 1
)

var a0 = machine.Phys(address, addressUnit)

func p0(component int) machine.Operand { return machine.Phys(predicate, firstPred+component) }

// registerNumber returns the hardware's number for the register of a class at a unit.
func registerNumber(class machine.Class, unit int) int {
	switch class {
	case half:
		return unit
	case address:
		return isa.A0
	case predicate:
		return isa.P0 + unit - firstPred
	}
	return unit / 2
}

func unitsOf(class machine.Class) int {
	if class == full || class == high {
		return 2
	}
	return 1
}

// bytesPer returns the size of a component in memory.
func bytesPer(class machine.Class) int { return 2 * unitsOf(class) }

var firstUnit = [...]int{high: generalUnits, address: addressUnit, predicate: firstPred}

func classInfo(class machine.Class, name string, file, count int) machine.ClassInfo {
	first, size := firstUnit[class], unitsOf(class)
	c := machine.ClassInfo{Name: name, File: file, Size: size, Regs: make([]int32, count)}
	for i := range c.Regs {
		c.Regs[i] = int32(first + i*size)
	}
	if file == 0 {
		c.SpillBytes, c.SpillArrays = bytesPer(class), true
	}
	c.RegName = func(unit int) string { return isa.RegName(registerNumber(class, unit), class == half) }
	return c
}

// The machine operations are the chip's from category 1 on, and then these.
// OpCopy stands for every move that does not convert.
const (
	opCov  = machine.FirstTargetOp
	opKill = machine.FirstTargetOp + machine.Op(isa.OpCount-isa.Mov) + iota - 1
	opMova
	opRelease
)

func opOf(op isa.Op) machine.Op { return machine.FirstTargetOp + machine.Op(op-isa.Mov) }

// chipOp returns what an operation is encoded as, or Nop if it is no instruction.
func chipOp(op machine.Op) isa.Op {
	switch {
	case op == machine.OpCopy || op == opMova:
		return isa.Mov
	case op == opKill:
		return isa.Kill
	case op == opRelease:
		return isa.Bary
	case op.IsControl():
		return isa.Br
	case op < machine.FirstTargetOp:
		return isa.Nop
	}
	return isa.Op(op-machine.FirstTargetOp) + isa.Mov
}

// The flags of machine instructions.
const (
	saturate machine.Flags = machine.FirstTargetFlag << iota
	// halfSources says that the sources have 16 bits. A const is then narrowed by
	// a float operation, and cut to its low half by any other.
	halfSources
	tex3D
	texArray
	texShadow
	texOffset
	texIndexed
	nonUniform
	globalScope
)

var chipFlags = [...]struct {
	name string
	own  machine.Flags
	chip isa.Flags
}{
	{"sat", saturate, isa.Saturate}, {"half", halfSources, 0},
	{"cube_or_3d", tex3D, isa.Tex3D}, {"array", texArray, isa.TexArray}, {"shadow", texShadow, isa.TexShadow},
	{"texel_offset", texOffset, isa.TexOffset}, {"indexed", texIndexed, isa.TexIndexed}, {"nonuniform", nonUniform, isa.NonUniform},
	{"global", globalScope, isa.ScopeGlobal},
}

// The places of attributes, by the operations that have them.
const (
	condAttr = 0 // comparisons

	fromAttr, toAttr, roundAttr = 0, 1, 2 // cov

	slotAttr, componentAttr = 0, 1 // varyings

	textureAttr, integerAttr = 0, 1 // textures

	// Memory: a byte offset, a buffer, or for stc a const word.
	placeAttr = 0
	// Then ldc's first component, whether an atomic is signed, or for a spill its frame offset plus 1.
	detailAttr = 1

	testAttr = 0 // control
)

// How a control instruction decides.
const (
	testOne = iota
	testBoth
	testEither
	testPreamble // true for one lane of the first wave
)

// The spaces of Memory operands. All but the first name what OpEntry's groups of four registers receive.
const (
	constSpace = iota
	attributeSpace
	prefetchSpace // the bank is the texture, the address the first coordinate's slot and component
	firstSystemSpace
)

var systemValues = [...]isa.System{
	isa.Perspective, isa.Linear, isa.PerspectiveCenter, isa.LinearCenter,
	isa.FragCoord, isa.Face, isa.VertexID, isa.InstanceID, isa.LocalID, isa.WorkgroupID,
}

// The streams. Spills are ordered by the bytes that they touch instead.
const (
	arrayStream machine.Streams = 1 << iota
	sharedStream
	storageStream
)

func opInfo(op isa.Op) machine.OpInfo {
	info := machine.OpInfo{Name: op.String(), Doc: isa.Opcodes[op].Doc}
	types := []string{"f16", "f32", "u16", "u32", "s16", "s32"}
	switch {
	case op == isa.Mov:
		info.Name, info.Doc, info.Traits = "cov", "converts a value", machine.Cheap
		info.Attrs = []machine.Attr{{Name: "from", Values: types}, {Name: "to", Values: types}, {Name: "round", Values: []string{"zero", "even"}}}
	case op.Is(isa.Compares):
		info.Attrs = []machine.Attr{{Name: "is", Values: []string{"lt", "le", "gt", "ge", "eq", "ne"}}}
	case op.Is(isa.Varying):
		info.Attrs = []machine.Attr{{Name: "slot"}, {Name: "component"}}
	case op == isa.Dsx || op == isa.Dsy:
	case op.Category() == isa.CatTexture:
		info.Traits, info.Attrs = machine.Maskable, []machine.Attr{{Name: "texture"}, {Name: "result", Values: []string{"float", "integer"}}}
	case op.Category() == isa.CatBarrier:
		info.Traits, info.Writes = machine.Effect, sharedStream|storageStream
	case op.Category() == isa.CatMemory:
		memoryInfo(op, &info)
	}
	return info
}

func memoryInfo(op isa.Op, info *machine.OpInfo) {
	place, detail, stream := "offset", machine.Attr{}, sharedStream
	switch {
	case op == isa.StoreConst:
		place, stream = "word", 0
	case op == isa.LoadUniform:
		place, detail.Name, stream = "buffer", "component", 0
	case op == isa.LoadPrivate || op == isa.StorePrivate:
		detail, stream = machine.Attr{Name: "spill", Values: []string{"no"}}, 0
	case usesBuffer(op):
		place, stream = "buffer", storageStream
	}
	if op.Is(isa.Atomic) {
		detail = machine.Attr{Name: "compare", Values: []string{"unsigned", "signed"}}
	}
	if info.Attrs, info.Reads = []machine.Attr{{Name: place}}, stream; detail.Name != "" {
		info.Attrs = append(info.Attrs, detail)
	}
	if isStore(op) || op.Is(isa.Atomic) {
		info.Traits, info.Writes = machine.Effect, stream
	}
}

func isStore(op isa.Op) bool {
	return op == isa.StoreConst || op == isa.StoreLocal || op == isa.StorePrivate || op == isa.StoreBuffer
}

func isBufferAtomic(op isa.Op) bool { return op >= isa.BufferAdd && op <= isa.BufferXor }

func usesBuffer(op isa.Op) bool {
	return op == isa.LoadUniform || op == isa.LoadBuffer || op == isa.StoreBuffer || isBufferAtomic(op)
}

func isPrivate(in *machine.Instr) bool {
	return in.Op == opOf(isa.LoadPrivate) || in.Op == opOf(isa.StorePrivate)
}

func streams(in *machine.Instr) (reads, writes machine.Streams) {
	switch {
	case !isPrivate(in) || in.Attrs[detailAttr] != 0:
		return 0, 0
	case len(in.Dsts) == 0:
		return 0, arrayStream
	}
	return arrayStream, 0
}

var desc = newDesc()

func newDesc() *machine.Desc {
	d := machine.Desc{
		ControlAttrs: []machine.Attr{{Name: "test", Values: []string{"one", "both", "either", "preamble"}}},
		Files: []machine.File{
			{Name: "general", Units: generalUnits}, {Name: "high", First: generalUnits, Units: highUnits}, {Name: "control", First: addressUnit, Units: 5},
		},
		Classes: []machine.ClassInfo{
			classInfo(full, "full", 0, isa.GeneralRegs),
			classInfo(half, "half", 0, isa.GeneralRegs),
			classInfo(high, "high", 1, isa.SharedRegs),
			classInfo(address, "address", 2, 1),
			classInfo(predicate, "predicate", 2, 4),
		},
		Spaces:      []machine.Space{{Name: "c", Vec4: true}, {Name: "attribute"}, {Name: "prefetch", Banked: true, Vec4: true}},
		Constraints: constraints, Streams: streams, Frame: frameAccess, Validate: validate,
	}
	for _, value := range systemValues {
		d.Spaces = append(d.Spaces, machine.Space{Name: string(value)})
	}
	for _, flag := range chipFlags {
		d.Flags = append(d.Flags, flag.name)
	}
	for op := isa.Mov; op < isa.OpCount; op++ {
		d.Ops = append(d.Ops, opInfo(op))
	}
	d.Ops = append(d.Ops,
		machine.OpInfo{Name: "kill", Doc: isa.Opcodes[isa.Kill].Doc, Traits: machine.Effect, Writes: storageStream},
		machine.OpInfo{Name: "mova", Doc: "loads a0.x, the index of relative operands"},
		machine.OpInfo{Name: "release", Doc: "frees the varying storage when only prefetches read it", Traits: machine.Effect},
	)
	return machine.NewDesc(d)
}

// sourceRuns returns the lengths of the runs of sources that each fill one of
// the encoding's register fields.
func sourceRuns(in *machine.Instr) (runs [3]int) {
	switch op := chipOp(in.Op); {
	case op.Category() == isa.CatTexture:
		chip := isa.Instr{Op: op, Flags: chipFlagsOf(in), Mask: 1}
		if isa.Opcodes[op].Sources > 0 {
			runs[0], runs[1] = chip.Span(0), chip.Span(1)
		}
		if in.Flags&texIndexed != 0 {
			runs[2] = 2
		}
	case op == isa.StoreConst || op == isa.Bary:
		runs[0] = len(in.Srcs)
	case op.Category() == isa.CatMemory:
		runs[0], runs[1] = 1, len(in.Srcs)-1
	}
	return runs
}

func chipFlagsOf(in *machine.Instr) (flags isa.Flags) {
	for i := 0; in.Flags >= chipFlags[0].own<<i && i < len(chipFlags); i++ {
		if in.Flags&chipFlags[i].own != 0 {
			flags |= chipFlags[i].chip
		}
	}
	return flags
}

func constraints(list []machine.Constraint, in *machine.Instr) []machine.Constraint {
	contiguous := func(dst bool, operands []machine.Operand, first, count int) {
		if count > 1 && slices.ContainsFunc(operands[first:first+count], machine.Operand.IsReg) {
			list = append(list, machine.Constraint{Kind: machine.Contiguous, Dst: dst, First: first, Count: count})
		}
	}
	switch op := chipOp(in.Op); {
	case in.Op == machine.OpEntry:
		for first := 0; first < len(in.Dsts); first += 4 {
			contiguous(true, in.Dsts, first, 4)
		}
	case isSpillMacro(in) && isVirtualRun(in):
		contiguous(true, in.Dsts, 0, len(in.Dsts))
		contiguous(false, in.Srcs, 0, len(in.Srcs))
	case in.Op == machine.OpEnd:
		for first := 0; first < len(in.Srcs); first += 4 {
			contiguous(false, in.Srcs, first, 4)
		}
	case op.Category() >= isa.CatTexture || op == isa.Bary && in.Srcs[0].Kind == machine.Virtual:
		contiguous(true, in.Dsts, 0, len(in.Dsts))
		first := 0
		for _, count := range sourceRuns(in) {
			contiguous(false, in.Srcs, first, count)
			first += count
		}
		if isBufferAtomic(op) {
			// The result takes the register before the operand, which source 1 holds open.
			list = append(list, machine.Constraint{Kind: machine.Tied, Dst: true, Count: 1, Source: 1})
		}
	}
	return list
}

// hasPreamble reports whether block 1 is a preamble. The shader proper then starts at block 3.
func hasPreamble(f *machine.Func) bool {
	control := f.Blocks[0].Control()
	return control.Op == machine.OpIf && control.Attrs[testAttr] == testPreamble
}

func firstMainBlock(f *machine.Func) int {
	if hasPreamble(f) {
		return 3
	}
	return 0
}
