package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// A warp can split 31 times, and each split that no join ends keeps an entry on
// the stack. Ifs get joins while there is room, and loops may take the rest.
const (
	maxLoopEntries = isa.MaxStackEntries - 31
	maxJoinEntries = 22
)

// layout is the final code in the making.
type layout struct {
	assembler
	*translator
	context   *target.Context
	addresses []int
	least     int // the instructions of the machine IR, which no layout can save

	// exits tells, for each block, that nothing runs from its start to the shader's end.
	exits []bool
	// continues tells, for each block that opens a loop or an if, that a continue of that loop lies within.
	continues []bool
	open      []construct
	entries   int
}

// construct is an open if or loop.
type construct struct {
	// For an if: the second arm and the join. For a loop: the head and the exit.
	first, end label
	// next is where a continue goes.
	next    label
	entries int
	isLoop  bool
	// test is a loop's first block, if that comes last.
	test *machine.Block
}

// layOut turns structured control flow into branches and the divergence stack,
// and fixes each instruction's form and address.
//
//	if c0 {if=l}        joinat J; (geu $c0) bra E
//	else           =>   bra J; E:
//	endif               J: join ..
func layOut(f *machine.Func, c *target.Context) (err error) {
	l := &layout{translator: newTranslator(f), context: c}
	if err := l.bindInterface(); err != nil {
		return err
	}
	size := len(f.Blocks)
	for b := range f.Blocks {
		size += len(f.Blocks[b].Instrs)
	}
	l.code, l.lines, l.constants, l.labelled = make([]isa.Instr, 0, size), make([]int32, 0, size), make([]machine.Operand, 0, size), make([]bool, 0, size)
	l.dropBranches = c.Enabled(dropBranchesPass)
	l.survey()
	for b := 0; b < len(f.Blocks); b++ {
		if n := len(l.open); n > 0 && l.open[n-1].test == &f.Blocks[b] {
			continue
		}
		l.body(&f.Blocks[b])
		if err := l.endBlock(b); err != nil {
			return err
		}
	}
	if l.addresses, err = l.finish(&l.header); err != nil {
		return err
	}
	if c.Carry = l; c.Explain {
		c.Grid = l.grid()
	}
	return nil
}

func isEmpty(b *machine.Block) bool {
	for _, in := range b.Body() {
		if in.Op != machine.OpUndef {
			return false
		}
	}
	return true
}

func (l *layout) survey() {
	blocks := l.f.Blocks
	l.exits, l.continues = make([]bool, len(blocks)), make([]bool, len(blocks))
	for b := len(blocks) - 1; b >= 0 && l.context.Enabled(earlyExitPass); b-- {
		op := blocks[b].Control().Op
		l.exits[b] = isEmpty(&blocks[b]) && (op == machine.OpEnd || op == machine.OpEndIf && l.exits[b+1] || op == machine.OpElse && l.exits[blocks[b].Partner+1])
	}
	var openers []int32
	for b := range int32(len(blocks)) {
		switch blocks[b].Control().Op {
		case machine.OpIf, machine.OpLoop:
			openers = append(openers, b)
		case machine.OpEndIf, machine.OpEndLoop:
			openers = openers[:len(openers)-1]
		case machine.OpContinue:
			for i := len(openers) - 1; i >= 0 && openers[i] >= blocks[b].Partner; i-- {
				l.continues[openers[i]] = true
			}
		}
	}
}

func (l *layout) body(b *machine.Block) {
	for _, in := range b.Body() {
		if l.line = in.Line; in.Op == machine.OpUndef || in.Op == machine.OpEntry {
			continue
		}
		l.least++
		code, constant := l.translate(in)
		if isShort(in) {
			code.Form = isa.Short
		}
		switch {
		case in.Op == opTexGrad:
			l.sampleByGradients(in, code)
		case in.Op == opTexLod && flagsResult(in).Kind != machine.None:
			l.sampleByLevels(in, code)
		default:
			l.emit(code, constant)
		}
	}
}

