package compiler

import (
	"bytes"
	"errors"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
)

// irLanguage names both the portable IR and the machine IR, whose first line tells them apart.
const irLanguage = "ir"

func isMachineIR(source []byte, o *Options) bool {
	const headingBytes = 64 << 10
	head := source[:min(len(source), headingBytes)]
	return (o.Language == "" || o.Language == irLanguage) && bytes.Contains(head, []byte("machine")) && machine.IsText(string(head))
}

// parseMachineIR reads a stage that was printed, and perhaps edited. It returns the passes that follow it.
func (c *compilation) parseMachineIR(source []byte) (*machine.Func, []target.Pass, error) {
	t := c.context.Target
	text, err := machine.ReadHeading(string(source))
	if err != nil {
		return nil, nil, err
	}
	if text.Target != t.Name {
		return nil, nil, diag.Errorf(text.Line, 1, "this is machine IR for %s, which cannot be compiled for %s", text.Target, t.Name)
	}
	// done says how many passes lie behind each point at which the pipeline prints machine IR.
	points, done := []string{selectPass}, map[string]int{selectPass: 0}
	for stage := target.Optimized; stage < target.Scheduled; stage++ {
		for i, p := range t.Passes {
			if p.Stage == stage && p.Run != nil {
				points, done[p.Name] = append(points, p.Name), i+1
			}
		}
		points = append(points, stage.String())
		done[stage.String()] = slices.IndexFunc(append(slices.Clip(t.Passes), target.Pass{Stage: target.Scheduled}), func(p target.Pass) bool { return p.Stage > stage })
	}
	count, ok := done[text.Stage]
	if !ok {
		return nil, nil, diag.Errorf(text.Line, 1, "%s cannot go on from %q%s", t.Name, text.Stage, diag.Suggest(text.Stage, points))
	}
	left := t.Passes[count:]
	reached := func(stage target.Stage) bool {
		return !slices.ContainsFunc(left, func(p target.Pass) bool { return p.Required && p.Stage <= stage })
	}
	f, err := text.Parse(t.Machine, machine.Promise{Allocated: reached(target.Allocated), Lowered: reached(target.SpillLowered)})
	if err != nil {
		return nil, nil, err
	}
	c.result.Language, c.heading = irLanguage, text.Line
	c.keepMachine(text.Stage, f)
	return f, left, nil
}

// blame makes broken hardware rules the fault of pasted machine IR. Some, such as
// the order of a queue's reads and writes, show only in the finished code.
func (c *compilation) blame(err error) error {
	rules, ok := errors.AsType[*RuleError](err)
	if !ok || c.heading == 0 {
		return err
	}
	var list diag.List
	for _, broken := range rules.Broken {
		list = append(list, diag.Errorf(c.heading, 1, "the code made from this text breaks a hardware rule: %s", broken)...)
	}
	return list
}
