package isa

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// Limits of the launch state.
const (
	MaxPrefetches    = 4
	MaxVaryingWords  = 128
	MaxSharedBytes   = 32 << 10
	PrivateAlignment = 512
	MaxBranchStack   = 64
)

// MaxConstVectors returns how many vec4s of the const file a stage may use.
func MaxConstVectors(stage ir.Stage) int {
	if stage == ir.Compute {
		return 256
	}
	return 512
}

// Header is what the driver tells the chip besides the code. Slots, buffers and
// textures are numbered as in the shader's ir.Interface, here and in the code.
type Header struct {
	Stage ir.Stage `json:"stage"`
	// Registers is the footprint in vec4 registers.
	Registers    int `json:"registers"`
	BranchStack  int `json:"branchStack"`
	PrivateBytes int `json:"privateBytes"`
	SharedBytes  int `json:"sharedBytes,omitempty"`
	GroupSize    int `json:"groupSize,omitempty"`
	ConstVectors int `json:"constVectors"`

	// The const file starts with these copies, and with Immediates from word FirstImmediate on.
	Uploads        []Upload `json:"uploads,omitempty"`
	FirstImmediate int      `json:"firstImmediate,omitempty"`
	Immediates     []uint32 `json:"immediates,omitempty"`

	System     []SystemPort `json:"system,omitempty"`
	Attributes []Port       `json:"attributes,omitempty"`
	Varyings   []VaryingMap `json:"varyings,omitempty"`
	Prefetches []Prefetch   `json:"prefetches,omitempty"`
	Outputs    []Port       `json:"outputs,omitempty"`

	// Arrays is for the checker: the code does not say what a relative operand may reach.
	Arrays []ArrayAccess `json:"arrays,omitempty"`
}

// Upload copies words of a uniform buffer into the const file.
type Upload struct {
	Const  int `json:"const"`
	Buffer int `json:"buffer"`
	Word   int `json:"word"`
	Words  int `json:"words"`
}

// Regs is up to four registers: component k is Reg + k, if bit k of Mask is set.
type Regs struct {
	Reg  int   `json:"reg"`
	Mask uint8 `json:"mask"`
	Half bool  `json:"half,omitempty"`
}

// Components visits each component with its register: for k, reg := range r.Components.
func (r Regs) Components(yield func(k int, reg Operand) bool) {
	for k := range 4 {
		if r.Mask>>k&1 != 0 && !yield(k, Operand{Kind: Reg, Half: r.Half, Value: int32(r.Reg + k)}) {
			return
		}
	}
}

// Port ties an attribute or an output to registers.
type Port struct {
	Slot int `json:"slot"`
	Regs
}

// System names a value that the chip preloads.
type System string

// The system values.
const (
	Perspective       System = "perspective" // the barycentric pair (i, j)
	Linear            System = "linear"
	PerspectiveCenter System = "perspectiveCentroid"
	LinearCenter      System = "linearCentroid"
	FragCoord         System = "fragCoord" // x and y are integers, in sixteenths of a pixel
	Face              System = "face"      // a half: 0 for front, -1 for back
	VertexID          System = "vertexId"
	InstanceID        System = "instanceId"
	LocalID           System = "localId"
	WorkgroupID       System = "workgroupId"
)

// SystemPort ties a system value to registers.
type SystemPort struct {
	Value System `json:"value"`
	Regs
}

// PointCoordSlot is the slot of the varying that the chip replaces by the point coordinate.
const PointCoordSlot = -1

// VaryingMap puts the first Width components of an input slot at Location and up.
type VaryingMap struct {
	Slot     int `json:"slot"`
	Location int `json:"location"`
	Width    int `json:"width"`
}

// Prefetch samples a 2D texture at two adjacent varyings before the shader starts.
type Prefetch struct {
	Location int `json:"location"`
	Texture  int `json:"texture"`
	Regs
}

// ArrayAccess gives the registers that the relative operand of instruction At may reach.
type ArrayAccess struct {
	At    int `json:"at"`
	First int `json:"first"`
	Len   int `json:"len"`
}

// Preloaded visits the registers that hold a value at launch, prefetches apart.
func (h *Header) Preloaded(yield func(Regs) bool) {
	for _, port := range h.System {
		if !yield(port.Regs) {
			return
		}
	}
	for _, port := range h.Attributes {
		if !yield(port.Regs) {
			return
		}
	}
}

// PreambleLen returns the number of instructions from shps to shpe.
func PreambleLen(code []Instr) int {
	if len(code) > 0 && code[0].Op == PreambleStart {
		for i := range code {
			if code[i].Op == PreambleEnd {
				return i + 1
			}
		}
	}
	return 0
}
