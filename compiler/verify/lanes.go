package verify

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// lane is one pixel, one vertex, or one word of a storage buffer.
type lane struct {
	kind      string
	number    int
	words     []word
	discarded bool
	unstable  bool
	// window replaces the position on a chip that does the viewport transform itself.
	window *device.Window
}

type word struct {
	slot      *ir.Slot
	component int
	bits      uint32
}

// unwritten is what the undisturbed interpreter leaves in outputs that the
// shader does not write: a NaN that arithmetic does not make.
const unwritten = 0x7fa5a5a5

// The slots that stand for the words of buffers.
var (
	floatWord   = ir.Slot{Name: "value", Type: ir.F32}
	integerWord = ir.Slot{Name: "value", Type: ir.I32}
)

func (c *comparison) observe(result *render.Result) (lanes []lane) {
	m, clamps := c.m, c.hasBytes()
	flatten := func(outputs []device.Vec) (words []word) {
		for k := range outputs {
			for c, bits := range outputs[k][:m.Outputs[k].Width] {
				if clamps && m.Outputs[k].Role == ir.Color && m.Outputs[k].Type == ir.F32 && !arith.IsNaN(bits) {
					bits = arith.IEEE.Sat(bits)
				}
				words = append(words, word{&m.Outputs[k], c, bits})
			}
		}
		return words
	}
	for k, outputs := range result.Outputs {
		lanes = append(lanes, lane{kind: "pixel", number: k, words: flatten(outputs), discarded: outputs == nil && len(m.Outputs) > 0})
	}
	for k, v := range result.Vertices {
		lanes = append(lanes, lane{kind: "vertex", number: k, words: flatten(v.Outputs), window: v.Window})
	}
	for _, binding := range slices.Sorted(maps.Keys(result.Buffers)) {
		k := slices.IndexFunc(m.Buffers, func(b ir.Buffer) bool { return b.Kind == ir.Storage && b.Binding == binding })
		if k < 0 || m.Buffers[k].ReadOnly {
			continue
		}
		kind := fmt.Sprintf("buffer %d, word", binding)
		for at, bits := range result.Buffers[binding] {
			lanes = append(lanes, lane{kind: kind, number: at, words: []word{{slot: typeAt(&m.Buffers[k], 4*at), bits: bits}}})
		}
	}
	return lanes
}

// typeAt returns the type of the last member that starts at or before an offset.
func typeAt(buffer *ir.Buffer, offset int) *ir.Slot {
	slot := &integerWord
	for _, m := range buffer.Members {
		if m.Offset > offset || m.ArrayStride > 0 && (offset-m.Offset)%m.ArrayStride >= max(4*m.Rows, m.Columns*m.MatrixStride) {
			continue
		}
		if slot = &integerWord; m.Type == ir.F32 {
			slot = &floatWord
		}
	}
	return slot
}

func (l *lane) finite() bool {
	return !slices.ContainsFunc(l.words, func(w word) bool {
		return w.slot.Type == ir.F32 && w.bits != unwritten && arith.Abs(w.bits) >= arith.Infinity
	})
}

// enough reports whether a quarter of the lanes, at least, are stable, finite and not discarded.
func enough(lanes []lane) bool {
	good := 0
	for k := range lanes {
		if l := &lanes[k]; !l.unstable && !l.discarded && l.finite() {
			good++
		}
	}
	return good > 0 && 4*good >= len(lanes)
}

func firstDifference(want, got []lane, tolerance float64) string {
	for k := range want {
		if l := &want[k]; !l.unstable && l.finite() {
			if difference := l.differs(&got[k], tolerance); difference != "" {
				return fmt.Sprintf("%s %d: %s", l.kind, l.number, difference)
			}
		}
	}
	return ""
}

// differs describes how another run of a lane differs from this one, or returns "".
func (l *lane) differs(got *lane, tolerance float64) string {
	if l.discarded != got.discarded {
		return fmt.Sprintf("discarded is %t, not %t", got.discarded, l.discarded)
	}
	for k, w := range l.words {
		bits, x := got.words[k].bits, float64(arith.Float(w.bits))
		switch {
		case w.slot.Role == ir.Position && got.window != nil:
			if w.component == 0 && !inWindow(l.words[k:], got.window, tolerance) {
				return fmt.Sprintf("%s is at %+v in the window, which is not where %v belongs", w.slot.Name, *got.window, floats(l.words[k:k+4]))
			}
		case w.bits == unwritten || bits == w.bits:
		case w.slot.Type != ir.F32:
			return fmt.Sprintf("%s.%c is %d, not %d", w.slot.Name, "xyzw"[w.component], int32(bits), int32(w.bits))
		case !near(float64(arith.Float(bits)), x, tolerance):
			return fmt.Sprintf("%s.%c is %v, not %v", w.slot.Name, "xyzw"[w.component], arith.Float(bits), float32(x))
		}
	}
	return ""
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func floats(words []word) (values []float64) {
	for _, w := range words {
		values = append(values, float64(arith.Float(w.bits)))
	}
	return values
}

// inWindow reports whether a window position is the viewport transform of a clip
// position. Near w = 0 the division magnifies every error, and nothing is asked.
func inWindow(position []word, got *device.Window, tolerance float64) bool {
	clip := floats(position[:4])
	w := clip[3]
	if !(math.Abs(w) >= 0.25 && max(math.Abs(clip[0]), math.Abs(clip[1]), math.Abs(clip[2])) < 1000*math.Abs(w)) {
		return true
	}
	// A relative error may come from w and from the coordinate; a subpixel is lost to rounding.
	subpixel := 2.0 / side / float64(got.Subpixels)
	return near(float64(got.X)*subpixel, clip[0]/w, 2*tolerance+subpixel) && near(float64(got.Y)*subpixel, clip[1]/w, 2*tolerance+subpixel) &&
		near(float64(got.Z), (clip[2]/w+1)/2, 2*tolerance) && near(float64(got.InvW), 1/w, tolerance)
}
