package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
)

// strategy is one way to pack a block.
type strategy struct {
	// headroom is how many units the pressure may rise above what the shader needs anyway.
	headroom int32
	// scarceBonus raises the priority of t-only and multi-slot operations, in quarters of a group.
	scarceBonus int32
	dots        dotPolicy
	// inOrder finishes one computation before it starts the next, which keeps the t slot fed.
	inOrder bool
}

// strategies are tried in order, until one meets the block's lower bound or the budget is spent.
var strategies = []strategy{
	{headroom: 8, scarceBonus: 6},
	{headroom: 8, scarceBonus: 2, dots: noDots},
	{headroom: 2, scarceBonus: 6, dots: eagerDots, inOrder: true},
}

const (
	// searchBudget is how many instructions of one block may be packed in all its attempts.
	searchBudget = 300
	maxPooledOps = 1024
)

func (p *packer) packFunc() error {
	graph := schedule.NewGraph(p.f, p.live, &timing)
	defer graph.Release()
	p.blocks = make([]packedBlock, len(p.f.Blocks))
	p.list.Explain, p.list.Limit = p.explain, 0
	p.size, p.gprs = p.f.Len(), max(preloadedGPRs(p.f), 1)
	openIfs := []int{0} // within each open loop
	for b := range p.f.Blocks {
		control, top := p.f.Blocks[b].Control(), len(openIfs)-1
		p.blocks[b].leavesInClause = p.shortFlow && openIfs[top] == 0 && canLeaveInClause(p.chip, control)
		switch control.Op {
		case machine.OpIf:
			openIfs[top]++
		case machine.OpEndIf:
			openIfs[top]--
		case machine.OpLoop:
			openIfs = append(openIfs, 0)
		case machine.OpEndLoop:
			openIfs = openIfs[:top]
		}
		if len(p.f.Blocks[b].Instrs) == 1 && len(control.Srcs) == 0 {
			p.blocks[b].placed = []placed{{instr: control}}
			continue
		}
		graph.Build(b)
		if err := p.searchBlock(graph, b); err != nil {
			return err
		}
	}
	return nil
}

// searchBlock keeps the best of several packings. A tenth fewer issue slots in the shader is worth a third more registers.
func (p *packer) searchBlock(graph *schedule.Graph, b int) error {
	best, bestCost, bestGPRs, bound := &p.blocks[b], 0, 0, 0
	var choices []choice
	elsewhere := (p.size - len(graph.Nodes)) / 3
	for i, way := range strategies[:min(max(searchBudget/len(graph.Nodes), 1), len(strategies))] {
		p.strategy, p.packedBlock = way, packedBlock{leavesInClause: best.leavesInClause}
		if err := p.packBlock(graph, b); err != nil {
			return err
		}
		issue, gprs := p.issue(), max(int(p.channels.gprs), p.gprs)
		if total := issue + elsewhere; i == 0 || total*total*total*gprs < bestCost {
			*best, bestCost, bestGPRs, choices = p.packedBlock, total*total*total*gprs, gprs, slices.Clone(p.channels.choices)
		}
		p.channels.undo()
		if i == 0 {
			bound = p.lowerBound()
		}
		if issue <= bound {
			break
		}
	}
	for _, made := range choices {
		p.channels.choose(p.f.Reg(made.reg), made.channel)
	}
	p.bound, p.gprs = p.bound+bound, bestGPRs
	return nil
}

// issue counts a block's slots, with each run of CF instructions as one.
func (b *packedBlock) issue() (slots int) {
	for i, c := range b.clauses {
		if c.kind != kindCF {
			slots += 1 + len(c.groups) + len(c.instrs)
		} else if i == 0 || b.clauses[i-1].kind != kindCF {
			slots++
		}
	}
	return slots
}
