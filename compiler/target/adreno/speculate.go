package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// speculate moves arithmetic from the arms of a branch into the slots that it
// would spend waiting for its predicate. The next branch's comparison goes
// first, and an arm of nothing but copies goes whole, which also saves its jump.
//
//	p0.x = cmps.s %k, 0         p0.x = cmps.s %k, 0
//	if p0.x                     %r = copy %a
//	  %r = copy %a         =>   p0.y = cmps.s %k, 1
//	else                        if p0.x
//	  p0.y = cmps.s %k, 1       else
func speculate(f *machine.Func) {
	if len(f.Blocks) <= firstMainBlock(f)+1 {
		return
	}
	s := speculation{f: f, live: f.Liveness(), places: make([]speculated, f.Locations())}
	// From the last block up, so that a comparison can climb a chain of ifs.
	for b := len(f.Blocks) - 1; b >= firstMainBlock(f); b-- {
		if block := &f.Blocks[b]; len(block.Succs) == 2 {
			s.fill(block)
		}
	}
}

const (
	// mostSpeculated bounds the registers that one branch's speculation can take.
	mostSpeculated = 8
	// armWindow is how far into an arm candidates are sought.
	armWindow = 32
	// never is the cycle of a result that is waited for with a flag.
	never = 1 << 20
)

type speculation struct {
	f      *machine.Func
	live   *machine.Liveness
	places []speculated
	// Stamps make the entries of places that belong to this block, and this walk over an arm.
	blockStamp, walkStamp int32

	block *machine.Block
	moved []*machine.Instr
	// end is the cycle at which the branch can go, and idle the free slots before it.
	end, idle, late int32
}

type speculated struct {
	// writtenIn says that the location is written in the branch's block, by cycle.
	writtenIn, cycle int32
	// owner is the arm for which the location must now be kept, plus 1.
	owner int32
	// What the instructions that stay in the arm read and write, and what its own branch needs.
	read, written, wanted int32
}

func (s *speculation) place(o operand) *speculated {
	if !o.IsReg() {
		return &speculated{}
	}
	return &s.places[location(o)]
}

// earliest returns the first cycle for an instruction, if the chip could issue any number at once.
func (s *speculation) earliest(in *machine.Instr, waits bool) (cycle int32) {
	for k, src := range in.Srcs {
		if !src.IsReg() {
			continue
		}
		switch p := s.place(src); {
		case p.writtenIn != s.blockStamp:
		case p.cycle >= never && !waits:
			cycle = max(cycle, p.cycle-never)
		default:
			cycle = max(cycle, p.cycle+int32(delayBefore(in, k, src.Class)))
		}
	}
	return cycle
}

func (s *speculation) issue(in *machine.Instr, owner int32) {
	cycle := s.earliest(in, false) + 1
	if waitFor(in) != noWait {
		cycle += never - 1
	}
	for _, dst := range in.Dsts {
		if dst.IsReg() {
			p := s.place(dst)
			p.writtenIn, p.cycle, p.owner = s.blockStamp, cycle, owner
		}
	}
}

func (s *speculation) fill(block *machine.Block) {
	s.blockStamp++
	s.block, s.moved, s.late = block, s.moved[:0], 0
	busy := int32(0)
	for _, in := range block.Body() {
		if s.issue(in, 0); chipOp(in.Op).IsALU() {
			busy++
		}
	}
	s.end = s.earliest(block.Control(), false)
	s.idle = min(s.end-busy, mostSpeculated)
	for _, choose := range [...]func(arm *machine.Block) func(*machine.Instr) bool{s.wholeOfCopies, s.feedsBranch, anything} {
		for side, arm := range block.Succs {
			if b := &s.f.Blocks[arm]; s.idle > 0 && len(b.Preds) == 1 && b.LoopDepth == block.LoopDepth {
				s.walkStamp++
				s.take(arm, block.Succs[1-side], choose(b))
			}
		}
	}
	if len(s.moved) > 0 {
		block.Instrs = slices.Concat(block.Body(), s.moved, block.Instrs[len(block.Instrs)-1:])
	}
}

func anything(*machine.Block) func(*machine.Instr) bool {
	return func(*machine.Instr) bool { return true }
}

func (s *speculation) wholeOfCopies(arm *machine.Block) func(*machine.Instr) bool {
	whole := int32(len(arm.Body())) <= s.idle && len(arm.Succs) == 1 &&
		!slices.ContainsFunc(arm.Body(), func(in *machine.Instr) bool { return in.Op != machine.OpCopy && in.Op != machine.OpUndef })
	return func(*machine.Instr) bool { return whole }
}

func (s *speculation) feedsBranch(arm *machine.Block) func(*machine.Instr) bool {
	isWanted := func(in *machine.Instr) bool { return len(in.Dsts) == 1 && s.place(in.Dsts[0]).wanted == s.walkStamp }
	for _, in := range slices.Backward(arm.Instrs) {
		if len(arm.Succs) == 2 && (in.Op.IsControl() || isWanted(in)) {
			for _, src := range in.Srcs {
				s.place(src).wanted = s.walkStamp
			}
		}
	}
	return isWanted
}

// take moves the chosen instructions out of an arm, while they fit and nothing on the other side minds.
func (s *speculation) take(arm, other int32, chosen func(*machine.Instr) bool) {
	b, seen := &s.f.Blocks[arm], 0
	b.Instrs = slices.DeleteFunc(b.Instrs, func(in *machine.Instr) bool {
		if seen++; seen > armWindow || s.idle == 0 {
			return false
		}
		if chosen(in) && s.canMove(in, arm, other) && s.fits(in) {
			s.issue(in, arm+1)
			s.moved = append(s.moved, in)
			return true
		}
		for _, src := range in.Srcs {
			s.place(src).read = s.walkStamp
		}
		for _, dst := range in.Dsts {
			s.place(dst).written = s.walkStamp
		}
		return false
	})
}

func (s *speculation) canMove(in *machine.Instr, arm, other int32) bool {
	if !chipOp(in.Op).IsALU() && in.Op != machine.OpUndef || len(in.Dsts) != 1 {
		return false
	}
	dst := in.Dsts[0]
	p := s.place(dst)
	if dst.Kind != machine.Virtual && dst.Class != predicate || dst.Len > 0 || p.read == s.walkStamp || p.written == s.walkStamp ||
		p.writtenIn == s.blockStamp && p.owner != 0 && p.owner != arm+1 ||
		slices.ContainsFunc(s.block.Control().Srcs, func(o operand) bool { return o.Bare() == dst }) {
		return false
	}
	if _, needed := slices.BinarySearch(s.live.In[other], location(dst)); needed {
		return false
	}
	return !slices.ContainsFunc(in.Srcs, func(o operand) bool { return o == a0 || s.place(o).written == s.walkStamp })
}

// fits takes an idle slot for the instruction, if its operands are ready in time for one.
func (s *speculation) fits(in *machine.Instr) bool {
	if chipOp(in.Op) == isa.Nop {
		return true
	}
	cycle := s.earliest(in, true)
	if cycle+s.late >= s.end && cycle > 0 {
		return false
	}
	if s.idle--; cycle > 0 && cycle >= s.end-longDelay {
		s.late++
	}
	return true
}
