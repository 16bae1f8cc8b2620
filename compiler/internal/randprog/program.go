// Package randprog makes random programs for differential testing, and shrinks
// those that fail.
//
// Every program is well defined, and all but one of its outputs are exact: its
// floats are small multiples of a power of two, so no order of evaluation rounds
// them, and no tolerance can hide a fault. All programs of a stage have the same
// declarations and inputs, so a failure is just an IR file.
package randprog

import (
	"math/rand/v2"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Program names one random program.
type Program struct {
	Seed uint64
	// Pruned holds the statements that are left out, and the expressions that are cut to a constant.
	Pruned map[uint64]bool
}

// Module builds the program afresh.
func (p Program) Module() *ir.Module { return p.generate().m }

// Shrink prunes a program for as long as it still fails. Each candidate comes
// from the generator, so it is as well defined as the original.
func Shrink(p Program, fails func(Program) bool) Program {
	p.Pruned = map[uint64]bool{}
	for progress := true; progress; {
		progress = false
		nodes := p.generate().nodes
		for k := 0; k < len(nodes); k++ {
			p.Pruned[nodes[k]] = true
			if fails(p) {
				nodes, progress = p.generate().nodes, true
				k--
			} else {
				delete(p.Pruned, nodes[k])
			}
		}
	}
	return p
}

type generator struct {
	m      *ir.Module
	b      *ir.Builder
	random *rand.Rand
	pruned map[uint64]bool
	nodes  []uint64 // what could be pruned, outer ones first

	style
	variables   [len(variableTypes)][]uint32
	arrays      []uint32
	rough       uint32
	scope       scope
	loops       int
	mayContinue bool
	// Derivatives and barriers need every lane: whole says that this is the top level
	// of main, and split that some lanes may have returned or been discarded.
	whole, split bool
}

// style is what one program has much or little of.
type style struct {
	size, depth                    int
	halves, textures, discards     bool
	inexact, pressure, manyNumbers bool
}

// scope holds the values that later expressions may read again.
type scope struct {
	floats      []number
	ints, bools []ir.Value
}

var variableTypes = [...]ir.Type{ir.F32, ir.I32, ir.Bool}

// node runs build, unless it is pruned, on random numbers of its own, so that
// pruning one part of a program leaves the others as they were.
func (g *generator) node(build func()) bool {
	id, outer := g.random.Uint64(), g.random
	if g.pruned[id] {
		return false
	}
	g.nodes, g.random = append(g.nodes, id), rand.New(rand.NewPCG(id, 0))
	build()
	g.random = outer
	return true
}

func (g *generator) below(n int) int  { return g.random.IntN(n) }
func (g *generator) oneIn(n int) bool { return g.below(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.below(len(choices))] }

// recent picks one of the last few values, or sometimes any; always with the same draws.
func recent[T any](g *generator, values []T, otherwise T) T {
	reach, draw := pick(g, 2, 4, 4, 1000), g.below(1<<20)
	if len(values) == 0 {
		return otherwise
	}
	return values[len(values)-1-draw%min(reach, len(values))]
}

func (p Program) generate() *generator {
	g := &generator{random: rand.New(rand.NewPCG(p.Seed, 1)), pruned: p.Pruned}
	g.m = &ir.Module{Interface: declarations(pick(g, ir.Fragment, ir.Fragment, ir.Fragment, ir.Fragment, ir.Vertex, ir.Compute))}
	g.style = style{
		size: pick(g, 2, 3, 4, 6), depth: pick(g, 0, 1, 2, 2, 3), halves: g.oneIn(3), textures: g.oneIn(2) && g.m.Stage != ir.Compute,
		discards: g.oneIn(3) && g.m.Stage == ir.Fragment, inexact: g.oneIn(4) && g.m.Stage != ir.Compute, pressure: g.oneIn(6), manyNumbers: g.oneIn(3),
	}
	g.declareVariables()
	main := &ir.Func{Name: "main"}
	g.m.Funcs = []*ir.Func{main}
	for range g.below(3) {
		g.function()
	}
	g.b, g.scope, g.whole, g.split = &ir.Builder{Func: main}, scope{}, true, false
	g.initialise()
	if g.m.Stage == ir.Vertex {
		for c := range 4 {
			g.output(roughOutput+1, c, g.b.Emit(ir.OpInput, ir.F32, 0, uint32(c)))
		}
	}
	g.statements(2*g.size, g.depth)
	g.writeResults()
	g.b.Finish()
	return g
}

func (g *generator) local(name string, t ir.Type, width, length int) uint32 {
	g.m.Locals = append(g.m.Locals, ir.Local{Name: name, Type: t, Width: width, Len: length})
	return uint32(len(g.m.Locals) - 1)
}

func (g *generator) declareVariables() {
	for k, t := range variableTypes {
		count := 1 + g.below(4)
		if g.pressure {
			count += g.below(24 / (k*k + 1))
		}
		for range count {
			g.variables[k] = append(g.variables[k], g.local("v", t, 1, 1))
		}
	}
	for range pick(g, 0, 0, 1, 2) {
		g.arrays = append(g.arrays, g.local("a", pick(g, ir.F32, ir.I32), pick(g, 1, 1, 2, 4), pick(g, 2, 4, 4, 8, 16)))
	}
	g.rough = g.local("rough", ir.F32, 1, 1)
}

// initialise gives every variable a value, most of them one that differs between lanes.
func (g *generator) initialise() {
	for k, local := range g.m.Locals[:g.rough+1] {
		constants := local.Len > 1 && g.oneIn(2)
		for n := range local.Len * local.Width {
			v := ir.Const(local.Type, 0)
			g.node(func() { v = g.initial(local.Type, constants || uint32(k) == g.rough) })
			g.b.Emit(ir.OpSet, ir.Void, uint32(k), uint32(n/local.Width*4+n%local.Width), v)
		}
	}
}

func (g *generator) initial(t ir.Type, constant bool) ir.Value {
	switch {
	case t == ir.Bool:
		return g.op(ir.OpILt, g.intSource(), g.intSource())
	case t == ir.I32 && constant:
		return g.intConstant()
	case t == ir.I32:
		return g.op(pick(g, ir.OpIAdd, ir.OpXor), g.intSource(), g.intConstant())
	case constant:
		return g.storable(g.floatConstant())
	}
	return g.storable(g.sum(ir.OpFAdd, g.floatSource(), g.floatConstant()))
}

// function adds a function, which may call those before it.
func (g *generator) function() {
	f := &ir.Func{Name: "f" + string(rune('0'+len(g.m.Funcs))), Params: []ir.Type{ir.F32, ir.I32}, Results: []ir.Type{pick(g, variableTypes[:]...)}}
	g.b = &ir.Builder{Func: f}
	g.scope = scope{floats: []number{stored(g.b.Emit(ir.OpParam, ir.F32, 0, 0))}, ints: []ir.Value{g.b.Emit(ir.OpParam, ir.I32, 1, 0)}}
	g.statements(g.size/2+1, min(g.depth, 2))
	g.b.Finish(g.value(f.Results[0], 2))
	g.m.Funcs = append(g.m.Funcs, f)
}

// writeResults folds every variable into the outputs.
func (g *generator) writeResults() {
	sums, hashes := [4]ir.Value{ir.Float(0), ir.Float(0), ir.Float(0), ir.Float(0)}, [2]ir.Value{ir.Int(0), ir.Int(0)}
	count := 0
	for k, local := range g.m.Locals[:g.rough] {
		for n := range local.Len * local.Width {
			count++
			g.node(func() {
				v, sum, hash := g.b.Emit(ir.OpGet, local.Type, uint32(k), uint32(n/local.Width*4+n%local.Width)), &sums[count%4], &hashes[count%2]
				switch local.Type {
				case ir.F32:
					*sum = g.op(ir.OpFAdd, *sum, g.op(ir.OpFMul, v, ir.Float(float32(1+count/4%7))))
				case ir.I32:
					*hash = g.op(ir.OpIAdd, g.op(ir.OpXor, *hash, g.op(ir.OpUShr, *hash, ir.Int(3))), v)
				default:
					*hash = g.op(ir.OpXor, *hash, g.op(ir.OpSelect, v, ir.Int(int32(37*count)), ir.Int(0)))
				}
			})
		}
	}
	for c, sum := range sums {
		g.node(func() { g.output(0, c, sum) })
		g.node(func() {
			g.output(1, c, g.op(ir.OpUToF, g.op(ir.OpUExtract, hashes[c/2], ir.Int(int32(c%2*16)), ir.Int(16))))
		})
	}
	if g.inexact {
		g.node(func() { g.output(roughOutput, 0, g.b.Emit(ir.OpGet, ir.F32, g.rough, 0)) })
	}
}

// output writes a component of a result. A compute shader gives each lane three vectors in a buffer.
func (g *generator) output(slot, component int, v ir.Value) {
	if g.m.Stage != ir.Compute {
		g.b.Emit(ir.OpOutput, ir.Void, uint32(slot), uint32(component), v)
		return
	}
	// As an integer, a zero has no sign.
	g.b.Emit(ir.OpStore, ir.Void, storageBuffer, uint32(16*slot+4*component), g.op(ir.OpFToI, g.op(ir.OpFMul, v, ir.Float(4))), g.laneAddress())
}

func (g *generator) op(op ir.Op, args ...ir.Value) ir.Value { return g.b.Op(op, args...) }
