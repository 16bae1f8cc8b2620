package verify_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/internal/opttest"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/verify"
)

// forCorpus checks one in every few corpus shaders, from first on; or all of them, if SLOTWISE_SOAK is set.
func forCorpus(t *testing.T, first, every int, check func(source []byte, name string) error) {
	t.Helper()
	if os.Getenv("SLOTWISE_SOAK") != "" {
		every = 1
	}
	root, seen, checked := testenv.Data(t, "corpus", "glsl"), first, 0
	var unverified []string
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if seen++; err != nil || !compiler.IsShaderFile(path) || seen%every != 0 {
			return err
		}
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		checked++
		if err := check(source, path); errors.Is(err, verify.ErrUnverified) {
			unverified = append(unverified, path[len(root):])
		} else if err != nil {
			t.Errorf("%s: %.300s", path[len(root):], err)
		}
		return nil
	}))
	t.Logf("%d checked; unverified: %v", checked, unverified)
	assert.LessOrEqual(t, len(unverified), max(checked/50, 1))
}

func TestCorpusMeansTheSameOnceOptimised(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	forCorpus(t, 0, 6, func(source []byte, name string) error {
		original, err := compiler.Parse(source, compiler.Options{Name: name})
		require.NoError(t, err)
		m, err := compiler.Parse(source, compiler.Options{Name: name})
		require.NoError(t, err)
		o := opttest.RandomOptions(random)
		o.UnrollTurns = 0
		if err := opttest.RunChecked(m, o, nil); err != nil {
			return err
		}
		optimised, err := interp.New(m)
		require.NoError(t, err)
		return verify.Against(original, optimised, verify.Precision{ColorFormat: "rgba32f", Mediump: o.Half && o.Mediump})
	})
}

func TestCorpusOnEveryTarget(t *testing.T) {
	for k, chip := range compiler.Targets() {
		t.Run(chip.Name, func(t *testing.T) {
			t.Parallel()
			forCorpus(t, 5*k, 40, func(source []byte, name string) error {
				return verify.Shader(source, compiler.Options{Target: chip.Name, Name: name})
			})
		})
	}
}
