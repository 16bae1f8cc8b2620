// Package isa describes the Adreno 630's machine code: how an instruction is
// encoded and written, which programs the hardware accepts, and what they cost.
//
// The facts come from Mesa's src/freedreno/isa/*.xml and src/freedreno/ir3.
package isa

import "math/bits"

// Register numbers. Number n is written r(n/4).xyzw[n%4]. Half register n is the
// low or high half of full register n/2.
const (
	GeneralRegs = 192 // r0.x to r47.w, and as many halves
	FirstShared = 192 // r48.x: one value for the whole wave
	SharedRegs  = 32
	A0          = 244 // the index of relative operands
	A1          = 245 // the base of far const stores
	P0          = 248 // the first of four predicates
	NoReg       = 252 // r63.x, which drops a result
	ConstWords  = 2048
)

// Kind says where an operand lives.
type Kind uint8

// The kinds of operand, and what Operand.Value holds for each.
const (
	None     Kind = iota
	Reg           // a register number
	Const         // a word of the const file
	Imm           // the value
	TableImm      // an index into FloatTable
	RelReg        // an offset to a0.x, giving a register
	RelConst      // an offset to a0.x, giving a const word
)

// Operand is a source or a destination.
type Operand struct {
	Kind Kind
	Half bool
	// Neg on a predicate inverts it.
	Neg, Abs bool
	// Advance, written (r), moves the source on by one with each repeat.
	Advance bool
	Value   int32
}

// IsShared reports whether the operand is one of r48 to r55.
func (o Operand) IsShared() bool {
	return o.Kind == Reg && o.Value >= FirstShared && o.Value < FirstShared+SharedRegs
}

// IsPredicate reports whether the operand is a component of p0.
func (o Operand) IsPredicate() bool { return o.Kind == Reg && o.Value>>2 == P0>>2 }

// IsAddress reports whether the operand is a0.x or a1.x.
func (o Operand) IsAddress() bool { return o.Kind == Reg && o.Value>>2 == A0>>2 }

// IsRelative reports whether a0.x chooses the operand.
func (o Operand) IsRelative() bool { return o.Kind == RelReg || o.Kind == RelConst }

// FloatTable holds the only floats that two-source operations take as immediates.
var FloatTable = [...]struct {
	Name string
	Full uint32
	Half uint16
}{
	{"0.0", 0, 0},
	{"0.5", 0x3f000000, 0x3800},
	{"1.0", 0x3f800000, 0x3c00},
	{"2.0", 0x40000000, 0x4000},
	{"e", 0x402df854, 0x4170},
	{"pi", 0x40490fdb, 0x4248},
	{"1/pi", 0x3ea2f983, 0x3518},
	{"1/log2(e)", 0x3f317218, 0x398c},
	{"log2(e)", 0x3fb8aa3b, 0x3dc5},
	{"1/log2(10)", 0x3e9a209b, 0x34d1},
	{"log2(10)", 0x40549a78, 0x42a5},
	{"4.0", 0x40800000, 0x4400},
}

// Type is the type of a move, a texture result or a memory access.
type Type uint8

// The types.
const (
	F16 Type = iota
	F32
	U16
	U32
	S16
	S32
	U8
	U8Wide
)

func (t Type) String() string {
	return [...]string{"f16", "f32", "u16", "u32", "s16", "s32", "u8", "u8_32"}[t&7]
}

// IsHalf reports whether values of the type live in half registers.
func (t Type) IsHalf() bool { return t&1 == 0 || t == U8Wide }

// IsFloat reports whether the type is F16 or F32.
func (t Type) IsFloat() bool { return t <= F32 }

// Bytes returns the size of the type in memory.
func (t Type) Bytes() int { return [...]int{2, 4, 2, 4, 2, 4, 1, 1}[t&7] }

// Cond is the condition of a comparison.
type Cond uint8

// The conditions.
const (
	Less Cond = iota
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
)

func (c Cond) String() string { return [...]string{"lt", "le", "gt", "ge", "eq", "ne", "6", "7"}[c&7] }

// Rounding is how a conversion rounds.
type Rounding uint8

// The roundings.
const (
	TowardZero Rounding = iota
	ToEven
	Upward
	Downward
)

// Flags are an instruction's one-bit fields.
type Flags uint32

// The flags.
const (
	SY           Flags = 1 << iota // first wait for texture and memory results
	SS                             // first wait for special functions, and for late readers of registers
	JoinPoint                      // (jp): parked lanes may resume here
	Saturate                       // (sat)
	LastRelative                   // (ul): the last use of a0.x
	EndInput                       // (ei): frees the varying storage; on an integer add, halves the sum
	EndQuad                        // (eq): stops the lanes that only serve derivatives
	Tex3D                          // three coordinates
	TexArray                       // a layer
	TexShadow                      // a reference value
	TexOffset                      // texel offsets
	TexProject                     // a divisor
	TexIndexed                     // .s2en: the third source holds the texture and the sampler
	TexNot1D                       // only changes how isam is written
	NonUniform                     // the resource index may differ between lanes
	Bindless                       // the index counts within a descriptor set
	Typed                          // the buffer has a format
	AddA1                          // stc adds a1.x to its const word
	ScopeGlobal                    // .g
	ScopeLocal                     // .l
	OrderReads                     // .r
	OrderWrites                    // .w
)

