package sim

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// prepared is what the SET_ instructions of a fetch clause have left.
type prepared struct{ ddx, ddy, offsets [device.MaxLanes]device.Vec }

var unprepared = func() (p prepared) {
	for lane := range device.MaxLanes {
		value := device.Vec(poisoned[:4])
		p.ddx[lane], p.ddy[lane], p.offsets[lane] = value, value, value
	}
	return p
}()

func (w *wave) fetchClause(cf *isa.CF) {
	state := unprepared
	for i := 0; i < len(cf.Fetches) && w.active != 0 && w.step(); i++ {
		switch f := &cf.Fetches[i]; {
		case f.SrcRel || f.DstRel || f.LodBias != 0 || f.NoStride || f.Endian != 0 || f.Op == isa.FetchBufferSize || f.Op == isa.FetchLod:
			w.fail("this form of %s is not simulated", f.Op)
		case f.Op == isa.FetchVertex:
			w.readBuffer(f)
		case f.Op == isa.FetchScratch:
			w.readScratch(f)
		default:
			w.textureInstruction(f, &state)
		}
	}
}

func (w *wave) textureInstruction(f *isa.Fetch, state *prepared) {
	for first := 0; first < device.MaxLanes; first += 4 {
		lanes := w.active >> first & 0xf
		if lanes == 0 {
			continue
		}
		// Inactive neighbours lend whatever their registers hold.
		var sources [4]device.Vec
		for i := range sources {
			sources[i] = w.gather(int(f.Src), f.SrcSelect, first+i)
		}
		results := w.quad(f, &sources, state, first)
		for i := range lanes.lanes() {
			w.scatter(int(f.Dst), f.DstSelect, first+i, results[i])
		}
	}
}

func (w *wave) quad(f *isa.Fetch, sources *[4]device.Vec, state *prepared, first int) (results [4]device.Vec) {
	for i := range results {
		results[i] = device.Vec(poisoned[:4])
	}
	switch f.Op {
	case isa.FetchSetGradientsH:
		copy(state.ddx[first:], sources[:])
	case isa.FetchSetGradientsV:
		copy(state.ddy[first:], sources[:])
	case isa.FetchSetOffsets:
		copy(state.offsets[first:], sources[:])
	case isa.FetchGradientsH:
		return w.differences(f, sources, device.AlongX)
	case isa.FetchGradientsV:
		return w.differences(f, sources, device.AlongY)
	default:
		if t := w.texture(f); t != nil {
			return w.readTexture(f, t, sources, state, first)
		}
	}
	return results
}

func (w *wave) needQuads(f *isa.Fetch) {
	if w.header.Stage != ir.Fragment {
		w.fail("%s needs quads, which only fragment shaders have", f.Op)
	}
}

func (w *wave) differences(f *isa.Fetch, sources *[4]device.Vec, axis int) (results [4]device.Vec) {
	w.needQuads(f)
	for lane := range results {
		from, to := device.Neighbours(0, axis)
		if f.Mod == 1 && w.program.Chip >= isa.Evergreen {
			from, to = device.Neighbours(lane, axis)
		}
		for c := range results[lane] {
			results[lane][c] = floats.Sub(sources[to][c], sources[from][c])
		}
	}
	return results
}

func (w *wave) texture(f *isa.Fetch) *texture.Texture {
	resource, sampler := w.number(f.Resource, f.ResourceIndex), w.number(f.Sampler, f.SamplerIndex)
	for _, b := range w.header.Textures {
		if b.Resource != resource {
			continue
		}
		if f.Op >= isa.FetchSample && b.Sampler != sampler {
			w.fail("%s reads resource %d with sampler %d, but its own is %d", f.Op, resource, sampler, b.Sampler)
		}
		return w.bindings.Textures[b.Texture]
	}
	w.unbound("resource", resource, f.ResourceIndex)
	return nil
}

