package sim

import (
	"fmt"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// laneSet has a bit for each thread of a warp.
type laneSet uint32

func (s laneSet) each(yield func(int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(bits.TrailingZeros32(uint32(s))) {
			return
		}
	}
}

// wholeQuads adds the other lanes of each quad that has a member.
func (s laneSet) wholeQuads() laneSet { return (s | s>>1 | s>>2 | s>>3) & 0x11111111 * 15 }

// entry is threads that wait on the stack; op is what pushed them.
type entry struct {
	op      isa.Op
	threads laneSet
	resume  int
}

// control is the program counter and the masks that say which threads follow it.
type control struct {
	pc                       int // an index into the program
	active, broken, finished laneSet
	beforeQuadOn             laneSet
	stack                    []entry
	// joined is set while the instruction with the join flag runs for the merged threads.
	joined bool
}

// pop resumes the topmost entry that has threads left.
func (c *control) pop() {
	for c.active = 0; c.active == 0 && len(c.stack) > 0; {
		top := c.stack[len(c.stack)-1]
		c.stack = c.stack[:len(c.stack)-1]
		if top.op == isa.BreakAddr {
			c.broken &^= top.threads
		}
		c.active, c.pc, c.joined = top.threads&^c.broken&^c.finished, top.resume, top.op == isa.JoinAt
	}
}

// stop takes threads out of the active set, and moves on if none are left.
func (c *control) stop(threads laneSet) {
	if c.active &^= threads; c.active == 0 {
		c.pop()
	}
}

func (w *warp) run() error {
	for w.active != 0 {
		d := &w.program[w.pc]
		if d.Join && !w.joined {
			w.pop()
			continue
		}
		if err := w.bindings.Step(1); err != nil {
			return err
		}
		w.pc, w.joined = w.pc+1, false
		enabled := w.passing(&d.Instr)
		if d.Op.Is(isa.Flow) {
			w.steer(&d.Instr, enabled)
		} else if err := w.execute(&d.Instr, enabled); err != nil {
			return fmt.Errorf("%08x: %s: %w", d.Address, d.String(), err)
		}
		if d.Exit {
			w.finished |= w.active
			w.pop()
		}
		if len(w.stack) > isa.MaxStackEntries {
			return fmt.Errorf("%08x: %s: the stack overflows", d.Address, d.String())
		}
	}
	return nil
}

// passing returns the active threads whose predicate holds.
func (w *warp) passing(in *isa.Instr) (enabled laneSet) {
	if in.Pred == isa.Always {
		return w.active
	}
	for lane := range w.active.each {
		if in.Pred.Holds(w.flags[in.PredReg][lane]) {
			enabled |= 1 << lane
		}
	}
	return enabled
}

func (w *warp) steer(in *isa.Instr, enabled laneSet) {
	target := 0
	if address, ok := in.Target(); ok {
		target, _ = isa.Find(w.program, address)
	}
	switch in.Op {
	case isa.JoinAt, isa.BreakAddr:
		w.stack = append(w.stack, entry{in.Op, w.active, target})
	case isa.Branch:
		if enabled == 0 {
			return
		}
		if enabled != w.active {
			w.stack = append(w.stack, entry{isa.Branch, w.active &^ enabled, w.pc})
		}
		w.active, w.pc = enabled, target
	case isa.Break:
		w.broken |= enabled
		w.stop(enabled)
	case isa.QuadOn:
		w.beforeQuadOn, w.active = w.active, w.active.wholeQuads()
	case isa.QuadPop:
		w.active = w.beforeQuadOn
	case isa.Discard:
		w.discard(enabled)
	}
}

// discard lets a dropped pixel run on for its neighbours' derivatives, while any of them is drawn.
func (w *warp) discard(enabled laneSet) {
	var drawn laneSet
	for lane := range 4 * len(w.quads) {
		pixel := w.pixel(lane)
		if pixel.Discarded = pixel.Discarded || enabled>>lane&1 != 0; pixel.Covered && !pixel.Discarded {
			drawn |= 1 << lane
		}
	}
	w.finished |= ^drawn.wholeQuads()
	w.stop(w.finished)
}
