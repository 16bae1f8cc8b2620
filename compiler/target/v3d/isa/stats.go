package isa

import "math/bits"

// Stats are static counts of a decoded program.
type Stats struct {
	Instructions int
	Registers    int // register-file entries named
	Threads      int // the most that those entries allow
	Operations   int // on either unit
	Paired       int // instructions that keep both units busy
	Nops         int // instructions that do nothing at all
	Uniforms     int
	Switches     int
	Loops        int // places that a branch jumps back to
	Stalls       int // an estimate of the cycles lost to waiting
}

// TMULatency is the cycles that the stall estimate allows a TMU access.
const TMULatency = 100

// Measure counts a program.
func (v Version) Measure(program []Instr) Stats {
	s := Stats{Instructions: len(program), Threads: 4}
	var named uint64
	loops := map[int]bool{}
	for i := range program {
		in := &program[i]
		read, written := v.fileMask(in)
		named |= read | written
		busy := count(in.ALU[AddUnit].Op != Nop, in.ALU[MulUnit].Op != Nop)
		s.Operations += busy
		s.Paired += busy / 2
		s.Nops += count(busy == 0 && in.Signals == 0 && !in.IsBranch)
		s.Uniforms += in.UniformCount()
		s.Switches += count(in.Has(Thrsw) && (i == 0 || !program[i-1].Has(Thrsw)))
		if in.IsBranch && in.BranchTarget(i) <= i {
			loops[in.BranchTarget(i)] = true
		}
	}
	if named>>FileSize(4) != 0 {
		s.Threads = 2
	}
	s.Registers, s.Loops, s.Stalls = bits.OnesCount64(named), len(loops), estimateStalls(program, s.Threads)
	return s
}

// estimateStalls walks the code once, in address order. A special function's
// result costs a cycle if the next instruction reads it. The first ldtmu after
// some accesses waits for the last of them; a switch on the way shares that wait
// among the threads.
func estimateStalls(program []Instr, threads int) (stalls int) {
	started, sharers := -1, 1
	for i := range program {
		in := &program[i]
		if i > 0 {
			if before := &program[i-1].ALU[AddUnit]; before.Op.Is(SFU) && in.Reads(before.Dest) {
				stalls++
			}
		}
		if in.Has(Ldtmu) && started >= 0 {
			stalls += max(TMULatency-(i-started), 0) / sharers
			started = -1
		}
		if in.Writes(Reg.StartsAccess) {
			started, sharers = i, 1
		}
		if i >= SwitchSlots && program[i-SwitchSlots].Has(Thrsw) {
			sharers = threads
		}
	}
	return stalls
}
