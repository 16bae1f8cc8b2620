package opt

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// narrowRelaxed computes connected groups of Relaxed operations in 16 bits,
// which halves their registers. A value that is needed at both widths costs a
// conversion, so a group with many of those stays as it is.
//
//	%p = fmul relaxed %a, %b   =>   %p = fwiden (fmul (fnarrow %a), (fnarrow %b))
func narrowRelaxed(r *Rewriter) {
	if !r.o.Half || !r.o.Mediump {
		return
	}
	r.prepare()
	narrow := r.narrowGroups()
	if narrow == nil {
		return
	}
	r.rewriteWhere(func(i int) bool { return narrow[i] }, func(i int) {
		args := r.args(i)
		for k, a := range args {
			if r.dst.Op(a) == ir.OpFWiden {
				args[k] = r.dst.Arg(a, 0)
			} else if a.Type() == ir.F32 {
				args[k] = r.Op(ir.OpFNarrow, a)
			}
		}
		v := r.Op(r.src.Code[i].Op, args...)
		if v.IsInstr() {
			r.facts[v.Index()].uses += r.nodes[i].uses
		}
		if v.Type() == ir.F16 {
			v = r.Op(ir.OpFWiden, v)
		}
		r.define(i, v)
	})
}

// mayNarrow reports whether instruction i may be computed in 16 bits.
func (r *Rewriter) mayNarrow(i int) bool {
	in, args := &r.src.Code[i], r.src.Args(i)
	if !r.nodes[i].live || in.Flags&(ir.Relaxed|ir.Precise) != ir.Relaxed || in.Op < ir.OpSelect || in.Op > ir.OpFGe ||
		args[len(args)-1].Type() != ir.F32 {
		return false
	}
	for _, a := range args {
		if size := math.Abs(float64(floatOf(a))); a.Type() == ir.F32 && (size > 0x1p15 || size != 0 && size < 0x1p-14) {
			return false
		}
	}
	return true
}

// conversionPrice is how many narrowed operations pay for one conversion.
const conversionPrice = 2

func (r *Rewriter) narrowGroups() []bool {
	var narrow []bool
	for i := range r.src.Code {
		if r.mayNarrow(i) {
			if narrow == nil {
				narrow = make([]bool, len(r.src.Code))
			}
			narrow[i] = true
		}
	}
	if narrow == nil {
		return nil
	}
	group, narrowReaders, gain := make([]int32, len(narrow)), make([]int32, len(narrow)), make([]int32, len(narrow))
	find := func(i int32) int32 {
		for ; group[i] != i; i = group[i] {
			group[i] = group[group[i]]
		}
		return i
	}
	for i := range narrow {
		group[i] = int32(i)
		for _, a := range r.src.Args(i) {
			if narrow[i] && a.Type() == ir.F32 && !r.isFixed(a) {
				group[find(int32(a.Index()))] = int32(i)
				narrowReaders[a.Index()]++
			}
		}
	}
	for i := range narrow {
		root, op := find(int32(i)), r.src.Code[i].Op
		if narrow[i] {
			gain[root]++
		}
		// An instruction can write its result at the other width, but not at both.
		if narrowReaders[i] > 0 && (narrowReaders[i] < r.nodes[i].uses || op == ir.OpPhi || op == ir.OpSystem) {
			gain[root] -= conversionPrice
		}
	}
	for i := range narrow {
		narrow[i] = narrow[i] && gain[find(int32(i))] > 1
	}
	return narrow
}
