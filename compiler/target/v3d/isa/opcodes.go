package isa

import "slices"

// Op is an operation of either unit.
type Op uint8

// The operations. The table below describes them.
const (
	Nop Op = iota
	FAdd
	FAddNF
	FSub
	FMin
	FMax
	FMul
	FCmp
	FMov
	Mov
	VFPack
	VFMin
	VFMax
	VFMul
	Add
	Sub
	Min
	Max
	UMin
	UMax
	Shl
	Shr
	Asr
	Ror
	And
	Or
	Xor
	VAdd
	VSub
	Not
	Neg
	Clz
	UMul24
	SMul24
	MultOp
	FRound
	FTrunc
	FFloor
	FCeil
	FToIN
	FToIZ
	FToUZ
	FToC
	IToF
	UToF
	FDX
	FDY
	Recip
	Rsqrt
	Exp
	Log
	Sin
	Rsqrt2
	FlaPush
	FlbPush
	FlPop
	SetMsf
	SetRevf
	Tidx
	Eidx
	Lr
	Vfla
	Vflna
	Vflb
	Vflnb
	FXCD
	FYCD
	XCD
	YCD
	Msf
	Revf
	Iid
	SampID
	BarrierID
	TMUWait
	VPMWait
	FlaFirst
	FlnaFirst
	LdVPMVIn
	LdVPMVOut
	LdVPMDIn
	LdVPMDOut
	LdVPMGIn
	LdVPMGOut
	LdVPMP
	StVPMV
	StVPMD
	StVPMP
	Ballot
	BcastF
	AllEq
	AllFEq
	RotQ
	Rot
	Shuffle
	VPack
	V8Pack
	V10Pack
	V11FPack
	FToUnorm16
	FToSnorm16
	VFToUnorm8
	VFToSnorm8
	FUnpackUnormLo
	FUnpackUnormHi
	FUnpackSnormLo
	FUnpackSnormHi
	VFToUnorm10Lo
	VFToUnorm10Hi

	OpCount
)

// Traits group the operations that the rules treat alike.
type Traits uint8

// The traits.
const (
	NoResult Traits = 1 << iota
	SFU             // runs in the special function unit
	ReadsVPM
	WritesVPM
	FloatResult // its flags test a float, so -0 counts as zero
	ReadsFlagA
	ReadsFlagB
)

// OpInfo is one row of the operation table.
type OpInfo struct {
	Name    string
	Sources uint8
	Traits  Traits
	Doc     string
}

// Info returns the operation's row.
func (op Op) Info() *OpInfo { return &opTable[op] }

// Is reports whether the operation has any of the traits.
func (op Op) Is(t Traits) bool { return opTable[op].Traits&t != 0 }

func (op Op) String() string { return opTable[op].Name }

