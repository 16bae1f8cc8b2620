package ir

// Op is an operation.
type Op uint8

// The operations. The table below describes them; the comments here give the
// operands, Imm and Aux of those that have no Signature.
const (
	OpInvalid Op = iota

	OpIf
	OpElse
	OpEndIf
	OpLoop
	OpEndLoop
	OpBreak
	OpContinue
	OpReturn
	OpPhi
	OpParam  // Imm: its number
	OpCall   // Imm: the function; a Tuple
	OpResult // (tuple); Imm: which

	OpInput   // Imm: the slot; Aux: the component
	OpSystem  // Imm: the SystemValue; Aux: the component
	OpOutput  // (value); Imm: the slot; Aux: the component
	OpUniform // ([row]); Imm: the buffer; reads byte Aux + 16 * row
	OpGet     // ([index]); Imm: the local; Aux: 4 * element + component; index adds to the element
	OpSet     // (value, [index]); as OpGet
	OpLoad    // (address); Imm: the buffer; reads byte Aux + address
	OpStore   // (value, address); as OpLoad
	OpAtomic  // (value, address, [expected]); Imm: the buffer; Aux: the AtomicOp
	OpBarrier
	OpFence
	OpTexture // see TexArgs; Imm: the texture; Aux: a TexForm; a Tuple
	OpDiscard
	OpDDX
	OpDDY

	OpCopy
	OpSelect

	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFMad
	OpFNeg
	OpFAbs
	OpFSat
	OpFSign
	OpFMin
	OpFMax
	OpFFloor
	OpFCeil
	OpFTrunc
	OpFRound
	OpFFract
	OpFRcp
	OpFSqrt
	OpFRsq
	OpFExp2
	OpFLog2
	OpFPow
	OpFSin
	OpFCos
	OpFEq
	OpFNe
	OpFLt
	OpFGe

	OpIAdd
	OpISub
	OpIMul
	OpIMulHigh
	OpUMulHigh
	OpIDiv
	OpUDiv
	OpIRem
	OpURem
	OpINeg
	OpIAbs
	OpIMin
	OpIMax
	OpUMin
	OpUMax
	OpAnd
	OpOr
	OpXor
	OpNot
	OpShl
	OpIShr
	OpUShr
	OpUExtract
	OpIExtract
	OpBitCount
	OpBitReverse
	OpFindLSB
	OpFindMSB
	OpIEq
	OpINe
	OpILt
	OpIGe
	OpULt
	OpUGe

	OpFToI
	OpFToU
	OpIToF
	OpUToF
	OpFNarrow
	OpFWiden
	OpINarrow
	OpIWiden
	OpUWiden
	OpFloatBits
	OpBitsFloat
	OpPackHalf
	OpUnpackHalf

	OpCount
)

// AtomicOp is the Aux of an OpAtomic.
type AtomicOp uint8

// The atomic operations.
const (
	AtomicAdd AtomicOp = iota
	AtomicIMin
	AtomicIMax
	AtomicUMin
	AtomicUMax
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicExchange
	AtomicCompareSwap
)

// Traits are what passes need to know about an operation.
type Traits uint8

// The traits.
const (
	Pure        Traits = 1 << iota // equal operands give equal results, and nothing else happens
	Arithmetic                     // a function of its operands alone, which Eval computes
	Commutative                    // in its first two operands
	Quad                           // may read the other lanes of the quad
	Reads                          // depends on memory
	Effect                         // must run even if its result is unused
	Control
	Jump

	arithmetic  = Pure | Arithmetic
	commutative = arithmetic | Commutative
)

// OpInfo is one row of the operation table.
type OpInfo struct {
	Name string
	// Signature gives the operand types, a colon and the result type, or is empty
	// if the operation has a form of its own. F, H, I, S and b are f32, f16, i32,
	// i16 and bool. f is any float, i any integer, l an integer or bool and a
	// anything; within one instruction such a letter stands for one type.
	Signature string
	Traits    Traits
	Doc       string
}

// Info returns the operation's row.
func (op Op) Info() *OpInfo { return &opTable[op] }

// Is reports whether the operation has any of the traits.
func (op Op) Is(t Traits) bool { return opTable[op].Traits&t != 0 }

func (op Op) String() string { return opTable[op].Name }

// ResultType returns the type that an operation with a Signature gives for these operands.
func (op Op) ResultType(args []Value) Type {
	signature := opTable[op].Signature
	switch signature[len(signature)-1] {
	case ':':
		return Void
	case 'b':
		return Bool
	case 'F':
		return F32
	case 'H':
		return F16
	case 'I':
		return I32
	case 'S':
		return I16
	}
	return args[len(args)-1].Type()
}

