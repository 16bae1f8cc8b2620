package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// inline replaces each call by the function's body. A body that returns early
// goes into a loop of one turn, which the control-flow pass turns into ifs.
//
//	if %c { return %a }; X; return %b   =>   loop { if %c { r = %a; break }; X; r = %b; break }
func inline(r *Rewriter) error {
	m := r.Module
	in := inliner{m: m, shapes: make([]shape, len(m.Funcs))}
	main, err := in.measure(0, 0)
	if err != nil {
		return err
	}
	if main.calls || main.early {
		in.b.Func = r.spare()
		in.body(0, nil)
		in.b.Line = m.Main().Code[len(m.Main().Code)-1].Line
		in.b.Finish()
		m.Funcs[0], r.analysed = in.b.Func, false
	}
	m.Funcs = m.Funcs[:1]
	return nil
}

type inliner struct {
	m      *ir.Module
	b      ir.Builder
	shapes []shape
}

// shape describes a function with all its calls inlined.
type shape struct {
	size, nesting, callDepth int
	calls                    bool
	early, returnsInLoop     bool
	// Nothing recurses, so one set of side tables serves every call.
	to      []ir.Value
	results []ir.Value
}

// accessCost is how many reads and writes of variables, which become no code,
// count as one instruction.
const accessCost = 4

func (in *inliner) measure(index, depth int) (*shape, error) {
	s, f := &in.shapes[index], in.m.Funcs[index]
	if s.size > 0 {
		return s, nil
	}
	nesting, loops := 0, 0
	for i := range f.Code {
		code := &f.Code[i]
		s.size += accessCost
		switch code.Op {
		case ir.OpGet, ir.OpSet, ir.OpParam, ir.OpResult:
			s.size -= accessCost - 1
		case ir.OpLoop:
			loops++
			nesting++
		case ir.OpIf:
			nesting++
		case ir.OpEndLoop:
			loops--
			nesting--
		case ir.OpEndIf:
			nesting--
		case ir.OpReturn:
			s.early, s.returnsInLoop = s.early || i < len(f.Code)-1, s.returnsInLoop || loops > 0
		case ir.OpCall:
			if depth >= diag.MaxNesting {
				return nil, diag.Errorf(int(code.Line), 0, "calls nest more than %d deep", diag.MaxNesting)
			}
			callee, err := in.measure(int(code.Imm), depth+1)
			if err != nil {
				return nil, err
			}
			s.size, s.calls = s.size+callee.size, true
			s.nesting, s.callDepth = max(s.nesting, nesting+callee.nesting), max(s.callDepth, callee.callDepth+1)
		}
		s.nesting = max(s.nesting, nesting)
		switch {
		case s.size > accessCost*diag.MaxInstructions:
			return nil, errTooLarge(code.Line)
		case s.nesting > diag.MaxNesting || s.callDepth > diag.MaxNesting:
			return nil, diag.Errorf(int(code.Line), 0, "with its calls inlined, the shader nests more than %d deep", diag.MaxNesting)
		}
	}
	if s.early {
		s.nesting++
	}
	return s, nil
}

func errTooLarge(line int32) error {
	return diag.Errorf(int(line), 0, "the shader expands to more than %d instructions", diag.MaxInstructions)
}

// exit is how the returns of one inlined body leave it.
type exit struct {
	results  uint32     // the first of the Locals that carry them
	returned uint32     // the Local that carries a return out of the body's own loops
	loops    []bodyLoop // those of the body that are open
}

