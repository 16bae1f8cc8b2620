package machine

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Limits on what a text may declare, and on the errors that one run reports.
const (
	maxFrameBytes = 1 << 20
	maxErrors     = 20
)

// scanner reads a text line by line. Only the first error of a line counts.
type scanner struct {
	rest   string // the lines after this one
	text   string // this line, without its comment
	line   int
	at     int
	failed bool
	errors diag.List
}

// nextLine moves to the next line that is not blank.
func (s *scanner) nextLine() bool {
	for s.rest != "" && len(s.errors) < maxErrors {
		s.text, s.rest, _ = strings.Cut(s.rest, "\n")
		s.text, _, _ = strings.Cut(s.text, "//")
		if comment := strings.IndexAny(s.text, ";#"); comment >= 0 {
			s.text = s.text[:comment]
		}
		s.line, s.at, s.failed = s.line+1, 0, false
		if s.more() {
			return true
		}
	}
	return false
}

// more skips spaces, and reports whether the line has more to read.
func (s *scanner) more() bool {
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace))
	return s.at < len(s.text) && !s.failed
}

func (s *scanner) column(at int) int { return utf8.RuneCountInString(s.text[:at]) + 1 }

func (s *scanner) fail(at int, format string, args ...any) {
	if !s.failed {
		s.errors, s.failed = append(s.errors, diag.Errorf(s.line, s.column(at), format, args...)...), true
	}
}

func (s *scanner) accept(mark string) bool {
	found := s.more() && strings.HasPrefix(s.text[s.at:], mark)
	if found {
		s.at += len(mark)
	}
	return found
}

func (s *scanner) expect(mark string) {
	if !s.accept(mark) {
		s.fail(s.at, "expected %q", mark)
	}
}

func (s *scanner) expectEnd() {
	if s.more() {
		s.fail(s.at, "expected the end of the line")
	}
}

// word reads a name or a number, and returns where it starts.
func (s *scanner) word() (word string, at int) {
	s.more()
	at = s.at
	length := strings.IndexFunc(s.text[at:], func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",=(){}[]|@:+", r) })
	if length < 0 {
		length = len(s.text) - at
	}
	s.at += length
	return s.text[at:s.at], at
}

func (s *scanner) integer(what string, low, high int64) int {
	word, at := s.word()
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < low || n > high {
		s.fail(at, "expected %s, from %d to %d", what, low, high)
		return int(low)
	}
	return int(n)
}

// IsText reports whether a text starts as the text form does.
func IsText(source string) bool {
	s := scanner{rest: strings.TrimPrefix(source, "\ufeff")}
	s.nextLine()
	word, _ := s.word()
	version, _ := s.word()
	return word == "machine" && version != "" && unicode.IsDigit(rune(version[0]))
}

// Text is the text form, read as far as its heading.
type Text struct {
	Heading
	// Line is that of the heading.
	Line int
	rest string
}

// ReadHeading starts to read the text form. Its errors, and Parse's, are a diag.List.
func ReadHeading(source string) (*Text, error) {
	s := scanner{rest: strings.TrimPrefix(source, "\ufeff")}
	s.nextLine()
	s.expect("machine")
	s.more()
	at := s.at
	if version := s.integer("the format's version", 0, math.MaxInt32); version != FormatVersion {
		s.fail(at, "this is version %d of the machine IR, but slotwise reads version %d", version, FormatVersion)
	}
	t := &Text{Line: s.line, rest: s.rest}
	t.Target, _ = s.word()
	if t.Stage, _ = s.word(); t.Stage == "" {
		s.fail(s.at, "expected a target and a stage, as in: machine %d evergreen allocated", FormatVersion)
	}
	if s.expectEnd(); s.failed {
		return nil, s.errors
	}
	return t, nil
}

// Promise is what the passes after a stage rely on.
type Promise struct {
	// Allocated rules out virtual registers, and Lowered spills and reloads.
	Allocated, Lowered bool
}

type parser struct {
	scanner
	f         *Func
	promise   Promise
	ops       map[string]Op
	registers map[string]Operand
	values    map[string]int32
	names     []string // of the virtual registers, as written
	open      []*Instr // the ifs, elses and loops that are not closed yet
	block     []*Instr
	ended     bool
	columns   []int // of each instruction, by ID
}

// Parse reads the rest of the text, and verifies it. Instructions get the lines of the text.
func (t *Text) Parse(desc *Desc, promise Promise) (*Func, error) {
	shader, rest, line, err := ir.ParseInterface(t.rest, t.Line+1)
	if err != nil {
		return nil, err
	}
	p := &parser{
		scanner: scanner{rest: rest, line: line - 1}, f: &Func{Desc: desc, Interface: *shader}, promise: promise,
		ops: map[string]Op{}, registers: registerNames(desc), values: map[string]int32{}, columns: []int{0},
	}
	for op := Op(desc.OpCount() - 1); op > OpInvalid; op-- {
		p.ops[desc.Info(op).Name] = op
	}
	for p.nextLine() && p.setting() {
	}
	if len(p.errors) > 0 {
		return nil, p.errors
	}
	for p.nextLine() {
		p.instruction()
	}
	if len(p.errors) == 0 && !p.ended {
		p.errors = diag.Errorf(p.line, 1, "the code must finish with the instruction end")
	}
	if len(p.errors) == 0 {
		p.numberValues(len(t.rest))
		p.f.Link()
		p.verify()
	}
	if len(p.errors) > 0 {
		return nil, p.errors
	}
	return p.f, nil
}

