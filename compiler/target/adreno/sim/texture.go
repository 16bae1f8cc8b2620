package sim

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// sample runs category 5. All lanes read before any writes, as quads share their sources.
func (w *wave) sample(in *isa.Instr) {
	var results [lanes]texture.Texel
	running := w.enabled()
	if in.Op >= isa.SamGrad0 && in.Op <= isa.SamGrad3 {
		running &= 0x1111111111111111 << (in.Op - isa.SamGrad0)
	}
	for lane := range running.each {
		if in.Op.Is(isa.Quad) && !in.Op.Is(isa.Samples) {
			results[lane] = w.derivative(in, lane)
		} else if t := w.texture(in, lane); t != nil {
			results[lane] = w.query(in, t, lane)
		}
	}
	for lane := range running.each {
		w.deliver(isa.Regs{Reg: int(in.Dst.Value), Mask: in.Mask, Half: in.Dst.Half}, in.Type.IsFloat(), lane, results[lane])
	}
}

func (w *wave) deliver(regs isa.Regs, isFloat bool, lane int, texel texture.Texel) {
	if regs.Half && isFloat {
		for k := range texel {
			texel[k] = narrow(texel[k], isa.ToEven)
		}
	}
	w.preload(regs, lane, texel)
}

func (w *wave) texture(in *isa.Instr, lane int) *texture.Texture {
	index, sampler := int(in.Texture), int(in.Sampler)
	if in.Has(isa.TexIndexed) {
		index, sampler = int(w.component(in.Src[2], 0, lane)), int(w.component(in.Src[2], 1, lane))
	}
	if index >= len(w.bindings.Textures) {
		w.fail(23, "there is no texture %d", index)
		return nil
	}
	if in.Op.Is(isa.Samples) && sampler != index {
		w.unsupported("a sampler apart from its texture")
	}
	return w.bindings.Textures[index]
}

// floatAt returns component k of a source as a 32-bit float.
func (w *wave) floatAt(o isa.Operand, k, lane int) float32 {
	x := w.component(o, k, lane)
	if o.Half {
		x = widen(x)
	}
	return arith.Float(x)
}

func (w *wave) intAt(o isa.Operand, k, lane int) int32 {
	x := w.component(o, k, lane)
	if o.Half {
		return int32(int16(x))
	}
	return int32(x)
}

func (w *wave) derivative(in *isa.Instr, lane int) (result texture.Texel) {
	axis := device.AlongX
	if in.Op == isa.Dsy || in.Op == isa.DsyFine {
		axis = device.AlongY
	}
	first, second := device.Neighbours(lane, axis)
	for k := range in.Span(0) {
		result[k] = floats.Sub(arith.Bits(w.floatAt(in.Src[0], k, second)), arith.Bits(w.floatAt(in.Src[0], k, first)))
	}
	return result
}

func (w *wave) query(in *isa.Instr, t *texture.Texture, lane int) texture.Texel {
	switch in.Op {
	case isa.GetSize:
		return size(t, w.intAt(in.Src[0], 0, lane))
	case isa.GetInfo:
		return texture.Texel{2: uint32(len(t.Levels)), 3: 1}
	case isa.GetBuf, isa.GetLod, isa.FetchMulti:
		w.unsupported(in.Op.String())
		return texture.Texel{}
	}
	if in.Has(isa.Tex3D) != (t.Dim.Coords() == 3) || in.Has(isa.TexArray) != t.Array {
		w.unsupported("a lookup whose shape differs from its texture's")
	}
	if in.Op == isa.Fetch || in.Op == isa.FetchLod {
		return w.texel(in, t, lane)
	}
	var quad [4]texture.Lookup
	own := &quad[lane%4]
	if in.Op.Is(isa.Quad) && w.header.Stage == ir.Fragment {
		for k := range quad {
			quad[k] = w.lookup(in, t, lane&^3+k)
		}
		t.Derive(&quad)
	} else {
		*own = w.lookup(in, t, lane)
	}
	if in.Op >= isa.GatherR && in.Op <= isa.GatherA {
		return t.Gather(own, int(in.Op-isa.GatherR))
	}
	return t.Sample(own)
}

