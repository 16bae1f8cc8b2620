package isa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Rules says in a line what each numbered rule asks. Rules 4 to 15, 18 and 23 are
// mostly about what cannot be written down at all, so it is Encode that reports them.
var Rules = [...]string{
	1:  "8-byte instructions are aligned, so short ones come in pairs",
	2:  "a target is an aligned instruction of the program",
	3:  "every opcode, predicate and set bit has a meaning",
	4:  "only some operations have a short or an immediate form",
	5:  "short and immediate forms have no predicate, flag output, o[] or rounding mode",
	6:  "short and immediate forms reach only the low registers",
	7:  "their multiply-add adds to its destination, and their carry is in $c0",
	8:  "a constant is the second source, beside a register",
	9:  "a[] is the first source, in a vertex program",
	10: "one c[] operand, as the second or third source",
	11: "a c[] operand reaches 128 words, or 32 in the short form",
	12: "special functions, quadop, interp, textures and stores read registers",
	13: "only the listed modifiers exist",
	14: "only some operations write flags; float add and mul round to nearest or to zero",
	15: "o[] is written by vertex programs, in whole words that are declared",
	16: "registers that are written are granted",
	17: "the only register read beyond the grant is the zero register",
	18: "only $r0 to $r63 have halves",
	19: "only $a1 to $a4 exist, and nothing increments them",
	20: "local accesses are aligned, at least 32 bits wide and inside the frame",
	21: "operations keep to their stage, and varyings are read as they are declared",
	22: "a texture read has aligned registers, a result and a bound texture",
	23: "only the long form carries exit or join",
	24: "every path ends in an exit without a predicate",
	25: "joinat, join, breakaddr and break nest",
	26: "the divergence stack needs at most 64 entries",
	27: "quadon is closed at once, and spares the registers of waiting lanes",
	28: "nothing is read before it is written",
	29: "sin and cos read presin, and ex2 reads preex2",
	30: "the interface is within the chip's limits",
}

type checker struct {
	program []Decoded
	stage   ir.Stage
	header  *Header
	found   []Violation
}

// Check returns the rules that a program breaks, in the order of their addresses.
// Without a header it skips what depends on one.
func Check(program []Decoded, stage ir.Stage, header *Header) []Violation {
	c := &checker{program: program, stage: stage, header: header}
	if header != nil && !c.checkHeader() {
		return c.found
	}
	for i := range program {
		d := &program[i]
		c.checkPlacement(d)
		c.checkFields(d)
		c.checkStage(d)
		if c.header != nil {
			c.checkRegisters(d)
			c.checkBindings(d)
		}
	}
	c.checkFlow()
	slices.SortStableFunc(c.found, func(a, b Violation) int { return cmp.Compare(a.Address, b.Address) })
	return c.found
}

// CheckAlone returns the rules that instructions break whatever surrounds them.
func CheckAlone(instrs []Decoded, stage ir.Stage) []Violation {
	c := &checker{stage: stage}
	for i := range instrs {
		c.checkFields(&instrs[i])
		c.checkStage(&instrs[i])
	}
	return c.found
}

// require reports a violation at an instruction unless ok.
func (c *checker) require(ok bool, rule int, d *Decoded, why string) {
	if !ok {
		c.found = append(c.found, Violation{rule, d.Address, d.String() + ": " + why})
	}
}

// Find returns the index of the instruction at an address.
func Find(program []Decoded, address int) (index int, ok bool) {
	return slices.BinarySearchFunc(program, address, func(d Decoded, address int) int { return d.Address - address })
}

func (c *checker) checkPlacement(d *Decoded) {
	c.require(d.Address%d.Form.Size() == 0, 1, d, "an 8-byte instruction must start at a multiple of 8")
	if d == &c.program[len(c.program)-1] {
		c.require(d.Form != Short || d.Address%8 != 0, 1, d, "the code's length must be a multiple of 8")
	}
	if address, ok := d.Target(); ok {
		_, found := Find(c.program, address)
		c.require(found && address%8 == 0, 2, d, "the target must be an instruction at a multiple of 8")
	}
}

