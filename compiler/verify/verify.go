// Package verify checks a compiled shader by running it: the chip's simulator,
// on the decoded bytes, against the interpreter on the unoptimised IR.
//
// The inputs are generated. The tolerance is fixed; where some inputs make a
// pixel or vertex ill-conditioned or undefined, it is left out and others are
// tried. That is found by running the interpreter again with its rounding
// disturbed and its undefined results changed, never by looking at the chip's answer.
package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// ErrUnverified says that too few of the inputs tried gave the shader stable,
// finite and undiscarded outputs. It is neither a pass nor a failure.
var ErrUnverified = errors.New("unverified: too few generated inputs give stable, finite, undiscarded outputs")

// Mismatch says that the chip's code gives other results than the interpreter.
type Mismatch struct {
	Message string
	// Inputs show it again, under compiler.Run.
	Inputs *render.Inputs
}

func (m *Mismatch) Error() string { return m.Message }

// The tolerances are those of the probes: relative, and absolute below 1.
const (
	tolerance     = 0.001
	halfTolerance = 0.02
)

const (
	setsNeeded = 4
	setsTried  = 48
	// Every set is disturbed a few times; one that shows a difference, many more.
	disturbances     = 2
	moreDisturbances = 48
)

// Shader compiles a shader and compares it with the interpreter. It returns nil
// if they agree on several sets of inputs, a *Mismatch, ErrUnverified, or the
// compiler's error. The colour format is rgba32f unless the options name one.
func Shader(source []byte, o compiler.Options) error {
	o.ColorFormat, o.Verify, o.BytesOnly = cmp.Or(o.ColorFormat, device.ColorFormatNames[device.RGBA32F]), true, false
	result, err := compiler.Compile(source, o)
	if err != nil {
		return err
	}
	m, err := compiler.Parse(source, o)
	if err != nil {
		return err
	}
	simulator, err := result.Simulator()
	if err != nil {
		return err
	}
	return Against(m, simulator, PrecisionOf(m, result.Target, o.ColorFormat))
}

// PrecisionOf returns what a chip's code for a module is allowed.
func PrecisionOf(m *ir.Module, t *target.Target, colorFormat string) Precision {
	return Precision{ColorFormat: colorFormat, Mediump: t.Optimiser(m, &target.Context{Target: t}).Mediump}
}

// Precision says where a shader was allowed to compute in 16 bits.
type Precision struct {
	// ColorFormat is that of the render targets and textures; "rgba8" allows 16 bits for both.
	ColorFormat string
	// Mediump allows them for Relaxed operations.
	Mediump bool
}

// Against compares any way to run a module with the interpreter, as Shader does.
func Against(m *ir.Module, shader device.Shader, precision Precision) error {
	c, err := newComparison(m, precision)
	if err != nil {
		return err
	}
	c.shader = shader
	err = c.trySets()
	if err != nil && usesDerivatives(m) {
		// A chip may take derivatives once for a whole quad, but must then always do so.
		if c.reference.Coarse = true; c.trySets() == nil {
			return nil
		}
	}
	return err
}

func newComparison(m *ir.Module, precision Precision) (*comparison, error) {
	reference, err := interp.New(m)
	c := &comparison{m: m, reference: reference, tolerance: tolerance, precision: precision}
	if c.hasBytes() && m.Stage == ir.Fragment || uses(m, c.isHalf) {
		c.tolerance = halfTolerance
	}
	return c, err
}

func usesDerivatives(m *ir.Module) bool {
	return uses(m, func(in *ir.Instr) bool { return in.Op == ir.OpDDX || in.Op == ir.OpDDY })
}

func (c *comparison) trySets() error {
	good := 0
	for set := 0; set < setsTried && good < setsNeeded; set++ {
		counts, err := c.try(generate(c.m, set, c.precision.ColorFormat))
		if err != nil {
			return err
		}
		if counts {
			good++
		}
	}
	if good < setsNeeded {
		return ErrUnverified
	}
	return nil
}

func uses(m *ir.Module, matches func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool {
		return slices.ContainsFunc(f.Code, func(in ir.Instr) bool { return matches(&in) })
	})
}

type comparison struct {
	m         *ir.Module
	reference *interp.Shader
	shader    device.Shader
	tolerance float64
	precision Precision
}

func (c *comparison) isHalf(in *ir.Instr) bool {
	return in.Type == ir.F16 || in.Op == ir.OpTexture && c.hasBytes() ||
		(in.Type == ir.F32 || in.Op == ir.OpTexture) && c.precision.Mediump && in.Flags&ir.Relaxed != 0
}

// hasBytes reports whether render targets and textures have 8-bit channels.
func (c *comparison) hasBytes() bool {
	return c.precision.ColorFormat == device.ColorFormatNames[device.RGBA8]
}

// try compares one set of inputs, and reports whether enough of it was worth comparing.
func (c *comparison) try(in *render.Inputs) (counts bool, err error) {
	want, ok := c.interpret(in, 0)
	for run := 1; run <= disturbances && ok; run++ {
		ok = c.markUnstable(want, in, run)
	}
	if !ok || !enough(want) {
		return false, nil
	}
	result, err := compiler.Run(in, c.shader)
	if err != nil {
		if stopped := (diag.List{}); errors.As(err, &stopped) {
			err = fmt.Errorf("the simulator stopped, though the interpreter did not: %s", stopped[0].Message)
		}
		return false, &Mismatch{err.Error(), in}
	}
	got := c.observe(result)
	difference := firstDifference(want, got, c.tolerance)
	for run := disturbances + 1; difference != "" && run <= moreDisturbances; run++ {
		if !c.markUnstable(want, in, run) {
			return false, nil
		}
		difference = firstDifference(want, got, c.tolerance)
	}
	if difference != "" {
		return false, &Mismatch{difference, in}
	}
	return enough(want), nil
}

// interpret runs the reference, undisturbed if run is 0. It fails if the inputs
// make the shader reach past an array, or run too long.
func (c *comparison) interpret(in *render.Inputs, run int) (lanes []lane, ok bool) {
	d := disturber{comparison: c, run: uint64(run)}
	c.reference.Undefined, c.reference.Watch = d.undefined(), d.watch
	// The chip takes several steps for each of the interpreter's.
	stage := render.Stage{Shader: c.reference, Bindings: &device.Bindings{Budget: device.DefaultBudget / 16}}
	var result *render.Result
	var err error
	switch c.m.Stage {
	case ir.Compute:
		result, err = render.Dispatch(in, stage)
	case ir.Vertex:
		result, err = render.Draw(in, stage, render.Stage{})
	default:
		result, err = render.Draw(in, render.Stage{}, stage)
	}
	if err != nil || d.outOfBounds {
		return nil, false
	}
	return c.observe(result), true
}

// markUnstable marks the lanes that a disturbance moves by much of the tolerance.
func (c *comparison) markUnstable(want []lane, in *render.Inputs, run int) bool {
	other, ok := c.interpret(in, run)
	for k := range other {
		want[k].unstable = want[k].unstable || want[k].differs(&other[k], c.tolerance/2) != ""
	}
	return ok
}
