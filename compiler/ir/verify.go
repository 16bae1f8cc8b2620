package ir

import (
	"errors"
	"fmt"
)

// Fault is a broken rule of the IR. In a module that the compiler made, it is a
// compiler bug.
type Fault struct {
	Func    *Func
	Index   int // in Func.Code
	Message string
}

func (f *Fault) Error() string {
	in := &f.Func.Code[f.Index]
	return fmt.Sprintf("invalid IR: %s, instruction %d (%s, line %d): %s", f.Func.Name, f.Index, in.Op, in.Line, f.Message)
}

// Verify checks the structure, types and visibility of all code, and that it
// fits the module's declarations. A fault in code is a *Fault.
func Verify(m *Module) error {
	if len(m.Funcs) == 0 || len(m.Main().Params)+len(m.Main().Results) > 0 {
		return errors.New("invalid IR: the entry point must exist, with no parameters and no results")
	}
	if err := verifyDeclarations(m); err != nil {
		return fmt.Errorf("invalid IR: %w", err)
	}
	for _, f := range m.Funcs {
		if len(f.Code) == 0 {
			return fmt.Errorf("invalid IR: %s has no code", f.Name)
		}
		v := verifier{m: m, f: f, scopeOf: make([]int32, len(f.Code)), closed: []bool{false}}
		for v.at = range f.Code {
			if v.instruction(); v.fault != nil {
				return v.fault
			}
		}
	}
	return verifyCalls(m)
}

func verifyDeclarations(m *Module) error {
	if m.Stage == StageUnknown || m.Stage > Compute {
		return errors.New("the module has no stage")
	}
	for _, slots := range [][]Slot{m.Inputs, m.Outputs} {
		for _, s := range slots {
			if !s.Type.isWord() || s.Width < 1 || s.Width > 4 {
				return fmt.Errorf("slot %s must have 1 to 4 components of f32 or i32", s.Name)
			}
		}
	}
	for _, l := range m.Locals {
		if !l.Type.isScalar() || l.Width < 1 || l.Width > 4 || l.Len < 1 {
			return fmt.Errorf("local %s must have elements of 1 to 4 scalars", l.Name)
		}
	}
	if m.Stage == Compute && min(m.LocalSize[0], m.LocalSize[1], m.LocalSize[2]) < 1 {
		return errors.New("a compute shader needs a workgroup size")
	}
	return nil
}

// verifyCalls finds recursion by a depth-first search with a stack of its own.
func verifyCalls(m *Module) error {
	running, next := make([]bool, len(m.Funcs)), make([]int, len(m.Funcs))
	for root := range m.Funcs {
		for stack := []uint32{uint32(root)}; len(stack) > 0; {
			top := stack[len(stack)-1]
			f, i := m.Funcs[top], next[top]
			if running[top] = i < len(f.Code); !running[top] {
				stack = stack[:len(stack)-1]
				continue
			}
			next[top]++
			if in := &f.Code[i]; in.Op == OpCall {
				if running[in.Imm] {
					return &Fault{f, i, "this call of " + m.Funcs[in.Imm].Name + " is recursive"}
				}
				stack = append(stack, in.Imm)
			}
		}
	}
	return nil
}

func (t Type) isWord() bool   { return t == F32 || t == I32 }
func (t Type) isScalar() bool { return t > Void && t < Tuple }

type verifier struct {
	m     *Module
	f     *Func
	at    int
	fault *Fault

	open    []openConstruct
	scopeOf []int32 // by instruction
	closed  []bool  // by scope
	scope   int32
	dead    bool
}

type openConstruct struct {
	start, marker int // the If or Loop, and the last of it and its Else
	outer         int32
	exits         []int // the edges that lead to what follows
}

func (v *verifier) require(ok bool, message string) bool {
	if !ok && v.fault == nil {
		v.fault = &Fault{v.f, v.at, message}
	}
	return ok
}

