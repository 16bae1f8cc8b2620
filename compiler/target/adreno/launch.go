package adreno

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// launch builds the launch header, and is the placer of the code that goes with it.
type launch struct {
	header isa.Header
	// locations holds the first location of each input slot, from the point coordinate's on.
	locations []int32
	pooled    map[uint32]int32
}

// launchShape returns the part of the header that the interface alone decides.
func launchShape(f *machine.Func) isa.Header {
	iface := &f.Interface
	h := isa.Header{Stage: iface.Stage, GroupSize: iface.LocalSize[0] * iface.LocalSize[1] * iface.LocalSize[2]}
	for _, b := range iface.Buffers {
		if b.Kind == ir.Shared {
			h.SharedBytes = b.Size
		}
	}
	return h
}

func regsOf(vector []operand) isa.Regs {
	start := vectorStart(vector)
	return isa.Regs{Reg: int(start.Value), Mask: writeMask(vector), Half: start.Half}
}

func (l *launch) start(f *machine.Func) error {
	h := &l.header
	*h = launchShape(f)
	h.Registers = max(roundUp(regalloc.Footprint(f, 0), unitsPerReg)/unitsPerReg, 1)
	h.PrivateBytes = roundUp(f.FrameBytes, isa.PrivateAlignment)
	h.Uploads, h.FirstImmediate = placedUploads(f)
	entry := f.Blocks[0].Instrs[0]
	if h.Stage == ir.Fragment {
		if err := l.placeVaryings(f, entry); err != nil {
			return err
		}
	}
	for k, kind := range entry.Srcs {
		switch regs := regsOf(entry.Dsts[4*k : 4*k+4]); {
		case regs.Mask == 0:
		case kind.Class == attributeSpace:
			h.Attributes = append(h.Attributes, isa.Port{Slot: int(kind.Index), Regs: regs})
		case kind.Class == prefetchSpace:
			h.Prefetches = append(h.Prefetches, isa.Prefetch{Location: int(l.location(kind.Index/4, kind.Index%4)), Texture: int(kind.Offset), Regs: regs})
		default:
			h.System = append(h.System, isa.SystemPort{Value: systemValues[kind.Class-firstSystemSpace], Regs: regs})
		}
	}
	outputs := f.Blocks[len(f.Blocks)-1].Control().Srcs
	for slot := range len(outputs) / 4 {
		if regs := regsOf(outputs[4*slot : 4*slot+4]); regs.Mask != 0 {
			h.Outputs = append(h.Outputs, isa.Port{Slot: slot, Regs: regs})
		}
	}
	return nil
}

// placeVaryings packs the input slots, each up to the last component that is read.
func (l *launch) placeVaryings(f *machine.Func, entry *machine.Instr) error {
	l.locations = make([]int32, len(f.Interface.Inputs)+1)
	read, line := l.locations, int32(0)
	for _, kind := range entry.Srcs {
		if kind.Class == prefetchSpace {
			read[kind.Index/4+1] |= 3 << (kind.Index % 4)
		}
	}
	for in := range f.All {
		if chipOp(in.Op).Is(isa.Varying) && in.Op != opRelease {
			read[in.Attrs[slotAttr]+1] |= 1 << in.Attrs[componentAttr]
			line = in.Line
		}
	}
	next := 0
	for k, mask := range read {
		if width := bits.Len32(uint32(mask)); width > 0 {
			l.header.Varyings = append(l.header.Varyings, isa.VaryingMap{Slot: k - 1, Location: next, Width: width})
			l.locations[k], next = int32(next), next+width
		}
	}
	if next > isa.MaxVaryingWords {
		return diag.Errorf(int(line), 0, "the shader reads %d components of varyings, but a630 has %d", next, isa.MaxVaryingWords)
	}
	return nil
}

func (l *launch) location(slot, component int32) int32 { return l.locations[slot+1] + component }

func (l *launch) immediate(word uint32) int32 {
	const searched = 32 // beyond these, a map is quicker
	h := &l.header
	if i := slices.Index(h.Immediates[:min(len(h.Immediates), searched)], word); i >= 0 {
		return int32(h.FirstImmediate + i)
	}
	at, known := l.pooled[word]
	if !known {
		at, h.Immediates = int32(h.FirstImmediate+len(h.Immediates)), append(h.Immediates, word)
		if len(h.Immediates) == searched {
			l.pooled = map[uint32]int32{}
		} else if l.pooled != nil {
			l.pooled[word] = at
		}
	}
	return at
}

// finish sizes the const file.
func (l *launch) finish(f *machine.Func) error {
	h := &l.header
	h.ConstVectors = roundUp(h.FirstImmediate+len(h.Immediates), uploadWords) / 4
	if most := isa.MaxConstVectors(f.Interface.Stage); h.ConstVectors > most {
		return diag.Errorf(0, 0, "the uniforms and immediates take %d const vectors, but a630 has %d", h.ConstVectors, most)
	}
	return nil
}
