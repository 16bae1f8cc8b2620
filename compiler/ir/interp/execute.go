package interp

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// execute runs an instruction that leaves control flow alone, in the active lanes.
func (s *Shader) execute(f *function, i int) {
	in, args := &f.Code[i], f.Args(i)
	switch in.Op {
	case ir.OpBarrier, ir.OpFence:
		return
	case ir.OpTexture:
		s.sample(f, i)
		return
	case ir.OpResult:
		f.copyActive(s.result(f, i, 0), s.result(f, args[0].Index(), int(in.Imm)))
		return
	}
	a, b, c := s.operand(f, args, 0), s.operand(f, args, 1), s.operand(f, args, 2)
	if in.Type == ir.Void {
		for _, l := range f.active {
			if s.write(in, l, a[l], b[l]); s.Watch != nil {
				s.Watch(in, [3]uint32{a[l], b[l]}, 0)
			}
		}
		return
	}
	result := s.result(f, i, 0)
	switch {
	case in.Op.Is(ir.Arithmetic):
		// Most values are the same in all lanes, so the last answer is worth keeping.
		t, last := args[len(args)-1].Type(), -1
		for _, l := range f.active {
			if last < 0 || a[l] != a[last] || b[l] != b[last] || c[l] != c[last] {
				result[l], last = ir.Eval(in.Op, t, a[l], b[l], c[l]), l
			}
			result[l] = result[last]
		}
	case in.Op == ir.OpDDX || in.Op == ir.OpDDY:
		axis := device.AlongX
		if in.Op == ir.OpDDY {
			axis = device.AlongY
		}
		for _, l := range f.active {
			first, second := device.Neighbours(l, axis)
			if s.Coarse {
				first, second = device.Neighbours(l&^3, axis)
			}
			result[l] = ir.Eval(ir.OpFSub, in.Type, a[second], a[first], 0)
		}
	default:
		for _, l := range f.active {
			result[l] = s.fetch(in, l, a[l], b[l], c[l])
		}
	}
	if s.Watch != nil {
		for _, l := range f.active {
			result[l] = s.Watch(in, [3]uint32{a[l], b[l], c[l]}, result[l])
		}
	}
}

func (s *Shader) fetch(in *ir.Instr, l int, a, b, c uint32) uint32 {
	switch in.Op {
	case ir.OpInput:
		if v := s.lanes[l].vertex; v != nil {
			return v.Inputs[in.Imm][in.Aux]
		}
		return s.triangle.Interpolate(s.lanes[l].pixel, int(in.Imm), int(in.Aux), s.module.Inputs[in.Imm].Interp)
	case ir.OpSystem:
		return s.system(ir.SystemValue(in.Imm), in.Aux, l)
	case ir.OpUniform:
		return s.bindings.Word(int(in.Imm), in.Aux/4+4*a)
	case ir.OpGet:
		if cell := s.local(in, l, a); cell != nil {
			return *cell
		}
		return s.undefined(in.Type)
	case ir.OpLoad:
		if word := s.memory(in.Imm, in.Aux+a); word != nil {
			return *word
		}
	case ir.OpAtomic:
		if word := s.memory(in.Imm, b); word != nil && !s.isHelper(l) {
			old := *word
			*word = device.Atomic(ir.AtomicOp(in.Aux), old, a, c)
			return old
		}
	}
	return 0
}

func (s *Shader) write(in *ir.Instr, l int, value, where uint32) {
	switch in.Op {
	case ir.OpOutput:
		s.lanes[l].outputs[in.Imm][in.Aux] = value
	case ir.OpSet:
		if cell := s.local(in, l, where); cell != nil {
			*cell = value
		}
	case ir.OpStore:
		if word := s.memory(in.Imm, in.Aux+where); word != nil && !s.isHelper(l) {
			*word = value
		}
	case ir.OpDiscard:
		if value != 0 {
			s.lanes[l].pixel.Discarded = true
		}
	}
}

func (s *Shader) isHelper(l int) bool {
	p := s.lanes[l].pixel
	return p != nil && (!p.Covered || p.Discarded)
}

