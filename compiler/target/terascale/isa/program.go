package isa

// Limits that hold on every chip.
const (
	MaxGPRs        = 124 // the four registers above are the clause temporaries
	MaxLiterals    = 4   // in a group
	MaxClauseUnits = 128 // instructions and pairs of literals in an ALU clause
	MaxBurst       = 16
	MaxParams      = 32
	CacheLine      = 16 // vec4 constants
	InterpSwizzle  = 5  // the bank swizzle that interpolation needs
	// DiscardGPR takes the results that a three-operand instruction cannot mask,
	// in programs that declare fewer registers.
	DiscardGPR = 123
)

// Program is one shader.
type Program struct {
	Chip Chip
	CF   []CF
	// Words is the code that Decode read. Encode ignores it.
	Words []uint32
}

// CF is a control-flow instruction, with its clause. Which fields count depends
// on the form of Op; zero is the usual value of each.
type CF struct {
	Op           CFOp
	EndOfProgram bool // not in the ALU forms, nor on Cayman
	NoBarrier    bool
	ValidPixel   bool
	WholeQuad    bool

	Pop, Cond, Const uint8
	// Target is the index of the CF instruction to jump to.
	Target int

	// Cache holds an ALU clause's constant sets. Sets 2 and 3, and any Index, are
	// encoded in a CFALUExt that must come just before; that has no fields itself.
	Cache   [4]CacheSet
	Groups  []Group
	Fetches []Fetch
	// Address is where the clause starts, in words. Encode and Decode set it.
	Address int

	Transfer
}

// Transfer is what an export or a memory instruction moves.
type Transfer struct {
	Type     uint8  // an ExportType, or Memory bits
	Base     uint16 // the export's number, or the first scratch element
	GPR      uint8
	Rel      bool
	IndexGPR uint8
	ElemSize uint8 // words in an element, less one
	Burst    uint8 // how many more registers follow the first
	Mark     bool  // asks for an acknowledgement

	Swizzle [4]uint8 // of an export

	Mask      uint8  // the channels that a memory instruction moves
	ArraySize uint16 // scratch elements, less one
	RAT       uint8
	RATOp     RATOp
	RATIndex  Index
}

// The types of export.
const (
	ExportPixel uint8 = iota
	ExportPosition
	ExportParam
)

// Export numbers with a fixed meaning.
const (
	BasePosition     = 60
	BasePointSize    = 61 // a position export, in x
	BaseClipDistance = 62 // two position exports
	BaseDepth        = 61 // a pixel export, in x
)

// Bits in the Type of a memory instruction.
const (
	MemoryIndexed uint8 = 1
	MemoryAck     uint8 = 2 // from r700
	MemoryRead    uint8 = 2 // on r600
)

// Selects of fetches and exports, after the channels 0 to 3.
const (
	SelectZero   uint8 = 4
	SelectOne    uint8 = 5
	SelectMasked uint8 = 7
)

// Index names a CF index register, which is added to a bank, resource, sampler or RAT.
type Index uint8

// The CF index registers.
const (
	IndexNone Index = iota
	Index0
	Index1
)

// CacheSet is a run of constants that an ALU clause locks.
type CacheSet struct {
	Bank  uint8
	Line  uint8 // the first, in units of CacheLine
	Lines uint8 // 0 if unused, 1 or 2; 3 means two lines relative to the loop counter
	Index Index
}

// Group is the instructions that issue together, in the order x, y, z, w, t.
type Group struct {
	Instrs []ALU
	// Literals are named by the Chan of a SelLiteral operand.
	Literals [MaxLiterals]uint32
}

// ALU is one instruction of a group. Its slot follows from Op and Chan: see Slots.
type ALU struct {
	Op         Op
	Dst, Chan  uint8
	Write      bool // three-operand instructions write whatever this says; LDS ones never do
	DstRel     bool // adds AR to Dst
	Clamp      bool
	Scale      Scale
	Swizzle    uint8 // the bank swizzle
	UpdateExec bool
	UpdatePred bool
	Predicate  Predicate
	IndexMode  uint8 // 0 makes relative operands use AR
	Src        [3]Source
}

// Writes reports whether the instruction writes a register.
func (in *ALU) Writes() bool { return !in.Op.Has(LDS) && (in.Write || in.Op.IsOp3()) }

// Operands returns the sources that the operation reads.
func (in *ALU) Operands() []Source { return in.Src[:Ops[in.Op].Operands] }

