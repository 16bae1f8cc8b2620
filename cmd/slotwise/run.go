package main

import (
	"bytes"
	"cmp"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/internal/batch"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "run --target T [--inputs JSON] [--png FILE] FILE...", Short: "Draw a quad or dispatch a compute shader on a simulator, and print the result as JSON",
		Args: cobra.RangeArgs(1, 2), DisableFlagsInUseLine: true,
	}
	o := newOptions(cmd, compiler.Reference)
	inputsFlag := cmd.Flags().String("inputs", "", "uniforms, textures, buffers and the size: a `JSON` file, or the JSON itself")
	picture := cmd.Flags().String("png", "", "also write the pixels to `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inputs, err := readInputs(*inputsFlag, cmd.InOrStdin())
		if err != nil {
			return err
		}
		o.ColorFormat = cmp.Or(o.ColorFormat, inputs.ColorFormat)
		inputs.ColorFormat = o.ColorFormat
		var shaders []device.Shader
		for _, path := range args {
			file := batch.Named(path, cmd.InOrStdin())
			o.printPasses(cmd, file)
			shader, err := use(o, file, compiler.Load)
			if err != nil {
				return err
			}
			shaders = append(shaders, shader)
		}
		result, err := compiler.Run(inputs, shaders...)
		if err != nil {
			return inFile(strings.Join(args, ", "), nil, err)
		}
		return writeResult(cmd, result, *picture)
	}
	return cmd
}

func readInputs(flag string, stdin io.Reader) (inputs *render.Inputs, err error) {
	name, data := "--inputs", []byte(cmp.Or(flag, "{}"))
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		file := batch.Named(flag, stdin)
		name = file.Path
		if data, err = file.Read(); err != nil {
			return nil, err
		}
	}
	inputs, err = render.ParseInputs(data)
	return inputs, inFile(name, data, err)
}

func writeResult(cmd *cobra.Command, result *render.Result, picture string) error {
	if picture != "" {
		if len(result.Pixels) == 0 {
			return usagef("--png needs a fragment shader")
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, result.Image()); err != nil {
			return err
		}
		if err := os.WriteFile(picture, encoded.Bytes(), 0o666); err != nil {
			return err
		}
	}
	document, err := result.MarshalJSON()
	if err != nil {
		return err
	}
	return write(cmd, "", append(bytes.TrimSpace(document), '\n'))
}

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "test --target T FILE_OR_DIR...", Short: "Run .shader_test files on a simulator",
		Args: cobra.MinimumNArgs(1), DisableFlagsInUseLine: true,
	}
	o := newOptions(cmd, compiler.Reference)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := batch.Find(args, cmd.InOrStdin(), func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".shader_test") })
		if err != nil {
			return err
		}
		o.printPasses(cmd, files...)
		failures := batch.Map(files, runtime.GOMAXPROCS(0), cmd.ErrOrStderr(), func(file batch.File) error {
			_, err := use(o, file, func(source []byte, o compiler.Options) (any, error) { return nil, compiler.RunTest(source, o) })
			return err
		})
		return tally(cmd, files, failures)
	}
	return cmd
}

// tally names the files that failed, and ends with the counts.
func tally(cmd *cobra.Command, files []batch.File, failures []error) error {
	failed, status := 0, statusOK
	for i, err := range failures {
		if err != nil {
			printf(cmd, "FAIL %s\n", measure.Printable(files[i].Path))
			describe(cmd.ErrOrStderr(), err)
			failed, status = failed+1, max(status, statusOf(err))
		}
	}
	printf(cmd, "%d passed, %d failed\n", len(files)-failed, failed)
	if failed > 0 {
		return reported(status)
	}
	return nil
}
