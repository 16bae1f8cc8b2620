package isa

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Stats are static counts, defined as in Mesa's shader-db report. All but
// Preamble and Spills leave the preamble out.
type Stats struct {
	Issue    int // slots, with repeats and nops
	Nops     int
	Moves    int
	Preamble int
	Spills   int // components stored to private memory
	Loops    int
	// Stalls estimates the slots spent at (ss) and (sy).
	Stalls   int
	Waves    int
	WaveSize int
}

// Measure counts a program.
func Measure(code []Instr, h *Header) Stats {
	var s Stats
	start := PreambleLen(code)
	loopHeads := make([]bool, len(code))
	for i := range code {
		in := &code[i]
		if in.Op == StorePrivate {
			s.Spills += int(in.Count)
		}
		if head := i + int(in.Offset); in.Op.Is(Jumps) && head <= i && head >= 0 && !loopHeads[head] {
			loopHeads[head] = true
			s.Loops++
		}
		if i < start {
			s.Preamble += in.Slots()
			continue
		}
		s.Issue += in.Slots()
		s.Nops += int(in.Nops)
		if in.Op == Nop {
			s.Nops += in.Slots()
		} else if in.Op == Mov && in.Type == in.SrcType {
			s.Moves += in.Slots()
		}
	}
	s.Stalls = stalls(code[start:], h.Stage)
	s.Waves, s.WaveSize = Occupancy(h, mostlyHalf(code))
	return s
}

// SpecialLatency is the estimated wait for a special function or workgroup memory, in slots.
const SpecialLatency = 10

// Latency estimates the slots until (sy) stops waiting for an operation that
// reads some components. The figures are Mesa's (soft_sy_delay in ir3.h); stages
// with 128-lane waves take about half as many of their own slots.
func Latency(op Op, components int, stage ir.Stage) int {
	narrow, wide := 109+components, 172+components
	switch k := min(max(components, 1), 4) - 1; {
	case op == LoadUniform || op == CopyUniform:
		narrow, wide = 18+4*components, 21+8*components
	case op.Category() == CatTexture:
		narrow, wide = [...]int{51, 53, 62, 64}[k], [...]int{58, 60, 77, 79}[k]
	}
	if stage == ir.Vertex {
		return narrow
	}
	return wide / 2
}

// stalls follows Mesa's sstall and systall: a wait costs what is left of the
// latency of the last instruction in its class.
// Prefetches are not in the code, and are left out.
func stalls(code []Instr, stage ir.Stage) (total int) {
	type left struct{ ss, sy int }
	var now left
	arriving := make([]left, len(code))
	for i := range code {
		in := &code[i]
		now = left{max(now.ss, arriving[i].ss), max(now.sy, arriving[i].sy)}
		if in.Has(SS) {
			total, now.ss = total+now.ss, 0
		}
		if in.Has(SY) {
			total, now.sy = total+now.sy, 0
		}
		now = left{max(now.ss-in.Slots(), 0), max(now.sy-in.Slots(), 0)}
		switch in.Wait() {
		case SS:
			now.ss = SpecialLatency
		case SY:
			now.sy = Latency(in.Op, bits.Len32(in.Written()), stage)
		}
		if to := i + int(in.Offset); in.Op.Is(Jumps) && to > i && to < len(code) {
			arriving[to] = left{max(now.ss, arriving[to].ss), max(now.sy, arriving[to].sy)}
		}
		if in.Op == Jump {
			now = left{}
		}
	}
	return total
}

// mostlyHalf reports whether over a fifth of the arithmetic is 16-bit.
func mostlyHalf(code []Instr) bool {
	half, full := 0, 0
	for i := range code {
		in := &code[i]
		switch {
		case in.Op.Category() > CatSpecial:
		case in.Dst.Half && in.Src[0].Half && !in.Dst.IsPredicate():
			half++
		default:
			full++
		}
	}
	return full < 4*half
}

// Occupancy returns how many waves fit in a core, at the wave size that Mesa's rule picks.
func Occupancy(h *Header, mostlyHalf bool) (waves, lanes int) {
	const fileVectors, maxWaves, stackEntries = 96, 16, 256
	regs, doubled := max(h.Registers, 1), 1
	if (regs <= 12 || mostlyHalf) && (h.Stage == ir.Fragment || h.Stage == ir.Compute && h.GroupSize > 64) {
		doubled = 2
	}
	waves, lanes = min(maxWaves, 2*(fileVectors/(regs*doubled))), 64*doubled
	if h.BranchStack > 0 {
		waves = min(waves, stackEntries/roundUp(min(h.BranchStack, MaxBranchStack), 2))
	}
	if h.SharedBytes > 0 {
		waves = min(waves, GroupWaves(h.GroupSize, lanes)*(MaxSharedBytes/roundUp(h.SharedBytes, 1024)))
	}
	return waves, lanes
}

// GroupWaves returns the waves that a workgroup takes. They come in pairs.
func GroupWaves(size, lanes int) int { return roundUp(size, 2*lanes) / lanes }

func roundUp(n, step int) int { return (n + step - 1) / step * step }
