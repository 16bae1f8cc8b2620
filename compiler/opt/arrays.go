package opt

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// removeArrays gets rid of the indexed arrays that have a cheaper form. One that
// only ever holds constants becomes a table of uniforms; a small one becomes values.
//
//	%x = get a[%i]   =>   %x = select (ieq %i, 0), %a0, %a1
func removeArrays(r *Rewriter) {
	if len(r.Module.Locals) == 0 {
		return
	}
	r.prepare()
	r.makeTables()
	r.analyse()
	saving := make([]int, len(r.Module.Locals))
	for i := range r.src.Code {
		in := &r.src.Code[i]
		if in.Op != ir.OpGet && in.Op != ir.OpSet || !r.nodes[i].live {
			continue
		}
		if local := &r.Module.Locals[in.Imm]; len(r.src.Args(i)) > indexOperand(in.Op) {
			// A select for each element, and a comparison that its components share.
			selects := local.Len - 1 + indexOperand(in.Op)
			saving[in.Imm] += r.o.SelectCost - selects - (selects+local.Width-1)/local.Width
		} else {
			saving[in.Imm]++
		}
	}
	force := make([]bool, len(saving))
	for k := range force {
		force[k] = saving[k] > 0 && r.o.SelectCost > 0
	}
	if slices.Contains(force, true) || r.promotable() {
		r.promote(force, false)
	}
}

// maxTableBytes is how large the loose uniforms may grow by tables. Every target has room for it.
const maxTableBytes = 2048

// makeTables finds the arrays in which each element is only ever given one
// constant. Where it is given does not matter: before that, it is undefined.
func (r *Rewriter) makeTables() {
	m := r.Module
	contents, varies := make([][]ir.Value, len(m.Locals)), make([]bool, len(m.Locals))
	for i := range r.src.Code {
		in, args := &r.src.Code[i], r.src.Args(i)
		if in.Op != ir.OpSet || !r.nodes[i].live || varies[in.Imm] {
			continue
		}
		local := &m.Locals[in.Imm]
		if len(args) > 1 || !args[0].IsConst() || 16*local.Len > maxTableBytes || local.Type != ir.F32 && local.Type != ir.I32 {
			varies[in.Imm] = true
			continue
		}
		if contents[in.Imm] == nil {
			contents[in.Imm] = make([]ir.Value, local.Len*local.Width)
		}
		entry := &contents[in.Imm][int(in.Aux>>2)*local.Width+int(in.Aux&3)]
		varies[in.Imm], *entry = *entry != ir.None && *entry != args[0], args[0]
	}
	buffer, offsets, uses := 0, make([]int, len(m.Locals)), r.localUses()
	for k, values := range contents {
		offsets[k] = -1
		if values == nil || varies[k] || !uses[k].indexed {
			continue
		}
		local := &m.Locals[k]
		if buffer = looseUniforms(&m.Interface); m.Buffers[buffer].Size+16*local.Len > maxTableBytes {
			continue
		}
		table := ir.Member{
			Name: "gl_Table" + strconv.Itoa(len(m.Buffers[buffer].Members)), Type: local.Type,
			Rows: local.Width, Len: local.Len, ArrayStride: 16, Source: ir.FromInit,
		}
		for _, v := range values {
			table.Init = append(table.Init, v.Bits())
		}
		offsets[k] = addMember(&m.Buffers[buffer], table)
	}
	r.findTables()
	r.rewriteWhere(func(i int) bool {
		return r.src.Code[i].Op == ir.OpGet && offsets[r.src.Code[i].Imm] >= 0
	}, func(i int) {
		in := &r.src.Code[i]
		r.define(i, r.Emit(ir.OpUniform, in.Type, uint32(buffer), uint32(offsets[in.Imm])+4*in.Aux, r.args(i)...))
	})
}
