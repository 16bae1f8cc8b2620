package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// lowerSpills turns spill and reload macros into stp and ldp of at most four
// components, addressed from a base register that nothing else uses.
//
//	spill r1.x, .., r2.y {offset=8200}   =>   r9.x = copy 12288
//	                                          stp r9.x, r1.x, r1.y, r1.z, r1.w {offset=-4088}
//	                                          stp r9.x, r2.x, r2.y {offset=-4072}
//
// Each access records the bytes that it touches, so the scheduler orders only
// those that overlap. The base changes only when an access is out of its reach,
// and goes back to its usual value only if a later block can still need it.
func lowerSpills(f *machine.Func, c *target.Context) error {
	l, first := spillLowering{f: f, merges: c.Enabled(mergeSpillsPass)}, firstMainBlock(f)
	// The preamble was allocated apart, so it has a base of its own.
	if first > 0 {
		if err := l.lower(f.Blocks[1:2]); err != nil {
			return err
		}
	}
	return l.lower(f.Blocks[first:])
}

func (l *spillLowering) lower(blocks []machine.Block) error {
	lastNeed, line := -1, int32(0)
	for b := range blocks {
		if i := slices.IndexFunc(blocks[b].Instrs, isSpillMacro); i >= 0 {
			lastNeed, line = b, blocks[b].Instrs[i].Line
		}
	}
	if lastNeed < 0 {
		return nil
	}
	if !l.chooseBase(blocks) {
		return diag.Errorf(int(line), 0, "spill code needs one full register that nothing else uses, for its base address")
	}
	// In a loop, the blocks after the last access lead back to it.
	for blocks[lastNeed].LoopDepth > 0 {
		lastNeed++
	}
	for b := range lastNeed + 1 {
		l.value, l.known = l.home, b > 0
		l.block(&blocks[b], b < lastNeed)
	}
	return nil
}

func isSpillMacro(in *machine.Instr) bool {
	return in.Op == machine.OpSpill || in.Op == machine.OpReload
}

type spillLowering struct {
	f      *machine.Func
	merges bool
	base   operand
	// home is the base's value between blocks; value is what it holds now, if known.
	home, value int32
	known       bool
	out         []*machine.Instr
}

// chooseBase finds the lowest unused register, and centres it on the first 8 KiB of spills.
func (l *spillLowering) chooseBase(blocks []machine.Block) bool {
	var used unitSet
	for _, input := range l.f.Blocks[0].Instrs[0].Dsts {
		used.add(wholeSpan(input))
	}
	lowest, highest := int32(l.f.FrameBytes), int32(0)
	for b := range blocks {
		for _, in := range blocks[b].Instrs {
			for o := range in.Operands {
				used.add(wholeSpan(*o))
			}
			if isSpillMacro(in) {
				from, to := desc.FrameSpan(in)
				lowest, highest = min(lowest, from), max(highest, to)
			}
		}
	}
	if l.home = 0; highest > offsetReach {
		l.home = lowest&^3 + offsetReach
	}
	for unit := 0; unit < generalUnits; unit += 2 {
		if l.base = machine.Phys(full, unit); !used.touches(wholeSpan(l.base)) {
			return true
		}
	}
	return false
}

func (l *spillLowering) block(b *machine.Block, neededLater bool) {
	l.out = make([]*machine.Instr, 0, len(b.Instrs)+4)
	for _, in := range b.Body() {
		if isSpillMacro(in) {
			l.split(in)
		} else {
			l.out = append(l.out, in)
		}
	}
	if neededLater && (!l.known || l.value != l.home) {
		l.setBase(l.home, b.Control().Line)
	}
	b.Instrs = append(l.out, b.Control())
}

func (l *spillLowering) setBase(value, line int32) {
	l.out = append(l.out, l.f.NewCopy(line, l.base, machine.Imm(uint32(value))))
	l.value, l.known = value, true
}

// split cuts a macro into runs of at most four consecutive registers.
func (l *spillLowering) split(macro *machine.Instr) {
	at := macro.Attrs[0]
	var run []operand
	flush := func() {
		if len(run) > 0 {
			l.access(macro, run, at)
			at, run = at+bytesOf(run), run[:0]
		}
	}
	for o := range macro.Operands {
		for element := range max(int(o.Len), 1) {
			reg := machine.Phys(o.Class, int(o.Index)+element*unitsOf(o.Class))
			if len(run) == 4 || len(run) > 0 && !isNext(run[len(run)-1], reg) {
				flush()
			}
			run = append(run, reg)
		}
	}
	flush()
}

