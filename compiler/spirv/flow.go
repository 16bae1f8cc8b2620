package spirv

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// Blocks become ifs and loops by following branches, with a stack of the open
// constructs to say what each target means. A block that several branches reach
// and that is no merge block (a continue target, or a case that another falls
// into) is translated once for each of them.

// frame is one call of a function.
type frame struct {
	result     *typ
	cells      map[cell]uint32
	scope      *scope
	constructs []*construct
}

// scope is an arm or a loop's body in the IR.
type scope struct {
	outer  *scope
	closed bool
}

// construct is an open selection, switch or loop.
type construct struct {
	op            grammar.Op // OpSelectionMerge, OpSwitch or OpLoopMerge
	header, merge uint32
	// body is the scope of its IR loop. A switch has one only if it is left from within another construct.
	body *scope
	// A branch out of both such a switch and the loop around it sets the local
	// exit to one more than its target's place in exits.
	exit  uint32
	exits []uint32
	// continueTarget is that of a loop.
	continueTarget uint32
}

// nest counts a construct, an arm or a call; an if is both of the first two.
func (t *translator) nest() {
	if t.depth++; t.depth > 2*diag.MaxNesting {
		t.fail("control flow and calls are nested more than %d deep", diag.MaxNesting)
	}
}

func (t *translator) enter() {
	t.nest()
	t.frame.scope = &scope{outer: t.frame.scope}
}

func (t *translator) leave() {
	t.depth--
	t.frame.scope.closed, t.frame.scope = true, t.frame.scope.outer
}

func (t *translator) scoped(body func()) {
	t.enter()
	body()
	t.leave()
}

// when emits an if; either arm may be nil.
func (t *translator) when(condition ir.Value, then, otherwise func()) {
	if t.b.If(condition); then != nil {
		t.scoped(then)
	}
	if t.b.Else(); otherwise != nil {
		t.scoped(otherwise)
	}
	t.b.EndIf()
}

// jumpIf emits an if with code after it, so its arm may not end by falling to a merge block.
func (t *translator) jumpIf(condition ir.Value, jump func()) {
	t.within(&construct{op: grammar.OpSelectionMerge}, func() { t.when(condition, jump, nil) })
}

func (t *translator) within(c *construct, body func()) {
	f := t.frame
	f.constructs = append(f.constructs, c)
	t.nest()
	body()
	t.depth--
	f.constructs = f.constructs[:len(f.constructs)-1]
}

// call translates a function for these arguments and calls it.
func (t *translator) call(id uint32, args []value) value {
	header, function, site := t.definition(id), t.object(id), t.in
	t.require(header.Op == grammar.OpFunction, t.idName(id)+" is no function")
	if function.onPath {
		t.fail("recursion is not allowed")
	}
	callee, index := &ir.Func{Name: function.name}, len(t.m.Funcs)
	caller, outer := t.b.Builder, t.frame
	t.m.Funcs, t.emitted, function.onPath = append(t.m.Funcs, callee), t.emitted+len(caller.Func.Code), true
	t.b.Builder, t.frame = ir.Builder{Func: callee, Line: int32(header.Line)}, &frame{result: t.usable(t.anyType(header.Type)), cells: map[cell]uint32{}, scope: &scope{}}
	result := t.frame.result
	callee.Results = t.leaves(result, nil)
	passed, first := t.parameters(function.at+1, args)
	t.within(&construct{}, func() { t.scoped(func() { t.walk(first) }) })
	t.b.Finish(t.filled(result, ir.Undef)...)
	t.emitted += len(callee.Code) - len(caller.Func.Code)
	t.b.Builder, t.frame, t.in, function.onPath = caller, outer, site, false

	tuple := t.b.Emit(ir.OpCall, ir.Tuple, uint32(index), 0, passed...)
	returned := t.b.Vector(len(callee.Results))
	for k, scalar := range callee.Results {
		returned[k] = t.b.Result(tuple, k, scalar)
	}
	return value{typ: result, scalars: returned}
}