// local returns a lane's cell of a local, or nil beyond its ends.
func (s *Shader) local(in *ir.Instr, l int, index uint32) *uint32 {
	local, element := &s.module.Locals[in.Imm], uint32(int32(in.Aux)>>2)+index
	if element >= uint32(local.Len) {
		return nil
	}
	return &s.locals[in.Imm][(int(element)*local.Width+int(in.Aux&3))*s.width+l]
}

// memory returns a word of storage or shared memory, or nil beyond its ends.
func (s *Shader) memory(buffer, address uint32) *uint32 {
	words := s.bindings.Buffers[buffer]
	if s.module.Buffers[buffer].Kind == ir.Shared {
		words = s.shared
	}
	if int(address/4) >= len(words) {
		return nil
	}
	return &words[address/4]
}

func (s *Shader) system(value ir.SystemValue, component uint32, l int) uint32 {
	lane, size := &s.lanes[l], s.module.LocalSize
	switch value {
	case ir.FragCoord:
		return arith.Bits(lane.pixel.FragCoord[component])
	case ir.FrontFacing:
		return arith.Bool(s.triangle.FrontFacing)
	case ir.PointCoord:
		return arith.Bits(lane.pixel.PointCoord[component])
	case ir.VertexID:
		return lane.vertex.ID
	case ir.InstanceID:
		return lane.vertex.Instance
	case ir.LocalInvocationID:
		return uint32([3]int{l % size[0], l / size[0] % size[1], l / size[0] / size[1]}[component])
	}
	return s.workgroup[component]
}

func (s *Shader) sample(f *function, i int) {
	in, args := &f.Code[i], s.module.TexArgs(f.Func, i)
	form, declared := in.TexForm(), &s.module.Textures[in.Imm]
	for _, l := range f.active {
		index, last := s.read(f, args.Index, l), uint32(max(declared.Count-1, 0))
		t := s.bindings.Textures[in.Imm+min(index, last)]
		lookup := s.lookup(f, &args, declared, l)
		var texel texture.Texel
		switch {
		case index > last:
			fill(texel[:], s.Undefined)
		case form.Kind == ir.TexSize:
			texel = t.Size(int32(s.read(f, args.Level, l)))
		case form.Kind == ir.TexFetch:
			coords := lookup.Offset
			for axis, v := range args.Coords {
				coords[axis] += int32(s.read(f, v, l))
			}
			texel = t.Fetch(coords, int32(s.read(f, args.Layer, l)), int32(s.read(f, args.Level, l)))
		case form.Kind == ir.TexGather:
			texel = t.Gather(&lookup, int(form.Channel))
		case form.Kind <= ir.TexBias && s.module.Stage == ir.Fragment:
			var quad [4]texture.Lookup
			for k := range quad {
				quad[k] = s.lookup(f, &args, declared, l&^3+k)
			}
			t.Derive(&quad)
			texel = t.Sample(&quad[l&3])
		default:
			texel = t.Sample(&lookup)
		}
		for k, bits := range texel {
			if s.Watch != nil {
				bits = s.Watch(in, [3]uint32{}, bits)
			}
			s.result(f, i, k)[l] = bits
		}
	}
}

func (s *Shader) lookup(f *function, args *ir.TexArgs, declared *ir.Texture, l int) texture.Lookup {
	float := func(v ir.Value) float32 { return arith.Float(s.read(f, v, l)) }
	vector := func(values []ir.Value) (result [3]float32) {
		for axis, v := range values {
			result[axis] = float(v)
		}
		return result
	}
	lookup := texture.Lookup{
		Coords: vector(args.Coords), InTexels: declared.Dim == ir.DimRect, Layer: float(args.Layer),
		Shadow: declared.Shadow, Reference: float(args.Compare), Level: float(args.Level),
		Gradients: len(args.DDX) > 0, DDX: vector(args.DDX), DDY: vector(args.DDY),
	}
	for axis, v := range args.Offset {
		lookup.Offset[axis] = int32(s.read(f, v, l))
	}
	return lookup
}
