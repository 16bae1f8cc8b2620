// Package v3d generates code for Broadcom's V3D, the GPU of the Raspberry Pi 4
// and 5. docs/targets/v3d.md describes the chip and the passes.
package v3d

import (
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// The two targets.
var (
	V42 = newTarget(isa.V42, "Broadcom V3D 4.2 (Raspberry Pi 4): two units, accumulators and two read ports")
	V71 = newTarget(isa.V71, "Broadcom V3D 7.1 (Raspberry Pi 5): two units and one register file")
)

type chip struct {
	version isa.Version
	desc    *machine.Desc
	// units has, for each operation, a bit for each unit that runs it.
	units [isa.OpCount]uint8
}

// The facts that passes hand on in the machine IR.
const (
	propThreads   = "threads"
	propRegisters = "registers" // the register-file entries that the code may use
	propSpills    = "spills"
)

var systemProps = [...]string{ir.InstanceID: "instance_id", ir.VertexID: "vertex_id"}

// attributeProp holds how many components of an input have VPM rows, and
// varyingProp a bit for each component of an output that has one.
func attributeProp(slot int) string { return "attribute" + strconv.Itoa(slot) }
func varyingProp(slot int) string   { return "varying" + strconv.Itoa(slot) }

// The optional parts of scheduling.
const (
	passRename     = "rename"
	passPair       = "pair"
	passDelaySlots = "delay-slots"
)

func newTarget(v isa.Version, description string) *target.Target {
	c := &chip{version: v}
	for op := range isa.OpCount {
		c.units[op] = c.unitsFor(op)
	}
	c.desc = c.describeMachine()
	options := c.optimiser()
	return &target.Target{
		Name: "v3d" + strconv.Itoa(int(v)), Description: description, Compute: true,
		Extensions: []string{"GL_ARB_texture_gather", "GL_AMD_texture_texture4"},
		MaxRegs:    isa.FileSize(2), UnitsPerReg: 1,
		Occupancy: []target.Tier{{Regs: isa.FileSize(4), Waves: 4}, {Regs: isa.FileSize(2), Waves: 2}},
		Machine:   c.desc,
		Optimiser: func(*ir.Module, *target.Context) *opt.Options { return options },
		Select:    c.selectInstructions,
		Passes: []target.Pass{
			{
				Name: "machine-dead-code", Stage: target.Optimized, Run: target.Simple(removeDeadCode),
				Doc: "removes unused operations and flag writes, and trims ldunifa sequences",
			},
			{
				Name: "link-unifa", Stage: target.Optimized, Run: target.Simple(linkUnifa),
				Doc: "reads on where one ldunifa sequence ends, instead of setting the address again",
			},
			{
				Name: "store-early", Stage: target.Allocated, Run: target.Simple(storeEarly), OnlyMoves: true,
				Doc: "stores each vertex output as soon as it is ready",
			},
			target.CoalescePass,
			target.OrderPass,
			{
				Name: "batch", Stage: target.Allocated, Run: batchRequests, OnlyMoves: true,
				Doc: "brings TMU requests together, so that they share a thread switch",
			},
			{
				Name: "allocate", Stage: target.Allocated, Run: allocate, Required: true, OnlyMoves: true,
				Doc: "gives every value a register, for four threads if they fit, else for two, and spills the rest",
			},
			{
				Name: "lower-tmu", Stage: target.SpillLowered, Run: lowerTMU, Required: true,
				Doc: "turns spills, reloads, lookups and memory accesses into TMU writes, thread switches and ldtmu",
			},
			{
				Name: "schedule", Stage: target.Scheduled, Run: c.schedule, Required: true,
				Doc: "packs operations and signals into instructions, and rebuilds the uniform stream",
			},
			{Name: passRename, Stage: target.Scheduled, Doc: "chooses registers afresh while scheduling, accumulators included"},
			{Name: passPair, Stage: target.Scheduled, Doc: "runs the add and mul units side by side"},
			{Name: passDelaySlots, Stage: target.Scheduled, Doc: "fills the delay slots of branches"},
		},
		Encode:    c.encode,
		NewHeader: func() any { return new(isa.Header) },
		Decode:    c.decode,
		Describe:  c.describe,
	}
}

func (c *chip) optimiser() *opt.Options {
	o := &opt.Options{
		Lacks: opt.Ops(
			ir.OpCopy, ir.OpFDiv, ir.OpFMad, ir.OpFSign, ir.OpFFract, ir.OpFSqrt, ir.OpFPow, ir.OpIAbs,
			ir.OpIMulHigh, ir.OpUMulHigh, ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem,
			ir.OpUExtract, ir.OpIExtract, ir.OpBitCount, ir.OpBitReverse, ir.OpFindLSB,
		),
		FlattenCost: skipLength, SignedIndices: true, ClampOutputs: true, BranchOnSamplerIndex: true, GradientAsLevel: true, SizeFromUniforms: true,
	}
	o.Lacks[ir.OpFSat] = c.version == isa.V42
	o.Cost[ir.OpFSin], o.Cost[ir.OpFCos], o.Cost[ir.OpIMul], o.Cost[ir.OpFNeg] = 7, 6, 2, 1
	return o
}

// budget returns what allocation decided, which pasted code must state.
func budget(f *machine.Func) (threads, registers int, err error) {
	threads, registers = f.Prop(propThreads), f.Prop(propRegisters)
	if threads != 2 && threads != 4 || registers < 1 || registers > isa.FileSize(threads) {
		err = diag.Errorf(0, 0, "allocated code must set threads to 2 or 4, and registers to at most what each has")
	}
	return threads, registers, err
}
