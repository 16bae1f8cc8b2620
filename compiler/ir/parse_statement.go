package ir

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// destination is one scalar on the left of "=": a variable, a place, or neither for "_".
type destination struct {
	variable *variable
	place    *place
	flags    Flags
}

func (p *parser) statement(yielded *[]operand) {
	start := p.at
	if !p.b.Reachable() {
		p.report(start, "no path leads to this line")
		for ; !p.sees('}'); p.at++ {
			if p.sees('{') {
				p.at = int(p.tokens[p.at].link)
			}
		}
		return
	}
	p.b.Line, p.b.Flags = p.tokens[start].line, 0
	var destinations []destination
	if p.startsAssignment(start) || p.sees(tokenWord) && !reserved(p.text(start)) && strings.IndexByte(".[=,", p.kind(start+1)) >= 0 {
		destinations = p.destinations()
	}
	p.b.Flags = p.flags()
	at := p.at
	op := OpNamed(p.text(p.at))
	var values []Value
	switch {
	case destinations == nil && p.acceptWord("yield"):
		p.yield(yielded)
	case op != OpInvalid:
		p.at++
		values = p.operation(op, destinations)
	case destinations == nil || p.sees(tokenWord) && p.looksLikeOperation():
		p.unknownOperation()
	default:
		values = p.copies(destinations)
	}
	if len(values) < len(destinations) || len(values) > len(destinations) && destinations != nil {
		p.fail(at, "this gives %d values, but the left side takes %d", len(values), len(destinations))
	}
	p.b.Line = p.tokens[start].line
	for k, d := range destinations {
		if d.variable != nil {
			d.variable.value, d.variable.conflict = values[k], false
		} else if d.place != nil {
			p.write(d.place, operand{value: values[k], token: at})
		}
	}
}

// looksLikeOperation tells a misspelt operation from a misspelt operand by what follows it.
func (p *parser) looksLikeOperation() bool {
	next := p.kind(p.at + 1)
	return next == tokenValue || next == tokenWord || next == tokenNumber || next == '-'
}

// reversed gives, for the comparisons that the IR lacks, the one to use with its operands swapped.
var reversed = map[string]Op{"fgt": OpFLt, "fle": OpFGe, "igt": OpILt, "ile": OpIGe, "ugt": OpULt, "ule": OpUGe}

// unknownOperation explains the habits of other languages, where the nearest spelling would mislead.
func (p *parser) unknownOperation() {
	name := p.text(p.at)
	if op, ok := reversed[name]; ok {
		p.fail(p.at, "there is no %s; use %s with the operands swapped", name, op)
	}
	if name == "for" || name == "while" {
		p.fail(p.at, "there is no %s; use loop, with a break", name)
	}
	var typed []string
	for _, prefix := range []string{"f", "i", "u"} {
		if OpNamed(prefix+name) != OpInvalid {
			typed = append(typed, strconv.Quote(prefix+name))
		}
	}
	if typed != nil {
		p.fail(p.at, "unknown operation %q; did you mean %s?", name, strings.Join(typed, " or "))
	}
	p.oneOf("operation", operationNames())
}

func operationNames() []string {
	names := []string{"yield"}
	for op := range OpCount {
		if !op.implicit() {
			names = append(names, op.String())
		}
	}
	return names
}

func (p *parser) flags() (flags Flags) {
	for bit := slices.Index(flagNames, p.text(p.at)); bit >= 0; bit = slices.Index(flagNames, p.text(p.at)) {
		flags |= 1 << bit
		p.at++
	}
	return flags
}

func (p *parser) destinations() (destinations []destination) {
	for more := true; more; more = p.accept(',') {
		switch {
		case p.accept(tokenValue):
			v := p.variable(p.at - 1)
			destinations = append(destinations, destination{variable: v, flags: p.flags()})
		case p.acceptWord("_"):
			destinations = append(destinations, destination{})
		default:
			for _, place := range p.places(Void) {
				destinations = append(destinations, destination{place: &place})
			}
		}
	}
	p.expectMark('=')
	return destinations
}

