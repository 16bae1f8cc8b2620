package compiler

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc/check"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// Pass describes one step of a target's pipeline.
type Pass struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Stage is the one that the pass helps to make.
	Stage    string `json:"stage"`
	Required bool   `json:"required"`
	// Part marks a feature of the pass before it: it can be disabled, but has no text of its own.
	Part bool `json:"part,omitempty"`
}

const selectPass = "select"

// Passes returns a target's pipeline: the shared optimiser, instruction
// selection, and the target's own table.
func Passes(t *target.Target) (passes []Pass) {
	optimized := target.Optimized.String()
	for _, p := range opt.Passes {
		passes = append(passes, Pass{Name: p.Name, Doc: p.Doc, Stage: optimized, Required: p.Required})
	}
	passes = append(passes, Pass{Name: selectPass, Doc: "turns portable operations into the chip's instructions", Stage: optimized, Required: true})
	for _, p := range t.Passes {
		passes = append(passes, Pass{Name: p.Name, Doc: p.Doc, Stage: p.Stage.String(), Required: p.Required, Part: p.Run == nil})
	}
	return passes
}

// Compile compiles a shader in any of the Languages.
func Compile(source []byte, o Options) (result *Result, err error) {
	defer catchBug(&err)
	t, err := FindTarget(o.Target)
	if err != nil {
		return nil, err
	}
	if err := checkOptions(t, &o); err != nil {
		return nil, err
	}
	if source, err = admit(source); err != nil {
		return nil, err
	}
	result, err = compile(source, t, o)
	if errors.Is(err, regalloc.ErrTooFewRegisters) {
		return nil, explainCap(source, t, o)
	}
	return result, err
}

func checkOptions(t *target.Target, o *Options) error {
	if o.Regs < 0 {
		return usageErrorf("the register cap must be at least 1, or 0 for none")
	}
	if o.Regs == 0 || o.Regs > t.MaxRegs {
		o.Regs = t.MaxRegs
	}
	if o.ColorFormat == "" {
		o.ColorFormat = device.ColorFormatNames[device.RGBA8]
	}
	if _, err := choose("colour format", o.ColorFormat, device.ColorFormatNames); err != nil {
		return err
	}
	if len(o.Disable)+len(o.Keep) == 0 {
		return nil
	}
	var optional, printable []string
	for _, p := range Passes(t) {
		if p.Required && slices.Contains(o.Disable, p.Name) {
			return usageErrorf("the pass %q is required and cannot be disabled", p.Name)
		}
		if optional = append(optional, p.Name); !p.Part {
			printable = append(printable, p.Name)
		}
	}
	for _, name := range o.Disable {
		if _, err := choose("pass", name, optional); err != nil {
			return err
		}
	}
	for _, name := range o.Keep {
		if _, err := choose("stage or pass", name, slices.Concat(target.StageNames, printable)); err != nil {
			return err
		}
	}
	return nil
}

// explainCap refuses a register cap, naming the smallest that works.
func explainCap(source []byte, t *target.Target, o Options) error {
	asked := o.Regs
	o.Keep, o.Explain, o.BytesOnly = nil, false, true
	works := func(regs int) bool {
		o.Regs = regs
		_, err := compile(source, t, o)
		return err == nil
	}
	if asked == t.MaxRegs || !works(t.MaxRegs) {
		return diag.Errorf(0, 0, "the shader needs more registers than %s has, even with spills", t.Name)
	}
	least := asked + 1
	for !works(least) {
		least++
	}
	return diag.Errorf(0, 0, "a cap of %d is too few registers for this shader on %s; the smallest that works is %d", asked, t.Name, least)
}

// compilation is one trip down the pipeline.
type compilation struct {
	options Options
	context target.Context
	result  Result
	// heading is the line that starts pasted machine IR, or 0.
	heading int
}

func compile(source []byte, t *target.Target, o Options) (*Result, error) {
	c := &compilation{options: o, result: Result{Target: t}}
	c.context = target.Context{
		Target: t, Regs: o.Regs, Disabled: o.Disable,
		ColorFormat: device.ColorFormat(slices.Index(device.ColorFormatNames, o.ColorFormat)),
		Explain:     o.Explain || slices.ContainsFunc(o.Keep, func(name string) bool { return showsSchedule(t, name) }),
	}
	if o.Verify {
		c.context.Prove = check.Equivalent
	}
	f, passes, err := c.reachMachineIR(source)
	if err != nil {
		return nil, err
	}
	if f.Interface.Stage == ir.Compute && !t.Compute {
		return nil, noCompute(t)
	}
	if err := c.runPasses(f, passes); err != nil {
		return nil, err
	}
	if err := c.encode(f); err != nil {
		return nil, c.blame(err)
	}
	return &c.result, nil
}

func noCompute(t *target.Target) error {
	return diag.Errorf(0, 0, "%s has no compute shaders", t.Name)
}

// showsSchedule reports whether a stage or pass prints as the grid.
func showsSchedule(t *target.Target, name string) bool {
	return name == target.Scheduled.String() ||
		slices.ContainsFunc(t.Passes, func(p target.Pass) bool { return p.Name == name && p.Stage == target.Scheduled })
}

