package isa

// clauseState is what the earlier groups of an ALU clause have left.
type clauseState struct {
	previous     bundle
	temporaries  uint16 // the channels written, four bits for each
	addressSet   bool
	predicateSet bool
	maskUpdates  int
	queued       int
	kills        bool
	indexLoaded  [4]bool
}

func (c *checker) aluClause() {
	c.clause = clauseState{indexLoaded: c.indexLoaded}
	c.clauseFits()
	c.cacheSetsExist()
	c.pushHasPlainSets()
	for g := range c.cf.Groups {
		c.group = &c.cf.Groups[g]
		c.groupNumber++
		b, ok := c.checkGroup()
		if !ok {
			// What follows would be judged on a wrong picture.
			c.groupNumber += len(c.cf.Groups) - g - 1
			return
		}
		last := g == len(c.cf.Groups)-1
		c.operands(&b)
		c.addressLoadIsAlone(&b, last)
		c.killIsLast(&b, last)
		c.queueIsInStep(&b)
		c.record(&b)
	}
	c.group = nil
	c.clauseEndsCleanly()
	c.indexLoaded = c.clause.indexLoaded
}

// clauseFits is rule 18.
func (c *checker) clauseFits() {
	if units := c.cf.Units(); units == 0 || units > MaxClauseUnits {
		c.fail(18, "the clause has %d instructions and literal pairs, but must have 1 to %d", units, MaxClauseUnits)
	}
}

// cacheSetsExist is rule 19 for the clause.
func (c *checker) cacheSetsExist() {
	if c.cf.NeedsExt() && (c.at == 0 || c.CF[c.at-1].Op != CFALUExt) {
		c.fail(19, "more than two constant sets, or an indexed one, need an ALU_EXT just before the clause")
	}
	for i, set := range c.cf.Cache {
		if set.Lines > 2 || set.Bank >= ConstantBanks {
			c.fail(19, "constant set %d must be one or two fixed lines of a bank below %d", i, ConstantBanks)
		}
		if set.Lines != 0 {
			c.indexIsLoaded(set.Index)
		}
	}
}

// pushHasPlainSets is rule 42.
func (c *checker) pushHasPlainSets() {
	sets := &c.cf.Cache
	if c.cf.Op == CFALUPushBefore && (sets[3].Lines != 0 || sets[0].Index|sets[1].Index|sets[2].Index != IndexNone) {
		c.fail(42, "with a fourth or an indexed constant set, use PUSH and then ALU")
	}
}

func (c *checker) operands(b *bundle) {
	for _, in := range b {
		if in == nil {
			continue
		}
		for _, src := range in.Operands() {
			switch {
			case src.Sel.IsGPR():
				c.temporaryIsWritten(src)
				c.registerIsDeclared(int(src.Sel))
				c.relativeWriteHasLanded(src)
			case src.Sel == SelPV || src.Sel == SelPS:
				c.forwardExists(in, src)
			default:
				c.constantIsLocked(src)
			}
		}
		if c.writes(in) && !c.discards(in) {
			c.registerIsDeclared(int(in.Dst))
		}
		c.addressIsLoaded(in)
		c.predicateIsSet(in)
	}
}

// constantIsLocked is rule 19 for an operand.
func (c *checker) constantIsLocked(src Source) {
	if set, k, cached := src.Sel.Cache(); cached && k >= CacheLine*int(c.cf.Cache[set].Lines) {
		c.fail(19, "KC%d[%d] is outside the %d constants that the clause locks in that set", set, k, CacheLine*int(c.cf.Cache[set].Lines))
	}
}

// forwardExists is rule 20.
func (c *checker) forwardExists(in *ALU, src Source) {
	slot := src.Chan & 3
	if src.Sel == SelPS {
		slot = SlotT
	}
	name := [...]string{"PV.x", "PV.y", "PV.z", "PV.w", "PS"}[slot]
	switch from := c.clause.previous[slot]; {
	case c.clause.previous == bundle{}:
		c.fail(20, "%s is read in the first group of a clause; pass the value in a register", name)
	case from == nil:
		c.fail(20, "%s is read, but the group before left slot %c empty", name, slotNames[slot])
	case from.Op.Has(Reduces) && slot != 0:
		c.fail(20, "%s is read after %s, which forwards only PV.x", name, from.Op)
	case from.Predicate != in.Predicate:
		c.fail(20, "%s comes from an instruction with another predicate; pass the value in a register", name)
	}
}

func temporaryBit(gpr Sel, channel uint8) uint16 { return 1 << (4*(gpr-SelTemp) + Sel(channel&3)) }

// temporaryIsWritten is rule 21.
func (c *checker) temporaryIsWritten(src Source) {
	if src.Sel >= SelTemp && c.clause.temporaries&temporaryBit(src.Sel, src.Chan) == 0 {
		c.fail(21, "T%d.%c is read before this clause writes it", src.Sel-SelTemp, slotNames[src.Chan&3])
	}
}

