// Package adreno is the back end for Qualcomm's Adreno 630.
//
// The register classes follow Mesa's ir3_ra.h and the lowering of spills its
// ir3_lower_spill.c; instruction sequences come from ir3_compiler_nir.c, and the
// delays and waits from ir3_delay.c and ir3_legalize.c.
package adreno

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// The parts of other passes that users can turn off.
const (
	preamblePass    = "preamble"
	prefetchPass    = "prefetch"
	hideLatencyPass = "hide-latency"
	spreadPass      = "spread"
	lateAddendPass  = "late-addend"
	groupSpillsPass = "group-spills"
	mergeSpillsPass = "merge-spills"
)

var passes = []target.Pass{
	{Name: preamblePass, Doc: "computes what depends only on uniforms once for each draw", Stage: target.Optimized},
	{Name: prefetchPass, Doc: "has the chip sample up to four textures before the shader starts", Stage: target.Optimized},
	{Name: "fold-indexed", Doc: "reads an indexed const in the instructions that use it", Stage: target.Optimized, Run: target.Simple(foldIndexed)},
	{Name: "shorten-chains", Doc: "regroups sums and products so that late operands come last", Stage: target.Optimized, Run: target.Simple(shortenChains)},
	target.CoalescePass,
	{Name: "speculate", Doc: "moves arithmetic from the arms of a branch into its delay slots", Stage: target.Allocated, Run: target.Simple(speculate)},
	target.OrderPass,
	{
		Name: "allocate", Doc: "gives every value a register in the best occupancy tier, and spills what does not fit",
		Stage: target.Allocated, Required: true, Run: allocate, OnlyMoves: true,
	},
	{Name: hideLatencyPass, Doc: "first interleaves independent work, as far as the tier's registers allow", Stage: target.Allocated},
	{Name: spreadPass, Doc: "takes the tier's registers in turn, so that fewer writes wait for a late reader", Stage: target.Allocated},
	{Name: groupSpillsPass, Doc: "spills and reloads up to four values at a time", Stage: target.Allocated},
	{Name: "lower-spills", Doc: "turns spills and reloads into stp and ldp", Stage: target.SpillLowered, Required: true, Run: lowerSpills},
	{Name: mergeSpillsPass, Doc: "moves neighbouring registers to neighbouring slots in one access", Stage: target.SpillLowered},
	{Name: "fill-slots", Doc: "reorders the allocated code to fill delay slots and put off waits", Stage: target.Scheduled, Run: fillSlots, OnlyMoves: true},
	{Name: "legalise", Doc: "adds the nops, (ss) and (sy) that are still needed, and turns ifs and loops into branches", Stage: target.Scheduled, Required: true, Run: legalise},
	{Name: lateAddendPass, Doc: "writes an add as a multiply-add by 1.0 where that saves nops, as its addend is read two slots late", Stage: target.Scheduled},
	{Name: "compact", Doc: "folds nops into (nopN), and runs of like instructions into (rptN)", Stage: target.Scheduled, Run: compact},
}

// A630 is the Adreno 630.
var A630 = &target.Target{
	Name: "a630", Description: "Qualcomm Adreno 630: scalar, with half registers, delay slots and no interlocks",
	Compute: true,
	Extensions: []string{
		"GL_ARB_texture_gather", "GL_AMD_texture_texture4", "GL_ARB_gpu_shader5",
		"GL_ARB_texture_cube_map_array", "GL_ARB_compute_shader", "GL_ARB_shader_storage_buffer_object",
	},
	MaxRegs: maxRegs, UnitsPerReg: unitsPerReg, Occupancy: occupancy(),
	Machine:   desc,
	Optimiser: func(*ir.Module, *target.Context) *opt.Options { return optimiserOptions },
	Select:    selectInstructions,
	Passes:    passes,
	Encode:    encode,
	NewHeader: func() any { return new(isa.Header) },
	Decode:    decode,
	Describe:  describe,
}

// occupancy counts in waves of 64 lanes, which every stage can have.
func occupancy() (tiers []target.Tier) {
	header := isa.Header{Stage: ir.Vertex}
	for _, header.Registers = range tiersOf(&header) {
		waves, _ := isa.Occupancy(&header, false)
		tiers = append(tiers, target.Tier{Regs: header.Registers, Waves: waves})
	}
	return tiers
}

var optimiserOptions = &opt.Options{
	Lacks: opt.Ops(ir.OpCopy, ir.OpFSub, ir.OpFDiv, ir.OpFFract, ir.OpFPow, ir.OpIMulHigh, ir.OpUMulHigh,
		ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem, ir.OpUExtract, ir.OpIExtract),
	Half: true, Mediump: true, FuseMad: true, Preamble: true, FreeNegate: true, SignedIndices: true, ClampOutputs: true,
	// A branch costs up to 8 slots, and keeps its arms from filling each other's delays.
	FlattenCost: 24, DivergentFlattenCost: 64,
	Lower: reduceAngles,
}

// reduceAngles brings the argument of a 32-bit sine or cosine into [-pi, pi], where the chip is accurate.
//
//	fsin %x   =>   fsin (%x - 2 pi * fround (%x / 2 pi))
func reduceAngles(r *opt.Rewriter, in ir.Instr, args []ir.Value) ir.Value {
	if in.Op != ir.OpFSin && in.Op != ir.OpFCos || in.Type != ir.F32 || r.Range(args[0]).Within(-math.Pi, math.Pi) {
		return ir.None
	}
	turns := r.Op(ir.OpFRound, r.Op(ir.OpFMul, args[0], ir.Float(0.5/math.Pi)))
	return r.Op(in.Op, r.Op(ir.OpFMad, turns, ir.Float(-2*math.Pi), args[0]))
}
