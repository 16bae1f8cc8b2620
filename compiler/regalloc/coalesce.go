package regalloc

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// Coalesce gives both sides of a copy one virtual register wherever neither is
// written while the other is live. Copies in the deepest loops go first.
//
//	%b = add %a, 1
//	%a = copy %b      =>   %a = add %a, 1
func Coalesce(f *machine.Func) {
	type move struct{ dst, src, depth int32 }
	var moves []move
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			if isVirtualMove(in) {
				moves = append(moves, move{in.Dsts[0].Index, in.Srcs[0].Index, f.Blocks[b].LoopDepth})
			}
		}
	}
	if len(moves) == 0 {
		return
	}
	slices.SortStableFunc(moves, func(a, b move) int { return int(b.depth - a.depth) })
	c := newCoalescer(f)
	for _, m := range moves {
		c.tryMerge(c.sets.find(m.dst), c.sets.find(m.src))
	}
	f.Remove(func(in *machine.Instr) bool {
		for o := range in.Operands {
			if o.Kind == machine.Virtual {
				o.Rename(f.Reg(c.sets.find(o.Index)))
			}
		}
		return isIdentity(in)
	})
}

func isVirtualMove(in *machine.Instr) bool {
	return in.IsMove() && in.Dsts[0].Kind == machine.Virtual && in.Srcs[0].Kind == machine.Virtual
}

func isIdentity(in *machine.Instr) bool {
	return in.IsMove() && in.Dsts[0].Kind == in.Srcs[0].Kind && in.Dsts[0].Index == in.Srcs[0].Index
}

// unionFind holds each element's parent plus 1, or 0 for a root.
type unionFind []int32

func (u unionFind) find(v int32) int32 {
	root := v
	for u[root] != 0 {
		root = u[root] - 1
	}
	for v != root {
		v, u[v] = u[v]-1, root+1
	}
	return root
}

// join makes the root a child of the other root.
func (u unionFind) join(child, parent int32) {
	if child != parent {
		u[child] = parent + 1
	}
}

// write is a definition; copyOf is the register that it copies, or -1.
type write struct{ position, copyOf int32 }

func (w write) compare(position int32) int { return int(w.position - position) }

type coalescer struct {
	f      *machine.Func
	ranges *ranges
	sets   unionFind
	// writes holds each set's, in order.
	writes [][]write
	pinned []int32
}

func newCoalescer(f *machine.Func) *coalescer {
	c := &coalescer{f: f, ranges: liveRanges(f, f.Liveness()), sets: make(unionFind, len(f.Regs))}
	c.writes = make([][]write, len(f.Regs))
	firsts := make([]write, len(f.Regs)) // most registers have just one
	for in := range f.All {
		for _, dst := range in.Dsts {
			if dst.Kind != machine.Virtual {
				continue
			}
			v, w := dst.Index, write{c.ranges.defPosition(f, in), -1}
			if isVirtualMove(in) {
				w.copyOf = in.Srcs[0].Index
			}
			if c.writes[v] == nil {
				c.writes[v] = firsts[v : v : v+1]
			}
			c.writes[v] = append(c.writes[v], w)
		}
	}
	for v, r := range f.Regs {
		if r.Pinned {
			c.pinned = append(c.pinned, int32(v))
		}
	}
	return c
}

// smallClass is the size below which a class is too scarce to hold a long-lived value.
const smallClass = 8

func (c *coalescer) tryMerge(a, b int32) {
	if len(c.writes[a]) < len(c.writes[b]) {
		a, b = b, a
	}
	desc, ra, rb := c.f.Desc, &c.f.Regs[a], &c.f.Regs[b]
	class := desc.Meet(ra.Class, rb.Class)
	if a == b || class == machine.NoClass || ra.Class != rb.Class && len(desc.Classes[class].Regs) < smallClass {
		return
	}
	if c.overwrites(b, a) || c.overwrites(a, b) || !c.pinAllows(a, b, class) || !c.pinAllows(b, a, class) {
		return
	}
	c.sets.join(b, a)
	ra.Class = class
	if rb.Pinned {
		ra.Pinned, ra.Unit = true, rb.Unit
	}
	c.ranges.regs[a] = c.ranges.regs[a].union(c.ranges.regs[b])
	for _, w := range c.writes[b] {
		i, _ := slices.BinarySearchFunc(c.writes[a], w.position, write.compare)
		c.writes[a] = slices.Insert(c.writes[a], i, w)
	}
}

// overwrites reports whether set a is written, other than from b, while b is live.
func (c *coalescer) overwrites(a, b int32) bool {
	writes, lives := c.writes[a], c.ranges.regs[b]
	if len(writes) == 0 {
		return false
	}
	for _, life := range lives[lives.after(writes[0].position):] {
		i, _ := slices.BinarySearchFunc(writes, life.from, write.compare)
		for writes = writes[i:]; len(writes) > 0 && writes[0].position < life.to; writes = writes[1:] {
			if w := writes[0]; w.copyOf < 0 || c.sets.find(w.copyOf) != b {
				return true
			}
		}
		if len(writes) == 0 {
			break
		}
	}
	return false
}

// pinAllows reports whether, if a is precoloured, its register is free for b too.
func (c *coalescer) pinAllows(a, b int32, class machine.Class) bool {
	ra, rb, wanted := c.f.Regs[a], c.f.Regs[b], c.ranges.regs[b]
	if !ra.Pinned {
		return true
	}
	classes := c.f.Desc.Classes
	if rb.Pinned && rb.Unit != ra.Unit || !classes[class].Has(int(ra.Unit)) {
		return false
	}
	end := ra.Unit + int32(classes[class].Size)
	for unit := ra.Unit; unit < min(end, int32(len(c.ranges.units))); unit++ {
		if c.ranges.units[unit].overlaps(wanted) {
			return false
		}
	}
	return !slices.ContainsFunc(c.pinned, func(other int32) bool {
		other = c.sets.find(other)
		r := c.f.Regs[other]
		return other != a && other != b && r.Unit < end && ra.Unit < r.Unit+int32(classes[r.Class].Size) &&
			c.ranges.regs[other].overlaps(wanted)
	})
}
