package isa

import "slices"

const longestDelay = 6

// hazards is what may be in flight at a point of the program, over all paths to it.
type hazards struct {
	reached bool
	// recent holds the ALU results that a reader may still miss; step is the
	// number of slots that have passed since.
	recent []access
	// Results that need (ss) or (sy), and registers that are still to be read,
	// which (ss) alone or either flag releases.
	needSS, needSY, readSS, readEither unitSet
	// owed is the flags that a barrier asks for; consts those that stores to the const file do.
	owed, consts Flags
	// helpersGone is set after (eq), and partial holds what was written since.
	helpersGone bool
	partial     unitSet
}

// merge adds another path's hazards, and reports whether any was new.
func (h *hazards) merge(o *hazards) bool {
	changed := !h.reached || o.owed&^h.owed != 0 || o.consts&^h.consts != 0 || o.helpersGone && !h.helpersGone
	h.reached, h.owed, h.consts, h.helpersGone = true, h.owed|o.owed, h.consts|o.consts, h.helpersGone || o.helpersGone
	for _, pair := range [...][2]*unitSet{
		{&h.needSS, &o.needSS}, {&h.needSY, &o.needSY}, {&h.readSS, &o.readSS}, {&h.readEither, &o.readEither}, {&h.partial, &o.partial},
	} {
		changed = pair[0].merge(pair[1]) || changed
	}
	for _, w := range o.recent {
		if !slices.Contains(h.recent, w) {
			h.recent, changed = append(h.recent, w), true
		}
	}
	return changed
}

// tracer follows the paths of a program.
type tracer struct {
	*checker
	entry         map[int]*hazards // by the first instruction of a block
	stale         []bool
	now           hazards
	reads, writes []access
	reporting     bool
}

// timing checks rules 1 to 17 along every path: it settles the hazards at each
// block's start, then walks each block once more to report.
func (c *checker) timing() {
	t := tracer{checker: c, entry: map[int]*hazards{}, stale: make([]bool, len(c.code))}
	if c.header != nil {
		for _, p := range c.header.Prefetches {
			t.now.needSY.addRegs(p.Regs)
		}
	}
	t.flowTo(0)
	for again := true; again; again = slices.Contains(t.stale, true) {
		for i := range c.code {
			if t.stale[i] {
				t.stale[i] = false
				t.block(i)
			}
		}
	}
	t.reporting = true
	for i := range c.code {
		if (i == 0 || c.starts[i]) && t.entry[i] != nil {
			t.block(i)
		}
	}
}

func (t *tracer) flowTo(i int) {
	if t.entry[i] == nil {
		t.entry[i] = &hazards{}
	}
	if t.entry[i].merge(&t.now) {
		t.stale[i] = true
	}
}

func (t *tracer) block(i int) {
	recent := t.now.recent[:0]
	t.now = *t.entry[i]
	t.now.recent = append(recent, t.now.recent...)
	for ; ; i++ {
		in := &t.code[i]
		t.at = i
		t.step(in)
		switch {
		case in.Op == End:
			return
		case in.Op.Is(Jumps):
			if t.flowTo(i + int(in.Offset)); in.Op == Jump {
				return
			}
		case in.Op == PredTrue || in.Op == PredFalse:
			if t.arm(i) {
				return
			}
		}
		if t.starts[i+1] {
			t.flowTo(i + 1)
			return
		}
	}
}

// arm follows rule 17: the first marker of a region leads to both arms, and the
// second, for which arm returns true, only to the region's end.
func (t *tracer) arm(i int) (second bool) {
	previous, next := i-1, i+1
	for previous >= 0 && !isPredication(t.code[previous].Op) {
		previous--
	}
	for next < len(t.code) && !isPredication(t.code[next].Op) {
		next++
	}
	if next < len(t.code) {
		t.flowTo(next + 1)
	}
	return previous >= 0 && t.code[previous].Op != PredEnd
}

func (t *tracer) step(in *Instr) {
	h := &t.now
	if in.Has(SS) {
		h.needSS, h.readSS, h.readEither = unitSet{}, unitSet{}, unitSet{}
	}
	if in.Has(SY) {
		h.needSY, h.readEither = unitSet{}, unitSet{}
	}
	h.owed &^= in.Flags
	h.consts &^= in.Flags
	t.reads, t.writes = t.appendReads(t.reads[:0], in), t.appendWrites(t.writes[:0], in)
	if t.reporting {
		t.delays(in)
		t.waits(in)
	}
	t.retire(in)
}

func (t *tracer) delays(in *Instr) {
	for _, r := range t.reads {
		for _, w := range t.now.recent {
			if !r.overlaps(w) {
				continue
			}
			if need, rule := delayRule(in, r, w); int(w.step+r.step) < need {
				t.fail(rule, "%s is read %d slots after it was written, but needs %d", r, w.step+r.step, need)
			}
		}
		for _, w := range t.writes {
			if in.Repeat > 0 && w.step < r.step && r.overlaps(w) && in.Op != Bary || in.Op == Bary && r.overlaps(w) && w.step < int8(in.Repeat) {
				t.fail(6, "a later repeat reads %s, which an earlier one wrote", r)
			}
		}
	}
}

