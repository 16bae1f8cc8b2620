package service

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/slotwise-gpu/slotwise/wasm/internal/listing"
)

// Bounds on what the Run tab offers to edit and lists.
const (
	mostUniforms      = 64
	mostUniformValues = 256
	mostListedValues  = 4096
)

// tolerance is three steps of an 8-bit colour: what shows in a picture, and above what
// half floats and a chip's approximations lose.
const tolerance = 3.0 / 255

type shaders struct {
	machine   device.Shader
	reference *interp.Shader // nil for machine IR, which the interpreter cannot run
}

func uniforms(shader *ir.Interface, size int) (list []protocol.Uniform) {
	inputs := render.Inputs{Width: size, Height: size}
	for _, buffer := range shader.Buffers {
		for i := range buffer.Members {
			m := &buffer.Members[i]
			if buffer.Kind == ir.Storage || buffer.Kind == ir.Shared || m.Source != ir.FromUser || len(list) == mostUniforms {
				continue
			}
			u := protocol.Uniform{Name: m.Name, Values: make([]float64, min(max(m.Len, 1)*max(m.Rows, 1)*max(m.Columns, 1), mostUniformValues))}
			for k, number := range inputs.Default(m) {
				if k < len(u.Values) && !math.IsNaN(number.Value) && !math.IsInf(number.Value, 0) {
					u.Values[k] = number.Value
				}
			}
			list = append(list, u)
		}
	}
	return list
}

func load(job protocol.Job) (s shaders, err error) {
	if s.machine, err = compiler.Load([]byte(job.Source), options(job)); err != nil {
		return s, err
	}
	// The chip's own macros must be defined for the reference too.
	m, err := compiler.Parse([]byte(job.Source), options(job))
	if inputsFault(err) != nil {
		return s, nil
	} else if err == nil {
		s.reference, err = interp.New(m)
	}
	return s, err
}

func (s *Service) run(r protocol.RunRequest) (protocol.Reply, error) {
	var band protocol.Band
	var got *render.Result
	loaded, err := s.shaders.get(r.Job, func() (shaders, error) { return load(r.Job) })
	if err == nil {
		got, err = runBand(r, loaded, &band)
	}
	if problems := inputsFault(err); problems != nil {
		return answer(protocol.Band{Problem: problems[0].Message})
	} else if err != nil {
		return answer(protocol.Band{Bug: err.Error()})
	}
	reply, err := answer(band)
	if band.Whole {
		reply.Rows = listValues(outputs(got, loaded.machine.Interface(), r))
	} else {
		reply.Bytes = got.Image().Pix[4*r.Size*r.Row:][:4*r.Size*r.Rows]
	}
	return reply, err
}

// runBand runs the machine code and judges it against the interpreter.
func runBand(r protocol.RunRequest, s shaders, band *protocol.Band) (*render.Result, error) {
	inputs := &render.Inputs{Width: r.Size, Height: r.Size, Uniforms: map[string]render.Numbers{}}
	// Rows count from the bottom there, and a quad starts at an even one.
	inputs.Wanted = func(_, y int) bool { return y+1 >= r.Size-r.Row-r.Rows && y < r.Size-r.Row }
	for name, values := range r.Uniforms {
		inputs.Uniforms[name] = render.Floats(values...)
	}
	got, err := compiler.Run(inputs, s.machine)
	if err != nil {
		return nil, err
	}
	band.Executed, band.Whole = got.Executed, got.Pixels == nil
	if s.reference == nil {
		return got, nil
	}

	// expect runs the interpreter with its inputs off by a share, and other undefined values.
	expect := func(share float32, undefined uint32) ([]output, error) {
		s.reference.Undefined = undefined
		result, err := compiler.Run(inputs, nudged{s.reference, 1 + share})
		if err != nil {
			return nil, err
		}
		return outputs(result, s.reference.Interface(), r), nil
	}
	have := outputs(got, s.machine.Interface(), r)
	want, err := expect(0, 0)
	if err != nil {
		return nil, err
	}
	if len(have) != len(want) {
		return nil, fmt.Errorf("the machine code gave %d results, and the interpreter %d", len(have), len(want))
	}
	var wrong []int
	for i := range want {
		if !have[i].near(want[i]) {
			wrong = append(wrong, i)
		}
	}
	// Rounding may differ, so a result is only held against the compiler if the interpreter
	// gives it steadily: a hash of a sine, or the edge of a comparison, is not.
	differing := len(wrong)
	for _, share := range []float32{1e-6, -1e-6, 2e-4, -2e-4} {
		if len(wrong) == 0 {
			break
		}
		other, err := expect(share, math.Float32bits(0.61+1000*share))
		if err != nil {
			return nil, err
		}
		wrong = slices.DeleteFunc(wrong, func(i int) bool { return !other[i].near(want[i]) })
	}
	band.Compared, band.Unstable, band.Mismatches = len(want), differing-len(wrong), len(wrong)
	if len(wrong) > 0 {
		i := wrong[0]
		band.First = fmt.Sprintf("The first, %s, is %s and should be %s.", have[i].name(), have[i].text(), want[i].text())
	}
	return got, nil
}

