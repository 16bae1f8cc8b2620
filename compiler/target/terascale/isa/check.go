package isa

import "fmt"

// Violation is one breach of a hardware rule.
type Violation struct {
	Rule int
	// CF is the index of the instruction at fault, or of the one that runs it.
	CF int
	// Message starts with the place, as the listing shows it.
	Message string
}

func (v Violation) Error() string { return fmt.Sprintf("%s (rule %d)", v.Message, v.Rule) }

// maxViolations keeps the report on junk short.
const maxViolations = 50

// Check returns the rules that a program breaks, which are numbered as in
// docs/targets/terascale.md. With a nil header it skips those that need one.
// It shares no logic with the code generator.
func Check(p *Program, h *Header) []Violation {
	c := checker{Program: p, header: h}
	for i := range p.CF {
		c.enter(i)
		if !c.cfExists() {
			continue
		}
		switch c.cf.Op.Form() {
		case FormALUClause:
			c.aluClause()
		case FormFetchClause:
			c.fetchClause()
		case FormExport, FormMemory:
			c.transferRegisters()
			c.burstFits()
			c.indexIsLoaded(c.cf.RATIndex)
		default:
		}
	}
	if len(p.CF) == 0 {
		return []Violation{{Rule: 34, Message: "the program is empty"}}
	}
	c.programEnds()
	if flow := c.flowIsBalanced(); flow != nil {
		c.stackIsDeclared()
		c.exportsAreComplete(flow)
		c.pushInNestedLoops(flow)
		c.writesAreAwaited()
	}
	c.preloadsAreDeclared()
	c.outputsAreExported()
	c.barriersAreSet()
	return c.found
}

type checker struct {
	*Program
	header *Header
	found  []Violation

	// The place being checked. Groups count from 1 through the whole program.
	at          int
	cf          *CF
	groupNumber int
	group       *Group
	fetch       *Fetch
	fetchWord   int

	indexLoaded [4]bool
	clause      clauseState
}

func (c *checker) enter(i int) { c.at, c.cf, c.group, c.fetch = i, &c.CF[i], nil, nil }

func (c *checker) fail(rule int, format string, args ...any) {
	if len(c.found) == maxViolations {
		return
	}
	place := fmt.Sprintf("%s at %04d", c.cf.Op, 2*c.at)
	if c.group != nil {
		place = fmt.Sprintf("group %d", c.groupNumber)
	} else if c.fetch != nil {
		place = fmt.Sprintf("%s at %04d", c.fetch.Op, c.fetchWord)
	}
	c.found = append(c.found, Violation{rule, c.at, place + ": " + fmt.Sprintf(format, args...)})
}

// cfExists is rule 1 for control flow.
func (c *checker) cfExists() bool {
	if !c.cf.Op.On(c.Chip) {
		c.fail(1, "%s has no such instruction", c.Chip)
	}
	return c.cf.Op.On(c.Chip)
}

// registerIsDeclared is rule 22.
func (c *checker) registerIsDeclared(gpr int) {
	if c.header != nil && gpr >= c.header.GPRs && gpr < MaxGPRs {
		c.fail(22, "R%d is used, but only %d registers are declared", gpr, c.header.GPRs)
	}
}

// preloadsAreDeclared is rule 22 for the header itself.
func (c *checker) preloadsAreDeclared() {
	if c.header == nil {
		return
	}
	c.enter(0)
	if c.header.GPRs > MaxGPRs {
		c.fail(22, "%d registers are declared, but the chip has %d", c.header.GPRs, MaxGPRs)
	}
	for _, preload := range c.header.Preloads {
		c.registerIsDeclared(preload.GPR)
	}
	if c.header.InputsInRegisters(c.Chip) {
		for _, input := range c.header.Inputs {
			c.registerIsDeclared(input.At)
		}
	}
}

