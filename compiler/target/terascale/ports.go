package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// The cycle in which each bank swizzle reads each operand.
var (
	vectorCycles = [][3]uint8{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}
	transCycles  = [][3]uint8{{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}}
)

// readPorts names the register that each channel reads in each of a group's
// three cycles, or 0. It is small, so the search copies it instead of undoing.
type readPorts [3][channels]int32

// chooseSwizzles searches all bank swizzles for some that let the operations
// share the read ports, and adds what they take to ports. The one at index trans is in the t slot.
func chooseSwizzles(ops []slotOp, trans int, ports *readPorts) bool {
	if len(ops) == 0 {
		return true
	}
	op, cycles, first := &ops[0], vectorCycles, 0
	if trans == 0 {
		cycles = transCycles
	} else if op.op.Has(isa.Interpolates) {
		first = isa.InterpSwizzle
	}
	// Swizzles that differ only for operands without a port are the same choice.
	before, tried := *ports, uint64(0)
	needs := [3]uint8{}
	for k := range op.sources() {
		if trans == 0 && op.src[k].from != fromConstant || op.needsPort(k, false) {
			needs[k] = 3
		}
	}
	for swizzle := first; swizzle < len(cycles); swizzle++ {
		c := &cycles[swizzle]
		choice := uint64(1) << (c[0]&needs[0] | c[1]&needs[1]<<2 | c[2]&needs[2]<<4)
		if tried&choice != 0 {
			continue
		}
		tried |= choice
		if ports.reserve(op, c, trans == 0) && chooseSwizzles(ops[1:], trans-1, ports) {
			op.swizzle = uint8(swizzle)
			return true
		}
		*ports = before
	}
	return false
}

func (p *readPorts) reserve(op *slotOp, cycles *[3]uint8, inTrans bool) bool {
	// The t slot reads its constants in the first cycles, and nothing else then.
	constants := uint8(0)
	if inTrans {
		for _, src := range op.sources() {
			if src.from == fromConstant {
				constants++
			}
		}
		if constants > 2 {
			return false
		}
	}
	for k, src := range op.sources() {
		if src.from != fromConstant && cycles[k] < constants {
			return false
		}
		if !op.needsPort(k, inTrans) {
			continue
		}
		port := &p[cycles[k]][src.channel]
		if *port != 0 && *port != src.key {
			return false
		}
		*port = src.key
	}
	return true
}

// needsPort reports whether operand k takes a read port. In a vector slot, a second operand equal to the first needs none.
func (op *slotOp) needsPort(k int, inTrans bool) bool {
	return op.src[k].from == fromGPR && (k != 1 || inTrans || op.src[0].from != fromGPR || op.src[0].key != op.src[1].key)
}

// overbooked reports whether some channel must read more than three registers, whatever the swizzles.
func overbooked(ops []slotOp) bool {
	var keys [channels][3]int32
	var counts [channels]int
	for i := range ops {
		for k := range ops[i].sources() {
			if src := &ops[i].src[k]; src.from == fromGPR && !slices.Contains(keys[src.channel][:], src.key) {
				if counts[src.channel] == len(keys[0]) {
					return true
				}
				keys[src.channel][counts[src.channel]] = src.key
				counts[src.channel]++
			}
		}
	}
	return false
}
