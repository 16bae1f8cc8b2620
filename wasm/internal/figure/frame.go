package figure

import (
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

// Frame draws which bytes of an allocated function's frame hold a spilled value, from its
// spill to its last reload. Without spills there is no picture.
func Frame(f *machine.Func) (svg string, spills protocol.Spills) {
	const rowBytes = 2 // a half register
	spills.FrameBytes = f.FrameBytes
	steps := steps(f)
	var bars []bar
	holder := make([]int, f.FrameBytes/rowBytes+1) // the row's latest bar, from 1
	for at, step := range steps {
		for _, in := range step {
			if in.Op != machine.OpSpill && in.Op != machine.OpReload {
				continue
			}
			from, to := f.Desc.FrameSpan(in)
			rows := holder[from/rowBytes : to/rowBytes]
			if in.Op == machine.OpSpill {
				spills.Stores++
				bars = append(bars, bar{row: int(from / rowBytes), rows: len(rows), from: at, to: at + 1, line: in.Line})
				copy(rows, slices.Repeat([]int{len(bars)}, len(rows)))
				continue
			}
			spills.Loads++
			for _, b := range rows {
				if b > 0 {
					bars[b-1].to = at
				}
			}
		}
	}
	if len(bars) == 0 {
		return "", spills
	}
	var d drawing
	d.title("Frame", "bytes held from each spill to its last reload")
	d.bars(bars, len(steps), (f.FrameBytes+1)/rowBytes, 7, func(row int) string { return fmt.Sprint("+", row*rowBytes) })
	return d.finish(fmt.Sprintf("Layout of the frame: %d bytes hold %d spills", f.FrameBytes, spills.Stores)), spills
}