func (w *wave) readTexture(f *isa.Fetch, t *texture.Texture, sources *[4]device.Vec, state *prepared, first int) (results [4]device.Vec) {
	var offset [3]int32
	for i, halves := range f.Offset {
		if offset[i] = int32(halves / 2); halves%2 != 0 {
			w.fail("offsets of half a texel are not simulated")
		}
	}
	var lookups [4]texture.Lookup
	for i, s := range sources {
		switch f.Op {
		case isa.FetchLoad:
			results[i] = t.Fetch([3]int32{int32(s[0]) + offset[0], int32(s[1]) + offset[1], int32(s[2]) + offset[2]}, int32(s[2]), int32(s[3]))
		case isa.FetchSize:
			if results[i] = t.Size(int32(s[0])); t.Dim == ir.DimCube && t.Array {
				results[i][2] = Poison // Mesa asks the driver instead
			}
		default:
			lookups[i] = w.lookup(f, t, s, state.ddx[first+i], state.ddy[first+i])
			lookups[i].Offset = offset
		}
	}
	switch f.Op {
	case isa.FetchLoad, isa.FetchSize:
		return results
	case isa.FetchSample, isa.FetchSampleC, isa.FetchSampleLB, isa.FetchSampleCLB:
		w.needQuads(f)
		t.Derive(&lookups)
	default:
	}
	for i := range (w.active >> first & 0xf).lanes() {
		switch f.Op {
		case isa.FetchGatherO, isa.FetchGatherCO:
			o := state.offsets[first+i]
			lookups[i].Offset = [3]int32{int32(o[0]), int32(o[1])}
			fallthrough
		case isa.FetchGather, isa.FetchGatherC:
			results[i] = w.gatherTexels(t, &lookups[i], int(f.Mod))
		default:
			results[i] = t.Sample(&lookups[i])
		}
	}
	return results
}

func vec3(v device.Vec) [3]float32 {
	return [3]float32{arith.Float(v[0]), arith.Float(v[1]), arith.Float(v[2])}
}

func (w *wave) lookup(f *isa.Fetch, t *texture.Texture, source, ddx, ddy device.Vec) texture.Lookup {
	if t.Array && !f.Unnormalized[2] || t.Dim != ir.Dim1D && f.Unnormalized[0] != f.Unnormalized[1] {
		w.fail("%s must leave a layer unnormalised, and treat x and y alike", f.Op)
	}
	// Mesa rounds the layer itself, so a fraction must show.
	l := texture.Lookup{
		Coords: vec3(source), InTexels: f.Unnormalized[0], Layer: arith.Float(floats.Floor(source[2])),
		Shadow: f.Op.Compares(), Reference: arith.Float(source[3]),
	}
	switch f.Op {
	case isa.FetchSampleL, isa.FetchSampleLB, isa.FetchSampleCL, isa.FetchSampleCLB:
		l.Level, l.Reference = arith.Float(source[3]), arith.Float(source[2])
	case isa.FetchSampleG, isa.FetchSampleCG:
		l.Gradients, l.DDX, l.DDY = true, vec3(ddx), vec3(ddy)
	default:
	}
	if t.Dim == ir.DimCube {
		unfold(&l, arith.ToUint(source[2]))
	}
	return l
}

// unfold turns a place on a face, from 1 to 2, back into a direction. Each layer takes eight face numbers.
func unfold(l *texture.Lookup, faceNumber uint32) {
	face, s, t := int(min(faceNumber%8, 5)), l.Coords[0]-1, l.Coords[1]-1
	// On an edge, the direction alone would no longer tell the face.
	const inset = 1.0 / (1 << 22)
	s, t = min(max(s, inset), 1-inset), min(max(t, inset), 1-inset)
	l.Coords, l.Layer = texture.CubeDirection(face, s, t), float32(faceNumber/8)
	centre := texture.CubeDirection(face, 0.5, 0.5)
	for _, gradient := range []*[3]float32{&l.DDX, &l.DDY} {
		*gradient = texture.CubeDirection(face, 0.5+gradient[0], 0.5+gradient[1])
		for i := range gradient {
			gradient[i] -= centre[i]
		}
	}
}

// gatherTexels has the two quirks that Mesa's sfn_nir_lower_tex.cpp and sfn_instr_tex.cpp make up for.
func (w *wave) gatherTexels(t *texture.Texture, l *texture.Lookup, channel int) device.Vec {
	if t.Integer && t.Dim != ir.DimCube {
		// Integer textures are never filtered, so the footprint starts at the nearest texel.
		for i, size := range [...]int{t.Levels[0].Width, t.Levels[0].Height} {
			if l.InTexels {
				size = 1
			}
			l.Coords[i] += 0.5 / float32(size)
		}
	}
	texels := t.Gather(l, channel)
	if w.program.Chip == isa.Evergreen {
		return device.Vec{texels[2], texels[0], texels[1], texels[3]}
	}
	return texels
}
