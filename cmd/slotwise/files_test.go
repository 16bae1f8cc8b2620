package main

import (
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextIsReadHoweverItWasSaved(t *testing.T) {
	inFolder(t)
	portable, _ := call(t, 0, "compile -t r700 --emit ir a.frag")
	allocated, _ := call(t, 0, "compile -t r700 --emit allocated a.frag")
	for _, file := range []struct{ command, name, text string }{
		{"compile -t r700 ", "b.frag", shader}, {"compile -t r700 ", "b.ir", portable}, {"compile -t r700 ", "b.ir", allocated},
		{"test -t r700 ", "b.shader_test", shaderTest("0")}, {"run -t r700 a.frag --inputs ", "b.json", `{"width": 2, "uniforms": {"u": 1}}`},
	} {
		save(t, file.name, file.text)
		want, _ := call(t, 0, file.command+file.name)
		wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+strings.ReplaceAll(file.text, "\n", "\r\n"))))
		require.NoError(t, err)
		for _, saved := range []string{strings.ReplaceAll(file.text, "\n", "\r"), string(wide)} {
			save(t, file.name, saved)
			got, _ := call(t, 0, file.command+file.name)
			assert.Equal(t, want, got, file.name)
		}
	}
}

func TestCaretFollowsTheWidthOfCharacters(t *testing.T) {
	inFolder(t)
	save(t, "wide.frag", "void main() {\r/*日本*/\t/*e\u0301*/x; }")
	_, stderr := call(t, 1, "compile -t r700 wide.frag")
	assert.Equal(t, "wide.frag:2:14: \"x\" is not declared\n/*日本*/\t/*e\u0301*/x; }\n        \t     ^\n", stderr)
}

func TestTheNameTellsTheStage(t *testing.T) {
	inFolder(t)
	for _, name := range []string{"a.vs", "a.vert.glsl"} {
		save(t, name, shader)
		text, _ := call(t, 0, "compile -t r700 --emit ir "+name)
		assert.Contains(t, text, "stage vertex")
	}
	save(t, "a.tese", shader)
	_, stderr := call(t, 1, "compile -t r700 a.tese")
	assert.Contains(t, stderr, "tessellation shaders are not supported")
}

func TestHexNeedsNoEnding(t *testing.T) {
	inFolder(t)
	listing, _ := call(t, 0, "compile -t nv50 a.frag")
	document, _ := call(t, 0, "compile -t nv50 --emit json a.frag")
	var compiled struct{ Code []string }
	require.NoError(t, json.Unmarshal([]byte(document), &compiled))
	save(t, "words.txt", strings.Join(compiled.Code, "\n"))
	again, _ := call(t, 0, "disasm -t nv50 --stage fragment words.txt")
	assert.Equal(t, listing, again)
}

func TestAPointMakesAWordAFloat(t *testing.T) {
	inFolder(t)
	save(t, "a.comp", "#version 430\nlayout(local_size_x = 1) in; buffer B { float f; int i; }; void main() { i += int(f); }")
	stdout, _ := call(t, 0, `run -t reference --inputs {"buffers":{"0":[2.0,3]}} a.comp`)
	assert.Contains(t, stdout, `"buffer":[1073741824,5]`)
}
