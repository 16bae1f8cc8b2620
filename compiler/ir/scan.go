package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// A token's kind is one of these, or a punctuation mark itself.
const (
	tokenEnd     = 0
	tokenNewline = '\n'
	tokenWord    = 'a'
	tokenNumber  = '0'
	tokenValue   = '%'
	tokenString  = '"'
	tokenOther   = '?'
)

type token struct {
	kind             byte
	start, end, line int32
	// link is the variable of a tokenValue, or the token that closes a brace.
	link int32
}

func isDigit(c byte) bool    { return c >= '0' && c <= '9' }
func isWordByte(c byte) bool { return isDigit(c) || c|32 >= 'a' && c|32 <= 'z' || c == '_' }

// scanner holds the tokens of a text, and the errors found in it.
type scanner struct {
	source string
	tokens []token
	at     int
	errors diag.List
	halted bool
}

// scan splits the text into at most limit tokens. It drops comments, blank lines
// and the line break after a comma or before an opening brace.
func (s *scanner) scan(source string, line int32, limit int) {
	s.source = strings.TrimPrefix(source, "\ufeff")
	previous := byte(tokenNewline)
	for at := 0; at < len(s.source) && len(s.tokens) < limit; {
		kind, length := nextToken(s.source[at:])
		if kind == '{' && previous == tokenNewline && len(s.tokens) > 0 {
			s.tokens = s.tokens[:len(s.tokens)-1]
		}
		if kind != ' ' && (kind != tokenNewline || previous != tokenNewline && previous != ',') {
			s.tokens, previous = append(s.tokens, token{kind: kind, start: int32(at), end: int32(at + length), line: line}), kind
		}
		if at += length; kind == tokenNewline {
			line++
		}
	}
	end := int32(len(s.source))
	s.tokens = append(s.tokens, token{kind: tokenEnd, start: end, end: end, line: line})
}

// nextToken returns the kind ' ' for what is skipped.
func nextToken(text string) (kind byte, length int) {
	run := func(more func(i int) bool) int {
		n := 1
		for n < len(text) && more(n) {
			n++
		}
		return n
	}
	word := func(i int) bool { return isWordByte(text[i]) }
	switch c := text[0]; {
	case c == '#' || c == ';' || strings.HasPrefix(text, "//"):
		return ' ', run(func(i int) bool { return text[i] != '\n' })
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		hex := strings.HasPrefix(text, "0x")
		return tokenNumber, run(func(i int) bool {
			return word(i) || text[i] == '.' || !hex && text[i-1]|32 == 'e' && (text[i] == '-' || text[i] == '+')
		})
	case word(0):
		return tokenWord, run(word)
	case c == '%' && len(text) > 1 && word(1):
		return tokenValue, run(word)
	case strings.IndexByte("\n{}()[],.:=+-@", c) >= 0:
		return c, 1
	case c == '"':
		if quoted, err := strconv.QuotedPrefix(text); err == nil {
			return tokenString, len(quoted)
		}
		return tokenOther, run(func(i int) bool { return text[i] != '\n' })
	}
	r, length := utf8.DecodeRuneInString(text)
	if unicode.IsSpace(r) {
		return ' ', length
	}
	return tokenOther, length
}

func (s *scanner) kind(at int) byte { return s.tokens[min(at, len(s.tokens)-1)].kind }

func (s *scanner) text(at int) string { return s.source[s.tokens[at].start:s.tokens[at].end] }

func (s *scanner) sees(kind byte) bool { return s.tokens[s.at].kind == kind }

func (s *scanner) accept(kind byte) bool {
	if !s.sees(kind) {
		return false
	}
	s.at++
	return true
}

func (s *scanner) acceptWord(word string) bool { return s.text(s.at) == word && s.accept(tokenWord) }

// expect returns the text of the next token, which must be of a kind.
func (s *scanner) expect(kind byte, what string) string {
	if !s.accept(kind) {
		s.unexpected(what)
	}
	return s.text(s.at - 1)
}

func (s *scanner) expectMark(mark byte) {
	if !s.accept(mark) {
		s.unexpected(strconv.Quote(string(mark)))
	}
}

func (s *scanner) unexpected(what string) {
	switch {
	case s.sees(tokenEnd):
		s.fail(s.at, "expected %s, but the text ends", what)
	case s.sees(tokenNewline):
		s.fail(s.at, "expected %s, but the line ends", what)
	}
	s.fail(s.at, "expected %s, not %.40q", what, s.text(s.at))
}

