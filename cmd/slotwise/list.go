package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
)

func table(cmd *cobra.Command) *tabwriter.Writer {
	return tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
}

func targetsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "targets", Short: "List the GPUs", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := table(cmd)
			for _, t := range compiler.Targets() {
				fmt.Fprintf(w, "%s\t%s\n", t.Name, t.Description)
			}
			return w.Flush()
		},
	}
}

func passesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "passes --target T", Short: "List a target's passes, in their order", Args: cobra.NoArgs, DisableFlagsInUseLine: true}
	var name string
	targetFlag(cmd, &name)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		t, err := compiler.FindTarget(name)
		if err != nil {
			return err
		}
		w := table(cmd)
		for _, p := range compiler.Passes(t) {
			need := "optional"
			if p.Required {
				need = "required"
			}
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.Name, p.Stage, need, p.Doc)
		}
		return w.Flush()
	}
	return cmd
}
