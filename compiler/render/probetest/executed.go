package probetest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// MesaExecuted checks the issue slots that Mesa's code ran on a target's simulator,
// by probe, against the record that make bench compares our code with.
// With SLOTWISE_UPDATE=1 it writes the record instead.
func MesaExecuted(tb testing.TB, target string, executed map[string]int64) {
	tb.Helper()
	path := filepath.Join(directory(tb), "..", "mesa-executed", target+".json")
	if os.Getenv("SLOTWISE_UPDATE") != "" {
		record, err := json.MarshalIndent(executed, "", " ")
		require.NoError(tb, err)
		require.NoError(tb, os.WriteFile(path, append(record, '\n'), 0o666))
	}
	record, err := os.ReadFile(path)
	require.NoError(tb, err)
	var recorded map[string]int64
	require.NoError(tb, json.Unmarshal(record, &recorded))
	require.NotEmpty(tb, executed)
	for name, count := range executed {
		require.Equal(tb, recorded[name], count, "%s; if the simulator now counts better, run with SLOTWISE_UPDATE=1", name)
	}
}
