// Bench compiles the reference corpus with slotwise and with Mesa, and prints the
// ratios for each target. Run it from the top of the repository.
package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/internal/batch"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

type bench struct {
	data          string
	targets       []string
	repeat, worst int
	by            string
	stored        bool
	mesaTables    map[string][]measure.Row
}

func main() {
	b := &bench{data: cmp.Or(os.Getenv("SLOTWISE_DATA"), filepath.Join("..", "shared")), mesaTables: map[string][]measure.Row{}}
	cmd := &cobra.Command{
		Use: "bench", Short: "Compare slotwise with Mesa on the corpus in SLOTWISE_DATA", Args: cobra.NoArgs, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return b.run(cmd.OutOrStdout()) },
	}
	var all []string
	for _, t := range compiler.Targets() {
		all = append(all, t.Name)
	}
	cmd.Flags().StringSliceVarP(&b.targets, "target", "t", all, "the targets")
	cmd.Flags().IntVar(&b.repeat, "repeat", 3, "time the best of `N`")
	cmd.Flags().BoolVar(&b.stored, "stored", false, "take Mesa's counts from the stored baselines, and time nothing")
	cmd.Flags().IntVarP(&b.worst, "worst", "w", 0, "also list each target's `N` worst files")
	cmd.Flags().StringVar(&b.by, "by", "issue", "the `COLUMN` that --worst goes by, or executed for the probes")
	if cmd.Execute() != nil {
		os.Exit(1)
	}
}

func (b *bench) corpus() string { return filepath.Join(b.data, "corpus", "glsl") }

func (b *bench) run(out io.Writer) error {
	if b.repeat < 1 || measure.Column(b.by) == nil && b.by != "executed" {
		return fmt.Errorf("--repeat must be at least 1, and --by a column of slotwise stats")
	}
	files, err := batch.Find([]string{b.corpus()}, nil, compiler.IsShaderFile)
	if err != nil {
		return fmt.Errorf("%w; set SLOTWISE_DATA to the folder that holds corpus, isa and peer", err)
	}
	var outcomes []*outcome
	for _, name := range b.targets {
		fmt.Fprintf(os.Stderr, "measuring %s\n", name)
		o, err := b.measure(name, files)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		outcomes = append(outcomes, o)
	}
	if err := printTable(out, outcomes); err != nil {
		return err
	}
	return b.printWorst(out, outcomes)
}

// outcome is one target's figures, with Mesa's as the old ones.
type outcome struct {
	target string
	measure.Comparison
	// timed has the times that count, stalls the estimates for the shaders whose
	// code from Mesa is at hand, and executed, as Issue, the slots run by each probe.
	timed, stalls, executed []measure.Pair
}

func (b *bench) measure(target string, files []batch.File) (*outcome, error) {
	if _, err := compiler.FindTarget(target); err != nil {
		return nil, err
	}
	theirs, err := b.mesa(target)
	if err != nil {
		return nil, err
	}
	repeat := b.repeat
	if b.stored {
		repeat = 0
	}
	ours := measure.Files(files, compiler.Options{Target: target}, repeat, os.Stderr)
	o := &outcome{target: target, Comparison: measure.Compare(theirs, ours)}
	if !b.stored {
		// Mesa's V3D compiler runs under an emulator, so its Adreno compiler sets the time.
		if isV3D(target) {
			if theirs, err = b.mesa("a630"); err != nil {
				return nil, err
			}
		}
		o.timed = measure.Where(measure.Compare(theirs, ours).Pairs, func(p measure.Pair) bool { return p.Old.Time > 0 })
	}
	decoded, err := b.mesasPrograms(target)
	if err != nil {
		return nil, err
	}
	o.stalls = measure.Compare(decoded, ours).Pairs
	o.executed, err = runProbes(target)
	return o, err
}

func (b *bench) mesa(target string) ([]measure.Row, error) {
	if rows, ok := b.mesaTables[target]; ok {
		return rows, nil
	}
	var csv []byte
	var err error
	if b.stored {
		csv, err = os.ReadFile(filepath.Join(b.data, "peer", "baseline", target+".csv"))
	} else {
		peer := exec.Command(filepath.Join(b.data, "peer", "mesa-stats"), "--target", target, "--repeat", strconv.Itoa(b.repeat), b.corpus())
		peer.Stderr = os.Stderr
		csv, err = peer.Output()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get Mesa's statistics: %w", err)
	}
	table, err := measure.Read(csv)
	if err != nil {
		return nil, err
	}
	b.mesaTables[target] = table.Rows
	return table.Rows, nil
}

func (b *bench) printWorst(out io.Writer, outcomes []*outcome) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, o := range outcomes {
		for _, row := range o.Lost {
			fmt.Fprintf(w, "%s does not compile for %s: %s\n", row.File, o.target, row.Raw)
		}
		if b.worst <= 0 {
			continue
		}
		by, pairs := measure.Column(b.by), o.Pairs
		switch b.by {
		case "issue":
			pairs = o.sameLoops()
		case "compile_us":
			pairs = o.timed
		case "stalls":
			pairs = o.stalls
		case "executed":
			by, pairs = issue, o.executed
		}
		measure.WorstFirst(pairs, by)
		fmt.Fprintf(w, "\n%s, worst by %s\tMesa\tslotwise\tratio\n", o.target, b.by)
		for _, p := range pairs[:min(b.worst, len(pairs))] {
			fmt.Fprintf(w, "%s\t%d\t%d\t%.2f\n", p.New.File, by(p.Old), by(p.New), p.Ratio(by))
		}
	}
	return w.Flush()
}
