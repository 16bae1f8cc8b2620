package glsl

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// guessDialects lists what a text without #version may be, the likeliest first.
func guessDialects(source string) []dialect {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return findWord(source, w) >= 0 })
	}
	guesses := []dialect{{version: 110}, {version: 100, es: true, web: true}}
	// A text that asks whether it is GLSL ES is written for both.
	if mentions("precision", "highp", "mediump", "lowp") && !(mentions("GL_ES") && mentions("__VERSION__")) {
		slices.Reverse(guesses)
	}
	// One that asks for its version expects its host to choose one.
	if mentions("__VERSION__") {
		guesses = append(guesses, dialect{version: 120}, dialect{version: 130})
	}
	if !mentions("mainImage") {
		return guesses
	}
	toy := dialect{version: 300, es: true, web: true, shadertoy: true}
	toys := []dialect{toy}
	// The site's older shaders are written for WebGL 1.
	if toy.compatibility = true; mentions("texture2D", "textureCube", "texture2DLodEXT", "texture2DGradEXT", "textureCubeLodEXT") {
		toys = append(toys, toy)
	}
	if mentions("main") {
		return append(guesses, toys...)
	}
	return toys
}

// mentions reports whether the preprocessed text has a name, or defines it as a macro.
func (p *parser) mentions(name pp.Name) bool {
	return name == p.mainImage && p.Defined(name) || slices.ContainsFunc(p.Tokens, func(t pp.Token) bool { return t.Name == name })
}

// addShadertoyMain appends the entry point that the site adds, placed at mainImage.
func (p *parser) addShadertoyMain(source string) {
	if !p.mentions(p.mainImage) {
		return
	}
	at := pp.Position{Line: int32(1 + strings.Count(source[:max(findWord(source, "mainImage"), 0)], "\n"))}
	if i := slices.IndexFunc(p.Tokens, func(t pp.Token) bool { return t.Name == p.mainImage }); i >= 0 {
		at = p.Tokens[i].Position
	}
	p.Append("void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }", at)
}

// keepSections drops the text that "#pragma stage" gives to another stage, as in libretro's slang files.
func (p *parser) keepSections(stage ir.Stage) {
	if len(p.Sections) < 2 {
		return
	}
	if stage == ir.StageUnknown {
		refuse(p.Sections[1].Position, "this file holds two stages; choose vertex or fragment")
	}
	kept, end := p.Tokens[:p.Sections[0].First], len(p.Tokens)-1
	for i, section := range p.Sections {
		last := end
		if i+1 < len(p.Sections) {
			last = p.Sections[i+1].First
		}
		if section.Stage == stage.String() {
			kept = append(kept, p.Tokens[section.First:last]...)
		}
	}
	p.Tokens = append(kept, p.Tokens[end])
}

// shapeChannels gives an iChannel the shape that its first use needs. On the
// site that is chosen apart from the text.
func (p *parser) shapeChannels(candidates [2][]*function, args []*node) {
	for _, a := range args {
		v := a.root()
		if v == nil || v.builtIn == nil || v.typ.kind != samplerKind || v.shaped {
			continue
		}
		v.shaped = true
		for _, name := range []string{"sampler2D", "samplerCube", "sampler3D"} {
			if a.typ = p.types[name]; p.exactOverload(candidates, args) != nil {
				v.typ = a.typ
				break
			}
		}
		a.typ = v.typ
	}
}

// stageMacros are the pairs that files with both stages test.
var stageMacros = [][2]string{{"VERTEX", "FRAGMENT"}, {"VERTEX_SHADER", "FRAGMENT_SHADER"}}

// stageMacro returns the macro that the text needs to become a shader of this
// stage, or "" if the text just preprocessed holds only one.
func (p *parser) stageMacro(stage ir.Stage) string {
	for _, pair := range stageMacros {
		vertex, fragment := p.Intern(pair[0]), p.Intern(pair[1])
		if p.Defined(vertex) || p.Defined(fragment) || !p.AskedFor(vertex) && !p.AskedFor(fragment) {
			continue
		}
		both := p.AskedFor(vertex) && p.AskedFor(fragment)
		if p.mentions(p.vocabulary.main) && stage == ir.StageUnknown && !both {
			continue
		}
		if stage == ir.Vertex || stage == ir.Fragment {
			return pair[stage-ir.Vertex]
		}
		p.Errors = nil
		refuse(pp.Position{Line: 1}, "this file holds two stages; choose vertex or fragment, or define %s or %s", pair[0], pair[1])
	}
	return ""
}

// guessStage goes by the first name that only one stage has. A shader with
// outputs but no gl_Position is a fragment shader.
func (p *parser) guessStage() (stage ir.Stage, isPlain bool) {
	depth := 0
	for _, t := range p.Tokens {
		w := p.wordOf(t.Name)
		switch {
		case w.stage == inVertex:
			return ir.Vertex, true
		case w.stage == inFragment:
			return ir.Fragment, true
		case w.stage == inCompute:
			return ir.Compute, true
		case t.Kind == pp.LeftParen:
			depth++
		case t.Kind == pp.RightParen:
			depth--
		case w.keyword == outKeyword && depth == 0:
			isPlain = true
		}
	}
	return ir.Fragment, isPlain
}

// otherLanguage recognises a text that failed because it is no GLSL at all.
func otherLanguage(source string) diag.List {
	for _, other := range []struct{ name, compiler, words string }{
		{"WGSL", "naga or tint", "@vertex @fragment @compute @builtin @group"},
		{"HLSL", "DXC or Slang", "SV_Target SV_TARGET SV_Target0 SV_Position SV_POSITION SV_DispatchThreadID cbuffer numthreads"},
	} {
		for word := range strings.FieldsSeq(other.words) {
			if i := findWord(source, word); i >= 0 {
				return diag.Errorf(1+strings.Count(source[:i], "\n"), 1,
					"%s text is not supported (%q); turn it into SPIR-V with %s, and give that instead", other.name, word, other.compiler)
			}
		}
	}
	return nil
}

// findWord returns the place of a whole word anywhere in the text, or -1.
func findWord(text, word string) int {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || text[i]|0x20-'a' < 26 || text[i]-'0' < 10)
	}
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return -1
		}
		if i += from; !isLetter(i-1) && !isLetter(i+len(word)) {
			return i
		}
		from = i + 1
	}
}