func (c *checker) checkFields(d *Decoded) {
	if d.Op == Invalid {
		c.require(false, 3, d, "these bits are no instruction")
		return
	}
	o, dst := d.Options, d.Args[D]
	if _, f := d.encode(d.Form); f.rule != 0 {
		c.require(false, f.rule, d, f.why)
	}
	c.require(d.Pred.String() != "", 3, d, "there is no such predicate")
	c.require(o.Get(QuadLane) <= AcrossY, 3, d, "there is no such source lane")
	c.require(d.Addr == 0 || d.namesAddress(), 9, d, "$a applies to no operand here")
	c.require(d.Op != FAdd && d.Op != FMul || o.Get(Round) == RoundNearest || o.Get(Round) == RoundZero, 14, d, "it rounds only to nearest or to zero")
	c.require(dst.File != Output || !d.narrow(D), 15, d, "o[] takes only 32-bit results")
	c.require(d.Addr <= 4 && (dst.File != Address || dst.Index >= 1 && dst.Index <= 4), 19, d, "only $a1 to $a4 exist")
	c.require(!d.PostIncrement, 19, d, "post-increment is not documented well enough to use")
	c.require(!d.Exit || d.Pred == Always || d.Op == Nop, 24, d, "exit ignores the predicate")
	switch {
	case d.Op.Is(Sized):
		size := uint32(d.AccessBytes())
		c.require(o.Get(Type) <= MemoryB32, 3, d, "there is no such access size")
		c.require(int(dst.Index)%d.Span() == 0, 20, d, "the registers must be aligned to their number")
		if at := d.Args[A]; at.File == Local {
			c.require(size >= 4, 20, d, "8- and 16-bit local accesses are not documented well enough to use")
			c.require(at.Index%size == 0, 20, d, "the address must be aligned to the size")
		}
	case d.Op.Is(Samples):
		c.require(int(dst.Index)%Alignment(d.Span()) == 0, 22, d, "the registers must be aligned to 2, or to 4 if there are more")
		c.require(o.Has(Mask), 22, d, "it returns no channel")
		c.require(!o.Has(Cube) || !o.Has(Offsets), 22, d, "a cube takes no texel offset")
		c.require(max(d.Args[B].Index, d.Args[X].Index) < MaxTextures, 22, d, "there are 16 textures and samplers")
	case d.Op == Interp:
		c.require(!o.Has(Flat) || !o.Has(Centroid) && d.Args[A].File == None, 21, d, "a flat read has no centroid and no multiplier")
	}
}

// Alignment returns the multiple at which a texture instruction's registers start.
func Alignment(span int) int { return [5]int{1, 1, 2, 4, 4}[span] }

// namesAddress reports whether some operand makes use of the $a field.
func (in *Instr) namesAddress() bool {
	switch in.Op {
	case MovFromAddress, AddToAddress, LoadAttribute, StoreOutput:
		return true
	}
	return slices.ContainsFunc(in.Args[:], func(o Operand) bool { return o.File >= Varying })
}

func (c *checker) checkStage(d *Decoded) {
	if c.stage == ir.StageUnknown {
		return
	}
	derivative := d.Op == QuadOp && d.Options.Get(QuadLane) >= AcrossX
	c.require(c.stage == ir.Fragment || !d.Op.Is(FragmentOnly) && !derivative, 21, d, "only fragment programs can do this")
	c.require(c.stage == ir.Compute || !d.Op.Is(ComputeOnly), 21, d, "only compute programs can do this")
	c.require(c.stage == ir.Vertex || d.Args[A].File != Attribute, 9, d, "only vertex programs have a[]")
	c.require(c.stage == ir.Vertex || d.Args[D].File != Output, 15, d, "only vertex programs have o[]")
}

