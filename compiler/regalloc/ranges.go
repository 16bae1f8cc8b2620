package regalloc

import (
	"slices"
	"sort"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// Each instruction, or bundle, has four positions. The first is for copies that
// a constraint may yet put before it, so that adding them moves no range.
const (
	atCopy = iota
	atUse
	atClobber
	atDef
	positionsPerInstr
)

// span is the positions from..to-1.
type span struct{ from, to int32 }

// spans is a live range: sorted, disjoint spans.
type spans []span

// after returns the index of the first span that ends after the position.
func (s spans) after(position int32) int {
	return sort.Search(len(s), func(i int) bool { return s[i].to > position })
}

func (s spans) overlapsSpan(t span) bool {
	i := s.after(t.from)
	return i < len(s) && s[i].from < t.to
}

func (s spans) overlaps(t spans) bool {
	if len(s) < len(t) {
		s, t = t, s
	}
	return slices.ContainsFunc(t, s.overlapsSpan)
}

// union may reuse the memory of s.
func (s spans) union(t spans) spans {
	for _, add := range t {
		first := s.after(add.from - 1)
		last := first
		for ; last < len(s) && s[last].from <= add.to; last++ {
			add = span{min(add.from, s[last].from), max(add.to, s[last].to)}
		}
		s = slices.Replace(s, first, last, add)
	}
	return s
}

func (s spans) end() int32 { return s[len(s)-1].to }

func (s spans) length() (n int32) {
	for _, part := range s {
		n += part.to - part.from
	}
	return n
}

// ranges holds the live range of every location.
type ranges struct {
	units, regs []spans
	// position is where each instruction starts, by ID.
	position []int32
	end      int32
}

// defPosition returns where the instruction's results begin to occupy their registers.
func (r *ranges) defPosition(f *machine.Func, in *machine.Instr) int32 {
	if f.Desc.Is(in.Op, machine.EarlyClobber) {
		return r.position[in.ID] + atUse
	}
	return r.position[in.ID] + atDef
}

// rangeBuilder collects spans from the last position to the first.
type rangeBuilder struct {
	links []spanLink
	state []struct{ head, openUntil int32 }
	open  []int32
}

var rangeBuilders = sync.Pool{New: func() any { return new(rangeBuilder) }}

type spanLink struct {
	span
	next int32
}

func (b *rangeBuilder) add(location, from, to int32) {
	head := &b.state[location].head
	if *head != 0 && b.links[*head-1].from <= to {
		first := &b.links[*head-1]
		first.from, first.to = min(first.from, from), max(first.to, to)
		return
	}
	b.links = append(b.links, spanLink{span{from, to}, *head})
	*head = int32(len(b.links))
}

func (b *rangeBuilder) need(location, until int32) {
	if b.state[location].openUntil == 0 {
		b.state[location].openUntil = until
		b.open = append(b.open, location)
	}
}

func (b *rangeBuilder) start(location, from int32) {
	if until := &b.state[location].openUntil; *until != 0 {
		b.add(location, from, *until)
		*until = 0
	}
}

func liveRanges(f *machine.Func, live *machine.Liveness) *ranges {
	r := &ranges{position: make([]int32, f.MaxID()+1)}
	for in := range f.All {
		if in.Flags&machine.Bundled == 0 {
			r.end += positionsPerInstr
		}
		r.position[in.ID] = r.end - positionsPerInstr
	}
	b, _ := rangeBuilders.Get().(*rangeBuilder)
	defer rangeBuilders.Put(b)
	*b = rangeBuilder{links: b.links[:0], state: reuse.Zeroed(b.state, f.Locations()), open: b.open[:0]}
	for i := len(f.Blocks) - 1; i >= 0; i-- {
		instrs := f.Blocks[i].Instrs
		from, to := r.position[instrs[0].ID], r.position[f.Blocks[i].Control().ID]+positionsPerInstr
		for _, location := range live.Parked[i] {
			b.add(location, from, to)
		}
		for _, location := range live.Out[i] {
			b.need(location, to)
		}
		for end := len(instrs); end > 0; {
			first := end - 1
			for instrs[first].Flags&machine.Bundled != 0 {
				first--
			}
			b.addBundle(f, r, instrs[first:end])
			end = first
		}
		for _, location := range b.open {
			b.start(location, from)
		}
		b.open = b.open[:0]
	}
	b.flatten(f, r)
	return r
}

func (b *rangeBuilder) addBundle(f *machine.Func, r *ranges, bundle []*machine.Instr) {
	var buffer [8]int32
	at := r.position[bundle[0].ID]
	for _, in := range bundle {
		for _, dst := range in.Dsts {
			for _, location := range f.AppendLocations(buffer[:0], dst) {
				b.need(location, at+atDef+1)
				if in.Kills(dst) {
					b.start(location, r.defPosition(f, in))
				}
			}
		}
	}
	for _, in := range bundle {
		for _, unit := range f.Desc.ClobbersOf(in) {
			b.add(unit, at+atClobber, at+atClobber+1)
		}
		for _, src := range in.Srcs {
			for _, location := range f.AppendLocations(buffer[:0], src) {
				b.need(location, at+atUse+1)
			}
		}
	}
}

func (b *rangeBuilder) flatten(f *machine.Func, r *ranges) {
	pool := make(spans, 0, len(b.links))
	collect := func(location int) spans {
		start := len(pool)
		for at := b.state[location].head; at != 0; at = b.links[at-1].next {
			pool = append(pool, b.links[at-1].span)
		}
		return pool[start:len(pool):len(pool)]
	}
	usedUnits := f.Desc.Units
	for usedUnits > 0 && b.state[usedUnits-1].head == 0 {
		usedUnits--
	}
	r.units, r.regs = make([]spans, usedUnits), make([]spans, len(f.Regs))
	for unit := range r.units {
		r.units[unit] = collect(unit)
	}
	for v := range r.regs {
		r.regs[v] = collect(f.Desc.Units + v)
	}
}

// Range is a stretch of instructions, numbered from 0 through the function, for
// which a unit holds one value: from the one that writes it to the last reader.
type Range struct{ Unit, From, To int }

// Ranges returns the live ranges of an allocated function.
func Ranges(f *machine.Func) (list []Range) {
	for unit, parts := range liveRanges(f, f.Liveness()).units {
		for _, part := range parts {
			if part.from%positionsPerInstr != atClobber {
				list = append(list, Range{unit, int(part.from / positionsPerInstr), int((part.to - 1) / positionsPerInstr)})
			}
		}
	}
	return list
}

// Pressure returns the most units of each file that virtual registers need at once.
func Pressure(f *machine.Func) []int { return liveRanges(f, f.Liveness()).peaks(f) }

func (r *ranges) peaks(f *machine.Func) []int {
	files := int32(len(f.Desc.Files))
	change := make([]int32, (r.end+1)*files)
	for v, parts := range r.regs {
		file, weight := int32(f.Desc.Classes[f.Regs[v].Class].File), int32(f.Desc.Weight(f.Reg(int32(v))))
		for _, part := range parts {
			change[part.from*files+file] += weight
			change[part.to*files+file] -= weight
		}
	}
	peaks := make([]int, files)
	for file := range files {
		now := int32(0)
		for at := file; at < int32(len(change)); at += files {
			now += change[at]
			peaks[file] = max(peaks[file], int(now))
		}
	}
	return peaks
}
