package isa

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// flow is what a walk over all paths finds out about one instruction.
type flow struct {
	reached bool
	// open is the index of the innermost joinat or breakaddr that is open on arrival, or none.
	open int32
	// entries is the stack space in use once a joinat or breakaddr has run, and
	// outer the entry that was open before it.
	entries, outer int32
	next           [2]int32 // where a lane can go from here, or none
	merges         bool     // some jump leads here
}

const none = -1

func (c *checker) checkFlow() {
	if len(c.program) == 0 {
		c.found = append(c.found, Violation{24, 0, "the program is empty"})
		return
	}
	paths := c.checkNesting()
	c.checkValues(paths)
	c.checkQuadRegions(paths)
}

// targetOf returns the index of the instruction that instruction i names, or none.
func (c *checker) targetOf(i int32) int32 {
	address, _ := c.program[i].Target()
	if index, ok := Find(c.program, address); ok {
		return int32(index)
	}
	return none
}

// checkNesting follows every path with the stack that it would have.
func (c *checker) checkNesting() []flow {
	paths := make([]flow, len(c.program))
	paths[0] = flow{reached: true, open: none}
	for work := []int32{0}; len(work) > 0; {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		d, here := &c.program[i], &paths[i]
		here.next = [2]int32{none, none}
		lead := func(edge int, to, open int32) {
			c.require(int(to) < len(paths), 24, d, "the program runs off its end")
			if to == none || int(to) == len(paths) {
				return
			}
			there := &paths[to]
			here.next[edge], there.merges = to, there.merges || edge == 1
			if !there.reached {
				there.reached, there.open, work = true, open, append(work, to)
			}
			c.require(there.open == open || c.program[to].Exit, 25, &c.program[to], "paths arrive with different joinat and breakaddr entries open")
		}
		open := c.stackAfter(paths, i)
		switch d.Op {
		case Branch:
			lead(1, c.targetOf(i), open)
		case Break:
			loop := open
			for steps := 0; loop != none && c.program[loop].Op != BreakAddr && steps < MaxStackEntries; steps++ {
				loop = paths[loop].outer
			}
			if c.require(loop != none, 25, d, "no breakaddr is open"); loop != none {
				lead(1, c.targetOf(loop), paths[loop].outer)
			}
		case Call, Return:
			c.require(false, 25, d, "subroutines are not documented well enough to use")
		}
		if jumps := d.Op == Branch || d.Op == Break || d.Op == Return; !d.Exit && (!jumps || d.Pred != Always) {
			lead(0, i+1, open)
		}
	}
	return paths
}

// stackAfter returns the innermost open entry once instruction i has run.
func (c *checker) stackAfter(paths []flow, i int32) int32 {
	d, open := &c.program[i], paths[i].open
	if d.Join {
		matched := open != none && c.program[open].Op == JoinAt && c.targetOf(open) == i
		if c.require(matched, 25, d, "this is not the target of the innermost open joinat"); matched {
			open = paths[open].outer
		}
	}
	if d.Op != JoinAt && d.Op != BreakAddr {
		return open
	}
	cost, before := int32(1), int32(0)
	if open != none {
		before = paths[open].entries
	}
	if d.Op == JoinAt {
		cost = 2
		if to := c.targetOf(i); to != none {
			c.require(c.program[to].Join || c.program[to].Exit, 25, d, "its target has neither join nor exit")
		}
	}
	paths[i].outer, paths[i].entries = open, before+cost
	c.require(before > MaxStackEntries || before+cost <= MaxStackEntries, 26, d, "the stack needs more than 64 entries")
	return i
}

// values is what holds on every path to a point.
type values struct{ written, angles, exponents, carries Places }

func (v values) meet(w values) values {
	return values{v.written.within(w.written), v.angles.within(w.angles), v.exponents.within(w.exponents), v.carries.within(w.carries)}
}

// after returns the values once an instruction has run. One with a predicate
// counts as a write but takes nothing away, since it is half of an if or an else.
func (v values) after(in *Instr) values {
	reads, writes := in.Touches()
	v.written = v.written.With(writes)
	if v.carries = v.carries.without(writes); in.Op.makesCarry() {
		v.carries[2] |= writes[2]
	}
	reads[2], writes[2] = reads[2]&memoryPlace, writes[2]&memoryPlace
	copies := in.Op == Mov || in.Op == LoadLocal || in.Op == StoreLocal
	carry := func(set Places, maker Op) Places {
		switch {
		case in.Op == maker, copies && reads.Meets(set):
			return set.With(writes)
		case in.Pred == Always && in.Op != StoreLocal:
			return set.without(writes)
		}
		return set
	}
	v.angles, v.exponents = carry(v.angles, PreSin), carry(v.exponents, PreEx2)
	return v
}

func (op Op) makesCarry() bool {
	return op == IAdd || op == IMad16 || op == IMad24 || op == Sad || op == Shl || op == Shr || op == MovToFlags
}

