package machine

import "slices"

// Op is an operation. A target numbers its own from FirstTargetOp.
type Op uint16

// The operations of every target.
const (
	OpInvalid Op = iota
	OpCopy
	OpUndef
	OpEntry
	OpSpill
	OpReload
	OpIf
	OpElse
	OpEndIf
	OpLoop
	OpEndLoop
	OpBreak
	OpContinue
	OpEnd
	FirstTargetOp
)

// IsControl reports whether the operation ends a block. Its operands and
// attributes, such as a condition or the outputs that OpEnd reads, are the target's.
func (op Op) IsControl() bool { return op >= OpIf && op <= OpEnd }

// Traits are what shared passes know about an operation.
type Traits uint8

// The traits.
const (
	// Effect: stays even if its results are unused.
	Effect Traits = 1 << iota
	// Cheap: when it reads no register, running it again beats a spill.
	Cheap
	// Maskable: an unused destination may become None.
	Maskable
	// EarlyClobber: destinations share no register with sources.
	EarlyClobber
)

// Streams is a set of up to 32 things other than registers that instructions
// read and write, such as a memory or a queue. Accesses stay in order unless both read.
type Streams uint32

// Attr names one of an instruction's Attrs. With Values, it prints as a word.
type Attr struct {
	Name   string
	Values []string
}

// OpInfo is one row of a target's operation table.
type OpInfo struct {
	Name, Doc     string
	Traits        Traits
	Reads, Writes Streams
	Attrs         []Attr
}

var sharedOps = [FirstTargetOp]OpInfo{
	OpInvalid:  {Name: "invalid"},
	OpCopy:     {Name: "copy", Doc: "copies a value; allocation removes it where it can", Traits: Cheap},
	OpUndef:    {Name: "undef", Doc: "starts a register's life without writing it", Traits: Cheap},
	OpEntry:    {Name: "entry", Doc: "the registers that the hardware fills before the shader starts", Traits: Effect | Maskable},
	OpSpill:    {Name: "spill", Doc: "saves registers in the frame", Traits: Effect, Attrs: []Attr{{Name: "offset"}}},
	OpReload:   {Name: "reload", Doc: "restores registers from the frame", Attrs: []Attr{{Name: "offset"}}},
	OpIf:       {Name: "if", Doc: "runs the first arm where the condition holds", Traits: Effect},
	OpElse:     {Name: "else", Doc: "starts the second arm", Traits: Effect},
	OpEndIf:    {Name: "endif", Doc: "joins the arms", Traits: Effect},
	OpLoop:     {Name: "loop", Doc: "starts a loop", Traits: Effect},
	OpEndLoop:  {Name: "endloop", Doc: "starts the loop's next turn", Traits: Effect},
	OpBreak:    {Name: "break", Doc: "leaves the loop", Traits: Effect},
	OpContinue: {Name: "continue", Doc: "starts the loop's next turn", Traits: Effect},
	OpEnd:      {Name: "end", Doc: "ends the shader", Traits: Effect},
}

// File is a run of units whose pressure is counted together. A unit is the
// smallest piece of register that a target allocates; all files of a target
// share one numbering.
type File struct {
	Name         string
	First, Units int
}

// Class is an index into Desc.Classes.
type Class uint8

// NoClass is the meet of classes that share no register.
const NoClass Class = 255

// ClassInfo is a set of registers that can hold a value. Classes may overlap,
// as half registers do with full ones.
type ClassInfo struct {
	Name string
	File int
	// Size is in units, which is also the distance between a vector's components.
	Size int
	// Regs lists the first unit of each register, most wanted first.
	Regs []int32
	// Stride is the distance in units between array elements, if not Size.
	Stride int
	// SpillBytes is the size and alignment in the frame; 0 if it cannot be spilled.
	SpillBytes int
	// SpillArrays allows a whole array as the operand of a Spill or Reload.
	SpillArrays bool
	// Late classes are placed after the others, in the gaps that those leave.
	Late bool
	// RegName names the register at a unit. Names are unique among classes of different Size.
	RegName func(unit int) string

	member []bool
}

// Has reports whether a register of the class starts at the unit.
func (c *ClassInfo) Has(unit int) bool { return unit >= 0 && unit < len(c.member) && c.member[unit] }

// Space is what a Memory operand can name, such as a constant file. Banked
// prints the bank after the name, and Vec4 prints address 9 as [2].y.
type Space struct {
	Name         string
	Banked, Vec4 bool
}

// ConstraintKind says what a Constraint asks.
type ConstraintKind uint8

// The kinds of constraint.
const (
	// Contiguous operands take consecutive registers, the first at a multiple of
	// Align units. A None among them leaves its register free.
	Contiguous ConstraintKind = iota
	// SameRow operands lie in one run of Align units, in any order.
	SameRow
	// Tied: destination First takes the register of source Source.
	Tied
	// Within: the operands lie in Class.
	Within
)

// Constraint restricts the registers of Count destinations or sources from First on.
// The allocator adds copies where it must. Operands that are not virtual are ignored.
type Constraint struct {
	Kind         ConstraintKind
	Dst          bool
	First, Count int
	Align        int
	Source       int
	Class        Class
}

