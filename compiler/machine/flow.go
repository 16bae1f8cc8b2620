package machine

// Link derives every block's edges from the control instructions, which must
// nest properly. Call it after changing them.
func (f *Func) Link() {
	f.matchPartners()
	edges := make([]int32, 2*len(f.Blocks))
	predCount := make([]int32, len(f.Blocks))
	for i := range f.Blocks {
		f.Blocks[i].Reachable = i == 0
	}
	for i := range f.Blocks {
		b := &f.Blocks[i]
		b.Succs = edges[2*i : 2*i : 2*i+2]
		if b.Reachable {
			b.Succs = f.appendSuccs(b.Succs, int32(i))
		}
		for _, s := range b.Succs {
			f.Blocks[s].Reachable = true
			predCount[s]++
		}
	}
	preds := make([]int32, len(edges))
	for i, n := range predCount {
		f.Blocks[i].Preds, preds = preds[:0:n], preds[n:]
	}
	for i := range f.Blocks {
		for _, s := range f.Blocks[i].Succs {
			f.Blocks[s].Preds = append(f.Blocks[s].Preds, int32(i))
		}
	}
	f.findWaitingLanes()
}

func (f *Func) matchPartners() {
	var ifs, loops []int32
	for i := range f.Blocks {
		b, at := &f.Blocks[i], int32(i)
		b.LoopDepth = int32(len(loops))
		switch b.Control().Op {
		case OpIf:
			ifs = append(ifs, at)
		case OpElse:
			f.Blocks[ifs[len(ifs)-1]].Partner = at
		case OpEndIf:
			b.Partner, ifs = ifs[len(ifs)-1], ifs[:len(ifs)-1]
			f.Blocks[f.Blocks[b.Partner].Partner].Partner = at
		case OpLoop:
			loops = append(loops, at)
		case OpBreak, OpContinue:
			b.Partner = loops[len(loops)-1]
		case OpEndLoop:
			b.Partner, loops = loops[len(loops)-1], loops[:len(loops)-1]
			f.Blocks[b.Partner].Partner = at
		}
	}
}

func (f *Func) appendSuccs(succs []int32, i int32) []int32 {
	b := &f.Blocks[i]
	control := b.Control()
	if control.Op == OpIf || control.Op == OpEndIf || control.Op == OpLoop || control.Flags&Conditional != 0 {
		succs = append(succs, i+1)
	}
	switch control.Op {
	case OpIf, OpElse, OpEndLoop, OpContinue:
		succs = append(succs, b.Partner+1)
	case OpBreak:
		succs = append(succs, f.Blocks[b.Partner].Partner+1)
	}
	return succs
}

// findWaitingLanes notes where the rest of the wave is while each block runs:
// at the other arm or the join of a divergent if, and at the exit or (after a
// continue) the head of a divergent loop.
func (f *Func) findWaitingLanes() {
	continues := make([]bool, len(f.Blocks))
	for i := range f.Blocks {
		if b := &f.Blocks[i]; b.Control().Op == OpContinue {
			continues[b.Partner] = true
		}
	}
	var waiting []int32
	for i := range f.Blocks {
		b := &f.Blocks[i]
		b.Waiting = waiting
		opener := b
		switch b.Control().Op {
		case OpEndIf, OpEndLoop:
			waiting = f.Blocks[b.Partner].Waiting
			continue
		case OpElse:
			opener = &f.Blocks[f.Blocks[b.Partner].Partner]
		case OpIf, OpLoop:
		default:
			continue
		}
		if opener.Control().Flags&Uniform == 0 {
			outer := opener.Waiting
			waiting = append(outer[:len(outer):len(outer)], b.Partner+1)
			if continues[i] {
				waiting = append(waiting, int32(i+1))
			}
		}
	}
}
