package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/device"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Limits on what inputs may ask for.
const (
	MaxSide       = 2048
	MaxWorkgroups = 1 << 16
	maxWords      = 1 << 24 // of all buffers of a stage
)

// Inputs is everything that a run needs besides the shaders. The zero value
// asks for all the defaults, which docs/running.md lists.
type Inputs struct {
	Width       int        `json:"width,omitempty"`
	Height      int        `json:"height,omitempty"`
	ColorFormat string     `json:"colorFormat,omitempty"`
	Clear       [4]float32 `json:"clear,omitzero"`
	// Uniforms are named "u", "u[2]", "light.color" or "Block.member".
	Uniforms map[string]Numbers `json:"uniforms,omitempty"`
	// Attributes holds one value, or one for each corner of the quad, of the first
	// stage's inputs: without a vertex shader, those are the varyings.
	Attributes map[string]Numbers       `json:"attributes,omitempty"`
	Textures   map[string]*TextureInput `json:"textures,omitempty"`
	Groups     []int                    `json:"groups,omitempty"`
	// Buffers holds the words of storage buffers, by binding or by name.
	Buffers map[string]Numbers `json:"buffers,omitempty"`
	// Wanted, if set, says whether to shade the quad whose lower left pixel is (x, y).
	Wanted func(x, y int) bool `json:"-"`
}

// Number is a value that takes the type of what it is given to.
type Number struct {
	Value float64
	// Raw says that Value is a bit pattern.
	Raw bool
	// HasPoint says that it was written as a float, which counts where nothing gives a type.
	HasPoint bool
}

// Bits returns the number as a word of some type.
func (n Number) Bits(t ir.Type) uint32 {
	switch {
	case t == ir.Bool:
		return arith.Bool(n.Value != 0)
	case t.IsFloat() && !n.Raw:
		return narrow(n.Value)
	case math.IsNaN(n.Value):
		return 0
	}
	return uint32(int64(min(max(n.Value, math.MinInt32), math.MaxUint32)))
}

func narrow(x float64) uint32 { return arith.IEEE.Canonical(arith.Bits(float32(x))) }

// ParseNumber reads a decimal number, inf, nan, or a bit pattern such as 0x3f800000.
func ParseNumber(text string) (Number, error) {
	if digits, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		if bits, err := strconv.ParseUint(digits, 16, 32); err == nil {
			return Number{Value: float64(bits), Raw: true}, nil
		}
	} else if x, err := strconv.ParseFloat(text, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return Number{Value: x, HasPoint: strings.Contains(text, ".")}, nil
	}
	return Number{}, fmt.Errorf("%q is not a number", text)
}

// Numbers is a flat list. In JSON it is a number, a boolean, a string for
// ParseNumber, or arrays of those, nested at will.
type Numbers []Number

// Floats returns the values as Numbers.
func Floats(values ...float64) Numbers {
	numbers := make(Numbers, len(values))
	for i, x := range values {
		numbers[i].Value = x
	}
	return numbers
}

// UnmarshalJSON flattens the arrays.
func (n *Numbers) UnmarshalJSON(data []byte) error {
	words := strings.FieldsFunc(string(data), func(r rune) bool { return strings.ContainsRune("[],\" \t\r\n", r) })
	*n = make(Numbers, len(words))
	for i, word := range words {
		var err error
		switch word {
		case "true":
			(*n)[i].Value = 1
		case "false":
		default:
			if (*n)[i], err = ParseNumber(word); err != nil {
				return err
			}
		}
	}
	return nil
}

// MarshalJSON writes what UnmarshalJSON reads.
func (n Number) MarshalJSON() ([]byte, error) {
	switch {
	case n.Raw:
		return fmt.Appendf(nil, `"0x%08x"`, n.Bits(ir.I32)), nil
	case math.IsNaN(n.Value) || math.IsInf(n.Value, 0):
		return fmt.Appendf(nil, `"%v"`, n.Value), nil
	case n.HasPoint && n.Value == math.Trunc(n.Value):
		return strconv.AppendFloat(nil, n.Value, 'f', 1, 64), nil
	}
	return json.Marshal(n.Value)
}

// ParseInputs reads the JSON form. Its errors are of type diag.List.
func ParseInputs(data []byte) (*Inputs, error) {
	if len(data) > diag.MaxSourceBytes {
		return nil, diag.Errorf(0, 0, "the inputs are larger than %d MB", diag.MaxSourceBytes>>20)
	}
	data = diag.Text(data)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	in := new(Inputs)
	if err := decoder.Decode(in); err != nil {
		return nil, locate(data, err)
	}
	if rest := bytes.TrimSpace(data[decoder.InputOffset():]); len(rest) > 0 {
		return nil, errorAt(data, bytes.LastIndex(data, rest), "text follows the inputs")
	}
	return in, in.check()
}

// locate gives an error of the JSON decoder its place in the text.
func locate(data []byte, err error) error {
	message := strings.TrimPrefix(err.Error(), "json: ")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(data, int(syntax.Offset)-1, message)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errorAt(data, int(mismatch.Offset)-1, fmt.Sprintf("%q cannot be this %s", mismatch.Field, mismatch.Value))
	}
	// The other errors quote the text at fault, if there is any.
	if parts := strings.Split(message, `"`); len(parts) > 2 {
		return errorAt(data, bytes.Index(data, []byte(`"`+parts[1]+`"`)), message)
	}
	return errorAt(data, len(data), "the inputs end too early")
}

func errorAt(data []byte, offset int, message string) error {
	before := data[:min(max(offset, 0), len(data))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return diag.Errorf(bytes.Count(before, []byte("\n"))+1, column, "%s", message)
}

func (in *Inputs) check() error {
	if min(in.Width, in.Height) < 0 || max(in.Width, in.Height) > MaxSide {
		return diag.Errorf(0, 0, "width and height must be from 1 to %d", MaxSide)
	}
	if _, err := choose[device.ColorFormat]("colorFormat", in.ColorFormat, device.ColorFormatNames); err != nil {
		return err
	}
	total := 1
	for axis, n := range in.Groups {
		if total *= min(n, MaxWorkgroups+1); axis > 2 || n < 1 || total > MaxWorkgroups {
			return diag.Errorf(0, 0, "groups must be up to three positive counts, with a product of at most %d", MaxWorkgroups)
		}
	}
	return nil
}

// choose returns the place of a name in a list; no name chooses the first.
func choose[T ~uint8](field, name string, names []string) (T, error) {
	i := slices.Index(names, name)
	if i < 0 && name != "" {
		return 0, diag.Errorf(0, 0, "%s is %q, but must be one of %s", field, name, strings.Join(names, ", "))
	}
	return T(max(i, 0)), nil
}
