package regalloc

import (
	"cmp"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// spiller lowers the pressure of each file to a goal.
//
// A spilled value is stored where it is written, and is in no register when a
// block starts. Within a block it stays in one for as long as there is room,
// and Belady's rule, weighed by loop depth, picks which value gives way. A first
// walk over the blocks, deepest loops first, only chooses the values to spill;
// a second rewrites the code.
//
//	%a = mul ..          %a1 = mul ..
//	..             =>    spill %a1  ..  %a2 = reload
//	use %a               use %a2
type spiller struct {
	f         *machine.Func
	live      *machine.Liveness
	goals     []int
	values    []spillValue
	rewriting bool
	// originals are the first computations of recomputed values, which may end up unused.
	originals []*machine.Instr

	// The state of the block being walked.
	resident  []int32
	pressure  []int
	frequency int64
	now       int32
	out       []*machine.Instr
}

type spillValue struct {
	spilled, global bool
	// recipe recomputes the value, if that is cheap.
	recipe *machine.Instr
	cost   int64
	offset int32

	// name is the register that holds it now, plus 1, or 0.
	name int32
	// nextUse is an instruction of this block, or liveOut, or dead.
	nextUse     int32
	lockedUntil int32
	// store is its latest spill, which goes if nothing turns out to need it.
	store *machine.Instr
}

const (
	dead    = 0
	liveOut = 1 << 30
)

func frequency(b *machine.Block) int64 { return 1 << (3 * min(b.LoopDepth, 6)) }

func spill(f *machine.Func, live *machine.Liveness, r *ranges, goals []int) {
	s := &spiller{f: f, live: live, goals: goals, values: make([]spillValue, len(f.Regs)), pressure: make([]int, len(goals))}
	s.weigh()
	order := make([]int, len(f.Blocks))
	for b := range order {
		order[b] = b
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(f.Blocks[b].LoopDepth, f.Blocks[a].LoopDepth) })
	for _, b := range order {
		s.walk(b)
	}
	s.layOutFrame(r)
	s.rewriting = true
	for b := range f.Blocks {
		s.walk(b)
	}
	uses := f.RegUses()
	for _, in := range s.originals {
		if uses[in.Dsts[0].Index].Uses == 0 {
			in.Op = machine.OpInvalid
		}
	}
	f.Remove(func(in *machine.Instr) bool { return in.Op == machine.OpInvalid })
}

func (s *spiller) weigh() {
	f := s.f
	for v, use := range f.RegUses() {
		if in := use.Def; in != nil && f.Desc.Is(in.Op, machine.Cheap) && len(in.Dsts) == 1 && !in.Dsts[0].Partial() &&
			!slices.ContainsFunc(in.Srcs, machine.Operand.IsReg) {
			if reads, writes := f.Desc.StreamsOf(in); reads|writes == 0 {
				s.values[v].recipe = f.Duplicate(in)
			}
		}
	}
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			for o := range in.Operands {
				if o.Kind == machine.Virtual {
					s.values[o.Index].cost += frequency(&f.Blocks[b])
				}
			}
		}
		s.eachReg(s.live.In[b], func(v int32) { s.values[v].global = true })
	}
}

func (s *spiller) eachReg(locations []int32, visit func(v int32)) {
	for _, location := range locations {
		if v := location - int32(s.f.Desc.Units); v >= 0 {
			visit(v)
		}
	}
}

// layOutFrame gives each spilled value a slot. Values whose lives do not overlap share one.
func (s *spiller) layOutFrame(r *ranges) {
	var stored []int32
	for v := range int32(len(s.values)) {
		if s.values[v].spilled && s.values[v].recipe == nil {
			stored = append(stored, v)
		}
	}
	slices.SortStableFunc(stored, func(a, b int32) int { return cmp.Compare(r.regs[a][0].from, r.regs[b][0].from) })
	ending := slices.SortedStableFunc(slices.Values(stored), func(a, b int32) int { return cmp.Compare(r.regs[a].end(), r.regs[b].end()) })
	type shape struct{ align, count int }
	shapeOf := func(v int32) shape {
		return shape{s.f.Desc.Classes[s.f.Regs[v].Class].SpillBytes, max(int(s.f.Regs[v].Len), 1)}
	}
	free := map[shape][]int32{}
	for _, v := range stored {
		for ; r.regs[ending[0]].end() <= r.regs[v][0].from; ending = ending[1:] {
			free[shapeOf(ending[0])] = append(free[shapeOf(ending[0])], s.values[ending[0]].offset)
		}
		if slot := shapeOf(v); len(free[slot]) > 0 {
			s.values[v].offset, free[slot] = free[slot][0], free[slot][1:]
		} else {
			offset := (s.f.FrameBytes + slot.align - 1) / slot.align * slot.align
			s.values[v].offset, s.f.FrameBytes = int32(offset), offset+slot.align*slot.count
		}
	}
}

