package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// A chain of multiplies and adds can run in one group, as a dot product. Whether
// that pays, and fits the ports, is known only while packing, so selection
// leaves every chain as scalar instructions.
//
//	%a = MUL_IEEE %x, %u
//	%b = MULADD_IEEE %y, %v, %a   =>   x: %b = DOT_IEEE %y, %v
//	                                   y:      MUL_IEEE %x, %u

// dotPolicy says which chains become dot products.
type dotPolicy uint8

const (
	// wholeDots joins part of a chain only if it is far longer than the other work.
	wholeDots dotPolicy = iota
	eagerDots
	noDots
)

func isSum(op isa.Op) bool { return op == isa.OpMulAddIEEE || op == isa.OpAdd }

// findLink returns the node that only adds something to n's result, and which of its operands that is.
func (p *packer) findLink(n int32) (next int32, operand int8) {
	node, op := &p.list.Nodes[n], p.nodes[n].op
	if !isSum(op) && op != isa.OpMulIEEE || node.Instr.Flags&(clamp|machine.Precise) != 0 || node.Instr.Attrs[attrScale] != 0 || node.Writes[0] < 0 {
		return -1, 0
	}
	value := &p.list.Values[node.Writes[0]]
	if value.Uses != 1 || value.LiveOut || !isSum(p.nodes[value.LastUse].op) {
		return -1, 0
	}
	user := &p.list.Nodes[value.LastUse]
	k := slices.Index(user.Reads, node.Writes[0])
	if user.Instr.Flags&machine.Precise != 0 || user.Instr.Srcs[k].Mods != 0 || len(user.Reads) == 3 && k != 2 {
		return -1, 0
	}
	return value.LastUse, int8(k)
}

// tryChain places the longest chain from n on that is ready, fits and is worth its slots.
func (p *packer) tryChain(n int32) bool {
	var buffer [channels]int32
	chain, terms := append(buffer[:0], n), 1
	if isSum(p.nodes[n].op) {
		terms++
	}
	for next := p.nodes[n].link; next >= 0 && terms < channels && p.isReadyAfter(next, chain); next = p.nodes[next].link {
		chain, terms = append(chain, next), terms+1
	}
	// whole is the longest chain that the constant ports allow.
	whole := p.nodes[chain[len(chain)-1]].link < 0 || terms == channels
	if p.strategy.dots == noDots || !whole && p.strategy.dots != eagerDots && !p.isCritical(n, 2) {
		return false
	}
	for ; len(chain) > 1; chain, terms = chain[:len(chain)-1], terms-1 {
		slots := terms
		if p.chip < isa.Evergreen {
			slots = channels
		}
		if (slots == len(chain) || p.isCritical(n, 1)) && int(p.group.opCount)+slots <= len(p.group.ops) && p.addChain(chain) {
			return true
		}
		if p.strategy.dots != eagerDots && !p.isCritical(n, 2) {
			break
		}
	}
	return false
}

func (p *packer) isReadyAfter(n int32, chain []int32) bool {
	return p.list.Earliest(n) <= p.list.Cycle && !slices.ContainsFunc(p.list.Nodes[n].Preds, func(e schedule.Edge) bool {
		return p.list.CycleOf(e.Node) < 0 && !slices.Contains(chain, e.Node)
	})
}

func (p *packer) addChain(chain []int32) bool {
	one := source{operand: &oneOperand, value: -1}
	last := chain[len(chain)-1]
	var buffer [channels]slotOp
	ops := buffer[:0]
	term := func(a, b source) {
		ops = append(ops, slotOp{instr: p.list.Nodes[last].Instr, op: isa.OpMulIEEE, src: [3]source{a, b}, value: -1})
	}
	// The sum flows from the highest slot down, so the last link comes first.
	for i, n := range slices.Backward(chain) {
		switch {
		case p.nodes[n].op != isa.OpAdd:
			term(p.source(n, 0), p.source(n, 1))
		case i > 0:
			term(p.source(n, 1-int(p.nodes[chain[i-1]].linkOperand)), one)
		default:
			term(p.source(n, 0), one)
		}
		if i == 0 && isSum(p.nodes[n].op) {
			term(p.source(n, len(p.list.Nodes[n].Reads)-1), one)
		}
	}
	e := entry{layout: dotChain}
	if p.chip < isa.Evergreen {
		e.layout = dotFour
	}
	p.aim(&e, &ops[0], last)
	if p.group.add(p.chip, e, ops) != schedule.Fits {
		return false
	}
	for i, n := range chain {
		p.list.Place(n)
		p.record(n)
		if n != last {
			p.unused = append(p.unused, &p.list.Nodes[n].Instr.Dsts[0], &p.list.Nodes[chain[i+1]].Instr.Srcs[p.nodes[n].linkOperand])
		}
	}
	return true
}
