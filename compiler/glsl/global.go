package glsl

import (
	"github.com/slotwise-gpu/slotwise/compiler/glsl/internal/pp"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// maxSlots bounds one input or output, in vectors; no chip has nearly so many.
const maxSlots = 256

// storageOf translates a global's storage keyword.
func (p *parser) storageOf(q *qualifiers) storage {
	wrongStage := func(word string) { p.errorf(q.at, "%q is not allowed in a %s shader", word, p.stage) }
	switch q.storage {
	case attributeKeyword, varyingKeyword:
		if !p.has(deprecated) {
			p.errorf(q.at, `%s has no "attribute" or "varying"; use "in" and "out"`, p.dialect)
		}
		if q.storage == attributeKeyword && p.stage != ir.Vertex {
			wrongStage("attribute")
		} else if q.storage == varyingKeyword && p.stage == ir.Vertex {
			return outputStorage
		}
		return inputStorage
	case inKeyword:
		p.require(glsl130|gpuShader4, q.at, `"in" at global scope`)
		return inputStorage
	case outKeyword:
		p.require(glsl130|gpuShader4, q.at, `"out" at global scope`)
		return outputStorage
	case inoutKeyword:
		p.errorf(q.at, `"inout" is only for parameters`)
	case uniformKeyword:
		return uniformStorage
	case bufferKeyword:
		return bufferStorage
	case sharedKeyword:
		if p.stage != ir.Compute {
			wrongStage("shared")
		}
		return sharedStorage
	}
	return privateStorage
}

func (p *parser) declareGlobal(v *variable, q *qualifiers) {
	p.checkGlobal(v, q)
	p.globals = append(p.globals, v)
}

// checkGlobal gives v its storage, and checks that its type and qualifiers suit that.
func (p *parser) checkGlobal(v *variable, q *qualifiers) {
	v.storage, v.qualifiers, v.global = p.storageOf(q), q, true
	const plain = storageBits | precisionBits | preciseBit
	switch v.storage {
	case privateStorage:
		uses := layoutUse(0)
		if q.is(constKeyword) && v.typ.isScalar() {
			uses = specializationUse
		}
		p.allow(q, plain|constBit, uses, "a global variable")
	case sharedStorage:
		p.allow(q, plain|memoryBits, 0, "a shared variable")
	case inputStorage, outputStorage:
		p.checkSlots(v, q)
	case uniformStorage, bufferStorage:
		switch {
		case v.isBlock && v.storage == bufferStorage:
			p.allow(q, storageBits|memoryBits, bindingUse|packingUse|orderUse|offsetUse, "a buffer")
		case v.isBlock:
			p.allow(q, storageBits, bindingUse|packingUse|orderUse|offsetUse|pushConstantUse, "a uniform block")
		case v.storage == bufferStorage:
			p.errorf(v.at, `"buffer" needs a block, as in "buffer Name { ... };"`)
		case v.typ.has(samplerKind) || v.typ == errorType:
			p.allow(q, plain, bindingUse|locationUse, "a sampler")
		default:
			p.allow(q, plain, locationUse, "a uniform outside a block")
		}
	}
}

// checkSlots checks an input or an output.
func (p *parser) checkSlots(v *variable, q *qualifiers) {
	t, what := v.typ, "a "+p.stage.String()+" shader's "+storageNames[v.storage]
	isAttribute := p.stage == ir.Vertex && v.storage == inputStorage
	isColor := p.stage == ir.Fragment && v.storage == outputStorage
	keywords := uint32(storageBits | precisionBits | preciseBit | varyingBits)
	if isAttribute || isColor {
		keywords &^= interpolationBits | 1<<(centroidKeyword-constKeyword)
	}
	uses := locationUse
	if isColor {
		uses |= indexUse
	}
	if !v.isBlock {
		uses |= componentUse
	}
	p.allow(q, keywords, uses, what)
	if q.is(invariantKeyword) {
		p.checkInvariant(v.storage, q.at)
	}
	if q.location >= 0 && !isAttribute && !isColor {
		p.require(varyingLocations, q.at, "a location on a varying")
	}
	hasIntegers := t.has(intKind) || t.has(uintKind)
	switch {
	case p.stage == ir.Compute:
		p.errorf(v.at, "a compute shader has no inputs or outputs")
	case t.vectors > maxSlots:
		refuse(v.at, "%q is too large: it has %d vectors, and the limit for %s is %d", v.name, t.vectors, what, maxSlots)
	case t.has(boolKind), hasIntegers && !p.has(integers),
		t.has(structKind) && (isAttribute || isColor || !v.isBlock && !p.has(glsl130)),
		isAttribute && t.kind == arrayKind && (p.es || p.version < 150),
		isColor && t.innermost().isMatrix():
		p.errorf(v.at, "%s cannot be %s", what, t)
	case hasIntegers && !v.isBlock && !isAttribute && !isColor:
		p.checkFlat(v.storage, q, v.name, v.at)
	}
	if !v.isBlock && t != errorType {
		p.takeLocations(v, q, isAttribute && !p.es)
	}
}

// takeLocations checks where an input or an output says that it is.
func (p *parser) takeLocations(v *variable, q *qualifiers, mayOverlap bool) {
	element, width := v.typ.innermost(), 4
	if element.columns == 1 {
		width = element.rows
	}
	switch {
	case q.location < 0 && q.uses&(componentUse|indexUse) != 0:
		p.errorf(q.at, "component and index need a location")
	case q.uses&componentUse != 0 && element.columns != 1 || q.component+width > 4:
		p.errorf(q.at, "%s cannot start at component %d", v.typ, q.component)
		return
	case q.index > 0 && (q.location > 0 || v.typ.vectors > 1):
		p.errorf(q.at, "only location 0 can have a second source for blending")
	}
	for i := 0; q.location >= 0 && i < v.typ.vectors*width; i++ {
		key := [3]int{int(v.storage), q.location + q.index + i/width, q.component + i%width}
		if other := p.takenLocations[key]; other != nil && !mayOverlap {
			p.errorf(v.at, "%q overlaps %q at location %d", v.name, other.name, key[1])
			return
		}
		p.takenLocations[key] = v
	}
}

func (p *parser) checkFlat(s storage, q *qualifiers, name string, at pp.Position) {
	if q.interp != ir.Flat && (s == inputStorage || p.es && p.version == 300) {
		p.errorf(at, `%q holds integers, so it must be "flat"`, name)
	}
}

// block parses an interface block, from its name on.
func (p *parser) block(q *qualifiers) {
	name := p.advance()
	t := &dataType{kind: structKind, name: p.Text(name.Name)}
	s := p.storageOf(q)
	switch {
	case p.depth > globalDepth || s == privateStorage || s == sharedStorage:
		p.errorf(name.Position, `a block must be global, and "uniform", "buffer", "in" or "out"`)
		panic(syntaxError{})
	case s == uniformStorage:
		p.require(uniformBlocks, name.Position, "a uniform block")
		if q.uses&pushConstantUse != 0 {
			q.inherit(qualifiers{packing: std430}, false)
		} else if q.packing == std430 && !p.has(scalarLayout) {
			p.errorf(q.at, "std430 is only for buffers and push constants")
		}
		q.inherit(p.blockDefaults[0], false)
	case s == bufferStorage:
		q.inherit(p.blockDefaults[1], false)
		q.inherit(qualifiers{packing: std430}, false)
	default:
		p.require(stageBlocks, name.Position, "a block of inputs or outputs")
	}

	var names []pp.Token
	p.members(t, func(member *qualifiers, f *field, at pp.Position) {
		f.qualifiers = member
		names = append(names, pp.Token{Name: f.name, Position: at})
		p.checkBlockMember(s, q, t, f, at)
	})
	if t.name == "gl_PerVertex" {
		p.redeclareBlock(t, names)
		return
	}

	// The name can be used again only for a block of another storage.
	if old := p.lookup(name.Name); old.blocks != 0 && old.blocks&(1<<s) == 0 {
		old.blocks |= 1 << s
	} else {
		p.define(name, symbol{blocks: 1 << s})
	}
	v := p.variables.new()
	*v = variable{name: t.name, at: name.Position, typ: t, isBlock: true, unnamed: p.kind != pp.Identifier, precise: q.is(invariantKeyword)}
	if v.unnamed {
		for i, member := range names {
			p.define(member, symbol{variable: v, member: int32(i)})
		}
	} else {
		instance := p.advance()
		if v.typ = p.arraySizes(t); isOpen(v.typ) || v.typ.kind == arrayKind && v.typ.element != t {
			p.errorf(instance.Position, "an array of blocks needs one dimension, with a size")
		}
		p.define(instance, symbol{variable: v})
	}
	for _, f := range t.fields {
		v.precise = v.precise || f.qualifiers.is(invariantKeyword) || f.qualifiers.is(preciseKeyword)
	}
	p.declareGlobal(v, q)
	p.checkVariableSize(v)
	p.expect(pp.Semicolon)
}

func (p *parser) checkBlockMember(s storage, block *qualifiers, t *dataType, f *field, at pp.Position) {
	const what, plain = "this block's members", storageBits | precisionBits | preciseBit
	q := f.qualifiers
	switch s {
	case uniformStorage:
		p.allow(q, plain, orderUse|offsetUse, what)
	case bufferStorage:
		p.allow(q, plain|memoryBits, orderUse|offsetUse, what)
	default:
		if q.uses&componentUse != 0 {
			refuse(q.at, "component qualifiers on the members of a block are not supported")
		}
		p.allow(q, plain|varyingBits, locationUse, what)
		if block.interp != ir.Flat && (f.typ.has(intKind) || f.typ.has(uintKind)) {
			p.checkFlat(s, q, f.text, at)
		}
	}
	switch n := len(t.fields); {
	case q.storage != 0 && q.storage != block.storage:
		p.errorf(at, "the storage qualifier of %q contradicts its block's", f.text)
	case f.typ.has(samplerKind):
		p.errorf(at, "a block cannot hold a sampler")
	case t.name == "gl_PerVertex":
	case n > 0 && t.fields[n-1].typ.isUnsized():
		p.errorf(at, "only a buffer's last member may have no size, and %q follows it", f.text)
	case isOpen(f.typ) && (s != bufferStorage || isOpen(f.typ.element)):
		p.errorf(at, "the array %q needs a size", f.text)
	}
}

// redeclareBlock reads gl_PerVertex, whose members stay the built-in variables.
func (p *parser) redeclareBlock(t *dataType, names []pp.Token) {
	for i, f := range t.fields {
		if f.text != "gl_CullDistance" && !p.redeclare(f.qualifiers, f.typ, names[i]) && p.builtInVariable(names[i]) == nil {
			p.errorf(names[i].Position, "gl_PerVertex has no member %q in a %s shader", f.text, p.stage)
		}
	}
	p.expect(pp.Semicolon)
}
