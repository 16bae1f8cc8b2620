package tesla

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/sim"
)

func encode(_ *machine.Func, c *target.Context) (*target.Binary, error) {
	l := c.Carry.(*layout)
	code, err := isa.Encode(l.code)
	if err != nil {
		return nil, err
	}
	header := l.header
	binary := &target.Binary{Code: code, Header: &header, Bound: l.least}
	if c.Explain {
		binary.Origins = make(map[int]int32, len(l.code))
		for i, line := range l.lines {
			binary.Origins[l.addresses[i]] = line
		}
	}
	return binary, nil
}

// grid shows each 8 bytes as a row: one long instruction, or two short ones.
func (l *layout) grid() *target.Grid {
	g := &target.Grid{Columns: []string{"low", "high"}}
	for i := range l.code {
		in := &l.code[i]
		cell := target.Cell{Text: in.String(), Line: l.lines[i], Span: in.Form.Size() / 4}
		if in.Op == isa.Nop {
			cell.Why = []string{"join and exit ride on a long instruction that is no branch, exit on one without a predicate, and there is none here"}
		}
		if l.addresses[i]%8 != 0 {
			row := &g.Rows[len(g.Rows)-1]
			row.Cells = append(row.Cells, cell)
			continue
		}
		if l.labelled[i] {
			g.Rows = append(g.Rows, target.Row{Heading: fmt.Sprintf("%#x:", l.addresses[i]), Line: l.lines[i]})
		}
		row := target.Row{Label: fmt.Sprintf("%04x", l.addresses[i]), Cells: []target.Cell{cell}}
		if constant := l.constants[i]; constant.Kind == machine.Immediate && in.Form == isa.Long {
			row.Note = fmt.Sprintf("c[] holds %#x", constant.Bits())
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

// program is decoded machine code.
type program struct {
	code   []byte
	instrs []isa.Decoded
	header *isa.Header
	stage  ir.Stage
}

func decode(code []byte, header any, stage ir.Stage) (target.Program, error) {
	if len(code) == 0 || len(code)%4 != 0 {
		return nil, diag.Errorf(0, 0, "nv50 code is one or more 4-byte words, but this has %d bytes", len(code))
	}
	p := &program{code: code, stage: stage}
	if p.header, _ = header.(*isa.Header); p.header != nil {
		p.stage = p.header.Interface.Stage
	}
	p.instrs = isa.Decode(code, p.stage)
	return p, nil
}

func (p *program) Listing() (lines []target.ListingLine) {
	for text := range strings.Lines(isa.Listing(p.instrs)) {
		d := &p.instrs[len(lines)]
		lines = append(lines, target.ListingLine{Text: strings.TrimSuffix(text, "\n"), Address: d.Address, Size: min(d.Form.Size(), len(p.code)-d.Address)})
	}
	return lines
}

func (p *program) Stats() target.Stats {
	h := p.header
	if h == nil {
		h = &isa.Header{Registers: isa.RegistersWritten(p.instrs)}
	}
	literals := 0
	for _, bank := range h.Banks {
		for _, word := range bank.Gathered {
			if word.Buffer == isa.Unused {
				literals++
			}
		}
	}
	s := isa.Measure(p.instrs, isa.RegistersWritten(p.instrs))
	return target.Stats{
		Issue: s.Instructions, Regs: h.Registers, Spills: h.LocalBytes / 4, Bytes: s.Bytes, Loops: s.Loops, Stalls: s.Stalls,
		Raw: fmt.Sprintf("%d instructions, %d short, %d literals in c[], %d warps", s.Instructions, s.Short, literals, isa.Warps(h.Registers)),
	}
}

func (p *program) Check() (broken []string) {
	for _, v := range isa.Check(p.instrs, p.stage, p.header) {
		broken = append(broken, v.Error())
	}
	return broken
}

func (p *program) Simulator(*ir.Interface) (device.Shader, error) {
	if p.header == nil {
		return nil, diag.Errorf(0, 0, "running nv50 code needs its launch header")
	}
	return sim.New(p.code, p.header)
}

// glossary explains the listing's words that are no operation, by how they start.
var glossary = [][2]string{
	{"$r", "a 32-bit register; l and h name its halves, d and q two and four together; those not granted read as 0"},
	{"$c", "a flag register: zero, sign, carry and overflow of some result"},
	{"$a", "an address register, added to a memory operand's offset"},
	{"$t", "a texture"},
	{"$s", "a sampler"},
	{"a[", "a vertex attribute"},
	{"o[", "a vertex output"},
	{"v[", "the plane of a varying, or of the window position"},
	{"l[", "the thread's local memory, for indexed arrays and spills"},
	{"exit", "ends the active threads after this instruction"},
	{"join", "waits, before this instruction, for the threads that parted since the joinat"},
	{"sat", "clamps the result to [0, 1]"},
	{"subr", "subtracts the first source from the second"},
	{"sub", "subtracts the second source from the first"},
}

func describe(word string) string {
	var docs []string
	for op := isa.Mov; op < isa.OpCount; op++ {
		if info := op.Info(); info.Mnemonic == word && !op.Is(isa.ComputeOnly) && !slices.Contains(docs, info.Doc) {
			docs = append(docs, info.Doc)
		}
	}
	if len(docs) > 0 {
		return strings.Join(docs, "; or ")
	}
	for _, entry := range glossary {
		if isPrefix := strings.ContainsAny(entry[0], "$["); word == entry[0] || isPrefix && strings.HasPrefix(word, entry[0]) {
			return entry[1]
		}
	}
	if bank, _, _ := strings.Cut(word, "["); len(bank) > 1 && bank[0] == 'c' && strings.Trim(bank[1:], "0123456789") == "" {
		return "a bank of constants: uniforms, and literals that the instruction has no room for"
	}
	return ""
}
