package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// ports holds the operands of OpEntry and OpEnd. Entry source k says what its
// destinations 4k to 4k+3 receive; the end has four sources for each output slot.
type ports struct {
	kinds, inputs []operand
	flip          *ir.Instr // reads the y-flip's scale for sixteenths
	results       []output
	pairs         int // barycentric pairs so far
	prefetches    int
}

type output struct {
	value ir.Value
	line  int32
}

func systemKind(value isa.System) operand {
	return machine.Mem(firstSystemSpace+slices.Index(systemValues[:], value), 0, 0)
}

// group returns the four registers that receive something.
func (p *ports) group(kind operand) []operand {
	k := slices.Index(p.kinds, kind)
	if k < 0 {
		k, p.kinds, p.inputs = len(p.kinds), append(p.kinds, kind), append(p.inputs, make([]operand, 4)...)
	}
	return p.inputs[4*k : 4*k+4]
}

func (p *ports) system(value isa.System, component int) operand {
	return p.group(systemKind(value))[component]
}

// pair returns the barycentrics of an interpolation mode. They take the first
// registers, as prefetches need theirs in r0.xy.
func (p *ports) pair(value isa.System) []operand {
	pair := p.group(systemKind(value))[:2]
	if pair[0].Kind == machine.None {
		pair[0], pair[1] = machine.Phys(full, 4*p.pairs), machine.Phys(full, 4*p.pairs+2)
		p.pairs++
	}
	return pair
}

func interpolation(slot *ir.Slot) isa.System {
	modes := [2][2]isa.System{{isa.Perspective, isa.PerspectiveCenter}, {isa.Linear, isa.LinearCenter}}
	return modes[arith.Bool(slot.Interp == ir.NoPerspective)][arith.Bool(slot.Centroid)]
}

var preloaded = [...]struct {
	value isa.System
	class machine.Class
}{
	ir.FragCoord: {isa.FragCoord, full}, ir.FrontFacing: {isa.Face, half}, ir.VertexID: {isa.VertexID, full},
	ir.InstanceID: {isa.InstanceID, full}, ir.LocalInvocationID: {isa.LocalID, full}, ir.WorkgroupID: {isa.WorkgroupID, high},
}

// enter finds all that the chip must preload, and emits the entry.
func (s *selector) enter() {
	p := &s.ports
	p.results = make([]output, 4*len(s.Module.Outputs))
	s.choosePrefetches()
	receive := func(kind operand, component uint32, class machine.Class) {
		if reg := &p.group(kind)[component]; reg.Kind == machine.None {
			*reg = s.Func.NewReg(class)
		}
	}
	for i := range s.IR.Code {
		switch in := &s.IR.Code[i]; {
		case in.Op == ir.OpInput && s.Module.Stage == ir.Vertex:
			receive(machine.Mem(attributeSpace, 0, int(in.Imm)), in.Aux, full)
		case in.Op == ir.OpInput && !isFlat(&s.Module.Inputs[in.Imm]):
			p.pair(interpolation(&s.Module.Inputs[in.Imm]))
		case in.Op == ir.OpSystem && ir.SystemValue(in.Imm) == ir.PointCoord:
			p.pair(isa.Perspective)
		case in.Op == ir.OpSystem:
			receive(systemKind(preloaded[in.Imm].value), in.Aux, preloaded[in.Imm].class)
		}
	}
	s.Emit(machine.OpEntry, p.inputs, p.kinds...)
}

// outputs returns the sources of the end. Slots with the same contents share their registers.
func (s *selector) outputs() []operand {
	results := s.ports.results
	srcs, line := make([]operand, len(results)), s.Line
	same := func(a, b output) bool { return a.value == b.value }
	for first := 0; first < len(results); first += 4 {
		twin := 0
		for !slices.EqualFunc(results[twin:twin+4], results[first:first+4], same) {
			twin += 4
		}
		copy(srcs[first:first+4], srcs[twin:twin+4])
		for k, o := range results[first : first+4] {
			if s.Line = o.line; twin < first || o.value == ir.None {
				continue
			}
			srcs[first+k] = s.apartFrom(srcs[:first+k], o.value)
		}
	}
	s.Line = line
	return srcs
}

