// Package check proves that a pass has only moved values about: renamed
// registers, reordered within blocks, and added or removed copies, spills, reloads
// and recomputations. It shares no logic with the allocator.
//
// Both versions of a block run on symbols. Each instruction must read the same
// symbols in both:
//
//	%a = mul ..        R0 = mul ..      R0 holds the product
//	%b = add ..        R0 = add ..      R0 holds the sum
//	store %a           store R0         wrong: the product is in no register
//
// Between blocks it keeps, for each register of the old version, the places that
// hold its value in the new one on every path. The idea is that of regalloc2's checker.
package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// Equivalent returns nil if after computes what before does. Either may have
// virtual or physical registers. Instructions are matched by their IDs.
func Equivalent(before, after *machine.Func) error {
	if len(before.Blocks) != len(after.Blocks) {
		return errors.New("the number of blocks has changed")
	}
	p := &prover{before: newSide(before), after: newSide(after), constants: map[string]symbol{}}
	if err := p.matchInstructions(); err != nil {
		return err
	}
	p.chooseTracked()
	return p.solve()
}

// A symbol stands for one unit's worth of a value. Those of recomputable values
// are negative and hold everywhere; the positive ones hold in one run of a block.
type symbol int32

// undefined is what anything may stand for.
const undefined symbol = 0

// fact is what is known, as a block starts, of a cell of the old version.
type fact struct {
	cell    cell
	defined bool
	// constant is the cell's symbol if it is the same recomputable value on all paths.
	constant symbol
	holders  []cell // ascending
}

type prover struct {
	before, after *side
	// original finds an instruction of before by its ID.
	original  []*machine.Instr
	constants map[string]symbol
	lowest    symbol

	facts   [][]fact
	reached []bool
	dirty   []bool
	// wide marks the cells of before that some write to all lanes reaches.
	wide    []bool
	anyWide bool

	run
}

// chooseTracked lists the cells to follow into each block. Leaving one out can
// only cause a false alarm, so the shared liveness need not be trusted.
func (p *prover) chooseTracked() {
	f := p.before.Func
	live := f.Liveness()
	var frame []cell
	p.wide = make([]bool, p.before.cells)
	for in := range f.All {
		if in.Op == machine.OpSpill {
			frame = append(frame, p.before.frameCells(in)...)
		}
		if in.Flags&machine.AllLanes != 0 {
			for _, dst := range in.Dsts {
				for _, c := range p.before.cellsOf(dst, true) {
					p.wide[c], p.anyWide = true, true
				}
			}
		}
	}
	for in := range p.after.All {
		p.anyWide = p.anyWide || in.Flags&machine.AllLanes != 0
	}
	slices.Sort(frame)
	frame = slices.Compact(frame)
	p.facts = make([][]fact, len(f.Blocks))
	for b := 1; b < len(f.Blocks); b++ {
		cells := slices.Clone(frame)
		for _, location := range live.In[b] {
			if v := location - int32(f.Desc.Units); v >= 0 {
				cells = append(cells, p.before.cellsOf(f.Reg(v), true)...)
			} else {
				cells = append(cells, cell(location))
			}
		}
		for _, c := range cells {
			p.facts[b] = append(p.facts[b], fact{cell: c})
		}
	}
}

// solve runs the blocks until the facts settle. They only ever shrink.
func (p *prover) solve() error {
	blocks := p.before.Blocks
	p.reached, p.dirty = make([]bool, len(blocks)), make([]bool, len(blocks))
	p.reached[0], p.dirty[0] = true, true
	p.start()
	faults := make([]error, len(blocks))
	for slices.Contains(p.dirty, true) {
		for b := range blocks {
			waits := p.anyWide && p.reached[b] && len(blocks[b].Waiting) > 0
			if !p.dirty[b] && !waits {
				continue
			}
			p.dirty[b] = false
			faults[b] = p.runBlock(b)
			holders := p.holdersBySymbol()
			for _, next := range blocks[b].Succs {
				p.flowInto(int(next), holders)
			}
			if waits {
				for _, resume := range blocks[b].Waiting {
					p.disturb(int(resume))
				}
			}
		}
	}
	for b, fault := range faults {
		if fault != nil {
			return fmt.Errorf("block %d: %w", b, fault)
		}
	}
	return nil
}

func (p *prover) holdersBySymbol() map[symbol][]cell {
	holders := map[symbol][]cell{}
	slices.Sort(p.touchedAfter)
	for _, c := range slices.Compact(slices.Clone(p.touchedAfter)) {
		for _, s := range p.held[c] {
			holders[s] = append(holders[s], c)
		}
	}
	return holders
}

func (p *prover) flowInto(b int, holders map[symbol][]cell) {
	if !p.reached[b] {
		p.reached[b], p.dirty[b] = true, true
	}
	for i := range p.facts[b] {
		known := &p.facts[b][i]
		s := p.valueOf(known.cell)
		switch {
		case s == undefined:
		case !known.defined:
			known.defined, known.constant, known.holders, p.dirty[b] = true, min(s, 0), holders[s], true
		default:
			if known.constant != 0 && known.constant != s {
				known.constant, p.dirty[b] = 0, true
			}
			p.narrow(b, known, func(c cell) bool {
				_, holds := slices.BinarySearch(holders[s], c)
				return !holds
			})
		}
	}
}

func (p *prover) narrow(b int, known *fact, drop func(cell) bool) {
	if slices.ContainsFunc(known.holders, drop) {
		known.holders, p.dirty[b] = slices.DeleteFunc(slices.Clone(known.holders), drop), true
	}
}

// disturb takes from the lanes that wait at a block what the block just run has
// destroyed: whatever a write to all lanes hit, and wave-wide values that any write hit.
func (p *prover) disturb(resume int) {
	for i := range p.facts[resume] {
		known := &p.facts[resume][i]
		own := append(slices.Clip(p.given[known.cell]), known.constant)
		p.narrow(resume, known, func(c cell) bool {
			return slices.ContainsFunc(p.writes[c], func(w write) bool {
				sameValue := slices.ContainsFunc(own, func(s symbol) bool { return slices.Contains(w.symbols, s) })
				return (w.allLanes || p.wide[known.cell]) && !sameValue
			})
		})
	}
}
