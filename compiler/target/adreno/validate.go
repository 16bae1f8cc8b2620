package adreno

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// validate says what is wrong with a pasted instruction: first its shape, and
// then whatever the chip's own rules say of the instruction that it would become.
func validate(f *machine.Func, in *machine.Instr) error {
	if err := validateOperands(in); err != nil {
		return err
	}
	switch {
	case in.Op == machine.OpEntry:
		return validateEntry(f, in)
	case in.Op.IsControl():
		return validateControl(f, in)
	case chipOp(in.Op) == isa.Nop:
		return nil
	}
	if err := validateShape(in); err != nil {
		return err
	}
	if err := validateNames(f, in); err != nil {
		return err
	}
	var chip isa.Instr
	translate(&chip, in, anywhere{})
	if broken := isa.CheckOperands(&chip); len(broken) > 0 {
		return errors.New(broken[0].Message)
	}
	_, err := chip.Encode()
	return err
}

type anywhere struct{}

func (anywhere) immediate(uint32) int32    { return 0 }
func (anywhere) location(_, _ int32) int32 { return 0 }

func validateOperands(in *machine.Instr) error {
	op := chipOp(in.Op)
	if in.Flags&(machine.AllLanes|machine.Bundled|machine.Glued) != 0 {
		return errors.New("a630 has no bundles, glued instructions or writes to all lanes")
	}
	for o := range in.Operands {
		switch {
		case o.Kind == machine.Memory && (o.Class == constSpace) == (in.Op == machine.OpEntry):
			return errors.New("only entry names inputs, and it names nothing else")
		case o.Mods&machine.Keep != 0, o.Kind == machine.Immediate && o.Mods != 0:
			return errors.New("an operand has a modifier that the chip lacks")
		case o.Len > 0 && op != isa.Nop && in.Op != machine.OpCopy, o.Len > 0 && (o.Class > half || in.Op == machine.OpEntry):
			return errors.New("only copy, undef, spill and reload take arrays")
		case o.Kind == machine.Virtual && o.Class >= address:
			return errors.New("name a0.x and the predicates directly")
		case o.Mods&machine.Indexed != 0 && (!op.IsALU() || len(in.Srcs) == 0 || in.Srcs[len(in.Srcs)-1] != a0):
			return errors.New("an indexed operand needs an ALU instruction with a0.x as its last source")
		}
	}
	for _, dst := range in.Dsts {
		if dst.Kind == machine.Memory || dst.Mods&^machine.Indexed != 0 || dst.IsReg() && dst.Class == high && in.Op != machine.OpEntry {
			return errors.New("a destination must be a plain register, and not one of r48 to r55")
		}
	}
	return nil
}

// isVector reports whether the operands are plain general registers of one width.
// With gaps, some may be missing, but none may then start before r0.x.
func isVector(operands []operand, gaps bool) bool {
	start := vectorStart(operands)
	return start.Value >= 0 && !slices.ContainsFunc(operands, func(o operand) bool {
		return (o.Kind != machine.None || !gaps) && (!o.IsPlainReg() || o.Class > half || (o.Class == half) != start.Half)
	})
}

func validateEntry(f *machine.Func, in *machine.Instr) error {
	if len(in.Dsts) != 4*len(in.Srcs) {
		return errors.New("it needs four destinations, or _, for each input that it names")
	}
	for k, kind := range in.Srcs {
		group, known := in.Dsts[4*k:4*k+4], kind.Kind == machine.Memory
		switch {
		case !known:
		case kind.Class == attributeSpace:
			known = f.Interface.Stage == ir.Vertex && kind.Index >= 0 && int(kind.Index) < len(f.Interface.Inputs)
		case kind.Class == prefetchSpace:
			known = isVarying(&f.Interface, kind.Index/4, kind.Index%4+1) && kind.Index >= 0 && int(kind.Offset) < len(f.Interface.Textures)
		}
		if !known {
			return fmt.Errorf("the shader has no input %s", f.OperandText(kind))
		}
		if !isVector(group, true) && kind != systemKind(isa.WorkgroupID) {
			return fmt.Errorf("%s needs general registers of one width", f.OperandText(kind))
		}
	}
	return nil
}

func isVarying(iface *ir.Interface, slot, component int32) bool {
	return iface.Stage == ir.Fragment && slot >= isa.PointCoordSlot && int(slot) < len(iface.Inputs) && component >= 0 && component < 4
}

func validateControl(f *machine.Func, in *machine.Instr) error {
	test := in.Attrs[testAttr]
	if len(in.Dsts) > 0 || test < testOne || test > testPreamble {
		return errors.New("it has no destinations, and tests one, both, either or preamble")
	}
	if in.Op == machine.OpEnd {
		if len(in.Srcs) != 4*len(f.Interface.Outputs) {
			return fmt.Errorf("it needs four sources, or _, for each of the %d outputs", len(f.Interface.Outputs))
		}
		for group := range slices.Chunk(in.Srcs, 4) {
			if !isVector(group, true) {
				return errors.New("an output needs general registers of one width")
			}
		}
		return validateFunc(f)
	}
	want := 0
	if in.Op == machine.OpIf || in.Flags&machine.Conditional != 0 {
		want = [...]int{1, 2, 2, 0}[test]
	}
	if len(in.Srcs) != want || slices.ContainsFunc(in.Srcs, func(o operand) bool { return !o.IsReg() || o.Class != predicate }) {
		return fmt.Errorf("it needs %d predicates", want)
	}
	if test == testPreamble && (in != f.Blocks[0].Control() || in.Op != machine.OpIf || len(f.Blocks[0].Instrs) != 2 ||
		f.Blocks[0].Partner != 1 || f.Blocks[1].Partner != 2 || len(f.Blocks[2].Instrs) != 1) {
		return errors.New("a preamble comes straight after entry, and is one block with an empty else")
	}
	return nil
}

