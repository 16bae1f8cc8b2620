package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// predicateShortIfs runs the arms of a short if in the clause of its test,
// guarded by the predicate, and lets the code after it continue that clause.
// It takes the ifs that if-conversion must leave, such as those that write arrays.
//
//	ALU_PUSH_BEFORE  PRED_SETGT              ALU  PRED_SETGT
//	ALU_POP_AFTER    MOV R2[AR].x ..   =>         MOV R2[AR].x ..  if set
//	ALU              ADD ..                       ADD ..
func (p *packer) predicateShortIfs() {
	for b := 0; b+3 < len(p.blocks); b++ {
		if p.f.Blocks[b].Control().Op != machine.OpIf || p.f.Blocks[b+1].Control().Op != machine.OpElse || p.f.Blocks[b+2].Control().Op != machine.OpEndIf {
			continue
		}
		head, after := &p.blocks[b], &p.blocks[b+3]
		merged := head.clauses[len(head.clauses)-1]
		test := len(merged.groups) - 1
		if !p.appendArm(&merged, p.blocks[b+1].clauses, isa.IfSet) || !p.appendArm(&merged, p.blocks[b+2].clauses, isa.IfClear) {
			continue
		}
		merged.groups[test].setsPredicate, merged.tests = true, false
		head.clauses = head.clauses[:len(head.clauses)-1]
		p.blocks[b+1].clauses, p.blocks[b+2].clauses = nil, nil
		head.predicated, p.blocks[b+1].predicated, p.blocks[b+2].predicated = true, true, true
		if len(after.clauses) > 0 && after.clauses[0].kind == kindALU && p.appendClause(&merged, &after.clauses[0], isa.Always) {
			merged.tests = after.clauses[0].tests
			after.clauses = after.clauses[1:]
		}
		after.clauses = slices.Insert(slices.Clip(after.clauses), 0, merged)
	}
}

func (p *packer) appendArm(into *clause, arm []clause, predicate isa.Predicate) bool {
	if len(arm) == 0 {
		return true
	}
	unguardable := func(g packedGroup) bool {
		return slices.ContainsFunc(g.ops, func(op slotOp) bool {
			return op.op.Has(isa.Kills|isa.LDS) || op.op == isa.OpDotIEEE || op.op == isa.OpGroupBarrier || op.instr.Op == opSetIndex ||
				layouts[op.op.Unit(p.chip)] == fixedSlots
		})
	}
	return len(arm) == 1 && arm[0].kind == kindALU && len(arm[0].groups) <= shortArm &&
		!slices.ContainsFunc(arm[0].groups, unguardable) && p.appendClause(into, &arm[0], predicate)
}

// appendClause adds the groups of another clause, if they and their constants fit.
func (p *packer) appendClause(into, other *clause, predicate isa.Predicate) bool {
	groups, lines := slices.Clip(into.groups), into.lines
	// The group after a relative write must not read its array.
	if slices.ContainsFunc(groups[len(groups)-1].ops, func(op slotOp) bool { return op.dst != nil && op.dst.Mods&machine.Indexed != 0 }) {
		nop := slotOp{instr: p.f.NewInstr(aluOp(isa.OpNop), 0, nil), op: isa.OpNop}
		groups = append(groups, packedGroup{ops: []slotOp{nop}, why: make([][]string, isa.SlotT+1)})
	}
	units := into.units + len(groups) - len(into.groups) + other.units
	if units > isa.MaxClauseUnits || slices.ContainsFunc(other.lines.lines[:other.lines.count], func(line uint16) bool { return !lines.addLine(p.chip, line) }) {
		return false
	}
	for _, g := range other.groups {
		if predicate != isa.Always {
			g.predicate = predicate
		}
		groups = append(groups, g)
	}
	into.groups, into.lines, into.units = groups, lines, units
	return true
}
