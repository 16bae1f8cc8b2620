package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

const systemComponents = 4 * (int(ir.InstanceID) + 1)

// bindInterface packs the components and textures that the code uses, and describes them in the header.
func (t *translator) bindInterface() error {
	f, h := t.f, &t.header
	face := &f.Interface
	h.Interface, h.LocalBytes = *face, f.FrameBytes
	// At first the tables hold a source line that uses each entry.
	tables := make([]uint32, 4*len(face.Inputs)+systemComponents+4*len(face.Outputs)+len(face.Textures))
	cut := func(n int) (table []uint32) {
		table, tables = tables[:n:n], tables[n:]
		return table
	}
	t.inputs, t.systems, t.outputs, t.textures = cut(4*len(face.Inputs)), cut(systemComponents), cut(4*len(face.Outputs)), cut(len(face.Textures))
	spaces := [...][]uint32{spaceAttribute: t.inputs, spaceVarying: t.inputs, spaceSystem: t.systems, spaceOutput: t.outputs}
	for in := range f.All {
		line := uint32(in.Line) + 1
		for o := range in.Operands {
			if o.Kind == machine.Memory && o.Class <= spaceOutput {
				spaces[o.Class][o.Index] = line
			}
		}
		if isTexture(in.Op) {
			t.textures[in.Attrs[attrTexture]] = line
		}
	}
	for index, line := range t.textures {
		if line != 0 && len(h.Textures) == isa.MaxTextures {
			return diag.Errorf(int(line-1), 0, "a shader for nv50 can use at most %d textures", isa.MaxTextures)
		}
		if line != 0 {
			t.textures[index], h.Textures = uint32(len(h.Textures)), append(h.Textures, index)
		}
	}
	if h.LocalBytes > isa.MemoryBytes {
		return diag.Errorf(0, 0, "arrays and spills take %d bytes; nv50 has %d of local memory", h.LocalBytes, isa.MemoryBytes)
	}
	if face.Stage == ir.Vertex {
		return t.bindVertex()
	}
	return t.bindFragment()
}

// pack appends the used components of the slots that pass a test, and notes the word of each.
func pack(words []isa.Word, table []uint32, system bool, passes func(slot int) bool) []isa.Word {
	for index, line := range table {
		if line != 0 && passes(index/4) {
			table[index], words = uint32(len(words)), append(words, isa.Word{Slot: index / 4, Component: index % 4, System: system})
		}
	}
	return words
}

func anySlot(int) bool { return true }

func (t *translator) bindVertex() error {
	h := &t.header
	h.Inputs = pack(nil, t.inputs, false, anySlot)
	if n := len(slices.CompactFunc(slices.Clone(h.Inputs), func(a, b isa.Word) bool { return a.Slot == b.Slot })); n > isa.MaxAttributes {
		return diag.Errorf(0, 0, "the shader reads %d attributes; nv50 has %d", n, isa.MaxAttributes)
	}
	h.Inputs = pack(h.Inputs, t.systems, true, anySlot)
	position := slices.IndexFunc(h.Interface.Outputs, func(out ir.Slot) bool { return out.Role == ir.Position })
	h.Outputs = slices.Repeat([]isa.Word{{Slot: isa.Unused}}, 4)
	for component := 0; component < 4 && position >= 0; component++ {
		h.Outputs[component], t.outputs[4*position+component] = isa.Word{Slot: position, Component: component}, uint32(component)
	}
	if h.Outputs = pack(h.Outputs, t.outputs, false, func(slot int) bool { return slot != position }); len(h.Outputs) > isa.MaxOutputWords {
		return diag.Errorf(0, 0, "the shader writes %d output components with the position; nv50 has %d", len(h.Outputs), isa.MaxOutputWords)
	}
	return nil
}

