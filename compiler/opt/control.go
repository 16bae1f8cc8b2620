package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// control is the part of a Rewriter that follows the structure being built.
// Lists of values that cross a join keep one column for each phi of the
// original; a column that is not wanted holds None.
type control struct {
	dead    bool // a jump has ended the arm
	scope   int32
	nesting int
	closed  []bool // by scope
	assumed []int32
	open    []openLoop
	breaks  []edge
}

// edge is a marker or jump of the function being built, with the values it carries.
type edge struct {
	at   int
	args []ir.Value
}

type openLoop struct {
	first []ir.Value // the columns of its header
}

func (c *control) reset() {
	c.dead, c.scope, c.closed, c.assumed = false, 0, append(c.closed[:0], false), c.assumed[:0]
}

// visible reports whether an emitted value may be read at this point.
func (r *Rewriter) visible(v ir.Value) bool {
	return !v.IsInstr() || !r.closed[r.facts[v.Index()].scope]
}

// arm runs body in a new scope, knowing that condition, if given, is truth.
func (r *Rewriter) arm(condition, truth ir.Value, body func() []ir.Value) []ir.Value {
	outer, assumed := r.scope, len(r.assumed)
	r.scope, r.closed = int32(len(r.closed)), append(r.closed, false)
	r.assume(condition, truth, 0)
	r.nesting++
	args := body()
	r.nesting--
	for _, i := range r.assumed[assumed:] {
		r.facts[i].known = ir.None
	}
	r.closed[r.scope], r.scope, r.assumed = true, outer, r.assumed[:assumed]
	return args
}

// assume notes the truth of a condition, and of its parts, until the arm ends.
func (r *Rewriter) assume(condition, truth ir.Value, depth int) {
	if !condition.IsInstr() || !r.on(straightening) || depth > 4 || r.facts[condition.Index()].known != ir.None {
		return
	}
	r.facts[condition.Index()].known = truth
	r.assumed = append(r.assumed, int32(condition.Index()))
	switch op := r.dst.Op(condition); {
	case op == ir.OpNot:
		r.assume(r.dst.Arg(condition, 0), truth^1, depth+1)
	case op == ir.OpAnd && truth == ir.True, op == ir.OpOr && truth == ir.False:
		r.assume(r.dst.Arg(condition, 0), truth, depth+1)
		r.assume(r.dst.Arg(condition, 1), truth, depth+1)
	}
}

// decided returns the constant that a Bool is known to be here, or else the Bool.
func (r *Rewriter) decided(v ir.Value) ir.Value {
	if v.IsInstr() && r.facts[v.Index()].known != ir.None {
		return r.facts[v.Index()].known
	}
	return v
}

// marker appends a control marker without operands, and returns its place.
func (r *Rewriter) marker(op ir.Op) int {
	in := ir.Instr{Op: op, Line: r.Line}
	if r.dead {
		in.Flags = ir.Unreachable
	}
	return r.add(in).Index()
}

// Branch emits an if. Each arm emits its code and returns as many values as the
// other; Branch returns them joined.
func (r *Rewriter) Branch(condition ir.Value, then, otherwise func() []ir.Value) []ir.Value {
	if r.on(straightening) {
		if condition = r.decided(condition); condition == ir.True {
			return then()
		} else if !condition.IsInstr() {
			return otherwise()
		}
	}
	line, flags := r.Line, r.Flags
	r.add(ir.Instr{Op: ir.OpIf, Line: line}, condition)
	var buffer [2]edge
	edges, survivor := buffer[:0], ir.None
	end := func(op ir.Op, truth ir.Value, args []ir.Value) {
		r.Line = line
		if at := r.marker(op); !r.dead {
			edges, survivor = append(edges, edge{at, args}), truth
		}
		r.dead = false
	}
	end(ir.OpElse, ir.True, r.arm(condition, ir.True, then))
	end(ir.OpEndIf, ir.False, r.arm(condition, ir.False, otherwise))
	if len(edges) == 1 {
		r.assume(condition, survivor, 0)
	}
	r.Flags = flags
	if len(edges) < 2 || !r.on(straightening) {
		return r.join(edges)
	}
	return r.joinArms(condition, edges)
}

// joinArms is join for two arms that both go on. A phi of true and false is their condition.
func (r *Rewriter) joinArms(condition ir.Value, edges []edge) []ir.Value {
	first, second := edges[0].args, edges[1].args
	edges[0].args = r.list(first)
	isTest := func(k int) bool { return first[k].Type() == ir.Bool && first[k].IsConst() && second[k] == first[k]^1 }
	for k := range first {
		if isTest(k) {
			edges[0].args[k] = ir.None
		}
	}
	joined := r.join(edges)
	for k := range first {
		if isTest(k) && first[k] == ir.True {
			joined[k] = condition
		} else if isTest(k) {
			joined[k] = r.not(condition)
		}
	}
	return joined
}

