package terascale

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// validate says what is wrong with a pasted instruction.
func validate(chip isa.Chip, f *machine.Func, in *machine.Instr) error {
	if in.Flags&^(machine.Precise|machine.Conditional|clamp) != 0 {
		return errors.New("has a flag that means nothing on this chip")
	}
	for o := range in.Operands {
		isIndex := o.IsReg() && o.Class == cfIndex
		switch {
		case o.Mods&machine.Keep != 0:
			return errors.New("cannot keep part of a register")
		case o.Kind == machine.Physical && o.Index >= gprUnits && !isIndex, o.Kind == machine.Virtual && o.Class >= localInChannel:
			return errors.New("names a clause temporary, which only the scheduler may do")
		case o.Len > 0 && (o.Offset < 0 || o.Offset >= o.Len):
			return errors.New("must count its index from an element of the array")
		case isIndex && in.Op != opSetIndex && kindOf(chip, in) != kindFetch:
			return errors.New("cannot use IDX0")
		case kindOf(chip, in) != kindALU && in.Op != machine.OpUndef && (o.Mods != 0 || o.Len > 0):
			return errors.New("takes neither modifiers nor arrays")
		}
	}
	switch kind := kindOf(chip, in); {
	case in.Op == machine.OpSpill:
		return shape(in, "", "r")
	case in.Op == machine.OpReload, in.Op == machine.OpUndef:
		return shape(in, "r", "")
	case in.Op == machine.OpEntry:
		return nil
	case in.Op.IsControl():
		return validateControl(chip, in)
	case in.Op == opStorageWrite:
		return validateStorageWrite(chip, f, in)
	case in.Op == opAwaitWrites:
		return shape(in, "", "")
	case kind == kindALU:
		return validateALU(chip, in)
	case in.Op == opExport:
		return errors.Join(shape(in, "", "ssss"), inRange("output", in.Attrs[attrOutput], len(f.Interface.Outputs)))
	case in.Op == opScratchWrite, in.Op == opScratchRead:
		return validateScratch(f, in)
	}
	return validateFetch(chip, f, in)
}

var operandKinds = map[byte]string{
	'r': "a register", 'm': "a register or _", 's': "a register, 0, 1.0 or _",
	'v': "a register, a constant or a number", 'p': "a parameter", 'i': "IDX0",
}

// shape checks the operands against one letter of operandKinds each.
func shape(in *machine.Instr, dsts, srcs string) error {
	if len(in.Dsts) != len(dsts) || len(in.Srcs) != len(srcs) {
		return fmt.Errorf("takes %d results and %d operands, not %d and %d", len(dsts), len(srcs), len(in.Dsts), len(in.Srcs))
	}
	letters := dsts + srcs
	for o := range in.Operands {
		ok := o.IsReg() && o.Class != cfIndex
		switch letters[0] {
		case 'm':
			ok = ok || o.Kind == machine.None
		case 's':
			ok = ok || o.Kind == machine.None || isSelectable(*o)
		case 'v':
			ok = ok || o.Kind == machine.Immediate || o.Kind == machine.Memory && o.Class == constantSpace && o.Mods&machine.Indexed == 0 &&
				o.Offset >= 0 && o.Offset < isa.ConstantBanks && o.Index >= 0 && o.Index < maxBankBytes/4
		case 'p':
			ok = o.Kind == machine.Memory && o.Class == paramSpace && o.Mods == 0 && o.Index >= 0 && o.Index < isa.MaxParams*channels
		case 'i':
			ok = o.Kind == machine.Physical && o.Class == cfIndex
		}
		if !ok {
			return fmt.Errorf("needs %s as operand %d", operandKinds[letters[0]], len(dsts)+len(srcs)-len(letters)+1)
		}
		letters = letters[1:]
	}
	return nil
}

func inRange(name string, value int32, count int) error {
	if value < 0 || int(value) >= count {
		return fmt.Errorf("has %s=%d, which must be below %d", name, value, count)
	}
	return nil
}

func validateControl(chip isa.Chip, in *machine.Instr) error {
	if in.Op != machine.OpIf && in.Flags&machine.Conditional == 0 {
		return shape(in, "", "")
	}
	if test := in.Attrs[attrTest]; test < 0 || test >= int32(isa.OpCount) || !isa.Op(test).Has(isa.SetsPredicate) {
		return errors.New("needs a test, such as {test=PRED_SETGT}")
	}
	if err := shape(in, "", "vv"); err != nil {
		return err
	}
	return validateModifiers(aluOpOf(chip, in), in)
}

// unscheduled are the operations that only the scheduler may make.
var unscheduled = []isa.Op{
	isa.OpNop, isa.OpMovaInt, isa.OpSetCFIndex0, isa.OpSetCFIndex1, isa.OpDot, isa.OpDotIEEE,
	isa.OpDot4, isa.OpDot4IEEE, isa.OpMax4, isa.OpInterpX, isa.OpInterpZ, isa.OpCountBelowLow, isa.OpCountBelowHigh,
}