func (v *verifier) instruction() {
	in, args := &v.f.Code[v.at], v.f.Args(v.at)
	v.scopeOf[v.at] = v.scope
	if !v.require(in.Op > OpInvalid && in.Op < OpCount && in.Type <= Tuple, "no such operation or type") {
		return
	}
	for _, a := range args {
		v.operand(a, in.Op == OpResult)
	}
	last := v.at == len(v.f.Code)-1
	ends := in.Op == OpElse || in.Op == OpEndIf || in.Op == OpEndLoop || in.Op == OpReturn && last
	v.require(!v.dead || ends, "no path leads here")
	v.require(v.dead == (in.Flags&Unreachable != 0), "the Unreachable flag must be set exactly where no path leads")
	v.require(!v.dead || len(args) == 0, "an unreachable marker takes no values")
	v.require(!last || in.Op == OpReturn && len(v.open) == 0, "a function must end with a return, outside any if or loop")
	switch {
	case v.fault != nil:
	case in.Op.Is(Control):
		v.require(in.Type == Void, "a control marker has no result")
		v.control(in.Op, args)
	default:
		if message := v.m.checkOperation(v.f, v.at); message != "" {
			v.require(false, message)
		}
	}
}

func (v *verifier) operand(a Value, tuple bool) {
	t := a.Type()
	v.require(t.isScalar() && !tuple || t == Tuple && tuple && a.IsInstr(), "an operand is missing or of the wrong kind")
	switch {
	case a.IsConst():
		v.require((t != Bool || a.Bits() < 2) && (!t.IsHalf() || a.Bits() < 1<<16), "a constant has more bits than its type")
	case a.IsInstr() && v.require(a.Index() < v.at, "an operand is used before it is defined"):
		v.require(v.f.Value(a.Index()) == a, "an operand's type is not that of its definition")
		v.require(!v.closed[v.scopeOf[a.Index()]], "an operand is used outside the arm or loop that defines it")
	}
}

func (v *verifier) control(op Op, args []Value) {
	switch op {
	case OpIf, OpLoop:
		if op == OpIf {
			v.require(len(args) == 1 && args[0].Type() == Bool, "the condition must be one bool")
		} else {
			v.edge(v.at, v.at)
		}
		v.open = append(v.open, openConstruct{start: v.at, marker: v.at, outer: v.scope})
		v.enter()
	case OpElse, OpEndIf, OpEndLoop:
		v.end(op)
	case OpBreak, OpContinue:
		i := len(v.open) - 1
		for i >= 0 && v.f.Code[v.open[i].start].Op != OpLoop {
			i--
		}
		switch {
		case !v.require(i >= 0, "there is no loop around it"):
		case op == OpBreak:
			v.open[i].exits = append(v.open[i].exits, v.at)
		default:
			v.edge(v.at, v.open[i].start)
		}
		v.dead = true
	case OpReturn:
		v.require(v.dead || hasTypes(args, v.f.Results...), "the values must match the function's results")
		v.dead = true
	}
}

func (v *verifier) enter() {
	v.scope, v.closed, v.dead = int32(len(v.closed)), append(v.closed, false), false
}

func (v *verifier) end(op Op) {
	opener := [...]Op{OpElse: OpIf, OpEndIf: OpElse, OpEndLoop: OpLoop}[op]
	if len(v.open) == 0 || v.f.Code[v.open[len(v.open)-1].marker].Op != opener {
		v.require(false, "it follows no open "+opener.String())
		return
	}
	c := &v.open[len(v.open)-1]
	v.closed[v.scope] = true
	switch {
	case v.dead:
	case op == OpEndLoop:
		v.edge(v.at, c.start)
	default:
		c.exits = append(c.exits, v.at)
	}
	if op == OpElse {
		c.marker = v.at
		v.enter()
		return
	}
	for _, from := range c.exits {
		v.edge(from, v.at)
	}
	v.scope, v.dead, v.open = c.outer, len(c.exits) == 0, v.open[:len(v.open)-1]
}

// edge checks the values of one marker against the phis after another.
func (v *verifier) edge(from, to int) {
	args := v.f.Args(from)
	ok := len(args) == v.f.PhiCount(to)
	for k := 0; ok && k < len(args); k++ {
		ok = args[k].Type() == v.f.Code[to+1+k].Type
	}
	if !ok && v.fault == nil {
		v.fault = &Fault{v.f, from, "the values passed do not match those that arrive, in number or type"}
	}
}

func hasTypes(args []Value, types ...Type) bool {
	if len(args) != len(types) {
		return false
	}
	for k, a := range args {
		if a.Type() != types[k] {
			return false
		}
	}
	return true
}