// apartFrom is component, in a register that is not taken.
func (s *selector) apartFrom(taken []operand, v ir.Value) operand {
	if o := s.component(v, full); !slices.Contains(taken, o) {
		return o
	}
	return s.again(v)
}

func (s *selector) canRepeat(n *note) bool {
	return n.producer != nil && n.block == int32(s.Block()) && chipOp(n.producer.Op).IsALU() && n.producer.Dsts[0].Class == full
}

// again returns v in a second register. Repeating the instruction that makes it
// costs the same slot as a copy, and need not wait for the first result.
func (s *selector) again(v ir.Value) operand {
	dst, n := s.Func.NewReg(full), &s.notes[v.Index()]
	if in := n.producer; s.canRepeat(n) {
		twin := s.Emit(in.Op, []operand{dst}, in.Srcs...)
		twin.Flags, twin.Attrs = in.Flags, in.Attrs
	} else {
		s.Move(dst, v)
	}
	return dst
}

func isFlat(slot *ir.Slot) bool { return slot.Interp == ir.Flat || slot.Type != ir.F32 }

func (s *selector) input(i int, in *ir.Instr) {
	slot := &s.Module.Inputs[in.Imm]
	switch {
	case s.Module.Stage == ir.Vertex:
		s.Define(i, s.ports.group(machine.Mem(attributeSpace, 0, int(in.Imm)))[in.Aux])
	case isFlat(slot):
		s.varying(i, isa.Flat, int32(in.Imm), nil)
	default:
		s.varying(i, isa.Bary, int32(in.Imm), s.ports.pair(interpolation(slot)))
	}
}

func (s *selector) varying(i int, op isa.Op, slot int32, pair []operand) {
	in := s.emit(op, s.Func.NewReg(classOf(s.IR.Code[i].Type)), false, pair...)
	in.Attrs[slotAttr], in.Attrs[componentAttr] = slot, int32(s.IR.Code[i].Aux)
	s.produce(i, in)
}

func (s *selector) system(i int, in *ir.Instr) {
	value := ir.SystemValue(in.Imm)
	if value == ir.PointCoord {
		s.varying(i, isa.Bary, isa.PointCoordSlot, s.ports.pair(isa.Perspective))
		return
	}
	reg := s.ports.system(preloaded[value].value, int(in.Aux))
	switch {
	case value == ir.FrontFacing:
		test := s.binary(isa.CmpS, s.Func.NewReg(full), ir.I16, reg, imm(0))
		test.Attrs[condAttr], reg = int32(isa.Equal), test.Dsts[0]
	case value == ir.FragCoord && in.Aux < 2:
		sixteenths := s.convert(s.Func.NewReg(full), reg, isa.U32, isa.F32, isa.TowardZero).Dsts[0]
		s.produce(i, s.binary(isa.MulF, s.Func.NewReg(full), ir.F32, sixteenths, machine.Imm(arith.Bits(1.0/subpixels))))
		return
	}
	s.Define(i, reg)
}

// subpixels is the unit in which the chip counts gl_FragCoord.xy.
const subpixels = 16

// isFlipScale reports whether v is the scale of the driver's y-flip.
func (s *selector) isFlipScale(v ir.Value) bool {
	if s.IR.Op(v) != ir.OpUniform || len(s.IR.Args(v.Index())) > 0 {
		return false
	}
	in := &s.IR.Code[v.Index()]
	return slices.ContainsFunc(s.Module.Buffers[in.Imm].Members, func(m ir.Member) bool {
		return m.Source == ir.FromYFlip && m.Of == 0 && m.Offset == int(in.Aux)
	})
}

// planFlip asks the driver for a y-flip that takes sixteenths of a pixel, if the shader has a use for it.
func (s *selector) planFlip() {
	for i := range s.IR.Code {
		if op, args := s.IR.Code[i].Op, s.IR.Args(i); (op == ir.OpFMul || op == ir.OpFMad) &&
			(s.isPixelCentre(args[0]) && s.isFlipScale(args[1]) || s.isPixelCentre(args[1]) && s.isFlipScale(args[0])) {
			buffer, offset := opt.DriverMember(&s.Func.Interface, ir.FromYFlip, subpixels)
			s.ports.flip = &ir.Instr{Op: ir.OpUniform, Imm: uint32(buffer), Aux: uint32(offset)}
			return
		}
	}
}