// body emits a function, and returns its results.
func (in *inliner) body(index int, params []ir.Value) []ir.Value {
	s, f, b := &in.shapes[index], in.m.Funcs[index], &in.b
	if s.to == nil {
		s.to, s.results = make([]ir.Value, len(f.Code)), make([]ir.Value, len(f.Results))
	}
	var e exit
	if s.early {
		e = in.openExit(f, s)
	}
	var tuples [][]ir.Value
	var buffer [16]ir.Value
	for i := range f.Code {
		code, args := &f.Code[i], buffer[:0]
		for _, a := range f.Args(i) {
			if a.IsInstr() {
				a = s.to[a.Index()]
			}
			args = append(args, a)
		}
		b.Line, b.Flags = code.Line, code.Flags&^ir.Unreachable
		switch {
		case code.Op == ir.OpParam:
			s.to[i] = params[code.Imm]
		case code.Op == ir.OpCall:
			s.to[i] = ir.Const(ir.Tuple, uint32(len(tuples)))
			tuples = append(tuples, append([]ir.Value(nil), in.body(int(code.Imm), append([]ir.Value(nil), args...))...))
		case code.Op == ir.OpResult && args[0].IsConst():
			s.to[i] = tuples[args[0].Bits()][code.Imm]
		case code.Op == ir.OpReturn && s.early:
			in.leave(&e, args)
		case code.Op == ir.OpReturn:
			for k, t := range f.Results {
				s.results[k] = ir.Undef(t)
			}
			copy(s.results, args)
		case code.Op.Is(ir.Control):
			in.control(&e, f, i, s.to, args)
		case code.Op != ir.OpPhi:
			s.to[i] = b.Emit(code.Op, code.Type, code.Imm, code.Aux, args...)
		}
	}
	if s.early {
		b.EndLoop()
		for k, t := range f.Results {
			s.results[k] = b.Emit(ir.OpGet, t, e.results+uint32(k), 0)
		}
	}
	return s.results
}

func (in *inliner) openExit(f *ir.Func, s *shape) exit {
	e := exit{results: uint32(len(in.m.Locals))}
	for _, t := range f.Results {
		// Starting each call undefined keeps the result from flowing round a caller's loop.
		in.b.Emit(ir.OpSet, ir.Void, addLocal(in.m, f.Name+"_result", t), 0, ir.Undef(t))
	}
	if s.returnsInLoop {
		e.returned = addLocal(in.m, f.Name+"_returned", ir.Bool)
		in.b.Emit(ir.OpSet, ir.Void, e.returned, 0, ir.False)
	}
	in.b.Loop()
	return e
}

func addLocal(m *ir.Module, name string, t ir.Type) uint32 {
	m.Locals = append(m.Locals, ir.Local{Name: name, Type: t, Width: 1, Len: 1})
	return uint32(len(m.Locals) - 1)
}

// leave emits a return. Inside the body's own loops it can only leave the
// innermost, so it sets a flag that is tested after each of them.
func (in *inliner) leave(e *exit, results []ir.Value) {
	for k, v := range results {
		in.b.Emit(ir.OpSet, ir.Void, e.results+uint32(k), 0, v)
	}
	if len(e.loops) > 0 {
		in.b.Emit(ir.OpSet, ir.Void, e.returned, 0, ir.True)
	}
	for k := range e.loops {
		e.loops[k].returns = true
	}
	in.breakOut(e)
}

// breakOut leaves the innermost loop, with no particular values for its phis.
func (in *inliner) breakOut(e *exit) {
	if len(e.loops) == 0 {
		in.b.Break()
	} else {
		in.b.Break(e.loops[len(e.loops)-1].undefined...)
	}
}

func (in *inliner) control(e *exit, f *ir.Func, i int, to, args []ir.Value) {
	b, op := &in.b, f.Code[i].Op
	switch op {
	case ir.OpIf:
		b.If(args[0])
	case ir.OpElse:
		b.Else(args...)
	case ir.OpEndIf:
		b.EndIf(args...)
	case ir.OpBreak:
		b.Break(args...)
	case ir.OpContinue:
		b.Continue(args...)
	case ir.OpLoop:
		b.Loop(args...)
		e.loops = append(e.loops, bodyLoop{undefined: undefinedExits(f, i)})
	case ir.OpEndLoop:
		b.EndLoop(args...)
	}
	for k := range f.PhiCount(i) {
		to[i+1+k] = b.Phi(f.Code[i+1+k].Type)
	}
	if op != ir.OpEndLoop {
		return
	}
	returns := e.loops[len(e.loops)-1].returns
	if e.loops = e.loops[:len(e.loops)-1]; returns {
		b.If(b.Emit(ir.OpGet, ir.Bool, e.returned, 0))
		in.breakOut(e)
		b.Else()
		b.EndIf()
	}
}

type bodyLoop struct {
	returns   bool
	undefined []ir.Value // one for each phi after it
}

// undefinedExits returns an undefined value for each phi after the loop at i.
func undefinedExits(f *ir.Func, i int) (values []ir.Value) {
	for depth := 1; depth > 0; {
		if i++; f.Code[i].Op == ir.OpLoop {
			depth++
		} else if f.Code[i].Op == ir.OpEndLoop {
			depth--
		}
	}
	for k := range f.PhiCount(i) {
		values = append(values, ir.Undef(f.Code[i+1+k].Type))
	}
	return values
}
