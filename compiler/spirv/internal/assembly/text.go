package assembly

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

type token struct {
	text         string // empty at the end
	line, column int
}

func (t token) isOpcode() bool {
	return len(t.text) > 2 && t.text[:2] == "Op" && t.text[2] >= 'A' && t.text[2] <= 'Z'
}

// scanner splits text at white space, and keeps a string with its quotes.
type scanner struct {
	rest         string
	line, column int
	next, second token
}

func newScanner(source string) scanner {
	s := scanner{rest: strings.TrimPrefix(source, "\ufeff"), line: 1, column: 1}
	s.take()
	s.take()
	return s
}

func (s *scanner) skip(n int) {
	for _, r := range s.rest[:n] {
		if s.column++; r == '\n' {
			s.line, s.column = s.line+1, 1
		}
	}
	s.rest = s.rest[n:]
}

func (s *scanner) until(stops string) int {
	if n := strings.IndexAny(s.rest, stops); n >= 0 {
		return n
	}
	return len(s.rest)
}

func (s *scanner) take() token {
	const space = " \t\r\n"
	for s.skip(len(s.rest) - len(strings.TrimLeft(s.rest, space))); strings.HasPrefix(s.rest, ";"); {
		s.skip(s.until("\n"))
		s.skip(len(s.rest) - len(strings.TrimLeft(s.rest, space)))
	}
	n := 1
	if strings.HasPrefix(s.rest, `"`) {
		for ; n < len(s.rest) && s.rest[n] != '"'; n++ {
			n += int(arith.Bool(s.rest[n] == '\\'))
		}
		n++
	} else {
		n = max(s.until(space+";="), 1)
	}
	n = min(n, len(s.rest))
	taken := s.next
	s.next, s.second = s.second, token{s.rest[:n], s.line, s.column}
	s.skip(n)
	return taken
}

func (s *scanner) atInstruction() bool {
	return s.next.text == "" || s.next.isOpcode() || s.second.text == "="
}

// IsText reports whether a text starts with an instruction of SPIR-V assembly.
func IsText(source string) bool {
	s := newScanner(source)
	if strings.HasPrefix(s.next.text, "%") && s.second.text == "=" {
		s.take()
		s.take()
	}
	return s.next.isOpcode()
}

var instructionsByName = sync.OnceValue(func() map[string]*grammar.Instruction {
	rows := map[string]*grammar.Instruction{}
	for i := range grammar.Instructions {
		rows[grammar.Instructions[i].Name] = &grammar.Instructions[i]
	}
	return rows
})

type assembler struct {
	scanner
	ids   map[string]uint32
	names []string
	// numbers holds the declarations of numeric types, and standard the imports of GLSL.std.450.
	numbers  map[uint32]Instruction
	standard map[uint32]bool
	in       Instruction
	err      error
}

// Assemble reads the text that spirv-dis prints. It also returns what the text calls each id.
func Assemble(source string) (code []Instruction, names []string, err error) {
	a := assembler{scanner: newScanner(source), ids: map[string]uint32{}, names: []string{""}, numbers: map[uint32]Instruction{}, standard: map[uint32]bool{}}
	for a.next.text != "" && a.err == nil {
		a.instruction()
		switch code = append(code, a.in); a.in.Op {
		case grammar.OpTypeInt, grammar.OpTypeFloat:
			a.numbers[a.in.Result] = a.in
		case grammar.OpExtInstImport:
			a.standard[a.in.Result] = Text(a.in.Args) == StandardSet
		}
	}
	return code, a.names, a.err
}

// StandardSet is the one set of extended instructions that does any work.
const StandardSet = "GLSL.std.450"

func (a *assembler) fail(at token, format string, args ...any) {
	if a.err == nil {
		a.err = diag.Errorf(at.line, at.column, format, args...)
	}
}

func (a *assembler) unknown(at token, what, name string, known []string) {
	name = name[:min(len(name), 60)]
	a.fail(at, "unknown %s %q%s", what, name, diag.Suggest(name, known))
}

func (a *assembler) id(t token) uint32 {
	if len(t.text) < 2 || t.text[0] != '%' {
		a.fail(t, "expected an id such as %%1, not %.40q", t.text)
	}
	id, known := a.ids[t.text]
	if !known {
		id, a.names = uint32(len(a.names)), append(a.names, t.text)
		a.ids[t.text] = id
	}
	return id
}

func (a *assembler) instruction() {
	a.in = Instruction{Line: a.next.line, Column: a.next.column}
	if a.second.text == "=" {
		a.in.Result = a.id(a.take())
		a.take()
	}
	name := a.take()
	row := instructionsByName()[name.text]
	if row == nil {
		a.unknown(name, "instruction", name.text, slices.Collect(maps.Keys(instructionsByName())))
		return
	}
	if hasResult := strings.IndexByte(row.Operands, byte(grammar.Result)) >= 0; hasResult && a.in.Result == 0 {
		a.fail(name, "%s needs a result, as in %%1 = %[1]s", row.Name)
	} else if !hasResult && a.in.Result != 0 {
		a.fail(name, "%s has no result", row.Name)
	}
	// New languages and capabilities appear all the time, and change nothing here.
	if a.in.Op = row.Op; row.Op == grammar.OpSource || row.Op == grammar.OpCapability {
		for !a.atInstruction() {
			a.take()
		}
		return
	}
	if a.operands(row, 0); !a.atInstruction() {
		a.fail(a.next, "%s has no place for %.40q", row.Name, a.next.text)
	}
}

