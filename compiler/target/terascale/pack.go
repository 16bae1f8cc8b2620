package terascale

import (
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// clause is a run of instructions of one kind: ALU groups, fetches, or one CF instruction.
type clause struct {
	kind   kind
	groups []packedGroup
	instrs []*machine.Instr
	lines  cacheLines
	units  int
	// tests says that the last group holds the test of the block's control instruction.
	tests bool
}

type packedGroup struct {
	ops      []slotOp
	literals literalPool
	// predicate guards the whole group. setsPredicate says that its test leaves the execution mask alone.
	predicate     isa.Predicate
	setsPredicate bool
	// why explains each empty slot, if asked.
	why [][]string
}

// packedBlock is a scheduled block.
type packedBlock struct {
	clauses []clause
	// leavesInClause says that its conditional break or continue is the last clause's own.
	leavesInClause bool
	// predicated says that its control instruction needs no code, as the predicate does the work.
	predicated bool
	// placed is its instructions in their new order.
	placed []placed
	// unused lists the operands that name no register after all, as the value is only forwarded.
	unused []*machine.Operand
}

// features are the parts of the scheduler that users can turn off.
type features struct{ forward, dotProducts, shortFlow, explain bool }

// packer fills clauses and groups, block by block, from the top down. It works
// on virtual registers, whose channels it chooses, or on physical ones as they are.
type packer struct {
	features
	chip     isa.Chip
	strategy strategy
	f        *machine.Func
	live     *machine.Liveness
	list     schedule.List
	channels *channelChooser
	// ceiling is the most units that may be live, and peak the most that blocks so far needed anyway.
	ceiling, peak int32
	// size counts the instructions, and gprs estimates the registers that the blocks so far need.
	size, gprs int

	blocks []packedBlock
	bound  int

	// The state of the block being packed.
	packedBlock
	nodes  []nodeInfo
	values []valueInfo
	// slotsLeft counts the ALU work left in each segment.
	slotsLeft []int32
	clause    clause
	group     group
	opPool    []slotOp
	// address is the value in the address register, or -1; wantsAddress and hasAddress
	// are the nodes that wait for it to be loaded, and that it was just loaded for.
	// hasAddress also names a node whose request to shared memory has just been placed.
	address, wantsAddress, hasAddress int32
	lacksCacheLine                    bool
}

type placed struct {
	instr *machine.Instr
	// step numbers the group or the instruction; clause the ALU clause, or is 0.
	step, clause int32
}

type valueInfo struct {
	// madeIn is the cycle of the group that made it plus 1, and slot where it is forwarded from.
	madeIn, forwarded int32
	slot              uint8
	lasts, counted    bool
	dst               *machine.Operand
}

var timing = schedule.Model{Latency: func(from, _ *machine.Instr, e schedule.Edge) int {
	switch {
	case e.Kind == schedule.WriteAfterRead, from.Op == machine.OpEntry, from.Op == machine.OpUndef:
		return 0
	case e.Kind == schedule.ReadAfterWrite && from.Op == machine.OpCopy && from.Dsts[0].Mods&machine.Indexed != 0:
		return 2 // the group after a relative write must not read the array
	}
	return 1
}}

var errStuck = errors.New("the scheduler found no instruction that it could place")

// packBlock packs block b into p.packedBlock, by p.strategy.
func (p *packer) packBlock(graph *schedule.Graph, b int) error {
	p.list.Start(graph)
	p.channels.enterBlock(p.live.In[b])
	p.analyse()
	p.placed = slices.Grow(p.placed, len(graph.Nodes))
	p.resetClause()
	control := int32(len(graph.Nodes) - 1)
	for !p.list.Done() {
		switch next := p.nodes[p.list.Frontier()].kind; {
		case p.hasAddress >= 0:
			p.fillGroup()
		case next == kindFetch:
			p.packFetches()
		case next == kindCF:
			// A store can wait while there is other work, and then share the break in the clause.
			if !p.fillGroup() {
				p.packStores()
			}
		default:
			if err := p.packGroup(); err != nil {
				return err
			}
		}
	}
	for p.nodes[control].kind == kindALU && !p.clause.tests {
		if err := p.packGroup(); err != nil {
			return err
		}
	}
	if !p.clause.tests {
		p.record(control)
	}
	p.closeClause()
	p.dropForwardedWrites()
	return nil
}

func (p *packer) resetClause() {
	p.clause, p.address, p.hasAddress = clause{kind: kindALU}, -1, -1
}

func (p *packer) closeClause() {
	if len(p.clause.groups)+len(p.clause.instrs) > 0 {
		p.clauses = append(p.clauses, p.clause)
		p.channels.measure(false)
	}
	p.resetClause()
}

// packGroup makes progress when the next instruction in order is ALU work.
func (p *packer) packGroup() error {
	next := p.list.Frontier()
	switch due := p.list.Earliest(next) <= p.list.Cycle; {
	case p.fillGroup(), next != p.list.Frontier():
	case due && len(p.clause.groups) == 0:
		return errStuck
	case due:
		p.closeClause()
	case len(p.clause.groups) == 0:
		p.list.Advance()
	default:
		nop := p.f.NewInstr(aluOp(isa.OpNop), p.list.Nodes[next].Instr.Line, nil)
		p.group.add(p.chip, entry{layout: vectorSlot, allowed: allChannels}, []slotOp{{instr: nop, op: isa.OpNop, value: -1}})
		p.closeGroup()
	}
	return nil
}

// packFetches fills one fetch clause.
func (p *packer) packFetches() {
	p.closeClause()
	p.clause.kind = kindFetch
	p.waitFor(p.list.Frontier())
	first := p.list.Nodes[p.list.Frontier()].Instr
	p.list.Fill(func(n int32) schedule.Reason {
		in := p.list.Nodes[n].Instr
		if p.nodes[n].kind != kindFetch || clauseOp(p.chip, in) != clauseOp(p.chip, first) {
			return needsOwnPlace
		}
		size := 1
		if in.Op != opScratchRead {
			size += len(fetchPreludes(isa.FetchOp(in.Op - firstFetchOp)))
		}
		if p.clause.units+size > p.chip.MaxFetches() {
			return noSlot
		}
		p.clause.units += size
		p.clause.instrs = append(p.clause.instrs, in)
		p.placeWhole(n)
		return schedule.Fits
	})
	p.closeClause()
	p.list.Advance()
}

// clauseOp returns the kind of clause that a fetch goes in.
func clauseOp(chip isa.Chip, in *machine.Instr) isa.CFOp {
	if chip < isa.Evergreen && (in.Op == opScratchRead || in.Op == fetchOp(isa.FetchVertex)) {
		return isa.CFVtx
	}
	return isa.CFTex
}

// packStores places the CF instructions that are ready.
func (p *packer) packStores() {
	p.closeClause()
	if p.nodes[p.list.Frontier()].kind != kindCF {
		return
	}
	for p.waitFor(p.list.Frontier()); p.list.Fill(p.tryStore) > 0; {
		p.list.Advance()
	}
}

func (p *packer) tryStore(n int32) schedule.Reason {
	if p.nodes[n].kind != kindCF {
		return needsOwnPlace
	}
	p.clauses = append(p.clauses, clause{kind: kindCF, instrs: []*machine.Instr{p.list.Nodes[n].Instr}})
	p.placeWhole(n)
	return schedule.Fits
}

// waitFor lets latencies lapse, as they do at the end of a clause.
func (p *packer) waitFor(n int32) {
	for p.list.Cycle < p.list.Earliest(n) {
		p.list.Advance()
	}
}

// placeWhole places an instruction that is no ALU work, whose results can take any channel.
func (p *packer) placeWhole(n int32) {
	p.list.Place(n)
	p.record(n)
	node := &p.list.Nodes[n]
	for k, dst := range node.Instr.Dsts {
		if !dst.IsReg() {
			continue
		}
		if channel := p.channels.pick(dst); node.Writes[k] >= 0 {
			p.begin(node.Writes[k], channel)
		} else {
			p.channels.count(channel, dst.Len, true)
		}
	}
}

// record notes that n is placed, and frees the channels of the values that it read last.
func (p *packer) record(n int32) {
	node := &p.list.Nodes[n]
	at := placed{instr: node.Instr}
	if info := &p.nodes[n]; info.kind == kindALU {
		at.step, at.clause = p.list.Cycle+1, int32(len(p.clauses))+1
		p.slotsLeft[info.segment] -= int32(info.slots)
	}
	p.placed = append(p.placed, at)
	for k, v := range node.Reads {
		if v < 0 || p.list.UsesLeft(v) > 0 || p.list.Values[v].LiveOut {
			continue
		}
		if value := &p.values[v]; value.counted {
			p.channels.count(p.channels.channelOf(node.Instr.Srcs[k]), -1, value.lasts)
			value.counted = false
		}
	}
}

func (p *packer) begin(v int32, channel uint8) {
	if value := &p.values[v]; p.list.Values[v].Weight > 0 && (p.list.Values[v].Uses > 0 || p.list.Values[v].LiveOut) {
		value.counted = true
		p.channels.count(channel, 1, value.lasts)
	}
}

// dropForwardedWrites masks the results that were read only through PV and PS.
func (p *packer) dropForwardedWrites() {
	for v, value := range p.values {
		if value.dst != nil && !p.list.Values[v].LiveOut && value.forwarded == p.list.Values[v].Uses {
			p.unused = append(p.unused, value.dst)
		}
	}
}
