package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

var zero = machine.Imm(0)

func isTexture(op machine.Op) bool { return op >= opTexAuto && op <= opTexGrad }

func isComparison(op machine.Op) bool { return op == opFSet || op == opISet || op == opUSet }

func isMove(op machine.Op) bool { return op == machine.OpCopy || op == opMov }

func isShift(op machine.Op) bool { return op >= opShl && op <= opUShr }

func inSpace(o machine.Operand, space machine.Class) bool {
	return o.Kind == machine.Memory && o.Class == space
}

func inClass(o machine.Operand, class machine.Class) bool { return o.IsReg() && o.Class == class }

// isSmall reports whether the operand is a flag or an address register.
func isSmall(o machine.Operand) bool { return o.IsReg() && o.Class >= classFlags }

func hasSmallRegisters(f *machine.Func) bool {
	return slices.ContainsFunc(f.Regs, func(r machine.Reg) bool { return r.Class >= classFlags })
}

func isZero(o machine.Operand) bool {
	return o.Kind == machine.Immediate && o.Index == 0 && o.Mods&modHalf == 0
}

// isConstant reports whether the operand needs an instruction's one place for c[] or a literal.
func isConstant(o machine.Operand) bool {
	return o.Kind == machine.Immediate && !isZero(o) || inSpace(o, spaceUniform)
}

func isAttribute(o machine.Operand) bool {
	return inSpace(o, spaceAttribute) || inSpace(o, spaceSystem)
}

// valuesOf returns the sources without the address and flag registers.
func valuesOf(in *machine.Instr) []machine.Operand {
	n := len(in.Srcs)
	for n > 0 && isSmall(in.Srcs[n-1]) {
		n--
	}
	return in.Srcs[:n]
}

// smallSource returns the flag or address register that an instruction reads, or None.
func smallSource(in *machine.Instr, class machine.Class) machine.Operand {
	for _, o := range in.Srcs[len(valuesOf(in)):] {
		if o.Class == class {
			return o
		}
	}
	return machine.Operand{}
}

// flagsResult returns the flag register that an instruction writes, or None.
func flagsResult(in *machine.Instr) machine.Operand {
	if n := len(in.Dsts); n > 0 && inClass(in.Dsts[n-1], classFlags) {
		return in.Dsts[n-1]
	}
	return machine.Operand{}
}

// condition is a test of a flag register.
type condition struct {
	flags machine.Operand
	test  isa.Cond
}

func (c condition) not() condition { return condition{c.flags, c.test.Not()} }

func isPredicated(in *machine.Instr) bool { return in.Attrs[attrIf] != 0 && in.Op >= machine.OpIf }

func conditionOf(in *machine.Instr) condition {
	return condition{in.Srcs[len(in.Srcs)-1], isa.Cond(in.Attrs[attrIf]) ^ isa.Always}
}

// setCondition gives an instruction a predicate, or another one.
func setCondition(in *machine.Instr, c condition) {
	if isPredicated(in) {
		in.Srcs = in.Srcs[:len(in.Srcs)-1]
	}
	in.Srcs, in.Attrs[attrIf] = append(in.Srcs, c.flags), int32(c.test^isa.Always)
}

// predicate makes an instruction leave its destinations alone where the condition fails.
func predicate(in *machine.Instr, c condition) {
	if in.Op == machine.OpCopy {
		in.Op = opMov
	}
	setCondition(in, c)
	for k := range in.Dsts {
		if in.Dsts[k].IsReg() {
			in.Dsts[k].Mods |= machine.Keep
		}
	}
}

// swapSources exchanges the first two sources of a commutative operation or a comparison.
func swapSources(in *machine.Instr) {
	in.Srcs[0], in.Srcs[1] = in.Srcs[1], in.Srcs[0]
	if isComparison(in.Op) {
		in.Attrs[attrMode] = int32(isa.Cond(in.Attrs[attrMode]).Mirror())
	}
}

// canRead reports whether an operation takes these values. Every rewrite of operands asks it.
func canRead(op machine.Op, values []machine.Operand) bool {
	if isMove(op) || op == opSelect {
		return !slices.ContainsFunc(values, func(o machine.Operand) bool {
			return o.Mods != 0 && (o.Mods != machine.Indexed || op == opSelect)
		})
	}
	r, constants, negated := &rows[op], 0, 0
	if len(values) > len(r.slots) {
		return false
	}
	for k, o := range values {
		if o.Mods&(machine.Neg|machine.Abs|modNot)&^r.mods[k] != 0 {
			return false
		}
		if o.Mods&machine.Neg != 0 {
			negated++
		}
		switch {
		case o.IsReg(), isZero(o), op == opInterp && k == 0:
		case r.slots[k] == isa.B && isCount(op, o):
		case isConstant(o):
			if constants++; !r.takesConst[k] || constants > 1 {
				return false
			}
		case k > 0 || !r.takesAttribute || !isAttribute(o):
			return false
		}
	}
	return r.reads != integers || negated < 2
}

