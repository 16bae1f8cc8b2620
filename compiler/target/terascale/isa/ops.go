// Package isa describes the machine code of AMD's TeraScale GPUs: opcodes,
// encoding, decoding, listing and the hardware's rules.
//
// A program is a list of control-flow (CF) instructions. Some of them run a
// clause: ALU groups of up to five operations that issue together, or fetches.
package isa

// Chip is a generation of TeraScale.
type Chip uint8

// The chips, oldest first: RV670, RV770, Cypress and Cayman.
const (
	R600 Chip = iota
	R700
	Evergreen
	Cayman
	ChipCount
)

func (c Chip) String() string { return [...]string{"r600", "r700", "evergreen", "cayman"}[c] }

// era picks between the opcode numbers from before Evergreen and those since.
func (c Chip) era() int { return int(c / Evergreen) }

// MaxFetches returns how many instructions a fetch clause holds.
func (c Chip) MaxFetches() int { return [...]int{8, 16, 16, 16}[c] }

// CacheSets returns how many constant-cache sets an ALU clause can lock.
func (c Chip) CacheSets() int { return [...]int{2, 4}[c.era()] }

// Unit says which slots of a group an operation takes.
type Unit uint8

// The units.
const (
	UnitNone        Unit = iota // the chip lacks the operation
	UnitAny                     // the slot of its channel, or t if that is taken
	UnitVector                  // the slot of its channel
	UnitTrans                   // t
	UnitX                       // x
	UnitPair                    // x and y, or z and w
	UnitFour                    // x to w, each with its own operands
	UnitRepeatThree             // x, y, z and optionally w, all with the same operands
	UnitRepeatFour              // x to w, all with the same operands
)

// Units that several operations share, by chip.
var (
	anywhere       = [ChipCount]Unit{UnitAny, UnitAny, UnitAny, UnitVector}
	shift          = [ChipCount]Unit{UnitTrans, UnitAny, UnitAny, UnitVector}
	wideMultiply   = [ChipCount]Unit{UnitTrans, UnitTrans, UnitTrans, UnitRepeatFour}
	transcendental = [ChipCount]Unit{UnitTrans, UnitTrans, UnitTrans, UnitRepeatThree}
	conversion     = [ChipCount]Unit{UnitTrans, UnitTrans, UnitTrans, UnitVector}
	toInt          = [ChipCount]Unit{UnitTrans, UnitTrans, UnitVector, UnitVector}
	slotX          = [ChipCount]Unit{UnitX, UnitX, UnitX, UnitX}
	four           = [ChipCount]Unit{UnitFour, UnitFour, UnitFour, UnitFour}
	earlyAny       = [ChipCount]Unit{R600: UnitAny, R700: UnitAny}
	evergreenOnly  = [ChipCount]Unit{Evergreen: UnitAny}
	lateAny        = [ChipCount]Unit{Evergreen: UnitAny, Cayman: UnitVector}
	lateVector     = [ChipCount]Unit{Evergreen: UnitVector, Cayman: UnitVector}
	lateX          = [ChipCount]Unit{Evergreen: UnitX, Cayman: UnitX}
	latePair       = [ChipCount]Unit{Evergreen: UnitPair, Cayman: UnitPair}
	lateFour       = [ChipCount]Unit{Evergreen: UnitFour, Cayman: UnitFour}
)

// Flags are the properties of an ALU operation.
type Flags uint16

// The properties.
const (
	IntOperands   Flags = 1 << iota // so no neg or abs
	IntResult                       // so no output scale or clamp
	Unsigned                        // of a comparison
	Commutes                        // the first two operands may be swapped
	SetsPredicate                   // PRED_SET
	Kills                           // KILL
	Selects                         // CND
	Reduces                         // four slots yield one value, forwarded as PV.x
	Interpolates                    // needs bank swizzle InterpSwizzle
	LDS                             // reaches shared memory and writes no register
	Queues                          // leaves a result for SelQueuePop
)

// Condition is what a SET, PRED_SET, KILL or CND tests.
type Condition uint8

// The conditions. There is no less-than: swap the operands.
const (
	Equal Condition = iota + 1
	Greater
	GreaterEqual
	NotEqual
)

// Op is an ALU operation.
type Op uint8

// absent is the opcode of an operation that a chip lacks.
const absent = -1

