package v3d

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// lowerTMU spells out every use of the texture and memory unit. Results are left
// in the queue until an instruction needs one, so requests in between share a
// thread switch. It also marks the last switch, or adds one.
//
//	rf5 = reload {offset=8}   =>   tmuau = add rf31, scratch[128];  thrsw;  rf5 = ldtmu
func lowerTMU(f *machine.Func, _ *target.Context) error {
	threads, registers, err := budget(f)
	if err != nil {
		return err
	}
	if f.FrameBytes*isa.Lanes > isa.MaxScratchBytes {
		return diag.Errorf(0, 0, "the shader's arrays and spills take %d bytes for each lane; the limit is %d", f.FrameBytes, isa.MaxScratchBytes/isa.Lanes)
	}
	l := lowering{f: f, queue: isa.QueueSize(threads), base: physical(isa.Reg(registers - 1))}
	nesting := 0
	for b := range f.Blocks {
		block := &f.Blocks[b]
		l.out, l.nested = make([]*machine.Instr, 0, len(block.Instrs)+8*len(f.Interface.Textures)+2), nesting > 0
		for _, in := range block.Instrs {
			l.lower(in)
		}
		block.Instrs = l.out
		switch block.Control().Op {
		case machine.OpIf, machine.OpLoop:
			nesting++
		case machine.OpEndIf, machine.OpEndLoop:
			nesting--
		}
	}
	if l.usesFrame {
		l.setUpScratch()
		f.SetProp(propSpills, l.spills)
	}
	return nil
}

type lowering struct {
	f     *machine.Func
	out   []*machine.Instr
	line  int32
	queue int
	base  machine.Operand

	// pending are the ldtmu of the requests so far, and awaited their registers.
	pending []*machine.Instr
	awaited uint64

	nested, stores, usesFrame bool
	spills                    int
	// lastSwitch is the latest switch, if it runs exactly once. After closed there can be no more.
	lastSwitch       *machine.Instr
	switches, closed bool
}

func (l *lowering) emit(op machine.Op, dsts []machine.Operand, srcs ...machine.Operand) *machine.Instr {
	in := l.f.NewInstr(op, l.line, dsts, srcs...)
	l.out = append(l.out, in)
	return in
}

func (l *lowering) send(to isa.Reg, value machine.Operand) {
	op := isa.Mov
	if value.Mods != 0 {
		op = isa.FMov
	}
	l.emit(alu(op), []machine.Operand{physical(to)}, value)
}

func (l *lowering) lower(in *machine.Instr) {
	l.line = in.Line
	final := in.Op == machine.OpEnd || magicDest(in).IsTLB() || in.Op == opLdtlb
	if len(l.pending) > 0 && (final || l.mustWait(in)) {
		l.collect()
	}
	if final && !l.closed {
		l.close()
	}
	if in.Op == machine.OpEnd && l.stores {
		l.emit(alu(isa.TMUWait), []machine.Operand{none})
	}
	switch in.Op {
	case opLookup:
		l.lookup(in)
	case opLoad, opStore, opAtomic:
		l.access(in)
	case machine.OpSpill, machine.OpReload:
		l.spill(in)
	case opThrsw:
		l.switchThreads()
	case opFence:
		l.emit(alu(isa.TMUWait), []machine.Operand{none})
	case opBarrier:
		l.emit(alu(isa.TMUWait), []machine.Operand{none})
		l.emit(alu(isa.BarrierID), []machine.Operand{physical(isa.SyncB)})
		l.switchThreads()
	default:
		l.out = append(l.out, in)
	}
}

// mustWait reports whether the queued results have to be read before an instruction.
func (l *lowering) mustWait(in *machine.Instr) bool {
	if in.Op.IsControl() || in.Op == opBarrier || in.Op == opFence || isaOp(in) == isa.MultOp || len(l.pending)+resultWords(in) > l.queue {
		return true
	}
	for o := range in.Operands {
		if o.Kind == machine.Physical && l.awaited&(1<<o.Index) != 0 {
			return true
		}
	}
	return false
}

