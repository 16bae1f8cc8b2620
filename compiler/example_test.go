package compiler_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

const gradient = `varying vec2 uv;
uniform float blue;
void main() { gl_FragColor = vec4(uv, blue, 1.0); }`

func ExampleCompile() {
	result, err := compiler.Compile([]byte(gradient), compiler.Options{Target: "evergreen"})
	if err != nil {
		log.Fatal(err)
	}
	// result.Code is the machine code, and result.Listing() its disassembly.
	fmt.Println(result.Language, result.Interface.Stage, "registers:", result.Stats.Regs)
	// Output: glsl fragment registers: 1
}

func ExampleCompile_diagnostics() {
	_, err := compiler.Compile([]byte("void main() { gl_FragColor = gl_FragCord; }"), compiler.Options{Target: "a630"})
	if problems, ok := errors.AsType[diag.List](err); ok {
		fmt.Println("line", problems[0].Line, "column", problems[0].Column)
	}
	// Output: line 1 column 30
}

func ExampleRun() {
	shader, err := compiler.Load([]byte(gradient), compiler.Options{Target: "v3d42"})
	if err != nil {
		log.Fatal(err)
	}
	inputs := &render.Inputs{Width: 2, Height: 2, Uniforms: map[string]render.Numbers{"blue": render.Floats(1)}}
	result, err := compiler.Run(inputs, shader)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Image().At(0, 0))
	// Output: {64 191 255 255}
}

func ExampleDisassemble() {
	compiled, err := compiler.Compile([]byte(gradient), compiler.Options{Target: "nv50"})
	if err != nil {
		log.Fatal(err)
	}
	decoded, err := compiler.Disassemble(compiled.Code, compiler.Options{Target: "nv50", Stage: "fragment"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("broken rules:", len(decoded.Program.Check()))
	// Output: broken rules: 0
}
