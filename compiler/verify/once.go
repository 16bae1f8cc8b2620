package verify

import (
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
)

// Verdict counts the pixels, vertices or buffer words of one run.
type Verdict struct {
	// Unstable ones were left out: their value hangs on rounding, or is undefined.
	Agree, Differ, Unstable int
	// First describes the first that differs.
	First string
}

// Once judges what a chip's code gave for the caller's own inputs. A vertex shader
// must have run at the default window size.
func Once(m *ir.Module, precision Precision, in *render.Inputs, result *render.Result) (Verdict, error) {
	c, err := newComparison(m, precision)
	if err != nil {
		return Verdict{}, err
	}
	verdict := c.judge(in, result)
	if verdict.Differ > 0 && usesDerivatives(m) {
		c.reference.Coarse = true
		if coarse := c.judge(in, result); coarse.Differ == 0 {
			return coarse, nil
		}
	}
	return verdict, nil
}

func (c *comparison) judge(in *render.Inputs, result *render.Result) Verdict {
	got := c.observe(result)
	var shaded []int
	for k, l := range got {
		if l.kind != "pixel" || in.Wanted == nil || in.Wanted(l.number%result.Width&^1, l.number/result.Width&^1) {
			shaded = append(shaded, k)
		}
	}
	want, ok := c.interpret(in, 0)
	if !ok {
		return Verdict{Unstable: len(shaded)}
	}
	wrong := slices.DeleteFunc(slices.Clone(shaded), func(k int) bool { return want[k].differs(&got[k], c.tolerance) == "" })
	verdict := Verdict{Agree: len(shaded) - len(wrong)}
	for run := 1; run <= moreDisturbances && len(wrong) > 0; run++ {
		ok := c.markUnstable(want, in, run)
		wrong = slices.DeleteFunc(wrong, func(k int) bool { return !ok || want[k].unstable || !want[k].finite() })
	}
	verdict.Differ, verdict.Unstable = len(wrong), len(shaded)-verdict.Agree-len(wrong)
	if len(wrong) > 0 {
		l := &want[wrong[0]]
		place := fmt.Sprint(l.kind, " ", l.number)
		if l.kind == "pixel" {
			place = fmt.Sprintf("pixel (%d, %d)", l.number%result.Width, l.number/result.Width)
		}
		verdict.First = place + ": " + l.differs(&got[wrong[0]], c.tolerance)
	}
	return verdict
}
