package isa

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// Header is what a driver needs, beside the code, to launch a shader. Slots,
// buffers and textures are numbered as in the shader's ir.Interface.
//
// Some registers are always loaded: in a vertex shader R0.x is the vertex and
// R0.w the instance; in a compute shader R0.xyz is the place in the workgroup
// and R1.xyz the workgroup. They count towards GPRs only if they are read.
type Header struct {
	Stage   ir.Stage `json:"stage"`
	GPRs    int      `json:"gprs"`
	Stack   int      `json:"stack"`             // entries
	Scratch int      `json:"scratch,omitempty"` // vec4 elements for each lane
	Kills   bool     `json:"kills,omitempty"`

	Preloads []Preload        `json:"preloads,omitempty"`
	Inputs   []Input          `json:"inputs,omitempty"`
	Outputs  []Output         `json:"outputs,omitempty"`
	Buffers  []BufferBinding  `json:"buffers,omitempty"`
	Textures []TextureBinding `json:"textures,omitempty"`

	LocalSize   [3]int `json:"localSize,omitzero"`
	SharedBytes int    `json:"sharedBytes,omitempty"`
}

// PreloadKind is a value that a fragment shader can find in a register.
type PreloadKind string

// The preloaded values. The last four are barycentric pairs, from Evergreen on.
const (
	PreloadPosition            PreloadKind = "position" // x, y, z and clip w
	PreloadFace                PreloadKind = "face"     // a float, positive for the front
	PreloadPerspective         PreloadKind = "perspective"
	PreloadPerspectiveCentroid PreloadKind = "perspectiveCentroid"
	PreloadLinear              PreloadKind = "linear"
	PreloadLinearCentroid      PreloadKind = "linearCentroid"
)

// Preload places a value. A barycentric pair has i in Chan (0 or 2) and j after it.
type Preload struct {
	Kind PreloadKind `json:"kind"`
	GPR  int         `json:"gpr"`
	Chan int         `json:"chan,omitempty"`
}

// PointCoordSlot stands for gl_PointCoord, which arrives like a varying.
const PointCoordSlot = -1

// Input places an input slot. At is the GPR that CALL_FS loads in a vertex shader;
// in a fragment shader it is a GPR before Evergreen, and a parameter since.
type Input struct {
	Slot int `json:"slot"`
	At   int `json:"at"`
}

// Output says which export holds an output slot, from x up.
type Output struct {
	Slot int   `json:"slot"`
	Type uint8 `json:"type"`
	Base int   `json:"base"`
}

// BufferBinding places a buffer. A uniform buffer is constant bank Resource, and
// also that fetch resource. A storage buffer is read as fetch resource Resource.
// Shared memory needs no binding.
type BufferBinding struct {
	Buffer   int `json:"buffer"`
	Resource int `json:"resource"`
	// Stride is the size of a fetched element in bytes: 16, or 4 for storage.
	Stride int `json:"stride"`
	// A Writable buffer is written as RAT; its atomics return through the fetch
	// resource Return.
	Writable bool `json:"writable,omitempty"`
	RAT      int  `json:"rat,omitempty"`
	Return   int  `json:"return,omitempty"`
}

// Where Mesa's driver puts resources. Constant bank n is resource n.
const (
	ConstantBanks        = 16
	FirstTextureResource = 18
	FirstReturnResource  = 160
	FirstStorageResource = 168
)

// TextureBinding places a texture and its sampler.
type TextureBinding struct {
	Texture  int `json:"texture"`
	Resource int `json:"resource"`
	Sampler  int `json:"sampler"`
}

// InputsInRegisters reports whether Input.At is a GPR.
func (h *Header) InputsInRegisters(chip Chip) bool { return h.Stage == ir.Vertex || chip < Evergreen }