func (s *scanner) atLineEnd() bool { return s.sees(tokenNewline) || s.sees(tokenEnd) || s.sees('}') }

// integer reads a whole number within bounds.
func (s *scanner) integer(what string, low, high int) int {
	start, sign := s.at, 1
	if s.accept('-') {
		sign = -1
	}
	n, ok := parseInteger(s.expect(tokenNumber, what))
	if value := sign * int(n); ok && value >= low && value <= high {
		return value
	}
	s.fail(start, "%s must be a whole number from %d to %d", what, low, high)
	return 0
}

func parseInteger(text string) (uint32, bool) {
	base := 10
	if digits, hex := strings.CutPrefix(text, "0x"); hex {
		text, base = digits, 16
	}
	n, err := strconv.ParseUint(text, base, 32)
	return uint32(n), err == nil
}

// oneOf reads one of some words, and returns its place among them.
func (s *scanner) oneOf(what string, words []string) int {
	i := slices.Index(words, s.text(s.at))
	if i < 0 && (s.sees(tokenWord) || s.sees(tokenNumber)) {
		s.unknown(s.at, what, words)
	} else if i < 0 {
		s.unexpected("the " + what)
	}
	s.at++
	return i
}

func (s *scanner) unknown(at int, what string, known []string) {
	const longestWorthComparing, mostCompared = 40, 4000
	suggestion := ""
	if len(s.text(at)) <= longestWorthComparing {
		suggestion = diag.Suggest(s.text(at), known[max(len(known)-mostCompared, 0):])
	}
	s.fail(at, "unknown %s %.40q%s", what, s.text(at), suggestion)
}

// abandon is the panic that gives up on a line.
type abandon struct{}

const maxErrors = 20

func (s *scanner) stopped() bool { return s.halted || len(s.errors) >= maxErrors }

// report records an error at a token.
func (s *scanner) report(at int, format string, args ...any) {
	t := s.tokens[at]
	before := strings.TrimSuffix(s.source[strings.LastIndexByte(s.source[:t.start], '\n')+1:t.start], "\r")
	d := diag.Diagnostic{Line: int(t.line), Column: utf8.RuneCountInString(before) + 1, Message: fmt.Sprintf(format, args...)}
	if !s.stopped() && !slices.Contains(s.errors, d) {
		s.errors = append(s.errors, d)
	}
}

// fail records an error and gives up on the line.
func (s *scanner) fail(at int, format string, args ...any) {
	s.report(at, format, args...)
	panic(abandon{})
}

// line parses one line, with any blocks that it opens. After an error it skips them.
func (s *scanner) line(parse func()) (ok bool) {
	start := s.at
	defer func() {
		if problem := recover(); problem == (abandon{}) {
			for s.at = start; !s.atLineEnd(); s.at++ {
				if s.sees('{') {
					s.at = min(int(s.tokens[s.at].link), len(s.tokens)-2)
				}
			}
		} else if problem != nil {
			panic(problem)
		}
		s.accept(tokenNewline)
	}()
	if parse(); !s.atLineEnd() {
		s.unexpected("the end of the line")
	}
	return true
}

// linkBraces points each opening brace at its partner, or at the end.
func (s *scanner) linkBraces() {
	var open []int
	for at := range s.tokens {
		switch s.tokens[at].kind {
		case '{':
			open, s.tokens[at].link = append(open, at), int32(len(s.tokens)-1)
		case '}':
			if len(open) > 0 {
				s.tokens[open[len(open)-1]].link, open = int32(at), open[:len(open)-1]
			}
		}
	}
}

// braces calls line for each line between a pair of braces.
func (s *scanner) braces(line func()) {
	open := s.at
	if s.expectMark('{'); s.kind(int(s.tokens[open].link)) == tokenEnd {
		s.fail(open, "this brace is never closed")
	}
	for s.accept(tokenNewline); !s.sees('}') && !s.stopped(); {
		line()
	}
	s.at = int(s.tokens[open].link) + 1
}

func (s *scanner) result() error {
	if len(s.errors) == 0 {
		return nil
	}
	slices.SortStableFunc(s.errors, func(a, b diag.Diagnostic) int { return a.Line - b.Line })
	return s.errors
}
