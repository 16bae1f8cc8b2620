package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// The most instructions that are predicated rather than jumped over. A warp whose
// lanes disagree runs both arms anyway, so it loses less.
const (
	flattenUniform   = 6
	flattenDivergent = 16
	hoistUniform     = 4 // of one arm, where the other is long
)

// flatten predicates the arms of a short if, which drops its branches and its
// join. An arm that ends in a jump is predicated alone, and the other follows as it is;
// one beside a long arm is predicated and moves before the if.
//
//	if c0 {if=l}
//	  r1 = fmul r1, r2          keep(r1) = fmul r1, r2, c0 {if=l}
//	else                   =>   keep(r1) = mov r3, c0 {if=geu}
//	  r1 = copy r3
//	endif
func flatten(f *machine.Func) {
	if len(f.Blocks) == 1 {
		return
	}
	changed := false
	for b := range f.Blocks {
		if block := &f.Blocks[b]; len(block.Instrs) > 0 && block.Reachable && block.Control().Op == machine.OpIf {
			changed = flattenIf(f, b) || changed
		}
	}
	if !changed {
		return
	}
	var carried []*machine.Instr
	blocks := f.Blocks[:0]
	for _, b := range f.Blocks {
		if len(b.Instrs) == 0 {
			continue
		}
		if b.Control().Op == machine.OpInvalid {
			carried = append(carried, b.Body()...)
			continue
		}
		blocks, carried = append(blocks, machine.Block{Instrs: append(carried, b.Instrs...)}), nil
	}
	f.Blocks = blocks
	f.Link()
}

// arm is the blocks from first to last, where last ends in an else or an endif.
type arm struct {
	first, last int
	when        condition
}

// flattenIf marks the control instructions that go as OpInvalid.
func flattenIf(f *machine.Func, head int) bool {
	branch := f.Blocks[head].Control()
	middle := int(f.Blocks[head].Partner)
	end := int(f.Blocks[middle].Partner)
	arms := [2]arm{{head + 1, middle, conditionOf(branch)}, {middle + 1, end, conditionOf(branch).not()}}
	limit := flattenDivergent
	if branch.Flags&machine.Uniform != 0 {
		limit = flattenUniform
	}
	fits := [2]bool{arms[0].fits(f, limit), arms[1].fits(f, limit)}
	switch {
	case fits[0] && arms[0].jumps(f):
		arms[0].predicate(f)
	case fits[1] && arms[1].jumps(f):
		// The jump must come first, so its arm moves into the block before the if.
		arms[1].predicate(f)
		f.Blocks[head].Instrs = append(f.Blocks[head].Body(), f.Blocks[middle+1].Instrs...)
		f.Blocks[middle+1].Instrs = nil
	case fits[0] && fits[1]:
		arms[0].predicate(f)
		arms[1].predicate(f)
	default:
		for k, a := range arms {
			if fits[k] && (branch.Flags&machine.Uniform == 0 || len(f.Blocks[a.first].Body()) <= hoistUniform) {
				// With this arm empty, the other needs no branch over it.
				a.predicate(f)
				short := &f.Blocks[a.first]
				f.Blocks[head].Instrs = slices.Concat(f.Blocks[head].Body(), short.Body(), []*machine.Instr{branch})
				short.Instrs = short.Instrs[len(short.Instrs)-1:]
				break
			}
		}
		return false
	}
	branch.Op, f.Blocks[middle].Control().Op, f.Blocks[end].Control().Op = machine.OpInvalid, machine.OpInvalid, machine.OpInvalid
	return true
}

func (a arm) jumps(f *machine.Func) bool {
	control := f.Blocks[a.first].Control()
	return (control.Op == machine.OpBreak || control.Op == machine.OpContinue) && !isPredicated(control) &&
		a.last == a.first+1 && len(f.Blocks[a.last].Instrs) == 1
}

func (a arm) fits(f *machine.Func, limit int) bool {
	body := f.Blocks[a.first].Body()
	return (a.first == a.last || a.jumps(f)) && len(body) <= limit && !slices.ContainsFunc(body, func(in *machine.Instr) bool {
		// An instruction has one predicate, and this one must last.
		return isPredicated(in) || flagsResult(in).Kind != machine.None || in.Op == opTexGrad
	})
}

func (a arm) predicate(f *machine.Func) {
	block := &f.Blocks[a.first]
	for _, in := range block.Body() {
		if in.Op != machine.OpUndef {
			predicate(in, a.when)
		}
	}
	if a.jumps(f) {
		setCondition(block.Control(), a.when)
		block.Control().Flags |= machine.Conditional
	}
}

// removeNoOps drops the moves of a register to itself, and those that repeat what it holds.
//
//	r1 = copy r0
//	r0 = copy r1   =>   r1 = copy r0
func removeNoOps(f *machine.Func) {
	var previous *machine.Instr
	f.Remove(func(in *machine.Instr) bool {
		idle := isMove(in.Op) && in.Dsts[0].Bare() == in.Srcs[0] ||
			in.IsMove() && previous != nil && previous.IsMove() && previous.Dsts[0] == in.Srcs[0] && previous.Srcs[0] == in.Dsts[0]
		if !idle {
			previous = in
		}
		return idle
	})
}
