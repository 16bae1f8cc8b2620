package isa

// The cost model, in cycles. The figures are Mesa's, which calls them untuned.
const (
	IssueCycles          = 4
	TranscendentalCycles = 16
	ArithmeticLatency    = 22
	MemoryLatency        = 400 // of a texture read, or of l[]

	registerFile = 16384
	warpSize     = 32
	maxWarps     = 32
)

// Warps returns how many warps fit on a multiprocessor at once.
func Warps(registers int) int {
	return min(maxWarps, registerFile/(warpSize*max(registers, MinRegisters)))
}

// Latency returns the cycles from an operation's issue to its result.
func (op Op) Latency() int {
	if op.Is(Samples | Loads) {
		return MemoryLatency
	}
	return ArithmeticLatency
}

// Stats are static counts: a loop's body counts once, and so does each arm of an if.
type Stats struct {
	Instructions, Short, Bytes, Loops int
	// Stalls estimates the cycles in which no warp can issue. All resident warps run the
	// code in turn, straight through, and each waits only for the results that it reads.
	Stalls int
}

// Measure counts a program that is granted so many registers.
func Measure(program []Decoded, registers int) Stats {
	stats := Stats{Instructions: len(program)}
	var ready [3 * 64]int
	heads := map[int]bool{}
	now, warps := 0, Warps(registers)
	wait := func(places Places) {
		places[2] &^= memoryPlace | outputsPlace
		for place := range places.each {
			stats.Stalls += max(ready[place]-now, 0)
			now = max(now, ready[place])
		}
	}
	for i := range program {
		d := &program[i]
		stats.Bytes += d.Form.Size()
		stats.Short += int(bit(d.Form == Short))
		if address, ok := d.Target(); ok && address <= d.Address {
			heads[address] = true
		}
		reads, writes := d.Touches()
		wait(reads)
		for place := range writes.each {
			ready[place] = now + d.Op.Latency()
		}
		now += warps * IssueCycles
		if d.Op.Is(Transcendental) {
			now += warps * (TranscendentalCycles - IssueCycles)
		}
	}
	stats.Loops = len(heads)
	return stats
}

// RegistersWritten returns the least grant that covers what a program writes.
func RegistersWritten(program []Decoded) int {
	count := MinRegisters
	for i := range program {
		_, writes := program[i].Touches()
		writes[2] = 0
		for r := range writes.each {
			count = max(count, r+1)
		}
	}
	return count
}
