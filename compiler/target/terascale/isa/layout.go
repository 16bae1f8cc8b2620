package isa

// Each layout below names the bit fields of an instruction once, and serves both
// the encoder and the decoder. The positions are those of Mesa's r600_sq.h,
// r700_sq.h and eg_sq.h. ALU instructions, which are most of any program, are
// written out in encode.go and decode.go instead, for speed.

// coder moves fields into the words of one instruction, or out of them.
type coder struct {
	words    [4]uint32
	decoding bool
	overflow bool // a value did not fit its field
}

// field moves the value at bit at, counted from the start of the instruction.
func field[T ~uint8 | ~uint16 | ~int](c *coder, value *T, at, width uint) {
	mask := uint32(1)<<width - 1
	if c.decoding {
		*value = T(c.words[at/32] >> (at % 32) & mask)
		return
	}
	c.overflow = c.overflow || uint32(*value) > mask
	c.words[at/32] |= uint32(*value) & mask << (at % 32)
}

func (c *coder) flag(value *bool, at uint) {
	if c.decoding {
		*value = c.words[at/32]>>(at%32)&1 != 0
		return
	}
	c.words[at/32] |= bit(*value, at%32)
}

func (c *coder) inverted(value *bool, at uint) {
	opposite := !*value
	c.flag(&opposite, at)
	*value = !opposite
}

func (c *coder) signed(value *int8, at, width uint) {
	raw := uint8(*value) & (1<<width - 1)
	field(c, &raw, at, width)
	extended := int8(raw<<(8-width)) >> (8 - width)
	if c.decoding {
		*value = extended
	}
	c.overflow = c.overflow || extended != *value
}

func (c *coder) selects(values *[4]uint8, at uint) {
	for i := range values {
		field(c, &values[i], at+3*uint(i), 3)
	}
}

func bit(set bool, at uint) uint32 {
	if set {
		return 1 << at
	}
	return 0
}

// Where the second and third words start.
const word1, word2 = 32, 64

// cfOpcode moves the opcode, whose place depends on whether it is of the ALU form.
func (c *coder) cfOpcode(chip Chip, alu bool, code *int) {
	switch {
	case alu:
		field(c, code, word1+26, 4)
	case chip >= Evergreen:
		field(c, code, word1+22, 8)
	default:
		field(c, code, word1+23, 7)
	}
}

// cf moves all but the opcode. A clause starts at the 64-bit unit address, and
// count is its length less one.
func (c *coder) cf(chip Chip, cf *CF, address, count *int) {
	c.inverted(&cf.NoBarrier, word1+31)
	form := cf.Op.Form()
	if form == FormALUExt {
		return
	}
	if form == FormALUClause {
		field(c, address, 0, 22)
		field(c, count, word1+18, 7)
		c.cacheSets(&cf.Cache[0], &cf.Cache[1])
		c.flag(&cf.WholeQuad, word1+30)
		return
	}
	if chip != Cayman {
		c.flag(&cf.EndOfProgram, word1+21)
	}
	c.flag(&cf.ValidPixel, word1+[...]uint{22, 20}[chip.era()])
	if form == FormExport || form == FormMemory {
		c.transfer(chip, cf)
		return
	}
	field(c, &cf.Pop, word1, 3)
	field(c, &cf.Const, word1+3, 5)
	field(c, &cf.Cond, word1+8, 2)
	c.flag(&cf.WholeQuad, word1+30)
	if form == FormPlain {
		field(c, &cf.Target, 0, 24)
		return
	}
	field(c, address, 0, 24)
	if chip == R700 {
		low, high := *count&7, *count>>3
		field(c, &low, word1+10, 3)
		field(c, &high, word1+19, 1)
		*count = high<<3 | low
		return
	}
	field(c, count, word1+10, [...]uint{3, 6}[chip.era()])
}

