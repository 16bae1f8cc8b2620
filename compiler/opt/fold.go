package opt

import (
	"cmp"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// fold computes an operation on constants, with the interpreter's arithmetic.
// An undefined operand counts as 0.
//
//	%a = fmul 2.0, 0.25   =>   readers of %a read 0.5
func fold(op ir.Op, a, b, c ir.Value) ir.Value {
	last := a
	if c != ir.None {
		last = c
	} else if b != ir.None {
		last = b
	}
	return ir.Const(op.ResultType([]ir.Value{last}), ir.Eval(op, last.Type(), a.Bits(), b.Bits(), c.Bits()))
}

// foldAccess moves the constant part of an index into the instruction, reads
// constant tables and drops effects that do nothing. It returns None if it can
// do none of these.
func (r *Rewriter) foldAccess(in ir.Instr, args []ir.Value) ir.Value {
	switch in.Op {
	case ir.OpUniform:
		if len(args) == 0 {
			return r.tableEntry(int(in.Imm), int(in.Aux), in.Type)
		}
		rest, rows := r.splitOffset(args[0])
		if at := int64(in.Aux) + 16*rows; (rows != 0 || rest == ir.None) && at >= 0 && at < int64(r.Module.Buffers[in.Imm].Size) {
			return r.emitIndexed(in, uint32(at), nil, rest)
		}
	case ir.OpGet, ir.OpSet:
		if k := indexOperand(in.Op); len(args) > k {
			rest, elements := r.splitOffset(args[k])
			if at := int64(in.Aux) + 4*elements; (elements != 0 || rest == ir.None) && at >= 0 && at < 4*int64(r.Module.Locals[in.Imm].Len) {
				return r.emitIndexed(in, uint32(at), args[:k], rest)
			}
		}
	case ir.OpTexture:
		last := len(args) - 1
		if form := in.TexForm(); form.HasIndex && !args[last].IsInstr() && args[last].Bits() < uint32(r.Module.Textures[in.Imm].Count) {
			form.HasIndex = false
			return r.Emit(in.Op, in.Type, in.Imm+args[last].Bits(), form.Pack(), args[:last]...)
		}
	case ir.OpDiscard:
		if !args[0].IsInstr() && args[0] != ir.True {
			return Done
		}
	case ir.OpOutput:
		if args[0].IsUndef() {
			return Done
		}
	case ir.OpDDX, ir.OpDDY:
		if !args[0].IsInstr() && r.Flags&ir.Precise == 0 {
			return ir.Const(in.Type, 0)
		}
	}
	return ir.None
}

// indexOperand returns which operand of a Get or Set is its index, if it has one.
func indexOperand(op ir.Op) int {
	if op == ir.OpSet {
		return 1
	}
	return 0
}

func (r *Rewriter) emitIndexed(in ir.Instr, aux uint32, args []ir.Value, index ir.Value) ir.Value {
	if index != ir.None {
		args = r.list(args, index)
	}
	return r.Emit(in.Op, in.Type, in.Imm, aux, args...)
}

// splitOffset splits an index into a value, or None, and a constant. The value
// is never negative where the index is not, as chips take indices unsigned.
func (r *Rewriter) splitOffset(index ir.Value) (rest ir.Value, offset int64) {
	if !index.IsInstr() {
		return ir.None, int64(int32(index.Bits()))
	}
	if r.dst.Op(index) == ir.OpIAdd && r.dst.Arg(index, 1).IsConst() {
		rest, offset = r.dst.Arg(index, 0), int64(int32(r.dst.Arg(index, 1).Bits()))
		if rest.IsInstr() && (offset < 0 || r.o.SignedIndices || r.Range(rest).Min >= 0) {
			return rest, offset
		}
	}
	return index, 0
}

// table is a constant table among the uniforms.
type table struct {
	buffer int
	ir.Member
}

func compareTables(t, u table) int { return cmp.Or(t.buffer-u.buffer, t.Offset-u.Offset) }

func (r *Rewriter) findTables() {
	r.tables = r.tables[:0]
	for b := range r.Module.Buffers {
		for k := range r.Module.Buffers[b].Members {
			if m := &r.Module.Buffers[b].Members[k]; m.Source == ir.FromInit && !m.RowMajor {
				r.tables = append(r.tables, table{b, *m})
			}
		}
	}
	slices.SortStableFunc(r.tables, compareTables)
}

// tableEntry returns the word at a byte offset if it lies in a constant table, or else None.
func (r *Rewriter) tableEntry(buffer, offset int, t ir.Type) ir.Value {
	if len(r.tables) == 0 {
		return ir.None
	}
	after, _ := slices.BinarySearchFunc(r.tables, table{buffer, ir.Member{Offset: offset + 1}}, compareTables)
	if after == 0 || r.tables[after-1].buffer != buffer {
		return ir.None
	}
	m := &r.tables[after-1]
	at, element, column, columns := offset-m.Offset, 0, 0, max(m.Columns, 1)
	if m.Len > 0 && m.ArrayStride > 0 {
		element, at = at/m.ArrayStride, at%m.ArrayStride
	}
	if m.Columns > 1 && m.MatrixStride > 0 {
		column, at = at/m.MatrixStride, at%m.MatrixStride
	}
	if k := (element*columns+column)*m.Rows + at/4; at/4 < m.Rows && column < columns && k < len(m.Init) {
		return ir.Const(t, m.Init[k])
	}
	return ir.None
}

// floatOf returns the value of a float constant, and NaN for anything else.
func floatOf(v ir.Value) float32 {
	switch {
	case !v.IsConst():
		return math.Float32frombits(0x7fc00000)
	case v.Type() == ir.F16:
		return math.Float32frombits(arith.FromHalf(v.Bits()))
	}
	return math.Float32frombits(v.Bits())
}

// float returns a constant of the float type t.
func float(t ir.Type, x float32) ir.Value {
	if t == ir.F16 {
		return ir.Const(t, arith.ToHalf(math.Float32bits(x)))
	}
	return ir.Float(x)
}

// word returns an I32 constant.
func word(x uint32) ir.Value { return ir.Const(ir.I32, x) }
