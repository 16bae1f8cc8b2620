package isa

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// position is the part of a thread's state that is followed exactly. Paths that
// agree on it are checked as one.
type position struct {
	stream   int // words taken from the uniform stream
	varyings int

	// Slots count the instructions since an event: 1 in the first after it, 0 once it is over.
	switchSlot, unifaSlot, sfuSlot int8
	afterLdvary, afterSetMsf       bool
	pairOpen                       bool // the pending switch is the last

	final, locked, depthWritten bool
	tmu                         tmuState
	tileConfig                  uint32
	tileWords                   int8
}

// hazards is the part that merges where paths join: each field tells what is
// true on at least one of them.
type hazards struct {
	lost                    uint8 // accumulators, or on 7.1 rf0 as bit 0
	loadDelayed             bool  // rf0 holds a load that a switch may destroy
	unifaUnset              bool
	idle                    bool // nothing to wait for since the last switch
	productOpen             bool // a multop awaits its umul24
	tileUnwritten, vpmDirty bool
	rowsWritten             [4]uint64
	// constants holds small known values, plus one; 0 is unknown.
	constants [R5 + 1]uint8
}

// merge adds another path's hazards and reports whether any was new.
func (h *hazards) merge(other *hazards) bool {
	before := *h
	h.lost |= other.lost
	h.loadDelayed = h.loadDelayed || other.loadDelayed
	h.unifaUnset = h.unifaUnset || other.unifaUnset
	h.idle = h.idle || other.idle
	h.productOpen = h.productOpen || other.productOpen
	h.tileUnwritten = h.tileUnwritten || other.tileUnwritten
	h.vpmDirty = h.vpmDirty || other.vpmDirty
	for k := range h.rowsWritten {
		h.rowsWritten[k] |= other.rowsWritten[k]
	}
	for r := range h.constants {
		if h.constants[r] != other.constants[r] {
			h.constants[r] = 0
		}
	}
	return *h != before
}

type path struct {
	position
	hazards
	next  int
	ended bool
}

// maxPositions bounds the work on code that changes its position with every
// turn of a loop. Such code overflows a queue or the stream well before.
const maxPositions = 32

// walkPaths runs every path from the entry, until no join learns anything new.
func (c *checker) walkPaths() {
	isTarget := make([]bool, len(c.program)+1)
	for i := range c.program {
		if in := &c.program[i]; in.IsBranch && in.BranchTarget(i) >= 0 && in.BranchTarget(i) < len(c.program) {
			isTarget[in.BranchTarget(i)] = true
		}
	}
	seen := map[int][]path{}
	work := []path{c.entry()}
	for len(work) > 0 && len(c.violations) < 1000 {
		// The earliest path goes first, so that most joins are passed only once.
		p := work[len(work)-1]
		work = work[:len(work)-1]
		if isTarget[p.next] && !c.join(seen, &p) {
			continue
		}
		for _, next := range c.runToJoin(p, isTarget) {
			at, _ := slices.BinarySearchFunc(work, next.next, func(p path, index int) int { return index - p.next })
			if at < len(work) && work[at].next == next.next && work[at].position == next.position {
				work[at].merge(&next.hazards)
			} else {
				work = slices.Insert(work, at, next)
			}
		}
	}
}

func (c *checker) entry() path {
	p := path{
		position: position{tileConfig: DefaultConfig, tmu: tmuState{config: DefaultConfig}},
		hazards:  hazards{unifaUnset: true, idle: true, tileUnwritten: true},
	}
	if c.header != nil {
		p.final = c.header.FinalSection
	} else {
		p.final = true
		for i := 1; i < len(c.program); i++ {
			p.final = p.final && !(c.program[i-1].Has(Thrsw) && c.program[i].Has(Thrsw))
		}
	}
	return p
}

