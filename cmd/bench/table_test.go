package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotwise-gpu/slotwise/internal/measure"
)

func TestTableFollowsTheDefinitions(t *testing.T) {
	read := func(rows string) []measure.Row {
		table, err := measure.Read([]byte("file,ok,issue,regs,spills,loops,compile_us\n" + rows))
		require.NoError(t, err)
		return table.Rows
	}
	theirs := read("a,1,100,4,0,0,1000\nb,1,10,0,0,0,4000\nunrolled,1,1000,2,0,0,100\nlost,1,5,1,0,0,9\ngained,0,,,,,\n")
	ours := read("a,1,25,1,0,0,100\nb,1,20,1,2,0,400\nunrolled,1,10,1,0,1,10\nlost,0,,,,,\ngained,1,5,1,1,0,9\n")
	o := &outcome{target: "r600", Comparison: measure.Compare(theirs, ours)}
	o.timed = o.Pairs
	var out strings.Builder
	require.NoError(t, printTable(&out, []*outcome{o}))
	for _, row := range []string{
		`only Mesa compiles +0 +1 MISSED`, `issue +0.90; V3D 0.95 +0.707`, `3 more +2% +50.0% MISSED`, `regs .* 0.500`,
		`spill +no more +1 to 0 MISSED`, `probes +0.85 +-`, `time +0.33 +0.100`,
	} {
		assert.Regexp(t, row+"\n", out.String())
	}
}
