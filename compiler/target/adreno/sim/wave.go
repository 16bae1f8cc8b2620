package sim

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// mask is a set of lanes.
type mask uint64

// each visits the lanes: for lane := range m.each.
func (m mask) each(yield func(int) bool) {
	for ; m != 0 && yield(bits.TrailingZeros64(uint64(m))); m &= m - 1 {
	}
}

// row is one value for each lane.
type row [lanes]uint32

// parking is lanes that wait at an address.
type parking struct {
	pc    int
	lanes mask
}

type wave struct {
	*Shader
	regs    [256]row
	private []byte

	pc int
	// active lanes are at pc, and of those the enabled ones run.
	active, predicated, helpers, killed mask
	parked                              []parking // lowest address first
	first, done                         bool
	err                                 error
}

func (w *wave) start(count int, first bool) {
	for _, rows := range [...][]row{w.regs[:4*w.header.Registers], w.regs[isa.A0:isa.NoReg]} {
		for i := range rows {
			fill(rows[i][:], garbage)
		}
	}
	fill(w.private, garbage&0xff)
	w.pc, w.active, w.predicated, w.helpers, w.killed = 0, 1<<count-1, ^mask(0), 0, 0
	w.parked, w.first, w.done, w.err = w.parked[:0], first, false, nil
}

func (w *wave) enabled() mask { return w.active & w.predicated }

func (w *wave) fail(rule int, format string, args ...any) {
	if w.err == nil {
		w.err = isa.Violation{Rule: rule, At: w.pc, Message: fmt.Sprintf(format, args...)}
	}
}

func (w *wave) unsupported(what string) {
	if w.err == nil {
		w.err = fmt.Errorf("instruction %d: the simulator has no model of %s", w.pc, what)
	}
}

// place returns the row that holds a register, and for a half how far up it lies.
func (w *wave) place(n int, half bool) (r *row, shift int) {
	switch {
	case !half || n >= isa.A0:
		return &w.regs[n&255], 0
	case n >= isa.FirstShared:
		return &w.regs[(isa.FirstShared+n)/2], 16 * (n & 1)
	}
	return &w.regs[n/2], 16 * (n & 1)
}

func (w *wave) get(n int, half bool, lane int) uint32 {
	r, shift := w.place(n, half)
	if half {
		return r[lane] >> shift & 0xffff
	}
	return r[lane]
}

func (w *wave) set(n int, half bool, lane int, value uint32) {
	r, shift := w.place(n, half)
	if half && n < isa.P0 {
		value = r[lane]&^(0xffff<<shift) | value&0xffff<<shift
	}
	r[lane] = value
	if n >= isa.FirstShared && n < isa.A0 {
		fill(r[:], value)
	}
}

// component returns register k of a vector operand, or an immediate.
func (w *wave) component(o isa.Operand, k, lane int) uint32 {
	if o.Kind == isa.Imm {
		return uint32(o.Value)
	}
	return w.get(int(o.Value)+k, o.Half, lane)
}

func (w *wave) preload(regs isa.Regs, lane int, value device.Vec) {
	for k, o := range regs.Components {
		w.set(int(o.Value), o.Half, lane, value[k])
	}
}

func (w *wave) export(lane int, outputs []device.Vec) {
	for _, port := range w.header.Outputs {
		for k, o := range port.Components {
			value := w.component(o, 0, lane)
			if o.Half {
				value = arith.FromHalf(value)
			}
			outputs[port.Slot][k] = value
		}
	}
}

func (w *wave) finish() error {
	for !w.done {
		if err := w.run(); err != nil {
			return err
		}
	}
	return nil
}

// run executes up to the end, or past a barrier.
func (w *wave) run() error {
	for !w.done {
		in := &w.code[w.pc]
		if err := w.bindings.Step(in.Slots()); err != nil {
			return err
		}
		next := w.pc + 1
		switch in.Op.Category() {
		case isa.CatFlow:
			next = w.flow(in)
		case isa.CatMove:
			w.move(in)
		case isa.CatTexture:
			w.sample(in)
		case isa.CatMemory:
			w.memory(in)
		case isa.CatBarrier:
		default:
			w.arithmetic(in)
		}
		if w.advance(next); w.err != nil || in.Op == isa.Barrier {
			return w.err
		}
	}
	return nil
}

func (w *wave) predicate(o isa.Operand) (holds mask) {
	for lane, value := range w.regs[o.Value] {
		if (value != 0) != o.Neg {
			holds |= 1 << lane
		}
	}
	return holds
}

// flow runs a category 0 instruction, and returns where the lanes that stay active go.
func (w *wave) flow(in *isa.Instr) int {
	if in.Has(isa.EndQuad) {
		w.active &^= w.helpers & w.predicated
	}
	var taken mask
	switch in.Op {
	case isa.Br:
		taken = w.predicate(in.Src[0])
	case isa.BrOr:
		taken = w.predicate(in.Src[0]) | w.predicate(in.Src[1])
	case isa.BrAnd:
		taken = w.predicate(in.Src[0]) & w.predicate(in.Src[1])
	case isa.BrAny:
		taken = -mask(arith.Bool(w.predicate(in.Src[0])&w.active != 0))
	case isa.BrAll:
		taken = -mask(arith.Bool(w.active&^w.predicate(in.Src[0]) == 0))
	case isa.Jump:
		taken = w.active
	case isa.GetOne:
		taken = w.active & (w.active - 1)
	case isa.PreambleStart:
		taken = -mask(arith.Bool(!w.first))
	case isa.Kill:
		w.killed |= w.enabled() & w.predicate(in.Src[0])
	case isa.PredTrue, isa.PredFalse:
		w.predicated = w.predicate(isa.Operand{Value: isa.P0, Neg: in.Op == isa.PredFalse})
	case isa.PredEnd:
		w.predicated = ^mask(0)
	case isa.End:
		w.done = true
	}
	target, next := w.pc+int(in.Offset), w.pc+1
	switch taken &= w.active; {
	case taken == 0:
		return next
	case taken == w.active:
		return target
	case target < next:
		w.park(next, w.active&^taken)
		return target
	}
	w.park(target, taken)
	return next
}

func (w *wave) park(pc int, lanes mask) {
	w.active &^= lanes
	if i, found := slices.BinarySearchFunc(w.parked, pc, func(p parking, pc int) int { return p.pc - pc }); found {
		w.parked[i].lanes |= lanes
	} else {
		w.parked = slices.Insert(w.parked, i, parking{pc, lanes})
	}
}

// advance moves on to the lowest address at which any lane is.
func (w *wave) advance(next int) {
	if len(w.parked) > 0 && (w.parked[0].pc <= next || w.active == 0) {
		if w.active != 0 {
			w.park(next, w.active)
		}
		next, w.active = w.parked[0].pc, w.parked[0].lanes
		w.parked = slices.Delete(w.parked, 0, 1)
		if !w.code[next].Has(isa.JoinPoint) {
			w.fail(36, "parked lanes resume at instruction %d, which has no (jp)", next)
		}
	}
	if len(w.parked) > w.header.BranchStack {
		w.fail(36, "lanes wait at %d addresses, but the branch stack holds %d", len(w.parked), w.header.BranchStack)
	}
	w.pc, w.done = next, w.done || w.active == 0
}
