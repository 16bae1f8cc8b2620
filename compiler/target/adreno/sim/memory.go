package sim

import (
	"encoding/binary"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// memory runs category 6, one lane after another.
func (w *wave) memory(in *isa.Instr) {
	if in.Type >= isa.U8 || in.Has(isa.Typed) || in.Op == isa.BufferInfo {
		w.unsupported("8-bit or typed memory, or resinfo")
		return
	}
	for lane := range w.enabled().each {
		switch {
		case in.Op == isa.StoreConst:
			for k := range int(in.Count) {
				w.setConst(in, int(in.Offset)+k, w.component(in.Src[0], k, lane), lane)
			}
		case in.Src[2].Kind != isa.None:
			w.buffer(in, lane)
		default:
			w.bytes(in, lane)
		}
	}
}

func (w *wave) setConst(in *isa.Instr, word int, value uint32, lane int) {
	if in.Has(isa.AddA1) || in.Op == isa.CopyUniform {
		word += int(w.get(isa.A1, true, lane))
	}
	if word >= 4*w.header.ConstVectors {
		w.fail(30, "const word %d lies beyond the %d declared vectors", word, w.header.ConstVectors)
		return
	}
	w.consts[word] = value
}

// bytes accesses private or workgroup memory. Beyond their ends, where an index
// that GLSL leaves undefined may lead, reads give garbage and writes are lost.
func (w *wave) bytes(in *isa.Instr, lane int) {
	memory, size := w.shared, in.Type.Bytes()
	if in.Op == isa.LoadPrivate || in.Op == isa.StorePrivate {
		memory = w.private[lane*w.header.PrivateBytes:][:w.header.PrivateBytes]
	}
	address := int(int32(w.component(in.Src[0], 0, lane) + uint32(in.Offset)))
	if address%size != 0 {
		w.fail(32, "the address %d is not aligned to %d bytes", address, size)
		return
	}
	for k := range int(in.Count) {
		var word [4]byte
		binary.LittleEndian.PutUint32(word[:], garbage)
		var cell []byte
		if at := address + k*size; at >= 0 && at+size <= len(memory) {
			cell = memory[at : at+size]
		}
		copy(word[:], cell)
		old := binary.LittleEndian.Uint32(word[:])
		if in.Src[1].Kind != isa.None {
			binary.LittleEndian.PutUint32(word[:], w.updated(in, old, k, lane))
			copy(cell, word[:])
		}
		if in.Dst.Kind != isa.None {
			w.set(int(in.Dst.Value)+k, in.Dst.Half, lane, old)
		}
	}
}

func (w *wave) buffer(in *isa.Instr, lane int) {
	buffer, address := int(w.component(in.Src[2], 0, lane)), w.component(in.Src[0], 0, lane)
	if buffer >= len(w.bindings.Buffers) {
		w.fail(23, "there is no buffer %d", buffer)
		return
	}
	count := int(in.Count)
	switch in.Op {
	case isa.LoadUniform:
		address = 4*address + uint32(in.Offset)
	case isa.CopyUniform:
		address, count = 4*address, 4*count
	}
	for k := range count {
		old := w.bindings.Word(buffer, address+uint32(k))
		if in.Src[1].Kind != isa.None && (w.helpers|w.killed)>>lane&1 == 0 {
			w.bindings.SetWord(buffer, address+uint32(k), w.updated(in, old, k, lane))
		}
		if in.Op == isa.CopyUniform {
			w.setConst(in, k, old, lane)
		} else if in.Dst.Kind != isa.None {
			w.set(int(in.Dst.Value)+k, in.Dst.Half, lane, old)
		}
	}
}

// updated returns what a store or an atomic leaves in place of old.
func (w *wave) updated(in *isa.Instr, old uint32, k, lane int) uint32 {
	value := w.component(in.Src[1], k, lane)
	if !in.Op.Is(isa.Atomic) {
		return value
	}
	op, signed := in.Op, in.Type == isa.S32
	if op >= isa.BufferAdd {
		op -= isa.BufferAdd - isa.LocalAdd
	}
	switch {
	case op == isa.LocalSub:
		return old - value
	case op == isa.LocalInc:
		return old + 1
	case op == isa.LocalDec:
		return old - 1
	case op == isa.LocalMin && signed:
		return device.Atomic(ir.AtomicIMin, old, value, 0)
	case op == isa.LocalMax && signed:
		return device.Atomic(ir.AtomicIMax, old, value, 0)
	case op == isa.LocalCompareSwap:
		return device.Atomic(ir.AtomicCompareSwap, old, value, w.component(in.Src[1], 1, lane))
	}
	return device.Atomic(atomics[op], old, value, 0)
}

var atomics = [isa.OpCount]ir.AtomicOp{
	isa.LocalAdd: ir.AtomicAdd, isa.LocalExchange: ir.AtomicExchange, isa.LocalMin: ir.AtomicUMin, isa.LocalMax: ir.AtomicUMax,
	isa.LocalAnd: ir.AtomicAnd, isa.LocalOr: ir.AtomicOr, isa.LocalXor: ir.AtomicXor,
}
