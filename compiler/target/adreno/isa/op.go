package isa

// Op is an operation. Opcodes describes each.
type Op uint8

// The operations, by category.
const (
	Nop Op = iota
	Br
	BrOr
	BrAnd
	BrAny
	BrAll
	Jump
	Kill
	End
	GetOne
	PreambleStart
	PreambleEnd
	PredTrue
	PredFalse
	PredEnd

	Mov
	Swap
	Gather
	Scatter

	AddF
	MinF
	MaxF
	MulF
	SignF
	CmpF
	AbsNegF
	FloorF
	CeilF
	RoundEvenF
	RoundAwayF
	TruncF
	AddU
	AddS
	SubU
	SubS
	CmpU
	CmpS
	MinU
	MinS
	MaxU
	MaxS
	AbsNegS
	AndB
	OrB
	NotB
	XorB
	MulU24
	MulS24
	MulLow
	ReverseB
	ClzS
	ClzB
	ShlB
	ShrB
	AshrB
	Bary
	Flat
	GetBit
	CountBits

	MadU16
	MadShU16
	MadS16
	MadShM16
	MadU24
	MadS24
	MadF16
	MadF32
	SelB16
	SelB32
	SelS16
	SelS32
	SelF16
	SelF32
	SadS16
	SadS32
	ShrMask
	ShlMask
	ShrOr
	ShlOr
	AndOr

	Rcp
	Rsq
	Log2
	Exp2
	Sin
	Cos
	Sqrt
	HalfRsq
	HalfLog2
	HalfExp2

	Fetch
	FetchLod
	FetchMulti
	Sam
	SamBias
	SamLod
	SamGrad
	GetLod
	GetSize
	GetBuf
	GetInfo
	Dsx
	Dsy
	GatherR
	GatherG
	GatherB
	GatherA
	SamGrad0
	SamGrad1
	SamGrad2
	SamGrad3
	DsxFine
	DsyFine

	LoadLocal
	LoadPrivate
	StoreLocal
	StorePrivate
	StoreConst
	LoadUniform
	CopyUniform
	LoadBuffer
	StoreBuffer
	BufferInfo

	LocalAdd
	LocalSub
	LocalExchange
	LocalInc
	LocalDec
	LocalCompareSwap
	LocalMin
	LocalMax
	LocalAnd
	LocalOr
	LocalXor

	BufferAdd
	BufferSub
	BufferExchange
	BufferInc
	BufferDec
	BufferCompareSwap
	BufferMin
	BufferMax
	BufferAnd
	BufferOr
	BufferXor

	Barrier
	Fence

	OpCount
)

// Traits are facts about an operation that several readers of the table need.
type Traits uint16

// The traits.
const (
	Float      Traits = 1 << iota // the sources are floats
	Signed                        // the sources are signed integers
	Bitwise                       // (neg) inverts the bits
	Compares                      // has a condition, and gives 1 or 0
	Varying                       // reads the varying storage
	HalfOnly                      // the opcode fixes 16-bit sources
	LateAddend                    // reads its third source two slots late
	Jumps                         // has a branch target
	Samples                       // takes coordinates and a sampler
	Quad                          // reads its first source in all four lanes of a quad
	Gradients                     // its coordinates are followed by gradients
	Atomic
)

// Category is the top three bits of an instruction, which choose the unit that runs it.
type Category uint8

// The categories, cat0 to cat7 in Mesa's terms.
const (
	CatFlow Category = iota
	CatMove
	CatBinary
	CatTernary
	CatSpecial
	CatTexture
	CatMemory
	CatBarrier
)

// layout names an arrangement of fields. Its top four bits are the category.
type layout uint8

