// Package target is what a GPU family gives the compiler: tables, a selector, a
// list of passes, an encoder and a decoder.
package target

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
)

// Target is one chip.
type Target struct {
	Name, Description string
	Compute           bool
	// Extensions are the GLSL extension macros that only some drivers define.
	Extensions []string

	// MaxRegs is the most that a shader can have, in the unit of the regs statistic.
	// Each is UnitsPerReg units of Machine.Files[0].
	MaxRegs, UnitsPerReg int
	// Occupancy lists, by rising Regs, the points beyond which fewer waves or threads run.
	Occupancy []Tier

	Machine *machine.Desc
	// Optimiser returns the tables for the shared optimiser.
	Optimiser func(m *ir.Module, c *Context) *opt.Options
	// Select turns optimised IR into machine IR.
	Select func(m *ir.Module, c *Context) (*machine.Func, error)
	// Passes follow selection, in the order of their stages. Up to SpillLowered,
	// all that one pass tells the next must be in the Func, as users can paste it.
	Passes []Pass
	Encode func(f *machine.Func, c *Context) (*Binary, error)

	// NewHeader returns a pointer to an empty launch header, to read JSON into.
	NewHeader func() any
	// Decode reads machine code. The header is nil or as NewHeader's; without one
	// the stage may be unknown. Bytes that are no program give a diag.List.
	Decode func(code []byte, header any, stage ir.Stage) (Program, error)
	// Describe explains an opcode or register of the listing in a line, or returns "".
	Describe func(word string) string
}

// Tier says that Waves waves or threads run with up to Regs registers.
type Tier struct {
	Regs  int `json:"regs"`
	Waves int `json:"waves"`
}

// Stage is a point in the pipeline that users see.
type Stage uint8

// The stages.
const (
	FrontEnd Stage = iota
	Optimized
	Allocated
	SpillLowered
	Scheduled
)

// StageNames lists the stages as users write them, by Stage.
var StageNames = []string{"ir", "optimized", "allocated", "spill-lowered", "scheduled"}

func (s Stage) String() string { return StageNames[s] }

// Pass is one step on machine IR.
type Pass struct {
	Name, Doc string
	// Stage is the one that the pass helps to make.
	Stage    Stage
	Required bool
	// Run is nil for a part of another pass that users can turn off; that pass asks
	// Context.Enabled. A diag.List is the input's fault, regalloc.ErrTooFewRegisters
	// the cap's, and any other error a bug.
	Run func(f *machine.Func, c *Context) error
	// OnlyMoves promises that the pass just renames registers, reorders within
	// blocks, and adds or removes copies, spills, reloads and recomputations. The
	// allocation checker then proves it, when verification is on.
	OnlyMoves bool
}

// Context is one compilation's options, and what its last passes hand on.
type Context struct {
	Target *Target
	// Regs is the register cap: Target.MaxRegs, or less if the user asks.
	Regs        int
	ColorFormat device.ColorFormat
	Disabled    []string
	// Explain asks for the Grid and for Binary.Origins, which are otherwise skipped.
	Explain bool
	// Prove is nil unless verification is on. It checks that after is before with
	// only the changes that Pass.OnlyMoves allows, for use inside a larger pass.
	Prove func(before, after *machine.Func) error

	// Grid is the schedule, set by the time Encode returns if Explain is on.
	Grid *Grid
	// Carry is the target's own, from its scheduler to its encoder.
	Carry any
}

// Enabled reports whether the user left a pass on.
func (c *Context) Enabled(pass string) bool { return !slices.Contains(c.Disabled, pass) }

// Binary is a compiled shader.
type Binary struct {
	// Code is as the chip fetches it.
	Code []byte
	// Header is what a driver needs to launch it; it marshals to JSON.
	Header any
	// Bound is the sum over blocks of a lower bound on their issue slots: the
	// larger of the critical path and the busiest resource.
	Bound int
	// Origins gives the source line of the instruction at each byte address.
	Origins map[int]int32
}

// Program is machine code, decoded from its bytes.
type Program interface {
	Listing() []ListingLine
	Stats() Stats
	// Check names every hardware rule that the code breaks.
	Check() []string
	// Simulator needs the launch header.
	Simulator(iface *ir.Interface) (device.Shader, error)
}

// ListingLine is a line of disassembly, for Size bytes of code at Address; a heading has none.
type ListingLine struct {
	Text          string
	Address, Size int
}

// Stats are static counts; docs/cli.md defines them for each family.
type Stats struct {
	Issue    int `json:"issue"`
	Regs     int `json:"regs"`
	Threads  int `json:"threads,omitempty"`
	Spills   int `json:"spills"`
	Bytes    int `json:"bytes"`
	Loops    int `json:"loops"`
	Preamble int `json:"preamble,omitempty"`
	// Stalls estimates the cycles spent waiting for textures and memory.
	Stalls int `json:"stalls"`
	Bound  int `json:"bound"`
	// Raw is a line of the family's own figures.
	Raw string `json:"raw"`
}
