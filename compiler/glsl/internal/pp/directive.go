package pp

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// condition is an open #if.
type condition struct {
	Position
	taken, sawElse bool
}

var directiveNames = strings.Fields("define undef if ifdef ifndef elif else endif error pragma extension version line")

// directive obeys the line after a '#', and skips any text that it turns off.
func (p *Preprocessor) directive(at Position) {
	p.inDirective = true
	name, skip := p.word(), false
	switch name {
	case "define":
		p.define(p.macroName(name))
	case "undef":
		if t := p.macroName(name); p.Defined(t.Name) {
			p.macroOf[t.Name] = 0
		}
	case "if", "ifdef", "ifndef":
		if len(p.conditions) == diag.MaxNesting {
			p.stop(at, "#if is nested more than %d deep", diag.MaxNesting)
		}
		skip = !p.test(name, at)
		p.conditions = append(p.conditions, condition{Position: at, taken: !skip})
	case "elif", "else", "endif":
		skip = p.branch(name, at)
	case "error":
		start := p.at
		p.skipLine()
		p.errorf(at, "#error %s", strings.TrimSpace(p.text[start:p.at]))
	case "pragma":
		switch p.word() {
		case "STDGL":
			p.AllInvariant = p.word() == "invariant" || p.AllInvariant
		case "stage":
			p.Sections = append(p.Sections, Section{p.word(), len(p.Tokens), at})
		}
		p.skipLine()
	case "extension":
		p.extension(at)
	case "line":
		p.renumber(at)
	case "version":
		p.errorf(at, "#version must come first in the shader")
		p.skipLine()
	case "include":
		p.stop(at, "#include is not supported; paste the included text in its place")
	case "":
	default:
		p.errorf(at, "unknown directive #%s%s", name, diag.Suggest(name, directiveNames))
		p.skipLine()
	}
	p.endDirective(name)
	if skip {
		p.skipGroup()
	}
}

func (p *Preprocessor) endDirective(name string) {
	if t := p.scan(); t.Kind != newline {
		p.errorf(t.Position, "unexpected %q after #%s", p.Spelling(t), name)
		p.skipLine()
	}
	p.inDirective = false
}

func (p *Preprocessor) skipLine() {
	for p.skipSpace(); p.at < len(p.text) && p.text[p.at] != '\n'; p.skipSpace() {
		p.at++
	}
}

// branch obeys #elif, #else or #endif, and reports whether what follows is off.
func (p *Preprocessor) branch(name string, at Position) (skip bool) {
	last := len(p.conditions) - 1
	switch {
	case last < 0:
		p.errorf(at, "#%s without #if", name)
		p.skipLine()
		return false
	case name == "endif":
		p.conditions = p.conditions[:last]
		return false
	}
	c := &p.conditions[last]
	if c.sawElse {
		p.errorf(at, "#%s after #else", name)
	}
	c.sawElse = name == "else"
	if c.taken {
		if name == "elif" {
			p.skipLine()
		}
		return true
	}
	c.taken = c.sawElse || p.test("if", at)
	return !c.taken
}

// skipGroup moves to the end of the directive that turns the text on again.
func (p *Preprocessor) skipGroup() {
	for depth := 0; p.skipToDirective(); {
		at := Position{p.line, int32(p.at - 1)}
		p.inDirective, p.lineIsBlank = true, false
		switch name := p.word(); name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "else", "endif":
			if depth == 0 {
				skip := p.branch(name, at)
				if p.endDirective(name); !skip {
					return
				}
			} else if name == "endif" {
				depth--
			}
		}
	}
	p.inDirective = false
}

func (p *Preprocessor) test(directive string, at Position) bool {
	if directive == "if" {
		tokens := p.expandLine()
		e := evaluator{p: p, tokens: tokens, at: at}
		value := e.binary(1, true)
		e.finish()
		p.release(tokens)
		return value != 0
	}
	t := p.scan()
	if t.Kind != Identifier {
		p.errorf(t.Position, "#%s needs a name", directive)
		p.skipLine()
		return false
	}
	return p.ask(t.Name) == (directive == "ifdef")
}

// ask is Defined, for a condition.
func (p *Preprocessor) ask(name Name) bool {
	if p.Defined(name) {
		return true
	}
	*p.entry(name) = askedFor
	return false
}

// expandLine returns the rest of the directive, with its macros expanded.
func (p *Preprocessor) expandLine() []Token {
	line := p.buffer()
	for t := p.scan(); t.Kind != newline; t = p.scan() {
		p.spend(t.Position, 1)
		line = append(line, t)
	}
	p.inIf = true
	expanded := p.appendExpanded(p.buffer(), line, p.position())
	p.inIf = false
	p.release(line)
	return expanded
}

func (p *Preprocessor) renumber(at Position) {
	tokens := p.expandLine()
	e := evaluator{p: p, tokens: tokens, at: at}
	if p.lineShift = e.binary(1, true) - p.line; p.LineIsNext {
		p.lineShift--
	}
	if len(e.tokens) > 0 && e.tokens[0].Kind == Stray {
		e.tokens = nil // a quoted file name, as build tools write
	} else if len(e.tokens) > 0 {
		p.file = e.binary(1, true)
	}
	e.finish()
	p.release(tokens)
}

func (p *Preprocessor) extension(at Position) {
	name := p.word()
	colon := p.scan()
	behavior := p.word()
	if name == "" || colon.Kind != Colon || !slices.Contains([]string{"require", "enable", "warn", "disable"}, behavior) {
		p.errorf(at, `expected "#extension name : behavior", with require, enable, warn or disable`)
		p.skipLine()
		return
	}
	p.Extensions = append(p.Extensions, Extension{name, behavior, at})
}

// macroName reads the name after #define or #undef. It is NoName after an error.
func (p *Preprocessor) macroName(directive string) Token {
	t := p.scan()
	switch {
	case t.Kind != Identifier:
		p.errorf(t.Position, "#%s needs a name", directive)
	case t.Name == nameDefined || strings.HasPrefix(p.Text(t.Name), "GL_") ||
		p.Defined(t.Name) && p.macros[p.macroOf[t.Name]].builtIn:
		p.errorf(t.Position, "cannot #%s %q: the name is reserved", directive, p.Text(t.Name))
	default:
		return t
	}
	p.skipLine()
	return Token{}
}
