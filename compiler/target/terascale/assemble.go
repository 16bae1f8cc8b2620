package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// assembly is a packed shader as the chip's instructions.
type assembly struct {
	f       *machine.Func
	program isa.Program
	header  isa.Header
	bound   int
	// notes says where each CF instruction came from.
	notes []cfNote
	flow
}

type cfNote struct {
	line   int32
	groups []packedGroup
	// fetchLines has the source line of each fetch.
	fetchLines []int32
}

func assemble(p *packer) *assembly {
	a := &assembly{f: p.f, program: isa.Program{Chip: p.chip}, header: launchHeader(p.f), bound: p.bound}
	a.blocks, a.short = p.blocks, p.shortFlow
	count := 4
	for _, block := range p.blocks {
		count += len(block.clauses) + 1
	}
	a.program.CF, a.notes = make([]isa.CF, 0, count), make([]cfNote, 0, count)
	if p.f.Interface.Stage == ir.Vertex {
		a.add(isa.CF{Op: isa.CFCallFetchShader}, 0)
	}
	for b := range p.blocks {
		a.addClauses(b)
		if !p.blocks[b].predicated {
			a.addControl(b)
		}
	}
	a.header.Stack = a.program.StackSize()
	return a
}

func (a *assembly) add(cf isa.CF, line int32) int {
	a.program.CF, a.notes = append(a.program.CF, cf), append(a.notes, cfNote{line: line})
	a.landing, a.plainALU = a.landing[:0], false
	return len(a.program.CF) - 1
}

func (a *assembly) addClauses(b int) {
	for clauses := a.blocks[b].clauses; len(clauses) > 0; {
		c, taken := &clauses[0], 1
		switch {
		case c.kind == kindALU:
			a.addALUClause(c, b)
		case c.kind == kindFetch:
			a.addFetchClause(c)
		case c.instrs[0].Op == opExport:
			for taken < len(clauses) && clauses[taken].kind == kindCF && clauses[taken].instrs[0].Op == opExport {
				taken++
			}
			a.addExports(clauses[:taken])
		case c.instrs[0].Op == opStorageWrite:
			a.addStorageWrite(c.instrs[0])
		case c.instrs[0].Op == opAwaitWrites:
			a.await(a.storing, c.instrs[0].Line)
		default:
			a.addScratch(c.instrs[0])
		}
		clauses = clauses[taken:]
	}
}

func (a *assembly) addALUClause(c *clause, b int) {
	cf, count := isa.CF{Op: isa.CFALU, Groups: make([]isa.Group, len(c.groups))}, 0
	cf.Cache, _ = c.lines.sets()
	for _, g := range c.groups {
		count += len(g.ops)
	}
	pool := make([]isa.ALU, count)
	for i := range c.groups {
		g := &c.groups[i]
		cf.Groups[i], pool = isa.Group{Instrs: pool[:len(g.ops)], Literals: g.literals.words}, pool[len(g.ops):]
		for k := range g.ops {
			cf.Groups[i].Instrs[k] = a.aluInstr(&g.ops[k], g, &cf.Cache)
		}
	}
	line := int32(0)
	if c.tests {
		line = a.f.Blocks[b].Control().Line
		cf.Op = a.testingClause(b, cf.NeedsExt())
	}
	if cf.NeedsExt() {
		a.add(isa.CF{Op: isa.CFALUExt}, 0)
	}
	a.notes[a.add(cf, line)].groups = c.groups
	a.plainALU = !c.tests
}

func gprOf(o machine.Operand) uint8 { return uint8(o.Index/channels) + uint8(o.Offset) }

func (a *assembly) aluInstr(op *slotOp, g *packedGroup, sets *[4]isa.CacheSet) isa.ALU {
	in := isa.ALU{Op: op.op, Chan: op.channel, Swizzle: op.swizzle, Predicate: g.predicate, Clamp: op.instr.Flags&clamp != 0}
	switch {
	case op.instr.Op.IsControl():
		in.UpdateExec, in.UpdatePred = !g.setsPredicate, g.setsPredicate || op.instr.Op != machine.OpIf
	case op.instr.Op == opSetIndex && op.op == isa.OpMovaInt:
		in.Dst = isa.MovaToIndex0
	default:
		in.Scale = isa.Scale(op.instr.Attrs[attrScale])
		a.header.Kills = a.header.Kills || op.op.Has(isa.Kills)
	}
	if op.dst != nil && op.dst.IsReg() {
		in.Dst, in.Write, in.DstRel = gprOf(*op.dst), true, op.dst.Mods&machine.Indexed != 0
	}
	for k, src := range op.sources() {
		o, out := *src.operand, &in.Src[k]
		switch {
		case src.from == fromPrevious && src.channel == isa.SlotT:
			*out = isa.Source{Sel: isa.SelPS}
		case src.from == fromPrevious:
			*out = isa.Source{Sel: isa.SelPV, Chan: src.channel}
		case src.from == fromGPR:
			*out = isa.Source{Sel: isa.Sel(gprOf(o)), Chan: uint8(o.Index % channels), Rel: src.mods&machine.Indexed != 0}
		case o.Kind == machine.Immediate:
			*out, _ = g.literals.source(o, op.op)
			continue
		case o.Class == chipSpace:
			*out = isa.Source{Sel: isa.Sel(o.Index)}
		case o.Class == constantSpace:
			*out = cacheSource(sets, o)
		case op.op == isa.OpInterpLoadP0:
			*out = isa.Source{Sel: isa.SelParam + isa.Sel(o.Index/channels), Chan: uint8(o.Index % channels)}
		default:
			*out = isa.Source{Sel: isa.SelParam + isa.Sel(o.Index/channels), Chan: op.slot}
		}
		out.Neg, out.Abs = src.mods&machine.Neg != 0, src.mods&machine.Abs != 0
	}
	return in
}

