package isa

// operands checks the rules that one instruction can break alone.
func (c *checker) operands(in *Instr) {
	cat := in.Op.Category()
	switch cat {
	case CatMove:
		c.moveOperands(in)
	case CatBinary:
		c.binaryOperands(in)
	case CatTernary:
		c.ternaryOperands(in)
	case CatSpecial:
		o := in.Src[0]
		c.expect(o.Kind == RelReg || o.Kind == Reg && !o.IsShared(), 22, "a special function reads only a general register")
		c.expect(!in.Has(Saturate), 22, "a special function has no (sat)")
		c.expect(in.Op != Rcp || in.Repeat == 0, 22, "rcp cannot repeat")
	case CatTexture, CatMemory:
		c.memoryOperands(in)
	}
	c.expect(cat < CatTexture || !in.Has(SS), 14, "(ss) must go on a nop before this instruction")
	c.expect(cat == CatMove || in.Dst.Kind != RelReg, 18, "only a move has a relative destination")
	c.expect(cat == CatMove || !in.Dst.IsShared(), 31, "only a move writes a shared register")
	c.repeats(in)
	c.specialRegisters(in)
	for k, o := range in.Src {
		if o.Kind == None {
			continue
		}
		c.modifiers(in, k)
		c.expect(cat != CatBinary && cat != CatTernary || o.Half == in.Src[0].Half, 25, "the sources differ in width")
		c.expect(!o.IsRelative() || o.Value >= -512 && o.Value < 512, 28, "a relative source's offset is -512 to 511")
		if o.Advance {
			c.staysInFile(o, 1+int(in.Repeat))
		} else {
			c.staysInFile(o, in.Span(k))
		}
	}
	for written, n := in.Written(), 1; written != 0; written, n = written>>1, n+1 {
		if written == 1 {
			c.staysInFile(in.Dst, n+int(in.Repeat))
		}
	}
}

func (c *checker) staysInFile(o Operand, count int) {
	last := int(o.Value) + count - 1
	switch {
	case o.Kind != Reg, o.IsAddress(), o.IsPredicate(), o.Value == NoReg:
	case o.IsShared():
		c.expect(last < FirstShared+SharedRegs, 30, "an operand runs past r55.w")
	case o.Half:
		c.expect(last < GeneralRegs, 25, "half registers end at hr47.w")
	default:
		c.expect(last < GeneralRegs, 30, "general registers end at r47.w")
	}
}

func (c *checker) moveOperands(in *Instr) {
	src := in.Src[0]
	c.expect(!in.Dst.IsRelative() || !src.IsRelative(), 18, "source and destination cannot both be relative")
	c.expect(!in.Dst.IsRelative() || in.Dst.Value >= 0 && in.Dst.Value < 256, 28, "a relative destination's offset is 0 to 255")
	for _, o := range in.Src {
		c.expect(in.Op == Mov || o.Kind == None || o.Kind == Reg, 18, "a multi-move takes only registers")
	}
	if in.Dst.IsShared() {
		converts := in.Type != in.SrcType && (in.Type.IsFloat() || in.SrcType.IsFloat())
		c.expect(!converts, 31, "a move to a shared register cannot convert floats")
		c.expect(!in.Dst.Half || !src.Half || src.Kind != Reg || src.IsShared(), 31, "a 16-bit move from a general to a shared register is faulty")
	}
}

func (c *checker) binaryOperands(in *Instr) {
	uniform, inline := 0, 0
	for _, o := range in.Src {
		switch {
		case o.Kind == Const || o.Kind == RelConst || o.IsShared():
			uniform++
		case o.Kind == Imm:
			inline++
			c.expect(!in.Op.Is(Float), 20, "a float operation takes only the table's immediates")
			c.expect(o.Value >= -511 && o.Value <= 511, 20, "an integer immediate is -511 to 511")
		case o.Kind == TableImm:
			inline++
			c.expect(in.Op.Is(Float), 20, "only a float operation takes the table's immediates")
		}
	}
	c.expect(uniform <= 1, 19, "at most one source is a const or a shared register")
	c.expect(inline <= 1 || in.Op == Flat, 19, "at most one source is an immediate")
}

