package tesla

import (
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// An instruction's sources are its values, then the address register of its
// indexed operand, then the flag register that its predicate tests. Its first
// destination is the value, and a second one takes the flags.

// The operations of the machine IR.
const (
	opMov = machine.FirstTargetOp + iota
	opInterp
	opIndex
	opOffset
	opLoad
	opStore
	opIAdd
	opISet
	opUSet
	opIMax
	opUMax
	opIMin
	opUMin
	opShl
	opIShr
	opUShr
	opMul16
	opMad16
	opUMul24
	opUMad24
	opIMul24
	opIMad24
	opSad
	opAnd
	opOr
	opXor
	opMov2
	opFAdd
	opFMul
	opFMad
	opFSet
	opFMax
	opFMin
	opSlct
	opQuad
	opRcp
	opRsqrt
	opLg2
	opPreSin
	opPreEx2
	opSin
	opCos
	opEx2
	opIToF
	opUToF
	opFToI
	opFToU
	opFCvt
	opRound
	opPackHalf
	opUnpackHalf
	opSelect
	opDiscard
	opTexAuto
	opTexFetch
	opTexBias
	opTexLod
	opTexSize
	opTexGrad
	opEnd
)

// The attributes. Every operation has attrIf, which holds its predicate's test, inverted so that 0 is "always".
const (
	attrIf      = 0
	attrMode    = 1 // what the row's mode says
	attrLane    = 2 // of a quadop
	attrTexture = 2
	attrOffsets = 3
)

// The instruction flags.
const (
	flagSaturate = machine.FirstTargetFlag << iota
	flagCentroid
	flagShort // takes 4 bytes if it finds a partner
)

// The operand modifiers.
const (
	modNot = machine.FirstTargetMod << iota
	modLow
	modHigh

	modHalf = modLow | modHigh
)

// The register classes. The last two are never spilled.
const (
	classWord machine.Class = iota
	classLow
	classFlags
	classAddress
)

const (
	// usableRegisters leaves $r127 to read as zero.
	usableRegisters = isa.MaxRegisters - 1
	firstFlagsUnit  = isa.MaxRegisters
	smallFileSize   = 4
	firstAddrUnit   = firstFlagsUnit + smallFileSize
)

// The spaces of memory operands. Those of the interface count components, 4 to a
// slot, and the others bytes. Only the encoder packs them and chooses banks.
const (
	spaceAttribute = iota
	spaceVarying
	spaceSystem
	spaceOutput
	spaceUniform // the bank is the buffer
	spaceLocal   // the bank is the array, or 0 for spills
)

// domain is the kind of number that an operation reads or makes.
type domain uint8

const (
	noDomain domain = iota
	floats
	integers
	masks
)

// row says how an operation becomes an instruction of the chip.
type row struct {
	name  string
	op    isa.Op
	slots []int // of each value source
	fixed isa.Options
	mode  isa.Options // the field that attrMode fills

	reads, makes domain
	commutes     bool // in its first two sources

	// The rest is read off the encoder's tables.
	mods                [3]machine.Mods
	takesConst          [3]bool
	takesAttribute      bool
	saturates, toOutput bool
}

var (
	onlyA, onlyB = []int{isa.A}, []int{isa.B}
	slotsAB      = []int{isa.A, isa.B}
	slotsAX      = []int{isa.A, isa.X}
	slotsABX     = []int{isa.A, isa.B, isa.X}
)

func integerRow(name string, op isa.Op, slots []int, fixed isa.Options, commutes bool) row {
	return row{name: name, op: op, slots: slots, fixed: fixed, reads: integers, makes: integers, commutes: commutes}
}

func floatRow(name string, op isa.Op, slots []int) row {
	return row{name: name, op: op, slots: slots, reads: floats, makes: floats, commutes: len(slots) > 1}
}

func logicRow(name string, op isa.Op, slots []int) row {
	return row{name: name, op: op, slots: slots, reads: masks, makes: integers, commutes: len(slots) > 1}
}

func (r row) with(mode, fixed isa.Options, makes domain) row {
	r.mode, r.fixed, r.makes = mode, r.fixed|fixed, makes
	return r
}

var rows = probeRows([opEnd]row{
	machine.OpCopy: {op: isa.Mov, slots: onlyA},

	opMov:    {name: "mov", op: isa.Mov, slots: onlyA, mode: isa.SkipLanes},
	opInterp: {name: "interp", op: isa.Interp, slots: []int{isa.B, isa.A}},
	opIndex:  {name: "index", op: isa.ShlToAddress, slots: slotsAB},
	opOffset: {name: "offset", op: isa.AddToAddress, slots: onlyB},
	opLoad:   {name: "ld", op: isa.LoadLocal},
	opStore:  {name: "st", op: isa.StoreLocal},

	opIAdd:   integerRow("iadd", isa.IAdd, slotsAX, 0, true),
	opISet:   integerRow("iset", isa.ISet, slotsAB, isa.Signed, true).with(isa.Compare, 0, integers),
	opUSet:   integerRow("uset", isa.ISet, slotsAB, 0, true).with(isa.Compare, 0, integers),
	opIMax:   integerRow("imax", isa.IMax, slotsAB, isa.Signed, true),
	opUMax:   integerRow("umax", isa.IMax, slotsAB, 0, true),
	opIMin:   integerRow("imin", isa.IMin, slotsAB, isa.Signed, true),
	opUMin:   integerRow("umin", isa.IMin, slotsAB, 0, true),
	opShl:    integerRow("shl", isa.Shl, slotsAB, 0, false),
	opIShr:   integerRow("ishr", isa.Shr, slotsAB, isa.Signed, false),
	opUShr:   integerRow("ushr", isa.Shr, slotsAB, 0, false),
	opMul16:  integerRow("mul16", isa.IMul16, slotsAB, 0, true),
	opMad16:  integerRow("mad16", isa.IMad16, slotsABX, 0, true),
	opUMul24: integerRow("umul24", isa.IMul24, slotsAB, 0, true),
	opUMad24: integerRow("umad24", isa.IMad24, slotsABX, 0, true),
	opIMul24: integerRow("imul24", isa.IMul24, slotsAB, isa.Signed, true),
	opIMad24: integerRow("imad24", isa.IMad24, slotsABX, isa.Signed, true),
	opSad:    integerRow("sad", isa.Sad, slotsABX, isa.Signed, true),
	opAnd:    logicRow("and", isa.And, slotsAB),
	opOr:     logicRow("or", isa.Or, slotsAB),
	opXor:    logicRow("xor", isa.Xor, slotsAB),
	opMov2:   logicRow("mov2", isa.Mov2, onlyB),

	opFAdd:   floatRow("fadd", isa.FAdd, slotsAX),
	opFMul:   floatRow("fmul", isa.FMul, slotsAB),
	opFMad:   floatRow("fmad", isa.FMad, slotsABX),
	opFSet:   floatRow("fset", isa.FSet, slotsAB).with(isa.Compare, 0, integers),
	opFMax:   floatRow("fmax", isa.FMax, slotsAB),
	opFMin:   floatRow("fmin", isa.FMin, slotsAB),
	opSlct:   {name: "slct", op: isa.Select, slots: slotsABX},
	opQuad:   {name: "quadop", op: isa.QuadOp, slots: slotsAX, mode: isa.QuadOps, makes: floats},
	opRcp:    floatRow("rcp", isa.Rcp, onlyA),
	opRsqrt:  floatRow("rsqrt", isa.Rsqrt, onlyA),
	opLg2:    floatRow("lg2", isa.Lg2, onlyA),
	opPreSin: floatRow("presin", isa.PreSin, onlyA),
	opPreEx2: floatRow("preex2", isa.PreEx2, onlyA),
	opSin:    floatRow("sin", isa.Sin, onlyA),
	opCos:    floatRow("cos", isa.Cos, onlyA),
	opEx2:    floatRow("ex2", isa.Ex2, onlyA),

	opIToF:       {name: "itof", op: isa.CvtIntToFloat, slots: onlyA, fixed: isa.Type.Of(isa.IntWord + isa.IntSigned), makes: floats},
	opUToF:       {name: "utof", op: isa.CvtIntToFloat, slots: onlyA, fixed: isa.Type.Of(isa.IntWord), makes: floats},
	opFToI:       floatRow("ftoi", isa.CvtFloatToInt, onlyA).with(isa.Round, isa.Signed, integers),
	opFToU:       floatRow("ftou", isa.CvtFloatToInt, onlyA).with(isa.Round, 0, integers),
	opFCvt:       floatRow("fcvt", isa.CvtFloatToFloat, onlyA),
	opRound:      floatRow("round", isa.CvtFloatToFloat, onlyA).with(isa.Round, isa.Whole, floats),
	opPackHalf:   floatRow("packhalf", isa.CvtFloatToFloat, onlyA).with(0, isa.Narrow, noDomain),
	opUnpackHalf: {name: "unpackhalf", op: isa.CvtFloatToFloat, slots: onlyA, fixed: isa.FromHalf, makes: floats},

	opSelect:   {name: "select"},
	opDiscard:  {name: "discard", op: isa.Discard},
	opTexAuto:  {name: "texauto", op: isa.TexAuto, mode: isa.Mask},
	opTexFetch: {name: "texfetch", op: isa.TexFetch, mode: isa.Mask},
	opTexBias:  {name: "texbias", op: isa.TexBias, mode: isa.Mask},
	opTexLod:   {name: "texlod", op: isa.TexLod, mode: isa.Mask},
	opTexSize:  {name: "texsize", op: isa.TexSize, mode: isa.Mask},
	opTexGrad:  {name: "texgrad", op: isa.TexAuto, mode: isa.Mask},
})

// probeRows asks the encoder what each operation can take, so that its tables stay the only ones.
func probeRows(table [opEnd]row) *[opEnd]row {
	for op := range table {
		r := &table[op]
		plain := isa.New(r.op, r.fixed, isa.Reg(0), isa.Operand{}, isa.Operand{}, isa.Operand{})
		for k, slot := range r.slots {
			plain.Args[slot] = isa.Reg(0)
			if r.readsHalf(k) {
				plain.Args[slot].File = isa.Half
			}
		}
		switch r.op {
		case isa.Mov2:
			plain.Args[isa.A] = isa.Reg(0)
		case isa.ShlToAddress:
			plain.Args[isa.D].File, plain.Args[isa.B].File = isa.Address, isa.Literal
		}
		if r.fixed.Has(isa.Narrow) {
			plain.Args[isa.D].File = isa.Half
		}
		fits := func(slot int, file isa.File, options isa.Options) bool {
			in := plain
			if in.Options |= options; file != isa.None {
				in.Args[slot].File = file
			}
			return in.Fits(isa.Long)
		}
		for k, slot := range r.slots {
			for _, mod := range [...]machine.Mods{machine.Neg, machine.Abs, modNot} {
				if options := r.modifier(slot, mod); r.reads != noDomain && options != 0 && fits(0, isa.None, options) {
					r.mods[k] |= mod
				}
			}
			r.takesConst[k] = fits(slot, isa.Constant, 0)
		}
		r.takesAttribute = len(r.slots) > 0 && r.slots[0] == isa.A && fits(isa.A, isa.Attribute, 0)
		r.saturates = r.makes == floats && fits(0, isa.None, isa.Saturate)
		r.toOutput = !r.fixed.Has(isa.Narrow) && fits(isa.D, isa.Output, 0)
	}
	table[opSlct].mods[2] = machine.Neg
	return &table
}

func (r *row) readsHalf(source int) bool {
	return source < 2 && (r.op == isa.IMul16 || r.op == isa.IMad16 || r.fixed.Has(isa.FromHalf))
}

// modifier returns the options that apply modifiers to a slot.
func (r *row) modifier(slot int, mods machine.Mods) (options isa.Options) {
	neg := [...]isa.Options{isa.A: isa.NegA, isa.B: isa.NegB, isa.X: isa.NegX}
	switch {
	case r.reads == integers:
		neg = [...]isa.Options{isa.A: isa.Kind.Of(isa.KindSubReverse), isa.X: isa.Kind.Of(isa.KindSub)}
	case r.op == isa.FMad:
		neg[isa.B] = isa.NegA
	}
	if mods&machine.Neg != 0 {
		options |= neg[slot]
	}
	if mods&machine.Abs != 0 {
		options |= [...]isa.Options{isa.A: isa.AbsA, isa.B: isa.AbsB, isa.X: 0}[slot]
	}
	if mods&modNot != 0 {
		options |= [...]isa.Options{isa.A: isa.NotA, isa.B: isa.NotB, isa.X: 0}[slot]
	}
	return options
}

func describeOps() (ops []machine.OpInfo) {
	modes := map[isa.Options]machine.Attr{
		isa.SkipLanes: {Name: "skip", Values: []string{"none"}},
		isa.Compare:   {Name: "is", Values: condNames(0)[:16]},
		isa.Round:     {Name: "round", Values: []string{"nearest", "down", "up", "zero"}},
		isa.QuadOps:   {Name: "kinds"},
		isa.Mask:      {Name: "mask"},
	}
	for op := opMov; op < opEnd; op++ {
		r := &rows[op]
		info := machine.OpInfo{Name: r.name, Doc: r.op.Info().Doc, Attrs: []machine.Attr{ifAttr}}
		if r.mode != 0 {
			info.Attrs = append(info.Attrs, modes[r.mode])
		}
		switch {
		case op == opSelect:
			info.Doc = "its first source where the predicate holds, else its second"
		case op == opStore, op == opDiscard:
			info.Traits = machine.Effect
		case op == opInterp:
			info.Traits = machine.Cheap
		case op == opQuad:
			info.Attrs = append(info.Attrs, machine.Attr{Name: "lane"})
		case isTexture(op):
			info.Attrs = append(info.Attrs, machine.Attr{Name: "texture"}, machine.Attr{Name: "offsets", Values: []string{"none"}})
		}
		if op == opTexGrad {
			info.Doc = "samples with given gradients, by lending the whole quad to each lane in turn"
		}
		if r.op.Is(isa.WritesFlags) {
			info.Traits |= machine.Maskable
		}
		ops = append(ops, info)
	}
	return ops
}

var ifAttr = machine.Attr{Name: "if", Values: condNames(isa.Always)}

func condNames(flip isa.Cond) (names []string) {
	for value := range isa.Cond(32) {
		if names = append(names, (value ^ flip).String()); names[value] == "" {
			names[value] = strconv.Itoa(int(value))
		}
	}
	return names
}

func class(name string, file, first, count, spillBytes int, prefix string, base int) machine.ClassInfo {
	c := machine.ClassInfo{Name: name, File: file, Size: 1, SpillBytes: spillBytes}
	c.RegName = func(unit int) string { return prefix + strconv.Itoa(unit-first+base) }
	for k := range count {
		c.Regs = append(c.Regs, int32(first+k))
	}
	return c
}

var desc = machine.NewDesc(machine.Desc{
	Ops:          describeOps(),
	ControlAttrs: []machine.Attr{ifAttr},
	Files: []machine.File{
		{Name: "registers", Units: usableRegisters},
		{Name: "flags", First: firstFlagsUnit, Units: smallFileSize},
		{Name: "addresses", First: firstAddrUnit, Units: smallFileSize},
	},
	Classes: []machine.ClassInfo{
		classWord:    class("word", 0, 0, usableRegisters, 4, "r", 0),
		classLow:     class("low", 0, 0, isa.MaxHalves, 4, "r", 0),
		classFlags:   class("flags", 1, firstFlagsUnit, smallFileSize, 0, "c", 0),
		classAddress: class("address", 2, firstAddrUnit, smallFileSize, 0, "a", 1),
	},
	Spaces: []machine.Space{
		spaceAttribute: {Name: "in", Vec4: true},
		spaceVarying:   {Name: "var", Vec4: true},
		spaceSystem:    {Name: "sys", Vec4: true},
		spaceOutput:    {Name: "out", Vec4: true},
		spaceUniform:   {Name: "u", Banked: true},
		spaceLocal:     {Name: "l", Banked: true},
	},
	Flags:       []string{"sat", "centroid", "short"},
	Mods:        []string{"not", "lo", "hi"},
	Constraints: constraints,
	Streams:     streams,
	Frame:       spillAccess,
	Validate:    validate,
})
