// Package protocol holds what the page asks of the compiler's worker, and the answers.
//
// Every request carries its whole Job, so a worker can be replaced at any moment.
package protocol

import "github.com/slotwise-gpu/slotwise/compiler/diag"

// Reply is a worker's answer. Decoding JSON is slow in WebAssembly, so whatever is long
// travels beside it.
type Reply struct {
	Error  string // why there is no answer
	JSON   string
	Rows   string // a listing: a header in JSON, then one line of HTML a row
	Figure string // SVG
	Bytes  []byte
}

// Job is everything that decides the machine code.
type Job struct {
	Source   string `json:"source"`
	Language string `json:"language,omitempty"` // empty: recognised from the text
	Stage    string `json:"stage,omitempty"`    // likewise
	Target   string `json:"target"`
	Regs     int    `json:"regs,omitempty"`     // 0: no cap
	Disabled string `json:"disabled,omitempty"` // pass names, joined by commas
}

// The tabs. The first four are named as the compiler names its stages.
const (
	Optimized    = "optimized"
	Allocated    = "allocated"
	SpillLowered = "spill-lowered"
	Scheduled    = "scheduled"
	Passes       = "passes"
	Compare      = "compare"
	Run          = "run"
)

// The forms of the Scheduled tab.
const (
	Grid    = "grid"
	Listing = "listing"
	Hex     = "hex"
)

// Target describes a chip. The method "targets" lists them.
type Target struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	MaxRegs     int    `json:"maxRegs"`
	Compute     bool   `json:"compute"`
	// Optional names the passes that can be disabled.
	Optional []string `json:"optionalPasses"`
}

// ViewRequest asks the method "view" for a View, and "text" for the same as plain text.
// Without a Tab, a View has only statistics.
type ViewRequest struct {
	Job
	Tab  string
	Form string
	Size int // of the Run tab's picture, which some uniforms' defaults follow
	Pass int // in View.Passes, from 1; 0 is the first that changed something
}

// View is what a tab shows around its listing.
type View struct {
	Diagnostics diag.List `json:",omitempty"`
	Bug         string    `json:",omitempty"`

	Language string
	Stage    string
	Stats    []Stat
	Costs    []int // instructions by source line

	Pressure *Pressure `json:",omitempty"`
	Spills   *Spills   `json:",omitempty"`
	Passes   []Pass    `json:",omitempty"`
	Pass     int       `json:",omitempty"`
	Uniforms []Uniform `json:",omitempty"`
}

// OK reports whether the job compiled.
func (v *View) OK() bool { return len(v.Diagnostics) == 0 && v.Bug == "" }

// Stat is one statistic, named as the column of `slotwise stats` is.
type Stat struct {
	Name  string
	Value int
}

// Pressure sums up the Allocated tab's figure.
type Pressure struct {
	Peak      float64 // the most that is live at once, in registers
	PeakLine  int     // the source line that runs there
	PeakLines []int   // the source lines whose values are live there
	Uncapped  int     // the registers used without a cap
}

// Spills sums up the Spill-lowered tab.
type Spills struct {
	Stores, Loads int
	FrameBytes    int
	Cap           int // if nothing spills: a cap under which something does, or 0
}

// Pass is one step of the pipeline.
type Pass struct {
	Name     string
	About    string
	Stage    string
	Optional bool `json:",omitempty"`
	Part     bool `json:",omitempty"` // of the pass before it, without a text of its own
	Changed  bool `json:",omitempty"`
}

// Uniform is an input that the Run tab can edit.
type Uniform struct {
	Name   string
	Values []float64 // its defaults
}

// RunRequest asks the method "run" for some rows of a square picture, or for a compute
// shader's whole dispatch.
type RunRequest struct {
	Job
	Uniforms  map[string][]float64
	Size      int
	Row, Rows int // from the top
}

// Band answers a RunRequest. The pixels, as RGBA, are the reply's bytes, and a compute
// shader's buffer is its rows.
type Band struct {
	Problem    string `json:",omitempty"` // why it cannot run, by the input's fault
	Bug        string `json:",omitempty"`
	Whole      bool   // a dispatch, which has no more bands
	Compared   int
	Unstable   int // left out, as they hang on rounding or undefined values
	Mismatches int
	First      string // describes the first mismatch
	Executed   int64
}
