// Package isa describes the machine code of NVIDIA's Tesla (G200): it encodes,
// decodes, prints and checks it. One table of layouts drives the encoder and the
// decoder, and the listing follows the syntax of envytools' envydis.
package isa

import "math/bits"

// Form is one of the ways to encode an instruction.
type Form uint8

// The forms. Short takes 4 bytes and the others 8.
const (
	Long Form = iota
	Short
	Immediate
	Control
	formCount
)

// Size returns the length in bytes.
func (f Form) Size() int {
	if f == Short {
		return 4
	}
	return 8
}

// File says where an operand lives.
type File uint8

// The files. In the memories, from Attribute to Shared, Index counts bytes.
const (
	None     File = iota
	Register      // $rN
	Half          // 2N is the low half of $rN, 2N+1 the high
	Flags         // $cN
	Address       // $aN, as a destination
	Literal       // Index holds the bits, or a branch target
	Texture
	Sampler
	Global // the space Bank, at the address in register Index
	Attribute
	Output
	Varying
	Constant // in Bank
	Local
	Shared // as an arithmetic source, Bank is its ConstType
)

// Operand is a source or a destination.
type Operand struct {
	File  File
	Bank  uint8
	Index uint32
}

// Reg returns the operand $rN.
func Reg(n int) Operand { return Operand{File: Register, Index: uint32(n)} }

// Bits returns a literal operand.
func Bits(value uint32) Operand { return Operand{File: Literal, Index: value} }

// The operand slots of an instruction. The data of a store is in D, where the
// encoding has it, except for o[] and s[].
const (
	D = iota
	A
	B
	X
	slotCount
)

// Cond is a test of a flag register. Below 16 its bits are those of a
// comparison: Less, Equal, Greater and Unordered.
type Cond uint8

// The tests.
const (
	Never      Cond = 0
	Less       Cond = 1
	Equal      Cond = 2
	Greater    Cond = 4
	Unordered  Cond = 8
	Always     Cond = 15
	Overflow   Cond = 16
	Carry      Cond = 17
	Above      Cond = 18
	Sign       Cond = 19
	NoSign     Cond = 28
	NotAbove   Cond = 29
	NoCarry    Cond = 30
	NoOverflow Cond = 31
)

// Not returns the opposite test.
func (c Cond) Not() Cond { return c ^ 15 }

// Mirror returns the comparison that holds with the operands exchanged.
func (c Cond) Mirror() Cond { return c&^(Less|Greater) | c&Less<<2 | c&Greater>>2 }

// Options holds the modifiers of an instruction. Each constant is a field's mask.
type Options uint64

// The fields of Options.
const (
	Narrow   Options = 1 << iota // 16-bit operands; for cvt and ld c[], a 16-bit result
	Saturate                     // to [0, 1], or to the signed range
	NegA                         // for a multiply-add, of the product
	NegB
	NegX
	AbsA
	AbsB
	NotA
	NotB
	Signed   // for cvt, the result; for mul16, A
	SignedB  // of mul16
	High     // bits 16 to 47 of a 24-bit product
	Whole    // cvt rounds a float to a whole number
	ToByte   // cvt clamps to 8 bits
	FromHalf // cvt reads a 16-bit float
	Centroid
	Flat
	Cube
	Live                          // the texture read skips pixels that are not drawn
	Deriv                         // the texture read takes derivatives in any stage
	Kind      Options = 3 << 20   // an AddKind
	Round     Options = 3 << 22   // a Rounding
	Compare   Options = 15 << 24  // a Cond
	SkipLanes Options = 15 << 28  // the lanes of each quad that a move leaves alone
	Type      Options = 7 << 32   // a ConstType, MemoryType or IntType
	QuadLane  Options = 7 << 35   // 0 to 3, AcrossX or AcrossY
	QuadOps   Options = 255 << 38 // a QuadKind for each lane, lane 0 lowest
	LastArg   Options = 3 << 46   // the number of texture arguments, less one
	Mask      Options = 15 << 48  // the channels that a texture read returns
	Offsets   Options = 4095 << 52

	// Compute instructions have no use for the fields whose bits these take.
	Lock   = Whole
	Atomic = Compare
)

// Get returns the value of a field.
func (o Options) Get(field Options) uint32 {
	return uint32(o & field >> bits.TrailingZeros64(uint64(field)))
}

// Of returns the Options in which this field holds the value.
func (o Options) Of(value uint32) Options {
	return Options(value) << bits.TrailingZeros64(uint64(o)) & o
}

// Has reports whether any of the bits are set.
func (o Options) Has(fields Options) bool { return o&fields != 0 }

// Offset returns the texel offset along an axis.
func (o Options) Offset(axis int) int { return int(int32(o.Get(Offsets)<<(28-4*axis)) >> 28) }

// The values of Kind: A + X, A - X, X - A, and A + X + carry.
const (
	KindAdd = iota
	KindSub
	KindSubReverse
	KindAddCarry
)

// The values of Round.
const (
	RoundNearest = iota
	RoundDown
	RoundUp
	RoundZero
)

// The values of Type for c[] and s[].
const (
	ConstU8 = iota
	ConstU16
	ConstS16
	ConstB32
)

// The values of Type for l[] and g[].
const (
	MemoryU8 = iota
	MemoryS8
	MemoryU16
	MemoryS16
	MemoryB64
	MemoryB128
	MemoryB32
)

// The values of Type for the integer source of a cvt, to which IntSigned may be added.
const (
	IntHalf = iota
	IntWord
	IntByteOfHalf
	IntByteOfWord
	IntSigned
)

