package machine

import (
	"errors"
	"fmt"
)

// Placed says what is wrong with the places that an instruction names: its
// physical registers must exist and meet the target's constraints, and what it
// touches of the frame must lie inside that.
func (f *Func) Placed(in *Instr) error {
	d := f.Desc
	for o := range in.Operands {
		if o.Kind == Physical && (o.Index < 0 || d.lastUnit(*o) >= d.Units) {
			return errors.New("a register lies beyond the chip's last")
		}
	}
	for _, c := range d.ConstraintsOf(nil, in) {
		if err := f.meets(in, &c); err != nil {
			return err
		}
	}
	if d.Is(in.Op, EarlyClobber) {
		if err := f.resultsAreApart(in); err != nil {
			return err
		}
	}
	var from, to int32
	if in.Op == OpSpill || in.Op == OpReload {
		from, to = d.FrameSpan(in)
	} else if d.Frame != nil && in.Op >= FirstTargetOp {
		from, to, _ = d.Frame(in)
	}
	if from < 0 || to < from || int(to) > f.FrameBytes {
		return fmt.Errorf("it touches bytes %d to %d of a frame of %d", from, to, f.FrameBytes)
	}
	return nil
}

func (d *Desc) lastUnit(o Operand) int {
	class := &d.Classes[o.Class]
	return int(o.Index) + max(int(o.Len)-1, 0)*class.Stride + class.Size - 1
}

// unitOf returns the first unit of a physical register, or of its array's element.
func (d *Desc) unitOf(o Operand) int { return int(o.Index) + int(o.Offset)*d.Classes[o.Class].Stride }

func (f *Func) meets(in *Instr, c *Constraint) error {
	d := f.Desc
	if c.Kind == Tied {
		dst, src := in.Dsts[c.First], in.Srcs[c.Source]
		if dst.Kind == Physical && src.Kind == Physical && d.unitOf(dst) != d.unitOf(src) {
			return fmt.Errorf("%s and %s must be the same register", f.OperandText(dst), f.OperandText(src))
		}
		return nil
	}
	var first Operand
	origin, align := 0, max(c.Align, 1)
	for k, o := range c.Of(in) {
		if o.Kind != Physical {
			continue
		}
		unit, class := d.unitOf(o), &d.Classes[o.Class]
		start := unit - k*class.Size
		if c.Kind == SameRow {
			start = unit / align * align
		}
		if first.Kind == None {
			first, origin = o, start
		}
		switch within := &d.Classes[c.Class]; {
		case c.Kind == Within:
			// A register of another file was the selector's own choice.
			if class.File == within.File && !within.Has(unit) {
				return fmt.Errorf("%s must be a register of class %s", f.OperandText(o), within.Name)
			}
		case start != origin && c.Kind == SameRow:
			return fmt.Errorf("%s and %s must be parts of one register", f.OperandText(first), f.OperandText(o))
		case start != origin:
			return fmt.Errorf("%s and %s must be in consecutive registers, in the order of the operands", f.OperandText(first), f.OperandText(o))
		case start%align != 0:
			return fmt.Errorf("the vector that holds %s must start at a multiple of %d registers", f.OperandText(o), max(align/class.Size, 1))
		}
	}
	return nil
}

func (f *Func) resultsAreApart(in *Instr) error {
	d := f.Desc
	for _, dst := range in.Dsts {
		for _, src := range in.Srcs {
			if dst.Kind != Physical || src.Kind != Physical {
				continue
			}
			if a, b := d.unitOf(dst), d.unitOf(src); a < b+d.Classes[src.Class].Size && b < a+d.Classes[dst.Class].Size {
				return fmt.Errorf("%s is written before %s is read, so they must differ", f.OperandText(dst), f.OperandText(src))
			}
		}
	}
	return nil
}