// startValues counts a register as written if any instruction writes it: a shader
// may read a variable that it sets on some paths only, and the value is then undefined.
func (c *checker) startValues() (v values) {
	for i := range c.program {
		_, writes := c.program[i].Touches()
		v.written = v.written.With(writes)
	}
	v.written[2] = memoryPlace
	v.written.addRegister(MaxHalves - 1)
	v.written.addRegister(MaxRegisters - 1)
	if c.stage == ir.Compute {
		v.written.addRegister(0)
	}
	return v
}

// checkValues keeps values only where paths merge, and runs forward from there.
func (c *checker) checkValues(paths []flow) {
	at := map[int32]values{0: c.startValues()}
	changed := make([]bool, len(paths))
	changed[0] = true
	sweep := func(visit func(d *Decoded, v values)) (again bool) {
		var v values
		running := false
		for i := range int32(len(paths)) {
			if paths[i].merges || i == 0 {
				v = at[i]
				running, changed[i] = changed[i] || visit != nil && paths[i].reached, false
			}
			if !running {
				continue
			}
			if visit != nil {
				visit(&c.program[i], v)
			}
			v, running = v.after(&c.program[i].Instr), paths[i].next[0] != none
			for _, to := range paths[i].next {
				if to == none || !paths[to].merges {
					continue
				}
				old, known := at[to]
				if !known {
					old = v
				}
				if met := old.meet(v); !known || met != old {
					at[to], changed[to], again = met, true, again || to <= i
				}
			}
		}
		return again
	}
	for again := true; again; {
		again = sweep(nil)
	}
	sweep(c.checkReads)
}

func (c *checker) checkReads(d *Decoded, v values) {
	reads, _ := d.Touches()
	unwritten := reads.without(v.written)
	c.require(unwritten[2] == 0, 28, d, "its flag or address register is not written on every path here")
	moves := d.Op == Mov || d.Op == StoreLocal || d.Op == StoreOutput
	c.require(moves || unwritten[0]|unwritten[1] == 0, 28, d, "it computes with a register that nothing writes")
	if d.Pred == Carry || d.Pred == NoCarry || d.Options.Get(Kind) == KindAddCarry {
		c.require(v.carries[2]>>(flagPlaces+d.PredReg)&1 != 0, 28, d, "it reads a carry that no add or shift wrote")
	}
	reads[2] = 0
	c.require(d.Op != Sin && d.Op != Cos || reads.Meets(v.angles), 29, d, "its source is not the result of presin")
	c.require(d.Op != Ex2 || reads.Meets(v.exponents), 29, d, "its source is not the result of preex2")
}

func (c *checker) checkQuadRegions(paths []flow) {
	var live []Places
	for i := 0; i < len(c.program); i++ {
		d := &c.program[i]
		c.require(d.Op != QuadPop, 27, d, "no quadon is open")
		if d.Op != QuadOn || !paths[i].reached {
			continue
		}
		start := i
		var written Places
		for i++; i < len(c.program) && !c.program[i].Op.Is(Flow) && !c.program[i].Exit && !c.program[i].Join; i++ {
			_, writes := c.program[i].Touches()
			written = written.With(writes)
		}
		c.require(i < len(c.program) && c.program[i].Op == QuadPop, 27, d, "the next control instruction must be its quadpop")
		if live == nil {
			live = c.liveness(paths)
		}
		written[2] &^= memoryPlace
		c.require(!written.Meets(c.waitingLanesNeed(paths, live, int32(start))), 27, d, "it overwrites a register that waiting lanes still need")
	}
}

// waitingLanesNeed returns what is live where the stack's entries would resume.
func (c *checker) waitingLanesNeed(paths []flow, live []Places, i int32) (needed Places) {
	for open, steps := paths[i].open, 0; open != none && steps < MaxStackEntries; open, steps = paths[open].outer, steps+1 {
		if to := c.targetOf(open); to != none {
			needed = needed.With(live[to])
		}
		// Those who take an if's branch go first, while the others wait after it.
		branch := open + 1
		for int(branch) < len(c.program) && !c.program[branch].Op.Is(Flow) {
			branch++
		}
		if branch < i && c.program[open].Op == JoinAt && c.program[branch].Op == Branch && c.targetOf(branch) <= i {
			needed = needed.With(live[branch+1])
		}
	}
	return needed
}

// liveness returns what is read later, from each instruction on, before any write.
func (c *checker) liveness(paths []flow) []Places {
	live := make([]Places, len(paths))
	var outputs Places
	if c.header != nil && c.stage == ir.Fragment {
		for r, w := range c.header.Outputs {
			if w.Slot != Unused {
				outputs.addRegister(uint32(r))
			}
		}
	}
	for again := true; again; {
		again = false
		for i := len(paths) - 1; i >= 0; i-- {
			if !paths[i].reached {
				continue
			}
			var out Places
			if c.program[i].Exit {
				out = outputs
			}
			for _, to := range paths[i].next {
				if to != none {
					out = out.With(live[to])
				}
			}
			reads, writes := c.program[i].Touches()
			in := out.without(writes).With(reads)
			again, live[i] = again || in != live[i], in
		}
	}
	return live
}
