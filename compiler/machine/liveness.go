package machine

import (
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
)

// A location is a unit, or Desc.Units plus the number of a virtual register.

// Locations returns the number of locations.
func (f *Func) Locations() int { return f.Desc.Units + len(f.Regs) }

// AppendLocations appends what an operand covers: a virtual register, the units
// of a physical register or of its whole array, or nothing.
func (f *Func) AppendLocations(list []int32, o Operand) []int32 {
	switch o.Kind {
	case Virtual:
		return append(list, int32(f.Desc.Units)+o.Index)
	case Physical:
		class := &f.Desc.Classes[o.Class]
		for element := range max(int(o.Len), 1) {
			for k := range class.Size {
				list = append(list, o.Index+int32(element*class.Stride+k))
			}
		}
	}
	return list
}

// Kills reports whether writing the destination ends the life of what it held.
func (in *Instr) Kills(dst Operand) bool {
	return !dst.Partial() || in.Op == OpUndef || in.Op == OpReload
}

// Liveness lists locations by block, in ascending order for In and Out.
type Liveness struct {
	// In and Out follow the paths of one lane.
	In, Out [][]int32
	// Parked holds what only waiting lanes need, yet the block could destroy: all
	// of it if the block has an AllLanes write, else what AllLanes writes made.
	Parked [][]int32
}

// pair is an entry of a sparse table.
type pair struct{ key, value int32 }

// group sorts pairs into one list for each key, keeping their order.
func group(pairs []pair, keys int) [][]int32 {
	counts := make([]int32, keys)
	for _, p := range pairs {
		counts[p.key]++
	}
	lists, pool := make([][]int32, keys), make([]int32, len(pairs))
	for k, n := range counts {
		lists[k], pool = pool[:0:n], pool[n:]
	}
	for _, p := range pairs {
		lists[p.key] = append(lists[p.key], p.value)
	}
	return lists
}

// Liveness walks back from each location's uses to its definitions, so it costs
// the total size of the live ranges rather than blocks times locations.
func (f *Func) Liveness() *Liveness {
	n := len(f.Blocks)
	if n == 1 {
		empty := make([][]int32, 1)
		return &Liveness{In: empty, Out: empty, Parked: empty}
	}
	scratch, _ := livenessScratches.Get().(*livenessScratch)
	defer livenessScratches.Put(scratch)
	reads, kills, in, out := &scratch.reads, &scratch.kills, scratch.in[:0], scratch.out[:0]
	f.summarise(reads, kills)
	var stack []int32
	// Stamps hold the location being walked, plus 1.
	stamps := make([]struct{ killed, in, out int32 }, n)
	for location := range int32(f.Locations()) {
		if reads.head[location] == 0 {
			continue
		}
		stamp := location + 1
		for at := kills.head[location]; at != 0; at = kills.links[at-1].key {
			stamps[kills.links[at-1].value].killed = stamp
		}
		for at := reads.head[location]; at != 0; at = reads.links[at-1].key {
			stack = append(stack, reads.links[at-1].value)
		}
		for len(stack) > 0 {
			b := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if stamps[b].in == stamp {
				continue
			}
			stamps[b].in = stamp
			in = append(in, pair{b, location})
			for _, p := range f.Blocks[b].Preds {
				if stamps[p].out != stamp {
					stamps[p].out = stamp
					out = append(out, pair{p, location})
					if stamps[p].killed != stamp {
						stack = append(stack, p)
					}
				}
			}
		}
	}
	scratch.in, scratch.out = in, out
	live := &Liveness{In: group(in, n), Out: group(out, n)}
	live.Parked = group(f.parked(live.In), n)
	return live
}

type livenessScratch struct {
	reads, kills chains
	in, out      []pair
}

var livenessScratches = sync.Pool{New: func() any { return new(livenessScratch) }}

// chains holds a linked list of blocks for each location.
type chains struct {
	head  []int32
	links []pair // key is the next link plus 1, value the block
}

func (c *chains) endsWith(location, block int32) bool {
	return c.head[location] != 0 && c.links[c.head[location]-1].value == block
}

func (c *chains) add(location, block int32) {
	if !c.endsWith(location, block) {
		c.links = append(c.links, pair{c.head[location], block})
		c.head[location] = int32(len(c.links))
	}
}

// summarise finds the blocks that read each location before writing it, and those that write it.
func (f *Func) summarise(reads, kills *chains) {
	*reads = chains{reuse.Zeroed(reads.head, f.Locations()), reads.links[:0]}
	*kills = chains{reuse.Zeroed(kills.head, f.Locations()), kills.links[:0]}
	var read, written []int32
	for i := range f.Blocks {
		b, instrs := int32(i), f.Blocks[i].Instrs
		for k, in := range instrs {
			read = read[:0]
			for _, src := range in.Srcs {
				read = f.AppendLocations(read, src)
			}
			for _, dst := range in.Dsts {
				if in.Kills(dst) {
					written = f.AppendLocations(written, dst)
				} else {
					read = f.AppendLocations(read, dst)
				}
			}
			for _, location := range read {
				if !kills.endsWith(location, b) {
					reads.add(location, b)
				}
			}
			if k+1 == len(instrs) || instrs[k+1].Flags&Bundled == 0 {
				for _, location := range written {
					kills.add(location, b)
				}
				written = written[:0]
			}
		}
	}
}

func (f *Func) parked(liveIn [][]int32) (parked []pair) {
	var wide []int32
	writesAll := make([]bool, len(f.Blocks))
	for b := range f.Blocks {
		for _, in := range f.Blocks[b].Instrs {
			if in.Flags&AllLanes != 0 {
				writesAll[b] = true
				for _, dst := range in.Dsts {
					wide = f.AppendLocations(wide, dst)
				}
			}
		}
	}
	if len(wide) == 0 {
		return nil
	}
	isWide, seen := make([]bool, f.Locations()), make([]int32, f.Locations())
	for _, location := range wide {
		isWide[location] = true
	}
	for b := range int32(len(f.Blocks)) {
		for _, resume := range f.Blocks[b].Waiting {
			for _, location := range liveIn[resume] {
				if (writesAll[b] || isWide[location]) && seen[location] != b+1 {
					seen[location] = b + 1
					parked = append(parked, pair{b, location})
				}
			}
		}
	}
	return parked
}
