package isa

// bundle is a group's instructions by slot.
type bundle [5]*ALU

// checkGroup checks the rules that one group settles. It returns the group by
// slot, or false if it has no such form.
func (c *checker) checkGroup() (bundle, bool) {
	b, ok := c.slotsAreInOrder()
	if !ok || !c.operationsExist() {
		return b, false
	}
	for slot, in := range b {
		if in != nil {
			c.slotIsAllowed(in, slot)
			c.partnersArePresent(&b, slot)
			c.dotChainGoesOn(&b, slot)
			c.replicasAgree(&b, slot)
			c.modifiersApply(in)
		}
	}
	c.writesAreDistinct()
	c.interpolationIsPlain()
	if c.swizzlesExist(&b) {
		c.portsSuffice(&b)
		c.transConstantsFit(b[SlotT])
	}
	c.constantPortsSuffice()
	c.literalsFit()
	c.oneTestOnly()
	return b, true
}

// operationsExist is rule 1.
func (c *checker) operationsExist() bool {
	ok := true
	for i := range c.group.Instrs {
		in := &c.group.Instrs[i]
		if in.Op.Unit(c.Chip) == UnitNone {
			c.fail(1, "%s has no %s", c.Chip, in.Op)
			ok = false
		}
		for _, src := range in.Operands() {
			if !c.operandExists(src.Sel) {
				c.fail(1, "%s reads operand %d, which %s lacks or slotwise does not read", in.Op, src.Sel, c.Chip)
				ok = false
			}
		}
	}
	return ok
}

func (c *checker) operandExists(s Sel) bool {
	if s < 192 || s >= SelZero && s <= SelPS {
		return true
	}
	_, _, cached := s.Cache()
	return c.Chip >= Evergreen && (cached || s.IsParam() || s < SelZero && operandNames[s] != "")
}

// slotsAreInOrder is rule 2.
func (c *checker) slotsAreInOrder() (b bundle, ok bool) {
	if n := len(c.group.Instrs); n == 0 || n > len(b) {
		c.fail(2, "it has %d instructions, but must have 1 to 5", n)
		return b, false
	}
	slots := c.group.Slots(c.Chip)
	for i := range c.group.Instrs {
		in, slot := &c.group.Instrs[i], slots[i]
		switch {
		case b[slot] != nil && slot != SlotT && c.Chip != Cayman:
			c.fail(3, "%s cannot run in t, and %s has slot %c; put it first or in another group", in.Op, b[slot].Op, slotNames[slot])
		case b[slot] != nil:
			c.fail(2, "%s and %s both need slot %c", b[slot].Op, in.Op, slotNames[slot])
		case i > 0 && slot < slots[i-1]:
			c.fail(2, "%s runs in slot %c, so it must come before slot %c", in.Op, slotNames[slot], slotNames[slots[i-1]])
		default:
			b[slot] = in
			continue
		}
		return b, false
	}
	return b, true
}

// slotIsAllowed is rule 3, and the slot of rules 24 and 28.
func (c *checker) slotIsAllowed(in *ALU, slot int) {
	switch {
	case in.Op == OpMovaInt && slot != 0:
		c.fail(24, "MOVA_INT is in slot %c, but runs only in x", slotNames[slot])
	case in.Op.Has(LDS) && slot != 0:
		c.fail(28, "%s is in slot %c, but runs only in x", in.Op, slotNames[slot])
	case in.Op == OpInterpX && slot > 1, in.Op == OpInterpZ && slot < 2:
		c.fail(3, "%s cannot run in slot %c", in.Op, slotNames[slot])
	}
}

// partnersArePresent is rule 4.
func (c *checker) partnersArePresent(b *bundle, slot int) {
	in := b[slot]
	var partners []*ALU
	switch in.Op.Unit(c.Chip) {
	case UnitFour:
		partners = b[:4]
	case UnitPair:
		partners = b[slot&2 : slot&2+2]
	default:
	}
	for _, other := range partners {
		switch {
		case other == nil || other.Op != in.Op:
			c.fail(4, "%s must fill %d adjacent slots", in.Op, len(partners))
		case in.Op.Has(Reduces) && (other.Scale != in.Scale || other.Clamp != in.Clamp):
			c.fail(4, "the slots of %s must agree on the output scale and clamp", in.Op)
		case other.Predicate != in.Predicate:
			c.fail(4, "the slots of %s must agree on the predicate", in.Op)
		default:
			continue
		}
		return
	}
}

