package adreno

import (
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
var leastSaving int32 = 4 * slot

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
		if kind := in.TexForm().Kind; kind == ir.TexLod || kind == ir.TexFetch || kind == ir.TexSize {
			return 8 * slot
		}
	case ir.OpResult:
		return slot
	default:
		if direct[in.Op].Category() == isa.CatSpecial {
			return 5 * slot
		} else if in.Op.Is(ir.Arithmetic) {
			return slot
		}
	}
	return -1
}

// planPreamble gives a const word to each value that is worth hoisting, and returns their number.
func (s *selector) planPreamble() (words int) {
	// The preamble's lane has only the registers that the inputs leave.
	if len(s.ports.inputs)+16 > 4*s.context.Regs {
		return 0
	}
	plan, worthwhile := make([]hoisting, len(s.IR.Code)), false
	for i := range plan {
		h := &plan[i]
		h.saves = s.hoistCost(i)
		h.uniform = h.saves >= 0
		for _, a := range s.IR.Args(i) {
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
	words, depth := 0, 0
	for i := len(plan) - 1; i >= 0; i-- {
		h, n, op := &plan[i], &s.notes[i], s.IR.Code[i].Op
		switch op {
		case ir.OpEndLoop:
			depth++
		case ir.OpLoop:
			depth--
		}
		free := h.uniform && s.hoistCost(i) == 0
		saving := h.saves
		if h.inRegister {
			saving -= slot
		}
		if h.uniform && h.inMain && !free && op != ir.OpTexture && saving > 0 && words < maxResults {
			if words, n.constWord, n.inPreamble = words+1, 1, true; depth > 0 {
				saving *= 4
			}
			total += saving
		}
		runsInMain := !h.uniform || h.inMain && n.constWord == 0
		for k, a := range s.IR.Args(i) {
			if !a.IsInstr() {
				continue
			}
			from := &plan[a.Index()]
			s.notes[a.Index()].inPreamble = s.notes[a.Index()].inPreamble || n.inPreamble
			if runsInMain {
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
		if s.translate(i); s.notes[i].constWord != 0 {
			if results = append(results, s.component(s.IR.Value(i), full)); len(results) == 4 {
				flush()
			}
		}
	}
	if len(results) > 0 {
		flush()
	}
	s.EndBlock(s.Func.NewInstr(machine.OpElse, 0, nil))
	s.EndBlock(s.Func.NewInstr(machine.OpEndIf, 0, nil))
}
