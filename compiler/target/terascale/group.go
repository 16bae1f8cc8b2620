package terascale

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/schedule"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// origin says where an operand comes from, as far as read ports care.
type origin uint8

const (
	fromConstant origin = iota // the cache, a literal, an inline constant or a parameter
	fromGPR
	fromPrevious // PV, or PS for channel isa.SlotT
)

type source struct {
	// operand is the instruction's own, so it shows the register once that is chosen.
	operand *machine.Operand
	mods    machine.Mods
	from    origin
	channel uint8
	// key tells registers apart; value is the schedule.Value, or -1.
	key, value int32
}

// slotOp is what one slot does.
type slotOp struct {
	instr *machine.Instr
	dst   *machine.Operand
	src   [3]source
	// value is what dst holds, as a schedule.Value, or -1.
	value                  int32
	op                     isa.Op
	slot, channel, swizzle uint8
}

func (op *slotOp) sources() []source { return op.src[:isa.Ops[op.op].Operands] }

// layout says how an entry's slots follow from the channel of its result.
type layout uint8

const (
	anySlot    layout = iota // the channel's slot, or t
	vectorSlot               // the channel's slot
	transSlot
	fixedSlots  // several results, each in its own slot
	repeatThree // x, y, z and the channel's slot
	repeatFour
	dotChain // from the channel's slot up, or else all four
	dotFour
)

const allChannels = 1<<channels - 1

// entry is one instruction of a group, or one chain of multiply-adds. Its
// channel stays open until the group closes, as no reader is placed before then.
type entry struct {
	layout       layout
	first, count uint8 // its run of ops
	// allowed has a bit for each channel that the result may take.
	allowed, channel uint8
	// barsTrans says that slot t must stay empty.
	barsTrans bool
	// row identifies the GPR that the result shares with other values, or is 0.
	row int32
	// cost says how unwelcome each channel is.
	cost [channels]int16
}

// group is an ALU group being filled.
type group struct {
	ops     [isa.SlotT + 1]slotOp
	entries [isa.SlotT + 1]entry
	groupUse
}

// groupUse is the part of a group that a failed attempt must put back.
type groupUse struct {
	opCount, entryCount uint8
	// trans is the entry in the t slot, or -1.
	trans                     int8
	ports                     readPorts
	constants                 constantPorts
	literals                  literalPool
	lines                     cacheLines
	param                     int32 // plus 1
	usesAddress, loadsAddress bool
}

func (g *group) slotsOf(e *entry, channel uint8) uint8 {
	switch e.layout {
	case fixedSlots:
		return (1<<e.count - 1) << g.ops[e.first].slot
	case repeatThree:
		return 7 | 1<<channel
	case dotChain:
		if channel+e.count <= channels {
			return (1<<e.count - 1) << channel
		}
		return allChannels
	case repeatFour, dotFour:
		return allChannels
	}
	return 1 << channel
}

// The reasons that an instruction stays out of a group.
const (
	noSlot        schedule.Reason = "has no free slot that it can use"
	noReadPort    schedule.Reason = "finds no read port, with any bank swizzles: each channel reads three registers in a group"
	fifthLiteral  schedule.Reason = "would need a fifth literal"
	noConstant    schedule.Reason = "finds no constant read port: a group reads two halves of constants"
	noCacheSet    schedule.Reason = "needs a constant-cache line that this clause cannot lock"
	secondParam   schedule.Reason = "would be the group's second parameter"
	needsAddress  schedule.Reason = "needs its index loaded into the address register first"
	endsClause    schedule.Reason = "ends its clause, so it waits for the clause's last group"
	needsOwnPlace schedule.Reason = "runs in a clause of another kind"
)

// add puts an entry in the group, or says why not and leaves the group as it was.
func (g *group) add(chip isa.Chip, e entry, ops []slotOp) schedule.Reason {
	if int(g.opCount)+len(ops) > len(g.ops) {
		return noSlot
	}
	saved := g.groupUse
	e.first, e.count = g.opCount, uint8(len(ops))
	g.entries[g.entryCount] = e
	copy(g.ops[g.opCount:], ops)
	g.opCount, g.entryCount = g.opCount+e.count, g.entryCount+1
	reason := g.addConstants(chip, ops)
	if reason == schedule.Fits {
		reason = g.arrange()
	}
	if reason != schedule.Fits {
		g.groupUse = saved
	}
	return reason
}

func (g *group) addConstants(chip isa.Chip, ops []slotOp) schedule.Reason {
	for i := range ops {
		for _, src := range ops[i].sources() {
			switch o := *src.operand; {
			case src.from != fromConstant:
			case o.Kind == machine.Immediate:
				if _, ok := g.literals.source(o, ops[i].op); !ok {
					return fifthLiteral
				}
			case o.Class == chipSpace:
			case o.Class == paramSpace:
				if g.param != 0 && g.param != o.Index/channels+1 {
					return secondParam
				}
				g.param = o.Index/channels + 1
			case !g.constants.add(chip, o):
				return noConstant
			case !g.lines.add(chip, o):
				return noCacheSet
			}
		}
	}
	return schedule.Fits
}

