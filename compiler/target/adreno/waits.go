package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// span is the units from..to-1.
type span struct{ from, to int16 }

func (s span) overlaps(t span) bool { return s.from < t.to && t.from < s.to }

// wholeSpan returns the units of a register, or of the whole array that it is in.
func wholeSpan(o operand) span {
	if o.Kind != machine.Physical {
		return span{}
	}
	return span{int16(o.Index), int16(o.Index) + max(o.Len, 1)*int16(unitsOf(o.Class))}
}

// spanOf returns the units that an operand may touch.
func spanOf(o operand) span {
	if o.Len > 0 && o.Mods&machine.Indexed == 0 {
		o.Index, o.Len = o.Index+int32(int(o.Offset)*unitsOf(o.Class)), 0
	}
	return wholeSpan(o)
}

type unitSet [8]uint64

func (u *unitSet) add(s span) {
	for unit := s.from; unit < s.to; unit++ {
		u[unit>>6] |= 1 << (unit & 63)
	}
}

func (u *unitSet) touches(s span) bool {
	for unit := s.from; unit < s.to; unit++ {
		if u[unit>>6]>>(unit&63)&1 != 0 {
			return true
		}
	}
	return false
}

// inFlight is what the code so far has started, on any path.
type inFlight struct {
	// results holds, for each kind of wait, the registers that it will fill; sources
	// those still to be read. (ss) covers the sources of both kinds.
	results, sources [2]unitSet
	recent           []aluWrite
	afterBarrier     bool
}

// aluWrite is a result that needs a delay, and the slots that have passed since.
type aluWrite struct {
	span
	class machine.Class
	age   int8
}

func (s *inFlight) absorb(o *inFlight) (changed bool) {
	results, sources, count := s.results, s.sources, len(s.recent)
	for kind := range 2 {
		for i := range s.results[kind] {
			s.results[kind][i] |= o.results[kind][i]
			s.sources[kind][i] |= o.sources[kind][i]
		}
	}
	for _, w := range o.recent {
		if !slices.Contains(s.recent, w) {
			s.recent = append(s.recent, w)
		}
	}
	changed = results != s.results || sources != s.sources || count != len(s.recent) || o.afterBarrier && !s.afterBarrier
	s.afterBarrier = s.afterBarrier || o.afterBarrier
	return changed
}

// padding is what an instruction needs before it.
type padding struct {
	nops  uint8
	waits isa.Flags
	// addend is the source of an add that must be read late, plus 1.
	addend uint8
}

// findPadding returns, by instruction ID, the nops and waits that make every path safe.
func findPadding(f *machine.Func, lateAddends bool) []padding {
	pads := make([]padding, f.MaxID()+1)
	entries, stale := make([]inFlight, len(f.Blocks)), make([]bool, len(f.Blocks))
	for b := range stale {
		stale[b] = f.Blocks[b].Reachable
	}
	var buffer [2 * longDelay]aluWrite
	for b := 0; b < len(f.Blocks); b++ {
		if !stale[b] {
			continue
		}
		now := entries[b]
		now.recent, stale[b] = append(buffer[:0], now.recent...), false
		for _, in := range f.Blocks[b].Instrs {
			pads[in.ID] = now.pass(in, lateAddends)
		}
		if b == 1 && hasPreamble(f) {
			now = inFlight{} // shpe waits for everything
		}
		for _, next := range f.Blocks[b].Succs {
			if entries[next].absorb(&now) {
				stale[next], b = true, min(b, int(next)-1)
			}
		}
	}
	return pads
}

// pass returns what an instruction needs, and moves on past it.
func (s *inFlight) pass(in *machine.Instr, lateAddends bool) padding {
	op := chipOp(in.Op)
	if in.Op == machine.OpEntry {
		for k, dst := range in.Dsts {
			if in.Srcs[k/4].Class == prefetchSpace {
				s.results[sy].add(spanOf(dst))
			}
		}
	}
	if op == isa.Nop || in.Op.IsControl() && in.Op != machine.OpEnd && len(in.Srcs) == 0 && !s.afterBarrier {
		return padding{}
	}
	pad := s.need(in, lateAddends && canAddLate(in))
	if pad.waits&isa.SS != 0 {
		s.results[ss], s.sources = unitSet{}, [2]unitSet{}
	}
	if pad.waits&isa.SY != 0 {
		s.results[sy], s.sources[sy] = unitSet{}, unitSet{}
	}
	s.afterBarrier = op.Category() == isa.CatBarrier
	if op.IsALU() {
		s.age(int8(pad.nops) + 1)
		for _, dst := range in.Dsts {
			s.recent = append(s.recent, aluWrite{span: spanOf(dst), class: dst.Class})
		}
		return pad
	}
	s.age(int8(pad.nops) + int8(arith.Bool(op == isa.Kill)))
	if op >= isa.Rcp {
		kind := waitFor(in) % noWait // a store's sources are released by (ss)
		for _, dst := range in.Dsts {
			s.results[kind].add(spanOf(dst))
		}
		for _, src := range in.Srcs {
			s.sources[kind].add(spanOf(src))
		}
	}
	return pad
}

func (s *inFlight) age(slots int8) {
	kept := s.recent[:0]
	for _, w := range s.recent {
		if w.age += slots; w.age < longDelay {
			kept = append(kept, w)
		}
	}
	s.recent = kept
}

func (s *inFlight) need(in *machine.Instr, addsLate bool) (pad padding) {
	if s.afterBarrier {
		pad.waits = isa.SS | isa.SY
	}
	arrive := func(units span) {
		if s.results[ss].touches(units) {
			pad.waits |= isa.SS
		}
		if s.results[sy].touches(units) {
			pad.waits |= isa.SY
		}
	}
	var nops [2]int // for the first source, and for the others
	for k, src := range in.Srcs {
		units := spanOf(src)
		arrive(units)
		for _, w := range s.recent {
			if w.overlaps(units) {
				nops[min(k, 1)] = max(nops[min(k, 1)], delayBefore(in, k, w.class)-int(w.age))
			}
		}
	}
	if addsLate && nops[0] != nops[1] {
		k := arith.Bool(nops[1] > nops[0])
		nops[k], pad.addend = nops[k]-addendGrace, uint8(k+1)
	}
	pad.nops = uint8(max(nops[0], nops[1], 0))
	for _, dst := range in.Dsts {
		arrive(spanOf(dst))
	}
	for _, dst := range in.Dsts {
		if units := spanOf(dst); s.sources[ss].touches(units) || pad.waits&isa.SY == 0 && s.sources[sy].touches(units) {
			pad.waits |= isa.SS
		}
	}
	return pad
}
