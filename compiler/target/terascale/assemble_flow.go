package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// flow is the state of turning structured control into CF instructions.
type flow struct {
	blocks []packedBlock
	// short allows the forms that fold control into an ALU clause, and leaves out needless jumps.
	short bool
	// skips holds the JUMP or ELSE of each open if, or -1.
	skips []int
	loops []openLoop
	// landing lists the jumps that pop and land just after the last instruction.
	landing []int
	// plainALU says that the last instruction is an ALU clause that does nothing else.
	plainALU bool
	// unacknowledged says that a scratch write may be in flight, and storing one to storage.
	// stored says that the code so far has one of the latter.
	unacknowledged, storing, stored bool
	params                          uint16
}

type openLoop struct {
	start int
	exits []int
}

// shortArm is the most groups that are cheaper to run with no lane active than to jump over.
const shortArm = 4

// isShortArm reports whether the arm that starts at block b is at most one short ALU clause.
func (a *assembly) isShortArm(b int) bool {
	op, clauses := a.f.Blocks[b].Control().Op, a.blocks[b].clauses
	return a.short && (op == machine.OpElse || op == machine.OpEndIf) &&
		(len(clauses) == 0 || len(clauses) == 1 && clauses[0].kind == kindALU && len(clauses[0].groups) <= shortArm)
}

// testingClause returns the operation for the clause that ends with block b's
// test, and adds a separate PUSH where an erratum forbids ALU_PUSH_BEFORE.
func (a *assembly) testingClause(b int, extended bool) isa.CFOp {
	control := a.f.Blocks[b].Control()
	switch {
	case a.blocks[b].leavesInClause && control.Op == machine.OpBreak:
		return isa.CFALUBreak
	case a.blocks[b].leavesInClause:
		return isa.CFALUContinue
	case extended || a.program.Chip == isa.Cayman && len(a.loops) > 1:
		a.add(isa.CF{Op: isa.CFPush, Target: len(a.program.CF) + 1}, control.Line)
		return isa.CFALU
	}
	return isa.CFALUPushBefore
}

func (a *assembly) addControl(b int) {
	control := a.f.Blocks[b].Control()
	switch control.Op {
	case machine.OpIf:
		skip := -1
		if !a.isShortArm(b + 1) {
			skip = a.add(isa.CF{Op: isa.CFJump}, control.Line)
		}
		a.skips = append(a.skips, skip)
	case machine.OpElse:
		a.addElse(b, control.Line)
	case machine.OpEndIf:
		a.join(control.Line)
	case machine.OpLoop:
		a.loops = append(a.loops, openLoop{start: a.add(isa.CF{Op: isa.CFLoopStart}, control.Line)})
	case machine.OpEndLoop:
		loop := a.loops[len(a.loops)-1]
		a.loops = a.loops[:len(a.loops)-1]
		end := a.add(isa.CF{Op: isa.CFLoopEnd, Target: loop.start + 1}, control.Line)
		a.program.CF[loop.start].Target = end + 1
		for _, exit := range loop.exits {
			a.program.CF[exit].Target = end
		}
	case machine.OpBreak, machine.OpContinue:
		a.addLoopExit(b, control)
	case machine.OpEnd:
		a.finish()
	}
	// Paths join here, and another may have written.
	a.unacknowledged = a.header.Scratch > 0
	a.storing = a.stored || control.Op == machine.OpLoop && a.loopStores(b)
	a.stored = a.storing
}

func (a *assembly) addElse(b int, line int32) {
	if a.f.Blocks[b+1].Control().Op == machine.OpEndIf && len(a.blocks[b+1].clauses) == 0 {
		return
	}
	skip, at := &a.skips[len(a.skips)-1], len(a.program.CF)
	jump := *skip
	if a.plainALU && a.isShortArm(b+1) && !a.program.CF[at-1].NeedsExt() {
		at, *skip = at-1, -1
		a.program.CF[at].Op, a.plainALU = isa.CFALUElseAfter, false
	} else {
		*skip = a.add(isa.CF{Op: isa.CFElse}, line)
	}
	if jump >= 0 {
		a.program.CF[jump].Target = at
	}
}

// join ends the innermost if.
func (a *assembly) join(line int32) {
	skip := a.skips[len(a.skips)-1]
	a.skips = a.skips[:len(a.skips)-1]
	if a.pop(line); skip >= 0 {
		a.program.CF[skip].Target, a.program.CF[skip].Pop = len(a.program.CF), 1
		a.landing = append(a.landing, skip)
	}
}

// pop restores the execution mask, in the last clause if it can.
func (a *assembly) pop(line int32) {
	last := &a.program.CF[len(a.program.CF)-1]
	switch {
	case a.plainALU:
		last.Op, a.plainALU = isa.CFALUPopAfter, false
	case a.short && last.Op == isa.CFALUPopAfter:
		last.Op = isa.CFALUPop2After
		for _, jump := range a.landing {
			a.program.CF[jump].Pop++
		}
	default:
		a.add(isa.CF{Op: isa.CFPop, Pop: 1, Target: len(a.program.CF) + 1}, line)
	}
}

func (a *assembly) addLoopExit(b int, control *machine.Instr) {
	if a.blocks[b].leavesInClause {
		return
	}
	op := isa.CFLoopBreak
	if control.Op == machine.OpContinue {
		op = isa.CFLoopContinue
	}
	conditional := control.Flags&machine.Conditional != 0
	if conditional { // in most turns no lane leaves, and one jump is less than a break and a pop
		a.skips = append(a.skips, a.add(isa.CF{Op: isa.CFJump}, control.Line))
	}
	loop := &a.loops[len(a.loops)-1]
	loop.exits = append(loop.exits, a.add(isa.CF{Op: op}, control.Line))
	if conditional {
		a.join(control.Line)
	}
}

// finish adds the exports that every shader must have, marks the last of each type, and ends the program.
func (a *assembly) finish() {
	required := [...][]uint8{ir.Vertex: {isa.ExportPosition, isa.ExportParam}, ir.Fragment: {isa.ExportPixel}, ir.Compute: nil}
	for _, exportType := range required[a.f.Interface.Stage] {
		base := 0
		if exportType == isa.ExportPosition {
			base = isa.BasePosition
		}
		if !slices.ContainsFunc(a.header.Outputs, func(o isa.Output) bool {
			return o.Type == exportType && (o.Base == base || exportType != isa.ExportPosition)
		}) {
			a.add(isa.Export(exportType, base, 0, maskedRow), 0)
		}
		last := len(a.program.CF) - 1
		for a.program.CF[last].Op != isa.CFExport || a.program.CF[last].Type != exportType {
			last--
		}
		a.program.CF[last].Op = isa.CFExportDone
	}
	a.dropNeedlessAcks()
	switch last := len(a.program.CF) - 1; {
	case a.program.Chip == isa.Cayman:
		a.add(isa.CF{Op: isa.CFEnd}, 0)
	case last >= 0 && (a.program.CF[last].Op == isa.CFExportDone || a.program.CF[last].Op == isa.CFRAT):
		a.program.CF[last].EndOfProgram = true
	default:
		a.add(isa.CF{Op: isa.CFNop, EndOfProgram: true}, 0)
	}
}
