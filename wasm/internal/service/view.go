package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
	"github.com/slotwise-gpu/slotwise/wasm/internal/figure"
	"github.com/slotwise-gpu/slotwise/wasm/internal/listing"
)

// explain compiles with what a tab needs, and no more.
func (s *Service) explain(r protocol.ViewRequest) (*compiler.Result, error) {
	o := options(r.Job)
	o.Explain = r.Tab != ""
	switch r.Tab {
	case protocol.Optimized, protocol.Allocated, protocol.SpillLowered:
		o.Keep = []string{r.Tab}
	case protocol.Passes:
		return s.passes.get(r.Job, func() (*compiler.Result, error) { return compileKeepingAll(r.Source, o) })
	}
	return compiler.Compile([]byte(r.Source), o)
}

func (s *Service) view(r protocol.ViewRequest) (protocol.Reply, error) {
	result, err := s.explain(r)
	if problems := inputsFault(err); problems != nil {
		return answer(protocol.View{Diagnostics: problems})
	} else if err != nil {
		return answer(protocol.View{Bug: err.Error()})
	}
	view := protocol.View{Language: result.Language, Stage: result.Interface.Stage.String(), Stats: stats(result.Stats), Costs: costs(result.Grid)}
	rows, svg := s.fillTab(r, result, &view)
	reply, err := answer(view)
	reply.Rows, reply.Figure = rows, svg
	return reply, err
}

func (s *Service) fillTab(r protocol.ViewRequest, result *compiler.Result, view *protocol.View) (rows, svg string) {
	w := listing.New("Code", vocabulary(result.Target, r.Tab == protocol.Passes))
	switch {
	case r.Tab == "":
		return "", ""
	case r.Tab == protocol.Run:
		view.Uniforms = uniforms(&result.Interface, r.Size)
		return "", ""
	case r.Tab == protocol.Passes:
		var before, after compiler.Text
		view.Passes, view.Pass, before, after = pipeline(result, r.Pass)
		w.Diff(withoutHeading(before), withoutHeading(after))
		return w.String(), ""
	case r.Tab == protocol.Scheduled && r.Form == protocol.Grid && result.Grid != nil:
		w.Grid(result.Grid)
		return w.String(), ""
	case r.Tab == protocol.Allocated && result.Allocated != nil:
		view.Pressure = new(protocol.Pressure)
		svg, *view.Pressure = figure.Registers(result.Allocated, result.Target, r.Regs)
		view.Pressure.Uncapped = s.uncappedRegs(r.Job, result)
	case r.Tab == protocol.SpillLowered && result.Allocated != nil:
		view.Spills = new(protocol.Spills)
		if svg, *view.Spills = figure.Frame(result.Allocated); svg != "" {
			w.Spills(result.Allocated, result.SpillLowered, result.Texts[r.Tab])
			return w.String(), svg
		}
		view.Spills.Cap = capThatSpills(r.Job, result.Stats.Regs)
	}
	text := shownText(r, result)
	w.Text(text.Text, text.Lines)
	return w.String(), svg
}

// shownText returns a stage's text, or the listing in one of its forms.
func shownText(r protocol.ViewRequest, result *compiler.Result) compiler.Text {
	switch {
	case r.Form == protocol.Hex:
		return hexListing(result)
	case (r.Form == protocol.Grid || r.Tab == protocol.Compare) && result.Grid != nil:
		text, lines := result.Grid.Text()
		return compiler.Text{Text: text, Lines: lines}
	case r.Tab == protocol.Scheduled || r.Tab == protocol.Compare:
		return result.Listing()
	case r.Tab == protocol.Passes:
		_, _, _, after := pipeline(result, r.Pass)
		return after
	}
	if text, ok := result.Texts[r.Tab]; ok {
		return text
	}
	return compiler.Text{Text: "// The text in the editor is already past this stage.\n"}
}