// The Dst of a MOVA_INT on Cayman.
const (
	MovaToAR     = 0
	MovaToIndex0 = 2
	MovaToIndex1 = 3
)

// LoadsAR reports whether the instruction sets the address register.
func (in *ALU) LoadsAR(chip Chip) bool {
	return in.Op == OpMovaInt && (chip != Cayman || in.Dst == MovaToAR)
}

// LoadsIndex returns the CF index register that the instruction sets, if any.
func (in *ALU) LoadsIndex(chip Chip) Index {
	direct := in.Op == OpMovaInt && chip == Cayman
	switch {
	case in.Op == OpSetCFIndex0, direct && in.Dst == MovaToIndex0:
		return Index0
	case in.Op == OpSetCFIndex1, direct && in.Dst == MovaToIndex1:
		return Index1
	}
	return IndexNone
}

// Scale multiplies a float result, before the clamp.
type Scale uint8

// The output scales.
const (
	ScaleNone Scale = iota
	ScaleTimes2
	ScaleTimes4
	ScaleHalf
)

// Predicate says for which lanes an instruction runs.
type Predicate uint8

// The predicate selects.
const (
	Always  Predicate = 0
	IfClear Predicate = 2
	IfSet   Predicate = 3
)

// Source is an operand. Abs applies before Neg.
type Source struct {
	Sel           Sel
	Chan          uint8
	Neg, Abs, Rel bool
}

// Sel says where an operand comes from. Values below 128 are GPRs.
type Sel uint16

// The operands that are not plain GPRs or constants.
const (
	SelTemp        Sel = 124 // the first of four clause temporaries
	SelQueue       Sel = 219 // the oldest LDS result
	SelQueuePop    Sel = 221 // the same, and removes it
	SelWaveID      Sel = 231
	SelSIMDID      Sel = 232
	SelEngineID    Sel = 233
	SelZero        Sel = 248
	SelOne         Sel = 249
	SelIntOne      Sel = 250
	SelIntMinusOne Sel = 251
	SelHalf        Sel = 252
	SelLiteral     Sel = 253
	SelPV          Sel = 254
	SelPS          Sel = 255
	SelParam       Sel = 448 // the first of MaxParams
)

var cacheSels = [4]Sel{128, 160, 256, 288}

// CacheSel returns the operand for vec4 k, 0 to 31, of a constant set.
func CacheSel(set, k int) Sel { return cacheSels[set] + Sel(k) }

// Cache is the inverse of CacheSel.
func (s Sel) Cache() (set, k int, ok bool) {
	for set, first := range cacheSels {
		if s >= first && s < first+2*CacheLine {
			return set, int(s - first), true
		}
	}
	return 0, 0, false
}

// IsGPR reports whether the operand is a register, clause temporaries included.
func (s Sel) IsGPR() bool { return s < 128 }

// IsParam reports whether the operand is an interpolation parameter.
func (s Sel) IsParam() bool { return s >= SelParam && s < SelParam+MaxParams }

// Inline returns the value of an inline constant.
func (s Sel) Inline() (bits uint32, ok bool) {
	if s < SelZero || s > SelHalf {
		return 0, false
	}
	return [...]uint32{0, 0x3f800000, 1, 0xffffffff, 0x3f000000}[s-SelZero], true
}

// LiteralCount returns how many literal words the group's operands reach.
func (g *Group) LiteralCount() int {
	count := 0
	for i := range g.Instrs {
		for _, src := range g.Instrs[i].Operands() {
			if src.Sel == SelLiteral {
				count = max(count, int(src.Chan)+1)
			}
		}
	}
	return count
}

// Units returns the group's length in 64-bit units.
func (g *Group) Units() int { return len(g.Instrs) + (g.LiteralCount()+1)/2 }

// SlotT is the slot after x, y, z and w.
const SlotT = 4

// Slots returns the slot of each instruction, of which a group has at most five.
// Slots are not encoded: the chip works them out in this way.
func (g *Group) Slots(chip Chip) (slots [5]uint8) {
	var taken [5]bool
	for i := range g.Instrs {
		in := &g.Instrs[i]
		slot := in.Chan & 3
		if unit := in.Op.Unit(chip); unit == UnitTrans || unit == UnitAny && taken[slot] {
			slot = SlotT
		}
		slots[i], taken[slot] = slot, true
	}
	return slots
}

