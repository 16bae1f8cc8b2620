package v3d

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// On 4.2 an instruction reads at most two entries of the register file, but any
// accumulators. A value moves to one when a reader needs that, or at the end
// if one is still free for its whole life.
type registers struct {
	values []value // by virtual register
	// open has a bit for each accumulator whose value has readers still to place.
	open uint8
}

// The bits of bundle.held. A varying's steps use r0 and r1, so those hold no open value.
const (
	accumulators     = 1<<5 - 1
	openAccumulators = accumulators &^ 3
	loadHeld         = 1 << 5
	allHeld          = accumulators | loadHeld
)

// accumulatorLife is the most instructions from a write to the moment it is given an accumulator.
const accumulatorLife = 24

type value struct {
	writer *machine.Instr
	block  int32
	// local values live within one block. fileOnly ones cannot be in an accumulator.
	local, fileOnly bool
	// unread says that its last reference is a write.
	unread bool
	// accumulator is its bit, or 0.
	accumulator uint8
	isOpen      bool
	// references counts its operands, and left those not yet placed; lastNode has the last.
	references, left, lastNode int32
	// written and read are the cycles of its first write and its latest reference.
	written, read int32
}

func (s *scheduler) surveyValues() {
	s.values = reuse.Zeroed(s.values, len(s.f.Regs))
	for b := range s.f.Blocks {
		for n, in := range s.f.Blocks[b].Instrs {
			note := func(o machine.Operand, starts bool) *value {
				v := &s.values[o.Index]
				if v.references == 0 {
					v.block, v.local, v.written = int32(b), starts, -1
				}
				v.local = v.local && v.block == int32(b)
				v.references, v.left, v.lastNode = v.references+1, v.left+1, int32(n)
				return v
			}
			for _, src := range in.Srcs {
				if src.Kind == machine.Virtual {
					v := note(src, false)
					v.unread, v.fileOnly = false, v.fileOnly || in.Op == opVary
				}
			}
			for _, dst := range in.Dsts {
				if dst.Kind == machine.Virtual {
					v := note(dst, !dst.Partial())
					v.unread = true
					v.fileOnly = v.fileOnly || in.Op == machine.OpEntry || in.Op == machine.OpUndef || isaOp(in).Is(isa.SFU|isa.ReadsVPM)
				}
			}
		}
	}
}

// touch records that an instruction has been placed.
func (s *scheduler) touch(in *machine.Instr, cycle int32) {
	for _, src := range in.Srcs {
		if src.Kind != machine.Virtual {
			continue
		}
		v := &s.values[src.Index]
		v.left, v.read = max(v.left-1, 0), cycle
		if v.left == 0 && v.isOpen {
			s.hold(v.accumulator, v.written, cycle)
			s.open, v.isOpen = s.open&^v.accumulator, false
		}
	}
	for _, dst := range in.Dsts {
		s.define(dst, in, cycle)
	}
}

func (s *scheduler) define(dst machine.Operand, writer *machine.Instr, cycle int32) {
	if dst.Kind == machine.Virtual {
		v := &s.values[dst.Index]
		if v.left--; v.written < 0 {
			v.written, v.writer = cycle, writer
		}
	}
}

// heldIn returns what carries a value out of any of the bundles from..to-1.
func heldIn(bundles []bundle, from, to int32) (held uint8) {
	for k := from; k < to; k++ {
		held |= bundles[k].held
	}
	return held
}

func (s *scheduler) hold(bit uint8, from, to int32) {
	for k := from; k < to; k++ {
		s.bundles[k].held |= bit
	}
}

// promotion is a value's move to an accumulator.
type promotion struct {
	reg  int32
	bit  uint8
	open bool
}

// portPlan is how a bundle would get by with two read ports.
type portPlan struct {
	promotions [2]promotion
	count      int
	taken      uint8
}

