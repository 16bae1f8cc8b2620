// Package regalloc is the register allocator and spiller of every back end.
//
// It works on live ranges with holes and never splits one: Coalesce merges
// copies, constraints bind registers into groups, and each group takes the first
// free place. If that fails, the spiller lowers the pressure and it tries again.
// The ideas of placing vectors before scalars, and of register classes that
// overlap, come from Mesa's ir3_ra.h.
package regalloc

import (
	"errors"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// ErrTooFewRegisters says that the code does not fit the limits, even when all
// is spilled that may be.
var ErrTooFewRegisters = errors.New("too few registers")

// Options steer one allocation.
type Options struct {
	// Limits caps the units of each file; a missing or zero entry leaves it whole.
	Limits []int
	// NoSpill fails instead of spilling, and then leaves the function as it was.
	NoSpill bool
	// RoundRobin spreads values over the registers, which leaves a later scheduler freer.
	RoundRobin bool
	// KeepCopies keeps copies of a register to itself, for code that is already scheduled.
	KeepCopies bool
	// Headroom is the units of file 0 that spilling leaves free beyond need, so
	// that a scheduler can have several reloads and stores under way at once.
	Headroom int
	// Spilled, if set, may rearrange the spill code before registers are assigned.
	Spilled func(*machine.Func)
	// Loose is for a caller that has another schedule to try: it packs once more
	// in program order, and then fails rather than copy every vector's components.
	Loose bool
	// InOrder gives vectors no priority over scalars.
	InOrder bool
}

func (o *Options) limit(desc *machine.Desc, file int) int {
	if file < len(o.Limits) && o.Limits[file] > 0 {
		return min(o.Limits[file], desc.Files[file].Units)
	}
	return desc.Files[file].Units
}

// Allocate makes every register physical, adding OpSpill and OpReload where it must.
func Allocate(f *machine.Func, o Options) error {
	live := f.Liveness()
	r := liveRanges(f, live)
	full, done := tryAssign(f, r, o)
	if done {
		return nil
	}
	if o.NoSpill {
		return ErrTooFewRegisters
	}
	goals, peaks := make([]int, len(f.Desc.Files)), r.peaks(f)
	for file := range goals {
		goals[file] = o.limit(f.Desc, file)
	}
	// Vectors and long ranges leave holes, so the pressure may have to fall below the limit.
	goals[full] = min(goals[full], peaks[full]-1)
	goals[0] -= o.Headroom
	for step := 1; ; step += (step + 1) / 2 {
		spilled := f.Clone()
		if spill(spilled, live, r, goals); o.Spilled != nil {
			o.Spilled(spilled)
		}
		if full, done = tryAssign(spilled, liveRanges(spilled, spilled.Liveness()), o); done {
			*f = *spilled
			return nil
		}
		if goals[full] <= 0 {
			return ErrTooFewRegisters
		}
		goals[full] = min(goals[full], peaks[full]) - max(step, goals[full]/64)
	}
}

// tryAssign allocates without spilling, or else names a file that ran out.
func tryAssign(f *machine.Func, r *ranges, o Options) (full int, done bool) {
	for _, alwaysCopy := range [...]bool{false, true} {
		p := newPlan(f, r, alwaysCopy)
		for {
			a := assigner{plan: p, options: &o}
			if full = a.assign(); full < 0 {
				a.rewrite()
				return 0, true
			}
			if !o.RoundRobin {
				if !o.Loose || o.InOrder {
					break
				}
				o.InOrder = true
			}
			// Spreading packs less tightly than taking the first free place.
			o.RoundRobin = false
		}
		if o.KeepCopies || o.Loose {
			break // scheduled code has no room for more copies
		}
	}
	return full, false
}

// Footprint returns how many units of a file an allocated function reaches.
func Footprint(f *machine.Func, file int) int {
	first, units, top := f.Desc.Files[file].First, f.Desc.Files[file].Units, 0
	for in := range f.All {
		for o := range in.Operands {
			if o.Kind == machine.Physical {
				class := &f.Desc.Classes[o.Class]
				if end := int(o.Index) + max(int(o.Len)-1, 0)*class.Stride + class.Size - first; end <= units {
					top = max(top, end)
				}
			}
		}
	}
	return top
}