var opTable = [OpCount]OpInfo{
	Nop:    {"nop", 0, NoResult, "does nothing"},
	FAdd:   {"fadd", 2, FloatResult, "a + b"},
	FAddNF: {"faddnf", 2, FloatResult, "a + b; fadd's encoding with the operands in the other order"},
	FSub:   {"fsub", 2, FloatResult, "a - b"},
	FMin:   {"fmin", 2, FloatResult, "the smaller float"},
	FMax:   {"fmax", 2, FloatResult, "the larger float"},
	FMul:   {"fmul", 2, FloatResult, "a * b"},
	FCmp:   {"fcmp", 2, FloatResult, "compares floats for the flags: z is a == b, n is a < b, c is a <= b"},
	FMov:   {"fmov", 1, FloatResult, "copies a float, with its modifiers"},
	Mov:    {"mov", 1, 0, "copies 32 bits"},
	VFPack: {"vfpack", 2, 0, "packs a into the low half float and b into the high one"},
	VFMin:  {"vfmin", 2, 0, "the smaller of each pair of half floats"},
	VFMax:  {"vfmax", 2, 0, "the larger of each pair of half floats"},
	VFMul:  {"vfmul", 2, 0, "multiplies two pairs of half floats"},
	Add:    {"add", 2, 0, "adds integers; c is the carry"},
	Sub:    {"sub", 2, 0, "subtracts integers; c is unsigned a < b"},
	Min:    {"min", 2, 0, "the signed minimum; c is signed a > b"},
	Max:    {"max", 2, 0, "the signed maximum"},
	UMin:   {"umin", 2, 0, "the unsigned minimum"},
	UMax:   {"umax", 2, 0, "the unsigned maximum"},
	Shl:    {"shl", 2, 0, "shifts left by b modulo 32"},
	Shr:    {"shr", 2, 0, "shifts right by b modulo 32, filling with zeros"},
	Asr:    {"asr", 2, 0, "shifts right by b modulo 32, copying the sign"},
	Ror:    {"ror", 2, 0, "rotates right by b modulo 32"},
	And:    {"and", 2, 0, "bitwise and"},
	Or:     {"or", 2, 0, "bitwise or; with equal operands, a copy on the add unit"},
	Xor:    {"xor", 2, 0, "bitwise exclusive or"},
	VAdd:   {"vadd", 2, 0, "adds two pairs of 16-bit integers"},
	VSub:   {"vsub", 2, 0, "subtracts two pairs of 16-bit integers"},
	Not:    {"not", 1, 0, "bitwise not"},
	Neg:    {"neg", 1, 0, "negates an integer"},
	Clz:    {"clz", 1, 0, "counts leading zero bits"},
	UMul24: {"umul24", 2, 0, "multiplies the low 24 bits, and adds what multop left in rtop"},
	SMul24: {"smul24", 2, 0, "multiplies the low 24 bits as signed integers"},
	MultOp: {"multop", 2, 0, "leaves in rtop the part of a * b that umul24 misses"},
	FRound: {"fround", 1, FloatResult, "rounds to the nearest integer, ties to even"},
	FTrunc: {"ftrunc", 1, FloatResult, "rounds toward zero"},
	FFloor: {"ffloor", 1, FloatResult, "rounds down"},
	FCeil:  {"fceil", 1, FloatResult, "rounds up"},
	FToIN:  {"ftoin", 1, 0, "a float to the nearest signed integer"},
	FToIZ:  {"ftoiz", 1, 0, "a float to a signed integer, toward zero"},
	FToUZ:  {"ftouz", 1, 0, "a float to an unsigned integer, toward zero"},
	FToC:   {"ftoc", 1, 0, "an alpha value to a coverage mask"},
	IToF:   {"itof", 1, FloatResult, "a signed integer to a float"},
	UToF:   {"utof", 1, FloatResult, "an unsigned integer to a float"},
	FDX:    {"fdx", 1, FloatResult, "right minus left, in the lane's row of its quad"},
	FDY:    {"fdy", 1, FloatResult, "the difference along y, in the lane's column of its quad"},

	Recip:  {"recip", 1, SFU | FloatResult, "1 / a"},
	Rsqrt:  {"rsqrt", 1, SFU | FloatResult, "1 / sqrt(a)"},
	Exp:    {"exp", 1, SFU | FloatResult, "2 to the power a"},
	Log:    {"log", 1, SFU | FloatResult, "the logarithm to base 2"},
	Sin:    {"sin", 1, SFU | FloatResult, "sin(pi * a), for a from -0.5 to 0.5"},
	Rsqrt2: {"rsqrt2", 1, SFU | FloatResult, "a second form of the reciprocal square root"},

	FlaPush:   {"flapush", 1, ReadsFlagA, "shifts flag A into a saved word"},
	FlbPush:   {"flbpush", 1, ReadsFlagB, "shifts flag B into a saved word"},
	FlPop:     {"flpop", 1, 0, "shifts a flag out of a saved word"},
	SetMsf:    {"setmsf", 1, 0, "sets the sample mask; 0 discards the pixel"},
	SetRevf:   {"setrevf", 1, 0, "sets the back-face flag"},
	Tidx:      {"tidx", 0, 0, "the thread's number: 4 * QPU + slot"},
	Eidx:      {"eidx", 0, 0, "the lane's number"},
	Lr:        {"lr", 0, 0, "the link register"},
	Vfla:      {"vfla", 0, ReadsFlagA, "flag A in both halves"},
	Vflna:     {"vflna", 0, ReadsFlagA, "the opposite of flag A in both halves"},
	Vflb:      {"vflb", 0, ReadsFlagB, "flag B in both halves"},
	Vflnb:     {"vflnb", 0, ReadsFlagB, "the opposite of flag B in both halves"},
	FXCD:      {"fxcd", 0, FloatResult, "x of the pixel's centre, as a float"},
	FYCD:      {"fycd", 0, FloatResult, "y of the pixel's centre, as a float"},
	XCD:       {"xcd", 0, 0, "x of the pixel, as an integer"},
	YCD:       {"ycd", 0, 0, "y of the pixel, as an integer"},
	Msf:       {"msf", 0, 0, "the sample mask"},
	Revf:      {"revf", 0, 0, "1 on a back face, else 0"},
	Iid:       {"iid", 0, 0, "the invocation's number in a geometry shader"},
	SampID:    {"sampid", 0, 0, "the sample's number"},
	BarrierID: {"barrierid", 0, 0, "the workgroup's barrier; written to syncb, it waits at the next switch"},
	TMUWait:   {"tmuwt", 0, 0, "waits for the TMU's stores"},
	VPMWait:   {"vpmwt", 0, 0, "waits for the VPM's stores"},
	FlaFirst:  {"flafirst", 0, ReadsFlagA, "1 in the first lane that has flag A"},
	FlnaFirst: {"flnafirst", 0, ReadsFlagA, "1 in the first lane that lacks flag A"},

	LdVPMVIn:  {"ldvpmv_in", 1, ReadsVPM, "reads input row a of the vertex memory"},
	LdVPMVOut: {"ldvpmv_out", 1, ReadsVPM, "reads output row a of the vertex memory"},
	LdVPMDIn:  {"ldvpmd_in", 1, ReadsVPM, "reads an input row that each lane chooses"},
	LdVPMDOut: {"ldvpmd_out", 1, ReadsVPM, "reads an output row that each lane chooses"},
	LdVPMGIn:  {"ldvpmg_in", 2, ReadsVPM, "gathers from the input rows of other vertices"},
	LdVPMGOut: {"ldvpmg_out", 2, ReadsVPM, "gathers from the output rows of other vertices"},
	LdVPMP:    {"ldvpmp", 1, ReadsVPM, "reads a patch's row of the vertex memory"},
	StVPMV:    {"stvpmv", 2, WritesVPM | NoResult, "writes b to row a of the vertex memory"},
	StVPMD:    {"stvpmd", 2, WritesVPM | NoResult, "writes b to a row that each lane chooses"},
	StVPMP:    {"stvpmp", 2, WritesVPM | NoResult, "writes b to a patch's row"},

	Ballot:  {"ballot", 1, SFU, "a bit for each lane where a is not 0"},
	BcastF:  {"bcastf", 1, SFU, "a of the first live lane"},
	AllEq:   {"alleq", 1, SFU, "whether all live lanes hold the same bits"},
	AllFEq:  {"allfeq", 1, SFU, "whether all live lanes hold the same float"},
	RotQ:    {"rotq", 2, SFU, "rotates the lanes of each quad"},
	Rot:     {"rot", 2, SFU, "rotates all lanes"},
	Shuffle: {"shuffle", 2, SFU, "a of lane b"},

	VPack:          {"vpack", 2, 0, "packs the low halves of a and b"},
	V8Pack:         {"v8pack", 2, 0, "packs the low bytes of four halves"},
	V10Pack:        {"v10pack", 2, 0, "packs four halves into 10, 10, 10 and 2 bits"},
	V11FPack:       {"v11fpack", 2, 0, "packs three half floats into 11, 11 and 10 bits"},
	FToUnorm16:     {"ftounorm16", 1, 0, "a float to a 16-bit unsigned fraction"},
	FToSnorm16:     {"ftosnorm16", 1, 0, "a float to a 16-bit signed fraction"},
	VFToUnorm8:     {"vftounorm8", 1, 0, "two half floats to 8-bit unsigned fractions"},
	VFToSnorm8:     {"vftosnorm8", 1, 0, "two half floats to 8-bit signed fractions"},
	FUnpackUnormLo: {"funpackunormlo", 1, FloatResult, "the unsigned fraction in the low half to a float"},
	FUnpackUnormHi: {"funpackunormhi", 1, FloatResult, "the unsigned fraction in the high half to a float"},
	FUnpackSnormLo: {"funpacksnormlo", 1, FloatResult, "the signed fraction in the low half to a float"},
	FUnpackSnormHi: {"funpacksnormhi", 1, FloatResult, "the signed fraction in the high half to a float"},
	VFToUnorm10Lo:  {"vftounorm10lo", 1, 0, "two half floats to 10-bit unsigned fractions"},
	VFToUnorm10Hi:  {"vftounorm10hi", 1, 0, "two half floats to 10-bit and 2-bit unsigned fractions"},
}

