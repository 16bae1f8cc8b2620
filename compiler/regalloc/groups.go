package regalloc

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// A group is a set of virtual registers that constraints force to be placed together.
type group struct {
	members []member
	align   int32
	// lowest is the offset at which its vectors start. That must be a register even if no member takes it.
	lowest int32
	// row means that the members may take any places in one run of align units.
	row bool
}

// member lies offset units from its group's origin. In a group being built it
// may be a stand-in for an operand, which becomes a copy unless the operand's
// own register can take its place.
type member struct {
	reg, offset int32
	standIn     *standIn
}

type standIn struct {
	instr   *machine.Instr
	operand *machine.Operand
	isDst   bool
	class   machine.Class
	life    span
	// twin is another operand of the same row that reads the same register, and so shares its place.
	twin *standIn
}

// plan is an allocation in the making. It leaves the function alone until commit.
type plan struct {
	f      *machine.Func
	ranges *ranges
	// regs is f.Regs with narrowed classes, and then the registers of copies.
	regs    []machine.Reg
	groupOf []*group
	copies  []member
	// alwaysCopy keeps constraints off long-lived values, for when registers are scarce.
	alwaysCopy bool
	trial      group
}

// maxMembers keeps chains of overlapping vectors from making groups that are slow and hard to place.
const maxMembers = 32

func newPlan(f *machine.Func, r *ranges, alwaysCopy bool) *plan {
	own := *r
	own.regs = slices.Clip(r.regs)
	p := &plan{f: f, ranges: &own, regs: slices.Clone(f.Regs), groupOf: make([]*group, len(f.Regs)), alwaysCopy: alwaysCopy}
	var constraints []machine.Constraint
	var standIns []standIn
	for in := range f.All {
		if constraints = f.Desc.ConstraintsOf(constraints, in); len(constraints) > 0 || f.Desc.Is(in.Op, machine.EarlyClobber) {
			standIns = slices.Grow(standIns[:0], len(in.Dsts)+len(in.Srcs))[:len(in.Dsts)+len(in.Srcs)]
			p.constrain(in, constraints, standIns)
		}
	}
	return p
}

// constrain first meets the instruction's constraints with stand-ins alone,
// which is always possible, and then replaces as many of them as it can.
func (p *plan) constrain(in *machine.Instr, constraints []machine.Constraint, standIns []standIn) {
	var buffer [16]*group
	groups := append(buffer[:0], make([]*group, len(standIns))...)
	at := p.ranges.position[in.ID]
	for k := range standIns {
		s := standIn{instr: in, isDst: k < len(in.Dsts), life: span{at + atCopy, at + atUse + 1}}
		if s.isDst {
			s.operand, s.life.to = &in.Dsts[k], at+atDef+1
			if !s.operand.Partial() {
				s.life.from = p.ranges.defPosition(p.f, in)
			}
		} else {
			s.operand = &in.Srcs[k-len(in.Dsts)]
		}
		s.class = s.operand.Class
		standIns[k] = s
	}
	// of returns the group of operand k, counting destinations first.
	of := func(k int) *group {
		if groups[k] == nil {
			groups[k] = &group{align: 1, members: []member{{standIn: &standIns[k]}}}
		}
		return groups[k]
	}
	for _, c := range constraints {
		first := c.First
		if !c.Dst && c.Kind != machine.Tied {
			first += len(in.Dsts)
		}
		switch c.Kind {
		case machine.Contiguous, machine.SameRow:
			g := &group{align: int32(max(c.Align, 1)), row: c.Kind == machine.SameRow, members: make([]member, 0, c.Count)}
			size := p.componentSize(c.Of(in))
			for k := first; k < first+c.Count; k++ {
				if o := standIns[k].operand; o.Kind == machine.Virtual {
					g.members, groups[k] = append(g.members, member{offset: int32(k-first) * size, standIn: &standIns[k]}), g
				}
			}
		case machine.Within:
			for k := first; k < first+c.Count; k++ {
				if s := &standIns[k]; s.operand.Kind == machine.Virtual {
					if s.class = p.f.Desc.Meet(s.class, c.Class); s.class == machine.NoClass {
						s.class = c.Class
					}
				}
			}
		}
	}
	for _, c := range constraints {
		if dst, src := c.First, len(in.Dsts)+c.Source; c.Kind == machine.Tied &&
			in.Dsts[dst].Kind == machine.Virtual && in.Srcs[c.Source].Kind == machine.Virtual {
			into, from := of(dst), of(src)
			standIns[src].life.to = max(standIns[src].life.to, min(at+atDef, standIns[dst].life.from))
			if into != from {
				into.absorb(from, into.offsetOf(&standIns[dst])-from.offsetOf(&standIns[src]))
				for k := range groups {
					if groups[k] == from {
						groups[k] = into
					}
				}
			}
		}
	}
	for k := range standIns {
		s := &standIns[k]
		switch {
		case s.operand.Kind != machine.Virtual:
		case groups[k] != nil && !slices.Contains(groups[:k], groups[k]):
			p.settle(groups[k])
		case groups[k] == nil && (p.isOverwrittenEarly(s) || s.class != s.operand.Class && !p.narrow(s)):
			p.settle(of(k))
		}
	}
}

