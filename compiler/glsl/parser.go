package glsl

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Limits on what one shader declares.
const (
	maxVariableScalars = 1 << 16 // outside storage buffers
	maxTypeScalars     = 1 << 26
	maxFields          = 1024
	maxLeaves          = 1 << 14
	maxOverloads       = 256
	maxParameters      = 256
)

// shader is what the parser gives the lowering.
type shader struct {
	dialect
	stage              ir.Stage
	main               *function
	prologue           function // its body initialises the global variables
	globals            []*variable
	localSize          [3]int
	allInvariant       bool
	keepsOrder         bool // something is precise or invariant
	integerPixelCenter bool
	upperLeft          bool // is the origin of gl_FragCoord
	hasComponents      bool
	highestBinding     builtin.Bindings
	arrays             arrayTypes
}

// parser checks as it parses, since GLSL declares everything before its use.
type parser struct {
	pp.Preprocessor
	shader
	*vocabulary
	lowerer   lowerer // which also evaluates constant expressions
	features  feature
	lacksMain bool // so Shadertoy's was added

	token pp.Token
	kind  pp.Kind // of token, keywords told apart
	index int

	scopes
	progress
	functions      []*function
	allParameters  []parameter
	takenLocations map[[3]int]*variable // by storage, location and component
	arguments      []*node              // a stack, for nested calls
	literals       []ir.Value           // by Name, for floats

	nodes         arena[node]
	variables     arena[variable]
	qualifierSets arena[qualifiers]
	userFunctions arena[function]
}

// progress is the part of a parser that starts at zero for each shader.
type progress struct {
	function         *function
	nestedPrototypes []*function
	initializers     nodeList
	writeOnlyUses    []*node
	blockDefaults    [2]qualifiers // for uniform blocks and for buffers
	breakable        *node         // the innermost loop or switch
	loops            int
	region, regions  int32
	switchScope      int32
	nesting          int
	complaints       int  // errors, with the repeats that a macro makes
	recovered        bool // from a syntax error, so declarations may have been missed
}

// syntaxError is the panic that abandons a statement or a declaration; the other
// two abandon the shader.
type (
	syntaxError   struct{}
	tooManyErrors struct{}
	refusal       struct {
		at      pp.Position
		message string
	}
)

func refuse(at pp.Position, format string, args ...any) {
	panic(refusal{at, fmt.Sprintf(format, args...)})
}

func (p *parser) errorf(at pp.Position, format string, args ...any) {
	p.Report(at, fmt.Sprintf(format, args...))
	if p.complaints++; len(p.Errors) >= pp.MaxErrors || p.complaints > 5*pp.MaxErrors {
		panic(tooManyErrors{})
	}
}

func (p *parser) has(f feature) bool { return p.features&f != 0 }

// require reports an error unless the shader has the feature.
func (p *parser) require(f feature, at pp.Position, what string) {
	if !p.has(f) {
		p.errorf(at, "%s %s", what, p.requirement(f))
	}
}

var noWord word

func (p *parser) wordOf(name pp.Name) *word {
	if int(name) < len(p.words) {
		return &p.words[name]
	}
	return &noWord
}

func (p *parser) kindOf(t pp.Token) pp.Kind {
	if t.Kind == pp.Identifier && int(t.Name) < len(p.words) {
		if w := &p.words[t.Name]; w.needs&p.features != 0 {
			return w.keyword
		}
	}
	return t.Kind
}

func (p *parser) seek(index int) {
	p.index = min(index, len(p.Tokens)-1)
	p.token = p.Tokens[p.index]
	p.kind = p.kindOf(p.token)
}

// advance returns the current token and moves on.
func (p *parser) advance() pp.Token {
	t := p.token
	p.seek(p.index + 1)
	return t
}

func (p *parser) peek(ahead int) pp.Kind {
	return p.kindOf(p.Tokens[min(p.index+ahead, len(p.Tokens)-1)])
}

func (p *parser) accept(kind pp.Kind) bool {
	if p.kind != kind {
		return false
	}
	p.seek(p.index + 1)
	return true
}

func (p *parser) expect(kind pp.Kind) {
	if !p.accept(kind) {
		p.unexpected(strconv.Quote(kind.String()))
	}
}

func (p *parser) identifier() pp.Token {
	if p.kind != pp.Identifier {
		p.unexpected("a name")
	}
	return p.advance()
}

