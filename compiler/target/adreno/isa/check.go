package isa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Violation is a broken hardware rule. docs/targets/adreno.md lists the rules by number.
type Violation struct {
	Rule    int
	At      int // the instruction, or -1 for the header
	Message string
}

func (v Violation) Error() string {
	if v.At < 0 {
		return fmt.Sprintf("launch header: %s (rule %d)", v.Message, v.Rule)
	}
	return fmt.Sprintf("instruction %d: %s (rule %d)", v.At, v.Message, v.Rule)
}

// Check returns the rules that a program breaks, in program order. Without a
// header it skips those that need one. What depends on run-time values (where
// lanes park, the addresses in registers) is left to the simulator.
func Check(code []Instr, h *Header) []Violation {
	c := checker{code: code, header: h, preamble: PreambleLen(code)}
	for i := range code {
		c.at = i
		c.operands(&code[i])
	}
	if c.targets() {
		c.regions()
		c.addressRegister()
		c.varyings()
		c.preambleRules()
		c.gradients()
		c.timing()
	}
	if h != nil {
		c.launch()
	}
	slices.SortStableFunc(c.found, func(a, b Violation) int { return cmp.Compare(a.At, b.At) })
	return slices.Compact(c.found)
}

// CheckOperands returns the rules that an instruction breaks wherever it stands.
func CheckOperands(in *Instr) []Violation {
	var c checker
	c.operands(in)
	return c.found
}

// CheckPadding checks the part of rule 40 that only the uploaded bytes show.
func CheckPadding(code []Instr, bytes int) []Violation {
	if n := bytes / InstrBytes; n < len(code)+4 || n%16 != 0 {
		return []Violation{{40, len(code) - 1, "the code must be padded with at least 4 nops, to a multiple of 16 instructions"}}
	}
	return nil
}

type checker struct {
	code     []Instr
	header   *Header
	preamble int
	starts   []bool // of blocks
	at       int
	found    []Violation
}

func (c *checker) fail(rule int, format string, args ...any) {
	c.found = append(c.found, Violation{rule, c.at, fmt.Sprintf(format, args...)})
}

func (c *checker) expect(ok bool, rule int, message string) {
	if !ok {
		c.found = append(c.found, Violation{rule, c.at, message})
	}
}

func isPredication(op Op) bool { return op >= PredTrue && op <= PredEnd }

// targets checks rule 40 and finds the blocks. It reports whether paths can be followed.
func (c *checker) targets() bool {
	before := len(c.found)
	c.starts = make([]bool, len(c.code)+1)
	c.at = len(c.code) - 1
	c.expect(c.at >= 0 && c.code[c.at].Op == End, 40, "the last instruction must be end")
	for i := range c.code {
		in := &c.code[i]
		c.at = i
		c.expect(in.Op != End || i == len(c.code)-1, 40, "end must be the last instruction")
		if in.Op.Is(Jumps) {
			if to := i + int(in.Offset); to >= 0 && to < len(c.code) {
				c.starts[to] = true
				c.expect(in.Op != GetOne || c.code[to].Has(JoinPoint), 36, "getone parks lanes, so its target needs (jp)")
			} else {
				c.fail(40, "the target %d lies outside the program", to)
			}
		}
		if in.Op.Is(Jumps) || isPredication(in.Op) {
			c.starts[i+1] = true
		}
	}
	return !slices.ContainsFunc(c.found[before:], func(v Violation) bool { return v.Rule == 40 })
}

// regions checks the shape of predicated regions.
func (c *checker) regions() {
	opener, arms, changed := Nop, 0, false
	for i := range c.code {
		in := &c.code[i]
		c.at = i
		c.expect(arms == 0 || !in.Has(JoinPoint), 36, "lanes cannot rejoin inside a predicated region")
		switch {
		case in.Op == PredEnd:
			c.expect(arms > 0, 37, "prede closes no region")
			arms = 0
		case isPredication(in.Op):
			c.expect(arms == 0 || arms == 1 && in.Op != opener, 37, "predicated regions do not nest")
			c.expect(arms == 0 || !changed, 37, "p0.x changed between the two arms")
			opener, arms, changed = in.Op, arms+1, false
		case arms > 0:
			c.expect(!in.Op.Is(Jumps) && in.Op != Kill && in.Op != End, 37, "a predicated region holds no branch, kill or end")
			changed = changed || in.Dst.IsPredicate() && in.Dst.Value == P0
		}
	}
}

// addressRegister checks that each block loads a0.x before using it, and marks its last use.
func (c *checker) addressRegister() {
	loaded, unmarked := false, -1
	for i := range c.code {
		in := &c.code[i]
		loads := in.Dst.IsAddress() && in.Dst.Value == A0
		if c.starts[i] {
			c.endOfIndex(&unmarked)
			loaded = false
		}
		if c.at = i; in.UsesA0() {
			c.expect(loaded, 28, "a0.x was not loaded in this block, or (ul) has released it")
			if unmarked = i; in.Has(LastRelative) {
				loaded, unmarked = false, -1
			}
		}
		if loads || in.Op == End {
			c.endOfIndex(&unmarked)
			loaded = loads
		}
	}
}