// readRow returns the GPR that holds the operands, and the select for each.
func readRow(row []machine.Operand) (gpr uint8, selects [channels]uint8) {
	selects = maskedRow
	for k, o := range row {
		switch {
		case o.IsReg():
			gpr, selects[k] = gprOf(o), uint8(o.Index%channels)
		case o == zeroOperand:
			selects[k] = isa.SelectZero
		case o == oneOperand:
			selects[k] = isa.SelectOne
		}
	}
	return gpr, selects
}

var maskedRow = [channels]uint8{isa.SelectMasked, isa.SelectMasked, isa.SelectMasked, isa.SelectMasked}

// writtenRow returns the GPR that takes the results, and which result each channel gets.
func writtenRow(row []machine.Operand, results [channels]uint8) (gpr uint8, selects [channels]uint8) {
	selects = maskedRow
	for k, o := range row {
		if o.IsReg() {
			gpr, selects[o.Index%channels] = gprOf(o), results[k]
		}
	}
	return gpr, selects
}

var (
	inOrder = [channels]uint8{0, 1, 2, 3}
	// Evergreen gathers its four texels in another order than GLSL's.
	evergreenGatherOrder = [channels]uint8{1, 2, 0, 3}
)

func (a *assembly) addFetchClause(c *clause) {
	chip := a.program.Chip
	cf := isa.CF{Op: clauseOp(chip, c.instrs[0]), Fetches: make([]isa.Fetch, 0, c.units)}
	var lines []int32
	for _, in := range c.instrs {
		a.await(in.Op == opScratchRead && a.unacknowledged || readsStorage(in) && a.storing && !a.f.Interface.Buffers[in.Attrs[attrResource]].ReadOnly, in.Line)
		for cf.Fetches = a.appendFetches(cf.Fetches, in); len(lines) < len(cf.Fetches); {
			lines = append(lines, in.Line)
		}
	}
	a.notes[a.add(cf, 0)].fetchLines = lines
}

func (a *assembly) appendFetches(fetches []isa.Fetch, in *machine.Instr) []isa.Fetch {
	chip := a.program.Chip
	dst, dstSelect := writtenRow(in.Dsts, inOrder)
	src, srcSelect := readRow(in.Srcs[:min(len(in.Srcs), channels)])
	switch in.Op {
	case opScratchRead:
		fetch := isa.ScratchRead(dst, dstSelect, int(in.Attrs[attrElement]), a.header.Scratch)
		if len(in.Srcs) > 0 {
			fetch.Indexed, fetch.Src, fetch.SrcSelect[0] = true, src, srcSelect[0]
		}
		return append(fetches, fetch)
	case fetchOp(isa.FetchVertex):
		if readsStorage(in) {
			return append(fetches, a.storageRead(in))
		}
		fetch := isa.BufferRead(chip, uint8(bankOf(&a.f.Interface, int(in.Attrs[attrResource]))), channels, dst, dstSelect, src, srcSelect[0])
		fetch.ByteOffset = uint16(in.Attrs[attrOffset])
		return append(fetches, fetch)
	}
	fetch := isa.Fetch{Op: isa.FetchOp(in.Op - firstFetchOp)}
	if fetch.Op != isa.FetchGradientsH && fetch.Op != isa.FetchGradientsV {
		a.bindTexture(&fetch, in)
	} else if chip >= isa.Evergreen && in.Attrs[attrCoarse] == 0 {
		fetch.Mod = 1 // each lane's own row or column
	}
	for k, op := range fetchPreludes(fetch.Op) {
		prelude := fetch
		prelude.Op, prelude.DstSelect, prelude.Offset, prelude.Unnormalized[2] = op, maskedRow, [3]int8{}, false
		prelude.Src, prelude.SrcSelect = readRow(in.Srcs[channels*(k+1):][:channels])
		fetches = append(fetches, prelude)
	}
	if chip == isa.Evergreen && isGather(fetch.Op) {
		dst, dstSelect = writtenRow(in.Dsts, evergreenGatherOrder)
	}
	fetch.Dst, fetch.DstSelect, fetch.Src, fetch.SrcSelect = dst, dstSelect, src, srcSelect
	return append(fetches, fetch)
}

