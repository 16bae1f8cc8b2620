package compiler

import (
	"path"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/shadertest"
	"github.com/slotwise-gpu/slotwise/compiler/spirv"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// language is a front end.
type language struct {
	name    string
	endings []string
	// recognise reports whether a source without a telling name is in this language.
	recognise func(source []byte) bool
	// parse gets a nil target for the reference interpreter.
	parse func(source []byte, stage ir.Stage, o *Options, t *target.Target) (*ir.Module, error)
	// unwrap takes the place of parse in a format that holds GLSL.
	unwrap func(source []byte, stage ir.Stage) ([]byte, ir.Stage, error)
}

// languages are tried in order; the last takes whatever the others do not recognise.
var languages = []language{
	{name: "spirv", endings: []string{".spv", ".spvasm"}, parse: parseSPIRV, recognise: spirv.Recognise},
	{
		name: "shader_test", endings: []string{".shader_test"}, unwrap: stageOfTest,
		recognise: func(source []byte) bool { return shadertest.Recognise(string(source)) },
	},
	{name: "ir", endings: []string{".ir"}, parse: parseIR, recognise: func(source []byte) bool { return ir.IsText(string(source)) || machine.IsText(string(source)) }},
	{name: "glsl", endings: []string{".vert", ".frag", ".comp", ".glsl"}, parse: parseGLSL},
}

func parseGLSL(source []byte, stage ir.Stage, o *Options, t *target.Target) (*ir.Module, error) {
	options := glsl.Options{Stage: stage, Defines: o.Defines}
	if t != nil {
		options.Extensions = t.Extensions
	}
	return glsl.Compile(string(source), options)
}

func parseSPIRV(source []byte, stage ir.Stage, o *Options, _ *target.Target) (*ir.Module, error) {
	return spirv.Parse(source, spirv.Options{Entry: o.Entry, Stage: stage})
}

// parseIR ignores the stage, which the text itself gives.
func parseIR(source []byte, _ ir.Stage, _ *Options, _ *target.Target) (*ir.Module, error) {
	if machine.IsText(string(source)) {
		return nil, diag.Errorf(1, 1, "this is machine IR, which only the target on its first line can take")
	}
	return ir.Parse(string(source))
}

var stageEndings = map[string]ir.Stage{
	".vert": ir.Vertex, ".vs": ir.Vertex, ".vsh": ir.Vertex, ".frag": ir.Fragment, ".fs": ir.Fragment, ".fsh": ir.Fragment, ".comp": ir.Compute,
}

// refusedEndings name the stages whose text may look like that of a supported one.
var refusedEndings = map[string]string{
	".geom": "geometry", ".tesc": "tessellation", ".tese": "tessellation", ".mesh": "mesh", ".task": "mesh",
	".rgen": "ray-tracing", ".rchit": "ray-tracing", ".rahit": "ray-tracing", ".rmiss": "ray-tracing",
}

// stageOfName goes by the ending, or by the one before it in a name such as "blur.vert.glsl".
func stageOfName(name string) (ir.Stage, error) {
	last := ending(strings.TrimSuffix(strings.ToLower(name), ".glsl"))
	if what := refusedEndings[last]; what != "" {
		return ir.StageUnknown, diag.Errorf(1, 1, "%s shaders are not supported (the file's name has %q)", what, last)
	}
	return stageEndings[last], nil
}

// Languages returns the names that Options.Language may have.
func Languages() (names []string) {
	for _, l := range languages {
		names = append(names, l.name)
	}
	return names
}

// IsShaderFile reports whether a file's name ends as some language's do.
func IsShaderFile(name string) bool {
	return slices.ContainsFunc(languages, func(l language) bool { return slices.Contains(l.endings, ending(name)) })
}

func ending(name string) string { return strings.ToLower(path.Ext(name)) }

func findLanguage(source []byte, o *Options) (*language, error) {
	if o.Language != "" {
		i, err := choose("language", o.Language, Languages())
		if err != nil {
			return nil, err
		}
		return &languages[i], nil
	}
	i := slices.IndexFunc(languages, func(l language) bool { return slices.Contains(l.endings, ending(o.Name)) })
	if i < 0 {
		i = slices.IndexFunc(languages, func(l language) bool { return l.recognise == nil || l.recognise(source) })
	}
	return &languages[i], nil
}

// admit refuses a source that is too long, and evens out the ways that text is saved.
func admit(source []byte) ([]byte, error) {
	if len(source) > diag.MaxSourceBytes {
		return nil, diag.Errorf(0, 0, "the source has %d bytes; the limit is %d MB", len(source), diag.MaxSourceBytes>>20)
	}
	return diag.Text(source), nil
}

// parse runs the front end, and names its language.
func parse(source []byte, o *Options, t *target.Target) (*ir.Module, string, error) {
	l, err := findLanguage(source, o)
	if err != nil {
		return nil, "", err
	}
	asked, err := choose("stage", o.Stage, ir.StageNames)
	if err != nil {
		return nil, "", err
	}
	stage := ir.Stage(asked)
	if stage == ir.StageUnknown {
		if stage, err = stageOfName(o.Name); err != nil {
			return nil, l.name, err
		}
	}
	name := l.name
	if l.unwrap != nil {
		if source, stage, err = l.unwrap(source, stage); err != nil {
			return nil, name, err
		}
		l = &languages[len(languages)-1]
	}
	m, err := l.parse(source, stage, o, t)
	return m, name, err
}

// Parse returns a shader's portable IR as the front end gives it. Options.Target may be empty.
func Parse(source []byte, o Options) (m *ir.Module, err error) {
	defer catchBug(&err)
	var t *target.Target
	if o.Target != "" && o.Target != Reference {
		if t, err = FindTarget(o.Target); err != nil {
			return nil, err
		}
	}
	if source, err = admit(source); err != nil {
		return nil, err
	}
	m, _, err = parse(source, &o, t)
	return m, err
}
