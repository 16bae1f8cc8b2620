package tesla

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// validate checks a pasted instruction: its shape first, and then that the chip can encode it.
func validate(f *machine.Func, in *machine.Instr) error {
	for _, check := range [...]func(*machine.Func, *machine.Instr) string{checkOperands, checkExtras, checkShape} {
		if why := check(f, in); why != "" {
			return errors.New(why)
		}
	}
	if rows[in.Op].op == isa.Invalid {
		return nil
	}
	t := translator{f: f, zero: isa.Reg(isa.MaxRegisters - 1)}
	code, constant := t.translate(in)
	if constant.Kind != machine.None && !isGathered(&f.Interface, constant) {
		code.Args[constantSlot(&code)].Index = constant.Bits()
	}
	bytes, err := isa.Encode([]isa.Instr{code})
	if err != nil {
		return err
	}
	if broken := isa.CheckAlone(isa.Decode(bytes, f.Interface.Stage), f.Interface.Stage); len(broken) > 0 {
		return broken[0]
	}
	return nil
}

func unless(ok bool, why string) string {
	if ok {
		return ""
	}
	return why
}

func checkOperands(f *machine.Func, in *machine.Instr) string {
	face := &f.Interface
	for o := range in.Operands {
		if o.Len != 0 {
			return "nv50 cannot index registers; arrays live in l[]"
		}
		if o.Kind != machine.Memory {
			continue
		}
		slot, vertex, ok := int(o.Index/4), face.Stage == ir.Vertex, false
		switch o.Class {
		case spaceAttribute, spaceVarying:
			ok = slot < len(face.Inputs) && vertex == (o.Class == spaceAttribute)
		case spaceSystem:
			system := ir.SystemValue(min(slot, systemComponents))
			ok = system <= ir.InstanceID && vertex == (system >= ir.VertexID) && int(o.Index%4) < [...]int{4, 1, 2, 1, 1}[system]
		case spaceOutput:
			ok = vertex && slot < len(face.Outputs)
		case spaceUniform:
			ok = o.Offset >= 0 && int(o.Offset) < len(face.Buffers) && face.Buffers[o.Offset].Kind <= ir.UniformBlock && o.Index%4 == 0
		case spaceLocal:
			ok = (in.Op == opLoad || in.Op == opStore) && o.Offset >= 0 && (o.Offset > 0 || o.Mods == 0)
		}
		if !ok || o.Index < 0 || o.Index >= isa.MemoryBytes || o.Class < spaceUniform && o.Mods&machine.Indexed != 0 {
			return "this shader has no such memory operand"
		}
	}
	return unless(in.Flags&(machine.Bundled|machine.AllLanes|flagShort) == 0, "nv50 has no bundles, and writes only active lanes")
}

// checkExtras checks the address and flag registers among the sources.
func checkExtras(_ *machine.Func, in *machine.Instr) string {
	values := valuesOf(in)
	var want []machine.Class
	if slices.ContainsFunc(values, func(o machine.Operand) bool { return o.Mods&machine.Indexed != 0 }) ||
		in.Op == opOffset && smallSource(in, classAddress).Kind != machine.None {
		want = append(want, classAddress)
	}
	if isPredicated(in) {
		want = append(want, classFlags)
	}
	if !slices.EqualFunc(in.Srcs[len(values):], want, func(o machine.Operand, class machine.Class) bool { return o.Class == class && o.Mods == 0 }) ||
		slices.ContainsFunc(values, isSmall) {
		return "the sources end with an address register if one is indexed, and a flag register if there is a predicate"
	}
	if test := in.Attrs[attrIf]; isPredicated(in) && (test < 0 || test > 31 || test == int32(isa.Always) || conditionOf(in).test.String() == "") {
		return "there is no such predicate"
	}
	for _, dst := range in.Dsts {
		if dst.Mods&^machine.Keep != 0 || dst.IsReg() && isPredicated(in) && in.Op != opSelect && !dst.Partial() {
			return "a destination takes no modifier but keep, which a predicated instruction needs"
		}
	}
	return ""
}

func areWords(operands []machine.Operand) bool {
	return !slices.ContainsFunc(operands, func(o machine.Operand) bool { return !o.IsReg() || isSmall(o) || o.Mods&^machine.Keep != 0 })
}

