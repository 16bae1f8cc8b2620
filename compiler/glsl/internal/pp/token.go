package pp

// Kind is the class of a token.
type Kind uint8

// The kinds of token. A parser may number its keywords from KindCount.
const (
	End Kind = iota
	Identifier
	Number
	Stray // a character that GLSL does not use
	newline
	parameter // in a macro's body; Name is its number
	Hash
	Paste

	LeftParen
	RightParen
	LeftBracket
	RightBracket
	LeftBrace
	RightBrace
	Dot
	Comma
	Colon
	Semicolon
	Question
	Not
	Tilde
	Increment
	Decrement

	Star
	Slash
	Percent
	Plus
	Minus
	ShiftLeft
	ShiftRight
	And
	Xor
	Or

	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	AndAnd
	XorXor
	OrOr

	Assign
	// The compound assignments are in the order of their operators.
	StarAssign
	SlashAssign
	PercentAssign
	PlusAssign
	MinusAssign
	ShiftLeftAssign
	ShiftRightAssign
	AndAssign
	XorAssign
	OrAssign

	KindCount
)

var spellings = [KindCount]string{
	Hash: "#", Paste: "##", LeftParen: "(", RightParen: ")", LeftBracket: "[", RightBracket: "]",
	LeftBrace: "{", RightBrace: "}", Dot: ".", Comma: ",", Colon: ":", Semicolon: ";", Question: "?",
	Not: "!", Tilde: "~", Increment: "++", Decrement: "--",
	Star: "*", Slash: "/", Percent: "%", Plus: "+", Minus: "-", ShiftLeft: "<<", ShiftRight: ">>",
	And: "&", Xor: "^", Or: "|", Less: "<", Greater: ">", LessEqual: "<=", GreaterEqual: ">=",
	Equal: "==", NotEqual: "!=", AndAnd: "&&", XorXor: "^^", OrOr: "||", Assign: "=",
	StarAssign: "*=", SlashAssign: "/=", PercentAssign: "%=", PlusAssign: "+=", MinusAssign: "-=",
	ShiftLeftAssign: "<<=", ShiftRightAssign: ">>=", AndAssign: "&=", XorAssign: "^=", OrAssign: "|=",
}

// String returns the spelling of a punctuator.
func (k Kind) String() string { return spellings[k] }

var precedences = [256]uint8{
	OrOr: 1, XorXor: 2, AndAnd: 3, Or: 4, Xor: 5, And: 6, Equal: 7, NotEqual: 7,
	Less: 8, Greater: 8, LessEqual: 8, GreaterEqual: 8, ShiftLeft: 9, ShiftRight: 9,
	Plus: 10, Minus: 10, Star: 11, Slash: 11, Percent: 11,
}

// Precedence says how tightly a binary operator binds, and is 0 for other tokens.
func (k Kind) Precedence() int { return int(precedences[k]) }

// Position is a place in the text as it was saved, whatever #line says.
type Position struct {
	Line, Offset int32
}

// Token is a word, a number or a punctuator. One from a macro's body has the
// position of the macro's use.
type Token struct {
	Kind    Kind
	painted bool // a macro's name met within its own expansion, which stays as it is
	Name    Name // the spelling of an Identifier, Number or Stray
	Position
}

// Spelling returns the token's text.
func (p *Preprocessor) Spelling(t Token) string {
	if t.Kind == Identifier || t.Kind == Number || t.Kind == Stray {
		return p.Text(t.Name)
	}
	return t.Kind.String()
}