// arrange finds slots and swizzles for all entries, moving any of them to or from t.
func (g *group) arrange() schedule.Reason {
	reason, was, newest := noSlot, int(g.trans), int(g.entryCount)-1
	try := func(trans int) bool {
		if trans >= 0 && slices.ContainsFunc(g.entries[:g.entryCount], func(e entry) bool { return e.barsTrans }) {
			return false
		}
		g.trans = int8(trans)
		search := slotSearch{group: g, best: -1}
		if search.extend(0, 0, 0); search.best < 0 {
			return false
		}
		reason = noReadPort
		ops, transOp, added := g.ops[:g.opCount], -1, int(g.entries[newest].first)
		if trans >= 0 {
			transOp = int(g.entries[trans].first)
		}
		// Usually the earlier operations can keep their swizzles.
		if (trans == was || trans == newest && was < 0) && chooseSwizzles(ops[added:], transOp-added, &g.ports) {
			return true
		}
		var ports readPorts
		if overbooked(ops) || !chooseSwizzles(ops, transOp, &ports) {
			return false
		}
		g.ports = ports
		return true
	}
	forced := -1
	for i := range int(g.entryCount) {
		if g.entries[i].layout == transSlot {
			if forced >= 0 {
				return noSlot
			}
			forced = i
		}
	}
	if (forced >= 0 || g.opCount <= channels) && try(forced) {
		return schedule.Fits
	}
	for i := int(g.entryCount) - 1; i >= 0 && forced < 0; i-- {
		if g.entries[i].layout == anySlot && try(i) {
			return schedule.Fits
		}
	}
	return reason
}

// slotSearch gives each entry a channel. The entry in t goes last: an operation
// that can run anywhere reaches t only if its channel's own slot is taken.
type slotSearch struct {
	*group
	// cheapest asks for the least cost, not just the first answer.
	cheapest bool
	best     int
	chosen   [isa.SlotT + 1]uint8
}

func (s *slotSearch) entryAt(step int) int {
	if trans := int(s.trans); trans >= 0 && step >= trans {
		if step == int(s.entryCount)-1 {
			return trans
		}
		return step + 1
	}
	return step
}

func (s *slotSearch) extend(step int, used uint8, cost int) {
	if s.best >= 0 && (!s.cheapest || cost >= s.best) {
		return
	}
	if step == int(s.entryCount) {
		s.best = cost
		for k := range step {
			s.entries[s.entryAt(k)].channel = s.chosen[k]
		}
		return
	}
	i := s.entryAt(step)
	e := &s.entries[i]
	allowed := e.allowed
	for k := 0; k < step && e.row != 0; k++ {
		if s.entries[s.entryAt(k)].row == e.row {
			allowed &^= 1 << s.chosen[k]
		}
	}
	for ; allowed != 0; allowed &= allowed - 1 {
		channel := uint8(bits.TrailingZeros8(allowed))
		slots := s.slotsOf(e, channel)
		if i == int(s.trans) {
			if e.layout == anySlot && used&slots == 0 {
				continue
			}
			slots = 0
		}
		if used&slots == 0 {
			s.chosen[step] = channel
			s.extend(step+1, used|slots, cost+int(e.cost[channel]))
		}
	}
}

var zeroOperand, oneOperand = machine.Imm(0), machine.Imm(floatOne)

// settle picks the cheapest channels, and appends what each slot does, in slot order.
func (g *group) settle(out []slotOp) []slotOp {
	search := slotSearch{group: g, cheapest: true, best: -1}
	search.extend(0, 0, 0)
	var slots [isa.SlotT + 1]slotOp
	for i := range g.entries[:g.entryCount] {
		e := &g.entries[i]
		ops := g.ops[e.first : e.first+e.count]
		if i == int(g.trans) {
			slots[isa.SlotT] = ops[0]
			slots[isa.SlotT].slot, slots[isa.SlotT].channel = isa.SlotT, e.channel
			continue
		}
		taken := g.slotsOf(e, e.channel)
		for k := 0; taken != 0; k, taken = k+1, taken&(taken-1) {
			slot := uint8(bits.TrailingZeros8(taken))
			slots[slot] = e.opAt(ops, k, slot, g.slotsOf(e, e.channel) == allChannels)
			slots[slot].slot, slots[slot].channel = slot, slot
		}
	}
	for _, op := range slots {
		if op.instr != nil {
			out = append(out, op)
		}
	}
	return out
}

// opAt returns what the entry does in the k-th of its vector slots. The result of a chain is in its first op.
func (e *entry) opAt(ops []slotOp, k int, slot uint8, takesFour bool) slotOp {
	op := ops[min(k, len(ops)-1)]
	switch {
	case e.layout == fixedSlots:
		return op
	case e.layout >= dotChain && takesFour:
		if op.op = isa.OpDot4IEEE; k >= len(ops) {
			op.src, op.swizzle = [3]source{{operand: &zeroOperand, value: -1}, {operand: &zeroOperand, value: -1}}, 0
		}
	case e.layout == dotChain && k < len(ops)-1:
		op.op = isa.OpDotIEEE
	}
	op.dst, op.value = nil, -1
	if slot == e.channel {
		op.dst, op.value = ops[0].dst, ops[0].value
	}
	return op
}
