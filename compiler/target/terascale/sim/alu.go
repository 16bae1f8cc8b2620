package sim

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// clause is the state that lasts only as long as an ALU clause.
type clause struct {
	cache       *[4]isa.CacheSet
	temporaries [4]register
	address     vector
	// The lanes whose predicate is known to be set, and to be clear.
	set, clear mask
	failed     mask
	queue      []vector
	// landing is where r700's relative writes of the group before are still going.
	landing []relativeWrite

	// results holds this group's and the one before's, which are PV and PS.
	results [2][5]vector
	filled  [2][5]bool
	current int

	// The group being run, by slot.
	instrs   [5]*isa.ALU
	operands [5][3]vector
}

type relativeWrite struct {
	base, channel uint8
	lanes         mask
}

// aluClause runs a clause, and returns the lanes that failed its test.
func (w *wave) aluClause(cf *isa.CF) mask {
	if w.active == 0 {
		return 0
	}
	poison(w.temporaries[:])
	w.cache, w.address, w.filled = &cf.Cache, poisoned, [2][5]bool{}
	w.set, w.clear, w.failed, w.queue, w.landing = 0, 0, 0, w.queue[:0], w.landing[:0]
	index := w.index
	for g := 0; g < len(cf.Groups) && w.step(); g++ {
		w.group(&cf.Groups[g], &index)
	}
	w.index = index // the clause's own constant sets were locked with the old values
	return w.failed
}

// group reads every operand, then computes every result, then writes them.
func (w *wave) group(g *isa.Group, index *[4]uint32) {
	w.instrs = [5]*isa.ALU{}
	slots := g.Slots(w.program.Chip)
	var lanes [5]mask
	for i := range g.Instrs {
		in, slot := &g.Instrs[i], slots[i]
		if w.instrs[slot] != nil {
			w.fail("%s and %s need the same slot", w.instrs[slot].Op, in.Op)
		}
		w.instrs[slot], lanes[slot] = in, w.lanesOf(in)
		for s, src := range in.Operands() {
			w.read(&w.operands[slot][s], g, src, lanes[slot])
		}
	}
	w.current ^= 1
	w.filled[w.current], w.landing = [5]bool{}, w.landing[:0]
	// A DOT adds what the slot above it has computed, before that slot's modifiers.
	for slot := isa.SlotT; slot >= 0; slot-- {
		if w.instrs[slot] != nil {
			w.results[w.current][slot] = poisoned
			w.compute(slot, lanes[slot])
		}
	}
	for slot, in := range w.instrs {
		if in != nil {
			w.write(in, &w.results[w.current][slot], lanes[slot])
			w.filled[w.current][slot] = !in.Op.Has(isa.Reduces) || slot == 0
		}
	}
	for slot, in := range w.instrs {
		if in != nil {
			w.sideEffects(slot, lanes[slot], index)
		}
	}
}

func (w *wave) lanesOf(in *isa.ALU) mask {
	switch {
	case in.Predicate == isa.Always:
		return w.active
	case w.active&^(w.set|w.clear) != 0:
		w.fail("%s is predicated, but this clause has not set the predicate", in.Op)
	case in.Predicate == isa.IfSet:
		return w.active & w.set
	}
	return w.active & w.clear
}

// channel returns a channel of a register, or nil beyond those declared.
func (w *wave) channel(gpr isa.Sel, channel uint8) *vector {
	switch {
	case gpr >= isa.SelTemp:
		return &w.temporaries[gpr-isa.SelTemp][channel]
	case int(gpr) < len(w.registers):
		return &w.registers[gpr][channel]
	}
	return nil
}

// indexed is channel for a lane's relative operand, which never reaches a temporary.
func (w *wave) indexed(base isa.Sel, channel uint8, lane int) *vector {
	if gpr := uint32(base) + w.address[lane]; gpr < uint32(len(w.registers)) {
		return &w.registers[gpr][channel]
	}
	return nil
}

