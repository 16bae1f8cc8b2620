package machine

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// maxOperands is far more than any instruction takes.
const maxOperands = 1024

// registerNames gives each name the first class that has the register.
func registerNames(d *Desc) map[string]Operand {
	names := map[string]Operand{}
	for c, class := range slices.Backward(d.Classes) {
		for _, unit := range class.Regs {
			names[class.RegName(int(unit))] = Phys(Class(c), int(unit))
		}
	}
	return names
}

func suggest[T any](name string, known map[string]T) string {
	return diag.Suggest(name, slices.Collect(maps.Keys(known)))
}

func (p *parser) operands() []Operand {
	list := []Operand{p.operand()}
	for p.accept(",") {
		if list = append(list, p.operand()); len(list) > maxOperands {
			p.fail(p.at, "there are more than %d operands", maxOperands)
		}
	}
	return list
}

func (p *parser) operand() Operand {
	var mods Mods
	if p.more(); !startsNumber(p.text[p.at:]) && p.accept("-") {
		mods = Neg
	}
	word, at := p.word()
	wrappers := 0
	for ; p.accept("("); wrappers++ {
		mods |= p.modifier(word, at)
		word, at = p.word()
	}
	absolute := word == "" && p.accept("|")
	if absolute {
		word, at = p.word()
		mods |= Abs
	}
	o := p.bareOperand(word, at).With(mods)
	if absolute {
		p.expect("|")
	}
	for range wrappers {
		p.expect(")")
	}
	return o
}

func (p *parser) modifier(word string, at int) Mods {
	if k := slices.Index(p.f.Desc.Mods, word); k >= 0 {
		return FirstTargetMod << k
	}
	mod := map[string]Mods{"keep": Keep, "neg": Neg}[word]
	if mod == 0 {
		p.fail(at, "unknown modifier %q%s", word, diag.Suggest(word, append([]string{"keep", "neg"}, p.f.Desc.Mods...)))
	}
	return mod
}

func startsNumber(text string) bool {
	text = strings.TrimPrefix(text, "-")
	return text != "" && (text[0] >= '0' && text[0] <= '9' || text[0] == '.')
}

func (p *parser) bareOperand(word string, at int) Operand {
	if o, ok := p.registers[word]; ok {
		return p.element(o)
	}
	switch {
	case word == "_":
		return Operand{}
	case word == "":
		p.fail(at, "expected an operand")
	case word[0] == '%':
		return p.virtual(word, at)
	case startsNumber(word):
		return p.immediate(word, at)
	case p.accept("["):
		return p.memory(word, at)
	default:
		p.fail(at, "unknown register %q%s", word, suggest(word, p.registers))
	}
	return Operand{}
}

func (p *parser) immediate(word string, at int) Operand {
	if n, err := strconv.ParseInt(word, 0, 64); err == nil && n >= math.MinInt32 && n <= math.MaxUint32 {
		return Imm(uint32(n))
	}
	x, err := strconv.ParseFloat(word, 32)
	if err != nil || !strings.ContainsAny(word, ".eE") {
		p.fail(at, "%q is no 32-bit number", word)
	}
	return Imm(math.Float32bits(float32(x)))
}

func (p *parser) index() (mods Mods) {
	if p.accept("+") {
		p.expect("i")
		return Indexed
	}
	return 0
}

// element reads what follows the name of an array: [2 of 8], or [2+i of 8].
func (p *parser) element(o Operand) Operand {
	if !p.accept("[") {
		return o
	}
	at := p.at
	o.Offset = int16(p.integer("an element", math.MinInt16, math.MaxInt16))
	o.Mods = p.index()
	p.expect("of")
	o.Len = int16(p.integer("the array's length", 1, int64(min(p.f.Desc.Units, math.MaxInt16))))
	p.expect("]")
	if o.Mods == 0 && (o.Offset < 0 || o.Offset >= o.Len) {
		p.fail(at, "an array of %d has no element %d", o.Len, o.Offset)
	}
	return o
}

func (p *parser) memory(word string, at int) Operand {
	var names []string
	for k, space := range p.f.Desc.Spaces {
		names = append(names, space.Name)
		digits, ok := strings.CutPrefix(word, space.Name)
		bank, err := strconv.ParseInt(digits, 10, 16)
		if !ok || space.Banked && err != nil || !space.Banked && digits != "" {
			continue
		}
		o := Mem(k, int(bank), p.integer("an address", math.MinInt32/4, math.MaxInt32/4)).With(p.index())
		if p.expect("]"); space.Vec4 {
			name, at := p.word()
			channel := slices.Index([]string{".x", ".y", ".z", ".w"}, name)
			if o.Index = 4*o.Index + int32(channel); channel < 0 {
				p.fail(at, "expected a channel: .x, .y, .z or .w")
			}
		}
		return o
	}
	p.fail(at, "unknown register or memory %q%s", word, diag.Suggest(word, names))
	return Operand{}
}

// virtual reads %name, with its class, its pin and its element if it has them.
func (p *parser) virtual(word string, at int) Operand {
	if p.promise.Allocated {
		p.fail(at, "%s is a virtual register, but this stage has only the chip's", word)
	}
	v, seen := p.values[word]
	if !seen {
		v = p.f.NewReg(0).Index
		p.values[word], p.names = v, append(p.names, word)
	}
	reg := &p.f.Regs[v]
	if p.accept(":") {
		p.class(reg)
	}
	if p.accept("@") {
		name, at := p.word()
		pin, ok := p.registers[name]
		if !ok || reg.Pinned && reg.Unit != pin.Index || !p.f.Desc.Classes[reg.Class].Has(int(pin.Index)) {
			p.fail(at, "%s cannot be pinned to %q", word, name)
		}
		reg.Pinned, reg.Unit = true, pin.Index
	}
	o := p.element(Operand{Kind: Virtual, Index: v})
	if seen && o.Len != reg.Len {
		p.fail(at, "%s has %d elements here, but %d where it first appears", word, max(o.Len, 1), max(reg.Len, 1))
	}
	if !seen {
		reg.Len = o.Len
	}
	return o
}

func (p *parser) class(reg *Reg) {
	name, at := p.word()
	var names []string
	for _, class := range p.f.Desc.Classes {
		names = append(names, class.Name)
	}
	switch class := slices.Index(names, name); {
	case class < 0:
		p.fail(at, "unknown register class %q%s", name, diag.Suggest(name, names))
	case reg.Class != 0 && reg.Class != Class(class):
		p.fail(at, "this register already has the class %s", names[reg.Class])
	default:
		reg.Class = Class(class)
	}
}

// numberValues lets %7 be register 7, as long as that is below limit, so that a
// printed function reads back unchanged. Named registers follow the numbered ones.
func (p *parser) numberValues(limit int) {
	numbers, next := make([]int32, len(p.names)), int32(0)
	for v, name := range p.names {
		numbers[v] = -1
		if n, err := strconv.Atoi(name[1:]); err == nil && n >= 0 && n < max(limit, 1<<16) && name[1:] == strconv.Itoa(n) {
			numbers[v], next = int32(n), max(next, int32(n)+1)
		}
	}
	for v := range numbers {
		if numbers[v] < 0 {
			numbers[v], next = next, next+1
		}
	}
	regs, names := make([]Reg, next), make([]string, next)
	for v, n := range numbers {
		regs[n], names[n] = p.f.Regs[v], p.names[v]
	}
	p.f.Regs, p.names = regs, names
	for in := range p.f.All {
		for o := range in.Operands {
			if o.Kind == Virtual {
				o.Rename(p.f.Reg(numbers[o.Index]))
			}
		}
	}
}