const (
	flowLayout        layout = 0x00
	branchLayout      layout = 0x01
	moveLayout        layout = 0x10
	multiMoveLayout   layout = 0x11
	binaryLayout      layout = 0x20
	ternaryLayout     layout = 0x30
	shiftLogicLayout  layout = 0x31
	specialLayout     layout = 0x40
	sampleLayout      layout = 0x50
	loadLayout        layout = 0x60
	storeLayout       layout = 0x61
	storeConstLayout  layout = 0x62
	localAtomicLayout layout = 0x63
	uniformLayout     layout = 0x64
	bufferLayout      layout = 0x65
	barrierLayout     layout = 0x70
)

// Opcode is one row of the opcode table.
type Opcode struct {
	Name    string
	layout  layout
	code    uint8
	Sources uint8
	Traits  Traits
	Doc     string
}

func (op Op) String() string { return Opcodes[op].Name }

// Is reports whether the operation has any of the traits.
func (op Op) Is(t Traits) bool { return Opcodes[op].Traits&t != 0 }

// Category returns the operation's category.
func (op Op) Category() Category { return Category(Opcodes[op].layout >> 4) }

// IsALU reports whether the result arrives after a fixed number of slots.
func (op Op) IsALU() bool { return op >= Mov && op <= AndOr }

// IsShiftLogic reports whether op is one of the three-source operations that take immediates.
func (op Op) IsShiftLogic() bool { return Opcodes[op].layout == shiftLogicLayout }

