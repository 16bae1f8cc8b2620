package spirv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// value is the result of an instruction.
type value struct {
	typ *typ
	// scalars holds the parts of a composite, end to end, or the run-time parts of an
	// address. A sampled image has its image's index and its sampler's.
	scalars []ir.Value
	// pointer is the rest of a pointer, image or sampler; sampler, that of an OpSampledImage.
	pointer, sampler pointer
	// A value outside any function has no frame and no scope.
	frame *frame
	scope *scope
}

// value returns the value of an id, as the current scope can see it.
func (t *translator) value(id uint32) value {
	v := t.object(id).value
	if v.typ == nil || v.frame != nil && v.frame != t.frame {
		t.definition(id)
		t.fail("%s is not a value that has been computed here", t.idName(id))
	}
	t.usable(v.typ)
	t.spend(len(v.scalars))
	if v.scope != nil && v.scope.closed && slices.ContainsFunc(v.scalars, ir.Value.IsInstr) {
		t.escapes[id], v.scalars = true, slices.Clone(v.scalars)
		for k, scalar := range v.scalars {
			if scalar.IsInstr() {
				v.scalars[k] = t.b.Emit(ir.OpGet, scalar.Type(), t.cell(cell{id, k, false}, scalar.Type()), 0)
			}
		}
	}
	return v
}

// cell names the local that holds one scalar of a phi, or of a value that outlives its scope.
type cell struct {
	id     uint32
	scalar int
	phi    bool
}

func (t *translator) cell(c cell, scalar ir.Type) uint32 {
	local, ok := t.frame.cells[c]
	if !ok {
		local = t.addLocal(t.object(c.id).name, scalar, 1, 1)
		t.frame.cells[c] = local
	}
	return local
}

func (t *translator) addLocal(name string, scalar ir.Type, width, length int) uint32 {
	t.spend(1)
	t.m.Locals = append(t.m.Locals, ir.Local{Name: cmp.Or(name, "local"), Type: scalar, Width: width, Len: length})
	return uint32(len(t.m.Locals) - 1)
}

// define gives the current instruction its result.
func (t *translator) define(scalars []ir.Value) {
	y := t.resultType()
	t.require(t.fits(scalars, y), "the result type does not match the operands")
	t.bind(t.in.Result, value{typ: y, scalars: scalars})
}

func (t *translator) fits(scalars []ir.Value, y *typ) bool {
	var buffer [16]ir.Type
	return slices.EqualFunc(scalars, t.leaves(y, buffer[:0]), func(v ir.Value, t ir.Type) bool { return v.Type() == t })
}

func (t *translator) bind(id uint32, v value) {
	if v.frame, v.scope = t.frame, nil; t.frame != nil {
		v.scope = t.frame.scope
	}
	t.object(id).value = v
	for k := 0; t.escapes[id] && k < len(v.scalars); k++ {
		if scalar := v.scalars[k]; scalar.IsInstr() {
			t.b.Emit(ir.OpSet, ir.Void, t.cell(cell{id, k, false}, scalar.Type()), 0, scalar)
		}
	}
}

// operand returns the value that a word of the current instruction names.
func (t *translator) operand(k int) value { return t.value(t.arg(k)) }

// data returns the scalars of an operand that is no pointer, image or sampler.
func (t *translator) data(k int) []ir.Value {
	v := t.operand(k)
	if v.typ.isHandle() {
		t.lacks("pointers, images and samplers that are chosen at run time")
	}
	return v.scalars
}

// numbers returns an operand that must be a scalar, vector or matrix of a class:
// f for floats, i for integers, b for booleans, s for f32 and w for i32. A count
// of 0 allows any size.
func (t *translator) numbers(k int, class byte, count int) []ir.Value {
	v := t.operand(k)
	classes := [...]string{ir.Void: "", ir.Bool: "b", ir.I32: "iw", ir.I16: "i", ir.F32: "fs", ir.F16: "f"}
	if strings.IndexByte(classes[v.typ.scalar], class) < 0 || count != 0 && count != len(v.scalars) {
		t.fail("invalid %s: %s has the wrong type", t.in.Op, t.idName(t.arg(k)))
	}
	return v.scalars
}

// index32 returns an integer operand as an i32.
func (t *translator) index32(k int) ir.Value { return t.resize(t.numbers(k, 'i', 1)[0], ir.I32, true) }

func (t *translator) constantInt(id uint32) int {
	v := t.value(id)
	t.require(v.typ.kind == scalarKind && v.typ.scalar.IsInt() && v.scalars[0].IsConst(), t.idName(id)+" must be a constant integer")
	return int(v.scalars[0].Bits())
}

// resize converts between the widths of floats, or of integers.
func (t *translator) resize(v ir.Value, to ir.Type, signed bool) ir.Value {
	switch from := v.Type(); {
	case from == ir.F32 && to == ir.F16:
		return t.b.Op(ir.OpFNarrow, v)
	case from == ir.F16 && to == ir.F32:
		return t.b.Op(ir.OpFWiden, v)
	case from == ir.I32 && to == ir.I16:
		return t.b.Op(ir.OpINarrow, v)
	case from == ir.I16 && to == ir.I32 && signed:
		return t.b.Op(ir.OpIWiden, v)
	case from == ir.I16 && to == ir.I32:
		return t.b.Op(ir.OpUWiden, v)
	}
	return v
}

