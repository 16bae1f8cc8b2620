package main

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/internal/measure"
)

// mesasPrograms decodes Mesa's code for a part of the corpus, so that one model
// of stalls serves both compilers.
func (b *bench) mesasPrograms(target string) (rows []measure.Row, err error) {
	paths, err := fs.Glob(os.DirFS(b.data), "isa/*/"+target+".programs.jsonl.gz")
	if len(paths) == 0 {
		return nil, err
	}
	file, err := os.Open(filepath.Join(b.data, paths[0]))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var program struct{ Name, Stage, Words string }
		if err := decoder.Decode(&program); err != nil {
			return nil, err
		}
		result, err := compiler.Disassemble([]byte(program.Words), compiler.Options{Target: target, Name: ".hex", Stage: program.Stage})
		if err != nil {
			return nil, fmt.Errorf("decoding %s: %w", program.Name, err)
		}
		rows = append(rows, measure.Row{File: program.Name, OK: true, Stats: result.Stats})
	}
	return rows, nil
}

var probes = filepath.Join("testdata", "probes")

// runProbes pairs the slots that our code runs with those of Mesa's code, which
// the simulators' tests measure and keep on record.
func runProbes(target string) (pairs []measure.Pair, err error) {
	record, err := os.ReadFile(filepath.Join("testdata", "mesa-executed", target+".json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var theirs map[string]int
	if err := errors.Join(err, json.Unmarshal(record, &theirs)); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(probes, "inputs.json"))
	if err != nil {
		return nil, err
	}
	inputs, err := render.ParseInputs(text)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		result, err := runProbe(name, compiler.Options{Target: target, ColorFormat: inputs.ColorFormat}, inputs)
		if err != nil {
			fmt.Fprintf(os.Stderr, "probe %s is left out: %v\n", name, err)
			continue
		}
		p := measure.Pair{New: measure.Row{File: name}}
		p.Old.Issue, p.New.Issue = theirs[name], int(result.Executed)
		pairs = append(pairs, p)
	}
	return pairs, nil
}

func runProbe(name string, o compiler.Options, inputs *render.Inputs) (*render.Result, error) {
	files, err := fs.Glob(os.DirFS(probes), name+".[cfv]???")
	if err != nil {
		return nil, err
	}
	if slices.Equal(files, []string{name + ".frag"}) {
		files = append(files, "default.vert")
	}
	shaders := make([]device.Shader, len(files))
	for i, file := range files {
		source, err := os.ReadFile(filepath.Join(probes, file))
		if err != nil {
			return nil, err
		}
		o.Name = file
		if shaders[i], err = compiler.Load(source, o); err != nil {
			return nil, err
		}
	}
	return compiler.Run(inputs, shaders...)
}
