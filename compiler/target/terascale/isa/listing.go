package isa

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Line is one line of a listing.
type Line struct {
	Text string
	// Word is where the line's code starts, and CF the instruction that it is or
	// that runs it.
	Word, CF int
	// Group counts the groups of an ALU clause from 0, and Index the instructions
	// of a group or a fetch clause. Each is -1 where it does not apply; a
	// literal has only a Group.
	Group, Index int
}

// Listing prints a decoded program as Mesa does. The header may be nil.
func Listing(p *Program, h *Header) string {
	var text strings.Builder
	text.WriteString(Title(p, h) + "\n")
	for _, line := range Lines(p) {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// Title returns the first line of a listing.
func Title(p *Program, h *Header) string {
	if h == nil {
		return fmt.Sprintf("bytecode %d dw -------------", len(p.Words))
	}
	return fmt.Sprintf("bytecode %d dw -- %d gprs -- %d nstack -------------", len(p.Words), h.GPRs, h.Stack)
}

// Lines returns the other lines of a decoded program's listing.
func Lines(p *Program) []Line {
	w := printer{Program: p}
	for i := range p.CF {
		cf := &p.CF[i]
		w.start("", 2*i, 2)
		w.cf(cf)
		w.finish(Line{Word: 2 * i, CF: i, Group: -1, Index: -1})
		at := cf.Address
		for g := range cf.Groups {
			w.group(&cf.Groups[g], Line{Word: at, CF: i, Group: g})
			at += 2 * cf.Groups[g].Units()
		}
		for f := range cf.Fetches {
			w.start(" ", at+4*f, 3)
			w.fetch(&cf.Fetches[f])
			w.finish(Line{Word: at + 4*f, CF: i, Group: -1, Index: f})
		}
	}
	return w.lines
}

type printer struct {
	*Program
	text   []byte
	lines  []Line
	groups int
}

func (w *printer) printf(format string, args ...any) { w.text = fmt.Appendf(w.text, format, args...) }

func (w *printer) when(condition bool, format string, args ...any) {
	if condition {
		w.printf(format, args...)
	}
}

func (w *printer) pad(column int) {
	for len(w.text) < column {
		w.text = append(w.text, ' ')
	}
}

func (w *printer) start(indent string, at, words int) {
	w.printf("%s%04d", indent, at)
	for _, word := range w.Words[at : at+words] {
		w.printf(" %08X", word)
	}
	w.printf("  ")
}

func (w *printer) finish(line Line) {
	line.Text, w.text = strings.TrimRight(string(w.text), " "), w.text[:0]
	w.lines = append(w.lines, line)
}

const (
	slotNames   = "xyzwt"
	selectNames = "xyzw01?_"
)

func selectsText(selects []uint8) string {
	text := make([]byte, len(selects))
	for i, s := range selects {
		text[i] = selectNames[s&7]
	}
	return string(text)
}

func (i Index) String() string {
	return [...]string{"CF_INDEX_NONE", "CF_INDEX_0", "CF_INDEX_1", "CF_INDEX_?"}[i&3]
}

func (w *printer) cf(cf *CF) {
	w.printf("%s ", cf.Op)
	switch cf.Op.Form() {
	case FormALUExt:
		return
	case FormALUClause:
		w.printf("%d @%d ", cf.Units(), cf.Address)
		for i, set := range cf.Cache {
			if set.Lines != 0 {
				w.printf("KC%d[CB%d:%d-%d", i, set.Bank, int(set.Line)*CacheLine, (int(set.Line)+int(set.Lines))*CacheLine)
				w.when(set.Index != IndexNone, " %s", set.Index)
				w.printf("] ")
			}
		}
	case FormFetchClause:
		w.printf("%d @%d ", len(cf.Fetches), cf.Address)
		w.when(cf.ValidPixel, "VPM ")
	case FormExport, FormMemory:
		w.transfer(cf)
	default:
		w.printf("@%d ", 2*cf.Target)
		w.when(cf.Cond != 0, "CND:%X ", cf.Cond)
		w.when(cf.Pop != 0, "POP:%X ", cf.Pop)
		w.when(cf.ValidPixel, "VPM ")
	}
	w.when(cf.NoBarrier, "NO_BARRIER ")
	w.when(cf.EndOfProgram, "EOP")
}

func (w *printer) transfer(cf *CF) {
	w.pad(43)
	selects, export := cf.Swizzle, cf.Op.Form() == FormExport
	switch {
	case export:
		w.printf("%s ", [...]string{"PIXEL", "POS  ", "PARAM", "?    "}[cf.Type])
	case w.Chip == R600:
		w.printf("%s ", [...]string{"WRITE", "WRITE_IND", "READ", "READ_IND"}[cf.Type])
	default:
		w.printf("%s ", [...]string{"WRITE", "WRITE_IND", "WRITE_ACK", "WRITE_IND_ACK"}[cf.Type])
	}
	if cf.Op == CFRAT {
		w.printf("RAT%d", cf.RAT)
		w.when(cf.RATIndex != IndexNone, "[IDX%d]", uint8(cf.RATIndex-1))
		w.printf(" %s ", cf.RATOp)
	}
	w.printf("%d", cf.Base)
	w.when(cf.Burst > 0, "-%d", int(cf.Base)+int(cf.Burst))
	w.printf(" ")
	w.pad(55)
	w.printf("R%d", cf.GPR)
	w.when(cf.Burst > 0, "-%d", cf.GPR+cf.Burst)
	if !export {
		selects = cf.MaskSelects()
	}
	w.printf(".%s", selectsText(selects[:]))
	w.when(!export && cf.Type&MemoryIndexed != 0, " R%d.xyz", cf.IndexGPR)
	w.pad(67)
	w.printf(" ES:%d ", cf.ElemSize)
	w.when(!export && cf.ArraySize != 0xfff, "AS:%d ", cf.ArraySize)
	// Mesa shows every scratch write as marked, though it never encodes the bit there.
	w.when(cf.Mark || cf.Op == CFScratch && !cf.ReadsScratch(w.Chip), "MARK ")
}

// MaskSelects returns a memory instruction's mask in the form of a swizzle.
func (t *Transfer) MaskSelects() (selects [4]uint8) {
	for c := range uint8(4) {
		selects[c] = c
		if t.Mask>>c&1 == 0 {
			selects[c] = SelectMasked
		}
	}
	return selects
}

func (w *printer) group(g *Group, line Line) {
	w.groups++
	slots := g.Slots(w.Chip)
	for i := range g.Instrs {
		in := &g.Instrs[i]
		w.start(" ", line.Word, 2)
		w.when(i == 0, "%4d", w.groups)
		w.when(i != 0, "    ")
		w.printf(" %c:%c%c %c %s ", slotNames[slots[i]], " M"[bit(in.UpdateExec, 0)], " P"[bit(in.UpdatePred, 0)], " ?01"[in.Predicate], in.Mnemonic())
		w.pad(60)
		destination := g.Destination(w.Chip, i)
		w.printf("%s", destination)
		for s := range in.Operands() {
			w.printf(", ")
			w.when(s == 0, " ")
			w.printf("%s", g.Operand(i, s))
		}
		if in.Swizzle != 0 {
			// Mesa leaves Cayman's address registers out when it counts columns.
			if w.Chip == Cayman && in.Op == OpMovaInt {
				w.pad(75 + len(destination))
			}
			w.pad(75)
			w.printf("  BS:%d", in.Swizzle)
		}
		line.Index = i
		w.finish(line)
		line.Word += 2
	}
	line.Index = -1
	for _, literal := range g.Literals[:g.LiteralCount()] {
		w.start(" ", line.Word, 1)
		w.pad(60)
		w.printf(" %s (%d)", floatText(literal), int32(literal))
		w.finish(line)
		line.Word++
	}
}

// floatText prints a float as C's %f does.
func floatText(bits uint32) string {
	sign, magnitude := [...]string{"", "-"}[bits>>31], float64(math.Float32frombits(bits<<1>>1))
	switch {
	case math.IsNaN(magnitude):
		return sign + "nan"
	case math.IsInf(magnitude, 0):
		return sign + "inf"
	}
	return sign + strconv.FormatFloat(magnitude, 'f', 6, 64)
}

// Mnemonic returns the operation's name with its output modifiers.
func (in *ALU) Mnemonic() string {
	return in.Op.String() + [...]string{"", "*2", "*4", "/2"}[in.Scale&3] + [...]string{"", "_sat"}[bit(in.Clamp, 0)]
}

func (in *ALU) indexText(number int, relative bool) string {
	if !relative {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%d%s", number, [...]string{0: "+AR", 4: "+AL", 6: "+AR", 7: ""}[in.IndexMode&7])
}

func (in *ALU) registerText(gpr int, relative bool) string {
	file := "R"
	if gpr >= int(SelTemp) {
		file, gpr = "T", gpr-int(SelTemp)
	}
	if relative {
		return file + "[" + in.indexText(gpr, true) + "]"
	}
	return file + strconv.Itoa(gpr)
}

// Destination returns where instruction i puts its result, as the listing has it.
func (g *Group) Destination(chip Chip, i int) string {
	in := &g.Instrs[i]
	channel := "." + slotNames[in.Chan:in.Chan+1]
	switch {
	case chip == Cayman && in.Op == OpMovaInt:
		return [...]string{"AR", "CF_IDX0", "CF_IDX1"}[in.LoadsIndex(chip)]
	case !in.Writes():
		return "__" + channel
	case in.Dst == DiscardGPR && !in.DstRel && g.Slots(chip)[i] == SlotT:
		return "PS" + channel
	case in.Dst == DiscardGPR && !in.DstRel:
		return "PV" + channel
	}
	return in.registerText(int(in.Dst), in.DstRel) + channel
}

var operandNames = [512]string{
	SelQueue: "LDS_OQ_A.", SelQueuePop: "LDS_OQ_A_POP.", SelPV: "PV.", SelPS: "PS",
	SelWaveID: "HW_WAVE_ID", SelSIMDID: "SIMD_ID", SelEngineID: "SE_ID",
	SelZero: "0", SelOne: "1.0", SelIntOne: "1", SelIntMinusOne: "-1", SelHalf: "0.5",
}

// Operand returns source s of instruction i, as the listing has it.
func (g *Group) Operand(i, s int) string {
	in := &g.Instrs[i]
	src := in.Src[s]
	text := operandNames[src.Sel]
	switch set, k, cached := src.Sel.Cache(); {
	case src.Sel.IsGPR():
		text = in.registerText(int(src.Sel), src.Rel) + "."
	case cached:
		text = fmt.Sprintf("KC%d[%s].", set, in.indexText(k, src.Rel))
	case src.Sel >= SelParam:
		text = fmt.Sprintf("Param%d", src.Sel-SelParam)
	case src.Sel == SelLiteral:
		text = fmt.Sprintf("[0x%08X %s]", g.Literals[src.Chan], floatText(g.Literals[src.Chan]))
	case text == "":
		text = fmt.Sprintf("??IMM_%d", src.Sel)
	}
	if strings.HasSuffix(text, ".") {
		text += slotNames[src.Chan : src.Chan+1]
	}
	if src.Abs {
		text = "|" + text + "|"
	}
	if src.Neg {
		text = "-" + text
	}
	return text
}

func (w *printer) fetch(f *Fetch) {
	w.printf(" %s ", f.Op)
	w.pad(50)
	w.printf("R%d.%s, R%d.", f.Dst, selectsText(f.DstSelect[:]), f.Src)
	switch f.Op.Form() {
	case FormTexture:
		w.texture(f)
		return
	case FormScratch:
		w.printf("%s,  RID:0  ", selectsText(f.SrcSelect[:2]))
		w.when(f.Uncached, "UNCACHED ")
		w.when(f.Indexed, "INDEXED:1 ")
		w.printf("ELEM_SIZE:%d ", f.ElemSize)
		w.when(f.Burst != 0, "BURST_COUNT:%d ", f.Burst)
		w.printf("ARRAY_BASE:%d ARRAY_SIZE:%d ", f.Base, f.ArraySize)
	default:
		w.printf("%s", selectsText(f.SrcSelect[:1]))
		w.when(f.ByteOffset != 0, " +%db", f.ByteOffset)
		w.printf(",  RID:%d %s ", f.Resource, [...]string{"VERTEX", "INSTANCE", "", "?"}[f.Type])
		w.when(f.MegaCount != 0, "MFC:%d ", f.MegaCount)
		w.when(f.ResourceIndex != IndexNone, "SQ_%s ", f.ResourceIndex)
	}
	w.printf("UCF:%d FMT(DTA:%d NUM:%d COMP:%d MODE:%d)", bit(f.FormatFromResource, 0), f.Format, f.NumFormat, bit(f.Signed, 0), bit(f.SRF, 0))
}

func (w *printer) texture(f *Fetch) {
	w.printf("%s,  RID:%d ", selectsText(f.SrcSelect[:]), f.Resource)
	w.when(f.ResourceIndex != IndexNone, "RQ_%s", f.ResourceIndex)
	w.printf(", SID:%d  ", f.Sampler)
	w.when(f.SamplerIndex != IndexNone, "SQ_%s ", f.SamplerIndex)
	w.when(f.LodBias != 0, "LB:%d ", f.LodBias)
	w.printf("CT:")
	for _, texels := range f.Unnormalized {
		w.printf("%c", "NU"[bit(texels, 0)])
	}
	for i, offset := range f.Offset {
		w.when(offset != 0, " O%c:%d", "XYZ"[i], offset)
	}
}
