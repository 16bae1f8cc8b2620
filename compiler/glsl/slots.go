package glsl

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// newSlot describes one vector of an input or an output, and says where it
// starts in the flat value.
func (l *lowerer) newSlot(v *variable, number int, leaf leaf, element int) (slot ir.Slot, scalar int) {
	path, scalar, vector := v.typ.path(number, element, leaf.elements, nil)
	q := v.qualifiers
	slot = ir.Slot{
		Name: v.name + path, Type: leaf.typ.kind.scalar(), Width: leaf.typ.rows, Location: -1,
		Interp: q.interp, Centroid: q.is(centroidKeyword),
	}
	if q.location >= 0 {
		slot.Location = q.location + q.index + vector
	}
	if leaf.member != nil {
		slot.Interp, slot.Centroid = max(slot.Interp, leaf.member.interp), slot.Centroid || leaf.member.is(centroidKeyword)
		// A member with a location of its own starts the count again.
		for _, f := range v.typ.innermost().fields {
			if f.qualifiers.location >= 0 && f.vector <= vector {
				slot.Location = f.qualifiers.location + vector - f.vector
			}
		}
	}
	if row := v.builtIn; row != nil {
		if slot.Role, slot.Clamped = row.role, row.clamped; row.slotName != "" {
			slot.Name = row.slotName
		}
		if row.role == ir.Color {
			slot.Location = vector
		}
	} else if v.storage == outputStorage && l.stage == ir.Fragment {
		if slot.Role = ir.Color; q.location < 0 {
			slot.Location = v.target + vector
		}
	}
	if slot.Type == ir.I32 && (l.stage == ir.Vertex) == (v.storage == outputStorage) {
		slot.Interp = ir.Flat
	}
	return slot, scalar
}

// addSlot returns the number of a slot. Variables that divide a location by component share one.
func (l *lowerer) addSlot(slots *[]ir.Slot, slot ir.Slot, v *variable) int {
	slot.Width += v.qualifiers.component
	if l.hasComponents && slot.Location >= 0 {
		if n := slices.IndexFunc(*slots, func(other ir.Slot) bool { return other.Location == slot.Location && other.Role == slot.Role }); n >= 0 {
			shared := &(*slots)[n]
			if shared.Type != slot.Type || shared.Interp != slot.Interp {
				refuse(v.at, "%q shares a location with %q, so they must have one base type and interpolation", v.name, shared.Name)
			}
			shared.Width = max(shared.Width, slot.Width)
			return n
		}
	}
	if *slots == nil {
		*slots = make([]ir.Slot, 0, 4)
	}
	*slots = append(*slots, slot)
	return len(*slots) - 1
}

func isClipDistance(v *variable) bool { return v.builtIn != nil && v.builtIn.role == ir.ClipDistance }

// clipSlot returns the slot of a clip distance; four share each.
func (l *lowerer) clipSlot(slots *[]ir.Slot, distance int) int {
	number := &l.packedSlots[distance/4]
	if *number == 0 {
		slot := ir.Slot{Name: "gl_ClipDistance[" + strconv.Itoa(distance/4) + "]", Type: ir.F32, Width: 4, Location: -1}
		if l.stage == ir.Vertex {
			slot.Role, slot.Location = ir.ClipDistance, distance/4
		}
		*slots = append(*slots, slot)
		*number = len(*slots)
	}
	return *number - 1
}

// vectorNumber numbers the vectors of a variable leaf by leaf.
func (p *place) vectorNumber() int {
	if t := p.home.variable.typ; t.leaves > 1 {
		return t.leaf(p.leaf).before + p.element
	}
	return p.element
}

// inputSlot returns where a component of p arrives, declaring the slot if it is new.
func (l *lowerer) inputSlot(p *place, component int) (slot, within int) {
	v := p.home.variable
	if isClipDistance(v) {
		return l.clipSlot(&l.module.Inputs, p.element), p.element % 4
	}
	number := &p.home.slots[p.vectorNumber()]
	if *number == ir.None {
		slot, _ := l.newSlot(v, p.leaf, v.typ.leaf(p.leaf), p.element)
		*number = ir.Int(int32(l.addSlot(&l.module.Inputs, slot, v)))
	}
	return int(number.Bits()), v.qualifiers.component + component
}

