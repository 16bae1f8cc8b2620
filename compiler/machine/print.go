package machine

import (
	"math"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// FormatVersion is the version of the text form.
const FormatVersion = 1

// Heading is what the first line of the text form says.
type Heading struct {
	Target string
	// Stage is the stage, or the pass, that made the text.
	Stage string
}

var sharedFlags = []string{"all_lanes", "glued", "bundled", "uniform", "conditional", "precise"}

// Print returns the text form, and for each of its lines the source line or 0.
// The last lines are the instructions, one each, in the order of Func.All.
func Print(f *Func, h Heading) (text string, lines []int32) {
	out := []byte("machine " + strconv.Itoa(FormatVersion) + " " + h.Target + " " + h.Stage + "\n" + ir.PrintInterface(&f.Interface))
	if f.FrameBytes > 0 {
		out = append(out, "frame "+strconv.Itoa(f.FrameBytes)+"\n"...)
	}
	for _, p := range f.Props {
		out = append(out, "set "+p.Name+" "+strconv.Itoa(p.Value)+"\n"...)
	}
	out = append(out, "\ncode\n"...)
	lines = make([]int32, strings.Count(string(out), "\n"))
	depth := 1
	for in := range f.All {
		if in.Op == OpElse || in.Op == OpEndIf || in.Op == OpEndLoop {
			depth--
		}
		out = append(f.appendInstr(append(out, strings.Repeat("  ", depth)...), in), '\n')
		lines = append(lines, in.Line)
		if in.Op == OpIf || in.Op == OpElse || in.Op == OpLoop {
			depth++
		}
	}
	return string(out), lines
}

// Text returns one instruction in the text form.
func (f *Func) Text(in *Instr) string { return string(f.appendInstr(nil, in)) }

// OperandText returns one operand in the text form.
func (f *Func) OperandText(o Operand) string { return string(f.appendOperand(nil, o, false)) }

func (f *Func) appendInstr(out []byte, in *Instr) []byte {
	for k, dst := range in.Dsts {
		if k > 0 {
			out = append(out, ", "...)
		}
		out = f.appendOperand(out, dst, true)
	}
	if len(in.Dsts) > 0 {
		out = append(out, " = "...)
	}
	info := f.Desc.Info(in.Op)
	out = append(out, info.Name...)
	for k, src := range in.Srcs {
		if k > 0 {
			out = append(out, ',')
		}
		out = f.appendOperand(append(out, ' '), src, false)
	}
	var notes []string
	for k, attr := range info.Attrs {
		if value := int(in.Attrs[k]); value > 0 && value < len(attr.Values) {
			notes = append(notes, attr.Name+"="+attr.Values[value])
		} else if value != 0 || attr.Values == nil && !in.Op.IsControl() {
			notes = append(notes, attr.Name+"="+strconv.Itoa(value))
		}
	}
	notes = appendBitNames(notes, uint32(in.Flags), sharedFlags)
	notes = appendBitNames(notes, uint32(in.Flags/FirstTargetFlag), f.Desc.Flags)
	if len(notes) > 0 {
		out = append(out, " {"+strings.Join(notes, " ")+"}"...)
	}
	return out
}

func appendBitNames(list []string, bits uint32, names []string) []string {
	for k, name := range names {
		if bits>>k&1 != 0 {
			list = append(list, name)
		}
	}
	return list
}

func (f *Func) appendOperand(out []byte, o Operand, isDst bool) []byte {
	var mods []string
	if o.Mods&Keep != 0 {
		mods = append(mods, "keep")
	}
	if o.Mods&Neg != 0 && o.Kind == Immediate {
		mods = append(mods, "neg") // a minus would become part of the number
	} else if o.Mods&Neg != 0 {
		out = append(out, '-')
	}
	mods = appendBitNames(mods, uint32(o.Mods/FirstTargetMod), f.Desc.Mods)
	for _, mod := range mods {
		out = append(out, mod+"("...)
	}
	bar := ""
	if o.Mods&Abs != 0 {
		bar = "|"
	}
	return append(out, bar+f.operandName(o, isDst)+bar+strings.Repeat(")", len(mods))...)
}

func (f *Func) operandName(o Operand, isDst bool) (name string) {
	index := ""
	if o.Mods&Indexed != 0 {
		index = "+i"
	}
	switch o.Kind {
	case None:
		return "_"
	case Immediate:
		return ImmediateText(o.Bits())
	case Memory:
		space := f.Desc.Spaces[o.Class]
		if name = space.Name; space.Banked {
			name += strconv.Itoa(int(o.Offset))
		}
		if space.Vec4 {
			return name + "[" + strconv.Itoa(int(o.Index>>2)) + index + "]." + "xyzw"[o.Index&3:][:1]
		}
		return name + "[" + strconv.Itoa(int(o.Index)) + index + "]"
	case Physical:
		name = f.Desc.Classes[o.Class].RegName(int(o.Index))
	case Virtual:
		name = "%" + strconv.Itoa(int(o.Index))
		r := f.Regs[o.Index]
		class := &f.Desc.Classes[r.Class]
		if isDst && r.Class != 0 {
			name += ":" + class.Name
		}
		if isDst && r.Pinned {
			name += "@" + class.RegName(int(r.Unit))
		}
	}
	if o.Len > 0 {
		name += "[" + strconv.Itoa(int(o.Offset)) + index + " of " + strconv.Itoa(int(o.Len)) + "]"
	}
	return name
}

// ImmediateText guesses the most readable spelling; each gives the same bits back.
func ImmediateText(bits uint32) string {
	if n := int32(bits); n > -1<<16 && n < 1<<16 {
		return strconv.Itoa(int(n))
	}
	if x := float64(math.Float32frombits(bits)); math.Abs(x) >= 1e-9 && math.Abs(x) <= 1e9 {
		text := strconv.FormatFloat(x, 'f', -1, 32)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return text
	}
	return "0x" + strconv.FormatUint(uint64(bits), 16)
}