func (c *checker) endOfIndex(unmarked *int) {
	c.at = *unmarked
	c.expect(*unmarked < 0, 28, "the last relative access needs (ul)")
	*unmarked = -1
}

func (c *checker) varyings() {
	released, reads, outside, block := -1, 0, false, 0
	for i := range c.code {
		if c.starts[i] && i > c.preamble {
			block++
		}
		if in := &c.code[i]; in.Op.Is(Varying) {
			c.at = i
			c.expect(released < 0, 34, "reads a varying after (ei) has freed them")
			reads++
			outside = outside || block > 0 || i < c.preamble
			if in.Has(EndInput) {
				released = i
			}
		}
	}
	c.at = released
	c.expect(released < 0 || !outside, 34, "(ei) needs all varying reads to be in the first block")
	c.at = -1
	c.expect(c.header == nil || len(c.header.Prefetches) == 0 || reads > 0, 35, "a shader with a prefetch must read a varying")
}

func (c *checker) preambleRules() {
	var inputs unitSet
	if c.header != nil {
		for regs := range c.header.Preloaded {
			inputs.addRegs(regs)
		}
		for _, p := range c.header.Prefetches {
			inputs.addRegs(p.Regs)
		}
	}
	var writes []access
	for i := range c.code {
		in := &c.code[i]
		if c.at = i; i >= c.preamble {
			c.expect(in.Op != StoreConst && in.Op != CopyUniform, 33, "only a preamble writes the const file")
			continue
		}
		c.expect(!in.Has(EndQuad), 38, "a preamble has no (eq)")
		writes = c.appendWrites(writes[:0], in)
		for _, w := range writes {
			if inputs.touches(w) {
				c.fail(33, "the preamble overwrites the input in %s", w)
			}
		}
	}
}

func (c *checker) gradients() {
	for i := 0; i < len(c.code); i++ {
		in := &c.code[i]
		c.at = i
		c.expect(in.Op != SamGrad || c.header == nil || c.header.Stage != ir.Vertex, 39, "a vertex shader must use samgp0 to samgp3")
		if in.Op >= SamGrad0 && in.Op <= SamGrad3 {
			ok := i+3 < len(c.code)
			for k := 0; ok && k < 4; k++ {
				step := &c.code[i+k]
				ok = step.Op == SamGrad0+Op(k) && step.Dst == in.Dst && step.Src == in.Src && (k < 2 || step.Has(SY))
			}
			c.expect(ok, 39, "samgp0 to samgp3 come in a row, with the same operands and (sy) on the last two")
			i += 3
		}
	}
}

// launch checks the header, and the code against the limits that it declares.
func (c *checker) launch() {
	h := c.header
	c.at = -1
	c.expect(h.Registers >= 0 && h.Registers <= GeneralRegs/4, 30, "the footprint is at most 48 registers")
	c.expect(h.ConstVectors%4 == 0 && h.ConstVectors >= 0 && h.ConstVectors <= MaxConstVectors(h.Stage), 30,
		"the const length is a multiple of 4, at most 512 (256 for compute)")
	c.expect(h.PrivateBytes%PrivateAlignment == 0, 32, "private memory comes in steps of 512 bytes")
	c.expect(len(h.Prefetches) <= MaxPrefetches, 35, "at most 4 textures are prefetched")
	pairAtZero := slices.ContainsFunc(h.System, func(p SystemPort) bool {
		return (p.Value == Perspective || p.Value == PerspectiveCenter) && p.Reg == 0
	})
	c.expect(len(h.Prefetches) == 0 || pairAtZero, 35, "a prefetch needs the barycentric pair in r0.xy")
	for regs := range h.Preloaded {
		c.portInFootprint(regs)
	}
	for _, p := range h.Prefetches {
		c.portInFootprint(p.Regs)
	}
	for _, p := range h.Outputs {
		c.portInFootprint(p.Regs)
	}
	var used []access
	for i := range c.code {
		in := &c.code[i]
		c.at = i
		used = c.appendWrites(c.appendReads(used[:0], in), in)
		for _, a := range used {
			c.inFootprint(a)
		}
		c.constsInRange(in)
		c.expect(h.PrivateBytes > 0 || in.Op != LoadPrivate && in.Op != StorePrivate, 32, "no private memory is declared")
	}
}

func (c *checker) portInFootprint(regs Regs) {
	for _, o := range regs.Components {
		c.inFootprint(accessOf(o, 0, 0))
	}
}

func (c *checker) inFootprint(a access) {
	if a.unit < 2*GeneralRegs && int(a.unit) >= 8*c.header.Registers {
		c.fail(30, "%s lies outside the footprint of %d registers", a, c.header.Registers)
	}
}

func (c *checker) constsInRange(in *Instr) {
	last := -1
	for _, o := range in.Src {
		if o.Kind == Const && o.Advance {
			last = max(last, int(o.Value)+int(in.Repeat))
		} else if o.Kind == Const {
			last = max(last, int(o.Value))
		}
	}
	if in.Op == StoreConst {
		last = int(in.Offset) + int(in.Count) - 1
	}
	if last >= 4*c.header.ConstVectors {
		c.fail(30, "%s lies beyond the %d declared const vectors", vectorName("c", last), c.header.ConstVectors)
	}
}
