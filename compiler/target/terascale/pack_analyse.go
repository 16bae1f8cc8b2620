package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// nodeInfo is what the packer knows about an instruction before it starts.
type nodeInfo struct {
	kind        kind
	op          isa.Op
	slots       uint8
	usesAddress bool
	// link is the next node of a chain that may become a dot product, or -1.
	linkOperand int8
	link        int32
	// segment counts the runs of fetches before it.
	segment int32
	// depth is the groups that must follow in its segment.
	depth int32
}

var unitSlots = [...]uint8{
	isa.UnitAny: 1, isa.UnitVector: 1, isa.UnitX: 1, isa.UnitTrans: 1,
	isa.UnitPair: 2, isa.UnitRepeatThree: 3, isa.UnitFour: 4, isa.UnitRepeatFour: 4,
}

func (p *packer) width() int32 {
	if p.chip == isa.Cayman {
		return channels
	}
	return isa.SlotT + 1
}

func (p *packer) analyse() {
	p.describeNodes()
	p.rank()
	p.limitPressure()
}

func (p *packer) describeNodes() {
	nodes := p.list.Nodes
	p.nodes, p.slotsLeft = slices.Grow(p.nodes[:0], len(nodes)), append(p.slotsLeft[:0], 0)
	for n := range nodes {
		in := nodes[n].Instr
		info := nodeInfo{kind: kindOf(p.chip, in), link: -1}
		if n > 0 && p.nodes[n-1].kind == kindFetch && info.kind != kindFetch {
			p.slotsLeft = append(p.slotsLeft, 0)
		}
		if info.segment = int32(len(p.slotsLeft) - 1); info.kind == kindALU {
			info.op = aluOpOf(p.chip, in)
			if info.op.Has(isa.Interpolates) && in.Dsts[1].Kind == machine.None {
				info.op += isa.OpInterpX - isa.OpInterpXY // x or z alone takes two slots, not four
			}
			info.slots = unitSlots[info.op.Unit(p.chip)]
			info.usesAddress = info.op == isa.OpSetCFIndex0 || info.op == isa.OpMov && isRelative(in)
			p.slotsLeft[info.segment] += int32(info.slots)
		}
		p.nodes = append(p.nodes, info)
	}
	p.values = slices.Grow(p.values[:0], len(p.list.Values))
	for _, value := range p.list.Values {
		lasts := value.LiveOut || value.Def < 0 || p.nodes[value.Def].kind != kindALU ||
			value.LastUse >= 0 && (p.nodes[value.LastUse].kind != kindALU || p.nodes[value.LastUse].segment != p.nodes[value.Def].segment)
		p.values = append(p.values, valueInfo{lasts: lasts, counted: value.Def < 0 && value.Weight > 0})
	}
}

// rank puts the current segment first, and within it the critical path.
func (p *packer) rank() {
	const segmentWeight, depthWeight = 1 << 13, 4
	for n := int32(len(p.nodes) - 1); n >= 0; n-- {
		info := &p.nodes[n]
		if info.kind == kindALU && p.dotProducts {
			info.link, info.linkOperand = p.findLink(n)
		}
		for _, e := range p.list.Nodes[n].Succs {
			if next := &p.nodes[e.Node]; next.segment == info.segment && next.kind <= kindALU {
				latency := int32(e.Latency)
				if next.usesAddress || next.op.Has(isa.Queues) {
					latency++
				}
				info.depth = max(info.depth, next.depth+latency)
			}
		}
		priority := min(depthWeight*info.depth, segmentWeight/2) - min(info.segment, 1<<17)*segmentWeight
		if p.strategy.inOrder {
			priority -= min(n, segmentWeight/2-depthWeight)
		}
		switch {
		case info.kind == kindFree:
			priority += segmentWeight / 4
		case info.kind != kindALU:
			priority--
		case info.slots > 1 || info.op.Unit(p.chip) == isa.UnitTrans:
			priority += p.strategy.scarceBonus // few such operations fit in a group
			if info.op == isa.OpInterpZW {
				priority++ // x and y go last, so that they can overwrite i and j
			}
		}
		p.list.Priority[n] = priority
	}
}

// isCritical reports whether the path from n, rather than the amount of work, will decide the segment's length.
func (p *packer) isCritical(n, margin int32) bool {
	return (p.nodes[n].depth+1)*p.width() > (margin+1)*p.slotsLeft[p.nodes[n].segment]/2
}

// limitPressure lets the schedule use the registers that the shader needs anyway.
// Clause temporaries are free, but hold nothing where a clause ends.
func (p *packer) limitPressure() {
	if len(p.f.Regs) == 0 {
		return
	}
	last := int32(len(p.nodes) - 1)
	for n := range last + 1 {
		if p.nodes[n].kind >= kindFetch || n == last || n == 0 || p.nodes[n+1].kind >= kindFetch {
			p.list.Reserve(n, tempUnits)
		}
	}
	p.peak = max(p.peak, (p.list.Peak+channels-1)/channels*channels)
	p.list.Limit = max(min(p.peak+p.strategy.headroom, p.ceiling), 1)
}

// lowerBound returns issue slots that the block needs under any schedule.
func (p *packer) lowerBound() int {
	var path, slots, trans, fetches, stores int32
	earliest := make([]int32, len(p.nodes))
	for n, info := range p.nodes {
		for _, e := range p.list.Nodes[n].Preds {
			from := &p.nodes[e.Node]
			if at := earliest[e.Node]; e.Kind == schedule.ReadAfterWrite && from.kind == kindALU && from.link != int32(n) {
				earliest[n] = max(earliest[n], at+1)
			} else if e.Kind == schedule.ReadAfterWrite {
				earliest[n] = max(earliest[n], at)
			}
		}
		switch info.kind {
		case kindALU:
			if path, slots = max(path, earliest[n]+1), slots+int32(info.slots); info.op.Unit(p.chip) == isa.UnitTrans {
				trans++
			}
		case kindFetch:
			fetches++
		case kindCF:
			stores = 1
		}
	}
	groups := max(path, trans, (slots+p.width()-1)/p.width())
	return int(groups + min(groups, 1) + fetches + min(fetches, 1) + stores)
}