// OpInfo is a row of Ops.
type OpInfo struct {
	Name      string
	Operands  int
	Code      [2]int16 // before Evergreen, and since; for LDS the sub-opcode
	Units     [ChipCount]Unit
	Flags     Flags
	Condition Condition
	Doc       string
}

func (op Op) String() string { return Ops[op].Name }

// Unit returns the slots that the operation takes on a chip.
func (op Op) Unit(chip Chip) Unit { return Ops[op].Units[chip] }

// Has reports whether the operation has any of the flags.
func (op Op) Has(flags Flags) bool { return Ops[op].Flags&flags != 0 }

// IsOp3 reports whether the operation has the three-operand encoding, which has
// no room for abs, an output scale, a write mask or the update bits.
func (op Op) IsOp3() bool { return Ops[op].Operands == 3 || op.Has(LDS) }

// Form is the layout of a CF or fetch instruction.
type Form uint8

// The CF forms, then the fetch forms.
const (
	FormPlain Form = iota
	FormFetchClause
	FormALUClause
	FormALUExt
	FormExport
	FormMemory
	FormTexture
	FormVertex
	FormScratch
)

// Info is a row of CFOps or FetchOps.
type Info struct {
	Name string
	Form Form
	Code [ChipCount]int16 // -1 where the chip lacks it
	Doc  string
}

func always(code int16) [ChipCount]int16 { return [...]int16{code, code, code, code} }

func byEra(early, late int16) [ChipCount]int16 { return [...]int16{early, early, late, late} }

func untilCayman(code int16) [ChipCount]int16 { return [...]int16{code, code, code, absent} }

func fromR700(code int16) [ChipCount]int16 { return [...]int16{absent, code, code, code} }

// CFOp is a control-flow operation.
type CFOp uint8

// The control-flow operations.
const (
	CFNop CFOp = iota
	CFTex
	CFVtx
	CFLoopStart
	CFLoopEnd
	CFLoopContinue
	CFLoopBreak
	CFJump
	CFPush
	CFElse
	CFPop
	CFCallFetchShader
	CFReturn
	CFWaitAck
	CFEnd
	CFScratch
	CFRAT
	CFExport
	CFExportDone
	CFALU
	CFALUPushBefore
	CFALUPopAfter
	CFALUPop2After
	CFALUExt
	CFALUContinue
	CFALUBreak
	CFALUElseAfter
	CFOpCount
)

