package pp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

const maxParameters = 256

type macro struct {
	body       []Token
	parameters int
	takesArgs  bool
	builtIn    bool
	active     bool // being expanded
}

// context is a run of tokens that is read before the rest of the text.
type context struct {
	tokens []Token
	at     int
	macro  int32 // whose expansion it is, or 0
	sealed bool  // reading stops at its end, and its tokens are borrowed
}

// Defined reports whether name is a macro.
func (p *Preprocessor) Defined(name Name) bool {
	return int(name) < len(p.macroOf) && p.macroOf[name] > 0
}

func (p *Preprocessor) entry(name Name) *int32 {
	if missing := int(name) + 1 - len(p.macroOf); missing > 0 {
		p.macroOf = append(p.macroOf, make([]int32, missing)...)
	}
	return &p.macroOf[name]
}

func (p *Preprocessor) setMacro(name Name, m macro) {
	*p.entry(name) = int32(len(p.macros))
	p.macros = append(p.macros, m)
}

// Predefine makes built-in macros that stand for a number.
func (p *Preprocessor) Predefine(number string, names ...Name) {
	p.bodies = append(p.bodies, Token{Kind: Number, Name: p.Intern(number)})
	for _, name := range names {
		p.setMacro(name, macro{body: p.bodies[len(p.bodies)-1:], builtIn: true})
	}
}

// Define makes a macro, as "#define name body" would.
func (p *Preprocessor) Define(name, body string) {
	saved, errors := p.scanner, len(p.Errors)
	p.scanner = scanner{text: name + " " + body, inDirective: true}
	p.define(p.macroName("define"))
	p.scanner = saved
	if len(p.Errors) > errors {
		d := &p.Errors[errors]
		d.Message = "in the definition of " + strconv.Quote(name) + ": " + d.Message
	}
}

func (p *Preprocessor) define(name Token) {
	if name.Name == NoName {
		return
	}
	var m macro
	var parameters []Name
	if m.takesArgs = strings.HasPrefix(p.text[p.at:], "("); m.takesArgs {
		var ok bool
		if parameters, ok = p.parameters(make([]Name, 0, 8)); !ok {
			p.skipLine()
			return
		}
	}
	start := len(p.bodies)
	for t := p.scan(); t.Kind != newline; t = p.scan() {
		if i := slices.Index(parameters, t.Name); i >= 0 {
			t.Kind, t.Name = parameter, Name(i)
		}
		p.bodies = append(p.bodies, Token{Kind: t.Kind, Name: t.Name})
	}
	m.body, m.parameters = p.bodies[start:], len(parameters)
	if n := len(m.body); n > 0 && (m.body[0].Kind == Paste || m.body[n-1].Kind == Paste) {
		p.errorf(name.Position, "## needs a token on each side")
		return
	}
	if p.Defined(name.Name) {
		old := p.macros[p.macroOf[name.Name]]
		if old.takesArgs != m.takesArgs || old.parameters != m.parameters || !slices.Equal(old.body, m.body) {
			p.errorf(name.Position, "macro %q is already defined differently", p.Text(name.Name))
		}
	}
	p.setMacro(name.Name, m)
}

func (p *Preprocessor) parameters(names []Name) ([]Name, bool) {
	p.at++
	t := p.scan()
	if t.Kind == RightParen {
		return names, true
	}
	for t.Kind == Identifier && !slices.Contains(names, t.Name) && len(names) < maxParameters {
		names = append(names, t.Name)
		if t = p.scan(); t.Kind == RightParen {
			return names, true
		} else if t.Kind != Comma {
			break
		}
		t = p.scan()
	}
	p.errorf(t.Position, "a macro's parameters must be up to %d different names, between commas", maxParameters)
	return nil, false
}

func (p *Preprocessor) buffer() []Token {
	if n := len(p.spare) - 1; n >= 0 {
		b := p.spare[n]
		p.spare = p.spare[:n]
		return b
	}
	return nil
}

func (p *Preprocessor) release(b []Token) {
	if cap(b) > 0 && cap(b) <= 1024 && len(p.spare) < 64 {
		p.spare = append(p.spare, b[:0])
	}
}

func (p *Preprocessor) spend(at Position, work int) {
	if p.expansion += work; p.expansion > maxExpansion {
		p.stop(at, "the macros expand to more than %d tokens", MaxTokens)
	}
}

// next returns the next token, unexpanded.
func (p *Preprocessor) next() Token {
	for n := len(p.contexts); n > 0; n-- {
		c := &p.contexts[n-1]
		if c.at < len(c.tokens) {
			t := c.tokens[c.at]
			c.at++
			if t.Kind == Identifier && p.Defined(t.Name) && p.macros[p.macroOf[t.Name]].active {
				t.painted = true
			}
			return t
		}
		if c.sealed {
			return Token{}
		}
		p.macros[c.macro].active = false
		p.release(c.tokens)
		p.contexts = p.contexts[:n-1]
	}
	for {
		t := p.scan()
		if t.Kind != Hash {
			return t
		}
		p.directive(t.Position)
	}
}

