package ir

// Builder appends to a function and keeps its structure valid. It optimises
// nothing. After a jump it drops instructions, and gives undefined values, until
// the arm ends, so a front end need not know which code is unreachable.
type Builder struct {
	Func *Func
	// Line and Flags go on every instruction that is added.
	Line  int32
	Flags Flags

	open    []construct
	dead    bool
	dropped int // constructs opened in unreachable code
}

// construct is an open if or loop.
type construct struct {
	isLoop  bool
	reached bool // whether some path leads to what follows it
}

// Reachable reports whether the next instruction can run.
func (b *Builder) Reachable() bool { return !b.dead }

// Emit adds any instruction but a control marker.
func (b *Builder) Emit(op Op, t Type, imm, aux uint32, args ...Value) Value {
	if b.dead {
		return Undef(t)
	}
	return b.Func.Append(Instr{Op: op, Type: t, Flags: b.Flags, Imm: imm, Aux: aux, Line: b.Line}, args...)
}

// Op adds an operation that has a Signature.
func (b *Builder) Op(op Op, args ...Value) Value {
	return b.Emit(op, op.ResultType(args), 0, 0, args...)
}

// Phi adds the next value that arrives at the Loop, EndIf or EndLoop just added.
func (b *Builder) Phi(t Type) Value { return b.Emit(OpPhi, t, 0, 0) }

// Result reads one result of a call or a texture instruction.
func (b *Builder) Result(tuple Value, k int, t Type) Value {
	return b.Emit(OpResult, t, uint32(k), 0, tuple)
}

// Texture adds a texture instruction and returns its tuple.
func (b *Builder) Texture(texture int, form TexForm, args *TexArgs) Value {
	form.HasOffset, form.HasIndex = len(args.Offset) > 0, args.Index != None
	var buffer [16]Value
	return b.Emit(OpTexture, Tuple, uint32(texture), form.Pack(), args.AppendTo(buffer[:0])...)
}

// If opens an if. Else and EndIf must both follow.
func (b *Builder) If(condition Value) { b.begin(OpIf, condition) }

// Else ends the first arm, which passes args to the phis after EndIf.
func (b *Builder) Else(args ...Value) {
	if b.dropped == 0 {
		b.open[len(b.open)-1].reached = !b.dead
		b.marker(OpElse, args)
		b.dead = false
	}
}

// EndIf ends the second arm.
func (b *Builder) EndIf(args ...Value) { b.end(OpEndIf, args) }

// Loop opens a loop, with the first values of its phis.
func (b *Builder) Loop(args ...Value) { b.begin(OpLoop, args...) }

// EndLoop ends the body, with the values for the next turn.
func (b *Builder) EndLoop(args ...Value) { b.end(OpEndLoop, args) }

// Break leaves the innermost loop, passing args to the phis after EndLoop.
func (b *Builder) Break(args ...Value) {
	if !b.dead {
		i := len(b.open) - 1
		for !b.open[i].isLoop {
			i--
		}
		b.open[i].reached = true
	}
	b.jump(OpBreak, args)
}

// Continue starts the next turn of the innermost loop.
func (b *Builder) Continue(args ...Value) { b.jump(OpContinue, args) }

// Return leaves the function. Outside any if or loop it ends the function.
func (b *Builder) Return(args ...Value) { b.jump(OpReturn, args) }

// Finish ends the function with a Return of args, unless it has ended.
func (b *Builder) Finish(args ...Value) {
	if code := b.Func.Code; len(code) == 0 || code[len(code)-1].Op != OpReturn {
		b.marker(OpReturn, args)
	}
	b.dead = true
}

func (b *Builder) begin(op Op, args ...Value) {
	if b.dead {
		b.dropped++
		return
	}
	b.marker(op, args)
	b.open = append(b.open, construct{isLoop: op == OpLoop})
}

func (b *Builder) end(op Op, args []Value) {
	if b.dropped > 0 {
		b.dropped--
		return
	}
	c := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	b.marker(op, args)
	b.dead = !c.reached && (c.isLoop || b.dead)
}

func (b *Builder) jump(op Op, args []Value) {
	if !b.dead {
		b.marker(op, args)
		b.dead = true
	}
}

func (b *Builder) marker(op Op, args []Value) {
	in := Instr{Op: op, Line: b.Line}
	if b.dead {
		in.Flags, args = Unreachable, nil
	}
	b.Func.Append(in, args...)
}
