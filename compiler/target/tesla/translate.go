package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// translator turns machine IR into the chip's instructions. Until bindInterface has been
// called, every word of the interface counts as word 0.
type translator struct {
	f      *machine.Func
	header isa.Header
	zero   isa.Operand
	// These give the word of each component, and the $t of each texture.
	inputs, systems, outputs, textures []uint32
}

func newTranslator(f *machine.Func) *translator {
	t := &translator{f: f}
	t.header.Registers = max(regalloc.Footprint(f, 0), isa.MinRegisters)
	t.zero = isa.Reg(isa.ZeroRegister(t.header.Registers))
	return t
}

func lookUp(table []uint32, index int32) uint32 {
	if table == nil {
		return 0
	}
	return table[index]
}

// operand translates all but constants, whose place is chosen last.
func (t *translator) operand(o machine.Operand) isa.Operand {
	number := uint32(0)
	if o.Kind == machine.Physical {
		number = o.Bits()
	}
	switch {
	case o.Kind == machine.None:
		return isa.Operand{}
	case isZero(o):
		return t.zero
	case isConstant(o):
		return isa.Operand{File: isa.Constant}
	case inClass(o, classAddress):
		return isa.Operand{File: isa.Address, Index: number%smallFileSize + 1}
	case o.IsReg() && o.Mods&modHigh != 0:
		return isa.Operand{File: isa.Half, Index: 2*number + 1}
	case o.IsReg() && o.Mods&modLow != 0:
		return isa.Operand{File: isa.Half, Index: 2 * number}
	case o.IsReg():
		return isa.Reg(int(number))
	case o.Class == spaceLocal:
		return isa.Operand{File: isa.Local, Index: o.Bits()}
	case o.Class == spaceOutput:
		return isa.Operand{File: isa.Output, Index: 4 * lookUp(t.outputs, o.Index)}
	}
	file, table := isa.Varying, t.inputs
	if t.f.Interface.Stage == ir.Vertex {
		file = isa.Attribute
	}
	if o.Class == spaceSystem {
		table = t.systems
	}
	return isa.Operand{File: file, Index: 4 * lookUp(table, o.Index)}
}

func flagRegister(o machine.Operand) uint8 { return uint8(o.Index % smallFileSize) }

// translate returns the long form of an instruction, and the constant that it reads, if any.
func (t *translator) translate(in *machine.Instr) (code isa.Instr, constant machine.Operand) {
	r, values := &rows[in.Op], valuesOf(in)
	code = isa.Instr{Op: r.op, Options: r.fixed, Pred: isa.Always}
	if r.mode != 0 {
		code.Options |= r.mode.Of(uint32(in.Attrs[attrMode]))
	}
	if in.Flags&flagSaturate != 0 {
		code.Options |= isa.Saturate
	}
	if len(in.Dsts) > 0 {
		code.Args[isa.D] = t.operand(in.Dsts[0])
	}
	if flags := flagsResult(in); flags.Kind != machine.None && !isTexture(in.Op) {
		code.SetsFlags, code.FlagReg = true, flagRegister(flags)
	}
	for _, o := range in.Srcs[len(values):] {
		if o.Class == classAddress {
			code.Addr = uint8(t.operand(o).Index)
		} else {
			code.Pred, code.PredReg = conditionOf(in).test, flagRegister(o)
		}
	}
	for k, slot := range r.slots[:min(len(r.slots), len(values))] {
		o := values[k]
		code.Options ^= r.modifier(slot, o.Mods)
		if slot == isa.B && isCount(in.Op, o) {
			code.Args[slot] = isa.Bits(o.Bits())
		} else if code.Args[slot] = t.operand(o); isConstant(o) {
			constant = o
		}
	}
	t.complete(&code, in, values)
	return code, constant
}

// isCount reports whether an immediate fits a field of the long form.
func isCount(op machine.Op, o machine.Operand) bool {
	return o.Kind == machine.Immediate && (op == opIndex || op == opOffset || isShift(op) && o.Bits() < 32)
}

// complete adds what the operation's row cannot say.
func (t *translator) complete(code *isa.Instr, in *machine.Instr, values []machine.Operand) {
	switch {
	case isMove(in.Op) && code.Args[isa.A].File == isa.Constant:
		code.Op, code.Options = isa.LoadConst, code.Options|isa.Type.Of(isa.ConstB32)
	case in.Op == opMov2:
		code.Args[isa.A] = t.zero
	case in.Op == opPackHalf:
		code.Args[isa.D] = t.operand(in.Dsts[0].With(modLow))
	case in.Op == opQuad:
		code.Options |= isa.QuadLane.Of(uint32(in.Attrs[attrLane]))
	case in.Op == opDiscard:
		code.Form = isa.Control
	case in.Op == opInterp:
		word := values[0]
		if word.Class == spaceVarying && t.f.Interface.Inputs[word.Index/4].Interp == ir.Flat || word.Class == spaceSystem && word.Index/4 == int32(ir.FrontFacing) {
			code.Options |= isa.Flat
		}
		if in.Flags&flagCentroid != 0 {
			code.Options |= isa.Centroid
		}
	case in.Op == opLoad, in.Op == opStore:
		code.Args[isa.D], code.Args[isa.A] = t.operand(*wordOf(in)), t.operand(values[0])
		code.Options |= accessType(accessWords(in))
	case isTexture(in.Op):
		index := in.Attrs[attrTexture]
		unit, texture := lookUp(t.textures, index), &t.f.Interface.Textures[index]
		code.Args[isa.B], code.Args[isa.X] = isa.Operand{File: isa.Texture, Index: unit}, isa.Operand{File: isa.Sampler, Index: unit}
		if in.Op == opTexFetch || in.Op == opTexSize {
			code.Args[isa.X].Index = 0
		}
		if in.Op == opTexGrad {
			values, code.Options = values[:len(values)-2*texture.Dim.Coords()], code.Options|isa.Deriv
		}
		code.Options |= isa.LastArg.Of(uint32(len(values)-1)) | isa.Offsets.Of(uint32(in.Attrs[attrOffsets]))
		if texture.Dim == ir.DimCube && in.Op != opTexSize {
			code.Options |= isa.Cube
		}
	}
}

// constantSlot returns the slot that reads c[].
func constantSlot(code *isa.Instr) int {
	slot := isa.A
	for code.Args[slot].File != isa.Constant {
		slot++
	}
	return slot
}

// withLiteral returns the immediate form of an instruction, if it has one.
func withLiteral(code isa.Instr, constant machine.Operand) (isa.Instr, bool) {
	if constant.Kind != machine.Immediate {
		return code, false
	}
	if code.Op == isa.LoadConst {
		code.Op, code.Options = isa.Mov, code.Options&^isa.Type
	}
	code.Form, code.Args[constantSlot(&code)] = isa.Immediate, isa.Bits(constant.Bits())
	return code, code.Op.HasForm(isa.Immediate) && code.Fits(isa.Immediate)
}