// planPorts finds accumulators for enough operands of a bundle and a new
// operation. Its constant needs so many ports, and perhaps the accumulators in taken.
func (s *scheduler) planPorts(b *bundle, in *machine.Instr, constant machine.Operand, ports int, taken uint8) (plan portPlan, ok bool) {
	if s.version != isa.V42 {
		return plan, true
	}
	var buffer [4]machine.Operand
	readers := buffer[:0]
	for _, unit := range [...]*machine.Instr{b.units[0], b.units[1], in} {
		if unit == nil {
			continue
		}
		for _, src := range operands(unit) {
			if unit == in && isConstant(src) {
				src = constant
			}
			if src = src.Bare(); s.needsPort(src) && !slices.Contains(readers, src) {
				readers = append(readers, src)
			}
		}
	}
	plan.taken = taken
	excess := ports + len(readers) - 2
	for _, open := range [...]bool{false, true} {
		for _, src := range readers {
			if plan.count < excess && src.Kind == machine.Virtual && s.staysOpen(src, in) == open {
				s.planPromotion(&plan, src.Index, open)
			}
		}
	}
	return plan, plan.count >= excess
}

func (s *scheduler) needsPort(o machine.Operand) bool {
	switch o.Kind {
	case machine.Virtual:
		return s.values[o.Index].accumulator == 0
	case machine.Physical:
		return isa.Reg(o.Index).IsFile()
	}
	return o.Kind == machine.Immediate
}

// staysOpen reports whether a value has references to place besides those of in.
func (s *scheduler) staysOpen(o machine.Operand, in *machine.Instr) bool {
	left := s.values[o.Index].left
	for _, src := range in.Srcs {
		if src.Bare() == o {
			left--
		}
	}
	return left > 0
}

func (s *scheduler) planPromotion(plan *portPlan, reg int32, open bool) {
	v := &s.values[reg]
	if !v.local || v.fileOnly || v.unread || s.now()-v.written > accumulatorLife {
		return
	}
	free, until := accumulators&^s.open&^plan.taken, s.now()
	if open {
		if len(s.switches) > 0 && s.switches[0] < v.lastNode {
			return
		}
		free, until = free&openAccumulators, int32(len(s.bundles))
	}
	if free &^= heldIn(s.bundles, v.written, until); free != 0 {
		bit := free & -free
		plan.promotions[plan.count] = promotion{reg, bit, open}
		plan.count, plan.taken = plan.count+1, plan.taken|bit
	}
}

func (s *scheduler) promote(plan *portPlan) {
	for _, p := range plan.promotions[:plan.count] {
		v := &s.values[p.reg]
		v.accumulator, v.isOpen = p.bit, p.open
		s.hold(p.bit, v.written, s.now())
		if p.open {
			s.open |= p.bit
		}
	}
}

// useAccumulators gives out those that are still free, and writes all into the code. It starts from
// the end, as a program's last instructions cannot write the register file.
func (s *scheduler) useAccumulators() {
	if s.version != isa.V42 {
		return
	}
	for _, bundles := range s.blocks {
		s.bundles = bundles
		for k := len(bundles) - 1; k >= 0; k-- {
			b := &bundles[k]
			for _, in := range [...]*machine.Instr{b.units[0], b.units[1], b.signalled[0], b.signalled[1]} {
				if in == nil {
					continue
				}
				for o := range in.Operands {
					if o.Kind == machine.Virtual {
						s.useAccumulator(o)
					}
				}
			}
		}
	}
}

func (s *scheduler) useAccumulator(o *machine.Operand) {
	v := &s.values[o.Index]
	if v.accumulator == 0 && v.local && !v.fileOnly && !v.unread && v.read-v.written <= accumulatorLife {
		free := accumulators &^ heldIn(s.bundles, v.written, v.read)
		v.accumulator, v.local = free&-free, false
		s.hold(v.accumulator, v.written, v.read)
	}
	if v.accumulator != 0 {
		o.Rename(accumulator(v.accumulator))
	}
}

func accumulator(bit uint8) machine.Operand {
	return physical(isa.R0 + isa.Reg(bits.TrailingZeros8(bit)))
}
