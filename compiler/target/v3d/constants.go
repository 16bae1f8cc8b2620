package v3d

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// A constant or uniform reaches a unit from a register that still holds it, as a
// small immediate, or by a load signal in an earlier instruction. Until then it
// takes no register, so none is ever spilled.
type constants struct {
	// table has an entry for each hash of a constant. A collision only costs a load.
	table [256]constantLoad
	// unshared counts the constants with several readers that have not been loaded. While
	// it is above 0 immediates wait, as a run of them would leave no signal for those loads.
	unshared int
	// starved says that a better operation waits for a load in the current bundle.
	starved bool
	// hashes lists the entries to clear for the next block.
	hashes []uint8
}

type constantLoad struct {
	constant, register machine.Operand
	// read is the cycle of its latest reader.
	read int32
	// readers counts the operands still to place.
	readers int32
	// awaited marks one that unshared counts.
	awaited, inUse bool
}

// A load goes at most loadReach instructions back, and its value waits at most reuseReach for the next reader.
const (
	loadReach  = 16
	reuseReach = 96
)

func (c *constants) entry(o machine.Operand) *constantLoad {
	hash := uint8((o.Bits() ^ uint32(o.Kind)<<20 ^ uint32(o.Class)<<16 ^ uint32(o.Offset)<<24) * 0x9e3779b1 >> 24)
	l := &c.table[hash]
	if !l.inUse {
		l.inUse, c.hashes = true, append(c.hashes, hash)
	}
	return l
}

func constantOf(in *machine.Instr) (constant machine.Operand, places int) {
	for _, src := range operands(in) {
		if isConstant(src) {
			constant, places = src.Bare(), places+1
		}
	}
	return constant, places
}

// startConstants counts each constant's readers. Where signals are the block's
// scarcest resource, a small constant is loaded once rather than given each time.
func (s *scheduler) startConstants(g *schedule.Graph, work workload) {
	for _, hash := range s.hashes {
		s.table[hash] = constantLoad{}
	}
	s.hashes, s.unshared = s.hashes[:0], 0
	signals := work.signals
	for n := range g.Nodes {
		in := g.Nodes[n].Instr
		if constant, places := constantOf(in); places > 0 && !s.clears(in) {
			if signals++; isConstantMove(in) {
				continue
			}
			l := s.entry(constant)
			l.readers++
			if _, small := isa.Immediate(constant.Bits()); small && constant.Kind == machine.Immediate && l.readers > 1 && !l.awaited {
				l.awaited, s.unshared = true, s.unshared+1
			}
		}
	}
	if s.room == 0 || s.unshared < 2 || signals <= work.cycles() {
		s.unshared = 0
	}
}

// feed brings an operation's operands within reach of the current bundle.
func (s *scheduler) feed(n int32, b *bundle, in *machine.Instr) schedule.Reason {
	constant, places := constantOf(in)
	if places == 0 {
		plan, ok := s.planPorts(b, in, none, 0, 0)
		if !ok {
			return portsTaken
		}
		s.promote(&plan)
		return schedule.Fits
	}
	if s.clears(in) {
		in.Srcs[0] = none
		return schedule.Fits
	}
	l := s.entry(constant)
	source, loadsFirst := s.reuse(b, in, l, constant), l.readers > 2 || s.unshared > 0
	if source == none && loadsFirst {
		source = s.load(b, in, constant, l.readers > 1)
	}
	if source == none && s.maySpendSignal(n, b) {
		source = s.immediate(b, in, constant, places)
	}
	if source == none && !loadsFirst {
		source = s.load(b, in, constant, l.readers > 1)
	}
	if source == none {
		s.starved = true
		return noConstant
	}
	if l.readers--; l.awaited {
		l.awaited, s.unshared = false, s.unshared-1
	}
	replaceConstant(in, source)
	return schedule.Fits
}

func replaceConstant(in *machine.Instr, source machine.Operand) {
	for k, src := range operands(in) {
		if isConstant(src) {
			in.Srcs[k] = source.With(src.Mods)
		}
	}
}

// clears reports whether an operation moves 0, which 7.1 can do without a signal, as x - x.
func (c *chip) clears(in *machine.Instr) bool {
	return c.version == isa.V71 && isaOp(in) == isa.Mov && in.Srcs[0] == machine.Imm(0) && flagsOf(in) == isa.NoFlags
}

// maySpendSignal reports whether an operation may use up the current bundle's signal on an immediate.
func (s *scheduler) maySpendSignal(n int32, b *bundle) bool {
	return b.immediate != 0 || (s.unshared <= 0 || s.now() > 0 && s.bundles[s.now()-1].signals == 0) && !s.isSignalWanted(n)
}

