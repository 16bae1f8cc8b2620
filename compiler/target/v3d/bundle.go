package v3d

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// bundle is one instruction in the making.
type bundle struct {
	units [2]*machine.Instr
	// signalled holds the instructions behind the signals, thrsw apart.
	signalled [2]*machine.Instr
	// markers are the entry and undef instructions that stand before it, and take no slot.
	markers   []*machine.Instr
	why       *[2][]string
	signals   isa.Signals
	immediate isa.Reg // 0 if none
	takesWord bool
	uses      peripherals
	// held has a bit for each accumulator, and the load register, that carries a value into the next bundle.
	held uint8
	// switchSlot is 1 beside a thrsw, and 2 and 3 in its delay slots.
	switchSlot uint8
	switchLine int32
	// pressure counts the register-file entries that are live after it.
	pressure int32
}

// Why an operation does not fit.
const (
	unitTaken        schedule.Reason = "needs a unit that is taken"
	signalTaken      schedule.Reason = "needs a signal that does not combine with the others"
	signalWanted     schedule.Reason = "would take the signal that a more urgent operation needs for its constant"
	wordTaken        schedule.Reason = "would take a second word from the uniform streams"
	condTaken        schedule.Reason = "needs the condition field, which is taken"
	peripheralTaken  schedule.Reason = "would be a second access to the TMU, SFU, VPM or tile buffer"
	portsTaken       schedule.Reason = "would need a third read port"
	noConstant       schedule.Reason = "needs a constant that no earlier instruction has room to load"
	inSwitchSlot     schedule.Reason = "is not allowed in the delay slots of thrsw"
	wouldStall       schedule.Reason = "would stall for the special function unit"
	notComputed      schedule.Reason = "needs a result that is not ready"
	loadRegisterBusy schedule.Reason = "needs the load register, which is in use"
	tooEarly         schedule.Reason = "would hold the tile lock for too long"
	pairingOff       schedule.Reason = "stays alone, as pairing is off"
)

// peripherals is a set of the units outside the QPU.
type peripherals uint16

const (
	tmuWrite peripherals = 1 << iota
	tmuConfig
	tmuRead
	sfuAccess
	vpmAccess
	tileWriting
	tileReading
	syncWrite
	waiting
)

// rivals returns what cannot share an instruction with an access.
func (c *chip) rivals(p peripherals) peripherals {
	const exclusive71 = tmuWrite | tmuConfig | sfuAccess | vpmAccess | tileReading | syncWrite
	var all peripherals
	switch {
	case p == 0:
	case c.version == isa.V42:
		all = ^all
	case p == tileWriting:
		all = tileWriting | tileReading | tmuWrite | syncWrite
	case p&(tmuWrite|syncWrite|tileReading) != 0:
		all = exclusive71 | tileWriting
	case p&exclusive71 != 0:
		all = exclusive71
	}
	switch p {
	case tmuWrite:
		all &^= tmuConfig
	case tmuConfig:
		all &^= tmuWrite
	case tmuRead:
		all &^= vpmAccess
	case vpmAccess:
		all &^= tmuRead
	}
	return all
}

func peripheralOf(op isa.Op, dest isa.Reg) peripherals {
	switch {
	case dest.IsTMU():
		return tmuWrite
	case dest.IsTLB():
		return tileWriting
	case dest.IsSync():
		return syncWrite
	case op.Is(isa.SFU):
		return sfuAccess
	case op.Is(isa.ReadsVPM | isa.WritesVPM):
		return vpmAccess
	case op == isa.TMUWait || op == isa.VPMWait:
		return waiting
	}
	return 0
}

// unitsFor returns a bit for each unit that can run an operation. On 4.2 the add unit moves with "or".
func (c *chip) unitsFor(op isa.Op) (units uint8) {
	for u := range isa.Unit(2) {
		if c.version.Runs(u, op) || op == isa.Mov {
			units |= 1 << u
		}
	}
	return units
}

const bothUnits = 3

