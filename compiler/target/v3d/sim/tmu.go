package sim

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
	"github.com/slotwise-gpu/slotwise/compiler/texture"
)

// tmu is a thread's view of the texture and memory unit.
type tmu struct {
	config      uint32
	data        []vector
	words       []uint32 // P0, P1 and P2
	coordinates [isa.TMUOff - isa.TMUT + 1]vector
	results     []vector
}

func (u *tmu) coordinate(r isa.Reg, lane int) uint32 { return u.coordinates[r-isa.TMUT][lane] }

// The address space: scratch memory in the first quarter, then a window for each buffer.
const (
	scratchAddress = 1 << 12
	firstBuffer    = 1 << 30
	bufferWindow   = 1 << 24
	descriptorSize = 32
)

func bufferAddress(index int) uint32     { return firstBuffer + uint32(index)*bufferWindow }
func descriptorAddress(index int) uint32 { return uint32(index+1) * descriptorSize }

// locate returns the word at an address, or nil where nothing is mapped.
func (t *thread) locate(address uint32) *uint32 {
	words, offset := t.scratch, address-scratchAddress-uint32(firstThread*t.header.ScratchBytes)
	if index := int((address - firstBuffer) / bufferWindow); address >= firstBuffer && index < len(t.iface.Buffers) {
		words, offset = t.bindings.Buffers[index], address%bufferWindow
		if t.iface.Buffers[index].Kind == ir.Shared {
			words, offset = t.shared, offset-t.sharedSlot*uint32(4*len(t.shared))
		}
	}
	if offset/4 >= uint32(len(words)) {
		return nil
	}
	return &words[offset/4]
}

func (t *thread) load(address uint32) uint32 {
	if word := t.locate(address); word != nil {
		return *word
	}
	return 0
}

func (t *thread) popResult() vector {
	if len(t.tmu.results) == 0 {
		t.fail("ldtmu finds no result in the queue (rule 30)")
		return vector{}
	}
	first := t.tmu.results[0]
	t.tmu.results = slices.Delete(t.tmu.results, 0, 1)
	return first
}

func (t *thread) writeTMU(dest isa.Reg, value *vector, mask lanes) {
	u := &t.tmu
	switch {
	case dest == isa.TMUD:
		u.data = append(u.data, noise[0])
		merge(&u.data[len(u.data)-1], value, mask)
	case dest == isa.TMUA || dest == isa.TMUAU:
		if dest == isa.TMUAU {
			u.config = t.nextUniform()
		}
		t.accessMemory(isa.MemoryConfig(u.config), value, mask)
		u.config, u.data = isa.NextConfig(u.config), u.data[:0]
	case dest >= isa.TMUT && dest <= isa.TMUOff:
		u.coordinates[dest-isa.TMUT] = *value
	case dest == isa.TMUS || dest >= isa.TMUSCM && dest <= isa.TMUSLod:
		t.lookUp(dest, value, mask)
		u.words = u.words[:0]
		clear(u.coordinates[:])
	default:
		t.fail("writing %s is not modelled", t.version.RegName(dest))
	}
	if len(u.results) > isa.QueueSize(t.header.Threads) {
		t.fail("the results overflow the TMU's queue (rule 28)")
	}
}

// queue adds words of noise to the results, for the lanes that take part to overwrite.
func (t *thread) queue(words int) []vector {
	t.tmu.results = append(t.tmu.results, noise[8:8+words]...)
	return t.tmu.results[len(t.tmu.results)-words:]
}

func (t *thread) participants(mask lanes, wholeQuads bool) lanes {
	if wholeQuads {
		return mask & t.sampleMask.quads()
	}
	return mask & t.sampleMask
}

var atomicOps = [...]ir.AtomicOp{
	isa.MemoryAdd: ir.AtomicAdd, isa.MemorySub: ir.AtomicAdd, isa.MemoryExchange: ir.AtomicExchange,
	isa.MemoryCompareExchange: ir.AtomicCompareSwap, isa.MemoryUMin: ir.AtomicUMin, isa.MemoryUMax: ir.AtomicUMax,
	isa.MemorySMin: ir.AtomicIMin, isa.MemorySMax: ir.AtomicIMax,
	isa.MemoryAnd: ir.AtomicAnd, isa.MemoryOr: ir.AtomicOr, isa.MemoryXor: ir.AtomicXor,
}

