package sim

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

var identity = [4]uint8{0, 1, 2, 3}

// returnPlace is a word of the buffer through which a RAT's atomics return.
type returnPlace struct {
	resource int
	index    uint32
}

// number adds a CF index register to a bank, resource, sampler or RAT.
func (w *wave) number(base uint8, index isa.Index) int {
	return int(int32(uint32(base) + w.index[index]))
}

// unbound fails, unless an index chose the thing: one out of range is the shader's own affair.
func (w *wave) unbound(what string, number int, index isa.Index) {
	if index == isa.IndexNone {
		w.fail("nothing is bound to %s %d", what, number)
	}
}

func (w *wave) buffer(resource int) *isa.BufferBinding {
	for i := range w.header.Buffers {
		if w.header.Buffers[i].Resource == resource {
			return &w.header.Buffers[i]
		}
	}
	return nil
}

func (w *wave) constant(set isa.CacheSet, k int, channel uint8) uint32 {
	if k >= isa.CacheLine*int(set.Lines) {
		return Poison
	}
	bank := w.number(set.Bank, set.Index)
	b := w.buffer(bank)
	if b == nil || bank >= isa.ConstantBanks {
		w.unbound("constant bank", bank, set.Index)
		return Poison
	}
	return w.bindings.Word(b.Buffer, uint32(4*(isa.CacheLine*int(set.Line)+k))+uint32(channel))
}

func (w *wave) fetchWords(f *isa.Fetch) int {
	for i, format := range isa.WordFormats {
		if !f.FormatFromResource && (f.Format == format+1 || f.Format == format && f.NumFormat == 1) {
			return i + 1
		}
	}
	w.fail("only fetches of whole 32-bit words are simulated")
	return 0
}

func (w *wave) readBuffer(f *isa.Fetch) {
	resource, words := w.number(f.Resource, f.ResourceIndex), w.fetchWords(f)
	b := w.buffer(resource)
	returns := false
	for _, other := range w.header.Buffers {
		returns = returns || other.Writable && other.Return == resource
	}
	if b == nil && !returns {
		w.unbound("resource", resource, f.ResourceIndex)
	}
	for lane := range w.active.lanes() {
		index, value := w.gather(int(f.Src), f.SrcSelect, lane)[0], device.Vec(poisoned[:4])
		if old, ok := w.returned[returnPlace{resource, index}]; ok {
			value[0] = old
		}
		for k := 0; b != nil && k < words; k++ {
			word := (uint64(index)*uint64(b.Stride)+uint64(f.ByteOffset))/4 + uint64(k)
			value[k] = w.bindings.Word(b.Buffer, uint32(min(word, math.MaxUint32)))
		}
		w.scatter(int(f.Dst), f.DstSelect, lane, value)
	}
}

// element returns a scratch element, or nil if an index leads outside the array.
func (w *wave) element(base, last uint16, index uint32) *register {
	if int(last) >= len(w.scratch) || base > last {
		w.fail("it reaches scratch element %d, but %d are declared", max(base, last), len(w.scratch))
		return nil
	}
	if at := uint32(base) + index; at <= uint32(last) {
		return &w.scratch[at]
	}
	return nil
}

func laneOf(r *register, lane int) device.Vec {
	if r == nil {
		return device.Vec(poisoned[:4])
	}
	return device.Vec{r[0][lane], r[1][lane], r[2][lane], r[3][lane]}
}

func (w *wave) readScratch(f *isa.Fetch) {
	if f.Burst != 0 || f.ElemSize != 3 {
		w.fail("only scratch reads of one vec4 are simulated")
	}
	for lane := range w.active.lanes() {
		var index uint32
		if f.Indexed {
			index = w.gather(int(f.Src), f.SrcSelect, lane)[0]
		}
		w.scatter(int(f.Dst), f.DstSelect, lane, laneOf(w.element(f.Base, f.ArraySize, index), lane))
	}
}

func (w *wave) moveScratch(cf *isa.CF) {
	if cf.ElemSize != 3 {
		w.fail("only scratch elements of four words are simulated")
	}
	for lane := range w.active.lanes() {
		var index uint32
		if cf.Type&isa.MemoryIndexed != 0 {
			index = w.gather(int(cf.IndexGPR), identity, lane)[0]
		}
		for k := range int(cf.Burst) + 1 {
			gpr, element := int(cf.GPR)+k, w.element(cf.Base+uint16(k), cf.ArraySize, index)
			if cf.ReadsScratch(w.program.Chip) {
				w.scatter(gpr, cf.MaskSelects(), lane, laneOf(element, lane))
				continue
			}
			for c, word := range w.gather(gpr, identity, lane) {
				if element != nil && cf.Mask>>c&1 != 0 {
					element[c][lane] = word
				}
			}
		}
	}
}

