package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// forwardMemory reads arrays and buffers only where their contents are unknown,
// and drops a store that another replaces before anything could see it.
//
//	set a[%i], %x; %y = get a[%i]   =>   set a[%i], %x; readers of %y read %x
func forwardMemory(r *Rewriter) {
	if len(r.Module.Locals) == 0 && !slices.ContainsFunc(r.Module.Buffers, func(b ir.Buffer) bool { return b.Kind >= ir.Storage }) {
		return
	}
	r.prepare()
	f := forwarder{Rewriter: r}
	r.sweep(f.visit)
}

// rememberedWords bounds the work for each access.
const rememberedWords = 64

type forwarder struct {
	*Rewriter
	words []knownWord
}

// place is a word of a Local or of a buffer.
type place struct {
	local  bool
	memory uint32
	offset uint32
	index  ir.Value // or None
}

type knownWord struct {
	place
	value ir.Value
	scope int32
	store int // the emitted store that nothing has seen yet, or 0
}

func (f *forwarder) visit(i int) int {
	switch op := f.src.Code[i].Op; op {
	case ir.OpGet, ir.OpLoad:
		f.load(i)
		return i + 1
	case ir.OpSet, ir.OpStore:
		f.store(i)
		return i + 1
	case ir.OpLoop:
		f.words = f.words[:0]
	case ir.OpAtomic, ir.OpBarrier, ir.OpFence:
		f.words = slices.DeleteFunc(f.words, func(w knownWord) bool { return !w.local })
	case ir.OpIf, ir.OpDiscard:
		for k := range f.words {
			f.words[k].store = 0
		}
	}
	return i
}

// placeOf returns what instruction i reaches; address holds its index, if it has one.
func (f *forwarder) placeOf(i int, address []ir.Value) place {
	in := &f.src.Code[i]
	p := place{local: in.Op == ir.OpGet || in.Op == ir.OpSet, memory: in.Imm, offset: in.Aux}
	if len(address) == 0 {
		return p
	}
	scale := uint32(1)
	if p.local {
		scale = 4
	}
	if p.index = address[0]; p.index.IsConst() {
		p.index, p.offset = ir.None, p.offset+scale*p.index.Bits()
	} else if x := f.def(p.index); x.op == ir.OpIAdd && x.b.IsConst() {
		p.index, p.offset = x.a, p.offset+scale*x.b.Bits()
	}
	return p
}

// mayAlias reports whether two places may be one word. Storage buffers may share their memory.
func (f *forwarder) mayAlias(p, q place) bool {
	switch {
	case p.local != q.local:
		return false
	case p.memory != q.memory:
		return !p.local && f.Module.Buffers[p.memory].Kind == f.Module.Buffers[q.memory].Kind
	case p.index == q.index:
		return p.offset == q.offset
	}
	return !p.local || p.offset&3 == q.offset&3
}

func (f *forwarder) load(i int) {
	in, args := &f.src.Code[i], f.args(i)
	p := f.placeOf(i, args)
	for _, w := range f.words {
		if w.place == p && !f.closed[w.scope] && w.value.Type() == in.Type {
			f.define(i, w.value)
			return
		}
	}
	for k := range f.words {
		if f.mayAlias(f.words[k].place, p) {
			f.words[k].store = 0
		}
	}
	f.define(i, f.Emit(in.Op, in.Type, in.Imm, in.Aux, args...))
	f.remember(knownWord{p, f.to[i], f.scope, 0})
}

func (f *forwarder) store(i int) {
	in, args := &f.src.Code[i], f.args(i)
	p := f.placeOf(i, args[1:])
	for _, w := range f.words {
		switch {
		case w.place != p || f.closed[w.scope]:
		case w.value == args[0] && p.local:
			return
		case w.store != 0 && w.scope == f.scope:
			// An unused copy, which the next sweep drops.
			f.dst.Code[w.store].Op, f.dst.Code[w.store].Type = ir.OpCopy, w.value.Type()
			f.dst.SetArgs(w.store, w.value)
		}
	}
	f.words = slices.DeleteFunc(f.words, func(w knownWord) bool { return f.mayAlias(w.place, p) })
	f.remember(knownWord{p, args[0], f.scope, f.Emit(in.Op, in.Type, in.Imm, in.Aux, args...).Index()})
}

func (f *forwarder) remember(w knownWord) {
	if len(f.words) == rememberedWords {
		f.words = slices.Delete(f.words, 0, rememberedWords/2)
	}
	f.words = append(f.words, w)
}
