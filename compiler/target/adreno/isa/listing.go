package isa

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// Listing writes the code as Mesa's disassembler does, a line for each instruction.
func Listing(code []Instr) string {
	var w writer
	for i := range code {
		w.instr(&code[i])
		w.text("\n")
	}
	return w.String()
}

func (in *Instr) String() string {
	var w writer
	w.instr(in)
	return w.String()
}

// RegName returns the name of a register, such as r1.w, hr0.y or p0.x.
func RegName(n int, half bool) string {
	switch o := (Operand{Kind: Reg, Value: int32(n)}); {
	case n == A1:
		return "a1.x"
	case o.IsAddress():
		return vectorName("a", n&3)
	case o.IsPredicate():
		return vectorName("p", n&3)
	case half:
		return vectorName("hr", n)
	}
	return vectorName("r", n)
}

func vectorName(file string, n int) string {
	return file + strconv.Itoa(n>>2) + "." + "xyzw"[n&3:n&3+1]
}

type writer struct {
	strings.Builder
	operands int // written so far on this line
}

func (w *writer) text(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *writer) format(format string, args ...any) { w.text(fmt.Sprintf(format, args...)) }

func (w *writer) when(condition bool, parts ...string) {
	if condition {
		w.text(parts...)
	}
}

// next starts an operand.
func (w *writer) next(parts ...string) {
	w.when(w.operands > 0, ",")
	w.text(" ")
	w.text(parts...)
	w.operands++
}

func (w *writer) instr(in *Instr) {
	w.operands = 0
	w.when(in.Has(SY), "(sy)")
	w.when(in.Has(SS), "(ss)")
	w.when(in.Has(EndQuad), "(eq)")
	w.when(in.Has(JoinPoint), "(jp)")
	cat := in.Op.Category()
	satFirst := cat == CatSpecial || cat == CatMove || in.Op.Is(Compares|Varying)
	w.when(satFirst && in.Has(Saturate), "(sat)")
	if in.Repeat > 0 {
		w.format("(rpt%d)", in.Repeat)
	}
	if in.Nops > 0 {
		w.format("(nop%d) ", in.Nops)
	}
	w.when(in.Has(LastRelative), "(ul)")
	switch cat {
	case CatFlow:
		w.flow(in)
	case CatMove:
		w.move(in)
	case CatTexture:
		w.sample(in)
	case CatMemory:
		w.memory(in)
	case CatBarrier:
		w.text(in.Op.String())
		w.when(in.Has(ScopeGlobal), ".g")
		w.when(in.Has(ScopeLocal), ".l")
		w.when(in.Has(OrderReads), ".r")
		w.when(in.Has(OrderWrites), ".w")
	default:
		w.text(in.Op.String())
		w.when(in.Op.Is(Compares), ".", in.Cond.String())
		w.next()
		w.when(!satFirst && in.Has(Saturate), "(sat)")
		w.when(in.Has(EndInput), "(ei)")
		w.place(in, in.Dst)
		w.sources(in)
	}
}

func (w *writer) flow(in *Instr) {
	w.text(in.Op.String())
	for _, o := range in.Src[:Opcodes[in.Op].Sources] {
		w.next()
		w.when(o.Neg, "!")
		w.place(in, o)
	}
	if in.Op.Is(Jumps) {
		w.next("#", strconv.Itoa(int(in.Offset)))
	}
}

func (w *writer) move(in *Instr) {
	switch {
	case in.Op == Mov && in.Dst.IsAddress() && in.Dst.Value == A0 && in.Type == S16 && in.SrcType == S16:
		w.text("mova")
	case in.Op == Mov && in.Dst.IsAddress() && in.Dst.Value == A1 && in.Type == U16 && in.SrcType == U16:
		w.text("mova1")
	case in.Op == Mov && in.Type != in.SrcType:
		w.text("cov.", in.SrcType.String(), in.Type.String())
	default:
		w.text(in.Op.String(), ".", in.SrcType.String(), in.Type.String())
	}
	w.next([...]string{"", "(even)", "(pos_infinity)", "(neg_infinity)"}[in.Round&3])
	w.place(in, in.Dst)
	for _, n := range in.MoreDsts[:in.extraDsts()] {
		w.next(RegName(int(n), in.Dst.Half))
	}
	w.sources(in)
}

func (w *writer) sources(in *Instr) {
	for _, o := range in.Src {
		if o.Kind == None {
			continue
		}
		w.next()
		if o.Abs || o.Neg {
			w.text("(")
			w.when(o.Abs, "abs")
			w.when(o.Neg, "neg")
			w.text(")")
		}
		w.when(o.Advance, "(r)")
		w.place(in, o)
	}
}

