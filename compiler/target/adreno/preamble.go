package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The preamble computes, once for a draw, what depends only on uniforms, and
// leaves it in the const file. The idea, and sharing a value's cost among its
// readers, are those of Mesa's nir_opt_preamble.c.
//
//	%s = mul c0.x, c0.y            if {test=preamble}
//	%r = add %v, %s          =>      %s = mul c4.x, c4.y;  stc %s {word=0}
//	                               endif
//	                               %r = add %v, c0.x

// slot is one issue slot, in the fixed point of the cost model.
const slot = 16

// leastSaving is what a preamble must save in each invocation to be worth its
// own instructions and the two branches that every wave then runs.
const leastSaving = 4 * slot

type hoisting struct {
	// saves is the value's share of the work that goes into it.
	saves                       int32
	uniform, inMain, inRegister bool
}

// hoistCost returns the slots that an instruction takes, or -1 if a preamble cannot run it.
func (s *selector) hoistCost(i int) int32 {
	switch in := &s.IR.Code[i]; in.Op {
	case ir.OpFNeg, ir.OpFAbs, ir.OpFloatBits, ir.OpBitsFloat, ir.OpFNarrow, ir.OpINarrow:
		return 0
	case ir.OpUniform:
		if _, uploaded := s.consts.find(in, false); uploaded && len(s.IR.Args(i)) == 0 {
			return 0
		}
		return 4 * slot
	case ir.OpTexture:
		if kind := in.TexForm().Kind; kind != ir.TexBias && kind != ir.TexGrad {
			return 8 * slot
		}
	case ir.OpResult:
		return slot
	case ir.OpPhi:
		if len(s.hoistArgs(i)) > 0 {
			return 2 * slot
		}
	default:
		if direct[in.Op].Category() == isa.CatSpecial {
			return 5 * slot
		} else if in.Op.Is(ir.Arithmetic) {
			return slot + s.moveCost(in, s.IR.Args(i))
		}
	}
	return -1
}

// moveCost returns the share of a move that an operation needs if its first two operands are consts.
func (s *selector) moveCost(in *ir.Instr, args []ir.Value) int32 {
	isConst := func(v ir.Value) bool {
		return s.IR.Op(v) == ir.OpUniform || v.IsConst() && !isInline(direct[in.Op], v.Type().IsHalf(), machine.Imm(v.Bits()))
	}
	if len(args) > 1 && isConst(args[0]) && isConst(args[1]) {
		return slot / 2
	}
	return 0
}

// hoistArgs returns an instruction's operands. The preamble has no branches: it
// runs both arms of an if, and a phi becomes a select on the condition.
func (s *selector) hoistArgs(i int) []ir.Value {
	if s.IR.Code[i].Op != ir.OpPhi {
		return s.IR.Args(i)
	}
	return s.selects[i]
}

func (s *selector) findSelects() {
	var ifs [][2]int // and their elses
	s.selects = map[int][]ir.Value{}
	for i := range s.IR.Code {
		switch s.IR.Code[i].Op {
		case ir.OpIf:
			ifs = append(ifs, [2]int{i})
		case ir.OpElse:
			ifs[len(ifs)-1][1] = i
		case ir.OpEndIf:
			condition, first, second := s.IR.Args(ifs[len(ifs)-1][0])[0], s.IR.Args(ifs[len(ifs)-1][1]), s.IR.Args(i)
			for k := range min(len(first), len(second)) {
				if !s.divergent.Value(condition) {
					s.selects[i+1+k] = []ir.Value{condition, first[k], second[k]}
				}
			}
			ifs = ifs[:len(ifs)-1]
		}
	}
}

// planPreamble gives a const word to each value that is worth hoisting, and returns their number.
func (s *selector) planPreamble() (words int) {
	// The preamble's lane has only the registers that the inputs leave.
	if len(s.ports.inputs)+16 > 4*s.context.Regs {
		return 0
	}
	if s.divergent != nil {
		s.findSelects()
	}
	plan, worthwhile := make([]hoisting, len(s.IR.Code)), false
	for i := range plan {
		h := &plan[i]
		h.saves = s.hoistCost(i)
		h.uniform = h.saves >= 0
		for _, a := range s.hoistArgs(i) {
			if a.IsInstr() && h.uniform {
				h.uniform = plan[a.Index()].uniform
				h.saves = min(h.saves+plan[a.Index()].saves/s.Uses[a.Index()], 1<<20)
			}
		}
		worthwhile = worthwhile || h.uniform && h.saves > 0
	}
	if !worthwhile || s.chooseResults(plan) < leastSaving {
		for i := 0; worthwhile && i < len(plan); i++ {
			s.notes[i].constWord, s.notes[i].inPreamble = 0, false
		}
		return 0
	}
	for i := range plan {
		n := &s.notes[i]
		if n.skipped = n.skipped || plan[i].uniform && !plan[i].inMain; n.constWord != 0 {
			words++
			n.constWord = int16(words)
		}
	}
	return words
}

