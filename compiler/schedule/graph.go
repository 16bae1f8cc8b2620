// Package schedule holds the dependence graph and the list scheduler of every
// back end. It works on virtual and physical registers alike; a target says how
// long results take and what fits in a bundle.
package schedule

import (
	"slices"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// EdgeKind says why one instruction must follow another.
type EdgeKind uint8

// The kinds of dependence.
const (
	ReadAfterWrite EdgeKind = iota
	WriteAfterRead
	WriteAfterWrite
	Ordered // through a stream or the frame
)

// Edge is a dependence, seen from either end.
type Edge struct {
	// Node is the other end.
	Node int32
	// Latency is the least distance in bundles; at 0 both may share one.
	Latency int16
	Kind    EdgeKind
	// Dst and Src are the earlier and the later instruction's operands, for ReadAfterWrite.
	// Src is -1 where a partial write keeps the value.
	Dst, Src int8
}

// Node is an instruction of the block. Nodes are numbered in their first order.
type Node struct {
	Instr        *machine.Instr
	Preds, Succs []Edge
	// Reads and Writes give each operand's index in Graph.Values, or -1.
	Reads, Writes []int32
	// Height is the length of the longest path to the block's end.
	Height int32
}

// Value is the content of a scalar register from one write to the next.
type Value struct {
	// Def is the node that writes it, or -1. LastUse is the last to read it, or -1.
	Def, LastUse int32
	Uses         int32
	// Weight is its size in units, or 0 outside Model.File.
	Weight  int16
	LiveOut bool
}

// Model is a target's timing. Every hook may be nil.
type Model struct {
	// Latency gives an edge's Latency. The default is 0 for WriteAfterRead, else 1.
	Latency func(from, to *machine.Instr, e Edge) int
	// Delay gives the bundles that a result is expected to take, where the hardware
	// waits for it. It counts toward Height and List.Stall.
	Delay func(in *machine.Instr) int
	// File is the register file whose pressure is tracked.
	File int
}

// Graph is the dependences within one block. Its last node is the control instruction.
type Graph struct {
	Func   *machine.Func
	Nodes  []Node
	Values []Value
	// Entering is the pressure at the block's start.
	Entering int32

	model *Model
	live  *machine.Liveness
	// Places are locations, then the elements of virtual arrays, the streams, and the pieces of the frame.
	places              []place
	arrayAt             []int32
	streamsAt, frameAt  int32
	touched, frameCuts  []int32
	readers             []reader
	preds, succs        []Edge
	predsEnd, succCount []int32
	operandValues       []int32
}

// place holds numbers plus 1, so that zero means none.
type place struct {
	writer, readers, value int32
	dst                    int8
	isTouched              bool
}

type reader struct{ node, next int32 }

// NewGraph prepares to build the graph of each block of f in turn, reusing its
// memory. Liveness is needed only for pressure, and may be nil.
func NewGraph(f *machine.Func, live *machine.Liveness, model *Model) *Graph {
	g, _ := graphs.Get().(*Graph)
	g.Func, g.model, g.live, g.arrayAt, g.touched = f, model, live, nil, g.touched[:0]
	count := int32(f.Locations())
	for v, r := range f.Regs {
		if r.Len > 0 {
			if g.arrayAt == nil {
				g.arrayAt = make([]int32, len(f.Regs))
			}
			g.arrayAt[v], count = count, count+int32(r.Len)
		}
	}
	g.streamsAt, g.frameAt = count, count+32
	g.cutFrame()
	g.places = reuse.Zeroed(g.places, int(g.frameAt)+len(g.frameCuts))
	return g
}

// cutFrame divides the frame wherever an access starts or ends, so that a large array is still one place.
func (g *Graph) cutFrame() {
	if g.frameCuts = g.frameCuts[:0]; g.Func.FrameBytes == 0 {
		return
	}
	for in := range g.Func.All {
		if from, to, _ := g.frameAccess(in); from < to {
			g.frameCuts = append(g.frameCuts, from, to)
		}
	}
	slices.Sort(g.frameCuts)
	g.frameCuts = slices.Compact(g.frameCuts)
}

var graphs = sync.Pool{New: func() any { return new(Graph) }}

// Release lets a later NewGraph have the graph's memory.
func (g *Graph) Release() { graphs.Put(g) }

// Build makes g the graph of block b.
func (g *Graph) Build(b int) {
	instrs := g.Func.Blocks[b].Instrs
	for _, p := range g.touched {
		g.places[p] = place{}
	}
	operands := 0
	for _, in := range instrs {
		operands += len(in.Dsts) + len(in.Srcs)
	}
	g.Nodes, g.Values = slices.Grow(g.Nodes[:0], len(instrs)), slices.Grow(g.Values[:0], len(instrs)+8)
	g.touched, g.readers = slices.Grow(g.touched[:0], len(instrs)+8), slices.Grow(g.readers[:0], operands)
	g.preds, g.predsEnd = slices.Grow(g.preds[:0], operands), slices.Grow(g.predsEnd[:0], len(instrs))
	g.operandValues = slices.Grow(g.operandValues[:0], operands)[:operands]
	values := g.operandValues
	for _, in := range instrs {
		dsts, all := len(in.Dsts), len(in.Dsts)+len(in.Srcs)
		g.Nodes = append(g.Nodes, Node{Instr: in, Writes: values[:dsts], Reads: values[dsts:all]})
		values = values[all:]
		g.addNode(int32(len(g.Nodes) - 1))
	}
	g.finishEdges()
	g.markLive(b)
}

func (g *Graph) addNode(n int32) {
	node, firstEdge := &g.Nodes[n], len(g.preds)
	in := node.Instr
	var buffer [8]int32
	for k, src := range in.Srcs {
		node.Reads[k] = g.use(n, src)
		for _, p := range g.appendPlaces(buffer[:0], in, src) {
			g.read(n, p, ReadAfterWrite, k)
		}
	}
	for k, dst := range in.Dsts {
		for _, p := range g.appendPlaces(buffer[:0], in, dst) {
			if dst.Mods&(machine.Keep|machine.Indexed) != 0 {
				g.read(n, p, ReadAfterWrite, -1)
			}
			g.write(n, p, false, k)
		}
		node.Writes[k] = g.define(n, dst)
	}
	for _, unit := range g.Func.Desc.ClobbersOf(in) {
		g.write(n, unit, false, -1)
	}
	reads, writes := g.Func.Desc.StreamsOf(in)
	for p := g.streamsAt; reads|writes != 0; p, reads, writes = p+1, reads>>1, writes>>1 {
		g.access(n, p, reads&1 != 0, writes&1 != 0)
	}
	from, to, stores := g.frameAccess(in)
	for piece, _ := slices.BinarySearch(g.frameCuts, from); from < to && g.frameCuts[piece] < to; piece++ {
		g.access(n, g.frameAt+int32(piece), true, stores)
	}
	// Whatever ran before the entry could overwrite its registers.
	if n > 0 && len(g.preds) == firstEdge && g.Nodes[0].Instr.Op == machine.OpEntry {
		g.addEdge(n, Edge{Node: 0, Kind: Ordered})
	}
	g.predsEnd = append(g.predsEnd, int32(len(g.preds)))
}

func (g *Graph) frameAccess(in *machine.Instr) (from, to int32, writes bool) {
	if in.Op == machine.OpSpill || in.Op == machine.OpReload {
		from, to = g.Func.Desc.FrameSpan(in)
		return from, to, in.Op == machine.OpSpill
	}
	if g.Func.Desc.Frame != nil {
		return g.Func.Desc.Frame(in)
	}
	return 0, 0, false
}

// appendPlaces is finer than liveness: a constant index touches one element of an array.
func (g *Graph) appendPlaces(list []int32, in *machine.Instr, o machine.Operand) []int32 {
	if o.Len == 0 || !o.IsReg() {
		return g.Func.AppendLocations(list, o)
	}
	first, end := int32(o.Offset), int32(o.Offset)+1
	if o.Mods&machine.Indexed != 0 || in.Op == machine.OpUndef || in.Op == machine.OpSpill || in.Op == machine.OpReload {
		first, end = 0, int32(o.Len)
	}
	for element := first; element < end; element++ {
		if o.Kind == machine.Virtual {
			list = append(list, g.arrayAt[o.Index]+element)
		} else {
			list = g.Func.AppendLocations(list, machine.Phys(o.Class, int(o.Index)+int(element)*g.Func.Desc.Classes[o.Class].Stride))
		}
	}
	return list
}

func (g *Graph) at(p int32) *place {
	place := &g.places[p]
	if !place.isTouched {
		place.isTouched, g.touched = true, append(g.touched, p)
	}
	return place
}

func (g *Graph) access(n, p int32, reads, writes bool) {
	if writes {
		g.write(n, p, true, -1)
	} else if reads {
		g.read(n, p, Ordered, -1)
	}
}

func (g *Graph) read(n, p int32, kind EdgeKind, src int) {
	place := g.at(p)
	if place.writer != 0 {
		g.addEdge(n, Edge{Node: place.writer - 1, Kind: kind, Dst: place.dst, Src: int8(src)})
	}
	g.readers = append(g.readers, reader{n, place.readers})
	place.readers = int32(len(g.readers))
}

func (g *Graph) write(n, p int32, ordered bool, dst int) {
	place, afterRead, afterWrite := g.at(p), WriteAfterRead, WriteAfterWrite
	if ordered {
		afterRead, afterWrite = Ordered, Ordered
	}
	for at := place.readers; at != 0; at = g.readers[at-1].next {
		g.addEdge(n, Edge{Node: g.readers[at-1].node, Kind: afterRead})
	}
	if place.writer != 0 {
		g.addEdge(n, Edge{Node: place.writer - 1, Kind: afterWrite, Dst: place.dst})
	}
	place.writer, place.readers, place.dst = n+1, 0, int8(dst)
}

func (g *Graph) addEdge(n int32, e Edge) {
	if e.Node == n {
		return
	}
	if g.model.Latency != nil {
		e.Latency = int16(g.model.Latency(g.Nodes[e.Node].Instr, g.Nodes[n].Instr, e))
	} else if e.Kind != WriteAfterRead {
		e.Latency = 1
	}
	// The units of one register give the same edge.
	if last := len(g.preds) - 1; n == 0 || last < int(g.predsEnd[n-1]) || g.preds[last] != e {
		g.preds = append(g.preds, e)
	}
}

// location returns the first location of a scalar register, or -1.
func (g *Graph) location(o machine.Operand) int32 {
	switch {
	case o.Len > 0 || !o.IsReg():
		return -1
	case o.Kind == machine.Virtual:
		return int32(g.Func.Desc.Units) + o.Index
	}
	return o.Index
}

func (g *Graph) newValue(def int32, o machine.Operand) {
	value := Value{Def: def, LastUse: -1}
	if class := &g.Func.Desc.Classes[o.Class]; class.File == g.model.File {
		value.Weight = int16(class.Size)
	}
	g.Values = append(g.Values, value)
	g.at(g.location(o)).value = int32(len(g.Values))
}

func (g *Graph) use(n int32, o machine.Operand) int32 {
	p := g.location(o)
	if p < 0 {
		return -1
	}
	if g.places[p].value == 0 {
		g.newValue(-1, o)
	}
	v := g.places[p].value - 1
	g.Values[v].Uses++
	g.Values[v].LastUse = n
	return v
}

func (g *Graph) define(n int32, o machine.Operand) int32 {
	p := g.location(o)
	if p < 0 {
		return -1
	}
	if !o.Partial() || g.places[p].value == 0 {
		g.newValue(n, o)
	}
	return g.places[p].value - 1
}

func (g *Graph) markLive(b int) {
	g.Entering = 0
	if g.live == nil {
		return
	}
	for _, p := range g.live.Out[b] {
		if v := g.places[p].value; v != 0 {
			g.Values[v-1].LiveOut = true
		}
	}
	desc := g.Func.Desc
	file := desc.Files[g.model.File]
	for _, p := range g.live.In[b] {
		if v := p - int32(desc.Units); v >= 0 && desc.Classes[g.Func.Regs[v].Class].File == g.model.File {
			g.Entering += int32(desc.Weight(g.Func.Reg(v)))
		} else if int(p) >= file.First && int(p) < file.First+file.Units {
			g.Entering++
		}
	}
}

// finishEdges hands each node its edges, in both directions, and its height.
func (g *Graph) finishEdges() {
	g.succCount = reuse.Zeroed(g.succCount, len(g.Nodes))
	for _, e := range g.preds {
		g.succCount[e.Node]++
	}
	g.succs = slices.Grow(g.succs[:0], len(g.preds))
	free, start := g.succs[:len(g.preds)], int32(0)
	for n := range g.Nodes {
		node, count := &g.Nodes[n], g.succCount[n]
		node.Preds, start = g.preds[start:g.predsEnd[n]:g.predsEnd[n]], g.predsEnd[n]
		node.Succs, free = free[:0:count], free[count:]
		for _, e := range node.Preds {
			from := &g.Nodes[e.Node]
			e.Node = int32(n)
			from.Succs = append(from.Succs, e)
		}
	}
	g.measureHeights()
}

func (g *Graph) delay(n int32) int32 {
	if g.model.Delay == nil {
		return 0
	}
	return int32(g.model.Delay(g.Nodes[n].Instr))
}

func (g *Graph) measureHeights() {
	for n := int32(len(g.Nodes) - 1); n >= 0; n-- {
		node, delay := &g.Nodes[n], g.delay(n)
		node.Height = 0
		for _, e := range node.Succs {
			length := int32(e.Latency)
			if e.Kind == ReadAfterWrite {
				length = max(length, delay)
			}
			node.Height = max(node.Height, length+g.Nodes[e.Node].Height)
		}
	}
}

// CriticalPath returns the bundles that the block needs however wide the machine, by Latency alone.
func (g *Graph) CriticalPath() int {
	earliest, longest := make([]int32, len(g.Nodes)), int32(0)
	for n := range g.Nodes[:len(g.Nodes)-1] {
		for _, e := range g.Nodes[n].Preds {
			earliest[n] = max(earliest[n], earliest[e.Node]+int32(e.Latency))
		}
		if op := g.Nodes[n].Instr.Op; op != machine.OpEntry && op != machine.OpUndef {
			longest = max(longest, earliest[n]+1)
		}
	}
	return int(longest)
}

// Profile writes the pressure after each node, in their first order, and returns its peak.
func (g *Graph) Profile(after []int32) (peak int32) {
	clear(after)
	for _, v := range g.Values {
		if v.Def >= 0 {
			after[v.Def] += int32(v.Weight)
		}
		if !v.LiveOut {
			after[max(v.LastUse, v.Def)] -= int32(v.Weight)
		}
	}
	now := g.Entering
	peak = now
	for n := range after {
		now += after[n]
		after[n], peak = now, max(peak, now)
	}
	return peak
}
