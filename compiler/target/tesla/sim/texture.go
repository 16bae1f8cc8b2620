package sim

import (
	"errors"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// sample runs a texture instruction, quad by quad.
func (w *warp) sample(in *isa.Instr, enabled laneSet) error {
	index := w.header.Textures[in.Args[isa.B].Index]
	declared, bound := &w.header.Interface.Textures[index], w.bindings.Textures[index]
	if in.Op != isa.TexSize && in.Options.Has(isa.Cube) != (declared.Dim == ir.DimCube) {
		return errors.New("the cube bit does not match the texture")
	}
	registers := w.registers[in.Args[isa.D].Index:][:in.Span()]
	for first := 0; first < warpSize; first += 4 {
		quad := enabled >> first & 15
		if quad == 0 {
			continue
		}
		var args [4]arguments
		for lane := range args {
			for k := range in.TextureArgs() {
				args[lane].words[k] = registers[k][first+lane]
			}
		}
		texels, err := w.readQuad(in, declared, bound, &args, quad)
		if err != nil {
			return err
		}
		for lane := range quad.each {
			next := 0
			for channel := range laneSet(in.Options.Get(isa.Mask)).each {
				registers[next][first+lane] = texels[lane][channel]
				next++
			}
			for ; next < len(registers); next++ {
				registers[next][first+lane] = junk
			}
		}
	}
	return nil
}

// arguments hands out one lane's argument registers in order; missing ones are 0.
type arguments struct {
	words [6]uint32
	next  int
}

func (a *arguments) take(present bool) uint32 {
	if !present {
		return 0
	}
	a.next++
	return a.words[a.next-1]
}

func (w *warp) readQuad(in *isa.Instr, declared *ir.Texture, bound *texture.Texture, args *[4]arguments, quad laneSet) (texels [4]texture.Texel, err error) {
	var lookups [4]texture.Lookup
	for lane := range args {
		a, l := &args[lane], &lookups[lane]
		if in.Op == isa.TexSize {
			texels[lane] = bound.Size(int32(a.take(true)))
			continue
		}
		var whole [3]int32
		for axis := range declared.Dim.Coords() {
			word := a.take(true)
			l.Coords[axis], l.Offset[axis] = arith.Float(isa.Floats.Canonical(word)), int32(in.Options.Offset(axis))
			whole[axis] = int32(word) + l.Offset[axis]
		}
		layer := a.take(declared.Array)
		if in.Op == isa.TexFetch {
			texels[lane] = bound.Fetch(whole, int32(layer), int32(a.take(true)))
			continue
		}
		l.Layer, l.InTexels, l.Shadow = float32(layer), declared.Dim == ir.DimRect, declared.Shadow
		l.Reference = arith.Float(a.take(declared.Shadow))
		l.Level = arith.Float(a.take(in.Op != isa.TexAuto))
	}
	if in.Op == isa.TexSize || in.Op == isa.TexFetch {
		return texels, nil
	}
	leader := -1
	for lane := range quad.each {
		// The quad has one level or bias; this takes the first lane's.
		if leader < 0 {
			leader = lane
		}
		lookups[lane].Level = lookups[leader].Level
		if declared.Dim == ir.DimCube && !onCube(lookups[lane].Coords) {
			return texels, errors.New("cube coordinates must be divided by their largest magnitude")
		}
	}
	if in.Op != isa.TexLod && (w.header.Interface.Stage == ir.Fragment || in.Options.Has(isa.Deriv)) {
		bound.Derive(&lookups)
	}
	for lane := range quad.each {
		texels[lane] = bound.Sample(&lookups[lane])
	}
	return texels, nil
}

// onCube is false for a direction that is plainly not scaled. Scaling one that is
// zero, tiny or huge gives zeros, infinities or NaN, which pass.
func onCube(direction [3]float32) bool {
	major := max(direction[0], -direction[0], direction[1], -direction[1], direction[2], -direction[2])
	return !(major > 0 && major < 0.999 || major > 1.001 && major < arith.Float(arith.Infinity))
}