// delayRule returns the slots that must lie between an ALU write and a read, and the rule that says so.
func delayRule(reader *Instr, r, w access) (slots, rule int) {
	switch {
	case r.isControl():
		return longestDelay, 8
	case !reader.Op.IsALU():
		slots, rule = longestDelay, 3
	case r.half != (w.half && !w.ofFull):
		slots, rule = longestDelay, 4
	default:
		slots, rule = 3, 2
	}
	switch {
	case r.indexed || w.indexed:
		rule = 29
	case reader.Op == Bary && reader.Repeat > 0:
		rule = 7
	case r.step > 0:
		rule = 6
	}
	if r.source == 2 && reader.Op.Is(LateAddend) {
		return slots - 2, 5
	}
	return slots, rule
}

func (t *tracer) waits(in *Instr) {
	h := &t.now
	t.expect(in.Op == Nop || h.owed == 0, 16, "(ss) and (sy) must both follow a barrier")
	t.expect(in.Op != PreambleEnd || in.Flags&(SS|SY) == SS|SY, 16, "shpe needs (ss) and (sy)")
	if h.consts != 0 && t.readsStoredConst(in) {
		t.fail(16, "a const is read before its store has been waited for")
	}
	if in.Op == End && t.header != nil {
		for _, port := range t.header.Outputs {
			for _, o := range port.Components {
				if a := accessOf(o, 0, 0); h.needSS.touches(a) || h.needSY.touches(a) {
					t.fail(15, "the output in %s has not arrived; end needs (ss) or (sy)", a)
				}
			}
		}
	}
	if in.Op > SamGrad0 && in.Op <= SamGrad3 {
		return
	}
	for _, r := range t.reads {
		t.arrived(r, "read")
		if in.Op.Is(Quad) && r.source == 0 && (!in.Op.Is(Samples) || int(r.part) < in.Coords()) && h.partial.touches(r) {
			t.fail(38, "%s feeds a derivative, but was computed after (eq)", r)
		}
	}
	for _, w := range t.writes {
		t.arrived(w, "overwritten")
		if h.readEither.touches(w) {
			t.fail(12, "%s is overwritten while an earlier instruction may still read it; it needs (ss) or (sy)", w)
		} else if h.readSS.touches(w) && in.Has(SY) {
			t.fail(13, "(sy) does not wait for the instruction that still reads %s; it needs (ss)", w)
		} else if h.readSS.touches(w) {
			t.fail(12, "%s is overwritten while an earlier instruction may still read it; it needs (ss)", w)
		}
	}
}

func (t *tracer) arrived(a access, verb string) {
	if t.now.needSS.touches(a) {
		t.fail(10, "%s is %s before its result has arrived; it needs (ss)", a, verb)
	}
	if t.now.needSY.touches(a) {
		t.fail(11, "%s is %s before its result has arrived; it needs (sy)", a, verb)
	}
}

// readsStoredConst reports whether the instruction may read a const word that
// the preamble has stored since its last wait.
func (t *tracer) readsStoredConst(in *Instr) bool {
	for _, o := range in.Src {
		if o.Kind != Const && o.Kind != RelConst {
			continue
		}
		flags := in.Flags
		for i := t.at - 1; i >= 0 && flags&(SS|SY) != SS|SY; i-- {
			switch store := &t.code[i]; {
			case store.Op == CopyUniform && flags&SY == 0:
				return true
			case store.Op == StoreConst && flags&SS == 0 && !store.Has(AddA1) && o.Kind == Const:
				if o.Value >= store.Offset && o.Value < store.Offset+int32(store.Count) {
					return true
				}
			}
			flags |= t.code[i].Flags
		}
	}
	return false
}

// retire records the instruction's own effects and lets its slots pass.
func (t *tracer) retire(in *Instr) {
	h, slots, wait := &t.now, int8(min(in.Delay(), 2*longestDelay)), in.Wait()
	kept := h.recent[:0]
	for _, w := range h.recent {
		replaced := false
		for _, n := range t.writes {
			switch {
			case n.indexed || !n.overlaps(w):
			case n.half && !w.half:
				w.unit, w.half, w.ofFull = n.unit^1, true, true
			default:
				replaced = true
			}
		}
		if w.step += slots; w.step < longestDelay && !replaced {
			kept = append(kept, w)
		}
	}
	h.recent = kept
	h.helpersGone = h.helpersGone || in.Has(EndQuad)
	for _, w := range t.writes {
		if h.helpersGone {
			h.partial.add(w)
		}
		switch wait {
		case SS:
			h.needSS.add(w)
		case SY:
			h.needSY.add(w)
		default:
			w.step = slots - w.step - 1
			h.recent = append(h.recent, w)
		}
	}
	if in.Op >= Rcp || in.Dst.IsShared() {
		late := &h.readSS
		if wait == SY || in.Op.Is(Atomic) {
			late = &h.readEither
		}
		for _, r := range t.reads {
			if !r.isControl() {
				late.add(r)
			}
		}
	}
	switch in.Op {
	case Barrier, Fence:
		h.owed = SS | SY
	case BufferInfo:
		h.owed = SS
	case StoreConst:
		h.consts |= SS
	case CopyUniform:
		h.consts |= SY
	}
}
