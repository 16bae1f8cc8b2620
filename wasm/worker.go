//go:build js && wasm

package main

import (
	"runtime/debug"

	"github.com/slotwise-gpu/slotwise/wasm/internal/bridge"
	"github.com/slotwise-gpu/slotwise/wasm/internal/service"
)

// serve answers the calls that public/src/api/serve.ts passes on, for ever.
func serve() {
	// A compile's garbage is many times the live heap, and collecting is slow here.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(400 << 20)

	var s service.Service
	answer := bridge.Func(func(args bridge.Args) bridge.Value {
		reply := s.Answer(args.At(0).Text(), args.At(1).Text(), args.At(2).Bytes())
		return bridge.Of(map[string]any{
			"error": reply.Error, "json": reply.JSON, "rows": reply.Rows, "figure": reply.Figure, "bytes": reply.Bytes,
		})
	})
	if err := bridge.Global().Set("slotwiseAnswer", answer); err != nil {
		panic(err)
	}
	select {}
}
