package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// lower expands what the target lacks. From here on the Rewriter does the same
// to whatever a later pass emits.
//
//	%q = fdiv %a, %b   =>   %r = frcp %b; %q = fmul %a, %r
func lower(r *Rewriter) error {
	r.prepare()
	if err := r.checkSupport(); err != nil {
		return err
	}
	if !r.o.Half {
		r.widenHalves()
	}
	r.lowerResources()
	r.rules |= lowering
	r.offering = r.o.Lower != nil
	r.sweep(nil)
	r.offering = false
	return nil
}

// has reports whether a rule may emit op without its being expanded again.
func (r *Rewriter) has(op ir.Op) bool { return !r.o.Lacks[op] }

// lowerInstr returns the replacement for an instruction, or None if it can stay.
func (r *Rewriter) lowerInstr(in ir.Instr, args []ir.Value) ir.Value {
	lacks := r.o.Lacks[in.Op]
	if r.o.Lower != nil && !r.inHook && (lacks || r.offering) {
		r.inHook = true
		v := r.o.Lower(r, in, r.list(args))
		r.inHook, r.Line, r.Flags = false, in.Line, in.Flags
		if v != ir.None {
			return v
		}
	}
	if !lacks {
		return ir.None
	}
	var x [3]ir.Value
	copy(x[:], args)
	t := args[len(args)-1].Type()
	if t == ir.I16 && in.Op != ir.OpCopy {
		return r.at32Bits(in.Op, x)
	}
	v := r.expand(in.Op, t, x[0], x[1], x[2])
	r.Flags = in.Flags
	return v
}

// at32Bits computes an operation on 16-bit integers at 32 bits.
func (r *Rewriter) at32Bits(op ir.Op, x [3]ir.Value) ir.Value {
	const t = ir.I16
	widen := ir.OpUWiden
	if slices.Contains(signedOps, op) {
		widen = ir.OpIWiden
	}
	n := 0
	for ; n < len(x) && x[n] != ir.None; n++ {
		if x[n].Type() == t {
			x[n] = r.Op(widen, x[n])
		}
	}
	v := r.shortAt32(op, t, x[:n])
	if op.ResultType([]ir.Value{ir.Undef(t)}) == t {
		return r.Op(ir.OpINarrow, v)
	}
	return v
}

// signedOps read the sign of their integer operands.
var signedOps = []ir.Op{ir.OpIMulHigh, ir.OpIDiv, ir.OpIRem, ir.OpIAbs, ir.OpIMin, ir.OpIMax, ir.OpIShr, ir.OpILt, ir.OpIGe, ir.OpIToF, ir.OpIWiden}

// shortAt32 computes an operation of the 16-bit type t on widened operands.
func (r *Rewriter) shortAt32(op ir.Op, t ir.Type, x []ir.Value) ir.Value {
	if t == ir.I16 {
		switch op {
		case ir.OpShl, ir.OpIShr, ir.OpUShr:
			return r.Op(op, x[0], r.Op(ir.OpAnd, x[1], word(15)))
		case ir.OpIMulHigh, ir.OpUMulHigh:
			return r.Op(ir.OpUShr, r.Op(ir.OpIMul, x[0], x[1]), word(16))
		}
	}
	return r.Op(op, x...)
}

// widenHalves gives 16-bit values 32 bits. Floats keep the extra precision, but
// an explicit fnarrow still rounds. The high half of an integer is arbitrary
// until an operation needs it.
func (r *Rewriter) widenHalves() {
	wide := func(t ir.Type) ir.Type {
		switch t {
		case ir.F16:
			return ir.F32
		case ir.I16:
			return ir.I32
		}
		return t
	}
	found := false
	r.analyse()
	for i := range r.src.Code {
		found = found || r.src.Code[i].Type.IsHalf()
		for _, a := range r.src.Args(i) {
			found = found || a.Type().IsHalf()
		}
	}
	for k := range r.Module.Locals {
		r.Module.Locals[k].Type = wide(r.Module.Locals[k].Type)
	}
	if !found {
		return
	}
	// Widening the constants and types in place leaves only these operations to rewrite.
	narrow := make([]ir.Type, len(r.src.Code))
	for i := range r.src.Code {
		args := r.src.Args(i)
		for k, a := range args {
			switch narrow[i] = a.Type(); {
			case a.IsUndef():
				args[k] = ir.Undef(wide(a.Type()))
			case a.IsConst() && a.Type() == ir.F16:
				args[k] = ir.Float(floatOf(a))
			case a.IsConst():
				args[k] = ir.Const(wide(a.Type()), a.Bits())
			}
		}
		r.src.Code[i].Type = wide(r.src.Code[i].Type)
	}
	r.sweep(func(i int) int {
		op := r.src.Code[i].Op
		switch {
		case op == ir.OpFNarrow:
			r.define(i, r.Op(ir.OpUnpackHalf, r.Op(ir.OpPackHalf, r.arg(i, 0))))
		case op == ir.OpFWiden, op == ir.OpINarrow:
			r.define(i, r.arg(i, 0))
		case narrow[i] == ir.I16 && op.Is(ir.Arithmetic):
			r.define(i, r.widenShort(op, r.args(i)))
		default:
			return i
		}
		return i + 1
	})
}

func (r *Rewriter) widenShort(op ir.Op, args []ir.Value) ir.Value {
	switch op {
	case ir.OpCopy, ir.OpSelect, ir.OpIAdd, ir.OpISub, ir.OpIMul, ir.OpINeg, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot, ir.OpShl:
	default:
		for k, a := range args {
			if slices.Contains(signedOps, op) {
				args[k] = r.Op(ir.OpIExtract, a, word(0), word(16))
			} else {
				args[k] = r.Op(ir.OpAnd, a, word(0xffff))
			}
		}
	}
	if op == ir.OpIWiden || op == ir.OpUWiden {
		return args[0]
	}
	return r.shortAt32(op, ir.I16, args)
}
