package isa

import (
	"cmp"
	"fmt"
	"slices"
)

// Violation is a broken hardware rule. docs/targets/v3d.md lists the rules by number.
type Violation struct {
	Rule    int
	Index   int // of the instruction
	Message string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("instruction %d: %s (rule %d)", v.Index, v.Message, v.Rule)
}

func violationf(rule int, format string, args ...any) *Violation {
	return &Violation{Rule: rule, Message: fmt.Sprintf(format, args...)}
}

// Check returns the rules that a decoded program breaks, on any path through it.
// It skips those that need the launch header if h is nil, and those that need
// the words of the stream if h.Uniforms is nil.
func (v Version) Check(program []Instr, h *Header) []Violation {
	c := checker{version: v, program: program, header: h}
	for c.index = range program {
		c.in = &program[c.index]
		c.registers()
		c.destinations()
		c.peripherals()
	}
	c.walkPaths()
	slices.SortStableFunc(c.violations, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(a.Rule, b.Rule))
	})
	return slices.CompactFunc(c.violations, func(a, b Violation) bool { return a.Index == b.Index && a.Rule == b.Rule })
}

type checker struct {
	version    Version
	program    []Instr
	header     *Header
	violations []Violation

	index int
	in    *Instr
}

func (c *checker) forbid(broken bool, rule int, message string) {
	if broken {
		c.violations = append(c.violations, Violation{rule, c.index, message})
	}
}

// written returns the registers and addresses that an instruction writes at
// once, with Null in the unused places.
func (v Version) written(in *Instr) [4]Reg {
	regs := [4]Reg{v.storage(in.ALU[AddUnit].Target()), v.storage(in.ALU[MulUnit].Target()), Null, Null}
	if in.Has(WithDest) {
		regs[2] = v.storage(in.SignalDest)
	}
	if in.Has(Ldunif | Ldunifa) {
		regs[3] = v.LoadRegister()
	}
	return regs
}

// storage resolves the addresses that spread lanes to the register that they write.
func (v Version) storage(r Reg) Reg {
	if r == R5 || r == Rep {
		return v.LoadRegister()
	}
	return r
}

// fileMask returns a bit for each register-file entry that the instruction names.
func (v Version) fileMask(in *Instr) (read, written uint64) {
	for u := range in.ALU {
		for _, src := range in.ALU[u].Sources() {
			read |= 1 << src.Reg
		}
	}
	for _, r := range v.written(in) {
		written |= 1 << r
	}
	return read, written
}

func (c *checker) registers() {
	if c.header != nil {
		read, written := c.version.fileMask(c.in)
		c.forbid((read|written)>>FileSize(c.header.Threads) != 0, 2, "with 4 threads the register file ends at rf31")
	}
}

func (c *checker) destinations() {
	in, add := c.in, &c.in.ALU[AddUnit]
	written := c.version.written(in)
	for k, r := range written {
		c.forbid(r != Null && slices.Contains(written[:k], r), 5, "two writes go to one destination")
	}
	words := in.UniformCount()
	if in.Has(Ldunifa | Ldunifarf) {
		words++
	}
	c.forbid(words > 1, 6, "an instruction can take only one word from the two uniform streams")
	c.forbid(add.Op.Is(SFU|ReadsVPM) && !add.Dest.IsFile(), 7, "special functions and VPM reads must write the register file")
	c.forbid(c.version == V42 && in.WritesTo(R5) && !(in.Has(Ldunifrf|Ldunifarf) && in.SignalDest == R5),
		8, "r5 does not hold a value for each lane")
	c.forbid(in.Has(Ldvary) && written[2] == c.version.LoadRegister(), 8, "ldvary cannot name the load register, where its constant term goes")
}

// peripherals enforces the limit of one access to the units outside the QPU.
func (c *checker) peripherals() {
	in, op := c.in, c.in.ALU[AddUnit].Op
	var tmu, tlb, others int
	for _, dest := range c.version.written(in) {
		tmu += count(dest.IsTMU())
		tlb += count(dest.IsTLB())
		others += count(dest.IsSync() || dest.IsSFU() || dest == VPM || dest == VPMU)
	}
	others += count(op.Is(SFU|ReadsVPM|WritesVPM), in.Has(Wrtmuc) && (tmu == 0 || in.WritesTo(TMUC)))
	tlbRead := count(in.Has(Ldtlb | Ldtlbu))
	if c.version == V42 {
		others += count(op == TMUWait || op == VPMWait, in.Has(Ldtmu) && !op.Is(ReadsVPM|WritesVPM))
		c.forbid(tmu+tlb+tlbRead+others > 1, 9, "an instruction can reach only one of the TMU, SFU, VPM, tile buffer and barrier")
		return
	}
	c.forbid(tmu+tlbRead+others > 1, 10, "an instruction can hold only one TMU write, SFU operation, VPM access, tile read or barrier")
	c.forbid(tlb+tlbRead > 1, 10, "an instruction can reach the tile buffer only once")
	c.forbid(tlb > 0 && (tmu > 0 || in.Writes(Reg.IsSync)), 10, "a tile write cannot sit beside a TMU write or a barrier")
}

func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