// seat returns the units with an operation added, moving the one already there if that helps.
func (c *chip) seat(units [2]*machine.Instr, in *machine.Instr) ([2]*machine.Instr, schedule.Reason) {
	other := units[isa.AddUnit]
	if other == nil {
		other = units[isa.MulUnit]
	} else if units[isa.MulUnit] != nil {
		return units, unitTaken
	}
	reason := unitTaken
	for _, u := range [...]isa.Unit{isa.MulUnit, isa.AddUnit} {
		if c.units[isaOp(in)]>>u&1 == 0 || other != nil && c.units[isaOp(other)]>>(1-u)&1 == 0 {
			continue
		}
		units[u], units[1-u], reason = in, other, condTaken
		if other == nil || !usesCondField(in) || !usesCondField(other) ||
			isa.CondsCombine([2]isa.Cond{condOf(units[0]), condOf(units[1])}, [2]isa.FlagWrite{flagsOf(units[0]), flagsOf(units[1])}) &&
				flagsOf(units[0])*flagsOf(units[1]) == 0 {
			return units, schedule.Fits
		}
	}
	return units, reason
}

func usesCondField(in *machine.Instr) bool {
	return in != nil && in.Attrs[attrCond]|in.Attrs[attrFlags] != 0
}

// admitsDest says whether an operation of the bundle can write a destination.
func (c *chip) admitsDest(b *bundle, op isa.Op, dest isa.Reg) schedule.Reason {
	switch {
	case b.uses&c.rivals(peripheralOf(op, dest)) != 0:
		return peripheralTaken
	case b.takesWord && dest.TakesUniform():
		return wordTaken
	case b.switchSlot > 0 && dest == isa.Unifa, b.switchSlot > 1 && op.Is(isa.SFU) && c.version == isa.V71:
		return inSwitchSlot
	}
	return schedule.Fits
}

func (b *bundle) addDest(op isa.Op, dest isa.Reg) {
	b.uses |= peripheralOf(op, dest)
	b.takesWord = b.takesWord || dest.TakesUniform()
}

const takesWord = isa.Ldunif | isa.Ldunifrf | isa.Ldunifa | isa.Ldunifarf | isa.Wrtmuc

func signalPeripheral(signal isa.Signals) peripherals {
	switch signal {
	case isa.Wrtmuc:
		return tmuConfig
	case isa.Ldtmu:
		return tmuRead
	case isa.Ldtlb:
		return tileReading
	}
	return 0
}

func (c *chip) admitsSignal(b *bundle, signal isa.Signals) schedule.Reason {
	switch {
	case b.takesWord && signal&takesWord != 0:
		return wordTaken
	case b.signals&signal != 0 || (b.signals != 0 || b.immediate != 0) && !c.version.Combines(b.signals|signal, b.immediate != 0):
		return signalTaken
	case signal&isa.WithDest != 0 && (usesCondField(b.units[0]) || usesCondField(b.units[1])):
		return condTaken
	case signal&isa.WithDest != 0 && c.version == isa.V71 && b.switchSlot > isa.SwitchSlots && b.held != 0:
		return inSwitchSlot // its write could destroy rf0
	case b.uses&c.rivals(signalPeripheral(signal)) != 0:
		return peripheralTaken
	}
	return schedule.Fits
}

func (b *bundle) addSignal(signal isa.Signals, in *machine.Instr) {
	if b.signals |= signal; signal&isa.WithDest != 0 && b.switchSlot > isa.SwitchSlots {
		b.held = allHeld
	}
	b.uses |= signalPeripheral(signal)
	b.takesWord = b.takesWord || signal&takesWord != 0
	b.signalled[1], b.signalled[0] = b.signalled[0], in
}

func (b *bundle) writes(dest isa.Reg) bool {
	for _, in := range [...]*machine.Instr{b.units[0], b.units[1], b.signalled[0], b.signalled[1]} {
		if in != nil && magicDest(in) == dest {
			return true
		}
	}
	return false
}

func (b *bundle) isEmpty() bool {
	return b.units == [2]*machine.Instr{} && b.signals == 0 && b.switchSlot == 0
}