// Of returns the operands that the constraint covers.
func (c *Constraint) Of(in *Instr) []Operand {
	if c.Dst {
		return in.Dsts[c.First : c.First+c.Count]
	}
	return in.Srcs[c.First : c.First+c.Count]
}

// Desc is what a target tells the shared layer: tables, and hooks that may be nil.
type Desc struct {
	// Ops starts at FirstTargetOp.
	Ops []OpInfo
	// ControlAttrs names the attributes of control instructions.
	ControlAttrs []Attr
	Files        []File
	Classes      []ClassInfo
	Spaces       []Space
	// Flags and Mods name the target's own bits, for the text form.
	Flags, Mods []string

	// Constraints appends the instruction's constraints to list.
	Constraints func(list []Constraint, in *Instr) []Constraint
	// Clobbers returns the units that the instruction destroys besides its destinations.
	Clobbers func(in *Instr) []int32
	// Streams returns what the instruction reads and writes beyond its row's.
	Streams func(in *Instr) (reads, writes Streams)
	// Frame returns the bytes of the frame that one of the target's instructions may touch.
	Frame func(in *Instr) (from, to int32, writes bool)
	// Validate says what is wrong with a pasted instruction, such as the number or
	// kind of its operands, so that later passes may trust it.
	Validate func(f *Func, in *Instr) error

	// Units is the number of units in all files.
	Units int

	ops  []OpInfo
	meet [][]Class
}

// NewDesc completes a description. Call it once for each target.
func NewDesc(d Desc) *Desc {
	d.ops = slices.Concat(sharedOps[:], d.Ops)
	for op := OpIf; op <= OpEnd; op++ {
		d.ops[op].Attrs = d.ControlAttrs
	}
	for _, file := range d.Files {
		d.Units = max(d.Units, file.First+file.Units)
	}
	d.Classes = slices.Clone(d.Classes)
	for i := range d.Classes {
		c := &d.Classes[i]
		if c.Stride == 0 {
			c.Stride = c.Size
		}
		c.member = make([]bool, d.Units)
		for _, unit := range c.Regs {
			c.member[unit] = true
		}
	}
	for a := range d.Classes {
		d.meet = append(d.meet, make([]Class, len(d.Classes)))
		for b := range d.Classes {
			d.meet[a][b] = d.largestWithin(Class(a), Class(b))
		}
	}
	return &d
}

func (d *Desc) largestWithin(a, b Class) Class {
	within := func(inner, outer Class) bool {
		i, o := &d.Classes[inner], &d.Classes[outer]
		return i.Size == o.Size && !slices.ContainsFunc(i.Regs, func(u int32) bool { return !o.member[u] })
	}
	if within(a, b) {
		return a
	}
	best := NoClass
	for i := range d.Classes {
		c := Class(i)
		if within(c, a) && within(c, b) && (best == NoClass || len(d.Classes[c].Regs) > len(d.Classes[best].Regs)) {
			best = c
		}
	}
	return best
}

// Meet returns the largest class whose registers lie in both, or NoClass.
func (d *Desc) Meet(a, b Class) Class { return d.meet[a][b] }

// Info returns an operation's row.
func (d *Desc) Info(op Op) *OpInfo { return &d.ops[op] }

// OpCount returns the number of operations, shared ones included.
func (d *Desc) OpCount() int { return len(d.ops) }

// Is reports whether the operation has any of the traits.
func (d *Desc) Is(op Op, t Traits) bool { return d.ops[op].Traits&t != 0 }

// ConstraintsOf returns the instruction's constraints, reusing buffer.
func (d *Desc) ConstraintsOf(buffer []Constraint, in *Instr) []Constraint {
	if d.Constraints == nil {
		return nil
	}
	return d.Constraints(buffer[:0], in)
}

// ClobbersOf returns the units that the instruction destroys.
func (d *Desc) ClobbersOf(in *Instr) []int32 {
	if d.Clobbers == nil {
		return nil
	}
	return d.Clobbers(in)
}

// StreamsOf returns all that the instruction reads and writes besides registers and the frame.
func (d *Desc) StreamsOf(in *Instr) (reads, writes Streams) {
	if d.Streams != nil {
		reads, writes = d.Streams(in)
	}
	return reads | d.ops[in.Op].Reads, writes | d.ops[in.Op].Writes
}

// Weight returns the units that a register operand's whole value takes.
func (d *Desc) Weight(o Operand) int { return d.Classes[o.Class].Size * max(int(o.Len), 1) }

// FrameSpan returns the bytes of the frame that a Spill or Reload touches.
func (d *Desc) FrameSpan(in *Instr) (from, to int32) {
	moved := in.Srcs
	if in.Op == OpReload {
		moved = in.Dsts
	}
	from, to = in.Attrs[0], in.Attrs[0]
	for _, o := range moved {
		to += int32(d.Classes[o.Class].SpillBytes * max(int(o.Len), 1))
	}
	return from, to
}
