package terascale

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// await waits for all earlier writes to memory, if that is needed.
func (a *assembly) await(needed bool, line int32) {
	if needed {
		a.add(isa.CF{Op: isa.CFWaitAck}, line)
		a.unacknowledged, a.storing = false, false
	}
}

// loopStores reports whether the loop that block b opens writes to storage.
func (a *assembly) loopStores(b int) bool {
	return slices.ContainsFunc(a.header.Buffers, func(binding isa.BufferBinding) bool { return binding.Writable }) &&
		slices.ContainsFunc(a.f.Blocks[b+1:a.f.Blocks[b].Partner+1], func(block machine.Block) bool {
			return slices.ContainsFunc(block.Instrs, func(in *machine.Instr) bool { return in.Op == opStorageWrite })
		})
}

func (a *assembly) addStorageWrite(in *machine.Instr) {
	data, _ := readRow(in.Srcs[:channels])
	rat := storageBinding(&a.f.Interface, int(in.Attrs[attrResource])).RAT
	cf := isa.RATAccess(isa.RATOp(in.Attrs[attrOperation]), uint8(rat), data, gprOf(in.Srcs[channels]))
	cf.ValidPixel = a.f.Interface.Stage == ir.Fragment // helpers and discarded pixels must not write
	a.add(cf, in.Line)
	a.storing, a.stored = true, true
}

// storageRead fetches no more words than are used, as the rest may lie beyond the buffer.
func (a *assembly) storageRead(in *machine.Instr) isa.Fetch {
	binding := storageBinding(&a.f.Interface, int(in.Attrs[attrResource]))
	resource, words := binding.Resource, 1
	if in.Attrs[attrFrom] == fromReturn {
		resource = binding.Return
	}
	for k, dst := range in.Dsts {
		if dst.IsReg() {
			words = k + 1
		}
	}
	dst, dstSelect := writtenRow(in.Dsts, inOrder)
	src, srcSelect := readRow(in.Srcs)
	fetch := isa.BufferRead(a.program.Chip, uint8(resource), words, dst, dstSelect, src, srcSelect[0])
	fetch.ByteOffset = uint16(in.Attrs[attrOffset])
	return fetch
}

// dropNeedlessAcks stops asking for acknowledgements in a program that waits for none.
func (a *assembly) dropNeedlessAcks() {
	if !a.stored || slices.ContainsFunc(a.program.CF, func(cf isa.CF) bool { return cf.Op == isa.CFWaitAck }) {
		return
	}
	for i := range a.program.CF {
		if cf := &a.program.CF[i]; cf.Op == isa.CFRAT {
			cf.Type, cf.Mark = cf.Type&^isa.MemoryAck, false
		}
	}
}