var opTable = [OpCount]OpInfo{
	OpInvalid: {Name: "invalid"},

	OpIf:       {"if", "", Control, "runs the first arm where the condition holds, else the second"},
	OpElse:     {"else", "", Control, "ends the first arm of an if"},
	OpEndIf:    {"endif", "", Control, "ends the second arm of an if"},
	OpLoop:     {"loop", "", Control, "repeats its body until a break"},
	OpEndLoop:  {"endloop", "", Control, "starts the next turn of the loop"},
	OpBreak:    {"break", "", Control | Jump, "leaves the innermost loop"},
	OpContinue: {"continue", "", Control | Jump, "starts the next turn of the innermost loop"},
	OpReturn:   {"return", "", Control | Jump, "leaves the function"},
	OpPhi:      {"phi", "", 0, "a value that arrives at a join"},
	OpParam:    {"param", "", 0, "a parameter of the function"},
	OpCall:     {"call", "", Effect, "calls a function"},
	OpResult:   {"result", "", Pure, "one result of a call or a texture read"},

	OpInput:   {"input", "", Pure, "reads an attribute or a varying"},
	OpSystem:  {"system", "", Pure, "reads a value that the hardware makes"},
	OpOutput:  {"output", "", Effect, "writes an output; the last write counts"},
	OpUniform: {"uniform", "", Pure, "reads a uniform"},
	OpGet:     {"get", "", Reads, "reads a local variable"},
	OpSet:     {"set", "", Effect, "writes a local variable"},
	OpLoad:    {"load", "", Reads, "reads storage or shared memory"},
	OpStore:   {"store", "", Effect, "writes storage or shared memory"},
	OpAtomic:  {"atomic", "", Effect, "changes a word of memory and gives its old value"},
	OpBarrier: {"barrier", "", Effect, "waits for the workgroup, and orders memory"},
	OpFence:   {"fence", "", Effect, "orders memory without waiting: other invocations see what came before it first"},
	OpTexture: {"texture", "", Pure | Quad, "reads a texture"},
	OpDiscard: {"discard", "b:", Effect, "drops the pixel where the condition holds; the lane may run on, for derivatives"},
	OpDDX:     {"ddx", "f:f", Pure | Quad, "the difference along x within the 2x2 quad"},
	OpDDY:     {"ddy", "f:f", Pure | Quad, "the difference along y within the 2x2 quad"},

	OpCopy:   {"copy", "a:a", arithmetic, "its operand"},
	OpSelect: {"select", "baa:a", arithmetic, "the second operand if the first holds, else the third"},

	OpFAdd:   {"fadd", "ff:f", commutative, "a + b"},
	OpFSub:   {"fsub", "ff:f", arithmetic, "a - b"},
	OpFMul:   {"fmul", "ff:f", commutative, "a * b"},
	OpFDiv:   {"fdiv", "ff:f", arithmetic, "a / b"},
	OpFMad:   {"fmad", "fff:f", commutative, "a * b + c, rounded once or twice"},
	OpFNeg:   {"fneg", "f:f", arithmetic, "-a"},
	OpFAbs:   {"fabs", "f:f", arithmetic, "the magnitude of a"},
	OpFSat:   {"fsat", "f:f", arithmetic, "a clamped to [0, 1]"},
	OpFSign:  {"fsign", "f:f", arithmetic, "-1, 0 or 1, as a is negative, zero or positive"},
	OpFMin:   {"fmin", "ff:f", commutative, "the smaller operand"},
	OpFMax:   {"fmax", "ff:f", commutative, "the larger operand"},
	OpFFloor: {"ffloor", "f:f", arithmetic, "a rounded down"},
	OpFCeil:  {"fceil", "f:f", arithmetic, "a rounded up"},
	OpFTrunc: {"ftrunc", "f:f", arithmetic, "a rounded toward zero"},
	OpFRound: {"fround", "f:f", arithmetic, "a rounded to nearest, ties to even"},
	OpFFract: {"ffract", "f:f", arithmetic, "a - floor(a)"},
	OpFRcp:   {"frcp", "f:f", arithmetic, "1 / a"},
	OpFSqrt:  {"fsqrt", "f:f", arithmetic, "the square root of a"},
	OpFRsq:   {"frsq", "f:f", arithmetic, "1 / sqrt(a)"},
	OpFExp2:  {"fexp2", "f:f", arithmetic, "2 to the power a"},
	OpFLog2:  {"flog2", "f:f", arithmetic, "the logarithm of a to base 2"},
	OpFPow:   {"fpow", "ff:f", arithmetic, "a to the power b, for a of 0 or more"},
	OpFSin:   {"fsin", "f:f", arithmetic, "the sine of a, in radians"},
	OpFCos:   {"fcos", "f:f", arithmetic, "the cosine of a, in radians"},
	OpFEq:    {"feq", "ff:b", commutative, "a == b"},
	OpFNe:    {"fne", "ff:b", commutative, "a != b; true if either is NaN"},
	OpFLt:    {"flt", "ff:b", arithmetic, "a < b"},
	OpFGe:    {"fge", "ff:b", arithmetic, "a >= b"},

	OpIAdd:       {"iadd", "ii:i", commutative, "a + b, wrapping"},
	OpISub:       {"isub", "ii:i", arithmetic, "a - b, wrapping"},
	OpIMul:       {"imul", "ii:i", commutative, "the low half of a * b"},
	OpIMulHigh:   {"imulhigh", "ii:i", commutative, "the high half of signed a * b"},
	OpUMulHigh:   {"umulhigh", "ii:i", commutative, "the high half of unsigned a * b"},
	OpIDiv:       {"idiv", "ii:i", arithmetic, "signed a / b, toward zero"},
	OpUDiv:       {"udiv", "ii:i", arithmetic, "unsigned a / b"},
	OpIRem:       {"irem", "ii:i", arithmetic, "the signed remainder, with the sign of a"},
	OpURem:       {"urem", "ii:i", arithmetic, "the unsigned remainder"},
	OpINeg:       {"ineg", "i:i", arithmetic, "-a, wrapping"},
	OpIAbs:       {"iabs", "i:i", arithmetic, "the magnitude of a, wrapping"},
	OpIMin:       {"imin", "ii:i", commutative, "the signed minimum"},
	OpIMax:       {"imax", "ii:i", commutative, "the signed maximum"},
	OpUMin:       {"umin", "ii:i", commutative, "the unsigned minimum"},
	OpUMax:       {"umax", "ii:i", commutative, "the unsigned maximum"},
	OpAnd:        {"and", "ll:l", commutative, "bitwise or logical and"},
	OpOr:         {"or", "ll:l", commutative, "bitwise or logical or"},
	OpXor:        {"xor", "ll:l", commutative, "bitwise or logical exclusive or"},
	OpNot:        {"not", "l:l", arithmetic, "bitwise or logical not"},
	OpShl:        {"shl", "ii:i", arithmetic, "a shifted left by b modulo the width"},
	OpIShr:       {"ishr", "ii:i", arithmetic, "a shifted right by b modulo the width, copying the sign"},
	OpUShr:       {"ushr", "ii:i", arithmetic, "a shifted right by b modulo the width, filling with zeros"},
	OpUExtract:   {"uextract", "III:I", arithmetic, "c bits of a from bit b up; b + c is at most 32 and c below 32"},
	OpIExtract:   {"iextract", "III:I", arithmetic, "as uextract, extended by the sign"},
	OpBitCount:   {"bitcount", "I:I", arithmetic, "the number of set bits"},
	OpBitReverse: {"bitreverse", "I:I", arithmetic, "the bits in reverse order"},
	OpFindLSB:    {"findlsb", "I:I", arithmetic, "the number of the lowest set bit, or -1"},
	OpFindMSB:    {"findmsb", "I:I", arithmetic, "the number of the highest set bit, or -1"},
	OpIEq:        {"ieq", "ii:b", commutative, "a == b"},
	OpINe:        {"ine", "ii:b", commutative, "a != b"},
	OpILt:        {"ilt", "ii:b", arithmetic, "signed a < b"},
	OpIGe:        {"ige", "ii:b", arithmetic, "signed a >= b"},
	OpULt:        {"ult", "ii:b", arithmetic, "unsigned a < b"},
	OpUGe:        {"uge", "ii:b", arithmetic, "unsigned a >= b"},

	OpFToI:       {"ftoi", "f:I", arithmetic, "a float to a signed integer, toward zero"},
	OpFToU:       {"ftou", "f:I", arithmetic, "a float to an unsigned integer, toward zero"},
	OpIToF:       {"itof", "i:F", arithmetic, "a signed integer to a float"},
	OpUToF:       {"utof", "i:F", arithmetic, "an unsigned integer to a float"},
	OpFNarrow:    {"fnarrow", "F:H", arithmetic, "f32 to f16"},
	OpFWiden:     {"fwiden", "H:F", arithmetic, "f16 to f32"},
	OpINarrow:    {"inarrow", "I:S", arithmetic, "the low half of an integer"},
	OpIWiden:     {"iwiden", "S:I", arithmetic, "i16 to i32, copying the sign"},
	OpUWiden:     {"uwiden", "S:I", arithmetic, "i16 to i32, filling with zeros"},
	OpFloatBits:  {"floatbits", "F:I", arithmetic, "the bits of a float"},
	OpBitsFloat:  {"bitsfloat", "I:F", arithmetic, "the float with these bits"},
	OpPackHalf:   {"packhalf", "F:I", arithmetic, "the bits of a as a half float, in the low half"},
	OpUnpackHalf: {"unpackhalf", "I:F", arithmetic, "the half float in the low half of a"},
}