func (in *ALU) isRelative() bool {
	for _, src := range in.Operands() {
		if src.Rel {
			return true
		}
	}
	return in.DstRel
}

// addressIsLoaded is rule 23.
func (c *checker) addressIsLoaded(in *ALU) {
	relative := in.isRelative()
	if (relative || in.Op == OpSetCFIndex0 || in.Op == OpSetCFIndex1) && !c.clause.addressSet {
		c.fail(23, "%s uses AR, which needs a MOVA_INT in an earlier group of the same clause", in.Op)
	}
	if relative && in.IndexMode != 0 {
		c.fail(23, "%s has index mode %d, but only AR (0) is loaded", in.Op, in.IndexMode)
	}
}

// addressLoadIsAlone is rule 24.
func (c *checker) addressLoadIsAlone(b *bundle, last bool) {
	if b[0] == nil || b[0].Op != OpMovaInt {
		return
	}
	if last && b[0].LoadsAR(c.Chip) {
		c.fail(24, "MOVA_INT ends its clause, so AR is lost; move it to the clause that uses it")
	}
	for _, in := range b {
		if in != nil && in.isRelative() {
			c.fail(24, "MOVA_INT shares the group with a relative operand of %s", in.Op)
		}
	}
}

// predicateIsSet is rule 26 for predicated instructions.
func (c *checker) predicateIsSet(in *ALU) {
	switch {
	case in.Predicate == Always:
	case in.Predicate != IfClear && in.Predicate != IfSet:
		c.fail(26, "%s has the reserved predicate select %d", in.Op, in.Predicate)
	case !c.clause.predicateSet:
		c.fail(26, "%s is predicated, but no earlier group of the clause sets the predicate", in.Op)
	}
}

// killIsLast is rule 27.
func (c *checker) killIsLast(b *bundle, last bool) {
	for _, in := range b {
		if in != nil && in.Op.Has(Kills) && !last {
			c.fail(27, "%s must be in the last group of its clause", in.Op)
		}
	}
}

// queueIsInStep is rule 28.
func (c *checker) queueIsInStep(b *bundle) {
	for _, in := range b {
		if in == nil {
			continue
		}
		for _, src := range in.Operands() {
			if src.Sel != SelQueue && src.Sel != SelQueuePop {
				continue
			}
			if c.clause.queued == 0 {
				c.fail(28, "%s reads the LDS queue, which no earlier group of the clause has filled", in.Op)
			} else if src.Sel == SelQueuePop {
				c.clause.queued--
			}
		}
	}
	if b[0] != nil && b[0].Op.Has(LDS) && b[SlotT] != nil {
		c.fail(28, "%s needs slot t empty", b[0].Op)
	}
}

// relativeWriteHasLanded is rule 43. The code does not show where an array ends,
// so this knows only its first register; the simulator sees the rest.
func (c *checker) relativeWriteHasLanded(src Source) {
	if c.Chip != R700 {
		return
	}
	for _, before := range c.clause.previous {
		if before != nil && before.DstRel && before.Writes() && Sel(before.Dst) == src.Sel && before.Chan == src.Chan {
			c.fail(43, "the array at R%d.%c is read just after a relative write; put a group between", src.Sel, slotNames[src.Chan&3])
		}
	}
}

func (c *checker) record(b *bundle) {
	s := &c.clause
	s.previous = *b
	for _, in := range b {
		if in == nil {
			continue
		}
		if c.writes(in) && Sel(in.Dst) >= SelTemp && !in.DstRel {
			s.temporaries |= temporaryBit(Sel(in.Dst), in.Chan)
		}
		s.addressSet = s.addressSet || in.LoadsAR(c.Chip)
		s.predicateSet = s.predicateSet || in.UpdatePred
		s.kills = s.kills || in.Op.Has(Kills)
		s.indexLoaded[in.LoadsIndex(c.Chip)] = true
		s.maskUpdates += int(bit(in.UpdateExec, 0))
		s.queued += int(bit(in.Op.Has(Queues), 0))
	}
}

// clauseEndsCleanly is rules 26 to 28 for the whole clause.
func (c *checker) clauseEndsCleanly() {
	s := &c.clause
	if s.maskUpdates > 1 {
		c.fail(26, "the clause updates the execution mask %d times, but may do so once", s.maskUpdates)
	}
	if s.maskUpdates == 0 && (c.cf.Op == CFALUBreak || c.cf.Op == CFALUContinue) {
		c.fail(26, "the clause needs a PRED_SET that updates the execution mask")
	}
	if s.kills && s.maskUpdates > 0 {
		c.fail(27, "the clause both kills and updates the execution mask; split it")
	}
	if s.queued > 0 {
		c.fail(28, "the clause ends with %d LDS results still queued; pop each", s.queued)
	}
}
