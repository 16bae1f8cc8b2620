// Package sketch has short ways for tests to write TeraScale programs by hand.
package sketch

import "github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"

// The channels.
const X, Y, Z, W = 0, 1, 2, 3

// Common operands and selects.
var (
	Zero = isa.Source{Sel: isa.SelZero}
	One  = isa.Source{Sel: isa.SelOne}
	Half = isa.Source{Sel: isa.SelHalf}
	PS   = isa.Source{Sel: isa.SelPS}
	XYZW = [4]uint8{X, Y, Z, W}
)

// R is a channel of a GPR.
func R(gpr isa.Sel, channel uint8) isa.Source { return isa.Source{Sel: gpr, Chan: channel} }

// Rel is a channel of the GPR that AR picks from gpr up.
func Rel(gpr isa.Sel, channel uint8) isa.Source {
	return isa.Source{Sel: gpr, Chan: channel, Rel: true}
}

// KC is a channel of a constant.
func KC(set, k int, channel uint8) isa.Source { return R(isa.CacheSel(set, k), channel) }

// PV is a result of the group before.
func PV(channel uint8) isa.Source { return R(isa.SelPV, channel) }

// Literal is one of a group's literals.
func Literal(n uint8) isa.Source { return R(isa.SelLiteral, n) }

// I is an instruction that writes dst, unless that is a PV.
func I(op isa.Op, dst isa.Source, sources ...isa.Source) isa.ALU {
	in := isa.ALU{Op: op, Chan: dst.Chan}
	if dst.Sel != isa.SelPV {
		in.Dst, in.DstRel, in.Write = uint8(dst.Sel), dst.Rel, true
	}
	copy(in.Src[:], sources)
	return in
}

// With returns a changed copy of a value.
func With[T any](value T, change func(*T)) T {
	change(&value)
	return value
}

// Swizzled sets an instruction's bank swizzle.
func Swizzled(swizzle uint8, in isa.ALU) isa.ALU {
	in.Swizzle = swizzle
	return in
}

// When predicates an instruction.
func When(predicate isa.Predicate, in isa.ALU) isa.ALU {
	in.Predicate = predicate
	return in
}

// G is a group.
func G(instrs ...isa.ALU) isa.Group { return isa.Group{Instrs: instrs} }

// GL is a group with one literal.
func GL(literal uint32, instrs ...isa.ALU) isa.Group {
	return isa.Group{Instrs: instrs, Literals: [4]uint32{literal}}
}

// Above is a test of a > b that updates the execution mask.
func Above(a, b isa.Source) isa.ALU {
	in := I(isa.OpPredSetGT, PV(X), a, b)
	in.UpdateExec = true
	return in
}

// Clause is an ALU clause.
func Clause(op isa.CFOp, groups ...isa.Group) isa.CF { return isa.CF{Op: op, Groups: groups} }

// Plain is a plain ALU clause.
func Plain(groups ...isa.Group) isa.CF { return Clause(isa.CFALU, groups...) }

// Flow is a branch or a loop instruction.
func Flow(op isa.CFOp, target int, pop uint8) isa.CF { return isa.CF{Op: op, Target: target, Pop: pop} }

// F reads all of src and writes all of dst, with the first texture.
func F(op isa.FetchOp, dst, src uint8) isa.Fetch {
	return isa.Fetch{Op: op, Dst: dst, Src: src, DstSelect: XYZW, SrcSelect: XYZW, Resource: isa.FirstTextureResource}
}

// Prepare is a SET_ instruction of a fetch clause, which writes nothing.
func Prepare(op isa.FetchOp, src uint8) isa.Fetch {
	f := F(op, 0, src)
	f.DstSelect = [4]uint8{isa.SelectMasked, isa.SelectMasked, isa.SelectMasked, isa.SelectMasked}
	return f
}

// TEX is a fetch clause.
func TEX(fetches ...isa.Fetch) isa.CF { return isa.CF{Op: isa.CFTex, Fetches: fetches} }

// Done is the last export of a type.
func Done(exportType uint8, base int, gpr uint8) isa.CF {
	cf := isa.Export(exportType, base, gpr, XYZW)
	cf.Op = isa.CFExportDone
	return cf
}

// Ended adds the chip's end marker to a list of instructions.
func Ended(chip isa.Chip, code ...isa.CF) *isa.Program {
	end := isa.CF{Op: isa.CFNop, EndOfProgram: true}
	if chip == isa.Cayman {
		end = isa.CF{Op: isa.CFEnd}
	}
	return &isa.Program{Chip: chip, CF: append(code[:len(code):len(code)], end)}
}

// Fragment is a program that ends by exporting R1 as its colour.
func Fragment(chip isa.Chip, code ...isa.CF) *isa.Program {
	return Ended(chip, append(code[:len(code):len(code)], Done(isa.ExportPixel, 0, 1))...)
}
