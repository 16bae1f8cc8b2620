package sim

import (
	"fmt"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// vector holds a word for each lane, and lanes a bit.
type (
	vector [isa.Lanes]uint32
	lanes  uint16
)

const allLanes = ^lanes(0)

func (l lanes) has(lane int) bool { return l>>lane&1 != 0 }

// quads returns every lane of the quads that l touches.
func (l lanes) quads() lanes { return (l | l>>1 | l>>2 | l>>3) & 0x1111 * 15 }

func laneIf(holds bool, lane int) lanes { return lanes(arith.Bool(holds)) << lane }

func spread(word uint32) (v vector) {
	for lane := range v {
		v[lane] = word
	}
	return v
}

// firstThread is the tidx of the first thread. It is not 0, so that code must really use it.
const firstThread = 5

type thread struct {
	*Shader
	id           int
	regs         [isa.R5 + 1]vector
	rtop         vector
	flagA, flagB lanes
	sampleMask   lanes
	err          error

	pc, stream int
	unifa      uint32

	// Countdowns are in instructions; the effect comes when one reaches 0.
	branchIn, switchIn, constantIn int
	branchTo                       int
	constant                       vector // of the last ldvary
	lastSwitch, final              bool
	atBarrier, ended               bool

	tmu tmu

	rows []vpmRow

	triangle   *device.Triangle
	pixels     []*device.Pixel
	varyings   int
	tileConfig uint32
	tileWords  int
}

func (t *thread) reset(s *Shader, id int) {
	*t = thread{
		Shader: s, id: id, regs: noise, flagA: 0x5a3c, flagB: 0xc3a5, unifa: 1, final: s.header.FinalSection,
		tileConfig: isa.DefaultConfig, rows: t.rows[:0], pixels: t.pixels[:0],
		tmu: tmu{config: isa.DefaultConfig, data: t.tmu.data[:0], words: t.tmu.words[:0], results: t.tmu.results[:0]},
	}
}

func (t *thread) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("instruction %d: %s", t.pc, fmt.Sprintf(format, args...))
	}
}

// run executes up to the end of the program, or to a switch that blocks at a barrier.
func (t *thread) run() error {
	for !t.ended && t.err == nil {
		if t.pc < 0 || t.pc >= len(t.program) {
			t.fail("the program runs outside its code (rule 35)")
			break
		}
		if err := t.bindings.Step(1); err != nil {
			return err
		}
		t.execute(&t.program[t.pc])
		t.pc++
		if expires(&t.branchIn) {
			t.pc = t.branchTo
		}
		if expires(&t.switchIn) && t.switchThreads() {
			break
		}
	}
	return t.err
}

func expires(countdown *int) bool {
	if *countdown == 0 {
		return false
	}
	*countdown--
	return *countdown == 0
}

// switchThreads reports whether the thread now waits for its workgroup.
func (t *thread) switchThreads() (blocks bool) {
	t.ended, t.final = t.final, t.final || t.lastSwitch
	copy(t.regs[isa.R0:], noise[t.pc%32:])
	t.rtop = vector{}
	blocks, t.atBarrier = t.atBarrier, false
	return blocks
}

func (t *thread) execute(in *isa.Instr) {
	var results [2]result
	for u := range in.ALU {
		if in.ALU[u].Op != isa.Nop {
			t.compute(&in.ALU[u], &results[u])
		}
	}
	if expires(&t.constantIn) {
		t.regs[t.version.LoadRegister()] = t.constant
	}
	if in.IsBranch {
		t.branch(in)
	}
	// Signals go first: a wrtmuc belongs to the access that starts beside it.
	t.signals(in)
	for u := range in.ALU {
		if alu := &in.ALU[u]; alu.Op != isa.Nop {
			t.commit(alu, &results[u])
		}
	}
}

