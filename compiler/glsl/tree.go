package glsl

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// nodeKind is the form of an expression or statement. The comments say which
// fields it uses.
type nodeKind uint8

const (
	literalNode     nodeKind = iota // value
	variableNode                    // variable
	indexNode                       // a[b]
	fieldNode                       // a, number
	swizzleNode                     // a, swizzle
	lengthNode                      // a.length(), where a is sized at run time
	unaryNode                       // op a
	binaryNode                      // a op b, the comma included
	assignNode                      // a op b
	postfixNode                     // as assignNode, but gives the old value
	conditionalNode                 // a ? b : c
	constructNode                   // the list a
	callNode                        // function, the list a
	declareNode                     // variable = a

	blockNode    // the list a
	ifNode       // if (a) b else c
	loopNode     // for (; a; c) b
	doNode       // do b while (a)
	switchNode   // switch (a), the list b of caseNodes; number counts the breaks not at a case's end
	caseNode     // the list a of labels, the list b of statements
	breakNode    //
	continueNode //
	returnNode   // a
	discardNode  //
)

type nodeFlags uint8

const (
	// variableFlag marks what is no constant expression. It and the next two
	// spread from operands to their operation.
	variableFlag nodeFlags = 1 << iota
	effectFlag
	costlyFlag // not worth evaluating unless it is needed

	regroupFlag   // a product of matrices that goes on to multiply a vector
	defaultFlag   // a case with the default label
	fallsFlag     // a case that runs on into the next
	continuesFlag // a switch that holds a continue

	spreadingFlags = variableFlag | effectFlag | costlyFlag
)

// node is a checked expression or statement. Lists are linked by next.
type node struct {
	kind      nodeKind
	op        pp.Kind
	precision precision
	flags     nodeFlags
	swizzle   [4]uint8
	height    int32 // how deep lowering recurses
	number    int32
	at        pp.Position
	typ       *dataType
	a, b, c   *node
	next      *node
	variable  *variable
	function  *function
	value     ir.Value
}

func (n *node) isConstant() bool { return n.flags&variableFlag == 0 }

// root returns the variable that n is part of, or nil.
func (n *node) root() *variable {
	for n.kind == indexNode || n.kind == fieldNode || n.kind == swizzleNode {
		n = n.a
	}
	if n.kind == variableNode {
		return n.variable
	}
	return nil
}

type nodeList struct{ first, last *node }

func (l *nodeList) add(n *node) {
	switch {
	case n == nil:
		return
	case l.first == nil:
		l.first = n
	default:
		l.last.next = n
	}
	l.last = n
}

type storage uint8

const (
	privateStorage storage = iota
	constStorage
	inputStorage
	outputStorage
	uniformStorage
	bufferStorage
	sharedStorage
	systemStorage
)

var storageNames = [...]string{"variable", "constant", "input", "output", "uniform", "buffer", "shared variable", "built-in input"}

// variable is also a parameter, or a whole block.
type variable struct {
	name       string
	at         pp.Position
	typ        *dataType
	storage    storage
	precision  precision
	qualifiers *qualifiers // of a global
	builtIn    *predeclared
	constant   []ir.Value // the value of a constant, or the first value of a uniform
	isBlock    bool
	unnamed    bool // a block whose members are in scope
	shaped     bool // a Shadertoy channel whose type is settled
	global     bool
	readOnly   bool
	precise    bool

	// What the parser saw decides where the lowering keeps it.
	initialized bool
	assigned    bool
	escapes     bool  // assigned under control flow that its declaration is not under
	indexed     bool  // by a value that is no constant expression
	region      int32 // the straight stretch of code that declares it
	reach       int   // one past the highest constant index, while it has no size
	lastUser    *function

	used    bool // by reachable code
	outside bool // used by a function other than the entry point
	home    *home
	target  int // the first of a colour output without a location
}

type direction uint8

const (
	inward direction = iota
	outward
	bothWays
	inMemory // the first argument of an atomic function
)

type parameter struct {
	typ       *dataType
	direction direction
	variable  *variable
	// limits bound an argument that must be constant, unless the shader has variableWith.
	limits       *[2]int32
	variableWith feature
}

// function is one overload. Built-in ones are shared, and never change.
type function struct {
	name       string
	result     *dataType
	precision  precision
	parameters []parameter

	needs  feature
	traits functionTraits
	expand expansion

	at         pp.Position
	body       *node
	calls      []*node // the first of each function that it calls
	globals    []*variable
	lastCaller *function
	returns    int
	precise    bool
	visit      visit
	instances  map[string]int // by the samplers passed: an index into Module.Funcs
	instance   int            // the one, if it takes no samplers
}

func (f *function) isBuiltIn() bool { return f.needs != 0 }

func (f *function) sameParameters(g *function) bool {
	return slices.EqualFunc(f.parameters, g.parameters, func(p, q parameter) bool { return p.typ == q.typ })
}

// arena hands out zeroed objects, and takes them all back at once.
type arena[T any] struct {
	chunks [][]T
	free   []T
	used   int // chunks
}

const chunkSize, keptChunks = 256, 1024

func (a *arena[T]) new() *T {
	if len(a.free) == 0 {
		if a.used == len(a.chunks) {
			a.chunks = append(a.chunks, make([]T, chunkSize))
		}
		a.free = a.chunks[a.used]
		a.used++
	}
	x := &a.free[0]
	a.free = a.free[1:]
	return x
}

func (a *arena[T]) reset() {
	if a.used > keptChunks {
		*a = arena[T]{}
	}
	for i, chunk := range a.chunks[:a.used] {
		if i == a.used-1 {
			chunk = chunk[:chunkSize-len(a.free)]
		}
		clear(chunk)
	}
	a.free, a.used = nil, 0
}
