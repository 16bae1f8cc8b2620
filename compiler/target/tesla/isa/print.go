package isa

import (
	"fmt"
	"strconv"
	"strings"
)

// Listing returns the program as envydis prints it, one instruction a line.
func Listing(program []Decoded) string {
	targets := map[int]bool{}
	for i := range program {
		if address, ok := program[i].Target(); ok {
			targets[address] = true
		}
	}
	var text strings.Builder
	for i := range program {
		d := &program[i]
		second, mark := "", ""
		if d.Form != Short {
			second = fmt.Sprintf("%08x", d.Code>>hi)
		}
		if targets[d.Address] {
			mark = "B"
		}
		fmt.Fprintf(&text, "%08x: %08x %8s %3s %s\n", d.Address, uint32(d.Code), second, mark, d.String())
	}
	return text.String()
}

var condNames = [32]string{
	"never", "l", "e", "le", "g", "lg", "ge", "lge", "u", "lu", "eu", "leu", "gu", "lgu", "geu", "always",
	"o", "c", "a", "s", 28: "ns", "na", "nc", "no",
}

// String returns the test's name, or "" if there is no such test.
func (c Cond) String() string { return condNames[c&31] }

var atomicNames = [16]string{"add", "exch", "cas", 4: "inc", "dec", "max", "min", 10: "and", "or", "xor"}

const (
	atomicExchange    = 1
	atomicCompareSwap = 2
	atomicFirstLogic  = 10
)

