package v3d

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// validate says what is wrong with a pasted instruction.
func (c *chip) validate(f *machine.Func, in *machine.Instr) error {
	if in.Flags&(machine.Bundled|machine.AllLanes) != 0 {
		return errors.New("V3D code has no bundled or all_lanes instructions before scheduling")
	}
	if in.Op.IsControl() {
		return validateControl(in)
	}
	bare := *in
	if isALU(in) || in.Op == opLoad || in.Op == opStore || in.Op == opAtomic {
		if err := stripHidden(&bare); err != nil {
			return err
		}
	}
	for k, src := range bare.Srcs {
		if err := c.validateSource(f, src, in.Op == opLookup || k == 1 && !isALU(in)); err != nil {
			return err
		}
		if src.Mods&^modifiersOf(isaOp(in)) != 0 && in.Op != opLookup || src.Mods&(src.Mods-1) != 0 ||
			src.Mods&(modSat|modMax0) != 0 && c.version == isa.V42 || src.Mods&^modifiersOf(isa.FMov) != 0 {
			return errors.New("the operand cannot have this modifier")
		}
	}
	for _, dst := range bare.Dsts {
		isMagic := isALU(in) && in.Op != machine.OpCopy && slices.Contains(writableAddresses, magicDest(in))
		if dst.Mods&^machine.Keep != 0 || dst.Kind != machine.None && !c.isValue(dst) && !isMagic && in.Op != machine.OpUndef {
			return errors.New("a result must go to the register file, or from an operation to the TMU, the tile buffer or unifa")
		}
	}
	if isALU(in) {
		return c.validateOperation(&bare)
	}
	return validateOther(f, &bare)
}

var writableAddresses = slices.Concat(lookupRegisters[1:], lookupStarts,
	[]isa.Reg{isa.TLB, isa.TLBU, isa.Unifa, isa.TMUD, isa.TMUA, isa.TMUAU, isa.SyncB})

func (c *chip) isValue(o machine.Operand) bool {
	return o.Len == 0 && (o.Kind == machine.Virtual && o.Class == classFile ||
		o.Kind == machine.Physical && c.desc.Classes[classFile].Has(int(o.Index)))
}

func (c *chip) validateSource(f *machine.Func, src machine.Operand, optional bool) error {
	u := uniformOf(src)
	switch {
	case src.Kind == machine.Memory && (u.Kind == isa.BufferWord || u.Kind == isa.BufferAddress) && int(u.Index) >= len(f.Interface.Buffers):
		return fmt.Errorf("there is no buffer %d", u.Index)
	case src.Kind == machine.Memory && (u.Kind == isa.TextureConfig || u.Kind == isa.SamplerConfig) && int(u.Index) >= len(f.Interface.Textures):
		return fmt.Errorf("there is no texture %d", u.Index)
	case !isConstant(src) && !c.isValue(src) && (!optional || src != none):
		return errors.New("an operand must be a constant, a word of the uniform stream or an entry of the register file")
	}
	return nil
}

func validateControl(in *machine.Instr) error {
	vote, conditional := in.Attrs[attrVote], in.Op == machine.OpIf || in.Flags&machine.Conditional != 0
	switch {
	case (in.Op == machine.OpIf || in.Op == machine.OpLoop) && in.Flags&machine.Uniform == 0:
		return errors.New("all lanes branch together on V3D, so every if and loop must be marked uniform")
	case conditional && (vote < int32(isa.VoteA0) || vote > int32(isa.VoteAllNA) || len(in.Srcs) != 1 || in.Srcs[0] != flags):
		return errors.New("a conditional branch needs a vote, and flags as its operand")
	case len(in.Dsts) > 0, !conditional && (vote != 0 || len(in.Srcs) > 0):
		return errors.New("only a conditional branch has an operand or a vote")
	}
	return nil
}

// stripHidden checks that flags and rtop stand where the attributes call for them, and takes them off.
func stripHidden(in *machine.Instr) error {
	take := func(list *[]machine.Operand, o machine.Operand) bool {
		n := len(*list) - 1
		found := n >= 0 && (*list)[n] == o
		if found {
			*list = (*list)[:n]
		}
		return found
	}
	cond, write, op := in.Attrs[attrCond], in.Attrs[attrFlags], isaOp(in)
	if uint32(cond) > uint32(isa.IfNotB) || uint32(write) > uint32(isa.NorC) || cond != 0 && write != 0 || write != 0 && !isALU(in) {
		return errors.New("an operation has a condition or a flag write, but not both")
	}
	written := flags
	if flagsOf(in).IsUpdate() {
		written = flags.With(machine.Keep)
	}
	if cond != 0 && !take(&in.Srcs, flags) || write != 0 && !take(&in.Dsts, written) {
		return errors.New("a condition needs flags as the last operand, a push as the last destination, and an update keep(flags)")
	}
	if op == isa.UMul24 {
		take(&in.Srcs, rtop)
	}
	if (op == isa.UMul24 || op == isa.MultOp) && (write != 0 || !take(&in.Dsts, rtop)) {
		return errors.New("multop and umul24 need rtop as their second destination, and write no flags")
	}
	return nil
}