// parameters binds the arguments, and returns the scalars to pass and the first block.
func (t *translator) parameters(at int, args []value) (passed []ir.Value, first uint32) {
	for ; at < len(t.code) && t.code[at].Op != grammar.OpLabel && t.code[at].Op != grammar.OpFunctionEnd; at++ {
		if t.spend(1); t.code[at].Op != grammar.OpFunctionParameter {
			continue
		}
		t.require(len(args) > 0 && args[0].typ == t.anyType(t.code[at].Type), "the arguments do not match the function's parameters")
		v := args[0]
		v.scalars, args = slices.Clone(v.scalars), args[1:]
		for k, scalar := range v.scalars {
			if scalar.IsInstr() {
				v.scalars[k] = t.b.Emit(ir.OpParam, scalar.Type(), uint32(len(passed)), 0)
				passed, t.b.Func.Params = append(passed, scalar), append(t.b.Func.Params, scalar.Type())
			}
		}
		t.bind(t.code[at].Result, v)
	}
	t.require(len(args) == 0, "the arguments do not match the function's parameters")
	t.require(at < len(t.code) && t.code[at].Op == grammar.OpLabel, "the function has no body")
	return passed, t.code[at].Result
}

// block returns a block's instructions after its label, its merge instruction or nil, and its last.
func (t *translator) block(label uint32) (body []instruction, merge, last *instruction) {
	t.require(t.definition(label).Op == grammar.OpLabel, t.idName(label)+" is no label")
	first := t.object(label).at + 1
	for at := first; at < len(t.code) && t.code[at].Op != grammar.OpLabel && t.code[at].Op != grammar.OpFunctionEnd; at++ {
		switch in := &t.code[at]; {
		case in.Op == grammar.OpLoopMerge || in.Op == grammar.OpSelectionMerge:
			merge = in
		case in.Op >= grammar.OpBranch && in.Op <= grammar.OpUnreachable || in.Op == grammar.OpTerminateInvocation:
			t.spend(at + 1 - first)
			return t.code[first:at], merge, in
		}
	}
	t.in = t.definition(label)
	t.fail("the block %s does not end with a branch or a return", t.idName(label))
	return nil, nil, nil
}

// walk translates from a block on, until the path leaves the innermost construct. Label 0 has left it.
func (t *translator) walk(label uint32) {
	var path []*object
	for label != 0 && t.b.Reachable() {
		body, merge, last := t.block(label)
		o := t.object(label)
		if o.onPath {
			t.fail("the control flow is not structured: %s is reached again, but is not the header of this loop", t.idName(label))
		}
		o.onPath, path = true, append(path, o)
		if merge == nil || merge.Op != grammar.OpLoopMerge {
			label = t.run(label, body, merge, last)
			continue
		}
		c := &construct{op: merge.Op, header: label, merge: merge.Args[0], continueTarget: merge.Args[1]}
		t.move(merge)
		t.within(c, func() { t.loop(c, func() { t.walk(t.run(c.header, body, nil, last)) }) })
		label = t.follow(c.merge)
	}
	for _, o := range path {
		o.onPath = false
	}
}

func (t *translator) loop(c *construct, body func()) {
	t.b.Loop()
	t.scoped(func() {
		c.body = t.frame.scope
		body()
	})
	t.b.EndLoop()
}

