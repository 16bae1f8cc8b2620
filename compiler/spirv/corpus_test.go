package spirv_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/internal/testenv"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/ir/interp"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/render/probetest"
	"github.com/slotwise-gpu/slotwise/compiler/spirv"
)

func probeModules(tb testing.TB) fs.FS {
	tb.Helper()
	archive, err := zip.OpenReader("testdata/probes.zip")
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, archive.Close()) })
	return archive
}

func load(t *testing.T, source []byte) *interp.Shader {
	t.Helper()
	m, err := spirv.Parse(source, spirv.Options{})
	require.NoError(t, err)
	shader, err := interp.New(m)
	require.NoError(t, err)
	return shader
}

func TestProbes(t *testing.T) {
	modules := probeModules(t)
	for _, variant := range []string{"plain/", "optimized/"} {
		stage := func(t *testing.T, file string) render.Stage {
			source, err := fs.ReadFile(modules, variant+file+".spv")
			if filepath.Ext(file) == ".vert" && err != nil {
				source, err = fs.ReadFile(modules, path.Join(variant, path.Dir(file), "default.vert.spv"))
			}
			require.NoError(t, err, "run testdata/make-probes.sh")
			return render.Stage{Shader: load(t, source)}
		}
		for _, name := range slices.Concat(probetest.Names(t, ir.Fragment), probetest.TextureNames(t)) {
			if name == "textures/rectangle" {
				continue
			}
			t.Run(variant+name, func(t *testing.T) { probetest.Draw(t, name, stage(t, name+".vert"), stage(t, name+".frag")) })
		}
		for _, name := range probetest.Names(t, ir.Compute) {
			t.Run(variant+name, func(t *testing.T) { probetest.Dispatch(t, name, stage(t, name+".comp")) })
		}
	}
}

func eachCorpusModule(t *testing.T, check func(name string, source []byte)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Data(t, "corpus", "spirv"), "*", "*.spv"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, name := range paths {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		check(name, source)
	}
}

func TestCorpusTranslatesOrIsRefusedByName(t *testing.T) {
	refused := 0
	eachCorpusModule(t, func(name string, source []byte) {
		m, err := spirv.Parse(source, spirv.Options{})
		if err != nil {
			refused++
			assert.ErrorAs(t, err, new(diag.List))
			assert.Regexp(t, `^\d+:0: (storage images|subpass inputs|multisampled textures) are not supported$`, err.Error(), name)
			return
		}
		text := ir.Print(m)
		if again, err := ir.Parse(text); assert.NoError(t, err, name) {
			assert.Equal(t, text, ir.Print(again), name)
		}
		swapped := slices.Clone(source)
		for word := range slices.Chunk(swapped, 4) {
			slices.Reverse(word)
		}
		other, err := spirv.Parse(swapped, spirv.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, m, other, name)
	})
	t.Log(refused, "refused")
}

func TestDisassemblyGivesTheSameModule(t *testing.T) {
	if _, err := exec.LookPath("spirv-dis"); err != nil {
		t.Skip("this test needs spirv-dis, of SPIRV-Tools")
	}
	numeric := false
	eachCorpusModule(t, func(name string, source []byte) {
		// An older spirv-dis refuses source languages that it does not know.
		const opSource = 3
		for at := 20; at < len(source); at += 4 * int(binary.LittleEndian.Uint16(source[at+2:])) {
			if binary.LittleEndian.Uint16(source[at:]) == opSource {
				clear(source[at+4 : at+8])
			}
		}
		command := exec.CommandContext(t.Context(), "spirv-dis", "-")
		if numeric = !numeric; numeric {
			command.Args = append(command.Args, "--raw-id")
		}
		command.Stdin = bytes.NewReader(source)
		text, err := command.Output()
		require.NoError(t, err, name)
		want, wantErr := spirv.Parse(source, spirv.Options{})
		got, gotErr := spirv.Parse(text, spirv.Options{})
		require.Equal(t, wantErr == nil, gotErr == nil, "%s: %v", name, gotErr)
		assert.True(t, assert.ObjectsAreEqual(want, got), name)
	})
}