// shape returns how many destinations and sources an instruction may have, a0.x apart.
func shape(in *machine.Instr) (dsts, srcs [2]int) {
	op := chipOp(in.Op)
	one, vector, n := [2]int{1, 1}, [2]int{1, 4}, int(isa.Opcodes[op].Sources)
	switch {
	case op == isa.Kill:
		return dsts, one
	case in.Op == opRelease:
		return dsts, [2]int{2, 2}
	case op == isa.Flat:
		return one, srcs
	case op.Category() == isa.CatBarrier:
		return dsts, srcs
	case op.Category() == isa.CatTexture:
		runs := sourceRuns(in)
		if n = runs[0] + runs[1] + runs[2]; op != isa.Dsx && op != isa.Dsy {
			return vector, [2]int{n, n}
		}
	case op == isa.StoreConst:
		return dsts, vector
	case isStore(op):
		return dsts, [2]int{2, 5}
	case op.Is(isa.Atomic):
		if op == isa.LocalCompareSwap || op == isa.BufferCompareSwap {
			n++
		}
	case op.Category() == isa.CatMemory:
		return vector, one
	}
	return one, [2]int{n, n}
}

// unused lists the chip's instructions that machine IR has no form for.
var unused = []isa.Op{
	isa.Swap, isa.Gather, isa.Scatter, isa.SamGrad0, isa.SamGrad1, isa.SamGrad2, isa.SamGrad3, isa.DsxFine, isa.DsyFine,
	isa.CopyUniform, isa.BufferInfo, isa.FetchMulti, isa.GetLod, isa.GetBuf, isa.MadShU16, isa.SelS16, isa.SelS32, isa.SelF16, isa.SelF32,
}

func validateShape(in *machine.Instr) error {
	op, srcs := chipOp(in.Op), in.Srcs
	if slices.Contains(unused, op) {
		return errors.New("machine IR has no form for this instruction")
	}
	if op.IsALU() && len(srcs) > 0 && srcs[len(srcs)-1] == a0 {
		srcs = srcs[:len(srcs)-1]
	}
	if d, s := shape(in); len(in.Dsts) < d[0] || len(in.Dsts) > d[1] || len(srcs) < s[0] || len(srcs) > s[1] {
		return fmt.Errorf("it takes %s and %s", counted(d, "destination"), counted(s, "source"))
	}
	if slices.ContainsFunc(srcs, func(o operand) bool { return o.Kind == machine.None || o.Bare() == a0 }) || len(in.Dsts) > 0 && writeMask(in.Dsts) == 0 {
		return errors.New("an operand is missing")
	}
	if len(in.Dsts) > 0 && in.Dsts[0].IsReg() && (in.Dsts[0].Class == address) != (in.Op == opMova) {
		return errors.New("mova, and nothing else, writes a0.x")
	}
	sound := op.Category() < isa.CatTexture || isVector(in.Dsts, op.Category() == isa.CatTexture)
	for k, count := range sourceRuns(in) {
		sound, srcs = sound && (isVector(srcs[:count], false) || op == isa.LoadUniform && k == 0), srcs[count:]
	}
	if !sound {
		return errors.New("a vector needs plain general registers of one width")
	}
	return nil
}

func counted(bounds [2]int, noun string) string {
	switch {
	case bounds[0] != bounds[1]:
		return fmt.Sprintf("%d to %d %ss", bounds[0], bounds[1], noun)
	case bounds[0] == 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", bounds[0], noun)
}

// validateNames checks that what an instruction's attributes name exists.
func validateNames(f *machine.Func, in *machine.Instr) error {
	iface, op, first := &f.Interface, chipOp(in.Op), int(in.Attrs[0])
	for k, attr := range f.Desc.Info(in.Op).Attrs {
		if len(attr.Values) > 1 && (in.Attrs[k] < 0 || int(in.Attrs[k]) >= len(attr.Values)) {
			return fmt.Errorf("%s has no value %d", attr.Name, in.Attrs[k])
		}
	}
	switch {
	case op.Is(isa.Varying) && !isVarying(iface, in.Attrs[slotAttr], in.Attrs[componentAttr]) && in.Op != opRelease:
		return errors.New("the shader has no such varying")
	case f.Desc.Is(in.Op, machine.Maskable) && (first < 0 || first >= min(len(iface.Textures), directSamplers)):
		return fmt.Errorf("the shader has no texture %d", first)
	case usesBuffer(op) && (first < 0 || first >= len(iface.Buffers)):
		return fmt.Errorf("the shader has no buffer %d", first)
	}
	return nil
}