// run translates one block, with any selection that it starts, and returns the next.
func (t *translator) run(label uint32, body []instruction, merge, last *instruction) (next uint32) {
	for i := range body {
		t.move(&body[i])
		t.instruction()
		t.spend(1)
	}
	switch t.move(last); last.Op {
	case grammar.OpBranch:
		return t.edge(label, t.arg(0))
	case grammar.OpBranchConditional:
		return t.conditional(label, merge)
	case grammar.OpSwitch:
		t.require(merge != nil, "it needs an OpSelectionMerge")
		return t.choose(&construct{op: last.Op, header: label, merge: merge.Args[0]})
	case grammar.OpReturnValue:
		t.require(t.fits(t.data(0), t.frame.result), "the value has the wrong type")
		t.b.Return(t.data(0)...)
		return 0
	case grammar.OpReturn:
		t.require(t.frame.result.kind == voidKind, "the function must return a value")
	case grammar.OpKill, grammar.OpTerminateInvocation:
		// A dropped pixel may run on, which spares a divergent return. In a loop it must leave.
		t.b.Op(ir.OpDiscard, ir.True)
		fallthrough
	default:
		if !slices.ContainsFunc(t.frame.constructs, func(c *construct) bool { return c.body != nil }) {
			return 0
		}
	}
	t.b.Return(t.filled(t.frame.result, ir.Undef)...)
	return 0
}

func (t *translator) conditional(from uint32, merge *instruction) (next uint32) {
	condition, yes, no, branch := t.numbers(0, 'b', 1)[0], t.arg(1), t.arg(2), t.in
	arm := func(to uint32) func() {
		return func() {
			t.move(branch)
			t.walk(t.edge(from, to))
		}
	}
	switch loop := t.innermostLoop(); {
	case merge != nil:
		t.within(&construct{op: merge.Op, merge: merge.Args[0]}, func() { t.when(condition, arm(yes), arm(no)) })
		return t.follow(merge.Args[0])
	case yes == loop.merge:
		t.jumpIf(condition, arm(yes))
		return t.edge(from, no)
	case no == loop.merge:
		t.jumpIf(t.b.Op(ir.OpNot, condition), arm(no))
		return t.edge(from, yes)
	}
	t.when(condition, arm(yes), arm(no))
	return 0
}

func (t *translator) innermostLoop() *construct {
	for _, c := range slices.Backward(t.frame.constructs) {
		if c.op == grammar.OpLoopMerge {
			return c
		}
	}
	return &construct{}
}

// edge sets the phis of a branch's target, and follows the branch.
func (t *translator) edge(from, to uint32) (next uint32) {
	branch := t.in
	body, _, _ := t.block(to)
	for i := range body {
		if t.in = &body[i]; t.in.Op != grammar.OpPhi {
			continue
		}
		k := 0
		for ; t.arg(k+1) != from; k += 2 {
			t.spend(1)
		}
		scalars := t.data(k)
		t.require(t.fits(scalars, t.resultType()), "a value has the wrong type")
		for n, scalar := range scalars {
			t.b.Emit(ir.OpSet, ir.Void, t.cell(cell{t.in.Result, n, true}, scalar.Type()), 0, scalar)
		}
	}
	t.in = branch
	return t.follow(to)
}

// follow returns the block to go on with, or 0 if going there leaves a construct.
func (t *translator) follow(to uint32) (next uint32) {
	var crossed *construct // the innermost switch on the way that is a loop in the IR
	for depth, c := range slices.Backward(t.frame.constructs) {
		isLoop, innermost := c.op == grammar.OpLoopMerge, depth == len(t.frame.constructs)-1
		leaves := to == c.merge || isLoop && (to == c.header || to == c.continueTarget)
		if c.op == grammar.OpSelectionMerge && !innermost && to == t.innermostLoop().continueTarget {
			leaves = false // older optimisers let a selection merge at the continue target
		}
		switch {
		case !t.b.Reachable():
			return 0
		case !leaves && isLoop:
			return to
		case !leaves:
			if crossed == nil && c.body != nil {
				crossed = c
			}
			continue
		case crossed != nil:
			t.leaveSwitch(crossed, to)
		case to == c.merge && c.body != nil:
			t.b.Break()
		case to == c.merge && !innermost:
			t.require(c.op == grammar.OpSwitch, "the branch leaves more than one selection")
			t.breaksFromWithin[c.header] = true
		case to == c.merge:
		case to != c.header:
			return to
		case t.frame.scope != c.body || !innermost:
			t.b.Continue()
		}
		return 0
	}
	return to
}