// Opcodes is the opcode table.
var Opcodes = [OpCount]Opcode{
	Nop:           {"nop", flowLayout, 0, 0, 0, "does nothing for a slot"},
	Br:            {"br", branchLayout, 0, 1, Jumps, "branches in the lanes where the predicate holds"},
	BrOr:          {"brao", branchLayout, 1, 2, Jumps, "branches where either predicate holds"},
	BrAnd:         {"braa", branchLayout, 2, 2, Jumps, "branches where both predicates hold"},
	BrAny:         {"bany", branchLayout, 4, 1, Jumps, "branches the whole wave if the predicate holds in any lane"},
	BrAll:         {"ball", branchLayout, 5, 1, Jumps, "branches the whole wave if the predicate holds in every lane"},
	Jump:          {"jump", flowLayout, 2, 0, Jumps, "branches always"},
	Kill:          {"kill", flowLayout, 5, 1, 0, "drops the pixel where the predicate holds; the lane may run on"},
	End:           {"end", flowLayout, 6, 0, 0, "ends the shader and hands over the output registers"},
	GetOne:        {"getone", flowLayout, 21, 0, Jumps, "lets one lane go on, and branches in the others"},
	PreambleStart: {"shps", flowLayout, 23, 0, Jumps, "starts the preamble; every wave but the first branches past it"},
	PreambleEnd:   {"shpe", flowLayout, 24, 0, 0, "ends the preamble"},
	PredTrue:      {"predt", flowLayout, 29, 0, 0, "runs what follows only in the lanes where p0.x is true"},
	PredFalse:     {"predf", flowLayout, 30, 0, 0, "runs what follows only in the lanes where p0.x is false"},
	PredEnd:       {"prede", flowLayout, 31, 0, 0, "ends a predicated region"},

	Mov:     {"mov", moveLayout, 0, 1, 0, "copies a value; written cov when it converts, and mova when it sets a0.x"},
	Swap:    {"swz", multiMoveLayout, 0, 2, 0, "two moves at once, which can swap registers"},
	Gather:  {"gat", multiMoveLayout, 1, 4, 0, "copies four registers into four consecutive ones"},
	Scatter: {"sct", multiMoveLayout, 2, 1, 0, "copies four consecutive registers to four others"},

	AddF:       {"add.f", binaryLayout, 0, 2, Float, "a + b"},
	MinF:       {"min.f", binaryLayout, 1, 2, Float, "the smaller float"},
	MaxF:       {"max.f", binaryLayout, 2, 2, Float, "the larger float"},
	MulF:       {"mul.f", binaryLayout, 3, 2, Float, "a * b"},
	SignF:      {"sign.f", binaryLayout, 4, 1, Float, "-1, 0 or 1, by the sign of a"},
	CmpF:       {"cmps.f", binaryLayout, 5, 2, Float | Compares, "compares floats, giving 1 or 0"},
	AbsNegF:    {"absneg.f", binaryLayout, 6, 1, Float, "a float with its modifiers applied"},
	FloorF:     {"floor.f", binaryLayout, 9, 1, Float, "rounds down"},
	CeilF:      {"ceil.f", binaryLayout, 10, 1, Float, "rounds up"},
	RoundEvenF: {"rndne.f", binaryLayout, 11, 1, Float, "rounds to nearest, ties to even"},
	RoundAwayF: {"rndaz.f", binaryLayout, 12, 1, Float, "rounds away from zero"},
	TruncF:     {"trunc.f", binaryLayout, 13, 1, Float, "rounds toward zero"},
	AddU:       {"add.u", binaryLayout, 16, 2, 0, "a + b, unsigned"},
	AddS:       {"add.s", binaryLayout, 17, 2, Signed, "a + b, signed"},
	SubU:       {"sub.u", binaryLayout, 18, 2, 0, "a - b, unsigned"},
	SubS:       {"sub.s", binaryLayout, 19, 2, Signed, "a - b, signed"},
	CmpU:       {"cmps.u", binaryLayout, 20, 2, Compares, "compares unsigned integers, giving 1 or 0"},
	CmpS:       {"cmps.s", binaryLayout, 21, 2, Signed | Compares, "compares signed integers, giving 1 or 0"},
	MinU:       {"min.u", binaryLayout, 22, 2, 0, "the unsigned minimum"},
	MinS:       {"min.s", binaryLayout, 23, 2, Signed, "the signed minimum"},
	MaxU:       {"max.u", binaryLayout, 24, 2, 0, "the unsigned maximum"},
	MaxS:       {"max.s", binaryLayout, 25, 2, Signed, "the signed maximum"},
	AbsNegS:    {"absneg.s", binaryLayout, 26, 1, Signed, "an integer with its modifiers applied"},
	AndB:       {"and.b", binaryLayout, 28, 2, Bitwise, "bitwise and"},
	OrB:        {"or.b", binaryLayout, 29, 2, Bitwise, "bitwise or"},
	NotB:       {"not.b", binaryLayout, 30, 1, Bitwise, "bitwise not"},
	XorB:       {"xor.b", binaryLayout, 31, 2, Bitwise, "bitwise exclusive or"},
	MulU24:     {"mul.u24", binaryLayout, 48, 2, 0, "the product of the low 24 bits, unsigned"},
	MulS24:     {"mul.s24", binaryLayout, 49, 2, Signed, "the product of the low 24 bits, signed"},
	MulLow:     {"mull.u", binaryLayout, 50, 2, 0, "the 32-bit product of the low 16 bits"},
	ReverseB:   {"bfrev.b", binaryLayout, 51, 1, Bitwise, "reverses the bits"},
	ClzS:       {"clz.s", binaryLayout, 52, 1, Signed, "counts the leading copies of the sign bit; -1 if all are"},
	ClzB:       {"clz.b", binaryLayout, 53, 1, Bitwise, "counts leading zeros; -1 for 0"},
	ShlB:       {"shl.b", binaryLayout, 54, 2, Bitwise, "shifts left"},
	ShrB:       {"shr.b", binaryLayout, 55, 2, Bitwise, "shifts right, filling with zeros"},
	AshrB:      {"ashr.b", binaryLayout, 56, 2, Bitwise | Signed, "shifts right, copying the sign"},
	Bary:       {"bary.f", binaryLayout, 57, 2, Varying, "interpolates a varying with the barycentric pair in the second source"},
	Flat:       {"flat.b", binaryLayout, 57, 2, Varying, "reads a varying of the provoking vertex"},
	GetBit:     {"getbit.b", binaryLayout, 59, 2, Bitwise, "bit b of a"},
	CountBits:  {"cbits.b", binaryLayout, 61, 1, Bitwise, "counts the set bits"},

	MadU16:   {"mad.u16", ternaryLayout, 0, 3, HalfOnly | LateAddend, "a * b + c on unsigned halves"},
	MadShU16: {"madsh.u16", ternaryLayout, 1, 3, LateAddend, "a shifted multiply-add that Mesa does not use"},
	MadS16:   {"mad.s16", ternaryLayout, 2, 3, HalfOnly | Signed | LateAddend, "a * b + c on signed halves"},
	MadShM16: {"madsh.m16", ternaryLayout, 3, 3, LateAddend, "(low half of a * high half of b << 16) + c; a step of a 32-bit multiply"},
	MadU24:   {"mad.u24", ternaryLayout, 4, 3, LateAddend, "the unsigned product of the low 24 bits, plus c"},
	MadS24:   {"mad.s24", ternaryLayout, 5, 3, Signed | LateAddend, "the signed product of the low 24 bits, plus c"},
	MadF16:   {"mad.f16", ternaryLayout, 6, 3, HalfOnly | Float | LateAddend, "a * b + c on half floats; the product is rounded first"},
	MadF32:   {"mad.f32", ternaryLayout, 7, 3, Float | LateAddend, "a * b + c; the product is rounded first"},
	SelB16:   {"sel.b16", ternaryLayout, 8, 3, HalfOnly, "a if the middle source is not zero, else c"},
	SelB32:   {"sel.b32", ternaryLayout, 9, 3, 0, "a if the middle source is not zero, else c"},
	SelS16:   {"sel.s16", ternaryLayout, 10, 3, HalfOnly | Signed, "a select on a signed integer, which Mesa does not use"},
	SelS32:   {"sel.s32", ternaryLayout, 11, 3, Signed, "a select on a signed integer, which Mesa does not use"},
	SelF16:   {"sel.f16", ternaryLayout, 12, 3, HalfOnly | Float, "a select on a float, which Mesa does not use"},
	SelF32:   {"sel.f32", ternaryLayout, 13, 3, Float, "a select on a float, which Mesa does not use"},
	SadS16:   {"sad.s16", ternaryLayout, 14, 3, HalfOnly | Signed, "the sum of three halves"},
	SadS32:   {"sad.s32", ternaryLayout, 15, 3, Signed, "the sum of three integers"},
	ShrMask:  {"shrm", shiftLogicLayout, 8, 3, 0, "(b >> a) & c"},
	ShlMask:  {"shlm", shiftLogicLayout, 9, 3, 0, "(b << a) & c"},
	ShrOr:    {"shrg", shiftLogicLayout, 10, 3, 0, "(b >> a) or c"},
	ShlOr:    {"shlg", shiftLogicLayout, 11, 3, 0, "(b << a) or c"},
	AndOr:    {"andg", shiftLogicLayout, 12, 3, 0, "(a & b) or c"},

	Rcp:      {"rcp", specialLayout, 0, 1, Float, "1 / a"},
	Rsq:      {"rsq", specialLayout, 1, 1, Float, "1 / sqrt(a)"},
	Log2:     {"log2", specialLayout, 2, 1, Float, "the logarithm to base 2"},
	Exp2:     {"exp2", specialLayout, 3, 1, Float, "2 to the power a"},
	Sin:      {"sin", specialLayout, 4, 1, Float, "the sine, for a in [-pi, pi]"},
	Cos:      {"cos", specialLayout, 5, 1, Float, "the cosine, for a in [-pi, pi]"},
	Sqrt:     {"sqrt", specialLayout, 6, 1, Float, "the square root"},
	HalfRsq:  {"hrsq", specialLayout, 9, 1, Float, "1 / sqrt(a) of a half float"},
	HalfLog2: {"hlog2", specialLayout, 10, 1, Float, "the logarithm to base 2 of a half float"},
	HalfExp2: {"hexp2", specialLayout, 11, 1, Float, "2 to the power of a half float"},

	Fetch:      {"isam", sampleLayout, 0, 1, Samples, "reads a texel of level 0 at integer coordinates"},
	FetchLod:   {"isaml", sampleLayout, 1, 2, Samples, "reads a texel of a given level at integer coordinates"},
	FetchMulti: {"isamm", sampleLayout, 2, 1, Samples, "reads one sample of a multisampled texture"},
	Sam:        {"sam", sampleLayout, 3, 1, Samples | Quad, "samples a texture, at the level that the quad's coordinates give"},
	SamBias:    {"samb", sampleLayout, 4, 2, Samples | Quad, "samples a texture with a level bias"},
	SamLod:     {"saml", sampleLayout, 5, 2, Samples, "samples a texture at a given level"},
	SamGrad:    {"samgq", sampleLayout, 6, 1, Samples | Gradients, "samples a texture with given gradients"},
	GetLod:     {"getlod", sampleLayout, 7, 1, Samples | Quad, "the level that sam would use"},
	GetSize:    {"getsize", sampleLayout, 10, 1, 0, "the width, height, depth and layers of a level"},
	GetBuf:     {"getbuf", sampleLayout, 11, 0, 0, "the size of a buffer texture"},
	GetInfo:    {"getinfo", sampleLayout, 13, 0, 0, "the number of levels (z) and samples (w)"},
	Dsx:        {"dsx", sampleLayout, 14, 1, Quad, "the difference along x within the quad"},
	Dsy:        {"dsy", sampleLayout, 15, 1, Quad, "the difference along y within the quad"},
	GatherR:    {"gather4r", sampleLayout, 16, 1, Samples, "the red of the four nearest texels"},
	GatherG:    {"gather4g", sampleLayout, 17, 1, Samples, "the green of the four nearest texels"},
	GatherB:    {"gather4b", sampleLayout, 18, 1, Samples, "the blue of the four nearest texels"},
	GatherA:    {"gather4a", sampleLayout, 19, 1, Samples, "the alpha of the four nearest texels"},
	SamGrad0:   {"samgp0", sampleLayout, 20, 1, Samples | Gradients, "samgq for lane 0 of each quad"},
	SamGrad1:   {"samgp1", sampleLayout, 21, 1, Samples | Gradients, "samgq for lane 1 of each quad"},
	SamGrad2:   {"samgp2", sampleLayout, 22, 1, Samples | Gradients, "samgq for lane 2 of each quad"},
	SamGrad3:   {"samgp3", sampleLayout, 23, 1, Samples | Gradients, "samgq for lane 3 of each quad"},
	DsxFine:    {"dsxpp.1", sampleLayout, 24, 1, Quad, "the difference along x within the lane's row"},
	DsyFine:    {"dsypp.1", sampleLayout, 25, 1, Quad, "the difference along y within the lane's column"},

	LoadLocal:    {"ldl", loadLayout, 1, 1, 0, "reads workgroup memory"},
	LoadPrivate:  {"ldp", loadLayout, 2, 1, 0, "reads the lane's private memory; reloads a spill"},
	StoreLocal:   {"stl", storeLayout, 4, 2, 0, "writes workgroup memory"},
	StorePrivate: {"stp", storeLayout, 5, 2, 0, "writes the lane's private memory; spills"},
	StoreConst:   {"stc", storeConstLayout, 28, 1, 0, "writes the const file from the preamble"},
	LoadUniform:  {"ldc", uniformLayout, 30, 3, 0, "reads a uniform buffer; the address counts vec4s"},
	CopyUniform:  {"ldc.k", uniformLayout, 30, 3, 0, "copies vec4s of a uniform buffer into the const file at a1.x"},
	LoadBuffer:   {"ldib.b", bufferLayout, 6, 3, 0, "reads a storage buffer; the address counts words"},
	StoreBuffer:  {"stib.b", bufferLayout, 29, 3, 0, "writes a storage buffer; the address counts words"},
	BufferInfo:   {"resinfo.b", bufferLayout, 15, 3, 0, "the size of a storage buffer or image"},

	LocalAdd:         {"atomic.add", localAtomicLayout, 16, 2, Atomic, "adds to a word of workgroup memory and gives the old value"},
	LocalSub:         {"atomic.sub", localAtomicLayout, 17, 2, Atomic, "subtracts from a word of workgroup memory and gives the old value"},
	LocalExchange:    {"atomic.xchg", localAtomicLayout, 18, 2, Atomic, "replaces a word of workgroup memory and gives the old value"},
	LocalInc:         {"atomic.inc", localAtomicLayout, 19, 2, Atomic, "increments a word of workgroup memory and gives the old value"},
	LocalDec:         {"atomic.dec", localAtomicLayout, 20, 2, Atomic, "decrements a word of workgroup memory and gives the old value"},
	LocalCompareSwap: {"atomic.cmpxchg", localAtomicLayout, 21, 2, Atomic, "replaces, if it has the expected value, a word of workgroup memory and gives the old value"},
	LocalMin:         {"atomic.min", localAtomicLayout, 22, 2, Atomic, "lowers a word of workgroup memory and gives the old value"},
	LocalMax:         {"atomic.max", localAtomicLayout, 23, 2, Atomic, "raises a word of workgroup memory and gives the old value"},
	LocalAnd:         {"atomic.and", localAtomicLayout, 24, 2, Atomic, "clears bits of a word of workgroup memory and gives the old value"},
	LocalOr:          {"atomic.or", localAtomicLayout, 25, 2, Atomic, "sets bits of a word of workgroup memory and gives the old value"},
	LocalXor:         {"atomic.xor", localAtomicLayout, 26, 2, Atomic, "flips bits of a word of workgroup memory and gives the old value"},

	BufferAdd:         {"atomic.b.add", bufferLayout, 16, 3, Atomic, "adds to a word of a storage buffer and gives the old value"},
	BufferSub:         {"atomic.b.sub", bufferLayout, 17, 3, Atomic, "subtracts from a word of a storage buffer and gives the old value"},
	BufferExchange:    {"atomic.b.xchg", bufferLayout, 18, 3, Atomic, "replaces a word of a storage buffer and gives the old value"},
	BufferInc:         {"atomic.b.inc", bufferLayout, 19, 3, Atomic, "increments a word of a storage buffer and gives the old value"},
	BufferDec:         {"atomic.b.dec", bufferLayout, 20, 3, Atomic, "decrements a word of a storage buffer and gives the old value"},
	BufferCompareSwap: {"atomic.b.cmpxchg", bufferLayout, 21, 3, Atomic, "replaces, if it has the expected value, a word of a storage buffer and gives the old value"},
	BufferMin:         {"atomic.b.min", bufferLayout, 22, 3, Atomic, "lowers a word of a storage buffer and gives the old value"},
	BufferMax:         {"atomic.b.max", bufferLayout, 23, 3, Atomic, "raises a word of a storage buffer and gives the old value"},
	BufferAnd:         {"atomic.b.and", bufferLayout, 24, 3, Atomic, "clears bits of a word of a storage buffer and gives the old value"},
	BufferOr:          {"atomic.b.or", bufferLayout, 25, 3, Atomic, "sets bits of a word of a storage buffer and gives the old value"},
	BufferXor:         {"atomic.b.xor", bufferLayout, 26, 3, Atomic, "flips bits of a word of a storage buffer and gives the old value"},

	Barrier: {"bar", barrierLayout, 0, 0, 0, "waits for the whole workgroup"},
	Fence:   {"fence", barrierLayout, 1, 0, 0, "waits until earlier memory accesses are visible"},
}
