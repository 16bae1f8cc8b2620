package ir

import (
	"errors"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// parser reads the declarations first and the functions' bodies after them, so
// the order of the text does not matter.
type parser struct {
	scanner
	m       *Module
	symbols map[string]symbol
	labels  []string // of the symbols, in order
	// declaredAt holds the token of each buffer, member and texture, for the checks that need them all.
	declaredAt map[symbol]int

	functions map[string]int
	headers   []header
	variables
	b      Builder
	loops  []*join
	depth  int
	weight int // what has been built so far, in operands
}

// header is where a function's parameters and body are.
type header struct {
	params []int
	body   int
}

func newParser(source string, firstLine int) (*parser, error) {
	if len(source) > diag.MaxSourceBytes {
		return nil, diag.Errorf(1, 1, "the source is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	p := &parser{m: &Module{Interface: Interface{Stage: Fragment}}, symbols: map[string]symbol{}, declaredAt: map[symbol]int{}}
	p.scan(source, int32(firstLine), math.MaxInt)
	p.linkBraces()
	return p, nil
}

// IsText reports whether a text starts as the text form of the IR does.
func IsText(source string) bool {
	var s scanner
	if s.scan(source, 1, 5); len(s.tokens) < 4 {
		return false
	}
	switch s.text(0) {
	case "ir":
		return s.text(1) == "version"
	case "stage", "func", "block", "storage", "uniforms", "workgroup":
		return true
	}
	return slices.Contains(declarationWords, s.text(0)) && (s.kind(2) == ':' || s.kind(1) == '{')
}

// Parse reads the text form, and builds SSA from its variables. Instructions get
// the lines of the text. The error is a diag.List.
func Parse(source string) (*Module, error) {
	p, err := newParser(source, 1)
	if err != nil {
		return nil, err
	}
	if p.text(0) == "ir" {
		if !p.line(p.version) {
			return nil, p.result()
		}
	}
	p.m.Funcs, p.headers, p.functions = []*Func{nil}, []header{{}}, map[string]int{}
	for !p.sees(tokenEnd) && !p.stopped() {
		if p.accept('}') {
			p.report(p.at-1, "this brace closes nothing")
			p.accept(tokenNewline)
			continue
		}
		p.line(p.topLevel)
	}
	p.finishDeclarations()
	if p.m.Main() == nil && len(p.errors) == 0 {
		p.report(p.at, "there is no entry point; add func main() { ... }")
	}
	if len(p.errors) > 0 {
		return nil, p.result()
	}
	p.findVariables()
	for n := range p.headers {
		p.at = p.headers[n].body
		p.line(func() { p.body(n) })
	}
	if len(p.errors) > 0 {
		return nil, p.result()
	}
	err = Verify(p.m)
	if fault, ok := errors.AsType[*Fault](err); ok {
		return nil, diag.Errorf(int(fault.Func.Code[fault.Index].Line), 1, "%s", fault.Message)
	}
	return p.m, err
}

// ParseInterface reads what PrintInterface writes from the start of a text,
// whose first line has the given number. It stops at a line that starts with no
// word of such a declaration, and returns the text from there, with its number.
func ParseInterface(source string, firstLine int) (in *Interface, rest string, restLine int, err error) {
	p, err := newParser(source, firstLine)
	if err != nil {
		return nil, "", 0, err
	}
	for p.text(p.at) != "local" && slices.Contains(declarationWords, p.text(p.at)) && !p.stopped() {
		p.line(p.declaration)
	}
	p.finishDeclarations()
	start := int(p.tokens[p.at].start)
	for start > 0 && (p.source[start-1] == ' ' || p.source[start-1] == '\t') {
		start--
	}
	return &p.m.Interface, p.source[start:], int(p.tokens[p.at].line), p.result()
}

func (p *parser) version() {
	if p.at++; !p.acceptWord("version") {
		p.unexpected(`"version"`)
	}
	if version := p.integer("the version", 0, math.MaxInt32); version != TextVersion {
		p.fail(p.at-1, "this is version %d of the text form, but slotwise reads version %d", version, TextVersion)
	}
}

func (p *parser) topLevel() {
	switch word := p.text(p.at); {
	case word == "func":
		p.function()
	case slices.Contains(declarationWords, word):
		p.declaration()
	case p.sees(tokenValue) || OpNamed(word) != OpInvalid || p.symbols[word].op != OpInvalid:
		p.fail(p.at, "instructions belong inside a function, such as func main() { ... }")
	default:
		p.oneOf("declaration", append([]string{"func"}, declarationWords...))
	}
}

// function reads a function's header, and skips its body.
func (p *parser) function() {
	p.at++
	at := p.at
	f, h := &Func{Name: p.expect(tokenWord, "the function's name")}, header{}
	if _, taken := p.functions[f.Name]; taken {
		p.fail(at, "function %s is defined twice", f.Name)
	}
	if p.accept('(') {
		for more := !p.sees(')'); more; more = p.accept(',') {
			h.params = append(h.params, p.at)
			p.expect(tokenValue, "a parameter such as %x")
			p.expectMark(':')
			f.Params = append(f.Params, p.scalarType())
		}
		p.expectMark(')')
	}
	for more := p.accept(':'); more; more = p.accept(',') {
		f.Results = append(f.Results, p.scalarType())
	}
	h.body = p.at
	p.braces(func() { p.at = int(p.tokens[h.body].link) })
	if f.Name != "main" {
		p.functions[f.Name], p.m.Funcs, p.headers = len(p.m.Funcs), append(p.m.Funcs, f), append(p.headers, h)
		return
	}
	if len(f.Params)+len(f.Results) > 0 {
		p.fail(at, "main has no parameters and no results")
	}
	p.functions[f.Name], p.m.Funcs[0], p.headers[0] = 0, f, h
}

func (p *parser) body(n int) {
	f, h := p.m.Funcs[n], p.headers[n]
	p.b = Builder{Func: f, Line: p.tokens[h.body].line}
	for k, at := range h.params {
		if p.variable(at).value != None {
			p.fail(at, "parameter %s is named twice", p.text(at))
		}
		p.variable(at).value = p.b.Emit(OpParam, f.Params[k], uint32(k), 0)
	}
	p.block(nil)
	if p.b.Reachable() && len(f.Results) > 0 && len(p.errors) == 0 {
		p.report(p.at-1, "%s can end without returning its results", f.Name)
	}
	p.b.Finish()
}
