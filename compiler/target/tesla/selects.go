package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// lowerSelects turns each select into slct, or into a copy of one value that the
// other overwrites under the predicate. With merge, the instruction that makes
// the second value takes the predicate itself; coalescing removes the copy.
//
//	%t = fmul %x, %y                    %r = copy %e
//	%r = select %t, %e, %c {if=l}  =>   keep(%r) = fmul %x, %y, %c {if=l}
func lowerSelects(f *machine.Func, merge bool) (found bool) {
	lastReader := make([]*machine.Instr, len(f.Regs))
	for in := range f.All {
		found = found || in.Op == opSelect
		for _, src := range in.Srcs {
			if src.Kind == machine.Virtual {
				lastReader[src.Index] = in
			}
		}
	}
	if !found {
		return false
	}
	s := selectLowerer{f: f, defs: f.RegUses(), blocks: blocksByID(f), lastReader: lastReader, merge: merge}
	s.lowered = make([]bool, len(f.Regs))
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		if in.Op == opSelect {
			return s.lower(out, in)
		}
		return append(out, in)
	})
	removeMarked(f)
	return true
}

type selectLowerer struct {
	f          *machine.Func
	defs       definitions
	blocks     []int32
	lastReader []*machine.Instr
	lowered    []bool
	merge      bool
}

// producer returns the instruction that can move to the select and run under its predicate, or nil.
func (s *selectLowerer) producer(in *machine.Instr, o machine.Operand) *machine.Instr {
	def := s.defs.movable(o)
	if !s.merge || def == nil || s.lowered[o.Index] || s.defs[o.Index].Uses != 1 || def.Op == machine.OpCopy ||
		flagsResult(def).Kind != machine.None || s.blocks[def.ID] != s.blocks[in.ID] {
		return nil
	}
	return def
}

// cost returns the instructions that it takes to overwrite one value with the other.
func (s *selectLowerer) cost(in *machine.Instr, over, under machine.Operand) (cost int) {
	if s.producer(in, over) == nil {
		cost++
	}
	if under.Kind != machine.Virtual || s.lastReader[under.Index] != in {
		cost++
	}
	return cost
}

func (s *selectLowerer) lower(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
	dst, over, under, c := in.Dsts[0], in.Srcs[0], in.Srcs[1], conditionOf(in)
	if dst.Kind == machine.Virtual {
		s.lowered[dst.Index] = true
	}
	if s.cost(in, under, over) < s.cost(in, over, under) {
		over, under, c = under, over, c.not()
	}
	if cost := s.cost(in, over, under); s.merge && s.trySlct(in, cost) {
		return append(out, in)
	}
	write := s.f.NewCopy(in.Line, dst, over)
	if def := s.producer(in, over); def != nil {
		write = s.f.Duplicate(def)
		write.Dsts[0], def.Op = dst, machine.OpInvalid
	}
	predicate(write, c)
	if over.IsReg() && over.Bare() == dst.Bare() {
		write.Srcs[0] = under
		setCondition(write, c.not())
		return append(out, write)
	}
	return append(out, s.f.NewCopy(in.Line, dst, under), write)
}

// trySlct uses the instruction that selects by the sign of a float, where that saves one.
func (s *selectLowerer) trySlct(in *machine.Instr, cost int) bool {
	c := conditionOf(in)
	set := s.defs.movable(c.flags)
	if set == nil || set.Op != opFSet || len(set.Srcs) != 2 || c.test != nonZero && c.test != nonZero.Not() {
		return false
	}
	if set.Dsts[0].Kind == machine.None && s.defs[c.flags.Index].Uses == 1 {
		cost++
	}
	x, other, compare := set.Srcs[0], set.Srcs[1], isa.Cond(set.Attrs[attrMode])
	if isZero(x) {
		x, other, compare = other, x, compare.Mirror()
	}
	if c.test != nonZero {
		compare = compare.Not()
	}
	yes, no := in.Srcs[0], in.Srcs[1]
	if compare&isa.Equal == 0 {
		yes, no, compare = no, yes, compare.Not()
	}
	// slct gives its second source for NaN, which only precise code may count on.
	if (in.Flags|set.Flags)&machine.Precise == 0 {
		compare &^= isa.Unordered
	}
	if compare == isa.Less|isa.Equal {
		x, compare = x.Negated(), compare.Mirror()
	}
	values := []machine.Operand{yes, no, x}
	if cost < 2 || !isZero(other) || compare != isa.Greater|isa.Equal || !canRead(opSlct, values) || isConstant(no) && !s.isNear(no) {
		return false
	}
	in.Op, in.Srcs, in.Attrs[attrIf] = opSlct, values, 0
	return true
}

// isNear reports whether a constant that was to be loaded is surely within an operand's reach.
func (s *selectLowerer) isNear(o machine.Operand) bool {
	if isGathered(&s.f.Interface, o) {
		return len(s.f.Regs) < nearConstants(&s.f.Interface)
	}
	return o.Index < isa.NearConstBytes
}
