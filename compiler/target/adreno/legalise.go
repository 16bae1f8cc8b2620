package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// assembly is the program between the last passes and the encoder.
type assembly struct {
	launch
	steps []step
	bound int
	why   map[int32][]string
}

// step is an instruction, or a label. A branch holds its label in Offset.
type step struct {
	isa.Instr
	isLabel bool
	// source is the machine instruction that it comes from or, for a nop, waits for.
	source *machine.Instr
}

// legalise lays the blocks out in a row, with the padding that each instruction needs.
//
//	p0.x = cmps.f ..          cmps.f p0.x, ..
//	if p0.x             =>    (rpt5)nop
//	                          br !p0.x, #else
func legalise(f *machine.Func, c *target.Context) error {
	a, _ := c.Carry.(*assembly)
	if a == nil {
		a = &assembly{bound: newScheduler(f, nil, c).bound()}
		c.Carry = a
	}
	if err := a.start(f); err != nil {
		return err
	}
	l := layout{assembly: a, f: f, pads: findPadding(f, c.Enabled(lateAddendPass)), labels: make([]label, 2*len(f.Blocks)+1)}
	a.steps = make([]step, 0, f.MaxID()+f.MaxID()/4+4)
	for b := range f.Blocks {
		l.block(int32(b))
	}
	if len(f.Blocks) > 1 {
		l.shortenJumps()
	}
	l.mark()
	if c.Explain {
		c.Grid = a.grid()
	}
	return a.finish(f)
}

// layout is the state of legalise. Label 2b is the start of block b, and 2b+1 its control instruction.
type layout struct {
	*assembly
	f      *machine.Func
	pads   []padding
	labels []label
	// parked is how many addresses lanes may be waiting at.
	parked int
	// outside is the first step after the last if or loop that holds a derivative, or after that itself.
	nesting, outside int
	quadInside       bool
}

type label struct{ used, join bool }

func (l *layout) add(source *machine.Instr) *isa.Instr {
	l.steps = append(l.steps, step{source: source})
	return &l.steps[len(l.steps)-1].Instr
}

func (l *layout) bind(name int32) {
	if l.labels[name].used {
		l.steps = append(l.steps, step{Instr: isa.Instr{Offset: name}, isLabel: true})
	}
}

func (l *layout) block(b int32) {
	block := &l.f.Blocks[b]
	l.bind(2 * b)
	if block.Reachable {
		for _, in := range block.Body() {
			if chipOp(in.Op) != isa.Nop {
				l.instruction(in)
			}
		}
	}
	l.control(b)
}

// pad adds the nops before an instruction, and returns the waits that it must carry itself.
func (l *layout) pad(in *machine.Instr, hasBits isa.Flags) isa.Flags {
	pad := l.pads[in.ID]
	if pad.nops > 0 {
		l.add(in).Repeat = pad.nops - 1
	}
	if others := pad.waits &^ hasBits; others != 0 {
		// An ALU instruction starts nothing that is waited for, so it can carry the wait as well as a nop can.
		if n := len(l.steps); n == 0 || l.steps[n-1].isLabel || pad.nops == 0 && !l.steps[n-1].Op.IsALU() {
			l.add(in)
		}
		l.steps[len(l.steps)-1].Flags |= others
	}
	return pad.waits & hasBits
}

func (l *layout) instruction(in *machine.Instr) {
	op, hasBits := chipOp(in.Op), isa.SS|isa.SY
	if op.Category() >= isa.CatTexture {
		hasBits = isa.SY
	}
	waits := l.pad(in, hasBits)
	out := l.add(in)
	translate(out, in, &l.launch)
	out.Flags |= waits
	if k := l.pads[in.ID].addend; k > 0 {
		one := isa.Operand{Kind: isa.Const, Half: out.Src[0].Half, Value: l.immediate(arith.One)}
		if out.Op, out.Src = isa.MadF32, [4]isa.Operand{one, out.Src[2-k], out.Src[k-1]}; one.Half {
			out.Op = isa.MadF16
		}
	}
	if op == isa.SamGrad && l.f.Interface.Stage == ir.Vertex {
		// Vertices do not come in quads, so each lane of four takes its turn.
		out.Op = isa.SamGrad0
		turn := *out
		for k, waits := range [...]isa.Flags{0, isa.SY, isa.SY} {
			turn.Op, turn.Flags = isa.SamGrad1+isa.Op(k), turn.Flags&^isa.SY|waits
			*l.add(in) = turn
		}
	}
	if op.Is(isa.Quad) {
		l.outside, l.quadInside = len(l.steps), l.nesting > 0
	}
}

func (l *layout) jump(op isa.Op, control *machine.Instr, to int32) *isa.Instr {
	out := l.add(control)
	out.Op, out.Offset, l.labels[to].used = op, to, true
	return out
}

// branch jumps where the control instruction's condition holds, or if inverted where it fails.
func (l *layout) branch(control *machine.Instr, to int32, inverted bool) {
	out := l.jump([...]isa.Op{isa.Br, isa.BrAnd, isa.BrOr}[control.Attrs[testAttr]], control, to)
	for k, p := range control.Srcs {
		out.Src[k] = chipOperand(p)
	}
	if inverted {
		invert(out)
	}
}

func invert(branch *isa.Instr) {
	branch.Src[0].Neg = !branch.Src[0].Neg
	if branch.Op != isa.Br {
		branch.Op, branch.Src[1].Neg = isa.BrOr+isa.BrAnd-branch.Op, !branch.Src[1].Neg
	}
}

