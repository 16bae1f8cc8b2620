package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// batchFetches moves independent fetches together, so that they share a clause
// and wait for memory once, and moves exports to the end. Each switch between
// ALU and other work costs two CF instructions.
//
//	%a = SAMPLE ..            %a = SAMPLE ..
//	%b = MUL %a ..       =>   %c = SAMPLE ..
//	%c = SAMPLE ..            %b = MUL %a ..
func batchFetches(chip isa.Chip, f *machine.Func, regs int) {
	b := batcher{chip: chip, graph: schedule.NewGraph(f, nil, &schedule.Model{}), most: max(min(chip.MaxFetches(), regs/3), 1)}
	defer b.graph.Release()
	for i := range f.Blocks {
		block := &f.Blocks[i]
		fetches := 0
		for _, in := range block.Instrs {
			if kindOf(chip, in) == kindFetch {
				fetches++
			}
		}
		if fetches > 0 {
			b.graph.Build(i)
			b.reorder(block.Instrs[:0])
		}
		if block.Control().Op == machine.OpEnd {
			sinkExports(f, block, regs)
		}
	}
}

type batcher struct {
	chip  isa.Chip
	graph *schedule.Graph
	most  int
	// placed marks the nodes that are in the new order. mark is scratch.
	placed, mark []bool
	batch        []int
}

// batchReach is how many instructions a fetch may move up.
const batchReach = 1000

func (b *batcher) reorder(out []*machine.Instr) {
	nodes := b.graph.Nodes
	b.placed, b.mark = make([]bool, len(nodes)), make([]bool, len(nodes))
	// Work that the first batch does not need can wait until it is under way.
	first := slices.IndexFunc(nodes, func(n schedule.Node) bool { return kindOf(b.chip, n.Instr) == kindFetch })
	if first < batchReach {
		out = b.emitBatch(out, 0)
	}
	for n := range nodes {
		if !b.placed[n] && kindOf(b.chip, nodes[n].Instr) == kindFetch {
			out = b.emitBatch(out, n)
		} else if !b.placed[n] {
			out, b.placed[n] = append(out, nodes[n].Instr), true
		}
	}
}

// emitBatch appends the fetches from node start on that wait for no other, after all that they need.
func (b *batcher) emitBatch(out []*machine.Instr, start int) []*machine.Instr {
	nodes := b.graph.Nodes
	end := min(start+batchReach, len(nodes)-1)
	blocked := b.mark
	b.batch = b.batch[:0]
	for n := start; n < end; n++ {
		if b.placed[n] {
			continue
		}
		blocked[n] = slices.ContainsFunc(nodes[n].Preds, func(e schedule.Edge) bool { return blocked[e.Node] })
		if kindOf(b.chip, nodes[n].Instr) == kindFetch {
			if !blocked[n] {
				b.batch = append(b.batch, n)
			}
			blocked[n] = true
		}
	}
	clear(b.mark[start:end])
	// Clauses of equal size need fewer registers than full ones and a short one.
	clauses := (len(b.batch) + b.most - 1) / b.most
	b.batch = b.batch[:(len(b.batch)+clauses-1)/clauses]
	needed := b.mark
	last := b.batch[len(b.batch)-1]
	for _, n := range b.batch {
		needed[n] = true
	}
	for n := last; n >= start; n-- {
		if needed[n] {
			for _, e := range nodes[n].Preds {
				needed[e.Node] = !b.placed[e.Node]
			}
		}
	}
	for n := start; n <= last; n++ {
		if needed[n] && kindOf(b.chip, nodes[n].Instr) != kindFetch {
			out, b.placed[n] = append(out, nodes[n].Instr), true
		}
		needed[n] = false
	}
	for _, n := range b.batch {
		out, b.placed[n] = append(out, nodes[n].Instr), true
	}
	return out
}

// sinkExports moves the exports to the end, unless their operands would take over half the registers.
func sinkExports(f *machine.Func, block *machine.Block, regs int) {
	var exports []*machine.Instr
	exported := make([]bool, len(f.Regs))
	for _, in := range block.Instrs {
		if slices.ContainsFunc(in.Dsts, func(o machine.Operand) bool { return o.Kind == machine.Virtual && exported[o.Index] }) {
			return
		}
		if in.Op == opExport {
			exports = append(exports, in)
			for _, src := range in.Srcs {
				if src.Kind == machine.Physical {
					return
				} else if src.Kind == machine.Virtual {
					exported[src.Index] = true
				}
			}
		}
	}
	if len(exports) <= regs/2 {
		control := block.Control()
		others := slices.DeleteFunc(block.Body(), func(in *machine.Instr) bool { return in.Op == opExport })
		block.Instrs = append(append(others, exports...), control)
	}
}