// reachMachineIR returns the machine IR and the passes that it has yet to go through.
func (c *compilation) reachMachineIR(source []byte) (*machine.Func, []target.Pass, error) {
	if isMachineIR(source, &c.options) {
		return c.parseMachineIR(source)
	}
	t := c.context.Target
	m, language, err := parse(source, &c.options, t)
	if err != nil {
		return nil, nil, err
	}
	c.result.Language = language
	if m.Stage == ir.Compute && !t.Compute {
		return nil, nil, noCompute(t)
	}
	if err := c.optimise(m); err != nil {
		return nil, nil, err
	}
	f, err := t.Select(m, &c.context)
	if err != nil {
		return nil, nil, err
	}
	c.keepMachine(selectPass, f)
	return f, t.Passes, nil
}

func (c *compilation) optimise(m *ir.Module) error {
	var invalid error
	var after func(name string)
	if len(c.options.Keep) > 0 || c.options.Verify {
		after = func(name string) {
			c.keep(name, func() (string, []int32) { return ir.PrintWithLines(m) })
			if c.options.Verify && invalid == nil {
				if err := ir.Verify(m); err != nil {
					invalid = fmt.Errorf("invalid IR after %s: %s", name, err.Error())
				}
			}
		}
		after(target.FrontEnd.String())
	}
	err := opt.Run(m, c.context.Target.Optimiser(m, &c.context), c.context.Enabled, after)
	if invalid != nil {
		return invalid
	}
	return err
}

func (c *compilation) keep(name string, text func() (string, []int32)) {
	if slices.Contains(c.options.Keep, name) {
		if c.result.Texts == nil {
			c.result.Texts = map[string]Text{}
		}
		var kept Text
		kept.Text, kept.Lines = text()
		c.result.Texts[name] = kept
	}
}

func (c *compilation) keepMachine(name string, f *machine.Func) {
	c.keep(name, func() (string, []int32) {
		return machine.Print(f, machine.Heading{Target: c.context.Target.Name, Stage: name})
	})
}

// runPasses runs the rest of the target's table, and keeps each stage as it is completed.
func (c *compilation) runPasses(f *machine.Func, passes []target.Pass) error {
	for stage := c.firstStage(passes); stage <= target.Scheduled; stage++ {
		for ; len(passes) > 0 && passes[0].Stage == stage; passes = passes[1:] {
			if err := c.runPass(f, &passes[0]); err != nil {
				return err
			}
		}
		if stage == target.Optimized {
			f.Renumber()
		}
		if stage != target.Scheduled {
			c.keepMachine(stage.String(), f)
		}
		if c.options.Explain && stage == target.Allocated {
			c.result.Allocated = f.Clone()
		} else if c.options.Explain && stage == target.SpillLowered {
			c.result.SpillLowered = f.Clone()
		}
	}
	return nil
}

// firstStage returns the stage of the last pass that is already done.
func (c *compilation) firstStage(left []target.Pass) target.Stage {
	all := c.context.Target.Passes
	if len(left) == len(all) {
		return target.Optimized
	}
	return all[len(all)-len(left)-1].Stage
}

func (c *compilation) runPass(f *machine.Func, p *target.Pass) error {
	if p.Run == nil || !c.context.Enabled(p.Name) {
		return nil
	}
	var before *machine.Func
	if p.OnlyMoves && c.context.Prove != nil {
		before = f.Clone()
	}
	if err := p.Run(f, &c.context); err != nil {
		return err
	}
	if before != nil {
		if err := c.context.Prove(before, f); err != nil {
			return fmt.Errorf("pass %s: %s", p.Name, err.Error())
		}
	}
	if p.Stage == target.Scheduled && c.context.Grid != nil {
		c.keep(p.Name, c.context.Grid.Text)
	} else {
		c.keepMachine(p.Name, f)
	}
	return nil
}

// encode makes the bytes, and reads them back: what users see and run is decoded.
func (c *compilation) encode(f *machine.Func) error {
	t, r := c.context.Target, &c.result
	binary, err := t.Encode(f, &c.context)
	if err != nil {
		return err
	}
	r.Interface, r.Code, r.Header, r.origins, r.Grid = f.Interface, binary.Code, binary.Header, binary.Origins, c.context.Grid
	c.keep(target.Scheduled.String(), r.Grid.Text)
	if c.options.BytesOnly {
		return nil
	}
	if r.Program, err = t.Decode(r.Code, r.Header, r.Interface.Stage); err != nil {
		return fmt.Errorf("the generated code does not decode: %s", err.Error())
	}
	if broken := r.Program.Check(); len(broken) > 0 {
		return &RuleError{Broken: broken, Listing: r.Listing().Text}
	}
	r.Stats = r.Program.Stats()
	r.Stats.Bound = binary.Bound
	return nil
}

// RuleError says that the generated code breaks rules of the hardware, which is a compiler bug.
type RuleError struct {
	Broken  []string
	Listing string
}

func (e *RuleError) Error() string {
	return "the generated code breaks the hardware's rules:\n" + strings.Join(e.Broken, "\n")
}
