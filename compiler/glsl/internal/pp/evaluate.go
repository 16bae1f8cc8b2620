package pp

import (
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// ParseInteger reads a decimal, octal or hexadecimal literal without its suffix.
func ParseInteger(text string) (uint32, error) {
	base := 10
	if len(text) > 1 && text[0] == '0' {
		if base = 8; text[1]|0x20 == 'x' {
			base, text = 16, text[2:]
		}
	}
	n, err := strconv.ParseUint(text, base, 32)
	return uint32(n), err
}

func (p *Preprocessor) integer(t Token) (int32, bool) {
	if t.Kind != Number {
		return 0, false
	}
	n, err := ParseInteger(strings.TrimRight(p.Text(t.Name), "uU"))
	return int32(n), err == nil
}

// evaluator computes the expression of an #if or a #line. Its methods take
// whether the value counts, as it does not in the second half of "0 && x".
type evaluator struct {
	p      *Preprocessor
	tokens []Token
	at     Position
	depth  int
	failed bool
}

func (e *evaluator) fail(at Position, format string, args ...any) int32 {
	if !e.failed {
		e.p.errorf(at, format, args...)
	}
	e.failed, e.tokens = true, nil
	return 0
}

func (e *evaluator) finish() {
	if len(e.tokens) > 0 {
		e.fail(e.tokens[0].Position, "unexpected %q in the directive", e.p.Spelling(e.tokens[0]))
	}
}

func (e *evaluator) binary(precedence int, counts bool) int32 {
	a := e.unary(counts)
	for len(e.tokens) > 0 && e.tokens[0].Kind.Precedence() >= precedence && e.tokens[0].Kind != XorXor {
		op := e.tokens[0]
		e.tokens = e.tokens[1:]
		decided := op.Kind == AndAnd && a == 0 || op.Kind == OrOr && a != 0
		b := e.binary(op.Kind.Precedence()+1, counts && !decided)
		if b != 0 || op.Kind != Slash && op.Kind != Percent {
			a = apply(op.Kind, a, b)
		} else if counts {
			return e.fail(op.Position, "division by zero in the directive")
		}
	}
	return a
}

func (e *evaluator) unary(counts bool) int32 {
	if len(e.tokens) == 0 {
		return e.fail(e.at, "the directive's expression is incomplete")
	}
	t := e.tokens[0]
	if e.depth > diag.MaxNesting {
		return e.fail(t.Position, "the expression is nested more than %d deep", diag.MaxNesting)
	}
	e.tokens = e.tokens[1:]
	e.depth++
	defer func() { e.depth-- }()
	switch t.Kind {
	case Plus:
		return e.unary(counts)
	case Minus:
		return -e.unary(counts)
	case Tilde:
		return ^e.unary(counts)
	case Not:
		return truth(e.unary(counts) == 0)
	case LeftParen:
		value := e.binary(1, counts)
		if len(e.tokens) == 0 || e.tokens[0].Kind != RightParen {
			return e.fail(t.Position, `this "(" is not closed`)
		}
		e.tokens = e.tokens[1:]
		return value
	case Identifier:
		if e.p.ask(t.Name); e.p.Strict && counts {
			return e.fail(t.Position, "%q is not defined, which GLSL ES does not allow here", e.p.Text(t.Name))
		}
		return 0
	}
	n, ok := e.p.integer(t)
	if !ok {
		return e.fail(t.Position, "expected an integer, found %q", e.p.Spelling(t))
	}
	return n
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func apply(op Kind, a, b int32) int32 {
	switch op {
	case Star:
		return a * b
	case Slash:
		return a / b
	case Percent:
		return a % b
	case Plus:
		return a + b
	case Minus:
		return a - b
	case ShiftLeft:
		return a << uint32(b)
	case ShiftRight:
		return a >> uint32(b)
	case And:
		return a & b
	case Xor:
		return a ^ b
	case Or:
		return a | b
	case Less:
		return truth(a < b)
	case Greater:
		return truth(a > b)
	case LessEqual:
		return truth(a <= b)
	case GreaterEqual:
		return truth(a >= b)
	case Equal:
		return truth(a == b)
	case NotEqual:
		return truth(a != b)
	case AndAnd:
		return truth(a != 0 && b != 0)
	}
	return truth(a != 0 || b != 0)
}