// place is a point in a unit's opcode space. An operand field that the
// operation does not read holds opcode bits.
type place struct{ opcode, b, a int }

func (p place) plus(n int, step place) place {
	return place{p.opcode + n*step.opcode, p.b + n*step.b, p.a + n*step.a}
}

// layout says how modifiers move an operation through the opcode space: a
// modifier's place in its list, times the step, is added to the base.
type layout struct {
	packs                  []Pack
	first, second          []Unpack
	pack, unpackA, unpackB place
}

// unencodable holds a place in a list of modifiers.
const unencodable Unpack = 255

var (
	anyPack      = []Pack{NoPack, PackLow, PackHigh}
	floatInputs  = []Unpack{Abs, Whole, LowHalf, HighHalf}
	signedInputs = []Unpack{unencodable, Whole, LowHalf, HighHalf}

	plain           = &layout{}
	floatPair       = &layout{anyPack, floatInputs, floatInputs, place{opcode: 16}, place{opcode: 4}, place{opcode: 1}}
	compare71       = &layout{first: floatInputs, second: floatInputs, unpackA: place{opcode: 4}, unpackB: place{opcode: 1}}
	packPair        = &layout{first: signedInputs, second: signedInputs, unpackA: place{opcode: 4}, unpackB: place{opcode: 1}}
	halfPairs       = &layout{first: []Unpack{Whole, FloatToBoth, LowToBoth, HighToBoth, SwapHalves}, unpackA: place{opcode: 1}}
	packInA         = &layout{packs: anyPack, pack: place{a: 1}}
	packInB         = &layout{packs: anyPack, pack: place{b: 1}}
	round42         = &layout{packs: anyPack, first: signedInputs, pack: place{b: 1}, unpackA: place{opcode: 4}}
	convert42       = &layout{first: signedInputs, unpackA: place{opcode: 4}}
	round71         = &layout{packs: anyPack, first: signedInputs, pack: place{b: 1}, unpackA: place{b: 4}}
	convert71       = &layout{first: signedInputs, unpackA: place{b: 4}}
	floatMove42     = &layout{packs: []Pack{NoPack, PackLow}, first: floatInputs, pack: place{b: 4}, unpackA: place{b: 1}}
	floatMoveHigh42 = &layout{packs: []Pack{PackHigh}, first: floatInputs, unpackA: place{b: 1}}
	floatMove71     = &layout{
		packs: anyPack, first: slices.Concat(floatInputs, []Unpack{Saturate, SaturateSigned, Max0}),
		pack: place{b: 1}, unpackA: place{b: 4},
	}
	move71 = &layout{first: []Unpack{Whole, LowUnsigned, HighUnsigned, LowSigned, HighSigned}, unpackA: place{b: 4}}
)

