package adreno

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/sim"
)

// addresses returns where each label lies, in instructions.
func (a *assembly) addresses() (labels []int32) {
	at := int32(0)
	for i := range a.steps {
		if s := &a.steps[i]; s.isLabel {
			labels = append(labels, make([]int32, max(int(s.Offset)+1-len(labels), 0))...)
			labels[s.Offset] = at
		} else {
			at++
		}
	}
	return labels
}

func encode(_ *machine.Func, c *target.Context) (*target.Binary, error) {
	a, _ := c.Carry.(*assembly)
	header, labels := a.header, a.addresses()
	binary := &target.Binary{Header: &header, Bound: a.bound}
	if c.Explain {
		binary.Origins = map[int]int32{}
	}
	code := make([]isa.Instr, 0, len(a.steps))
	for i := range a.steps {
		s := &a.steps[i]
		if s.isLabel {
			continue
		}
		at := len(code)
		if code = append(code, s.Instr); s.Op.Is(isa.Jumps) {
			code[at].Offset = labels[s.Offset] - int32(at)
		}
		if s.Dst.Kind == isa.RelReg || s.Src[0].Kind == isa.RelReg {
			array := s.source.Srcs[0]
			if s.Dst.Kind == isa.RelReg {
				array = s.source.Dsts[0]
			}
			header.Arrays = append(header.Arrays, isa.ArrayAccess{At: at, First: registerNumber(array.Class, int(array.Index)), Len: int(array.Len)})
		}
		if c.Explain {
			binary.Origins[at*isa.InstrBytes] = s.source.Line
		}
	}
	var err error
	binary.Code, err = isa.Encode(code)
	return binary, err
}

// The grid's columns are the units that instructions go to.
var (
	gridColumns = []string{"ALU", "special", "texture", "memory", "flow"}
	columnOf    = [...]int{isa.CatFlow: 4, isa.CatSpecial: 1, isa.CatTexture: 2, isa.CatMemory: 3, isa.CatBarrier: 3}
)

// grid has a row for each instruction, labelled with its first issue slot.
func (a *assembly) grid() *target.Grid {
	g, labels := &target.Grid{Columns: gridColumns}, a.addresses()
	slot, at := 0, int32(0)
	for i := range a.steps {
		s := &a.steps[i]
		if s.isLabel {
			if i == 0 || !a.steps[i-1].isLabel {
				g.Rows = append(g.Rows, target.Row{Heading: fmt.Sprintf("l%d:", at)})
			}
			continue
		}
		cell, column := target.Cell{Text: s.String(), Line: s.source.Line}, columnOf[s.Op.Category()]
		switch {
		case s.Op.Is(isa.Jumps):
			cell.Text = fmt.Sprintf("%s#l%d", cell.Text[:strings.IndexByte(cell.Text, '#')], labels[s.Offset])
		case s.Op == isa.Nop:
			cell.Why, column = a.reasons(s), 0
		case s.Nops > 0:
			cell.Why = a.reasons(&a.steps[i+1])
		}
		row := target.Row{Label: strconv.Itoa(slot), Cells: make([]target.Cell, len(gridColumns))}
		row.Cells[column] = cell
		g.Rows, slot, at = append(g.Rows, row), slot+s.Slots(), at+1
		if s.Op == isa.PreambleEnd {
			slot = 0
		}
	}
	return g
}

// reasons explains the nops before an instruction.
func (a *assembly) reasons(s *step) []string {
	switch {
	case s.source != nil && a.why[s.source.ID] != nil:
		return a.why[s.source.ID]
	case s.Op == isa.Nop && s.Has(isa.SS|isa.SY):
		return []string{"the next instruction has no bit for this wait"}
	case a.why == nil:
		return []string{"the next instruction needs a result that is not ready, and fill-slots is off"}
	}
	return []string{"the next instruction needs a result that is not ready on some path to here"}
}

// program is decoded machine code.
type program struct {
	code   []isa.Instr
	header *isa.Header
	stage  ir.Stage
	bytes  int
}

func decode(bytes []byte, header any, stage ir.Stage) (target.Program, error) {
	code, err := isa.Decode(bytes)
	if err != nil {
		return nil, diag.Errorf(0, 0, "%s", err)
	}
	h, _ := header.(*isa.Header)
	return &program{code, h, stage, len(bytes)}, nil
}

func (p *program) Listing() []target.ListingLine {
	lines := make([]target.ListingLine, len(p.code))
	for i := range p.code {
		lines[i] = target.ListingLine{Text: p.code[i].String(), Address: i * isa.InstrBytes, Size: isa.InstrBytes}
	}
	return lines
}

func (p *program) Stats() target.Stats {
	h := p.header
	if h == nil {
		h = &isa.Header{Stage: p.stage}
	}
	s := isa.Measure(p.code, h)
	stats := target.Stats{
		Issue: s.Issue, Regs: h.Registers, Spills: s.Spills, Bytes: p.bytes, Loops: s.Loops, Preamble: s.Preamble, Stalls: s.Stalls,
		Raw: fmt.Sprintf("%d nops, %d mov", s.Nops, s.Moves),
	}
	if p.header != nil {
		stats.Threads = s.Waves
		stats.Raw += fmt.Sprintf(", %d prefetches, %d constlen, %d lanes a wave", len(h.Prefetches), h.ConstVectors, s.WaveSize)
	}
	return stats
}

func (p *program) Check() (broken []string) {
	violations := isa.Check(p.code, p.header)
	if p.header != nil {
		violations = append(violations, isa.CheckPadding(p.code, p.bytes)...)
	}
	for _, v := range violations {
		broken = append(broken, v.Error())
	}
	return broken
}

func (p *program) Simulator(iface *ir.Interface) (device.Shader, error) {
	if p.header == nil {
		return nil, errors.New("running code needs its launch header")
	}
	return sim.New(p.code, p.header, iface)
}
