// Package pp is GLSL's scanner and preprocessor: text in, tokens out.
package pp

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// Limits on the work that a text can ask for.
const (
	MaxTokens    = 2_000_000
	MaxErrors    = 20
	maxExpansion = 4 * MaxTokens // tokens and pasted bytes that macros handle on the way
)

// Version is what a #version line says. Number is 0 if there is none.
type Version struct {
	Number  int
	Profile string
	Position
}

// Extension is one #extension line.
type Extension struct {
	Name, Behavior string
	Position
}

// Section is the text from one "#pragma stage" to the next.
type Section struct {
	Stage string
	First int // of its tokens
	Position
}

// Preprocessor turns one text into tokens: Start, any Define, then Run. It may
// be used again, and keeps its memory.
type Preprocessor struct {
	Names
	Tokens       []Token // ends with End
	Extensions   []Extension
	Sections     []Section
	AllInvariant bool // #pragma STDGL invariant(all)
	Errors       diag.List
	// Strict applies GLSL ES's rule that #if may not read an undefined name.
	Strict bool
	// LineIsNext makes "#line n" number the next line n, not n + 1.
	LineIsNext bool

	scanner
	source      string
	nextComment int
	lineShift   int32
	file        int32
	conditions  []condition

	macroOf   []int32 // by Name: an index into macros, 0, or askedFor
	macros    []macro
	bodies    []Token
	contexts  []context
	spare     [][]Token
	depth     int
	expansion int
	inIf      bool
}

// askedFor marks a name that a condition tested while it was no macro.
const askedFor = -1

// stopped is the panic that ends a run early.
type stopped struct{}

// Start begins a text and reads its #version line.
func (p *Preprocessor) Start(source string, vocabulary *Names) Version {
	source = normalize(strings.TrimPrefix(source, "\uFEFF"))
	p.restart(vocabulary)
	*p = Preprocessor{
		Names: p.Names, Tokens: p.Tokens[:0], Extensions: p.Extensions[:0], conditions: p.conditions[:0],
		macroOf: p.macroOf[:0], macros: append(p.macros[:0], macro{}), bodies: p.bodies[:0],
		contexts: p.contexts[:0], spare: p.spare,
		scanner: scanner{text: source, line: 1, lineIsBlank: true}, source: source, nextComment: -1,
	}
	p.setMacro(nameLine, macro{builtIn: true})
	p.setMacro(nameFile, macro{builtIn: true})

	p.skipSpace()
	start := p.scanner
	if t := p.scan(); t.Kind == Hash {
		if p.inDirective = true; p.word() == "version" {
			return p.version(t.Position)
		}
	}
	p.scanner, p.Errors = start, p.Errors[:min(len(p.Errors), 1)]
	return Version{}
}

func (p *Preprocessor) version(at Position) Version {
	v := Version{Position: at}
	t := p.scan()
	n, ok := p.integer(t)
	if v.Number = int(n); !ok || n == 0 {
		p.errorf(t.Position, "#version needs a number, such as 330 or 300 es")
	}
	v.Profile = p.word()
	p.endDirective("version")
	return v
}

// Run preprocesses the rest of the text. It reports whether it reached the end.
func (p *Preprocessor) Run() (finished bool) {
	defer func() {
		if r := recover(); r != nil && r != (stopped{}) {
			panic(r)
		}
		p.Tokens = append(p.Tokens, Token{Position: p.position()})
	}()
	for {
		var t Token
		if len(p.contexts) > 0 {
			t = p.next()
		} else if t = p.scan(); t.Kind == Hash {
			p.directive(t.Position)
			continue
		}
		if t.Kind == End {
			break
		}
		if t.Kind == Identifier && p.Defined(t.Name) && p.expand(&t) {
			continue
		}
		if n := len(p.Tokens); n == MaxTokens {
			p.stop(t.Position, "the shader has more than %d tokens once its macros are expanded", MaxTokens)
		} else if n == cap(p.Tokens) {
			p.Tokens = slices.Grow(p.Tokens, max(n, 1024)) // append would grow by only a quarter
		}
		p.Tokens = append(p.Tokens, t)
	}
	if n := len(p.conditions); n > 0 {
		p.errorf(p.conditions[n-1].Position, "this #if has no #endif")
	}
	return true
}

// Append preprocesses text of the compiler's own after Run, and places it all at one position.
func (p *Preprocessor) Append(text string, at Position) {
	first := len(p.Tokens) - 1
	end := p.Tokens[first]
	p.scanner, p.Tokens = scanner{text: text, line: at.Line}, p.Tokens[:first]
	p.Run()
	for i := first; i < len(p.Tokens); i++ {
		p.Tokens[i].Position = at
	}
	p.Tokens[len(p.Tokens)-1] = end
}

// AskedFor reports whether a condition tested the name, and it was never defined.
func (p *Preprocessor) AskedFor(name Name) bool {
	return int(name) < len(p.macroOf) && p.macroOf[name] == askedFor
}

// Report adds an error, unless there are too many or it is a repeat.
func (p *Preprocessor) Report(at Position, message string) {
	if len(p.Errors) >= MaxErrors {
		return
	}
	d := diag.Diagnostic{Line: int(at.Line), Message: message}
	if at.Line > 0 {
		before := p.source[:min(int(at.Offset), len(p.source))] // appended text lies outside it
		d.Column = 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	}
	if n := len(p.Errors); n == 0 || p.Errors[n-1].Line != d.Line || p.Errors[n-1].Column != d.Column {
		p.Errors = append(p.Errors, d)
	}
}

func (p *Preprocessor) errorf(at Position, format string, args ...any) {
	if len(p.Errors) < MaxErrors {
		p.Report(at, fmt.Sprintf(format, args...))
	}
}

func (p *Preprocessor) stop(at Position, format string, args ...any) {
	p.errorf(at, format, args...)
	panic(stopped{})
}