// CFOps describes each control-flow operation.
var CFOps = [CFOpCount]Info{
	CFNop:             {"NOP", FormPlain, always(0x00), "Does nothing; it can carry the end-of-program bit."},
	CFTex:             {"TEX", FormFetchClause, always(0x01), "Runs a clause of fetches through the texture cache."},
	CFVtx:             {"VTX", FormFetchClause, untilCayman(0x02), "Runs a clause of fetches through the vertex cache."},
	CFLoopStart:       {"LOOP_START_DX10", FormPlain, always(0x06), "Opens a loop, or skips it if no lane is active."},
	CFLoopEnd:         {"LOOP_END", FormPlain, always(0x05), "Repeats the loop while any lane is still in it."},
	CFLoopContinue:    {"LOOP_CONTINUE", FormPlain, always(0x08), "Parks the active lanes until the loop's next turn."},
	CFLoopBreak:       {"LOOP_BREAK", FormPlain, always(0x09), "Parks the active lanes until the loop is over."},
	CFJump:            {"JUMP", FormPlain, always(0x0a), "If no lane is active, pops and jumps."},
	CFPush:            {"PUSH", FormPlain, always(0x0b), "Saves the execution mask on the stack."},
	CFElse:            {"ELSE", FormPlain, always(0x0d), "Switches to the lanes that failed the test; if there are none, pops and jumps."},
	CFPop:             {"POP", FormPlain, always(0x0e), "Restores the execution mask from the stack."},
	CFCallFetchShader: {"CALL_FS", FormPlain, always(0x13), "Calls the driver's fetch shader, which loads the vertex attributes."},
	CFReturn:          {"RET", FormPlain, always(0x14), "Returns from a fetch shader."},
	CFWaitAck:         {"WAIT_ACK", FormPlain, fromR700(0x1a), "Waits until memory has acknowledged the earlier writes."},
	CFEnd:             {"CF_END", FormPlain, [...]int16{absent, absent, absent, 0x20}, "Ends the program."},
	CFScratch:         {"MEM_SCRATCH", FormMemory, byEra(0x24, 0x50), "Writes a register to the lane's scratch memory; on r600 it also reads."},
	CFRAT:             {"MEM_RAT", FormMemory, byEra(absent, 0x56), "Stores to a buffer, or updates it atomically."},
	CFExport:          {"EXPORT", FormExport, byEra(0x27, 0x53), "Sends a register out as a colour, position or parameter."},
	CFExportDone:      {"EXPORT_DONE", FormExport, byEra(0x28, 0x54), "The last export of its type."},
	CFALU:             {"ALU", FormALUClause, always(0x8), "Runs an ALU clause."},
	CFALUPushBefore:   {"ALU_PUSH_BEFORE", FormALUClause, always(0x9), "Saves the execution mask, then runs an ALU clause."},
	CFALUPopAfter:     {"ALU_POP_AFTER", FormALUClause, always(0xa), "Runs an ALU clause, then restores the execution mask."},
	CFALUPop2After:    {"ALU_POP2_AFTER", FormALUClause, always(0xb), "Runs an ALU clause, then pops two execution masks."},
	CFALUExt:          {"ALU_EXT", FormALUExt, byEra(absent, 0xc), "Gives the next ALU clause two more constant sets, and indexed banks."},
	CFALUContinue:     {"ALU_CONTINUE", FormALUClause, untilCayman(0xd), "Runs an ALU clause; lanes that fail its test wait for the loop's next turn."},
	CFALUBreak:        {"ALU_BREAK", FormALUClause, untilCayman(0xe), "Runs an ALU clause; lanes that fail its test leave the loop."},
	CFALUElseAfter:    {"ALU_ELSE_AFTER", FormALUClause, always(0xf), "Runs an ALU clause, then switches to the lanes that failed the branch's test."},
}

func (op CFOp) String() string { return CFOps[op].Name }

// Form returns the operation's layout.
func (op CFOp) Form() Form { return CFOps[op].Form }

// On reports whether a chip has the operation.
func (op CFOp) On(chip Chip) bool { return CFOps[op].Code[chip] != absent }

// FetchOp is an operation of a fetch clause.
type FetchOp uint8

// The fetch operations.
const (
	FetchVertex FetchOp = iota
	FetchScratch
	FetchBufferSize
	FetchLoad
	FetchSize
	FetchLod
	FetchGradientsH
	FetchGradientsV
	FetchSetOffsets
	FetchSetGradientsH
	FetchSetGradientsV
	FetchSample
	FetchSampleL
	FetchSampleLB
	FetchSampleLZ
	FetchSampleG
	FetchGather
	FetchGatherO
	FetchSampleC
	FetchSampleCL
	FetchSampleCLB
	FetchSampleCLZ
	FetchSampleCG
	FetchGatherC
	FetchGatherCO
	FetchOpCount
)

