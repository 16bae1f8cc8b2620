package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// layout is the finished program: the blocks in a row, with their branches and the end.
type layout struct {
	*chip
	code []isa.Instr
	// notes holds, for each instruction, what its bits do not say.
	notes []note
	bound int
}

type note struct {
	word    isa.Uniform
	varying isa.Scalar
	// lines are the source lines of the two units and of the signals.
	lines [3]int32
	why   *[2][]string
	// target is the block that a branch leads to.
	target     int32
	switchSlot uint8
}

const signalColumn = 2

// exit is the branch that ends a block.
type exit struct {
	branches bool
	vote     isa.Vote
	target   int32
}

func (s *scheduler) finish() {
	size := 1 + isa.SwitchSlots
	for b, bundles := range s.blocks {
		// A bundle that holds only markers is no instruction.
		for len(bundles) > 0 && bundles[len(bundles)-1].isEmpty() {
			bundles = bundles[:len(bundles)-1]
		}
		s.blocks[b], size = bundles, size+len(bundles)+min(b, 2)
	}
	l := &layout{chip: s.chip, code: make([]isa.Instr, 0, size), notes: make([]note, 0, size), bound: s.bound}
	exits, starts := s.exits(), make([]int, len(s.blocks)+1)
	voters := isa.LivePixels
	if s.f.Interface.Stage == ir.Fragment {
		voters = isa.LiveQuads // helper lanes must finish what derivatives depend on
	}
	for b, bundles := range s.blocks {
		starts[b] = len(l.code)
		for k := range bundles {
			l.add(&bundles[k])
		}
		switch control := s.f.Blocks[b].Control(); {
		case control.Op == machine.OpEnd:
			l.end(starts[b], control.Line)
		case exits[b].branches:
			l.branch(starts[b], exits[b], voters, control.Line, s.context.Enabled(passDelaySlots))
		}
	}
	l.link(starts)
	s.context.Carry = l
	if s.context.Explain {
		s.context.Grid = l.grid(&s.f.Interface)
	}
}

// exits decides each block's branch. One to the next instruction is left out, and
// a conditional one over a lone branch becomes its opposite.
func (s *scheduler) exits() []exit {
	blocks := s.f.Blocks
	exits := make([]exit, len(blocks))
	// next gives, for each block, the first from it on that has any code.
	next := make([]int32, len(blocks)+1)
	next[len(blocks)] = int32(len(blocks))
	for b := int32(len(blocks)) - 1; b >= 0; b-- {
		block, e := &blocks[b], &exits[b]
		if control := block.Control(); len(block.Succs) > 0 {
			*e = exit{true, isa.Vote(control.Attrs[attrVote]), block.Succs[len(block.Succs)-1]}
			if control.Op == machine.OpIf {
				e.vote = opposite(e.vote)
			}
			if over := b + 1; len(block.Succs) == 2 && len(s.blocks[over]) == 0 && len(blocks[over].Preds) == 1 &&
				exits[over].branches && exits[over].vote == isa.VoteAlways && e.target > over && next[e.target] == next[over+1] {
				e.vote, e.target, exits[over], next[over] = opposite(e.vote), exits[over].target, exit{}, next[over+1]
			}
			e.branches = e.target <= b || next[e.target] != next[b+1]
		}
		if next[b] = next[b+1]; e.branches || len(s.blocks[b]) > 0 || int(b) == len(blocks)-1 {
			next[b] = b
		}
	}
	return exits
}

var unpacks = [...]struct {
	mod    machine.Mods
	unpack isa.Unpack
}{{machine.Abs, isa.Abs}, {modLow, isa.LowHalf}, {modHigh, isa.HighHalf}, {modSat, isa.Saturate}, {modMax0, isa.Max0}}

// anyRegister is subtracted from itself to make 0. No rule restricts reading it.
const anyRegister = 1

func destination(in *machine.Instr) isa.Reg {
	if in.Dsts[0].Kind == machine.None {
		return isa.Null
	}
	return isa.Reg(in.Dsts[0].Index)
}

