package opt

import (
	"github.com/slotwise-gpu/slotwise/compiler/internal/reuse"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// scaleLate leaves the scale of a normalised vector off its components while
// they only go into sums of products, and applies it to those sums. If they are
// normalised in turn, the scale cancels and is never computed.
//
//	dot(%v * %s, %a), dot(%v * %s, %b)   =>   dot(%v, %a) * %s, dot(%v, %b) * %s
//	normalize(%m * (%v * %s))            =>   normalize(%m * %v)
func scaleLate(r *Rewriter) {
	r.prepare()
	s := &r.scaler
	s.Rewriter, s.of = r, reuse.Zeroed(s.of, len(r.src.Code))
	if !s.spread() {
		return
	}
	s.prune()
	s.weigh()
	r.rewriteWhere(s.deferred, s.rewrite)
}

type scaler struct {
	*Rewriter
	of []scaled
}

// scaled describes a value as its bare form times a power of a reciprocal square root.
type scaled struct {
	scale  int32 // the frsq's place plus 1, or 0 for a value that is not of this kind
	power  int8  // 0 where the scale has cancelled
	useful bool  // it is, or only leads to, a sum or a cancellation
	inner  int32 // how many of its readers take the bare form
	gain   int32 // on the frsq itself: the multiplies that scaling late saves
	bare   ir.Value
}

// operand returns the scale and power with which an instruction of that scale reads v.
func (s *scaler) operand(v ir.Value) (scale int32, power int8) {
	if !v.IsInstr() {
		return 0, 0
	}
	if x := &s.of[v.Index()]; x.power != 0 {
		return x.scale, x.power
	}
	if s.src.Op(v) == ir.OpFRsq && s.src.Code[v.Index()].Flags&ir.Precise == 0 {
		return int32(v.Index() + 1), 1
	}
	return 0, 0
}

// spread finds all that could be computed without its scale.
func (s *scaler) spread() (found bool) {
	for i := range s.src.Code {
		in := &s.src.Code[i]
		if in.Op < ir.OpFAdd || in.Op > ir.OpFRsq || !s.nodes[i].live || in.Type != ir.F32 || in.Flags&ir.Precise != 0 {
			continue
		}
		args := s.src.Args(i)
		scale, power := s.operand(args[0])
		otherScale, otherPower := s.operand(args[len(args)-1])
		isScale := func(k int) bool { return args[k].IsInstr() && int32(args[k].Index()+1) == scale }
		switch {
		case in.Op == ir.OpFMul && scale == otherScale:
			power += otherPower
		case in.Op == ir.OpFMul && otherScale > scale:
			scale, power = otherScale, otherPower
		case in.Op == ir.OpFAdd && scale == otherScale && power == otherPower && !isScale(0) && !isScale(1):
			found = found || scale != 0
		case in.Op == ir.OpFRsq && power == 2:
			power = -1
		case in.Op != ir.OpFMul && (in.Op != ir.OpFNeg || isScale(0)):
			continue
		}
		if scale != 0 && power >= -1 && power <= 2 && s.loopOf(i) == s.loopOf(int(scale-1)) {
			s.of[i] = scaled{scale: scale, power: power}
		}
	}
	return found
}

// takesBare reports whether instruction i would read the bare form of v.
func (s *scaler) takesBare(i int, v ir.Value) bool {
	scale, _ := s.operand(v)
	return scale != 0 && scale == s.of[i].scale
}

// prune keeps what leads somewhere, going backward: a product that does not would only put the multiply off.
func (s *scaler) prune() {
	for i := len(s.src.Code) - 1; i >= 0; i-- {
		x := &s.of[i]
		if x.useful = x.scale != 0 && (x.inner > 0 || x.power == 0 || s.src.Code[i].Op == ir.OpFAdd && x.power == 1); !x.useful {
			continue
		}
		for _, a := range s.src.Args(i) {
			if s.takesBare(i, a) {
				s.of[a.Index()].inner++
			}
		}
	}
}

// weigh counts, for each scale, the multiplies that go against those that come.
func (s *scaler) weigh() {
	const lengthCost = 4 // of a dot product and its root
	for i := range s.of {
		x := &s.of[i]
		if !x.useful {
			continue
		}
		root := &s.of[x.scale-1]
		for _, a := range s.src.Args(i) {
			if a.IsInstr() && int32(a.Index()+1) == x.scale {
				root.gain++
			}
		}
		switch {
		case x.power == 0 && s.src.Code[i].Op == ir.OpFMul:
			root.gain += lengthCost / 3
		case x.inner == s.nodes[i].uses:
		case x.power == 1:
			root.gain--
		default:
			root.gain -= 2
		}
	}
}

func (s *scaler) deferred(i int) bool { return s.of[i].useful && s.of[s.of[i].scale-1].gain > 0 }

func (s *scaler) rewrite(i int) {
	x, op := &s.of[i], s.src.Code[i].Op
	s.Flags &^= ir.Relaxed // bare values may be too large for 16 bits
	operands := s.values(2)[:0]
	for _, a := range s.src.Args(i) {
		switch {
		case !s.takesBare(i, a):
			operands = append(operands, s.value(a))
		case int32(a.Index()+1) != x.scale:
			operands = append(operands, s.of[a.Index()].bare)
		}
	}
	switch {
	case op != ir.OpFMul || len(operands) == 2:
		x.bare = s.Op(op, operands...)
	case len(operands) == 1:
		x.bare = operands[0]
	default:
		x.bare = ir.Float(1)
	}
	if x.bare.IsInstr() {
		s.facts[x.bare.Index()].uses += s.nodes[i].uses
	}
	// Where no reader needs the whole value, this is dead code.
	whole, scale := x.bare, s.to[x.scale-1]
	if x.power < 0 {
		scale = s.plain(ir.OpFRcp, scale, ir.None, ir.None)
	}
	for range max(x.power, -x.power) {
		whole = s.plain(ir.OpFMul, whole, scale, ir.None)
	}
	s.define(i, whole)
}
