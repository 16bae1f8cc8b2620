package ir

import (
	"slices"
	"sort"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// The parser builds SSA as it reads. It knows beforehand where each variable is
// assigned and last read, so at an if or a loop it can tell which ones need a phi:
//
//	%s = 0.0                      %1 = if %c {
//	if %c { %s = fneg %x }   =>     %2 = fneg %x
//	color.x = %s                    yield %2
//	                              } else { yield 0.0 }

// variable is a %name of one function.
type variable struct {
	name     string
	function int // the token where its function starts
	value    Value
	lastRead int
	carried  int // by how many open loops
	mark     int
	// conflict says that its type differs between paths; broken, that a line with an error assigned it.
	conflict, broken bool
}

type variables struct {
	all         []variable
	assignments []int // tokens, in order
}

func (p *parser) variable(at int) *variable { return &p.all[p.tokens[at].link] }

// findVariables numbers the variables, and notes where they are assigned and read.
func (p *parser) findVariables() {
	var numbers map[string]int32
	function, depth, brackets, destinations := 0, 0, 0, false
	for at := range p.tokens {
		switch t := &p.tokens[at]; t.kind {
		case '{', '}', tokenNewline:
			if t.kind == '{' {
				depth++
			} else if t.kind == '}' {
				depth--
			}
			brackets, destinations = 0, p.startsAssignment(at+1)
		case '[', '(':
			brackets++
		case ']', ')':
			brackets--
		case '=':
			destinations = false
		case tokenWord:
			if depth == 0 && p.text(at) == "func" {
				function, numbers = at, map[string]int32{}
			}
		case tokenValue:
			n, known := numbers[p.text(at)]
			if !known {
				n, p.all = int32(len(p.all)), append(p.all, variable{name: p.text(at), function: function})
				numbers[p.text(at)] = n
			}
			t.link = n
			if p.kind(at-1) != '+' && (destinations && brackets == 0 || p.kind(at+1) == '=') {
				p.assignments = append(p.assignments, at)
			} else {
				p.all[n].lastRead = at
			}
		}
	}
}

func (p *parser) startsAssignment(at int) bool {
	return p.kind(at) == tokenValue || p.kind(at) == tokenWord && (p.text(at) == "_" || p.symbols[p.text(at)].op != OpInvalid)
}

// assignedIn returns the variables that the tokens from start to end assign.
func (p *parser) assignedIn(start, end int) (assigned []*variable) {
	tokens := p.assignments[sort.SearchInts(p.assignments, start):sort.SearchInts(p.assignments, end)]
	for _, at := range tokens {
		if v := p.variable(at); v.mark != start {
			v.mark, assigned = start, append(assigned, v)
		}
	}
	return assigned
}

// spend bounds the work on a text whose phis would far outgrow it.
func (p *parser) spend(at, operands int) {
	if p.weight += operands; p.weight > 16*diag.MaxInstructions {
		p.report(at, "the program is too large: the limit is %d instructions", diag.MaxInstructions)
		p.halted = true
		panic(abandon{})
	}
}

// join gathers the edges that lead to what follows an if or a loop.
type join struct {
	start    int // the first instruction
	assigned []*variable
	live     []*variable // those that may be read afterwards
	results  []destination
	edges    []edge

	// A loop's header phis: first the variables that it lists, then the others that it carries.
	carried []*variable
	types   []Type
	listed  int
}

// edge is a marker with its results, followed by the values of the live variables.
type edge struct {
	marker, token int
	values        []Value
}

func (p *parser) newJoin(start, end int, results []destination) *join {
	if p.depth > diag.MaxNesting {
		p.fail(start, "ifs and loops are nested more than %d deep", diag.MaxNesting)
	}
	j := &join{start: len(p.b.Func.Code), assigned: p.assignedIn(start, end), results: results}
	for _, v := range j.assigned {
		if v.lastRead > end || v.carried > 0 {
			j.live = append(j.live, v)
		}
	}
	return j
}

// addEdge records that the next instruction leads to the join.
func (p *parser) addEdge(j *join, at int, word string, operands []operand) {
	if !p.b.Reachable() {
		return
	}
	e := edge{marker: len(p.b.Func.Code), token: at}
	if len(operands) != len(j.results) {
		if len(p.errors) == 0 {
			p.report(at, "expected %s with %d values here, not %d", word, len(j.results), len(operands))
		}
		operands = slices.Repeat([]operand{{value: False}}, len(j.results))
	}
	for _, o := range operands {
		e.values = append(e.values, p.natural(o))
	}
	for _, v := range j.live {
		e.values = append(e.values, v.value)
	}
	j.edges = append(j.edges, e)
	p.spend(at, len(e.values))
}

// closeJoin adds the phis after the marker just added, and returns the construct's results.
func (p *parser) closeJoin(j *join, at int) (results []Value) {
	for _, v := range j.assigned {
		v.value = None
	}
	if len(j.edges) == 0 {
		if len(j.results) > 0 {
			p.fail(at, "no path leads out of this, so it has no results")
		}
		return nil
	}
	args := make([][]Value, len(j.edges))
	for k, first := range j.edges[0].values {
		isResult, value := k < len(j.results), first
		missing := slices.ContainsFunc(j.edges, func(e edge) bool { return e.values[k] == None })
		unlike := slices.IndexFunc(j.edges, func(e edge) bool { return e.values[k].Type() != first.Type() })
		varies := slices.ContainsFunc(j.edges, func(e edge) bool { return e.values[k] != first })
		switch {
		case isResult && unlike >= 0 && len(p.errors) == 0:
			p.fail(j.edges[unlike].token, "value %d is %s here, but %s on an earlier path", k+1, j.edges[unlike].values[k].Type(), first.Type())
		case !isResult && (missing || unlike >= 0):
			value, j.live[k-len(j.results)].conflict = None, !missing
		case isResult || varies || first.IsInstr() && first.Index() >= j.start:
			if p.b.Flags = 0; isResult {
				p.b.Flags = j.results[k].flags
			}
			value = p.b.Phi(first.Type())
			for n, e := range j.edges {
				args[n] = append(args[n], e.values[k])
			}
		}
		if isResult {
			results = append(results, value)
		} else {
			j.live[k-len(j.results)].value = value
		}
	}
	for n, e := range j.edges {
		p.b.Func.SetArgs(e.marker, args[n]...)
	}
	p.b.Flags = 0
	return results
}

// block reads the lines between braces. If the last is a yield, its values go to yielded.
func (p *parser) block(yielded *[]operand) {
	p.depth++
	defer func() { p.depth-- }()
	p.braces(func() {
		start := p.at
		if !p.line(func() { p.statement(yielded) }) {
			for _, v := range p.assignedIn(start-1, p.at) {
				v.broken = true
			}
		}
	})
	p.b.Line, p.b.Flags = p.tokens[p.at-1].line, 0
}

// constructEnd returns the last closing brace of the if or loop at a token.
func (p *parser) constructEnd(at int) int {
	for ; p.kind(at) != tokenNewline && p.kind(at) != tokenEnd; at++ {
		if p.kind(at) == '{' {
			end := int(p.tokens[at].link)
			if at = p.elseAfter(end + 1); at < 0 {
				return end
			}
		}
	}
	return at
}

// elseAfter returns the token of the else at a token or on the line after it, or -1.
func (p *parser) elseAfter(at int) int {
	if p.kind(at) == tokenNewline {
		at++
	}
	if p.kind(at) == tokenWord && p.text(at) == "else" {
		return at
	}
	return -1
}

// ifElse reads what follows the word if.
func (p *parser) ifElse(results []destination) []Value {
	at := p.at - 1
	bracketed := p.accept('(')
	j, condition := p.newJoin(at, p.constructEnd(at), results), p.typed(p.scalar(), Bool)
	if bracketed {
		p.expectMark(')')
	}
	before := make([]Value, len(j.assigned))
	for k, v := range j.assigned {
		before[k] = v.value
	}
	p.b.If(condition)
	var yielded []operand
	p.block(&yielded)
	p.addEdge(j, p.at-1, "yield", yielded)
	p.b.Else()
	for k, v := range j.assigned {
		v.value = before[k]
	}
	if yielded = nil; p.elseAfter(p.at) >= 0 {
		if p.at = p.elseAfter(p.at) + 1; p.acceptWord("if") {
			yielded = p.elseIf(results)
		} else {
			p.block(&yielded)
		}
	}
	p.addEdge(j, p.at-1, "yield", yielded)
	p.b.EndIf()
	return p.closeJoin(j, at)
}

func (p *parser) elseIf(results []destination) (yielded []operand) {
	p.depth++
	defer func() { p.depth-- }()
	p.b.Line = p.tokens[p.at].line
	for _, v := range p.ifElse(results) {
		yielded = append(yielded, operand{value: v})
	}
	return yielded
}

// loop reads what follows the word loop.
func (p *parser) loop(results []destination) []Value {
	at := p.at - 1
	j := p.newJoin(at, p.constructEnd(at), results)
	first, flags := p.loopVariables(j)
	for _, v := range j.assigned {
		if v.value != None && (v.lastRead > at || v.carried > 0) && v.mark != -at {
			j.carried, first, flags = append(j.carried, v), append(first, v.value), append(flags, 0)
		}
	}
	p.spend(at, 16*len(first))
	p.b.Loop(first...)
	for k, v := range j.carried {
		p.b.Flags = flags[k]
		v.value, j.types = p.b.Phi(first[k].Type()), append(j.types, first[k].Type())
		v.carried++
	}
	p.loops = append(p.loops, j)
	defer func() {
		p.loops = p.loops[:len(p.loops)-1]
		for _, v := range j.carried {
			v.carried--
		}
	}()
	var yielded []operand
	p.block(&yielded)
	p.b.EndLoop(p.nextTurn(j, p.at-1, yielded)...)
	return p.closeJoin(j, at)
}

// loopVariables reads a list such as (%i = 0, %sum = 0.0), if there is one.
func (p *parser) loopVariables(j *join) (first []Value, flags []Flags) {
	mark := 1 - p.at
	if !p.accept('(') {
		return nil, nil
	}
	for more := true; more; more = p.accept(',') {
		p.expect(tokenValue, "a variable such as %i")
		v := p.variable(p.at - 1)
		if v.mark == mark {
			p.fail(p.at-1, "%s is listed twice", v.name)
		}
		v.mark, j.carried, flags = mark, append(j.carried, v), append(flags, p.flags())
		p.expectMark('=')
		first = append(first, p.natural(p.scalar()))
	}
	p.expectMark(')')
	j.listed = len(first)
	return first, flags
}

// nextTurn returns the values for a loop's header: those given for the variables
// that it lists, if any are given, and the current values of the rest.
func (p *parser) nextTurn(j *join, at int, given []operand) (values []Value) {
	if !p.b.Reachable() {
		return nil
	}
	if len(given) > 0 && len(given) != j.listed {
		p.fail(at, "the loop lists %d variables, but gets %d values here", j.listed, len(given))
	}
	p.spend(at, len(j.carried))
	for k, v := range j.carried {
		value := v.value
		if k < len(given) {
			value = p.typed(given[k], j.types[k])
		} else if value.Type() != j.types[k] && !v.broken {
			p.report(at, "%s enters the loop as %s, and must keep that type", v.name, j.types[k])
		}
		values = append(values, value)
	}
	return values
}

// jump reads what follows break, continue or return.
func (p *parser) jump(op Op) {
	at := p.at - 1
	operands := p.operands()
	switch {
	case op == OpReturn:
		p.b.Return(p.typedAll(at, "return", operands, p.b.Func.Results)...)
	case len(p.loops) == 0:
		p.fail(at, "%s needs a loop around it", op)
	case op == OpBreak:
		p.addEdge(p.loops[len(p.loops)-1], at, "break", operands)
		p.b.Break()
	default:
		p.b.Continue(p.nextTurn(p.loops[len(p.loops)-1], at, operands)...)
	}
}