// update is what an atomic does to a word.
type update func(old, value, expected uint32) uint32

func atomic(op ir.AtomicOp) update {
	return func(old, value, expected uint32) uint32 { return device.Atomic(op, old, value, expected) }
}

func keep(old, _, _ uint32) uint32 { return old }

func subtract(old, value, _ uint32) uint32 { return old - value }

// ratUpdates is indexed by the operation without isa.RATReturn.
var ratUpdates = [isa.RATReturn]update{
	isa.RATNop: keep, isa.RATStore: atomic(ir.AtomicExchange), isa.RATExchange - isa.RATReturn: atomic(ir.AtomicExchange),
	isa.RATCompareExchange: atomic(ir.AtomicCompareSwap), isa.RATAdd: atomic(ir.AtomicAdd), isa.RATSub: subtract,
	isa.RATMinInt: atomic(ir.AtomicIMin), isa.RATMinUint: atomic(ir.AtomicUMin),
	isa.RATMaxInt: atomic(ir.AtomicIMax), isa.RATMaxUint: atomic(ir.AtomicUMax),
	isa.RATAnd: atomic(ir.AtomicAnd), isa.RATOr: atomic(ir.AtomicOr), isa.RATXor: atomic(ir.AtomicXor),
}

func (w *wave) accessRAT(cf *isa.CF) {
	rat := w.number(cf.RAT, cf.RATIndex)
	for _, b := range w.header.Buffers {
		if b.Writable && b.RAT == rat {
			w.updateBuffer(cf, b)
			return
		}
	}
	w.unbound("RAT", rat, cf.RATIndex)
}

func (w *wave) updateBuffer(cf *isa.CF, b isa.BufferBinding) {
	if cf.Type&isa.MemoryIndexed == 0 || cf.Burst != 0 {
		w.fail("only indexed RAT accesses of one word are simulated")
	}
	if w.returned == nil {
		w.returned = map[returnPlace]uint32{}
	}
	expected := 3
	if w.program.Chip == isa.Cayman {
		expected = 2
	}
	lanes := w.active
	if cf.ValidPixel {
		lanes &= w.valid
	}
	for lane := range lanes.lanes() {
		index, data := w.gather(int(cf.IndexGPR), identity, lane)[0], w.gather(int(cf.GPR), cf.MaskSelects(), lane)
		old := w.bindings.Word(b.Buffer, index)
		w.bindings.SetWord(b.Buffer, index, ratUpdates[cf.RATOp%isa.RATReturn](old, data[0], data[expected]))
		if cf.RATOp >= isa.RATReturn {
			w.returned[returnPlace{b.Return, data[1]}] = old
		}
	}
}

// sharedUpdates is indexed by the LDS opcode, without the bit of the forms that queue.
var sharedUpdates = func() (updates [32]update) {
	for op, u := range map[isa.Op]update{
		isa.OpLDSAdd: atomic(ir.AtomicAdd), isa.OpLDSSub: subtract, isa.OpLDSWrite: atomic(ir.AtomicExchange),
		isa.OpLDSMinInt: atomic(ir.AtomicIMin), isa.OpLDSMinUint: atomic(ir.AtomicUMin),
		isa.OpLDSMaxInt: atomic(ir.AtomicIMax), isa.OpLDSMaxUint: atomic(ir.AtomicUMax),
		isa.OpLDSAnd: atomic(ir.AtomicAnd), isa.OpLDSOr: atomic(ir.AtomicOr), isa.OpLDSXor: atomic(ir.AtomicXor),
		isa.OpLDSCompareStore: func(old, b, c uint32) uint32 { return choose(old == b, c, old) }, isa.OpLDSReadReturn: keep,
	} {
		updates[sharedCode(op)] = u
	}
	return updates
}()

func sharedCode(op isa.Op) int16 { return isa.Ops[op].Code[1] % 32 }

func (w *wave) accessShared(slot int, lanes mask) {
	op, operands, old := w.instrs[slot].Op, &w.operands[slot], poisoned
	for lane := range lanes.lanes() {
		if address := operands[0][lane]; address%4 == 0 && address/4 < uint32(len(w.shared)) {
			old[lane] = w.shared[address/4]
			w.shared[address/4] = sharedUpdates[sharedCode(op)](old[lane], operands[1][lane], operands[2][lane])
		}
	}
	if op.Has(isa.Queues) {
		w.queue = append(w.queue, old)
	}
}
