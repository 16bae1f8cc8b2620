package isa

// Stats are static counts: a loop's body counts once, and both arms of a branch.
type Stats struct {
	CF, Groups, Fetches int
	Slots               int // ALU instructions
	Spills              int // scratch writes
	Loops               int
}

// Issue returns the number of issue slots.
func (s Stats) Issue() int { return s.CF + s.Groups + s.Fetches }

// Stats counts the program's instructions.
func (p *Program) Stats() Stats {
	s := Stats{CF: len(p.CF)}
	for i := range p.CF {
		cf := &p.CF[i]
		s.Groups += len(cf.Groups)
		s.Fetches += len(cf.Fetches)
		for g := range cf.Groups {
			s.Slots += len(cf.Groups[g].Instrs)
		}
		switch {
		case cf.Op == CFLoopStart:
			s.Loops++
		case cf.Op == CFScratch && !cf.ReadsScratch(p.Chip):
			s.Spills++
		}
	}
	return s
}

// ReadsScratch reports whether the instruction is r600's read of scratch memory.
func (cf *CF) ReadsScratch(chip Chip) bool {
	return cf.Op == CFScratch && chip == R600 && cf.Type&MemoryRead != 0
}

// StackEntries returns the stack size that a number of open loops and pushes
// needs. A program declares the greatest over all its points, and a vertex
// shader at least 1. The figures are those of Mesa's sfn_callstack.cpp.
func StackEntries(chip Chip, loops, pushes int) int {
	const perEntry = 4
	elements := perEntry*loops + pushes
	switch {
	case chip == Cayman && elements > 0, chip < Evergreen && pushes > 0:
		elements += 2
	case pushes > 0:
		elements++
	}
	return (elements + perEntry - 1) / perEntry
}

// Pops returns how many masks the instruction pops on its way to the next one.
func (cf *CF) Pops() int {
	switch cf.Op {
	case CFPop:
		return int(cf.Pop)
	case CFALUPopAfter:
		return 1
	case CFALUPop2After:
		return 2
	default:
		return 0
	}
}

// StackSize returns the stack size that the program must declare, apart from a
// vertex shader's minimum.
func (p *Program) StackSize() int {
	size, loops, pushes := 0, 0, 0
	for i := range p.CF {
		cf, passing := &p.CF[i], 0
		switch cf.Op {
		case CFLoopStart:
			loops++
		case CFLoopEnd:
			loops--
		case CFPush, CFALUPushBefore:
			pushes++
		case CFALUBreak, CFALUContinue, CFALUElseAfter:
			passing = 1 // LLVM's errata count these among the instructions that push
		case CFCallFetchShader:
			size = max(size, 1)
		default:
		}
		size = max(size, StackEntries(p.Chip, loops, pushes+passing))
		pushes -= cf.Pops()
	}
	return size
}
