//go:build js && wasm

// Command wasm is slotwise in WebAssembly. In a window it is the playground's page, and in
// a worker the compiler. As two programs they would each carry Go's runtime and JSON
// library, a third more to download.
package main

import (
	"github.com/slotwise-gpu/slotwise/wasm/internal/bridge"
	"github.com/slotwise-gpu/slotwise/wasm/internal/page"
)

func main() {
	if host := bridge.Global().Get("slotwiseHost"); host.Truthy() {
		page.Run(host)
	} else {
		serve()
	}
}
