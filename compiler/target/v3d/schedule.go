package v3d

import (
	"errors"
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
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
	for in := range f.All {
		switch in.Op {
		case opLookup, opLoad, opStore, opAtomic, opBarrier, opFence:
			return diag.Errorf(int(in.Line), 0, "%s has no place at this stage: use the TMU's registers, or the stage allocated", f.Desc.Info(in.Op).Name)
		}
	}
	_, registers, err := budget(f)
	if err != nil {
		return err
	}
	// Values that cross blocks may not pack as tightly the second time, so later tries leave room.
	s := schedulers.Get().(*scheduler)
	defer schedulers.Put(s)
	for _, spare := range [...]int{0, 4, registers} {
		if !context.Enabled(passRename) {
			break
		}
		renamed := f.Clone()
		if !regalloc.Unassign(renamed, 0, classFile) {
			break
		}
		s.run(c, renamed, context, max(c.usable(registers)-spare, 1))
		switch err := s.reallocate(registers); {
		case err == nil:
			*f = *renamed
			s.finish()
			return nil
		case !errors.Is(err, regalloc.ErrTooFewRegisters):
			return err
		}
	}
	s.run(c, f, context, 0)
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
	pool   []bundle
	bound  int

	// The block being scheduled. bundles reaches two past the current cycle.
	bundles               []bundle
	switches              []int32 // the thrsw nodes still to place
	varyings              int     // likewise, their number
	allowStalls, sawStall bool
	registers
	constants
}

var schedulers = sync.Pool{New: func() any { return new(scheduler) }}

// maxIdle is more empty instructions in a row than any operation can need.
const maxIdle = 16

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

func (s *scheduler) run(c *chip, f *machine.Func, context *target.Context, room int) {
	s.chip, s.f, s.context, s.room, s.pairs = c, f, context, int32(room), context.Enabled(passPair)
	s.bound, s.varyings, s.open = 0, 0, 0
	s.constants = constants{hashes: s.hashes[:0]}
	s.list.Explain, s.list.Window, s.list.Reach, s.list.Limit = context.Explain, 24, 128, 0
	var live *machine.Liveness
	if room > 0 {
		live, s.list.Limit = f.Liveness(), int32(max(room-2, 1)) // the rest is for constants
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
	s.pool = slices.Grow(s.pool[:0], f.MaxID()+8)
	pool := s.pool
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
	for idle := 0; !list.Done(); idle++ {
		s.bundles = append(s.bundles, bundle{})
		b := &s.bundles[s.now()]
		s.allowStalls, s.sawStall, s.starved = false, false, false
		if list.Fill(try); s.sawStall && b.units == [2]*machine.Instr{} {
			s.allowStalls = true
			list.Fill(try)
		}
		if !b.isEmpty() || b.markers != nil {
			idle = 0
		} else if idle > maxIdle {
			panic("v3d: no instruction can hold " + s.f.Text(g.Nodes[list.Frontier()].Instr))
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
	for at := max(len(s.bundles)-1-isa.SwitchSlots, 0); at < len(s.bundles); at++ {
		b := &s.bundles[at]
		if s.list.Cycle = int32(at); b.switchSlot == 0 && (b.immediate == 0 || s.loadImmediate(b)) {
			return
		}
	}
}

// loadImmediate replaces a bundle's immediate, if only one unit reads it. The ports are no fuller afterwards.
func (s *scheduler) loadImmediate(b *bundle) bool {
	reads := func(in *machine.Instr) bool { return in != nil && slices.ContainsFunc(operands(in), isConstant) }
	u := slices.IndexFunc(b.units[:], reads)
	if u == 0 && reads(b.units[1]) {
		return false
	}
	in, rest := b.units[u], *b
	rest.units[u] = nil
	constant, _ := constantOf(in)
	source := s.load(&rest, in, constant, false)
	if source != none {
		replaceConstant(in, source)
		b.immediate = 0
	}
	return source != none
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
