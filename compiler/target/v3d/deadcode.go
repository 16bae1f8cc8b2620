package v3d

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// removeDeadCode deletes what nothing needs. It starts from the side effects and
// marks backwards, through registers and through the chip's hidden state, so dead
// chains and cycles go in one run. The idea is that of Mesa's vir_opt_dead_code.c.
//
//	unifa = mov address0[16]          unifa = mov address0[20]
//	%a = ldunifa   (unused)           %b = ldunifa
//	%b = ldunifa                 =>   _ = ldunifa
//	%c = ldunifa   (unused)           %d = ldunifa
//	%d = ldunifa
//	%e = ldunifa   (unused)
func removeDeadCode(f *machine.Func) {
	d := deadCode{f: f, needed: make([]bool, len(f.Regs)), entering: make([]hidden, len(f.Blocks))}
	d.verdicts, d.waiting = make([]verdict, f.MaxID()+1), make([]int32, len(f.Regs))
	for d.changed = true; d.changed; {
		d.changed = false
		for b := len(f.Blocks) - 1; b >= 0; b-- {
			d.mark(b)
		}
	}
	f.Remove(d.sweep)
	if d.hasUnifa {
		for b := range f.Blocks {
			dropLeadingLoads(f, &f.Blocks[b])
		}
	}
}

// hidden is a set of the things outside the registers that instructions pass on.
type hidden uint8

const (
	flagA hidden = 1 << iota
	flagB
	product // rtop
	pointer // of unifa
)

type verdict struct{ stays, writesFlags, doubted bool }

// doubt is a link in a list of instructions; next counts from 1.
type doubt struct {
	in   *machine.Instr
	next int32
}

type deadCode struct {
	f      *machine.Func
	needed []bool
	// waiting lists, by register, the writers that have looked dead. Needing it revives
	// them at once, however long the chain; only hidden state calls for another round.
	waiting  []int32
	doubts   []doubt
	revived  []*machine.Instr
	entering []hidden
	verdicts []verdict // by ID
	changed  bool
	hasUnifa bool
}

func (d *deadCode) mark(b int) {
	block := &d.f.Blocks[b]
	var live hidden
	for _, next := range block.Succs {
		live |= d.entering[next]
	}
	for i := len(block.Instrs) - 1; i >= 0; i-- {
		in := block.Instrs[i]
		v := d.judge(in, live)
		if v.stays {
			live = liveBefore(in, live, v.writesFlags)
			d.needSources(in)
		} else if v.doubted = true; !d.verdicts[in.ID].doubted {
			d.doubt(in)
		}
		d.verdicts[in.ID] = v
	}
	if d.entering[b] != live {
		d.entering[b], d.changed = live, d.changed || block.LoopDepth > 0
	}
}

func (d *deadCode) doubt(in *machine.Instr) {
	for _, dst := range in.Dsts {
		if dst.Kind == machine.Virtual {
			d.doubts = append(d.doubts, doubt{in, d.waiting[dst.Index]})
			d.waiting[dst.Index] = int32(len(d.doubts))
		}
	}
}

func (d *deadCode) needSources(in *machine.Instr) {
	for d.revived = append(d.revived, in); len(d.revived) > 0; {
		in, d.revived = d.revived[len(d.revived)-1], d.revived[:len(d.revived)-1]
		for _, src := range in.Srcs {
			if src.Kind != machine.Virtual || d.needed[src.Index] {
				continue
			}
			d.needed[src.Index] = true
			for at := d.waiting[src.Index]; at != 0; at = d.doubts[at-1].next {
				d.revived, d.changed = append(d.revived, d.doubts[at-1].in), true
			}
		}
	}
}

func (d *deadCode) judge(in *machine.Instr, live hidden) (v verdict) {
	if isALU(in) {
		// A push also moves A to B, so it is needed while either flag is.
		write := flagsOf(in)
		v.writesFlags = write.IsPush() && live&(flagA|flagB) != 0 || write.IsUpdate() && live&flagA != 0
	}
	for _, dst := range in.Dsts {
		switch {
		case dst.Kind == machine.Virtual:
			v.stays = v.stays || d.needed[dst.Index]
		case dst.Kind == machine.None, is(dst, flags):
		case is(dst, rtop):
			v.stays = v.stays || live&product != 0
		case magicDest(in) == isa.Unifa:
			v.stays, d.hasUnifa = v.stays || live&pointer != 0, true
		default:
			v.stays = true
		}
	}
	if in.Op == opLdunifa {
		v.stays = v.stays || live&pointer != 0 // a later load counts on this one to advance the address
	} else {
		v.stays = v.stays || v.writesFlags || d.f.Desc.Is(in.Op, machine.Effect)
	}
	return v
}

func liveBefore(in *machine.Instr, live hidden, writesFlags bool) hidden {
	if writesFlags && flagsOf(in).IsPush() {
		live = live&^(flagA|flagB) | live&flagB>>1
	}
	switch {
	case in.Op == opLdunifa:
		live |= pointer
	case magicDest(in) == isa.Unifa:
		live &^= pointer
	}
	if op := isaOp(in); op == isa.MultOp || op == isa.UMul24 {
		live &^= product
	}
	for _, src := range in.Srcs {
		switch {
		case is(src, rtop):
			live |= product
		case !is(src, flags):
		case !in.Op.IsControl() && (condOf(in) == isa.IfB || condOf(in) == isa.IfNotB):
			live |= flagB
		default:
			live |= flagA
		}
	}
	return live
}

// sweep reports whether an instruction goes, and strips what is unused from one that stays.
func (d *deadCode) sweep(in *machine.Instr) bool {
	v := d.verdicts[in.ID]
	if !v.stays {
		return true
	}
	if isALU(in) && flagsOf(in) != isa.NoFlags && !v.writesFlags {
		in.Dsts, in.Attrs[attrFlags] = in.Dsts[:1], 0
	}
	if isaOp(in).Is(isa.SFU | isa.ReadsVPM) {
		return false // the chip needs a real register for these
	}
	for k, dst := range in.Dsts {
		if dst.Kind == machine.Virtual && !d.needed[dst.Index] {
			in.Dsts[k] = none
		}
	}
	for in.Op == opLoad && in.Dsts[len(in.Dsts)-1] == none {
		in.Dsts = in.Dsts[:len(in.Dsts)-1]
	}
	return false
}

// dropLeadingLoads removes the unused loads that start a sequence, and moves its address past them.
func dropLeadingLoads(f *machine.Func, b *machine.Block) {
	out := make([]*machine.Instr, 0, len(b.Instrs))
	start := -1 // the unifa write in out, while no load of its sequence has stayed
	for _, in := range b.Instrs {
		switch {
		case in.Op == opLdunifa && in.Dsts[0] == none && start >= 0:
			out, start = advanceAddress(f, out, start)
			continue
		case in.Op == opLdunifa:
			start = -1
		case magicDest(in) == isa.Unifa:
			start = len(out)
		}
		out = append(out, in)
	}
	b.Instrs = out
}
