package compiler

import (
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// Reference is the target of Load and Run that stands for the interpreter on the unoptimised IR.
const Reference = "reference"

// Load compiles a shader and returns it ready for package render: on the chip's
// simulator, from its decoded bytes, or on the interpreter for Reference.
func Load(source []byte, o Options) (device.Shader, error) {
	if o.Target == Reference {
		m, err := Parse(source, o)
		if err != nil {
			return nil, err
		}
		return interp.New(m)
	}
	o.BytesOnly = false
	result, err := Compile(source, o)
	if err != nil {
		return nil, err
	}
	return result.Simulator()
}

// Run draws one full quad with a fragment shader, and a vertex shader if there
// is one, or dispatches a compute shader. Compile them for the inputs' colour format.
func Run(inputs *render.Inputs, shaders ...device.Shader) (result *render.Result, err error) {
	defer catchBug(&err)
	return render.Run(inputs, shaders...)
}
