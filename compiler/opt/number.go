package opt

import (
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// numberTable is an open-addressed set of emitted instructions.
type numberTable struct {
	slots []int32 // an instruction's place plus 1
	count int
}

func (t *numberTable) reset(size int) {
	t.slots, t.count = reuse.Zeroed(t.slots, 2<<bits.Len(uint(size))), 0
}

// find returns the slot that holds an equal instruction, or the empty one where it belongs.
func (t *numberTable) find(f *ir.Func, in *ir.Instr, args []ir.Value) *int32 {
	const multiplier = 0x9e3779b97f4a7c15
	hash := (uint64(in.Op)<<56 ^ uint64(in.Imm)<<28 ^ uint64(in.Aux)) * multiplier
	for _, a := range args {
		hash = (bits.RotateLeft64(hash, 23) ^ uint64(a)) * multiplier
	}
	for at := int(hash >> 40); ; at++ {
		slot := &t.slots[at&(len(t.slots)-1)]
		if *slot == 0 {
			return slot
		}
		old := &f.Code[*slot-1]
		if old.Op == in.Op && old.Type == in.Type && old.Imm == in.Imm && old.Aux == in.Aux &&
			slices.Equal(f.Args(int(*slot-1)), args) {
			return slot
		}
	}
}

func (t *numberTable) grow(f *ir.Func) {
	old := slices.Clone(t.slots)
	t.slots = reuse.Zeroed(t.slots, 4*len(old))
	for _, entry := range old {
		if entry != 0 {
			*t.find(f, &f.Code[entry-1], f.Args(int(entry-1))) = entry
		}
	}
}

// existing returns the visible value of a binary operation if it has been emitted, or else None.
func (r *Rewriter) existing(op ir.Op, a, b ir.Value) ir.Value {
	if !r.on(numbering) {
		return ir.None
	}
	if op.Is(ir.Commutative) && a > b {
		a, b = b, a
	}
	args := []ir.Value{a, b}
	if slot := *r.table.find(r.dst, &ir.Instr{Op: op, Type: op.ResultType(args)}, args); slot != 0 && r.visible(r.dst.Value(int(slot-1))) {
		return r.dst.Value(int(slot - 1))
	}
	return ir.None
}

// number returns an equal value that is visible here, or else adds the Pure instruction.
//
//	%a = fadd %x, %y
//	%b = fadd %y, %x   =>   readers of %b read %a
func (r *Rewriter) number(in ir.Instr, args []ir.Value) ir.Value {
	slot := r.table.find(r.dst, &in, args)
	if *slot == 0 {
		r.table.count++
	} else if old := r.dst.Value(int(*slot - 1)); r.visible(old) {
		flags := &r.dst.Code[old.Index()].Flags
		*flags = (*flags|in.Flags)&ir.Precise | *flags&in.Flags&ir.Relaxed
		return old
	}
	v := r.add(in, args...)
	*slot = int32(v.Index() + 1)
	if 2*r.table.count > len(r.table.slots) {
		r.table.grow(r.dst)
	}
	return v
}