// What a lane of a quadop computes from s, which is A of the source lane, and its own X.
const (
	QuadAdd        = iota // s + x
	QuadSubReverse        // x - s
	QuadSub               // s - x
	QuadKeep              // x
)

// The values of QuadLane that name a neighbour.
const (
	AcrossX = 4
	AcrossY = 5
)

// Instr is one instruction.
type Instr struct {
	Options Options
	Args    [slotCount]Operand
	Op      Op
	Form    Form

	Pred    Cond  // Always, if there is no predicate
	PredReg uint8 // also the source of a carry, and of a move from $c

	SetsFlags bool
	FlagReg   uint8

	Addr          uint8 // the $a that is added to the memory operand's offset
	PostIncrement bool

	Exit, Join bool
}

// New returns an instruction without a predicate, in its operation's full form.
func New(op Op, options Options, d, a, b, x Operand) Instr {
	in := Instr{Op: op, Options: options, Pred: Always, Args: [slotCount]Operand{d, a, b, x}}
	switch {
	case op.Is(Flow):
		in.Form = Control
	case op.HasForm(Immediate) && (a.File == Literal || b.File == Literal || x.File == Literal):
		in.Form = Immediate
	}
	return in
}

// Target returns the address that a control instruction names.
func (in *Instr) Target() (address int, ok bool) {
	return int(in.Args[A].Index), in.Op.Is(Flow) && in.Args[A].File == Literal
}

// narrow reports whether a slot holds 16 bits.
func (in *Instr) narrow(slot int) bool {
	switch in.Op {
	case IMul16, IMad16:
		return slot == A || slot == B
	case Sad:
		return in.Options.Has(Narrow) && (slot == A || slot == B)
	case CvtIntToInt, CvtIntToFloat:
		if slot == A {
			return in.Options.Get(Type)&1 == 0
		}
	case CvtFloatToInt, CvtFloatToFloat:
		if slot == A {
			return in.Options.Has(FromHalf)
		}
	}
	return in.Options.Has(Narrow)
}

// AccessBytes returns the size of a load or store of l[] or g[].
func (in *Instr) AccessBytes() int { return [8]int{1, 1, 2, 2, 8, 16, 4, 4}[in.Options.Get(Type)] }

// TextureArgs returns how many registers a texture instruction reads.
func (in *Instr) TextureArgs() int { return int(in.Options.Get(LastArg)) + 1 }

// TextureResults returns how many registers a texture instruction fills.
func (in *Instr) TextureResults() int { return bits.OnesCount64(uint64(in.Options & Mask)) }

// Span returns how many registers, from D up, the instruction takes.
func (in *Instr) Span() int {
	switch {
	case in.Op.Is(Samples):
		return max(in.TextureArgs(), in.TextureResults())
	case in.Op.Is(Sized):
		return (in.AccessBytes() + 3) / 4
	}
	return 1
}

// Places is a set of the things that an instruction can read or write. Words 0
// and 1 hold $r0 to $r127; a half stands for its whole register.
type Places [3]uint64

// The bits of word 2 of Places.
const (
	flagPlaces   = 0
	addrPlaces   = 4
	memoryPlace  = 1 << 12
	outputsPlace = 1 << 13
)

func (p *Places) addRegister(n uint32) { p[n>>6&1] |= 1 << (n & 63) }

func (p *Places) add(o Operand, span int) {
	switch o.File {
	case Register, Global:
		for k := range uint32(span) {
			p.addRegister(o.Index + k)
		}
	case Half:
		p.addRegister(o.Index / 2)
	case Address:
		p[2] |= 1 << (addrPlaces + o.Index&7)
	case Output:
		p[2] |= outputsPlace
	}
}

// Meets reports whether the sets share a member.
func (p Places) Meets(q Places) bool { return p[0]&q[0]|p[1]&q[1]|p[2]&q[2] != 0 }

// With returns the union.
func (p Places) With(q Places) Places { return Places{p[0] | q[0], p[1] | q[1], p[2] | q[2]} }

func (p Places) without(q Places) Places { return Places{p[0] &^ q[0], p[1] &^ q[1], p[2] &^ q[2]} }

func (p Places) within(q Places) Places { return Places{p[0] & q[0], p[1] & q[1], p[2] & q[2]} }

// each visits the members in order; registers are 0 to 127.
func (p Places) each(yield func(int) bool) {
	for w, word := range p {
		for ; word != 0; word &= word - 1 {
			if !yield(64*w + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Touches returns what the instruction reads and what it may write.
func (in *Instr) Touches() (reads, writes Places) {
	switch {
	case in.Op.Is(Samples):
		reads.add(in.Args[D], in.TextureArgs())
		writes.add(in.Args[D], in.Span())
	case in.Op.Is(Stores):
		reads.add(in.Args[D], in.Span())
		writes[2] |= memoryPlace
	default:
		writes.add(in.Args[D], in.Span())
	}
	if in.Op.Is(Loads) {
		reads[2] |= memoryPlace
	}
	for _, o := range in.Args[A:] {
		reads.add(o, 1)
	}
	if in.Pred != Always && in.Pred != Never || in.Op == MovFromFlags || in.Options.Get(Kind) == KindAddCarry {
		reads[2] |= 1 << (flagPlaces + in.PredReg&3)
	}
	if in.SetsFlags {
		writes[2] |= 1 << (flagPlaces + in.FlagReg&3)
	}
	if in.Addr != 0 {
		reads[2] |= 1 << (addrPlaces + in.Addr&7)
	}
	return reads, writes
}
