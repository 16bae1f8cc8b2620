package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Rewriter reads a module's function and builds the next one. What is emitted
// through it is folded, simplified, numbered and lowered, as far as those
// passes are switched on.
type Rewriter struct {
	Module *ir.Module
	// Line and Flags go on what is emitted. They start as those of the
	// instruction that is being rewritten.
	Line  int32
	Flags ir.Flags

	o       Options
	rules   rule
	pending bool // a rule was switched on after the last sweep

	analysis
	analysed bool
	work     []int32
	unmarked []int32    // by Local, its last Set, until they are all found live
	to       []ir.Value // what each instruction of src became
	// visit may rewrite the live instruction i and return where to go on, or
	// return i. It also sees the final Return, and may emit code before it.
	visit func(i int) int

	dst         *ir.Func
	buffers     [2]ir.Func
	facts       []fact // by instruction of dst
	ranges      RangeTable
	table       numberTable
	tables      []table
	arena       []ir.Value
	valuesTaken int // from the arenas that this sweep has filled
	tuples      [][]ir.Value
	control
	promoter promoter
	grouper  grouper
	scaler   scaler

	depth    int  // of rules that emit through other rules
	offering bool // every instruction goes to Options.Lower
	inHook   bool
}

// fact is what is known about an emitted value.
type fact struct {
	scope int32
	// uses is the use count of the values that it replaces. It guides choices
	// and proves nothing.
	uses  int32
	known ir.Value // True or False, within an arm that tested it
}

// One sweep may make this much, dead code included, before the shader is refused.
const (
	maxEmitted = 5 * diag.MaxInstructions
	maxValues  = 20 * diag.MaxInstructions
)

// overflow unwinds a sweep that has made too much.
type overflow struct{}

// sweep rebuilds the function from its live code.
func (r *Rewriter) sweep(visit func(i int) int) {
	r.analyse()
	r.begin()
	r.visit = visit
	last := len(r.src.Code) - 1
	r.block(0, last)
	if visit != nil && !r.dead {
		visit(last)
	}
	r.Line = r.src.Code[last].Line
	r.marker(ir.OpReturn)
	r.Module.Funcs[0] = r.dst
	r.visit, r.pending, r.analysed = nil, false, false
}

// spare returns the empty buffer that the module does not use.
func (r *Rewriter) spare() *ir.Func {
	f := &r.buffers[0]
	if f == r.Module.Main() {
		f = &r.buffers[1]
	}
	f.Reset()
	f.Name = r.Module.Main().Name
	return f
}

func (r *Rewriter) begin() {
	r.dst = r.spare()
	r.to = reuse.Zeroed(r.to, len(r.src.Code))
	r.facts, r.arena, r.tuples = r.facts[:0], r.arena[:0], r.tuples[:0]
	r.valuesTaken = 0
	r.ranges.reset(r.Module, r.dst)
	if r.on(numbering) {
		r.table.reset(len(r.src.Code))
	}
	r.control.reset()
}

// prepare applies the rules that were just switched on, and analyses the result.
func (r *Rewriter) prepare() {
	if r.pending {
		r.sweep(nil)
	}
	r.analyse()
}

func (r *Rewriter) on(x rule) bool { return r.rules&x != 0 }

// block rewrites the instructions from i up to end, or up to a jump.
func (r *Rewriter) block(i, end int) {
	for i < end && !r.dead {
		if !r.nodes[i].live {
			i = r.next(i)
			continue
		}
		r.at(i)
		if r.visit != nil {
			if next := r.visit(i); next != i {
				i = next
				continue
			}
		}
		i = r.copy(i)
	}
}

// at takes the line and flags of instruction i.
func (r *Rewriter) at(i int) {
	r.Line, r.Flags = r.src.Code[i].Line, r.src.Code[i].Flags&^ir.Unreachable
}

// copy emits instruction i, or the whole construct that it opens, and returns the next.
func (r *Rewriter) copy(i int) int {
	in := &r.src.Code[i]
	switch op := in.Op; {
	case op.Is(ir.Arithmetic):
		var x [3]ir.Value
		for k, a := range r.src.Args(i) {
			x[k] = r.value(a)
		}
		r.define(i, r.arith(op, x[0], x[1], x[2]))
	case op == ir.OpIf:
		return r.copyIf(i)
	case op == ir.OpLoop:
		return r.copyLoop(i)
	case op == ir.OpBreak:
		r.jump(op, r.edge(i, r.partner(r.partner(i))))
	case op == ir.OpContinue:
		r.jump(op, r.edge(i, r.partner(i)))
	default:
		r.define(i, r.Emit(op, in.Type, in.Imm, in.Aux, r.args(i)...))
	}
	return i + 1
}

// define records that instruction i became v.
func (r *Rewriter) define(i int, v ir.Value) {
	r.to[i] = v
	if v.IsInstr() {
		r.facts[v.Index()].uses += r.nodes[i].uses
	}
}

// value returns what an operand of the function being read became.
func (r *Rewriter) value(v ir.Value) ir.Value {
	if v.IsInstr() {
		v = r.to[v.Index()]
		if v.Type() == ir.Bool {
			return r.decided(v)
		}
	}
	return v
}

func (r *Rewriter) arg(i, k int) ir.Value { return r.value(r.src.Args(i)[k]) }

