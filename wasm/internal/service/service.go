// Package service answers the calls that reach the compiler's worker: those of the page
// (package protocol) and those of the scripting API (public/src/api/types.ts).
package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Service remembers a few results, but no answer depends on an earlier call.
type Service struct {
	passes   memo[*compiler.Result]
	uncapped memo[int]
	shaders  memo[shaders]
}

// memo keeps the value for the latest job.
type memo[T any] struct {
	job   *protocol.Job
	value T
}

func (m *memo[T]) get(job protocol.Job, compute func() (T, error)) (T, error) {
	if m.job == nil || *m.job != job {
		value, err := compute()
		if err != nil {
			return value, err
		}
		m.job, m.value = &job, value
	}
	return m.value, nil
}

// Answer runs a method on a request in JSON, and on the bytes that came with it.
func (s *Service) Answer(method, request string, data []byte) (reply protocol.Reply) {
	defer func() {
		if r := recover(); r != nil {
			reply = protocol.Reply{Error: fmt.Sprint("internal error: ", r)}
		}
	}()
	var err error
	switch method {
	case "targets":
		reply, err = answer(targets())
	case "view":
		reply, err = with(request, s.view)
	case "text":
		reply, err = with(request, s.text)
	case "binary":
		reply, err = with(request, binary)
	case "run":
		reply, err = with(request, s.run)
	case "import":
		reply, err = importBinary(data)
	case "api.compile":
		reply, err = script(request, data, compileForScript)
	case "api.run":
		reply, err = script(request, data, runForScript)
	case "api.disassemble":
		reply, err = script(request, data, disassembleForScript)
	default:
		err = fmt.Errorf("unknown method %q", method)
	}
	if problems := inputsFault(err); problems != nil {
		return protocol.Reply{Error: problems[0].Message}
	} else if err != nil {
		return protocol.Reply{Error: err.Error()}
	}
	return reply
}

func with[Request any](text string, method func(Request) (protocol.Reply, error)) (protocol.Reply, error) {
	var request Request
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		return protocol.Reply{}, err
	}
	return method(request)
}

func answer(value any) (protocol.Reply, error) {
	text, err := json.Marshal(value)
	return protocol.Reply{JSON: string(text)}, err
}

// inputsFault returns nil for no error, and for a bug of ours.
func inputsFault(err error) diag.List {
	if usage, ok := errors.AsType[*compiler.UsageError](err); ok {
		return diag.Errorf(0, 0, "%s", usage.Message)
	}
	problems, _ := errors.AsType[diag.List](err)
	return problems
}

func targets() (list []protocol.Target) {
	for _, t := range compiler.Targets() {
		entry := protocol.Target{Name: t.Name, Description: t.Description, MaxRegs: t.MaxRegs, Compute: t.Compute}
		for _, p := range compiler.Passes(t) {
			if !p.Required {
				entry.Optional = append(entry.Optional, p.Name)
			}
		}
		list = append(list, entry)
	}
	return list
}

func options(job protocol.Job) compiler.Options {
	return compiler.Options{
		Target: job.Target, Language: job.Language, Stage: job.Stage, Regs: job.Regs,
		Disable: strings.FieldsFunc(job.Disabled, func(r rune) bool { return r == ',' }),
	}
}

func compile(job protocol.Job) (*compiler.Result, error) {
	return compiler.Compile([]byte(job.Source), options(job))
}

func binary(job protocol.Job) (protocol.Reply, error) {
	result, err := compile(job)
	if err != nil {
		return protocol.Reply{}, err
	}
	return protocol.Reply{Bytes: result.Code}, nil
}

// importBinary turns a SPIR-V module into portable IR, which can be edited.
func importBinary(data []byte) (protocol.Reply, error) {
	m, err := compiler.Parse(data, compiler.Options{Language: "spirv"})
	if err != nil {
		return protocol.Reply{}, err
	}
	return protocol.Reply{Bytes: []byte(ir.Print(m))}, nil
}
