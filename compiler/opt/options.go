package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// OpSet is a set of operations.
type OpSet [ir.OpCount]bool

// Ops returns the set of these operations.
func Ops(ops ...ir.Op) (set OpSet) {
	for _, op := range ops {
		set[op] = true
	}
	return set
}

// Options is what the optimiser knows about a target. The zero value describes
// a 32-bit chip that has every operation; a limit left at 0 gets its default.
type Options struct {
	// Lacks holds the operations that must not remain. The lower pass can expand
	// copy, fsub, fdiv, fmad, fsat, fsign, fceil, ftrunc, ffract, fsqrt, fpow,
	// fcos, ineg, iabs, not, the integer minima and maxima, high multiplies,
	// division and remainder, bit fields and counts, and half packing.
	Lacks OpSet

	// Half says that the chip has 16-bit types. Without it none remain.
	Half bool
	// Mediump asks for Relaxed float arithmetic in 16 bits.
	Mediump bool

	// FuseMad asks for multiplies and adds to be joined into fmad.
	FuseMad bool
	// Preamble says that the target can compute once for a draw what depends only
	// on uniforms, so such a product is kept out of the sums that read it.
	Preamble bool
	// FreeNegate says that fneg is an operand modifier. Then a - b stays
	// a + -b; otherwise negations are folded into fsub, if the chip has it.
	FreeNegate bool

	// RotateLoops asks for a loop's test to follow its body.
	RotateLoops bool
	// SignedIndices says that the run-time part of a Uniform, Get or Set index
	// may be negative, so that any constant added to it can move into Aux.
	SignedIndices bool

	// ClampOutputs asks for Clamped outputs to be saturated in the shader.
	ClampOutputs bool
	// BranchOnSamplerIndex turns a run-time index into an array of samplers into branches.
	BranchOnSamplerIndex bool
	// StorageAsUniform turns read-only Storage buffers into uniform blocks.
	StorageAsUniform bool
	// GradientAsLevel turns TexGrad into TexLod.
	GradientAsLevel bool
	// SizeFromUniforms answers TexSize from a FromTextureSize uniform.
	SizeFromUniforms bool

	// Cost gives the instructions that an operation takes, where the default of 1
	// (0 for operand modifiers, bit casts and fixed uniforms) is wrong.
	Cost [ir.OpCount]uint8
	// FlattenCost is the most that both arms of an if, with the selects that
	// replace its phis, may cost for it to be flattened.
	FlattenCost int
	// DivergentFlattenCost is a higher limit for an if on which lanes may disagree,
	// as the wave then runs both arms anyway.
	DivergentFlattenCost int
	// UnrollTurns and UnrollCost bound the turns of a loop that is unrolled, and
	// the cost of them all.
	UnrollTurns, UnrollCost int
	// SelectCost is what one run-time indexed access to an array costs. An array
	// becomes values and selects where that is cheaper. Negative is never.
	SelectCost int
	// HoistValues is the most values that invariant motion keeps alive across one loop.
	HoistValues int

	// Lower is the target's own lowering. The lower pass offers it each
	// instruction but control markers, with rewritten operands, and also what
	// generic expansions emit; later passes offer it the operations in Lacks. It
	// emits a replacement through r and returns it (Done if there is no result),
	// or returns ir.None to decline. It is not offered what it emits itself. The
	// replacement must mean the same, as printed IR can be optimised again.
	Lower func(r *Rewriter, in ir.Instr, args []ir.Value) ir.Value
}

// Done is what Options.Lower returns for an instruction without a result.
var Done = ir.Undef(ir.Void)

// The defaults of the limits in Options.
const (
	defaultFlattenCost = 16
	defaultUnrollTurns = 32
	defaultUnrollCost  = 1600
	defaultSelectCost  = 4
	defaultHoistValues = 6
)
