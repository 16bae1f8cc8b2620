package schedule

import (
	"fmt"
	"slices"
	"sort"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
)

// Reason says why an instruction cannot go in the bundle being filled, in words
// for the user, such as "would need a fifth literal". Use constants: it is made often.
type Reason string

// Fits is the absence of a reason.
const Fits Reason = ""

// TooManyRegisters is the reason for an instruction that Affordable turned down.
const TooManyRegisters Reason = "would keep too many values alive"

// Refusal records an instruction that stayed out of a bundle.
type Refusal struct {
	Node   int32
	Reason Reason
}

// List schedules a graph from the top down. The target drives it:
//
//	for !list.Done() {
//		list.Fill(bundle.try)
//		list.Advance()
//	}
//
// The control instruction is never offered; it comes last, at Earliest.
type List struct {
	*Graph
	// Priority orders the ready nodes, highest first, and then by number. Start
	// sets it to their heights; change it before the first Fill or Ready.
	Priority []int32
	// Limit is the pressure that the schedule may reach, or 0 for any. The first
	// order's own peak is always allowed.
	Limit int32
	// Window is how many ready nodes Fill tries, and Reach how far a node may move up when there is a Limit.
	Window, Reach int32
	// Explain keeps the refusals of the bundle being filled.
	Explain bool

	Cycle    int32
	Pressure int32
	// Peak is the pressure's peak in the first order.
	Peak int32

	state    []nodeState
	ready    []int32
	started  bool
	left     int
	frontier int32
	usesLeft []int32
	// projected is the pressure after each node if all the rest ran in their first order.
	projected []int32
	refusals  []Refusal
	round     int32
}

type nodeState struct {
	waitsFor, earliest, arrives, cycle, triedIn int32
}

// Start begins a schedule of g. A List may be started again and again.
func (l *List) Start(g *Graph) {
	n := len(g.Nodes)
	l.Graph, l.Cycle, l.Pressure, l.left, l.frontier, l.started = g, 0, g.Entering, n-1, 0, false
	l.state, l.Priority, l.projected = reuse.Zeroed(l.state, n), reuse.Zeroed(l.Priority, n), reuse.Zeroed(l.projected, n)
	l.usesLeft, l.ready, l.refusals = reuse.Zeroed(l.usesLeft, len(g.Values)), l.ready[:0], l.refusals[:0]
	for i := range g.Nodes {
		l.state[i] = nodeState{waitsFor: int32(len(g.Nodes[i].Preds)), cycle: -1}
		l.Priority[i] = g.Nodes[i].Height
	}
	for v := range g.Values {
		l.usesLeft[v] = g.Values[v].Uses
	}
	l.Peak = g.Profile(l.projected)
	if l.Window == 0 {
		l.Window = 32
	}
	if l.Reach == 0 {
		l.Reach = 400
	}
}

// Reserve counts units more as taken just after node n, for registers that cannot hold a value there.
func (l *List) Reserve(n, units int32) {
	l.projected[n] += units
	l.Peak = max(l.Peak, l.projected[n])
}

// Done reports whether only the control instruction is left.
func (l *List) Done() bool { return l.left == 0 }

// Ready returns the nodes whose predecessors are all placed, best first. Placing one changes the slice.
func (l *List) Ready() []int32 {
	if !l.started {
		l.started = true
		for n := range int32(len(l.Nodes) - 1) {
			if l.IsReady(n) {
				l.ready = append(l.ready, n)
			}
		}
		slices.SortStableFunc(l.ready, func(a, b int32) int { return int(l.Priority[b] - l.Priority[a]) })
	}
	return l.ready
}

// IsReady reports whether n is unplaced and its predecessors are placed.
func (l *List) IsReady(n int32) bool { return l.state[n].waitsFor == 0 && l.state[n].cycle < 0 }

// Earliest returns the first cycle that n's placed predecessors allow.
func (l *List) Earliest(n int32) int32 { return l.state[n].earliest }

// Stall returns how long n would be expected to wait for its operands if placed now.
func (l *List) Stall(n int32) int32 { return max(l.state[n].arrives-l.Cycle, 0) }

// CycleOf returns where n was placed, or -1.
func (l *List) CycleOf(n int32) int32 { return l.state[n].cycle }

// UsesLeft returns how many unplaced operands read a value.
func (l *List) UsesLeft(value int32) int32 { return l.usesLeft[value] }

// Frontier returns the first unplaced node. It is always ready and affordable.
func (l *List) Frontier() int32 { return l.frontier }

// Delta returns how placing n would change the pressure.
func (l *List) Delta(n int32) (delta int32) {
	node := &l.Nodes[n]
	for _, v := range node.Writes {
		if l.begins(n, v) {
			delta += int32(l.Values[v].Weight)
		}
	}
	for _, v := range node.Reads {
		if v >= 0 {
			if l.usesLeft[v]--; l.ended(v) {
				delta -= int32(l.Values[v].Weight)
			}
		}
	}
	for _, v := range node.Reads {
		if v >= 0 {
			l.usesLeft[v]++
		}
	}
	return delta
}

func (l *List) begins(n, v int32) bool {
	return v >= 0 && l.Values[v].Def == n && (l.Values[v].Uses > 0 || l.Values[v].LiveOut)
}

func (l *List) ended(v int32) bool { return l.usesLeft[v] == 0 && !l.Values[v].LiveOut }

