package isa

import "errors"

// fields moves everything but the opcode.
func (c *codec) fields(in *Instr) {
	c.flag(in, SY, 60)
	c.flag(in, JoinPoint, 59)
	if cat := in.Op.Category(); cat == CatTexture || cat == CatMemory {
		c.require(!in.Has(SS), errNoSS)
	} else {
		c.flag(in, SS, 44)
	}
	switch Opcodes[in.Op].layout {
	case flowLayout, branchLayout:
		c.flow(in)
	case moveLayout:
		c.move(in)
	case multiMoveLayout:
		c.multiMove(in)
	case binaryLayout, specialLayout:
		c.binary(in)
	case ternaryLayout, shiftLogicLayout:
		c.ternary(in)
	case sampleLayout:
		c.sample(in)
	case uniformLayout, bufferLayout:
		c.resource(in)
	case barrierLayout:
		c.flag(in, OrderWrites, 51)
		c.flag(in, OrderReads, 52)
		c.flag(in, ScopeLocal, 53)
		c.flag(in, ScopeGlobal, 54)
	default:
		c.memory(in)
	}
}

var (
	errNoSS       = errors.New("texture and memory instructions have no (ss) bit")
	errNopsRepeat = errors.New("(nopN) shares its bits with the (r) of a repeated instruction")
)

func (c *codec) flow(in *Instr) {
	c.flag(in, EndQuad, 48)
	if in.Op.Is(Jumps) {
		c.signed(&in.Offset, 0, 32)
	} else if in.Op != Kill {
		field(c, &in.Repeat, 40, 3)
	}
	for k := range Opcodes[in.Op].Sources {
		o, at := &in.Src[k], [...]uint{52, 45}[k]
		c.require(c.decoding || o.IsPredicate(), errOperand)
		o.Kind, o.Neg = Reg, c.bit(o.Neg, at)
		o.Value = P0 + int32(c.bits(uint32(o.Value&3), at+1, 2))
	}
}

func (c *codec) moveTypes(in *Instr) {
	c.flag(in, LastRelative, 45)
	field(c, &in.Type, 46, 3)
	field(c, &in.SrcType, 50, 3)
	field(c, &in.Round, 55, 2)
}

func (c *codec) move(in *Instr) {
	c.moveTypes(in)
	field(c, &in.Repeat, 40, 2)
	c.flag(in, Saturate, 42)
	if c.is(&in.Dst, RelReg, 1, 49, 1) {
		in.Dst.Half = in.Type.IsHalf()
		field(c, &in.Dst.Value, 32, 8)
	} else {
		c.register(&in.Dst, 32, in.Type.IsHalf())
	}
	o := &in.Src[0]
	o.Advance, o.Half = c.bit(o.Advance, 43), in.SrcType.IsHalf()
	c.require(!o.Neg && !o.Abs && in.Nops == 0, errOperand)
	switch {
	case c.is(o, Imm, 2, 53, 2):
		field(c, &o.Value, 0, 32)
	case c.is(o, Const, 1, 53, 2):
		field(c, &o.Value, 0, 11)
	case c.relative(o, 0):
	default:
		c.register(o, 0, o.Half)
	}
}

// relative moves a source that a0.x indexes, and reports whether it is one.
func (c *codec) relative(o *Operand, low uint) bool {
	if !c.is(o, RelReg, 2, low+10, 2) && !c.is(o, RelConst, 3, low+10, 2) {
		return false
	}
	c.signed(&o.Value, low, 10)
	return true
}

func (c *codec) multiMove(in *Instr) {
	c.moveTypes(in)
	c.register(&in.Dst, 32, in.Type.IsHalf())
	sources := uint(Opcodes[in.Op].Sources)
	for k := range sources {
		c.register(&in.Src[k], 8*k, in.SrcType.IsHalf())
	}
	for k := range uint(in.extraDsts()) {
		field(c, &in.MoreDsts[k], 8*(sources+k), 8)
	}
}

