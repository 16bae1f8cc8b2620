package isa

import (
	"slices"
	"sync"
)

// form is an operation with its modifiers: what one place in the opcode space means.
type form struct {
	op     Op
	pack   Pack
	unpack [2]Unpack
}

type placedForm struct {
	form
	place
}

// opcodeSpace is the table of encodings spelled out for one unit of one version.
type opcodeSpace struct {
	byOp     [OpCount][]placedForm
	byOpcode [256][]placedForm
	variant  [OpCount]int
}

var (
	spaces42 = sync.OnceValue(func() *[2]opcodeSpace { return spellOut(V42) })
	spaces71 = sync.OnceValue(func() *[2]opcodeSpace { return spellOut(V71) })
)

func (v Version) space(u Unit) *opcodeSpace {
	if v == V42 {
		return &spaces42()[u]
	}
	return &spaces71()[u]
}

func spellOut(v Version) *[2]opcodeSpace {
	spaces := new([2]opcodeSpace)
	for _, e := range encodings {
		if e.version != 0 && e.version != v {
			continue
		}
		for k, op := range e.ops {
			spaces[e.unit].add(op, e.base.plus(k, e.step), e.layout)
		}
	}
	return spaces
}

func (s *opcodeSpace) add(op Op, base place, l *layout) {
	for p, pack := range orZero(l.packs) {
		for a, first := range orZero(l.first) {
			for b, second := range orZero(l.second) {
				if first == unencodable || second == unencodable {
					continue
				}
				at := base.plus(p, l.pack).plus(a, l.unpackA).plus(b, l.unpackB)
				placed := placedForm{form{op, pack, [2]Unpack{first, second}}, at}
				s.byOp[op] = append(s.byOp[op], placed)
				s.byOpcode[at.opcode] = append(s.byOpcode[at.opcode], placed)
			}
		}
	}
	for n, variant := range variants[op] {
		s.byOp[variant], s.variant[variant] = s.byOp[op], n
	}
}

func orZero[T any](list []T) []T {
	if len(list) == 0 {
		return make([]T, 1)
	}
	return list
}

// find returns the place of an operation with the modifiers that it has.
func (s *opcodeSpace) find(alu *ALU) *placedForm {
	var unpack [2]Unpack
	for k, src := range alu.Sources() {
		unpack[k] = src.Unpack
	}
	forms := s.byOp[alu.Op]
	for i := range forms {
		if forms[i].unpack == unpack && forms[i].pack == alu.Pack {
			return &forms[i]
		}
	}
	return nil
}

// Runs reports whether a unit of this version has the operation.
func (v Version) Runs(u Unit, op Op) bool { return len(v.space(u).byOp[op]) > 0 }

// Signals that exist only in the encoding. They turn an operand field into an
// immediate: on 4.2 port B, on 7.1 one of the four operands.
const (
	immediateAddA Signals = 1 << (12 + iota)
	immediateAddB
	immediateMulA
	immediateMulB

	immediatePortB = immediateAddB
	anyImmediate   = immediateAddA | immediateAddB | immediateMulA | immediateMulB
	reserved       = ^Signals(0)
)

var signalCodes42 = [32]Signals{
	0, Thrsw, Ldunif, Thrsw | Ldunif,
	Ldtmu, Thrsw | Ldtmu, Ldtmu | Ldunif, Thrsw | Ldtmu | Ldunif,
	Ldvary, Thrsw | Ldvary, Ldvary | Ldunif, Thrsw | Ldvary | Ldunif,
	Ldunifrf, Thrsw | Ldunifrf, immediatePortB | Ldvary, immediatePortB,
	Ldtlb, Ldtlbu, Wrtmuc, Thrsw | Wrtmuc,
	Ldvary | Wrtmuc, Thrsw | Ldvary | Wrtmuc, Ucb, Rotate,
	Ldunifa, Ldunifarf, reserved, reserved,
	reserved, reserved, reserved, immediatePortB | Ldtmu,
}

var signalCodes71 = func() [32]Signals {
	codes := signalCodes42
	codes[14], codes[15], codes[30], codes[31] = immediateAddA, immediateAddB, immediateMulA, immediateMulB
	codes[23], codes[26], codes[27] = reserved, Ldtmu|Wrtmuc, Thrsw|Ldtmu|Wrtmuc
	return codes
}()

