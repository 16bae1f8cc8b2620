package check

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// matchInstructions checks all that needs no symbols: each block has the same
// instructions, in a harmless order, with registers that the target allows.
func (p *prover) matchInstructions() error {
	p.original = make([]*machine.Instr, max(p.before.MaxID(), p.after.MaxID())+1)
	var arrays [][2]int32
	for in := range p.before.All {
		p.original[in.ID] = in
		if from, to, _ := frameAccess(p.before.Desc, in); from < to && !slices.Contains(arrays, [2]int32{from, to}) {
			arrays = append(arrays, [2]int32{from, to})
		}
	}
	for b := range p.before.Blocks {
		if err := p.matchBlock(b); err != nil {
			return fmt.Errorf("block %d: %w", b, err)
		}
	}
	for in := range p.after.All {
		if err := p.after.Placed(in); err != nil {
			return p.faultAt(in, "%v", err)
		}
		if in.Op != machine.OpSpill {
			continue
		}
		from, to := p.after.Desc.FrameSpan(in)
		if slices.ContainsFunc(arrays, func(a [2]int32) bool { return from < a[1] && a[0] < to }) {
			return p.faultAt(in, "it overwrites a part of the frame that other instructions use")
		}
	}
	return nil
}

func (p *prover) matchBlock(b int) error {
	old, now := p.before.history(b), p.after.history(b)
	if p.after.Blocks[b].Control().ID != p.before.Blocks[b].Control().ID {
		return fmt.Errorf("it no longer ends with `%s`", p.before.Text(p.before.Blocks[b].Control()))
	}
	for _, in := range p.after.Blocks[b].Instrs {
		if !p.after.isFixed(in) {
			continue
		}
		past, ok := old[in.ID]
		switch {
		case !ok:
			return p.faultAt(in, "the block did not have this instruction, or has it twice")
		case past != now[in.ID]:
			return p.faultAt(in, "it has changed places with an access to the same memory or queue")
		case !p.sameWork(p.original[in.ID], in):
			return p.faultAt(in, "more than its registers has changed from `%s`", p.before.Text(p.original[in.ID]))
		case !p.keepsPins(p.original[in.ID], in):
			return p.faultAt(in, "a register that was fixed in `%s` has moved", p.before.Text(p.original[in.ID]))
		}
		delete(old, in.ID)
	}
	for _, in := range p.before.Blocks[b].Instrs {
		if _, left := old[in.ID]; left {
			return fmt.Errorf("`%s` is gone", p.before.Text(in))
		}
	}
	return nil
}

func frameAccess(d *machine.Desc, in *machine.Instr) (from, to int32, writes bool) {
	if d.Frame == nil || in.Op < machine.FirstTargetOp {
		return 0, 0, false
	}
	return d.Frame(in)
}

// history gives each fixed instruction of a block a hash of the earlier writes
// to the streams and the parts of the frame that it touches.
func (s *side) history(b int) map[int32]uint64 {
	type frameWrite struct {
		from, to int32
		hash     uint64
	}
	var streams [32]uint64
	var frame []frameWrite
	history := map[int32]uint64{}
	for _, in := range s.Blocks[b].Instrs {
		if !s.isFixed(in) {
			continue
		}
		hash := uint64(in.ID) * 0x9e3779b97f4a7c15
		hash, past := hash^hash>>29, uint64(0)
		reads, writes := s.Desc.StreamsOf(in)
		for rest := uint32(reads | writes); rest != 0; rest &= rest - 1 {
			k := bits.TrailingZeros32(rest)
			if past += streams[k]; writes>>k&1 != 0 {
				streams[k] += hash
			}
		}
		if from, to, stores := frameAccess(s.Desc, in); from < to {
			for _, w := range frame {
				if from < w.to && w.from < to {
					past += w.hash
				}
			}
			if stores {
				frame = append(frame, frameWrite{from, to, hash})
			}
		}
		history[in.ID] = past
	}
	return history
}

func (p *prover) sameWork(old, now *machine.Instr) bool {
	const placement = machine.Glued | machine.Bundled
	same := func(a, b machine.Operand) bool {
		if !a.IsReg() || !b.IsReg() {
			return a == b
		}
		indexedAlike := a.Mods&machine.Indexed == 0 || a.Offset == b.Offset
		return a.Mods == b.Mods && indexedAlike && len(p.before.cellsOf(a, false)) == len(p.after.cellsOf(b, false))
	}
	sameResult := func(a, b machine.Operand) bool {
		// A result that nothing reads may be masked.
		return same(a, b) || a.Mods|b.Mods == 0 && (a.Kind == machine.None || b.Kind == machine.None)
	}
	return old.Op == now.Op && old.Attrs == now.Attrs && (old.Flags^now.Flags)&^placement == 0 &&
		slices.EqualFunc(old.Srcs, now.Srcs, same) && slices.EqualFunc(old.Dsts, now.Dsts, sameResult)
}

// place returns the unit that an operand is bound to, or -1.
func (s *side) place(o machine.Operand) int32 {
	switch {
	case o.Kind == machine.Physical:
		return o.Index
	case o.Kind == machine.Virtual && s.Regs[o.Index].Pinned:
		return s.Regs[o.Index].Unit
	}
	return -1
}

// keepsPins checks the registers that the hardware chooses: those of the entry,
// pinned ones at the end, and physical ones among virtual ones.
func (p *prover) keepsPins(old, now *machine.Instr) bool {
	moved := slices.Concat(now.Dsts, now.Srcs)
	for k, o := range slices.Concat(old.Dsts, old.Srcs) {
		fixed := old.Op == machine.OpEntry || o.Kind == machine.Virtual && old.Op == machine.OpEnd || o.Kind == machine.Physical && len(p.before.Regs) > 0
		if unit := p.before.place(o); fixed && unit >= 0 && moved[k].IsReg() && p.after.place(moved[k]) != unit {
			return false
		}
	}
	return true
}