// dotChainGoesOn is rule 5.
func (c *checker) dotChainGoesOn(b *bundle, slot int) {
	if op := b[slot].Op; op != OpDot && op != OpDotIEEE {
		return
	}
	if slot < 3 && b[slot+1] != nil {
		switch b[slot+1].Op {
		case OpDot, OpDotIEEE, OpMul, OpMulIEEE:
			return
		default:
		}
	}
	c.fail(5, "%s in slot %c needs a DOT or a multiply in the next vector slot", b[slot].Op, slotNames[slot])
}

// replicasAgree is rule 6.
func (c *checker) replicasAgree(b *bundle, slot int) {
	in := b[slot]
	var replicas []*ALU
	switch in.Op.Unit(c.Chip) {
	case UnitRepeatThree:
		replicas = b[:3]
	case UnitRepeatFour:
		replicas = b[:4]
	default:
	}
	for _, other := range replicas {
		same := other != nil && other.Op == in.Op
		for s := 0; same && s < Ops[in.Op].Operands; s++ {
			same = in.Src[s] == other.Src[s]
		}
		if !same {
			c.fail(6, "%s must be repeated with the same operands in slots x to %c", in.Op, slotNames[len(replicas)-1])
			return
		}
	}
}

// writes reports whether an instruction writes a GPR: Cayman's MOVA_INT uses the field otherwise.
func (c *checker) writes(in *ALU) bool {
	return in.Writes() && (c.Chip != Cayman || in.Op != OpMovaInt)
}

func (c *checker) discards(in *ALU) bool {
	return in.Dst == DiscardGPR && !in.DstRel && (c.header == nil || c.header.GPRs <= DiscardGPR)
}

// writesAreDistinct is rule 7. Only t can share a channel with another slot.
func (c *checker) writesAreDistinct() {
	instrs := c.group.Instrs
	last := &instrs[len(instrs)-1]
	if !c.writes(last) || c.discards(last) {
		return
	}
	for i := range instrs[:len(instrs)-1] {
		if in := &instrs[i]; c.writes(in) && in.Dst == last.Dst && in.Chan == last.Chan && in.DstRel == last.DstRel {
			c.fail(7, "%s and %s both write R%d.%c", in.Op, last.Op, in.Dst, slotNames[in.Chan&3])
		}
	}
}

// modifiersApply is rule 8.
func (c *checker) modifiersApply(in *ALU) {
	if in.Op.IsOp3() && in.usesOp2Fields() {
		c.fail(8, "%s has no room for abs, an output scale or the update bits", in.Op)
	}
	if in.Op.Has(IntResult) && (in.Scale != ScaleNone || in.Clamp) {
		c.fail(8, "%s yields an integer, which takes no output scale or clamp", in.Op)
	}
	for _, src := range in.Operands() {
		if (src.Neg || src.Abs) && in.Op.Has(IntOperands) {
			c.fail(8, "%s reads integers, but neg and abs act on a float's sign bit", in.Op)
		}
	}
}

// interpolationIsPlain is rule 9.
func (c *checker) interpolationIsPlain() {
	var param Sel
	for i := range c.group.Instrs {
		in := &c.group.Instrs[i]
		if in.Op.Has(Interpolates) && in.Swizzle != InterpSwizzle {
			c.fail(9, "%s needs bank swizzle %d, not %d", in.Op, InterpSwizzle, in.Swizzle)
		}
		for _, src := range in.Operands() {
			if !src.Sel.IsParam() {
				continue
			}
			if param != 0 && param != src.Sel {
				c.fail(9, "it reads Param%d and Param%d, but a group can name only one", param-SelParam, src.Sel-SelParam)
			}
			param = src.Sel
		}
	}
}

// The cycle in which each source is read, by bank swizzle.
var (
	vectorCycles = [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}
	transCycles  = [][3]int{{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}}
)