// nextUses returns, for each operand in the order of Instr.Operands, when its register is next read.
func (s *spiller) nextUses(b int) []int32 {
	instrs := s.f.Blocks[b].Instrs
	count := 0
	for _, in := range instrs {
		count += len(in.Dsts) + len(in.Srcs)
	}
	next := make([]int32, count)
	s.eachReg(s.live.Out[b], func(v int32) { s.values[v].nextUse = liveOut })
	s.eachReg(s.live.Parked[b], func(v int32) { s.values[v].nextUse = liveOut })
	for i, in := range slices.Backward(instrs) {
		count -= len(in.Dsts) + len(in.Srcs)
		for k, dst := range in.Dsts {
			if dst.Kind == machine.Virtual {
				value := &s.values[dst.Index]
				if next[count+k], value.nextUse = value.nextUse, dead; !in.Kills(dst) {
					value.nextUse = int32(i + 1)
				}
			}
		}
		for k, src := range in.Srcs {
			if src.Kind == machine.Virtual {
				next[count+len(in.Dsts)+k] = s.values[src.Index].nextUse
			}
		}
		for _, src := range in.Srcs {
			if src.Kind == machine.Virtual {
				s.values[src.Index].nextUse = int32(i + 1)
			}
		}
	}
	return next
}

func (s *spiller) walk(b int) {
	block := &s.f.Blocks[b]
	instrs, next := block.Instrs, s.nextUses(b)
	s.frequency, s.now, s.out = frequency(block), 0, nil
	enter := func(v int32) {
		if value := &s.values[v]; !value.spilled && value.name == 0 && value.nextUse != dead {
			s.admit(v, v)
		}
	}
	s.eachReg(s.live.In[b], enter)
	s.eachReg(s.live.Parked[b], enter)
	s.makeRoom(nil)
	for first := 0; first < len(instrs); {
		end := first + 1
		for end < len(instrs) && instrs[end].Flags&machine.Glued != 0 {
			end++
		}
		next = s.step(instrs[first:end], int32(end), next)
		first = end
	}
	for len(s.resident) > 0 {
		s.release(s.resident[0])
	}
	forget := func(v int32) { s.values[v].nextUse, s.values[v].lockedUntil = dead, 0 }
	s.eachReg(s.live.Out[b], forget)
	s.eachReg(s.live.Parked[b], forget)
	if s.rewriting {
		block.Instrs = s.out
	}
}

// step handles instructions that spill code may not separate; end numbers the last of them.
func (s *spiller) step(run []*machine.Instr, end int32, next []int32) []int32 {
	s.now = end
	var touchedBuffer [16]int32
	touched := touchedBuffer[:0]
	for _, in := range run {
		for k, o := range slices.Concat(in.Srcs, in.Dsts) {
			if o.Kind != machine.Virtual {
				continue
			}
			isRead := k < len(in.Srcs) || !in.Kills(o)
			if value := &s.values[o.Index]; value.lockedUntil != end {
				value.lockedUntil, touched = end, append(touched, o.Index)
				if isRead && value.name == 0 {
					s.reload(o.Index, in.Line)
				}
			}
		}
	}
	s.makeRoom(nil)
	var stores []*machine.Instr
	for _, in := range run {
		stores = s.execute(in, next, stores, len(run) > 1)
		next = next[len(in.Dsts)+len(in.Srcs):]
	}
	for _, v := range touched {
		if s.values[v].lockedUntil = 0; s.values[v].nextUse == dead {
			s.release(v)
		}
	}
	if s.rewriting {
		s.out = append(s.out, run...)
		at := len(s.out)
		if run[len(run)-1].Op.IsControl() {
			at--
		}
		s.out = slices.Insert(s.out, at, stores...)
	}
	return next
}

func (s *spiller) execute(in *machine.Instr, next []int32, stores []*machine.Instr, glued bool) []*machine.Instr {
	var buffer [16]int32
	read := buffer[:0]
	for k := range in.Srcs {
		if src := &in.Srcs[k]; src.Kind == machine.Virtual {
			read = append(read, src.Index)
			s.values[src.Index].nextUse = next[len(in.Dsts)+k]
			s.rename(src)
		}
	}
	releaseDead := func() {
		for _, v := range read {
			if s.values[v].nextUse == dead {
				s.release(v)
			} else if !glued && !slices.ContainsFunc(in.Dsts, func(o machine.Operand) bool { return o.Kind == machine.Virtual && o.Index == v }) {
				s.values[v].lockedUntil = 0 // it has been read, so it may give way to a result
			}
		}
	}
	if !s.f.Desc.Is(in.Op, machine.EarlyClobber) {
		releaseDead()
	}
	if clobbers := s.f.Desc.ClobbersOf(in); len(clobbers) > 0 {
		s.makeRoom(clobbers)
	}
	for k := range in.Dsts {
		if dst := &in.Dsts[k]; dst.Kind == machine.Virtual {
			stores = s.define(in, dst, next[k], stores)
		}
	}
	s.makeRoom(nil)
	return stores
}

