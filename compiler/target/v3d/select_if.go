package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// join is a phi after an if.
//
// A phi whose only use is to feed the join of the if around it shares that one's
// register. A nest of ifs then needs one register, not one for each level, but
// every write to it must be masked by all their conditions.
type join struct {
	reg machine.Operand
	// holds is the value that reg has in the lanes of the open arm, if known.
	holds ir.Value
	// written says that other lanes already have their value in reg.
	written, shared bool
}

// skipLength is the size of an arm, in IR instructions, from which a branch goes round it.
const skipLength = 32

func (s *selector) beginIf(i int) int {
	middle := s.Partner(i)
	end := s.Partner(middle)
	c := construct{at: i, edge: middle, masked: s.IsDivergent(i), own: term{value: s.IR.Args(i)[0]}}
	if !c.masked && s.GuardsOnlyAJump(i) && (!s.innermostLoop().masked || s.IR.Code[i+1].Op == ir.OpBreak && !s.IsDivergent(i+1)) {
		s.jumpIf(i+1, c.own)
		return end
	}
	c.joins = s.newJoins(end)
	// The values of an empty second arm go first, which saves a branch or lets them share registers.
	if end == middle+1 {
		s.feed(&c, end, end, nil)
	}
	s.open = append(s.open, c)
	top := &s.open[len(s.open)-1]
	if c.masked {
		s.beginArm(top, i)
	} else {
		s.openBranch(top, c.own)
	}
	return i
}

func (s *selector) newJoins(end int) []join {
	joins := make([]join, s.IR.PhiCount(end))
	for k := range joins {
		if outer := s.outerJoin(end + 1 + k); outer != nil {
			if !outer.written && !outer.shared {
				s.undefine(outer.reg)
			}
			joins[k], outer.holds = join{reg: outer.reg, holds: outer.holds, shared: true}, s.IR.Value(end+1+k)
		} else {
			joins[k].reg = s.newReg()
		}
	}
	return joins
}

// outerJoin returns the join of the enclosing if whose register a phi can share, or nil.
func (s *selector) outerJoin(phi int) *join {
	if len(s.open) == 0 || s.Uses[phi] != 1 || !s.IsDivergent(phi) {
		return nil
	}
	outer := &s.open[len(s.open)-1]
	if outer.isLoop {
		return nil
	}
	if k := slices.Index(s.IR.Args(outer.edge), s.IR.Value(phi)); k >= 0 && (outer.masked || outer.joins[k].shared) {
		return &outer.joins[k]
	}
	return nil
}

// feed passes the values of an edge to the joins. own is where the edge is taken, if not in all lanes.
func (s *selector) feed(c *construct, edge, end int, own []term) {
	values := s.IR.Args(edge)
	var masked [2]struct { // by own, and by every condition
		dsts   []machine.Operand
		values []ir.Value
	}
	for k, v := range values {
		j, by := &c.joins[k], 0
		if j.shared {
			by = 1
		}
		switch {
		case v == j.holds, v.IsUndef() && (j.written || j.shared):
		case !j.shared && (!j.written || own == nil || !s.IsDivergent(end+1+k)):
			s.Move(j.reg, v)
		default:
			masked[by].dsts, masked[by].values = append(masked[by].dsts, j.reg), append(masked[by].values, v)
		}
		j.holds, j.written = v, true
	}
	var buffer [maxTerms]term
	s.moveIf(masked[0].dsts, masked[0].values, own...)
	s.moveIf(masked[1].dsts, masked[1].values, s.running(buffer[:0])...)
}

// undefineJoins starts the life of the joins that no arm has written, for a path that writes none.
func (s *selector) undefineJoins(c *construct) {
	for _, j := range c.joins {
		if !j.written && !j.shared {
			s.undefine(j.reg)
		}
	}
}

func (s *selector) beginArm(c *construct, from int) {
	var buffer [maxTerms]term
	c.mask = none
	if terms := s.running(buffer[:0]); len(terms) > maxTerms-3 && c.edge > from+1 {
		mask := s.newReg()
		s.storeTerms(mask, 1, 0, terms...)
		c.mask = mask
		s.alsoHolds(term{zero: mask}, terms)
	}
	if s.worthSkipping(from, c.edge) {
		s.undefineJoins(c)
		s.openBranch(c, s.running(buffer[:0])...)
	}
}

// worthSkipping reports whether the code between two markers costs more than a branch round it.
func (s *selector) worthSkipping(from, to int) bool {
	length := 0
	for i := from + 1; i < to && length <= skipLength; i++ {
		switch s.IR.Code[i].Op {
		case ir.OpLoop, ir.OpTexture, ir.OpLoad, ir.OpAtomic, ir.OpGet:
			return true
		case ir.OpUniform, ir.OpInput, ir.OpElse, ir.OpEndIf, ir.OpFAbs:
		default:
			length++
		}
	}
	return length > skipLength
}

func (s *selector) openBranch(c *construct, terms ...term) {
	s.branch(machine.OpIf, s.anywhere(terms...))
	c.branches, c.pushes, c.held = true, s.pushes, s.held
}

func (s *selector) closeBranch(c *construct) {
	s.branch(machine.OpEndIf, isa.VoteAlways)
	if s.held, c.branches = [2]heldFlag{}, false; s.pushes == c.pushes && !s.innermostLoop().masked {
		s.held = c.held
	}
}

func (s *selector) endMaskedArm(c *construct, end int) {
	if s.feed(c, c.edge, end, []term{c.own}); c.branches {
		s.branch(machine.OpElse, isa.VoteAlways)
		s.closeBranch(c)
	}
}

func (s *selector) endUniformArm(c *construct, end int) {
	if s.feed(c, c.edge, end, nil); s.IR.Code[c.edge].Flags&ir.Unreachable != 0 && !s.jumped {
		s.undefineJoins(c) // no lane comes this way, but the wave does
	}
}

func (s *selector) turnToElse(i int) {
	c, end := &s.open[len(s.open)-1], s.Partner(i)
	if c.masked {
		s.endMaskedArm(c, end)
	} else {
		s.endUniformArm(c, end)
		s.branch(machine.OpElse, isa.VoteAlways)
		s.held, c.leaks, s.jumped = c.held, !s.jumped, false
	}
	for k := range c.joins {
		c.joins[k].holds, c.joins[k].written = ir.None, c.joins[k].written && c.masked
	}
	if c.own, c.edge = c.own.not(), end; c.masked && end > i+1 {
		s.beginArm(c, i)
	}
}

func (s *selector) endIf(i int) int {
	c := &s.open[len(s.open)-1]
	switch empty := s.IR.Code[i-1].Op == ir.OpElse; {
	case empty:
	case c.masked:
		s.endMaskedArm(c, i)
	default:
		s.endUniformArm(c, i)
	}
	if !c.masked {
		s.closeBranch(c)
		s.jumped = s.jumped && !c.leaks
	}
	for k, j := range c.joins {
		if !j.shared {
			s.arrive(i+k, j.reg)
		}
	}
	last := i + len(c.joins)
	s.open = s.open[:len(s.open)-1]
	if n := len(s.open); n > 0 && s.open[n-1].isLoop && s.open[n-1].leaks {
		loop := &s.open[n-1]
		if loop.leaks = false; !loop.continues && s.worthSkipping(last, s.Partner(loop.at)) {
			s.breakIfAllStopped(loop)
		}
	}
	return last
}
