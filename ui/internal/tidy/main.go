// Command tidy formats the file that vugugen wrote, and takes out the text nodes that only
// indent the templates, which would double the work of each render.
//
// An element's last such node stays: Vugu does not empty an element that has no children.
package main

import (
	"go/format"
	"log"
	"os"
	"regexp"
)

var (
	indentation = regexp.MustCompile(`vgn = &vugu.VGNode\{Type: vugu.VGNodeType\(1\), Data: "\\n *"\}\s*vgparent.AppendChild\(vgn\)\s*([^\s}])`)
	comment     = regexp.MustCompile(`(?m)^\t+//.*\n`)
)

func main() {
	code, err := os.ReadFile(os.Args[1])
	if err == nil {
		code, err = format.Source(comment.ReplaceAll(indentation.ReplaceAll(code, []byte("$1")), nil))
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], code, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
