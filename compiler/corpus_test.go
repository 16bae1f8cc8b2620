package compiler_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
)

type shaderFile struct {
	name   string
	source []byte
}

func readShaders(tb testing.TB, pattern string) (files []shaderFile) {
	names, err := filepath.Glob(pattern)
	require.NoError(tb, err)
	for _, name := range names {
		if compiler.IsShaderFile(name) {
			source, err := os.ReadFile(name)
			require.NoError(tb, err)
			files = append(files, shaderFile{name, source})
		}
	}
	require.NotEmpty(tb, files)
	return files
}

func corpus(tb testing.TB) []shaderFile {
	return readShaders(tb, filepath.Join(testenv.Data(tb, "corpus", "glsl"), "*", "*"))
}

func TestCorpusCompilesAndPassesTheCheckers(t *testing.T) {
	files := corpus(t)
	for _, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			for _, file := range files {
				_, err := compiler.Compile(file.source, compiler.Options{Target: chip.Name, Name: file.name, Verify: true})
				assert.NoError(t, err, file.name)
			}
		})
	}
}

// BenchmarkCorpus leaves out the few huge shaders, which would hide what a usual one costs.
func BenchmarkCorpus(b *testing.B) {
	files := corpus(b)
	for _, chip := range compiler.Targets() {
		b.Run(chip.Name, func(b *testing.B) {
			const hugeBytes = 8000
			var usual []shaderFile
			for _, file := range files {
				result, err := compiler.Compile(file.source, compiler.Options{Target: chip.Name, Name: file.name, BytesOnly: true})
				require.NoError(b, err)
				if len(result.Code) < hugeBytes {
					usual = append(usual, file)
				}
			}
			b.ReportAllocs()
			for b.Loop() {
				for _, file := range usual {
					_, err := compiler.Compile(file.source, compiler.Options{Target: chip.Name, Name: file.name, BytesOnly: true})
					require.NoError(b, err)
				}
			}
		})
	}
}