func (t *translator) bindFragment() error {
	h, face := &t.header, &t.f.Interface
	t.systems[4*ir.FragCoord+3] = 1 // 1/w is always there
	h.Inputs = pack(nil, t.systems, true, func(slot int) bool { return slot != int(ir.FrontFacing) })
	t.systems[4*ir.FrontFacing] = isa.FacingWord
	systems := len(h.Inputs)
	for _, flat := range [...]bool{false, true} {
		h.Inputs = pack(h.Inputs, t.inputs, false, func(slot int) bool { return flat == (face.Inputs[slot].Interp == ir.Flat) })
	}
	if n := len(h.Inputs) - systems; n > isa.MaxVaryingWords {
		return diag.Errorf(0, 0, "the shader reads %d varying components; nv50 has %d", n, isa.MaxVaryingWords)
	}
	results := t.f.Blocks[len(t.f.Blocks)-1].Control().Srcs
	for slot, out := range face.Outputs {
		for component := range out.Width {
			r := resultRegister(face, slot) + component
			if !slices.ContainsFunc(results, func(o machine.Operand) bool { return int(o.Index) == r }) {
				continue
			}
			for len(h.Outputs) <= r {
				h.Outputs = append(h.Outputs, isa.Word{Slot: isa.Unused})
			}
			if h.Outputs[r].Slot != isa.Unused {
				return diag.Errorf(0, 0, "%s shares its colour target with another output, which nv50 cannot do here", out.Name)
			}
			h.Outputs[r] = isa.Word{Slot: slot, Component: component}
		}
	}
	return nil
}

// How many words of a bank an operand reaches: in the long form, in the short
// form, and as halves once the short form has had its share.
const (
	nearWords  = isa.NearConstBytes / 4
	shortWords = 32
	halfWords  = nearWords/2 - shortWords
)

// nearConstants returns how many gathered words operands can reach, in the banks that buffers leave.
func nearConstants(face *ir.Interface) int {
	return nearWords * max(isa.MaxBanks-len(face.Buffers), 1)
}

// constantRead is an instruction of the final code that reads c[].
type constantRead struct {
	at      int
	operand machine.Operand
}

// reach ranks a reader by how near the start of c0[] its word must lie.
func reach(code *isa.Instr, o machine.Operand) int {
	switch {
	case code.Form == isa.Short:
		return 0
	case o.Mods&modHalf != 0:
		return 1
	case code.Op != isa.LoadConst:
		return 2
	}
	return 3
}

// placeConstants gathers literals and loose uniforms in the first banks, where
// operands reach them, and gives each buffer that is read in place a bank after those.
func placeConstants(h *isa.Header, code []isa.Instr, reads []constantRead) error {
	face := &h.Interface
	places := make(map[isa.Gathered]isa.Operand, len(reads))
	set := func(r constantRead, place isa.Operand) {
		if r.operand.Mods&modHigh != 0 {
			place.Index += 2
		}
		code[r.at].Args[constantSlot(&code[r.at])] = place
	}
	for rank := range 4 {
		for _, r := range reads {
			if !isGathered(face, r.operand) || reach(&code[r.at], r.operand) != rank {
				continue
			}
			word := isa.Gathered{Buffer: isa.Unused, Value: r.operand.Bits()}
			if r.operand.Kind == machine.Memory {
				word.Buffer = int(r.operand.Offset)
			}
			place, known := places[word]
			if !known {
				if n := len(h.Banks); n == 0 || rank < 3 && len(h.Banks[n-1].Gathered) == nearWords || len(h.Banks[n-1].Gathered) == isa.MemoryBytes/4 {
					h.Banks = append(h.Banks, isa.Bank{Buffer: isa.Unused, Gathered: make([]isa.Gathered, 0, min(len(reads), nearWords))})
				}
				bank := &h.Banks[len(h.Banks)-1]
				place = isa.Operand{File: isa.Constant, Bank: uint8(len(h.Banks) - 1), Index: 4 * uint32(len(bank.Gathered))}
				places[word], bank.Gathered = place, append(bank.Gathered, word)
			}
			set(r, place)
		}
	}
	for _, r := range reads {
		if !isGathered(face, r.operand) {
			bank := slices.IndexFunc(h.Banks, func(b isa.Bank) bool { return b.Buffer == int(r.operand.Offset) })
			if bank < 0 {
				bank, h.Banks = len(h.Banks), append(h.Banks, isa.Bank{Buffer: int(r.operand.Offset)})
			}
			set(r, isa.Operand{File: isa.Constant, Bank: uint8(bank), Index: r.operand.Bits()})
		}
	}
	if len(h.Banks) > isa.MaxBanks {
		return diag.Errorf(0, 0, "the shader's uniforms and constants need %d banks; nv50 has %d", len(h.Banks), isa.MaxBanks)
	}
	return nil
}
