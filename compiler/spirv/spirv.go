// Package spirv is the front end for SPIR-V, binary or as assembly text.
//
// Composites become flat lists of scalars, and pointers are followed while
// translating, so each call gets a function of its own, made for the pointers
// that it passes. Phis, and values that outlive the arm or loop that defines
// them, go through locals, which the optimiser turns back into values.
package spirv

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/builtin"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/assembly"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// Options choose among a module's entry points. With only one, neither is needed.
type Options struct {
	Entry string
	Stage ir.Stage
}

// Recognise reports whether source is a binary module, or starts as assembly text does.
func Recognise(source []byte) bool {
	return assembly.IsBinary(source) || assembly.IsText(string(source))
}

// Parse translates one entry point. An error of the input is a diag.List; the
// lines of a binary module are those of its disassembly by spirv-dis.
func Parse(source []byte, o Options) (m *ir.Module, err error) {
	if len(source) > diag.MaxSourceBytes {
		return nil, diag.Errorf(1, 0, "the source is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	t := &translator{escapes: map[uint32]bool{}, breaksFromWithin: map[uint32]bool{}, matrixUses: map[uint32]int{}}
	if assembly.IsBinary(source) {
		t.code, err = assembly.Decode(source)
	} else if assembly.IsText(string(source)) {
		t.code, t.textNames, err = assembly.Assemble(string(source))
	} else {
		err = diag.Errorf(1, 1, "this is neither a SPIR-V module nor its assembly text")
	}
	if err != nil {
		return nil, err
	}
	defer func() {
		if problem := recover(); problem != nil {
			list, ok := problem.(diag.List)
			if !ok {
				panic(problem)
			}
			m, err = nil, list
		}
	}()
	t.index()
	entry := t.chooseEntry(o)
	for learnt := -1; learnt < len(t.escapes)+len(t.breaksFromWithin); {
		learnt = len(t.escapes) + len(t.breaksFromWithin)
		t.translate(entry)
	}
	return t.m, t.verify()
}

type instruction = assembly.Instruction

// translator holds what is known of the module. An error panics with a diag.List.
type translator struct {
	code      []instruction
	textNames []string
	objects   map[uint32]*object
	in        *instruction // the one being translated

	highestBinding builtin.Bindings
	keepsOrder     bool // something is precise or invariant
	matrixUses     map[uint32]int

	// A translation finds out which values outlive their scope, and which switches
	// are left from within another construct. It is then done again, knowing that.
	escapes, breaksFromWithin map[uint32]bool

	translation
}

// translation is what is made anew by each attempt.
type translation struct {
	m       *ir.Module
	b       builtin.Builder
	frame   *frame
	depth   int
	work    int
	emitted int

	integerPixelCenter bool

	outputs  []*storage
	textures []*combination
	uniforms map[string]int // the offsets of the loose ones that stand for built-in inputs
}

// object is what an id names.
type object struct {
	at          int // its instruction, or -1
	name        string
	decorations []decoration
	members     map[uint32]*object

	typ   *typ
	value value
	// onPath marks a function or block that is being translated.
	onPath bool
}

type decoration struct{ kind, operand uint32 }

func (o *object) decoration(kind uint32) (operand int, found bool) {
	for _, d := range o.decorations {
		if d.kind == kind {
			return int(d.operand), true
		}
	}
	return 0, false
}

func (o *object) has(kind uint32) bool {
	_, found := o.decoration(kind)
	return found
}

func (o *object) member(n uint32) *object {
	if o.members == nil {
		o.members = map[uint32]*object{}
	}
	if o.members[n] == nil {
		o.members[n] = &object{}
	}
	return o.members[n]
}

func (o *object) decorate(with ...decoration) {
	for _, d := range with {
		if !o.has(d.kind) && d.kind <= grammar.DecorationInputAttachmentIndex { // later ones are hints, or come with features that are refused
			o.decorations = append(o.decorations, d)
		}
	}
}

func (t *translator) fail(format string, args ...any) {
	panic(diag.Errorf(t.in.Line, t.in.Column, format, args...))
}

// lacks refuses a feature, named in the plural.
func (t *translator) lacks(feature string) { t.fail("%s are not supported", feature) }

func (t *translator) require(ok bool, what string) {
	if !ok {
		t.fail("invalid %s: %s", t.in.Op, what)
	}
}

// spend bounds the work on a module that expands far beyond its size.
func (t *translator) spend(n int) {
	size := t.emitted + len(t.m.Locals)
	if t.b.Func != nil {
		size += len(t.b.Func.Code)
	}
	if t.work += n; t.work > 20*diag.MaxInstructions || size > diag.MaxInstructions {
		t.fail("the shader is too large: it expands to more than %d instructions", diag.MaxInstructions)
	}
}

func (t *translator) object(id uint32) *object {
	o := t.objects[id]
	if o == nil {
		o = &object{at: -1}
		t.objects[id] = o
	}
	return o
}

func (t *translator) idName(id uint32) string {
	if int(id) < len(t.textNames) {
		return t.textNames[id]
	}
	return "%" + strconv.Itoa(int(id))
}

// definition returns the instruction that defines an id.
func (t *translator) definition(id uint32) *instruction {
	o := t.object(id)
	if o.at < 0 {
		var known []string
		for _, in := range t.code[:min(len(t.code), 4000)] {
			if name := t.idName(in.Result); in.Result != 0 && len(name) < 60 && t.textNames != nil {
				known = append(known, name)
			}
		}
		t.fail("%.60s is never defined%s", t.idName(id), diag.Suggest(t.idName(id), known))
	}
	return &t.code[o.at]
}

// arg returns a word of the current instruction.
func (t *translator) arg(k int) uint32 {
	t.require(k < len(t.in.Args), "an operand is missing")
	return t.in.Args[k]
}

// index finds every id's instruction, name and decorations.
func (t *translator) index() {
	t.objects, t.in = make(map[uint32]*object, len(t.code)), &instruction{Line: 1}
	for i := range t.code {
		t.in = &t.code[i]
		if id := t.in.Result; id != 0 {
			if t.object(id).at >= 0 {
				t.fail("%s is defined twice", t.idName(id))
			}
			t.object(id).at = i
		}
		switch args := t.in.Args; t.in.Op {
		case grammar.OpName:
			t.object(args[0]).name = assembly.Text(args[1:])
		case grammar.OpMemberName:
			t.object(args[0]).member(args[1]).name = assembly.Text(args[2:])
		case grammar.OpDecorate:
			t.decorate(t.object(args[0]), decoration{args[1], args[len(args)-1]})
		case grammar.OpMemberDecorate:
			t.decorate(t.object(args[0]).member(args[1]), decoration{args[2], args[len(args)-1]})
		case grammar.OpGroupDecorate:
			for _, id := range args[1:] {
				t.object(id).decorate(t.object(args[0]).decorations...)
			}
		case grammar.OpGroupMemberDecorate:
			for k := 1; k < len(args); k += 2 {
				t.object(args[k]).member(t.arg(k + 1)).decorate(t.object(args[0]).decorations...)
			}
		default:
			t.countMatrixUses()
		}
	}
}

func (t *translator) decorate(o *object, d decoration) {
	switch o.decorate(d); d.kind {
	case grammar.DecorationBinding:
		t.highestBinding = max(t.highestBinding, builtin.Bindings(d.operand))
	case grammar.DecorationNoContraction, grammar.DecorationInvariant:
		t.keepsOrder = true
	}
}

var stages = map[uint32]ir.Stage{
	grammar.ExecutionModelVertex: ir.Vertex, grammar.ExecutionModelFragment: ir.Fragment, grammar.ExecutionModelGLCompute: ir.Compute,
}

func (t *translator) chooseEntry(o Options) *instruction {
	var all []string
	var chosen []*instruction
	for i := range t.code {
		if in := &t.code[i]; in.Op == grammar.OpEntryPoint {
			name := assembly.Text(in.Args[2:])
			t.in, all = in, append(all, strconv.Quote(name)+" ("+grammar.ExecutionModel.Name(in.Args[0])+")")
			if (o.Entry == "" || o.Entry == name) && (o.Stage == ir.StageUnknown || o.Stage == stages[in.Args[0]]) {
				chosen = append(chosen, in)
			}
		}
	}
	list := strings.Join(all[:min(len(all), 20)], ", ")
	switch {
	case len(all) == 0:
		t.fail("the module has no OpEntryPoint")
	case len(chosen) == 0:
		t.fail("no entry point has the name and stage asked for; the module has %s", list)
	case len(chosen) > 1:
		t.fail("the module has several entry points; choose one by its name or stage: %s", list)
	}
	if t.in = chosen[0]; stages[t.in.Args[0]] == ir.StageUnknown {
		t.lacks(strings.ToLower(strings.NewReplacer("Control", " control", "Evaluation", " evaluation").Replace(grammar.ExecutionModel.Name(t.in.Args[0]))) + " shaders")
	}
	return t.in
}

// translate builds main, which sets up the variables, calls the entry point and writes the outputs.
func (t *translator) translate(entry *instruction) {
	main := &ir.Func{Name: "main"}
	t.translation = translation{m: &ir.Module{Funcs: []*ir.Func{main}}, uniforms: map[string]int{}}
	t.m.Stage, t.b.Func = stages[entry.Args[0]], main
	for i := 0; i < len(t.code) && t.code[i].Op != grammar.OpFunction; i++ {
		t.move(&t.code[i])
		t.declare(entry)
	}
	if t.move(entry); t.m.Stage == ir.Compute {
		t.setWorkgroupSize(entry)
	}
	t.bindInterface(entry)
	t.move(entry)
	t.require(t.call(entry.Args[1], nil).typ.kind == voidKind, "an entry point returns nothing")
	t.writeOutputs()
	t.b.Finish()
}

// move makes an instruction the current one.
func (t *translator) move(in *instruction) {
	t.in, t.b.Line, t.b.Flags = in, int32(in.Line), 0
	if in.Result == 0 {
		return
	}
	o := t.object(in.Result)
	if o.has(grammar.DecorationRelaxedPrecision) {
		t.b.Flags |= ir.Relaxed
	}
	if o.has(grammar.DecorationNoContraction) {
		t.b.Flags |= ir.Precise
	}
}

// harmlessModes change nothing in the code, or are handled elsewhere.
var harmlessModes = []uint32{
	grammar.ExecutionModeOriginUpperLeft, grammar.ExecutionModeOriginLowerLeft, grammar.ExecutionModeEarlyFragmentTests,
	grammar.ExecutionModeDepthReplacing, grammar.ExecutionModeDepthGreater, grammar.ExecutionModeDepthLess,
	grammar.ExecutionModeDepthUnchanged, grammar.ExecutionModeLocalSize, grammar.ExecutionModeLocalSizeId,
}

// declare handles an instruction outside any function.
func (t *translator) declare(entry *instruction) {
	switch op := t.in.Op; {
	case op == grammar.OpExecutionMode || op == grammar.OpExecutionModeId:
		switch {
		case t.arg(0) != entry.Args[1]:
		case t.arg(1) == grammar.ExecutionModePixelCenterInteger:
			t.integerPixelCenter = true
		case !slices.Contains(harmlessModes, t.arg(1)):
			t.fail("the execution mode %s is not supported", grammar.ExecutionMode.Name(t.arg(1)))
		}
	case strings.HasPrefix(op.String(), "OpType") && t.in.Result != 0:
		t.object(t.in.Result).typ = t.declareType()
	case t.in.Type == 0 || op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR:
	case t.anyType(t.in.Type).lacks != "":
		t.object(t.in.Result).value = value{typ: t.anyType(t.in.Type)} // refused if it is used
	case op == grammar.OpVariable:
		t.declareVariable()
	default:
		t.define(t.constant())
	}
}

func (t *translator) setWorkgroupSize(entry *instruction) {
	var size, builtIn []ir.Value
	for i := 0; i < len(t.code) && t.code[i].Op != grammar.OpFunction; i++ {
		in := &t.code[i]
		if which, ok := t.object(in.Result).decoration(grammar.DecorationBuiltIn); ok && which == grammar.BuiltInWorkgroupSize {
			builtIn = t.object(in.Result).value.scalars
		}
		if in.Op != grammar.OpExecutionMode && in.Op != grammar.OpExecutionModeId || in.Args[0] != entry.Args[1] {
			continue
		}
		for _, word := range in.Args[2:] {
			if in.Args[1] == grammar.ExecutionModeLocalSizeId {
				size = append(size, t.value(word).scalars...)
			} else {
				size = append(size, ir.Const(ir.I32, word))
			}
		}
	}
	if len(builtIn) == 3 {
		size = builtIn
	}
	t.require(len(size) == 3, "a compute shader needs one LocalSize")
	total := 1
	for axis, side := range size {
		t.m.LocalSize[axis], total = int(side.Bits()), total*int(min(side.Bits(), 1<<16))
	}
	if total < 1 || total > ir.MaxInvocations {
		t.fail("a workgroup has from 1 to %d invocations", ir.MaxInvocations)
	}
}

// verify reports what only the IR's rules show, such as a derivative in a vertex shader.
func (t *translator) verify() error {
	err := ir.Verify(t.m)
	if fault, ok := err.(*ir.Fault); ok { //nolint:errorlint // Verify does not wrap it
		t.in = &instruction{Line: int(fault.Func.Code[fault.Index].Line)}
		t.fail("invalid SPIR-V: %s", fault.Message)
	}
	return err
}
