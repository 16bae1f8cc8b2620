package render

import (
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/shadertest"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// script is the state of a running shader_test.
type script struct {
	frame
	stages   []*boundStage // vertex and fragment, or compute
	commands []command
	at       int
	// lastRead holds for each quad the last command that probes it.
	lastRead []int
	window   []device.Vec

	clearColor, tolerance, color Numbers
	columns                      []column
	vertices                     []Numbers
	units                        map[int]*texture.Texture
	activeUnit                   int
	samplers                     map[string]int
	storage                      map[int][]uint32
}

// boundStage is a stage with an index of the members of each buffer.
type boundStage struct {
	Stage
	members []memberIndex
}

// command is a line of the [test] section, matched to its verb.
type command struct {
	*verb
	line    int
	words   []string
	numbers Numbers
}

// RunTest runs the commands of a shader_test on an RGBA8 window. It returns nil
// if every probe passes; a failed probe or a faulty command is a diag.List.
func RunTest(test *shadertest.Test, compile func(source string, stage ir.Stage) (Stage, error)) error {
	if len(test.Unsupported) > 0 {
		return test.Unsupported
	}
	if max(test.Width, test.Height) > MaxSide {
		return diag.Errorf(0, 0, "the window is at most %d pixels a side", MaxSide)
	}
	s := &script{
		frame: frame{test.Width, test.Height, device.RGBA8}, clearColor: Floats(0, 0, 0, 0), color: Floats(1, 1, 1, 1),
		tolerance: Floats(0.01, 0.01, 0.01, 0.01), window: make([]device.Vec, test.Width*test.Height),
		units: map[int]*texture.Texture{}, samplers: map[string]int{}, storage: map[int][]uint32{},
	}
	if err := s.read(test); err != nil {
		return err
	}
	stages := []ir.Stage{ir.Vertex, ir.Fragment}
	if test.Has(ir.Compute) {
		stages = []ir.Stage{ir.Compute}
	}
	for _, stage := range stages {
		compiled, err := compile(test.Source(stage), stage)
		if err == nil {
			err = s.addStage(compiled)
		}
		if err != nil {
			return err
		}
	}
	s.shareInitializers()
	for s.at = range s.commands {
		if err := s.commands[s.at].run(s, &s.commands[s.at]); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) errorf(format string, args ...any) error {
	return diag.Errorf(c.line, 1, format, args...)
}

// read matches every command, and notes which quads the probes need.
func (s *script) read(test *shadertest.Test) error {
	if err := s.readVertexData(test.VertexData); err != nil {
		return err
	}
	across := (s.width + 1) / 2
	s.lastRead = make([]int, across*((s.height+1)/2))
	for i, line := range test.Commands {
		c, err := match(line)
		if err != nil {
			return err
		}
		s.commands = append(s.commands, c)
		if c.area == nil {
			continue
		}
		r := c.area(s.frame, c.numbers)
		if r.x < 0 || r.y < 0 || r.width < 1 || r.height < 1 || r.x+r.width > s.width || r.y+r.height > s.height {
			return c.errorf("the probe reads no pixels, or some outside the %d x %d window", s.width, s.height)
		}
		for y := r.y / 2; y <= (r.y+r.height-1)/2; y++ {
			for x := r.x / 2; x <= (r.x+r.width-1)/2; x++ {
				s.lastRead[y*across+x] = i
			}
		}
	}
	return nil
}

func match(line shadertest.Line) (command, error) {
	c, text := command{line: line.Number}, strings.Join(line.Words, " ")+" "
	for i := range verbs {
		if v := &verbs[i]; strings.HasPrefix(text, v.name+" ") && (c.verb == nil || len(v.name) > len(c.name)) {
			c.verb = v
		}
	}
	if c.verb == nil {
		return c, c.errorf("the command %.60q is not supported", strings.TrimSpace(text))
	}
	for _, word := range line.Words[strings.Count(c.name, " ")+1:] {
		// A uniform may be named like a number: inf or nan.
		if number, err := parseTestNumber(word); err == nil && (c.name != "uniform" || len(c.words) >= 2) {
			c.numbers = append(c.numbers, number)
		} else {
			c.words = append(c.words, word)
		}
	}
	if len(c.numbers) < c.leastNumbers || len(c.words) < c.leastWords || len(c.words) > c.mostWords {
		return c, c.errorf("expected: %s", strings.TrimSpace(c.name+" "+c.usage))
	}
	return c, nil
}

// parseTestNumber allows the suffixes u and f.
func parseTestNumber(word string) (Number, error) {
	number, err := ParseNumber(word)
	if err != nil {
		return ParseNumber(strings.TrimRight(word, "uUfF"))
	}
	return number, nil
}

// column is one attribute of the [vertex data] section.
type column struct {
	name         string
	first, width int
}

func (s *script) readVertexData(lines []shadertest.Line) error {
	if len(lines) == 0 {
		return nil
	}
	total := 0
	for _, heading := range lines[0].Words {
		// The last part is a count, or a type such as vec3.
		parts := strings.Split(heading, "/")
		if len(parts) != 3 || parts[2] == "" || strings.Contains(parts[2], "mat") {
			return diag.Errorf(lines[0].Number, 1, "expected a column such as position/float/2, not %.40q", heading)
		}
		width := 1 + max(strings.IndexByte("1234", parts[2][len(parts[2])-1]), 0)
		s.columns, total = append(s.columns, column{parts[0], total, width}), total+width
	}
	for _, line := range lines[1:] {
		var row Numbers
		for _, word := range line.Words {
			if number, err := parseTestNumber(word); err == nil {
				row = append(row, number)
			}
		}
		if len(row) != total || len(line.Words) != total {
			return diag.Errorf(line.Number, 1, "a vertex needs %d numbers", total)
		}
		s.vertices = append(s.vertices, row)
	}
	return nil
}

// addStage gives uniforms their initial values, or zero; OpenGL's own matrices are the identity.
func (s *script) addStage(stage Stage) error {
	shader := stage.Shader.Interface()
	if err := checkSizes(shader); err != nil {
		return err
	}
	bound := &boundStage{Stage: stage}
	bound.Bindings = newBindings(shader, s.frame)
	for i := range shader.Buffers {
		buffer := &shader.Buffers[i]
		bound.members = append(bound.members, indexMembers(buffer))
		if buffer.Kind == ir.Shared {
			continue
		}
		bound.Bindings.Buffers[i] = initialWords(buffer)
		for k := range buffer.Members {
			if m := &buffer.Members[k]; strings.HasPrefix(m.Name, "gl_") && m.Source == ir.FromUser && m.Init == nil {
				storeNumbers(bound.Bindings.Buffers[i], m, 0, new(Inputs).defaultValue(m))
			}
		}
	}
	s.stages = append(s.stages, bound)
	return nil
}

// shareInitializers gives a uniform the first value that either stage states.
func (s *script) shareInitializers() {
	for _, from := range s.stages {
		for _, buffer := range from.Shader.Interface().Buffers {
			for _, given := range buffer.Members {
				for _, to := range s.stages {
					for i, members := range to.members {
						if m := members[given.Name]; m != nil && m.Init == nil {
							store(to.Bindings.Buffers[i], m, 0, given.Init)
						}
					}
				}
			}
		}
	}
}

func (s *script) setUniform(name string, values Numbers) {
	for _, stage := range s.stages {
		for i, members := range stage.members {
			members.set(stage.Bindings.Buffers[i], name, values)
		}
	}
}

// bind brings textures, storage and the driver's values up to date.
func (s *script) bind(groups [3]uint32) {
	for _, stage := range s.stages {
		shader, b := stage.Shader.Interface(), stage.Bindings
		for i := range shader.Textures {
			b.Textures[i] = s.textureFor(&shader.Textures[i])
		}
		for i, buffer := range shader.Buffers {
			if words, ok := s.storage[buffer.Binding]; ok && buffer.Kind == ir.Storage {
				b.Buffers[i] = words
			}
		}
		for i := range shader.Buffers {
			setDriverValues(b, &shader.Buffers[i], b.Buffers[i], groups)
		}
	}
}

// textureFor returns what a sampler reads: opaque black, unless its unit holds a texture of its shape.
func (s *script) textureFor(declared *ir.Texture) *texture.Texture {
	unit, set := s.samplers[declared.Name]
	if !set && s.units[declared.Binding] != nil {
		unit = declared.Binding
	}
	if t := s.units[unit]; t != nil && t.Dim == declared.Dim && !declared.Array {
		return t
	}
	black := blankTexture(declared)
	black.Levels = []texture.Level{{Width: 1, Height: 1, Depth: faces(declared), Texels: slices.Repeat([]texture.Texel{unset(declared.Type)}, faces(declared))}}
	return black
}

// draw takes the value of an input slot at a vertex from attribute; nil leaves the default.
func (s *script) draw(c *command, count int, triangles [][3]int, attribute func(vertex, slot int) Numbers) error {
	if len(s.stages) != 2 {
		return c.errorf("a compute shader cannot draw")
	}
	s.bind([3]uint32{})
	p := &pipeline{frame: s.frame, vertex: s.stages[0].Stage, fragment: s.stages[1].Stage}
	inputs := make([][]device.Vec, count)
	for i := range inputs {
		for n, slot := range p.vertex.Shader.Interface().Inputs {
			values := attribute(i, n)
			if values == nil && slot.Name == "gl_Color" {
				values = s.color
			}
			inputs[i] = append(inputs[i], values.vec(slot.Type))
		}
	}
	vertices, err := runVertices(p.vertex, inputs)
	if err != nil {
		return err
	}
	shaded, err := p.link(vertices)
	if err != nil {
		return err
	}
	shader := p.fragment.Shader.Interface()
	slot := colorSlot(shader)
	p.wanted = func(x, y int) bool { return len(s.storage) > 0 || s.lastRead[y/2*((s.width+1)/2)+x/2] > s.at }
	p.write = func(left, right, y int, outputs []device.Vec) {
		if slot >= 0 {
			fill(s.window[y*s.width+left:y*s.width+right], s.frame.color(&shader.Outputs[slot], outputs[slot]))
		}
	}
	return p.draw(shaded, triangles)
}

func fill(pixels []device.Vec, color device.Vec) {
	for i := range pixels {
		pixels[i] = color
	}
}
