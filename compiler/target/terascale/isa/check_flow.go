package isa

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// region is the span of a push or a loop.
type region struct {
	parent        *region
	loop          *region // the innermost loop, which may be the region itself
	open, close   int
	lastElse      int
	loops, pushes int // how many are open, this one included
}

func (r *region) isPush() bool { return r.parent != nil && r.loop != r }

// programEnds is rule 34.
func (c *checker) programEnds() {
	for i := range c.CF {
		c.enter(i)
		op, ends := c.cf.Op, c.cf.EndOfProgram
		if c.Chip == Cayman {
			ends = op == CFEnd
		}
		switch last := i == len(c.CF)-1; {
		case last && !ends && op != CFReturn:
			c.fail(34, "the program must end with %s", endMarker(c.Chip))
		case ends && !last:
			c.fail(34, "the program ends here, but more instructions follow")
		case c.cf.EndOfProgram && (op.Form() == FormALUClause || op == CFPop || op == CFLoopEnd || op == CFCallFetchShader):
			c.fail(34, "it cannot carry the end-of-program bit; add a NOP that does")
		}
	}
}

// flowIsBalanced is rule 35. It returns the innermost region that is open as each
// instruction starts, or nil if the rule is broken.
func (c *checker) flowIsBalanced() []*region {
	before := len(c.found)
	flow := c.regions()
	for i := range flow {
		c.enter(i)
		c.targetIsRight(flow)
	}
	if len(c.found) > before || len(c.found) == maxViolations {
		return nil
	}
	return flow
}

func (c *checker) regions() []*region {
	flow, top := make([]*region, len(c.CF)), &region{close: len(c.CF)}
	for i := range c.CF {
		c.enter(i)
		flow[i] = top
		switch c.cf.Op {
		case CFPush, CFALUPushBefore:
			top = &region{parent: top, loop: top.loop, open: i, loops: top.loops, pushes: top.pushes + 1}
		case CFLoopStart:
			top = &region{parent: top, open: i, loops: top.loops + 1, pushes: top.pushes}
			top.loop = top
		case CFLoopEnd:
			if top.loop != top {
				c.fail(35, "it closes no loop; is a LOOP_START or a POP missing?")
				return nil
			}
			top.close, top = i, top.parent
		case CFElse, CFALUElseAfter:
			if !top.isPush() {
				c.fail(35, "no push is open")
				return nil
			}
			top.lastElse = i
		default:
		}
		for range c.cf.Pops() {
			if !top.isPush() {
				c.fail(35, "it pops more than has been pushed")
				return nil
			}
			top.close, top = i, top.parent
		}
	}
	if top.parent != nil {
		c.enter(top.open)
		c.fail(35, "it is never closed")
		return nil
	}
	return flow
}

func (c *checker) targetIsRight(flow []*region) {
	inside, want := flow[c.at], c.at+1
	switch c.cf.Op {
	case CFALUExt:
		if c.extended(c.at) == nil {
			c.fail(35, "no ALU clause follows")
		}
		return
	case CFJump, CFElse:
		c.jumpSkipsNoLane(flow)
		return
	case CFLoopBreak, CFLoopContinue, CFALUBreak, CFALUContinue:
		if inside.loop == nil {
			c.fail(35, "it is outside any loop")
			return
		}
		if c.cf.Op.Form() == FormALUClause {
			return
		}
		want = inside.loop.close
	case CFLoopStart:
		want = flow[c.at+1].close + 1
	case CFLoopEnd:
		want = inside.open + 1
	case CFPush, CFPop:
	default:
		return
	}
	if c.cf.Target != want {
		c.fail(35, "its address is @%d, but must be @%d", 2*c.cf.Target, 2*want)
	}
}

// jumpSkipsNoLane checks that a jump, which is taken when no lane is active,
// leaves the stack as going straight on would, and passes nothing that runs.
func (c *checker) jumpSkipsNoLane(flow []*region) {
	target, inside := c.cf.Target, flow[c.at]
	switch {
	case target <= c.at || target >= len(c.CF):
		c.fail(35, "it must lead forwards within the program, not to @%d", 2*target)
		return
	case c.CF[target-1].Op == CFALUExt:
		c.fail(35, "it lands between an ALU_EXT and its clause; aim at @%d", 2*(target-1))
		return
	}
	closed := -1
	for range c.cf.Pop {
		wakesLanes := inside.lastElse > c.at ||
			closed >= 0 && inside.close != closed && (inside.close != closed+1 || c.CF[inside.close].Op != CFPop)
		if !inside.isPush() || wakesLanes {
			c.fail(35, "with POP:%d it would skip code that some lanes must run", c.cf.Pop)
			return
		}
		closed, inside = inside.close, inside.parent
	}
	switch {
	case flow[target] != inside:
		c.fail(35, "with POP:%d the stack is not as @%d expects it", c.cf.Pop, 2*target)
	case closed >= 0 && target != closed+1:
		c.fail(35, "it must land just after the pop, at @%d", 2*(closed+1))
	case closed < 0 && inside.lastElse > c.at && inside.lastElse < target:
		c.fail(35, "it skips the else at @%d; aim at that", 2*inside.lastElse)
	}
}

