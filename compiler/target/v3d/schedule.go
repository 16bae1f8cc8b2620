package v3d

import (
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// schedule packs each block into instructions with the shared list scheduler.
//
// It first undoes allocation, so that no register orders two operations, and
// allocates again once they are packed. Much is placed in hindsight: a constant's
// load goes into an earlier instruction that has a signal to spare, thrsw goes
// two instructions back, and on 4.2 a value moves to an accumulator when its
// reader finds both ports taken.
//
//	rf4 = fmul rf5, uniform0[8]       nop               ; nop              ; ldunif
//	rf6 = fadd rf7, rf8          =>   fadd rf6, rf7, r0 ; fmul rf4, rf5, r5
func (c *chip) schedule(f *machine.Func, context *target.Context) error {
	_, registers, err := budget(f)
	if err != nil {
		return err
	}
	// Values that cross blocks may not pack as tightly the second time, so later tries leave room.
	for _, spare := range [...]int{0, 4, registers} {
		if !context.Enabled(passRename) {
			break
		}
		renamed := f.Clone()
		if !regalloc.Unassign(renamed, 0, classFile) {
			break
		}
		s := c.newScheduler(renamed, context, max(c.usable(registers)-spare, 1))
		s.run()
		switch err := s.reallocate(registers); {
		case err == nil:
			*f = *renamed
			s.finish()
			return nil
		case !errors.Is(err, regalloc.ErrTooFewRegisters):
			return err
		}
	}
	s := c.newScheduler(f, context, 0)
	s.run()
	s.finish()
	return nil
}

// usable returns how many of the first entries of the register file can hold values.
func (c *chip) usable(registers int) int {
	if c.version.LoadRegister().IsFile() {
		return registers - 1
	}
	return registers
}

type scheduler struct {
	*chip
	f       *machine.Func
	context *target.Context
	list    schedule.List
	pairs   bool
	// room is the most values that may be live, or 0 if registers stay as allocated.
	room int32

	blocks [][]bundle
	bound  int

	// The block being scheduled. bundles reaches two past the current cycle.
	bundles               []bundle
	switches              []int32 // the thrsw nodes still to place
	varyings              int     // likewise, their number
	allowStalls, sawStall bool
	registers
	constants
}

func (c *chip) newScheduler(f *machine.Func, context *target.Context, room int) *scheduler {
	s := &scheduler{chip: c, f: f, context: context, room: int32(room), pairs: context.Enabled(passPair)}
	s.list.Explain, s.list.Window, s.list.Reach = context.Explain, 24, 128
	if room > 0 {
		s.list.Limit = int32(max(room-2, 1)) // the rest is for constants
	}
	return s
}

// varyDelay is the instructions from an ldvary to the add that completes it.
const varyDelay = 2

// latency counts from the first instruction of a vary, and from the thrsw signal of a switch.
func (s *scheduler) latency(from, to *machine.Instr, e schedule.Edge) int {
	delay := 0
	if from.Op == opVary {
		delay = varyDelay
	}
	switch {
	case from.Op == opThrsw:
		return 1 + isa.SwitchSlots
	case to.Op == opThrsw:
		return -isa.SwitchSlots
	case from.Op == machine.OpEntry || from.Op == machine.OpUndef:
		return 0
	case to.Op.IsControl():
		return 1 + isa.BranchSlots // only raises the height: the sooner the flags, the more can fill the slots
	case e.Kind == schedule.WriteAfterRead && to.Op != machine.OpUndef:
		return delay / 2
	case e.Kind == schedule.ReadAfterWrite && s.canRedirect(to):
		return delay
	case from.Op == opWrtmuc && to.Op != opWrtmuc:
		return 0
	case to.Op == opLdunifa && magicDest(from) == isa.Unifa:
		return 1 + isa.UnifaDelay
	}
	return delay + 1
}

func (s *scheduler) run() {
	var live *machine.Liveness
	if s.room > 0 {
		live = s.f.Liveness()
	}
	s.surveyValues()
	graph := schedule.NewGraph(s.f, live, &schedule.Model{Latency: s.latency, Delay: func(in *machine.Instr) int {
		if isaOp(in).Is(isa.SFU) {
			return 2
		}
		return 0
	}})
	defer graph.Release()
	s.blocks = make([][]bundle, len(s.f.Blocks))
	pool := make([]bundle, 0, s.f.MaxID()*3/4+8)
	for b := range s.f.Blocks {
		if !s.f.Blocks[b].Reachable || len(s.f.Blocks[b].Instrs) == 1 {
			continue
		}
		graph.Build(b)
		work := s.measure(graph)
		s.bound += max(graph.CriticalPath(), work.cycles(), work.signals)
		s.startConstants(graph, work)
		s.bundles = pool
		s.scheduleBlock(graph)
		s.blocks[b], pool = s.bundles, s.bundles[len(s.bundles):]
	}
}

// workload counts a block's operations by the units that can run them, and the signals that it cannot do without.
type workload struct {
	byUnits [bothUnits + 1]int
	signals int
}

// cycles returns what the busier unit needs.
func (w *workload) cycles() int {
	add, mul := w.byUnits[1<<isa.AddUnit], w.byUnits[1<<isa.MulUnit]
	return max(add, mul, (add+mul+w.byUnits[bothUnits]+1)/2)
}

func (s *scheduler) measure(g *schedule.Graph) (w workload) {
	for n := range g.Nodes {
		switch in := g.Nodes[n].Instr; {
		case in.Op == opVary:
			if w.signals++; in.Attrs[attrMode] != modeFlat && in.Dsts[0] != none {
				w.byUnits[1<<isa.AddUnit]++
				w.byUnits[s.units[varyStep(in)]]++
			}
		case in.Op == opLdtmu || in.Op == opLdunifa || in.Op == opLdtlb:
			w.signals++
		case isALU(in) && !s.canRedirect(in) && !isConstantMove(in):
			w.byUnits[s.units[isaOp(in)]]++
		}
	}
	return w
}

func (s *scheduler) now() int32 { return s.list.Cycle }

func (s *scheduler) scheduleBlock(g *schedule.Graph) {
	list := &s.list
	list.Start(g)
	s.switches = s.switches[:0]
	for n := range g.Nodes {
		switch g.Nodes[n].Instr.Op {
		case opThrsw:
			s.switches = append(s.switches, int32(n))
		case opVary:
			s.varyings++
		}
	}
	try := s.try
	s.bundles = append(s.bundles, bundle{}, bundle{})
	for !list.Done() {
		s.bundles = append(s.bundles, bundle{})
		b := &s.bundles[s.now()]
		s.allowStalls, s.sawStall, s.starved = false, false, false
		if list.Fill(try); s.sawStall && b.units == [2]*machine.Instr{} {
			s.allowStalls = true
			list.Fill(try)
		}
		b.pressure += max(list.Pressure, 0)
		if list.Explain {
			s.explain(b)
		}
		list.Advance()
	}
	// Markers that follow the last instruction still need a place.
	end := len(s.bundles)
	for end > 0 && s.bundles[end-1].isEmpty() && s.bundles[end-1].markers == nil {
		end--
	}
	s.bundles = s.bundles[:end]
	if g.Nodes[len(g.Nodes)-1].Instr.Op == machine.OpEnd {
		s.makeRoomForEnd()
	}
}

// makeRoomForEnd frees a signal for the final thrsw, by loading an immediate earlier.
func (s *scheduler) makeRoomForEnd() {
	for at := max(len(s.bundles)-1-isa.SwitchSlots, 0); at < len(s.bundles) && s.version == isa.V71 && s.bundles[at].immediate != 0; at++ {
		b := &s.bundles[at]
		for _, in := range b.units {
			if in == nil {
				continue
			}
			s.list.Cycle = int32(at)
			for k, src := range operands(in) {
				if src.Kind != machine.Immediate {
					continue
				}
				if source := s.load(b, in, src.Bare(), false); source != none {
					in.Srcs[k], b.immediate = source.With(src.Mods), 0
					return
				}
			}
		}
	}
}

func (s *scheduler) explain(b *bundle) {
	b.why = new([2][]string)
	for u := range b.units {
		if b.units[u] == nil {
			b.why[u] = s.list.Why(func(n int32) bool {
				in := s.list.Nodes[n].Instr
				return in.Op == opVary || isALU(in) && s.units[isaOp(in)]>>u&1 != 0
			})
		}
	}
}

var signalOf = [...]isa.Signals{opWrtmuc - opWrtmuc: isa.Wrtmuc, opLdtmu - opWrtmuc: isa.Ldtmu, opLdtlb - opWrtmuc: isa.Ldtlb, opLdunifa - opWrtmuc: isa.Ldunifarf}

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
		return s.trySignal(n, in, signalOf[in.Op-opWrtmuc])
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
	if reason = s.feed(b, in); reason != schedule.Fits {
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
	return after.held == 0 || s.version == isa.V71 && after.signals&isa.WithDest == 0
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

// reallocate gives registers to the packed code.
func (s *scheduler) reallocate(registers int) error {
	s.useAccumulators()
	pool := make([]*machine.Instr, 0, s.f.MaxID())
	for i, bundles := range s.blocks {
		block := &s.f.Blocks[i]
		for k := range bundles {
			b := &bundles[k]
			pool = append(pool, b.markers...)
			var bundled machine.Flags
			for _, in := range [...]*machine.Instr{b.units[0], b.units[1], b.signalled[0], b.signalled[1]} {
				if in != nil {
					in.Flags, bundled, pool = bundled, machine.Bundled, append(pool, in)
				}
			}
		}
		pool = append(pool, block.Control())
		block.Instrs, pool = slices.Clip(pool), pool[len(pool):]
	}
	var before *machine.Func
	if s.context.Prove != nil {
		before = s.f.Clone()
	}
	err := regalloc.Allocate(s.f, regalloc.Options{Limits: []int{registers}, NoSpill: true, KeepCopies: true})
	if err == nil && before != nil {
		return s.context.Prove(before, s.f)
	}
	return err
}
