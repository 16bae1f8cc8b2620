package adreno

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// validateFunc checks, once, what belongs to the whole of a pasted function.
func validateFunc(f *machine.Func) error {
	uploads, next := placedUploads(f)
	if next < 0 || next >= 4*isa.MaxConstVectors(f.Interface.Stage) || f.Prop(resultsProp) < 0 || slices.ContainsFunc(uploads, func(u isa.Upload) bool {
		return u.Words < 0 || u.Word < 0 || u.Buffer < 0 || u.Buffer >= len(f.Interface.Buffers)
	}) {
		return errors.New("the uploads must name uniform buffers, and fit in the const file")
	}
	if f.Blocks[0].Instrs[0].Op != machine.OpEntry {
		return errors.New("the code must start with entry")
	}
	var inputs unitSet
	for _, dst := range f.Blocks[0].Instrs[0].Dsts {
		inputs.add(wholeSpan(dst))
	}
	for b := range f.Blocks {
		inPreamble, indexLoaded := b == 1 && hasPreamble(f), false
		for i, in := range f.Blocks[b].Instrs {
			var problem string
			switch {
			case in.Op == machine.OpEntry && i > 0:
				problem = "there is only one entry"
			case slices.Contains(in.Srcs, a0) && !indexLoaded:
				problem = "a0.x must be loaded in the block that uses it"
			case in.Op == opOf(isa.StoreConst) && (!inPreamble || int(in.Attrs[placeAttr])+len(in.Srcs) > f.Prop(resultsProp)):
				problem = "stc belongs in the preamble, and below " + resultsProp
			case inPreamble && slices.ContainsFunc(in.Dsts, func(o operand) bool { return inputs.touches(wholeSpan(o)) }):
				problem = "the preamble must leave the inputs alone"
			case isPrivate(in) && f.FrameBytes == 0:
				problem = "private memory needs a frame"
			case slices.ContainsFunc(in.Srcs, func(o operand) bool {
				return o.Kind == machine.Memory && o.Class == constSpace && o.Mods&machine.Indexed == 0 && (o.Index < 0 || int(o.Index) >= next)
			}):
				problem = "a const lies beyond the preamble's results and the uploads"
			}
			if problem != "" {
				return fmt.Errorf("line %d: %s", in.Line, problem)
			}
			indexLoaded = indexLoaded || in.Op == opMova
		}
	}
	return nil
}
