package opt

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// buildSSA turns every Local that is not indexed at run time into values, and
// moves the writes of outputs to the end.
//
//	set v, 1; if %c { set v, 2 }; %x = get v   =>   if %c { 2 } else { 1 }; %x = phi
func buildSSA(r *Rewriter) error {
	if err := r.checkLocalSizes(); err != nil {
		return err
	}
	r.promote(nil, true)
	r.spreadPrecise()
	return nil
}

// maxLocalScalars bounds all the variables and arrays that a shader reads.
const maxLocalScalars = 1 << 20

func (r *Rewriter) checkLocalSizes() error {
	total := 0
	for k, use := range r.localUses() {
		local := &r.Module.Locals[k]
		if !use.read {
			continue
		}
		if total += local.Len * local.Width; total > maxLocalScalars {
			read := slices.IndexFunc(r.src.Code, func(in ir.Instr) bool { return in.Op == ir.OpGet && int(in.Imm) == k })
			return diag.Errorf(int(r.src.Code[read].Line), 0, "with %s, the shader's variables hold more than %d scalars", local.Name, maxLocalScalars)
		}
	}
	return nil
}

// promoter is the state of one sweep that turns variables into values. A
// variable is one scalar of a Local, or one component of an output.
type promoter struct {
	*Rewriter
	locals    []localUse
	outputs   int // the first variable of the outputs, or -1 if they stay
	variables []variable
	stamp     int32
	carried   []loopVariables
	stores    []int32 // a stack of the lists that assigned returns
}

// localUse tells how a Local is used.
type localUse struct {
	read, indexed bool
	first         int32 // its first variable, or -1 if it stays in memory
	number        uint32
}

type variable struct {
	value ir.Value
	// If the first access is a write, and the arm that holds it holds all the
	// others, born is its place; otherwise -1. lastRead is a place too.
	born, armEnd, lastRead int32
	stamp, line            int32
	flags                  ir.Flags
}

// loopVariables are the variables that cross the two joins of a loop.
type loopVariables struct {
	start         int
	header, exits []int32
}

// promotable reports whether some Local is never read, or never indexed at run time.
func (r *Rewriter) promotable() bool {
	return len(r.Module.Locals) > 0 && slices.ContainsFunc(r.localUses(), func(u localUse) bool { return !u.read || !u.indexed })
}

func (r *Rewriter) localUses() []localUse {
	r.analyse()
	p := &r.promoter
	p.locals = reuse.Zeroed(p.locals, len(r.Module.Locals))
	for i := range r.src.Code {
		if in := &r.src.Code[i]; (in.Op == ir.OpGet || in.Op == ir.OpSet) && r.nodes[i].live {
			u := &p.locals[in.Imm]
			u.read = u.read || in.Op == ir.OpGet
			u.indexed = u.indexed || len(r.src.Args(i)) > indexOperand(in.Op)
		}
	}
	return p.locals
}

// promote removes the Locals that need no memory, and the indexed ones that
// force holds, whose accesses become selects.
func (r *Rewriter) promote(force []bool, outputs bool) {
	p, m, count := &r.promoter, r.Module, 0
	p.Rewriter, p.stamp = r, 0
	var kept []ir.Local
	for k := range r.localUses() {
		u := &p.locals[k]
		if u.read && u.indexed && (force == nil || !force[k]) {
			u.first, u.number, kept = -1, uint32(len(kept)), append(kept, m.Locals[k])
		} else if u.first = int32(count); u.read {
			count += m.Locals[k].Len * m.Locals[k].Width
		}
	}
	if p.outputs = -1; outputs {
		p.outputs, count = count, count+4*len(m.Outputs)
	}
	p.variables = reuse.Zeroed(p.variables, count)
	p.findLifetimes()
	r.sweep(p.visit)
	m.Locals = kept
}

// accessed returns the variables that instruction i may read or write: count of
// them, stride apart.
func (p *promoter) accessed(i int) (first, count, stride int) {
	in := &p.src.Code[i]
	switch {
	case !p.nodes[i].live:
	case in.Op == ir.OpOutput && p.outputs >= 0:
		return p.outputs + int(4*in.Imm+in.Aux), 1, 1
	case (in.Op == ir.OpGet || in.Op == ir.OpSet) && p.locals[in.Imm].first >= 0 && p.locals[in.Imm].read:
		local := &p.Module.Locals[in.Imm]
		first = int(p.locals[in.Imm].first) + int(in.Aux&3)
		if len(p.src.Args(i)) > indexOperand(in.Op) {
			return first, local.Len, local.Width
		}
		return first + int(in.Aux>>2)*local.Width, 1, local.Width
	}
	return 0, 0, 1
}