func (t *translator) resizeAll(scalars []ir.Value, to ir.Type, signed bool) []ir.Value {
	result := t.b.Vector(len(scalars))
	for k, v := range scalars {
		result[k] = t.resize(v, to, signed)
	}
	return result
}

// toWord and fromWord convert to and from a scalar's wordType.
func (t *translator) toWord(v ir.Value) ir.Value {
	if v.Type() == ir.Bool {
		return t.b.Select(v, ir.Int(1), ir.Int(0))
	}
	return t.resize(v, wordType(v.Type()), true)
}

func (t *translator) fromWord(v ir.Value, to ir.Type) ir.Value {
	if to == ir.Bool && v.Type() == ir.I32 {
		return t.b.Op(ir.OpINe, v, ir.Int(0))
	}
	return t.resize(v, to, true)
}

func (t *translator) filled(y *typ, fill func(ir.Type) ir.Value) (scalars []ir.Value) {
	for _, leaf := range t.leaves(y, nil) {
		scalars = append(scalars, fill(leaf))
	}
	return scalars
}

// constant returns the scalars of a constant; a specialisation constant has its default.
func (t *translator) constant() []ir.Value {
	switch y := t.resultType(); t.in.Op {
	case grammar.OpConstantTrue, grammar.OpSpecConstantTrue:
		return t.b.Vec(ir.True)
	case grammar.OpConstantFalse, grammar.OpSpecConstantFalse:
		return t.b.Vec(ir.False)
	case grammar.OpConstant, grammar.OpSpecConstant:
		t.require(y.kind == scalarKind && y.scalar != ir.Bool, "it needs a numeric type")
		if y.scalar.IsHalf() {
			return t.b.Vec(ir.Const(y.scalar, t.arg(0)&0xffff))
		}
		return t.b.Vec(ir.Const(y.scalar, t.arg(0)))
	case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
		return t.construct()
	case grammar.OpConstantNull, grammar.OpUndef:
		// An undefined operand would keep a specialisation constant from folding.
		return t.filled(y, func(leaf ir.Type) ir.Value { return ir.Const(leaf, 0) })
	case grammar.OpSpecConstantOp:
		inner := *t.in
		inner.Op, inner.Args = grammar.Op(t.arg(0)), inner.Args[1:]
		t.in = &inner
		scalars := t.compute()
		t.require(!slices.ContainsFunc(scalars, ir.Value.IsInstr), "the result is not constant")
		return scalars
	}
	t.fail("%s is not supported outside a function", t.in.Op)
	return nil
}

func (t *translator) construct() (scalars []ir.Value) {
	for k := range t.in.Args {
		scalars = append(scalars, t.data(k)...)
	}
	return scalars
}

// section returns the scalars of a composite that the literals from word k on choose.
func (t *translator) section(composite value, k int) []ir.Value {
	y, first := composite.typ, 0
	t.require(!y.isHandle(), "it needs a composite")
	for _, index := range t.in.Args[k:] {
		t.require(int(index) < y.parts(), "an index is out of range")
		part, before, _ := y.part(int(index))
		y, first = part, first+before
	}
	return composite.scalars[first:][:y.scalars]
}

// rearrange handles the instructions that only move scalars about.
func (t *translator) rearrange() (scalars []ir.Value, handled bool) {
	switch t.in.Op {
	case grammar.OpUndef:
		return t.filled(t.resultType(), ir.Undef), true
	case grammar.OpCompositeConstruct:
		return t.construct(), true
	case grammar.OpCopyLogical:
		return t.data(0), true
	case grammar.OpCompositeExtract:
		return t.section(t.operand(0), 1), true
	case grammar.OpCompositeInsert:
		part, composite := t.data(0), t.operand(1)
		composite.scalars = slices.Clone(composite.scalars)
		section := t.section(composite, 2)
		t.require(len(section) == len(part), "the object has the wrong type")
		copy(section, part)
		return composite.scalars, true
	case grammar.OpVectorShuffle:
		both := slices.Concat(t.vector(0), t.vector(1))
		for _, index := range t.in.Args[2:] {
			if int32(index) == -1 {
				index = 0 // any will do
			}
			t.require(int(index) < len(both), "an index is out of range")
			scalars = append(scalars, both[index])
		}
		return scalars, true
	case grammar.OpVectorExtractDynamic:
		return t.b.Vec(t.b.Extract(t.vector(0), t.index32(1))), true
	case grammar.OpVectorInsertDynamic:
		t.require(t.fits(t.data(1), t.operandOf(0, vectorKind).typ.element), "the component has the wrong type")
		return t.b.Insert(t.vector(0), t.data(1)[0], t.index32(2)), true
	}
	return nil, false
}

func (t *translator) operandOf(k int, wanted kind) value {
	v := t.operand(k)
	if v.typ.kind != wanted {
		t.fail("invalid %s: %s has the wrong type", t.in.Op, t.idName(t.arg(k)))
	}
	return v
}

func (t *translator) vector(k int) []ir.Value { return t.operandOf(k, vectorKind).scalars }
