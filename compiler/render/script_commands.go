package render

import (
	"math"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// verb is one kind of command of a shader_test.
type verb struct {
	name, usage                         string
	leastNumbers, leastWords, mostWords int
	run                                 func(s *script, c *command) error
	// area is what a probe reads.
	area func(f frame, n Numbers) rectangle
}

type rectangle struct{ x, y, width, height int }

var verbs = slices.Concat([]verb{
	{"uniform", "TYPE NAME VALUES", 1, 2, 2, (*script).uniform, nil},
	{"clear color", "R G B A", 4, 0, 0, func(s *script, c *command) error { s.clearColor = c.numbers; return nil }, nil},
	{"color", "R G B A", 4, 0, 0, func(s *script, c *command) error { s.color = c.numbers; return nil }, nil},
	{"tolerance", "R G B A", 4, 0, 0, func(s *script, c *command) error { s.tolerance = c.numbers; return nil }, nil},
	{"link success", "", 0, 0, 0, func(*script, *command) error { return nil }, nil},
	{"clear", "", 0, 0, 0, (*script).clear, nil},
	{"ortho", "[LEFT RIGHT BOTTOM TOP]", 0, 0, 0, (*script).ortho, nil},
	{"draw rect", "X Y W H", 4, 0, 0, (*script).drawRect, nil},
	{"draw rect ortho", "X Y W H", 4, 0, 0, (*script).drawRect, nil},
	{"draw rect tex", "X Y W H S T SW TH", 8, 0, 0, (*script).drawRect, nil},
	{"draw arrays", "MODE FIRST COUNT", 2, 1, 1, (*script).drawArrays, nil},
	{"texture rgbw", "UNIT (W, H) [FORMAT]", 3, 0, 1, (*script).rgbw, nil},
	{"texture checkerboard", "UNIT 0 (W, H) (R, G, B, A) (R, G, B, A)", 12, 0, 0, (*script).checkerboard, nil},
	{"texparameter 2D", "min|mag nearest|linear", 0, 2, 2, (*script).textureParameter, nil},
	{"compute", "X Y Z", 3, 0, 0, (*script).compute, nil},
	{"ssbo", "BINDING BYTES, or BINDING subdata int|float OFFSET VALUE", 2, 0, 2, (*script).ssbo, nil},
	{"probe ssbo", "int|uint|float BINDING OFFSET == VALUES", 3, 2, 2, (*script).probeStorage, nil},
},
	probes("probe", "X Y ", func(_ frame, n Numbers) rectangle { return rectangle{n[0].whole(), n[1].whole(), 1, 1} }),
	probes("probe all", "", func(f frame, _ Numbers) rectangle { return rectangle{0, 0, f.width, f.height} }),
	probes("probe rect", "X Y W H ", func(_ frame, n Numbers) rectangle {
		return rectangle{n[0].whole(), n[1].whole(), n[2].whole(), n[3].whole()}
	}),
	probes("relative probe", "X Y ", func(f frame, n Numbers) rectangle {
		return rectangle{min(n[0].of(f.width), f.width-1), min(n[1].of(f.height), f.height-1), 1, 1}
	}),
	probes("relative probe rect", "X Y W H ", func(f frame, n Numbers) rectangle {
		return rectangle{n[0].of(f.width), n[1].of(f.height), n[2].of(f.width), n[3].of(f.height)}
	}),
)

func (n Number) whole() int { return int(int32(n.Bits(ir.I32))) }

// of returns a fraction of a side, rounded down as piglit's 32-bit floats do.
func (n Number) of(side int) int {
	return Number{Value: float64(float32(n.Value) * float32(side))}.whole()
}

// probes returns the rgb and rgba forms of a probe.
func probes(name, where string, area func(frame, Numbers) rectangle) (forms []verb) {
	first := len(strings.Fields(where))
	for _, channels := range []string{"rgb", "rgba"} {
		usage := where + strings.Join(strings.Split(strings.ToUpper(channels), ""), " ")
		forms = append(forms, verb{name + " " + channels, usage, first + len(channels), 0, 0, func(s *script, c *command) error {
			return s.probe(c, area(s.frame, c.numbers), c.numbers[first:][:len(channels)])
		}, area})
	}
	return forms
}

func (s *script) probe(c *command, r rectangle, want Numbers) error {
	var passed *device.Vec
	for y := r.y; y < r.y+r.height; y++ {
		for x := r.x; x < r.x+r.width; x++ {
			pixel := &s.window[y*s.width+x]
			if passed != nil && *passed == *pixel {
				continue
			}
			got, wanted, ok := make([]float32, len(want)), make([]float32, len(want)), true
			for k := range want {
				got[k], wanted[k] = arith.Float(pixel[k]), float32(want[k].Value)
				ok = ok && math.Abs(float64(got[k]-wanted[k])) <= s.tolerance[k].Value
			}
			if passed = pixel; !ok {
				return c.errorf("pixel (%d, %d) is %.3g, but the probe expects %.3g", x, y, got, wanted)
			}
		}
	}
	return nil
}

func (s *script) uniform(c *command) error {
	kind, name := c.words[0], c.words[1]
	count := 1
	switch shape := strings.TrimLeft(kind, "iu"); {
	case kind == "int":
		s.samplers[name] = c.numbers[0].whole()
	case kind == "float" || kind == "uint":
	case slices.Contains([]string{"vec2", "vec3", "vec4"}, shape):
		count = int(shape[3] - '0')
	case strings.HasPrefix(kind, "mat") && len(kind) > 3 && strings.Trim(kind[3:], "234x") == "":
		count = int(kind[3]-'0') * int(kind[len(kind)-1]-'0')
	default:
		return c.errorf("uniforms of type %.20s are not supported", kind)
	}
	// As in piglit's runner, values that are left out are zero.
	values := make(Numbers, count)
	copy(values, c.numbers)
	s.setUniform(name, values)
	return nil
}

func (s *script) clear(*command) error {
	fill(s.window, s.frame.color(&ir.Slot{Type: ir.F32, Width: 4}, s.clearColor.vec(ir.F32)))
	return nil
}

func (s *script) ortho(c *command) error {
	n := c.numbers
	if len(n) < 4 {
		n = Floats(0, float64(s.width), 0, float64(s.height))
	}
	width, height := n[1].Value-n[0].Value, n[3].Value-n[2].Value
	matrix := Floats(2/width, 0, 0, 0, 0, 2/height, 0, 0, 0, 0, -1, 0, -(n[0].Value+n[1].Value)/width, -(n[2].Value+n[3].Value)/height, 0, 1)
	s.setUniform("gl_ProjectionMatrix", matrix)
	s.setUniform("gl_ModelViewProjectionMatrix", matrix)
	return nil
}

func (s *script) drawRect(c *command) error {
	at := func(n Numbers, vertex int) (x, y float64) {
		return n[0].Value + float64(float64(vertex&1)*n[2].Value), n[1].Value + float64(float64(vertex>>1)*n[3].Value)
	}
	inputs := s.stages[0].Shader.Interface().Inputs
	position := positionInput(inputs)
	return s.draw(c, 4, strip(4), func(vertex, slot int) Numbers {
		switch x, y := at(c.numbers, vertex); {
		case slot == position && c.name == "draw rect ortho":
			return Floats(2*x/float64(s.width)-1, 2*y/float64(s.height)-1)
		case slot == position:
			return Floats(x, y)
		case c.name == "draw rect tex" && (inputs[slot].Name == "gl_MultiTexCoord0" || inputs[slot].Name == "piglit_texcoord"):
			return Floats(at(c.numbers[4:], vertex))
		}
		return nil
	})
}

func (s *script) drawArrays(c *command) error {
	first, count := c.numbers[0].whole(), c.numbers[1].whole()
	const mostWithoutData = 1 << 16
	if first < 0 || count < 0 || first+count > mostWithoutData || s.columns != nil && first+count > len(s.vertices) {
		return c.errorf("there are only %d vertices", len(s.vertices))
	}
	var triangles [][3]int
	switch c.words[0] {
	case "GL_TRIANGLE_STRIP":
		triangles = strip(count)
	case "GL_TRIANGLE_FAN":
		for i := 2; i < count; i++ {
			triangles = append(triangles, [3]int{0, i - 1, i})
		}
	case "GL_TRIANGLES":
		for i := 2; i < count; i += 3 {
			triangles = append(triangles, [3]int{i - 2, i - 1, i})
		}
	default:
		return c.errorf("only triangles can be drawn, not %.30s", c.words[0])
	}
	// Vertices before the first run too, so that the others get their ids.
	for i, t := range triangles {
		triangles[i] = [3]int{first + t[0], first + t[1], first + t[2]}
	}
	inputs := s.stages[0].Shader.Interface().Inputs
	return s.draw(c, first+count, triangles, func(vertex, slot int) Numbers {
		for _, column := range s.columns {
			if column.name == inputs[slot].Name {
				return s.vertices[vertex][column.first:][:column.width]
			}
		}
		return nil
	})
}

// quadrants binds a texture with a colour for the bottom left, bottom right, top left and top right.
func (s *script) quadrants(c *command, size Numbers, sampler texture.Sampler, colors ...Numbers) error {
	l := texture.Level{Width: size[0].whole(), Height: size[1].whole(), Depth: 1}
	const units = 32
	if s.activeUnit = c.numbers[0].whole(); s.activeUnit < 0 || s.activeUnit >= units || min(l.Width, l.Height) < 1 || max(l.Width, l.Height) > MaxSide/2 {
		return c.errorf("a texture has a unit below %d, and sides from 1 to %d", units, MaxSide/2)
	}
	var texels [4]texture.Texel
	for i, color := range colors {
		texels[i] = s.frame.color(&ir.Slot{Type: ir.F32, Width: 4}, color.vec(ir.F32)) // 8 bits, like the window
	}
	l.Texels = make([]texture.Texel, l.Width*l.Height)
	for i := range l.Texels {
		l.Texels[i] = texels[arith.Bool(i%l.Width >= l.Width/2)+2*arith.Bool(i/l.Width >= l.Height/2)]
	}
	s.units[s.activeUnit] = &texture.Texture{Dim: ir.Dim2D, Levels: []texture.Level{l}, Sampler: sampler}
	return nil
}

func (s *script) rgbw(c *command) error {
	return s.quadrants(c, c.numbers[1:], texture.Sampler{}, Floats(1, 0, 0), Floats(0, 1, 0), Floats(0, 0, 1), Floats(1, 1, 1))
}

func (s *script) checkerboard(c *command) error {
	if c.numbers[1].Value != 0 {
		return c.errorf("only level 0 of a checkerboard can be set")
	}
	a, b := c.numbers[4:8], c.numbers[8:12]
	sampler := texture.Sampler{Wrap: [3]texture.Wrap{texture.ClampToBorder, texture.ClampToBorder}, Border: Floats(1).vec(ir.F32)}
	return s.quadrants(c, c.numbers[2:], sampler, a, b, b, a)
}

func (s *script) textureParameter(c *command) error {
	t, filter := s.units[s.activeUnit], slices.Index(filterNames[:2], c.words[1])
	switch {
	case t != nil && filter >= 0 && c.words[0] == "min":
		t.Min = texture.Filter(filter)
	case t != nil && filter >= 0 && c.words[0] == "mag":
		t.Mag = texture.Filter(filter)
	default:
		return c.errorf("expected, after a texture: %s %s", c.name, c.usage)
	}
	return nil
}

func (s *script) compute(c *command) error {
	in := Inputs{Groups: []int{c.numbers[0].whole(), c.numbers[1].whole(), c.numbers[2].whole()}}
	if len(s.stages) != 1 || in.check() != nil {
		return c.errorf("compute needs a compute shader, and from 1 to %d workgroups", MaxWorkgroups)
	}
	s.bind(in.groups())
	return dispatch(s.stages[0].Stage, in.groups())
}

// storageAt returns the words of a storage buffer that some values go to, and their type.
func (s *script) storageAt(c *command, kind string, values Numbers) ([]uint32, ir.Type, error) {
	words, first := s.storage[c.numbers[0].whole()], c.numbers[1].whole()/4
	t, ok := map[string]ir.Type{"int": ir.I32, "uint": ir.I32, "float": ir.F32}[kind]
	if !ok || first < 0 || first+len(values) > len(words) {
		return nil, 0, c.errorf("expected int, uint or float, within a storage buffer")
	}
	return words[first:], t, nil
}

func (s *script) ssbo(c *command) error {
	if binding, size := c.numbers[0].whole(), c.numbers[1].whole(); len(c.words) == 0 {
		const bindings = 16
		if binding < 0 || binding >= bindings || size < 0 || size/4 > maxWords/bindings {
			return c.errorf("a storage buffer has a binding below %d, and at most %d bytes", bindings, 4*maxWords/bindings)
		}
		s.storage[binding] = make([]uint32, (size+3)/4)
		return nil
	}
	words, t, err := s.storageAt(c, c.words[len(c.words)-1], c.numbers[2:])
	for k := 0; err == nil && k < len(c.numbers[2:]); k++ {
		words[k] = c.numbers[2+k].Bits(t)
	}
	return err
}

func (s *script) probeStorage(c *command) error {
	if c.words[1] != "==" {
		return c.errorf("expected: %s %s", c.name, c.usage)
	}
	words, t, err := s.storageAt(c, c.words[0], c.numbers[2:])
	for k := 0; err == nil && k < len(c.numbers[2:]); k++ {
		if want := c.numbers[2+k].Bits(t); words[k] != want {
			err = c.errorf("value %d is %s, but the probe expects %s", k+1, ir.Const(t, words[k]).Literal(), ir.Const(t, want).Literal())
		}
	}
	return err
}