func (c *coder) cacheSets(first, second *CacheSet) {
	field(c, &first.Bank, 22, 4)
	field(c, &second.Bank, 26, 4)
	field(c, &first.Lines, 30, 2)
	field(c, &second.Lines, word1, 2)
	field(c, &first.Line, word1+2, 8)
	field(c, &second.Line, word1+10, 8)
}

// extension moves the part of a clause's constant sets that an ALU_EXT holds.
func (c *coder) extension(cache *[4]CacheSet) {
	c.cacheSets(&cache[2], &cache[3])
	for i := range cache {
		field(c, &cache[i].Index, 4+2*uint(i), 2)
	}
}

func (c *coder) transfer(chip Chip, cf *CF) {
	if cf.Op == CFRAT {
		field(c, &cf.RAT, 0, 4)
		field(c, &cf.RATOp, 4, 6)
		field(c, &cf.RATIndex, 11, 2)
	} else {
		field(c, &cf.Base, 0, 13)
	}
	field(c, &cf.Type, 13, 2)
	field(c, &cf.GPR, 15, 7)
	c.flag(&cf.Rel, 22)
	field(c, &cf.IndexGPR, 23, 7)
	field(c, &cf.ElemSize, 30, 2)
	if cf.Op.Form() == FormExport {
		c.selects(&cf.Swizzle, word1)
	} else {
		field(c, &cf.ArraySize, word1, 12)
		field(c, &cf.Mask, word1+12, 4)
	}
	if chip >= Evergreen {
		field(c, &cf.Burst, word1+16, 4)
		c.flag(&cf.Mark, word1+30)
	} else {
		field(c, &cf.Burst, word1+17, 4)
		c.flag(&cf.WholeQuad, word1+30)
	}
}

// fetch moves all but the opcode.
func (c *coder) fetch(chip Chip, f *Fetch) {
	field(c, &f.Src, 16, 7)
	c.flag(&f.SrcRel, 23)
	field(c, &f.Dst, word1, 7)
	c.flag(&f.DstRel, word1+7)
	c.selects(&f.DstSelect, word1+9)
	c.flag(&f.WholeQuad, 7)
	if f.Op.Form() == FormTexture {
		c.texture(f)
		return
	}
	field(c, &f.SrcSelect[0], 24, 2)
	c.flag(&f.FormatFromResource, word1+21)
	field(c, &f.Format, word1+22, 6)
	field(c, &f.NumFormat, word1+28, 2)
	c.flag(&f.Signed, word1+30)
	c.flag(&f.SRF, word1+31)
	field(c, &f.Endian, word2+16, 2)
	if chip != Cayman {
		c.flag(&f.Mega, word2+19)
	}
	if f.Op.Form() == FormScratch {
		field(c, &f.ElemSize, 5, 2)
		c.flag(&f.Uncached, 11)
		c.flag(&f.Indexed, 12)
		field(c, &f.Burst, 26, 4)
		field(c, &f.Base, word2, 13)
		field(c, &f.ArraySize, word2+20, 12)
		return
	}
	field(c, &f.Type, 5, 2)
	field(c, &f.Resource, 8, 8)
	field(c, &f.ByteOffset, word2, 16)
	c.flag(&f.NoStride, word2+18)
	field(c, &f.ResourceIndex, word2+21, 2)
	if chip != Cayman {
		field(c, &f.MegaCount, 26, 6)
	}
}

func (c *coder) texture(f *Fetch) {
	field(c, &f.Mod, 5, 2)
	field(c, &f.Resource, 8, 8)
	field(c, &f.ResourceIndex, 25, 2)
	field(c, &f.SamplerIndex, 27, 2)
	c.signed(&f.LodBias, word1+21, 7)
	for i := range f.Unnormalized {
		c.inverted(&f.Unnormalized[i], word1+28+uint(i))
	}
	for i := range f.Offset {
		c.signed(&f.Offset[i], word2+5*uint(i), 5)
	}
	field(c, &f.Sampler, word2+15, 5)
	c.selects(&f.SrcSelect, word2+20)
}
