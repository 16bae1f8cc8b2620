package tesla

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// accessWindow is how many earlier accesses to l[] a new one is compared with.
const accessWindow = 64

// recent holds the latest accesses of a block.
type recent []*machine.Instr

func (r recent) add(in *machine.Instr) recent {
	if len(r) == accessWindow {
		r = slices.Delete(r, 0, 1)
	}
	return append(r, in)
}

// sameBase reports whether two accesses add their offsets to the same address.
func sameBase(a, b *machine.Instr) bool {
	return a.Srcs[0].Offset == b.Srcs[0].Offset && smallSource(a, classAddress) == smallSource(b, classAddress)
}

func samePlace(a, b *machine.Instr) bool { return sameBase(a, b) && a.Srcs[0] == b.Srcs[0] }

// mayOverlap is false for different arrays, and for different words from the same base.
func mayOverlap(a, b *machine.Instr) bool {
	from, to := a.Srcs[0].Index, b.Srcs[0].Index
	return a.Srcs[0].Offset == b.Srcs[0].Offset && (!sameBase(a, b) || from < to+4*int32(accessWords(b)) && to < from+4*int32(accessWords(a)))
}

// eachAccess visits the loads and stores of l[] with those before them in the block
// that are plain: one word, no predicate, and registers that never change.
func eachAccess(f *machine.Func, visit func(in *machine.Instr, plain bool, earlier recent) recent) {
	if f.FrameBytes == 0 {
		return
	}
	defs := definitions(f.RegUses())
	var earlier recent
	for in := range f.All {
		switch {
		case in.Op.IsControl():
			earlier = earlier[:0]
		case in.Op == opLoad, in.Op == opStore:
			plain := accessWords(in) == 1 && !isPredicated(in)
			for o := range in.Operands {
				plain = plain && (!o.IsReg() || defs.of(*o) != nil)
			}
			if earlier = visit(in, plain, earlier); plain && (in.Op == opLoad || in.Op == opStore) {
				earlier = earlier.add(in)
			}
		}
	}
	removeMarked(f)
}

// forwardLoads replaces a load by the register that was last stored there or loaded from there.
//
//	st l1[4], %a
//	%b = ld l1[4]   =>   %b = copy %a
func forwardLoads(f *machine.Func) {
	eachAccess(f, func(in *machine.Instr, plain bool, earlier recent) recent {
		if in.Op == opStore {
			return slices.DeleteFunc(earlier, func(e *machine.Instr) bool { return mayOverlap(e, in) })
		}
		if i := slices.IndexFunc(earlier, func(e *machine.Instr) bool { return samePlace(e, in) }); plain && i >= 0 {
			in.Op, in.Srcs = machine.OpCopy, append(in.Srcs[:0], *wordOf(earlier[i]))
		}
		return earlier
	})
}

// wordOf returns the first register that an access moves.
func wordOf(in *machine.Instr) *machine.Operand {
	if in.Op == opLoad {
		return &in.Dsts[0]
	}
	return &in.Srcs[1]
}

// removeRedundantStores drops a store that is overwritten before anything can
// read it, or that writes what the place is known to hold.
//
//	st l1[4], %a
//	st l1[4], %b   =>   st l1[4], %b
func removeRedundantStores(f *machine.Func) {
	read := map[*machine.Instr]bool{}
	eachAccess(f, func(in *machine.Instr, plain bool, earlier recent) recent {
		for _, e := range earlier {
			switch {
			case in.Op == opLoad && mayOverlap(e, in):
				read[e] = true
			case in.Op != opStore || !plain || !samePlace(e, in):
			case *wordOf(e) == *wordOf(in):
				in.Op = machine.OpInvalid
				return earlier
			case e.Op == opStore && !read[e]:
				e.Op = machine.OpInvalid
			}
		}
		return slices.DeleteFunc(earlier, func(e *machine.Instr) bool { return e.Op == machine.OpInvalid || in.Op == opStore && mayOverlap(e, in) })
	})
}

