package service

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/slotwise-gpu/slotwise/wasm/internal/listing"
)

// Bounds on what the Run tab offers to edit and lists.
const (
	mostUniforms      = 64
	mostUniformValues = 256
	mostListedValues  = 4096
)

type shaders struct {
	machine   device.Shader
	reference *ir.Module // nil for machine IR, which the interpreter cannot run
	precision verify.Precision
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
	result, err := compile(job)
	if err != nil {
		return s, err
	}
	// The chip's own macros must be defined for the reference too.
	if m, err := compiler.Parse([]byte(job.Source), options(job)); err == nil {
		s.reference, s.precision = m, verify.PrecisionOf(m, result.Target, device.ColorFormatNames[device.RGBA8])
	}
	s.machine, err = result.Simulator()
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
		reply.Rows = listValues(got, loaded.machine.Interface())
	} else {
		reply.Bytes = got.Image().Pix[4*r.Size*r.Row:][:4*r.Size*r.Rows]
	}
	return reply, err
}

// runBand runs the machine code and judges it against the interpreter.
func runBand(r protocol.RunRequest, s shaders, band *protocol.Band) (*render.Result, error) {
	inputs := &render.Inputs{Uniforms: map[string]render.Numbers{}}
	if s.machine.Interface().Stage == ir.Fragment {
		// Rows count from the bottom there. Bands have whole quads.
		inputs.Width, inputs.Height = r.Size, r.Size
		inputs.Wanted = func(_, y int) bool { return y >= r.Size-r.Row-r.Rows && y < r.Size-r.Row }
	}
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
	verdict, err := verify.Once(s.reference, s.precision, inputs, got)
	band.Compared, band.Unstable, band.Mismatches, band.First = verdict.Agree+verdict.Differ, verdict.Unstable, verdict.Differ, verdict.First
	return got, err
}

// listValues lists the outputs of a vertex shader, or the buffers of a compute shader.
func listValues(result *render.Result, shader *ir.Interface) string {
	w := listing.New("Results", nil)
	for i, v := range result.Vertices {
		for k, slot := range shader.Outputs {
			var values []any
			for _, word := range v.Outputs[k][:slot.Width] {
				if values = append(values, int32(word)); slot.Type == ir.F32 {
					values[len(values)-1] = math.Float32frombits(word)
				}
			}
			if slot.Role == ir.Position && v.Window != nil {
				values = []any{fmt.Sprintf("in the window: %+v", *v.Window)}
			}
			w.Line(fmt.Sprintf("vertex %d  %s  %v", i, slot.Name, values), 0, "")
		}
	}
	for _, binding := range slices.Sorted(maps.Keys(result.Buffers)) {
		words := result.Buffers[binding]
		for i, word := range words[:min(len(words), mostListedValues)] {
			text := fmt.Sprintf("buffer %d word %-4d  0x%08x  %11d", binding, i, word, int32(word))
			// As floats, small integers are tiny or NaN.
			if x := math.Float32frombits(word); math.Abs(float64(x)) > 1e-30 {
				text += fmt.Sprintf("  %g", x)
			}
			w.Line(text, 0, "")
		}
		if len(words) > mostListedValues {
			w.Line(fmt.Sprintf("// and %d more", len(words)-mostListedValues), 0, "skipped")
		}
	}
	return w.String()
}
