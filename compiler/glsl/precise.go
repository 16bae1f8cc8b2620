package glsl

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// preciseSeed is a value of one function.
type preciseSeed struct {
	function int
	value    ir.Value
}

// keepPrecise notes values that a precise or invariant variable receives.
func (l *lowerer) keepPrecise(x []ir.Value) {
	for _, v := range x {
		if v.IsInstr() {
			l.preciseSeeds = append(l.preciseSeeds, preciseSeed{l.instance, v})
		}
	}
}

// markPrecise flags every instruction that a seed is computed from, through
// variables and calls.
//
//	precise float r = t + c;   where t = a * b   =>   both fmul and fadd are Precise
func markPrecise(m *ir.Module, work []preciseSeed) {
	// A junction gathers the values that may arrive at a Local, a parameter, a
	// result or a phi, and is followed once.
	type junction struct {
		op               ir.Op
		function, number int
	}
	sources, seen := map[junction][]preciseSeed{}, make([][]bool, len(m.Funcs))
	for number, f := range m.Funcs {
		seen[number] = make([]bool, len(f.Code))
		partners := f.Partners()
		for i, in := range f.Code {
			for k, a := range f.Args(i) {
				var j junction
				switch in.Op {
				case ir.OpSet:
					j = junction{ir.OpGet, 0, int(in.Imm)}
				case ir.OpCall:
					j = junction{ir.OpParam, int(in.Imm), k}
				case ir.OpReturn:
					j = junction{ir.OpResult, number, k}
				case ir.OpElse:
					j = junction{ir.OpPhi, number, int(partners[i]) + 1 + k}
				case ir.OpEndIf:
					j = junction{ir.OpPhi, number, i + 1 + k}
				default:
					continue
				}
				sources[j] = append(sources[j], preciseSeed{number, a})
			}
		}
	}
	for len(work) > 0 {
		seed := work[len(work)-1]
		work = work[:len(work)-1]
		f, i := m.Funcs[seed.function], seed.value.Index()
		if !seed.value.IsInstr() || seen[seed.function][i] {
			continue
		}
		seen[seed.function][i] = true
		in := &f.Code[i]
		if in.Op.Is(ir.Arithmetic) {
			in.Flags |= ir.Precise
		}
		j := junction{in.Op, seed.function, int(in.Imm)}
		switch {
		case in.Op == ir.OpGet:
			j.function = 0
		case in.Op == ir.OpPhi:
			j.number = i
		case in.Op == ir.OpResult && f.Op(f.Args(i)[0]) == ir.OpCall:
			j.function = int(f.Code[f.Args(i)[0].Index()].Imm)
		case in.Op != ir.OpParam:
			for _, a := range f.Args(i) {
				work = append(work, preciseSeed{seed.function, a})
			}
			continue
		}
		work = append(work, sources[j]...)
		delete(sources, j)
	}
}