// isSignalWanted reports whether an operation more urgent than n could run in the
// next cycle, if its constant were loaded in this one.
func (s *scheduler) isSignalWanted(n int32) bool {
	if now := s.now(); !s.starved && now > 0 && s.bundles[now-1].signals == 0 && s.bundles[now-1].immediate == 0 {
		return false
	}
	for _, other := range s.list.Ready() {
		if s.list.Priority[other] <= s.list.Priority[n] {
			break
		}
		in := s.list.Nodes[other].Instr
		if constant, places := constantOf(in); places > 0 && !isConstantMove(in) && !s.clears(in) && s.entry(constant).constant != constant &&
			s.list.Earliest(other) <= s.now()+1 && s.list.Affordable(other) {
			return true
		}
	}
	return s.starved
}

func (s *scheduler) immediate(b *bundle, in *machine.Instr, constant machine.Operand, places int) machine.Operand {
	code, small := isa.Immediate(constant.Bits())
	if !small || constant.Kind != machine.Immediate || b.signals != 0 && (s.version == isa.V71 || !s.version.Combines(b.signals, true)) {
		return none
	}
	// On 4.2 the immediate is port B, for all to read; on 7.1 it is one operand.
	if s.version == isa.V42 && b.immediate != 0 && b.immediate != code || s.version == isa.V71 && (b.immediate != 0 || places > 1) {
		return none
	}
	plan, ok := s.planPorts(b, in, constant, 0, 0)
	if !ok {
		return none
	}
	s.promote(&plan)
	b.immediate = code
	return constant
}

// heldBit returns the bit of bundle.held for a register, or 0 if it is an ordinary entry of the file.
func (s *scheduler) heldBit(register machine.Operand) uint8 {
	switch {
	case register.Kind == machine.Virtual:
		return s.values[register.Index].accumulator
	case isa.Reg(register.Index) == s.version.LoadRegister():
		return loadHeld
	}
	return 1 << (isa.Reg(register.Index) - isa.R0)
}

// reuse keeps an earlier load's register alive up to the current bundle.
func (s *scheduler) reuse(b *bundle, in *machine.Instr, l *constantLoad, constant machine.Operand) machine.Operand {
	if l.constant != constant {
		return none
	}
	bit, now := s.heldBit(l.register), s.now()
	if now-l.read > reuseReach || bit == 0 && !s.hasRoom(l.read, now) || bit != 0 && (heldIn(s.bundles, l.read, now)|s.open)&bit != 0 {
		return none
	}
	plan, ok := s.planPorts(b, in, l.register, 0, bit)
	if !ok {
		return none
	}
	s.keep(bit, l.read, now)
	s.promote(&plan)
	l.read = now
	return l.register
}

func (s *scheduler) hasRoom(from, to int32) bool {
	for k := from; k < to; k++ {
		if s.bundles[k].pressure >= s.room {
			return false
		}
	}
	return true
}

// keep books the register with this bit, or with none an entry of the file, from one cycle to another.
func (s *scheduler) keep(bit uint8, from, to int32) {
	if s.hold(bit, from, to); bit == 0 {
		for k := from; k < to; k++ {
			s.bundles[k].pressure++
		}
	}
}

// load puts a signal in the nearest bundle that can take one. The load register
// is cheapest, but a constant that is wanted again is safer in another.
func (s *scheduler) load(b *bundle, in *machine.Instr, constant machine.Operand, wantedAgain bool) machine.Operand {
	held, room := s.open, true
	for at := s.now() - 1; at >= max(s.now()-loadReach, 0); at-- {
		earlier := &s.bundles[at]
		held, room = held|earlier.held, room && earlier.pressure < s.room
		if earlier.takesWord || earlier.immediate != 0 {
			continue
		}
		var free uint8
		if s.version == isa.V42 {
			free = accumulators &^ held
		}
		toLoadRegister := held&loadHeld == 0 && s.admitsSignal(earlier, isa.Ldunif) == schedule.Fits
		toAny := (room || free != 0) && s.admitsSignal(earlier, isa.Ldunifrf) == schedule.Fits
		if toAny && room && (wantedAgain || !toLoadRegister) && s.loadInto(0, at, b, in, constant) ||
			toLoadRegister && s.loadInto(loadHeld, at, b, in, constant) ||
			toAny && free != 0 && s.loadInto(free&-free, at, b, in, constant) {
			return s.entry(constant).register
		}
	}
	return none
}

// loadInto loads a constant at a cycle into the register with this bit, if the ports of its reader allow.
func (s *scheduler) loadInto(bit uint8, at int32, b *bundle, in *machine.Instr, constant machine.Operand) bool {
	ports := 0
	if bit == 0 {
		ports = 1
	}
	plan, ok := s.planPorts(b, in, none, ports, bit)
	if !ok {
		return false
	}
	register, signal := accumulator(bit), isa.Ldunifrf
	switch bit {
	case loadHeld:
		register, signal = physical(s.version.LoadRegister()), isa.Ldunif
	case 0:
		register = s.f.NewReg(classFile)
		s.values = append(s.values, value{local: true, written: at, read: s.now()})
	}
	s.bundles[at].addSignal(signal, s.f.NewInstr(opLdunif, in.Line, []machine.Operand{register}, constant))
	s.keep(bit, at, s.now())
	s.promote(&plan)
	l := s.entry(constant)
	l.constant, l.register, l.read = constant, register, s.now()
	return true
}