// Fetch is an instruction of a fetch clause.
type Fetch struct {
	Op             FetchOp
	Dst, Src       uint8
	DstRel, SrcRel bool
	// DstSelect says which component of the result each channel of Dst gets.
	// SrcSelect says which channel of Src each coordinate is; the vertex and
	// scratch forms have only the first.
	DstSelect, SrcSelect [4]uint8
	Resource             uint8
	ResourceIndex        Index
	WholeQuad            bool

	// The texture form.
	Sampler      uint8
	SamplerIndex Index
	Unnormalized [4]bool
	Offset       [3]int8 // in half texels, -16 to 15
	LodBias      int8
	Mod          uint8 // from Evergreen: the channel of a gather; 1 for fine gradients

	// The vertex form. The scratch form shares its format.
	Type               uint8 // 0 per vertex, 1 per instance, 2 a plain index
	ByteOffset         uint16
	Format, NumFormat  uint8
	Signed, SRF        bool
	FormatFromResource bool
	Endian             uint8
	NoStride, Mega     bool
	MegaCount          uint8

	// The scratch form.
	Indexed, Uncached bool
	ElemSize, Burst   uint8
	Base, ArraySize   uint16
}

// Coordinates returns the source selects that the instruction's form has.
func (f *Fetch) Coordinates() []uint8 {
	switch {
	case f.Op.Form() == FormTexture:
		return f.SrcSelect[:]
	case f.Op == FetchBufferSize, f.Op == FetchScratch && !f.Indexed:
		return nil
	}
	return f.SrcSelect[:1]
}

// WordFormats lists the fetch formats of one to four 32-bit integers. The float
// formats are each one higher.
var WordFormats = [4]uint8{13, 29, 47, 34}

// Export returns an export of one register.
func Export(exportType uint8, base int, gpr uint8, swizzle [4]uint8) CF {
	return CF{Op: CFExport, Transfer: Transfer{Type: exportType, Base: uint16(base), GPR: gpr, ElemSize: 3, Swizzle: swizzle}}
}

// ScratchWrite returns a write of the masked channels of gpr to scratch element
// base, of elements in all. For an index in IndexGPR.x, add MemoryIndexed to Type.
func ScratchWrite(chip Chip, gpr, mask uint8, base, elements int) CF {
	cf := scratch(gpr, mask, base, elements)
	if chip >= R700 {
		cf.Type = MemoryAck
	}
	return cf
}

// ScratchReadR600 returns the read that matches ScratchWrite on r600.
func ScratchReadR600(gpr, mask uint8, base, elements int) CF {
	cf := scratch(gpr, mask, base, elements)
	cf.Type = MemoryRead
	return cf
}

func scratch(gpr, mask uint8, base, elements int) CF {
	return CF{Op: CFScratch, Transfer: Transfer{Base: uint16(base), GPR: gpr, ElemSize: 3, Mask: mask, ArraySize: uint16(elements - 1)}}
}

// ScratchRead returns the read that matches ScratchWrite from r700 on. For an
// index, set Indexed, Src and SrcSelect[0].
func ScratchRead(dst uint8, dstSelect [4]uint8, base, elements int) Fetch {
	return Fetch{
		Op: FetchScratch, Dst: dst, DstSelect: dstSelect, Format: WordFormats[3], NumFormat: 1,
		Uncached: true, ElemSize: 3, Base: uint16(base), ArraySize: uint16(elements - 1),
	}
}

// BufferRead returns a fetch of 1 to 4 words from the element of a resource that
// channel srcChan of src numbers. Constant banks have 16-byte elements, and
// storage buffers 4-byte ones.
func BufferRead(chip Chip, resource uint8, words int, dst uint8, dstSelect [4]uint8, src, srcChan uint8) Fetch {
	f := Fetch{
		Op: FetchVertex, Resource: resource, Dst: dst, DstSelect: dstSelect, Src: src, SrcSelect: [4]uint8{srcChan},
		Type: 2, Format: WordFormats[words-1], NumFormat: 1, Signed: true,
	}
	if chip != Cayman {
		f.Mega, f.MegaCount = true, 16
	}
	return f
}

// RATAccess returns a store or an atomic update of the word that index.x
// numbers, with data.x. A returning one takes its place in the return buffer
// from data.y; the value to compare with is data.w, or data.z on Cayman.
func RATAccess(op RATOp, rat, data, index uint8) CF {
	t := Transfer{Type: MemoryIndexed | MemoryAck, GPR: data, IndexGPR: index, Mark: true, Mask: 0xf, RAT: rat, RATOp: op}
	if op == RATStore {
		t.Mask = 1
	}
	return CF{Op: CFRAT, Transfer: t}
}