func (t *thread) accessMemory(config isa.MemoryConfig, addresses *vector, mask lanes) {
	data, op := t.tmu.data, config.Op()
	if config.Narrow() || op > isa.MemoryXor && op != isa.MemoryPlain || len(data) > 0 && len(data) != config.Words() {
		t.fail("a memory access with configuration %#x and %d data words is not modelled", uint8(config), len(data))
		return
	}
	results := t.queue(config.Results(len(data)))
	mask = t.participants(mask, config.WholeQuads())
	for lane, address := range addresses {
		if !mask.has(lane) {
			continue
		}
		for k := range config.Words() {
			var unmapped uint32
			word := t.locate(address&^15 | (address+4*uint32(k))&15) // a vector wraps within its line
			if word == nil {
				word = &unmapped
			}
			switch {
			case op == isa.MemoryPlain && len(data) > 0:
				*word = data[k][lane]
			case op == isa.MemoryPlain:
				results[k][lane] = *word
			case k == 0 && len(results) > 0:
				results[0][lane], *word = *word, atomic(op, *word, data, lane)
			}
		}
	}
}

func atomic(op isa.MemoryOp, old uint32, data []vector, lane int) uint32 {
	if len(data) == 0 {
		return [...]uint32{old + 1, old - 1, ^old}[op-isa.MemoryAnd]
	}
	value := data[len(data)-1][lane]
	if op == isa.MemorySub {
		value = -value
	}
	return device.Atomic(atomicOps[op], old, value, data[0][lane])
}

func (t *thread) lookUp(start isa.Reg, s *vector, mask lanes) {
	p := [3]uint32{0, isa.P1Default, isa.P2Default}
	copy(p[:], t.tmu.words)
	index := int(p[0]/descriptorSize) - 1
	if index < 0 || index >= len(t.iface.Textures) {
		t.fail("the lookup names no texture")
		return
	}
	tex := t.bindings.Textures[index]
	if (start == isa.TMUSCM) != (t.iface.Textures[index].Dim == ir.DimCube) {
		t.fail("tmuscm starts the lookups of cubes, and no others")
	}
	results := t.queue(isa.LookupResults(p[0]))
	mask = t.participants(mask, p[1]&isa.P1PerPixel == 0)
	for first := 0; first < isa.Lanes; first += 4 {
		if mask>>first&15 == 0 {
			continue
		}
		var quad [4]texture.Lookup
		for k := range quad {
			quad[k] = t.tmu.lookup(&p, s, first+k, t.iface.Textures[index].Shadow)
		}
		if (start == isa.TMUS || start == isa.TMUSCM) && p[2]&isa.P2NoAutoLod == 0 {
			tex.Derive(&quad)
		}
		for k := range quad {
			if lane := first + k; mask.has(lane) {
				deliver(results, lane, &p, t.texel(tex, &quad[k], start, &p, s, lane), tex.Integer)
			}
		}
	}
}

func (u *tmu) lookup(p *[3]uint32, s *vector, lane int, shadow bool) texture.Lookup {
	get := func(r isa.Reg) float32 { return arith.Float(u.coordinate(r, lane)) }
	l := texture.Lookup{
		Coords:   [3]float32{arith.Float(s[lane]), get(isa.TMUT), get(isa.TMUR)},
		InTexels: p[1]&isa.P1Unnormalised != 0, Layer: get(isa.TMUI), Level: get(isa.TMUB), Shadow: shadow, Reference: get(isa.TMUDref),
	}
	offsets := p[2]>>isa.P2OffsetShift | u.coordinate(isa.TMUOff, lane)&0xff
	for k := range l.Offset {
		l.Offset[k] = int32(arith.IExtract(offsets, 4*uint32(k), 4))
	}
	return l
}

func (t *thread) texel(tex *texture.Texture, l *texture.Lookup, start isa.Reg, p *[3]uint32, s *vector, lane int) (texel texture.Texel) {
	switch {
	case start == isa.TMUSF:
		get := func(r isa.Reg) int32 { return int32(t.tmu.coordinate(r, lane)) }
		at := [3]int32{int32(s[lane]) + l.Offset[0], get(isa.TMUT) + l.Offset[1], get(isa.TMUR) + l.Offset[2]}
		return tex.Fetch(at, get(isa.TMUI), get(isa.TMUB))
	case p[2]&isa.P2Gather != 0:
		for k, value := range tex.Gather(l, int(p[2]>>isa.P2ChannelShift&3)) {
			texel[isa.GatherOrder[k]] = value
		}
		return texel
	}
	return tex.Sample(l)
}

// deliver queues the words of a texel that P0 asks for.
func deliver(results []vector, lane int, p *[3]uint32, texel texture.Texel, integer bool) {
	if p[1]&isa.P1Wide == 0 {
		for k := range texel {
			if !integer {
				texel[k] = arith.ToHalf(texel[k])
			}
		}
		texel = texture.Texel{texel[0]&0xffff | texel[1]<<16, texel[2]&0xffff | texel[3]<<16}
	}
	for k, word := range texel {
		if p[0]>>k&1 != 0 {
			results[0][lane], results = word, results[1:]
		}
	}
}
