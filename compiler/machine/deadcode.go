package machine

// RemoveDeadCode deletes instructions whose virtual results nothing needs, dead
// cycles included, and masks the unused results of those that allow it.
//
//	%a, %b = sample ..   (only %b is used)   =>   _, %b = sample ..
func RemoveDeadCode(f *Func) {
	needed := make([]bool, len(f.Regs))
	isLive := func(in *Instr) bool {
		for _, dst := range in.Dsts {
			if dst.Kind == Physical || dst.Kind == Memory || dst.Kind == Virtual && needed[dst.Index] {
				return true
			}
		}
		return f.Desc.Is(in.Op, Effect)
	}
	// Walking backwards settles all but loop-carried values in one sweep. For
	// those, each register keeps its writers that have looked dead so far.
	waiting := chains{head: make([]int32, len(f.Regs))}
	var doubtful, work []*Instr
	for b := len(f.Blocks) - 1; b >= 0; b-- {
		instrs := f.Blocks[b].Instrs
		for i := len(instrs) - 1; i >= 0; i-- {
			if in := instrs[i]; isLive(in) {
				work = append(work, in)
			} else {
				for _, dst := range in.Dsts {
					if dst.Kind == Virtual {
						waiting.add(dst.Index, int32(len(doubtful)))
					}
				}
				doubtful = append(doubtful, in)
			}
			for len(work) > 0 {
				in := work[len(work)-1]
				work = work[:len(work)-1]
				for _, src := range in.Srcs {
					if src.Kind == Virtual && !needed[src.Index] {
						needed[src.Index] = true
						for at := waiting.head[src.Index]; at != 0; at = waiting.links[at-1].key {
							work = append(work, doubtful[waiting.links[at-1].value])
						}
					}
				}
			}
		}
	}
	f.Remove(func(in *Instr) bool {
		if !isLive(in) {
			return true
		}
		if f.Desc.Is(in.Op, Maskable) {
			for k, dst := range in.Dsts {
				if dst.Kind == Virtual && !needed[dst.Index] {
					in.Dsts[k] = Operand{}
				}
			}
		}
		return false
	})
}

// RegUse says how a virtual register is written and read.
type RegUse struct {
	// Def is the only instruction that writes it, or nil if there are several.
	Def        *Instr
	Defs, Uses int32
}

// RegUses describes every virtual register, for passes that match patterns.
func (f *Func) RegUses() []RegUse {
	uses := make([]RegUse, len(f.Regs))
	for in := range f.All {
		for _, src := range in.Srcs {
			if src.Kind == Virtual {
				uses[src.Index].Uses++
			}
		}
		for _, dst := range in.Dsts {
			if dst.Kind == Virtual {
				use := &uses[dst.Index]
				if use.Def, use.Defs = in, use.Defs+1; use.Defs > 1 {
					use.Def = nil
				}
			}
		}
	}
	return uses
}
