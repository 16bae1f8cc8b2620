package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// maxGroupUnits is five instructions and two pairs of literals.
const maxGroupUnits = isa.SlotT + 1 + isa.MaxLiterals/2

// fillGroup makes the next ALU group, and reports whether anything went in it.
func (p *packer) fillGroup() bool {
	if p.clause.units+maxGroupUnits > isa.MaxClauseUnits {
		p.closeClause()
	}
	p.group.groupUse = groupUse{trans: -1, lines: p.clause.lines}
	p.wantsAddress, p.lacksCacheLine = -1, false
	if n := p.hasAddress; n >= 0 {
		p.hasAddress = -1
		p.tryALU(n) // alone in the group, with its constants locked, it fits
	}
	p.list.Fill(p.try)
	if p.wantsAddress >= 0 && p.hasAddress < 0 {
		p.loadAddress(p.wantsAddress)
	}
	killed := p.hasAddress < 0 && p.tryKill()
	if control := int32(len(p.nodes) - 1); p.list.Done() && !killed && p.nodes[control].kind == kindALU && p.list.Earliest(control) <= p.list.Cycle {
		p.tryTest(control)
	}
	if p.group.entryCount == 0 {
		return false
	}
	p.closeGroup()
	if killed || p.lacksCacheLine && p.hasAddress < 0 && !p.clause.tests {
		p.closeClause()
	}
	return true
}

func (p *packer) try(n int32) schedule.Reason {
	switch info := &p.nodes[n]; {
	case info.kind == kindFree && info.segment <= p.nodes[p.list.Frontier()].segment:
		p.placeWhole(n)
		return schedule.Fits
	case info.kind != kindALU:
		return needsOwnPlace
	case info.op.Has(isa.Kills):
		return endsClause
	case int(p.group.opCount) == len(p.group.ops):
		return noSlot
	}
	if p.dotProducts && p.tryChain(n) {
		return schedule.Fits
	}
	try := p.tryALU
	if p.nodes[n].op.Has(isa.Queues) {
		try = p.request
	}
	reason := try(n)
	p.lacksCacheLine = p.lacksCacheLine || reason == noCacheSet && n == p.list.Frontier()
	return reason
}

func isRelative(in *machine.Instr) bool {
	for o := range in.Operands {
		if o.Mods&machine.Indexed != 0 {
			return true
		}
	}
	return false
}

func (p *packer) tryALU(n int32) schedule.Reason {
	node, info := &p.list.Nodes[n], &p.nodes[n]
	index := len(node.Reads) - 1
	if info.usesAddress && (p.address != node.Reads[index] || p.group.loadsAddress) {
		if p.wantsAddress < 0 {
			p.wantsAddress = n
		}
		return needsAddress
	}
	var buffer [channels]slotOp
	e, ops := p.entryFor(n, buffer[:0])
	if reason := p.group.add(p.chip, e, ops); reason != schedule.Fits {
		return reason
	}
	if info.usesAddress {
		p.group.usesAddress, p.unused = true, append(p.unused, &node.Instr.Srcs[index])
	}
	if node.Instr.Op == opSetIndex && p.chip == isa.Cayman {
		p.group.loadsAddress, p.address = true, -1
	}
	p.list.Place(n)
	p.record(n)
	return schedule.Fits
}

// loadAddress adds the MOVA_INT that n waits for. It then goes first in the next group.
func (p *packer) loadAddress(n int32) {
	node, lines := &p.list.Nodes[n], p.group.lines
	if p.group.usesAddress || p.group.loadsAddress || p.clause.units+2*maxGroupUnits > isa.MaxClauseUnits {
		return
	}
	if isConstant(node.Instr.Srcs[0]) && !p.group.lines.add(p.chip, node.Instr.Srcs[0]) {
		p.group.lines = lines
		return
	}
	index := len(node.Reads) - 1
	load := p.f.NewInstr(aluOp(isa.OpMovaInt), node.Instr.Line, nil, node.Instr.Srcs[index])
	src := p.source(n, index)
	src.operand, src.value = &load.Srcs[0], -1
	if p.group.add(p.chip, entry{layout: vectorSlot, allowed: 1}, []slotOp{{instr: load, op: isa.OpMovaInt, src: [3]source{src}, value: -1}}) != schedule.Fits {
		p.group.lines = lines
		return
	}
	p.group.loadsAddress, p.address, p.hasAddress = true, node.Reads[index], n
	p.placed = append(p.placed, placed{load, p.list.Cycle + 1, int32(len(p.clauses)) + 1})
}