func size(t *texture.Texture, level int32) texture.Texel {
	if level < 0 || int(level) >= len(t.Levels) {
		return texture.Texel{}
	}
	l := &t.Levels[level]
	return texture.Texel{uint32(l.Width), uint32(l.Height), uint32(l.Depth), uint32(t.Layers())}
}

// offsets returns the texel offsets, and where the level follows them in the second source.
func (w *wave) offsets(in *isa.Instr, lane int) (offsets [3]int32, level int) {
	if !in.Has(isa.TexOffset) {
		return offsets, 0
	}
	for k := range in.Coords() {
		offsets[k] = w.intAt(in.Src[1], k, lane)
	}
	return offsets, in.Coords()
}

func (w *wave) texel(in *isa.Instr, t *texture.Texture, lane int) texture.Texel {
	coords, levelAt := w.offsets(in, lane)
	for k := range in.Coords() {
		coords[k] += w.intAt(in.Src[0], k, lane)
	}
	var layer, level int32
	if in.Has(isa.TexArray) {
		layer = w.intAt(in.Src[0], in.Coords(), lane)
	}
	if in.Op == isa.FetchLod {
		level = w.intAt(in.Src[1], levelAt, lane)
	}
	if t.Dim == ir.Dim1D && coords[1] != 0 {
		return texture.Texel{} // to the chip it is a 2D texture of one row
	}
	return t.Fetch(coords, layer, level)
}

func (w *wave) lookup(in *isa.Instr, t *texture.Texture, lane int) texture.Lookup {
	l := texture.Lookup{InTexels: t.Dim == ir.DimRect, Shadow: in.Has(isa.TexShadow), Gradients: in.Op.Is(isa.Gradients)}
	at := 0
	next := func() float32 { at++; return w.floatAt(in.Src[0], at-1, lane) }
	for k := range in.Coords() {
		l.Coords[k] = next()
	}
	if l.Shadow {
		l.Reference = next()
	}
	if in.Has(isa.TexArray) {
		l.Layer = arith.Float(floats.Floor(arith.Bits(next())))
	}
	if in.Has(isa.TexProject) {
		q := next()
		l.Coords, l.Reference = [3]float32{l.Coords[0] / q, l.Coords[1] / q, l.Coords[2] / q}, l.Reference/q
	}
	for k := 0; l.Gradients && k < in.Coords(); k++ {
		l.DDX[k], l.DDY[k] = w.floatAt(in.Src[0], 4+k, lane), w.floatAt(in.Src[0], 4+in.Coords()+k, lane)
	}
	if l.Offset, at = w.offsets(in, lane); in.Op == isa.SamBias || in.Op == isa.SamLod {
		l.Level = w.floatAt(in.Src[1], at, lane)
	}
	return l
}

func (w *wave) prefetch(p isa.Prefetch) {
	if p.Texture < 0 || p.Texture >= len(w.bindings.Textures) || w.bindings.Textures[p.Texture].Dim != ir.Dim2D {
		w.fail(35, "a prefetch needs a 2D texture")
		return
	}
	t := w.bindings.Textures[p.Texture]
	for first := 0; first < 4*len(w.quads); first += 4 {
		var quad [4]texture.Lookup
		for k := range quad {
			ij := w.pixelValue(isa.Perspective, w.pixel(first+k))
			for axis := range 2 {
				quad[k].Coords[axis] = arith.Float(w.interpolate(p.Location+axis, ij[0], ij[1], false, first+k))
			}
		}
		t.Derive(&quad)
		for k := range quad {
			w.deliver(p.Regs, !t.Integer, first+k, t.Sample(&quad[k]))
		}
	}
}