func (p *parser) unexpected(wanted string) {
	at, text := p.token.Position, p.Spelling(p.token)
	switch p.kind {
	case pp.End:
		refuse(at, "expected %s, but the shader ends here", wanted)
	case unsupportedKeyword:
		p.refuseUnsupported(p.token)
	case reservedKeyword:
		p.errorf(at, "%q is a reserved word", text)
	case pp.Stray:
		p.errorf(at, "the character %q is not part of GLSL", text)
	default:
		p.errorf(at, "expected %s, found %q", wanted, text)
	}
	panic(syntaxError{})
}

func (p *parser) refuseUnsupported(t pp.Token) {
	if what := p.wordOf(t.Name).unsupported; what != "" {
		refuse(t.Position, "%s are not supported (%q)", what, p.Text(t.Name))
	}
	text := p.Text(t.Name)
	for _, family := range unsupportedFamilies {
		if rest, ok := strings.CutPrefix(text, family.prefix); ok && rest != "" && unicode.IsUpper(rune(rest[0])) && p.features&vulkan != 0 {
			refuse(t.Position, "%s are not supported (%q)", family.what, text)
		}
	}
}

// enter counts one more level of nesting; the caller takes it off again.
func (p *parser) enter() {
	if p.nesting++; p.nesting > diag.MaxNesting+nestingAllowance {
		refuse(p.token.Position, "the shader is nested more than %d deep", diag.MaxNesting)
	}
}

// nestingAllowance covers the levels of a plain statement, so that the limit
// counts what a reader would.
const nestingAllowance = 4

// recovering runs parse. After a syntax error it skips to the end of the
// statement or declaration, so that one run reports several errors.
func (p *parser) recovering(parse func(*parser) *node) (n *node) {
	start, depth, nesting, arguments := p.index, p.depth, p.nesting, len(p.arguments)
	function, breakable, loops := p.function, p.breakable, p.loops
	finished := false
	defer func() {
		if finished {
			return
		}
		if r := recover(); r != (syntaxError{}) {
			panic(r)
		}
		for p.depth > depth {
			p.closeScope()
		}
		p.nesting, p.arguments, p.recovered = nesting, p.arguments[:arguments], true
		p.function, p.breakable, p.loops = function, breakable, loops
		p.skipStatement(start)
	}()
	n = parse(p)
	finished = true
	return n
}

// skipStatement moves to the end of the statement that began at start and failed here.
func (p *parser) skipStatement(start int) {
	failed, braces, parentheses := p.index, 0, 0
	p.seek(start)
	for isFor := p.kind == forKeyword; p.kind != pp.End; {
		if p.kind == pp.RightBrace && braces == 0 && p.index > start {
			return
		}
		past, kind := p.index >= failed, p.kind
		p.advance()
		switch kind {
		case pp.LeftBrace:
			braces++
		case pp.RightBrace:
			braces--
		case pp.LeftParen:
			parentheses++
		case pp.RightParen:
			parentheses--
		}
		ends := kind == pp.RightBrace || kind == pp.Semicolon && (!isFor || parentheses <= 0)
		if past && ends && braces <= 0 && p.kind != elseKeyword {
			return
		}
	}
}

func (p *parser) newNode(kind nodeKind, at pp.Position, t *dataType) *node {
	n := p.nodes.new()
	n.kind, n.at, n.typ = kind, at, t
	return n
}

// newRegion starts a stretch of code that may run more or less often than the
// one before, and returns that one.
func (p *parser) newRegion() int32 {
	outer := p.region
	p.regions++
	p.region = p.regions
	return outer
}

// translationUnit parses the whole shader.
func (p *parser) translationUnit() {
	p.function = &p.prologue
	p.setDefaultPrecisions()
	p.openScope()
	for p.seek(0); p.kind != pp.End; {
		p.initializers.add(p.recovering((*parser).declaration))
	}
	p.prologue.body = p.newNode(blockNode, pp.Position{}, nil)
	p.prologue.body.a = p.initializers.first
	if p.recovered {
		return
	}
	p.checkCalls()
	p.checkWriteOnly()
	switch {
	case len(p.Errors) > 0:
	case p.shader.main == nil || p.shader.main.body == nil:
		p.errorf(p.token.Position, "the shader has no main function")
	case p.stage == ir.Compute && p.localSize[0] == 0:
		p.localSize = [3]int{1, 1, 1} // as in Vulkan
	}
}
