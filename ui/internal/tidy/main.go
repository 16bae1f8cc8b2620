// Command tidy rewrites the file that vugugen wrote, to make each render cheaper.
//
// Content becomes a text node in place of innerHTML, which the browser would parse and lay
// out again every time. And the text nodes that only indent the templates go, but for an
// element's last: Vugu does not empty an element that has no children.
package main

import (
	"go/format"
	"log"
	"os"
	"regexp"
)

var (
	indentation = regexp.MustCompile(`vgn = &vugu.VGNode\{Type: vugu.VGNodeType\(1\), Data: "\\n *"\}\s*vgparent.AppendChild\(vgn\)\s*([^\s}])`)
	content     = regexp.MustCompile(`vgn.SetInnerHTML\((?:vugu.HTML)?(.*)\)`)
	comment     = regexp.MustCompile(`(?m)^\t+//.*\n`)
)

func main() {
	code, err := os.ReadFile(os.Args[1])
	if err == nil {
		code = indentation.ReplaceAll(code, []byte("$1"))
		code = content.ReplaceAll(code, []byte("setText(vgn, $1)"))
		code, err = format.Source(comment.ReplaceAll(code, nil))
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], code, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