func (p *parser) yield(yielded *[]operand) {
	at := p.at - 1
	operands := p.operands()
	if yielded == nil || !p.sees('}') && p.kind(p.at+1) != '}' {
		p.fail(at, "yield must be the last line of an arm or of a loop's body")
	}
	*yielded = operands
}

// copies reads a right side of operands alone.
func (p *parser) copies(destinations []destination) (values []Value) {
	for k, o := range p.operands() {
		if k < len(destinations) && destinations[k].place != nil {
			values = append(values, p.typed(o, destinations[k].place.typ))
		} else {
			values = append(values, p.natural(o))
		}
	}
	return values
}

// emit adds an instruction, and fails at a token if it breaks a rule.
func (p *parser) emit(at int, op Op, t Type, imm, aux uint32, args ...Value) Value {
	p.spend(at, 16)
	v := p.b.Emit(op, t, imm, aux, args...)
	if message := p.m.checkOperation(p.b.Func, v.Index()); message != "" {
		p.fail(at, "%s", message)
	}
	return v
}

// operation reads what follows an operation's name, and returns its results.
func (p *parser) operation(op Op, destinations []destination) []Value {
	at := p.at - 1
	switch op {
	case OpIf:
		return p.ifElse(destinations)
	case OpLoop:
		return p.loop(destinations)
	case OpElse:
		p.fail(at, "else must follow the closing brace of an if")
	case OpBreak, OpContinue, OpReturn:
		p.jump(op)
	case OpBarrier, OpFence:
		p.emit(at, op, Void, 0, 0)
	case OpCall:
		return p.results(at, p.call(), destinations)
	case OpTexture:
		return p.results(at, p.texture(), destinations)
	case OpAtomic:
		return []Value{p.atomic()}
	case OpInput, OpSystem, OpUniform, OpGet, OpLoad, OpOutput, OpSet, OpStore:
		return p.access(op)
	default:
		if v := p.arithmetic(op); v.Type() != Void {
			return []Value{v}
		}
	}
	return nil
}

// arithmetic gives each literal the type that the signature and the other operands call for.
func (p *parser) arithmetic(op Op) Value {
	at := p.at - 1
	operands := p.operands()
	letters, _, _ := strings.Cut(op.Info().Signature, ":")
	if op == OpDiscard && len(operands) == 0 {
		operands = []operand{{value: True}}
	}
	if len(operands) != len(letters) {
		p.fail(at, "%s takes %d operands, not %d", op, len(letters), len(operands))
	}
	args := make([]Value, len(operands))
	for k, o := range operands {
		if args[k] = o.value; o.value != None {
			continue
		}
		t := signatureLetters[letters[k]][0]
		if letters[k] == 'a' {
			t = I32
		}
		for n, other := range operands {
			if letters[n] == letters[k] && other.value != None {
				t = other.value.Type()
				break
			} else if letters[n] == 'a' && letters[k] == 'a' && p.natural(other).Type() == F32 {
				t = F32
			}
		}
		args[k] = p.typed(o, t)
	}
	return p.emit(at, op, op.ResultType(args), 0, 0, args...)
}

// results reads the results of a tuple that have a destination.
func (p *parser) results(at int, tuple Value, destinations []destination) []Value {
	values, flags := make([]Value, len(destinations)), p.b.Flags
	for k, d := range destinations {
		t := p.m.tupleType(p.b.Func, tuple.Index(), uint32(k))
		if t == Void {
			p.fail(at, "this gives %d values, but the left side takes %d", k, len(destinations))
		}
		if p.b.Flags = flags | d.flags; d != (destination{}) {
			values[k] = p.emit(at, OpResult, t, uint32(k), 0, tuple)
		}
	}
	return values
}

func (p *parser) call() Value {
	at := p.at
	name := p.expect(tokenWord, "a function's name")
	n, ok := p.functions[name]
	if !ok {
		p.unknown(at, "function", slices.Sorted(maps.Keys(p.functions)))
	}
	return p.emit(at, OpCall, Tuple, uint32(n), 0, p.typedAll(at, name, p.parenthesised(), p.m.Funcs[n].Params)...)
}

