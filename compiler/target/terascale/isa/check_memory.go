package isa

// scratchPending is the bit of scratch memory in a set of pending writes. RAT n has bit n.
const scratchPending = 1 << 16

// writesAreAwaited is rule 33. It follows every path, round loops too.
func (c *checker) writesAreAwaited() {
	if c.Chip == R600 {
		return
	}
	var work []int
	for i := range c.CF {
		if c.CF[i].Op.Form() == FormMemory {
			work = append(work, i)
		}
	}
	if work == nil {
		return
	}
	pending := make([]uint32, len(c.CF)+1)
	for len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		cf, after := &c.CF[i], pending[i]
		next := []int{i + 1, i + 1}
		switch cf.Op {
		case CFScratch:
			after |= scratchPending
		case CFRAT:
			after |= bit(cf.Type&MemoryAck != 0, uint(cf.RAT&15))
		case CFWaitAck:
			after = 0
		case CFJump, CFElse, CFLoopStart, CFLoopEnd, CFLoopBreak, CFLoopContinue:
			next[1] = cf.Target
		default:
		}
		for _, n := range next {
			if n < len(c.CF) && after&^pending[n] != 0 {
				pending[n] |= after
				work = append(work, n)
			}
		}
	}
	for i := range c.CF {
		c.enter(i)
		for f := range c.cf.Fetches {
			c.fetch, c.fetchWord = &c.cf.Fetches[f], c.cf.Address+4*f
			if pending[i]&c.memoryRead(c.fetch) != 0 {
				c.fail(33, "a write to this memory may still be under way; put a WAIT_ACK before the clause")
			}
		}
	}
}

func (c *checker) memoryRead(f *Fetch) (memory uint32) {
	if f.Op == FetchScratch {
		return scratchPending
	}
	if c.header != nil && f.Op == FetchVertex {
		for _, b := range c.header.Buffers {
			memory |= bit(b.Writable && (b.Resource == int(f.Resource) || b.Return == int(f.Resource)), uint(b.RAT&15))
		}
	}
	return memory
}

// registerSet has a bit for each GPR.
type registerSet [2]uint64

func (s *registerSet) add(gpr uint8, relative bool) {
	s[gpr>>6&1] |= 1 << (gpr & 63)
	if relative {
		*s = registerSet{^uint64(0), ^uint64(0)}
	}
}

func (s registerSet) meets(t registerSet) bool { return s[0]&t[0]|s[1]&t[1] != 0 }

// addRegisters adds those that the instruction and its clause read and write.
func (cf *CF) addRegisters(chip Chip, read, written *registerSet) {
	for g := range cf.Groups {
		for _, in := range cf.Groups[g].Instrs {
			for _, src := range in.Operands() {
				if src.Sel < SelTemp {
					read.add(uint8(src.Sel), src.Rel)
				}
			}
			if in.Writes() && in.Dst < DiscardGPR {
				written.add(in.Dst, in.DstRel)
			}
		}
	}
	for _, f := range cf.Fetches {
		read.add(f.Src, f.SrcRel)
		written.add(f.Dst, f.DstRel)
	}
	switch form := cf.Op.Form(); {
	case cf.Op == CFCallFetchShader:
		written.add(0, true)
	case form == FormExport, form == FormMemory:
		data := read
		if cf.ReadsScratch(chip) {
			data = written
		}
		for k := range cf.Burst + 1 {
			data.add(cf.GPR+k, cf.Rel)
		}
		if form == FormMemory && cf.Type&MemoryIndexed != 0 {
			read.add(cf.IndexGPR, false)
		}
	}
}

// barriersAreSet is rule 39: an instruction without the bit may overlap all those
// since the last one that has it.
func (c *checker) barriersAreSet() {
	var earlierRead, earlierWritten registerSet
	for i := 1; i < len(c.CF); i++ {
		if c.enter(i); !c.cf.NoBarrier {
			earlierRead, earlierWritten = registerSet{}, registerSet{}
			continue
		}
		var read, written registerSet
		c.CF[i-1].addRegisters(c.Chip, &earlierRead, &earlierWritten)
		c.cf.addRegisters(c.Chip, &read, &written)
		if read.meets(earlierWritten) || written.meets(earlierWritten) || written.meets(earlierRead) {
			c.fail(39, "it shares a register with an instruction that may still be running; set its barrier bit")
		}
	}
}
