package ir

// Stage is the kind of shader.
type Stage uint8

// The stages. StageUnknown asks a front end to tell from the text.
const (
	StageUnknown Stage = iota
	Vertex
	Fragment
	Compute
)

// StageNames lists the stages as users write them, by Stage.
var StageNames = []string{"", "vertex", "fragment", "compute"}

func (s Stage) String() string { return StageNames[s] }

// Module is one shader.
type Module struct {
	Interface
	// Locals belong to the module, not to a function: nothing recurses.
	Locals []Local
	// Funcs[0] is the entry point, with no parameters and no results.
	Funcs []*Func
}

// Main returns the entry point.
func (m *Module) Main() *Func { return m.Funcs[0] }

// Local is a private variable of Len elements, each of Width (1 to 4) scalars.
// It starts undefined. A plain variable has Len 1.
type Local struct {
	Name  string
	Type  Type
	Width int
	Len   int
}

// Interface is all that a driver must know to bind a shader. It travels with
// the shader from the front end to the launch header.
type Interface struct {
	Stage     Stage     `json:"stage"`
	Inputs    []Slot    `json:"inputs,omitempty"`
	Outputs   []Slot    `json:"outputs,omitempty"`
	Buffers   []Buffer  `json:"buffers,omitempty"`
	Textures  []Texture `json:"textures,omitempty"`
	LocalSize [3]int    `json:"localSize,omitzero"`
}

// Slot is an attribute, varying or output of one to four components. Arrays,
// matrices and structs take one slot per vector, named "m[1]" or "s.f". Stages
// link by Location where both give one, else by Name.
type Slot struct {
	Name     string        `json:"name"`
	Type     Type          `json:"type"` // F32 or I32
	Width    int           `json:"width"`
	Location int           `json:"location"` // -1 if none; for Color the target, for ClipDistance 0 or 1
	Role     Role          `json:"role,omitempty"`
	Interp   Interpolation `json:"interpolation,omitempty"`
	Centroid bool          `json:"centroid,omitempty"`
	// Clamped marks gl_FrontColor and its relatives, which are clamped to [0, 1]
	// on leaving the vertex stage.
	Clamped bool `json:"clamped,omitempty"`
}

// Role says what the fixed-function hardware does with an output.
type Role uint8

// The roles. Every input, and every varying, is Generic.
const (
	Generic Role = iota
	Position
	PointSize
	ClipDistance
	Color
	Depth
)

// Interpolation says how a varying changes over a triangle.
type Interpolation uint8

// The interpolation modes.
const (
	Smooth Interpolation = iota
	Flat
	NoPerspective
)

// SystemValue is an input that the hardware makes.
type SystemValue uint8

// The system values. FragCoord and PointCoord are F32, FrontFacing is Bool, the
// rest are I32. FragCoord.w is 1 / clip w.
const (
	FragCoord SystemValue = iota
	FrontFacing
	PointCoord
	VertexID
	InstanceID
	LocalInvocationID
	WorkgroupID
)

// BufferKind says how a buffer is bound and which operations reach it.
type BufferKind uint8

// The kinds of buffer. OpUniform reads the first two; OpLoad, OpStore and
// OpAtomic reach the others.
const (
	LooseUniforms BufferKind = iota // at most one: uniforms outside any block, and what the compiler adds
	UniformBlock
	Storage
	Shared // at most one
)

// Buffer is a run of 32-bit words. Uniform members follow std140's rule that
// array elements and matrix columns are a multiple of 16 bytes apart.
type Buffer struct {
	Name     string     `json:"name"`
	Kind     BufferKind `json:"kind"`
	Binding  int        `json:"binding"`
	Size     int        `json:"size"` // in bytes, without a run-time sized tail
	ReadOnly bool       `json:"readOnly,omitempty"`
	Members  []Member   `json:"members,omitempty"`
}

// Member is a scalar, vector or matrix in a buffer, or an array of them.
// Structs are flattened to names such as "lights[1].color". A Bool is stored as
// the integer 0 or 1.
type Member struct {
	Name         string `json:"name"`
	Type         Type   `json:"type"`
	Offset       int    `json:"offset"`
	Rows         int    `json:"rows"`
	Columns      int    `json:"columns"`
	Len          int    `json:"len,omitempty"` // 0 if no array, -1 if sized at run time
	ArrayStride  int    `json:"arrayStride,omitempty"`
	MatrixStride int    `json:"matrixStride,omitempty"`
	RowMajor     bool   `json:"rowMajor,omitempty"`
	// Init is the initial value: element by element, column by column, unpadded.
	Init   []uint32 `json:"init,omitempty"`
	Source Source   `json:"source,omitempty"`
	// Of is the texture or buffer that a driver value describes.
	Of int `json:"of,omitempty"`
}

// Source says who gives a uniform its value.
type Source uint8

// The sources of uniform values.
const (
	FromUser           Source = iota
	FromInit                  // a constant table, which loads may fold
	FromYFlip                 // F32 (scale, offset): y' = y * scale + offset; with Of, y counts 1/Of pixels
	FromViewport              // F32 (x scale, y scale, z scale, z offset)
	FromTextureSize           // I32 (width, height, depth or layers, levels) of level 0
	FromBufferSize            // I32 size in bytes
	FromWorkgroupCount        // I32 (x, y, z)
	FromWindowHeight          // F32, in pixels
)

// Dim is the shape of a texture.
type Dim uint8

// The shapes. DimRect takes coordinates in texels.
const (
	Dim1D Dim = iota
	Dim2D
	Dim3D
	DimCube
	DimRect
)

// Coords returns the number of coordinates without the layer, which is also the
// length of a gradient or an offset.
func (d Dim) Coords() int { return [...]int{1, 2, 3, 3, 2}[d] }

// Texture is a texture with its sampler. An array of samplers takes consecutive
// entries, named "t[0]" and so on.
type Texture struct {
	Name    string `json:"name"`
	Dim     Dim    `json:"dim"`
	Array   bool   `json:"array,omitempty"`
	Shadow  bool   `json:"shadow,omitempty"`
	Type    Type   `json:"type"` // F32 or I32
	Binding int    `json:"binding"`
	// Count is the length of the sampler array that starts here, or 0.
	Count int `json:"count,omitempty"`
}
