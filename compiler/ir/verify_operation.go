package ir

import (
	"fmt"
	"strings"
)

// Shape returns the stage that has the system value, and its type and number of components.
func (s SystemValue) Shape() (stage Stage, t Type, width int) {
	row := systemValues[s]
	return row.stage, row.typ, row.width
}

func (s SystemValue) String() string { return systemValues[s].name }

var systemValues = [...]struct {
	name  string
	stage Stage
	typ   Type
	width int
}{
	FragCoord:         {"frag_coord", Fragment, F32, 4},
	FrontFacing:       {"front_facing", Fragment, Bool, 1},
	PointCoord:        {"point_coord", Fragment, F32, 2},
	VertexID:          {"vertex_id", Vertex, I32, 1},
	InstanceID:        {"instance_id", Vertex, I32, 1},
	LocalInvocationID: {"local_id", Compute, I32, 3},
	WorkgroupID:       {"workgroup_id", Compute, I32, 3},
}

// ReadsPosition reports whether any code reads FragCoord or PointCoord.
func (m *Module) ReadsPosition() bool {
	for _, f := range m.Funcs {
		for i := range f.Code {
			if in := &f.Code[i]; in.Op == OpSystem && (in.Imm == uint32(FragCoord) || in.Imm == uint32(PointCoord)) {
				return true
			}
		}
	}
	return false
}

// checkOperation returns what is wrong with an instruction that is no control marker, or "".
func (m *Module) checkOperation(f *Func, i int) string {
	in, args := &f.Code[i], f.Args(i)
	if in.Op.Info().Signature != "" {
		if message := checkSignature(in.Op, args); message != "" {
			return message
		}
		if !in.Op.Is(Arithmetic) && m.Stage != Fragment {
			return in.Op.String() + " needs a fragment shader"
		}
		return unless(in.Type == in.Op.ResultType(args), "the result has the wrong type")
	}
	switch in.Op {
	case OpPhi:
		follows := i > 0 && (f.Code[i-1].Op == OpPhi || f.Code[i-1].Op == OpLoop || f.Code[i-1].Op == OpEndIf || f.Code[i-1].Op == OpEndLoop)
		return unless(follows && len(args) == 0 && in.Type.isScalar(), "a phi is a scalar without operands, straight after a join")
	case OpParam:
		return unless(within(in.Imm, f.Params) && f.Params[in.Imm] == in.Type && len(args) == 0, "no such parameter")
	case OpCall:
		ok := within(in.Imm, m.Funcs) && in.Type == Tuple && hasTypes(args, m.Funcs[in.Imm].Params...)
		return unless(ok, "the operands must match the function's parameters")
	case OpResult:
		return unless(len(args) == 1 && in.Type != Void && in.Type == m.tupleType(f, args[0].Index(), in.Imm), "no such result, or not of this type")
	case OpFence:
		return unless(len(args) == 0 && in.Type == Void, "fence has no operands")
	case OpBarrier:
		return unless(m.Stage == Compute && len(args) == 0 && in.Type == Void, "barrier needs a compute shader, and has no operands")
	case OpTexture:
		return m.checkTexture(f, i)
	case OpUniform, OpLoad, OpStore, OpAtomic:
		return m.checkMemory(in, args)
	}
	return m.checkVariable(in, args)
}

func unless(ok bool, message string) string {
	if ok {
		return ""
	}
	return message
}

func within[T any](index uint32, list []T) bool { return uint64(index) < uint64(len(list)) }

// signatureLetters gives the types that each letter of a Signature stands for.
var signatureLetters = [...][]Type{
	'F': {F32}, 'H': {F16}, 'I': {I32}, 'S': {I16}, 'b': {Bool},
	'f': {F32, F16}, 'i': {I32, I16}, 'l': {I32, I16, Bool}, 'a': {F32, F16, I32, I16, Bool},
}

func checkSignature(op Op, args []Value) string {
	letters, _, _ := strings.Cut(op.Info().Signature, ":")
	if len(args) != len(letters) {
		return fmt.Sprintf("%s takes %d operands, not %d", op, len(letters), len(args))
	}
	for k, a := range args {
		allowed, ok := signatureLetters[letters[k]], false
		for _, t := range allowed {
			ok = ok || t == a.Type()
		}
		if !ok {
			names := strings.ReplaceAll(strings.Trim(fmt.Sprint(allowed), "[]"), " ", " or ")
			return fmt.Sprintf("operand %d of %s must be %s, not %s", k+1, op, names, a.Type())
		}
		if k > 0 && letters[k] == letters[k-1] && a.Type() != args[k-1].Type() {
			return fmt.Sprintf("%s needs operands of one type, not %s and %s", op, args[k-1].Type(), a.Type())
		}
	}
	return ""
}

// tupleType returns the type of result k of the call or texture instruction at i, or Void.
func (m *Module) tupleType(f *Func, i int, k uint32) Type {
	in := &f.Code[i]
	if in.Op == OpCall {
		if results := m.Funcs[in.Imm].Results; within(k, results) {
			return results[k]
		}
		return Void
	}
	tex, kind := &m.Textures[in.Imm], in.TexForm().Kind
	switch {
	case k > 3 || k > 0 && tex.Shadow && kind < TexFetch:
		return Void
	case kind == TexSize:
		return I32
	}
	return tex.Type
}

