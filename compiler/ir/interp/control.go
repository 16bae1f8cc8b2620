package interp

import (
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// A lane's place is twice the index of its next instruction. The odd place after
// an EndLoop is the latch, where lanes wait for each other before the next turn.
const finished = math.MaxInt

func after(i int32) int   { return 2 * int(i+1) }
func latch(end int32) int { return 2*int(end) + 1 }

// run takes some lanes through a function.
func (s *Shader) run(f *function, lanes []int, depth int) error {
	for _, l := range lanes {
		f.place[l] = 0
	}
	for {
		place := s.gather(f, lanes)
		if place == finished {
			return nil
		}
		i := place / 2
		if place%2 == 1 {
			s.repeat(f, i)
			continue
		}
		for ; ; i++ {
			op := f.Code[i].Op
			if op == ir.OpPhi || op == ir.OpParam {
				continue
			}
			for range (len(f.active) + device.MaxLanes - 1) / device.MaxLanes {
				if err := s.bindings.Step(1); err != nil {
					return err
				}
			}
			if op.Is(ir.Control) {
				s.jump(f, i)
				break
			}
			if op != ir.OpCall {
				s.execute(f, i)
			} else if err := s.call(f, i, depth+1); err != nil {
				return err
			}
		}
	}
}

// gather makes the lanes that are furthest behind the active ones.
func (s *Shader) gather(f *function, lanes []int) (place int) {
	place = finished
	for _, l := range lanes {
		if s.lanes[l].stopped || f.place[l] > place {
			continue
		}
		if f.place[l] < place {
			place, f.active = f.place[l], f.active[:0]
		}
		f.active = append(f.active, l)
	}
	return place
}

// repeat starts a loop's next turn. Discarded lanes go along only while a
// neighbour may need them: a loop may count on discard to end it.
func (s *Shader) repeat(f *function, end int) {
	var liveQuads uint32
	for _, l := range f.active {
		f.place[l] = after(f.partner[end])
		if p := s.lanes[l].pixel; p != nil && !p.Discarded {
			liveQuads |= 1 << (l / 4)
		}
	}
	for _, l := range f.active {
		s.lanes[l].stopped = s.lanes[l].pixel != nil && liveQuads&(1<<(l/4)) == 0
	}
}

func (s *Shader) jump(f *function, i int) {
	at, args := int32(i), f.Args(i)
	join, place := at, after(at) // the marker whose phis get the values
	switch f.Code[i].Op {
	case ir.OpIf:
		for _, l := range f.active {
			if f.place[l] = place; s.read(f, args[0], l) == 0 {
				f.place[l] = after(f.partner[i])
			}
		}
		return
	case ir.OpElse:
		join, place = f.partner[i], after(f.partner[i])
	case ir.OpEndLoop:
		join, place = f.partner[i], latch(at)
	case ir.OpContinue:
		join, place = f.partner[i], latch(f.partner[f.partner[i]])
	case ir.OpBreak:
		join = f.partner[f.partner[i]]
		place = after(join)
	case ir.OpReturn:
		place = finished
	}
	first := len(f.Params)
	if place != finished {
		first = int(f.firstOf[join+1])
	}
	s.move(f, args, f, first)
	for _, l := range f.active {
		f.place[l] = place
	}
}

// move copies values of the active lanes to consecutive rows, all at once.
func (s *Shader) move(f *function, values []ir.Value, to *function, first int) {
	for _, l := range f.active {
		s.moved = s.moved[:0]
		for _, v := range values {
			s.moved = append(s.moved, s.read(f, v, l))
		}
		for k, bits := range s.moved {
			to.rows[(first+k)*s.width+l] = bits
		}
	}
}

func (s *Shader) call(f *function, i, depth int) error {
	if depth > diag.MaxNesting {
		return diag.Errorf(int(f.Code[i].Line), 0, "calls are nested more than %d deep", diag.MaxNesting)
	}
	callee := &s.functions[f.Code[i].Imm]
	s.move(f, f.Args(i), callee, 0)
	if err := s.run(callee, f.active, depth); err != nil {
		return err
	}
	f.active = slices.DeleteFunc(f.active, func(l int) bool { return s.lanes[l].stopped })
	for k := range callee.Results {
		f.copyActive(s.result(f, i, k), s.row(callee, len(callee.Params)+k))
	}
	return nil
}

func (f *function) copyActive(to, from []uint32) {
	for _, l := range f.active {
		to[l] = from[l]
	}
}