func (w *wave) read(into *vector, g *isa.Group, src isa.Source, lanes mask) {
	if src.Sel.IsGPR() {
		w.readRegister(into, src, lanes)
	} else {
		w.readOther(into, g, src)
	}
	if src.Abs || src.Neg {
		keep, flip := ^(arith.SignBit & arith.Mask(src.Abs)), arith.SignBit&arith.Mask(src.Neg)
		for lane := range into {
			into[lane] = into[lane]&keep ^ flip
		}
	}
}

func (w *wave) readRegister(into *vector, src isa.Source, lanes mask) {
	from := w.channel(src.Sel, src.Chan)
	if from != nil && !src.Rel && len(w.landing) == 0 {
		*into = *from
		return
	}
	*into = poisoned
	for lane := range lanes.lanes() {
		if src.Rel {
			from = w.indexed(src.Sel, src.Chan, lane)
		}
		if from == nil {
			continue
		}
		into[lane] = from[lane]
		for _, write := range w.landing {
			if write.lanes>>lane&1 != 0 && from == w.indexed(isa.Sel(write.base), write.channel, lane) {
				w.fail("a register is read in the group after a relative write to it (rule 43)")
			}
		}
	}
}

func (w *wave) readOther(into *vector, g *isa.Group, src isa.Source) {
	inline, isInline := src.Sel.Inline()
	set, k, cached := src.Sel.Cache()
	switch {
	case src.Rel:
		w.fail("relative constants are not simulated")
	case isInline:
		into.fill(inline)
	case cached:
		into.fill(w.constant(w.cache[set], k, src.Chan))
	case src.Sel == isa.SelLiteral:
		into.fill(g.Literals[src.Chan])
	case src.Sel == isa.SelPV && w.filled[w.current][src.Chan]:
		*into = w.results[w.current][src.Chan]
	case src.Sel == isa.SelPS && w.filled[w.current][isa.SlotT]:
		*into = w.results[w.current][isa.SlotT]
	case src.Sel == isa.SelWaveID:
		into.fill(uint32(w.id))
	case src.Sel == isa.SelSIMDID, src.Sel == isa.SelEngineID:
		into.fill(0)
	case src.Sel == isa.SelQueue && len(w.queue) > 0:
		*into = w.queue[0]
	case src.Sel == isa.SelQueuePop && len(w.queue) > 0:
		*into, w.queue = w.queue[0], w.queue[1:]
	default:
		*into = poisoned
	}
}

func (w *wave) compute(slot int, lanes mask) {
	in, result := w.instrs[slot], &w.results[w.current][slot]
	a, b, c := &w.operands[slot][0], &w.operands[slot][1], &w.operands[slot][2]
	if operation := w.operations[in.Op]; operation != nil {
		for lane := range lanes.lanes() {
			result[lane] = operation(a[lane], b[lane], c[lane])
		}
		return
	}
	for lane := range lanes.lanes() {
		result[lane] = w.acrossSlots(slot, lane)
	}
}

// acrossSlots computes an operation that needs more than its own operands.
func (w *wave) acrossSlots(slot, lane int) uint32 {
	in := w.instrs[slot]
	operand := func(slot, s int) uint32 {
		if other := w.instrs[slot]; other == nil || other.Op != in.Op {
			return Poison
		}
		return w.operands[slot][s][lane]
	}
	multiply := floats.Mul
	if in.Op == isa.OpDot4 || in.Op == isa.OpDot {
		multiply = floats.MulZeroWins
	}
	product := func(slot int) uint32 { return multiply(operand(slot, 0), operand(slot, 1)) }
	above := Poison
	if slot < 3 && w.instrs[slot+1] != nil {
		above = w.results[w.current][slot+1][lane]
	}
	// An interpolation takes j from an even slot, and i from the odd one after it.
	interpolate := func(pair int) uint32 {
		return w.interpolate(in.Src[1].Sel, slot, lane, operand(pair+1, 0), operand(pair, 0))
	}
	switch op := in.Op; {
	case op == isa.OpDot4, op == isa.OpDot4IEEE:
		return floats.Add(floats.Add(floats.Add(product(0), product(1)), product(2)), product(3))
	case op == isa.OpDot, op == isa.OpDotIEEE:
		return floats.Add(product(slot), above)
	case op == isa.OpMax4:
		return floats.Max(floats.Max(operand(0, 0), operand(1, 0)), floats.Max(operand(2, 0), operand(3, 0)))
	case op == isa.OpCube:
		x, y, z := operand(2, 0), operand(3, 0), operand(0, 0)
		if operand(1, 0) == z && operand(0, 1) == y && operand(1, 1) == x && operand(2, 1) == z && operand(3, 1) == z {
			return cube(x, y, z)[slot]
		}
	case op == isa.OpInterpXY && slot < 2, op == isa.OpInterpZW && slot >= 2:
		return interpolate(slot % 2 * 2)
	case op == isa.OpInterpX && slot == 0, op == isa.OpInterpZ && slot == 2:
		return interpolate(slot)
	case op == isa.OpInterpLoadP0:
		return w.interpolate(in.Src[0].Sel, int(in.Src[0].Chan), lane, 0, 0)
	case op == isa.OpCountBelowHigh:
		return uint32(bits.OnesCount64(uint64(operand(slot, 0)) << 32 & (1<<lane - 1)))
	case op == isa.OpCountBelowLow:
		return uint32(bits.OnesCount64(uint64(operand(slot, 0))&(1<<lane-1))) + above
	}
	return Poison
}

