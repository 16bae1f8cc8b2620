// Package shadertest reads the .shader_test files of piglit and shader-db.
// Package render runs their commands.
package shadertest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Test is one file.
type Test struct {
	// Width and Height are the window's size.
	Width, Height int
	// VertexData and Commands are the lines of those sections.
	VertexData, Commands []Line
	// Unsupported holds an error for each section that a run could not honour.
	Unsupported diag.List

	version string
	shaders [ir.Compute + 1]*shader
}

// Line is a line's words, without its comment and the punctuation between numbers.
type Line struct {
	Number int
	Words  []string
}

type shader struct {
	header      int // its line
	text        strings.Builder
	passthrough bool
}

const (
	passthroughHeader = "vertex shader passthrough"
	defaultSide       = 250
)

var (
	shaderHeaders = []string{ir.Vertex: "vertex shader", ir.Fragment: "fragment shader", ir.Compute: "compute shader"}
	otherHeaders  = []string{"require", "test", "vertex data"}
	// lackingHeaders are piglit's, for features that slotwise does not have.
	lackingHeaders = []string{
		"geometry shader", "geometry layout", "tessellation control shader", "tessellation evaluation shader",
		"vertex program", "fragment program", "vertex shader spirv", "fragment shader spirv", "compute shader spirv",
	}
	headers = slices.Concat(shaderHeaders[1:], []string{passthroughHeader}, otherHeaders, lackingHeaders)
)

// header returns the name in a line such as "[test]", or "".
func header(line string) string {
	if inner, ok := strings.CutPrefix(line, "["); ok {
		name, _, closed := strings.Cut(inner, "]")
		if words := strings.Fields(name); closed && len(words) > 0 && strings.Trim(strings.Join(words, ""), "abcdefghijklmnopqrstuvwxyz") == "" {
			return strings.Join(words, " ")
		}
	}
	return ""
}

// Recognise reports whether a text has a section of a shader_test.
func Recognise(source string) bool {
	for line := range strings.Lines(source) {
		if slices.Contains(headers, header(strings.TrimSpace(line))) {
			return true
		}
	}
	return false
}

// Parse splits a file into its sections. Its errors are of type diag.List.
func Parse(source string) (*Test, error) {
	if len(source) > diag.MaxSourceBytes {
		return nil, diag.Errorf(1, 1, "the source is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	t := &Test{Width: defaultSide, Height: defaultSide}
	var current *shader
	section, number := "", 0
	for text := range strings.Lines(strings.TrimPrefix(source, "\ufeff")) {
		number++
		var err error
		// In a shader, an indented "[i]" may be the rest of an expression.
		switch name := header(strings.TrimSpace(text)); {
		case slices.Contains(headers, name) || name != "" && section != "" && text[0] == '[':
			section = name
			current, err = t.begin(name, number)
		case current != nil:
			current.text.WriteString(text)
		default:
			err = t.add(section, Line{number, split(text)})
		}
		if err != nil {
			return nil, err
		}
	}
	if t.shaders == [len(t.shaders)]*shader{} {
		return nil, append(t.Unsupported, diag.Errorf(1, 1, "there is no [vertex shader], [fragment shader] or [compute shader]")...)
	}
	return t, nil
}

func split(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n(),;", r) })
}

// begin starts a section, and returns its shader if it has one.
func (t *Test) begin(name string, line int) (*shader, error) {
	stage := slices.Index(shaderHeaders, strings.TrimSuffix(name, " passthrough"))
	switch {
	case !slices.Contains(headers, name):
		return nil, diag.Errorf(line, 1, "unknown section [%.40s]%s", name, diag.Suggest(name, headers))
	case slices.Contains(lackingHeaders, name):
		t.Unsupported = append(t.Unsupported, diag.Errorf(line, 1, "the section [%s] is not supported", name)...)
	case stage > 0 && t.shaders[stage] != nil:
		return nil, diag.Errorf(line, 1, "linking several %s shaders is not supported", ir.Stage(stage))
	case stage > 0:
		t.shaders[stage] = &shader{header: line, passthrough: name == passthroughHeader}
		return t.shaders[stage], nil
	}
	return nil, nil
}

func (t *Test) add(section string, line Line) error {
	switch {
	case len(line.Words) == 0:
	case section == "test":
		t.Commands = append(t.Commands, line)
	case section == "vertex data":
		t.VertexData = append(t.VertexData, line)
	case section == "require" && line.Words[0] == "SIZE":
		t.Width, t.Height = 0, 0
		if len(line.Words) == 3 {
			t.Width, _ = strconv.Atoi(line.Words[1])
			t.Height, _ = strconv.Atoi(line.Words[2])
		}
		if min(t.Width, t.Height) < 1 {
			return diag.Errorf(line.Number, 1, "SIZE needs a width and a height")
		}
	case section == "require" && line.Words[0] == "GLSL":
		return t.requireVersion(line)
	}
	return nil
}

func (t *Test) requireVersion(line Line) error {
	profile, version, ok := strings.Cut(strings.Join(line.Words[1:], ""), ">=")
	if !ok {
		return nil
	}
	t.version = strings.Replace(version, ".", "", 1)
	if _, err := strconv.ParseUint(t.version, 10, 16); err != nil || len(t.version) != len("110") {
		return diag.Errorf(line.Number, 1, "expected a version such as 1.30, not %.20q", version)
	}
	if profile == "ES" && t.version != "100" {
		t.version += " es"
	}
	return nil
}

// Has reports whether the file has a section for a stage.
func (t *Test) Has(stage ir.Stage) bool { return t.shaders[stage] != nil }

// OnlyStage returns the one stage that the file has code for.
func (t *Test) OnlyStage() (ir.Stage, error) {
	var stages []string
	only, line := ir.Vertex, 0
	for stage, s := range t.shaders {
		if s != nil && !s.passthrough {
			stages, only, line = append(stages, ir.Stage(stage).String()), ir.Stage(stage), s.header
		}
	}
	if len(stages) > 1 {
		return 0, diag.Errorf(line, 1, "this file has several shaders; choose the stage %s", strings.Join(stages, " or "))
	}
	return only, nil
}

// What stands in for the fixed-function stages, and for piglit's passthrough shader.
const (
	passthroughShader = "#version 110\nattribute vec4 piglit_vertex;\nvoid main() { gl_Position = piglit_vertex; }\n"
	fixedFragment     = "#version 110\nvoid main() { gl_FragColor = gl_Color; }\n"
	fixedVertex       = `#version 110
void main() {
	gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
	gl_FrontColor = gl_Color;
	gl_TexCoord[0] = gl_MultiTexCoord0;
}
`
)

// Source returns the GLSL of a stage, with every line where it is in the file, and
// the required #version if it has none. A missing graphics stage does what OpenGL's fixed one does.
func (t *Test) Source(stage ir.Stage) string {
	s := t.shaders[stage]
	switch {
	case s == nil:
		return [...]string{ir.Vertex: fixedVertex, ir.Fragment: fixedFragment, ir.Compute: ""}[stage]
	case s.passthrough:
		return passthroughShader
	}
	first := "#version " + cmp.Or(t.version, "110")
	for line := range strings.Lines(s.text.String()) {
		if directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok && strings.HasPrefix(strings.TrimSpace(directive), "version") {
			first = ""
		}
	}
	return first + strings.Repeat("\n", s.header) + s.text.String()
}