func (l *layout) endBlock(b int) error {
	block := &l.f.Blocks[b]
	control, when := block.Control(), always
	if l.line = control.Line; isPredicated(control) {
		when = conditionOf(control)
	}
	switch control.Op {
	case machine.OpIf:
		l.openIf(b, when)
	case machine.OpElse:
		top := l.open[len(l.open)-1]
		if l.exits[block.Partner+1] {
			l.exit()
		}
		l.control(isa.Branch, always, top.end)
		l.bind(top.first)
	case machine.OpEndIf:
		if top := l.close(); top.entries > 0 {
			l.join(top.end)
		} else {
			l.bind(top.end)
		}
	case machine.OpLoop:
		return l.openLoop(b)
	case machine.OpEndLoop:
		l.closeLoop()
	case machine.OpBreak, machine.OpContinue:
		l.jump(control.Op, when)
	case machine.OpEnd:
		l.exit()
	}
	return nil
}

func (l *layout) push(c construct) {
	l.open, l.entries = append(l.open, c), l.entries+c.entries
}

func (l *layout) close() construct {
	top := l.open[len(l.open)-1]
	l.open, l.entries = l.open[:len(l.open)-1], l.entries-top.entries
	return top
}

// openIf asks for a join only where lanes can part and have something left to do together.
// A continue cannot leave a join behind, so its loop has one at the end of each turn instead.
func (l *layout) openIf(b int, when condition) {
	blocks := l.f.Blocks
	c, after := construct{first: l.newLabel(), end: l.newLabel()}, blocks[blocks[b].Partner].Partner+1
	if blocks[b].Control().Flags&machine.Uniform == 0 && blocks[after].Reachable && !l.exits[after] && !l.continues[b] && !l.reachesJoin(after) && l.entries < maxJoinEntries {
		c.entries = 2
		l.control(isa.JoinAt, always, c.end)
	}
	l.control(isa.Branch, when.not(), c.first)
	l.push(c)
}

// reachesJoin reports whether nothing runs between the start of a block and the join of an if around it.
func (l *layout) reachesJoin(b int32) bool {
	for i := len(l.open) - 1; i >= 0 && !l.open[i].isLoop && isEmpty(&l.f.Blocks[b]); i-- {
		switch l.f.Blocks[b].Control().Op {
		case machine.OpElse:
			b = l.f.Blocks[b].Partner + 1
		case machine.OpEndIf:
			b++
		default:
			return false
		}
		if l.open[i].entries > 0 {
			return true
		}
	}
	return false
}

func (l *layout) openLoop(b int) error {
	blocks := l.f.Blocks
	c := construct{first: l.newLabel(), end: l.newLabel(), isLoop: true}
	c.next = c.first
	uniform, first, end := blocks[b].Control().Flags&machine.Uniform != 0, blocks[b+1].Control(), blocks[b].Partner
	testsLast := blocks[end-1].Control().Op == machine.OpBreak && isEmpty(&blocks[end])
	switch {
	case uniform && first.Op == machine.OpBreak && isPredicated(first) && !testsLast && !l.unreachable && l.context.Enabled(rotateLoopsPass):
		// With the test at the bottom, each turn takes one branch instead of two.
		c.test, c.next = &blocks[b+1], l.newLabel()
		l.control(isa.Branch, always, c.next)
		l.unreachable = false
	case !uniform:
		if c.entries = 1; blocks[end+1].Reachable {
			l.control(isa.BreakAddr, always, c.end)
		}
	}
	l.bindAhead(c.first)
	if !uniform && l.continues[b] {
		c.entries, c.next = 3, l.newLabel()
		l.control(isa.JoinAt, always, c.next)
	}
	if l.push(c); l.entries > maxLoopEntries {
		return diag.Errorf(int(l.line), 0, "loops that lanes leave separately are nested too deep for the divergence stack of nv50")
	}
	return nil
}

func (l *layout) closeLoop() {
	loop, when := l.close(), always
	switch {
	case loop.test != nil:
		l.bind(loop.next)
		l.body(loop.test)
		l.line, when = loop.test.Control().Line, conditionOf(loop.test.Control()).not()
	case loop.next != loop.first:
		l.join(loop.next)
	}
	l.control(isa.Branch, when, loop.first)
	l.bind(loop.end)
}

func (l *layout) jump(op machine.Op, when condition) {
	i := len(l.open) - 1
	for !l.open[i].isLoop {
		i--
	}
	switch loop := &l.open[i]; {
	case op == machine.OpContinue:
		l.control(isa.Branch, when, loop.next)
	case loop.entries > 0:
		l.control(isa.Break, when, 0)
	default:
		l.control(isa.Branch, when, loop.end)
	}
}