// findLifetimes bounds where each variable matters, so that the temporaries of
// one statement get no phis.
func (p *promoter) findLifetimes() {
	last := int32(len(p.src.Code))
	for i := range p.src.Code {
		first, count, stride := p.accessed(i)
		for k := range count {
			in, v := &p.src.Code[i], &p.variables[first+k*stride]
			if v.value == ir.None {
				t := in.Type
				if in.Op != ir.OpGet {
					t = p.src.Args(i)[0].Type()
				}
				v.value, v.born = ir.Undef(t), -1
				if in.Op == ir.OpSet && len(p.src.Args(i)) == 1 {
					v.born, v.armEnd = int32(i), p.armEnd(i)
				}
			}
			if int32(i) > v.armEnd {
				v.born = -1
			}
			if in.Op == ir.OpGet {
				v.lastRead = int32(i)
			} else if in.Op == ir.OpOutput {
				v.lastRead = last
			}
		}
	}
}

// armEnd returns the marker that ends the arm or loop body that holds instruction i.
func (a *analysis) armEnd(i int) int32 {
	parent := a.nodes[i].parent
	if parent < 0 {
		return int32(len(a.src.Code) - 1)
	}
	end := a.nodes[parent].partner
	if int(end) < i {
		end = a.nodes[end].partner
	}
	return end
}

// assigned returns the variables written in the construct at i that outlive it or its turns.
func (p *promoter) assigned(i int) []int32 {
	p.stamp++
	start := len(p.stores)
	for k, end := i, p.end(i); k < end; k++ {
		if op := p.src.Code[k].Op; op != ir.OpSet && op != ir.OpOutput {
			continue
		}
		first, count, stride := p.accessed(k)
		for n := range count {
			if v := &p.variables[first+n*stride]; v.stamp != p.stamp && int(v.born) < i {
				v.stamp, p.stores = p.stamp, append(p.stores, int32(first+n*stride))
			}
		}
	}
	return p.stores[start:]
}

// readAfter returns those of the variables that may be read after instruction i.
func (p *promoter) readAfter(i int, variables []int32) []int32 {
	start := len(p.stores)
	for _, k := range variables {
		v := &p.variables[k]
		if int(v.lastRead) > i || len(p.carried) > 0 && int(v.born) < p.carried[len(p.carried)-1].start {
			p.stores = append(p.stores, k)
		}
	}
	return p.stores[start:]
}

// with returns args, followed by the values of the variables.
func (p *promoter) with(args []ir.Value, variables []int32) []ir.Value {
	all := p.values(len(args) + len(variables))
	n := copy(all, args)
	for k, v := range variables {
		all[n+k] = p.variables[v].value
	}
	return all
}

// assign gives the variables the last of the values.
func (p *promoter) assign(variables []int32, values []ir.Value) {
	for k := 0; k < len(variables) && !p.dead; k++ {
		p.variables[variables[k]].value = values[len(values)-len(variables)+k]
	}
}

func (p *promoter) visit(i int) int {
	switch in := &p.src.Code[i]; in.Op {
	case ir.OpIf:
		return p.visitIf(i)
	case ir.OpLoop:
		return p.visitLoop(i)
	case ir.OpBreak:
		p.jump(in.Op, p.with(p.edge(i, p.end(p.partner(i))), p.carried[len(p.carried)-1].exits))
	case ir.OpContinue:
		p.jump(in.Op, p.with(p.edge(i, p.partner(i)), p.carried[len(p.carried)-1].header))
	case ir.OpGet, ir.OpSet:
		if u := &p.locals[in.Imm]; u.first < 0 {
			p.define(i, p.Emit(in.Op, in.Type, u.number, in.Aux, p.args(i)...))
		} else if u.read {
			p.access(i)
		}
	case ir.OpOutput:
		if p.outputs < 0 {
			return i
		}
		p.access(i)
	case ir.OpReturn:
		p.writeOutputs()
	default:
		return i
	}
	return i + 1
}

