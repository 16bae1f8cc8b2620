package opt

import (
	"cmp"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// spreadBlends writes (to - from) * t + from as to * t + from * (1 - t), for all
// the blends of one weight, if they then take fewer operations: because they
// share an end, or because a product can join the sum or product beside it.
//
//	mix(%grey, %rgb, %t)   =>   %k = %grey * (1 - %t); %r * %t + %k, %g * %t + %k, %b * %t + %k
func spreadBlends(r *Rewriter) {
	r.prepare()
	var blends []blend
	for i := range r.src.Code {
		if b, ok := r.blendAt(i); ok {
			blends = append(blends, b)
		}
	}
	if len(blends) < 2 || !r.on(numbering) {
		return
	}
	r.findSummedBlends(blends)
	slices.SortStableFunc(blends, func(a, b blend) int { return cmp.Or(cmp.Compare(a.t, b.t), cmp.Compare(r.armOf(a.at), r.armOf(b.at))) })
	var spread []bool
	for len(blends) > 0 {
		n := 1
		for n < min(len(blends), maxItems) && blends[n].t == blends[0].t && r.armOf(blends[n].at) == r.armOf(blends[0].at) {
			n++
		}
		if r.spreadingGain(blends[:n]) > 0 && !r.mayBeInfinite(blends[0].t, 0) {
			if spread == nil {
				spread = make([]bool, len(r.src.Code))
			}
			for _, b := range blends[:n] {
				spread[b.at] = true
			}
		}
		blends = blends[n:]
	}
	if spread == nil {
		return
	}
	r.rewriteWhere(func(i int) bool { return spread[i] }, func(i int) {
		b, _ := r.blendAt(i)
		t, one := r.value(b.t), float(b.t.Type(), 1)
		rest := r.fadd(r.negate(t), one)
		start, end := r.fmul(r.value(b.from), rest), r.fmul(r.value(b.to), t)
		for _, v := range [...]ir.Value{rest, start, end} {
			if v.IsInstr() {
				r.facts[v.Index()].uses += 2 // other blends may read it
			}
		}
		r.define(i, r.fadd(end, start))
	})
}

type blend struct {
	at          int
	from, to, t ir.Value
	summed      bool // its only reader is a sum
}

// blendAt recognises the sum that ends a blend whose steps nothing else reads.
func (r *Rewriter) blendAt(i int) (b blend, ok bool) {
	f := r.src
	private := func(v ir.Value, op ir.Op) bool {
		return f.Op(v) == op && r.nodes[v.Index()].uses == 1 && f.Code[v.Index()].Flags&ir.Precise == 0
	}
	if f.Code[i].Op != ir.OpFAdd || !r.nodes[i].live || f.Code[i].Flags&ir.Precise != 0 {
		return b, false
	}
	for k, product := range f.Args(i) {
		from := f.Args(i)[1-k]
		for n := 0; n < 2 && private(product, ir.OpFMul); n++ {
			difference := f.Arg(product, n)
			for m := 0; m < 2 && private(difference, ir.OpFAdd); m++ {
				minus := f.Arg(difference, m)
				if f.Op(minus) == ir.OpFNeg && f.Arg(minus, 0) == from || floatOf(minus) == -floatOf(from) {
					return blend{at: i, from: from, to: f.Arg(difference, 1-m), t: f.Arg(product, 1-n)}, true
				}
			}
		}
	}
	return b, false
}

// findSummedBlends takes blends in the order of their places.
func (r *Rewriter) findSummedBlends(blends []blend) {
	for i := blends[0].at; i < len(r.src.Code); i++ {
		if r.src.Code[i].Op != ir.OpFAdd || !r.nodes[i].live {
			continue
		}
		for k, a := range r.src.Args(i) {
			// A sum with a product is fused with that already.
			if r.src.Op(a) == ir.OpFAdd && r.nodes[a.Index()].uses == 1 && r.src.Op(r.src.Args(i)[1-k]) != ir.OpFMul {
				if at, found := slices.BinarySearchFunc(blends, a.Index(), func(b blend, at int) int { return b.at - at }); found {
					blends[at].summed = true
				}
			}
		}
	}
}

// spreadingGain counts the operations that blends of one weight save by being multiplied out.
func (r *Rewriter) spreadingGain(blends []blend) (gain int) {
	if blends[0].t.IsInstr() {
		gain-- // 1 - t
	}
	for k, b := range blends {
		earlier := func(same func(blend) bool) bool { return slices.ContainsFunc(blends[:k], same) }
		switch {
		case floatOf(b.from) == 1, floatOf(b.to) == 1, !b.t.IsInstr() && (!b.from.IsInstr() || !b.to.IsInstr()),
			earlier(func(e blend) bool { return e.from == b.from || e.to == b.to }),
			b.summed && r.o.FuseMad,
			earlier(func(e blend) bool { return r.sharesScale(e.from, b.from) }):
			gain++
		case r.o.FuseMad && r.src.Op(b.to) == ir.OpFMul && r.nodes[b.to.Index()].uses == 1 && !earlier(func(e blend) bool { return r.shareFactor(e.to, b.to) }):
			gain-- // the product was fused with the difference
		}
	}
	return gain
}

// sharesScale reports whether two starts are products with a common factor, read only by their blends.
func (r *Rewriter) sharesScale(a, b ir.Value) bool {
	return r.shareFactor(a, b) && r.nodes[a.Index()].uses == 2 && r.nodes[b.Index()].uses == 2
}

func (r *Rewriter) shareFactor(a, b ir.Value) bool {
	return r.src.Op(a) == ir.OpFMul && r.src.Op(b) == ir.OpFMul &&
		slices.ContainsFunc(r.src.Args(a.Index()), func(f ir.Value) bool { return slices.Contains(r.src.Args(b.Index()), f) })
}
