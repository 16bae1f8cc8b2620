package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// The texture reads that become several instructions, because a quad shares one level of detail.

func quadInstr(lane int, kinds uint32, dst, source, own isa.Operand) isa.Instr {
	return isa.New(isa.QuadOp, isa.QuadLane.Of(uint32(lane))|isa.QuadOps.Of(kinds), dst, source, isa.Operand{}, own)
}

// sampleByLevels sends ahead the lanes whose level equals lane 0's, then lane 1's, and so on.
// Only infinities and NaN equal nothing, and go last.
func (l *layout) sampleByLevels(in *machine.Instr, read isa.Instr) {
	const sub = isa.QuadSub
	values, flags := valuesOf(in), flagsResult(in)
	level := l.operand(values[len(values)-1])
	sample, after := l.newLabel(), l.newLabel()
	l.control(isa.JoinAt, always, after)
	for lane := range 4 {
		compare := quadInstr(lane, quadKinds(sub, sub, sub, sub), isa.Operand{}, level, level)
		compare.SetsFlags, compare.FlagReg = true, flagRegister(flags)
		l.plain(compare)
		l.control(isa.Branch, condition{flags, isa.Equal}, sample)
	}
	l.here = append(l.here, sample) // the last branch must stay: it parts the lanes
	l.plain(read)
	l.join(after)
}

// sampleByGradients spreads one lane's coordinates and gradients over the whole quad, for each lane in turn.
func (l *layout) sampleByGradients(in *machine.Instr, read isa.Instr) {
	var none isa.Operand
	values := valuesOf(in)
	args := read.TextureArgs()
	axes := (len(values) - args) / 2
	scratch := func(k int) isa.Operand { return l.operand(in.Dsts[k]) }
	l.control(isa.QuadOn, always, 0)
	for lane := range 4 {
		for k := range args {
			l.plain(l.spread(lane, k < axes, scratch(k), l.operand(values[k])))
		}
		for k, gradient := range values[args:] {
			l.plain(quadInstr(lane, stepKinds(lane, 1<<(k/axes)), scratch(k%axes), l.operand(gradient), scratch(k%axes)))
		}
		if scale := scratch(scratchScale); read.Options.Has(isa.Cube) {
			l.plain(isa.New(isa.FMax, isa.AbsA|isa.AbsB, scale, scratch(0), scratch(1), none))
			l.plain(isa.New(isa.FMax, isa.AbsB, scale, scale, scratch(2), none))
			l.plain(isa.New(isa.Rcp, 0, scale, scale, none, none))
			for axis := range axes {
				l.plain(isa.New(isa.FMul, 0, scratch(axis), scratch(axis), scale, none))
			}
		}
		l.plain(read)
		for k := range read.TextureResults() {
			l.plain(isa.New(isa.Mov, isa.SkipLanes.Of(15&^(1<<lane)), scratch(scratchResults+k), scratch(k), none, none))
		}
	}
	l.control(isa.QuadPop, always, 0)
}

// spread gives every lane one lane's coordinate. Any other argument matters only in that lane.
func (l *layout) spread(lane int, isCoordinate bool, dst, source isa.Operand) isa.Instr {
	if isCoordinate {
		return quadInstr(lane, isa.QuadAdd, dst, source, l.zero)
	}
	return isa.New(isa.Mov, 0, dst, source, isa.Operand{}, isa.Operand{})
}

// stepKinds adds a gradient in the lanes that lie one step on from a lane, and
// subtracts it in those one step back. The axis is the bit in which they differ.
func stepKinds(from, axis int) (kinds uint32) {
	for lane := range 4 {
		kind := uint32(isa.QuadKeep)
		switch {
		case lane&axis > from&axis:
			kind = isa.QuadAdd
		case lane&axis < from&axis:
			kind = isa.QuadSubReverse
		}
		kinds |= kind << (2 * lane)
	}
	return kinds
}