// mergeAccesses moves two or four neighbouring words of an array with one instruction.
//
//	%a = ld l1[8]
//	%b = ld l1[12]   =>   %a, %b = ld l1[8]
func mergeAccesses(f *machine.Func) {
	var defs definitions
	eachAccess(f, func(in *machine.Instr, plain bool, earlier recent) recent {
		earlier = slices.DeleteFunc(earlier, func(e *machine.Instr) bool {
			// A load joins one above it, so it passes stores to its neighbours too.
			return e.Op == opLoad && in.Op == opStore && e.Srcs[0].Offset == in.Srcs[0].Offset || e.Op == opStore && mayOverlap(e, in)
		})
		if defs == nil {
			defs = f.RegUses()
		}
		for plain && accessWords(in) < 4 && addressAlignment(defs, in) > 4*accessWords(in) {
			size := 4 * int32(accessWords(in))
			i := slices.IndexFunc(earlier, func(e *machine.Instr) bool {
				return e.Op == in.Op && sameBase(e, in) && accessWords(e) == accessWords(in) && e.Srcs[0].Index == in.Srcs[0].Index^size
			})
			if i < 0 {
				break
			}
			other, wasFirst := earlier[i], slices.Index(earlier, in) >= 0 && slices.Index(earlier, in) < i
			// Loads meet at the first of them, and stores at the last.
			if in.Op == opLoad && !wasFirst {
				in, other = other, in
			}
			earlier = slices.DeleteFunc(earlier, func(e *machine.Instr) bool { return e == other })
			absorb(in, other)
		}
		return earlier
	})
}

func addressAlignment(defs definitions, in *machine.Instr) int {
	address := smallSource(in, classAddress)
	if address.Kind == machine.None {
		return 16
	}
	if def := defs.of(address); def != nil && def.Op == opIndex {
		return 1 << def.Srcs[1].Bits()
	}
	return 4
}

// absorb makes an access take over its neighbour's words.
func absorb(in, other *machine.Instr) {
	low, high := in, other
	if other.Srcs[0].Index < in.Srcs[0].Index {
		low, high = other, in
	}
	if in.Op == opLoad {
		in.Dsts, in.Srcs[0] = slices.Concat(low.Dsts, high.Dsts), low.Srcs[0]
	} else {
		in.Srcs = slices.Concat(valuesOf(low), high.Srcs[1:])
	}
	other.Op = machine.OpInvalid
}

// lowerSpills turns the allocator's macros into accesses to l[].
//
//	spill r3 {offset=8}   =>   st l0[8], r3
func lowerSpills(f *machine.Func) {
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		if in.Op != machine.OpSpill && in.Op != machine.OpReload {
			return append(out, in)
		}
		for k, r := range slices.Concat(in.Dsts, in.Srcs) {
			place := machine.Mem(spaceLocal, 0, int(in.Attrs[0])+4*k)
			if in.Op == machine.OpSpill {
				out = append(out, f.NewInstr(opStore, in.Line, nil, place, r))
			} else {
				out = append(out, f.NewInstr(opLoad, in.Line, []machine.Operand{r}, place))
			}
		}
		return out
	})
}

func accessType(words int) isa.Options {
	return isa.Type.Of([...]uint32{isa.MemoryB32, isa.MemoryB64, isa.MemoryB128}[bits.Len(uint(words))-1])
}

// trimTextures masks out the channels that nothing reads, and packs the rest.
// The registers of the arguments are still overwritten.
//
//	%r, %g, %b, %a = texauto %s {mask=15}   =>   %g, %a = texauto %s {mask=10}
func trimTextures(f *machine.Func) {
	if len(f.Interface.Textures) == 0 {
		return
	}
	uses := f.RegUses()
	for in := range f.All {
		if !isTexture(in.Op) || in.Op == opTexGrad {
			continue
		}
		span, mask, kept, next := textureSpan(in), int32(0), 0, 0
		for channel := range 4 {
			if in.Attrs[attrMode]>>channel&1 == 0 {
				continue
			}
			if dst := in.Dsts[next]; dst.Kind != machine.Virtual || uses[dst.Index].Uses > 0 {
				in.Dsts[kept], in.Dsts[next] = dst, in.Dsts[kept]
				mask |= 1 << channel
				kept++
			}
			next++
		}
		if mask != 0 {
			in.Attrs[attrMode], in.Dsts = mask, slices.Delete(in.Dsts, max(kept, len(valuesOf(in))), span)
		}
	}
}
