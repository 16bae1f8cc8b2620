package tesla

import (
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// Hiding latency may cost a few registers, while all warps still fit.
const (
	spareRegisters = 3
	fullOccupancy  = 16
)

var lists = sync.Pool{New: func() any { return new(schedule.List) }}

func isSlow(in *machine.Instr) bool { return isTexture(in.Op) || in.Op == opLoad }

// memoryModel counts a read of a texture or of l[] in the instructions that
// one warp must issue to hide it, as the other resident warps take their turns.
func memoryModel(registers int) *schedule.Model {
	turn := isa.Warps(registers) * isa.IssueCycles
	delay := (isa.MemoryLatency + turn - 1) / turn
	return &schedule.Model{Delay: func(in *machine.Instr) int {
		if isSlow(in) {
			return delay
		}
		return 0
	}}
}

// hideLatency starts reads of textures and of l[] early, and puts other work
// before their first use. Otherwise it keeps the order, which needs few registers.
//
//	%b = interp ..              %t = texauto ..
//	%t = texauto ..       =>    %b = interp ..
//	%r = fmul %t, %b            %r = fmul %t, %b
func hideLatency(f *machine.Func, c *target.Context) error {
	if len(f.Interface.Textures) == 0 && f.FrameBytes == 0 {
		return nil
	}
	model := &schedule.Model{}
	graph := schedule.NewGraph(f, f.Liveness(), model)
	defer graph.Release()
	list := lists.Get().(*schedule.List)
	defer lists.Put(list)
	var profile []int32
	peak := 0
	for b := range f.Blocks {
		body := f.Blocks[b].Body()
		if len(body) < 3 || !slices.ContainsFunc(body, isSlow) {
			continue
		}
		graph.Build(b)
		profile = slices.Grow(profile[:0], len(graph.Nodes))[:len(graph.Nodes)]
		peak = max(peak, int(graph.Profile(profile)))
		limit := min(max(peak, min(peak+spareRegisters, fullOccupancy-2)), c.Regs-spareRegisters)
		*model, list.Limit = *memoryModel(limit + 2), int32(max(limit, 1))
		list.Start(graph)
		prioritise(list, model)
		for placed := range body {
			n := nextWithoutStall(list)
			for range list.Stall(n) {
				list.Advance()
			}
			list.Place(n)
			list.Advance()
			body[placed] = graph.Nodes[n].Instr
		}
	}
	return nil
}

// prioritise ranks each instruction by the latest place from which it delays nothing.
func prioritise(list *schedule.List, model *schedule.Model) {
	for n := len(list.Nodes) - 1; n >= 0; n-- {
		node := list.Nodes[n]
		lead := int32(model.Delay(node.Instr))
		if list.Priority[n] = int32(-n); lead > 0 {
			lead++ // its own old place no longer counts
		}
		for _, e := range node.Succs {
			list.Priority[n] = max(list.Priority[n], list.Priority[e.Node]+lead)
		}
	}
}

func nextWithoutStall(list *schedule.List) int32 {
	const window = 16
	ready, best := list.Ready(), list.Frontier()
	for _, n := range ready[:min(len(ready), window)] {
		if list.Stall(n) <= list.Stall(best) && list.Affordable(n) {
			if best = n; list.Stall(n) == 0 {
				break
			}
		}
	}
	return best
}