// encoding places a run of operations: the first at base, each next one a step further.
type encoding struct {
	version Version // 0 for both
	unit    Unit
	layout  *layout
	base    place
	step    place
	ops     []Op
}

var (
	byOpcode = place{opcode: 1}
	byB      = place{b: 1}
	byA      = place{a: 1}
)

// encodings lists every opcode. Operations that share one are told apart by
// their operand order (faddnf, fmax), the magic bit (ldvpm*_out) or the
// destination field (stvpm*); see variants.
var encodings = []encoding{
	{0, AddUnit, floatPair, place{0, 0, 0}, place{opcode: 64}, []Op{FAdd, FSub, FMin}},
	{0, AddUnit, packPair, place{48, 0, 0}, byOpcode, []Op{VFPack}},
	{0, AddUnit, plain, place{56, 0, 0}, place{opcode: 4}, []Op{Add, Sub}},
	{0, AddUnit, plain, place{120, 0, 0}, byOpcode, []Op{Min, Max, UMin, UMax, Shl, Shr, Asr, Ror}},
	{0, AddUnit, halfPairs, place{176, 0, 0}, place{opcode: 64}, []Op{VFMin, VFMax}},
	{0, AddUnit, plain, place{181, 0, 0}, byOpcode, []Op{And, Or, Xor, VAdd, VSub}},
	{V42, AddUnit, plain, place{186, 0, 0}, byB, []Op{Not, Neg, FlaPush, FlbPush, FlPop, Recip, SetMsf, SetRevf}},
	{V71, AddUnit, plain, place{186, 0, 0}, byB, []Op{Not, Neg, FlaPush, FlbPush, FlPop, Clz, SetMsf, SetRevf}},
	{0, AddUnit, plain, place{188, 0, 0}, byB, []Op{LdVPMVIn, LdVPMDIn, LdVPMP}},
	{0, AddUnit, plain, place{189, 0, 0}, byOpcode, []Op{LdVPMGIn}},

	{V42, AddUnit, plain, place{187, 0, 0}, byA, []Op{Nop, Tidx, Eidx, Lr, Vfla, Vflna, Vflb, Vflnb}},
	{V42, AddUnit, packInA, place{187, 1, 0}, place{a: 4}, []Op{FXCD, FYCD}},
	{V42, AddUnit, plain, place{187, 1, 3}, place{a: 4}, []Op{XCD, YCD}},
	{V42, AddUnit, plain, place{187, 2, 0}, byA, []Op{Msf, Revf, Iid, SampID, BarrierID, TMUWait, VPMWait, FlaFirst}},
	{V42, AddUnit, plain, place{187, 3, 0}, byA, []Op{FlnaFirst}},
	{V42, AddUnit, plain, place{188, 3, 0}, byB, []Op{Rsqrt, Exp, Log, Sin, Rsqrt2}},
	{V42, AddUnit, floatPair, place{192, 0, 0}, byOpcode, []Op{FCmp}},
	{V42, AddUnit, round42, place{241, 0, 0}, place{b: 4}, []Op{FRound, FTrunc}},
	{V42, AddUnit, round42, place{242, 0, 0}, place{b: 4}, []Op{FFloor, FCeil}},
	{V42, AddUnit, convert42, place{241, 3, 0}, place{b: 4}, []Op{FToIN, FToIZ}},
	{V42, AddUnit, convert42, place{242, 3, 0}, place{b: 4}, []Op{FToUZ, FToC}},
	{V42, AddUnit, round42, place{243, 0, 0}, place{b: 4}, []Op{FDX, FDY}},
	{V42, AddUnit, plain, place{248, 0, 0}, byOpcode, []Op{StVPMV}},
	{V42, AddUnit, packInB, place{252, 0, 0}, place{b: 4}, []Op{IToF, UToF}},
	{V42, AddUnit, plain, place{252, 3, 0}, byB, []Op{Clz}},

	{V71, AddUnit, plain, place{187, 0, 0}, byB, []Op{
		Nop, Tidx, Eidx, Lr, Vfla, Vflna, Vflb, Vflnb, XCD, YCD,
		Msf, Revf, Iid, SampID, BarrierID, TMUWait, VPMWait, FlaFirst, FlnaFirst,
	}},
	{V71, AddUnit, packInB, place{187, 32, 0}, place{b: 4}, []Op{FXCD, FYCD}},
	{V71, AddUnit, plain, place{188, 32, 0}, byB, []Op{Recip, Rsqrt, Exp, Log, Sin, Rsqrt2, Ballot, BcastF, AllEq, AllFEq}},
	{V71, AddUnit, plain, place{190, 0, 0}, byOpcode, []Op{StVPMV}},
	{V71, AddUnit, compare71, place{192, 0, 0}, byOpcode, []Op{FCmp}},
	{V71, AddUnit, round71, place{245, 0, 0}, place{b: 16}, []Op{FRound, FTrunc, FFloor, FCeil}},
	{V71, AddUnit, convert71, place{245, 3, 0}, place{b: 16}, []Op{FToIN, FToIZ, FToUZ, FToC}},
	{V71, AddUnit, round71, place{246, 0, 0}, place{b: 16}, []Op{FDX, FDY}},
	{V71, AddUnit, packInB, place{246, 32, 0}, place{b: 4}, []Op{IToF, UToF}},
	{V71, AddUnit, plain, place{247, 0, 0}, byOpcode, []Op{VPack, V8Pack}},
	{V71, AddUnit, floatMove71, place{249, 0, 0}, byB, []Op{FMov}},
	{V71, AddUnit, move71, place{249, 3, 0}, byB, []Op{Mov}},
	{V71, AddUnit, plain, place{250, 0, 0}, byOpcode, []Op{V10Pack, V11FPack, RotQ, Rot, Shuffle}},

	{0, MulUnit, plain, place{1, 0, 0}, byOpcode, []Op{Add, Sub, UMul24}},
	{0, MulUnit, halfPairs, place{4, 0, 0}, byOpcode, []Op{VFMul}},
	{0, MulUnit, plain, place{9, 0, 0}, byOpcode, []Op{SMul24, MultOp}},
	{0, MulUnit, floatPair, place{16, 0, 0}, byOpcode, []Op{FMul}},
	{V42, MulUnit, floatMove42, place{14, 0, 0}, byB, []Op{FMov}},
	{V42, MulUnit, floatMoveHigh42, place{15, 0, 0}, byB, []Op{FMov}},
	{V42, MulUnit, plain, place{15, 4, 0}, place{b: 3}, []Op{Nop, Mov}},
	{V71, MulUnit, floatMove71, place{14, 0, 0}, byB, []Op{FMov}},
	{V71, MulUnit, move71, place{14, 3, 0}, byB, []Op{Mov}},
	{V71, MulUnit, plain, place{14, 32, 0}, byB, []Op{
		FToUnorm16, FToSnorm16, VFToUnorm8, VFToSnorm8, FUnpackUnormLo, FUnpackUnormHi, FUnpackSnormLo, FUnpackSnormHi,
	}},
	{V71, MulUnit, plain, place{14, 48, 0}, byB, []Op{VFToUnorm10Lo, VFToUnorm10Hi}},
	{V71, MulUnit, plain, place{14, 63, 0}, byB, []Op{Nop}},
}

// variants gives, for an operation in encodings, those that share its opcode.
var variants = [OpCount][]Op{
	FAdd:     {FAdd, FAddNF},
	FMin:     {FMin, FMax},
	LdVPMVIn: {LdVPMVIn, LdVPMVOut},
	LdVPMDIn: {LdVPMDIn, LdVPMDOut},
	LdVPMGIn: {LdVPMGIn, LdVPMGOut},
	StVPMV:   {StVPMV, StVPMD, StVPMP},
}
