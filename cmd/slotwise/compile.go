package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/internal/batch"
)

var emitForms = append([]string{"asm", "bin", "json"}, target.StageNames...)

func compileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "compile --target T [--emit WHAT] [-o FILE] FILE", Short: "Compile a shader, and print its code or a stage on the way",
		Args: cobra.ExactArgs(1), DisableFlagsInUseLine: true,
	}
	o, form := newOptions(cmd), "asm"
	choiceFlag(cmd, &form, "emit", "", "`WHAT` to print", emitForms)
	output := cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(emitForms, form) {
			return usagef("unknown --emit %q; choose from %s", form, strings.Join(emitForms, ", "))
		}
		if form == "bin" && isStdout(*output) && batch.IsTerminal(cmd.OutOrStdout()) {
			return usagef("--emit bin would fill the terminal with bytes; add -o FILE")
		}
		file := batch.Named(args[0], cmd.InOrStdin())
		o.printPasses(cmd, file)
		data, err := use(o, file, func(source []byte, o compiler.Options) ([]byte, error) { return emit(source, o, form) })
		if err != nil {
			return err
		}
		return write(cmd, *output, data)
	}
	return cmd
}

func emit(source []byte, o compiler.Options, form string) ([]byte, error) {
	if form == target.FrontEnd.String() {
		m, err := compiler.Parse(source, o)
		if err != nil {
			return nil, err
		}
		return []byte(ir.Print(m)), nil
	}
	if slices.Contains(target.StageNames, form) {
		o.Keep = []string{form}
	}
	result, err := compiler.Compile(source, o)
	if err != nil {
		return nil, err
	}
	switch form {
	case "asm":
		return []byte(result.Listing().Text), nil
	case "bin":
		return result.Code, nil
	case "json":
		document, err := result.JSON()
		return append(document, '\n'), err
	}
	text, ok := result.Texts[form]
	if !ok {
		return nil, diag.Errorf(0, 0, "this machine IR is already past the stage %s", form)
	}
	return []byte(text.Text), nil
}

func disasmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "disasm --target T [--stage S] FILE", Short: "Decode machine code, and name the hardware rules that it breaks",
		Long: "Decode machine code, and name the hardware rules that it breaks.\nFILE is what --emit json or --emit bin wrote, or a .hex file of 32-bit words.",
		Args: cobra.ExactArgs(1), DisableFlagsInUseLine: true,
	}
	o := &options{}
	targetFlag(cmd, &o.Target)
	stageFlag(cmd, &o.Stage)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file := batch.Named(args[0], cmd.InOrStdin())
		result, err := use(o, file, compiler.Disassemble)
		if err != nil {
			return err
		}
		if err := write(cmd, "", []byte(result.Listing().Text)); err != nil {
			return err
		}
		var broken diag.List
		for _, rule := range result.Program.Check() {
			broken = append(broken, diag.Diagnostic{Message: rule})
		}
		if broken != nil {
			return inFile(file.Path, nil, broken)
		}
		return nil
	}
	return cmd
}
