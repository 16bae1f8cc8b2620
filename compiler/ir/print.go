package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Line is one line of the text form.
type Line struct {
	Text string
	// Source is the line that the instruction came from, or 0.
	Source int
}

// Print returns the text form of a valid module, which Parse reads back.
func Print(m *Module) string {
	text, _ := PrintWithLines(m)
	return text
}

// PrintWithLines returns the text form, and the source line of each of its lines.
func PrintWithLines(m *Module) (text string, sources []int32) {
	var joined strings.Builder
	for _, line := range PrintLines(m) {
		joined.WriteString(line.Text)
		joined.WriteByte('\n')
		sources = append(sources, int32(line.Source))
	}
	return joined.String(), sources
}

// PrintLines returns the text form line by line.
func PrintLines(m *Module) []Line {
	p := printer{m: m, labels: printDeclarations(&m.Interface), byOffset: make([][]int, len(m.Buffers))}
	p.line("ir version " + strconv.Itoa(TextVersion))
	for text := range strings.Lines(p.labels.String()) {
		p.line(strings.TrimSuffix(text, "\n"))
	}
	for _, l := range m.Locals {
		label, length := p.labels.label(l.Name, "local"), l.Len
		if length == 1 {
			length = 0
		}
		p.locals = append(p.locals, label)
		p.line("local " + label + ": " + shapeText(l.Type, 1, l.Width, length))
	}
	functions := labeller{"main": 1}
	p.functions = []string{"main"}
	for _, f := range m.Funcs[1:] {
		p.functions = append(p.functions, functions.label(f.Name, "function"))
	}
	for n, f := range m.Funcs {
		p.function(f, p.functions[n])
	}
	return p.lines
}

type printer struct {
	m                 *Module
	labels            *declarationPrinter
	locals, functions []string
	byOffset          [][]int // each buffer's members, sorted on first need
	lines             []Line

	f       *Func
	partner []int32
	names   []string      // by instruction
	results map[int][]int // the OpResults of each tuple
	named   int
	depth   int
	source  int
}

func (p *printer) line(text string) {
	const deepestIndent = 32
	p.lines = append(p.lines, Line{strings.Repeat("  ", min(p.depth, deepestIndent)) + text, p.source})
}

func (p *printer) function(f *Func, label string) {
	p.f, p.partner, p.names, p.results, p.named, p.source = f, f.Partners(), make([]string, len(f.Code)), map[int][]int{}, 0, 0
	params := make([]string, len(f.Params))
	for k := range params {
		params[k] = p.fresh()
	}
	for i := range f.Code {
		switch in := &f.Code[i]; in.Op {
		case OpParam:
			p.names[i] = params[in.Imm]
		case OpResult:
			tuple := f.Args(i)[0].Index()
			p.results[tuple] = append(p.results[tuple], i)
		}
	}
	for k, t := range f.Params {
		params[k] += ": " + t.String()
	}
	header := "func " + label + "(" + strings.Join(params, ", ") + ")"
	for k, t := range f.Results {
		header += [2]string{": ", ", "}[min(k, 1)] + t.String()
	}
	p.line("")
	p.line(header + " {")
	p.depth = 1
	for i := range f.Code {
		switch p.source = int(f.Code[i].Line); {
		case f.Code[i].Op.Is(Control):
			p.control(i)
		case !f.Code[i].Op.implicit():
			p.line(p.destinations(i) + flagText(f.Code[i].Flags, "", " ") + p.operation(i))
		}
	}
	p.depth, p.source = 0, 0
	p.line("}")
}

func (p *printer) fresh() string {
	p.named++
	return "%" + strconv.Itoa(p.named)
}

func flagText(flags Flags, before, after string) (text string) {
	for bit, name := range flagNames {
		if flags&(1<<bit) != 0 {
			text += before + name + after
		}
	}
	return text
}

func (p *printer) value(v Value) string {
	if v.IsInstr() {
		return p.names[v.Index()]
	}
	return v.Literal()
}

func (p *printer) values(values []Value) string {
	texts := make([]string, len(values))
	for k, v := range values {
		texts[k] = p.value(v)
	}
	return strings.Join(texts, ", ")
}

func (p *printer) withValues(word string, values []Value) string {
	return strings.TrimSuffix(word+" "+p.values(values), " ")
}

