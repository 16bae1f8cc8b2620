package opt

import (
	"cmp"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// reassociate reads nested float sums and products as flat lists. It computes
// once a pair of operands that several lists hold, and takes a factor out of a
// sum's terms where that saves operations. Lists that gain nothing keep their order.
//
//	(%r * %s) * %t, (%g * %s) * %t   =>   %k = %s * %t; %r * %k, %g * %k
//	%a * %x * %s + %b * %y * %s      =>   (%a * %x + %b * %y) * %s
func reassociate(r *Rewriter) {
	r.prepare()
	g := &r.grouper
	g.Rewriter, g.lists, g.items, g.pairs = r, g.lists[:0], g.items[:0], g.pairs[:0]
	g.listAt = reuse.Zeroed(g.listAt, len(r.src.Code))
	if !g.findLists() {
		return
	}
	for round := 0; round < pairRounds && r.on(numbering) && g.sharePairs(); round++ {
	}
	for k := range g.lists {
		if l := &g.lists[k]; l.op == ir.OpFAdd && !l.changed {
			f, _ := g.bestFactor(g.itemsOf(l))
			t, _, _ := g.blend(g.itemsOf(l))
			l.changed = f != ir.None || t != ir.None
		}
	}
	r.rewriteWhere(func(i int) bool { return g.listAt[i] > 0 && g.lists[g.listAt[i]-1].changed }, func(i int) {
		l := &g.lists[g.listAt[i]-1]
		r.Flags &= l.flags
		if l.op == ir.OpFMul {
			r.define(i, g.emitProduct(g.itemsOf(l), ir.None))
		} else {
			r.define(i, g.emitSum(g.itemsOf(l)))
		}
	})
}

const (
	pairRounds = 3
	maxItems   = 12 // in one list; a longer one is read as several
	inner      = -1 // in listAt, an operation within a list
)

type grouper struct {
	*Rewriter
	lists  []list
	items  []item
	listAt []int32 // the list that an instruction ends, plus 1
	pairs  []pair
	seen   []pair
}

// list is a flattened sum or product.
type list struct {
	op           ir.Op
	flags        ir.Flags
	changed      bool
	first, count int
}

// item is an operand of a list: a value of the function being read, or
// Const(Tuple, k) for pair k. In a sum it may carry the bit minus.
type item = ir.Value

const minus item = 1 << 63

type pair struct {
	op   ir.Op
	a, b item
}

func comparePairs(p, q pair) int {
	if p.a != q.a {
		return cmp.Compare(p.a, q.a)
	}
	if p.b != q.b {
		return cmp.Compare(p.b, q.b)
	}
	return cmp.Compare(p.op, q.op)
}

// pairOf returns the one form of a pair, and whether that is its negation.
func pairOf(op ir.Op, a, b item) (pair, item) {
	if a&^minus > b&^minus {
		a, b = b, a
	}
	return pair{op, a &^ minus, b ^ a&minus}, a & minus
}

func (g *grouper) itemsOf(l *list) []item { return g.items[l.first:][:l.count] }

// findLists reports whether there is anything to regroup.
func (g *grouper) findLists() (found bool) {
	for i := len(g.src.Code) - 1; i >= 0; i-- {
		in := &g.src.Code[i]
		if in.Op != ir.OpFAdd && in.Op != ir.OpFMul || in.Flags&ir.Precise != 0 || !g.nodes[i].live || g.listAt[i] == inner {
			continue
		}
		l := list{op: in.Op, flags: in.Flags, first: len(g.items)}
		g.items = append(g.items, g.src.Args(i)...)
		for k := l.first; k < len(g.items) && len(g.items)-l.first < maxItems; {
			v, sign := g.items[k]&^minus, g.items[k]&minus
			if l.op == ir.OpFAdd && g.src.Op(v) == ir.OpFNeg {
				// The operand of a shared negation is shared too.
				if x := g.src.Arg(v, 0); g.nodes[v.Index()].uses == 1 || !g.isPrivate(x, i) {
					g.items[k] = x | sign ^ minus
					continue
				}
			}
			if g.src.Op(v) != l.op || !g.isPrivate(v, i) || isRoundingTrick(g.src.Arg(v, 1)) {
				k++
				continue
			}
			g.listAt[v.Index()], l.flags = inner, l.flags&g.src.Code[v.Index()].Flags
			g.items[k] = g.src.Arg(v, 0) | sign
			g.items = append(g.items, g.src.Arg(v, 1)|sign)
		}
		l.count = len(g.items) - l.first
		g.lists = append(g.lists, l)
		g.listAt[i], found = int32(len(g.lists)), found || l.count > 2 || l.op == ir.OpFAdd
	}
	return found
}

// isPrivate reports whether v has one reader, and lies in the same arm as instruction i.
func (g *grouper) isPrivate(v ir.Value, i int) bool {
	return v.IsInstr() && g.nodes[v.Index()].uses == 1 && g.src.Code[v.Index()].Flags&ir.Precise == 0 && g.armOf(v.Index()) == g.armOf(i)
}

// mayRepeat reports whether an item can be in another list as well.
func (g *grouper) mayRepeat(x item) bool {
	return !x.IsInstr() || g.nodes[x.Index()].uses > 1 || g.src.Op(x) == ir.OpFNeg
}

// eachPair yields the places of the pairs in a list that others may hold too.
func (g *grouper) eachPair(items []item, yield func(j, k int)) {
	for j, a := range items {
		for k := j + 1; k < len(items) && g.mayRepeat(a); k++ {
			if g.mayRepeat(items[k]) {
				yield(j, k)
			}
		}
	}
}

// sharePairs replaces in each list the pair that most lists hold, and reports whether any did.
func (g *grouper) sharePairs() (changed bool) {
	g.seen = g.seen[:0]
	long := false
	for n := range g.lists {
		l := &g.lists[n]
		items := g.itemsOf(l)
		g.eachPair(items, func(j, k int) {
			p, _ := pairOf(l.op, items[j], items[k])
			g.seen, long = append(g.seen, p), long || len(items) > 2
		})
	}
	if !long {
		return false
	}
	slices.SortFunc(g.seen, comparePairs)
	// Keep the pairs that repeat, as candidates; counts says how often.
	first, counts := len(g.pairs), g.work[:0]
	for k, run := 0, 1; k < len(g.seen); k, run = k+run, 1 {
		for k+run < len(g.seen) && g.seen[k+run] == g.seen[k] {
			run++
		}
		if run > 1 {
			g.pairs, counts = append(g.pairs, g.seen[k]), append(counts, int32(run))
		}
	}
	g.work = counts[:0]
	for n := 0; n < len(g.lists) && len(counts) > 0; n++ {
		l := &g.lists[n]
		items, best, left, right := g.itemsOf(l), -1, 0, 0
		if len(items) < 3 {
			continue
		}
		g.eachPair(items, func(j, k int) {
			p, _ := pairOf(l.op, items[j], items[k])
			at, ok := slices.BinarySearchFunc(g.pairs[first:], p, comparePairs)
			if ok && (best < 0 || counts[at] > counts[best] || counts[at] == counts[best] && at < best) {
				best, left, right = at, j, k
			}
		})
		if best >= 0 {
			_, sign := pairOf(l.op, items[left], items[right])
			items[left] = ir.Const(ir.Tuple, uint32(first+best)) | sign
			copy(items[right:], items[right+1:])
			l.count, l.changed, changed = l.count-1, true, true
		}
	}
	return changed
}

// factorsOf returns the factors of a sum's term, if it is a product that only the sum reads.
func (g *grouper) factorsOf(term item) []item {
	if v := term &^ minus; g.src.Op(v) == ir.OpFMul && g.nodes[v.Index()].uses == 1 && g.listAt[v.Index()] > 0 {
		return g.itemsOf(&g.lists[g.listAt[v.Index()]-1])
	}
	return nil
}

// bestFactor returns the factor that saves most when taken out of the terms that hold it, or None.
func (g *grouper) bestFactor(terms []item) (best item, gain int) {
	products := 0
	for _, term := range terms {
		products += min(len(g.factorsOf(term)), 1)
	}
	for k := 0; k < len(terms) && products > 1; k++ {
		for _, f := range g.factorsOf(terms[k]) {
			if !g.mayRepeat(f) {
				continue
			}
			holders, still := 0, 0
			for _, term := range terms[k:] {
				if factors := g.factorsOf(term); slices.Contains(factors, f) {
					holders, still = holders+1, still+min(len(factors)-2, 1)
				}
			}
			saved := holders - 1
			if g.o.FuseMad {
				// Each add takes one multiply for free.
				saved += min(still, holders-1) + min(products-holders+1, len(terms)-holders) - min(products, len(terms)-1)
			}
			if saved > gain {
				best, gain = f, saved
			}
		}
	}
	return best, gain
}

func (g *grouper) emitItem(x item) ir.Value {
	switch v := x &^ minus; {
	case v != x:
		return g.negate(g.emitItem(v))
	case v.Type() == ir.Tuple:
		p := g.pairs[v.Bits()]
		shared := g.Op(p.op, g.emitItem(p.a), g.emitItem(p.b))
		if shared.IsInstr() {
			g.facts[shared.Index()].uses += 2
		}
		return shared
	}
	return g.value(x)
}

// emitAll combines values in the order in which they become ready, constants last.
func (g *grouper) emitAll(op ir.Op, values []ir.Value) ir.Value {
	slices.Sort(values)
	result := values[0]
	for _, v := range values[1:] {
		result = g.Op(op, result, v)
	}
	return result
}

// emitProduct leaves out one factor that equals without.
func (g *grouper) emitProduct(factors []item, without item) ir.Value {
	values, skip := g.values(len(factors))[:0], slices.Index(factors, without)
	for k, f := range factors {
		if k != skip {
			values = append(values, g.emitItem(f))
		}
	}
	return g.emitAll(ir.OpFMul, values)
}

// blend recognises from * (1 - t) + to * t, which takes one operation less as
// (to - from) * t + from, or returns None.
func (g *grouper) blend(terms []item) (t item, from, to ir.Value) {
	for k := 0; k < 2 && len(terms) == 2 && (terms[0]|terms[1])&minus == 0; k++ {
		for _, rest := range g.factorsOf(terms[k]) {
			if g.src.Op(rest) != ir.OpFAdd || floatOf(g.src.Arg(rest, 1)) != 1 || g.src.Op(g.src.Arg(rest, 0)) != ir.OpFNeg {
				continue
			}
			if t = g.src.Arg(g.src.Arg(rest, 0), 0); slices.Contains(g.factorsOf(terms[1-k]), t) && len(g.factorsOf(terms[k])) == 2 {
				from = term{a: g.factorsOf(terms[k])[0], b: g.factorsOf(terms[k])[1]}.other(rest)
				// A start that dwarfs the end would swallow it.
				if !(math.Abs(float64(floatOf(from))) > 4096) {
					return t, from, terms[1-k]
				}
			}
		}
	}
	return ir.None, ir.None, ir.None
}

func (g *grouper) emitSum(terms []item) ir.Value {
	if t, from, to := g.blend(terms); t != ir.None {
		start := g.emitItem(from)
		return g.fadd(g.fmul(g.fadd(g.emitProduct(g.factorsOf(to), t), g.negate(start)), g.emitItem(t)), start)
	}
	values := g.values(len(terms))[:0]
	for f, _ := g.bestFactor(terms); f != ir.None; f, _ = g.bestFactor(terms) {
		held := g.values(len(terms))[:0]
		terms = slices.DeleteFunc(terms, func(term item) bool {
			factors := g.factorsOf(term)
			if !slices.Contains(factors, f) {
				return false
			}
			g.Flags &= g.lists[g.listAt[term.Index()]-1].flags
			rest := g.emitProduct(factors, f)
			if term&minus != 0 {
				rest = g.negate(rest)
			}
			held = append(held, rest)
			return true
		})
		values = append(values, g.fmul(g.emitAll(ir.OpFAdd, held), g.emitItem(f)))
	}
	for _, term := range terms {
		values = append(values, g.emitItem(term))
	}
	return g.emitAll(ir.OpFAdd, values)
}