func (c *chip) operation(u isa.Unit, in *machine.Instr) isa.ALU {
	a := isa.ALU{Op: isaOp(in), Dest: destination(in), Cond: condOf(in), Flags: flagsOf(in)}
	for k, src := range operands(in) {
		if a.Src[k].Reg = isa.Reg(src.Index); src.Kind == machine.Immediate {
			a.Src[k].Reg, _ = isa.Immediate(src.Bits())
		}
		for _, m := range unpacks {
			if src.Mods == m.mod {
				a.Src[k].Unpack = m.unpack
			}
		}
	}
	switch {
	case a.Op == isa.Mov && in.Srcs[0] == none:
		same := isa.Operand{Reg: anyRegister}
		a.Op, a.Src = isa.Sub, [2]isa.Operand{same, same}
	case a.Op == isa.Mov && a.Dest == a.Src[0].Reg && a.Flags == isa.NoFlags:
		return isa.ALU{}
	case a.Op == isa.Mov && u == isa.AddUnit && c.version == isa.V42:
		a.Op, a.Src[1] = isa.Or, a.Src[0]
	case a.Op == isa.FMax && a.Src[0] == a.Src[1]:
		a.Op = isa.FMin // the same result, and it has an encoding
	}
	return a
}

func (l *layout) add(b *bundle) {
	instr := isa.Instr{Signals: b.signals}
	n := note{why: b.why, switchSlot: b.switchSlot, lines: [3]int32{signalColumn: b.switchLine}}
	for u, in := range b.units {
		if in == nil {
			continue
		}
		instr.ALU[u], n.lines[u] = l.operation(isa.Unit(u), in), in.Line
		if dest := magicDest(in); dest.TakesUniform() {
			if n.word = (isa.Uniform{Kind: isa.TMUConfig, Value: configOf(in)}); dest.IsTLB() {
				n.word.Kind = isa.TLBConfig
			}
		}
	}
	for _, in := range b.signalled {
		if in == nil {
			continue
		}
		n.lines[signalColumn] = in.Line
		switch in.Op {
		case opLdunif, opWrtmuc:
			n.word = uniformOf(in.Srcs[0])
		case opLdvary:
			if n.varying = (isa.Scalar{Index: int(in.Attrs[attrSlot]), Component: int(in.Attrs[attrComponent])}); in.Attrs[attrMode] == modePoint {
				n.varying.Index, n.varying.System = int(ir.PointCoord), true
			}
		}
		if in.Op != opWrtmuc && (in.Op != opLdunif || instr.Has(isa.Ldunifrf)) {
			instr.SignalDest = destination(in)
		}
	}
	l.code, l.notes = append(l.code, instr), append(l.notes, n)
}

func (l *layout) pad(length int, why string) {
	for len(l.code) < length {
		l.code, l.notes = append(l.code, isa.Instr{}), append(l.notes, note{why: &[2][]string{{why}, {why}}})
	}
}

// branch ends the block that starts at start, as far before its end as the delay slots allow.
func (l *layout) branch(start int, e exit, voters isa.Voters, line int32, fill bool) {
	in := isa.Instr{IsBranch: true, Branch: isa.Branch{Vote: e.vote, Code: isa.Relative, Stream: isa.Relative, MovesStream: true}}
	if e.vote != isa.VoteAlways {
		in.Branch.Voters = voters
	}
	at := len(l.code)
	for fill && at > max(start, len(l.code)-isa.BranchSlots) && fitsBranchSlot(&l.code[at-1], e.vote) {
		at--
	}
	for l.pad(at, ""); !l.admitsBranch(at); {
		at++
		l.pad(at, "the branch may not come this soon after setmsf or a unifa write")
	}
	l.code = slices.Insert(l.code, at, in)
	l.notes = slices.Insert(l.notes, at, note{target: e.target, lines: [3]int32{line}})
	l.pad(at+1+isa.BranchSlots, "a delay slot: what comes before the branch sets its flags, takes a uniform or switches threads")
	l.bound++
}