func (p *plan) componentSize(operands []machine.Operand) int32 {
	for _, o := range operands {
		if o.IsReg() {
			return int32(p.f.Desc.Classes[o.Class].Size)
		}
	}
	return 1
}

func (g *group) offsetOf(s *standIn) int32 {
	return g.members[slices.IndexFunc(g.members, func(m member) bool { return m.standIn == s })].offset
}

// absorb adds the members of other, whose origin lies at shift, keeping the origin with the stricter alignment.
func (g *group) absorb(other *group, shift int32) {
	if other.align > g.align {
		for i := range g.members {
			g.members[i].offset -= shift
		}
		g.align, g.lowest, shift = other.align, g.lowest-shift, 0
	}
	g.lowest = min(g.lowest, other.lowest+shift)
	for _, m := range other.members {
		m.offset += shift
		g.members = append(g.members, m)
	}
}

// narrow confines an ungrouped operand's own register to the class that its stand-in needs.
func (p *plan) narrow(s *standIn) bool {
	v := s.operand.Index
	class := p.narrowed(v, s)
	if class == machine.NoClass || class != p.regs[v].Class && p.groupOf[v] != nil || p.mustCopy(s) {
		return false
	}
	p.regs[v].Class = class
	return true
}

func (p *plan) narrowed(v int32, s *standIn) machine.Class {
	r := p.regs[v]
	class := p.f.Desc.Meet(r.Class, s.class)
	if class != machine.NoClass && r.Pinned && !p.f.Desc.Classes[class].Has(int(r.Unit)) {
		return machine.NoClass
	}
	return class
}

// shortRange is the life, in positions, of a value that only serves one instruction, as a reload's does.
const shortRange = 6 * positionsPerInstr

func (p *plan) isOverwrittenEarly(s *standIn) bool {
	return !s.isDst && p.f.Desc.Is(s.instr.Op, machine.EarlyClobber) &&
		slices.ContainsFunc(s.instr.Dsts, func(dst machine.Operand) bool { return dst.Kind == machine.Virtual && dst.Index == s.operand.Index })
}

func (p *plan) mustCopy(s *standIn) bool {
	return p.isOverwrittenEarly(s) || p.alwaysCopy && s.operand.Len == 0 && s.instr.Op != machine.OpEntry && p.ranges.regs[s.operand.Index].length() > shortRange
}

