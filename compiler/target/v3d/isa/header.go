package isa

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Header is what a driver needs, beside the code and the shader's interface, to
// launch a program.
type Header struct {
	Stage   ir.Stage `json:"stage"`
	Threads int      `json:"threads"`
	// FinalSection says that the program starts after its last thread switch.
	FinalSection bool `json:"finalSection"`
	// Uniforms is the stream: one word for each instruction that takes one, in code order.
	Uniforms []Uniform `json:"uniforms"`
	// Inputs are the VPM rows of a vertex shader, or the varyings of a fragment
	// shader in the order of its ldvary signals.
	Inputs []Scalar `json:"inputs,omitempty"`
	// Outputs are the VPM rows that follow a vertex shader's PositionRows.
	Outputs []Scalar `json:"outputs,omitempty"`
	// ScratchBytes is the memory for each thread's spills and indexed arrays.
	ScratchBytes int `json:"scratchBytes,omitempty"`
	// Spills counts the stores of spilled values, which the code alone does not tell from others.
	Spills  int  `json:"spills,omitempty"`
	WritesZ bool `json:"writesZ,omitempty"`
	// EarlyLock makes the first thread switch take the tile buffer's lock, not the last.
	EarlyLock bool `json:"earlyLock,omitempty"`
}

// PositionRows counts the first rows that a vertex shader writes: x and y in
// subpixels from the viewport's centre, z, and 1/w.
const PositionRows = 4

// Scalar is one component of a slot of the interface, or of a system value.
type Scalar struct {
	// Index is the slot, or with System the ir.SystemValue.
	Index     int  `json:"index"`
	Component int  `json:"component"`
	System    bool `json:"system,omitempty"`
}

// UniformKind says how a driver makes a word of the stream.
type UniformKind uint8

// The kinds of stream word.
const (
	Constant       UniformKind = iota // Value itself
	BufferWord                        // the word at byte Value of buffer Index
	BufferAddress                     // the address of byte Value of buffer Index
	ScratchAddress                    // the address of the scratch memory, plus Value
	ScratchStride                     // Header.ScratchBytes
	TextureConfig                     // the address of texture Index's descriptor, or Value
	SamplerConfig                     // the address of texture Index's sampler, or Value
	TMUConfig                         // Value, which configures the TMU
	TLBConfig                         // Value, which configures the tile buffer
	BranchOffset                      // Value, the bytes that a taken branch moves the stream
	Viewport                          // x scale and y scale in subpixels, z scale, z offset, by Value
)

// UniformKindNames lists the kinds as stored formats spell them.
var UniformKindNames = []string{
	"constant", "uniform", "address", "scratch", "scratch_stride", "texture", "sampler", "tmu_config", "tlb_config", "branch", "viewport",
}

// MarshalText gives the kind's name.
func (k UniformKind) MarshalText() ([]byte, error) { return []byte(UniformKindNames[k]), nil }

// UnmarshalText reads the kind's name.
func (k *UniformKind) UnmarshalText(text []byte) error {
	index := slices.Index(UniformKindNames, string(text))
	if index < 0 {
		return fmt.Errorf("unknown kind of uniform %q", text)
	}
	*k = UniformKind(index)
	return nil
}

// Uniform is one word of the stream.
type Uniform struct {
	Kind  UniformKind `json:"kind"`
	Index uint16      `json:"index,omitempty"`
	Value uint32      `json:"value"`
}

// Validate refuses a header that no chip could launch.
func (h *Header) Validate() error {
	switch {
	case h.Threads != 2 && h.Threads != 4:
		return errors.New("the launch header must ask for 2 or 4 threads")
	case h.ScratchBytes < 0 || h.ScratchBytes > MaxScratchBytes:
		return fmt.Errorf("the launch header must ask for at most %d bytes of scratch memory", MaxScratchBytes)
	}
	return nil
}

// MaxScratchBytes limits one thread's scratch memory: 65,536 words for each lane.
const MaxScratchBytes = 4 * Lanes << 16

// LocalIndexShift returns where the local invocation index starts in InvocationID.
func LocalIndexShift(groupSize int) int {
	shift := 26
	for 1<<(32-shift) < groupSize {
		shift--
	}
	return shift
}