func fitsBranchSlot(in *isa.Instr, vote isa.Vote) bool {
	setsFlags := in.ALU[isa.AddUnit].Flags != isa.NoFlags || in.ALU[isa.MulUnit].Flags != isa.NoFlags
	return in.UniformCount() == 0 && !in.Has(isa.Thrsw) && !in.WritesTo(isa.Unifa) && in.ALU[isa.AddUnit].Op != isa.SetMsf &&
		(vote == isa.VoteAlways || !setsFlags)
}

// admitsBranch reports whether a branch can stand before instruction at.
func (l *layout) admitsBranch(at int) bool {
	if at < len(l.code) && l.notes[at].switchSlot > 1 {
		return false
	}
	for distance := 1; distance <= min(isa.UnifaDelay, at); distance++ {
		in := &l.code[at-distance]
		if in.WritesTo(isa.Unifa) || distance <= varyDelay && in.Has(isa.Ldvary) || distance == 1 && in.ALU[isa.AddUnit].Op == isa.SetMsf {
			return false
		}
	}
	return true
}

// end puts the final thrsw as far before the end of the last block as the rules allow.
func (l *layout) end(start int, line int32) {
	for at := max(start, len(l.code)-1-isa.SwitchSlots); ; at++ {
		l.pad(at+1+isa.SwitchSlots, "the program ends two instructions after its last thrsw, and little is allowed in them")
		if l.admitsEnd(l.code[at:]) && l.notes[at].switchSlot == 0 {
			l.code[at].Signals |= isa.Thrsw
			if l.notes[at].lines[signalColumn] == 0 {
				l.notes[at].lines[signalColumn] = line
			}
			return
		}
	}
}

// admitsEnd reports whether three instructions can be the last, when the next thread's payload is already arriving.
func (l *layout) admitsEnd(last []isa.Instr) bool {
	for slot := range last {
		in := &last[slot]
		op := in.ALU[isa.AddUnit].Op
		if in.Has(isa.Ldvary|isa.Thrsw) || in.WritesTo(isa.Unifa) || slot > 0 && in.UniformCount() > 0 ||
			slot == 0 && !l.version.Combines(in.Signals|isa.Thrsw, hasImmediate(in)) {
			return false
		}
		if l.version == isa.V42 {
			if in.Writes(isa.Reg.IsFile) || in.Reads(0) || in.Reads(1) || in.Reads(2) || op == isa.VPMWait || slot == 2 && op == isa.TMUWait {
				return false
			}
		} else if slot == 0 && (in.ALU[isa.AddUnit].Target().IsFile() || in.ALU[isa.MulUnit].Target().IsFile()) ||
			slot > 0 && op.Is(isa.SFU) || in.Reads(2) || in.Reads(3) || in.WritesTo(2) || in.WritesTo(3) {
			return false
		}
	}
	return true
}

func hasImmediate(in *isa.Instr) bool {
	isImmediate := func(o isa.Operand) bool { return o.Reg.IsImmediate() }
	return slices.ContainsFunc(in.ALU[isa.AddUnit].Sources(), isImmediate) || slices.ContainsFunc(in.ALU[isa.MulUnit].Sources(), isImmediate)
}

// link sets each branch's distance in the code and in the uniform stream.
func (l *layout) link(starts []int) {
	if len(starts) <= 2 {
		return
	}
	words := make([]int, len(l.code)+1)
	for i := range l.code {
		words[i+1] = words[i] + l.code[i].UniformCount()
	}
	for i := range l.code {
		if in, n := &l.code[i], &l.notes[i]; in.IsBranch {
			to := starts[n.target]
			in.Branch.Offset = int32(isa.InstrBytes * (to - i - 1 - isa.BranchSlots))
			n.word = isa.Uniform{Kind: isa.BranchOffset, Value: uint32(4 * (words[to] - words[i+1]))}
		}
	}
}
