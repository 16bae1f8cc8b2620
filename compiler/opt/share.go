package opt

import (
	"cmp"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// shareArms moves an operation out of an arm to before its if, when the other
// arm or the code after the if has the same one. Value numbering then removes
// that. Only a path that jumps away computes more than it did.
//
//	if %c { fexp2 %x } else { fexp2 %x }   =>   %e = fexp2 %x; if %c { %e } else { %e }
func shareArms(r *Rewriter) {
	r.prepare()
	if r.ifs == 0 || !r.on(numbering) {
		return
	}
	s := sharer{Rewriter: r, place: make([]int32, len(r.src.Code)), earlier: make([]int32, len(r.src.Code))}
	s.find()
	if !s.gains {
		return
	}
	var moved []int32
	for i, place := range s.place {
		if int(place) != i {
			moved = append(moved, int32(i))
		}
	}
	slices.SortStableFunc(moved, func(a, b int32) int { return cmp.Compare(s.place[a], s.place[b]) })
	r.sweep(func(i int) int {
		if int(s.place[i]) != i {
			return i + 1
		}
		first, _ := slices.BinarySearchFunc(moved, int32(i), func(k, at int32) int { return cmp.Compare(s.place[k], at) })
		for ; first < len(moved) && int(s.place[moved[first]]) == i; first++ {
			r.at(int(moved[first]))
			r.copy(int(moved[first]))
		}
		r.at(i)
		return i
	})
}

type sharer struct {
	*Rewriter
	place   []int32 // the instruction itself, or the If before which it goes
	earlier []int32 // the last equal instruction that is still apart from it, plus 1
	gains   bool
}

// shareReach is how many instructions a value may be kept alive for a reader after its if.
const shareReach = 48

// find numbers the instructions as if they were all in one arm.
func (s *sharer) find() {
	classes, class, latest := s.spare(), make([]ir.Value, len(s.src.Code)), make([]int32, len(s.src.Code))
	s.table.reset(len(s.src.Code))
	var args []ir.Value
	for i := range s.src.Code {
		in := &s.src.Code[i]
		s.place[i] = int32(i)
		if !s.nodes[i].live || !in.Op.Is(ir.Pure) {
			class[i] = classes.Append(*in)
			continue
		}
		args = args[:0]
		for _, a := range s.src.Args(i) {
			if a.IsInstr() {
				a = class[a.Index()]
			}
			args = append(args, a)
		}
		if in.Op.Is(ir.Commutative) && args[0] > args[1] {
			args[0], args[1] = args[1], args[0]
		}
		slot := s.table.find(classes, in, args)
		if *slot == 0 {
			*slot = int32(classes.Append(*in, args...).Index() + 1)
		}
		last := &latest[*slot-1]
		class[i], s.earlier[i], *last = classes.Value(int(*slot-1)), *last, int32(i+1)
		for s.earlier[*last-1] != 0 && s.join(s.earlier[*last-1]-1, *last-1) {
			*last = s.earlier[*last-1]
		}
	}
}

// join moves instruction first to where the equal instruction second can read it, if that costs no path anything.
func (s *sharer) join(first, second int32) bool {
	from, later := s.place[first], s.place[second]
	arm, op := s.armOf(int(later)), s.src.Code[first].Op
	to := s.nodes[from].parent
	if to < 0 || s.src.Code[to].Op != ir.OpIf || op == ir.OpUniform && len(s.src.Args(int(first))) > 0 {
		return false
	}
	if bothArms := s.armOf(int(from)) == to+1 && int(arm) == s.partner(int(to))+1; !bothArms {
		for to >= 0 && s.src.Code[to].Op == ir.OpIf && s.armOf(int(to)) != arm {
			to = s.nodes[to].parent
		}
		if to < 0 || s.src.Code[to].Op != ir.OpIf || op == ir.OpTexture || int(later) > s.end(int(to))+shareReach && s.cost(int(first)) > 0 {
			return false
		}
	}
	for _, a := range s.src.Args(int(first)) {
		if a.IsInstr() && s.place[a.Index()] > to {
			return false
		}
	}
	s.place[first], s.gains = to, s.gains || s.cost(int(first)) > 0
	return true
}