func constraints(list []machine.Constraint, in *machine.Instr) []machine.Constraint {
	vector := func(dst bool, first, count, span int) {
		if span > 1 {
			list = append(list, machine.Constraint{Kind: machine.Contiguous, Dst: dst, First: first, Count: count, Align: isa.Alignment(span)})
		}
	}
	switch {
	case in.Op == opLoad:
		vector(true, 0, len(in.Dsts), len(in.Dsts))
	case in.Op == opStore:
		vector(false, 1, len(valuesOf(in))-1, len(valuesOf(in))-1)
	case isTexture(in.Op) && in.Op != opTexGrad:
		// The results overwrite the arguments.
		vector(true, 0, textureSpan(in), textureSpan(in))
		vector(false, 0, len(valuesOf(in)), textureSpan(in))
		list = append(list, machine.Constraint{Kind: machine.Tied})
	case in.Op == opPackHalf:
		list = append(list, machine.Constraint{Kind: machine.Within, Dst: true, Count: 1, Class: classLow})
	case in.Op == opMul16, in.Op == opMad16, in.Op == opUnpackHalf:
		list = append(list, machine.Constraint{Kind: machine.Within, Count: min(len(rows[in.Op].slots), 2), Class: classLow})
	}
	return list
}

// textureSpan returns the number of registers that a texture instruction overwrites.
func textureSpan(in *machine.Instr) int {
	if flagsResult(in).Kind != machine.None {
		return len(in.Dsts) - 1
	}
	return len(in.Dsts)
}

// Arrays and output words each share out some streams, so that most can pass each other.
const (
	arrayStreams  = 8
	outputStreams = 24
)

func streams(in *machine.Instr) (reads, writes machine.Streams) {
	switch {
	case in.Op == opLoad && in.Srcs[0].Offset != 0:
		return 1 << (uint16(in.Srcs[0].Offset) % arrayStreams), 0
	case in.Op == opStore && in.Srcs[0].Offset != 0:
		return 0, 1 << (uint16(in.Srcs[0].Offset) % arrayStreams)
	case len(in.Dsts) > 0 && in.Dsts[0].Kind == machine.Memory:
		return 0, 1 << (arrayStreams + in.Dsts[0].Bits()%outputStreams)
	}
	return 0, 0
}

// accessWords returns how many registers a load or store of l[] moves.
func accessWords(in *machine.Instr) int {
	if in.Op == opLoad {
		return len(in.Dsts)
	}
	return len(valuesOf(in)) - 1
}

func spillAccess(in *machine.Instr) (from, to int32, writes bool) {
	if (in.Op == opLoad || in.Op == opStore) && in.Srcs[0].Offset == 0 {
		return in.Srcs[0].Index, in.Srcs[0].Index + 4*int32(accessWords(in)), in.Op == opStore
	}
	return 0, 0, false
}

// definitions finds the instruction that makes a value.
type definitions []machine.RegUse

// of returns the only instruction that writes a virtual register; nil if there are several, or it is new.
func (d definitions) of(o machine.Operand) *machine.Instr {
	if o.Kind != machine.Virtual || int(o.Index) >= len(d) {
		return nil
	}
	return d[o.Index].Def
}

// movable returns the definition of a value if it would give the same anywhere that it is visible.
func (d definitions) movable(o machine.Operand) *machine.Instr {
	def := d.of(o)
	if def == nil || def.Op != machine.OpCopy && rows[def.Op].slots == nil || isPredicated(def) || def.Op == opQuad || def.Dsts[0].Partial() {
		return nil
	}
	for _, src := range def.Srcs {
		if src.IsReg() && d.of(src) == nil {
			return nil
		}
	}
	return def
}

// blocksByID returns the block of each instruction.
func blocksByID(f *machine.Func) []int32 {
	blocks := make([]int32, f.MaxID()+1)
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			blocks[in.ID] = int32(b)
		}
	}
	return blocks
}

// removeMarked drops the instructions that a pass has turned into OpInvalid.
func removeMarked(f *machine.Func) {
	f.Remove(func(in *machine.Instr) bool { return in.Op == machine.OpInvalid })
}