func (in *Instr) extraDsts() int {
	switch in.Op {
	case Swap:
		return 1
	case Scatter:
		return 3
	}
	return 0
}

// arithmetic moves what categories 2 to 4 share. secondBit is the (r) of the second source.
func (c *codec) arithmetic(in *Instr, half bool, secondBit uint) {
	c.register(&in.Dst, 32, half != c.bit(in.Dst.Half != half, 46))
	field(c, &in.Repeat, 40, 2)
	c.flag(in, LastRelative, 45)
	if in.Repeat == 0 && in.Op.Category() != CatSpecial {
		c.require(in.Nops <= 3, errNopsRepeat)
		in.Nops = uint8(c.bits(uint32(in.Nops&1), 43, 1) | c.bits(uint32(in.Nops>>1), secondBit, 1)<<1)
		return
	}
	c.require(in.Nops == 0, errNopsRepeat)
	in.Src[0].Advance = c.bit(in.Src[0].Advance, 43)
	if Opcodes[in.Op].Sources > 1 {
		in.Src[1].Advance = c.bit(in.Src[1].Advance, secondBit)
	}
}

func (c *codec) binary(in *Instr) {
	half := !c.bit(!in.Src[0].Half, 52)
	c.arithmetic(in, half, 51)
	c.flag(in, Saturate, 42)
	if in.Op.Category() == CatBinary {
		c.flag(in, EndInput, 47)
	}
	if in.Op.Is(Compares) {
		field(c, &in.Cond, 48, 3)
		c.require(in.Cond <= NotEqual, errReserved)
	}
	for k := range uint(Opcodes[in.Op].Sources) {
		c.wideSource(&in.Src[k], 16*k, half)
	}
}

// wideSource moves a 16-bit source field.
func (c *codec) wideSource(o *Operand, low uint, half bool) {
	c.require(c.decoding || o.Half == half, errOperand)
	o.Half, o.Neg, o.Abs = half, c.bit(o.Neg, low+14), c.bit(o.Abs, low+15)
	switch {
	case c.is(o, Reg, 0, low+11, 3):
		field(c, &o.Value, low, 8)
	case c.is(o, Const, 2, low+11, 3):
		field(c, &o.Value, low, 11)
	case c.is(o, Imm, 4, low+11, 3):
		c.signed(&o.Value, low, 11)
	case c.is(o, TableImm, 5, low+11, 3):
		field(c, &o.Value, low, 10)
		c.require(c.bit(half, low+10) == half && int(o.Value) < len(FloatTable), errReserved)
	default:
		c.require(c.relative(o, low), errOperand)
	}
}

func (c *codec) ternary(in *Instr) {
	half, inline := in.Op.Is(HalfOnly), Const
	if in.Op.IsShiftLogic() {
		half, inline = !c.bit(!in.Src[1].Half, 42), Imm
	} else {
		c.flag(in, Saturate, 42)
	}
	c.arithmetic(in, half, 15)
	in.Src[2].Advance = c.bit(in.Src[2].Advance, 29)
	for k, negBit := range [...]uint{14, 30, 31} {
		o := &in.Src[k]
		c.require(c.decoding || o.Half == half && !o.Abs, errOperand)
		o.Half, o.Neg = half, c.bit(o.Neg, negBit)
		switch low := uint(8 * k); {
		case k == 1:
			c.register(o, 47, half)
		case !c.is(o, inline, 1, low+12, 1):
			if !c.relative(o, low) {
				c.register(o, low, half)
			}
		case inline == Imm:
			field(c, &o.Value, low, 12)
		default:
			field(c, &o.Value, low, 11)
		}
	}
}