// place writes an operand without its modifiers.
func (w *writer) place(in *Instr, o Operand) {
	w.when(o.Half && o.Kind != Reg && o.Kind != Imm, "h")
	switch o.Kind {
	case Reg:
		w.text(RegName(int(o.Value), o.Half))
	case Const:
		w.text(vectorName("c", int(o.Value)))
	case TableImm:
		w.text("(", FloatTable[uint32(o.Value)%uint32(len(FloatTable))].Name, ")")
	case Imm:
		w.immediate(in, o)
	case RelReg, RelConst:
		w.when(o.Kind == RelReg, "r")
		w.when(o.Kind == RelConst, "c")
		w.text("<a0.x")
		w.when(o.Value != 0 || in.Op.Category() == CatTernary, " + ", strconv.Itoa(int(o.Value)))
		w.text(">")
	}
}

func (w *writer) immediate(in *Instr, o Operand) {
	switch move := in.Op == Mov; {
	case move && in.SrcType == F16:
		w.format("h(%f)", float16.Frombits(uint16(o.Value)).Float32())
	case move && in.SrcType == F32:
		w.format("(%f)", math.Float32frombits(uint32(o.Value)))
	case move && in.SrcType == U32 && uint32(o.Value) > 0x1000:
		w.format("0x%x", uint32(o.Value))
	case move && in.SrcType == S16:
		w.format("%d", int16(o.Value))
	case o.Half && in.Op.Category() == CatBinary:
		w.format("h(%d)", o.Value)
	default:
		w.format("%d", o.Value)
	}
}

func (w *writer) sample(in *Instr) {
	w.text(in.Op.String())
	w.when(in.Has(Tex3D), ".3d")
	w.when(in.Has(TexArray), ".a")
	w.when(in.Has(TexOffset), ".o")
	w.when(in.Has(TexProject), ".p")
	w.when(in.Has(TexShadow), ".s")
	if in.Has(TexIndexed) {
		w.text(".s2en", indexMode(in))
	}
	w.when(in.Op == Fetch && !in.Has(TexNot1D), ".1d")
	w.next()
	w.when(in.Op != DsxFine && in.Op != DsyFine, "(", in.Type.String(), ")")
	w.text("(")
	for k := range 4 {
		w.when(in.Mask>>k&1 != 0, "xyzw"[k:k+1])
	}
	w.text(")")
	w.place(in, in.Dst)
	w.sources(in)
	if !in.Has(TexIndexed) {
		if in.Op.Is(Samples) {
			w.next("s#", strconv.Itoa(int(in.Sampler)))
		}
		if in.Op.Is(Samples) || !in.Op.Is(Quad) {
			w.next("t#", strconv.Itoa(int(in.Texture)))
		}
	}
}

func indexMode(in *Instr) string {
	switch {
	case in.Src[2].Kind == Imm:
		return ".imm"
	case in.Has(NonUniform):
		return ".nonuniform"
	}
	return ".uniform"
}

func (w *writer) memory(in *Instr) {
	count := strconv.Itoa(int(in.Count))
	switch Opcodes[in.Op].layout {
	case loadLayout:
		w.text(in.Op.String(), ".", in.Type.String())
		w.operand(in, in.Dst)
		w.address(in)
		w.next(count)
	case storeLayout:
		w.text(in.Op.String(), ".", in.Type.String())
		w.address(in)
		// Mesa writes a stored half register without its h.
		w.next(RegName(int(in.Src[1].Value), false))
		w.next(count)
	case storeConstLayout:
		w.text("stc.", in.Type.String())
		w.next("c[")
		w.when(in.Has(AddA1), "a1.x")
		w.when(in.Has(AddA1) && in.Offset != 0, "+")
		w.when(!in.Has(AddA1) || in.Offset != 0, strconv.Itoa(int(in.Offset)))
		w.text("]")
		w.operand(in, in.Src[0])
		w.next(count)
	case localAtomicLayout:
		w.text(in.Op.String(), ".untyped.1d.", in.Type.String(), ".1.l")
		w.operand(in, in.Dst)
		w.address(in)
		w.operand(in, in.Src[1])
	default:
		w.resource(in)
	}
}

func (w *writer) operand(in *Instr, o Operand) {
	if o.Kind != None {
		w.next()
		w.place(in, o)
	}
}

func (w *writer) address(in *Instr) {
	space := "l["
	if in.Op == LoadPrivate || in.Op == StorePrivate {
		space = "p["
	}
	w.next(space)
	w.place(in, in.Src[0])
	if in.Offset != 0 {
		w.format("%+d", in.Offset)
	}
	w.text("]")
}

func (w *writer) resource(in *Instr) {
	switch in.Op {
	case LoadUniform:
		w.format("ldc.offset%d.%d", in.Offset, in.Count)
	case CopyUniform:
		w.format("ldc.%d.k", in.Count)
	default:
		w.text(in.Op.String(), ".")
		w.when(!in.Has(Typed), "un")
		w.format("typed.%dd.%s.%d", in.Dimensions+1, in.Type, in.Count)
	}
	w.text(indexMode(in))
	w.when(in.Has(Bindless), ".base", strconv.Itoa(int(in.Set)))
	switch in.Op {
	case CopyUniform:
		w.next("c[a1.x]")
	case StoreBuffer:
		w.operand(in, in.Src[1])
	default:
		w.operand(in, in.Dst)
	}
	w.operand(in, in.Src[0])
	w.operand(in, in.Src[2])
}