func (l *layout) control(b int32) {
	block := &l.f.Blocks[b]
	control := block.Control()
	if control.Op == machine.OpEnd {
		waits := l.pad(control, isa.SS|isa.SY)
		*l.add(control) = isa.Instr{Op: isa.End, Flags: waits}
		return
	}
	l.nest(b)
	if block.Reachable {
		l.pad(control, 0)
		l.leave(b, control)
	}
	if control.Op == machine.OpEndLoop {
		if l.bind(2*b + 1); block.Reachable || l.labels[2*b+1].used {
			l.jump(isa.Jump, control, 2*(block.Partner+1))
		}
	}
}

func (l *layout) leave(b int32, control *machine.Instr) {
	partner := l.f.Blocks[b].Partner
	switch {
	case b == 0 && hasPreamble(l.f):
		l.jump(isa.PreambleStart, control, 2*3)
		l.jump(isa.GetOne, control, 2*3)
	case b == 1 && hasPreamble(l.f):
		*l.add(control) = isa.Instr{Op: isa.PreambleEnd, Flags: isa.SS | isa.SY}
	case control.Op == machine.OpIf:
		l.branch(control, 2*(partner+1), true)
	case control.Op == machine.OpElse:
		l.jump(isa.Jump, control, 2*(partner+1))
	case control.Op == machine.OpLoop:
		l.labels[2*(b+1)].used = true
	case control.Op == machine.OpBreak, control.Op == machine.OpContinue:
		// Lanes that continue wait at the loop's end, so that the next turn starts with all of them.
		end := l.f.Blocks[partner].Partner
		to := 2*end + 1
		if control.Op == machine.OpBreak {
			to++
		}
		if control.Flags&machine.Conditional != 0 {
			l.branch(control, to, false)
		} else {
			l.jump(isa.Jump, control, to)
		}
	}
}

// nest notes where lanes rejoin, and how deep the branch stack gets: a divergent
// if parks lanes at one address at a time, a loop at its end and at its exit.
func (l *layout) nest(b int32) {
	opener, change := &l.f.Blocks[b], 1
	switch opener.Control().Op {
	case machine.OpIf, machine.OpLoop:
	case machine.OpEndIf, machine.OpEndLoop:
		opener, change = &l.f.Blocks[opener.Partner], -1
	default:
		return
	}
	if l.nesting += change; l.nesting == 0 && l.quadInside {
		l.outside, l.quadInside = len(l.steps)+1, false
	}
	if opener.Control().Flags&machine.Uniform != 0 {
		return
	}
	second := 2 * (l.f.Blocks[opener.Partner].Partner + 1)
	if opener.Control().Op == machine.OpLoop {
		second, change = 2*opener.Partner+1, 2*change
	}
	l.labels[2*(opener.Partner+1)].join, l.labels[second].join = true, true
	l.parked += change
	l.header.BranchStack = min(max(l.header.BranchStack, l.parked), isa.MaxBranchStack)
}

// leadsTo reports whether the steps start with some labels, one of which is name.
func leadsTo(steps []step, name int32) bool {
	end := slices.IndexFunc(steps, func(s step) bool { return !s.isLabel })
	return slices.ContainsFunc(steps[:end], func(s step) bool { return s.Offset == name })
}

func isBranch(s *step) bool { return !s.isLabel && s.Op >= isa.Br && s.Op <= isa.BrAnd }

// shortenJumps drops jumps to the next instruction, and turns a branch over a jump into one branch.
func (l *layout) shortenJumps() {
	steps := l.steps
	kept := len(steps)
	for i := len(steps) - 1; i >= 0; i-- {
		s := steps[i]
		switch jumps := isBranch(&s) || s.Op == isa.Jump; {
		case jumps && leadsTo(steps[kept:], s.Offset):
			if i < l.outside {
				l.outside--
			}
			continue
		case isBranch(&s) && steps[kept].Op == isa.Jump && leadsTo(steps[kept+1:], s.Offset):
			invert(&s.Instr)
			s.Offset = steps[kept].Offset
			if kept++; i < l.outside {
				l.outside--
			}
		}
		kept--
		steps[kept] = s
	}
	l.steps = steps[kept:]
}

// mark sets the flags that depend on an instruction's place: (jp), (ul), (ei) and (eq).
func (l *layout) mark() {
	indexLive, lastVarying, inFirstBlock := false, -1, true
	start := slices.IndexFunc(l.steps, func(s step) bool { return s.Op == isa.PreambleEnd })
	if start >= 0 {
		start++ // its label
	}
	var next *step
	for i := len(l.steps) - 1; i >= 0; i-- {
		s := &l.steps[i]
		switch {
		case s.isLabel || s.Op.Is(isa.Jumps):
			if s.isLabel && l.labels[s.Offset].join {
				next.Flags |= isa.JoinPoint
			}
			indexLive, inFirstBlock = false, inFirstBlock && (lastVarying < 0 || i <= start)
		case s.Dst.IsAddress():
			indexLive = false
		case s.UsesA0() && !indexLive:
			s.Flags, indexLive = s.Flags|isa.LastRelative, true
		case s.Op.Is(isa.Varying):
			lastVarying = max(lastVarying, i)
		}
		if !s.isLabel {
			next = s
		}
	}
	if lastVarying >= 0 && inFirstBlock {
		l.steps[lastVarying].Flags |= isa.EndInput
	}
	// (eq) goes only on a nop that is there anyway.
	for i := l.outside; i > 0 && i < len(l.steps) && !l.steps[i].Op.Is(isa.Jumps); i++ {
		if s := &l.steps[i]; s.Op == isa.Nop && !s.isLabel {
			s.Flags |= isa.EndQuad
			break
		}
	}
}