// nudged scales a fragment's position and the weights of its varyings a little.
type nudged struct {
	device.Shader
	factor float32
}

func (n nudged) RunQuads(b *device.Bindings, triangle *device.Triangle, quads []device.Quad) error {
	for i := range 4 * len(quads) {
		p := &quads[i/4].Pixels[i%4]
		for _, x := range []*float32{&p.FragCoord[0], &p.FragCoord[1], &p.Perspective[1], &p.Perspective[2], &p.Linear[1], &p.Linear[2]} {
			*x *= n.factor
		}
	}
	return n.Shader.RunQuads(b, triangle, quads)
}

// output is a pixel, an output of a vertex, or a word of a buffer.
type output struct {
	format string // of its name, with x and y
	x, y   int
	words  []uint32
	float  bool
}

func (o output) name() string { return fmt.Sprintf(o.format, o.x, o.y) }

func (o output) text() string {
	if o.words == nil {
		return "(in window coordinates)"
	}
	if len(o.words) == 1 && !o.float {
		text := fmt.Sprintf("0x%08x  %11d", o.words[0], int32(o.words[0]))
		if x := float64(math.Float32frombits(o.words[0])); plausibleFloat(x) {
			text += fmt.Sprintf("  %g", float32(x))
		}
		return text
	}
	values := make([]any, len(o.words))
	for i, word := range o.words {
		if values[i] = int32(word); o.float {
			values[i] = math.Float32frombits(word)
		}
	}
	return fmt.Sprintf("%v", values)
}

// plausibleFloat guesses the type of a buffer's word. As floats, small integers are tiny or NaN.
func plausibleFloat(x float64) bool { return math.Abs(x) > 1e-9 && math.Abs(x) < 1e9 }

func (o output) near(want output) bool {
	return o.words == nil || slices.EqualFunc(o.words, want.words, func(a, b uint32) bool {
		x, y := float64(math.Float32frombits(a)), float64(math.Float32frombits(b))
		if a == b || o.float {
			return a == b || math.IsNaN(y) || math.Abs(x-y) <= tolerance*max(1, math.Abs(y))
		}
		return len(o.words) == 1 && plausibleFloat(y) && math.Abs(x-y) <= 1e-4*math.Abs(y)
	})
}

func outputs(result *render.Result, shader *ir.Interface, r protocol.RunRequest) (list []output) {
	switch shader.Stage {
	case ir.Fragment:
		color := slices.IndexFunc(shader.Outputs, func(s ir.Slot) bool { return s.Role == ir.Color && s.Location <= 0 })
		for i := (r.Size - r.Row - r.Rows) * r.Size; i < (r.Size-r.Row)*r.Size; i++ {
			list = append(list, output{"pixel (%d, %d)", i % r.Size, i / r.Size, result.Pixels[i][:], color < 0 || shader.Outputs[color].Type == ir.F32})
		}
	case ir.Vertex:
		for i, v := range result.Vertices {
			for k, slot := range shader.Outputs {
				o := output{"vertex %[1]d " + strings.ReplaceAll(slot.Name, "%", "%%"), i, 0, v.Outputs[k][:slot.Width], slot.Type == ir.F32}
				if slot.Role == ir.Position && v.Window != nil {
					o.words = nil // the chip did the viewport transform itself, and kept no clip position
				}
				list = append(list, o)
			}
		}
	default:
		for _, binding := range slices.Sorted(maps.Keys(result.Buffers)) {
			for i := range result.Buffers[binding] {
				list = append(list, output{"buffer %d word %-4d", binding, i, result.Buffers[binding][i : i+1], false})
			}
		}
	}
	return list
}

func listValues(list []output) string {
	w := listing.New("Results", nil)
	for _, o := range list[:min(len(list), mostListedValues)] {
		w.Line(o.name()+"  "+o.text(), 0, "")
	}
	if len(list) > mostListedValues {
		w.Line(fmt.Sprintf("// and %d more", len(list)-mostListedValues), 0, "skipped")
	}
	return w.String()
}