func checkShape(f *machine.Func, in *machine.Instr) string {
	values, r := valuesOf(in), &rows[in.Op]
	if r.mode != 0 && uint32(in.Attrs[attrMode]) > r.mode.Get(r.mode) {
		return "an attribute is out of range"
	}
	switch op := in.Op; {
	case op == machine.OpEnd:
		return unless(areWords(in.Srcs) && !slices.ContainsFunc(in.Srcs, func(o machine.Operand) bool { return o.Kind != machine.Physical }), "end reads the physical registers that hold the results")
	case op.IsControl():
		tests := op == machine.OpIf || in.Flags&machine.Conditional != 0
		return unless(len(values) == 0 && isPredicated(in) == tests, "if and conditional jumps, and no other control, read a flag register")
	case op == machine.OpEntry:
		return "nv50 starts with nothing in its registers"
	case op == machine.OpUndef, op == machine.OpSpill, op == machine.OpReload:
		return unless(areWords(in.Dsts) && areWords(in.Srcs), "its operands are general registers")
	case op == opDiscard:
		return unless(len(values)+len(in.Dsts) == 0, "it has no operand but its predicate")
	case op == opLoad, op == opStore:
		return checkAccess(f, in)
	case isTexture(op):
		return checkTexture(f, in)
	case op == opSelect:
		return unless(len(values) == 2 && len(in.Dsts) == 1 && isPredicated(in) && areWords(in.Dsts) && in.Dsts[0].Kind == machine.Virtual &&
			canRead(op, values) && !slices.ContainsFunc(values, isNoValue), "select has a virtual result, two values and a predicate")
	}
	return checkArithmetic(f, in)
}

func isNoValue(o machine.Operand) bool {
	return !o.IsReg() && !isZero(o) && !isConstant(o) && !isAttribute(o)
}

func checkArithmetic(f *machine.Func, in *machine.Instr) string {
	values, r := valuesOf(in), &rows[in.Op]
	if len(in.Dsts) == 0 || len(in.Dsts) > 2 || inClass(in.Dsts[0], classFlags) || len(in.Dsts) == 2 && in.Dsts[1].Kind != machine.None && !inClass(in.Dsts[1], classFlags) {
		return "it has one result, and perhaps a flag register after it"
	}
	if in.Op == machine.OpCopy && len(in.Srcs)+len(in.Dsts) > 2 {
		return "copy has one source; use mov"
	}
	if len(values) != len(r.slots) && (in.Op != opInterp || len(values) != 1) {
		return "it has the wrong number of sources"
	}
	for k, o := range values {
		planar := in.Op == opInterp && k == 0
		if planar && (o.Mods != 0 || !inSpace(o, spaceVarying) && !inSpace(o, spaceSystem)) || !planar && (isNoValue(o) || isAttribute(o) && f.Interface.Stage != ir.Vertex) ||
			r.readsHalf(k) != (o.Mods&modHalf != 0) || o.Mods&machine.Keep != 0 {
			return "a source is of the wrong kind or size"
		}
	}
	if in.Op == opQuad && uint32(in.Attrs[attrLane]) > isa.AcrossY {
		return "there is no such source lane"
	}
	return unless(canRead(in.Op, values), "it cannot read these operands, or has no such modifier")
}

func checkAccess(f *machine.Func, in *machine.Instr) string {
	values := valuesOf(in)
	if len(values) == 0 || !inSpace(values[0], spaceLocal) || values[0].Mods&^machine.Indexed != 0 || !areWords(values[1:]) || !areWords(in.Dsts) {
		return "it moves registers to or from a place in l[], which is its first source"
	}
	words := accessWords(in)
	if words != len(values)-1+len(in.Dsts) || words != 1 && words != 2 && words != 4 {
		return "it moves one, two or four registers"
	}
	return unless(values[0].Mods != 0 || int(values[0].Index)+4*words <= f.FrameBytes, "the place is outside the frame")
}

func checkTexture(f *machine.Func, in *machine.Instr) string {
	values, span, index := valuesOf(in), textureSpan(in), int(in.Attrs[attrTexture])
	if index < 0 || index >= len(f.Interface.Textures) || uint32(in.Attrs[attrOffsets]) > isa.Offsets.Get(isa.Offsets) {
		return "there is no such texture or texel offset"
	}
	args, want := len(values), max(len(values), bits.OnesCount32(uint32(in.Attrs[attrMode])))
	if in.Op == opTexGrad {
		coords := f.Interface.Textures[index].Dim.Coords()
		if args, want = args-2*coords, scratchCount; args < coords {
			return "texgrad reads the arguments and then two gradients"
		}
		for k, dst := range in.Dsts {
			if dst != machine.Phys(classWord, int(in.Dsts[0].Index)&^3+k).With(machine.Keep) {
				return "texgrad works in nine aligned physical registers, each with keep"
			}
		}
	}
	splits := span < len(in.Dsts)
	return unless(args > 0 && args <= maxTextureArgs && span == want && areWords(values) && areWords(in.Dsts[:span]) &&
		(!splits || in.Op == opTexLod) && !(isPredicated(in) && (splits || in.Op == opTexGrad)),
		"it reads one to four registers, and writes as many as it has arguments or channels")
}