func (w *wave) write(in *isa.ALU, result *vector, lanes mask) {
	if in.Scale != isa.ScaleNone {
		for lane := range lanes.lanes() {
			result[lane] = floats.Mul(result[lane], scales[in.Scale])
		}
	}
	if in.Clamp {
		for lane := range lanes.lanes() {
			result[lane] = floats.Sat(result[lane])
		}
	}
	if !in.Writes() || in.Op == isa.OpMovaInt && w.program.Chip == isa.Cayman {
		return
	}
	if in.DstRel && w.program.Chip == isa.R700 {
		w.landing = append(w.landing, relativeWrite{in.Dst, in.Chan, lanes})
	}
	to := w.channel(isa.Sel(in.Dst), in.Chan)
	for lane := range lanes.lanes() {
		if in.DstRel {
			to = w.indexed(isa.Sel(in.Dst), in.Chan, lane)
		}
		if to != nil {
			to[lane] = result[lane]
		}
	}
}

func (w *wave) sideEffects(slot int, lanes mask, index *[4]uint32) {
	in, a := w.instrs[slot], &w.operands[slot][0]
	switch loads := in.LoadsIndex(w.program.Chip); {
	case in.Op.Has(isa.SetsPredicate | isa.Kills):
		w.test(slot, lanes)
	case in.Op.Has(isa.LDS):
		w.accessShared(slot, lanes)
	case in.LoadsAR(w.program.Chip):
		for lane := range lanes.lanes() {
			w.address[lane] = a[lane]
		}
	case loads != isa.IndexNone && lanes != 0:
		// A wave has one index, which GLSL requires its lanes to agree on.
		if in.Op != isa.OpMovaInt {
			a = &w.address
		}
		index[loads] = a[lanes.first()]
	case in.Op == isa.OpGroupBarrier && w.wait != nil && !w.wait():
		w.fail("another wave failed")
	}
}

func (w *wave) test(slot int, lanes mask) {
	in, holds := w.instrs[slot], comparison(w.instrs[slot].Op)
	var passed mask
	for lane := range lanes.lanes() {
		if holds(w.operands[slot][0][lane], w.operands[slot][1][lane]) {
			passed |= 1 << lane
		}
	}
	if in.UpdateExec {
		w.failed |= lanes &^ passed
	}
	if in.UpdatePred {
		w.set, w.clear = w.set&^lanes|passed, (w.clear|lanes)&^passed
	}
	if !in.Op.Has(isa.Kills) {
		return
	}
	if w.header.Stage != ir.Fragment || !w.header.Kills {
		w.fail("%s runs, but the launch header does not enable kills", in.Op)
		return
	}
	// Killed lanes run on, for the sake of their neighbours' derivatives.
	w.valid &^= passed
	for lane := range passed.lanes() {
		w.pixel(lane).Discarded = true
	}
}
