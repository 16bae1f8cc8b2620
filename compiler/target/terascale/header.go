package terascale

import (
	"fmt"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// Selection records where inputs arrive in properties, each one more than the
// place: the GPR or parameter of an input slot, or the unit of a preloaded value.

func inputProp(input int) string { return "input" + strconv.Itoa(input) }

const (
	maxTextures       = 18
	maxColorTargets   = 8
	maxStorageBuffers = 8
	maxSharedBytes    = 32 << 10
	maxInvocations    = 1024
	// Colour targets and written buffers share the RATs.
	maxRATs = 12
	// The driver keeps the last constant bank for itself.
	maxUniformBlocks = isa.ConstantBanks - 2
)

// checkInterface says what the shader has too many of.
func checkInterface(chip isa.Chip, iface *ir.Interface) error {
	tooMany := func(what string, count, limit int) error {
		return fmt.Errorf("the shader has %d %s, but %s has %d", count, what, chip, limit)
	}
	if len(iface.Textures) > maxTextures {
		return tooMany("textures", len(iface.Textures), maxTextures)
	}
	if size := iface.LocalSize; size[0]*size[1]*size[2] > maxInvocations {
		return tooMany("invocations in a workgroup", size[0]*size[1]*size[2], maxInvocations)
	}
	for b, buffer := range iface.Buffers {
		switch {
		case buffer.Kind == ir.Shared && buffer.Size > maxSharedBytes:
			return tooMany("bytes of shared memory", buffer.Size, maxSharedBytes)
		case buffer.Kind == ir.Storage && storageBinding(iface, b).Resource >= isa.FirstStorageResource+maxStorageBuffers:
			return tooMany("storage buffers or more", maxStorageBuffers+1, maxStorageBuffers)
		case buffer.Kind == ir.Storage && !buffer.ReadOnly && storageBinding(iface, b).RAT >= maxRATs:
			return tooMany("colour targets and storage buffers", storageBinding(iface, b).RAT+1, maxRATs)
		case buffer.Kind > ir.UniformBlock:
		case buffer.Size > maxBankBytes:
			return tooMany("bytes of uniforms in one block", buffer.Size, maxBankBytes)
		case bankOf(iface, b) > maxUniformBlocks:
			return tooMany("uniform blocks", bankOf(iface, b), maxUniformBlocks)
		}
	}
	params := 0
	for _, slot := range iface.Outputs {
		if slot.Role == ir.Generic {
			params++
		} else if slot.Role == ir.Color && slot.Location >= maxColorTargets {
			return tooMany("colour targets", slot.Location+1, maxColorTargets)
		}
	}
	if params > isa.MaxParams {
		return tooMany("varyings", params, isa.MaxParams)
	}
	return nil
}

// bankOf returns a uniform buffer's constant bank: 0 for loose uniforms, then the blocks.
func bankOf(iface *ir.Interface, buffer int) (bank int) {
	if iface.Buffers[buffer].Kind == ir.LooseUniforms {
		return 0
	}
	for _, b := range iface.Buffers[:buffer+1] {
		if b.Kind == ir.UniformBlock {
			bank++
		}
	}
	return bank
}

// storageBinding places a storage buffer as Mesa's driver does: the RATs follow the colour targets.
func storageBinding(iface *ir.Interface, buffer int) isa.BufferBinding {
	number, targets := 0, 0
	for _, b := range iface.Buffers[:buffer] {
		if b.Kind == ir.Storage {
			number++
		}
	}
	for _, slot := range iface.Outputs {
		if slot.Role == ir.Color {
			targets = max(targets, slot.Location+1, 1)
		}
	}
	binding := isa.BufferBinding{Buffer: buffer, Resource: isa.FirstStorageResource + number, Stride: 4}
	if !iface.Buffers[buffer].ReadOnly {
		binding.Writable, binding.RAT, binding.Return = true, targets+number, isa.FirstReturnResource+number
	}
	return binding
}

// fitWorkgroup lowers the register cap until all the waves of a workgroup fit on one SIMD.
func fitWorkgroup(iface *ir.Interface, c *target.Context) {
	c.Regs = min(c.Regs, max(simdGPRs/workgroupWaves(iface), 1))
}

// exportOf returns how an output leaves. Parameters get their numbers later.
func exportOf(slot ir.Slot) (exportType uint8, base int) {
	switch slot.Role {
	case ir.Position:
		return isa.ExportPosition, isa.BasePosition
	case ir.PointSize:
		return isa.ExportPosition, isa.BasePointSize
	case ir.ClipDistance:
		return isa.ExportPosition, isa.BaseClipDistance + slot.Location
	case ir.Color:
		return isa.ExportPixel, max(slot.Location, 0)
	case ir.Depth:
		return isa.ExportPixel, isa.BaseDepth
	}
	return isa.ExportParam, 0
}

// gprsProp counts the registers that the driver fills, whether or not the code reads them.
const gprsProp = "preloaded_gprs"

func preloadedGPRs(f *machine.Func) int { return f.Prop(gprsProp) }

// launchHeader describes an allocated function. Assembly adds the outputs and the stack.
func launchHeader(f *machine.Func) isa.Header {
	iface := &f.Interface
	h := isa.Header{Stage: iface.Stage, Scratch: scratchElements(f), LocalSize: iface.LocalSize}
	h.GPRs = max((regalloc.Footprint(f, 0)+channels-1)/channels, preloadedGPRs(f), 1)
	for _, kind := range preloadKinds {
		if unit := f.Prop(string(kind)) - 1; unit >= 0 {
			h.Preloads = append(h.Preloads, isa.Preload{Kind: kind, GPR: unit / channels, Chan: unit % channels})
		}
	}
	for input := range len(iface.Inputs) + 1 {
		if at := f.Prop(inputProp(input)) - 1; at >= 0 && input == len(iface.Inputs) {
			h.Inputs = append(h.Inputs, isa.Input{Slot: isa.PointCoordSlot, At: at})
		} else if at >= 0 {
			h.Inputs = append(h.Inputs, isa.Input{Slot: input, At: at})
		}
	}
	for b, buffer := range iface.Buffers {
		switch buffer.Kind {
		case ir.Shared:
			h.SharedBytes = buffer.Size
		case ir.Storage:
			h.Buffers = append(h.Buffers, storageBinding(iface, b))
		default:
			h.Buffers = append(h.Buffers, isa.BufferBinding{Buffer: b, Resource: bankOf(iface, b), Stride: elementBytes})
		}
	}
	for t := range iface.Textures {
		h.Textures = append(h.Textures, isa.TextureBinding{Texture: t, Resource: isa.FirstTextureResource + t, Sampler: t})
	}
	return h
}
