package opt

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

var driverMembers = [...]ir.Member{
	ir.FromYFlip:          {Name: "gl_YFlip", Type: ir.F32, Rows: 2},
	ir.FromViewport:       {Name: "gl_Viewport", Type: ir.F32, Rows: 4},
	ir.FromTextureSize:    {Name: "gl_TextureSize", Type: ir.I32, Rows: 4},
	ir.FromBufferSize:     {Name: "gl_BufferSize", Type: ir.I32, Rows: 1},
	ir.FromWorkgroupCount: {Name: "gl_NumWorkGroups", Type: ir.I32, Rows: 3},
	ir.FromWindowHeight:   {Name: "gl_WindowHeight", Type: ir.F32, Rows: 1},
}

// DriverMember returns the buffer and byte offset of a value that the driver
// supplies, and adds it to the loose uniforms if it is not there. of is the
// texture or buffer that it describes, or 0.
func DriverMember(m *ir.Interface, source ir.Source, of int) (buffer, offset int) {
	if buffer, offset, ok := findDriverMember(m, source, of); ok {
		return buffer, offset
	}
	member := driverMembers[source]
	if source == ir.FromTextureSize || source == ir.FromBufferSize || source == ir.FromYFlip && of > 0 {
		member.Name += strconv.Itoa(of)
	}
	member.Source, member.Of, buffer = source, of, looseUniforms(m)
	return buffer, addMember(&m.Buffers[buffer], member)
}

// looseUniforms returns the number of that buffer, and adds it if it is not there.
func looseUniforms(m *ir.Interface) int {
	if buffer := slices.IndexFunc(m.Buffers, func(b ir.Buffer) bool { return b.Kind == ir.LooseUniforms }); buffer >= 0 {
		return buffer
	}
	m.Buffers = append(m.Buffers, ir.Buffer{Kind: ir.LooseUniforms})
	return len(m.Buffers) - 1
}

// addMember puts a vector or an array of vectors at a buffer's end, and returns its offset.
func addMember(b *ir.Buffer, member ir.Member) int {
	member.Columns, member.Offset = 1, (b.Size+15)&^15
	b.Members, b.Size = append(b.Members, member), member.Offset+16*max(member.Len, 1)
	return member.Offset
}

func findDriverMember(m *ir.Interface, source ir.Source, of int) (buffer, offset int, ok bool) {
	for b := range m.Buffers {
		for k := len(m.Buffers[b].Members) - 1; k >= 0; k-- {
			if member := &m.Buffers[b].Members[k]; member.Source == source && member.Of == of {
				return b, member.Offset, true
			}
		}
	}
	return 0, 0, false
}

// DriverValue emits a read of one component of a DriverMember.
func (r *Rewriter) DriverValue(source ir.Source, of, component int) ir.Value {
	buffer, offset := DriverMember(&r.Module.Interface, source, of)
	return r.Emit(ir.OpUniform, driverMembers[source].Type, uint32(buffer), uint32(offset+4*component))
}

// applyDriverState does what a driver adds to every shader: it lets a uniform
// turn the picture upside down, and clamps the old colour outputs. A module
// that has the y-flip uniform has been through here before.
//
//	%y = system FragCoord.y   =>   %y = FragCoord.y * scale + offset
func applyDriverState(r *Rewriter) {
	r.prepare()
	_, _, flipped := findDriverMember(&r.Module.Interface, ir.FromYFlip, 0)
	affected := func(i int) bool {
		switch in := &r.src.Code[i]; in.Op {
		case ir.OpSystem:
			which := ir.SystemValue(in.Imm)
			return !flipped && in.Aux == 1 && (which == ir.FragCoord || which == ir.PointCoord)
		case ir.OpDDY:
			return !flipped
		case ir.OpOutput:
			return r.o.ClampOutputs && r.Module.Outputs[in.Imm].Clamped
		}
		return false
	}
	r.rewriteWhere(affected, func(i int) {
		in := &r.src.Code[i]
		if in.Op == ir.OpOutput {
			r.Emit(in.Op, in.Type, in.Imm, in.Aux, r.Op(ir.OpFSat, r.arg(i, 0)))
			return
		}
		v := r.Emit(in.Op, in.Type, in.Imm, in.Aux, r.args(i)...)
		scale := r.DriverValue(ir.FromYFlip, 0, 0)
		switch {
		case in.Op == ir.OpDDY && in.Type == ir.F16:
			v = r.fmul(v, r.Op(ir.OpFNarrow, scale))
		case in.Op == ir.OpDDY:
			v = r.fmul(v, scale)
		case ir.SystemValue(in.Imm) == ir.FragCoord:
			v = r.fadd(r.fmul(v, scale), r.DriverValue(ir.FromYFlip, 0, 1))
		default:
			v = r.fadd(r.fmul(r.fadd(v, ir.Float(-0.5)), scale), ir.Float(0.5))
		}
		r.define(i, v)
	})
}

// rewriteWhere sweeps, if any live instruction is affected, and has rewrite replace those that are.
func (r *Rewriter) rewriteWhere(affected func(i int) bool, rewrite func(i int)) {
	r.analyse()
	for i := range r.src.Code {
		if r.nodes[i].live && affected(i) {
			r.sweep(func(i int) int {
				if !affected(i) {
					return i
				}
				rewrite(i)
				return r.next(i)
			})
			return
		}
	}
}

func (r *Rewriter) fadd(a, b ir.Value) ir.Value { return r.arith(ir.OpFAdd, a, b, ir.None) }
func (r *Rewriter) fmul(a, b ir.Value) ir.Value { return r.arith(ir.OpFMul, a, b, ir.None) }
func (r *Rewriter) fneg(a ir.Value) ir.Value    { return r.arith(ir.OpFNeg, a, ir.None, ir.None) }
func (r *Rewriter) fsub(a, b ir.Value) ir.Value { return r.arith(ir.OpFSub, a, b, ir.None) }
func (r *Rewriter) choose(c, a, b ir.Value) ir.Value {
	return r.arith(ir.OpSelect, c, a, b)
}
