package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

var signalOf = [...]isa.Signals{opWrtmuc: isa.Wrtmuc, opLdtmu: isa.Ldtmu, opLdtlb: isa.Ldtlb, opLdunifa: isa.Ldunifarf}

// try puts a node in the current bundle, or says why it does not fit.
func (s *scheduler) try(n int32) schedule.Reason {
	in, b := s.list.Nodes[n].Instr, &s.bundles[s.now()]
	switch {
	case in.Op == machine.OpEntry || in.Op == machine.OpUndef:
		b.markers = append(b.markers, in)
		return schedule.Fits
	case in.Op == opThrsw:
		return s.trySwitch(n, in)
	case in.Op == opVary:
		return s.tryVary(in)
	case !isALU(in):
		return s.trySignal(n, in, signalOf[in.Op])
	case s.canRedirect(in):
		if s.redirect(n, in) {
			return schedule.Fits
		}
		if s.values[in.Srcs[0].Index].written >= s.now() {
			return notComputed
		}
	case isConstantMove(in):
		// A load signal spares a unit, but an immediate spares the stream.
		if _, small := isa.Immediate(in.Srcs[0].Bits()); small && in.Srcs[0].Kind == machine.Immediate && s.tryOperation(n, in) == schedule.Fits {
			return schedule.Fits
		}
		if s.admitsDest(b, isa.Mov, magicDest(in)) == schedule.Fits && s.trySignal(n, in, isa.Ldunifrf) == schedule.Fits {
			in.Op = opLdunif
			return schedule.Fits
		}
	}
	return s.tryOperation(n, in)
}

// isConstantMove reports whether ldunifrf can stand for an instruction.
func isConstantMove(in *machine.Instr) bool {
	return isaOp(in) == isa.Mov && isConstant(in.Srcs[0]) && !usesCondField(in) && (magicDest(in) == isa.Null || magicDest(in) == isa.Unifa)
}

func (s *scheduler) trySignal(n int32, in *machine.Instr, signal isa.Signals) schedule.Reason {
	b := &s.bundles[s.now()]
	reason := s.admitsSignal(b, signal)
	if reason == schedule.Fits && signal&takesWord != 0 && s.isSignalWanted(n) {
		return signalWanted
	}
	if reason == schedule.Fits {
		b.addSignal(signal, in)
		s.touch(in, s.now())
	}
	return reason
}

func (s *scheduler) tryOperation(n int32, in *machine.Instr) schedule.Reason {
	b, op, dest := &s.bundles[s.now()], isaOp(in), magicDest(in)
	units, reason := s.seat(b.units, in)
	switch {
	case reason != schedule.Fits:
		return reason
	case !s.pairs && b.units != [2]*machine.Instr{}:
		return pairingOff
	case usesCondField(in) && b.signals&isa.WithDest != 0:
		return condTaken
	case s.list.Stall(n) > 0 && !s.allowStalls:
		s.sawStall = true
		return wouldStall
	}
	if reason = s.admitsDest(b, op, dest); reason != schedule.Fits {
		return reason
	}
	if reason = s.feed(n, b, in); reason != schedule.Fits {
		return reason
	}
	b.units = units
	b.addDest(op, dest)
	s.touch(in, s.now())
	return schedule.Fits
}

// canRedirect reports whether an instruction only passes a result on to a magic
// address, so that the operation behind it could write there itself.
func (s *scheduler) canRedirect(in *machine.Instr) bool {
	if s.room == 0 || isaOp(in) != isa.Mov || in.Srcs[0].Kind != machine.Virtual || usesCondField(in) || magicDest(in) == isa.Null {
		return false
	}
	v := &s.values[in.Srcs[0].Index]
	return v.local && v.references == 2 && !v.fileOnly
}

func (s *scheduler) redirect(n int32, move *machine.Instr) bool {
	v, dest := &s.values[move.Srcs[0].Index], magicDest(move)
	b := &s.bundles[v.written]
	if v.writer != b.units[0] && v.writer != b.units[1] || s.admitsDest(b, isaOp(v.writer), dest) != schedule.Fits {
		return false
	}
	for _, e := range s.list.Nodes[n].Preds {
		if e.Kind != schedule.ReadAfterWrite && s.list.CycleOf(e.Node)+int32(e.Latency) > v.written {
			return false
		}
	}
	v.writer.Dsts[0], v.writer.Attrs[attrConfig] = move.Dsts[0], move.Attrs[attrConfig]
	b.addDest(isa.Mov, dest)
	v.local = false
	s.placeAt(n, v.written)
	return true
}

// placeAt places a node in a cycle that has passed.
func (s *scheduler) placeAt(n, cycle int32) {
	now := s.list.Cycle
	s.list.Cycle = cycle
	s.list.Place(n)
	s.list.Cycle = now
}