func (r *Rewriter) args(i int) []ir.Value {
	old := r.src.Args(i)
	args := r.values(len(old))
	for k, a := range old {
		args[k] = r.value(a)
	}
	return args
}

// values returns n absent operands, which last until the sweep ends.
func (r *Rewriter) values(n int) []ir.Value {
	used := len(r.arena)
	if used+n > cap(r.arena) {
		if r.valuesTaken += used; r.valuesTaken+n > maxValues {
			panic(overflow{})
		}
		r.arena, used = make([]ir.Value, 0, max(2*cap(r.arena), n, 256)), 0
	}
	r.arena = r.arena[:used+n]
	s := r.arena[used : used+n : used+n]
	clear(s)
	return s
}

// list copies the lists, one after the other, into memory that lasts until the sweep ends.
func (r *Rewriter) list(first []ir.Value, rest ...ir.Value) []ir.Value {
	s := r.values(len(first) + len(rest))
	copy(s[copy(s, first):], rest)
	return s
}

// Func returns the function being built, to look at what defines an operand.
func (r *Rewriter) Func() *ir.Func { return r.dst }

// Op emits an operation that has a Signature.
func (r *Rewriter) Op(op ir.Op, args ...ir.Value) ir.Value {
	if !op.Is(ir.Arithmetic) {
		return r.Emit(op, op.ResultType(args), 0, 0, args...)
	}
	var x [3]ir.Value
	copy(x[:], args)
	return r.arith(op, x[0], x[1], x[2])
}

// Emit emits any instruction but a control marker.
func (r *Rewriter) Emit(op ir.Op, t ir.Type, imm, aux uint32, args ...ir.Value) ir.Value {
	switch {
	case op.Is(ir.Arithmetic):
		return r.Op(op, args...)
	case op == ir.OpResult && args[0].IsConst():
		return r.tuples[args[0].Bits()][imm]
	}
	in := ir.Instr{Op: op, Type: t, Imm: imm, Aux: aux}
	if r.on(folding) {
		if v := r.foldAccess(in, args); v != ir.None {
			return v
		}
	}
	return r.lowerOrAdd(in, args)
}

// Texture emits a texture instruction and returns its tuple.
func (r *Rewriter) Texture(texture int, form ir.TexForm, args *ir.TexArgs) ir.Value {
	form.HasOffset, form.HasIndex = len(args.Offset) > 0, args.Index != ir.None
	var buffer [16]ir.Value
	return r.Emit(ir.OpTexture, ir.Tuple, uint32(texture), form.Pack(), args.AppendTo(buffer[:0])...)
}

// Result reads one result of a texture instruction.
func (r *Rewriter) Result(tuple ir.Value, k int, t ir.Type) ir.Value {
	return r.Emit(ir.OpResult, t, uint32(k), 0, tuple)
}

// Tuple returns a value that can replace a texture instruction with these results.
func (r *Rewriter) Tuple(results ...ir.Value) ir.Value {
	r.tuples = append(r.tuples, r.list(results))
	return ir.Const(ir.Tuple, uint32(len(r.tuples)-1))
}

// maxRuleDepth stops rules that emit through each other from going on for ever.
const maxRuleDepth = 12

// arith emits an Arithmetic operation; the operands that it does not take are None.
func (r *Rewriter) arith(op ir.Op, a, b, c ir.Value) ir.Value {
	if op == ir.OpCopy && r.on(propagating) {
		return a
	}
	if r.on(folding) && !(a | b | c).IsInstr() {
		return fold(op, a, b, c)
	}
	// Constants go last, and other operands in one order, so that equal values look equal.
	if op.Is(ir.Commutative) && r.on(numbering|simplifying) && a > b {
		a, b = b, a
	}
	if r.on(simplifying) && r.depth < maxRuleDepth {
		flags := r.Flags
		r.depth++
		v := r.simplify(op, a, b, c)
		r.depth--
		r.Flags = flags
		if v != ir.None {
			return v
		}
	}
	return r.plain(op, a, b, c)
}

// plain emits an Arithmetic operation without folding or simplifying it.
func (r *Rewriter) plain(op ir.Op, a, b, c ir.Value) ir.Value {
	x := [3]ir.Value{a, b, c}
	args := x[:]
	if b == ir.None {
		args = x[:1]
	} else if c == ir.None {
		args = x[:2]
	}
	return r.lowerOrAdd(ir.Instr{Op: op, Type: op.ResultType(args)}, args)
}

func (r *Rewriter) lowerOrAdd(in ir.Instr, args []ir.Value) ir.Value {
	in.Line, in.Flags = r.Line, r.Flags
	if r.on(lowering) {
		if v := r.lowerInstr(in, args); v != ir.None {
			return v
		}
	}
	if r.on(numbering) && in.Op.Is(ir.Pure) {
		return r.number(in, args)
	}
	return r.add(in, args...)
}

// add appends an instruction as it is.
func (r *Rewriter) add(in ir.Instr, args ...ir.Value) ir.Value {
	if len(r.facts) == maxEmitted {
		panic(overflow{})
	}
	r.facts = append(r.facts, fact{scope: r.scope})
	return r.dst.Append(in, args...)
}

// once guesses whether the instruction being rewritten is the only reader of v.
func (r *Rewriter) once(v ir.Value) bool { return v.IsInstr() && r.facts[v.Index()].uses <= 1 }
