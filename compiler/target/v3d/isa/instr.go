// Package isa describes the machine code of Broadcom's V3D shader core, the QPU,
// in versions 4.2 (Raspberry Pi 4) and 7.1 (Raspberry Pi 5): its encoding, its
// listing, its launch header and the rules that a program must keep.
//
// The facts come from Mesa's src/broadcom (qpu/qpu_pack.c, qpu/qpu_instr.h,
// compiler/qpu_validate.c and compiler/qpu_schedule.c).
package isa

import "math/bits"

// Version is a generation of the chip.
type Version uint8

// The versions.
const (
	V42 Version = 42
	V71 Version = 71
)

// Sizes that both versions share.
const (
	Lanes       = 16
	InstrBytes  = 8
	BranchSlots = 3 // instructions that run after a branch, taken or not
	SwitchSlots = 2 // instructions that run between thrsw and the switch
	UnifaDelay  = 3 // instructions between a unifa write and the first ldunifa
)

// FileSize returns how many register-file entries each of so many threads has.
func FileSize(threads int) int { return 128 / max(threads, 2) }

// QueueSize returns each thread's share of the TMU's input and result queues.
func QueueSize(threads int) int { return 16 / threads }

// LoadRegister returns where ldunif, ldunifa and the constant term of ldvary go.
func (v Version) LoadRegister() Reg {
	if v == V42 {
		return R5
	}
	return 0
}

// PayloadRegister returns the register that starts with W in a fragment shader,
// and with the workgroup's x and y in a compute shader.
func (v Version) PayloadRegister() Reg {
	if v == V42 {
		return 0
	}
	return 3
}

// Subpixels returns the units per pixel of a vertex's screen position.
func (v Version) Subpixels() int {
	if v == V42 {
		return 256
	}
	return 64
}

// Reg is a register-file entry (0 to 63), a magic address or a small immediate.
type Reg uint8

// The payload registers that both versions share.
const (
	CentroidW    Reg = 1
	FragmentZ    Reg = 2
	InvocationID Reg = 2
)

// The magic addresses. R0 to R5, the accumulators of 4.2, can also be read.
const (
	R0 Reg = 64 + iota
	R1
	R2
	R3
	R4
	R5 // on 7.1, quad
	Null
	TLB
	TLBU
	Unifa
	TMUL
	TMUD
	TMUA
	TMUAU
	VPM
	VPMU
	Sync
	SyncU
	SyncB
	MagicRecip
	MagicRsqrt
	MagicExp
	MagicLog
	MagicSin
	MagicRsqrt2
)

// The magic addresses of texture lookups, and the one that spreads lane 0.
const (
	TMUC Reg = 96 + iota
	TMUS
	TMUT
	TMUR
	TMUI
	TMUB
	TMUDref
	TMUOff
	TMUSCM
	TMUSF
	TMUSLod
	TMUHS
	TMUHSCM
	TMUHSF
	TMUHSLod

	Rep Reg = 119
)

const firstImmediate, immediateCount Reg = 128, 48

// IsFile reports whether r is a register-file entry.
func (r Reg) IsFile() bool { return r < R0 }

// IsAccumulator reports whether r is one of r0 to r5.
func (r Reg) IsAccumulator() bool { return r >= R0 && r <= R5 }

// IsImmediate reports whether r is a small immediate.
func (r Reg) IsImmediate() bool { return r >= firstImmediate }

// IsTMU reports whether a write to r goes to the texture and memory unit.
func (r Reg) IsTMU() bool { return r >= TMUL && r <= TMUAU || r >= TMUC && r <= TMUHSLod }

// StartsAccess reports whether a write to r sends off a TMU access.
func (r Reg) StartsAccess() bool {
	return r == TMUA || r == TMUAU || r == TMUS || r >= TMUSCM && r <= TMUHSLod
}

// IsTLB reports whether a write to r goes to the tile buffer.
func (r Reg) IsTLB() bool { return r == TLB || r == TLBU }

// IsSync reports whether a write to r joins a barrier.
func (r Reg) IsSync() bool { return r >= Sync && r <= SyncB }

// IsSFU reports whether a write to r starts a special function, whose result goes to r4.
func (r Reg) IsSFU() bool { return r >= MagicRecip && r <= MagicRsqrt2 }

// TakesUniform reports whether a write to r also takes a word of the uniform stream.
func (r Reg) TakesUniform() bool { return r == TLBU || r == TMUAU || r == VPMU || r == SyncU }

// Immediate returns the small immediate with these bits, if there is one: the
// integers -16 to 15, and the powers of two from 1/256 to 128.
func Immediate(value uint32) (Reg, bool) {
	if value+16 < 32 {
		return firstImmediate + Reg(value&31), true
	}
	exponent := bits.RotateLeft32(value, -23) - 119
	return firstImmediate + 32 + Reg(exponent), exponent < 16
}

// Bits returns the value of a small immediate.
func (r Reg) Bits() uint32 {
	index := uint32(r - firstImmediate)
	if index < 32 {
		return uint32(int32(index<<27) >> 27)
	}
	return (index - 32 + 119) << 23
}

// Unpack changes an operand on its way in.
type Unpack uint8

// The input modifiers.
const (
	Whole          Unpack = iota
	Abs                   // the magnitude
	LowHalf               // the half float in bits 15:0, widened
	HighHalf              // the half float in bits 31:16, widened
	Saturate              // clamped to [0, 1]
	SaturateSigned        // clamped to [-1, 1]
	Max0                  // clamped to 0 and above
	FloatToBoth           // a float, narrowed into both halves
	LowToBoth
	HighToBoth
	SwapHalves
	LowUnsigned
	HighUnsigned
	LowSigned
	HighSigned
)

