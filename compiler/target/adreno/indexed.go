package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// foldIndexed lets arithmetic read an indexed const itself, for as long as a0.x keeps its value.
//
//	%m = copy c[4+i].x, a0.x
//	%r = mul.f %m, %v          =>   %r = mul.f c[4+i].x, %v, a0.x
func foldIndexed(f *machine.Func) {
	type load struct {
		source operand
		epoch  int
	}
	var loads []load
	var uses []machine.RegUse
	epoch, changed := 1, false
	for in := range f.All {
		switch op := chipOp(in.Op); {
		case in.Op == opMova || in.Op.IsControl():
			epoch++
		case in.Op == machine.OpCopy && in.Srcs[0].Kind == machine.Memory && in.Srcs[0].Mods == machine.Indexed && in.Dsts[0].Kind == machine.Virtual:
			if loads == nil {
				loads, uses = make([]load, len(f.Regs)), f.RegUses()
			}
			if uses[in.Dsts[0].Index].Defs == 1 && in.Dsts[0].Len == 0 && in.Dsts[0].Class == full {
				loads[in.Dsts[0].Index] = load{in.Srcs[0], epoch}
			}
		case loads != nil && (op.Category() == isa.CatBinary && !op.Is(isa.Varying) || op == isa.MadF32) && !slices.Contains(in.Srcs, a0):
			k := slices.IndexFunc(in.Srcs, func(o operand) bool { return o.Kind == machine.Virtual && loads[o.Index].epoch == epoch })
			if k >= 0 && makeRoomForConst(in, &k) {
				in.Srcs[k] = loads[in.Srcs[k].Index].source.With(in.Srcs[k].Mods)
				in.Srcs, changed = append(in.Srcs, a0), true
			}
		}
	}
	if changed {
		machine.RemoveDeadCode(f)
	}
}

// makeRoomForConst reports whether source k could be a const, perhaps after trading places.
func makeRoomForConst(in *machine.Instr, k *int) bool {
	op := chipOp(in.Op)
	switch {
	case len(in.Srcs) == 2:
		other := in.Srcs[1-*k]
		return isGeneral(other) || isInline(op, false, other)
	case len(in.Srcs) == 3 && *k == 1:
		if !isGeneral(in.Srcs[0]) {
			return false
		}
		in.Srcs[0], in.Srcs[1], *k = in.Srcs[1], in.Srcs[0], 0
	}
	return true
}
