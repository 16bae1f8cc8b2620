package tesla

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// placeFlags binds values to the four flag and the four address registers. These
// cannot be spilled, so each file serves as a cache: a value that has been pushed
// out, or was made on another path, is computed again before its reader.
//
//	_, %c = fset %a, %b   =>   _, c0 = fset %a, %b
func placeFlags(f *machine.Func) {
	p := placer{f: f, defs: f.RegUses()}
	p.recipes = make([]*machine.Instr, len(f.Regs))
	f.Expand(p.place)
	for file := range p.files {
		for k := range smallFileSize {
			p.evict(&p.files[file].slots[k])
		}
	}
	removeMarked(f)
}

// checkRecomputable refuses pasted code whose flags or addresses could not be computed again.
func checkRecomputable(f *machine.Func) error {
	defs := definitions(f.RegUses())
	written := make([]bool, len(f.Regs))
	for in := range f.All {
		for o := range in.Operands {
			if isSmall(*o) && (o.Kind == machine.Physical || defs[o.Index].Uses > 0 && defs.movable(*o) == nil) {
				return diag.Errorf(int(in.Line), 0, "before allocation, flags and addresses are virtual and written once, from values that are written once")
			}
		}
		if slices.ContainsFunc(in.Srcs, func(o machine.Operand) bool { return isSmall(o) && !written[o.Index] }) {
			return diag.Errorf(int(in.Line), 0, "flags and addresses must be written above the instruction that reads them")
		}
		for _, dst := range in.Dsts {
			if isSmall(dst) {
				written[dst.Index] = true
			}
		}
	}
	return nil
}

type placer struct {
	f    *machine.Func
	defs definitions
	// recipes holds each value's instruction as it was before its operands were bound.
	recipes []*machine.Instr
	files   [2]smallFile
	depth   int
}

type smallFile struct {
	slots [smallFileSize]smallSlot
	next  int
}

type smallSlot struct {
	value  int32
	writer *machine.Instr // nil if the slot is empty
	depth  int
	read   bool
}

func (p *placer) place(out []*machine.Instr, in *machine.Instr) []*machine.Instr {
	if n := len(in.Dsts); n > 0 && isSmall(in.Dsts[n-1]) {
		p.recipes[in.Dsts[n-1].Index] = p.f.Duplicate(in)
	}
	out = p.bind(out, in, true)
	switch in.Op {
	case machine.OpIf:
		p.depth++
	case machine.OpElse:
		p.forgetFrom(p.depth)
	case machine.OpLoop:
		// The body may overwrite a register before its next turn.
		p.forgetFrom(0)
		p.depth++
	case machine.OpEndIf, machine.OpEndLoop:
		p.forgetFrom(p.depth)
		p.depth--
	}
	return out
}

func (p *placer) bind(out []*machine.Instr, in *machine.Instr, original bool) []*machine.Instr {
	// Flags come first: computing them again may need an address register.
	for k := len(in.Srcs) - 1; k >= 0 && isSmall(in.Srcs[k]); k-- {
		src := &in.Srcs[k]
		if p.find(*src) < 0 {
			again := p.f.Duplicate(p.recipes[src.Index])
			if len(again.Dsts) > 1 {
				again.Dsts[0] = machine.Operand{}
			}
			out = p.bind(out, again, false)
		}
		if original {
			p.defs[src.Index].Uses--
		}
		slot := p.find(*src)
		p.files[src.Class-classFlags].slots[slot].read = true
		*src = smallRegister(src.Class, slot)
	}
	if n := len(in.Dsts); n > 0 && isSmall(in.Dsts[n-1]) {
		dst := &in.Dsts[n-1]
		file := &p.files[dst.Class-classFlags]
		slot := p.victim(file)
		p.evict(&file.slots[slot])
		file.slots[slot] = smallSlot{value: dst.Index, writer: in, depth: p.depth, read: isTexture(in.Op)}
		*dst = smallRegister(dst.Class, slot)
	}
	return append(out, in)
}

func smallRegister(class machine.Class, slot int) machine.Operand {
	return machine.Phys(class, firstFlagsUnit+int(class-classFlags)*smallFileSize+slot)
}

func (p *placer) find(o machine.Operand) int {
	return slices.IndexFunc(p.files[o.Class-classFlags].slots[:], func(s smallSlot) bool { return s.writer != nil && s.value == o.Index })
}

// victim takes the registers in turn, which leaves later passes freer, and prefers one that nothing will read.
func (p *placer) victim(file *smallFile) int {
	slot := file.next
	for k := smallFileSize - 1; k >= 0; k-- {
		if s := &file.slots[(file.next+k)%smallFileSize]; s.writer == nil || p.defs[s.value].Uses <= 0 {
			slot = (file.next + k) % smallFileSize
		}
	}
	file.next = (slot + 1) % smallFileSize
	return slot
}

// evict empties a slot, and undoes the write if nothing read it.
func (p *placer) evict(s *smallSlot) {
	if in := s.writer; in != nil && !s.read {
		if in.Dsts = in.Dsts[:len(in.Dsts)-1]; len(in.Dsts) == 0 || in.Dsts[0].Kind == machine.None {
			in.Op = machine.OpInvalid
		}
	}
	*s = smallSlot{}
}

func (p *placer) forgetFrom(depth int) {
	for file := range p.files {
		for k := range smallFileSize {
			if s := &p.files[file].slots[k]; s.depth >= depth {
				p.evict(s)
			}
		}
	}
}
