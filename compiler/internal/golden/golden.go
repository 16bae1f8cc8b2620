// Package golden runs pass tests that are text in, text out.
package golden

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected output of text tests")

const arrow = "=>\n"

// Run reads a txtar archive whose files each hold an input, a line "=>" and the
// expected output. With -update it writes what transform gives instead.
func Run(t *testing.T, path string, transform func(t *testing.T, name, input string) string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	require.NotEmpty(t, archive.Files)
	for i, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			input, want, _ := strings.Cut(string(file.Data), arrow)
			got := strings.TrimRight(transform(t, file.Name, input), "\n") + "\n"
			if archive.Files[i].Data = []byte(input + arrow + got + "\n"); !*update {
				assert.Equal(t, strings.TrimRight(want, "\n")+"\n", got)
			}
		})
	}
	if *update {
		require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o600))
	}
}
