package v3d

import (
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// minSpillRegisters is the payload's four, the scratch address, and one to compute that in.
const minSpillRegisters = 6

// allocate gives every value an entry of the register file. Four threads have 32
// each and two have 64; a spill costs a trip to memory, so threads go first.
// Code that spills keeps its last register for the scratch address.
func allocate(f *machine.Func, c *target.Context) error {
	try := func(threads, reserved int) error {
		registers := min(c.Regs, isa.FileSize(threads))
		f.SetProp(propThreads, threads)
		f.SetProp(propRegisters, registers)
		if err := regalloc.Allocate(f, regalloc.Options{Limits: []int{registers - reserved}, NoSpill: reserved == 0}); err != nil {
			return err
		}
		if regalloc.Footprint(f, 0) > registers {
			return regalloc.ErrTooFewRegisters // a payload register lies above the cap
		}
		return nil
	}
	threads := mostThreads(f)
	err := try(threads, 0)
	if errors.Is(err, regalloc.ErrTooFewRegisters) && c.Regs > isa.FileSize(threads) {
		threads = 2
		err = try(threads, 0)
	}
	if errors.Is(err, regalloc.ErrTooFewRegisters) && c.Regs >= minSpillRegisters {
		err = try(threads, 1)
	}
	return err
}

// mostThreads returns 2 if a lookup has more operands than the TMU takes from one of four threads.
func mostThreads(f *machine.Func) int {
	for in := range f.All {
		if in.Op == opLookup && countPresent(in.Srcs) > isa.QueueSize(4) {
			return 2
		}
	}
	return 4
}

func countPresent(operands []machine.Operand) (n int) {
	for _, o := range operands {
		if o.Kind != machine.None {
			n++
		}
	}
	return n
}

// resultWords returns how much of the TMU's queue an instruction fills.
func resultWords(in *machine.Instr) int {
	switch in.Op {
	case opLookup:
		return countPresent(in.Dsts)
	case opLoad, opAtomic, machine.OpReload:
		return len(in.Dsts)
	}
	return 0
}

// batchRequests moves a TMU request up to the one before it, with the operations
// that it needs, where the queue and the registers have room for both results.
//
//	%a = lookup %s;  %b = fmul %a, 2.0         %t = fadd %s, 1.0;  %a = lookup %s
//	%t = fadd %s, 1.0;  %c = lookup %t    =>   %c = lookup %t;  %b = fmul %a, 2.0
func batchRequests(f *machine.Func, c *target.Context) error {
	var b batcher
	for i := range f.Blocks {
		requests := 0
		for _, in := range f.Blocks[i].Instrs {
			requests += min(resultWords(in), 1)
		}
		if requests < 2 {
			continue
		}
		if b.Graph == nil {
			b.Graph = schedule.NewGraph(f, f.Liveness(), &schedule.Model{})
			b.threads = mostThreads(f)
		}
		b.Build(i)
		b.run(f.Blocks[i].Instrs, c.Regs)
	}
	return nil
}

// A request looks so many instructions ahead for partners, which may bring so many along.
const (
	batchReach     = 160
	batchAncestors = 48
)

type batcher struct {
	*schedule.Graph
	threads  int
	pressure []int32
	// visited holds, by node, the last search that reached it, or -1 once it is placed.
	visited   []int32
	search    int32
	ancestors []int32
}

func (b *batcher) run(out []*machine.Instr, registers int) {
	b.pressure, b.visited = make([]int32, len(b.Nodes)), make([]int32, len(b.Nodes))
	if peak := int(b.Profile(b.pressure)); peak > isa.FileSize(4) && registers > isa.FileSize(4) {
		b.threads = 2
	}
	room := int32(min(registers, isa.FileSize(b.threads)) - 2)
	place := func(n int32) { out[0], out, b.visited[n] = b.Nodes[n].Instr, out[1:], -1 }
	var batch []int32
	for first := range int32(len(b.Nodes)) {
		if b.visited[first] < 0 {
			continue
		}
		batch = append(batch[:0], first)
		words, end := resultWords(b.Nodes[first].Instr), min(first+batchReach, int32(len(b.Nodes)))
		for next := first + 1; next < end && words > 0 && words < isa.QueueSize(b.threads); next++ {
			more := resultWords(b.Nodes[next].Instr)
			if more == 0 || b.visited[next] < 0 || words+more > isa.QueueSize(b.threads) || !b.canHoist(first, next, room) {
				continue
			}
			for _, n := range b.ancestors {
				place(n)
			}
			batch, words = append(batch, next), words+more
		}
		for _, n := range batch {
			place(n)
		}
	}
}

// canHoist finds the unplaced nodes that a request needs, none of which may be a
// request, and books the registers for moving them up to first.
func (b *batcher) canHoist(first, request, room int32) bool {
	b.ancestors = append(b.ancestors[:0], request)
	b.search++
	for k := 0; k < len(b.ancestors); k++ {
		for _, e := range b.Nodes[b.ancestors[k]].Preds {
			if b.visited[e.Node] < 0 || b.visited[e.Node] == b.search {
				continue
			}
			if resultWords(b.Nodes[e.Node].Instr) > 0 || len(b.ancestors) > batchAncestors {
				return false
			}
			b.visited[e.Node], b.ancestors = b.search, append(b.ancestors, e.Node)
		}
	}
	b.visited[request] = b.search
	var longer int32 // values that now live from the batch on
	for _, n := range b.ancestors {
		if slices.ContainsFunc(b.Nodes[n].Succs, func(e schedule.Edge) bool {
			return e.Kind == schedule.ReadAfterWrite && b.visited[e.Node] != b.search
		}) {
			longer += int32(max(resultWords(b.Nodes[n].Instr), 1))
		}
	}
	span := b.pressure[first:request]
	if slices.Max(span)+longer > room || span[0]+longer+int32(len(b.Nodes[request].Reads))/2 > room {
		return false
	}
	for k := range span {
		span[k] += longer
	}
	b.ancestors = b.ancestors[1:]
	slices.Sort(b.ancestors)
	return true
}