// tryKill places a KILL once nothing else would follow it in the clause.
func (p *packer) tryKill() bool {
	n := p.list.Frontier()
	if p.list.Done() || !p.nodes[n].op.Has(isa.Kills) || p.list.Earliest(n) > p.list.Cycle {
		return false
	}
	for next := n + 1; int(next) < len(p.nodes)-1 && p.group.entryCount > 0 && p.nodes[next].kind <= kindALU; next++ {
		if p.list.CycleOf(next) < 0 && !p.nodes[next].op.Has(isa.Kills) {
			return false
		}
	}
	return p.tryALU(n) == schedule.Fits
}

// inverses gives the test that holds when another does not, once the operands are swapped.
var inverses = func() (table [isa.OpCount]isa.Op) {
	for _, family := range predicateTests {
		for _, pair := range [][2]isa.Condition{{isa.Equal, isa.NotEqual}, {isa.Greater, isa.GreaterEqual}} {
			table[family[pair[0]]], table[family[pair[1]]] = family[pair[1]], family[pair[0]]
		}
	}
	return table
}()

// canLeaveInClause reports whether ALU_BREAK or ALU_CONTINUE can do a conditional
// jump. They act on the lanes that fail, and inverting an ordered test changes what a NaN does.
func canLeaveInClause(chip isa.Chip, control *machine.Instr) bool {
	test := isa.Op(control.Attrs[attrTest])
	return control.Flags&machine.Conditional != 0 && isa.CFALUBreak.On(chip) &&
		(control.Flags&machine.Precise == 0 || test.Has(isa.IntOperands|isa.Commutes))
}

// tryTest places the PRED_SET of the block's control instruction.
func (p *packer) tryTest(n int32) {
	var buffer [1]slotOp
	e, ops := p.entryFor(n, buffer[:0])
	if op := &ops[0]; p.leavesInClause {
		op.op, op.src[0], op.src[1] = inverses[op.op], op.src[1], op.src[0]
	}
	if p.group.add(p.chip, e, ops) == schedule.Fits {
		p.clause.tests = true
		p.record(n)
	}
}

// source describes operand k of node n, as the group being filled would read it.
func (p *packer) source(n int32, k int) source {
	node := &p.list.Nodes[n]
	o := &node.Instr.Srcs[k]
	src := source{operand: o, mods: o.Mods, value: node.Reads[k]}
	if !o.IsReg() {
		return src
	}
	if v := src.value; v >= 0 && p.forward && p.values[v].madeIn == p.list.Cycle && p.values[v].madeIn > 0 && len(p.clause.groups) > 0 {
		src.from, src.channel = fromPrevious, p.values[v].slot
		return src
	}
	src.from, src.channel, src.key = fromGPR, p.channels.channelOf(*o), (o.Index+1)<<8|int32(o.Offset)<<1
	if o.Kind == machine.Physical {
		src.key = (o.Index + channels*int32(o.Offset) + 1) << 8
	}
	if o.Mods&machine.Indexed != 0 {
		src.key |= 1
	}
	return src
}

var layouts = [...]layout{
	isa.UnitAny: anySlot, isa.UnitVector: vectorSlot, isa.UnitX: vectorSlot, isa.UnitTrans: transSlot,
	isa.UnitPair: fixedSlots, isa.UnitFour: fixedSlots, isa.UnitRepeatThree: repeatThree, isa.UnitRepeatFour: repeatFour,
}

// cubeOperands gives the coordinates that CUBE reads in each slot.
var cubeOperands = [channels][2]int{{2, 1}, {2, 0}, {0, 2}, {1, 2}}