// chooseResults walks from readers to values, and returns the total saving.
func (s *selector) chooseResults(plan []hoisting) (total int32) {
	words, loops := 0, 0
	// The ends of the ifs around this point, and the first instruction after it that the shader proper runs.
	var joins []int
	firstInMain := len(plan)
	for i := len(plan) - 1; i >= 0; i-- {
		h, n, op := &plan[i], &s.notes[i], s.IR.Code[i].Op
		switch op {
		case ir.OpEndLoop:
			loops++
		case ir.OpLoop:
			loops--
		case ir.OpEndIf:
			joins = append(joins, i)
		case ir.OpIf:
			join := joins[len(joins)-1]
			// An if that has nothing left to do needs no condition.
			h.uniform, joins = firstInMain > join+s.IR.PhiCount(join), joins[:len(joins)-1]
		}
		saving, free := h.saves, h.uniform && s.hoistCost(i) == 0
		if h.inRegister {
			saving -= slot
		}
		if h.uniform && h.inMain && !free && op != ir.OpTexture && saving > 0 && words < maxResults {
			if words, n.constWord, n.inPreamble = words+1, 1, true; loops > 0 {
				saving *= 4
			}
			total += saving
		}
		runsInMain, isEdge := !h.uniform || h.inMain && n.constWord == 0, op == ir.OpElse || op == ir.OpEndIf
		if runsInMain && !isEdge {
			firstInMain = i
		}
		for k, a := range s.hoistArgs(i) {
			// An edge that leads to a select leaves its operand to that.
			if !a.IsInstr() || isEdge && s.selects[joins[len(joins)-1]+1+k] != nil {
				continue
			}
			s.notes[a.Index()].inPreamble = s.notes[a.Index()].inPreamble || n.inPreamble
			if from := &plan[a.Index()]; runsInMain {
				from.inMain = true
				from.inRegister = from.inRegister || !op.Is(ir.Arithmetic) || op == ir.OpSelect && k == 0 || free && h.inRegister
			}
		}
	}
	return total
}

// selectPreamble emits the preamble, storing its results four at a time.
func (s *selector) selectPreamble() {
	start := s.Func.NewInstr(machine.OpIf, 0, nil)
	start.Attrs[testAttr] = testPreamble
	s.EndBlock(start)
	s.inPreamble = true
	var results []operand
	word := 0
	flush := func() {
		s.Emit(opOf(isa.StoreConst), nil, results...).Attrs[placeAttr] = int32(word)
		word, results = word+len(results), results[:0]
	}
	for i := range s.IR.Code {
		if !s.notes[i].inPreamble {
			continue
		}
		in := &s.IR.Code[i]
		s.Line, s.Flags = in.Line, flagIf(in.Flags&ir.Precise != 0, machine.Precise)
		s.notes[i].block = int32(s.Block())
		if in.Op == ir.OpPhi {
			s.choice(i, in.Type, s.selects[i])
		} else {
			s.translate(i)
		}
		if s.notes[i].constWord != 0 {
			if results = append(results, s.component(s.IR.Value(i), full)); len(results) == 4 {
				flush()
			}
		}
	}
	if len(results) > 0 {
		flush()
	}
	s.inPreamble = false
	for i := range s.notes {
		s.notes[i].producer = nil
	}
	s.EndBlock(s.Func.NewInstr(machine.OpElse, 0, nil))
	s.EndBlock(s.Func.NewInstr(machine.OpEndIf, 0, nil))
}

// removeEmptyIfs deletes the ifs whose arms the preamble has emptied, with their comparisons.
func removeEmptyIfs(f *machine.Func) {
	first := firstMainBlock(f)
	blocks := f.Blocks[:first]
	for _, b := range f.Blocks[first:] {
		if n := len(blocks) - 3; n >= first && len(blocks[n+1].Instrs)+len(blocks[n+2].Instrs) == 2 && blocks[n].Control().Op == machine.OpIf &&
			blocks[n+1].Control().Op == machine.OpElse && blocks[n+2].Control().Op == machine.OpEndIf {
			body := blocks[n].Body()
			for _, p := range blocks[n].Control().Srcs {
				i := len(body) - 1
				for len(body[i].Dsts) == 0 || body[i].Dsts[0] != p.Bare() {
					i--
				}
				body = slices.Delete(body, i, i+1)
			}
			b.Instrs, blocks = append(body, b.Instrs...), blocks[:n]
		}
		blocks = append(blocks, b)
	}
	if len(blocks) < len(f.Blocks) {
		f.Blocks = blocks
		f.Link()
		machine.RemoveDeadCode(f)
	}
}
