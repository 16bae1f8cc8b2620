package isa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Assemble reads a listing, one instruction a line. The second unit may be left
// out, and so may the first before a signal. Branches must be relative.
func (v Version) Assemble(listing string) ([]Instr, error) {
	var program []Instr
	for line := range strings.Lines(listing) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var in Instr
		for k, part := range strings.Split(line, ";") {
			words := strings.Fields(strings.ReplaceAll(part, ",", " "))
			if len(words) > 0 && !v.parseSignal(&in, words) && !parseBranch(&in, words) && (k > 1 || !v.parseALU(&in.ALU[k], words)) {
				return nil, fmt.Errorf("instruction %d: cannot read %q", len(program), strings.TrimSpace(part))
			}
		}
		program = append(program, in)
	}
	return program, nil
}

func (v Version) parseSignal(in *Instr, words []string) bool {
	name, dest, hasDest := strings.Cut(words[0], ".")
	bit := slices.IndexFunc(SignalTerms, func(t Term) bool { return t.Name == name })
	if bit < 0 || len(words) > 1 {
		return false
	}
	in.Signals |= 1 << bit
	ok := hasDest == (WithDest>>bit&1 != 0)
	if ok && hasDest {
		in.SignalDest, ok = v.parseReg(dest)
	}
	return ok
}

func parseBranch(in *Instr, words []string) bool {
	name, vote, _ := strings.Cut(words[0], ".")
	if name != "b" && name != "bu" || len(words) < 2 {
		return false
	}
	offset, err := strconv.ParseInt(words[1], 10, 32)
	b := Branch{Offset: int32(offset), Code: Relative, MovesStream: name == "bu"}
	if b.MovesStream {
		b.Stream = Relative
	}
	bare := strings.TrimRight(vote, "pq")
	ok := err == nil && lookUp(VoteNames, bare, &b.Vote) && lookUp(VoterNames, vote[len(bare):], &b.Voters)
	in.IsBranch, in.Branch = true, b
	return ok
}

func (v Version) parseALU(alu *ALU, words []string) bool {
	parts := strings.Split(words[0], ".")
	op := slices.IndexFunc(opTable[:], func(info OpInfo) bool { return info.Name == parts[0] })
	if op < 0 {
		return false
	}
	alu.Op = Op(op)
	ok := true
	for _, suffix := range parts[1:] {
		ok = ok && (lookUp(CondNames, suffix, &alu.Cond) || lookUp(FlagNames, suffix, &alu.Flags))
	}
	dests := count(!alu.Op.Is(NoResult))
	if len(words) != 1+dests+len(alu.Sources()) {
		return false
	}
	for k, word := range words[1:] {
		name, modifier, _ := strings.Cut(word, ".")
		r, known := v.parseReg(name)
		if k < dests {
			alu.Dest, ok = r, ok && known && lookUp(PackNames, modifier, &alu.Pack)
		} else {
			alu.Src[k-dests].Reg, ok = r, ok && known && lookUp(UnpackNames, modifier, &alu.Src[k-dests].Unpack)
		}
	}
	return ok
}

func (v Version) parseReg(name string) (Reg, bool) {
	for r := range firstImmediate + immediateCount {
		if name != "" && v.RegName(r) == name {
			return r, true
		}
	}
	return Null, false
}

func lookUp[T ~uint8](names []string, name string, value *T) bool {
	index := slices.Index(names, name)
	if index >= 0 {
		*value = T(index)
	}
	return index >= 0
}