func (t *thread) branch(in *isa.Instr) {
	b, voters := &in.Branch, allLanes
	switch b.Voters {
	case isa.LivePixels:
		voters = t.sampleMask
	case isa.LiveQuads:
		voters = t.sampleMask.quads()
	}
	anyA, anyNotA := t.flagA&voters != 0, ^t.flagA&voters != 0
	taken := [...]bool{
		isa.VoteAlways: true, isa.VoteA0: t.flagA.has(0), isa.VoteNotA0: !t.flagA.has(0),
		isa.VoteAllA: !anyNotA, isa.VoteAnyNA: anyNotA, isa.VoteAnyA: anyA, isa.VoteAllNA: !anyA,
	}[b.Vote]
	if b.Code != isa.Relative || b.Link || b.MovesStream && b.Stream != isa.Relative {
		t.fail("only relative branches are modelled")
	}
	move := 0
	if b.MovesStream {
		move = int(int32(t.nextUniform())) / 4
	}
	if taken {
		t.branchIn, t.branchTo = 1+isa.BranchSlots, in.BranchTarget(t.pc)
		t.stream += move
	}
}

func (t *thread) signals(in *isa.Instr) {
	if in.Signals == 0 {
		return
	}
	load := t.version.LoadRegister()
	if in.Has(isa.Ldunifrf | isa.Ldunifarf) {
		load = in.SignalDest
	}
	if in.Has(isa.Ldunif | isa.Ldunifrf) {
		value := spread(t.nextUniform())
		t.write(load, &value, allLanes)
	}
	if in.Has(isa.Ldunifa | isa.Ldunifarf) {
		if t.unifa%4 != 0 {
			t.fail("the unifa address is unset or not a multiple of 4 (rule 12)")
		}
		value := spread(t.load(t.unifa))
		t.unifa += 4
		t.write(load, &value, allLanes)
	}
	if in.Has(isa.Ldtmu) {
		value := t.popResult()
		t.write(in.SignalDest, &value, allLanes)
	}
	if in.Has(isa.Ldvary) {
		value := t.nextVarying()
		t.write(in.SignalDest, &value, allLanes)
	}
	if in.Has(isa.Wrtmuc) {
		t.tmu.words = append(t.tmu.words, t.nextUniform())
	}
	if in.Has(isa.Thrsw) {
		if t.switchIn == isa.SwitchSlots {
			t.lastSwitch = true
		} else {
			t.switchIn = 1 + isa.SwitchSlots
		}
	}
	if in.Has(isa.Ldtlb | isa.Ldtlbu | isa.Ucb | isa.Rotate) {
		t.fail("tile reads, ucb and rotate are not modelled")
	}
}

func (t *thread) nextUniform() uint32 {
	if t.stream < 0 || t.stream >= len(t.header.Uniforms) {
		t.fail("the instruction reads outside the uniform stream (rule 17)")
		return 0
	}
	u := t.header.Uniforms[t.stream]
	t.stream++
	switch u.Kind {
	case isa.BufferWord:
		return t.bindings.Word(int(u.Index), u.Value/4)
	case isa.BufferAddress:
		return bufferAddress(int(u.Index)) + u.Value
	case isa.ScratchAddress:
		return scratchAddress + u.Value
	case isa.ScratchStride:
		return uint32(t.header.ScratchBytes)
	case isa.TextureConfig, isa.SamplerConfig:
		return descriptorAddress(int(u.Index)) | u.Value
	case isa.Viewport:
		v, subpixels := &t.bindings.Viewport, float32(t.version.Subpixels())
		return arith.Bits([...]float32{v.Scale[0] * subpixels, v.Scale[1] * subpixels, v.Scale[2], v.Offset[2]}[u.Value%4])
	}
	return u.Value
}

// write sends a value to a register or a magic address.
func (t *thread) write(dest isa.Reg, value *vector, mask lanes) {
	switch {
	case dest <= isa.R4, dest == isa.R5 && t.version == isa.V42:
		merge(&t.regs[dest], value, mask)
	case dest == isa.Null:
	case dest.IsTMU():
		t.writeTMU(dest, value, mask)
	case dest.IsTLB():
		t.writeTile(dest, value, mask)
	case dest == isa.Unifa:
		t.unifa = value[0]
	case dest == isa.SyncB:
		t.atBarrier = true
	default:
		t.fail("writing %s is not modelled", t.version.RegName(dest))
	}
}

func merge(into, value *vector, mask lanes) {
	if mask == allLanes {
		*into = *value
		return
	}
	for lane := range into {
		if mask.has(lane) {
			into[lane] = value[lane]
		}
	}
}