// noteWritten records a store to an output. A variable index may reach any element.
func (l *lowerer) noteWritten(p *place, count int) {
	written := p.home.written[p.vectorNumber():][:1]
	if p.index != ir.None {
		leaf := p.home.variable.typ.leaf(p.leaf)
		written = p.home.written[leaf.before:][:leaf.elements]
	}
	for i := range written {
		for _, c := range p.components[:count] {
			written[i][c] = l.Line
		}
	}
}

// assignTargets gives colour outputs without a location the first free ones, in order.
func (l *lowerer) assignTargets() {
	next := 0
	for _, v := range l.globals {
		if v.storage == outputStorage && v.qualifiers.location >= 0 {
			next = max(next, v.qualifiers.location+v.qualifiers.index+v.typ.vectors)
		}
	}
	for _, v := range l.globals {
		if v.storage == outputStorage && v.builtIn == nil && v.qualifiers.location < 0 {
			v.target, next = next, next+v.typ.vectors
		}
	}
}

// writeOutputs ends the entry point. Until here an output is an ordinary
// variable, so the shader may read it back and index it.
func (l *lowerer) writeOutputs() {
	if l.stage == ir.Fragment {
		l.assignTargets()
	}
	var firstColor *variable
	for _, v := range l.globals {
		if v.storage != outputStorage || v.home == nil {
			continue
		}
		before := len(l.module.Outputs)
		for number := range v.typ.leaves {
			leaf := v.typ.leaf(number)
			for element := range leaf.elements {
				if lines := v.home.written[leaf.before+element]; lines != [4]int32{} {
					l.writeOutput(v, number, leaf, element, lines)
				}
			}
		}
		if len(l.module.Outputs) == before || l.module.Outputs[before].Role != ir.Color {
			continue
		}
		if last := l.module.Outputs[len(l.module.Outputs)-1]; last.Location >= drawBuffers {
			refuse(v.at, "%q would go to colour target %d, and the last is %d", v.name, last.Location, drawBuffers-1)
		}
		if firstColor != nil && (firstColor.builtIn != nil || v.builtIn != nil) {
			refuse(v.at, "a shader cannot write both %s and %s", firstColor.name, v.name)
		}
		firstColor = v
	}
}

func (l *lowerer) writeOutput(v *variable, number int, leaf leaf, element int, lines [4]int32) {
	slot, scalar := l.newSlot(v, number, leaf, element)
	var index, first int
	if isClipDistance(v) {
		index, first = l.clipSlot(&l.module.Outputs, element), element%4
	} else {
		index, first = l.addSlot(&l.module.Outputs, slot, v), v.qualifiers.component
	}
	p := place{home: v.home, typ: vectorOf(leaf.typ.kind, 1), scalar: scalar, leaf: number, element: element}
	if l.Flags = v.precision.flags(); v.precise || l.allInvariant {
		l.Flags |= ir.Precise
	}
	for c, line := range lines {
		if line != 0 {
			l.Line, p.components[0] = line, uint8(c)
			l.Emit(ir.OpOutput, ir.Void, uint32(index), uint32(first+c), l.load(p)[0])
		}
	}
}

func (l *lowerer) systemValue(value systemValue, t ir.Type, component int) ir.Value {
	switch value {
	case systemValue(ir.LocalInvocationID):
		return l.LocalInvocationID(l.localSize, component)
	case globalInvocationID:
		return l.GlobalInvocationID(l.localSize, component)
	case localInvocationIndex:
		return l.LocalInvocationIndex(l.localSize)
	case workgroupCount:
		return l.driverValue(ir.Member{Name: "gl_NumWorkGroups", Type: ir.I32, Rows: 3, Source: ir.FromWorkgroupCount}, component)
	}
	x := l.Emit(ir.OpSystem, t, uint32(value), uint32(component))
	if l.upperLeft && value == systemValue(ir.FragCoord) && component == 1 {
		x = l.Op(ir.OpFSub, l.driverValue(ir.Member{Name: "gl_WindowHeight", Type: ir.F32, Rows: 1, Source: ir.FromWindowHeight}, 0), x)
	}
	if l.integerPixelCenter && value == systemValue(ir.FragCoord) && component < 2 {
		return l.Op(ir.OpFAdd, x, ir.Float(-0.5))
	}
	return x
}
