package glsl_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/glsl"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/shadertest"
)

type file struct {
	path, text string
	stage      ir.Stage
}

// corpus reads one set of the reference data's shaders.
func corpus(tb testing.TB, set string) []file {
	tb.Helper()
	return readFiles(tb, filepath.Join(testenv.Data(tb, "corpus", set), "*", "*"))
}

var stageEndings = map[string]ir.Stage{".vert": ir.Vertex, ".frag": ir.Fragment, ".comp": ir.Compute}

func readFiles(tb testing.TB, pattern string) (files []file) {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(tb, err)
		files = append(files, file{path, string(text), stageEndings[filepath.Ext(path)]})
	}
	return files
}

// load compiles a shader for the interpreter.
func load(source string, stage ir.Stage) (render.Stage, error) {
	m, err := glsl.Compile(source, glsl.Options{Stage: stage})
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil {
		return render.Stage{}, err
	}
	shader, err := interp.New(m)
	return render.Stage{Shader: shader, IgnoresPosition: stage == ir.Fragment && !m.ReadsPosition()}, err
}

func TestProbes(t *testing.T) {
	for _, stage := range []ir.Stage{ir.Fragment, ir.Compute} {
		probetest.Run(t, stage, func(t *testing.T, source string, stage ir.Stage) render.Stage {
			shader, err := load(source, stage)
			require.NoError(t, err)
			return shader
		})
	}
}

func TestCorpusCompiles(t *testing.T) {
	targets := [][]string{nil, {"GL_ARB_texture_gather", "GL_AMD_texture_texture4"}, {"GL_ARB_texture_gather", "GL_ARB_gpu_shader5"}}
	for _, f := range corpus(t, "glsl") {
		for _, extensions := range targets {
			m, err := glsl.Compile(f.text, glsl.Options{Stage: f.stage, Extensions: extensions})
			if !assert.NoError(t, err, f.path) || !assert.NoError(t, ir.Verify(m), f.path) {
				break
			}
		}
	}
}

func TestPiglit(t *testing.T) {
	for _, f := range corpus(t, "piglit") {
		test, err := shadertest.Parse(f.text)
		require.NoError(t, err, f.path)
		assert.NoError(t, render.RunTest(test, load), f.path)
	}
}

// BenchmarkCorpus compiles every corpus shader, and also reports the median and
// the geometric mean of each file's best time.
func BenchmarkCorpus(b *testing.B) {
	files := corpus(b, "glsl")
	best := slices.Repeat([]time.Duration{time.Hour}, len(files))
	b.ReportAllocs()
	for b.Loop() {
		for i, f := range files {
			start := time.Now()
			_, err := glsl.Compile(f.text, glsl.Options{Stage: f.stage})
			best[i] = min(best[i], time.Since(start))
			require.NoError(b, err)
		}
	}
	slices.Sort(best)
	logs := 0.0
	for _, d := range best {
		logs += math.Log(float64(d))
	}
	b.ReportMetric(float64(best[len(best)/2])/1000, "median-µs")
	b.ReportMetric(math.Exp(logs/float64(len(best)))/1000, "geomean-µs")
}