func nothing() []ir.Value { return nil }

// loop emits a loop. The body gets the header's phis and returns their next
// values; loop returns the values of the breaks, joined.
func (r *Rewriter) loop(first []ir.Value, body func(phis []ir.Value) []ir.Value) []ir.Value {
	line, breaks := r.Line, len(r.breaks)
	r.open = append(r.open, openLoop{first})
	r.dst.SetArgs(r.marker(ir.OpLoop), r.wanted(first, first)...)
	next := r.arm(ir.None, ir.None, func() []ir.Value {
		phis := r.values(len(first))
		for k, v := range first {
			if v != ir.None {
				phis[k] = r.add(ir.Instr{Op: ir.OpPhi, Type: v.Type(), Line: line})
			}
		}
		return body(phis)
	})
	r.Line = line
	if last := &r.dst.Code[len(r.dst.Code)-1]; last.Op == ir.OpContinue && r.on(straightening) {
		last.Op = ir.OpEndLoop
	} else if at := r.marker(ir.OpEndLoop); !r.dead {
		r.dst.SetArgs(at, r.wanted(next, first)...)
	}
	exits := r.join(r.breaks[breaks:])
	r.open, r.breaks = r.open[:len(r.open)-1], r.breaks[:breaks]
	return exits
}

// wanted returns the args in whose columns mask is not None.
func (r *Rewriter) wanted(args, mask []ir.Value) []ir.Value {
	kept := r.values(len(mask))[:0]
	for k, v := range mask {
		if v != ir.None {
			kept = append(kept, args[k])
		}
	}
	return kept
}

// jump emits a Break or Continue.
func (r *Rewriter) jump(op ir.Op, args []ir.Value) {
	if at := r.marker(op); op == ir.OpBreak {
		r.breaks = append(r.breaks, edge{at, args})
	} else {
		r.dst.SetArgs(at, r.wanted(args, r.open[len(r.open)-1].first)...)
	}
	r.dead = true
}

// join gives the edges their operands and emits the phis that receive them.
// Without edges, what follows cannot be reached.
func (r *Rewriter) join(edges []edge) []ir.Value {
	if r.dead = len(edges) == 0; r.dead {
		return nil
	}
	joined, phis := r.values(len(edges[0].args)), r.values(len(edges[0].args))
	for k, v := range edges[0].args {
		if v != ir.None {
			if joined[k] = r.sameAs(edges, k, phis); joined[k] == ir.None && !r.allCompute(edges, k) {
				phis[k] = r.add(ir.Instr{Op: ir.OpPhi, Type: v.Type(), Line: r.Line})
				joined[k] = phis[k]
			}
		}
	}
	for _, e := range edges {
		r.dst.SetArgs(e.at, r.wanted(e.args, phis)...)
	}
	for k, v := range edges[0].args {
		if v != ir.None && joined[k] == ir.None {
			in, line, flags := r.dst.Code[v.Index()], r.Line, r.Flags
			r.Line, r.Flags = in.Line, in.Flags
			joined[k] = r.Op(in.Op, r.dst.Args(v.Index())...)
			r.Line, r.Flags = line, flags
		}
	}
	return joined
}

// allCompute reports whether every edge computes column k in the same way from
// values that outlive the join, so that once after it will do.
func (r *Rewriter) allCompute(edges []edge, k int) bool {
	first := edges[0].args[k]
	if !r.on(numbering) || len(edges) < 2 || !r.dst.Op(first).Is(ir.Arithmetic) {
		return false
	}
	in, args := &r.dst.Code[first.Index()], r.dst.Args(first.Index())
	for _, e := range edges {
		v := e.args[k]
		if r.dst.Op(v) != in.Op || r.dst.Code[v.Index()].Flags != in.Flags || !slices.Equal(r.dst.Args(v.Index()), args) {
			return false
		}
	}
	return !slices.ContainsFunc(args, func(a ir.Value) bool { return !r.visible(a) })
}

// phiWindow is how far back value numbering looks for an equal phi.
const phiWindow = 16

// sameAs returns a value that makes a phi for column k needless, or None.
func (r *Rewriter) sameAs(edges []edge, k int, phis []ir.Value) ir.Value {
	if r.on(propagating) {
		only := edges[0].args[k]
		for _, e := range edges[1:] {
			if v := e.args[k]; only.IsUndef() {
				only = v
			} else if v != only && !v.IsUndef() {
				only = ir.None
				break
			}
		}
		if only != ir.None && r.visible(only) {
			return only
		}
	}
	for j := max(0, k-phiWindow); j < k && r.on(numbering); j++ {
		if phis[j] != ir.None && !slices.ContainsFunc(edges, func(e edge) bool { return e.args[j] != e.args[k] }) {
			return phis[j]
		}
	}
	return ir.None
}