func (p *packer) entryFor(n int32, ops []slotOp) (entry, []slotOp) {
	node, op := &p.list.Nodes[n], p.nodes[n].op
	in := node.Instr
	if in.Op >= opLaneNumber || op.Has(isa.Queues) {
		return p.chipEntry(n, ops)
	}
	e := entry{layout: layouts[op.Unit(p.chip)], allowed: allChannels, barsTrans: op.Has(isa.LDS)}
	if e.layout != fixedSlots {
		ops = append(ops, slotOp{instr: in, op: op, value: -1})
		for k := range isa.Ops[op].Operands {
			ops[0].src[k] = p.source(n, k)
		}
		if op.Unit(p.chip) == isa.UnitX || op == isa.OpGroupBarrier {
			e.layout, e.allowed = vectorSlot, 1
		} else if len(in.Dsts) > 0 && in.Op != opSetIndex {
			p.aim(&e, &ops[0], n)
		}
		return e, ops
	}
	firstResult, firstSlot, count := 0, 0, channels
	if op == isa.OpInterpZW || op == isa.OpInterpZ {
		firstResult = 2
	}
	if op.Unit(p.chip) == isa.UnitPair {
		firstSlot, count = firstResult, 2
	}
	for slot := firstSlot; slot < firstSlot+count; slot++ {
		part := slotOp{instr: in, op: op, slot: uint8(slot), value: -1}
		if op == isa.OpCube {
			part.src[0], part.src[1] = p.source(n, cubeOperands[slot][0]), p.source(n, cubeOperands[slot][1])
		} else { // even slots take j and odd ones i
			part.src[0], part.src[1] = p.source(n, 1-slot%2), p.source(n, 2)
		}
		part.src[0].value, part.src[1].value = -1, -1 // read twice, so it keeps its register
		if k := slot - firstResult; k >= 0 && k < len(in.Dsts) && in.Dsts[k].IsReg() {
			part.dst, part.value = &in.Dsts[k], node.Writes[k]
		}
		ops = append(ops, part)
	}
	e.allowed = 1
	return e, ops
}

// aim makes op write the result of node n.
func (p *packer) aim(e *entry, op *slotOp, n int32) {
	node := &p.list.Nodes[n]
	op.dst, op.value = &node.Instr.Dsts[0], node.Writes[0]
	e.allowed, e.row = p.channels.allowed(*op.dst), p.channels.rowOf(*op.dst)
}

func (p *packer) closeGroup() {
	g := &p.group
	for i := range g.entries[:g.entryCount] {
		if e := &g.entries[i]; e.allowed&(e.allowed-1) != 0 && g.ops[e.first].value >= 0 {
			e.cost = p.channels.costs(p.values[g.ops[e.first].value].lasts)
		}
	}
	for _, op := range g.ops[:g.opCount] {
		for _, src := range op.sources() {
			if src.from == fromPrevious {
				if p.unused = append(p.unused, src.operand); src.value >= 0 {
					p.values[src.value].forwarded++
				}
			}
		}
	}
	if cap(p.opPool)-len(p.opPool) < len(g.ops) {
		p.opPool = make([]slotOp, 0, min(2*cap(p.opPool)+64, maxPooledOps))
	}
	first := len(p.opPool)
	p.opPool = g.settle(p.opPool)
	packed := packedGroup{ops: p.opPool[first:], literals: g.literals}
	for i := range packed.ops {
		p.finishResult(&packed.ops[i])
	}
	p.channels.measure(true)
	if p.explain {
		packed.why = p.explainEmptySlots(packed.ops)
	}
	p.clause.groups = append(p.clause.groups, packed)
	p.clause.lines = g.lines
	p.clause.units += len(packed.ops) + (int(g.literals.count)+1)/2
	p.list.Advance()
}

func (p *packer) finishResult(op *slotOp) {
	if op.dst == nil {
		return
	}
	if p.channels.choose(*op.dst, op.channel); op.value < 0 {
		return
	}
	p.begin(op.value, op.channel)
	value := &p.values[op.value]
	if value.madeIn, value.slot = p.list.Cycle+1, op.slot; op.op.Has(isa.Reduces) {
		value.slot = 0
	}
	if !op.op.IsOp3() { // which cannot mask its write
		value.dst = op.dst
	}
}

func (p *packer) explainEmptySlots(ops []slotOp) [][]string {
	why := make([][]string, isa.SlotT+1)
	for slot := range uint8(len(why)) {
		if !slices.ContainsFunc(ops, func(op slotOp) bool { return op.slot == slot && op.op != isa.OpNop }) {
			why[slot] = p.list.Why(func(n int32) bool {
				unit := p.nodes[n].op.Unit(p.chip)
				return p.nodes[n].kind == kindALU && (unit == isa.UnitAny || (unit == isa.UnitTrans) == (slot == isa.SlotT))
			})
		}
	}
	return why
}
