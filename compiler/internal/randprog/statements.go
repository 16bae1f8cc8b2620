package randprog

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// statements emits up to n statements, with control flow nested up to depth deep.
func (g *generator) statements(n, depth int) {
	for range 1 + g.below(n) {
		g.b.Line++
		g.node(func() { g.statement(depth) })
	}
}

// nested runs body in an arm or loop, whose values end with it.
func (g *generator) nested(body func()) {
	outer, whole := g.scope, g.whole
	g.whole = false
	body()
	g.scope, g.whole = outer, whole
}

func (g *generator) statement(depth int) {
	switch kind := g.below(20); {
	case kind < 4 && depth > 0:
		g.branch(depth)
	case kind < 7 && depth > 0:
		g.loop(depth)
	case kind == 7 && len(g.m.Funcs) > 1:
		g.call()
	case kind >= 8 && kind <= 10 && len(g.arrays) > 0:
		g.setElement()
	case kind == 11 && g.discards:
		g.discard()
	case kind == 12 && g.inexact:
		g.addRough()
	case kind == 13 && g.m.Stage == ir.Compute && g.whole && !g.split:
		g.exchange()
	case kind >= 13 && kind <= 15 && g.m.Stage == ir.Compute:
		g.changeMemory()
	case kind >= 16 && kind <= 17 && g.loops > 0:
		g.when(g.boolean(2), func() { g.b.Break() })
	default:
		k := pick(g, 0, 0, 0, 1, 1, 2)
		g.assign(k, g.value(variableTypes[k], pick(g, 1, 2, 3, 4)))
	}
}

func (g *generator) assign(kind int, v ir.Value) {
	if g.oneIn(16) {
		g.b.Flags = ir.Precise
	}
	g.b.Emit(ir.OpSet, ir.Void, pick(g, g.variables[kind]...), 0, v)
	g.b.Flags = 0
}

// value emits an expression that a variable of type t can hold.
func (g *generator) value(t ir.Type, depth int) ir.Value {
	switch t {
	case ir.F32:
		return g.storable(g.float(depth))
	case ir.I32:
		return g.integer(depth)
	}
	return g.boolean(depth)
}

func (g *generator) when(condition ir.Value, body func()) {
	g.b.If(condition)
	g.nested(body)
	g.b.Else()
	g.b.EndIf()
}

func (g *generator) branch(depth int) {
	arm := func() {
		g.nested(func() {
			g.statements(pick(g, 1, 2, g.size), depth-1)
			g.node(g.mayJump)
		})
	}
	condition := g.boolean(2)
	// Pruning this leaves the first arm, unconditionally.
	if !g.node(func() {}) {
		condition = ir.True
	}
	g.b.If(condition)
	arm()
	g.b.Else()
	if g.oneIn(2) {
		g.node(arm)
	}
	g.b.EndIf()
}

// mayJump sometimes ends an arm with a jump.
func (g *generator) mayJump() {
	switch kind := g.below(12); {
	case kind < 2 && g.loops > 0:
		g.b.Break()
	case kind < 4 && g.mayContinue:
		g.b.Continue()
	case kind < 8 && len(g.b.Func.Results) > 0:
		g.b.Return(g.value(g.b.Func.Results[0], 1))
	case kind == 8 && len(g.b.Func.Results) == 0 && g.oneIn(2):
		g.writeResults()
		g.b.Return()
		g.split = true
	}
}

// loop counts up to a bound that is constant, uniform or the lane's own. It
// counts at the top, so that a continue cannot skip that; if it tests last, it has none.
func (g *generator) loop(depth int) {
	counter, bound := g.local("turn", ir.I32, 1, 1), ir.Int(int32(g.below(5)))
	if g.oneIn(2) {
		bound = g.op(ir.OpAnd, g.integer(1), ir.Int(3))
	}
	g.b.Emit(ir.OpSet, ir.Void, counter, 0, ir.Int(0))
	g.b.Loop()
	g.nested(func() {
		turn := g.b.Emit(ir.OpGet, ir.I32, counter, 0)
		done := g.op(ir.OpIGe, turn, bound)
		if g.oneIn(4) {
			done = g.op(ir.OpOr, done, g.boolean(1))
		}
		testsLast, mayContinue := g.oneIn(4), g.mayContinue
		if !testsLast {
			g.when(done, func() { g.b.Break() })
		}
		g.b.Emit(ir.OpSet, ir.Void, counter, 0, g.op(ir.OpIAdd, turn, ir.Int(1)))
		g.scope.ints = append(g.scope.ints, turn)
		if g.oneIn(3) {
			g.scope.ints = append(g.scope.ints, g.op(ir.OpIAdd, g.op(ir.OpIMul, turn, g.operand(0)), g.operand(0)))
		}
		g.loops, g.mayContinue = g.loops+1, !testsLast
		g.statements(g.size, depth-1)
		g.loops, g.mayContinue = g.loops-1, mayContinue
		if testsLast {
			g.when(done, func() { g.b.Break() })
		} else if g.oneIn(10) {
			g.b.Break()
		}
	})
	g.b.EndLoop()
}

