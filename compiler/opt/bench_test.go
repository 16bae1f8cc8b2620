package opt_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// copyInto makes to a copy of from, in the memory that it has.
func copyInto(to, from *ir.Module) {
	funcs, buffers := to.Funcs[:cap(to.Funcs)], to.Buffers[:0]
	*to = *from
	to.Buffers, to.Funcs = append(buffers, from.Buffers...), append(funcs[:0], from.Funcs...)
	for k := range to.Buffers {
		to.Buffers[k].Members = slices.Clip(to.Buffers[k].Members)
	}
	to.Locals = slices.Clone(from.Locals)
	main := &ir.Func{Name: "main", Code: make([]ir.Instr, 0, len(from.Main().Code))}
	for i, in := range from.Main().Code {
		main.Append(in, from.Main().Args(i)...)
	}
	to.Funcs[0] = main
}

// BenchmarkMiddleOfCorpus optimises the half of the corpus that lies around its median size.
func BenchmarkMiddleOfCorpus(b *testing.B) {
	var modules []*ir.Module
	for ending, stage := range map[string]ir.Stage{"vert": ir.Vertex, "frag": ir.Fragment} {
		files, err := filepath.Glob(filepath.Join(testenv.Data(b, "corpus", "glsl"), "*", "*."+ending))
		require.NoError(b, err)
		for _, file := range files {
			source, err := os.ReadFile(file)
			require.NoError(b, err)
			m, err := glsl.Compile(string(source), glsl.Options{Stage: stage})
			require.NoError(b, err)
			modules = append(modules, m)
		}
	}
	slices.SortFunc(modules, func(x, y *ir.Module) int { return len(x.Main().Code) - len(y.Main().Code) })
	modules = modules[len(modules)/4 : 3*len(modules)/4]
	var m ir.Module
	b.ReportAllocs()
	for k := 0; b.Loop(); k++ {
		copyInto(&m, modules[k%len(modules)])
		require.NoError(b, opt.Run(&m, &typical, nil, nil))
	}
}

// typical has the features that most chips share.
var typical = opt.Options{
	Lacks:   opt.Ops(ir.OpCopy, ir.OpFSub, ir.OpFDiv, ir.OpFPow, ir.OpFSign, ir.OpIDiv, ir.OpUDiv, ir.OpIRem, ir.OpURem),
	FuseMad: true, FreeNegate: true,
}