func (s *spiller) define(in *machine.Instr, dst *machine.Operand, nextUse int32, stores []*machine.Instr) []*machine.Instr {
	v := dst.Index
	value := &s.values[v]
	if in.Kills(*dst) {
		value.nextUse = dead
		s.release(v)
		s.admit(v, s.newName(v, in.Op == machine.OpEntry))
	}
	value.nextUse = nextUse
	s.rename(dst)
	if s.rewriting && value.spilled && value.recipe != nil {
		s.originals = append(s.originals, in)
	} else if s.rewriting && value.spilled && in.Op != machine.OpUndef {
		if value.store != nil {
			value.store.Op = machine.OpInvalid
		}
		value.store = s.f.NewInstr(machine.OpSpill, in.Line, nil, s.f.Reg(dst.Index))
		value.store.Attrs[0], value.store.Flags = value.offset, in.Flags&machine.AllLanes
		stores = append(stores, value.store)
	}
	return stores
}

func (s *spiller) rename(o *machine.Operand) {
	if s.rewriting {
		o.Index = s.values[o.Index].name - 1
	}
}

// newName gives each stay of a spilled value in a register a name of its own.
func (s *spiller) newName(v int32, keepPin bool) int32 {
	if !s.rewriting || !s.values[v].spilled {
		return v
	}
	reg := s.f.Regs[v]
	reg.Pinned = reg.Pinned && keepPin
	return s.f.AddReg(reg).Index
}

func (s *spiller) reload(v, line int32) {
	name, value := s.newName(v, false), &s.values[v]
	s.admit(v, name)
	if !s.rewriting || !value.spilled {
		return
	}
	var in *machine.Instr
	if value.recipe != nil {
		in = s.f.Duplicate(value.recipe)
		in.Dsts[0].Index, in.Flags = name, in.Flags&^machine.Glued
	} else {
		in = s.f.NewInstr(machine.OpReload, line, []machine.Operand{s.f.Reg(name)})
		in.Attrs[0] = value.offset
	}
	s.out = append(s.out, in)
}

func (s *spiller) fileOf(v int32) int { return s.f.Desc.Classes[s.f.Regs[v].Class].File }

func (s *spiller) admit(v, name int32) {
	s.values[v].name = name + 1
	s.resident = append(s.resident, v)
	s.pressure[s.fileOf(v)] += s.f.Desc.Weight(s.f.Reg(v))
}

// release takes v out of its register.
func (s *spiller) release(v int32) {
	value := &s.values[v]
	if value.name == 0 {
		return
	}
	if value.store != nil && value.nextUse == dead {
		value.store.Op = machine.OpInvalid
	}
	value.name, value.store = 0, nil
	last := len(s.resident) - 1
	i := last
	for s.resident[i] != v {
		i--
	}
	s.resident[i], s.resident = s.resident[last], s.resident[:last]
	s.pressure[s.fileOf(v)] -= s.f.Desc.Weight(s.f.Reg(v))
}

// makeRoom evicts values until each file meets its goal, less the clobbered units, or none can go.
func (s *spiller) makeRoom(clobbers []int32) {
	for file, goal := range s.goals {
		for _, unit := range clobbers {
			if in := &s.f.Desc.Files[file]; int(unit) >= in.First && int(unit) < in.First+in.Units {
				goal--
			}
		}
		for s.pressure[file] > goal {
			victim := s.victim(file)
			if victim < 0 {
				break
			}
			s.values[victim].spilled = true
			s.release(victim)
		}
	}
}

// victim returns the value that frees a register longest for the least cost, or -1.
func (s *spiller) victim(file int) int32 {
	const pastTheBlock, scale = 4096, 1 << 16
	best, bestScore := int32(-1), int64(-1)
	for _, v := range s.resident {
		value, reg := &s.values[v], &s.f.Regs[v]
		class := &s.f.Desc.Classes[reg.Class]
		storable := class.SpillBytes > 0 && (reg.Len == 0 || class.SpillArrays)
		if class.File != file || value.lockedUntil == s.now && s.now > 0 || s.rewriting && !value.spilled || !storable && value.recipe == nil {
			continue
		}
		cost := int64(8)
		switch {
		case value.recipe != nil:
			cost = 1
		case value.spilled:
			cost = 4
		case value.global:
			cost += 4 * value.cost / s.frequency
		}
		distance := min(int64(value.nextUse-s.now), pastTheBlock)
		if score := distance * scale / (cost * int64(max(reg.Len, 1))); score > bestScore {
			best, bestScore = v, score
		}
	}
	return best
}