// join records a path at a branch target, and reports whether it must go on.
func (c *checker) join(seen map[int][]path, p *path) bool {
	c.index = p.next
	earlier := seen[p.next]
	for k := range earlier {
		if earlier[k].position == p.position {
			changed := earlier[k].merge(&p.hazards)
			p.hazards = earlier[k].hazards
			return changed
		}
	}
	if len(earlier) > 0 && earlier[0].stream != p.stream {
		c.forbid(true, 17, "paths arrive here at different places in the uniform stream")
		return false
	}
	seen[p.next] = append(earlier, *p)
	return len(earlier) < maxPositions
}

// runToJoin follows a path to the next branch or branch target.
func (c *checker) runToJoin(p path, isTarget []bool) []path {
	for c.step(&p) {
		if c.in.IsBranch {
			return c.branch(p)
		}
		if isTarget[p.next] {
			return []path{p}
		}
	}
	return nil
}

// branch checks the delay slots of the branch just passed, and forks.
func (c *checker) branch(p path) []path {
	at, b := c.index, c.in.Branch
	target := c.in.BranchTarget(at)
	move := int(int32(c.word(p.stream-1).Value)) / 4
	for range BranchSlots {
		if !c.step(&p) {
			return nil
		}
		c.forbid(c.in.IsBranch || c.in.Has(Thrsw), 15, "a branch's delay slots cannot hold a branch or thrsw")
		c.forbid(c.in.UniformCount() > 0 || c.in.WritesTo(Unifa), 16, "a branch's delay slots cannot take a uniform or write unifa")
	}
	var paths []path
	if b.Vote != VoteAlways {
		paths = append(paths, p)
	}
	c.index = at
	if b.Code != Relative || target < 0 || target >= len(c.program) {
		c.forbid(true, 17, "the branch does not name a target inside the program")
		return paths
	}
	if b.MovesStream {
		p.stream += move
	}
	p.next = target
	return append(paths, p)
}

func (c *checker) knowsStream() bool { return c.header != nil && c.header.Uniforms != nil }

// word returns a word of the stream; one that is not known reads as an address.
func (c *checker) word(index int) Uniform {
	if !c.knowsStream() || index < 0 || index >= len(c.header.Uniforms) {
		return Uniform{Kind: BufferAddress}
	}
	return c.header.Uniforms[index]
}

// step checks the path's next instruction, and reports whether one follows.
func (c *checker) step(p *path) bool {
	if p.next >= len(c.program) {
		c.index = max(len(c.program)-1, 0)
		c.forbid(true, 35, "a path runs off the end of the code; a program ends with thrsw and two more instructions")
		return false
	}
	c.index, c.in = p.next, &c.program[p.next]
	p.next++
	word := c.word(p.stream)
	if c.knowsStream() && c.in.UniformCount() > 0 {
		c.forbid(p.stream < 0 || p.stream >= len(c.header.Uniforms), 17, "the instruction reads outside the uniform stream")
		p.stream += c.in.UniformCount()
	}
	c.distances(p)
	c.switchSlots(p)
	c.textureUnit(p, word.Value)
	c.tileBuffer(p, word.Value)
	c.vertexMemory(p)
	c.values(p, word)
	c.advanceSwitch(p)
	return !p.ended
}

