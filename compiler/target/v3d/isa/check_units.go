package isa

// tmuState follows the access being set up, and the results that wait.
type tmuState struct {
	config          uint32
	writes, data    int8
	lookupWords     int8 // configuration words of a lookup
	results, queued int8
	coordinates     uint16 // a bit for each lookup register written
	popped          bool   // an ldtmu has run since the last switch
}

func (t *tmuState) open() bool { return t.writes > 0 || t.lookupWords > 0 }

func (c *checker) textureUnit(p *path, word uint32) {
	in, t := c.in, &p.tmu
	if in.Has(Wrtmuc) {
		c.forbid(t.lookupWords == 3 || t.data > 0, 27, "wrtmuc comes in the middle of another TMU access")
		if t.lookupWords == 0 {
			t.results = int8(LookupResults(word))
		}
		t.lookupWords = min(t.lookupWords+1, 3)
	}
	// The word that this ldtmu takes may still fill the queue when an access starts beside it.
	var lingering int8
	if in.Has(Ldtmu) && c.knowsStream() {
		c.forbid(t.queued == 0, 30, "ldtmu finds no result in the queue")
		lingering = int8(count(t.popped))
		t.queued, t.popped = max(t.queued-1, 0), true
	}
	for _, dest := range c.version.written(in) {
		switch {
		case dest.IsSync():
			c.forbid(t.queued > 0, 30, "TMU results are unread at a barrier")
			p.idle = false
		case dest.IsTMU():
			c.writeTMU(t, dest, word)
			if dest.StartsAccess() {
				c.startAccess(t, dest, lingering)
				p.idle = false
			}
		}
	}
}

func (c *checker) writeTMU(t *tmuState, dest Reg, word uint32) {
	t.writes = min(t.writes+1, 17)
	if c.header != nil {
		c.forbid(int(t.writes) > QueueSize(c.header.Threads), 29, "the access has more register writes than a thread's share of the input queue")
	}
	switch {
	case dest == TMUD:
		t.data = min(t.data+1, 17)
	case dest == TMUAU:
		t.config = word
	case dest > TMUC && !dest.StartsAccess():
		c.forbid(t.coordinates>>(dest-TMUC)&1 != 0, 27, "two lookups are interleaved")
		t.coordinates |= 1 << (dest - TMUC)
	}
}

func (c *checker) startAccess(t *tmuState, dest Reg, lingering int8) {
	if dest == TMUA || dest == TMUAU {
		config := MemoryConfig(t.config)
		c.forbid(t.lookupWords > 0 || t.coordinates != 0, 27, "a memory access starts in the middle of a lookup")
		c.forbid(c.knowsStream() && t.data > 0 && int(t.data) != config.Words(), 30, "the number of tmud writes is not what the configuration says")
		t.results, t.config = int8(config.Results(int(t.data))), NextConfig(t.config)
	} else {
		c.forbid(t.lookupWords == 0, 27, "a lookup starts without its wrtmuc")
	}
	if c.knowsStream() {
		t.queued = min(t.queued+t.results, 17)
		c.forbid(int(t.queued+lingering) > QueueSize(c.header.Threads), 28, "the results overflow a thread's share of the TMU's queue")
	}
	*t = tmuState{config: t.config, queued: t.queued, popped: t.popped}
}

func (c *checker) tileBuffer(p *path, word uint32) {
	in, op := c.in, c.in.ALU[AddUnit].Op
	if in.Has(Ldvary) && c.knowsStream() {
		c.forbid(p.varyings >= len(c.header.Inputs), 33, "ldvary reads past the last varying")
		p.varyings = min(p.varyings+1, len(c.header.Inputs))
	}
	c.forbid(p.depthWritten && (op == Msf || op == SetMsf || votesByMask(in)), 32, "the sample mask is out of reach after a depth write")
	writes := in.Writes(Reg.IsTLB)
	c.forbid((writes || in.Has(Ldtlb|Ldtlbu)) && !p.locked, 31, "the tile buffer is used before the thread switch that locks it")
	if !writes {
		return
	}
	p.tileUnwritten = false
	if !c.knowsStream() {
		return
	}
	if in.WritesTo(TLBU) {
		c.forbid(p.tileWords > 0, 33, "a new tile write starts before the last is complete")
		p.tileConfig, p.tileWords = word, 0
	}
	config := TileConfig(p.tileConfig)
	if config.Type() == TileDepth {
		c.forbid(p.final && p.switchSlot == 2, 36, "the program's last instruction cannot write depth")
		p.depthWritten = true
	}
	if p.tileWords++; int(p.tileWords) == config.Words() {
		p.tileConfig, p.tileWords = NextConfig(p.tileConfig), 0
	}
}

func (c *checker) vertexMemory(p *path) {
	add := &c.in.ALU[AddUnit]
	if add.Op == VPMWait {
		p.vpmDirty = false
	}
	if !add.Op.Is(ReadsVPM | WritesVPM) {
		return
	}
	p.vpmDirty = p.vpmDirty || add.Op.Is(WritesVPM)
	row := p.constant(add.Src[0].Reg)
	switch {
	case row == 0: // only a run can tell the row
	case add.Op.Is(WritesVPM):
		p.rowsWritten[row/64] |= 1 << (row % 64)
	case add.Op == LdVPMVIn || add.Op == LdVPMDIn:
		c.forbid(p.rowsWritten[row/64]>>(row%64)&1 != 0, 34, "the input row has been overwritten by an output")
	}
}