func (c *codec) sample(in *Instr) {
	field(c, &in.Mask, 40, 4)
	field(c, &in.Type, 44, 3)
	c.register(&in.Dst, 32, in.Type.IsHalf())
	c.flag(in, Tex3D, 48)
	c.flag(in, TexArray, 49)
	c.flag(in, TexShadow, 50)
	c.flag(in, TexIndexed, 51)
	c.flag(in, TexOffset, 52)
	c.flag(in, TexProject, 53)
	if in.Op == Fetch {
		c.flag(in, TexNot1D, 18)
	}
	sources := Opcodes[in.Op].Sources
	half := !c.bit(sources > 0 && !in.Src[0].Half, 0)
	c.require(sources > 0 || half, errReserved)
	if sources > 0 {
		c.register(&in.Src[0], 1, half)
	}
	if sources > 1 || sources > 0 && in.Has(TexOffset) {
		c.register(&in.Src[1], 9, half)
	}
	if in.Has(TexIndexed) {
		c.register(&in.Src[2], 21, true)
		c.flag(in, NonUniform, 31)
	} else {
		field(c, &in.Sampler, 21, 4)
		field(c, &in.Texture, 25, 7)
	}
}

// memory moves the accesses to private, workgroup and const memory.
func (c *codec) memory(in *Instr) {
	field(c, &in.Type, 49, 3)
	half := in.Type.IsHalf()
	switch Opcodes[in.Op].layout {
	case loadLayout:
		c.signed(&in.Offset, 1, 13)
		c.register(&in.Src[0], 14, false)
		field(c, &in.Count, 24, 8)
		c.register(&in.Dst, 32, half)
	case storeLayout:
		c.register(&in.Src[1], 1, half)
		high := in.Offset >> 8
		c.signed(&high, 9, 5)
		in.Offset = high<<8 | int32(c.bits(uint32(in.Offset&255), 32, 8))
		field(c, &in.Count, 24, 8)
		c.register(&in.Src[0], 41, false)
	case storeConstLayout:
		c.register(&in.Src[0], 1, half)
		field(c, &in.Count, 24, 3)
		field(c, &in.Offset, 32, 8)
		c.flag(in, AddA1, 40)
	default:
		in.Count = 1
		c.register(&in.Src[0], 14, false)
		c.register(&in.Src[1], 24, half)
		c.register(&in.Dst, 32, half)
	}
}

// resource moves the accesses to uniform and storage buffers.
func (c *codec) resource(in *Instr) {
	field(c, &in.Type, 49, 3)
	if c.flag(in, Bindless, 8); in.Has(Bindless) {
		field(c, &in.Set, 1, 3)
	}
	if c.is(&in.Src[2], Imm, 0, 6, 2) {
		field(c, &in.Src[2].Value, 41, 8)
	} else {
		c.flag(in, NonUniform, 7)
		c.require(c.bit(!in.Has(NonUniform), 6) != in.Has(NonUniform), errReserved)
		c.register(&in.Src[2], 41, false)
	}
	uniform := Opcodes[in.Op].layout == uniformLayout
	if uniform && c.is(&in.Src[0], Imm, 1, 23, 1) {
		field(c, &in.Src[0].Value, 24, 8)
	} else if in.Op != BufferInfo {
		c.register(&in.Src[0], 24, false)
	}
	if in.Op == CopyUniform {
		in.Count = uint16(c.bits(uint32(in.Count-1), 32, 8)) + 1
		return
	}
	in.Count = uint16(c.bits(uint32(in.Count-1), 12, 2)) + 1
	if uniform {
		field(c, &in.Offset, 9, 2)
	} else {
		field(c, &in.Dimensions, 9, 2)
		c.flag(in, Typed, 11)
	}
	if in.Op == StoreBuffer {
		c.register(&in.Src[1], 32, in.Type.IsHalf())
		return
	}
	c.register(&in.Dst, 32, in.Type.IsHalf())
	if in.Op.Is(Atomic) {
		// The operand has no field: it follows the result.
		operand := Operand{Kind: Reg, Half: in.Dst.Half, Value: in.Dst.Value + 1}
		c.require(c.decoding || in.Src[1] == operand, errOperand)
		in.Src[1] = operand
	}
}
