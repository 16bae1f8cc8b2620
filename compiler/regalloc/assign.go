package regalloc

import (
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// occupancy is a bit for every unit and position.
type occupancy struct {
	// rows gives where each unit's bits start. Units that nothing has taken share the empty row at 0.
	rows  []int32
	words int32
	bits  []uint64
}

var occupancies = sync.Pool{New: func() any { return new(occupancy) }}

func (o *occupancy) reset(units int, positions int32) {
	o.rows, o.words = reuse.Zeroed(o.rows, units), positions/64+1
	o.bits = reuse.Zeroed(o.bits, int(o.words))
}

// eachWord calls visit with the bits of each word that the range touches, until it returns false.
func eachWord(life spans, visit func(word int32, bits uint64) bool) bool {
	for _, s := range life {
		for word := s.from / 64; word*64 < s.to; word++ {
			bits := ^uint64(0) << max(s.from-word*64, 0)
			if rest := s.to - word*64; rest < 64 {
				bits &= 1<<rest - 1
			}
			if !visit(word, bits) {
				return false
			}
		}
	}
	return true
}

func (o *occupancy) isFree(unit int32, life spans) bool {
	row := o.bits[o.rows[unit]:]
	return eachWord(life, func(word int32, bits uint64) bool { return row[word]&bits == 0 })
}

func (o *occupancy) take(unit int32, life spans) {
	if o.rows[unit] == 0 {
		o.rows[unit], o.bits = int32(len(o.bits)), append(o.bits, o.bits[:o.words]...)
	}
	row := o.bits[o.rows[unit]:]
	eachWord(life, func(word int32, bits uint64) bool { row[word] |= bits; return true })
}

// assigner gives each group the first place that is free for its whole life:
// precoloured values, then arrays and vectors, then scalars in the gaps.
type assigner struct {
	*plan
	options *Options
	used    *occupancy
	// unit is each register's place, or -1.
	unit []int32
	// hints lists, for each register, the other sides of its copies.
	hints    []hint
	hintHead []int32
	// next is where each class's search starts under RoundRobin.
	next []int
}

type hint struct {
	other machine.Operand
	next  int32
}

// assign returns the file in which a value found no room, or -1.
func (a *assigner) assign() (full int) {
	a.used, _ = occupancies.Get().(*occupancy)
	defer occupancies.Put(a.used)
	a.used.reset(a.f.Desc.Units, a.ranges.end)
	a.unit, a.next = make([]int32, len(a.regs)), make([]int, len(a.f.Desc.Classes))
	for unit, life := range a.ranges.units {
		if len(life) > 0 {
			a.used.take(int32(unit), life)
		}
	}
	a.collectHints()
	for v, r := range a.regs {
		if a.unit[v] = -1; r.Pinned && len(a.ranges.regs[v]) > 0 {
			if !a.isFree(int32(v), r.Unit) {
				return a.f.Desc.Classes[r.Class].File
			}
			a.take(int32(v), r.Unit)
		}
	}
	for _, key := range a.order() {
		v := int32(key & keyMask)
		if g := a.groupOf[v]; g != nil && len(g.members) > 1 || g != nil && !g.row && (g.align > 1 || g.members[0].offset > g.lowest) {
			if !a.placeGroup(g) {
				return a.f.Desc.Classes[a.regs[v].Class].File
			}
		} else if a.unit[v] < 0 && !a.placeAlone(v) {
			return a.f.Desc.Classes[a.regs[v].Class].File
		}
	}
	return -1
}

const (
	keyBits = 24
	keyMask = 1<<keyBits - 1
)

// order sorts the groups, each named by its first member, by rank and then by where they start.
func (a *assigner) order() []uint64 {
	keys := make([]uint64, 0, len(a.regs))
	for v, life := range a.ranges.regs {
		g := a.groupOf[v]
		if len(life) == 0 || g != nil && g.members[0].reg != int32(v) {
			continue
		}
		size, start, pinned := max(int(a.regs[v].Len), 1), life[0].from, false
		if g != nil {
			size = len(g.members)
			_, pinned = a.pinnedOrigin(g)
			for _, m := range g.members {
				start = min(start, a.ranges.regs[m.reg][0].from)
			}
		}
		rank := 4
		switch {
		case pinned:
			rank = 0
		case a.regs[v].Len > 0:
			rank = 1
		case a.wantsPhysical(int32(v)):
			rank = 2
		case size > 1 && !a.options.InOrder:
			rank = 3
		case a.f.Desc.Classes[a.regs[v].Class].Late:
			rank = 5
		}
		keys = append(keys, uint64(rank)<<60|uint64(start)<<keyBits|uint64(v))
	}
	slices.Sort(keys)
	return keys
}

func (a *assigner) collectHints() {
	a.hintHead = make([]int32, len(a.regs))
	add := func(o, other machine.Operand) {
		if o.Kind == machine.Virtual {
			a.hints = append(a.hints, hint{other, a.hintHead[o.Index]})
			a.hintHead[o.Index] = int32(len(a.hints))
		}
	}
	for in := range a.f.All {
		if in.IsMove() {
			add(in.Dsts[0], in.Srcs[0])
			add(in.Srcs[0], in.Dsts[0])
		}
	}
}

func (a *assigner) wantsPhysical(v int32) bool {
	for at := a.hintHead[v]; at != 0; at = a.hints[at-1].next {
		if a.hints[at-1].other.Kind == machine.Physical {
			return true
		}
	}
	return false
}

// tryHints calls try with each register that would make one of v's copies vanish.
func (a *assigner) tryHints(v int32, try func(unit int32) bool) bool {
	for at := a.hintHead[v]; at != 0; at = a.hints[at-1].next {
		other := a.hints[at-1].other
		if other.Kind == machine.Virtual {
			other.Index = a.unit[other.Index]
		}
		if other.Index >= 0 && try(other.Index) {
			return true
		}
	}
	return false
}

func (a *assigner) tryClass(v int32, try func(unit int32) bool) bool {
	class := a.regs[v].Class
	regs, start := a.f.Desc.Classes[class].Regs, a.next[class]
	for i := range regs {
		if i += start; i >= len(regs) {
			i -= len(regs)
		}
		if try(regs[i]) {
			if a.options.RoundRobin {
				a.next[class] = (i + 1) % len(regs)
			}
			return true
		}
	}
	return false
}

func (a *assigner) placeAlone(v int32) bool {
	try := func(unit int32) bool {
		fits := a.fits(v, unit)
		if fits {
			a.take(v, unit)
		}
		return fits
	}
	return a.tryHints(v, try) || a.tryClass(v, try)
}

func (a *assigner) placeGroup(g *group) bool {
	var places [maxMembers]int32
	free := func(m member, unit int32) bool { return a.unit[m.reg] >= 0 || a.fits(m.reg, unit) }
	tried := int32(-1 << 30)
	tryOrigin := func(origin int32) bool {
		if origin == tried || origin%g.align != 0 || !g.row && origin+g.lowest < 0 {
			return false
		}
		tried = origin
		if g.row && !a.matchRow(g.members, places[:], origin, g.align, 0, free) {
			return false
		}
		for i, m := range g.members {
			if !g.row {
				if places[i] = origin + m.offset; !a.fits(m.reg, places[i]) {
					return false
				}
			}
		}
		for i, m := range g.members {
			a.take(m.reg, places[i])
		}
		return true
	}
	if origin, pinned := a.pinnedOrigin(g); pinned {
		return tryOrigin(origin)
	}
	from := func(m member) func(int32) bool {
		return func(unit int32) bool {
			if g.row {
				return tryOrigin(unit / g.align * g.align)
			}
			return tryOrigin(unit - m.offset)
		}
	}
	for _, m := range g.members {
		if a.tryHints(m.reg, from(m)) {
			return true
		}
	}
	return a.tryClass(g.members[0].reg, from(g.members[0]))
}

// fits reports whether v may take the register at unit: in its class, under the cap, and free.
func (a *assigner) fits(v, unit int32) bool {
	r := &a.regs[v]
	class := &a.f.Desc.Classes[r.Class]
	last := int(unit) + max(int(r.Len)-1, 0)*class.Stride
	if !class.Has(int(unit)) || !class.Has(last) {
		return false
	}
	file := &a.f.Desc.Files[class.File]
	if end := last + class.Size - file.First; end > a.options.limit(a.f.Desc, class.File) && end <= file.Units {
		return false
	}
	return a.isFree(v, unit)
}

func (a *assigner) eachUnit(v, first int32, visit func(unit int32) bool) bool {
	class := &a.f.Desc.Classes[a.regs[v].Class]
	for element := range max(int(a.regs[v].Len), 1) {
		for k := range class.Size {
			if !visit(first + int32(element*class.Stride+k)) {
				return false
			}
		}
	}
	return true
}

func (a *assigner) isFree(v, first int32) bool {
	return a.eachUnit(v, first, func(unit int32) bool { return a.used.isFree(unit, a.ranges.regs[v]) })
}

func (a *assigner) take(v, first int32) {
	a.unit[v] = first
	a.eachUnit(v, first, func(unit int32) bool { a.used.take(unit, a.ranges.regs[v]); return true })
}

// rewrite replaces every virtual register by its place, and drops the copies that this makes needless.
func (a *assigner) rewrite() {
	a.commit()
	a.f.Remove(func(in *machine.Instr) bool {
		for o := range in.Operands {
			if o.Kind == machine.Virtual {
				o.Kind, o.Index = machine.Physical, a.unit[o.Index]
			}
		}
		return isIdentity(in) && in.Flags&machine.Bundled == 0 && !a.options.KeepCopies &&
			a.f.Desc.Classes[in.Dsts[0].Class].Size == a.f.Desc.Classes[in.Srcs[0].Class].Size
	})
	a.f.Regs = nil
}