func (l *lowering) await(dsts ...machine.Operand) {
	for k, dst := range dsts {
		l.pending = append(l.pending, l.f.NewInstr(opLdtmu, l.line, dsts[k:k+1]))
		if dst.Kind == machine.Physical {
			l.awaited |= 1 << dst.Index
		}
	}
}

func (l *lowering) collect() {
	line := l.line
	if l.line = l.pending[0].Line; !l.closed { // past the last switch, ldtmu simply stalls
		l.switchThreads()
	}
	l.out, l.pending, l.awaited, l.line = append(l.out, l.pending...), l.pending[:0], 0, line
}

func (l *lowering) switchThreads() {
	if l.lastSwitch, l.switches = l.emit(opThrsw, nil), true; l.nested {
		l.lastSwitch = nil
	}
}

// close ends the part of the program that may switch threads.
func (l *lowering) close() {
	if l.lastSwitch == nil && (l.switches || l.f.Interface.Stage == ir.Fragment) {
		l.lastSwitch = l.emit(opThrsw, nil)
	}
	if l.lastSwitch != nil {
		l.lastSwitch.Attrs[attrLast] = 1
	}
	l.closed = true
}

func (l *lowering) lookup(in *machine.Instr) {
	var mask uint32
	for k, dst := range in.Dsts {
		if dst.Kind != machine.None {
			mask |= 1 << k
			l.await(dst)
		}
	}
	if mask == 0 {
		return
	}
	texture := int(in.Attrs[attrTexture])
	l.emit(opWrtmuc, nil, streamWord(isa.TextureConfig, texture, mask))
	l.emit(opWrtmuc, nil, streamWord(isa.SamplerConfig, texture, uint32(in.Attrs[attrP1])))
	if p2 := uint32(in.Attrs[attrP2]); p2 != 0 {
		l.emit(opWrtmuc, nil, streamWord(isa.TMUConfig, 0, isa.P2Default|p2))
	}
	for k := 1; k < len(in.Srcs); k++ {
		if in.Srcs[k].Kind != machine.None {
			l.send(lookupRegisters[k], in.Srcs[k])
		}
	}
	l.send(lookupStarts[in.Attrs[attrStart]], in.Srcs[0])
}

func (l *lowering) access(in *machine.Instr) {
	data := in.Srcs[2:]
	if condOf(in) != isa.Always {
		data = data[:len(data)-1]
	}
	config := isa.MemoryConfig(in.Attrs[attrConfig])
	start := l.request(config.Op(), config.WholeQuads(), in.Srcs[0], in.Srcs[1], data, in.Dsts)
	if condOf(in) != isa.Always {
		start.Srcs, start.Attrs[attrCond] = append(start.Srcs, flags), in.Attrs[attrCond]
	}
}

func (l *lowering) request(op isa.MemoryOp, wholeQuads bool, a, b machine.Operand, data, results []machine.Operand) *machine.Instr {
	for _, word := range data {
		l.send(isa.TMUD, word)
	}
	start := l.emit(alu(isa.Add), []machine.Operand{physical(isa.TMUA)}, a, b)
	if b == none {
		start.Op, start.Srcs = alu(isa.Mov), start.Srcs[:1]
	}
	if config := isa.NewMemoryConfig(op, max(len(data), len(results)), wholeQuads); config.Word() != isa.DefaultConfig {
		start.Dsts[0], start.Attrs[attrConfig] = physical(isa.TMUAU), int32(config)
	}
	l.stores = l.stores || len(data) > 0
	l.await(results...)
	return start
}

func (l *lowering) spill(in *machine.Instr) {
	slot := streamWord(isa.ScratchAddress, 0, uint32(in.Attrs[0])*isa.Lanes)
	l.request(isa.MemoryPlain, l.f.Interface.Stage == ir.Fragment, l.base, slot, in.Srcs, in.Dsts)
	l.spills, l.usesFrame = l.spills+len(in.Srcs), true
}

// setUpScratch computes the scratch address first of all, while only the payload is in registers.
func (l *lowering) setUpScratch() {
	first := &l.f.Blocks[0]
	at := 0
	if first.Instrs[0].Op == machine.OpEntry {
		at++
	}
	first.Instrs = slices.Insert(first.Instrs, at, scratchSetUp(l.f, first.Instrs[0].Line, l.base, physical(4))...)
}