func bytesOf(run []operand) int32 { return int32(len(run) * bytesPer(run[0].Class)) }

func isNext(a, b operand) bool {
	return a.Class == b.Class && b.Index == a.Index+int32(unitsOf(a.Class))
}

// access emits one stp or ldp for the bytes from at on.
func (l *spillLowering) access(macro *machine.Instr, run []operand, at int32) {
	stores := macro.Op == machine.OpSpill
	reaches := func(base int32) bool { return at >= base-offsetReach && at+bytesOf(run) <= base+offsetReach }
	switch {
	case l.known && reaches(l.value):
	case reaches(l.home):
		l.setBase(l.home, macro.Line)
	default:
		l.setBase(at&^1023+offsetReach, macro.Line)
	}
	in := l.f.NewInstr(opOf(isa.LoadPrivate), macro.Line, run, l.base)
	if stores {
		in.Op, in.Dsts, in.Srcs = opOf(isa.StorePrivate), nil, append(in.Srcs, run...)
	}
	in.Attrs[placeAttr], in.Attrs[detailAttr] = at-l.value, at+1
	l.out = append(l.out, in)
	for i := len(l.out) - 1; l.merges && i >= 0; {
		i = l.merge(i)
	}
}

func movedBy(in *machine.Instr) []operand {
	if len(in.Dsts) > 0 {
		return in.Dsts
	}
	return in.Srcs[1:]
}

// frameAccess gives the bytes of the frame that a lowered spill or reload touches.
func frameAccess(in *machine.Instr) (from, to int32, writes bool) {
	if !isPrivate(in) || in.Attrs[detailAttr] == 0 {
		return 0, 0, false
	}
	from = in.Attrs[detailAttr] - 1
	return from, from + bytesOf(movedBy(in)), len(in.Dsts) == 0
}

// merge joins the access at i with a recent one for the neighbouring registers
// and bytes. A store moves down to the later, a load up to the earlier. It
// returns where the joined access is, or -1.
func (l *spillLowering) merge(i int) int {
	const window = 32
	later := l.out[i]
	stores := len(later.Dsts) == 0
	for j := i - 1; j >= max(i-window, 0); j-- {
		earlier := l.out[j]
		if earlier.Op != later.Op || earlier.Attrs[detailAttr] == 0 {
			continue
		}
		low, high := earlier, later
		if low.Attrs[detailAttr] > high.Attrs[detailAttr] {
			low, high = high, low
		}
		a, b := movedBy(low), movedBy(high)
		stays, moves, from := earlier, later, i
		if stores {
			stays, moves, from = later, earlier, j
		}
		if len(a)+len(b) > 4 || !isNext(a[len(a)-1], b[0]) || low.Attrs[detailAttr]+bytesOf(a) != high.Attrs[detailAttr] ||
			slices.ContainsFunc(l.out[j+1:i], func(between *machine.Instr) bool { return conflicts(moves, between) }) {
			continue
		}
		if stays.Attrs = low.Attrs; stores {
			stays.Srcs = slices.Concat(stays.Srcs[:1], a, b)
		} else {
			stays.Dsts = slices.Concat(a, b)
		}
		l.out = slices.Delete(l.out, from, from+1)
		return slices.Index(l.out[j:], stays) + j
	}
	return -1
}

// conflicts reports whether an access cannot move across another instruction.
func conflicts(access, other *machine.Instr) bool {
	overlap := func(these, those []operand) bool {
		return slices.ContainsFunc(these, func(a operand) bool {
			return slices.ContainsFunc(those, func(b operand) bool { return wholeSpan(a).overlaps(wholeSpan(b)) })
		})
	}
	from, to, stores := frameAccess(access)
	otherFrom, otherTo, otherStores := frameAccess(other)
	return (stores || otherStores) && from < otherTo && otherFrom < to ||
		overlap(access.Srcs, other.Dsts) || overlap(access.Dsts, other.Dsts) || overlap(access.Dsts, other.Srcs)
}
