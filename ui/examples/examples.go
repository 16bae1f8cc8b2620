// Package examples holds the playground's example shaders.
package examples

import "embed"

//go:embed shaders
var shaders embed.FS

// Example is a shader, and the settings under which its point shows.
type Example struct {
	File, Title string
	// Note says what to look at.
	Note      string
	Target    string
	Tab, Form string
	Regs      int
}

// Group is a heading of the menu.
type Group struct {
	Title    string
	Examples []Example
}

// Source returns the shader's text.
func (e Example) Source() string {
	text, _ := shaders.ReadFile("shaders/" + e.File) // a test reads them all
	return string(text)
}

// Find returns the example in a file.
func Find(file string) (Example, bool) {
	for _, group := range Groups {
		for _, e := range group.Examples {
			if e.File == file {
				return e, true
			}
		}
	}
	return Example{}, false
}
