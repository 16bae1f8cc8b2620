package adreno

import (
	"cmp"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// shortenChains regroups float sums and products so that the operand which
// arrives last has the least way to go. Precise code is left alone.
//
//	%s = rsq ..                 %t = mul.f %a, %b
//	%t = mul.f %s, %a      =>   %s = rsq ..
//	%r = mul.f %t, %b           %r = mul.f %s, %t
func shortenChains(f *machine.Func) {
	c := chains{f: f, uses: f.RegUses(), values: make([]chainValue, len(f.Regs), len(f.Regs)+16)}
	for b := range f.Blocks {
		c.block(&f.Blocks[b], int32(b+1))
	}
}

type chains struct {
	f      *machine.Func
	uses   []machine.RegUse
	values []chainValue
	stamp  int32
	out    []*machine.Instr
	// The expression being regrouped, and the instructions that it had.
	terms []term
	inner []*machine.Instr
	// idle is how many more slots the block's longest chain takes than its instructions do.
	idle int32
}

type chainValue struct {
	block int32
	// ready is the first cycle at which the ALU can read it, and needed the last that keeps the block as short.
	ready, needed int32
	// summed marks a value whose one reader will regroup it as part of a larger sum.
	summed bool
}

// term is a * b, or a alone.
type term struct {
	a, b  operand
	ready int32
}

const (
	aluLatency = aluDelay + 1
	// accumulation is the latency from one multiply-add to the next of a sum.
	accumulation = aluLatency - addendGrace
	mostTerms    = 16
)

// asyncLatency is how late a result that is waited for counts as arriving.
var asyncLatency = [2]int32{ss: 8, sy: 16}

func (c *chains) ready(o operand) int32 {
	if o.Kind != machine.Virtual || c.values[o.Index].block != c.stamp {
		return 0
	}
	return c.values[o.Index].ready
}

// lead returns how much sooner than the ALU's usual time an instruction needs source k.
func lead(in *machine.Instr, k int) int32 {
	return int32(delayBefore(in, k, in.Srcs[k].Class) - aluDelay)
}

func chainLatency(in *machine.Instr) int32 {
	if kind := waitFor(in); kind != noWait {
		return asyncLatency[kind]
	} else if chipOp(in.Op).IsALU() {
		return aluLatency
	}
	return 0
}

func (c *chains) start(in *machine.Instr) (cycle int32) {
	for k, src := range in.Srcs {
		if ready := c.ready(src); ready > 0 {
			cycle = max(cycle, ready+lead(in, k))
		}
	}
	return cycle
}

func (c *chains) time(in *machine.Instr) int32 {
	start := c.start(in)
	for _, dst := range in.Dsts {
		if dst.Kind == machine.Virtual {
			v := &c.values[dst.Index]
			v.block, v.ready = c.stamp, start+chainLatency(in)
		}
	}
	return start
}

// measure finds how much slack each value has, and whether the block's chains or its size bound it.
func (c *chains) measure(b *machine.Block) {
	length := int32(0)
	for _, in := range b.Instrs {
		length = max(length, c.time(in))
		for _, dst := range in.Dsts {
			if dst.Kind == machine.Virtual {
				c.values[dst.Index].needed = never
			}
		}
	}
	for _, in := range slices.Backward(b.Instrs) {
		latest := length
		for _, dst := range in.Dsts {
			if dst.Kind == machine.Virtual {
				v := &c.values[dst.Index]
				v.needed = min(v.needed, length+aluLatency)
				latest = min(latest, v.needed-chainLatency(in))
			}
		}
		for k, src := range in.Srcs {
			if src.Kind == machine.Virtual && c.values[src.Index].block == c.stamp {
				v := &c.values[src.Index]
				v.needed, v.summed = min(v.needed, latest-lead(in, k)), isSum(in) && (k == 2 || len(in.Srcs) == 2) && c.absorbable(src, in) != nil
			}
		}
	}
	c.idle = length - int32(len(b.Instrs))
}

func (c *chains) block(b *machine.Block, stamp int32) {
	if c.stamp = stamp; len(b.Instrs) <= 2 {
		return
	}
	c.measure(b)
	c.out = c.out[:0]
	changed := false
	for _, in := range b.Instrs {
		if isRegroupable(in) {
			v := c.values[in.Dsts[0].Index]
			critical := v.needed-v.ready <= aluLatency && c.idle > 0
			changed = c.regroupProduct(in) || changed
			changed = isSum(in) && !v.summed && c.regroupSum(in, critical) || changed
			changed = critical && c.addLate(in) || changed
		}
		c.emit(in)
	}
	if changed {
		b.Instrs = slices.Clone(slices.DeleteFunc(c.out, func(in *machine.Instr) bool { return in.Op == machine.OpInvalid }))
	}
}

func (c *chains) emit(in *machine.Instr) {
	c.time(in)
	c.out = append(c.out, in)
}

func isMad(in *machine.Instr) bool { return in.Op == opOf(isa.MadF32) || in.Op == opOf(isa.MadF16) }

func isSum(in *machine.Instr) bool { return in.Op == opOf(isa.AddF) || isMad(in) }

func isRegroupable(in *machine.Instr) bool {
	return (isSum(in) || in.Op == opOf(isa.MulF)) && in.Flags&machine.Precise == 0 && in.Dsts[0].Kind == machine.Virtual && !slices.Contains(in.Srcs, a0)
}

// absorbable returns the sum or product behind an operand, if its reader can take it apart.
func (c *chains) absorbable(o operand, reader *machine.Instr) *machine.Instr {
	if o.Kind != machine.Virtual || o.Mods&machine.Abs != 0 || c.values[o.Index].block != c.stamp || c.uses[o.Index].Uses != 1 {
		return nil
	}
	in := c.uses[o.Index].Def
	if in == nil || !isRegroupable(in) || !isRegroupable(reader) || in.Flags != reader.Flags&^saturate ||
		slices.ContainsFunc(in.Srcs, func(o operand) bool { return o.Mods&machine.Abs != 0 || !c.isFixed(o) }) {
		return nil
	}
	return in
}

// isFixed reports whether an operand has the same value wherever it is read.
func (c *chains) isFixed(o operand) bool {
	return o.Kind != machine.Physical && (o.Kind != machine.Virtual || c.uses[o.Index].Defs == 1)
}

func negatedIf(negate bool, o operand, like *machine.Instr) operand {
	if !negate {
		return o
	}
	if o.Kind == machine.Immediate {
		return machine.Imm(o.Bits() ^ signBit(like.Flags&halfSources != 0))
	}
	return o.Negated()
}

// add emits one step of a regrouped expression, and returns its result.
func (c *chains) add(like *machine.Instr, op machine.Op, srcs ...operand) operand {
	class := full
	if like.Flags&halfSources != 0 {
		class = half
	}
	dst := c.f.NewReg(class)
	in := c.f.NewInstr(op, like.Line, []operand{dst}, srcs...)
	if op != machine.OpCopy {
		in.Flags = like.Flags &^ saturate
	}
	c.uses, c.values = append(c.uses, machine.RegUse{Def: in, Defs: 1, Uses: 1}), append(c.values, chainValue{})
	c.emit(in)
	return dst
}

// regroupProduct turns (late * a) * b into late * (a * b), in a multiply or a multiply-add.
func (c *chains) regroupProduct(in *machine.Instr) bool {
	if in.Op == opOf(isa.AddF) {
		return false
	}
	k := 0
	if c.ready(in.Srcs[1]) > c.ready(in.Srcs[0]) {
		k = 1
	}
	inner, b := c.absorbable(in.Srcs[k], in), in.Srcs[1-k]
	if inner == nil || inner.Op != opOf(isa.MulF) {
		return false
	}
	late, a := inner.Srcs[0], inner.Srcs[1]
	if c.ready(a) > c.ready(late) {
		late, a = a, late
	}
	isHalf := in.Flags&halfSources != 0
	if c.ready(late) <= max(c.ready(a), c.ready(b)) || !isGeneral(a) && !isGeneral(b) && isInline(isa.MulF, isHalf, a) == isInline(isa.MulF, isHalf, b) {
		return false
	}
	inner.Op = machine.OpInvalid
	late = negatedIf(in.Srcs[k].Mods&machine.Neg != 0, late, in)
	in.Srcs[0], in.Srcs[1] = c.add(in, opOf(isa.MulF), a, b), late
	return true
}

// collect gathers the terms of a sum.
func (c *chains) collect(root *machine.Instr) {
	type part struct {
		in     *machine.Instr
		negate bool
	}
	var buffer [mostTerms]part
	c.terms, c.inner = c.terms[:0], c.inner[:0]
	for work := append(buffer[:0], part{in: root}); len(work) > 0; {
		p := work[len(work)-1]
		addends := p.in.Srcs
		if work = work[:len(work)-1]; p.in.Op != opOf(isa.AddF) {
			a, b := addends[0], addends[1]
			if !isGeneral(b) {
				a, b = b, a
			}
			c.terms, addends = append(c.terms, term{negatedIf(p.negate, a, root), b, max(c.ready(a), c.ready(b))}), addends[2:]
		}
		for _, o := range addends {
			if in := c.absorbable(o, root); in != nil && len(c.inner) < mostTerms-2 && (isGeneral(in.Srcs[0]) || isGeneral(in.Srcs[1])) {
				c.inner, work = append(c.inner, in), append(work, part{in, p.negate != (o.Mods&machine.Neg != 0)})
			} else {
				c.terms = append(c.terms, term{a: negatedIf(p.negate, o, root), ready: c.ready(o)})
			}
		}
	}
	slices.Reverse(c.terms)
}

func isPlainTerm(t term) bool { return t.b.Kind == machine.None }

// finish returns when a sum of the terms, in their order, would start its last step.
func finish(terms []term) int32 {
	start, rest := terms[0].ready, terms[1:]
	if isPlainTerm(terms[0]) {
		start -= aluLatency
	}
	for _, t := range rest {
		if start += accumulation; !isGeneral(t.a) && isPlainTerm(t) {
			start += addendGrace
		}
		start = max(start, t.ready)
	}
	return start
}

// regroupSum adds the terms in the order of their arrival. A sum that starts
// with a plain term has one instruction less, which only a critical one gives up.
func (c *chains) regroupSum(root *machine.Instr, critical bool) bool {
	if c.collect(root); len(c.inner) == 0 || slices.ContainsFunc(root.Srcs, func(o operand) bool { return o.Mods&machine.Abs != 0 }) {
		return false
	}
	terms := c.terms
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.ready, b.ready) })
	before, gain := c.start(root), int32(1)
	if first := slices.IndexFunc(terms, isPlainTerm); first > 0 {
		var sorted [2 * mostTerms]term
		copy(sorted[:], terms)
		copy(terms[1:], sorted[:first])
		if terms[0] = sorted[first]; critical && finish(sorted[:len(terms)])+1 < finish(terms) {
			copy(terms, sorted[:])
			gain++
		}
	}
	if finish(terms)+gain > before || isPlainTerm(terms[0]) && isPlainTerm(terms[1]) && !isGeneral(terms[0].a) && !isGeneral(terms[1].a) {
		return false
	}
	for _, in := range c.inner {
		in.Op = machine.OpInvalid
	}
	mad, sum := opOf(isa.MadF32), terms[0].a
	if root.Flags&halfSources != 0 {
		mad = opOf(isa.MadF16)
	}
	if !isPlainTerm(terms[0]) {
		sum = c.add(root, opOf(isa.MulF), sum, terms[0].b)
	}
	for i, t := range terms[1:] {
		op, srcs := mad, []operand{t.a, t.b, sum}
		if isPlainTerm(t) {
			op, srcs = opOf(isa.AddF), []operand{t.a, sum}
		}
		if i+2 < len(terms) {
			sum = c.add(root, op, srcs...)
		} else {
			root.Op, root.Srcs = op, slices.Clone(srcs)
		}
	}
	c.idle -= gain - 1
	return true
}

// addLate puts the constant of a critical add in a register, in a slot that would
// be idle. The add can then become a multiply-add, which reads its other source late.
func (c *chains) addLate(in *machine.Instr) bool {
	k := slices.IndexFunc(in.Srcs, func(o operand) bool { return !o.IsReg() })
	if in.Op != opOf(isa.AddF) || k < 0 || c.ready(in.Srcs[1-k]) < 2*aluLatency || (in.Srcs[0].Mods|in.Srcs[1].Mods)&machine.Abs != 0 ||
		in.Flags&halfSources != 0 && in.Srcs[k].Kind == machine.Memory {
		return false
	}
	if def := c.uses[in.Srcs[1-k].Index].Def; def == nil || !chipOp(def.Op).IsALU() {
		return false
	}
	in.Srcs[k] = c.add(in, machine.OpCopy, in.Srcs[k].Bare()).With(in.Srcs[k].Mods)
	c.idle -= 1 + addendGrace
	return true
}
