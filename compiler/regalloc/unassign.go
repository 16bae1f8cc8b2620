package regalloc

import "github.com/slotwise-gpu/slotwise/compiler/machine"

// Unassign undoes allocation in one file, so that a scheduler may rename: each
// web of writes and the reads that they reach becomes a virtual register of the
// given class, whose Size must be 1. What OpEntry writes stays precoloured.
//
//	R0.x = mul ..;  R1.x = add R0.x ..;  R0.x = mul ..   =>   %0 = mul ..;  %1 = add %0 ..;  %2 = mul ..
//
// It reports false, with the function unchanged, if a register is used both
// alone and as part of an array.
func Unassign(f *machine.Func, file int, class machine.Class) bool {
	first := int32(f.Desc.Files[file].First)
	w := webs{f: f, first: first, end: first + int32(f.Desc.Files[file].Units), live: f.Liveness(), current: make([]int32, f.Desc.Units)}
	w.find()
	regOf := make([]int32, len(w.sets))
	regs := make([]machine.Reg, 0, len(w.sets))
	for _, use := range w.uses {
		web, o := w.sets.find(use.node), use.operand
		if regOf[web] == 0 {
			regs = append(regs, machine.Reg{Class: class, Len: o.Len, Unit: o.Index})
			regOf[web] = int32(len(regs))
		}
		reg := &regs[regOf[web]-1]
		if reg.Len != o.Len || reg.Unit != o.Index {
			return false
		}
		reg.Pinned = reg.Pinned || use.pinned
	}
	f.Regs = regs
	for _, use := range w.uses {
		use.operand.Rename(f.Reg(regOf[w.sets.find(use.node)] - 1))
	}
	return true
}

type webs struct {
	f          *machine.Func
	first, end int32
	live       *machine.Liveness
	sets       unionFind
	// current is the node that each unit holds, plus 1.
	current []int32
	uses    []webUse
}

type webUse struct {
	operand *machine.Operand
	node    int32
	pinned  bool
}

func (w *webs) newNode() int32 {
	w.sets = append(w.sets, 0)
	return int32(len(w.sets) - 1)
}

func (w *webs) find() {
	w.uses = make([]webUse, 0, 3*w.f.MaxID())
	// A block's live-in units have consecutive nodes, in the order of live.In.
	firstNode := make([]int32, len(w.f.Blocks))
	for b := range w.f.Blocks {
		firstNode[b] = int32(len(w.sets))
		w.sets = append(w.sets, make(unionFind, len(w.live.In[b]))...)
	}
	for b := range w.f.Blocks {
		for k, unit := range w.live.In[b] {
			w.current[unit] = firstNode[b] + int32(k) + 1
		}
		for _, in := range w.f.Blocks[b].Instrs {
			for k := range in.Srcs {
				w.touch(&in.Srcs[k], false, false)
			}
			for k := range in.Dsts {
				w.touch(&in.Dsts[k], in.Kills(in.Dsts[k]), in.Op == machine.OpEntry)
			}
		}
		for _, s := range w.f.Blocks[b].Succs {
			for k, unit := range w.live.In[s] {
				if w.current[unit] != 0 {
					w.sets.join(w.sets.find(w.current[unit]-1), w.sets.find(firstNode[s]+int32(k)))
				}
			}
		}
	}
}

func (w *webs) touch(o *machine.Operand, kills, pinned bool) {
	if o.Kind != machine.Physical || o.Index < w.first || o.Index >= w.end {
		return
	}
	node := w.current[o.Index] - 1
	if kills || node < 0 {
		node = w.newNode()
	}
	var buffer [8]int32
	for _, unit := range w.f.AppendLocations(buffer[:0], *o) {
		if !kills && w.current[unit] != 0 {
			w.sets.join(w.sets.find(w.current[unit]-1), w.sets.find(node))
		}
		w.current[unit] = node + 1
	}
	w.uses = append(w.uses, webUse{o, node, pinned})
}
