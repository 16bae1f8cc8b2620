package spirv

import (
	"slices"
	"strconv"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/spirv/internal/grammar"
)

// An input is read where it is used. An output is a local, which main copies
// out at the end, so that it can be read back and indexed.

// connector gives the vectors of one input or output their slots.
type connector struct {
	*translator
	isOutput bool
	location int // the next one, or -1
}

// qualifiers are what decorations hand down to the parts of a variable.
type qualifiers struct {
	ir.Slot
	component int
	invariant bool
}

func (t *translator) connect(v *variable, s *storage) {
	c := connector{t, v.class == grammar.StorageClassOutput, -1}
	c.connect(v.object, v.typ, s, qualifiers{Slot: ir.Slot{Name: v.name}})
}

// connect takes the decorations of a variable or field from o, which is empty for an element.
func (c *connector) connect(o *object, y *typ, s *storage, q qualifiers) {
	c.spend(1)
	if location, ok := o.decoration(grammar.DecorationLocation); ok {
		c.location = min(location, 1<<30)
	}
	if component, ok := o.decoration(grammar.DecorationComponent); ok {
		q.component = component
	}
	if index, _ := o.decoration(grammar.DecorationIndex); index != 0 {
		c.require(index == 1 && c.location == 0, "only location 0 can have a second source for blending")
		c.location = 1
	}
	if o.has(grammar.DecorationSample) {
		c.lacks("inputs that are interpolated for each sample")
	}
	if o.has(grammar.DecorationFlat) {
		q.Interp = ir.Flat
	} else if o.has(grammar.DecorationNoPerspective) {
		q.Interp = ir.NoPerspective
	}
	q.Centroid, q.invariant = q.Centroid || o.has(grammar.DecorationCentroid), q.invariant || o.has(grammar.DecorationInvariant)
	if c.isOutput && s.fields == nil && !s.isOutput {
		s.isOutput, s.precise, c.outputs = true, q.invariant, append(c.outputs, s)
	}
	switch which, isBuiltIn := o.decoration(grammar.DecorationBuiltIn); {
	case isBuiltIn:
		c.require(s.fields == nil && y.scalars > 0, "a built-in cannot be a struct")
		if s.builtIn = which; !c.isOutput {
			s.read = func(_, component int) ir.Value { return c.builtInInput(uint32(which), component) }
		}
	case y.kind == scalarKind || y.kind == vectorKind:
		c.addSlot(y, s, q)
	default:
		name := q.Name
		for k := range y.parts() {
			part, _, _ := y.part(k)
			if q.Name = y.partName(name, k); y.kind == structKind {
				c.connect(y.member(uint32(k)), part, s.fields[k], q)
			} else {
				c.connect(&object{}, part, s, q)
			}
		}
	}
}

// addSlot gives a vector the slot of the next location, which it may share with others.
func (c *connector) addSlot(y *typ, s *storage, q qualifiers) {
	slots, word := &c.m.Inputs, "input"
	if c.isOutput {
		slots, word = &c.m.Outputs, "output"
	}
	c.require(c.location >= 0 && y.scalar != ir.Bool && q.component+y.scalars <= 4 && c.m.Stage != ir.Compute,
		"an "+word+" needs a Location, and holds up to four numbers")
	q.Type, q.Location = wordType(y.scalar), c.location
	if q.Name == "" || q.Name[0] == '[' {
		q.Name = word + strconv.Itoa(c.location)
	}
	if c.location++; c.m.Stage == ir.Fragment && c.isOutput {
		const targets = 8
		c.require(q.Location < targets, "there are 8 colour targets")
		q.Role = ir.Color
	} else if c.m.Stage == ir.Fragment && q.Type == ir.I32 {
		q.Interp = ir.Flat
	}
	n := slices.IndexFunc(*slots, func(other ir.Slot) bool { return other.Location == q.Location })
	if n < 0 {
		n, *slots = len(*slots), append(*slots, q.Slot)
		c.checkResources()
	}
	slot := &(*slots)[n]
	c.require(slot.Type == q.Type && slot.Interp == q.Interp, "variables that share a location must be alike")
	slot.Width, s.slots = max(slot.Width, q.component+y.scalars), append(s.slots, [2]int{n, q.component})
	if !c.isOutput {
		s.read = func(element, component int) ir.Value {
			return c.b.Emit(ir.OpInput, q.Type, uint32(s.slots[element][0]), uint32(s.slots[element][1]+component))
		}
	}
}