func assignment(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return strings.Join(names, ", ") + " = "
}

// phis names the run of phis after a marker.
func (p *printer) phis(marker int) []string {
	names := make([]string, p.f.PhiCount(marker))
	for k := range names {
		i := marker + 1 + k
		p.names[i] = p.fresh()
		names[k] = p.names[i] + flagText(p.f.Code[i].Flags, " ", "")
	}
	return names
}

func (p *printer) control(i int) {
	op, args := p.f.Code[i].Op, p.f.Args(i)
	switch op {
	case OpIf:
		p.line(assignment(p.phis(int(p.partner[p.partner[i]]))) + "if " + p.value(args[0]) + " {")
		p.depth++
	case OpLoop:
		header, carried := assignment(p.phis(int(p.partner[i])))+"loop ", p.phis(i)
		for k := range carried {
			carried[k] += " = " + p.value(args[k])
		}
		if len(carried) > 0 {
			header += "(" + strings.Join(carried, ", ") + ") "
		}
		p.line(header + "{")
		p.depth++
	case OpElse, OpEndIf, OpEndLoop:
		if len(args) > 0 {
			p.line(p.withValues("yield", args))
		}
		if p.depth--; op != OpElse {
			p.line("}")
			return
		}
		if int(p.partner[i]) != i+1 || len(p.f.Args(i+1)) > 0 {
			p.line("} else {")
		}
		p.depth++
	default:
		if i < len(p.f.Code)-1 || len(args) > 0 {
			p.line(p.withValues(op.String(), args))
		}
	}
}

func (p *printer) destinations(i int) string {
	in := &p.f.Code[i]
	if in.Type == Void {
		return ""
	}
	if in.Type != Tuple {
		p.names[i] = p.fresh()
		return p.names[i] + " = "
	}
	var names []string
	results := p.results[i]
	slices.SortStableFunc(results, func(a, b int) int { return cmp.Compare(p.f.Code[a].Imm, p.f.Code[b].Imm) })
	for n, r := range results {
		k := int(p.f.Code[r].Imm)
		if k < len(names) {
			p.names[r] = p.names[results[n-1]]
			continue
		}
		p.names[r] = p.fresh()
		names = append(names, slices.Repeat([]string{"_"}, k-len(names))...)
		names = append(names, p.names[r]+flagText(p.f.Code[r].Flags&^in.Flags, " ", ""))
	}
	return assignment(names)
}

func component(c uint32, width int) string {
	if width == 1 {
		return ""
	}
	return "." + componentNames[c:c+1]
}

func (p *printer) operation(i int) string {
	in, args := &p.f.Code[i], p.f.Args(i)
	name := in.Op.String()
	switch in.Op {
	case OpCall:
		return "call " + p.functions[in.Imm] + "(" + p.values(args) + ")"
	case OpTexture:
		return p.texture(i)
	case OpInput:
		return "input " + p.labels.inputs[in.Imm] + component(in.Aux, p.m.Inputs[in.Imm].Width)
	case OpOutput:
		return "output " + p.labels.outputs[in.Imm] + component(in.Aux, p.m.Outputs[in.Imm].Width) + ", " + p.values(args)
	case OpSystem:
		return "system " + systemValues[in.Imm].name + component(in.Aux, systemValues[in.Imm].width)
	case OpGet:
		return "get " + p.local(in, optional(args, 0))
	case OpSet:
		return "set " + p.local(in, optional(args, 1)) + ", " + p.value(args[0])
	case OpUniform, OpLoad:
		suffix, place := p.memory(in, in.Type, in.Aux, optional(args, 0))
		return name + suffix + " " + place
	case OpStore:
		suffix, place := p.memory(in, args[0].Type(), in.Aux, args[1])
		return name + suffix + " " + place + ", " + p.value(args[0])
	case OpAtomic:
		offset, address := uint32(0), args[1]
		if address.IsConst() {
			offset, address = address.Bits(), None
		}
		_, place := p.memory(in, I32, offset, address)
		return "atomic." + atomicNames[in.Aux] + " " + place + ", " + p.values(append([]Value{args[0]}, args[2:]...))
	}
	return p.withValues(name, args)
}

func optional(args []Value, k int) Value {
	if k < len(args) {
		return args[k]
	}
	return None
}

