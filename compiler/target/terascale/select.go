package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/isel"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// selector turns portable IR into TeraScale instructions. Constants, uniforms,
// negation and absolute value become operands. True is all ones.
type selector struct {
	*isel.Selector
	chip   isa.Chip
	ranges *opt.RangeTable
	interfaceState
	memoryState
	// shared holds results that later instructions may use again.
	shared map[sharedKey]sharedRow
	// scopes holds the first block of each open arm and loop body.
	scopes []int
}

type sharedRow struct {
	results [channels]machine.Operand
	// depth and scope say where it was made.
	depth, scope int
}

type sharedKey struct {
	op            ir.Op
	block         int // for what memory may change
	operand       ir.Value
	place, offset uint32
}

const (
	allOnes  = 0xffffffff
	floatOne = 0x3f800000
	signBit  = 0x80000000
)

func selectInstructions(chip isa.Chip, m *ir.Module, c *target.Context) (*machine.Func, error) {
	s := &selector{Selector: isel.New(m, c.Target.Machine), chip: chip, scopes: []int{0}}
	s.ConditionalJumps = true
	fitWorkgroup(&m.Interface, c)
	s.placeLocals(c.Regs)
	s.enter()
	return s.Run(s)
}

// once returns the results that were made for the key on every path to here, or else makes them.
func (s *selector) once(key sharedKey, compute func() [channels]machine.Operand) [channels]machine.Operand {
	row, ok := s.shared[key]
	if !ok || row.depth >= len(s.scopes) || s.scopes[row.depth] != row.scope {
		if s.shared == nil {
			s.shared = map[sharedKey]sharedRow{}
		}
		row = sharedRow{compute(), len(s.scopes) - 1, s.scopes[len(s.scopes)-1]}
		s.shared[key] = row
	}
	return row.results
}

// Class puts every value in the general registers.
func (s *selector) Class(ir.Value) machine.Class { return anyChannel }

// Move copies a value, with its modifiers.
func (s *selector) Move(dst machine.Operand, v ir.Value) {
	s.Emit(machine.OpCopy, []machine.Operand{dst}, s.operand(v))
}

// Control gives a branch its test, and the end its exports.
func (s *selector) Control(_ int, control *machine.Instr, condition ir.Value) {
	if control.Op == machine.OpElse || control.Op == machine.OpEndIf || control.Op == machine.OpEndLoop {
		s.scopes = s.scopes[:len(s.scopes)-1]
	}
	if control.Op == machine.OpIf || control.Op == machine.OpElse || control.Op == machine.OpLoop {
		s.scopes = append(s.scopes, s.Block()+1)
	}
	if condition != ir.None {
		op, a, b := s.test(condition, predicateTests)
		control.Srcs, control.Attrs[attrTest] = []machine.Operand{a, b}, int32(op)
		if condition.IsInstr() && s.IR.Code[condition.Index()].Flags&ir.Precise != 0 {
			control.Flags |= machine.Precise
		}
	} else if control.Op == machine.OpEnd {
		s.export()
	}
}

// Select translates one instruction.
func (s *selector) Select(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	switch in.Op {
	case ir.OpInput:
		s.Define(i, s.input(int(in.Imm), int(in.Aux)))
	case ir.OpSystem:
		s.Define(i, s.system(ir.SystemValue(in.Imm), int(in.Aux)))
	case ir.OpOutput:
		s.output(int(in.Imm), int(in.Aux), args[0])
	case ir.OpUniform:
		s.Define(i, s.uniform(in, args))
	case ir.OpGet:
		s.Define(i, s.get(i))
	case ir.OpSet:
		s.set(i)
	case ir.OpLoad, ir.OpStore, ir.OpAtomic:
		s.access(i)
	case ir.OpFence:
		s.writes++
		s.Emit(opAwaitWrites, nil)
	case ir.OpBarrier:
		s.barrier(i)
	case ir.OpTexture:
		s.texture(i)
	case ir.OpResult:
		s.Define(i, s.Result(i))
	case ir.OpDDX, ir.OpDDY:
		s.derivatives(i)
	case ir.OpDiscard:
		op, a, b := s.test(args[0], killTests)
		s.Emit(aluOp(op), nil, a, b)
	default:
		s.Define(i, s.arithmetic(i))
	}
}

func (s *selector) operand(v ir.Value) machine.Operand {
	if v == ir.True {
		return machine.Imm(allOnes)
	}
	return s.Operand(v)
}

func (s *selector) copyOf(o machine.Operand) machine.Operand {
	return s.Compute(machine.OpCopy, anyChannel, o)
}

// register returns o in a register, without modifiers.
func (s *selector) register(o machine.Operand) machine.Operand {
	if o.IsPlainReg() {
		return o
	}
	return s.copyOf(o)
}

// makeSelectable puts a row of operands in a form that a fetch or an export can read. Equal ones share a channel.
func (s *selector) makeSelectable(row []machine.Operand) {
	for k, o := range row {
		if o.Kind != machine.None && !isSelectable(o) && !o.IsPlainReg() {
			register := s.copyOf(o)
			for later := k; later < len(row); later++ {
				if row[later] == o {
					row[later] = register
				}
			}
		}
	}
}

func isSelectable(o machine.Operand) bool { return o == machine.Imm(0) || o == machine.Imm(floatOne) }

func isConstant(o machine.Operand) bool { return o.Kind == machine.Memory && o.Class == constantSpace }

// legalize copies those operands that op cannot read as they are.
func (s *selector) legalize(op isa.Op, srcs []machine.Operand) {
	var ports constantPorts
	for k, src := range srcs {
		if src.Mods&machine.Abs != 0 && op.IsOp3() || src.Mods != 0 && op.Has(isa.IntOperands) || isConstant(src) && !ports.add(s.chip, src) {
			srcs[k] = s.copyOf(src)
		}
	}
}

// alu emits an operation with one result.
func (s *selector) alu(op isa.Op, srcs ...machine.Operand) machine.Operand {
	s.legalize(op, srcs)
	return s.Compute(aluOp(op), anyChannel, srcs...)
}

// newRow returns four new registers, for the results of a fetch.
func (s *selector) newRow() (row [channels]machine.Operand) {
	for c := range row {
		row[c] = s.Func.NewReg(anyChannel)
	}
	return row
}
