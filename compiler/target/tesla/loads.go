package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// foldLoads lets instructions read uniforms, attributes and immediates where they
// are, swapping sources where that helps. An instruction has room for one
// attribute and one constant; of two rivals it leaves in a register the one that
// more instructions need there.
//
//	%u = copy u0[16]
//	%a = copy in[0].x          =>   %r = fset in[0].x, u0[16] {is=g}
//	%r = fset %u, %a {is=l}
func foldLoads(f *machine.Func) (changed bool) {
	l := loadFolder{f: f, defs: f.RegUses(), demand: make([]int32, len(f.Regs))}
	l.words.limit, l.halves.limit = nearConstants(&f.Interface), halfWords
	l.words.ample = len(f.Regs) < l.words.limit
	for in := range f.All {
		l.measureDemand(in)
	}
	l.settleRivals()
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		if isTexture(in.Op) && in.Op != opTexGrad {
			return append(l.reloadArguments(out, in), in)
		}
		l.fold(in)
		return append(out, in)
	})
	return true
}

type loadFolder struct {
	f    *machine.Func
	defs definitions
	// demand rates, for each loaded register, how likely it is to be needed anyway.
	demand        []int32
	words, halves constantSet
	// rivals lists pairs of loads of which one must stay in a register.
	rivals [][2]int32
}

// constantSet counts the constants that must lie within an operand's reach.
type constantSet struct {
	limit int
	ample bool // there cannot be too many
	seen  map[machine.Operand]bool
}

func (s *constantSet) admit(o machine.Operand) bool {
	if s.ample || s.seen[o.Bare()] {
		return true
	}
	if s.seen == nil {
		s.seen = map[machine.Operand]bool{}
	}
	if len(s.seen) < s.limit {
		s.seen[o.Bare()] = true
	}
	return s.seen[o.Bare()]
}

// load returns the instruction that loads a register, or nil.
func (l *loadFolder) load(o machine.Operand) *machine.Instr {
	if def := l.defs.of(o); def != nil && isMove(def.Op) && !def.Srcs[0].IsReg() {
		return l.defs.movable(o)
	}
	return nil
}

// needed is the demand for a register that some reader cannot do without.
const needed = 1 << 24

func (l *loadFolder) measureDemand(in *machine.Instr) {
	values, r := valuesOf(in), &rows[in.Op]
	if isMove(in.Op) || in.Op == opSelect || isTexture(in.Op) {
		return
	}
	var loaded [3]machine.Operand
	for k, o := range values {
		if def := l.load(o); def != nil && k < len(r.slots) {
			loaded[k] = def.Srcs[0]
		} else if def != nil {
			l.demand[o.Index] |= needed
		}
	}
	for k, o := range loaded {
		other := k
		if r.commutes && k < 2 {
			other = 1 - k
		}
		if isConstant(o) && !r.takesConst[k] && !r.takesConst[other] || isAttribute(o) && (!r.takesAttribute || k > 0 && other > 0) {
			l.demand[values[k].Index] |= needed
			loaded[k] = machine.Operand{}
		}
		for j, rival := range loaded[:k] {
			if isConstant(loaded[k]) && isConstant(rival) || isAttribute(loaded[k]) && isAttribute(rival) {
				l.rivals = append(l.rivals, [2]int32{values[k].Index, values[j].Index})
			}
		}
	}
}

// settleRivals picks few loads to stay: first the rivals of those that have only
// one, which is never worse, and otherwise the load with the most.
func (l *loadFolder) settleRivals() {
	const rounds = 24
	for round := 0; round < rounds; round++ {
		for _, pair := range l.rivals {
			l.demand[pair[0]] &= needed
			l.demand[pair[1]] &= needed
		}
		l.rivals = slices.DeleteFunc(l.rivals, func(pair [2]int32) bool { return l.demand[pair[0]]|l.demand[pair[1]] != 0 })
		if len(l.rivals) == 0 {
			return
		}
		for _, pair := range l.rivals {
			l.demand[pair[0]]++
			l.demand[pair[1]]++
		}
		busiest, settled := l.rivals[0][0], false
		for _, pair := range l.rivals {
			for k, v := range pair {
				if other := pair[1-k]; l.demand[v] == 1 && l.demand[other] < needed {
					l.demand[other], settled = l.demand[other]|needed, true
				}
				if l.demand[v] > l.demand[busiest] {
					busiest = v
				}
			}
		}
		if !settled {
			l.demand[busiest] |= needed
		}
	}
}