// settle replaces the group's stand-ins by the operands' own registers, or else by copies.
func (p *plan) settle(g *group) {
	var buffer [16]*standIn
	standIns := buffer[:0]
	g.members = slices.DeleteFunc(g.members, func(m member) bool {
		s := m.standIn
		i := slices.IndexFunc(standIns, func(o *standIn) bool { return g.row && o.operand.Index == s.operand.Index && o.class == s.class })
		if i < 0 {
			standIns = append(standIns, s)
			return false
		}
		twin := *s
		twin.twin, standIns[i].twin = standIns[i].twin, &twin
		return true
	})
	for _, s := range standIns {
		if !p.mustCopy(s) && slices.ContainsFunc(g.members, func(m member) bool { return m.standIn == s }) {
			p.tryReplace(g, s)
		}
	}
	for i := range g.members {
		m := &g.members[i]
		if m.standIn != nil {
			kept := *m.standIn
			m.reg, m.standIn = int32(len(p.regs)), nil
			reg := machine.Reg{Class: kept.class}
			if own := &p.regs[kept.operand.Index]; kept.instr.Op == machine.OpEntry { // the hardware writes where the pin says
				reg.Pinned, reg.Unit, own.Pinned = own.Pinned, own.Unit, false
			}
			p.regs = append(p.regs, reg)
			p.ranges.regs = append(p.ranges.regs, spans{kept.life})
			p.groupOf = append(p.groupOf, nil)
			p.copies = append(p.copies, member{reg: m.reg, standIn: &kept})
		}
		p.groupOf[m.reg] = g
	}
}

// tryReplace merges into g the register behind s, with the group that it is already in.
func (p *plan) tryReplace(g *group, s *standIn) {
	v := s.operand.Index
	other := p.groupOf[v]
	if other == nil {
		other = &group{align: 1, row: g.row, members: []member{{reg: v}}}
	}
	if other.row != g.row && len(other.members) > 1 || !g.row && p.regs[v].Pinned || len(g.members)+len(other.members) > maxMembers {
		return
	}
	find := func(v int32) int {
		return slices.IndexFunc(other.members, func(m member) bool { return m.reg == v })
	}
	if slices.ContainsFunc(g.members, func(m member) bool { return m.standIn == nil && m.reg == v }) {
		return // merged before, but elsewhere or in another class
	}
	shift := g.offsetOf(s) - other.members[find(v)].offset
	if !g.row && shift%min(g.align, other.align) != 0 {
		return
	}
	// The merge also serves every other stand-in whose register it puts in the right place.
	type change struct {
		reg int32
		was machine.Class
	}
	var changeBuffer [16]change
	changes, merged := changeBuffer[:0], &p.trial
	*merged = group{members: merged.members[:0], align: g.align, lowest: g.lowest, row: g.row}
	served := false
	for _, m := range g.members {
		if m.standIn != nil {
			w := m.standIn.operand.Index
			if i := find(w); i >= 0 && (g.row || other.members[i].offset+shift == m.offset) {
				if class := p.narrowed(w, m.standIn); class != machine.NoClass {
					changes = append(changes, change{w, p.regs[w].Class})
					p.regs[w].Class, served = class, served || m.standIn == s
					continue
				}
			}
		}
		merged.members = append(merged.members, m)
	}
	own := len(merged.members)
	merged.absorb(other, shift)
	if served && (g.row && p.fitsRow(merged) || !g.row && p.fitsVector(merged, own, max(p.width(g), p.width(other)))) {
		g.members, g.align, g.lowest = append(g.members[:0], merged.members...), merged.align, merged.lowest
		return
	}
	for _, c := range slices.Backward(changes) {
		p.regs[c.reg].Class = c.was
	}
}

func (p *plan) classOf(m member) *machine.ClassInfo {
	if m.standIn != nil {
		return &p.f.Desc.Classes[m.standIn.class]
	}
	return &p.f.Desc.Classes[p.regs[m.reg].Class]
}

func (p *plan) lifeOf(m member) spans {
	if m.standIn != nil {
		return spans{m.standIn.life}
	}
	return p.ranges.regs[m.reg]
}