func (c *checker) distances(p *path) {
	in, written := c.in, c.version.written(c.in)
	c.forbid(p.afterLdvary && slices.Contains(written[:], c.version.LoadRegister()),
		11, "the ldvary just before is still writing the load register")
	if in.Has(Ldunifa | Ldunifarf) {
		c.forbid(p.unifaSlot > 0 || in.WritesTo(Unifa), 12, "three instructions must lie between a unifa write and ldunifa")
		c.forbid(p.unifaUnset, 12, "ldunifa comes before any unifa write on some path")
	}
	c.forbid(p.unifaSlot > 0 && in.IsBranch, 12, "a branch cannot come within three instructions of a unifa write")
	c.forbid(p.sfuSlot > 0 && (in.Reads(R4) || slices.Contains(written[:], R4) || in.Writes(Reg.IsSFU)),
		13, "the special function just before is still writing r4")
	c.forbid(p.switchSlot > 0 && in.Writes(Reg.IsSFU), 13, "a special function cannot write r4 across a thread switch")
	c.forbid(p.afterSetMsf && votesByMask(in), 14, "a branch that goes by the sample mask cannot directly follow setmsf")

	p.afterSetMsf, p.sfuSlot = in.ALU[AddUnit].Op == SetMsf, int8(count(in.Writes(Reg.IsSFU)))
	if p.unifaSlot > 0 {
		p.unifaSlot = (p.unifaSlot + 1) % (UnifaDelay + 1)
	}
	if in.WritesTo(Unifa) {
		p.unifaSlot, p.unifaUnset = 1, false
	}
}

func votesByMask(in *Instr) bool {
	return in.IsBranch && in.Branch.Voters != AllLanes && in.Branch.Vote >= VoteAllA
}

func (c *checker) switchSlots(p *path) {
	in, slot := c.in, p.switchSlot
	if slot == 0 && !in.Has(Thrsw) {
		return
	}
	c.forbid(in.IsBranch || slot == 2 && in.Has(Thrsw), 18, "the delay slots of thrsw cannot hold a branch or another switch")
	c.forbid(in.WritesTo(Unifa), 19, "unifa cannot be written beside thrsw or in its delay slots")
	c.forbid(in.Has(Ldvary) && (slot == 2 || slot == 1 && c.version == V42), 20, "this ldvary would finish after the thread switch")
	c.forbid(c.version == V71 && slot > 0 && in.ALU[AddUnit].Op.Is(SFU), 21, "the delay slots of thrsw cannot hold a special function")
	if slot == 1 && in.Has(Thrsw) {
		c.forbid(p.final, 26, "the last thread switch is already past")
		p.pairOpen = true
	}
	if !p.final || p.pairOpen || slot == 0 && p.next < len(c.program) && c.program[p.next].Has(Thrsw) {
		return
	}

	c.forbid(in.Has(Ldvary), 36, "the program's last three instructions cannot hold ldvary")
	c.forbid(slot > 0 && in.UniformCount() > 0, 36, "the program's last two instructions cannot take a uniform")
	read, written := c.version.fileMask(in)
	op := in.ALU[AddUnit].Op
	if c.version == V42 {
		c.forbid(written != 0 || read&0b111 != 0, 37, "the last three instructions cannot write the register file or read rf0 to rf2")
		c.forbid(op == VPMWait || slot == 2 && op == TMUWait, 37, "this wait comes too near the end of the program")
		return
	}
	c.forbid(slot == 0 && (in.ALU[AddUnit].Target().IsFile() || in.ALU[MulUnit].Target().IsFile()), 38, "the units cannot write the register file beside the final thrsw")
	c.forbid((read|written)&0b1100 != 0, 38, "the last three instructions cannot touch rf2 or rf3")
}

// advanceSwitch counts the slots of a thrsw, and makes the switch after the second.
func (c *checker) advanceSwitch(p *path) {
	if p.switchSlot < SwitchSlots {
		if p.switchSlot > 0 || c.in.Has(Thrsw) {
			p.switchSlot++
		}
		return
	}
	c.forbid(p.productOpen, 23, "a thread switch comes between multop and its umul24")
	c.forbid(p.tmu.open(), 27, "a thread switch comes in the middle of a TMU access")
	if p.final && !p.pairOpen {
		c.programEnd(p)
		return
	}
	if !p.pairOpen && p.idle {
		if p.next == len(c.program) {
			c.forbid(true, 26, "the program ends before its last thread switch, which is two thrsw in a row")
		} else {
			c.forbid(true, 25, "the thread switch has no TMU access or barrier to wait for")
		}
	}
	if c.version == V42 {
		p.lost = 1<<6 - 1
		clear(p.constants[R0:])
	} else if p.loadDelayed && c.in.Has(WithDest) && c.in.SignalDest.IsFile() {
		p.lost = 1
	}
	p.locked = p.locked || p.pairOpen || c.header == nil || c.header.EarlyLock
	p.final = p.final || p.pairOpen
	p.switchSlot, p.pairOpen, p.idle, p.productOpen, p.tmu.popped = 0, false, true, false, false
}