func (g *generator) call() {
	callee := 1 + g.below(len(g.m.Funcs)-1)
	t := g.m.Funcs[callee].Results[0]
	tuple := g.b.Emit(ir.OpCall, ir.Tuple, uint32(callee), 0, g.value(ir.F32, 1), g.integer(1))
	for kind := range variableTypes {
		if variableTypes[kind] == t {
			g.assign(kind, g.b.Result(tuple, 0, t))
		}
	}
	g.split = g.split || g.discards
}

func (g *generator) discard() {
	g.split = true
	condition := g.op(ir.OpIEq, g.op(ir.OpAnd, g.op(ir.OpIAdd, g.intSource(), g.integer(1)), ir.Int(7)), ir.Int(int32(g.below(8))))
	if g.oneIn(2) {
		g.op(ir.OpDiscard, condition)
	} else {
		g.when(condition, func() { g.op(ir.OpDiscard, ir.True) })
	}
}

// element picks a component of an array, and mostly an index that is computed.
func (g *generator) element(array uint32) (aux uint32, index []ir.Value) {
	local := g.m.Locals[array]
	aux = uint32(g.below(local.Width))
	switch half := int32(local.Len / 2); g.below(4) {
	case 0:
		return aux + 4*uint32(g.below(local.Len)), nil
	case 1:
		return aux, []ir.Value{g.op(ir.OpIAdd, g.op(ir.OpAnd, g.integer(1), ir.Int(half-1)), ir.Int(half))}
	}
	return aux, []ir.Value{g.op(ir.OpAnd, g.integer(1), ir.Int(int32(local.Len-1)))}
}

func (g *generator) setElement() {
	array := pick(g, g.arrays...)
	v := g.value(g.m.Locals[array].Type, 2)
	aux, index := g.element(array)
	g.b.Emit(ir.OpSet, ir.Void, array, aux, append([]ir.Value{v}, index...)...)
}

// getElement reads an array of type t, or returns None if it picks another.
func (g *generator) getElement(t ir.Type) ir.Value {
	if len(g.arrays) == 0 {
		return ir.None
	}
	array := pick(g, g.arrays...)
	if g.m.Locals[array].Type != t {
		return ir.None
	}
	aux, index := g.element(array)
	return g.b.Emit(ir.OpGet, t, array, aux, index...)
}

// addRough adds a function that rounds to the one output that is compared with a tolerance.
func (g *generator) addRough() {
	x := g.op(ir.OpFMul, g.value(ir.F32, 2), ir.Float(1.0/16))
	positive := g.op(ir.OpFAdd, g.op(ir.OpFAbs, x), ir.Float(0.75))
	switch op := pick(g, ir.OpFRcp, ir.OpFSqrt, ir.OpFRsq, ir.OpFExp2, ir.OpFLog2, ir.OpFPow, ir.OpFSin, ir.OpFCos, ir.OpFDiv); op {
	case ir.OpFPow:
		x = g.op(op, positive, pick(g, ir.Float(2), ir.Float(0.5), ir.Float(-1), ir.Float(1.5), ir.Float(3), g.op(ir.OpFMul, x, ir.Float(0.5))))
	case ir.OpFDiv:
		x = g.op(op, g.value(ir.F32, 1), positive)
	case ir.OpFSin, ir.OpFCos:
		x = g.op(op, g.op(ir.OpFMul, x, ir.Float(3)))
	case ir.OpFExp2:
		x = g.op(op, x)
	case ir.OpFRsq:
		x = g.geometry(positive)
	default:
		if x = g.op(op, positive); op != ir.OpFLog2 && g.oneIn(2) {
			x = g.op(pick(g, ir.OpFRcp, ir.OpFLog2, ir.OpFSqrt), x)
		}
	}
	// Terms are kept positive, so that no cancellation magnifies their errors.
	total := g.op(ir.OpFAbs, g.b.Emit(ir.OpGet, ir.F32, g.rough, 0))
	g.b.Emit(ir.OpSet, ir.Void, g.rough, 0, g.op(ir.OpFAdd, total, g.op(ir.OpFAbs, g.op(ir.OpFAdd, x, ir.Float(0.25)))))
}

