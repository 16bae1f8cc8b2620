package machine

import (
	"math/bits"
	"slices"
)

// ReuseCommon removes each instruction that repeats an earlier one on every path
// to it, if wanted accepts it. Registers that are written more than once, physical
// registers, streams and effects keep an instruction from being compared.
//
//	%a = add %x, 1            %a = add %x, 1
//	%b = add %x, 1      =>    use %a
//	use %b
func ReuseCommon(f *Func, wanted func(*Instr) bool) {
	t := commonTable{f: f, uses: f.RegUses(), slots: make([]int32, 2<<bits.Len(uint(len(f.Regs))))}
	t.kept = make([]commonEntry, 0, len(f.Regs))
	replacement := make([]int32, len(f.Regs))
	var scopes []int
	f.Remove(func(in *Instr) bool {
		for k := range in.Srcs {
			if src := &in.Srcs[k]; src.Kind == Virtual && replacement[src.Index] != 0 {
				src.Index = replacement[src.Index] - 1
			}
		}
		if in.Op == OpElse || in.Op == OpEndIf || in.Op == OpEndLoop {
			t.forgetFrom(scopes[len(scopes)-1])
			scopes = scopes[:len(scopes)-1]
		}
		if in.Op == OpIf || in.Op == OpElse || in.Op == OpLoop {
			scopes = append(scopes, len(t.kept))
		}
		if !t.comparable(in) || !wanted(in) {
			return false
		}
		earlier := t.findOrAdd(in)
		for k, dst := range in.Dsts {
			if earlier != nil && dst.Kind == Virtual {
				replacement[dst.Index] = earlier.Dsts[k].Index + 1
			}
		}
		return earlier != nil
	})
}

// commonTable is a hash table whose newest entries can be taken back.
type commonTable struct {
	f     *Func
	uses  []RegUse
	slots []int32 // an index into kept, plus 1
	kept  []commonEntry
}

type commonEntry struct {
	instr      *Instr
	slot, next int32
}

func (t *commonTable) comparable(in *Instr) bool {
	if len(in.Dsts) == 0 || in.Op == OpUndef || t.f.Desc.Is(in.Op, Effect) {
		return false
	}
	for o := range in.Operands {
		if o.Kind == Physical || o.Kind == Virtual && (t.uses[o.Index].Def == nil || o.Partial() || t.f.Regs[o.Index].Pinned) {
			return false
		}
	}
	reads, writes := t.f.Desc.StreamsOf(in)
	return reads|writes == 0 && in.Op != OpReload && !slices.ContainsFunc(in.Dsts, func(o Operand) bool { return o.Kind == Memory })
}

func (t *commonTable) findOrAdd(in *Instr) *Instr {
	const golden = 0x9e3779b1
	hash := uint32(in.Op)
	for _, src := range in.Srcs {
		hash = (bits.RotateLeft32(hash, 5) ^ src.Bits() ^ uint32(src.Kind)<<24) * golden
	}
	slot := int32(uint64(hash*golden) * uint64(len(t.slots)) >> 32)
	for at := t.slots[slot]; at != 0; at = t.kept[at-1].next {
		if other := t.kept[at-1].instr; other.Op == in.Op && other.Flags == in.Flags && other.Attrs == in.Attrs &&
			slices.Equal(other.Srcs, in.Srcs) && slices.EqualFunc(other.Dsts, in.Dsts, sameShape) {
			return other
		}
	}
	t.kept = append(t.kept, commonEntry{in, slot, t.slots[slot]})
	t.slots[slot] = int32(len(t.kept))
	return nil
}

func sameShape(a, b Operand) bool { return a.Kind == b.Kind && a.Class == b.Class && a.Mods == b.Mods }

func (t *commonTable) forgetFrom(first int) {
	for _, e := range slices.Backward(t.kept[first:]) {
		t.slots[e.slot] = e.next
	}
	t.kept = t.kept[:first]
}