// String returns the instruction's text. Each word of the operation's Syntax
// expands to some of its fields, or stands for itself.
func (in *Instr) String() string {
	words := []string{only(in.Exit, "exit"), only(in.Join, "join")}
	switch in.Pred {
	case Always:
	case Never:
		words = append(words, "(never)")
	default:
		words = append(words, fmt.Sprintf("(%s $c%d)", in.Pred, in.PredReg))
	}
	words = append(words, in.lanesText(), in.Mnemonic())
	for word := range strings.FieldsSeq(in.Op.Info().Syntax) {
		words = append(words, in.expand(word))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// Mnemonic returns the word that names the instruction in a listing.
func (in *Instr) Mnemonic() string {
	switch atomic := in.Options.Get(Atomic); {
	case in.Options.Has(Kind):
		return [4]string{"add", "sub", "subr", "addc"}[in.Options.Get(Kind)]
	case in.Op == AtomicGlobal && (atomic == atomicExchange || atomic == atomicCompareSwap):
		return atomicNames[atomic]
	}
	return in.Op.Info().Mnemonic
}

func only(condition bool, text string) string { return either(condition, text, "") }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (in *Instr) lanesText() string {
	lanes := ""
	for lane := range 4 {
		lanes += only(in.Options.Get(SkipLanes)>>lane&1 == 0, strconv.Itoa(lane))
	}
	return only(len(lanes) < 4, "(l"+either(lanes == "", "none", lanes)+")")
}

var constTypeNames = [4]string{"u8", "u16", "s16", "b32"}

func (in *Instr) expand(word string) string {
	o := in.Options
	width, sign := either(o.Has(Narrow), "16", "32"), either(o.Has(Signed), "s", "u")
	switch word {
	case "D":
		return in.operandText(D)
	case "A":
		return in.expand("mods") + only(o.Has(NotA), " not ") + in.operandText(A)
	case "a":
		return in.operandText(A)
	case "mods":
		return only(o.Has(NegA), "neg ") + only(o.Has(AbsA), "abs ")
	case "B":
		return only(o.Has(NegB), "neg ") + only(o.Has(AbsB), "abs ") + only(o.Has(NotB), "not ") + in.operandText(B)
	case "X":
		return only(in.Op != AtomicGlobal || o.Get(Atomic) == atomicCompareSwap, only(o.Has(NegX), "neg ")+in.operandText(X))
	case "F":
		return only(in.SetsFlags, fmt.Sprint("$c", in.FlagReg))
	case "$c":
		return fmt.Sprint("$c", in.PredReg)
	case "$a":
		return either(in.Addr == 0, "0x0", fmt.Sprint("$a", in.Addr))
	case "carry":
		return only(o.Get(Kind) == KindAddCarry, in.expand("$c"))
	case "b32":
		return "b" + width
	case "int":
		return sign + width
	case "sat":
		return only(o.Has(Saturate), "sat")
	case "addtype":
		return either(in.Form == Long, "b"+width+" "+in.expand("sat"), in.expand("sat")+" b"+width)
	case "cond":
		return either(in.Op == ISet && o.Get(Compare) == 7, "always", Cond(o.Get(Compare)).String())
	case "factor":
		return only(in.Op != FMad, only(o.Has(High), "high ")+sign+either(in.narrow(A), "16", "24"))
	case "factorB":
		return either(o.Has(SignedB), "s16", "u16")
	case "product":
		return in.expand("mods") + "(mul " + in.expand("factor") + " " + in.operandText(A) + " " + in.operandText(B) + ")"
	case "round":
		return in.roundingText()
	case "to":
		return either(in.Op == CvtIntToFloat || in.Op == CvtFloatToFloat, "f"+width, sign+either(o.Has(ToByte), "8", width))
	case "from":
		if in.Op == CvtFloatToInt || in.Op == CvtFloatToFloat {
			return either(o.Has(FromHalf), "f16", "f32")
		}
		return [8]string{"u16", "u32", "u8", "u8", "s16", "s32", "s8", "s8"}[o.Get(Type)]
	case "mode":
		return only(o.Has(Centroid), "cent ") + only(o.Has(Flat), "flat")
	case "quad":
		names, ops := [4]string{"add ", "subr ", "sub ", "mov2 "}, o.Get(QuadOps)
		return names[ops&3] + names[ops>>2&3] + names[ops>>4&3] + names[ops>>6]
	case "lane":
		return [8]string{"l0", "l1", "l2", "l3", "dx", "dy", "???", "???"}[o.Get(QuadLane)]
	case "tex":
		return in.textureText()
	case "const", "stored":
		return constTypeNames[o.Get(Type)&3]
	case "size":
		return [8]string{"u8", "s8", "u16", "s16", "b64", "b128", "b32", "s32"}[o.Get(Type)]
	case "lock", "unlock":
		return only(o.Has(Lock), word)
	case "atomic":
		atomic := o.Get(Atomic)
		if atomic == atomicExchange || atomic == atomicCompareSwap {
			return only(in.Op == Reduce, atomicNames[atomic]) + " b32"
		}
		return atomicNames[atomic] + either(atomic >= atomicFirstLogic, " b32", either(o.Get(Type) == MemoryB32, " u32", " s32"))
	}
	return word
}

func (in *Instr) roundingText() string {
	name := [4]string{"rn", "rm", "rp", "rz"}[in.Options.Get(Round)]
	switch {
	case in.Op == CvtFloatToInt || in.Options.Has(Whole):
		return name + "i"
	case in.Op == CvtFloatToFloat:
		return only(in.Options.Has(Narrow) && !in.Options.Has(FromHalf), name)
	}
	return only(in.Form == Long && in.Op != CvtIntToInt, name)
}

func (in *Instr) operandText(slot int) string {
	o := in.Args[slot]
	memory := func(name string, indexed bool) string {
		base := only(indexed && in.Addr != 0, fmt.Sprint("$a", in.Addr)+only(in.PostIncrement, "++"))
		return name + "[" + base + only(base != "" && o.Index != 0, "+") + only(base == "" || o.Index != 0, fmt.Sprintf("%#x", o.Index)) + "]"
	}
	switch o.File {
	case Register:
		return fmt.Sprint("$r", o.Index) + only(slot == D && in.Op.Is(Sized), only(in.Span() == 2, "d")+only(in.Span() == 4, "q"))
	case Half:
		return fmt.Sprint("$r", o.Index/2, either(o.Index%2 == 0, "l", "h"))
	case Address:
		return fmt.Sprint("$a", o.Index)
	case Literal:
		return fmt.Sprintf("%#x", o.Index)
	case Global:
		return fmt.Sprintf("g%d[$r%d]", o.Bank, o.Index)
	case Attribute:
		return memory("a", in.Op == LoadAttribute)
	case Output:
		return memory("o", in.Op == StoreOutput)
	case Varying:
		return memory("v", true)
	case Constant:
		return memory(fmt.Sprint("c", o.Bank), true)
	case Local:
		return memory("l", true)
	case Shared:
		return only(!in.Op.Is(Loads|Stores), constTypeNames[o.Bank&3]+" ") + memory("s", true)
	}
	return only(slot == D, "#")
}

func (in *Instr) textureText() string {
	o, first := in.Options, int(in.Args[D].Index)
	var results, args []string
	next := first
	for channel := range 4 {
		results = append(results, "#")
		if o.Get(Mask)>>channel&1 != 0 {
			results[channel] = fmt.Sprint("$r", next)
			next++
		}
	}
	for k := range in.TextureArgs() {
		args = append(args, fmt.Sprint("$r", first+k))
	}
	text := fmt.Sprintf("%s %s %s %s $t%d $s%d %s", only(o.Has(Cube), "cube"), either(o.Has(Live), "live", "all"), only(o.Has(Deriv), "deriv"),
		strings.Join(results, ":"), in.Args[B].Index, in.Args[X].Index, strings.Join(args, ":"))
	return text + only(!o.Has(Cube) && in.Op != TexSize, fmt.Sprintf(" %#x %#x %#x", o.Offset(0), o.Offset(1), o.Offset(2)))
}
