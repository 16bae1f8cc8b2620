// Package glsl compiles GLSL to portable IR.
//
// The preprocessor (internal/pp) makes tokens of the whole text. The parser
// checks them as it builds a typed tree. The lowerer then turns the functions
// that main can reach into IR; the parser also uses it to evaluate constants.
package glsl

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Options say what the text does not.
type Options struct {
	// Stage is told from the text if it is StageUnknown.
	Stage ir.Stage
	// Defines are macros, by name, with the text that each stands for.
	Defines map[string]string
	// Extensions are the macros of the extensions that only some targets have,
	// such as GL_ARB_gpu_shader5.
	Extensions []string
	// DefaultVersion is for a text without #version: 120 or 330, say, or for GLSL
	// ES 100, 300, 310 or 320. With 0 the text is read as GLSL 1.10, WebGL 1 or Shadertoy.
	DefaultVersion int
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// Compile turns one shader into IR. Faults in the text come as a diag.List.
func Compile(source string, o Options) (*ir.Module, error) {
	if len(source) > diag.MaxSourceBytes {
		return nil, diag.Errorf(1, 1, "the shader is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	p := parsers.Get().(*parser)
	module, errors := p.compileText(source, o)
	if cap(p.Tokens) < 2*keptChunks*chunkSize {
		parsers.Put(p)
	}
	if len(errors) > 0 {
		slices.SortStableFunc(errors, func(a, b diag.Diagnostic) int { return a.Line - b.Line })
		return nil, errors
	}
	return module, nil
}

// compileText tries each dialect that the text may be in. If all fail, the
// errors are those of the likeliest.
func (p *parser) compileText(source string, o Options) (*ir.Module, diag.List) {
	p.vocabulary = language()
	version := p.Start(source, p.names)
	if len(p.Errors) > 0 {
		return nil, p.Errors
	}
	if version.Number == 0 && o.DefaultVersion != 0 {
		if version.Number = o.DefaultVersion; version.Number != 100 && slices.Contains(esVersions, version.Number) {
			version.Profile = "es"
		}
	}
	if version.Number != 0 {
		d, problem := dialectOf(version)
		if problem != "" {
			p.Report(version.Position, problem)
			return nil, p.Errors
		}
		module := p.compileAs(source, d, o)
		if module == nil && d.version >= 300 && p.mentions(p.mainImage) && !p.mentions(p.vocabulary.main) {
			d.shadertoy, d.web = true, true
			p.Start(source, p.names)
			module = p.compileAs(source, d, o)
		}
		return module, p.Errors
	}

	var first diag.List
	for _, d := range guessDialects(source) {
		p.Start(source, p.names)
		d.assumed = true
		if module := p.compileAs(source, d, o); module != nil {
			return module, nil
		}
		if first == nil || d.shadertoy && !d.compatibility && p.lacksMain {
			first = p.Errors
		}
	}
	if other := otherLanguage(source); other != nil {
		return nil, other
	}
	return nil, first
}

// compileAs goes on from Start. It returns nil if there are errors.
func (p *parser) compileAs(source string, d dialect, o Options) (module *ir.Module) {
	defer func() {
		r := recover()
		if stop, ok := r.(refusal); ok {
			p.Report(stop.at, stop.message)
		} else if r != nil && r != (tooManyErrors{}) {
			panic(r)
		}
	}()
	finished := p.preprocess(d, o)
	if macro := p.stageMacro(o.Stage); macro != "" {
		p.Start(source, p.names)
		p.Define(macro, "1")
		finished = p.preprocess(d, o)
	}
	if !finished || len(p.Errors) > 0 {
		return nil
	}
	if p.lacksMain = d.shadertoy && !p.mentions(p.vocabulary.main); p.lacksMain {
		if p.addShadertoyMain(source); len(p.Errors) > 0 {
			return nil
		}
	}
	p.keepSections(o.Stage)
	stage, isPlain := o.Stage, true
	if stage == ir.StageUnknown {
		stage, isPlain = p.guessStage()
	}
	p.prepare(d, stage)
	if p.translationUnit(); len(p.Errors) > 0 {
		return nil
	}
	if !isPlain {
		refuse(p.shader.main.at, "cannot tell which stage this shader is for; choose vertex, fragment or compute")
	}
	return p.lowerer.lower(p.functions)
}

func (p *parser) preprocess(d dialect, o Options) (finished bool) {
	p.Strict, p.LineIsNext = d.es && !d.web, d.es || d.version >= 330
	audience, profile := onDesktop, ""
	switch {
	case d.es:
		audience, profile = onES, "GL_ES"
	case d.compatibility:
		profile = "GL_compatibility_profile"
	case d.version >= 150:
		profile = "GL_core_profile"
	}
	macros := make([]pp.Name, 0, 64)
	if profile != "" {
		macros = append(macros, p.Intern(profile))
	}
	if d.es || d.version >= 130 {
		macros = append(macros, p.Intern("GL_FRAGMENT_PRECISION_HIGH"))
	}
	for i, e := range extensions {
		if e.in&audience != 0 && (e.in&perTarget == 0 || slices.Contains(o.Extensions, e.name)) {
			macros = append(macros, p.extensionMacros[i])
		}
	}
	p.Predefine("1", macros...)
	p.Predefine(strconv.Itoa(d.version), p.Intern("__VERSION__"))
	if d.shadertoy {
		p.Define("HW_PERFORMANCE", "1")
	}
	if len(o.Defines) > 0 {
		for _, name := range slices.Sorted(maps.Keys(o.Defines)) {
			p.Define(name, o.Defines[name])
		}
	}
	return p.Run()
}

// enabledFeatures reads the #extension lines. They count for the whole shader.
func (p *parser) enabledFeatures(d dialect) (enabled feature) {
	other := onES
	if d.es {
		other = onDesktop
	}
	for _, line := range p.Extensions {
		i := slices.IndexFunc(extensions, func(e extension) bool { return e.name == line.Name && e.in&(onDesktop|onES) != other })
		switch {
		case line.Name == "all" && (line.Behavior == "require" || line.Behavior == "enable"):
			p.errorf(line.Position, `"#extension all" takes only warn or disable`)
		case i < 0 && line.Behavior == "require":
			refuse(line.Position, "the extension %s is not supported in %s", line.Name, d)
		case i >= 0 && line.Behavior != "disable":
			enabled |= extensions[i].features
		}
	}
	if d.web {
		enabled |= derivatives
	}
	return enabled
}

// prepare readies the parser for new tokens, and keeps its memory.
func (p *parser) prepare(d dialect, stage ir.Stage) {
	if p.arrays == nil {
		p.arrays, p.takenLocations = arrayTypes{}, map[[3]int]*variable{}
	}
	clear(p.arrays)
	clear(p.takenLocations)
	p.shader = shader{dialect: d, stage: stage, globals: p.globals[:0], arrays: p.arrays, allInvariant: p.AllInvariant, keepsOrder: p.AllInvariant}
	p.progress = progress{}
	p.functions, p.allParameters, p.arguments = p.functions[:0], p.allParameters[:0], p.arguments[:0]
	p.literals = append(p.literals[:0], make([]ir.Value, p.Len())...)
	p.scopes.reset(p.Len(), len(p.words))
	p.nodes.reset()
	p.variables.reset()
	p.qualifierSets.reset()
	p.userFunctions.reset()
	p.lowerer.reset(&p.shader)
	p.features = d.features(p.enabledFeatures(d), stage)
	if stage == ir.Compute {
		p.require(computeShaders, pp.Position{Line: 1}, "a compute shader")
	}
}