func (t *translator) leaveSwitch(c *construct, to uint32) {
	if !slices.Contains(c.exits, to) {
		c.exits = append(c.exits, to)
	}
	t.b.Emit(ir.OpSet, ir.Void, c.exit, 0, ir.Int(int32(1+slices.Index(c.exits, to))))
	t.b.Break()
}

// choose translates a switch.
func (t *translator) choose(c *construct) (next uint32) {
	if !t.breaksFromWithin[c.header] {
		t.within(c, func() { t.cases(c) })
		return t.follow(c.merge)
	}
	c.exit = t.addLocal("exit", ir.I32, 1, 1)
	t.b.Emit(ir.OpSet, ir.Void, c.exit, 0, ir.Int(0))
	t.within(c, func() {
		t.loop(c, func() {
			t.cases(c)
			t.b.Break()
		})
	})
	for k, to := range c.exits {
		taken := t.b.Op(ir.OpIEq, t.b.Emit(ir.OpGet, ir.I32, c.exit, 0), ir.Int(int32(1+k)))
		t.jumpIf(taken, func() { t.walk(t.follow(to)) })
	}
	return t.follow(c.merge)
}

// cases emits a chain of else-ifs, or where that would nest too deep, ifs in a row.
func (t *translator) cases(c *construct) {
	const longestChain = 16
	selector, fallback, branch := t.numbers(0, 'i', 1)[0], t.arg(1), t.in
	var targets []uint32
	conditions := map[uint32]ir.Value{}
	for k := 2; k < len(branch.Args); k += 2 {
		if to := t.arg(k + 1); to != fallback {
			matches := t.b.Op(ir.OpIEq, selector, t.resize(ir.Const(ir.I32, t.arg(k)), selector.Type(), false))
			if conditions[to] == ir.None {
				targets, conditions[to] = append(targets, to), matches
			} else {
				conditions[to] = t.b.Op(ir.OpOr, conditions[to], matches)
			}
		}
	}
	arm := func(to uint32) func() {
		return func() {
			t.move(branch)
			t.walk(t.edge(c.header, to))
		}
	}
	rest := arm(fallback)
	if len(targets) <= longestChain {
		for _, to := range slices.Backward(targets) {
			otherwise := rest
			rest = func() { t.when(conditions[to], arm(to), otherwise) }
		}
		rest()
		return
	}
	matched := ir.False
	for _, to := range targets {
		t.when(conditions[to], arm(to), nil)
		matched = t.b.Op(ir.OpOr, matched, conditions[to])
	}
	t.when(matched, nil, rest)
}

// instruction translates one that is neither a label nor a branch.
func (t *translator) instruction() {
	switch op := t.in.Op; {
	case op == grammar.OpNop || op == grammar.OpLine || op == grammar.OpNoLine || op == grammar.OpLoopMerge || op == grammar.OpSelectionMerge:
	case op == grammar.OpPhi:
		t.phi()
	case op == grammar.OpFunctionCall:
		var args []value
		for k := 1; k < len(t.in.Args); k++ {
			args = append(args, t.operand(k))
		}
		t.define(t.call(t.arg(0), args).scalars)
	case op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR:
		t.extended()
	case op == grammar.OpCopyObject:
		t.require(t.operand(0).typ == t.resultType(), "the types differ")
		t.bind(t.in.Result, t.operand(0))
	case op == grammar.OpDemoteToHelperInvocation:
		t.b.Op(ir.OpDiscard, ir.True)
	case op >= grammar.OpSampledImage && op <= grammar.OpImageQuerySamples:
		t.imageInstruction()
	case t.memoryInstruction():
	case t.in.Type == 0:
		t.fail("%s is not supported", op)
	default:
		t.define(t.compute())
	}
}

func (t *translator) phi() {
	leaves := t.leaves(t.resultType(), nil)
	scalars := t.b.Vector(len(leaves))
	for k, leaf := range leaves {
		scalars[k] = t.b.Emit(ir.OpGet, leaf, t.cell(cell{t.in.Result, k, true}, leaf), 0)
	}
	t.define(scalars)
}
