package glsl

import (
	"encoding/binary"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// maxWork bounds the scalars that lowering moves about, which need not make instructions.
const maxWork = 20 * diag.MaxInstructions

// lowerer turns the checked tree into IR.
type lowerer struct {
	builtin.Builder
	*shader
	module *ir.Module
	lowering

	// Code is built in these, then copied out at its final size.
	entryCode, calleeCode ir.Func
	instances             []instance // by index into Module.Funcs
	targets               []jumpTarget
	spine                 []*node
	operands              [][]ir.Value
	homes                 arena[home]
	temporaries           arena[variable]
}

// lowering is the part of a lowerer that starts at zero for each shader.
type lowering struct {
	current       *function
	position      pp.Position
	instructions  int // in other functions than the current one
	work          int
	members       int // of all blocks
	loose         looseUniforms
	samplerStates int32 // the separate samplers so far
	pairings      []pairing
	shared        int    // one more than the number of the buffer
	packedSlots   [2]int // one more than the numbers of gl_ClipDistance's slots
}

// instance is a function for one choice of textures.
type instance struct {
	function *function
	// fixed has a value for each scalar that is passed in, or None if it is a parameter.
	fixed []ir.Value
}

func (l *lowerer) reset(s *shader) {
	l.Recycle()
	l.homes.reset()
	l.temporaries.reset()
	l.entryCode.Reset()
	l.shader, l.lowering, l.module = s, lowering{}, nil
	l.Builder.Builder = ir.Builder{Func: &l.entryCode}
	l.instances, l.targets, l.spine, l.operands = l.instances[:0], l.targets[:0], l.spine[:0], l.operands[:0]
}

// at says which node the next instructions come from.
func (l *lowerer) at(n *node) {
	l.position, l.Line, l.Flags = n.at, n.at.Line, n.precision.flags()
	if l.work++; l.work > maxWork || l.instructions+len(l.Func.Code) > diag.MaxInstructions {
		l.tooLarge()
	}
}

func (l *lowerer) spend(scalars int) {
	if l.work += scalars; l.work > maxWork || scalars > diag.MaxInstructions {
		l.tooLarge()
	}
}

func (l *lowerer) tooLarge() {
	refuse(l.position, "the shader is too large: the limit is %d instructions", diag.MaxInstructions)
}

func (l *lowerer) lower(functions []*function) *ir.Module {
	l.module = &ir.Module{Interface: ir.Interface{Stage: l.stage, LocalSize: l.localSize}, Funcs: []*ir.Func{nil}}
	l.instances = append(l.instances, instance{})
	l.entryCode.Reset()
	main := l.main
	// Outputs are written at the end, so a main that may leave early is called.
	last := lastStatement(main.body)
	if last != nil && last.kind == returnNode && main.returns == 1 {
		last.kind, main.returns = blockNode, 0
	}
	isCalled := main.returns > 0
	l.position, l.Line, l.Flags = main.at, main.at.Line, 0
	l.declareGlobals(functions, isCalled)
	l.statement(l.prologue.body)
	if l.current = main; isCalled {
		l.Line, l.Flags = main.at.Line, 0
		l.invoke(main, nil)
	} else {
		l.statement(main.body)
	}

	entry := l.Builder.Builder
	l.instructions = len(l.entryCode.Code)
	for i := 1; i < len(l.instances); i++ {
		l.callee(l.instances[i], l.module.Funcs[i])
	}
	l.Builder.Builder, l.instructions = entry, l.instructions-len(l.entryCode.Code)
	l.writeOutputs()
	l.keepInitializers()
	l.Line = main.body.number
	l.Finish()
	l.module.Funcs[0] = &ir.Func{Name: "main"}
	l.module.Funcs[0].CopyCode(&l.entryCode)
	return l.module
}

// declareGlobals sets up what reachable code uses and cannot set up where it uses it.
func (l *lowerer) declareGlobals(functions []*function, mainIsCalled bool) {
	for _, v := range l.prologue.globals {
		v.used = true
	}
	for _, f := range functions {
		if f.visit == reachable {
			for _, v := range f.globals {
				v.used, v.outside = true, v.outside || f != l.main || mainIsCalled
			}
		}
	}
	for _, v := range l.globals {
		switch {
		case !v.used:
		case v.storage == outputStorage, v.storage == privateStorage && !v.initialized:
			l.declare(v, nil)
		case v.storage == inputStorage && v.indexed:
			l.Flags = v.precision.flags()
			l.declare(v, l.load(l.placeOf(v)))
		}
	}
}

// newFlag makes a variable of the compiler's own, which starts false.
func (l *lowerer) newFlag(name string) *home {
	h := l.newHome(localHome, &variable{name: name, typ: boolType})
	l.setFlag(h, ir.False)
	return h
}

func (l *lowerer) setFlag(h *home, to ir.Value) { l.store(h.whole(), l.Vec(to)) }

func (l *lowerer) flag(h *home) ir.Value { return l.load(h.whole())[0] }

// scalarTypes appends the type of each scalar of t. A sampler's two are marked Tuple.
func scalarTypes(types []ir.Type, t *dataType) []ir.Type {
	switch t.kind {
	case arrayKind:
		for range t.length {
			types = scalarTypes(types, t.element)
		}
	case structKind:
		for i := range t.fields {
			types = scalarTypes(types, t.fields[i].typ)
		}
	case samplerKind:
		types = append(types, ir.Tuple, ir.Tuple)
	default:
		for range t.scalars {
			types = append(types, t.kind.scalar())
		}
	}
	return types
}

// invoke calls a function of the shader. It replaces the arguments that are outputs.
func (l *lowerer) invoke(f *function, args [][]ir.Value) []ir.Value {
	if f.body == nil {
		refuse(l.position, "%q is declared, but never defined", f.name)
	}
	size := 0
	for i, p := range f.parameters {
		if p.direction != outward {
			size += len(args[i])
		}
	}
	l.spend(size)
	l.work += 8 * len(args) // an instance is costly
	// The constant halves of samplers choose an instance; the rest is passed.
	passed, fixed, key := l.Vector(size)[:0], l.Vector(size)[:0], []byte(nil)
	for i, p := range f.parameters {
		switch {
		case p.direction == outward:
		case !p.typ.has(samplerKind):
			passed, fixed = append(passed, args[i]...), fixed[:len(fixed)+len(args[i])]
		default:
			for k, t := range scalarTypes(make([]ir.Type, 0, 16), p.typ) {
				v := args[i][k]
				if t != ir.Tuple || !v.IsConst() {
					passed, v = append(passed, v), ir.None
				}
				fixed, key = append(fixed, v), binary.AppendUvarint(key, uint64(v))
			}
		}
	}
	number := l.instanceOf(f, key, fixed, passed)
	tuple := l.Emit(ir.OpCall, ir.Tuple, uint32(number), 0, passed...)
	types := l.module.Funcs[number].Results
	l.spend(len(types))
	results := l.Vector(len(types))
	for i, t := range types {
		results[i] = l.Result(tuple, i, t)
	}
	rest := results[f.result.scalars:]
	for i, p := range f.parameters {
		if p.direction != inward {
			args[i], rest = rest[:p.typ.scalars], rest[p.typ.scalars:]
		}
	}
	return results[:f.result.scalars]
}

// instanceOf returns the number of a function, and queues it if it is new.
func (l *lowerer) instanceOf(f *function, key []byte, fixed, passed []ir.Value) int {
	number := f.instance
	if key != nil {
		number = f.instances[string(key)]
	}
	if number != 0 {
		return number
	}
	if number = len(l.instances); key == nil {
		f.instance = number
	} else {
		if f.instances == nil {
			f.instances = map[string]int{}
		}
		f.instances[string(key)] = number
	}
	code := &ir.Func{Name: f.name, Params: make([]ir.Type, len(passed)), Results: scalarTypes(nil, f.result)}
	if f == l.main {
		code.Name = "body"
	}
	for i, v := range passed {
		code.Params[i] = v.Type()
	}
	for _, p := range f.parameters {
		if p.direction != inward {
			code.Results = scalarTypes(code.Results, p.typ)
		}
	}
	l.instances, l.module.Funcs = append(l.instances, instance{f, fixed}), append(l.module.Funcs, code)
	return number
}

func (l *lowerer) callee(in instance, code *ir.Func) {
	f := in.function
	l.calleeCode.Reset()
	l.Builder.Builder, l.current = ir.Builder{Func: &l.calleeCode, Line: f.at.Line}, f
	values, count := in.fixed, 0
	for i, v := range values {
		if v == ir.None {
			values[i] = l.Emit(ir.OpParam, code.Params[count], uint32(count), 0)
			count++
		}
	}
	for _, p := range f.parameters {
		if l.Flags = p.variable.precision.flags(); p.direction == outward {
			l.declare(p.variable, nil)
		} else {
			l.declare(p.variable, values[:p.typ.scalars])
			values = values[p.typ.scalars:]
		}
	}
	l.statement(f.body)
	if l.Line, l.Flags = f.body.number, 0; l.Reachable() {
		l.leave(l.filled(f.result, l.unset()))
	}
	l.Finish()
	code.CopyCode(&l.calleeCode)
	l.instructions += len(code.Code)
}

// leave returns a result, and the output parameters after it.
func (l *lowerer) leave(result []ir.Value) {
	if f := l.current; f.precise && len(result) > 0 {
		v := &variable{name: f.name, typ: f.result, precise: true}
		l.declare(v, result)
		result = l.load(v.home.whole())
	}
	result = slices.Clip(result)
	for _, p := range l.current.parameters {
		if p.direction != inward {
			l.Flags = p.variable.precision.flags()
			result = append(result, l.load(l.placeOf(p.variable))...)
		}
	}
	l.Return(result...)
}