func (m *Module) checkVariable(in *Instr, args []Value) string {
	var t Type
	var width int
	component := in.Aux
	switch {
	case in.Op == OpInput && within(in.Imm, m.Inputs):
		t, width = m.Inputs[in.Imm].Type, m.Inputs[in.Imm].Width
	case in.Op == OpOutput && within(in.Imm, m.Outputs):
		t, width = m.Outputs[in.Imm].Type, m.Outputs[in.Imm].Width
	case in.Op == OpSystem && within(in.Imm, systemValues[:]):
		var stage Stage
		if stage, t, width = SystemValue(in.Imm).Shape(); stage != m.Stage {
			return fmt.Sprintf("%s needs a %s shader", SystemValue(in.Imm), stage)
		}
	case (in.Op == OpGet || in.Op == OpSet) && within(in.Imm, m.Locals):
		local := &m.Locals[in.Imm]
		t, width, component = local.Type, local.Width, in.Aux&3
		if n := len(args); (n == 2 || n == 1 && in.Op == OpGet) && args[n-1].Type() == I32 {
			args = args[:n-1]
		} else if int(in.Aux>>2) >= local.Len {
			return fmt.Sprintf("%s has %d elements", local.Name, local.Len)
		}
	default:
		return "it names something that is not declared"
	}
	switch {
	case component >= uint32(width):
		return fmt.Sprintf("there are only %d components", width)
	case in.Op == OpOutput || in.Op == OpSet:
		return unless(in.Type == Void && hasTypes(args, t), "the value must be "+t.String()+", and an index i32")
	}
	return unless(in.Type == t && len(args) == 0, "the result must be "+t.String()+", and an index i32")
}

func (m *Module) checkMemory(in *Instr, args []Value) string {
	if !within(in.Imm, m.Buffers) {
		return "no such buffer"
	}
	buffer := &m.Buffers[in.Imm]
	switch {
	case (in.Op == OpUniform) != (buffer.Kind <= UniformBlock):
		return in.Op.String() + " cannot reach this kind of buffer"
	case in.Op.Is(Effect) && buffer.ReadOnly:
		return buffer.Name + " is read-only"
	case in.Op != OpAtomic && in.Aux%4 != 0:
		return "the offset must be a multiple of 4"
	}
	switch in.Op {
	case OpUniform:
		return unless(in.Type.isWord() && (len(args) == 0 || hasTypes(args, I32)), "the result must be f32 or i32, and a row i32")
	case OpLoad:
		return unless(in.Type.isWord() && hasTypes(args, I32), "the result must be f32 or i32, and the address i32")
	case OpStore:
		return unless(in.Type == Void && (hasTypes(args, I32, I32) || hasTypes(args, F32, I32)), "the value must be f32 or i32, and the address i32")
	}
	ok := in.Aux < uint32(AtomicCompareSwap) && hasTypes(args, I32, I32) || in.Aux == uint32(AtomicCompareSwap) && hasTypes(args, I32, I32, I32)
	return unless(ok && in.Type == I32, "an atomic operation takes and gives i32")
}

// operandTypes returns a TexArgs of undefined values with the types that the operands must have.
func (t *Texture) operandTypes(form TexForm) (a TexArgs) {
	k, number := form.Kind, Undef(F32)
	if k == TexFetch || k == TexSize {
		number = Undef(I32)
	}
	vector := func(v Value) []Value { return []Value{v, v, v}[:t.Dim.Coords()] }
	if k != TexSize {
		a.Coords = vector(number)
	}
	if t.Array && k != TexSize {
		a.Layer = number
	}
	if t.Shadow && k != TexSize && k != TexFetch {
		a.Compare = number
	}
	if k == TexBias || k == TexLod || k == TexFetch || k == TexSize {
		a.Level = number
	}
	if k == TexGrad {
		a.DDX, a.DDY = vector(number), vector(number)
	}
	if form.HasOffset {
		a.Offset = vector(Undef(I32))
	}
	if form.HasIndex {
		a.Index = Undef(I32)
	}
	return a
}

func (m *Module) checkTexture(f *Func, i int) string {
	in := &f.Code[i]
	form := in.TexForm()
	if !within(in.Imm, m.Textures) || form.Kind > TexSize || form.Channel > 3 || in.Type != Tuple {
		return "no such texture or texture operation"
	}
	tex := &m.Textures[in.Imm]
	switch {
	case tex.Dim == DimCube && (form.HasOffset || form.Kind == TexFetch):
		return "a cube takes no offset and cannot be fetched from"
	case form.Kind == TexGather && (tex.Dim == Dim1D || tex.Dim == Dim3D):
		return "gather needs a 2D, rectangle or cube texture"
	case form.Kind == TexSize && form.HasOffset:
		return "size takes no offset"
	case form.HasIndex && tex.Count == 0:
		return tex.Name + " starts no array of textures"
	}
	operands := tex.operandTypes(form)
	var types []Type
	for _, v := range operands.AppendTo(nil) {
		types = append(types, v.Type())
	}
	if !hasTypes(f.Args(i), types...) {
		return fmt.Sprintf("the operands must have the types %v", types)
	}
	return ""
}
