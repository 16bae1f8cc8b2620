package ir

// TexKind is what a texture instruction does.
type TexKind uint8

// The texture operations. All yield four results, but a shadow comparison other
// than a gather yields one, and TexSize yields width, height, depth or layers
// (as many as the shape has, in that order) and then, as result 3, the levels.
const (
	TexSample TexKind = iota // level from the quad's derivatives; level 0 outside fragment shaders
	TexBias
	TexLod
	TexGrad
	TexFetch // integer coordinates and level
	TexGather
	TexSize // takes only a level
)

// TexForm is the Aux of an OpTexture: the operation and its optional operands.
type TexForm struct {
	Kind      TexKind
	HasOffset bool
	HasIndex  bool
	Channel   uint8 // of a gather
}

// Pack returns the form as an Aux.
func (t TexForm) Pack() uint32 {
	aux := uint32(t.Kind) | uint32(t.Channel)<<8
	if t.HasOffset {
		aux |= 1 << 4
	}
	if t.HasIndex {
		aux |= 1 << 5
	}
	return aux
}

// TexForm returns the form of an OpTexture.
func (in *Instr) TexForm() TexForm {
	return TexForm{TexKind(in.Aux & 15), in.Aux&(1<<4) != 0, in.Aux&(1<<5) != 0, uint8(in.Aux >> 8)}
}

// TexArgs names the operands of an OpTexture, in their order. Absent ones are
// None or empty. Front ends do the projective divide.
type TexArgs struct {
	Coords   []Value
	Layer    Value // a float that is rounded, or an integer for TexFetch
	Compare  Value
	Level    Value // or the bias
	DDX, DDY []Value
	Offset   []Value
	Index    Value // added to the texture's number
}

// TexArgs splits the operands of the OpTexture at i.
func (m *Module) TexArgs(f *Func, i int) TexArgs {
	tex, form, rest := &m.Textures[f.Code[i].Imm], f.Code[i].TexForm(), f.Args(i)
	vector := func(present bool) (v []Value) {
		if present {
			v, rest = rest[:tex.Dim.Coords()], rest[tex.Dim.Coords():]
		}
		return v
	}
	scalar := func(present bool) (v Value) {
		if present {
			v, rest = rest[0], rest[1:]
		}
		return v
	}
	k := form.Kind
	return TexArgs{
		Coords:  vector(k != TexSize),
		Layer:   scalar(tex.Array && k != TexSize),
		Compare: scalar(tex.Shadow && k != TexSize && k != TexFetch),
		Level:   scalar(k == TexBias || k == TexLod || k == TexFetch || k == TexSize),
		DDX:     vector(k == TexGrad),
		DDY:     vector(k == TexGrad),
		Offset:  vector(form.HasOffset),
		Index:   scalar(form.HasIndex),
	}
}

// AppendTo appends the operands that are present, in order.
func (a *TexArgs) AppendTo(args []Value) []Value {
	for _, part := range [...][]Value{a.Coords, {a.Layer, a.Compare, a.Level}, a.DDX, a.DDY, a.Offset, {a.Index}} {
		for _, v := range part {
			if v != None {
				args = append(args, v)
			}
		}
	}
	return args
}
