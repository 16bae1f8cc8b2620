package ui

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// statistic is how the page presents one of protocol.View.Stats.
type statistic struct {
	name, label, meaning string
	// quiet ones stay out of the status line while they are 0.
	quiet, moreIsBetter bool
}

var statistics = []statistic{
	{name: "issue", label: "Issue slots", meaning: "Instructions or bundles that the chip issues, each counted once"},
	{name: "regs", label: "Registers", meaning: "Registers in use, in the chip's own unit"},
	{name: "threads", label: "Waves", meaning: "Waves or threads that fit on the chip at once", quiet: true, moreIsBetter: true},
	{name: "spills", label: "Spills", meaning: "Writes of registers to memory"},
	{name: "bytes", label: "Bytes", meaning: "The size of the machine code"},
	{name: "bound", label: "Bound", meaning: "No schedule of these instructions can take fewer issue slots", quiet: true},
	{name: "preamble", label: "Preamble", meaning: "Instructions that run once for a whole draw", quiet: true},
	{name: "stalls", label: "Stalls", meaning: "An estimate of the cycles spent waiting for textures and memory", quiet: true},
	{name: "loops", label: "Loops", meaning: "Loops that were not unrolled", quiet: true},
}

func (s statistic) of(stats []protocol.Stat) (value int, present bool) {
	i := slices.IndexFunc(stats, func(stat protocol.Stat) bool { return stat.Name == s.name })
	if i < 0 {
		return 0, false
	}
	return stats[i].Value, true
}

func (s statistic) text(stats []protocol.Stat) string {
	value, present := s.of(stats)
	return when(present, number(value), "–")
}

// change describes the step from a pinned result, and names its class.
func (s statistic) change(pinned, current []protocol.Stat) (description, class string) {
	before, hadIt := s.of(pinned)
	after, hasIt := s.of(current)
	if !hadIt || !hasIt || before == after {
		return when(hadIt && hasIt, "0", "–"), "quiet"
	}
	return when(after > before, "+", "−") + number(max(after-before, before-after)),
		when(after > before == s.moreIsBetter, "good", "bad")
}

func statusStatistics(stats []protocol.Stat) []statistic {
	return slices.DeleteFunc(slices.Clone(statistics), func(s statistic) bool {
		value, present := s.of(stats)
		return !present || s.quiet && value == 0
	})
}