func (c *checker) programEnd(p *path) {
	p.ended = true
	c.forbid(p.tmu.queued > 0, 30, "the program ends with TMU results unread")
	c.forbid(p.tileWords > 0, 33, "the program ends in the middle of a tile write")
	c.forbid(c.version == V42 && p.vpmDirty, 34, "vpmwt must follow the last VPM store")
	if c.header == nil || c.header.Stage != ir.Fragment {
		return
	}
	c.forbid(!p.locked, 26, "a fragment shader needs the last thread switch, which takes the tile lock")
	c.forbid(p.tileUnwritten, 33, "a fragment shader must write the tile buffer")
	c.forbid(c.knowsStream() && p.varyings != len(c.header.Inputs), 33, "a fragment shader must read each of its varyings once")
}

// values follows what the registers hold: what a switch destroyed, and small constants.
func (c *checker) values(p *path, word Uniform) {
	in, load := c.in, c.version.LoadRegister()
	lostBit := func(r Reg) uint8 {
		if c.version == V42 {
			return 1 << (r - R0)
		}
		return 1 << r & 1
	}
	var results [2]uint8
	for u := range in.ALU {
		alu := &in.ALU[u]
		for _, src := range alu.Sources() {
			if p.lost&lostBit(src.Reg) != 0 {
				c.forbid(c.version == V42, 22, "the accumulator was lost at a thread switch")
				c.forbid(c.version == V71, 24, "rf0 was lost at a thread switch, as its load was held up by another signal's write")
			}
		}
		if alu.Cond == Always && (alu.Op == Mov && alu.Src[0].Unpack == Whole || alu.Op == Or && alu.Src[0].Reg == alu.Src[1].Reg) {
			results[u] = p.constant(alu.Src[0].Reg)
		}
	}
	switch in.ALU[MulUnit].Op {
	case MultOp:
		c.forbid(p.productOpen, 23, "the multop before has not reached its umul24")
		p.productOpen = true
	case UMul24:
		p.productOpen = false
	}

	var loaded uint8
	if word.Kind == Constant && word.Value < 255 {
		loaded = uint8(word.Value) + 1
	}
	values := [4]uint8{results[0], results[1], loaded * uint8(count(in.Has(Ldunifrf))), loaded * uint8(count(in.Has(Ldunif)))}
	otherSignal := in.Has(WithDest) && in.SignalDest.IsFile()
	for k, r := range c.version.written(in) {
		c.forbid(r == Unifa && values[k] != 0 && (values[k]-1)%4 != 0, 12, "the unifa address is not a multiple of 4")
		if r <= R5 {
			p.constants[r] = values[k]
			p.lost &^= lostBit(r)
		}
		if r == load {
			p.loadDelayed = k == 3 && otherSignal
		}
		if r.IsSFU() {
			p.constants[R4] = 0
			p.lost &^= lostBit(R4)
		}
	}
	if p.afterLdvary {
		p.constants[load], p.loadDelayed = 0, otherSignal
		p.lost &^= lostBit(load)
	}
	p.afterLdvary = in.Has(Ldvary)
}

// constant returns a register's small known value plus one, or 0.
func (h *hazards) constant(r Reg) uint8 {
	switch {
	case r <= R5:
		return h.constants[r]
	case r.IsImmediate() && r.Bits() < 16:
		return uint8(r.Bits()) + 1
	}
	return 0
}