func (c *chip) validateOperation(in *machine.Instr) error {
	op := isaOp(in)
	switch {
	case c.units[op] == 0 || op == isa.Nop || op.Is(isa.ReadsFlagA|isa.ReadsFlagB) || op == isa.FlPop:
		return fmt.Errorf("%s is not available here", op)
	case len(in.Dsts) != 1 || len(in.Srcs) != int(op.Info().Sources):
		return fmt.Errorf("%s has one destination and %d operands", op, op.Info().Sources)
	case op.Is(isa.SFU|isa.ReadsVPM) && !c.isValue(in.Dsts[0]):
		return fmt.Errorf("%s must write the register file", op)
	case peripheralOf(op, isa.Null) != 0 && magicDest(in) != isa.Null, op.Is(isa.NoResult) && in.Dsts[0] != none:
		return fmt.Errorf("%s cannot have this destination", op)
	case c.isValue(in.Dsts[0]) && in.Dsts[0].Partial() != (condOf(in) != isa.Always):
		return errors.New("a register is written as keep(..) under a condition, and only then")
	}
	return validateConstants(in.Srcs)
}

func validateConstants(srcs []machine.Operand) error {
	if len(srcs) == 2 && isConstant(srcs[0]) && isConstant(srcs[1]) && srcs[0].Bare() != srcs[1].Bare() {
		return errors.New("an operation can read only one constant")
	}
	return nil
}

// shapes gives the least and most destinations and sources of the instructions outside the units.
var shapes = map[machine.Op][4]int{
	machine.OpEntry: {0, 4, 0, 0}, machine.OpUndef: {1, 1, 0, 0}, machine.OpSpill: {0, 0, 1, 1}, machine.OpReload: {1, 1, 0, 0},
	opVary: {1, 1, 0, 1}, opLookup: {1, 4, len(lookupRegisters), len(lookupRegisters)},
	opLoad: {1, 4, 2, 2}, opStore: {0, 0, 3, 3}, opAtomic: {1, 1, 3, 4}, opBarrier: {}, opFence: {}, opThrsw: {},
	opWrtmuc: {0, 0, 1, 1}, opLdtmu: {1, 1, 0, 0}, opLdtlb: {1, 1, 0, 0}, opLdunifa: {1, 1, 0, 0},
}

func validateOther(f *machine.Func, in *machine.Instr) error {
	name, attrs := f.Desc.Info(in.Op).Name, &in.Attrs
	shape, known := shapes[in.Op]
	switch {
	case !known:
		return fmt.Errorf("only the scheduler makes %s", name)
	case len(in.Dsts) < shape[0] || len(in.Dsts) > shape[1] || len(in.Srcs) < shape[2] || len(in.Srcs) > shape[3]:
		return fmt.Errorf("%s cannot have %d destinations and %d operands", name, len(in.Dsts), len(in.Srcs))
	case slices.ContainsFunc(in.Dsts, machine.Operand.Partial):
		return fmt.Errorf("%s writes whole registers", name)
	case in.Op == opLoad || in.Op == opStore || in.Op == opAtomic:
		return validateConstants(in.Srcs[:2])
	case in.Op >= opVary && attrs[attrCond]|attrs[attrFlags] != 0:
		return fmt.Errorf("%s has no condition and writes no flags", name)
	case in.Op == opWrtmuc && !isConstant(in.Srcs[0]):
		return errors.New("wrtmuc takes a word of the uniform stream")
	case in.Op == opLookup && (uint32(attrs[attrTexture]) >= uint32(len(f.Interface.Textures)) ||
		uint32(attrs[attrStart]) >= uint32(len(lookupStarts)) || uint32(attrs[attrP1]) > isa.P1Flags || in.Srcs[0] == none):
		return errors.New("a lookup needs a declared texture, an s coordinate, and at most 7 as p1")
	case in.Op == opVary && (f.Interface.Stage != ir.Fragment || uint32(attrs[attrComponent]) > 3 || slices.ContainsFunc(in.Srcs, isConstant) ||
		attrs[attrMode] != modePoint && uint32(attrs[attrSlot]) >= uint32(len(f.Interface.Inputs))):
		return errors.New("vary needs a component of a fragment shader's input, and W in a register")
	}
	return nil
}