// setting reads a line before the code, and reports whether more may follow.
func (p *parser) setting() bool {
	word, at := p.word()
	switch word {
	case "frame":
		p.f.FrameBytes = p.integer("the frame's size in bytes", 0, maxFrameBytes)
	case "set":
		name, _ := p.word()
		p.f.SetProp(name, p.integer("a value", math.MinInt64, math.MaxInt64))
	case "code":
	default:
		p.fail(at, "expected a declaration, frame, set or code%s", diag.Suggest(word, []string{"frame", "set", "code"}))
	}
	p.expectEnd()
	return word != "code" && !p.failed
}

func (p *parser) instruction() {
	var dsts, srcs []Operand
	if operands, _, _ := strings.Cut(p.text, "{"); strings.Contains(operands, "=") {
		dsts = p.operands()
		p.expect("=")
	}
	name, at := p.word()
	op, known := p.ops[name]
	if !known {
		p.fail(at, "unknown operation %q%s", name, suggest(name, p.ops))
	}
	if p.more() && p.text[p.at] != '{' {
		srcs = p.operands()
	}
	in := p.newInstr(op, at, dsts, srcs)
	if p.accept("{") {
		for p.more() && p.text[p.at] != '}' {
			p.note(in)
		}
		p.expect("}")
	}
	p.expectEnd()
	if p.f.MaxID() > diag.MaxInstructions {
		p.fail(at, "there are more than %d instructions", diag.MaxInstructions)
		p.rest = ""
	}
	p.place(in, at)
}

func (p *parser) newInstr(op Op, at int, dsts, srcs []Operand) *Instr {
	p.columns = append(p.columns, p.column(at))
	return p.f.NewInstr(op, int32(p.line), dsts, srcs...)
}

// note reads an attribute or a flag.
func (p *parser) note(in *Instr) {
	name, at := p.word()
	if !p.accept("=") {
		if k := slices.Index(sharedFlags, name); k >= 0 {
			in.Flags |= 1 << k
		} else if k := slices.Index(p.f.Desc.Flags, name); k >= 0 {
			in.Flags |= FirstTargetFlag << k
		} else {
			p.fail(at, "unknown flag %q%s", name, diag.Suggest(name, slices.Concat(sharedFlags, p.f.Desc.Flags)))
		}
		return
	}
	info := p.f.Desc.Info(in.Op)
	var names []string
	for _, attr := range info.Attrs {
		names = append(names, attr.Name)
	}
	k := slices.Index(names, name)
	if k < 0 {
		p.fail(at, "%s has no attribute %q%s", info.Name, name, diag.Suggest(name, names))
		return
	}
	word, at := p.word()
	value, err := strconv.ParseInt(word, 10, 32)
	if named := slices.Index(info.Attrs[k].Values, word); named >= 0 {
		value = int64(named)
	} else if err != nil {
		p.fail(at, "%q is no value of %s%s", word, name, diag.Suggest(word, info.Attrs[k].Values))
	}
	in.Attrs[k] = int32(value)
}

// place adds an instruction to its block, and checks how control instructions nest.
func (p *parser) place(in *Instr, at int) {
	name, inside := p.f.Desc.Info(in.Op).Name, OpInvalid
	if len(p.open) > 0 {
		inside = p.open[len(p.open)-1].Op
	}
	if p.ended {
		p.fail(at, "nothing may follow end")
		p.rest = ""
	}
	if in.Flags&Conditional != 0 && in.Op != OpBreak && in.Op != OpContinue {
		p.fail(at, "only break and continue can be conditional")
	}
	switch in.Op {
	case OpIf, OpLoop:
		if p.open = append(p.open, in); len(p.open) > diag.MaxNesting {
			p.fail(at, "ifs and loops nest more than %d deep", diag.MaxNesting)
			p.rest = ""
		}
	case OpElse, OpEndIf, OpEndLoop:
		if in.Op == OpEndIf && inside == OpIf {
			p.place(p.newInstr(OpElse, at, nil, nil), at)
		} else if inside != map[Op]Op{OpElse: OpIf, OpEndIf: OpElse, OpEndLoop: OpLoop}[in.Op] {
			p.fail(at, "this %s has nothing to match", name)
			return
		}
		if p.open = p.open[:len(p.open)-1]; in.Op == OpElse {
			p.open = append(p.open, in)
		}
	case OpBreak, OpContinue:
		if !slices.ContainsFunc(p.open, func(opener *Instr) bool { return opener.Op == OpLoop }) {
			p.fail(at, "%s is outside any loop", name)
		}
	case OpEnd:
		if p.ended = true; inside != OpInvalid && len(p.errors) == 0 {
			p.fail(at, "the %s on line %d is not closed", p.f.Desc.Info(inside).Name, p.open[len(p.open)-1].Line)
		}
	}
	if p.block = append(p.block, in); in.Op.IsControl() {
		p.f.Blocks, p.block = append(p.f.Blocks, Block{Instrs: slices.Clip(p.block)}), nil
	}
}
