package isa

import "math/bits"

// DefaultConfig is what the configuration registers of the TMU and the tile
// buffer start with. Each use takes the low byte and shifts in ones.
const DefaultConfig = 0xffffffff

// NextConfig returns a configuration register after one use.
func NextConfig(config uint32) uint32 { return config>>8 | 0xff<<24 }

// MemoryConfig is the byte that describes one general memory access.
type MemoryConfig uint8

// MemoryOp is what an access does with its data.
type MemoryOp uint8

// The memory operations.
const (
	MemoryAdd MemoryOp = iota
	MemorySub
	MemoryExchange
	MemoryCompareExchange
	MemoryUMin
	MemoryUMax
	MemorySMin
	MemorySMax
	MemoryAnd            // without data: increment
	MemoryOr             // without data: decrement
	MemoryXor            // without data: not
	MemoryPlain MemoryOp = 15
)

const oneWord = 7

// NewMemoryConfig describes an access to one to four words. With wholeQuads it
// also reaches the lanes that run only for derivatives.
func NewMemoryConfig(op MemoryOp, words int, wholeQuads bool) MemoryConfig {
	if words == 1 {
		words = oneWord
	}
	c := MemoryConfig(words) | MemoryConfig(op)<<3
	if !wholeQuads {
		c |= 0x80
	}
	return c
}

// Word returns the stream word that holds only this access.
func (c MemoryConfig) Word() uint32 { return DefaultConfig&^0xff | uint32(c) }

// Op returns the operation.
func (c MemoryConfig) Op() MemoryOp { return MemoryOp(c >> 3 & 15) }

// Words returns how many words each lane moves.
func (c MemoryConfig) Words() int { return [...]int{1, 1, 2, 3, 4, 1, 1, 1}[c&7] }

// Narrow reports whether the access moves 8 or 16 bits.
func (c MemoryConfig) Narrow() bool { return c.Words() == 1 && c&7 != oneWord }

// WholeQuads reports whether every lane of a live quad takes part.
func (c MemoryConfig) WholeQuads() bool { return c&0x80 == 0 }

// Results returns how many words the access queues, after so many tmud writes.
func (c MemoryConfig) Results(data int) int {
	switch {
	case c.Op() == MemoryPlain && data == 0:
		return c.Words()
	case c.Op() == MemoryPlain, data == 0 && c.Op() < MemoryAnd: // a store, or cache control
		return 0
	}
	return 1
}

// The fields of a lookup's three configuration words.
const (
	P0ResultMask = 15

	P1Wide         = 1 // 32-bit results, not pairs of half floats
	P1Unnormalised = 2
	P1PerPixel     = 4
	P1Flags        = 7
	P1Default      = P1PerPixel

	P2Default      = 0x00f00000
	P2NoAutoLod    = 2
	P2ChannelShift = 5
	P2Gather       = 0x80
	P2OffsetShift  = 8
	P2OffsetMask   = 0xfff << P2OffsetShift
)

// GatherOrder gives, for each result of GLSL's textureGather, the word that holds it.
var GatherOrder = [4]int{2, 3, 1, 0}

// LookupResults returns how many words a lookup with this P0 queues.
func LookupResults(p0 uint32) int { return bits.OnesCount32(p0 & P0ResultMask) }

// TileConfig is the byte that describes one write to the tile buffer.
type TileConfig uint8

// TileType is what a tile write holds.
type TileType uint8

// The types of tile write.
const (
	TileFloat TileType = iota
	TileInt
	TileDepth
	TileHalf
)

// The two depth writes.
const (
	TileWriteDepth TileConfig = 0x8c
	TileKeepDepth  TileConfig = 0x84
)

// NewTileConfig describes a colour write.
func NewTileConfig(t TileType, target, components int) TileConfig {
	size := components - 1
	if t == TileHalf {
		size = 2 | size/2
	}
	return TileConfig(t)<<6 | TileConfig(7-target)<<3 | 4 | TileConfig(size)
}

// Type returns what the write holds.
func (c TileConfig) Type() TileType { return TileType(c >> 6) }

// Target returns the colour target.
func (c TileConfig) Target() int { return 7 - int(c>>3&7) }

// Words returns how many words complete the write.
func (c TileConfig) Words() int {
	switch c.Type() {
	case TileDepth:
		return 1
	case TileHalf:
		return 1 + int(c&1)
	}
	return 1 + int(c&3)
}
