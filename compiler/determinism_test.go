package compiler_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
)

// digest names the code and launch header of a file on a target, or its refusal.
func digest(file shaderFile, chip string) string {
	hash := sha256.New()
	result, err := compiler.Compile(file.source, compiler.Options{Target: chip, Name: file.name, BytesOnly: true})
	if err == nil {
		err = json.NewEncoder(hash).Encode([]any{result.Code, result.Header, result.Interface})
	}
	return fmt.Sprintf("%s %s %x %v", chip, filepath.Base(file.name), hash.Sum(nil), err)
}

func digests(files []shaderFile) (all []string) {
	for _, file := range files {
		for _, chip := range compiler.Targets() {
			all = append(all, digest(file, chip.Name))
		}
	}
	return all
}

func probeFiles(t *testing.T) []shaderFile {
	t.Helper()
	return readShaders(t, filepath.Join(testenv.Root(t), "testdata", "probes", "*"))
}

// Buffers are pooled, so what one compile leaves in them must not reach another.
func TestSameBytesInAnyOrderFromManyGoroutines(t *testing.T) {
	files, chips := probeFiles(t), compiler.Targets()
	want := digests(files)
	got := make([]string, len(want))
	var group sync.WaitGroup
	for c, chip := range chips {
		group.Go(func() {
			for f, file := range slices.Backward(files) {
				got[f*len(chips)+c] = digest(file, chip.Name)
			}
		})
	}
	group.Wait()
	assert.Equal(t, want, got)
}

// The native test builds itself for WebAssembly, and has Node run that against its own results.
func TestSameBytesInWebAssembly(t *testing.T) {
	if os.Getenv("SLOTWISE_SOAK") == "" {
		t.Skip("set SLOTWISE_SOAK to compile the corpus in WebAssembly too")
	}
	got := digests(append(probeFiles(t), corpus(t)...))
	if runtime.GOARCH == "wasm" {
		native, err := os.ReadFile(os.Getenv("SLOTWISE_DIGESTS"))
		require.NoError(t, err)
		assert.Equal(t, strings.Split(string(native), "\n"), got)
		return
	}
	native, program := filepath.Join(t.TempDir(), "digests"), filepath.Join(t.TempDir(), "test.wasm")
	require.NoError(t, os.WriteFile(native, []byte(strings.Join(got, "\n")), 0o600))
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", program)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	require.NoError(t, err)
	loader := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
	run := exec.CommandContext(t.Context(), "node", loader, program, "-test.v", "-test.run", t.Name())
	// The loader has room for only a small environment.
	run.Env = []string{"SLOTWISE_SOAK=1", "SLOTWISE_DIGESTS=" + native, "SLOTWISE_DATA=" + testenv.Data(t)}
	output, err = run.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Contains(t, string(output), "--- PASS")
}