// stackIsDeclared is rule 36.
func (c *checker) stackIsDeclared() {
	if c.header == nil {
		return
	}
	need := c.StackSize()
	if c.header.Stage == ir.Vertex {
		need = max(need, 1)
	}
	if c.header.Stack < need {
		c.enter(0)
		c.fail(36, "the program needs %d stack entries, but declares %d", need, c.header.Stack)
	}
}

var exportNames = [...]string{"pixel", "position", "parameter", "unknown"}

// exportsAreComplete is rule 37.
func (c *checker) exportsAreComplete(flow []*region) {
	var seen [4]bool
	for i := range slices.Backward(c.CF) {
		if c.enter(i); c.cf.Op.Form() != FormExport {
			continue
		}
		kind := c.cf.Type & 3
		if flow[i].parent != nil {
			c.fail(37, "it is inside a branch or a loop; export after it")
		}
		if seen[kind] == (c.cf.Op == CFExportDone) {
			c.fail(37, "the last %s export, and no other, must be EXPORT_DONE", exportNames[kind])
		}
		seen[kind] = true
	}
	if c.header == nil {
		return
	}
	c.enter(len(c.CF) - 1)
	stage := c.header.Stage
	for kind, wanted := range [...]bool{stage == ir.Fragment, stage == ir.Vertex, stage == ir.Vertex, false} {
		if wanted && !seen[kind] {
			c.fail(37, "a %s shader needs a %s export; a fully masked one will do", stage, exportNames[kind])
		} else if seen[kind] && !wanted {
			c.fail(37, "a %s shader cannot have a %s export", stage, exportNames[kind])
		}
	}
	if seen[ExportPosition] && !c.exports(ExportPosition, BasePosition) {
		c.fail(37, "position %d is never exported", BasePosition)
	}
}

func (c *checker) exports(kind uint8, base int) bool {
	for i := range c.CF {
		if cf := &c.CF[i]; cf.Op.Form() == FormExport && cf.Type == kind && base >= int(cf.Base) && base <= int(cf.Base)+int(cf.Burst) {
			return true
		}
	}
	return false
}

// burstFits is rule 38 for one instruction.
func (c *checker) burstFits() {
	first, last := int(c.cf.Base), int(c.cf.Base)+int(c.cf.Burst)
	if c.cf.Burst >= MaxBurst {
		c.fail(38, "a burst covers at most %d registers", MaxBurst)
	}
	if c.cf.Op.Form() != FormExport {
		return
	}
	exists := [...]bool{last < 8 || first == BaseDepth && last == first, first >= BasePosition && last < BasePosition+4, last < MaxParams, false}
	if !exists[c.cf.Type&3] {
		c.fail(38, "there is no %s export %d", exportNames[c.cf.Type&3], last)
	}
}

// outputsAreExported is rule 38 for the colour targets.
func (c *checker) outputsAreExported() {
	if c.header == nil || c.Chip >= Evergreen {
		return
	}
	c.enter(len(c.CF) - 1)
	for _, out := range c.header.Outputs {
		if out.Type == ExportPixel && !c.exports(out.Type, out.Base) {
			c.fail(38, "pixel target %d is enabled but gets no export, which can hang %s", out.Base, c.Chip)
		}
	}
}

// pushInNestedLoops is rule 40.
func (c *checker) pushInNestedLoops(flow []*region) {
	for i, inside := range flow {
		if c.enter(i); c.Chip == Cayman && c.cf.Op == CFALUPushBefore && inside.loops >= 2 {
			c.fail(40, "inside nested loops Cayman needs PUSH and then ALU")
		}
	}
}

// CheckSiblings returns the errata that would stop a program on other chips of
// its generation than the one that slotwise targets. It expects code that
// passes Check.
func CheckSiblings(p *Program) []Violation {
	c := checker{Program: p}
	for i, inside := range c.regions() {
		c.enter(i)
		c.pushAvoidsEntryEdge(inside)
		c.directWriteHasLanded()
	}
	return c.found
}

// pushAvoidsEntryEdge is rule 41. Where an entry has 8 elements, the edges are among those of 4.
func (c *checker) pushAvoidsEntryEdge(inside *region) {
	if elements := inside.pushes + 2; c.Chip == Evergreen && c.cf.Op == CFALUPushBefore && elements%4 < 2 {
		c.fail(41, "at this stack depth, chips other than Cypress, Hemlock and Juniper need PUSH and then ALU")
	}
}

// directWriteHasLanded is rule 44, for the first register of an array.
func (c *checker) directWriteHasLanded() {
	var before []ALU
	for g := range c.cf.Groups {
		c.group = &c.cf.Groups[g]
		c.groupNumber++
		for i := range c.group.Instrs {
			for _, src := range c.group.Instrs[i].Operands() {
				wrote := func(in ALU) bool { return in.Writes() && Sel(in.Dst) == src.Sel && in.Chan == src.Chan }
				if c.Chip == R600 && src.Rel && slices.ContainsFunc(before, wrote) {
					c.fail(44, "chips other than RV670, RS780 and RS880 need a group between the write to R%d and its relative read", src.Sel)
				}
			}
		}
		before = c.group.Instrs
	}
}
