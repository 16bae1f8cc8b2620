package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// A read of shared memory takes two steps within one clause, so it stays one
// instruction until it is packed, and no spill can come between them:
//
//	%v = LDS_READ_RET %address   =>   x: LDS_READ_RET  __, %address
//	                                  y: MOV           %v, LDS_OQ_A_POP

const awaitsQueue schedule.Reason = "takes its result from the shared-memory queue, a group after it asks"

// request places the first step of node n. The second goes first in the next group.
func (p *packer) request(n int32) schedule.Reason {
	if p.hasAddress >= 0 || p.clause.units+2*maxGroupUnits > isa.MaxClauseUnits {
		return awaitsQueue
	}
	in := p.list.Nodes[n].Instr
	step := p.f.NewInstr(in.Op, in.Line, nil, in.Srcs...)
	op := slotOp{instr: step, op: p.nodes[n].op, value: -1}
	for k := range in.Srcs {
		op.src[k] = p.source(n, k)
		op.src[k].operand = &step.Srcs[k]
	}
	if reason := p.group.add(p.chip, entry{layout: vectorSlot, allowed: 1, barsTrans: true}, []slotOp{op}); reason != schedule.Fits {
		return reason
	}
	for k := range in.Srcs {
		p.unused = append(p.unused, &in.Srcs[k])
	}
	p.hasAddress = n
	p.placed = append(p.placed, placed{step, p.list.Cycle + 1, int32(len(p.clauses)) + 1})
	return awaitsQueue
}

// isFirstStep reports whether the packer made the instruction, to prepare another.
func isFirstStep(in *machine.Instr) bool {
	isALU := in.Op >= firstALUOp && in.Op < firstFetchOp
	return in.Op == aluOp(isa.OpMovaInt) || isALU && isa.Op(in.Op-firstALUOp).Has(isa.Queues) && len(in.Dsts) == 0
}

// wavesPerEngine is the room that the driver leaves in a return buffer for each shader engine.
const wavesPerEngine = 256

// Operands that no instruction of the machine IR has.
var (
	queueOperand    = machine.Mem(chipSpace, 0, int(isa.SelQueuePop))
	engineOperand   = machine.Mem(chipSpace, 0, int(isa.SelEngineID))
	waveOperand     = machine.Mem(chipSpace, 0, int(isa.SelWaveID))
	perEngine       = machine.Imm(wavesPerEngine)
	allLanesOperand = machine.Imm(allOnes)
)

// chipEntry is entryFor for the results that come from the chip's own state.
func (p *packer) chipEntry(n int32, ops []slotOp) (entry, []slotOp) {
	in := p.list.Nodes[n].Instr
	add := func(op isa.Op, operands ...*machine.Operand) {
		part := slotOp{instr: in, op: op, slot: uint8(len(ops)), value: -1}
		for k, o := range operands {
			part.src[k] = source{operand: o, value: -1}
		}
		ops = append(ops, part)
	}
	e := entry{layout: vectorSlot}
	switch in.Op {
	case opLaneNumber:
		e.layout = fixedSlots
		add(isa.OpCountBelowLow, &allLanesOperand)
		add(isa.OpCountBelowHigh, &allLanesOperand)
	case opWaveNumber:
		add(isa.OpMulAddUint24, &engineOperand, &perEngine, &waveOperand)
	default:
		add(isa.OpMov, &queueOperand)
	}
	p.aim(&e, &ops[0], n)
	return e, ops
}
