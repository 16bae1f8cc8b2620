// Slotwise compiles shaders for GPUs, and counts, runs and disassembles the code.
// docs/cli.md describes its commands.
package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"
)

func main() { os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// execute runs a command line, and returns its exit status.
func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	started := false
	root := &cobra.Command{
		Use:   "slotwise",
		Short: "A GPU shader compiler that shows every stage, down to machine code",
		Example: `  slotwise compile --target evergreen shader.frag
  slotwise stats --target a630 shaders/ > stats.csv
  slotwise run --target v3d42 --png out.png shader.frag`,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := cmd.ValidateRequiredFlags()
			started = err == nil
			return err
		},
	}
	root.AddCommand(compileCommand(), statsCommand(), runCommand(), testCommand(), verifyCommand(), disasmCommand(), targetsCommand(), passesCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if err == nil {
		return statusOK
	}
	if !started {
		err = usagef("%v", err)
	}
	describe(stderr, err)
	if statusOf(err) == statusUsage {
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return statusOf(err)
}