// access reads an operation that names a place.
func (p *parser) access(op Op) (values []Value) {
	t := Void
	if p.accept('.') {
		t = p.scalarType()
	}
	at := p.at
	places := p.places(t)
	if read := places[0].op; op != read && op != writeOps[read] {
		p.fail(at, "%s cannot reach %s; use %s", op, p.text(at), read)
	}
	if !op.Is(Effect) {
		for i := range places {
			values = append(values, p.read(&places[i]))
		}
		return values
	}
	p.expectMark(',')
	operands := p.operands()
	if len(operands) != len(places) {
		p.fail(at, "this takes %d values, not %d", len(places), len(operands))
	}
	for i := range places {
		p.write(&places[i], operands[i])
	}
	return nil
}

func (p *parser) atomic() Value {
	p.expectMark('.')
	op := AtomicOp(p.oneOf("atomic operation", atomicNames))
	at := p.at
	places := p.places(I32)
	place := &places[0]
	if len(places) > 1 || place.op != OpLoad {
		p.fail(at, "an atomic operation needs one i32 in storage or shared memory")
	}
	p.expectMark(',')
	types := []Type{I32}
	if op == AtomicCompareSwap {
		types = append(types, I32)
	}
	values := p.typedAll(at, "atomic."+atomicNames[op], p.operands(), types)
	address := place.index
	if address == None || place.aux != 0 {
		address = p.sum(at, address, Const(I32, place.aux))
	}
	return p.emit(at, OpAtomic, I32, place.imm, uint32(op), slices.Insert(values, 1, address)...)
}

// The operands of a texture operation, in the order of TexArgs but for bias.
var textureOptions = []string{"coordinates", "layer", "compare", "lod", "ddx", "ddy", "offset", "index", "bias", "channel"}

func (p *parser) texture() Value {
	const lod, ddx, offset, index, bias = 3, 4, 6, 7, 8
	var form TexForm
	if p.accept('.') {
		form.Kind = TexFetch + TexKind(p.oneOf("texture operation", texKindNames))
	}
	at := p.at
	s := p.symbol()
	if s.op != OpTexture {
		p.fail(at, "%s is no texture", p.text(at))
	}
	var given [bias + 1][]operand
	if p.sees('(') {
		given[0] = p.parenthesised()
	}
	for p.accept(','); p.sees(tokenWord); p.accept(',') {
		option := 1 + p.oneOf("option", textureOptions[1:])
		switch p.expectMark('='); {
		case option > bias:
			form.Channel = uint8(p.integer("the channel", 0, 3))
		case p.sees('('):
			given[option] = p.parenthesised()
		default:
			given[option] = p.operand(nil)
		}
	}
	switch {
	case form.Kind == TexGather:
	case form.Channel != 0:
		p.fail(at, "only texture.gather takes a channel")
	case form.Kind != TexSample && given[lod] == nil:
		given[lod] = []operand{{value: Int(0)}}
	case form.Kind != TexSample:
	case given[lod] != nil:
		form.Kind = TexLod
	case given[bias] != nil:
		form.Kind, given[lod], given[bias] = TexBias, given[bias], nil
	case given[ddx] != nil:
		form.Kind = TexGrad
	}
	form.HasOffset, form.HasIndex = given[offset] != nil, given[index] != nil
	want := p.m.Textures[s.index].operandTypes(form)
	var args []Value
	for k, part := range [...][]Value{want.Coords, {want.Layer}, {want.Compare}, {want.Level}, want.DDX, want.DDY, want.Offset, {want.Index}, nil} {
		var types []Type
		if optional(part, 0) != None {
			types = slices.Repeat([]Type{part[0].Type()}, len(part))
		}
		if len(given[k]) != len(types) {
			p.fail(at, "this read needs %d values for %s, not %d", len(types), textureOptions[k], len(given[k]))
		}
		args = append(args, p.typedAll(at, textureOptions[k], given[k], types)...)
	}
	return p.emit(at, OpTexture, Tuple, uint32(s.index), form.Pack(), args...)
}
