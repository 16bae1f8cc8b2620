package ir

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the table of operations in docs/ir.md")

const referencePath = "../../docs/ir.md"

func reference(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile(referencePath)
	require.NoError(tb, err)
	return string(text)
}

func examples(tb testing.TB) (sources []string) {
	tb.Helper()
	for _, part := range strings.Split(reference(tb), "```ir\n")[1:] {
		source, _, _ := strings.Cut(part, "```")
		sources = append(sources, source)
	}
	require.NotEmpty(tb, sources)
	return sources
}

func TestTheReferencesExamplesParse(t *testing.T) {
	for _, source := range examples(t) {
		assert.True(t, IsText(source))
		roundTrip(t, source)
	}
}

func TestTheReferenceListsEveryOperation(t *testing.T) {
	const marker = "<!-- operations -->\n"
	table := "| Operation | Types | Meaning |\n| --- | --- | --- |\n"
	for op := range OpCount {
		if info := op.Info(); !op.implicit() {
			table += fmt.Sprintf("| `%s` | %s | %s |\n", info.Name, info.Signature, strings.ReplaceAll(info.Doc, "*", "\\*"))
		}
	}
	prose, listed, _ := strings.Cut(reference(t), marker)
	if *update {
		require.NoError(t, os.WriteFile(referencePath, []byte(prose+marker+table), 0o600))
		return
	}
	assert.Equal(t, table, listed, "run go test ./compiler/ir -update")
}