// Pack narrows a float result into one half of the destination and keeps the other.
type Pack uint8

// The output modifiers.
const (
	NoPack Pack = iota
	PackLow
	PackHigh
)

// Cond masks a unit's write by a flag of each lane.
type Cond uint8

// The conditions.
const (
	Always Cond = iota
	IfA
	IfB
	IfNotA
	IfNotB
)

// FlagWrite says how a unit's result changes the flags. A push moves A to B and
// puts the test in A; an update combines the test with A.
type FlagWrite uint8

// The flag writes, numbered as they are encoded.
const (
	NoFlags FlagWrite = iota
	PushZ
	PushN
	PushC
	AndZ
	AndNZ
	NorNZ
	NorZ
	AndN
	AndNN
	NorNN
	NorN
	AndC
	AndNC
	NorNC
	NorC
)

// IsPush reports whether w is a push.
func (w FlagWrite) IsPush() bool { return w >= PushZ && w <= PushC }

// IsUpdate reports whether w combines a test with flag A.
func (w FlagWrite) IsUpdate() bool { return w >= AndZ }

// Test returns the push that makes the same test as w.
func (w FlagWrite) Test() FlagWrite {
	if w.IsUpdate() {
		return w / 4
	}
	return w
}

// Signals are what an instruction does beside its two operations.
type Signals uint16

// The signals, in the order of a listing.
const (
	Thrsw Signals = 1 << iota
	Ldvary
	Ldtmu
	Ldtlb
	Ldtlbu
	Ldunif
	Ldunifrf
	Ldunifa
	Ldunifarf
	Wrtmuc
	Ucb
	Rotate

	// WithDest are the signals that write Instr.SignalDest.
	WithDest = Ldvary | Ldtmu | Ldtlb | Ldtlbu | Ldunifrf | Ldunifarf
)

// Operand is an input of an operation.
type Operand struct {
	Reg    Reg
	Unpack Unpack
	// PortB pins a file register to the second read port of 4.2. Without it the
	// encoder takes the first port that is free.
	PortB bool
}

// ALU is the work of one unit. Its zero value is a nop.
type ALU struct {
	Op    Op
	Dest  Reg
	Pack  Pack
	Cond  Cond
	Flags FlagWrite
	Src   [2]Operand
}

// Sources returns the operands that the operation reads.
func (a *ALU) Sources() []Operand { return a.Src[:opTable[a.Op].Sources] }

// Target returns what the operation writes, which is Null if nothing.
func (a *ALU) Target() Reg {
	if a.Op.Is(NoResult) {
		return Null
	}
	return a.Dest
}

// Unit is one of the two arithmetic units.
type Unit uint8

// The units.
const (
	AddUnit Unit = iota
	MulUnit
)

// Vote is the condition of a branch, a function of flag A.
type Vote uint8

// The branch conditions, numbered as they are encoded.
const (
	VoteAlways Vote = 0
	VoteA0     Vote = 2
	VoteNotA0  Vote = 3
	VoteAllA   Vote = 4
	VoteAnyNA  Vote = 5
	VoteAnyA   Vote = 6
	VoteAllNA  Vote = 7
)

// Voters says which lanes vote on a branch.
type Voters uint8

// The sets of voters.
const (
	AllLanes   Voters = iota
	LivePixels        // lanes whose sample mask is not 0
	LiveQuads         // quads that have such a lane
)

// Addressing says how a branch finds the new code or stream address.
type Addressing uint8

// The ways of addressing.
const (
	Absolute Addressing = iota
	Relative
	FromLink
	FromRegister
)

// Branch is a branch instruction.
type Branch struct {
	// Offset is in bytes; a relative one counts from the end of the delay slots.
	Offset      int32
	Vote        Vote
	Voters      Voters
	Code        Addressing
	Stream      Addressing
	MovesStream bool
	Link        bool
	Reg         Reg
}

// Instr is one instruction: a branch, or two operations and some signals. Its
// zero value is a nop.
type Instr struct {
	ALU        [2]ALU // by Unit
	Signals    Signals
	SignalDest Reg
	IsBranch   bool
	Branch     Branch
}

// Has reports whether the instruction has any of the signals.
func (in *Instr) Has(s Signals) bool { return in.Signals&s != 0 }

// Writes reports whether a unit or a signal writes a destination that passes the test.
func (in *Instr) Writes(test func(Reg) bool) bool {
	return test(in.ALU[AddUnit].Target()) || test(in.ALU[MulUnit].Target()) || in.Has(WithDest) && test(in.SignalDest)
}

// WritesTo reports whether a unit or a signal names r as its destination.
func (in *Instr) WritesTo(r Reg) bool {
	return in.ALU[AddUnit].Target() == r || in.ALU[MulUnit].Target() == r || in.Has(WithDest) && in.SignalDest == r
}

// Reads reports whether either unit reads r.
func (in *Instr) Reads(r Reg) bool {
	for u := range in.ALU {
		for _, src := range in.ALU[u].Sources() {
			if src.Reg == r {
				return true
			}
		}
	}
	return false
}

// UniformCount returns how many words the instruction takes from the uniform stream.
func (in *Instr) UniformCount() int {
	n := bits.OnesCount16(uint16(in.Signals & (Ldunif | Ldunifrf | Wrtmuc | Ldtlbu)))
	for u := range in.ALU {
		if in.ALU[u].Target().TakesUniform() {
			n++
		}
	}
	if in.IsBranch && in.Branch.MovesStream {
		n++
	}
	return n
}

// BranchTarget returns where a relative branch at the given index leads.
func (in *Instr) BranchTarget(index int) int {
	return index + 1 + BranchSlots + int(in.Branch.Offset)/InstrBytes
}
