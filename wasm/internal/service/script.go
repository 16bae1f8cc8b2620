package service

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// script answers a call of the scripting API. A fault in its input or options is an answer
// with diagnostics; only a bug is an error. The listing travels as the reply's rows.
func script[Request any](text string, data []byte, method func(*Request, []byte) (protocol.Reply, error)) (reply protocol.Reply, err error) {
	var request Request
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&request); err != nil {
		err = diag.Errorf(0, 0, "wrong options: %s", strings.TrimPrefix(err.Error(), "json: "))
	} else {
		reply, err = method(&request, data)
	}
	if problems := inputsFault(err); problems != nil {
		return answer(map[string]any{"diagnostics": problems})
	}
	return reply, err
}

func compileForScript(o *compiler.Options, source []byte) (protocol.Reply, error) {
	result, err := compiler.Compile(source, *o)
	if err != nil {
		return protocol.Reply{}, err
	}
	texts := map[string]string{}
	for name, text := range result.Texts {
		texts[name] = text.Text
	}
	reply, err := answer(struct {
		Target   string            `json:"target"`
		Language string            `json:"language"`
		Stage    string            `json:"stage"`
		Header   any               `json:"header"`
		Stats    compiler.Stats    `json:"stats"`
		Texts    map[string]string `json:"texts"`
	}{result.Target.Name, result.Language, result.Interface.Stage.String(), result.Header, result.Stats, texts})
	reply.Rows, reply.Bytes = result.Listing().Text, result.Code
	return reply, err
}

type runOptions struct {
	compiler.Options
	VertexSource string          `json:"vertexSource"`
	Inputs       json.RawMessage `json:"inputs"`
}

func runForScript(o *runOptions, source []byte) (protocol.Reply, error) {
	inputs := new(render.Inputs)
	if len(o.Inputs) > 0 {
		var err error
		if inputs, err = render.ParseInputs(o.Inputs); err != nil {
			return protocol.Reply{}, err
		}
	}
	if inputs.ColorFormat == "" {
		inputs.ColorFormat = o.ColorFormat
	}
	o.ColorFormat = inputs.ColorFormat
	shader, err := compiler.Load(source, o.Options)
	shaders := []device.Shader{shader}
	if err == nil && o.VertexSource != "" {
		o.Name, o.Language, o.Stage = "", "", "vertex"
		shader, err = compiler.Load([]byte(o.VertexSource), o.Options)
		shaders = append(shaders, shader)
	}
	if err != nil {
		return protocol.Reply{}, err
	}
	result, err := compiler.Run(inputs, shaders...)
	if err != nil {
		return protocol.Reply{}, err
	}
	return answer(result)
}

type disassembleOptions struct {
	Target string          `json:"target"`
	Stage  string          `json:"stage"`
	Header json.RawMessage `json:"header"`
}

func disassembleForScript(o *disassembleOptions, code []byte) (protocol.Reply, error) {
	result, err := compiler.Disassemble(code, compiler.Options{Target: o.Target, Stage: o.Stage})
	if err == nil && len(o.Header) > 0 && !bytes.Equal(o.Header, []byte("null")) {
		header := result.Target.NewHeader()
		if err := json.Unmarshal(o.Header, header); err != nil {
			return protocol.Reply{}, diag.Errorf(0, 0, "the launch header is damaged: %v", err)
		}
		result.Program, err = result.Target.Decode(result.Code, header, result.Interface.Stage)
	}
	if err != nil {
		return protocol.Reply{}, err
	}
	reply, err := answer(map[string]any{"stats": result.Program.Stats(), "violations": append([]string{}, result.Program.Check()...)})
	reply.Rows = result.Listing().Text
	return reply, err
}
