package pp

import (
	"strings"
	"unicode/utf8"
)

var isWordByte = func() (is [256]bool) {
	for c := range is {
		is[c] = c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return is
}()

// single is the punctuator that a byte makes alone; doubled and withEquals are
// those that a punctuator makes with its own last byte and with '='.
var single, doubled, withEquals = func() (single [256]Kind, doubled, withEquals [KindCount]Kind) {
	for k, s := range spellings {
		if len(s) == 1 {
			single[s[0]] = Kind(k)
		}
	}
	for k, s := range spellings {
		switch {
		case len(s) == 2 && s[1] == '=':
			withEquals[single[s[0]]] = Kind(k)
		case len(s) == 2:
			doubled[single[s[0]]] = Kind(k)
		}
	}
	withEquals[ShiftLeft], withEquals[ShiftRight] = ShiftLeftAssign, ShiftRightAssign
	return single, doubled, withEquals
}()

func isDigit(c byte) bool { return c-'0' < 10 }

// scanner is a place in a text.
type scanner struct {
	text        string
	at          int
	line        int32
	lineIsBlank bool // so far
	inDirective bool // the end of the line is a token
}

func (s *scanner) position() Position { return Position{s.line, int32(s.at)} }

// spliceLength returns the length of the backslash and line end at i, or 0.
func spliceLength(text string, i int) int {
	switch {
	case strings.HasPrefix(text[i:], "\\\n"):
		return 2
	case strings.HasPrefix(text[i:], "\\\r\n"):
		return 3
	}
	return 0
}

// isSpliced reports whether a backslash cancels the line feed at i.
func isSpliced(text string, i int) bool {
	if i > 0 && text[i-1] == '\r' {
		i--
	}
	return i > 0 && text[i-1] == '\\'
}

// normalize spares the scanner two rarities, and keeps every offset: a lone
// carriage return becomes a line feed, and a splice within a token moves to its end.
func normalize(text string) string {
	var edited []byte
	edit := func() {
		if edited == nil {
			edited = []byte(text)
		}
	}
	for i := indexFrom(text, 0, '\r'); i < len(text); i = indexFrom(text, i+1, '\r') {
		if i+1 == len(text) || text[i+1] != '\n' {
			edit()
			edited[i] = '\n'
		}
	}
	if edited != nil {
		text, edited = string(edited), nil
	}
	for i := indexFrom(text, 1, '\\'); i < len(text); i = indexFrom(text, i+1, '\\') {
		var joined, splices []byte
		end, last := i, text[i-1]
		for end < len(text) {
			if n := spliceLength(text, end); n > 0 {
				splices = append(splices, text[end:end+n]...)
				end += n
			} else if len(splices) > 0 && mayJoin(last, text[end]) {
				last = text[end]
				joined = append(joined, last)
				end++
			} else {
				break
			}
		}
		if len(joined) > 0 {
			edit()
			copy(edited[i:], append(joined, splices...))
		}
		i = max(i, end-1)
	}
	if edited != nil {
		return string(edited)
	}
	return text
}

// mayJoin reports whether two bytes could be neighbours within a token.
func mayJoin(a, b byte) bool {
	const operators = "+-*/%<>=!&|^#"
	if isWordByte[a] || a == '.' {
		return isWordByte[b] || b == '.' || b == '('
	}
	return strings.IndexByte(operators, a) >= 0 && strings.IndexByte(operators, b) >= 0
}

// indexFrom returns the place of the first c from i on, or the text's length.
func indexFrom(text string, i int, c byte) int {
	if i < len(text) {
		if n := strings.IndexByte(text[i:], c); n >= 0 {
			return i + n
		}
	}
	return len(text)
}

// skipLineComment moves to the line feed that ends the line.
func (s *scanner) skipLineComment() {
	for s.at = indexFrom(s.text, s.at, '\n'); s.at < len(s.text) && isSpliced(s.text, s.at); {
		s.line++
		s.at = indexFrom(s.text, s.at+1, '\n')
	}
}

func (p *Preprocessor) skipBlockComment() {
	n := strings.Index(p.text[p.at+2:], "*/")
	if n < 0 {
		p.errorf(p.position(), "this comment never ends")
		p.moveTo(len(p.text))
		return
	}
	p.moveTo(p.at + n + 4)
}

func (s *scanner) moveTo(i int) {
	s.line += int32(strings.Count(s.text[s.at:i], "\n"))
	s.at = i
}

// skipSpace moves over white space and comments.
func (p *Preprocessor) skipSpace() {
	text, i := p.text, p.at
	for i < len(text) {
		switch text[i] {
		case ' ', '\t', '\r', '\v', '\f':
			i++
			continue
		case '\n':
			if !p.inDirective {
				p.line++
				p.lineIsBlank = true
				i++
				continue
			}
		case '\\':
			if n := spliceLength(text, i); n > 0 {
				p.line++
				i += n
				continue
			}
		case '/':
			if i+1 < len(text) && (text[i+1] == '/' || text[i+1] == '*') {
				if p.at = i; text[i+1] == '/' {
					p.skipLineComment()
				} else {
					p.skipBlockComment()
				}
				i = p.at
				continue
			}
		}
		break
	}
	p.at = i
}

// scan reads one token from the text. It leaves the end of a directive unread.
func (p *Preprocessor) scan() Token {
	p.skipSpace()
	text, start := p.text, p.at
	t := Token{Position: p.position()}
	if start == len(text) {
		if p.inDirective {
			t.Kind = newline
		}
		return t
	}
	c, i := text[start], start+1
	switch {
	case isDigit(c) || c == '.' && i < len(text) && isDigit(text[i]):
		i = numberEnd(text, start)
		t.Kind, t.Name = Number, p.Intern(text[start:i])
	case isWordByte[c]:
		hash := (hashSeed ^ uint32(c)) * hashPrime
		for ; i < len(text) && isWordByte[text[i]]; i++ {
			hash = (hash ^ uint32(text[i])) * hashPrime
		}
		t.Kind, t.Name = Identifier, p.intern(text[start:i], hash)
	case single[c] != End:
		t.Kind = single[c]
		if i < len(text) && text[i] == c && doubled[t.Kind] != End {
			t.Kind = doubled[t.Kind]
			i++
		}
		if i < len(text) && text[i] == '=' && withEquals[t.Kind] != End {
			t.Kind = withEquals[t.Kind]
			i++
		}
		if t.Kind == Hash && !p.lineIsBlank {
			t.Kind, t.Name = Stray, p.Intern("#")
		}
	case c == '\n':
		t.Kind = newline
		return t
	default:
		_, size := utf8.DecodeRuneInString(text[start:])
		i = start + size
		t.Kind, t.Name = Stray, p.Intern(text[start:i])
	}
	p.at, p.lineIsBlank = i, false
	return t
}

// numberEnd finds the end of what looks like a number; the parser judges it.
func numberEnd(text string, start int) int {
	i := start + 1
	hex := i < len(text) && text[i]|0x20 == 'x'
	for ; i < len(text); i++ {
		c := text[i]
		isExponentSign := (c == '+' || c == '-') && text[i-1]|0x20 == 'e' && !hex
		isPoint := c == '.' && !strings.Contains(text[start:i], ".") // a second one starts a swizzle
		if !isWordByte[c] && !isPoint && !isExponentSign {
			break
		}
	}
	return i
}

// word reads an identifier without interning it, and is empty if none is next.
func (p *Preprocessor) word() string {
	p.skipSpace()
	start := p.at
	for p.at < len(p.text) && isWordByte[p.text[p.at]] {
		p.at++
	}
	return p.text[start:p.at]
}

// skipToDirective moves past the next '#' that starts a line, without making
// tokens, and reports whether there was one. Only block comments can hide one.
func (p *Preprocessor) skipToDirective() bool {
	text := p.text
	blank, hash := -1, -1 // blank ends a comment that only space precedes on its line
	for {
		if hash < p.at {
			hash = indexFrom(text, p.at, '#')
		}
		if p.nextComment < p.at {
			p.nextComment = len(text)
			if n := strings.Index(text[p.at:], "/*"); n >= 0 {
				p.nextComment = p.at + n
			}
		}
		next := min(hash, p.nextComment)
		if next == len(text) {
			p.moveTo(next)
			return false
		}
		i := next
		for i > p.at && (text[i-1] == ' ' || text[i-1] == '\t') {
			i--
		}
		startsLine := i == blank || i > 0 && text[i-1] == '\n' && !isSpliced(text, i-1)
		commented := false
		if !startsLine {
			lineStart := p.at + strings.LastIndexByte(text[p.at:next], '\n') + 1
			commented = strings.Contains(text[lineStart:next+1], "//")
		}
		p.moveTo(next)
		switch {
		case commented:
			p.skipLineComment()
		case next == hash:
			p.at++
			if startsLine {
				return true
			}
		default:
			if p.skipBlockComment(); startsLine {
				blank = p.at
			}
		}
	}
}
