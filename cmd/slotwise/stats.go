package main

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/internal/batch"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

type statsFlags struct {
	*options
	repeat           int
	output, baseline string
	failOn           []string
}

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "stats --target T [--repeat N] [--baseline OLD.csv] FILE_OR_DIR...", Short: "Print each shader's statistics as CSV, or compare them with earlier ones",
		Args: cobra.MinimumNArgs(1), DisableFlagsInUseLine: true,
	}
	s, flags := &statsFlags{options: newOptions(cmd)}, cmd.Flags()
	flags.IntVar(&s.repeat, "repeat", 3, "time the best of `N` samples; 0 skips timing, which is much quicker")
	flags.StringVarP(&s.output, "output", "o", "", "write the CSV to `FILE`")
	flags.StringVar(&s.baseline, "baseline", "", "report the shaders that are helped and hurt since `OLD.csv`")
	flags.StringSliceVar(&s.failOn, "fail-on-hurt", nil, "fail if a shader no longer compiles, or is hurt in these `COLUMNS`")
	flags.Lookup("fail-on-hurt").NoOptDefVal = "issue,regs,threads,spills"
	cmd.RunE = s.run
	return cmd
}

func (s *statsFlags) check() error {
	switch {
	case s.repeat < 0:
		return usagef("--repeat must be 0 or more")
	case s.failOn != nil && s.baseline == "":
		return usagef("--fail-on-hurt needs --baseline")
	case slices.ContainsFunc(s.failOn, func(name string) bool { return !slices.Contains(measure.Reported, name) }):
		return usagef("--fail-on-hurt takes the columns %s", strings.Join(measure.Reported, ", "))
	}
	return nil
}

func (s *statsFlags) run(cmd *cobra.Command, args []string) error {
	if err := s.check(); err != nil {
		return err
	}
	files, err := batch.Find(args, cmd.InOrStdin(), compiler.IsShaderFile)
	if err != nil {
		return err
	}
	old, err := s.readBaseline()
	if err != nil {
		return err
	}
	wantsCSV := old == nil || s.output != ""
	if !wantsCSV {
		s.repeat = 0
	}
	s.printPasses(cmd, files...)
	rows := measure.Files(files, s.Options, s.repeat, cmd.ErrOrStderr())
	if wantsCSV {
		var csv bytes.Buffer
		if err := measure.Write(&csv, rows); err != nil {
			return err
		}
		if err := write(cmd, s.output, csv.Bytes()); err != nil {
			return err
		}
	}
	if old != nil {
		err = s.report(cmd, old, rows)
	}
	for _, row := range rows {
		if statusOf(row.Err) == statusBug {
			return inFile(row.File, nil, row.Err)
		}
	}
	return err
}

func (s *statsFlags) readBaseline() (*measure.Table, error) {
	if s.baseline == "" {
		return nil, nil
	}
	data, err := os.ReadFile(s.baseline)
	if err != nil {
		return nil, err
	}
	old, err := measure.Read(data)
	if err == nil && len(old.Rows) > 0 && old.Rows[0].Target != "" && old.Rows[0].Target != s.Target {
		err = diag.Errorf(0, 0, "these are statistics for %s, not %s", old.Rows[0].Target, s.Target)
	}
	return old, inFile(s.baseline, data, err)
}

func (s *statsFlags) report(cmd *cobra.Command, old *measure.Table, rows []measure.Row) error {
	c := measure.Compare(old.Rows, rows)
	if c.Unmatched == len(old.Rows)+len(rows) {
		return inFile(s.baseline, nil, diag.Errorf(0, 0, "it names none of these files; give the same folders as when it was made"))
	}
	columns := slices.DeleteFunc(slices.Clone(measure.Reported), func(name string) bool { return !slices.Contains(old.Columns, name) })
	hurt := c.Report(cmd.OutOrStdout(), columns)
	if s.failOn != nil && (len(c.Lost) > 0 || slices.ContainsFunc(s.failOn, func(name string) bool { return hurt[name] > 0 })) {
		return reported(statusInput)
	}
	return nil
}