func (c *checker) checkRegisters(d *Decoded) {
	granted := c.header.Registers
	reads, writes := d.Touches()
	if d.Op == StoreLocal {
		writes = writes.With(reads)
	}
	for r := range writes.each {
		c.require(r < granted || r >= MaxRegisters, 16, d, "the register is not granted")
	}
	for r := range reads.without(writes).each {
		c.require(r < granted || r >= MaxRegisters || r == ZeroRegister(granted) || r == MaxRegisters-1, 17, d, "the register is neither granted nor the zero register")
	}
}

func (c *checker) checkBindings(d *Decoded) {
	h := c.header
	for _, o := range d.Args {
		word := int(o.Index / 4)
		switch o.File {
		case Output:
			c.require(word < len(h.Outputs), 15, d, "the output is not declared")
		case Attribute:
			c.require(word < len(h.Inputs), 9, d, "the attribute is not declared")
		case Local:
			c.require(d.Addr != 0 || int(o.Index)+d.AccessBytes() <= h.LocalBytes, 20, d, "the address is outside the frame")
		case Varying:
			flat := word == FacingWord || word < len(h.Inputs) && h.Interpolation(h.Inputs[word]) == ir.Flat
			c.require(word == FacingWord || word < len(h.Inputs), 21, d, "the varying is not declared")
			c.require(flat == d.Options.Has(Flat), 21, d, "a word is read as flat exactly if it is declared flat")
		case Constant:
			c.require(int(o.Bank) < len(h.Banks), 30, d, "the constant bank is not bound")
		case Texture, Sampler:
			c.require(int(o.Index) < len(h.Textures), 22, d, "the texture is not bound")
		}
	}
}

// checkHeader reports whether the header is sound enough to check code against.
func (c *checker) checkHeader() bool {
	h, face := c.header, &c.header.Interface
	require := func(ok bool, rule int, what string, args ...any) {
		if !ok {
			c.found = append(c.found, Violation{rule, 0, "launch header: " + fmt.Sprintf(what, args...)})
		}
	}
	require(h.Registers >= MinRegisters && h.Registers <= MaxRegisters, 16, "%d registers are not from 4 to 128", h.Registers)
	require(h.LocalBytes >= 0 && h.LocalBytes <= MemoryBytes, 20, "%d bytes of local memory are not from 0 to 65536", h.LocalBytes)
	require(len(h.Banks) <= MaxBanks, 30, "%d constant banks are more than 14", len(h.Banks))
	require(h.indicesHold(), 30, "it names a slot, buffer or texture that its interface lacks")
	if len(c.found) > 0 {
		return false
	}
	words, slots := 0, 0
	for i, w := range h.Inputs {
		if !w.System {
			words++
			slots += int(bit(i == 0 || h.Inputs[i-1].Slot != w.Slot))
		}
	}
	if c.stage == ir.Vertex {
		require(slots <= MaxAttributes, 30, "%d attributes are more than 16", slots)
		require(len(h.Outputs) <= MaxOutputWords, 30, "%d output words are more than 64", len(h.Outputs))
		return true
	}
	require(words <= MaxVaryingWords, 30, "%d varying words are more than 60", words)
	for r, w := range h.Outputs {
		if w.Slot != Unused {
			require(r < h.Registers, 16, "the output in $r%d is not granted", r)
			require(r < 4*MaxColors || face.Outputs[w.Slot].Role != ir.Color, 30, "there are more than 8 colour targets")
		}
	}
	return true
}

func (h *Header) indicesHold() bool {
	face := &h.Interface
	ok := true
	within := func(index, low, end int) { ok = ok && index >= low && index < end }
	for _, w := range h.Inputs {
		within(w.Component, 0, 4)
		if !w.System {
			within(w.Slot, 0, len(face.Inputs))
		}
	}
	for _, w := range h.Outputs {
		within(w.Component, 0, 4)
		within(w.Slot, Unused, len(face.Outputs))
	}
	for _, bank := range h.Banks {
		within(bank.Buffer, Unused, len(face.Buffers))
		for _, g := range bank.Gathered {
			within(g.Buffer, Unused, len(face.Buffers))
		}
	}
	for _, t := range h.Textures {
		within(t, 0, len(face.Textures))
	}
	return ok
}