// geometry normalises, transforms and multiplies two-component vectors. All is
// positive, so no sum cancels.
func (g *generator) geometry(first ir.Value) ir.Value {
	positive := func() ir.Value {
		return g.op(ir.OpFAdd, g.op(ir.OpFMul, g.op(ir.OpFAbs, g.value(ir.F32, 0)), ir.Float(1.0/32)), ir.Float(0.5))
	}
	dot := func(a, b [2]ir.Value) ir.Value {
		return g.op(ir.OpFAdd, g.op(ir.OpFMul, a[0], b[0]), g.op(ir.OpFMul, a[1], b[1]))
	}
	vectors := [][2]ir.Value{{first, positive()}, {positive(), positive()}}
	for range 2 + g.below(4) {
		v, other := vectors[len(vectors)-1], pick(g, vectors...)
		scale := g.op(ir.OpFRsq, dot(v, v))
		unit := [2]ir.Value{g.op(ir.OpFMul, v[0], scale), g.op(ir.OpFMul, v[1], scale)}
		vectors = append(vectors, unit, pick(g,
			[2]ir.Value{dot(unit, other), dot(unit, vectors[0])},
			[2]ir.Value{dot(unit, unit), g.op(ir.OpFAdd, unit[0], unit[1])},
			[2]ir.Value{g.op(ir.OpFMul, unit[0], other[1]), g.op(ir.OpFAdd, unit[1], scale)}))
	}
	return dot(vectors[len(vectors)-1], pick(g, vectors...))
}

// laneAddress is where the lane's own words of the storage buffer start.
func (g *generator) laneAddress() ir.Value {
	return g.op(ir.OpIMul, g.b.Emit(ir.OpSystem, ir.I32, uint32(ir.LocalInvocationID), 0), ir.Int(laneBytes))
}

// ownWord picks one of the lane's four spare words.
func (g *generator) ownWord() (aux uint32, address ir.Value) {
	if g.oneIn(2) {
		return laneBytes - 16 + 4*uint32(g.below(4)), g.laneAddress()
	}
	return laneBytes - 16, g.op(ir.OpIAdd, g.laneAddress(), g.op(ir.OpAnd, g.integer(1), ir.Int(12)))
}

// exchange passes a value to another lane through shared memory.
func (g *generator) exchange() {
	wordOf := func(lane ir.Value) ir.Value { return g.op(ir.OpShl, lane, ir.Int(2)) }
	lane := g.b.Emit(ir.OpSystem, ir.I32, uint32(ir.LocalInvocationID), 0)
	g.b.Emit(ir.OpStore, ir.Void, sharedBuffer, 0, g.integer(1), wordOf(lane))
	g.b.Emit(ir.OpBarrier, ir.Void, 0, 0)
	g.assign(1, g.b.Emit(ir.OpLoad, ir.I32, sharedBuffer, 0, wordOf(g.op(ir.OpURem, g.integer(1), ir.Int(lanes)))))
	g.b.Emit(ir.OpBarrier, ir.Void, 0, 0)
}

func (g *generator) changeMemory() {
	v := g.integer(2)
	aux, address := g.ownWord()
	switch g.below(4) {
	case 0:
		// All lanes share this word, in an order that a sum does not show.
		g.b.Emit(ir.OpAtomic, ir.I32, storageBuffer, uint32(ir.AtomicAdd), v, ir.Int(lanes*laneBytes))
	case 1:
		which, args := ir.AtomicOp(g.below(int(ir.AtomicCompareSwap)+1)), []ir.Value{v, g.op(ir.OpIAdd, address, ir.Int(int32(aux)))}
		if which == ir.AtomicCompareSwap {
			args = append(args, g.integer(0))
		}
		g.assign(1, g.b.Emit(ir.OpAtomic, ir.I32, storageBuffer, uint32(which), args...))
	default:
		g.b.Emit(ir.OpStore, ir.Void, storageBuffer, aux, v, address)
	}
}