func (l *loadFolder) fold(in *machine.Instr) {
	values := valuesOf(in)
	if len(values) > 3 || len(rows[in.Op].slots) == 0 && in.Op != opSelect {
		return
	}
	var buffer [3]machine.Operand
	loaded := buffer[:0]
	for _, o := range values {
		if l.load(o) != nil {
			loaded = append(loaded, o)
		}
	}
	slices.SortStableFunc(loaded, func(a, b machine.Operand) int { return int(l.demand[a.Index] - l.demand[b.Index]) })
	for _, o := range loaded {
		if !l.substitute(in, o) && !l.substituteSwapped(in, o) {
			l.demand[o.Index] |= needed
		}
	}
}

func (l *loadFolder) substituteSwapped(in *machine.Instr, o machine.Operand) bool {
	if !rows[in.Op].commutes {
		return false
	}
	if swapSources(in); l.substitute(in, o) {
		return true
	}
	swapSources(in)
	return false
}

// substitute replaces the source o by what it was loaded from, if the instruction can read that.
func (l *loadFolder) substitute(in *machine.Instr, o machine.Operand) bool {
	def := l.defs.of(o)
	k, place := slices.Index(in.Srcs, o), def.Srcs[0].With(o.Mods)
	indexed := place.Mods&machine.Indexed != 0
	if place.Kind == machine.Immediate {
		place = evaluateModifiers(place, rows[in.Op].reads)
	}
	in.Srcs[k] = place
	if !canRead(in.Op, valuesOf(in)) || indexed && isPredicated(in) || !isMove(in.Op) && in.Op != opSelect && isConstant(place) && !l.reaches(place) {
		in.Srcs[k] = o
		return false
	}
	if indexed {
		in.Srcs = append(in.Srcs, def.Srcs[1])
		if in.Op == machine.OpCopy {
			in.Op = opMov
		}
	}
	return true
}

// reaches reports whether an arithmetic operand can name a constant.
func (l *loadFolder) reaches(o machine.Operand) bool {
	half := o.Mods&modHalf != 0
	switch {
	case isGathered(&l.f.Interface, o):
		return (!half || l.halves.admit(o)) && l.words.admit(o)
	case half:
		return o.Index < isa.NearConstBytes/2
	}
	return o.Index < isa.NearConstBytes
}

// isGathered reports whether the compiler may put a constant where it likes.
func isGathered(face *ir.Interface, o machine.Operand) bool {
	return o.Kind == machine.Immediate || o.Mods&machine.Indexed == 0 && face.Buffers[o.Offset].Kind == ir.LooseUniforms
}

// evaluateModifiers applies an immediate's modifiers to its bits.
func evaluateModifiers(o machine.Operand, kind domain) machine.Operand {
	bits := o.Bits()
	if o.Mods&modHigh != 0 {
		bits >>= 16
	}
	if o.Mods&machine.Abs != 0 {
		bits = arith.Abs(bits)
	}
	switch {
	case o.Mods&modNot != 0:
		bits = ^bits
	case o.Mods&machine.Neg != 0 && kind == floats:
		bits = arith.Neg(bits)
	case o.Mods&modHalf != 0:
		return machine.Imm(bits & 0xffff).With(o.Mods&machine.Neg | modLow)
	case o.Mods&machine.Neg != 0 && kind == integers:
		bits = -bits
	case o.Mods&machine.Neg != 0:
		return o
	}
	return machine.Imm(bits)
}

// reloadArguments loads a texture's arguments afresh, as it overwrites them: a
// copy of a shared load would cost as much and keep a register busy.
func (l *loadFolder) reloadArguments(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
	for k, o := range valuesOf(in) {
		if def := l.load(o); def != nil && l.defs[o.Index].Uses > 1 {
			again := l.f.Duplicate(def)
			in.Srcs[k] = l.f.NewReg(classWord)
			again.Dsts[0], again.Line, out = in.Srcs[k], in.Line, append(out, again)
		}
	}
	return out
}