// expand replaces a macro's name and arguments by its body, which is read next.
// If it reports false, t stands, perhaps changed.
func (p *Preprocessor) expand(t *Token) bool {
	if t.painted {
		return false
	}
	if t.Name == nameLine || t.Name == nameFile {
		number := p.file
		if t.Name == nameLine {
			number = t.Line + p.lineShift
		}
		t.Kind, t.Name = Number, p.Intern(strconv.Itoa(int(number)))
		return false
	}
	index := p.macroOf[t.Name]
	m := p.macros[index]
	var args []Token
	var bounds []int
	if m.takesArgs {
		if open := p.next(); open.Kind != LeftParen {
			if open.Kind != End {
				p.contexts = append(p.contexts, context{tokens: append(p.buffer(), open)})
			}
			return false
		}
		args, bounds = p.arguments(*t, make([]int, 1, 8))
		if count := len(bounds) - 1; count != m.parameters && (m.parameters > 0 || count > 1 || len(args) > 0) {
			p.stop(t.Position, "macro %q takes %d arguments, not %d", p.Text(t.Name), m.parameters, count)
		}
	}
	tokens := p.substitute(m.body, args, bounds, t.Position)
	p.release(args)
	p.macros[index].active = true
	p.contexts = append(p.contexts, context{tokens: tokens, macro: index})
	return true
}

// arguments reads up to the closing parenthesis. Argument i is tokens[bounds[i]:bounds[i+1]].
func (p *Preprocessor) arguments(name Token, bounds []int) ([]Token, []int) {
	tokens := p.buffer()
	for depth := 0; ; {
		t := p.next()
		p.spend(name.Position, 1)
		switch {
		case t.Kind == End:
			p.stop(name.Position, "the arguments of macro %q have no closing parenthesis", p.Text(name.Name))
		case depth == 0 && t.Kind == RightParen:
			return tokens, append(bounds, len(tokens))
		case depth == 0 && t.Kind == Comma:
			bounds = append(bounds, len(tokens))
			continue
		case t.Kind == LeftParen:
			depth++
		case t.Kind == RightParen:
			depth--
		}
		tokens = append(tokens, t)
	}
}

func (p *Preprocessor) substitute(body, args []Token, bounds []int, at Position) []Token {
	out := p.buffer()
	operand := 0 // where the left operand of a ## starts
	p.spend(at, len(body)+1)
	for i, t := range body {
		start, pasted := len(out), i > 0 && body[i-1].Kind == Paste
		switch t.Kind {
		case Paste:
			continue
		case parameter:
			arg := args[bounds[t.Name]:bounds[t.Name+1]]
			p.spend(at, len(arg))
			if pasted || i+1 < len(body) && body[i+1].Kind == Paste {
				out = append(out, arg...)
			} else {
				out = p.appendExpanded(out, arg, at)
			}
		default:
			t.Position = at
			out = append(out, t)
		}
		if !pasted {
			operand = start
		} else if operand < start && start < len(out) {
			out[start-1] = p.paste(out[start-1], out[start], at)
			out = slices.Delete(out, start, start+1)
		}
	}
	return out
}

func (p *Preprocessor) paste(left, right Token, at Position) Token {
	text := p.Spelling(left) + p.Spelling(right)
	p.spend(at, len(text))
	saved := p.scanner
	p.scanner = scanner{text: text}
	var t Token
	if text != "/*" {
		t = p.scan()
	}
	whole := p.at == len(text)
	p.scanner = saved
	if !whole || t.Kind == End {
		p.stop(at, "## makes %q, which is not one token", text)
	}
	t.Position = at
	return t
}

// appendExpanded expands the macros in tokens, apart from what follows them.
func (p *Preprocessor) appendExpanded(out, tokens []Token, at Position) []Token {
	if p.depth++; p.depth > diag.MaxNesting {
		p.stop(at, "macro arguments are nested more than %d deep", diag.MaxNesting)
	}
	p.contexts = append(p.contexts, context{tokens: tokens, sealed: true})
	for t := p.next(); t.Kind != End; t = p.next() {
		if p.inIf && t.Name == nameDefined {
			t = p.defined(t)
		} else if t.Kind == Identifier && p.Defined(t.Name) && p.expand(&t) {
			continue
		}
		p.spend(at, 1)
		out = append(out, t)
	}
	p.contexts = p.contexts[:len(p.contexts)-1]
	p.depth--
	return out
}

// defined reads the operand of the operator, and gives 0 or 1.
func (p *Preprocessor) defined(operator Token) Token {
	name, closed := p.next(), true
	if name.Kind == LeftParen {
		name = p.next()
		closed = p.next().Kind == RightParen
	}
	value := "0"
	if name.Kind != Identifier || !closed {
		p.errorf(operator.Position, `expected "defined NAME" or "defined(NAME)"`)
	} else if p.ask(name.Name) {
		value = "1"
	}
	return Token{Kind: Number, Name: p.Intern(value), Position: operator.Position}
}
