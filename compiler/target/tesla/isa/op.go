package isa

// Op is an operation.
type Op uint8

// The operations; the table below describes them.
const (
	Invalid Op = iota
	Mov
	MovFromFlags
	MovToFlags
	MovFromAddress
	ShlToAddress
	AddToAddress
	LoadAttribute
	LoadConst
	LoadLocal
	StoreLocal
	StoreOutput
	Interp
	IAdd
	ISet
	IMax
	IMin
	Shl
	Shr
	IMul16
	IMul24
	IMad16
	IMad24
	Sad
	And
	Or
	Xor
	Mov2
	FAdd
	FMul
	FMad
	FSet
	FMax
	FMin
	Select
	QuadOp
	Rcp
	Rsqrt
	Lg2
	PreSin
	PreEx2
	Sin
	Cos
	Ex2
	CvtIntToInt
	CvtIntToFloat
	CvtFloatToInt
	CvtFloatToFloat
	TexAuto
	TexFetch
	TexBias
	TexLod
	TexSize
	Nop
	Discard
	Branch
	Call
	Return
	BreakAddr
	Break
	QuadOn
	QuadPop
	JoinAt
	Barrier
	LoadShared
	StoreShared
	LoadGlobal
	StoreGlobal
	Reduce
	AtomicGlobal
	OpCount
)

// Traits classify operations.
type Traits uint16

// The traits.
const (
	WritesFlags    Traits = 1 << iota // its long form can write a flag register
	Transcendental                    // runs on the slower special function unit
	Samples
	Loads
	Stores
	Sized // moves as many registers as its MemoryType says
	Flow
	Unconditional // has no predicate field
	FragmentOnly
	ComputeOnly
)

// OpInfo is one row of the operation table.
type OpInfo struct {
	// Mnemonic is the listing's word, which several operations may share.
	Mnemonic string
	// Syntax is what follows it; see Instr.String.
	Syntax string
	Traits Traits
	Doc    string
}

// Info returns the operation's row.
func (op Op) Info() *OpInfo { return &opTable[op] }

// Is reports whether the operation has any of the traits.
func (op Op) Is(t Traits) bool { return opTable[op].Traits&t != 0 }

// HasForm reports whether the operation can be encoded in the form.
func (op Op) HasForm(form Form) bool { return len(layoutsOf[op][form]) > 0 }

const (
	bitwise  = "b32 F D A B"
	typed    = "int F D A B"
	convert  = "mods sat round to F D from a"
	unary    = "f32 sat D A"
	sampling = "tex"
)