// edge returns the rewritten values that instruction i passes to the live phis after marker.
func (r *Rewriter) edge(i, marker int) []ir.Value {
	if r.dead {
		return nil
	}
	if !r.falls(i) {
		return r.undefinedPhis(marker) // a discarded lane has left an endless loop
	}
	old := r.src.Args(i)
	args := r.values(len(old))
	for k, a := range old {
		if r.nodes[marker+1+k].live {
			args[k] = r.value(a)
		}
	}
	return args
}

// arrive defines the phis after marker, and returns the instruction after them.
func (r *Rewriter) arrive(marker int, values []ir.Value) int {
	past := r.past(marker)
	for i := marker + 1; i < past && !r.dead; i++ {
		if v := values[i-marker-1]; v != ir.None {
			r.define(i, v)
		}
	}
	return past
}

// copyArm rewrites the arm that opens at an If or Else, and returns what it passes on.
func (r *Rewriter) copyArm(start int) []ir.Value {
	end := r.partner(start)
	r.block(start+1, end)
	return r.edge(end, r.end(int(r.nodes[end].parent)))
}

// copyIf rewrites an if. With the control-flow pass on, an arm that jumps comes
// first and the other follows the if.
//
//	if %c { X } else { break }   =>   if not %c { break }; X
func (r *Rewriter) copyIf(i int) int {
	condition, then, otherwise, end := r.arg(i, 0), i, r.partner(i), r.end(i)
	if r.on(straightening) {
		if loop := int(r.nodes[i].parent); r.continuesOrLeaves(i, loop) {
			r.Branch(r.not(condition), func() []ir.Value {
				r.block(end+1, r.end(loop))
				return nil
			}, nothing)
			r.copyArm(i)
			return r.end(loop)
		}
		jumps, other := !r.falls(otherwise), !r.falls(end)
		negated := r.dst.Op(condition) == ir.OpNot && jumps == other && otherwise+1 != end
		if negated || other && (!jumps || r.src.Code[otherwise-1].Op == ir.OpContinue && r.src.Code[end-1].Op == ir.OpBreak) {
			condition, then, otherwise = r.not(condition), otherwise, then
		}
		if jumps || other {
			r.Branch(condition, func() []ir.Value {
				r.copyArm(then)
				return nil
			}, nothing)
			return r.arrive(end, r.copyArm(otherwise))
		}
	}
	return r.arrive(end, r.Branch(condition,
		func() []ir.Value { return r.copyArm(then) },
		func() []ir.Value { return r.copyArm(otherwise) }))
}

// continuesOrLeaves reports whether the if at i is a loop's test, inside out.
//
//	loop { if %c { X; continue }; break }
func (r *Rewriter) continuesOrLeaves(i, loop int) bool {
	if loop < 0 || r.src.Code[loop].Op != ir.OpLoop || r.src.Code[r.partner(i)-1].Op != ir.OpContinue || r.partner(i)+1 != r.end(i) {
		return false
	}
	last := r.skipCheap(r.end(i)+1, mergeBudget)
	return r.src.Code[last].Op == ir.OpBreak && r.src.PhiCount(r.end(i)) == 0
}

// not emits the opposite of a Bool.
func (r *Rewriter) not(v ir.Value) ir.Value {
	if r.dst.Op(v) == ir.OpNot {
		return r.dst.Arg(v, 0)
	}
	return r.Op(ir.OpNot, v)
}

func (r *Rewriter) copyLoop(i int) int {
	end, first := r.partner(i), r.edge(i, i)
	for k, v := range first {
		if v != ir.None && r.on(propagating) && r.neverChanges(i, k) {
			r.define(i+1+k, v)
			first[k] = ir.None
		}
	}
	return r.arrive(end, r.loop(first, func(phis []ir.Value) []ir.Value {
		r.block(r.arrive(i, phis), end)
		return r.edge(end, i)
	}))
}

// neverChanges reports whether phi k of a loop's header keeps its first value.
func (r *Rewriter) neverChanges(loop, k int) bool {
	first, phi := r.src.Args(loop)[k], r.src.Value(loop+1+k)
	for edge := range r.edgesTo(loop) {
		if v := r.src.Args(edge)[k]; v != first && v != phi && !v.IsUndef() {
			return false
		}
	}
	return true
}