// registerOutsideALU is rules 21 and 22 for fetches, exports and memory
// instructions, which touch a register only if some select is below limit.
func (c *checker) registerOutsideALU(gpr int, selects []uint8, limit uint8) {
	for _, s := range selects {
		if s >= limit {
			continue
		}
		if gpr >= MaxGPRs {
			c.fail(21, "R%d is a clause temporary, which only ALU clauses can use", gpr)
		}
		c.registerIsDeclared(gpr)
		return
	}
}

func (c *checker) transferRegisters() {
	selects := c.cf.Swizzle
	if c.cf.Op.Form() == FormMemory {
		selects = c.cf.MaskSelects()
		if c.cf.Type&MemoryIndexed != 0 {
			c.registerOutsideALU(int(c.cf.IndexGPR), []uint8{0}, SelectZero)
		}
	}
	c.registerOutsideALU(int(c.cf.GPR)+int(c.cf.Burst), selects[:], SelectZero)
}

// indexIsLoaded is rule 25.
func (c *checker) indexIsLoaded(index Index) {
	if index != IndexNone && !c.indexLoaded[index&3] {
		c.fail(25, "%s is used, but no earlier clause loads it", index)
	}
}

func (c *checker) fetchClause() {
	c.fetchClauseFits()
	var written [128]uint8
	var prepared [FetchOpCount]bool
	for i := range c.cf.Fetches {
		f := &c.cf.Fetches[i]
		c.fetch, c.fetchWord = f, c.cf.Address+4*i
		if !f.Op.On(c.Chip) {
			c.fail(1, "%s has no such instruction", c.Chip)
		}
		c.registerOutsideALU(int(f.Src), f.Coordinates(), SelectZero)
		c.registerOutsideALU(int(f.Dst), f.DstSelect[:], SelectMasked)
		c.indexIsLoaded(f.ResourceIndex)
		c.indexIsLoaded(f.SamplerIndex)
		c.fetchIsIndependent(&written)
		c.fetchIsInItsClause()
		c.fetchIsPrepared(&prepared)
	}
}

// fetchClauseFits is rule 29.
func (c *checker) fetchClauseFits() {
	if c.cf.Address%4 != 0 {
		c.fail(29, "the clause starts at word %d; move it to a multiple of 4", c.cf.Address)
	}
	if n := len(c.cf.Fetches); n == 0 || n > c.Chip.MaxFetches() {
		c.fail(29, "the clause has %d fetches, but must have 1 to %d", n, c.Chip.MaxFetches())
	}
}

// fetchIsIndependent is rule 30.
func (c *checker) fetchIsIndependent(written *[128]uint8) {
	f := c.fetch
	for _, s := range f.Coordinates() {
		if s < SelectZero && written[f.Src&127]>>s&1 != 0 {
			c.fail(30, "R%d.%c comes from a fetch of the same clause; start a new clause", f.Src, slotNames[s])
			break
		}
	}
	for channel, s := range f.DstSelect {
		if s != SelectMasked {
			written[f.Dst&127] |= 1 << channel
		}
	}
}

// fetchIsInItsClause is rule 31.
func (c *checker) fetchIsInItsClause() {
	switch texture := c.fetch.Op.Form() == FormTexture; {
	case texture && c.cf.Op != CFTex:
		c.fail(31, "a texture instruction belongs in a TEX clause")
	case !texture && c.cf.Op == CFTex && c.Chip < Evergreen:
		c.fail(31, "on %s it belongs in a VTX clause", c.Chip)
	}
}

// fetchIsPrepared is rule 32.
func (c *checker) fetchIsPrepared(prepared *[FetchOpCount]bool) {
	var needs []FetchOp
	switch c.fetch.Op {
	case FetchSampleG, FetchSampleCG:
		needs = []FetchOp{FetchSetGradientsH, FetchSetGradientsV}
	case FetchGatherO, FetchGatherCO:
		needs = []FetchOp{FetchSetOffsets}
	default:
		prepared[c.fetch.Op] = true
	}
	for _, op := range needs {
		if !prepared[op] {
			c.fail(32, "it needs its own %s earlier in the same clause", op)
		}
		prepared[op] = false
	}
}
