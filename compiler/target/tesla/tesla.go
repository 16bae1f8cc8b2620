// Package tesla is the back end for NVIDIA's Tesla (G200), which Mesa calls nv50.
//
// The chip is scalar and waits for its own results, so good code is mostly a matter
// of folding: loads into operands, stores into destinations, comparisons into
// flags, and branches into predicates. Those ideas come from Christoph Bumiller's
// optimiser for this chip in Mesa, nv50_pc_optimize.c.
package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// NV50 is the G200.
var NV50 = &target.Target{
	Name:        "nv50",
	Description: "NVIDIA Tesla (GT200): scalar, with 4- and 8-byte instructions and predicates",
	MaxRegs:     usableRegisters,
	UnitsPerReg: 1,
	Occupancy:   occupancy(16, 20, 24, 32, 42, 64, usableRegisters),
	Machine:     desc,
	Optimiser:   optimiser,
	Select:      selectInstructions,
	Passes:      passes,
	Encode:      encode,
	NewHeader:   func() any { return new(isa.Header) },
	Decode:      decode,
	Describe:    describe,
}

// The parts of passes that users can turn off.
const (
	repeatedLoadsPass      = "repeated-loads"
	deadInstructionsPass   = "dead-instructions"
	predicateProducersPass = "predicate-producers"
	dropBranchesPass       = "drop-branches"
	earlyExitPass          = "early-exit"
	rotateLoopsPass        = "test-last"
)

var passes = []target.Pass{
	{Name: "common-subexpressions", Doc: "computes once what selection made twice, such as an address or a presin", Stage: target.Optimized, Run: reuseCommon},
	{Name: repeatedLoadsPass, Doc: "does the same for loads, interpolations and immediates", Stage: target.Optimized},
	{Name: "forward-loads", Doc: "reads a register instead of the word of l[] that it was stored to", Stage: target.Optimized, Run: target.Simple(forwardLoads)},
	{Name: "redundant-stores", Doc: "removes stores that are overwritten unread, or change nothing", Stage: target.Optimized, Run: target.Simple(removeRedundantStores)},
	{Name: "merge-accesses", Doc: "moves two or four words of l[] at once", Stage: target.Optimized, Run: target.Simple(mergeAccesses)},
	{Name: "fold-modifiers", Doc: "makes negation, absolute value, inversion and saturation part of other instructions", Stage: target.Optimized, Run: sweepIfChanged(foldModifiers)},
	{Name: "scale-varyings", Doc: "lets interp multiply varyings that share a factor or a divisor", Stage: target.Optimized, Run: sweepIfChanged(scaleVaryings)},
	{Name: "fold-loads", Doc: "reads uniforms, attributes and immediates as operands, swapping sources where that helps", Stage: target.Optimized, Run: sweepIfChanged(foldLoads)},
	{Name: deadInstructionsPass, Doc: "removes what each of these passes leaves unused", Stage: target.Optimized},
	{Name: "producer-flags", Doc: "takes a condition from the flags of the instruction that makes the value", Stage: target.Optimized, Run: sweepIfChanged(takeProducersFlags)},
	{Name: "trim-textures", Doc: "masks out unused channels, and packs the other results", Stage: target.Optimized, Run: target.Simple(trimTextures)},

	{Name: "place-flags", Doc: "binds conditions and addresses to the four $c and four $a registers", Stage: target.Allocated, Required: true, Run: lowerConditions},
	{Name: predicateProducersPass, Doc: "predicates the instruction that makes a selected value, or uses slct, to save a move", Stage: target.Allocated},
	target.CoalescePass,
	{Name: "fold-stores", Doc: "lets an instruction write a vertex output directly", Stage: target.Allocated, Run: target.Simple(foldStores)},
	target.OrderPass,
	{Name: "hide-latency", Doc: "starts texture and local reads early, and puts other work before their first use", Stage: target.Allocated, Run: hideLatency, OnlyMoves: true},
	{Name: target.AllocatePass.Name, Doc: target.AllocatePass.Doc, Stage: target.Allocated, Required: true, Run: allocate},

	{Name: "lower-spills", Doc: "turns spills and reloads into accesses to l[]", Stage: target.SpillLowered, Required: true, Run: target.Simple(lowerSpills)},

	{Name: "no-ops", Doc: "removes moves that change nothing", Stage: target.Scheduled, Run: target.Simple(removeNoOps)},
	{Name: "predicate-ifs", Doc: "predicates the arms of a short if, and drops its branches and its join", Stage: target.Scheduled, Run: target.Simple(flatten)},
	{Name: "pair", Doc: "brings 4-byte instructions together in aligned pairs", Stage: target.Scheduled, Run: target.Simple(pair)},
	{Name: "carry-exit", Doc: "ends the shader with an instruction that can carry the exit flag", Stage: target.Scheduled, Run: target.Simple(carryExit)},
	{Name: "lay-out", Doc: "makes branches and the divergence stack, widens lone short instructions, and places constants", Stage: target.Scheduled, Required: true, Run: layOut},
	{Name: dropBranchesPass, Doc: "removes branches to the next instruction, and over another branch", Stage: target.Scheduled},
	{Name: earlyExitPass, Doc: "ends the shader inside the arms of a last if, which then needs no join", Stage: target.Scheduled},
	{Name: rotateLoopsPass, Doc: "moves the test of a uniform loop to its bottom", Stage: target.Scheduled},
}

