package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/internal/batch"
)

// options are the flags of every command that compiles.
type options struct {
	compiler.Options
	defines, printAfter []string
}

func targetNames(more ...string) (names []string) {
	for _, t := range compiler.Targets() {
		names = append(names, t.Name)
	}
	return append(names, more...)
}

// choiceFlag adds a flag whose help and shell completion list its values.
func choiceFlag(cmd *cobra.Command, value *string, name, short, help string, choices []string) {
	cmd.Flags().StringVarP(value, name, short, *value, help+": "+strings.Join(choices, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func targetFlag(cmd *cobra.Command, value *string, more ...string) {
	choiceFlag(cmd, value, "target", "t", "the `GPU`", targetNames(more...))
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
}

func stageFlag(cmd *cobra.Command, value *string) {
	choiceFlag(cmd, value, "stage", "", "the `STAGE`, if the file does not tell", ir.StageNames[1:])
}

// newOptions adds the flags to a command, which may take more targets than the chips.
func newOptions(cmd *cobra.Command, moreTargets ...string) *options {
	o, flags := &options{}, cmd.Flags()
	flags.SortFlags = false
	targetFlag(cmd, &o.Target, moreTargets...)
	choiceFlag(cmd, &o.Language, "lang", "", "the `LANGUAGE`, if the file does not tell", compiler.Languages())
	stageFlag(cmd, &o.Stage)
	flags.StringVar(&o.Entry, "entry", "", "the `NAME` of a SPIR-V entry point")
	flags.StringArrayVarP(&o.defines, "define", "D", nil, "define a macro, as `NAME[=VALUE]`")
	flags.IntVar(&o.Regs, "regs", 0, "use at most `N` registers, and spill the rest")
	flags.StringSliceVar(&o.Disable, "disable", nil, "leave out these optional `PASSES`")
	flags.StringSliceVar(&o.printAfter, "print-after", nil, "print the code after these `PASSES`, on standard error")
	choiceFlag(cmd, &o.ColorFormat, "color-format", "", "the render targets' `FORMAT` (default rgba8)", device.ColorFormatNames)
	flags.BoolVar(&o.Verify, "verify", false, "check the IR and the register allocation between passes")
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.settle(cmd, moreTargets) }
	return o
}

func (o *options) settle(cmd *cobra.Command, moreTargets []string) error {
	if cmd.Flags().Changed("regs") && o.Regs < 1 {
		return usagef("--regs must be at least 1")
	}
	o.Defines = map[string]string{}
	for _, define := range o.defines {
		name, value, hasValue := strings.Cut(define, "=")
		if name == "" {
			return usagef("-D needs a name, as in -D LIGHTS=4")
		}
		if o.Defines[name] = value; !hasValue {
			o.Defines[name] = "1"
		}
	}
	if !slices.Contains(moreTargets, o.Target) {
		return compiler.CheckOptions(o.keeping(o.printAfter...))
	}
	if len(o.printAfter) > 0 {
		return usagef("%s runs no passes to print", o.Target)
	}
	return nil
}

func (o *options) keeping(names ...string) compiler.Options {
	kept := o.Options
	kept.Keep = names
	return kept
}

// use reads a file and hands it to work, whose error then points into the file.
func use[T any](o *options, file batch.File, work func([]byte, compiler.Options) (T, error)) (result T, err error) {
	source, err := file.Read()
	if err != nil {
		return result, err
	}
	named := o.Options
	named.Name = file.Path
	result, err = work(source, named)
	return result, inFile(file.Path, source, err)
}

// printPasses serves --print-after. A file that does not compile is the command's to report.
func (o *options) printPasses(cmd *cobra.Command, files ...batch.File) {
	if len(o.printAfter) == 0 {
		return
	}
	for _, file := range files {
		result, err := use(&options{Options: o.keeping(o.printAfter...)}, file, compiler.Compile)
		if err != nil {
			continue
		}
		for _, pass := range o.printAfter {
			if text, ran := result.Texts[pass]; ran {
				cmd.PrintErrf("// %q after %s\n%s", file.Name, pass, text.Text)
			} else {
				cmd.PrintErrf("// %q: %s did not run\n", file.Name, pass)
			}
		}
	}
}

func isStdout(path string) bool { return path == "" || path == "-" }

func write(cmd *cobra.Command, path string, data []byte) error {
	if !isStdout(path) {
		return os.WriteFile(path, data, 0o666)
	}
	_, err := cmd.OutOrStdout().Write(data)
	return err
}

func printf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.OutOrStdout(), format, args...)
}