// text answers with what a tab shows, in a form that the compiler or disassembler reads.
func (s *Service) text(r protocol.ViewRequest) (protocol.Reply, error) {
	result, err := s.explain(r)
	if err != nil {
		return protocol.Reply{}, err
	}
	if r.Form == protocol.Hex {
		return protocol.Reply{Bytes: []byte(strings.Join(result.Words(), "\n") + "\n")}, nil
	}
	return protocol.Reply{Bytes: []byte(shownText(r, result).Text)}, nil
}

// hexListing puts the address and the words of each line of the listing before it.
func hexListing(result *compiler.Result) compiler.Text {
	lines, words, widest := result.Program.Listing(), result.Words(), 0
	for _, line := range lines {
		widest = max(widest, min(line.Size/4, 4))
	}
	var out strings.Builder
	for _, line := range lines {
		address, code := "", ""
		if line.Size > 0 {
			address = fmt.Sprintf("0x%04x", line.Address)
			code = strings.Join(words[line.Address/4:min((line.Address+line.Size)/4, len(words))], " ")
		}
		fields := strings.Fields(line.Text)
		for len(fields) > 0 && listing.IsHexColumn(fields[0]) {
			fields = fields[1:]
		}
		fmt.Fprintf(&out, "%-6s  %-*s %s\n", address, 9*widest, code, strings.Join(fields, " "))
	}
	return compiler.Text{Text: out.String(), Lines: result.Listing().Lines}
}

func stats(s compiler.Stats) []protocol.Stat {
	all := []protocol.Stat{
		{Name: "issue", Value: s.Issue}, {Name: "regs", Value: s.Regs}, {Name: "threads", Value: s.Threads},
		{Name: "spills", Value: s.Spills}, {Name: "bytes", Value: s.Bytes}, {Name: "loops", Value: s.Loops},
		{Name: "preamble", Value: s.Preamble}, {Name: "stalls", Value: s.Stalls}, {Name: "bound", Value: s.Bound},
	}
	// Not every chip has these two.
	return slices.DeleteFunc(all, func(s protocol.Stat) bool { return s.Value == 0 && (s.Name == "threads" || s.Name == "preamble") })
}

// costs counts the filled slots of each source line.
func costs(grid *target.Grid) (byLine []int) {
	for i := 0; grid != nil && i < len(grid.Rows); i++ {
		for _, cell := range grid.Rows[i].Cells {
			if line := int(cell.Line); cell.Text != "" && line > 0 {
				byLine = append(byLine, make([]int, max(line+1-len(byLine), 0))...)
				byLine[line]++
			}
		}
	}
	return byLine
}

// vocabulary knows the words of the listing, and the operations of the machine IR or also the portable IR.
func vocabulary(t *target.Target, portable bool) listing.Vocabulary {
	return func(word string) string {
		if t.Describe != nil {
			if meaning := t.Describe(word); meaning != "" {
				return meaning
			}
		}
		if op := ir.OpNamed(word); op != ir.OpInvalid && portable {
			return op.Info().Doc
		}
		for op := range machine.Op(t.Machine.OpCount()) {
			if info := t.Machine.Info(op); info.Name == word {
				return info.Doc
			}
		}
		return ""
	}
}

func (s *Service) uncappedRegs(job protocol.Job, capped *compiler.Result) int {
	if job.Regs == 0 {
		return capped.Stats.Regs
	}
	job.Regs = 0
	regs, _ := s.uncapped.get(job, func() (int, error) {
		result, err := compile(job)
		if err != nil {
			return capped.Stats.Regs, err
		}
		return result.Stats.Regs, nil
	})
	return regs
}

// capThatSpills searches below a number of registers that is enough, and returns 0 if every
// cap either fits without spills or is refused.
func capThatSpills(job protocol.Job, enough int) int {
	for refused := 0; enough-refused > 1; {
		job.Regs = (refused + 2*enough) / 3
		job.Regs = max(job.Regs, refused+1)
		switch result, err := compile(job); {
		case err != nil:
			refused = job.Regs
		case result.Stats.Spills > 0:
			return job.Regs
		default:
			enough = job.Regs
		}
	}
	return 0
}