// lockLead is how far, in operations, a switch that only takes the tile lock may move up.
const lockLead = 16

// trySwitch puts thrsw as far back as its delay slots allow.
func (s *scheduler) trySwitch(n int32, in *machine.Instr) schedule.Reason {
	last := in.Attrs[attrLast] != 0
	waitsForTMU := slices.ContainsFunc(s.list.Nodes[n].Preds, func(e schedule.Edge) bool {
		return magicDest(s.list.Nodes[e.Node].Instr) != isa.Null
	})
	if !waitsForTMU && s.list.Frontier() < n && (s.list.Frontier() < n-lockLead || s.varyings > 0) {
		return tooEarly
	}
	for start := max(s.now()-isa.SwitchSlots, s.list.Earliest(n), 0); start <= s.now() && s.open == 0; start++ {
		slots := s.bundles[start : start+1+isa.SwitchSlots]
		if !s.admitsSwitch(slots, last) {
			continue
		}
		for k := range slots {
			if slots[k].switchSlot, slots[k].switchLine = uint8(k+1), in.Line; k == 0 || k == 1 && last {
				slots[k].signals |= isa.Thrsw
			}
		}
		if after := &slots[isa.SwitchSlots]; s.version == isa.V42 || after.signals&isa.WithDest != 0 {
			after.held = allHeld
		}
		s.switches = s.switches[1:]
		s.placeAt(n, start)
		return schedule.Fits
	}
	return signalTaken
}

func (s *scheduler) admitsSwitch(slots []bundle, last bool) bool {
	for k := range slots {
		b := &slots[k]
		if (k == 0 || k == 1 && last) && s.admitsSignal(b, isa.Thrsw) != schedule.Fits || b.writes(isa.Unifa) ||
			k > 0 && s.version == isa.V71 && b.uses&sfuAccess != 0 || b.signals&isa.Ldvary != 0 && !s.varyFitsSlot(uint8(k+1)) {
			return false
		}
	}
	after := &slots[isa.SwitchSlots]
	return slots[0].switchSlot == 0 && (after.held == 0 || s.version == isa.V71 && after.signals&isa.WithDest == 0)
}

// varyFitsSlot reports whether an ldvary can have this bundle.switchSlot.
func (s *scheduler) varyFitsSlot(slot uint8) bool {
	return slot <= 1 || slot == 2 && s.version == isa.V71
}

// varyStep returns what the mul unit does with the result of ldvary.
func varyStep(in *machine.Instr) isa.Op {
	if len(in.Srcs) == 0 {
		return isa.Mov
	}
	return isa.FMul
}

// tryVary starts a varying, and books the mul unit of the next instruction and
// the add unit of the one after, where the constant term is in the load register.
func (s *scheduler) tryVary(in *machine.Instr) schedule.Reason {
	now := s.now()
	b := s.bundles[now : now+1+varyDelay]
	if reason := s.admitsSignal(&b[0], isa.Ldvary); reason != schedule.Fits {
		return reason
	}
	if !s.varyFitsSlot(b[0].switchSlot) {
		return inSwitchSlot
	}
	if b[1].held&loadHeld != 0 || !s.pairs && b[1].units[isa.AddUnit] != nil {
		return loadRegisterBusy
	}
	dst, constant := in.Dsts[0], physical(s.version.LoadRegister())
	partial, product := dst, dst
	step := func(op isa.Op, dst machine.Operand, srcs ...machine.Operand) *machine.Instr {
		return s.f.NewInstr(alu(op), in.Line, []machine.Operand{dst}, srcs...)
	}
	b[1].held |= loadHeld
	s.varyings--
	switch {
	case dst == none:
		b[varyDelay].units[isa.AddUnit], partial = step(isa.Mov, none, constant), none
	case in.Attrs[attrMode] == modeFlat:
		b[varyDelay].units[isa.AddUnit], partial = step(isa.Mov, dst, constant), none
	default:
		if s.version == isa.V42 {
			partial, product = physical(isa.R0), physical(isa.R1)
			b[0].held, b[1].held = b[0].held|1, b[1].held|2
		}
		b[1].units[isa.MulUnit] = step(varyStep(in), product, append([]machine.Operand{partial}, in.Srcs...)...)
		b[varyDelay].units[isa.AddUnit] = step(isa.FAdd, dst, product, constant)
	}
	s.define(dst, b[varyDelay].units[isa.AddUnit], now+varyDelay)
	in.Op, in.Dsts[0], in.Srcs = opLdvary, partial, nil
	b[0].addSignal(isa.Ldvary, in)
	return schedule.Fits
}
