// Package opt is the target-independent optimiser.
//
// Every pass reads one function and builds the next through a Rewriter. Some
// passes are rules, which the Rewriter applies to each instruction as it is
// emitted: from its place in the table on, such a pass also cleans up after
// every later one, so few sweeps are needed.
//
// Whichever optional passes are off, Run leaves:
//   - one function, whose only Return is its last instruction;
//   - only Locals that are indexed at run time;
//   - each output component written at most once, after all control flow;
//   - no operation in Options.Lacks, and no dead code;
//   - FragCoord.y, PointCoord.y and DDY adjusted by a FromYFlip uniform;
//   - no loop that a discarded lane could stay in for ever.
package opt

import (
	"cmp"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Pass is one step of the optimiser.
type Pass struct {
	Name, Doc string
	Required  bool
	Run       func(r *Rewriter) error
}

// Passes is the optimiser, in order.
var Passes = []Pass{
	{"inline", "replaces each call by the function's body, and early returns by structured control flow", true, inline},
	{"ssa", "turns variables, outputs and arrays with constant indices into values", true, buildSSA},
	{"dead-code", "removes what no output depends on, dead cycles and unused texture results included", true, enable(0)},
	{"copy-propagation", "reads through copies, and through phis that have only one value", false, enable(propagating)},
	{"fold", "computes operations on constants, and reads constant tables", false, enable(folding)},
	{"value-numbering", "computes each value once", false, enable(numbering)},
	{"simplify", "rewrites operations into cheaper ones, by algebra and by the ranges of their operands", false, enable(simplifying)},
	{"control-flow", "removes decided branches and loops of one turn, and leaves jumps alone in their ifs", false, infallible(cleanControlFlow)},
	{"unroll", "unrolls loops whose turns can be counted", false, infallible(unroll)},
	{"arrays", "turns constant arrays into tables, and small indexed arrays into selects", false, infallible(removeArrays)},
	{"load-store", "removes loads of known values, and stores that are overwritten", false, infallible(forwardMemory)},
	{"share-arms", "computes before an if what both arms need, or an arm and the code after it", false, infallible(shareArms)},
	{"if-conversion", "replaces short ifs by selects and conditional discards", false, infallible(convertIfs)},
	{"merge-ifs", "joins nested ifs, and neighbours that test the same thing or make the same jump", false, infallible(mergeIfs)},
	{"late-scaling", "scales the dot products of a normalised vector instead of its components", false, infallible(scaleLate)},
	{"blends", "multiplies a blend out where its components can then share work", false, infallible(spreadBlends)},
	{"reassociate", "regroups sums and products so that they share work, and takes common factors out", false, infallible(reassociate)},
	{"mediump", "computes mediump and lowp floats in 16 bits, where the target gains by it", false, infallible(narrowRelaxed)},
	{"induction", "steps a multiple of a loop's counter by addition", false, infallible(reduceStrength)},
	{"rotate", "moves a loop's test to its end, where the target gains by it", false, infallible(rotateLoops)},
	{"driver-state", "applies the y-flip and colour clamps, and reads what the chip cannot tell from uniforms", true, infallible(applyDriverState)},
	{"discard-loops", "lets discarded lanes leave loops", true, infallible(guardDiscards)},
	{"lower", "expands the operations and types that the target lacks", true, lower},
	{"fuse-mad", "joins multiplies and adds into multiply-adds", false, infallible(fuseMultiplyAdds)},
	{"negations", "moves negations to where they cost nothing", false, infallible(placeNegations)},
	{"hoist", "moves what a loop does not change out of it", false, infallible(hoist)},
	{"sink", "moves a value into the one arm that uses it", false, infallible(sink)},
	{"finish", "removes the variables and code that the passes above left unused", true, finish},
}

// rule is a set of the passes that act on each instruction as it is emitted.
type rule uint8

const (
	propagating rule = 1 << iota
	folding
	numbering
	simplifying
	straightening
	lowering
)

// enable returns a pass that switches a rule on. The next sweep applies it.
func enable(x rule) func(*Rewriter) error {
	return func(r *Rewriter) error {
		r.rules |= x
		r.pending = true
		return nil
	}
}

func infallible(pass func(*Rewriter)) func(*Rewriter) error {
	return func(r *Rewriter) error {
		pass(r)
		return nil
	}
}

var rewriters = sync.Pool{New: func() any { return new(Rewriter) }}

// Run optimises a valid module in place. It skips the optional passes that
// enabled refuses, and calls after once each pass has run, with m in its state
// at that point; either may be nil. A fault of the input is a diag.List.
func Run(m *ir.Module, o *Options, enabled func(name string) bool, after func(name string)) (err error) {
	r := rewriters.Get().(*Rewriter)
	r.start(m, o)
	home := m.Main()
	defer func() {
		// The Rewriter stopped half way, so it does not go back to the pool.
		if reason := recover(); reason == (overflow{}) {
			err = errTooLarge(r.Line)
		} else if reason != nil {
			panic(reason)
		}
	}()
	for i := 0; i < len(Passes) && err == nil; i++ {
		pass := &Passes[i]
		if !pass.Required && enabled != nil && !enabled(pass.Name) {
			continue
		}
		if err = pass.Run(r); err == nil && after != nil {
			r.show(func() { after(pass.Name) })
		}
	}
	if result := m.Main(); result != home {
		home.Reset()
		for i := range result.Code {
			home.Append(result.Code[i], result.Args(i)...)
		}
		m.Funcs[0] = home
	}
	r.Module, r.ranges.m, r.src, r.o = nil, nil, nil, Options{}
	rewriters.Put(r)
	return err
}

func (r *Rewriter) start(m *ir.Module, o *Options) {
	r.Module, r.o, r.rules, r.pending, r.analysed = m, *o, 0, false, false
	r.findTables()
	r.o.FlattenCost = cmp.Or(o.FlattenCost, defaultFlattenCost)
	r.o.UnrollTurns = cmp.Or(o.UnrollTurns, defaultUnrollTurns)
	r.o.UnrollCost = cmp.Or(o.UnrollCost, defaultUnrollCost)
	r.o.SelectCost = cmp.Or(o.SelectCost, defaultSelectCost)
	r.o.HoistValues = cmp.Or(o.HoistValues, defaultHoistValues)
}

// show calls look with the rules switched on so far applied. It applies them to
// a copy, so that looking does not change the final code.
func (r *Rewriter) show(look func()) {
	if !r.pending {
		look()
		return
	}
	unswept := r.Module.Main()
	r.sweep(nil)
	look()
	r.Module.Funcs[0], r.pending, r.analysed = unswept, true, false
}
