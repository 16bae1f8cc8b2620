package pp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func preprocess(t *testing.T, source string) *Preprocessor {
	t.Helper()
	p := &Preprocessor{}
	p.Start(source, NewNames())
	p.LineIsNext = true
	assert.True(t, p.Run(), source)
	assert.Empty(t, p.Errors, source)
	return p
}

func TestExpansion(t *testing.T) {
	for source, want := range map[string]string{
		"a<<=b>>c^^d++ +-1.e-3f 0xe+1 .5":                               "a <<= b >> c ^^ d ++ + - 1.e-3f 0xe + 1 .5",
		"#define A B\n#define B A\nA B":                                 "A B",
		"#define F(x) x F\nF(1)(2)":                                     "1 F ( 2 )",
		"#define F(x) G(x\n#define G(x) [x]\nF(1) + 2)":                 "[ 1 + 2 ]",
		"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)":                  "2 * 9 * G",
		"#define F (x) x\nF":                                            "( x ) x",
		"#define F() 1\nF() F F\n()":                                    "1 F 1",
		"#define J(a, b, c) a ## b ## c\nJ(1,2,3) J(,x,) J(y,,z) J(,,)": "123 x yz",
		"#define A 1\n#define J(a) a ## 0 a\nJ(A)":                      "A0 1",
		"#define F(a, b) b a\nF(1,\n#ifdef F\n2\n#else\n3\n#endif\n)":   "2 1",
		"#define D defined(D)\n#if D && (1 || 1 / 0)\nyes\n#endif":      "yes",
		"#if 1\na\n#elif 1 / 0\nb\n#else\nc\n#endif":                    "a",
		"#if 0\n/*\n#else\n*/ x # else\n// /*\n /**/ # else\ny\n#endif": "y",
		"#if 0\n#define X \\\n#else\n#endif\nz":                         "z",
		"fl\\\noat +\\\r\n= // gone \\\ntoo\nx":                         "float += x",
		"#define F\\\n(x) x \\\n x\nF(1)":                               "1 1",
		"__LINE__\n#line 10 3\n__LINE__ __FILE__":                       "1 10 3",
		"#define A 1\n#undef A\n#\n#pragma any ' thing\nA":              "A",
	} {
		p := preprocess(t, source)
		var words []string
		for _, token := range p.Tokens[:len(p.Tokens)-1] {
			words = append(words, p.Spelling(token))
		}
		assert.Equal(t, want, strings.Join(words, " "), source)
	}
}

func TestTokensKeepTheirSavedLines(t *testing.T) {
	p := preprocess(t, "#define F(x) a \\\n x\n#if 0\n/*\n*/\n#endif\n#line 90\nF(\nb) /*\n*/ c")
	var lines []int32
	for _, token := range p.Tokens[:3] {
		lines = append(lines, token.Line)
	}
	assert.Equal(t, []int32{8, 9, 10}, lines)
}