func isGather(op isa.FetchOp) bool {
	return op == isa.FetchGather || op == isa.FetchGatherO || op == isa.FetchGatherC || op == isa.FetchGatherCO
}

func (a *assembly) bindTexture(fetch *isa.Fetch, in *machine.Instr) {
	number := in.Attrs[attrResource]
	tex := &a.f.Interface.Textures[number]
	fetch.Resource, fetch.Sampler, fetch.Mod = uint8(isa.FirstTextureResource+number), uint8(number), uint8(in.Attrs[attrChannel])
	fetch.Unnormalized = [channels]bool{tex.Dim == ir.DimRect, tex.Dim == ir.DimRect, tex.Array || tex.Dim == ir.DimCube}
	switch fetch.Op { // these take integers
	case isa.FetchSize:
		fetch.Unnormalized = [channels]bool{}
	case isa.FetchLoad:
		fetch.Unnormalized[0], fetch.Unnormalized[1] = false, false
	}
	for k := range fetch.Offset {
		fetch.Offset[k] = int8(2 * in.Attrs[attrOffset+k]) // in half texels
	}
	if len(in.Srcs)%channels != 0 {
		fetch.ResourceIndex, fetch.SamplerIndex = isa.Index0, isa.Index0
	}
}

func (a *assembly) addScratch(in *machine.Instr) {
	row, index := in.Dsts, in.Srcs
	if in.Op == opScratchWrite {
		row, index = in.Srcs[:channels], in.Srcs[channels:]
	}
	gpr, selects := readRow(row)
	mask := uint8(0)
	for c, sel := range selects {
		if sel != isa.SelectMasked {
			mask |= 1 << c
		}
	}
	cf := isa.ScratchReadR600(gpr, mask, int(in.Attrs[attrElement]), a.header.Scratch)
	if in.Op == opScratchWrite {
		cf = isa.ScratchWrite(a.program.Chip, gpr, mask, int(in.Attrs[attrElement]), a.header.Scratch)
		a.unacknowledged = true
	}
	if len(index) > 0 {
		cf.Type, cf.IndexGPR = cf.Type|isa.MemoryIndexed, gprOf(index[0])
	}
	a.add(cf, in.Line)
}

// addExports sends neighbouring registers in one burst where their swizzles
// agree. Parameters are numbered here, in the order of their registers.
func (a *assembly) addExports(clauses []clause) {
	type export struct {
		isa.CF
		instr *machine.Instr
	}
	exports := make([]export, len(clauses))
	for i, c := range clauses {
		in := c.instrs[0]
		gpr, swizzle := readRow(in.Srcs)
		exportType, base := exportOf(a.f.Interface.Outputs[in.Attrs[attrOutput]])
		exports[i] = export{isa.Export(exportType, base, gpr, swizzle), in}
	}
	slices.SortStableFunc(exports, func(x, y export) int {
		return (int(x.Type)-int(y.Type))<<16 + (int(x.Base)-int(y.Base))<<8 + int(x.GPR) - int(y.GPR)
	})
	for i, e := range exports {
		if e.Type == isa.ExportParam {
			e.Base, a.params = a.params, a.params+1
		}
		a.header.Outputs = append(a.header.Outputs, isa.Output{Slot: int(e.instr.Attrs[attrOutput]), Type: e.Type, Base: int(e.Base)})
		if i == 0 || !extendBurst(&a.program.CF[len(a.program.CF)-1], &e.CF) {
			a.add(e.CF, e.instr.Line)
		}
	}
}

// extendBurst adds an export to the one before. A channel that an output lacks may carry anything.
func extendBurst(burst, next *isa.CF) bool {
	count := burst.Burst + 1
	if burst.Type != next.Type || burst.Type == isa.ExportPosition || count == isa.MaxBurst ||
		next.GPR != burst.GPR+count || next.Base != burst.Base+uint16(count) {
		return false
	}
	merged := burst.Swizzle
	for c, sel := range next.Swizzle {
		if merged[c] == isa.SelectMasked {
			merged[c] = sel
		} else if sel != isa.SelectMasked && sel != merged[c] {
			return false
		}
	}
	burst.Swizzle, burst.Burst = merged, count
	return true
}