var opTable = [OpCount]OpInfo{
	Invalid: {"???", "", 0, "bits that are no instruction"},

	Mov:            {"mov", "b32 D A", 0, "copies a register, an attribute or a constant"},
	MovFromFlags:   {"mov", "D $c", 0, "reads a flag register as a number"},
	MovToFlags:     {"mov", "F A", WritesFlags, "sets a flag register from the low four bits"},
	MovFromAddress: {"mov", "D $a", 0, "reads an address register"},
	ShlToAddress:   {"shl", "D A B", 0, "shifts an index into an address register"},
	AddToAddress:   {"add", "D $a B", 0, "adds a constant to an address register"},
	LoadAttribute:  {"ld", "b32 D A", 0, "reads a vertex attribute at a computed place"},
	LoadConst:      {"ld", "D const A", 0, "reads any word of a constant bank"},
	LoadLocal:      {"ld", "size D A", Loads | Sized, "reads the thread's local memory, which takes hundreds of cycles"},
	StoreLocal:     {"st", "size A D", Stores | Sized, "writes the thread's local memory"},
	StoreOutput:    {"st", "b32 D X", 0, "writes a vertex output"},
	Interp:         {"interp", "D mode B A", FragmentOnly, "evaluates a varying at the pixel, times a register for perspective"},

	IAdd:   {"add", "addtype F D A X carry", WritesFlags, "adds or subtracts integers"},
	ISet:   {"set", "F D cond int A B", WritesFlags, "all ones if the integer comparison holds, else 0"},
	IMax:   {"max", typed, WritesFlags, "the larger integer"},
	IMin:   {"min", typed, WritesFlags, "the smaller integer"},
	Shl:    {"shl", bitwise, WritesFlags, "shifts left; the count does not wrap"},
	Shr:    {"shr", typed, WritesFlags, "shifts right; the count does not wrap"},
	IMul16: {"mul", "F D factor A factorB B", WritesFlags, "multiplies two 16-bit halves to 32 bits"},
	IMul24: {"mul", "F D factor A B", WritesFlags, "multiplies the low 24 bits of two registers"},
	IMad16: {"add", "sat F D product X carry", WritesFlags, "adds the product of two 16-bit halves"},
	IMad24: {"add", "sat F D product X carry", WritesFlags, "adds the product of two 24-bit integers"},
	Sad:    {"sad", "F D int A B X", WritesFlags, "|a - b| + x"},
	And:    {"and", bitwise, WritesFlags, "bitwise and"},
	Or:     {"or", bitwise, WritesFlags, "bitwise or"},
	Xor:    {"xor", bitwise, WritesFlags, "bitwise exclusive or"},
	Mov2:   {"mov2", bitwise, WritesFlags, "its second source, which it can invert"},

	FAdd:   {"add", "sat round f32 F D A X", WritesFlags, "adds floats"},
	FMul:   {"mul", "sat round f32 F D A B", WritesFlags, "multiplies floats"},
	FMad:   {"add", "sat f32 F D product X", WritesFlags, "a * b + x, with the product cut to 24 bits"},
	FSet:   {"set", "F D cond f32 A B", WritesFlags, "all ones if the float comparison holds, else 0"},
	FMax:   {"max", "f32 F D A B", WritesFlags, "the larger float"},
	FMin:   {"min", "f32 F D A B", WritesFlags, "the smaller float"},
	Select: {"slct", "b32 F D A B f32 X", WritesFlags, "a if the float x is 0 or more, else b"},
	QuadOp: {"quadop", "f32 quad F D lane A X", WritesFlags, "adds or subtracts a value of another lane in the 2x2 quad"},
	Rcp:    {"rcp", unary, Transcendental, "1 / a"},
	Rsqrt:  {"rsqrt", unary, Transcendental, "1 / sqrt(a)"},
	Lg2:    {"lg2", unary, Transcendental, "the logarithm to base 2"},
	PreSin: {"presin", unary, 0, "turns radians into the fixed-point angle that sin and cos read"},
	PreEx2: {"preex2", unary, 0, "turns a float into the fixed-point number that ex2 reads"},
	Sin:    {"sin", unary, Transcendental, "the sine of a presin result"},
	Cos:    {"cos", unary, Transcendental, "the cosine of a presin result"},
	Ex2:    {"ex2", unary, Transcendental, "2 to the power of a preex2 result"},

	CvtIntToInt:     {"cvt", convert, WritesFlags, "widens, narrows, negates or takes the magnitude of an integer, clamping"},
	CvtIntToFloat:   {"cvt", convert, WritesFlags, "an integer as a float"},
	CvtFloatToInt:   {"cvt", convert, WritesFlags, "a float as an integer, clamping"},
	CvtFloatToFloat: {"cvt", convert, WritesFlags, "negates, rounds, saturates or resizes a float"},

	TexAuto:  {"texauto", sampling, Samples, "samples a texture at the level that the quad's coordinates give"},
	TexFetch: {"texfetch", sampling, Samples, "reads one texel at integer coordinates"},
	TexBias:  {"texbias", sampling, Samples, "samples with a bias, which a quad must agree on"},
	TexLod:   {"texlod", sampling, Samples, "samples at a level, which a quad must agree on"},
	TexSize:  {"texsize", sampling, Samples, "a texture's width, height, depth and level count"},

	Nop:       {"nop", "", 0, "nothing; it carries join or exit"},
	Discard:   {"discard", "", Flow | FragmentOnly, "drops the pixel"},
	Branch:    {"bra", "A", Flow, "jumps; threads that do not are put on the stack to run later"},
	Call:      {"call", "A", Flow | Unconditional, "calls a subroutine"},
	Return:    {"ret", "", Flow, "returns from a subroutine"},
	BreakAddr: {"breakaddr", "A", Flow | Unconditional, "pushes the address where threads wait after a break"},
	Break:     {"break", "", Flow, "stops threads until the whole warp has left the loop"},
	QuadOn:    {"quadon", "", Flow | Unconditional, "wakes all four lanes of each active quad"},
	QuadPop:   {"quadpop", "", Flow | Unconditional, "undoes quadon"},
	JoinAt:    {"joinat", "A", Flow | Unconditional, "pushes the address where threads that branch apart meet again"},

	Barrier:      {"bar", "inc wait 0x0 all", Flow | Unconditional | ComputeOnly, "waits for the whole block"},
	LoadShared:   {"ld", "lock F D const A", Loads | WritesFlags | ComputeOnly, "reads shared memory, and can lock the word"},
	StoreShared:  {"st", "unlock stored A X", Stores | ComputeOnly, "writes shared memory, and can unlock the word"},
	LoadGlobal:   {"ld", "size D A", Loads | Sized | ComputeOnly, "reads a buffer"},
	StoreGlobal:  {"st", "size A D", Stores | Sized | ComputeOnly, "writes a buffer"},
	Reduce:       {"red", "atomic A D", Stores | ComputeOnly, "changes a word of a buffer atomically"},
	AtomicGlobal: {"ld", "atomic D A B X", Loads | ComputeOnly, "changes a word of a buffer atomically and gives its old value"},
}