// ReadCycles returns the cycle in which each bank swizzle of a slot reads each source.
func ReadCycles(slot int) [][3]int {
	if slot == SlotT {
		return transCycles
	}
	return vectorCycles
}

// swizzlesExist is rule 10.
func (c *checker) swizzlesExist(b *bundle) bool {
	for slot, in := range b {
		if count := len(ReadCycles(slot)); in != nil && int(in.Swizzle) >= count {
			c.fail(10, "slot %c has bank swizzles 0 to %d, not %d", slotNames[slot], count-1, in.Swizzle)
			return false
		}
	}
	return true
}

// needsPort is rules 12 and 13.
func needsPort(in *ALU, slot, s int) bool {
	first, src := in.Src[0], in.Src[s]
	repeats := s == 1 && slot != SlotT && src.Sel == first.Sel && src.Chan == first.Chan && src.Rel == first.Rel
	return src.Sel.IsGPR() && !repeats
}

// portsSuffice is rule 11.
func (c *checker) portsSuffice(b *bundle) {
	var ports [3][4]*Source
	for slot, in := range b {
		if in == nil {
			continue
		}
		for s := range in.Operands() {
			if !needsPort(in, slot, s) {
				continue
			}
			src, cycle := &in.Src[s], ReadCycles(slot)[in.Swizzle][s]
			port := &ports[cycle][src.Chan&3]
			if held := *port; held != nil && (held.Sel != src.Sel || held.Rel != src.Rel) {
				c.fail(11, "channel %c has one read port, but %s and %s both need it in cycle %d; change a bank swizzle or split the group",
					slotNames[src.Chan&3], in.registerText(int(held.Sel), held.Rel), in.registerText(int(src.Sel), src.Rel), cycle)
			}
			*port = src
		}
	}
}

// transConstantsFit is rules 14 and 15.
func (c *checker) transConstantsFit(in *ALU) {
	if in == nil {
		return
	}
	constants := 0
	for _, src := range in.Operands() {
		if _, _, cached := src.Sel.Cache(); cached || src.Sel >= SelZero && src.Sel <= SelLiteral {
			constants++
		}
	}
	if constants > 2 {
		c.fail(14, "%s in slot t has three constant operands, but t can read two", in.Op)
	}
	for s, src := range in.Operands() {
		if cycle := transCycles[in.Swizzle][s]; cycle < constants && (src.Sel.IsGPR() || src.Sel == SelPV || src.Sel == SelPS) {
			c.fail(15, "slot t reads source %d in cycle %d, which its constants take; change its bank swizzle", s, cycle)
		}
	}
}

// constantPortsSuffice is rule 16.
func (c *checker) constantPortsSuffice() {
	limit, channels, what := 2, uint8(2), "halves (xy or zw) of constants"
	if c.Chip == R600 {
		limit, channels, what = 4, 3, "constants"
	}
	var seen [15]Source
	count := 0
	for i := range c.group.Instrs {
	operands:
		for _, src := range c.group.Instrs[i].Operands() {
			if _, _, cached := src.Sel.Cache(); !cached {
				continue
			}
			seen[count] = Source{Sel: src.Sel, Chan: src.Chan & channels}
			for _, earlier := range seen[:count] {
				if earlier == seen[count] {
					continue operands
				}
			}
			count++
		}
	}
	if count > limit {
		c.fail(16, "it reads %d different %s, but has ports for %d", count, what, limit)
	}
}

// literalsFit is rule 17. Decode refuses a clause that lacks their words.
func (c *checker) literalsFit() {
	if count := c.group.LiteralCount(); count > MaxLiterals {
		c.fail(17, "it names %d literals, but has room for %d", count, MaxLiterals)
	}
}

// oneTestOnly is rule 26 within a group.
func (c *checker) oneTestOnly() {
	tests := 0
	for i := range c.group.Instrs {
		in := &c.group.Instrs[i]
		if in.Op.Has(SetsPredicate | Kills) {
			tests++
		}
		if (in.UpdateExec || in.UpdatePred) && !in.Op.Has(SetsPredicate) {
			c.fail(26, "%s has an update bit, which only a PRED_SET can use", in.Op)
		}
	}
	if tests > 1 {
		c.fail(26, "it has %d PRED_SET or KILL instructions, but may have one", tests)
	}
}