// Instr is one decoded instruction.
//
// Memory operations keep their address in Src[0], their data in Src[1] and their
// buffer in Src[2]; stc has only Src[0], its data. Branches and kill keep
// predicates in Src.
type Instr struct {
	Op     Op
	Repeat uint8
	Nops   uint8 // idle slots after the instruction
	Cond   Cond
	// Type is the type of the result, or of what is stored; SrcType that of a move's source.
	Type, SrcType    Type
	Round            Rounding
	Mask             uint8 // the components that a texture instruction writes
	Texture, Sampler uint8
	Dimensions       uint8    // of a buffer's address, less one
	Set              uint8    // the descriptor set
	MoreDsts         [3]uint8 // of swz and sct
	Count            uint16   // the components of a memory access; vec4s for ldc.k
	Flags            Flags
	// Offset is a branch distance, a byte offset, stc's const word or ldc's first component.
	Offset int32
	Dst    Operand
	Src    [4]Operand
}

// Has reports whether any of the flags is set.
func (in *Instr) Has(f Flags) bool { return in.Flags&f != 0 }

// Coords returns how many coordinates a texture instruction takes, without the layer.
func (in *Instr) Coords() int { return 2 + in.count(Tex3D) }

func (in *Instr) count(f Flags) int { return bits.OnesCount32(uint32(in.Flags & f)) }

// Span returns how many consecutive registers source k reads in one repeat.
func (in *Instr) Span(k int) int {
	switch op := in.Op; {
	case op == Bary && k == 1:
		return 2
	case op == Scatter:
		return 4
	case op.Category() == CatTexture:
		return in.textureSpan(k)
	case op == StoreConst, k == 1 && (op == StoreLocal || op == StorePrivate || op == StoreBuffer):
		return int(in.Count)
	case k == 1 && (op == LocalCompareSwap || op == BufferCompareSwap):
		return 2
	case k == 0 && Opcodes[op].layout == bufferLayout:
		return int(in.Dimensions) + 1
	}
	return 1
}

func (in *Instr) textureSpan(k int) int {
	switch {
	case k == 2:
		return 2
	case k == 1:
		return in.count(TexOffset)*in.Coords() + int(Opcodes[in.Op].Sources) - 1
	case in.Op.Is(Gradients):
		return 4 + 2*in.Coords()
	case in.Op == FetchMulti:
		return in.Coords() + in.count(TexArray) + 1
	case in.Op.Is(Samples):
		return in.Coords() + in.count(TexArray|TexShadow|TexProject)
	case in.Op.Is(Quad):
		return bits.Len8(in.Mask)
	}
	return 1
}

// Written returns which registers from Dst on are written in one repeat, a bit for each.
func (in *Instr) Written() uint32 {
	switch {
	case in.Dst.Kind == None:
		return 0
	case in.Op == Gather:
		return 15
	case in.Op.Category() == CatTexture:
		return uint32(in.Mask)
	case in.Op.Category() == CatMemory && !in.Op.Is(Atomic):
		return 1<<min(in.Count, 31) - 1
	}
	return 1
}

// Slots returns how many issue slots the instruction counts for in statistics.
func (in *Instr) Slots() int {
	if in.Op == Swap {
		return 2
	}
	return 1 + int(in.Repeat) + int(in.Nops)
}

// Delay returns how many slots the instruction is sure to put between an earlier
// result and its reader.
func (in *Instr) Delay() int {
	switch {
	case in.Op == Gather || in.Op == Scatter:
		return 4
	case in.Op >= Rcp, in.Op >= Br && in.Op <= BrAnd, in.Op == Jump:
		return 0
	}
	return in.Slots()
}

// Wait returns the flag that must come before the result is touched: SS, SY, or
// none for one that only needs a delay.
func (in *Instr) Wait() Flags {
	switch op := in.Op; {
	case op.Category() == CatSpecial, op == LoadLocal, Opcodes[op].layout == localAtomicLayout, in.Dst.IsShared():
		return SS
	case op.Category() == CatTexture, op == LoadPrivate, op == LoadUniform, op == CopyUniform,
		Opcodes[op].layout == bufferLayout && op != StoreBuffer:
		return SY
	}
	return 0
}

// UsesA0 reports whether any operand is relative.
func (in *Instr) UsesA0() bool {
	return in.Dst.IsRelative() || in.Src[0].IsRelative() || in.Src[1].IsRelative() || in.Src[2].IsRelative()
}