func (c *checker) ternaryOperands(in *Instr) {
	c.expect(in.Src[1].Kind == Reg && !in.Src[1].IsShared(), 21, "the second source must be a general register")
	for _, o := range [...]Operand{in.Src[0], in.Src[2]} {
		if in.Op.IsShiftLogic() {
			c.expect(o.Kind != Const && o.Kind != TableImm, 21, "this operation takes a const only if it is relative")
			c.expect(o.Kind != Imm || o.Value >= 0 && o.Value < 4096, 21, "an immediate is 0 to 4095")
		} else {
			c.expect(o.Kind != Imm && o.Kind != TableImm, 21, "this operation takes no immediate")
		}
	}
	c.expect(in.Op.IsShiftLogic() || in.Src[1].Half == in.Op.Is(HalfOnly), 25, "the sources do not have the opcode's width")
}

func (c *checker) memoryOperands(in *Instr) {
	for k, o := range in.Src {
		resource := k == 2 && in.Op.Category() == CatMemory || k == 0 && Opcodes[in.Op].layout == uniformLayout
		switch {
		case o.Kind == None:
		case o.Kind == Imm && resource:
			c.expect(o.Value >= 0 && o.Value < 256, 23, "an immediate index or address has 8 bits")
		default:
			c.expect(o.Kind == Reg && (!o.IsShared() || in.Op == StoreConst), 23, "the operands must be general registers")
			c.expect(k != 0 || !o.Half || in.Op.Category() == CatTexture || in.Op == StoreConst, 23, "an address is a full register")
		}
	}
	switch in.Op {
	case LoadPrivate, StorePrivate, LoadLocal, StoreLocal:
		c.expect(in.Count >= 1 && in.Count <= 4, 32, "an access moves 1 to 4 components")
		c.expect(in.Offset >= -4096 && in.Offset < 4096, 32, "the offset is -4096 to 4095")
		c.expect(int(in.Offset)%in.Type.Bytes() == 0, 32, "the offset is not aligned to the component size")
	case StoreConst:
		c.expect(in.Count >= 1 && in.Count <= 4, 33, "stc stores 1 to 4 words")
		c.expect(in.Offset >= 0 && in.Offset < 256, 33, "stc reaches words above 255 only through a1.x")
	}
}

func (c *checker) modifiers(in *Instr, k int) {
	o, cat := in.Src[k], in.Op.Category()
	both := in.Op.Is(Float) && cat != CatTernary || in.Op == AbsNegS
	neg := both || in.Op.Is(Float|Bitwise) || cat == CatFlow || k == 1 && (in.Op == SadS16 || in.Op == SadS32)
	rule := 24
	if cat >= CatTexture {
		rule = 23
	}
	c.expect(!o.Abs || both, rule, "this operation has no (abs)")
	c.expect(!o.Neg || neg, rule, "this operation has no (neg)")
	if k == 0 && in.Has(Saturate) {
		c.expect(!in.Op.Is(Varying) && (in.Op < SelB16 || in.Op > SelF32), 24, "(sat) has no effect on this operation")
	}
}

func (c *checker) repeats(in *Instr) {
	cat, limit := in.Op.Category(), uint8(0)
	if in.Op == Nop {
		limit = 5
	} else if in.Op == Mov || cat >= CatBinary && cat <= CatSpecial {
		limit = 3
	}
	if in.Repeat > limit {
		c.fail(26, "%s repeats at most %d times", in.Op, limit)
	}
	c.expect(in.Repeat == 0 || !in.UsesA0(), 26, "a relative operand cannot repeat")
	c.expect(in.Nops == 0 || in.Nops <= 3 && in.Repeat == 0 && (cat == CatBinary || cat == CatTernary), 26,
		"(nopN) is at most 3, on a two- or three-source operation that does not repeat")
}

func (c *checker) specialRegisters(in *Instr) {
	if in.Dst.IsPredicate() {
		c.expect(in.Op.Is(Compares) || in.Op >= AndB && in.Op <= XorB || in.Op == GetBit, 27,
			"only a comparison or a logic operation writes a predicate")
	}
	c.expect(!in.Dst.IsAddress() || in.Op == Mov && in.Dst.Half, 28, "only mova writes an address register")
	for _, o := range in.Src {
		c.expect(!o.IsPredicate() || in.Op.Category() == CatFlow, 27, "only control flow reads a predicate")
	}
}
