package terascale

import (
	"errors"
	"fmt"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/sim"
)

func encode(_ *machine.Func, c *target.Context) (*target.Binary, error) {
	a, _ := c.Carry.(*assembly)
	code, err := isa.Encode(&a.program)
	if err != nil {
		return nil, err
	}
	header := a.header
	binary := &target.Binary{Code: code, Header: &header, Bound: a.bound}
	if c.Explain {
		lines, err := a.listing()
		if err != nil {
			return nil, err
		}
		binary.Origins = make(map[int]int32, len(lines))
		for _, line := range lines {
			binary.Origins[4*line.Word] = a.sourceLine(line)
		}
	}
	return binary, nil
}

// program is decoded machine code.
type program struct {
	*isa.Program
	code   []byte
	header *isa.Header
}

func decode(chip isa.Chip, code []byte, header any) (target.Program, error) {
	decoded, err := isa.Decode(chip, code)
	if err != nil {
		return nil, diag.Errorf(0, 0, "%s", err)
	}
	h, _ := header.(*isa.Header)
	return &program{decoded, code, h}, nil
}

func (p *program) Listing() []target.ListingLine {
	listing := []target.ListingLine{{Text: isa.Title(p.Program, p.header)}}
	for _, line := range isa.Lines(p.Program) {
		size := 8
		if line.Group < 0 && line.Index >= 0 {
			size = 16 // a fetch
		} else if line.Group >= 0 && line.Index < 0 {
			size = 4 // a literal
		}
		listing = append(listing, target.ListingLine{Text: line.Text, Address: 4 * line.Word, Size: size})
	}
	return listing
}

// fetchLatency is the cycles that a wave is taken to wait for each fetch clause.
const fetchLatency = 40

func (p *program) Stats() target.Stats {
	counts := p.Program.Stats()
	s := target.Stats{Issue: counts.Issue(), Spills: counts.Spills, Bytes: 4 * len(p.Words), Loops: counts.Loops}
	for i := range p.CF {
		if cf := &p.CF[i]; len(cf.Fetches) > 0 || cf.Op == isa.CFWaitAck || cf.ReadsScratch(p.Chip) {
			s.Stalls += fetchLatency
		}
	}
	s.Raw = fmt.Sprintf("%d groups, %d slots, %d fetch, %d cf", counts.Groups, counts.Slots, counts.Fetches, counts.CF)
	if p.header != nil {
		s.Regs, s.Raw = p.header.GPRs, fmt.Sprintf("%s, %d stack", s.Raw, p.header.Stack)
	}
	return s
}

func (p *program) Check() (broken []string) {
	for _, violation := range isa.Check(p.Program, p.header) {
		broken = append(broken, fmt.Sprintf("rule %d: %s", violation.Rule, violation.Message))
	}
	return broken
}

func (p *program) Simulator(iface *ir.Interface) (device.Shader, error) {
	if p.header == nil {
		return nil, errors.New("running code needs its launch header")
	}
	return sim.New(p.Chip, p.code, p.header, iface)
}

// operandDocs explains the listing's operands, by how their names start.
var operandDocs = [][2]string{
	{"PV", "What a vector slot computed in the previous group. It costs no read port."},
	{"PS", "What the t slot computed in the previous group. It costs no read port."},
	{"KC", "A constant, from one of the sets of cache lines that the clause has locked."},
	{"CB", "A constant buffer."},
	{"Param", "The corner values of a varying."},
	{"BS", "The bank swizzle: the cycle in which each operand is read."},
	{"AR", "The address register, which MOVA_INT loads and the end of a clause loses."},
	{"IDX", "A CF index register, which is added to a texture's number."},
	{"__", "A result that is written to no register."},
}

func describe(word string) string {
	for _, op := range isa.Ops {
		if op.Name == word {
			return op.Doc
		}
	}
	for _, table := range [][]isa.Info{isa.CFOps[:], isa.FetchOps[:]} {
		for _, op := range table {
			if op.Name == word {
				return op.Doc
			}
		}
	}
	for _, doc := range operandDocs {
		if strings.HasPrefix(word, doc[0]) {
			return doc[1]
		}
	}
	if len(word) > 1 && word[1] >= '0' && word[1] <= '9' {
		switch word[0] {
		case 'R':
			return "A general register of four channels. The fewer a shader has, the more waves run."
		case 'T':
			return "A clause temporary. It is not counted among the registers, and is lost when the clause ends."
		}
	}
	return ""
}
