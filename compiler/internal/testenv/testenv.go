// Package testenv finds the reference data that some tests read.
package testenv

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Root returns the top of the repository.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	require.NoError(tb, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		require.NotEqual(tb, dir, filepath.Dir(dir), "no go.mod above the test")
		dir = filepath.Dir(dir)
	}
}

// Data returns a path in the reference data, and skips the test if it is absent.
func Data(tb testing.TB, parts ...string) string {
	tb.Helper()
	dir := os.Getenv("SLOTWISE_DATA")
	if dir == "" {
		dir = filepath.Join("..", "shared")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(Root(tb), dir)
	}
	path := filepath.Join(dir, filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("%s is absent; set SLOTWISE_DATA to the reference data to run this test", path)
	}
	return path
}

// Records reads a gzipped file of JSON lines.
func Records[T any](tb testing.TB, path string) []T {
	tb.Helper()
	file, err := os.Open(path)
	require.NoError(tb, err)
	defer func() { require.NoError(tb, file.Close()) }()
	unzipped, err := gzip.NewReader(bufio.NewReader(file))
	require.NoError(tb, err)
	var records []T
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var record T
		require.NoError(tb, decoder.Decode(&record))
		records = append(records, record)
	}
	return records
}