// factors returns the operands of a product. A pixel's centre stays in sixteenths
// if the other factor can be divided instead, which changes no bit of the result.
func (s *selector) factors(x, y ir.Value) (a, b operand) {
	if s.isPixelCentre(y) {
		x, y = y, x
	}
	if a, b = s.Operand(x), s.Operand(y); !s.isPixelCentre(x) {
		return a, b
	}
	raw := s.notes[x.Index()].producer.Srcs[0]
	if y.IsConst() && arith.Float(arith.Abs(y.Bits())) > 0x1p-100 {
		return raw, machine.Imm(arith.Bits(arith.Float(y.Bits()) / subpixels))
	}
	if s.ports.flip != nil && s.isFlipScale(y) {
		if word, uploaded := s.consts.find(s.ports.flip, false); uploaded {
			return raw, machine.Mem(constSpace, 0, word)
		}
	}
	return a, b
}

// isPixelCentre reports whether v is the x or y that the chip gives in sixteenths of a pixel.
func (s *selector) isPixelCentre(v ir.Value) bool {
	return s.opOf(v) == ir.OpSystem && ir.SystemValue(s.IR.Code[v.Index()].Imm) == ir.FragCoord && s.IR.Code[v.Index()].Aux < 2
}

// choosePrefetches hands the first plain 2D lookups of the first block to the
// chip, which starts them before the shader. The idea is that of Mesa's
// ir3_nir_lower_tex_prefetch.c.
func (s *selector) choosePrefetches() {
	if s.Module.Stage != ir.Fragment || !s.context.Enabled(prefetchPass) {
		return
	}
	p, most := &s.ports, min(isa.MaxPrefetches, s.context.Regs-3)
	for i := 0; !s.IR.Code[i].Op.Is(ir.Control) && p.prefetches < most; i++ {
		kind, mode := s.prefetchKind(i)
		if mode != "" && !slices.Contains(p.kinds, kind) && (p.prefetches == 0 || p.kinds[0] == systemKind(mode)) {
			p.pair(mode)
			results := s.newResults(i)
			copy(p.group(kind), results[:])
			p.prefetches++
			s.defineTuple(i, results)
			s.notes[i].skipped = true
		}
	}
}

// prefetchKind returns the entry's name for a lookup and its barycentrics, or no mode if it cannot be prefetched.
func (s *selector) prefetchKind(i int) (kind operand, mode isa.System) {
	const samplers = 15
	in := &s.IR.Code[i]
	if in.Op != ir.OpTexture || in.TexForm() != (ir.TexForm{}) || in.Imm >= samplers {
		return kind, ""
	}
	t, args := &s.Module.Textures[in.Imm], s.IR.Args(i)
	if t.Dim != ir.Dim2D || t.Array || t.Shadow || s.IR.Op(args[0]) != ir.OpInput || s.IR.Op(args[1]) != ir.OpInput {
		return kind, ""
	}
	x, y := &s.IR.Code[args[0].Index()], &s.IR.Code[args[1].Index()]
	slot := &s.Module.Inputs[x.Imm]
	if x.Imm != y.Imm || y.Aux != x.Aux+1 || slot.Interp != ir.Smooth || slot.Type != ir.F32 {
		return kind, ""
	}
	return machine.Mem(prefetchSpace, int(in.Imm), int(4*x.Imm+x.Aux)), interpolation(slot)
}

// releaseVaryings adds the varying read that a shader with prefetches must have.
func releaseVaryings(f *machine.Func) {
	entry := f.Blocks[0].Instrs[0]
	if !slices.ContainsFunc(entry.Srcs, func(o operand) bool { return o.Class == prefetchSpace }) {
		return
	}
	for in := range f.All {
		if chipOp(in.Op).Is(isa.Varying) {
			return
		}
	}
	b := &f.Blocks[firstMainBlock(f)]
	at := slices.IndexFunc(b.Instrs, func(in *machine.Instr) bool { return in != entry })
	b.Instrs = slices.Insert(slices.Clip(b.Instrs), at, f.NewInstr(opRelease, 0, nil, entry.Dsts[:2]...))
}
