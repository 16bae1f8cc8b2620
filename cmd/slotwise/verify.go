package main

import (
	"encoding/json"
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
	"github.com/slotwise-gpu/slotwise/internal/batch"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "verify --target T FILE_OR_DIR...", Short: "Compare the simulator with the interpreter, on generated inputs",
		Args: cobra.MinimumNArgs(1), DisableFlagsInUseLine: true,
	}
	o := newOptions(cmd)
	cmd.Flag("color-format").Usage = "the render targets' `FORMAT` (default rgba32f; rgba8 is held to 16-bit precision)"
	saveTo := cmd.Flags().String("save-inputs", "", "write the inputs of the first mismatch to this `FILE`, for run --inputs")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := batch.Find(args, cmd.InOrStdin(), compiler.IsShaderFile)
		if err != nil {
			return err
		}
		o.printPasses(cmd, files...)
		outcomes := batch.Map(files, runtime.GOMAXPROCS(0), cmd.ErrOrStderr(), func(file batch.File) error {
			_, err := use(o, file, func(source []byte, o compiler.Options) (any, error) { return nil, verify.Shader(source, o) })
			return err
		})
		if err := saveInputs(cmd, *saveTo, outcomes); err != nil {
			return err
		}
		var judged []batch.File
		var failures []error
		for i, err := range outcomes {
			if errors.Is(err, verify.ErrUnverified) {
				printf(cmd, "UNVERIFIED %s\n", measure.Printable(files[i].Path))
			} else {
				judged, failures = append(judged, files[i]), append(failures, err)
			}
		}
		if unverified := len(files) - len(judged); unverified > 0 {
			printf(cmd, "%d %v\n", unverified, verify.ErrUnverified)
		}
		return tally(cmd, judged, failures)
	}
	return cmd
}

func saveInputs(cmd *cobra.Command, path string, outcomes []error) error {
	for _, err := range outcomes {
		if mismatch, ok := errors.AsType[*verify.Mismatch](err); ok && path != "" {
			text, err := json.Marshal(mismatch.Inputs)
			if err != nil {
				return err
			}
			return write(cmd, path, append(text, '\n'))
		}
	}
	return nil
}