// FetchOps describes each fetch operation.
var FetchOps = [FetchOpCount]Info{
	FetchVertex:        {"VFETCH", FormVertex, always(0x00), "Reads an element of a buffer."},
	FetchScratch:       {"READ_SCRATCH", FormScratch, fromR700(0x02), "Reads an element of the lane's scratch memory."},
	FetchBufferSize:    {"GET_BUFFER_RESINFO", FormVertex, byEra(absent, 0x0e), "The size of a buffer."},
	FetchLoad:          {"LD", FormTexture, always(0x03), "Reads one texel at integer coordinates, from the level in w."},
	FetchSize:          {"GET_TEXTURE_RESINFO", FormTexture, always(0x04), "The width, height and depth of a level, and the number of levels."},
	FetchLod:           {"GET_LOD", FormTexture, always(0x06), "The level that a sample would use."},
	FetchGradientsH:    {"GET_GRADIENTS_H", FormTexture, always(0x07), "The difference between a quad's right and left lanes."},
	FetchGradientsV:    {"GET_GRADIENTS_V", FormTexture, always(0x08), "The difference between a quad's second and first rows."},
	FetchSetOffsets:    {"SET_TEXTURE_OFFSETS", FormTexture, byEra(absent, 0x09), "Gives the next GATHER4_O its texel offsets."},
	FetchSetGradientsH: {"SET_GRADIENTS_H", FormTexture, always(0x0b), "Gives the next SAMPLE_G its horizontal gradient."},
	FetchSetGradientsV: {"SET_GRADIENTS_V", FormTexture, always(0x0c), "Gives the next SAMPLE_G its vertical gradient."},
	FetchSample:        {"SAMPLE", FormTexture, always(0x10), "Samples at the level that the quad's derivatives choose."},
	FetchSampleL:       {"SAMPLE_L", FormTexture, always(0x11), "Samples at the level in w."},
	FetchSampleLB:      {"SAMPLE_LB", FormTexture, always(0x12), "Samples with the level bias in w."},
	FetchSampleLZ:      {"SAMPLE_LZ", FormTexture, always(0x13), "Samples level 0."},
	FetchSampleG:       {"SAMPLE_G", FormTexture, always(0x14), "Samples with the gradients set before it."},
	FetchGather:        {"GATHER4", FormTexture, byEra(absent, 0x15), "Reads one channel of the four nearest texels."},
	FetchGatherO:       {"GATHER4_O", FormTexture, byEra(absent, 0x17), "GATHER4 with the offsets set before it."},
	FetchSampleC:       {"SAMPLE_C", FormTexture, always(0x18), "SAMPLE, comparing depth with w."},
	FetchSampleCL:      {"SAMPLE_C_L", FormTexture, always(0x19), "SAMPLE_L, comparing depth with z."},
	FetchSampleCLB:     {"SAMPLE_C_LB", FormTexture, always(0x1a), "SAMPLE_LB, comparing depth with z."},
	FetchSampleCLZ:     {"SAMPLE_C_LZ", FormTexture, always(0x1b), "SAMPLE_LZ, comparing depth with w."},
	FetchSampleCG:      {"SAMPLE_C_G", FormTexture, always(0x1c), "SAMPLE_G, comparing depth with w."},
	FetchGatherC:       {"GATHER4_C", FormTexture, byEra(absent, 0x1d), "GATHER4, comparing depth with w."},
	FetchGatherCO:      {"GATHER4_C_O", FormTexture, byEra(absent, 0x1f), "GATHER4_O, comparing depth with w."},
}

func (op FetchOp) String() string { return FetchOps[op].Name }

// Form returns the operation's layout.
func (op FetchOp) Form() Form { return FetchOps[op].Form }

// On reports whether a chip has the operation.
func (op FetchOp) On(chip Chip) bool { return FetchOps[op].Code[chip] != absent }

// Compares reports whether the operation compares depth.
func (op FetchOp) Compares() bool { return op >= FetchSampleC }

// RATOp is what a MEM_RAT does to a word of a buffer.
type RATOp uint8

// The RAT operations. With RATReturn added, an atomic one also stores the old
// value in the return buffer.
const (
	RATNop             RATOp = 0
	RATStore           RATOp = 1
	RATCompareExchange RATOp = 4
	RATAdd             RATOp = 7
	RATSub             RATOp = 8
	RATMinInt          RATOp = 10
	RATMinUint         RATOp = 11
	RATMaxInt          RATOp = 12
	RATMaxUint         RATOp = 13
	RATAnd             RATOp = 14
	RATOr              RATOp = 15
	RATXor             RATOp = 16
	RATReturn          RATOp = 32
	RATExchange        RATOp = 34 // always returns
)

var ratNames = [64]string{
	0: "NOP", 1: "STORE_TYPED", 2: "STORE_RAW", 4: "CMP_XCHG_INT", 7: "ADD", 8: "SUB", 10: "MIN_INT", 11: "MIN_UINT",
	12: "MAX_INT", 13: "MAX_UINT", 14: "AND", 15: "OR", 16: "XOR",
	32: "NOP_RTN", 34: "XCHG_RTN", 36: "CMPXCHG_INT_RTN", 39: "ADD_RTN", 40: "SUB_RTN", 42: "MIN_INT_RTN",
	43: "MIN_UINT_RTN", 44: "MAX_INT_RTN", 45: "MAX_UINT_RTN", 46: "AND_RTN", 47: "OR_RTN", 48: "XOR_RTN",
}

func (op RATOp) String() string { return ratNames[op&63] }
