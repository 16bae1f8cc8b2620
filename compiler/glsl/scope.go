package glsl

import (
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// symbol is what a name means in one scope: a variable, a struct or functions.
// A default precision is scoped alike, so it is a symbol named by its type.
type symbol struct {
	name      pp.Name
	depth     int32
	shadowed  int32
	member    int32 // of the unnamed block that variable is
	precision precision
	blocks    uint8 // a bit for each storage with a block of this name
	variable  *variable
	typ       *dataType
	overloads []*function
}

// scopes is a stack of symbols, with the innermost of each name at hand.
type scopes struct {
	symbols   []symbol // the first stands for none
	innermost []int32  // by Name
	builtIns  []*variable
	depth     int32
}

func (s *scopes) reset(names, words int) {
	clear(s.symbols)
	s.symbols, s.depth = append(s.symbols[:0], symbol{}), 0
	s.innermost = append(s.innermost[:0], make([]int32, names)...)
	s.builtIns = append(s.builtIns[:0], make([]*variable, words)...)
}

func (s *scopes) openScope() { s.depth++ }

func (s *scopes) closeScope() {
	last := len(s.symbols) - 1
	for ; s.symbols[last].depth == s.depth; last-- {
		s.innermost[s.symbols[last].name] = s.symbols[last].shadowed
	}
	s.symbols = s.symbols[:last+1]
	s.depth--
}

// lookup's result is valid until the next bind.
func (s *scopes) lookup(name pp.Name) *symbol { return &s.symbols[s.innermost[name]] }

func (s *scopes) bind(name pp.Name, meaning symbol) {
	meaning.name, meaning.depth, meaning.shadowed = name, s.depth, s.innermost[name]
	s.innermost[name] = int32(len(s.symbols))
	s.symbols = append(s.symbols, meaning)
}

// resolve is lookup, but for GLSL 1.10, where functions and variables do not hide each other.
func (p *parser) resolve(name pp.Name, asFunction bool) *symbol {
	s := p.lookup(name)
	for p.version == 110 && (asFunction && s.variable != nil || !asFunction && s.overloads != nil) {
		s = &p.symbols[s.shadowed]
	}
	return s
}

// define binds a name that the shader declares.
func (p *parser) define(name pp.Token, meaning symbol) {
	old := p.resolve(name.Name, meaning.overloads != nil)
	if old.depth == p.depth && !replaces(meaning.variable, old.variable) {
		p.errorf(name.Position, "%q is already declared in this scope", p.Text(name.Name))
	}
	if strings.HasPrefix(p.Text(name.Name), "gl_") {
		p.errorf(name.Position, `cannot declare %q: names that start with "gl_" are reserved`, p.Text(name.Name))
	}
	p.bind(name.Name, meaning)
}

// replaces reports whether a variable may take the name of another in its scope:
// one that stood in after an error, or an unused array that it gives a size and values.
func replaces(v, old *variable) bool {
	return old != nil && (old.typ == errorType ||
		v != nil && old.typ.isUnsized() && old.reach == 0 && !v.typ.isUnsized() && fitted(old.typ, v.typ) == v.typ)
}

// builtInVariable returns this shader's copy of a predeclared variable, or nil.
func (p *parser) builtInVariable(name pp.Token) *variable {
	for _, row := range p.wordOf(name.Name).variables {
		if !p.has(row.needs) || !row.stages.has(p.stage) {
			continue
		}
		if v := p.builtIns[name.Name]; v != nil {
			return v
		}
		v := p.variables.new()
		*v = variable{name: p.Text(name.Name), at: name.Position, typ: p.types[row.typeName], storage: row.storage, builtIn: row, global: true}
		v.qualifiers = p.newQualifiers(name.Position)
		if row.length > 0 {
			v.typ = p.arrays.of(v.typ, row.length)
		}
		if p.es && v.typ != boolType {
			if v.precision = row.precision; v.precision == noPrecision || p.dialect.shadertoy {
				v.precision = highPrecision
			}
		}
		if row.system == workgroupSize {
			if p.localSize[0] == 0 {
				p.errorf(name.Position, "gl_WorkGroupSize is used before the layout that gives it")
			}
			v.constant = p.lowerer.Vec(ir.Int(int32(p.localSize[0])), ir.Int(int32(p.localSize[1])), ir.Int(int32(p.localSize[2])))
		}
		for _, value := range row.values {
			v.constant = append(v.constant, ir.Int(value))
		}
		p.builtIns[name.Name] = v
		p.globals = append(p.globals, v)
		return v
	}
	return nil
}

// reportUnknown explains a name that means nothing here. It may belong to
// another version or stage, or be misspelt; fits says which names could be meant.
func (p *parser) reportUnknown(name pp.Token, what string, fits func(*symbol, *word) bool) {
	p.refuseUnsupported(name)
	w, text := p.wordOf(name.Name), p.Text(name.Name)
	var needs feature
	for _, row := range w.variables {
		if row.stages.has(p.stage) {
			needs |= row.needs
		}
	}
	if w.overloads != nil && what == "function" {
		for _, f := range w.overloads() {
			needs |= f.needs
		}
	}
	switch {
	case needs == shadertoy:
		p.errorf(name.Position, "%q is not declared; Shadertoy's uniforms come only with a mainImage", text)
	case needs&(deprecated|compatibility|deprecatedDesktop) != 0 && !p.has(needs) && p.has(glsl130):
		p.errorf(name.Position, "%q was removed before %s", text, p.dialect)
	case needs|w.needs != 0 && !p.has(needs|w.needs):
		p.require(needs|w.needs, name.Position, `"`+text+`"`)
	case len(w.variables) > 0 && needs == 0:
		p.errorf(name.Position, "%q does not exist in a %s shader", text, p.stage)
	case p.recovered:
	case what == "variable":
		p.errorf(name.Position, "%q is not declared%s", text, p.suggest(text, fits))
	default:
		p.errorf(name.Position, "unknown %s %q%s", what, text, p.suggest(text, fits))
	}
}

func (p *parser) suggest(text string, fits func(*symbol, *word) bool) string {
	const longest, most = 64, 5000 // so that a huge shader's errors still come at once
	var known []string
	for name := range pp.Name(len(p.innermost)) {
		if len(text) <= longest && len(known) < most && fits(p.lookup(name), p.wordOf(name)) {
			known = append(known, p.Text(name))
		}
	}
	return diag.Suggest(text, known)
}

func (p *parser) setDefaultPrecisions() {
	if !p.es {
		return
	}
	set := func(name string, to precision) { p.bind(p.types[name].precisionWord, symbol{precision: to}) }
	if p.dialect.shadertoy {
		for _, t := range p.samplers {
			set(t.name, highPrecision)
		}
	} else {
		set("sampler2D", lowPrecision)
		set("samplerCube", lowPrecision)
		set("samplerExternalOES", lowPrecision)
	}
	if p.stage == ir.Fragment && !p.dialect.shadertoy {
		set("int", mediumPrecision)
	} else {
		set("int", highPrecision)
		set("float", highPrecision)
	}
}

// precisionOf gives a declaration the precision that it states, or else the default.
func (p *parser) precisionOf(t *dataType, stated precision, at pp.Position) precision {
	switch {
	case t.precisionWord == pp.NoName:
		if inner := t.innermost(); stated != noPrecision && inner != errorType && inner.kind != samplerKind {
			p.errorf(at, "%s cannot have a precision", t)
		}
		return noPrecision
	case !p.es:
		return noPrecision
	case stated != noPrecision:
		return stated
	}
	stated = p.lookup(t.precisionWord).precision
	if stated == noPrecision {
		p.errorf(at, `%s has no default precision here; add "precision highp %s;"`, t, p.Text(t.precisionWord))
		p.bind(t.precisionWord, symbol{precision: highPrecision})
	}
	return stated
}