func (p *plan) width(g *group) int32 {
	low, high := g.members[0].offset, g.members[0].offset
	for _, m := range g.members {
		low, high = min(low, m.offset), max(high, m.offset+int32(p.classOf(m).Size))
	}
	return high - low
}

// fitsVector reports whether the members before own and those after can coexist, within four registers or the given width.
func (p *plan) fitsVector(g *group, own int, width int32) bool {
	if p.width(g) > max(width, 4*int32(p.classOf(g.members[0]).Size)) {
		return false
	}
	for _, a := range g.members[:own] {
		for _, b := range g.members[own:] {
			if a.offset < b.offset+int32(p.classOf(b).Size) && b.offset < a.offset+int32(p.classOf(a).Size) &&
				p.lifeOf(a).overlaps(p.lifeOf(b)) {
				return false
			}
		}
	}
	return true
}

// fitsRow reports whether every member can have a place of its own in one row.
func (p *plan) fitsRow(g *group) bool {
	origin, pinned := p.pinnedOrigin(g)
	if !pinned {
		first := p.classOf(g.members[0]).Regs
		origin = first[len(first)-1] / g.align * g.align
	}
	var places [maxMembers]int32
	return p.matchRow(g.members, places[:], origin, g.align, 0, func(member, int32) bool { return true })
}

func (p *plan) pinnedOrigin(g *group) (origin int32, pinned bool) {
	for _, m := range g.members {
		if m.standIn == nil && p.regs[m.reg].Pinned {
			return p.regs[m.reg].Unit / g.align * g.align, true
		}
	}
	return 0, false
}

// matchRow finds distinct places, not among taken, for the members in the row at origin.
func (p *plan) matchRow(members []member, places []int32, origin, width int32, taken uint32, free func(member, int32) bool) bool {
	if len(members) == 0 || len(members) > int(width) {
		return len(members) == 0
	}
	m := members[0]
	for unit := origin; unit < origin+width; unit++ {
		bit := uint32(1) << (unit - origin)
		if taken&bit != 0 || !p.classOf(m).Has(int(unit)) || m.standIn == nil && p.regs[m.reg].Pinned && p.regs[m.reg].Unit != unit {
			continue
		}
		if places[0] = unit; free(m, unit) && p.matchRow(members[1:], places[1:], origin, width, taken|bit, free) {
			return true
		}
	}
	return false
}

// commit narrows the classes and inserts the copies.
func (p *plan) commit() {
	f, copies := p.f, p.copies
	f.Regs = p.regs
	if len(copies) == 0 {
		return
	}
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		var after []*machine.Instr
		for ; len(copies) > 0 && copies[0].standIn.instr == in; copies = copies[1:] {
			s := copies[0].standIn
			own, temporary := s.operand.Bare(), f.Reg(copies[0].reg)
			emit := func(list []*machine.Instr, dst, src machine.Operand) []*machine.Instr {
				move := f.NewCopy(in.Line, dst, src)
				move.Flags = in.Flags & (machine.AllLanes | machine.Glued)
				return append(list, move)
			}
			if !s.isDst || s.operand.Partial() {
				out = emit(out, temporary, own)
			}
			if s.isDst {
				after = emit(after, own, temporary)
			}
			for ; s != nil; s = s.twin {
				s.operand.Rename(temporary)
			}
		}
		return append(append(out, in), after...)
	})
}

// Constrain inserts the copies that the constraints need and narrows classes,
// without choosing registers. It returns, for each virtual register, all those
// that it must be placed with, itself included, or nil.
func Constrain(f *machine.Func) [][]int32 {
	p := newPlan(f, liveRanges(f, f.Liveness()), false)
	p.commit()
	mates := make([][]int32, len(p.regs))
	for v, g := range p.groupOf {
		if g != nil && mates[v] == nil {
			list := make([]int32, len(g.members))
			for i, m := range g.members {
				list[i], mates[m.reg] = m.reg, list
			}
		}
	}
	return mates
}