// index writes a subscript. A constant operand keeps its type, to tell it from the fixed part.
func (p *printer) index(element int, v Value) string {
	text := p.value(v)
	if v.IsConst() {
		text = "i32(" + text + ")"
	}
	switch {
	case v == None:
		text = strconv.Itoa(element)
	case element != 0:
		text += " + " + strconv.Itoa(element)
	}
	return "[" + text + "]"
}

func (p *printer) local(in *Instr, index Value) string {
	text, local := p.locals[in.Imm], &p.m.Locals[in.Imm]
	if local.Len > 1 || index != None {
		text += p.index(int(int32(in.Aux)>>2), index)
	}
	return text + component(in.Aux&3, local.Width)
}

// memory writes a word of a buffer by its member if it can, else by its offset and type.
func (p *printer) memory(in *Instr, t Type, offset uint32, extra Value) (typeSuffix, place string) {
	if in.Op != OpUniform && extra == Int(0) {
		extra = None
	}
	n, element, column, row := p.memberAt(int(in.Imm), int(offset))
	if n < 0 || p.m.Buffers[in.Imm].Members[n].wordType() != t {
		typeSuffix, place = "."+t.String(), p.labels.buffers[in.Imm]+"@"+strconv.Itoa(int(int32(offset)))
	} else {
		m := &p.m.Buffers[in.Imm].Members[n]
		place = p.labels.members[in.Imm][n]
		if m.Len != 0 && in.Op == OpUniform && m.ArrayStride == 16 {
			place, extra = place+p.index(element, extra), None
		} else if m.Len != 0 {
			place += p.index(element, None)
		}
		if m.Columns > 1 {
			place += p.index(column, None)
		}
		place += component(uint32(row), m.Rows)
	}
	if extra != None {
		place += " + " + p.value(extra)
	}
	return typeSuffix, place
}

// memberAt returns the member that holds the word at an offset, or -1, and where in it that is.
func (p *printer) memberAt(buffer, offset int) (n, element, column, row int) {
	members := p.m.Buffers[buffer].Members
	if p.byOffset[buffer] == nil {
		for i := range members {
			p.byOffset[buffer] = append(p.byOffset[buffer], i)
		}
		slices.SortStableFunc(p.byOffset[buffer], func(a, b int) int { return members[a].Offset - members[b].Offset })
	}
	beyond, _ := slices.BinarySearchFunc(p.byOffset[buffer], offset+1, func(i, target int) int { return members[i].Offset - target })
	if beyond == 0 {
		return -1, 0, 0, 0
	}
	n = p.byOffset[buffer][beyond-1]
	m := &members[n]
	offset -= m.Offset
	if m.Len != 0 && m.ArrayStride > 0 {
		element, offset = offset/m.ArrayStride, offset%m.ArrayStride
	}
	columnStride, rowStride := m.strides()
	for k := 0; k < max(m.Columns, 1)*m.Rows && (element < max(m.Len, 1) || m.Len < 0 && element < maxLength); k++ {
		if column, row = k/m.Rows, k%m.Rows; column*columnStride+row*rowStride == offset {
			return n, element, column, row
		}
	}
	return -1, 0, 0, 0
}

func (p *printer) texture(i int) string {
	in, args := &p.f.Code[i], p.m.TexArgs(p.f, i)
	form, text := in.TexForm(), "texture"
	if form.Kind >= TexFetch {
		text += "." + texKindNames[form.Kind-TexFetch]
	}
	text += " " + p.labels.textures[in.Imm]
	if len(args.Coords) > 0 {
		text += "(" + p.values(args.Coords) + ")"
	}
	level := "lod"
	if form.Kind == TexBias {
		level = "bias"
	}
	keys := [...]string{"layer", "compare", level, "ddx", "ddy", "offset", "index"}
	for k, values := range [...][]Value{{args.Layer}, {args.Compare}, {args.Level}, args.DDX, args.DDY, args.Offset, {args.Index}} {
		if len(values) > 1 {
			text += " " + keys[k] + "=(" + p.values(values) + ")"
		} else if optional(values, 0) != None {
			text += " " + keys[k] + "=" + p.values(values)
		}
	}
	if form.Kind == TexGather && form.Channel != 0 {
		text += " channel=" + strconv.Itoa(int(form.Channel))
	}
	return text
}