func (v Version) signalCodes() []Signals {
	if v == V42 {
		return signalCodes42[:]
	}
	return signalCodes71[:]
}

// Combines reports whether one instruction can carry these signals, beside a
// small immediate if it has one.
func (v Version) Combines(signals Signals, immediate bool) bool {
	if immediate {
		signals |= immediatePortB
	}
	return slices.Contains(v.signalCodes(), signals)
}

// condField is what the seven condition bits say about the two units.
type condField struct {
	cond  [2]Cond
	flags [2]FlagWrite
}

const reservedCondField = 16

func decodeCondField(bits int) (f condField) {
	low, high := FlagWrite(bits&15), Cond(bits>>4&3)+1
	switch {
	case bits < 32:
		f.flags[bits>>4] = low
	case bits < 64:
		conditional := bits >> 4 & 1
		f.cond[conditional], f.flags[1-conditional] = Cond(low>>2)+1, low&3
	case low < 4:
		f.cond = [2]Cond{Cond(low) + 1, high}
	default:
		f.flags[AddUnit], f.cond[MulUnit] = low, high
	}
	return f
}

// encode returns the bits, which mean something else if the pair has no encoding.
func (f condField) encode() int {
	addCond, mulCond := int(f.cond[AddUnit])-1, int(f.cond[MulUnit])-1
	addFlags, mulFlags := int(f.flags[AddUnit]), int(f.flags[MulUnit])
	switch {
	case addCond >= 0 && mulCond >= 0:
		return 64 | mulCond<<4 | addCond
	case addCond >= 0:
		return 32 | addCond<<2 | mulFlags&3
	case mulCond >= 0 && f.flags[AddUnit].IsUpdate():
		return 64 | mulCond<<4 | addFlags
	case mulCond >= 0:
		return 48 | mulCond<<2 | addFlags
	case mulFlags != 0:
		return 16 | mulFlags
	}
	return addFlags
}

// CondsCombine reports whether one instruction can hold these conditions and
// flag writes, given by unit.
func CondsCombine(cond [2]Cond, flags [2]FlagWrite) bool {
	f := condField{cond, flags}
	return decodeCondField(f.encode()) == f
}

// field is a run of bits in an instruction word.
type field struct{ shift, width uint }

func (f field) get(word uint64) int  { return int(word >> f.shift & (1<<f.width - 1)) }
func (f field) put(value int) uint64 { return uint64(value) & (1<<f.width - 1) << f.shift }

var (
	opcodeField = [2]field{{24, 8}, {58, 6}}
	destField   = [2]field{{32, 6}, {38, 6}}
	magicField  = [2]field{{44, 1}, {45, 1}}
	signalField = field{53, 5}
	condBits    = field{46, 7}
	portField   = [2]field{{6, 6}, {0, 6}}

	operandFields42 = [2][2]field{{{12, 3}, {15, 3}}, {{18, 3}, {21, 3}}}
	operandFields71 = [2][2]field{{{6, 6}, {0, 6}}, {{18, 6}, {12, 6}}}

	branchMark      = field{56, 8}
	branchLowOffset = field{35, 21}
	branchTopOffset = field{24, 8}
	branchVote      = field{32, 3}
	branchLink      = field{23, 1}
	branchVoters    = field{21, 2}
	branchStream    = field{15, 3}
	branchMoves     = field{14, 1}
	branchCode      = field{12, 2}
	branchReg       = field{6, 6}
)

const (
	isBranch      = 2 // in branchMark
	selectorPortA = 6
	selectorPortB = 7
)

func (v Version) operandFields(u Unit) *[2]field {
	if v == V42 {
		return &operandFields42[u]
	}
	return &operandFields71[u]
}

// orderKey ranks an operand. Where the first outranks the second, fadd's opcode
// means faddnf and fmin's means fmax.
func (v Version) orderKey(src Operand, fieldValue int) int {
	unpack := slices.Index(floatInputs, src.Unpack)
	switch {
	case v == V42:
		return 8*unpack + fieldValue
	case src.Reg.IsImmediate():
		return 256 + 64*unpack + fieldValue
	}
	return 64*unpack + fieldValue
}
