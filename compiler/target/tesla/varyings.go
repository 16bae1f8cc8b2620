package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// scaleVaryings uses the multiplier that every interp has. Varyings that are only
// scaled, by one factor, take it together with w. If they are divided by another
// varying, as projective coordinates are, w cancels.
//
//	%u = interp var[0].x, %w          %k = fmul %w, %s
//	%v = interp var[0].y, %w    =>    %a = interp var[0].x, %k
//	%a = fmul %u, %s                  %b = interp var[0].y, %k
//	%b = fmul %v, %s
func scaleVaryings(f *machine.Func) (changed bool) {
	if f.Interface.Stage != ir.Fragment {
		return false
	}
	defs, blocks := definitions(f.RegUses()), blocksByID(f)
	type scaling struct {
		block     int32
		w, factor machine.Operand
	}
	type group struct {
		members    int
		multiplier machine.Operand
	}
	match := func(in *machine.Instr) (read *machine.Instr, key scaling) {
		if in.Op != opFMul || in.Flags != 0 || len(in.Srcs) != 2 || len(in.Dsts) != 1 || in.Dsts[0].Kind != machine.Virtual {
			return nil, key
		}
		for k, o := range in.Srcs {
			if read, factor := onlyInterp(defs, o), in.Srcs[1-k]; read != nil && blocks[read.ID] == blocks[in.ID] && defs.of(factor) != nil {
				return read, scaling{blocks[in.ID], read.Srcs[1], compose(o.Mods, factor)}
			}
		}
		return nil, key
	}
	var groups map[scaling]group
	for in := range f.All {
		if read, key := match(in); read != nil {
			if groups == nil {
				groups = map[scaling]group{}
			}
			groups[key] = group{members: groups[key].members + 1}
			changed = changed || groups[key].members > 1
		}
	}
	if !changed {
		return false
	}
	f.Expand(func(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
		if read, key := match(in); read != nil && groups[key].members > 1 {
			g := groups[key]
			if g.multiplier.Kind == machine.None {
				out, g.multiplier = appendMultiplier(f, defs, out, in.Line, key.w, key.factor)
				groups[key] = g
			}
			in.Op, in.Flags, in.Srcs[0], in.Srcs[1] = opInterp, read.Flags, read.Srcs[0], g.multiplier
		}
		return append(out, in)
	})
	return true
}

// onlyInterp returns the perspective interp that makes a value with one reader, or nil.
func onlyInterp(defs definitions, o machine.Operand) *machine.Instr {
	if read := defs.movable(o); read != nil && read.Op == opInterp && len(read.Srcs) == 2 && defs[o.Index].Uses == 1 && read.Flags&machine.Precise == 0 {
		return read
	}
	return nil
}

// appendMultiplier computes w times the factor.
func appendMultiplier(f *machine.Func, defs definitions, out []*machine.Instr, line int32, w, factor machine.Operand) ([]*machine.Instr, machine.Operand) {
	product := f.NewReg(classWord)
	dsts := []machine.Operand{product}
	if rcp := defs.movable(factor); rcp != nil && rcp.Op == opRcp && rcp.Srcs[0].Mods == 0 {
		if divisor := onlyInterp(defs, rcp.Srcs[0]); divisor != nil && divisor.Srcs[1] == w {
			plane := f.NewInstr(opInterp, line, []machine.Operand{f.NewReg(classWord)}, divisor.Srcs[0])
			plane.Flags = divisor.Flags
			return append(out, plane, f.NewInstr(opRcp, line, dsts, plane.Dsts[0].With(factor.Mods))), product
		}
	}
	return append(out, f.NewInstr(opFMul, line, dsts, w, factor)), product
}
