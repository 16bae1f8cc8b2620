package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// spillChannel returns the channel of its scratch element that a spill or reload
// names. A write cannot move a value to another channel.
func spillChannel(in *machine.Instr) int { return int(in.Attrs[0]) / 4 % channels }

func checkScratch(f *machine.Func) error {
	if scratchElements(f) > maxScratchElements {
		return diag.Errorf(0, 0, "the shader needs %d bytes of scratch memory, but the chip has %d", f.FrameBytes, maxScratchElements*elementBytes)
	}
	return nil
}

// lowerSpills turns spills and reloads into scratch accesses, one for all
// neighbours that share an element and a register.
//
//	spill R1.x {offset=16}
//	spill R1.y {offset=20}   =>   scratch_write R1.x, R1.y, _, _ {element=1}
func lowerSpills(f *machine.Func) error {
	if err := checkScratch(f); err != nil {
		return err
	}
	f.FrameBytes = scratchElements(f) * elementBytes
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		var row [channels]machine.Operand
		var access *machine.Instr
		switch in.Op {
		case machine.OpSpill:
			row[spillChannel(in)] = in.Srcs[0]
			access = f.NewInstr(opScratchWrite, in.Line, nil, row[:]...)
		case machine.OpReload:
			row[spillChannel(in)] = in.Dsts[0]
			access = f.NewInstr(opScratchRead, in.Line, row[:])
		default:
			return append(out, in)
		}
		element := in.Attrs[0] / elementBytes
		access.Attrs[attrElement], access.Attrs[attrFirst], access.Attrs[attrCount] = element, element, 1
		if len(out) > 0 && mergeAccess(out[len(out)-1], access) {
			return out
		}
		return append(out, access)
	})
	return nil
}

// mergeScratchWrites joins the writes of one element's channels that follow each other.
//
//	scratch_write %a, _, _, _, %i
//	scratch_write _, %b, _, _, %i   =>   scratch_write %a, %b, _, _, %i
func mergeScratchWrites(f *machine.Func) {
	if f.FrameBytes == 0 {
		return
	}
	uses := f.RegUses()
	var open *machine.Instr
	for in := range f.All {
		switch {
		case in.Op == opScratchWrite:
			// The earlier write moves down, past code that leaves its operands alone.
			if open != nil && mergeAccess(in, open) {
				open.Op = machine.OpInvalid
			}
			open = in
		case in.Op == opScratchRead, in.Op.IsControl(),
			slices.ContainsFunc(in.Dsts, func(o machine.Operand) bool { return o.Kind == machine.Virtual && uses[o.Index].Def == nil }):
			open = nil
		}
	}
	f.Remove(func(in *machine.Instr) bool { return in.Op == machine.OpInvalid })
}

// mergeAccess adds the channels of other to into, if one instruction can move them all.
func mergeAccess(into, other *machine.Instr) bool {
	if into.Op != other.Op || into.Attrs != other.Attrs {
		return false
	}
	row, add, index, otherIndex := into.Dsts, other.Dsts, into.Srcs, other.Srcs
	if into.Op == opScratchWrite {
		row, add, index, otherIndex = into.Srcs[:channels], other.Srcs[:channels], into.Srcs[channels:], other.Srcs[channels:]
	}
	for c, a := range add {
		clashes := func(o machine.Operand) bool {
			return o.Kind == machine.Physical && (o.Index/channels != a.Index/channels || o.Index == a.Index)
		}
		if a.Kind != machine.None && (row[c].Kind != machine.None || slices.ContainsFunc(row, clashes)) {
			return false
		}
	}
	if !slices.Equal(index, otherIndex) {
		return false
	}
	for c, a := range add {
		if a.Kind != machine.None {
			row[c] = a
		}
	}
	return true
}
