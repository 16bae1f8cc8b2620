package schedule

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// OrderForPressure reorders each block, from the bottom up, so that values are
// made as late as their readers allow. A block keeps its order if that needs
// fewer units of the file.
//
//	%a = interp ..            %a = interp ..
//	%b = interp ..       =>   %c = mul %a, %a
//	%c = mul %a, %a           %b = interp ..
func OrderForPressure(f *machine.Func, file int) {
	o := orderer{Graph: NewGraph(f, f.Liveness(), &Model{File: file})}
	defer o.Release()
	for b := range f.Blocks {
		instrs := f.Blocks[b].Instrs
		if len(instrs) <= 3 {
			continue
		}
		o.Build(b)
		o.waits = reuse.Zeroed(o.waits, len(instrs))
		if before := o.Profile(o.waits); o.run() <= before {
			for i, n := range o.order {
				instrs[len(instrs)-1-i] = o.Nodes[n].Instr
			}
		}
	}
}

// orderer works on runs of glued nodes, each named by its first node.
type orderer struct {
	*Graph
	head, waits []int32
	ready       []int32 // ascending
	order       []int32 // from the last instruction to the first
	live        []bool
}

// orderWindow is how many of the latest ready runs are compared.
const orderWindow = 24

func (o *orderer) run() (peak int32) {
	count := int32(len(o.Nodes))
	o.head, o.waits, o.live = reuse.Zeroed(o.head, len(o.Nodes)), reuse.Zeroed(o.waits, len(o.Nodes)), reuse.Zeroed(o.live, len(o.Values))
	o.ready, o.order = o.ready[:0], slices.Grow(o.order[:0], len(o.Nodes))
	pressure := o.Entering
	for v, value := range o.Values {
		if o.live[v] = value.LiveOut; value.LiveOut && value.Def >= 0 {
			pressure += int32(value.Weight)
		} else if !value.LiveOut && value.Def < 0 {
			pressure -= int32(value.Weight)
		}
	}
	for n := range count {
		if o.head[n] = n; n > 0 && o.Nodes[n].Instr.Flags&machine.Glued != 0 {
			o.head[n] = o.head[n-1]
		}
		for _, e := range o.Nodes[n].Preds {
			if o.head[e.Node] != o.head[n] {
				o.waits[o.head[e.Node]]++
			}
		}
	}
	for n := range o.head[count-1] {
		if o.head[n] == n && o.waits[n] == 0 {
			o.ready = append(o.ready, n)
		}
	}
	for next := o.head[count-1]; ; {
		pressure += o.delta(next)
		peak = max(peak, pressure)
		o.place(next)
		if len(o.ready) == 0 {
			return peak
		}
		best, bestDelta := 0, int32(1<<30)
		for i := len(o.ready) - 1; i >= max(len(o.ready)-orderWindow, 0); i-- {
			// Anything that frees a register goes at once; otherwise the first order is a fair guide.
			if delta := min(o.delta(o.ready[i]), 1); delta < bestDelta {
				best, bestDelta = i, delta
			}
		}
		next = o.ready[best]
		o.ready = slices.Delete(o.ready, best, best+1)
	}
}

func (o *orderer) end(head int32) int32 {
	n := head + 1
	for int(n) < len(o.head) && o.head[n] == head {
		n++
	}
	return n
}

// delta returns how much higher the pressure is before the run than after it.
func (o *orderer) delta(head int32) (delta int32) {
	for n, end := head, o.end(head); n < end; n++ {
		node := &o.Nodes[n]
		for _, v := range node.Writes {
			if v >= 0 && o.live[v] && o.Values[v].Def == n {
				delta -= int32(o.Values[v].Weight)
			}
		}
		for k, v := range node.Reads {
			if v >= 0 && !o.live[v] && o.Values[v].Def < head && !slices.Contains(node.Reads[:k], v) {
				delta += int32(o.Values[v].Weight)
			}
		}
	}
	return delta
}

func (o *orderer) place(head int32) {
	for n := o.end(head) - 1; n >= head; n-- {
		o.order = append(o.order, n)
		for _, v := range o.Nodes[n].Reads {
			if v >= 0 {
				o.live[v] = true
			}
		}
		for _, e := range o.Nodes[n].Preds {
			if from := o.head[e.Node]; from != head {
				if o.waits[from]--; o.waits[from] == 0 {
					i, _ := slices.BinarySearch(o.ready, from)
					o.ready = slices.Insert(o.ready, i, from)
				}
			}
		}
	}
}
