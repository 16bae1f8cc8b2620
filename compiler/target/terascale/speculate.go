package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// maxSpeculated is the most instructions that move above one test.
const maxSpeculated = 12

// speculate moves ALU work from just after a test to just before it. There it
// fills the test's own groups, and if a fetch follows, it needs no clause of its own.
//
//	break %i, %n ..              %a = ADD_INT %i, 1
//	%a = ADD_INT %i, 1      =>   break %i, %n ..
//	%b = VFETCH %a               %b = VFETCH %a
func speculate(chip isa.Chip, f *machine.Func) {
	if len(f.Blocks) == 1 {
		return
	}
	uses := f.RegUses()
	// A value that becomes a carrier must be made after the test: until then the old one is still needed.
	stays := make([]bool, len(f.Regs))
	for in := range f.All {
		if in.IsMove() && in.Srcs[0].Kind == machine.Virtual {
			stays[in.Srcs[0].Index] = true
		}
	}
	for b := range f.Blocks[:len(f.Blocks)-1] {
		head, next := &f.Blocks[b], &f.Blocks[b+1]
		control := head.Control()
		if control.Op != machine.OpIf && control.Flags&machine.Conditional == 0 {
			continue
		}
		moved := speculated(chip, next, uses, stays, control.Op != machine.OpIf)
		next.Instrs = slices.DeleteFunc(next.Instrs, func(in *machine.Instr) bool { return slices.Contains(moved, in) })
		head.Instrs = slices.Concat(head.Body(), moved, []*machine.Instr{control})
	}
}

// speculated returns what the block's first fetches need, or in a loop without them, its first steps.
func speculated(chip isa.Chip, block *machine.Block, uses []machine.RegUse, stays []bool, inLoop bool) (moved []*machine.Instr) {
	body := block.Body()[:min(len(block.Body()), batchReach)]
	var local []int32 // the registers that the block has written so far
	canMove := func(in *machine.Instr) bool {
		for o := range in.Operands {
			if o.Kind == machine.Physical || o.Kind == machine.Virtual && (o.Len > 0 || uses[o.Index].Def == nil) {
				return false
			}
		}
		return kindOf(chip, in) == kindALU && len(in.Dsts) == 1 && in.Dsts[0].Kind == machine.Virtual && !stays[in.Dsts[0].Index]
	}
	isLocal := func(o machine.Operand) bool { return o.Kind == machine.Virtual && slices.Contains(local, o.Index) }
	var need func(in *machine.Instr, depth int) bool
	need = func(in *machine.Instr, depth int) bool {
		for _, src := range in.Srcs {
			if !isLocal(src) {
				continue
			}
			if def := uses[src.Index].Def; !slices.Contains(moved, def) {
				if def == nil || depth == maxSpeculated || len(moved) == maxSpeculated || !canMove(def) || !need(def, depth+1) {
					return false
				}
				moved = append(moved, def)
			}
		}
		return true
	}
	var firstSteps []*machine.Instr
	fetches := 0
	for _, in := range body {
		if before := len(moved); kindOf(chip, in) == kindFetch {
			if fetches++; !need(in, 0) {
				moved = moved[:before]
			}
		} else if inLoop && len(firstSteps) < channels-1 && canMove(in) && !slices.ContainsFunc(in.Srcs, isLocal) {
			firstSteps = append(firstSteps, in)
		}
		for _, dst := range in.Dsts {
			if dst.Kind == machine.Virtual {
				local = append(local, dst.Index)
			}
		}
	}
	if fetches == 0 {
		return firstSteps
	}
	return moved
}