func (p *promoter) access(i int) {
	in, args := &p.src.Code[i], p.src.Args(i)
	first, count, stride := p.accessed(i)
	if in.Op == ir.OpGet {
		if len(args) == 0 {
			p.define(i, p.variables[first].value)
		} else {
			p.define(i, p.selectElement(i, first, count, stride))
		}
		return
	}
	v, value := &p.variables[first], p.value(args[0])
	if in.Flags&ir.Precise != 0 && value.IsInstr() {
		p.dst.Code[value.Index()].Flags |= ir.Precise
	}
	if len(args) == 1 {
		v.value, v.line, v.flags = value, in.Line, v.flags|in.Flags
		return
	}
	for k := range count {
		v = &p.variables[first+k*stride]
		v.value = p.choose(p.isElement(i, k), value, v.value)
	}
}

// isElement emits whether the indexed access i reaches element k.
func (p *promoter) isElement(i, k int) ir.Value {
	in := &p.src.Code[i]
	return p.Op(ir.OpIEq, p.arg(i, indexOperand(in.Op)), ir.Int(int32(k)-int32(in.Aux>>2)))
}

func (p *promoter) selectElement(i, first, count, stride int) ir.Value {
	v := p.variables[first+(count-1)*stride].value
	for k := count - 2; k >= 0; k-- {
		v = p.choose(p.isElement(i, k), p.variables[first+k*stride].value, v)
	}
	return v
}

func (p *promoter) writeOutputs() {
	for k := p.outputs; k >= 0 && k < len(p.variables); k++ {
		if v := &p.variables[k]; v.value != ir.None && !v.value.IsUndef() {
			p.Line, p.Flags = v.line, v.flags&ir.Precise
			p.Emit(ir.OpOutput, ir.Void, uint32(k-p.outputs)/4, uint32(k-p.outputs)%4, v.value)
		}
	}
}

func (p *promoter) visitIf(i int) int {
	stores, end := len(p.stores), p.end(i)
	changed := p.assigned(i)
	joined, before := p.readAfter(end, changed), p.with(nil, changed)
	arm := func(start int) []ir.Value {
		p.assign(changed, before)
		return p.with(p.copyArm(start), joined)
	}
	values := p.Branch(p.arg(i, 0), func() []ir.Value { return arm(i) }, func() []ir.Value { return arm(p.partner(i)) })
	p.assign(changed, before)
	p.assign(joined, values)
	p.stores = p.stores[:stores]
	return p.arrive(end, values)
}

func (p *promoter) visitLoop(i int) int {
	stores, end := len(p.stores), p.end(i)
	changed := p.assigned(i)
	exits, before := p.readAfter(end, changed), p.with(nil, changed)
	p.carried = append(p.carried, loopVariables{i, changed, exits})
	values := p.loop(p.with(p.edge(i, i), changed), func(phis []ir.Value) []ir.Value {
		p.assign(changed, phis)
		p.block(p.arrive(i, phis), end)
		return p.with(p.edge(end, i), changed)
	})
	p.assign(changed, before)
	p.assign(exits, values)
	p.carried, p.stores = p.carried[:len(p.carried)-1], p.stores[:stores]
	return p.arrive(end, values)
}

// spreadPrecise marks all that a Precise instruction is computed from.
func (r *Rewriter) spreadPrecise() {
	f := r.Module.Main()
	var work []int
	for i := range f.Code {
		if f.Code[i].Flags&ir.Precise != 0 && f.Code[i].Type != ir.Bool {
			work = append(work, i)
		}
	}
	if len(work) == 0 {
		return
	}
	r.analyse()
	mark := func(v ir.Value) {
		if v.IsInstr() && (f.Code[v.Index()].Flags&ir.Precise == 0) {
			f.Code[v.Index()].Flags |= ir.Precise
			work = append(work, v.Index())
		}
	}
	for len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		if f.Code[i].Op == ir.OpPhi {
			for edge := range r.edgesTo(r.partner(i)) {
				mark(f.Args(edge)[i-r.partner(i)-1])
			}
		}
		for _, a := range f.Args(i) {
			mark(a)
		}
	}
}