var systemValues = map[uint32]ir.SystemValue{
	grammar.BuiltInFragCoord: ir.FragCoord, grammar.BuiltInFrontFacing: ir.FrontFacing, grammar.BuiltInPointCoord: ir.PointCoord,
	grammar.BuiltInVertexIndex: ir.VertexID, grammar.BuiltInVertexId: ir.VertexID,
	grammar.BuiltInInstanceIndex: ir.InstanceID, grammar.BuiltInInstanceId: ir.InstanceID, grammar.BuiltInWorkgroupId: ir.WorkgroupID,
}

func (t *translator) builtInInput(which uint32, component int) ir.Value {
	if system, ok := systemValues[which]; ok {
		_, scalar, _ := system.Shape()
		x := t.b.Emit(ir.OpSystem, scalar, uint32(system), uint32(component))
		if t.integerPixelCenter && system == ir.FragCoord && component < 2 {
			x = t.b.Op(ir.OpFAdd, x, ir.Float(-0.5))
		}
		return x
	}
	name, size := grammar.BuiltIn.Name(which), t.m.LocalSize
	t.require(component < 3, name+" has no such component")
	switch which {
	case grammar.BuiltInLocalInvocationId:
		return t.b.LocalInvocationID(size, component)
	case grammar.BuiltInGlobalInvocationId:
		return t.b.GlobalInvocationID(size, component)
	case grammar.BuiltInLocalInvocationIndex:
		return t.b.LocalInvocationIndex(size)
	case grammar.BuiltInNumWorkgroups:
		return t.driverValue(ir.Member{Name: "gl_NumWorkGroups", Rows: 3, Source: ir.FromWorkgroupCount}, component)
	case grammar.BuiltInBaseVertex, grammar.BuiltInBaseInstance, grammar.BuiltInDrawIndex:
		return t.driverValue(ir.Member{Name: "gl_" + name, Rows: 1}, 0)
	}
	t.fail("the built-in input %s is not supported", name)
	return ir.None
}

var builtInOutputs = map[int]ir.Slot{
	grammar.BuiltInPosition:     {Name: "gl_Position", Role: ir.Position, Width: 4},
	grammar.BuiltInPointSize:    {Name: "gl_PointSize", Role: ir.PointSize, Width: 1},
	grammar.BuiltInClipDistance: {Name: "gl_ClipDistance", Role: ir.ClipDistance, Width: 1},
	grammar.BuiltInFragDepth:    {Name: "gl_FragDepth", Role: ir.Depth, Width: 1},
}

// addBuiltInOutput gives slots to a built-in that is written. Clip distances go four to a slot.
func (t *translator) addBuiltInOutput(s *storage) {
	slot, ok := builtInOutputs[s.builtIn]
	if !ok {
		t.fail("the built-in output %s is not supported", grammar.BuiltIn.Name(uint32(s.builtIn)))
	}
	most := 1
	if slot.Role == ir.ClipDistance {
		most = 8
	}
	fits := slot.Width == s.width && s.length <= most && t.m.Locals[s.local].Type == ir.F32
	taken := slices.ContainsFunc(t.m.Outputs, func(other ir.Slot) bool { return other.Role == slot.Role })
	t.require(fits && !taken && t.m.Stage != ir.Compute && (t.m.Stage == ir.Fragment) == (slot.Role == ir.Depth), slot.Name+" has the wrong type or stage")
	slot.Type, slot.Location = ir.F32, -1
	for element := range s.length {
		if slot.Role == ir.ClipDistance {
			slot.Location, slot.Width = element/4, min(s.length-element, 4)
		}
		if element%4 == 0 {
			t.m.Outputs = append(t.m.Outputs, slot)
		}
		s.slots = append(s.slots, [2]int{len(t.m.Outputs) - 1, element % 4})
	}
}

func (t *translator) writeOutputs() {
	for _, s := range t.outputs {
		if s.written == nil {
			continue
		}
		if t.move(s.written); s.builtIn >= 0 {
			t.addBuiltInOutput(s)
		}
		if t.b.Flags = 0; s.precise {
			t.b.Flags = ir.Precise
		}
		for element, slot := range s.slots {
			for component := range s.width {
				v := t.b.Emit(ir.OpGet, t.m.Locals[s.local].Type, s.local, uint32(4*element+component))
				t.b.Emit(ir.OpOutput, ir.Void, uint32(slot[0]), uint32(slot[1]+component), t.toWord(v))
			}
		}
	}
}
