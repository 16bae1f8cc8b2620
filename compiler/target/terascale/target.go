// Package terascale is the back end for AMD's TeraScale GPUs, from R600 to Cayman.
//
// The chips differ only in the tables of package isa and in a few tests of the
// generation. The packer's rules, and the idea of recolouring while scheduling,
// come from Mesa's sb_sched.cpp; the instruction sequences from its sfn_instr_alu.cpp,
// sfn_instr_tex.cpp and sfn_assembler.cpp.
package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// The targets.
var (
	R600      = newTarget(isa.R600, "AMD Radeon HD 3870 (RV670): TeraScale 1, five slots a group")
	R700      = newTarget(isa.R700, "AMD Radeon HD 4870 (RV770): TeraScale 1, five slots a group")
	Evergreen = newTarget(isa.Evergreen, "AMD Radeon HD 5870 (Cypress): TeraScale 2, five slots a group")
	Cayman    = newTarget(isa.Cayman, "AMD Radeon HD 6970 (Cayman): TeraScale 3, four slots a group")
)

func passes(chip isa.Chip) []target.Pass {
	part := func(name, doc string) target.Pass { return target.Pass{Name: name, Doc: doc, Stage: target.Scheduled} }
	allocate := target.AllocatePass
	allocate.Run = func(f *machine.Func, c *target.Context) error {
		if err := checkInterface(chip, &f.Interface); err != nil {
			return diag.Errorf(0, 0, "%s", err)
		}
		if fitWorkgroup(&f.Interface, c); preloadedGPRs(f) > c.Regs {
			return regalloc.ErrTooFewRegisters
		}
		return target.AllocatePass.Run(f, c)
	}
	return []target.Pass{
		{
			Name: "output-modifiers", Doc: "folds clamps and multiplications by 2, 4 and 0.5 into the instruction before", Stage: target.Optimized,
			Run: target.Simple(func(f *machine.Func) { foldOutputModifiers(chip, f) }),
		},
		{Name: "merge-writes", Doc: "joins the writes to one element of an array in scratch memory", Stage: target.Optimized, Run: target.Simple(mergeScratchWrites)},
		{
			Name: "speculate", Doc: "moves a little ALU work above a test, into its clause", Stage: target.Optimized,
			Run: target.Simple(func(f *machine.Func) { speculate(chip, f) }),
		},
		target.CoalescePass,
		target.OrderPass,
		allocate,
		{
			Name: "lower-spills", Doc: "turns spills and reloads into scratch writes and reads", Stage: target.SpillLowered, Required: true,
			Run: func(f *machine.Func, _ *target.Context) error { return lowerSpills(f) },
		},
		{
			Name: "schedule", Doc: "packs clauses and groups, and chooses slots, bank swizzles, literals and constant-cache lines", Stage: target.Scheduled, Required: true,
			Run: func(f *machine.Func, c *target.Context) error { return schedulePass(chip, f, c) },
		},
		part("rename", "merges copies and chooses channels and registers again while packing"),
		part("batch-fetches", "moves independent fetches into one clause"),
		part("forward", "reads the previous group's results through PV and PS"),
		part("clause-temporaries", "keeps values that live within one clause in T0 to T3"),
		part("dot-products", "runs a chain of multiply-adds in one group"),
		part("predicate", "runs the arms of a short if under the predicate, within one clause"),
		part("short-flow", "uses ALU_BREAK, ALU_ELSE_AFTER and ALU_POP2_AFTER, and drops the jumps over short arms"),
	}
}

func newTarget(chip isa.Chip, description string) *target.Target {
	options := optimiserOptions(chip)
	return &target.Target{
		Name: chip.String(), Description: description, Compute: chip >= isa.Evergreen, Extensions: extensions(chip),
		MaxRegs: isa.MaxGPRs, UnitsPerReg: channels, Occupancy: occupancy(),
		Machine:   describeMachine(chip),
		Optimiser: func(*ir.Module, *target.Context) *opt.Options { return options },
		Select:    func(m *ir.Module, c *target.Context) (*machine.Func, error) { return selectInstructions(chip, m, c) },
		Passes:    passes(chip),
		Encode:    encode,
		NewHeader: func() any { return new(isa.Header) },
		Decode:    func(code []byte, header any, _ ir.Stage) (target.Program, error) { return decode(chip, code, header) },
		Describe:  describe,
	}
}

func extensions(chip isa.Chip) []string {
	if chip < isa.Evergreen {
		return nil
	}
	return []string{"GL_ARB_texture_gather", "GL_AMD_texture_texture4", "GL_ARB_gpu_shader5", "GL_ARB_compute_shader", "GL_ARB_shader_storage_buffer_object"}
}

// simdGPRs is what a SIMD's 256 registers leave after two sets of clause temporaries.
const simdGPRs = 256 - 2*tempUnits/channels

// occupancy shares a SIMD's registers among its waves.
func occupancy() (tiers []target.Tier) {
	const mostWaves = 32
	for regs := 1; regs <= isa.MaxGPRs; regs++ {
		if waves := min(simdGPRs/regs, mostWaves); regs == isa.MaxGPRs || min(simdGPRs/(regs+1), mostWaves) != waves {
			tiers = append(tiers, target.Tier{Regs: regs, Waves: waves})
		}
	}
	return tiers
}

func optimiserOptions(chip isa.Chip) *opt.Options {
	o := &opt.Options{
		FuseMad: true, FreeNegate: true, ClampOutputs: true, StorageAsUniform: chip < isa.Evergreen,
		BranchOnSamplerIndex: chip < isa.Evergreen,
		// A branch ends the clause up to three times, and each new clause takes as long as about five groups.
		FlattenCost: 60, RotateLoops: true,
	}
	for op := range ir.OpCount {
		native := direct[op] != isa.OpNop && direct[op].Unit(chip) != isa.UnitNone || slices.Contains(composed, op)
		o.Lacks[op] = op.Is(ir.Arithmetic) && !native && !isWidthChange(op)
	}
	return o
}

// isWidthChange reports whether op only occurs with 16-bit types, which the optimiser removes.
func isWidthChange(op ir.Op) bool { return op >= ir.OpFNarrow && op <= ir.OpUWiden }