func occupancy(steps ...int) (tiers []target.Tier) {
	for _, regs := range steps {
		tiers = append(tiers, target.Tier{Regs: regs, Waves: isa.Warps(regs)})
	}
	return tiers
}

var optimiserOptions = opt.Options{
	Lacks: opt.Ops(
		ir.OpCopy, ir.OpFDiv, ir.OpFFract, ir.OpFSqrt, ir.OpFPow, ir.OpIMulHigh, ir.OpUMulHigh, ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem,
		ir.OpUExtract, ir.OpIExtract, ir.OpBitCount, ir.OpBitReverse, ir.OpFindLSB, ir.OpFindMSB, ir.OpLoad, ir.OpStore, ir.OpAtomic, ir.OpBarrier),
	FuseMad: true, FlattenCost: 24, RotateLoops: true, FreeNegate: true, SignedIndices: true, BranchOnSamplerIndex: true, StorageAsUniform: true,
	Cost: [ir.OpCount]uint8{ir.OpFExp2: 2, ir.OpFSin: 2, ir.OpFCos: 2, ir.OpFSign: 3, ir.OpIMul: 3},
}

func optimiser(m *ir.Module, _ *target.Context) *opt.Options {
	o := optimiserOptions
	// Turning gradients into a level is shorter than texgrad, but takes one more argument.
	o.GradientAsLevel = !slices.ContainsFunc(m.Textures, func(t ir.Texture) bool { return isFull(&t) })
	if len(m.Textures) > 0 {
		o.Lower = lowerTexture
	}
	return &o
}

func sweep(f *machine.Func, c *target.Context) {
	if c.Enabled(deadInstructionsPass) {
		machine.RemoveDeadCode(f)
	}
}

func sweepIfChanged(run func(*machine.Func) bool) func(*machine.Func, *target.Context) error {
	return func(f *machine.Func, c *target.Context) error {
		if run(f) {
			sweep(f, c)
		}
		return nil
	}
}

func reuseCommon(f *machine.Func, c *target.Context) error {
	loads := c.Enabled(repeatedLoadsPass)
	machine.ReuseCommon(f, func(in *machine.Instr) bool { return loads || !isMove(in.Op) && in.Op != opInterp })
	return nil
}

func lowerConditions(f *machine.Func, c *target.Context) error {
	if !hasSmallRegisters(f) {
		return nil
	}
	if err := checkRecomputable(f); err != nil {
		return err
	}
	if lowerSelects(f, c.Enabled(predicateProducersPass)) {
		sweep(f, c)
	}
	placeFlags(f)
	return nil
}