func (a *assembler) operands(row *grammar.Instruction, first int) {
	for k := first; k < len(row.Operands); k++ {
		if k < int(row.Required) || !a.atInstruction() {
			a.operand(grammar.Kind(row.Operands[k]))
		}
	}
	for row.Repeats && !a.atInstruction() && a.err == nil {
		a.operand(grammar.Kind(row.Operands[len(row.Operands)-1]))
	}
}

// pairs gives the two parts of the kinds that have two.
var pairs = map[grammar.Kind][2]grammar.Kind{
	grammar.Case: {grammar.Integer, grammar.ID}, grammar.IDInteger: {grammar.ID, grammar.Integer}, grammar.IDPair: {grammar.ID, grammar.ID},
}

func (a *assembler) operand(kind grammar.Kind) {
	if pair, ok := pairs[kind]; ok {
		a.operand(pair[0])
		a.operand(pair[1])
		return
	}
	if kind == grammar.Result || a.err != nil {
		return
	}
	if a.atInstruction() {
		a.fail(token{line: a.in.Line, column: a.in.Column}, "%s needs more operands", a.in.Op)
		return
	}
	switch t := a.take(); kind {
	case grammar.ResultType:
		a.in.Type = a.id(t)
	case grammar.ID:
		a.add(a.id(t))
	case grammar.Integer:
		a.add(a.integer(t))
	case grammar.Text:
		a.text(t)
	case grammar.Number:
		a.add(a.number(t))
	case grammar.SpecifiedOp:
		row := instructionsByName()["Op"+t.text]
		if row == nil || row.Op == grammar.OpSpecConstantOp {
			a.fail(t, "%.40q is no operation on constants", t.text)
			return
		}
		a.add(uint32(row.Op))
		a.operands(row, 2)
	case grammar.ExtendedOp:
		if a.standard[a.in.Args[0]] {
			a.enumerant(kind, t)
			return
		}
		for a.add(0); !a.atInstruction(); {
			a.take()
		}
	default:
		a.enumerant(kind, t)
	}
}

func (a *assembler) add(word uint32) { a.in.Args = append(a.in.Args, word) }

func (a *assembler) integer(t token) uint32 {
	n, err := strconv.ParseInt(t.text, 0, 64)
	if err != nil || n < math.MinInt32 || n > math.MaxUint32 {
		a.fail(t, "expected a 32-bit integer, not %.40q", t.text)
	}
	return uint32(n)
}

// number reads a constant. The front end refuses any use of a 64-bit one, so its value is not kept.
func (a *assembler) number(t token) uint32 {
	declared, ok := a.numbers[a.in.Type]
	switch {
	case ok && declared.Args[0] > 32:
		return 0
	case declared.Op == grammar.OpTypeInt:
		return a.integer(t)
	}
	x, err := strconv.ParseFloat(t.text, 64)
	if err != nil || math.IsNaN(x) {
		a.fail(t, "expected a number, not %.40q", t.text)
	}
	if ok && declared.Args[0] == 16 {
		return floatBits(x, 16, 10, arith.ToHalf(arith.Bits(float32(x))))
	}
	single, _ := strconv.ParseFloat(t.text, 32) // out of range it gives an infinity
	return floatBits(x, 32, 23, arith.Bits(float32(single)))
}

// floatBits returns the rounded bits of a float, unless it is a NaN: those are
// written as a fraction with the exponent of infinity, as in 0x1.8p+128.
func floatBits(x float64, width, fractionBits int, rounded uint32) uint32 {
	if _, exponent := math.Frexp(x); exponent-1 == 1<<(width-fractionBits-2) {
		return rounded | uint32(math.Float64bits(x)>>(52-fractionBits))&(1<<fractionBits-1)
	}
	return rounded
}

func (a *assembler) text(t token) {
	if len(t.text) < 2 || t.text[0] != '"' || t.text[len(t.text)-1] != '"' {
		a.fail(t, "expected a string in quotes")
		return
	}
	var text []byte
	for i := 1; i < len(t.text)-1; i++ {
		i += int(arith.Bool(t.text[i] == '\\'))
		text = append(text, t.text[i])
	}
	for word := range slices.Chunk(append(text, make([]byte, 4-len(text)%4)...), 4) {
		a.add(binary.LittleEndian.Uint32(word))
	}
}

// enumerant reads a name, or for a mask several joined by "|", and then their operands.
func (a *assembler) enumerant(kind grammar.Kind, t token) {
	enumeration := kind.Enumeration()
	var chosen []grammar.Enumerant
	var word uint32
	for name := range strings.SplitSeq(t.text, "|") {
		i := slices.IndexFunc(enumeration.Enumerants, func(e grammar.Enumerant) bool { return e.Name == name })
		if i < 0 || len(chosen) > 0 && !enumeration.IsMask {
			var known []string
			for _, e := range enumeration.Enumerants {
				known = append(known, e.Name)
			}
			a.unknown(t, enumeration.Name, name, known)
			return
		}
		chosen, word = append(chosen, enumeration.Enumerants[i]), word|enumeration.Enumerants[i].Value
	}
	a.add(word)
	slices.SortFunc(chosen, func(a, b grammar.Enumerant) int { return int(a.Value) - int(b.Value) })
	for _, e := range chosen {
		for _, parameter := range []byte(e.Parameters) {
			a.operand(grammar.Kind(parameter))
		}
	}
}
