package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// foldStores lets the instructions that make a vertex output write it themselves,
// if nothing else reads their register. The last of them to run still counts.
//
//	%r = fmul %a, %b
//	out[0].x = mov %r   =>   out[0].x = fmul %a, %b
func foldStores(f *machine.Func) {
	if f.Interface.Stage != ir.Vertex {
		return
	}
	type fate struct {
		stores  []*machine.Instr
		blocked bool
	}
	uses, fates := f.RegUses(), make([]fate, len(f.Regs))
	writes := make([]int32, 4*len(f.Interface.Outputs))
	for in := range f.All {
		for k, dst := range in.Dsts {
			switch {
			case dst.Kind == machine.Memory:
				writes[dst.Index]++
			case dst.Kind == machine.Virtual && (k > 0 || !rows[in.Op].toOutput && in.Op != machine.OpUndef):
				fates[dst.Index].blocked = true
			}
		}
	}
	// Only the last block surely runs after every write, and once.
	for _, in := range f.Blocks[len(f.Blocks)-1].Instrs {
		for _, dst := range in.Dsts {
			if dst.Kind == machine.Virtual && len(fates[dst.Index].stores) > 0 {
				fates[dst.Index].blocked = true
			}
		}
		if in.Op == opMov && len(in.Srcs) == 1 && in.Srcs[0].Kind == machine.Virtual && in.Attrs[attrMode] == 0 &&
			in.Dsts[0].Kind == machine.Memory && writes[in.Dsts[0].Index] == 1 {
			fates[in.Srcs[0].Index].stores = append(fates[in.Srcs[0].Index].stores, in)
		}
	}
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		if len(in.Dsts) == 0 || in.Dsts[0].Kind != machine.Virtual {
			return append(out, in)
		}
		fate, use := &fates[in.Dsts[0].Index], &uses[in.Dsts[0].Index]
		if len(fate.stores) == 0 || use.Defs > 1 && len(fate.stores) > 1 {
			return append(out, in)
		}
		folds := !fate.blocked && int(use.Uses) == len(fate.stores)
		if !folds {
			out = append(out, in)
		}
		// A value with other readers is stored at once, so that it need not live to the end.
		if !folds && (use.Defs > 1 || in.Op == machine.OpUndef) {
			return out
		}
		for _, store := range fate.stores {
			twin := store
			if folds {
				twin = in
			}
			if twin = f.Duplicate(twin); twin.Op == machine.OpCopy || !folds {
				twin.Op = opMov
			}
			if twin.Dsts[0], store.Op = store.Dsts[0], machine.OpInvalid; twin.Op != machine.OpUndef {
				out = append(out, twin)
			}
		}
		return out
	})
	removeMarked(f)
}