func validateALU(chip isa.Chip, in *machine.Instr) error {
	op := aluOpOf(chip, in)
	dsts, srcs := "r", "vvv"[:isa.Ops[op].Operands]
	switch {
	case op.Unit(chip) == isa.UnitNone:
		return fmt.Errorf("does not exist on %s", chip)
	case in.Op == opSetIndex:
		dsts, srcs = "i", "r"
	case in.Op >= opLaneNumber:
		srcs = ""
	case (op.Has(isa.LDS) || op == isa.OpGroupBarrier) && in.Attrs[attrScale] == 0 && in.Flags&clamp == 0:
		if !op.Has(isa.Queues) {
			dsts = ""
		}
	case op.Has(isa.SetsPredicate) || slices.Contains(unscheduled, op):
		return errors.New("is made by the scheduler, and cannot be written here")
	case op.Has(isa.Kills):
		dsts = ""
	case op.Has(isa.Interpolates):
		dsts, srcs = "mm", "rrp"
	case op == isa.OpInterpLoadP0:
		srcs = "p"
	case op == isa.OpCube:
		dsts, srcs = "mmmm", "vvv"
	}
	if isRelative(in) {
		if srcs += "r"; in.Op != machine.OpCopy || len(in.Srcs) == 2 && in.Srcs[1].Len > 0 {
			return errors.New("cannot index an array; only copy can, by a plain register")
		}
	}
	if err := shape(in, dsts, srcs); err != nil {
		return err
	}
	var halves constantPorts
	if slices.ContainsFunc(in.Srcs, func(o machine.Operand) bool { return isConstant(o) && !halves.add(chip, o) }) {
		return errors.New("reads three halves of constants, but a group can read two")
	}
	return validateModifiers(op, in)
}

func validateModifiers(op isa.Op, in *machine.Instr) error {
	for _, dst := range in.Dsts {
		if dst.Mods&(machine.Neg|machine.Abs) != 0 {
			return errors.New("cannot negate its result")
		}
	}
	for _, src := range in.Srcs {
		if src.Mods&machine.Abs != 0 && op.IsOp3() || src.Mods&(machine.Neg|machine.Abs) != 0 && op.Has(isa.IntOperands|isa.Interpolates) {
			return errors.New("cannot take that modifier")
		}
	}
	scaled := !in.Op.IsControl() && in.Attrs[attrScale] != 0
	if scaled && (op.IsOp3() || uint32(in.Attrs[attrScale]) > uint32(isa.ScaleHalf)) || (scaled || in.Flags&clamp != 0) && op.Has(isa.IntResult) {
		return errors.New("cannot scale or clamp its result")
	}
	return nil
}

func validateScratch(f *machine.Func, in *machine.Instr) error {
	first, count := in.Attrs[attrFirst], in.Attrs[attrCount]
	if first < 0 || count < 1 || int(first)+int(count) > scratchElements(f) || in.Attrs[attrElement] < first || in.Attrs[attrElement] >= first+count {
		return fmt.Errorf("reaches outside its elements or the frame, which has %d", scratchElements(f))
	}
	if in.Op == opScratchRead {
		return shape(in, "mmmm", "r"[:min(len(in.Srcs), 1)])
	}
	return shape(in, "", "mmmmr"[:min(max(len(in.Srcs), channels), channels+1)])
}

func validateStorageWrite(chip isa.Chip, f *machine.Func, in *machine.Instr) error {
	if err := errors.Join(shape(in, "", "rmmmr"), inRange("buffer", in.Attrs[attrResource], len(f.Interface.Buffers))); err != nil {
		return err
	}
	if op := in.Attrs[attrOperation]; op < 0 || op >= int32(2*isa.RATReturn) || isa.RATOp(op).String() == "" {
		return errors.New("needs an operation, such as {operation=STORE_TYPED}")
	}
	if buffer := &f.Interface.Buffers[in.Attrs[attrResource]]; buffer.Kind != ir.Storage || buffer.ReadOnly || chip < isa.Evergreen || f.Interface.Stage == ir.Vertex {
		return errors.New("cannot write that buffer here")
	}
	return nil
}

func validateFetch(chip isa.Chip, f *machine.Func, in *machine.Instr) error {
	op := isa.FetchOp(in.Op - firstFetchOp)
	switch {
	case !op.On(chip):
		return fmt.Errorf("does not exist on %s", chip)
	case op == isa.FetchVertex:
		err := errors.Join(shape(in, "mmmm", "r"), inRange("buffer", in.Attrs[attrResource], len(f.Interface.Buffers)), inRange("offset", in.Attrs[attrOffset], 1<<16))
		if err != nil {
			return err
		}
		buffer, from := &f.Interface.Buffers[in.Attrs[attrResource]], in.Attrs[attrFrom]
		isStorage := buffer.Kind == ir.Storage && chip >= isa.Evergreen
		if from == fromUniforms && buffer.Kind <= ir.UniformBlock || from == fromStorage && isStorage || from == fromReturn && isStorage && !buffer.ReadOnly {
			return nil
		}
		return errors.New("cannot read that kind of buffer in this way")
	case op == isa.FetchGradientsH, op == isa.FetchGradientsV:
		return shape(in, "mmmm", "ssss")
	case op.Form() != isa.FormTexture, op >= isa.FetchSetOffsets && op <= isa.FetchSetGradientsV:
		return errors.New("is made by the scheduler, and cannot be written here")
	}
	srcs := "ssssssssssss"[:channels*(1+len(fetchPreludes(op)))]
	if len(in.Srcs) == len(srcs)+1 && chip >= isa.Evergreen {
		srcs += "i"
	}
	err := errors.Join(shape(in, "mmmm", srcs), inRange("texture", in.Attrs[attrResource], len(f.Interface.Textures)), inRange("channel", in.Attrs[attrChannel], channels))
	if err == nil && slices.ContainsFunc(in.Attrs[attrOffset:attrOffset+3], func(offset int32) bool { return !fitsOffset(offset) }) {
		return errors.New("has a texel offset outside -8 to 7")
	}
	return err
}
