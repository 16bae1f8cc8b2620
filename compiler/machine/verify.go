package machine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// verify turns whatever later passes could not bear into errors with a line.
func (p *parser) verify() {
	f := p.f
	everWritten, written := make([]bool, f.Locations()), make([]bool, f.Locations())
	for in := range f.All {
		p.markWrites(everWritten, in)
	}
	for b := range f.Blocks {
		known := written
		if f.Blocks[b].LoopDepth > 0 {
			known = everWritten // a later write may come round
		}
		for i, in := range f.Blocks[b].Instrs {
			err := p.checkInstr(in, b, i)
			if err == nil && f.Blocks[b].Reachable {
				err = p.checkReads(known, in)
			}
			if err != nil && len(p.errors) < maxErrors {
				p.errors = append(p.errors, diag.Errorf(int(in.Line), p.columns[in.ID], "%s", err)...)
			}
			p.markWrites(written, in)
		}
	}
}

func (p *parser) markWrites(written []bool, in *Instr) {
	for _, dst := range in.Dsts {
		for _, location := range p.f.AppendLocations(nil, dst) {
			if dst.Kind == Virtual || int(location) < p.f.Desc.Units {
				written[location] = true
			}
		}
	}
}

// checkReads spares the registers outside the general file, which the chip may fill itself.
func (p *parser) checkReads(written []bool, in *Instr) error {
	for _, src := range in.Srcs {
		isWritten := slices.ContainsFunc(p.f.AppendLocations(nil, src), func(location int32) bool { return written[location] })
		switch {
		case src.Kind == Virtual && !isWritten:
			name := p.names[src.Index]
			return fmt.Errorf("%s is read before anything writes it%s", name, suggest(name, p.values))
		case src.Kind == Physical && !isWritten && p.f.Desc.Classes[src.Class].File == 0:
			return fmt.Errorf("%s is read before anything writes it", p.f.OperandText(src.Bare()))
		}
	}
	return nil
}

func (p *parser) checkInstr(in *Instr, block, index int) error {
	d := p.f.Desc
	switch {
	case in.Flags&Bundled != 0 && index == 0:
		return errors.New("the first instruction of a block has nothing to be bundled with")
	case in.Op == OpEntry && block > 0:
		return errors.New("entry must come before any if or loop")
	case slices.ContainsFunc(in.Dsts, func(o Operand) bool { return o.Kind == Immediate }):
		return errors.New("a number cannot be a destination")
	}
	for o := range in.Operands {
		if o.Kind == Physical && o.Len > 0 && !d.Classes[o.Class].Has(d.lastUnit(*o)+1-d.Classes[o.Class].Size) {
			return fmt.Errorf("the array %s runs past the last register", p.f.OperandText(*o))
		}
	}
	if err := p.checkShared(in); err != nil {
		return err
	}
	if d.Validate != nil {
		if err := d.Validate(p.f, in); err != nil {
			return fmt.Errorf("%s: %s", d.Info(in.Op).Name, strings.ReplaceAll(err.Error(), "\n", "; "))
		}
	}
	return p.f.Placed(in)
}

// checkShared checks the operands of the operations that every target has.
func (p *parser) checkShared(in *Instr) error {
	name := p.f.Desc.Info(in.Op).Name
	switch in.Op {
	case OpCopy:
		if len(in.Dsts) != 1 || len(in.Srcs) == 0 || in.Dsts[0].Kind == None || in.Srcs[0].Kind == None {
			return errors.New("copy takes one destination and one source")
		}
	case OpUndef:
		if len(in.Srcs) > 0 || len(in.Dsts) == 0 {
			return errors.New("undef has destinations and no sources")
		}
	case OpEntry:
		if slices.ContainsFunc(in.Srcs, Operand.IsReg) {
			return errors.New("entry reads no register")
		}
	case OpSpill, OpReload:
		moved, others := in.Srcs, in.Dsts
		if in.Op == OpReload {
			moved, others = others, moved
		}
		if p.promise.Lowered {
			return fmt.Errorf("%s has no place at this stage: use the chip's memory instructions, or the stage allocated", name)
		}
		if len(moved) == 0 || len(others) > 0 {
			return fmt.Errorf("%s takes only the registers that it moves", name)
		}
		for _, o := range moved {
			if !o.IsReg() || o.Mods != 0 {
				return fmt.Errorf("%s moves only plain registers", name)
			}
			class := &p.f.Desc.Classes[o.Class]
			if class.SpillBytes == 0 || o.Len > 0 && !class.SpillArrays {
				return fmt.Errorf("%s cannot be kept in the frame", p.f.OperandText(o))
			}
			if int(in.Attrs[0])%class.SpillBytes != 0 {
				return fmt.Errorf("the offset must be a multiple of %d", class.SpillBytes)
			}
		}
	}
	return nil
}
