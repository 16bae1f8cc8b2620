//go:build js && wasm

// Package bridge chains safejs calls: a Value carries the first error, so that a caller
// checks once, at the end.
package bridge

import "github.com/hack-pad/safejs"

// Value is a JavaScript value, or the error that kept us from getting it.
type Value struct {
	js  safejs.Value
	Err error
}

func wrap(js safejs.Value, err error) Value { return Value{js, err} }

// Global returns globalThis.
func Global() Value { return Value{js: safejs.Global()} }

// Of converts maps, strings and numbers; a map's values may be Values.
func Of(fields map[string]any) Value {
	object := Global().Call("Object")
	for name, field := range fields {
		if err := object.Set(name, field); err != nil {
			return Value{Err: err}
		}
	}
	return object
}

// unwrap converts arguments. Bytes become a Uint8Array.
func unwrap(args ...any) ([]any, error) {
	for i, arg := range args {
		if data, ok := arg.([]byte); ok {
			arg = bytesToJS(data)
		}
		if v, ok := arg.(Value); ok {
			if v.Err != nil {
				return nil, v.Err
			}
			args[i] = safejs.Unsafe(v.js)
		}
	}
	return args, nil
}

func bytesToJS(data []byte) Value {
	array := Global().Get("Uint8Array")
	if array.Err == nil {
		array = wrap(array.js.New(len(data)))
	}
	if array.Err == nil {
		_, array.Err = safejs.CopyBytesToJS(array.js, data)
	}
	return array
}

// Get reads a property. Unlike safejs's, it also catches what a getter throws.
func (v Value) Get(name string) Value {
	if v.Err != nil {
		return v
	}
	return wrap(reflect.Call("get", safejs.Unsafe(v.js), name))
}

var reflect, _ = safejs.Global().Get("Reflect")

// Set writes a property.
func (v Value) Set(name string, value any) error {
	args, err := unwrap(v, value)
	if err != nil {
		return err
	}
	return v.js.Set(name, args[1])
}

// Call calls a method.
func (v Value) Call(method string, args ...any) Value {
	if v.Err != nil {
		return v
	}
	args, err := unwrap(args...)
	if err != nil {
		return Value{Err: err}
	}
	return wrap(v.js.Call(method, args...))
}

// Text returns a string, and "" for anything else.
func (v Value) Text() string {
	if v.Err != nil || v.js.Type() != safejs.TypeString {
		return ""
	}
	text, _ := v.js.String()
	return text
}

// Int returns a number, and 0 for anything else.
func (v Value) Int() int {
	n, _ := v.js.Int()
	return n
}

// Truthy reports whether JavaScript takes the value for true.
func (v Value) Truthy() bool {
	truthy, _ := v.js.Truthy()
	return truthy
}

// Bytes copies a Uint8Array, and returns nil for anything else.
func (v Value) Bytes() []byte {
	if !v.Truthy() {
		return nil
	}
	data := make([]byte, v.Get("length").Int())
	if _, err := safejs.CopyBytesToGo(data, v.js); err != nil {
		return nil
	}
	return data
}

// Args are a callback's arguments.
type Args []safejs.Value

// At returns an argument, which is undefined if it was not passed.
func (a Args) At(i int) Value {
	if i >= len(a) {
		return Value{}
	}
	return Value{js: a[i]}
}

// Func makes a function that lasts as long as the program.
func Func(f func(Args) Value) Value {
	fn, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { return safejs.Unsafe(f(args).js) })
	return wrap(fn.Value(), err)
}

// Once makes a callback that is freed when it has run.
func Once(f func(Args)) Value {
	var fn safejs.Func
	fn, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		fn.Release()
		f(args)
		return nil
	})
	return wrap(fn.Value(), err)
}