// Affordable reports whether n can move up to here and still leave a way to
// finish the block within the Limit, namely the first order.
func (l *List) Affordable(n int32) bool {
	if l.Limit == 0 || n == l.frontier {
		return true
	}
	if n-l.frontier > l.Reach {
		return false
	}
	delta := l.Delta(n)
	if delta <= 0 {
		return true
	}
	room := max(l.Limit, l.Peak) - delta
	return l.Pressure <= room && slices.Max(l.projected[l.frontier:n]) <= room
}

// Place puts the ready node n in the current bundle.
func (l *List) Place(n int32) {
	i := l.rank(l.Ready(), n)
	l.ready = slices.Delete(l.ready, i, i+1)
	l.state[n].cycle = l.Cycle
	l.left--
	node, delay := &l.Nodes[n], l.delay(n)
	for _, v := range node.Writes {
		if l.begins(n, v) {
			l.shift(n, int32(l.Values[v].Weight))
		}
	}
	for _, v := range node.Reads {
		if v >= 0 {
			if l.usesLeft[v]--; l.ended(v) {
				l.shift(l.Values[v].LastUse, -int32(l.Values[v].Weight))
			}
		}
	}
	for l.state[l.frontier].cycle >= 0 {
		l.frontier++
	}
	for _, e := range node.Succs {
		s := &l.state[e.Node]
		s.earliest = max(s.earliest, l.Cycle+int32(e.Latency))
		if e.Kind == ReadAfterWrite {
			s.arrives = max(s.arrives, l.Cycle+delay)
		}
		if s.waitsFor--; s.waitsFor == 0 && int(e.Node) < len(l.Nodes)-1 {
			l.ready = slices.Insert(l.ready, l.rank(l.ready, e.Node), e.Node)
		}
	}
}

// shift applies a change in pressure now that the first order had at node until.
func (l *List) shift(until, change int32) {
	l.Pressure += change
	if l.Limit != 0 {
		for n := l.frontier; n < until; n++ {
			l.projected[n] += change
		}
	}
}

func (l *List) rank(ready []int32, n int32) int {
	p := l.Priority[n]
	return sort.Search(len(ready), func(i int) bool {
		other := l.Priority[ready[i]]
		return other < p || other == p && ready[i] >= n
	})
}

// Fill offers each ready, due and affordable node to try, best first, and places
// those that fit; try may place further nodes itself. It returns how many it placed.
func (l *List) Fill(try func(n int32) Reason) int {
	l.round++
	before, tried := l.left, int32(0)
	offer := func(n int32) bool {
		s := &l.state[n]
		if s.earliest > l.Cycle || s.triedIn == l.round {
			return false
		}
		s.triedIn = l.round
		reason := TooManyRegisters
		if tried++; l.Affordable(n) {
			reason = try(n)
		}
		if reason != Fits {
			l.Refuse(n, reason)
		} else if s.cycle < 0 {
			l.Place(n)
		}
		return reason == Fits
	}
	for i := 0; i < len(l.Ready()) && tried < l.Window; i++ {
		if offer(l.ready[i]) {
			i = -1 // placing may have made a better node ready
		}
	}
	// Beyond the window, only the frontier is sure to be affordable.
	for tried >= l.Window && !l.Done() && offer(l.frontier) {
		tried++
	}
	return before - l.left
}

// Refuse records why n stayed out of the current bundle.
func (l *List) Refuse(n int32, reason Reason) {
	if l.Explain {
		l.refusals = append(l.refusals, Refusal{n, reason})
	}
}

// Advance starts the next bundle.
func (l *List) Advance() {
	l.Cycle++
	l.refusals = l.refusals[:0]
}

// Why explains, before Advance, what kept the best few unplaced nodes out of the
// current bundle. Only those that suit counts, such as the ones that could use a given slot.
func (l *List) Why(suits func(n int32) bool) (reasons []string) {
	const most = 4
	add := func(n int32, reason string) {
		in := l.Nodes[n].Instr
		text := fmt.Sprintf("%s of line %d %s", l.Func.Desc.Info(in.Op).Name, in.Line, reason)
		if len(reasons) < most && !slices.Contains(reasons, text) {
			reasons = append(reasons, text)
		}
	}
	for _, r := range l.refusals {
		if l.state[r.Node].cycle < 0 && suits(r.Node) {
			add(r.Node, string(r.Reason))
		}
	}
	for _, n := range l.Ready()[:min(len(l.ready), int(l.Window))] {
		if l.state[n].earliest > l.Cycle && suits(n) {
			add(n, l.blocker(n))
		}
	}
	for n := l.frontier; len(reasons) == 0 && n < min(l.frontier+l.Reach, int32(len(l.Nodes)-1)); n++ {
		if l.state[n].cycle < 0 && l.state[n].waitsFor > 0 && suits(n) {
			add(n, l.blocker(n))
		}
	}
	if len(reasons) == 0 {
		return []string{"nothing that is left in this block could go here"}
	}
	return reasons
}

func (l *List) blocker(n int32) string {
	preds := l.Nodes[n].Preds
	e := preds[slices.IndexFunc(preds, func(e Edge) bool {
		cycle := l.state[e.Node].cycle
		return cycle < 0 || cycle+int32(e.Latency) > l.Cycle
	})]
	return fmt.Sprintf([...]string{
		ReadAfterWrite:  "needs the result of line %d",
		WriteAfterRead:  "would overwrite a register that line %d still reads",
		WriteAfterWrite: "writes the same register as line %d",
		Ordered:         "must stay behind line %d",
	}[e.Kind], l.Nodes[e.Node].Instr.Line)
}
