package check

import (
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// run is the state of one run of a block, first in the old version and then in the new.
type run struct {
	block int
	last  symbol
	// value is what each old cell holds, if known says so. A new cell holds a set,
	// as several old cells can have one value.
	value                       []symbol
	known                       []bool
	held                        [][]symbol
	touchedBefore, touchedAfter []cell

	// By instruction ID: the symbols that it read, and those of each destination.
	read    [][]symbol
	results [][][]symbol

	// For lanes that wait: the wave-wide values that each old cell was given, and
	// the writes to each new cell.
	given  map[cell][]symbol
	writes map[cell][]write
}

type write struct {
	to       cell
	symbols  []symbol
	allLanes bool
}

func (p *prover) start() {
	p.value, p.known = make([]symbol, p.before.cells), make([]bool, p.before.cells)
	p.held = make([][]symbol, p.after.cells)
	p.read, p.results = make([][]symbol, len(p.original)), make([][][]symbol, len(p.original))
	p.given, p.writes = map[cell][]symbol{}, map[cell][]write{}
}

func (p *prover) fresh() symbol {
	p.last++
	return p.last
}

func (p *prover) valueOf(c cell) symbol {
	switch {
	case p.known[c]:
		return p.value[c]
	case p.block == 0:
		return undefined
	}
	return p.fresh()
}

func (p *prover) set(c cell, s symbol) {
	p.value[c], p.known[c], p.touchedBefore = s, true, append(p.touchedBefore, c)
	if p.wide[c] && s != undefined {
		p.given[c] = append(p.given[c], s)
	}
}

func (p *prover) hold(c cell, symbols []symbol) {
	p.held[c], p.touchedAfter = symbols, append(p.touchedAfter, c)
}

func (p *prover) runBlock(b int) (fault error) {
	for _, c := range p.touchedBefore {
		p.known[c] = false
	}
	for _, c := range p.touchedAfter {
		p.held[c] = nil
	}
	p.block, p.last, p.touchedBefore, p.touchedAfter = b, 0, p.touchedBefore[:0], p.touchedAfter[:0]
	clear(p.given)
	clear(p.writes)
	for _, known := range p.facts[b] {
		s := known.constant
		if known.defined && s == 0 {
			s = p.fresh()
		}
		p.set(known.cell, s)
		for _, c := range known.holders {
			if !slices.Contains(p.held[c], s) {
				p.hold(c, append(p.held[c], s))
			}
		}
	}
	for _, bundle := range bundles(p.before.Blocks[b].Instrs) {
		p.runOld(bundle)
	}
	for _, bundle := range bundles(p.after.Blocks[b].Instrs) {
		if err := p.runNew(bundle); fault == nil {
			fault = err
		}
	}
	return fault
}

func bundles(instrs []*machine.Instr) (list [][]*machine.Instr) {
	first := 0
	for i := 1; i <= len(instrs); i++ {
		if i == len(instrs) || instrs[i].Flags&machine.Bundled == 0 {
			list, first = append(list, instrs[first:i]), i
		}
	}
	return list
}

// constant returns the symbols of a recomputable value, which depend on its recipe alone.
func (p *prover) constant(s *side, in *machine.Instr) (symbols []symbol) {
	units := len(s.cellsOf(in.Dsts[0], false))
	recipe := fmt.Sprint(in.Op, in.Flags/machine.FirstTargetFlag, in.Attrs, in.Srcs, in.Dsts[0].Mods, units)
	first, ok := p.constants[recipe]
	if !ok {
		p.lowest -= symbol(units)
		first, p.constants[recipe] = p.lowest, p.lowest
	}
	for unit := range units {
		symbols = append(symbols, first+symbol(unit))
	}
	return symbols
}

func (p *prover) runOld(bundle []*machine.Instr) {
	var cells []cell
	var symbols []symbol
	s := p.before
	for _, in := range bundle {
		switch {
		case in.Op == machine.OpUndef:
			for _, dst := range in.Dsts {
				cells = append(cells, s.cellsOf(dst, true)...)
			}
			symbols = append(symbols, make([]symbol, len(cells)-len(symbols))...)
		case s.isTransfer(in):
			for _, t := range s.transfers(in) {
				for _, c := range t.to {
					cells, symbols = append(cells, c), append(symbols, p.valueOf(t.from[0]))
				}
			}
		case s.isConstant(in):
			cells, symbols = append(cells, s.cellsOf(in.Dsts[0], false)...), append(symbols, p.constant(s, in)...)
		default:
			p.read[in.ID], p.results[in.ID] = nil, make([][]symbol, len(in.Dsts))
			for _, o := range consulted(in) {
				for _, c := range s.cellsOf(o, false) {
					p.read[in.ID] = append(p.read[in.ID], p.valueOf(c))
				}
			}
			for k, dst := range in.Dsts {
				for _, c := range s.cellsOf(dst, false) {
					p.results[in.ID][k] = append(p.results[in.ID][k], p.fresh())
					cells, symbols = append(cells, c), append(symbols, p.last)
				}
			}
		}
	}
	for _, in := range bundle {
		for _, unit := range s.Desc.ClobbersOf(in) {
			p.set(cell(unit), undefined)
		}
	}
	for i, c := range cells {
		p.set(c, symbols[i])
	}
}

func (p *prover) runNew(bundle []*machine.Instr) (fault error) {
	var writes []write
	for _, in := range bundle {
		if p.after.isFixed(in) && fault == nil {
			fault = p.compareReads(in)
		}
		writes = p.appendWrites(writes, in)
	}
	for _, in := range bundle {
		for _, unit := range p.after.Desc.ClobbersOf(in) {
			p.store(write{to: cell(unit), allLanes: in.Flags&machine.AllLanes != 0})
		}
	}
	for i, w := range writes {
		// Of two writes in one bundle, neither can be relied on.
		if len(bundle) > 1 && slices.ContainsFunc(writes[:i], func(earlier write) bool { return earlier.to == w.to }) {
			w.symbols = common(w.symbols, p.held[w.to])
		}
		p.store(w)
	}
	return fault
}

func (p *prover) store(w write) {
	p.hold(w.to, w.symbols)
	if p.anyWide {
		p.writes[w.to] = append(p.writes[w.to], w)
	}
}

func common(a, b []symbol) []symbol {
	return slices.DeleteFunc(slices.Clone(a), func(s symbol) bool { return !slices.Contains(b, s) })
}

func (p *prover) appendWrites(writes []write, in *machine.Instr) []write {
	s, allLanes := p.after, in.Flags&machine.AllLanes != 0
	give := func(dst machine.Operand, symbols []symbol) {
		for i, c := range s.cellsOf(dst, false) {
			writes = append(writes, write{c, symbols[min(i, len(symbols)):min(i+1, len(symbols))], allLanes})
		}
	}
	switch {
	case in.Op == machine.OpUndef:
	case s.isTransfer(in):
		for _, t := range s.transfers(in) {
			symbols := p.held[t.from[0]]
			for _, c := range t.from[1:] {
				symbols = common(symbols, p.held[c])
			}
			for _, c := range t.to {
				// A copy of a register to itself disturbs no lane.
				if c != t.from[0] {
					writes = append(writes, write{c, symbols, allLanes})
				}
			}
		}
	case s.isConstant(in):
		give(in.Dsts[0], p.constant(s, in))
	default:
		for k, dst := range in.Dsts {
			give(dst, p.results[in.ID][k])
		}
	}
	return writes
}

func (p *prover) compareReads(in *machine.Instr) error {
	wanted := p.read[in.ID]
	for k, o := range consulted(in) {
		for _, c := range p.after.cellsOf(o, false) {
			if wanted[0] != undefined && !slices.Contains(p.held[c], wanted[0]) {
				old := p.original[in.ID]
				return p.faultAt(in, "%s does not hold the value that %s had in `%s`",
					p.after.OperandText(o), p.before.OperandText(consulted(old)[k]), p.before.Text(old))
			}
			wanted = wanted[1:]
		}
	}
	return nil
}

func (p *prover) faultAt(in *machine.Instr, format string, args ...any) error {
	return fmt.Errorf("`%s` (line %d): %s", p.after.Text(in), in.Line, fmt.Sprintf(format, args...))
}
